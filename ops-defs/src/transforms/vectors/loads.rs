//! Spells transfers as loads and stores, and moves the mask around an access into it.

use super::permutations::is_in_order;
use super::*;
use crate::dialects::vector::canonical::{has_dense_rows, known_mask};

/// Adds the patterns that turn a transfer of a buffer into a load or a store, if it is in bounds,
/// runs along the last dimensions, and has at most `max_rank` of them.
pub fn populate_transfer_lowering(patterns: &mut Patterns, max_rank: usize) {
    patterns.add_named("TransferReadToVectorLoadLowering", move |cx, op| {
        load(cx, op, max_rank).is_some()
    });
    patterns.add_named("TransferWriteToVectorStoreLowering", move |cx, op| {
        store(cx, op, max_rank).is_some()
    });
}

/// Adds the patterns that make the mask of a `vector.mask` an operand of the transfer or the gather
/// in it.
pub fn populate_masked_transfer_lowering(patterns: &mut Patterns) {
    add_patterns!(patterns, {
        "MaskedTransferReadOpPattern" => take_mask::<TransferReadOp>,
        "MaskedTransferWriteOpPattern" => take_mask::<TransferWriteOp>,
        "MaskedGatherOpPattern" => take_mask::<GatherOp>,
    });
}

/// The transfer of `op`, and the type that a load or a store would have in its place.
fn plain_access(cx: &Context, op: Op, max_rank: usize) -> Option<(Transfer, Type)> {
    let op = op.cast::<VectorTransferOpInterface>(cx)?;
    let (access, vector) = (op.transfer(cx), op.transferred(cx));
    let mut shape = dims(cx, vector);
    when(shape.len() <= max_rank && mask_around(cx, *op).is_none())?;
    when(is_in_order(&access) && has_dense_rows(cx, access.base))?;
    when(!access.may_be_out_of_bounds() && (access.mask.is_none() || shape.len() == 1))?;
    for at in (0..access.in_bounds.len()).filter(|&at| access.along(at).is_none()) {
        shape[at] = Dim::UNIT;
    }
    let (ty, element) = (like(cx, vector, &shape), element_of(cx, access.base));
    (element == ty || element == element_of(cx, vector)).then_some((access, ty))
}

fn load(cx: &mut Rewriter, op: TransferReadOp, max_rank: usize) -> Option<()> {
    let (Transfer { base, indices, mask, .. }, ty) = plain_access(cx, *op, max_rank)?;
    let mut loaded = match mask {
        Some(mask) => {
            let fill = build::broadcast(cx, op.padding(cx), &dims_of(cx, ty));
            MaskedLoadOp::builder(ty, base, mask, fill).indices(&indices).build(cx).result(cx)
        }
        None => LoadOp::builder(ty, base).indices(&indices).build(cx).result(cx),
    };
    if ty != op.vector(cx).ty(cx) {
        loaded = build::broadcast(cx, loaded, &dims(cx, op.vector(cx)));
    }
    replace(cx, op, loaded)
}

fn store(cx: &mut Rewriter, op: TransferWriteOp, max_rank: usize) -> Option<()> {
    let (Transfer { base, indices, mask, .. }, _) = plain_access(cx, *op, max_rank)?;
    let vector = op.value_to_store(cx);
    match mask {
        Some(mask) => _ = MaskedStoreOp::builder(base, mask, vector).indices(&indices).build(cx),
        None => _ = StoreOp::builder(vector, base).indices(&indices).build(cx),
    }
    cx.erase_op(op);
    Some(())
}

fn take_mask<T: Cast<Op>>(cx: &mut Rewriter, op: MaskOp) -> Option<()> {
    /// The group of operands that is the mask, in a transfer and in a gather.
    const MASK: usize = 3;
    let inner = op.maskable_op(cx).filter(|inner| inner.is::<T>(cx))?;
    let holds_vectors = |base: &Value| element_of(cx, *base).is_vector(cx);
    when(op.passthru(cx).is_none() && !inner.operands(cx).iter().any(holds_vectors))?;
    let own = inner.operand_group(cx, MASK).first().copied();
    let mask = match own.filter(|&own| known_mask(cx, own) != Some(true)) {
        Some(own) => build::combine(cx, CombiningKind::And, own, op.mask(cx)),
        None => op.mask(cx),
    };
    let new = cx.clone_op(inner, &mut Mapping::new());
    cx.set_operand_group(new, MASK, &[mask]);
    cx.replace_op(op, new);
    Some(())
}
