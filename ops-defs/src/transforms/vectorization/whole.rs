//! Reading and writing all of a tensor or a buffer, with a vector that may be larger.

use odsgen_runtime::prelude::*;
use odsgen_runtime::{DYNAMIC, Index};

use crate::dialects::arith::ConstantOp;
use crate::dialects::shaped::{element_of, shape_of};
use crate::dialects::shapes;
use crate::dialects::vector::{Dim, Transfer, build, dims, vector_type};

/// What keeps the spare lanes from the elements.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Guard {
    Mask,
    /// The transfer is marked as maybe out of bounds.
    Bounds,
}

impl Guard {
    /// Masks are for sizes that the user chose.
    pub fn for_sizes(sizes: &[Dim]) -> Self {
        if sizes.is_empty() { Self::Bounds } else { Self::Mask }
    }
}

/// An index of 0 for each dimension of `shaped`.
pub(super) fn origin(cx: &mut Rewriter, shaped: Value) -> Vec<Value> {
    let zero = ConstantOp::create_index(cx, 0);
    vec![zero; shape_of(cx, shaped).len()]
}

pub(super) fn mask_below(cx: &mut Rewriter, lanes: &[Dim], bounds: Vec<Index>) -> Value {
    let bounds = ConstantOp::materialize_all(cx, bounds);
    build::create_mask(cx, lanes, &bounds)
}

/// The transfer of all of `shaped`, and the mask for it if it needs one.
fn all_of(
    cx: &mut Rewriter,
    shaped: Value,
    lanes: &[Dim],
    guard: Guard,
) -> (Transfer, Option<Value>) {
    let indices = origin(cx, shaped);
    let mut transfer = Transfer::new(cx, shaped, &indices, lanes.len());
    let fits = |(&size, dim): (&i64, &Dim)| size != DYNAMIC && !dim.scalable && dim.size <= size;
    transfer.in_bounds = shape_of(cx, shaped).iter().zip(lanes).map(fits).collect();
    if guard == Guard::Bounds || !transfer.may_be_out_of_bounds() {
        return (transfer, None);
    }
    let sizes = shapes::sizes(cx, shaped);
    (transfer.all_in_bounds(), Some(mask_below(cx, lanes, sizes)))
}

pub(super) fn read(
    cx: &mut Rewriter,
    source: Value,
    lanes: &[Dim],
    padding: Value,
    guard: Guard,
) -> Value {
    let (transfer, mask) = all_of(cx, source, lanes, guard);
    let read = transfer.read(cx, vector_type(cx, lanes, element_of(cx, source)), padding);
    build::masked(cx, read, mask).results(cx)[0]
}

/// Gives the new tensor, or nothing for a buffer.
pub(super) fn write(cx: &mut Rewriter, vector: Value, dest: Value, guard: Guard) -> Vec<Value> {
    let (transfer, mask) = all_of(cx, dest, &dims(cx, vector), guard);
    let write = transfer.write(cx, vector);
    build::masked(cx, write, mask).results(cx).to_vec()
}

pub(super) fn zero_for(cx: &mut Rewriter, shaped: Value) -> Value {
    build::splat(cx, element_of(cx, shaped), 0)
}

pub(super) fn poison_for(cx: &mut Rewriter, shaped: Value) -> Value {
    build::poison(cx, element_of(cx, shaped))
}
