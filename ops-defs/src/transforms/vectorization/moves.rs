//! The ops that only move elements, each as one read and one write.

use odsgen_runtime::prelude::*;
use odsgen_runtime::{AffineMap, DYNAMIC, Index};

use super::whole::{self, Guard};
use super::{checks, require};
use crate::dialects::arith::ConstantOp;
use crate::dialects::linalg::FillOp;
use crate::dialects::shaped::slice::dropped_dimensions;
use crate::dialects::shaped::{element_of, shape_of};
use crate::dialects::simplify::{producer, when};
use crate::dialects::tensor::{EmptyOp, InsertSliceOp, PadOp};
use crate::dialects::vector::{BroadcastOp, Dim, Transfer, TransferWriteOp, build, vector_type};
use crate::dialects::{memref, shapes};
use crate::interfaces::{
    OffsetSizeAndStrideOpInterface, Refused, ReifyRankedShapedTypeOpInterface,
};
use crate::transforms::layout::padding_of;

pub(super) fn pad(cx: &mut Rewriter, op: PadOp, sizes: &[Dim]) -> Result<Vec<Value>, Refused> {
    let (source, shape) = (op.source(cx), shape_of(cx, op.result(cx)));
    require!(cx, op, sizes.len() == shape.len(), "needs {} vector sizes", shape.len());
    let lanes = checks::lanes(cx, *op, shape, sizes)?;
    // Where the result has one element, padding before it leaves no room for the source.
    let starts_with_source = |(low, &size): (&Index, &i64)| low.is(cx, 0) || size == 1;
    let pads_high = op.mixed_low(cx).iter().zip(shape).all(starts_with_source);
    require!(cx, op, pads_high, "pads before its source");
    let Some(padding) = padding_of(cx, op) else {
        return Err(Refused::op(cx, op, "does not pad with one value"));
    };
    let padded = op.cast::<ReifyRankedShapedTypeOpInterface>(cx).expect("a pad has it");
    let mut dynamic = padded.result_shape(cx, 0);
    let mut fixed = shape_of(cx, op.result(cx)).iter();
    dynamic.retain(|_| fixed.next() == Some(&DYNAMIC));
    let dynamic = ConstantOp::materialize_all(cx, dynamic);
    let elements = whole::read(cx, source, &lanes, padding, Guard::Mask);
    let empty = EmptyOp::builder(op.result(cx).ty(cx)).dynamic_sizes(&dynamic).build(cx);
    Ok(whole::write(cx, elements, empty.result(cx), Guard::Mask))
}

/// The scalar that a tensor was filled with, and whether nothing was inserted since.
fn background(cx: &Context, mut tensor: Value) -> Option<(Value, bool)> {
    let mut is_uniform = true;
    // A bound keeps a long chain of insertions from costing its length for each of them.
    for _ in 0..64 {
        let op = tensor.defining_op(cx)?;
        if let Some(fill) = op.cast::<FillOp>(cx) {
            return Some((fill.operands(cx)[0], is_uniform));
        }
        if let Some(write) = op.cast::<TransferWriteOp>(cx) {
            let vector = write.value_to_store(cx);
            let covers = shape_of(cx, vector) == shape_of(cx, tensor)
                && write.permutation_map(cx).is_identity()
                && write.mask(cx).is_none()
                && write.indices(cx).iter().all(|index| index.constant_int(cx) == Some(0));
            return Some((producer::<BroadcastOp>(cx, vector)?.source(cx), is_uniform && covers));
        }
        (tensor, is_uniform) = (op.cast::<InsertSliceOp>(cx)?.dest(cx), false);
    }
    None
}

