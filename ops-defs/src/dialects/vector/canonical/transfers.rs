//! Transfers learn where they are in bounds, and see through the writes to their tensor.

use odsgen_runtime::Index;

use super::*;
use crate::dialects::shaped::element_of;
use crate::dialects::shaped::simplify::{are_same, skip_buffer_casts};
use crate::dialects::tensor::canonical::casts::uncast;
use crate::dialects::tensor::{ExtractSliceOp, InsertSliceOp};
use crate::interfaces::SubsetInsertionOpImpl;

/// What the folders of a read and of a write share.
fn tidy(cx: &mut Rewriter, op: VectorTransferOpInterface) -> Option<Folded> {
    let (access, shape) = (op.transfer(cx), dims(cx, op.transferred(cx)));
    let mut known = access.in_bounds.clone();
    let (real, repeating): (Vec<_>, Vec<_>) =
        (0..known.len()).partition(|&at| access.along(at).is_some());
    real.iter().for_each(|&at| known[at] |= access.fits(cx, at, shape[at]));
    let is_all_inside = real.iter().all(|&at| known[at]);
    repeating.iter().for_each(|&at| known[at] |= is_all_inside);
    if known != access.in_bounds {
        let flags = cx.array_attr(known.iter().map(|&flag| cx.bool_attr(flag)));
        cx.set_attr(op, "in_bounds", flags);
        return Some(Folded::InPlace);
    }
    if access.mask.is_some_and(|mask| known_mask(cx, mask) == Some(true)) {
        cx.set_operand_group(*op, 3, &[]);
        return Some(Folded::InPlace);
    }
    skip_buffer_casts(cx, *op, 0)
}

/// The write that made `tensor`. In a graph region, it might be made from what it writes.
fn writer(cx: &Context, tensor: Value) -> Option<TransferWriteOp> {
    let write = producer::<TransferWriteOp>(cx, tensor)?;
    (!write.parent_region(cx)?.is_graph(cx)).then_some(write)
}

/// Whether two transfers of these vectors pair each element with the same place.
fn is_same_box(cx: &Context, first: (&Transfer, Value), second: (&Transfer, Value)) -> bool {
    first.0.indices == second.0.indices
        && first.0.map == second.0.map
        && first.1.ty(cx) == second.1.ty(cx)
}

/// Whether constant indices show that two transfers of vectors of one type share no element.
fn are_apart(cx: &Context, first: (&Transfer, Value), second: (&Transfer, Value)) -> bool {
    let ty = first.1.ty(cx);
    let ends_before = |own: &Transfer, other: &Transfer| {
        own.chunk(cx, ty).into_iter().enumerate().any(|(at, dim)| {
            let starts = own.indices[at].constant_int(cx).zip(other.indices[at].constant_int(cx));
            !dim.scalable
                && starts.is_some_and(|(own, other)| own.saturating_add(dim.size) <= other)
        })
    };
    ty == second.1.ty(cx) && (ends_before(first.0, second.0) || ends_before(second.0, first.0))
}

pub(super) fn fold_read(cx: &mut Rewriter, op: TransferReadOp) -> Option<Folded> {
    let folded = written_vector(cx, op).map(Folded::Value).or_else(|| tidy(cx, op.cast(cx)?));
    folded.or_else(|| rebased(cx, *op, uncast(cx, op.base(cx))?))
}

fn written_vector(cx: &Context, op: TransferReadOp) -> Option<Value> {
    let mut write = writer(cx, op.base(cx))?;
    when(mask_around(cx, *op).is_none())?;
    let access = op.transfer(cx);
    let read = (&access, op.vector(cx));
    for _ in 0..MOST_LINKS {
        let (earlier, vector) = (write.transfer(cx), write.value_to_store(cx));
        // What a mask keeps the read from seeing may be the padding anyway.
        let is_padding =
            || Some(vector.constant(cx)?.splat_value(cx)? == op.padding(cx).constant(cx)?);
        let sees_all = match access.mask {
            Some(mask) => earlier.mask.is_none_or(|own| own == mask) && is_padding() == Some(true),
            None => earlier.mask.is_none(),
        };
        if sees_all && !earlier.may_be_out_of_bounds() && is_same_box(cx, read, (&earlier, vector))
        {
            return Some(vector);
        }
        when(are_apart(cx, read, (&earlier, vector)))?;
        write = writer(cx, earlier.base)?;
    }
    None
}

pub(super) fn fold_write(cx: &mut Rewriter, op: TransferWriteOp) -> Option<Folded> {
    unchanged_tensor(cx, op).map(Folded::Value).or_else(|| tidy(cx, op.cast(cx)?))
}

/// Whether a transfer of `vector` is of each element of its base.
fn covers_all(cx: &Context, access: &Transfer, vector: Value) -> bool {
    let whole = shape_of(cx, access.base).iter().map(|&size| Dim::fixed(size));
    access.chunk(cx, vector.ty(cx)).into_iter().eq(whole)
        && access.indices.iter().all(|index| index.constant_int(cx) == Some(0))
}

