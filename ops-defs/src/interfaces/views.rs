//! Ops that view, slice or measure a buffer or a tensor.

use odsgen_runtime::prelude::*;
use odsgen_runtime::{DYNAMIC, Index, dynamic_count};

odsgen_runtime::include_ops!("views");

/// Static integers, in which each [`DYNAMIC`] stands for the next of the operands.
#[derive(Clone, Copy, Debug)]
pub struct MixedList<'a> {
    /// One for each entry.
    pub integers: &'a [i64],
    /// One for each dynamic entry.
    pub operands: &'a [Value],
}

/// The lists that address a slice.
#[derive(Clone, Copy, Debug)]
pub struct Slice<'a> {
    /// Where it starts in each dimension.
    pub offsets: MixedList<'a>,
    /// How many elements it has in each.
    pub sizes: MixedList<'a>,
    /// How far apart they are.
    pub strides: MixedList<'a>,
}

/// Fails with a message that does not start with the name of the op.
fn require(cx: &Context, op: Op, holds: bool, message: std::fmt::Arguments) -> Verified {
    if holds { Ok(()) } else { Err(Diagnostic::error(op.location(cx), message)) }
}

impl MixedList<'_> {
    /// The entries. The list ends early if an operand is missing, as in an invalid op.
    pub fn to_vec(self) -> Vec<Index> {
        Index::join(self.integers, self.operands)
    }

    /// Checks that there are `wanted` entries, and an operand for each dynamic one.
    pub(crate) fn verify(self, cx: &Context, op: Op, noun: &str, wanted: usize) -> Verified {
        let (found, dynamic) = (self.integers.len(), dynamic_count(self.integers));
        let has_operands = self.operands.len() == dynamic;
        require(
            cx,
            op,
            found == wanted,
            format_args!("expected {wanted} {noun} values, got {found}"),
        )?;
        require(cx, op, has_operands, format_args!("expected {dynamic} dynamic {noun} values"))
    }
}

impl OffsetSizeAndStrideOpInterface {
    /// The offsets, static and dynamic.
    pub fn mixed_offsets(self, cx: &Context) -> Vec<Index> {
        self.slice(cx).offsets.to_vec()
    }

    /// The sizes, static and dynamic.
    pub fn mixed_sizes(self, cx: &Context) -> Vec<Index> {
        self.slice(cx).sizes.to_vec()
    }

    /// The strides, static and dynamic.
    pub fn mixed_strides(self, cx: &Context) -> Vec<Index> {
        self.slice(cx).strides.to_vec()
    }
}

impl Verify for OffsetSizeAndStrideOpInterface {
    fn verify(self, cx: &Context) -> Verified {
        let (op, Slice { offsets, sizes, strides }) = (*self, self.slice(cx));
        for (noun, list) in [("sizes", sizes), ("strides", strides), ("offsets", offsets)] {
            let (found, wanted) = (list.operands.len(), dynamic_count(list.integers));
            let message = format_args!(
                "expected the number of '{noun}' to match the number of dynamic entries in \
                 'static_{noun}' ({found} vs {wanted})"
            );
            require(cx, op, found == wanted, message)?;
        }
        let same_rank = |noun: &str, list: MixedList, other_noun: &str, other: MixedList| {
            let (own, other) = (list.integers.len(), other.integers.len());
            let message = format_args!(
                "expected mixed {noun} rank to match mixed {other_noun} rank ({own} vs {other}) \
                 so the rank of the result type is well-formed."
            );
            require(cx, op, own == other, message)
        };
        let [offset_count, size_count, stride_count] = self.list_lengths(cx);
        // A view of a flat buffer has one offset, whatever its rank.
        if offset_count != 1 || offsets.integers.len() != 1 {
            same_rank("offsets", offsets, "sizes", sizes)?;
        }
        same_rank("sizes", sizes, "strides", strides)?;
        offsets.verify(cx, op, "offset", offset_count)?;
        sizes.verify(cx, op, "size", size_count)?;
        strides.verify(cx, op, "stride", stride_count)?;
        for (noun, list) in [("offsets", offsets), ("sizes", sizes)] {
            for &value in list.integers {
                let message = format_args!("expected {noun} to be non-negative, but got {value}");
                require(cx, op, value >= 0 || value == DYNAMIC, message)?;
            }
        }
        Ok(())
    }
}

impl Verify for ShapedDimOpInterface {
    fn verify(self, cx: &Context) -> Verified {
        let message = format_args!("expected op with 1 result");
        require(cx, *self, self.results(cx).len() == 1, message)?;
        let message = format_args!("expected result of type index");
        require(cx, *self, self.results(cx)[0].ty(cx).is_index(cx), message)
    }
}

impl Verify for MemorySpaceCastOpInterface {
    fn verify(self, cx: &Context) -> Verified {
        let [source, target] = [self.source_ptr(cx), self.target_ptr(cx)].map(|end| end.ty(cx));
        if !source.is_memref(cx) || !target.is_memref(cx) {
            return Ok(());
        }
        let have_one_kind = source.rank(cx).is_some() == target.rank(cx).is_some();
        let message = "expected source and target types of the same kind";
        require(cx, *self, have_one_kind, format_args!("{message}"))
    }
}
