//! What the folders and patterns of buffers and tensors share.

use odsgen_runtime::prelude::*;
use odsgen_runtime::{DYNAMIC, Index};

use super::slice::Slice;
pub(crate) use crate::dialects::simplify::{add_patterns, canonicalize, producer, replace, when};

/// Gives each op a folder that is a function of the rewriter and the op.
macro_rules! folders {
    ($($op:ty => $fold:expr),* $(,)?) => {$(
        impl odsgen_runtime::hooks::Fold for $op {
            fn fold(self, cx: &mut Rewriter, _: &[Option<Attr>]) -> Option<Folded> {
                $fold(cx, self)
            }
        }
    )*};
}

pub(crate) use folders;

/// Whether `precise` has each number that `vague` has.
pub(crate) fn refines(precise: &[i64], vague: &[i64]) -> bool {
    let keeps = |(&precise, &vague): (&i64, &i64)| vague == DYNAMIC || vague == precise;
    precise.len() == vague.len() && precise.iter().zip(vague).all(keeps)
}

/// `shape`, with the sizes that only `other` has.
pub(crate) fn joined(shape: &[i64], other: &[i64]) -> Vec<i64> {
    let known = |(&own, &other): (&i64, &i64)| if own == DYNAMIC { other } else { own };
    shape.iter().zip(other).map(known).collect()
}

/// The list with each constant of at least `least` made static. Any other would not verify.
pub(crate) fn with_constants(cx: &Context, list: &[Index], least: i64) -> Vec<Index> {
    let folded = |index: &Index| {
        let number = index.constant(cx).filter(|&number| number >= least && number != DYNAMIC);
        number.map_or(*index, Index::Static)
    };
    list.iter().map(folded).collect()
}

/// A shape and its dynamic sizes once the constants among those are static, if there are any.
pub(crate) fn with_constant_sizes(
    cx: &Context,
    shape: &[i64],
    dynamic: &[Value],
) -> Option<(Vec<i64>, Vec<Value>)> {
    let (shape, left) = Index::split(&with_constants(cx, &Index::join(shape, dynamic), 0));
    (left.len() < dynamic.len()).then_some((shape, left))
}

/// Whether two lists have the same values and numbers.
pub(crate) fn are_same(cx: &Context, first: &[Index], second: &[Index]) -> bool {
    first.len() == second.len() && first.iter().zip(second).all(|(a, &b)| a.is_same(cx, b))
}

/// The entries of `list` that are not dropped.
pub(crate) fn kept<T: Clone>(list: &[T], dropped: &[bool]) -> Vec<T> {
    let entries = list.iter().zip(dropped).filter(|&(_, &is_dropped)| !is_dropped);
    entries.map(|(entry, _)| entry.clone()).collect()
}

/// Where an element stands in row-major order, if it is within a static shape.
pub(crate) fn flat_position(shape: &[i64], indices: &[i64]) -> Option<usize> {
    let mut position = 0i64;
    for (&size, &index) in shape.iter().zip(indices) {
        when((0..size).contains(&index))?;
        position = position.checked_mul(size)?.checked_add(index)?;
    }
    usize::try_from(position).ok()
}

/// The lists of a slice, to edit.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Lists {
    pub offsets: Vec<Index>,
    pub sizes: Vec<Index>,
    pub strides: Vec<Index>,
}

impl Lists {
    pub fn of(slice: Slice) -> Self {
        let Slice { offsets, sizes, strides } = slice;
        Self { offsets: offsets.to_vec(), sizes: sizes.to_vec(), strides: strides.to_vec() }
    }

    pub fn all(&self) -> [&[Index]; 3] {
        [&self.offsets, &self.sizes, &self.strides]
    }

    /// The shape of the slice, before any dimension is left out.
    pub fn shape(&self) -> Vec<i64> {
        Index::split(&self.sizes).0
    }

    pub fn is_same(&self, cx: &Context, other: &Self) -> bool {
        self.all().into_iter().zip(other.all()).all(|(own, other)| are_same(cx, own, other))
    }

    pub fn has_constant_operand(&self, cx: &Context) -> bool {
        let mut operands = self.all().into_iter().flatten().filter_map(|index| index.value());
        operands.any(|operand| operand.constant_int(cx).is_some())
    }

    /// Whether what is static lies within `whole`, as the verifier demands.
    pub fn fits(&self, whole: &[i64]) -> bool {
        let [offsets, sizes, strides] = self.all().map(|list| Index::split(list).0);
        (0..whole.len()).all(|at| {
            let [extent, offset, size, stride] = [whole[at], offsets[at], sizes[at], strides[at]];
            if extent == DYNAMIC || offset == DYNAMIC {
                return offset == DYNAMIC || offset >= 0;
            }
            let last = i128::from(offset) + (i128::from(size) - 1) * i128::from(stride);
            (0..extent).contains(&offset)
                && (size == DYNAMIC || stride == DYNAMIC || last < extent.into())
        })
    }

    /// The lists with their constants made static, as far as they then fit `whole`. `None` if that
    /// changes nothing.
    pub fn with_constants(&self, cx: &Context, whole: &[i64]) -> Option<Self> {
        let offsets = with_constants(cx, &self.offsets, 0);
        let sizes = with_constants(cx, &self.sizes, 0);
        let strides = with_constants(cx, &self.strides, i64::MIN);
        let attempts = [
            Self { offsets: offsets.clone(), sizes: sizes.clone(), strides },
            Self { offsets: offsets.clone(), sizes, ..self.clone() },
            Self { offsets, ..self.clone() },
        ];
        attempts.into_iter().find(|lists| lists != self && lists.fits(whole))
    }
}

/// Makes `op` use the sources of the `memref.cast` ops among its operands, from `first` on.
#[cfg(feature = "memref")]
pub(crate) fn skip_buffer_casts(cx: &mut Rewriter, op: Op, first: usize) -> Option<Folded> {
    let mut folded = None;
    for position in first..op.operands(cx).len() {
        let cast = producer::<crate::dialects::memref::CastOp>(cx, op.operands(cx)[position]);
        let source = cast.map(|cast| cast.source(cx));
        if let Some(source) = source.filter(|source| source.ty(cx).rank(cx).is_some()) {
            cx.set_operand(op, position, source);
            folded = Some(Folded::InPlace);
        }
    }
    folded
}

#[cfg(not(feature = "memref"))]
pub(crate) fn skip_buffer_casts(_: &mut Rewriter, _: Op, _: usize) -> Option<Folded> {
    None
}

/// The folder of an op that takes buffers of any shape and layout.
pub(crate) fn fold_buffer_casts(cx: &mut Rewriter, op: impl Into<Op>) -> Option<Folded> {
    skip_buffer_casts(cx, op.into(), 0)
}

/// The same for a store. Its first operand is what it stores, whose type has to stay.
pub(crate) fn fold_target_casts(cx: &mut Rewriter, op: impl Into<Op>) -> Option<Folded> {
    skip_buffer_casts(cx, op.into(), 1)
}
