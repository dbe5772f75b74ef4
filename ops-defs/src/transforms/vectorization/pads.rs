//! Patterns that leave padding to the transfers that use a `tensor.pad`, which pad for free.

use odsgen_runtime::prelude::*;
use odsgen_runtime::rewrite::Pattern;

use super::whole;
use crate::dialects::arith::ConstantOp;
use crate::dialects::shaped::{element_of, shape_of};
use crate::dialects::simplify::when;
use crate::dialects::tensor::{ExtractSliceOp, InsertSliceOp, PadOp};
use crate::dialects::vector::{
    Transfer, TransferReadOp, TransferWriteOp, VectorTransferOpInterface, mask_around,
};
use crate::interfaces::{Bounds, OffsetSizeAndStrideOpInterface};
use crate::transforms::layout::padding_of;

type MergeWithUser = fn(&mut Rewriter, PadOp, Op) -> Option<()>;

/// Adds patterns that make a read of a padded tensor, a write to one, and an insertion of one use
/// the tensor before its padding. They come before patterns of the usual benefit.
pub fn populate_pad_vectorization(patterns: &mut Patterns) {
    let rewrites: [(_, MergeWithUser); 3] = [
        ("PadOpVectorizationWithTransferReadPattern", into_read),
        ("PadOpVectorizationWithTransferWritePattern", into_write),
        ("PadOpVectorizationWithInsertSlicePattern", into_insertion),
    ];
    for (name, rewrite) in rewrites {
        let each_user = move |cx: &mut Rewriter, pad: PadOp| {
            let pads_high = pad.mixed_low(cx).iter().all(|low| low.is(cx, 0));
            let users = pad.users(cx).filter(|_| pads_high && pad.constant_padding(cx).is_some());
            let mut has_fired = false;
            for user in users.collect::<Vec<_>>() {
                has_fired |= user.is_live(cx)
                    && cx.at(InsertPoint::Before(user), |cx| rewrite(cx, pad, user)).is_some();
            }
            has_fired
        };
        patterns.add_pattern(Pattern::new(name, each_user).with_benefit(2));
    }
}

/// The transfer of `op` on the source of `pad`, if only the vector's dimensions were padded. Along
/// the others nothing would keep an index from the end of the source.
fn on_source(cx: &Context, pad: PadOp, op: Op) -> Option<Transfer> {
    let mut transfer = op.cast::<VectorTransferOpInterface>(cx)?.transfer(cx);
    when(transfer.base == pad.result(cx) && mask_around(cx, op).is_none())?;
    let is_moved = |axis: usize| transfer.map.results.iter().any(|own| own.uses_dim(axis as u32));
    when((0..).zip(pad.mixed_high(cx)).all(|(axis, high)| high.is(cx, 0) || is_moved(axis)))?;
    transfer.base = pad.source(cx);
    Some(transfer)
}

fn into_read(cx: &mut Rewriter, pad: PadOp, user: Op) -> Option<()> {
    let (read, mut transfer) = (user.cast::<TransferReadOp>(cx)?, on_source(cx, pad, user)?);
    when(!transfer.may_be_out_of_bounds() && transfer.mask.is_none())?;
    transfer.in_bounds.fill(false);
    let padding = padding_of(cx, pad)?;
    let new = transfer.read(cx, read.vector(cx).ty(cx), padding);
    cx.replace_op(read, new);
    Some(())
}

/// A write whose only user cuts the padding off again.
fn into_write(cx: &mut Rewriter, pad: PadOp, user: Op) -> Option<()> {
    let (write, mut transfer) = (user.cast::<TransferWriteOp>(cx)?, on_source(cx, pad, user)?);
    when(!transfer.in_bounds.is_empty() && write.results(cx)[0].has_one_use(cx))?;
    let trim = write.users(cx).next()?.cast::<ExtractSliceOp>(cx)?;
    let slice = trim.cast::<OffsetSizeAndStrideOpInterface>(cx)?;
    when(trim.result(cx).ty(cx) == transfer.base.ty(cx))?;
    when(slice.mixed_offsets(cx).iter().all(|offset| offset.is(cx, 0)))?;
    when(slice.mixed_strides(cx).iter().all(|stride| stride.is(cx, 1)))?;
    let mut bounds = Bounds::new();
    for (axis, size) in slice.mixed_sizes(cx).into_iter().enumerate() {
        let (kept, own) = (bounds.index(cx, size), bounds.dimension(cx, transfer.base, axis));
        when(bounds.proves_equal(cx, kept, own))?;
    }
    transfer.in_bounds.fill(false);
    let new = transfer.write(cx, write.value_to_store(cx));
    cx.replace_op(trim, new);
    cx.erase_op(write);
    Some(())
}

fn into_insertion(cx: &mut Rewriter, pad: PadOp, user: Op) -> Option<()> {
    let (insertion, padded) = (user.cast::<InsertSliceOp>(cx)?, pad.result(cx));
    let slice = user.cast::<OffsetSizeAndStrideOpInterface>(cx)?;
    when(insertion.dest(cx) != padded && padded.ty(cx).has_static_shape(cx))?;
    when(slice.mixed_strides(cx).iter().all(|stride| stride.is(cx, 1)))?;
    super::checks::sizes(cx, user, &[]).ok()?;
    let shape = shape_of(cx, padded).to_vec();
    when(insertion.static_sizes(cx).ends_with(&shape))?;
    let (origin, padding) = (whole::origin(cx, padded), padding_of(cx, pad)?);
    let ty = cx.vector_type(&shape, element_of(cx, padded));
    let read = Transfer::new(cx, pad.source(cx), &origin, shape.len()).read(cx, ty, padding);
    let offsets = ConstantOp::materialize_all(cx, slice.mixed_offsets(cx));
    let place = Transfer::new(cx, insertion.dest(cx), &offsets, shape.len()).all_in_bounds();
    let write = place.write(cx, read.vector(cx));
    cx.replace_op(insertion, write);
    Some(())
}