/// The tensor that a write gives, if it writes back what was read, or copies all of another.
fn unchanged_tensor(cx: &Context, op: TransferWriteOp) -> Option<Value> {
    let vector = op.value_to_store(cx);
    let (from, to) = (producer::<TransferReadOp>(cx, vector)?.transfer(cx), op.transfer(cx));
    when(to.base.ty(cx).is_tensor(cx) && from.base.ty(cx) == to.base.ty(cx))?;
    when(from.mask.is_none() && to.mask.is_none() && from.map == to.map)?;
    let is_copy = to.map.is_identity()
        && !to.map.results.is_empty()
        && mask_around(cx, *op).is_none()
        && !(from.may_be_out_of_bounds() || to.may_be_out_of_bounds())
        && covers_all(cx, &from, vector)
        && covers_all(cx, &to, vector);
    (is_copy || (from.base == to.base && from.indices == to.indices)).then_some(from.base)
}

/// Reading the box that was just written, through another map, is a broadcast and a transpose.
pub(super) fn read_what_was_written(cx: &mut Rewriter, op: TransferReadOp) -> Option<()> {
    let write = writer(cx, op.base(cx))?;
    let (from, to, vector) = (op.transfer(cx), write.transfer(cx), write.value_to_store(cx));
    when(from.mask.is_none() && to.mask.is_none() && mask_around(cx, *op).is_none())?;
    when(from.indices == to.indices && !from.may_be_out_of_bounds() && !to.may_be_out_of_bounds())?;
    when(from.chunk(cx, op.vector(cx).ty(cx)) == to.chunk(cx, vector.ty(cx)))?;
    when(
        [vector, op.vector(cx)].iter().all(|&own| element_of(cx, own) == element_of(cx, to.base)),
    )?;
    let position =
        |written| (0..from.in_bounds.len()).find(|&at| from.along(at) == to.along(written));
    let kept: Vec<_> = (0..to.in_bounds.len()).map(position).collect::<Option<_>>()?;
    let added = (0..from.in_bounds.len()).filter(|at| !kept.contains(at));
    let order = Vec::from_iter(added.chain(kept.iter().copied()).map(|at| at as i64));
    let wide = build::broadcast(cx, vector, &permuted(&dims(cx, op.vector(cx)), &order));
    let turned = build::transpose(cx, wide, &inverse(&order));
    replace(cx, op, turned)
}

/// A write skips an earlier one that it covers.
pub(super) fn overwrite(cx: &mut Rewriter, op: TransferWriteOp) -> Option<()> {
    let (mut later, mut write) = (op, writer(cx, op.base(cx))?);
    when(mask_around(cx, *op).is_none())?;
    let access = op.transfer(cx);
    let own = (&access, op.value_to_store(cx));
    for _ in 0..MOST_LINKS {
        let (earlier, vector) = (write.transfer(cx), write.value_to_store(cx));
        if earlier.mask == access.mask && is_same_box(cx, own, (&earlier, vector)) {
            later.set_base(cx, earlier.base);
            return Some(());
        }
        when(are_apart(cx, own, (&earlier, vector)) && write.results(cx)[0].has_one_use(cx))?;
        (later, write) = (write, writer(cx, earlier.base)?);
    }
    None
}

/// A vector that fills a tensor, whose start is then inserted, is written to that slice directly.
///
/// ```text
/// %full = transfer_write %v, %init[0]           %old = extract_slice %dest[%i] [%n]
/// %part = extract_slice %full[0] [%n]     =>    %part = transfer_write %v, %old[0]
/// insert_slice %part into %dest[%i] [%n]        insert_slice %part into %dest[%i] [%n]
/// ```
pub(super) fn write_into_slice(cx: &mut Rewriter, op: InsertSliceOp) -> Option<()> {
    let slice = producer::<ExtractSliceOp>(cx, op.source(cx))?;
    let write = writer(cx, slice.source(cx))?;
    let (mut access, vector) = (write.transfer(cx), write.value_to_store(cx));
    when(op.source(cx).has_one_use(cx) && slice.source(cx).has_one_use(cx))?;
    let are_all = |list: Vec<Index>, number| list.iter().all(|index| index.is(cx, number));
    let (taken, put) = (slice.slice(cx), op.slice(cx));
    when(are_all(taken.strides.to_vec(), 1) && are_all(put.strides.to_vec(), 1))?;
    when(
        are_all(taken.offsets.to_vec(), 0)
            && are_same(cx, &taken.sizes.to_vec(), &put.sizes.to_vec()),
    )?;
    let rank = shape_of(cx, op.source(cx)).len();
    when(rank == access.in_bounds.len() && rank == access.indices.len())?;
    when(access.mask.is_none() && covers_all(cx, &access, vector))?;
    access.base = op.build_extraction(cx);
    access.in_bounds.fill(false);
    let part = access.write(cx, vector).results(cx)[0];
    op.set_source(cx, part);
    Some(())
}
