//! Slices: lists of offsets, sizes and strides.

use std::borrow::Cow;

use odsgen_runtime::prelude::*;
use odsgen_runtime::{DYNAMIC, Index, dynamic_count};

use super::{require, shape_of};
use crate::dialects::arith::ConstantOp;
pub(crate) use crate::interfaces::{MixedList, Slice};

impl MixedList<'_> {
    pub(crate) fn get(self, cx: &Context, index: usize) -> Option<FoldResult> {
        match *self.integers.get(index)? {
            DYNAMIC => self
                .operands
                .get(dynamic_count(&self.integers[..index]))
                .copied()
                .map(FoldResult::Value),
            integer => Some(FoldResult::Attr(cx.index_attr(integer))),
        }
    }

    /// Whether each entry is `wanted`, as an integer or as a constant operand.
    pub(crate) fn is_all(self, cx: &Context, wanted: i64) -> bool {
        self.integers.iter().all(|&integer| integer == wanted || integer == DYNAMIC)
            && self.operands.iter().all(|operand| operand.constant_int(cx) == Some(wanted))
    }
}

/// Gives `OffsetSizeAndStrideOpInterface` to ops that have the `Shaped_SliceArguments`. Each list
/// is as long as the rank of the named value.
macro_rules! slices {
    ($($op:ty: $whole:ident $(with $offsets:literal offset)?),*) => {$(
        impl $op {
            pub(crate) fn slice(self, cx: &Context) -> crate::interfaces::Slice<'_> {
                let list = |integers, operands| crate::interfaces::MixedList { integers, operands };
                crate::interfaces::Slice {
                    offsets: list(self.static_offsets(cx), self.offsets(cx)),
                    sizes: list(self.static_sizes(cx), self.sizes(cx)),
                    strides: list(self.static_strides(cx), self.strides(cx)),
                }
            }
        }

        impl crate::interfaces::OffsetSizeAndStrideOpImpl for $op {
            fn slice(self, cx: &Context) -> crate::interfaces::Slice<'_> {
                <$op>::slice(self, cx)
            }

            fn list_lengths(self, cx: &Context) -> [usize; 3] {
                let rank = crate::dialects::shaped::shape_of(cx, self.$whole(cx)).len();
                [[$($offsets,)? rank][0], rank, rank]
            }
        }
    )*};
}

/// The builder of such an op, from what comes before its lists, and its offsets, sizes and strides.
macro_rules! with_lists {
    ($op:ty, ($($first:expr),*), $lists:expr) => {{
        let [offsets, sizes, strides] = $lists.map(odsgen_runtime::Index::split);
        let builder = <$op>::builder($($first,)* &offsets.0, &sizes.0, &strides.0);
        builder.offsets(&offsets.1).sizes(&sizes.1).strides(&strides.1)
    }};
}

pub(crate) use {slices, with_lists};

/// An empty slice may start at the very end of a dimension, as each must if that has no element.
/// The verifier refuses such an offset where it is static, so it becomes a constant op.
pub(crate) fn verifiable_offsets<'a>(
    cx: &mut Rewriter,
    whole: Value,
    [offsets, sizes, _]: [&'a [Index]; 3],
) -> Cow<'a, [Index]> {
    let mut offsets = Cow::Borrowed(offsets);
    for (at, size) in sizes.iter().enumerate() {
        let Some(&extent) = shape_of(cx, whole).get(at) else { break };
        let may_be_empty = size.constant(cx).is_none_or(|size| size == 0);
        if offsets.get(at) == Some(&Index::Static(extent))
            && may_be_empty
            && let Some(block) = whole.parent_block(cx)
        {
            // Not at the insertion point, since `scf.forall.in_parallel` holds only insertions.
            let end = cx.at(InsertPoint::Start(block), |cx| ConstantOp::create_index(cx, extent));
            offsets.to_mut()[at] = end.into();
        }
    }
    offsets
}

impl Slice<'_> {
    /// Checks that what is known of the slice lies within `whole`.
    pub(crate) fn verify_bounds(self, cx: &Context, op: Op, whole: Value) -> Verified {
        for (index, &extent) in shape_of(cx, whole).iter().enumerate() {
            let [offset, size, stride] =
                [self.offsets, self.sizes, self.strides].map(|list| list.integers[index]);
            if extent == DYNAMIC || offset == DYNAMIC {
                continue;
            }
            require!(
                cx,
                op,
                offset < extent,
                "offset {index} is out-of-bounds: {offset} >= {extent}"
            );
            if size != DYNAMIC && stride != DYNAMIC {
                let last = i128::from(offset) + (i128::from(size) - 1) * i128::from(stride);
                let is_inside = last < extent.into();
                require!(
                    cx,
                    op,
                    is_inside,
                    "slice along dimension {index} runs out-of-bounds: {last} >= {extent}"
                );
            }
        }
        Ok(())
    }

    /// Whether it is known to be all of a static shape.
    pub(crate) fn is_whole(self, cx: &Context, shape: &[i64]) -> bool {
        let has_size = |(index, &size)| {
            self.sizes.get(cx, index).and_then(|own| own.constant_int(cx)) == Some(size)
        };
        self.offsets.is_all(cx, 0)
            && self.strides.is_all(cx, 1)
            && shape.iter().enumerate().all(has_size)
    }
}

/// Which dimensions of size one must be left out of `full` to give `reduced`, if any do.
pub(crate) fn dropped_dimensions(full: &[i64], reduced: &[i64]) -> Option<Vec<bool>> {
    let mut kept = reduced.iter().peekable();
    let is_dropped = |size: &i64| {
        if kept.next_if(|&next| next == size).is_some() {
            Some(false)
        } else {
            (*size == 1).then_some(true)
        }
    };
    let dropped = full.iter().map(is_dropped).collect::<Option<_>>()?;
    kept.peek().is_none().then_some(dropped)
}

/// Why a type is not that of a slice.
pub(crate) enum Mismatch {
    Rank,
    Sizes,
    Element,
}

/// Compares `part` with the type of a slice of these sizes, from which dimensions of size one may
/// be left out.
pub(crate) fn mismatch(cx: &Context, sizes: &[i64], element: Type, part: Type) -> Option<Mismatch> {
    let shape = part.shape(cx).unwrap_or_default();
    if shape.len() > sizes.len() {
        Some(Mismatch::Rank)
    } else if shape != sizes && dropped_dimensions(sizes, shape).is_none() {
        Some(Mismatch::Sizes)
    } else {
        (part.element_type(cx) != Some(element)).then_some(Mismatch::Element)
    }
}