/// Spare lanes may be written only where that changes nothing: over what is undefined, or over the
/// very value that they hold.
pub(super) fn insert_slice(
    cx: &mut Rewriter,
    op: InsertSliceOp,
    sizes: &[Dim],
) -> Result<Vec<Value>, Refused> {
    let (source, dest) = (op.source(cx), op.dest(cx));
    let slice = op.cast::<OffsetSizeAndStrideOpInterface>(cx).expect("an insertion has it");
    require!(cx, op, slice.mixed_strides(cx).iter().all(|own| own.is(cx, 1)), "has a stride");
    let (shape, dest_shape) = (shape_of(cx, source).to_vec(), shape_of(cx, dest).to_vec());
    let axes = kept_axes(op.static_sizes(cx), &shape);
    let background = background(cx, dest).filter(|(own, _)| own.ty(cx) == element_of(cx, source));
    let is_uniform = background.is_some_and(|(_, is_uniform)| is_uniform);
    let lanes = if sizes.is_empty() && is_uniform {
        let widest =
            |(&size, &axis): (&i64, &usize)| if size == DYNAMIC { dest_shape[axis] } else { size };
        checks::lanes(cx, *op, &Vec::from_iter(shape.iter().zip(&axes).map(widest)), sizes)?
    } else {
        checks::lanes(cx, *op, &shape, sizes)?
    };

    let padding = background.map_or_else(|| whole::zero_for(cx, source), |(own, _)| own);
    let elements = whole::read(cx, source, &lanes, padding, Guard::for_sizes(sizes));
    let offsets = ConstantOp::materialize_all(cx, slice.mixed_offsets(cx));
    let map = AffineMap::of_dims(offsets.len() as u32, axes.iter().map(|&axis| axis as u32));
    let mut transfer = Transfer::with_map(dest, &offsets, map).all_in_bounds();
    let is_exact = |at: usize| shape[at] == lanes[at].size;
    let mut mask = None;
    if sizes.is_empty() {
        for (at, &axis) in axes.iter().enumerate() {
            let is_inside = is_exact(at) || transfer.fits(cx, at, lanes[at]);
            transfer.in_bounds[at] = dest_shape[axis] != DYNAMIC && is_inside;
        }
    } else if !(0..lanes.len()).all(is_exact) {
        let may_spill = is_uniform || producer::<EmptyOp>(cx, dest).is_some();
        let bound = |(at, &axis): (usize, &usize)| {
            let is_same = (is_exact(at) && dest_shape[axis] != DYNAMIC)
                || (may_spill && offsets[axis].constant_int(cx) == Some(0));
            if is_same { shapes::size(cx, dest, axis) } else { shapes::size(cx, source, at) }
        };
        let bounds = axes.iter().enumerate().map(bound).collect();
        mask = Some(whole::mask_below(cx, &lanes, bounds));
    }
    let write = transfer.write(cx, elements);
    Ok(build::masked(cx, write, mask).results(cx).to_vec())
}

/// The dimension of a slice that each of its reduced shape stands for: the last that it can.
fn kept_axes(full: &[i64], reduced: &[i64]) -> Vec<usize> {
    let reversed = |list: &[i64]| Vec::from_iter(list.iter().rev().copied());
    let dropped = dropped_dimensions(&reversed(full), &reversed(reduced)).unwrap_or_default();
    (0..)
        .zip(dropped.into_iter().rev())
        .filter(|(_, is_dropped)| !is_dropped)
        .map(|(at, _)| at)
        .collect()
}

pub(super) fn copy(cx: &mut Rewriter, op: memref::CopyOp) -> Option<()> {
    let (from, to) = (op.source(cx), op.target(cx));
    when([from, to].iter().all(|buffer| buffer.ty(cx).has_static_shape(cx)))?;
    checks::sizes(cx, *op, &[]).ok()?;
    let lanes = checks::lanes(cx, *op, shape_of(cx, from), &[]).ok()?;
    let (origin, padding) = (whole::origin(cx, from), whole::poison_for(cx, from));
    let ty = vector_type(cx, &lanes, element_of(cx, from));
    let mut elements =
        Transfer::new(cx, from, &origin, lanes.len()).read(cx, ty, padding).vector(cx);
    if lanes.is_empty() {
        let only = build::extract(cx, elements, &[0; 0][..]);
        elements = build::broadcast(cx, only, &[]);
    }
    Transfer::new(cx, to, &origin, lanes.len()).write(cx, elements);
    cx.erase_op(op);
    Some(())
}
