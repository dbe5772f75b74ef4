//! Ops that read or replace elements and slices.

use std::ops::Range;

use odsgen_runtime::interfaces::DestinationStyleOpImpl;
use odsgen_runtime::prelude::*;
use odsgen_runtime::transform::FindPayloadReplacementImpl;

use super::{
    ExtractOp, ExtractSliceOp, GatherOp, InsertOp, InsertSliceOp, ParallelInsertSliceOp, ScatterOp,
    shapes, with_shape,
};
use crate::dialects::shaped::slice::{self, Mismatch, Slice};
use crate::dialects::shaped::{element_of, quoted, require, shape_of};
use crate::interfaces::InParallelOpInterface;

impl Verify for ExtractOp {
    fn verify(self, cx: &Context) -> Verified {
        let rank = shape_of(cx, self.tensor(cx)).len();
        ensure!(
            cx,
            self,
            self.indices(cx).len() == rank,
            "incorrect number of indices for extract_element"
        );
        Ok(())
    }
}

impl Verify for InsertOp {
    fn verify(self, cx: &Context) -> Verified {
        ensure!(
            cx,
            self,
            self.indices(cx).len() == shape_of(cx, self.dest(cx)).len(),
            "incorrect number of indices"
        );
        Ok(())
    }
}

impl DestinationStyleOpImpl for InsertOp {
    fn init_range(self, _: &Context) -> Range<usize> {
        1..2
    }
}

impl DestinationStyleOpImpl for InsertSliceOp {
    fn init_range(self, _: &Context) -> Range<usize> {
        1..2
    }
}

/// Checks that `part` can be that slice of `whole`.
fn verify_slice(cx: &Context, op: Op, slice: Slice, whole: Value, part: Value) -> Verified {
    let (element, sizes) = (element_of(cx, whole), slice.sizes.integers);
    let message = match slice::mismatch(cx, sizes, element, part.ty(cx)) {
        None => return slice.verify_bounds(cx, op, whole),
        Some(Mismatch::Rank) => {
            "expected rank to be smaller or equal to the other rank. ".to_owned()
        }
        Some(Mismatch::Sizes) => {
            let full = quoted(cx, with_shape(cx, whole.ty(cx), sizes));
            format!("expected type to be {full} or a rank-reduced version. (size mismatch) ")
        }
        Some(Mismatch::Element) => format!("expected element type to be {}", quoted(cx, element)),
    };
    Err(Diagnostic::error(op.location(cx), message))
}

/// The source of a slicing op, if the slice is as large as `whole`, so that the op only adds or
/// drops dimensions.
fn source_if_cast(cx: &Context, op: Op, slice: Slice, whole: Value) -> Vec<Value> {
    let is_full =
        |at| slice.sizes.get(cx, at).is_some_and(|size| shapes::is_size_of(cx, size, whole, at));
    let is_cast = (0..shape_of(cx, whole).len()).all(is_full);
    op.operands(cx).iter().take(usize::from(is_cast)).copied().collect()
}

macro_rules! slicing_ops {
    ($($op:ty: $part:ident of $whole:ident),*) => {$(
        impl Verify for $op {
            fn verify(self, cx: &Context) -> Verified {
                verify_slice(cx, *self, self.slice(cx), self.$whole(cx), self.$part(cx))
            }
        }

        impl FindPayloadReplacementImpl for $op {
            fn next_operands(self, cx: &Context) -> Vec<Value> {
                source_if_cast(cx, *self, self.slice(cx), self.$whole(cx))
            }
        }
    )*};
}

slicing_ops!(ExtractSliceOp: result of source, InsertSliceOp: source of dest);

impl Verify for ParallelInsertSliceOp {
    fn verify(self, cx: &Context) -> Verified {
        if let Some(parent) = self.parent_op(cx).filter(|parent| parent.def(cx).is_some()) {
            let combines = parent.has_interface::<InParallelOpInterface>(cx);
            require!(
                cx,
                self,
                combines,
                "expected InParallelOpInterface parent, got:{}",
                parent.display(cx)
            );
        }
        verify_slice(cx, *self, self.slice(cx), self.dest(cx), self.source(cx))
    }
}

/// The ops that address slices of one tensor by a tensor of coordinates.
struct Indexed<'a> {
    op: Op,
    dims: &'a [i64],
    indices: Value,
    /// The tensor that is addressed, and what the op calls it.
    whole: (Value, &'a str),
    /// The tensor of all addressed slices, and what the op calls it.
    parts: (Value, &'a str),
}

impl Indexed<'_> {
    fn verify_dims(&self, cx: &Context, verb: &str) -> Verified {
        let Self { op, dims, whole: (whole, noun), .. } = *self;
        let rank = shape_of(cx, whole).len() as i64;
        ensure!(cx, op, !dims.is_empty(), "{verb}_dims must be non-empty");
        ensure!(cx, op, dims.len() as i64 <= rank, "{verb}_dims overflow {noun} rank");
        let has_coordinates = shape_of(cx, self.indices).last() == Some(&(dims.len() as i64));
        ensure!(
            cx,
            op,
            has_coordinates,
            "{verb}_dims length must match the size of last dimension of indices"
        );
        for &dim in dims {
            ensure!(cx, op, dim >= 0, "{verb}_dims value must be non-negative");
            ensure!(cx, op, dim < rank, "{verb}_dims value must be smaller than {noun} rank");
        }
        ensure!(
            cx,
            op,
            dims.is_sorted_by(|a, b| a < b),
            "{verb}_dims values must be strictly increasing"
        );
        Ok(())
    }

    fn verify_parts(&self, cx: &Context) -> Verified {
        let (whole, (parts, noun)) = (self.whole.0, self.parts);
        let batch = shape_of(cx, self.indices).split_last().map_or(&[][..], |(_, batch)| batch);
        let [full, reduced] = [Some(1), None].map(|addressed| {
            let sizes = (0..).zip(shape_of(cx, whole));
            let slice =
                sizes.filter_map(
                    |(at, &size)| if self.dims.contains(&at) { addressed } else { Some(size) },
                );
            with_shape(cx, whole.ty(cx), &batch.iter().copied().chain(slice).collect::<Vec<_>>())
        });
        ensure!(
            cx,
            self.op,
            [full, reduced].contains(&parts.ty(cx)),
            "{noun} type mismatch: expected {} or its rank-reduced variant {} (got: {})",
            quoted(cx, full),
            quoted(cx, reduced),
            quoted(cx, parts.ty(cx))
        );
        Ok(())
    }
}

impl Verify for GatherOp {
    fn verify(self, cx: &Context) -> Verified {
        let (whole, parts) = ((self.source(cx), "source"), (self.result(cx), "result"));
        let indexed = Indexed {
            op: *self,
            dims: self.gather_dims(cx),
            indices: self.indices(cx),
            whole,
            parts,
        };
        indexed.verify_dims(cx, "gather")?;
        indexed.verify_parts(cx)
    }
}

impl Verify for ScatterOp {
    fn verify(self, cx: &Context) -> Verified {
        let (whole, parts) = ((self.dest(cx), "dest"), (self.source(cx), "source"));
        let indexed = Indexed {
            op: *self,
            dims: self.scatter_dims(cx),
            indices: self.indices(cx),
            whole,
            parts,
        };
        indexed.verify_dims(cx, "scatter")?;
        ensure!(cx, self, self.unique(cx), "requires 'unique' attribute to be set");
        indexed.verify_parts(cx)
    }
}
