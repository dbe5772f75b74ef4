//! Loads and stores whose masks or distances are known.

use super::*;
use crate::dialects::memref;

/// Whether the elements of a row of a buffer lie next to each other.
pub(crate) fn has_dense_rows(cx: &Context, buffer: Value) -> bool {
    let layout = buffer.ty(cx).is_memref(cx).then(|| buffer.ty(cx).strides_and_offset(cx));
    layout.flatten().is_some_and(|(strides, _)| strides.last().is_none_or(|&last| last == 1))
}

pub(super) fn fold_casts(cx: &mut Rewriter, op: impl Into<Op>) -> Option<Folded> {
    let op = op.into();
    let at = op.operands(cx).iter().position(|operand| operand.ty(cx).is_memref(cx))?;
    let source = producer::<memref::CastOp>(cx, op.operands(cx)[at])?.source(cx);
    when(has_dense_rows(cx, source) && source != op.operands(cx)[at])?;
    cx.set_operand(op, at, source);
    Some(Folded::InPlace)
}

/// The base, the indices and the vector of an op whose mask is known, and that mask. It is only
/// said to be on if a plain access can do the same.
fn known_access(cx: &Context, op: Op) -> Option<(Value, Vec<Value>, Value, bool)> {
    let &[base, ref indices @ .., mask, vector] = op.operands(cx) else { return None };
    let (is_on, rank) = (known_mask(cx, mask)?, shape_of(cx, vector).len());
    let packs = op.is::<ExpandLoadOp>(cx) || op.is::<CompressStoreOp>(cx);
    when(!is_on || (has_dense_rows(cx, base) && rank <= indices.len() && (rank == 1 || !packs)))?;
    Some((base, indices.to_vec(), vector, is_on))
}

pub(super) fn load_with_known_mask<T: Into<Op>>(cx: &mut Rewriter, op: T) -> Option<()> {
    let op = op.into();
    let (base, indices, mut vector, is_on) = known_access(cx, op)?;
    if is_on {
        vector = LoadOp::builder(vector.ty(cx), base).indices(&indices).build(cx).result(cx);
    }
    replace(cx, op, vector)
}

pub(super) fn store_with_known_mask<T: Into<Op>>(cx: &mut Rewriter, op: T) -> Option<()> {
    let op = op.into();
    let (base, indices, vector, is_on) = known_access(cx, op)?;
    if is_on {
        StoreOp::builder(vector, base).indices(&indices).build(cx);
    }
    cx.erase_op(op);
    Some(())
}

pub(super) fn gather_nothing(cx: &mut Rewriter, op: GatherOp) -> Option<()> {
    when(!known_mask(cx, op.mask(cx))?)?;
    replace(cx, op, op.pass_thru(cx))
}

pub(super) fn scatter_nothing(cx: &mut Rewriter, op: ScatterOp) -> Option<()> {
    when(!known_mask(cx, op.mask(cx))?)?;
    let unchanged = vec![op.base(cx); op.results(cx).len()];
    cx.replace_op_with(op, &unchanged);
    Some(())
}

/// Whether `distances` are 0, 1, 2 and so on, in a buffer in which those are neighbours.
fn is_contiguous(cx: &Context, base: Value, distances: Value) -> Option<()> {
    let &[length] = shape_of(cx, distances) else { return None };
    when(has_dense_rows(cx, base) && !is_scalable(cx, distances))?;
    when(
        producer::<StepOp>(cx, distances).is_some()
            || dense(cx, distances)?.i64_elements(cx)?.eq(0..length),
    )
}

pub(super) fn contiguous_gather(cx: &mut Rewriter, op: GatherOp) -> Option<()> {
    is_contiguous(cx, op.base(cx), op.indices(cx))?;
    when(mask_around(cx, *op).is_none())?;
    let (ty, offsets) = (op.result(cx).ty(cx), op.offsets(cx).to_vec());
    let load = MaskedLoadOp::builder(ty, op.base(cx), op.mask(cx), op.pass_thru(cx));
    let load = load.indices(&offsets).build(cx).result(cx);
    replace(cx, op, load)
}

pub(super) fn contiguous_scatter(cx: &mut Rewriter, op: ScatterOp) -> Option<()> {
    is_contiguous(cx, op.base(cx), op.indices(cx))?;
    let store = MaskedStoreOp::builder(op.base(cx), op.mask(cx), op.value_to_store(cx));
    store.indices(op.offsets(cx)).build(cx);
    cx.erase_op(op);
    Some(())
}
