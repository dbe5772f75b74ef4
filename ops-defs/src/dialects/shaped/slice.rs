//! Slices: lists of offsets, sizes and strides.

use odsgen_runtime::prelude::*;
use odsgen_runtime::{DYNAMIC, dynamic_count};

use super::{require, shape_of};

/// Static integers, in which each [`DYNAMIC`] stands for the next of the operands.
#[derive(Clone, Copy)]
pub(crate) struct MixedList<'a> {
    pub integers: &'a [i64],
    pub operands: &'a [Value],
}

impl MixedList<'_> {
    pub fn get(self, cx: &Context, index: usize) -> Option<FoldResult> {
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
    pub fn is_all(self, cx: &Context, wanted: i64) -> bool {
        self.integers.iter().all(|&integer| integer == wanted || integer == DYNAMIC)
            && self.operands.iter().all(|operand| operand.constant_int(cx) == Some(wanted))
    }

    pub fn verify(self, cx: &Context, op: Op, noun: &str, wanted: usize) -> Verified {
        let (found, dynamic) = (self.integers.len(), dynamic_count(self.integers));
        require!(cx, op, found == wanted, "expected {wanted} {noun} values, got {found}");
        require!(
            cx,
            op,
            self.operands.len() == dynamic,
            "expected {dynamic} dynamic {noun} values"
        );
        Ok(())
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Slice<'a> {
    pub offsets: MixedList<'a>,
    pub sizes: MixedList<'a>,
    pub strides: MixedList<'a>,
}

/// Gives each op, which has the `Shaped_SliceArguments`, the method `slice`.
macro_rules! slices {
    ($($op:ty),*) => {$(
        impl $op {
            pub(crate) fn slice(self, cx: &Context) -> crate::dialects::shaped::slice::Slice<'_> {
                use crate::dialects::shaped::slice::{MixedList, Slice};
                Slice {
                    offsets: MixedList { integers: self.static_offsets(cx), operands: self.offsets(cx) },
                    sizes: MixedList { integers: self.static_sizes(cx), operands: self.sizes(cx) },
                    strides: MixedList { integers: self.static_strides(cx), operands: self.strides(cx) },
                }
            }
        }
    )*};
}

pub(crate) use slices;

impl Slice<'_> {
    /// Checks the lengths of the lists, and the signs of their integers.
    pub fn verify_lists(self, cx: &Context, op: Op, offset_count: usize, rank: usize) -> Verified {
        for (noun, list) in
            [("sizes", self.sizes), ("strides", self.strides), ("offsets", self.offsets)]
        {
            let (found, wanted) = (list.operands.len(), dynamic_count(list.integers));
            require!(
                cx,
                op,
                found == wanted,
                "expected the number of '{noun}' to match the number of dynamic entries in 'static_{noun}' ({found} vs {wanted})"
            );
        }
        let [offsets, sizes, strides] =
            [self.offsets, self.sizes, self.strides].map(|list| list.integers.len());
        let compared = [("offsets", offsets, "sizes", sizes), ("sizes", sizes, "strides", strides)];
        for (noun, own, other_noun, other) in
            compared.into_iter().skip(usize::from(offsets == 1 && offset_count == 1))
        {
            require!(
                cx,
                op,
                own == other,
                "expected mixed {noun} rank to match mixed {other_noun} rank ({own} vs {other}) so the rank of the result type is well-formed."
            );
        }
        self.offsets.verify(cx, op, "offset", offset_count)?;
        self.sizes.verify(cx, op, "size", rank)?;
        self.strides.verify(cx, op, "stride", rank)?;
        for (noun, list) in [("offsets", self.offsets), ("sizes", self.sizes)] {
            for &value in list.integers {
                require!(
                    cx,
                    op,
                    value >= 0 || value == DYNAMIC,
                    "expected {noun} to be non-negative, but got {value}"
                );
            }
        }
        Ok(())
    }

    /// Checks that what is known of the slice lies within `whole`.
    pub fn verify_bounds(self, cx: &Context, op: Op, whole: Value) -> Verified {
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
    pub fn is_whole(self, cx: &Context, shape: &[i64]) -> bool {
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
