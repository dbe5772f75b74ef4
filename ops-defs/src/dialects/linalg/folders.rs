//! Folders. The patterns build ops of other dialects, and are in `canonical`.

use odsgen_runtime::prelude::*;

use super::{BroadcastOp, MapOp, PackOp, ReduceOp, SoftmaxOp, TransposeOp};
use crate::dialects::shaped::simplify::{fold_buffer_casts, folders, when};

folders! {
    PackOp => fold_pack,
    SoftmaxOp => fold_buffer_casts,
}

#[cfg(not(feature = "tiling"))]
crate::dialects::shaped::simplify::canonicalize! {
    BroadcastOp: {}
    super::CopyOp: {}
    super::FillOp: {}
    super::GenericOp: {}
    PackOp: {}
    TransposeOp: {}
    super::UnPackOp: {}
}

/// The folder of every structured op.
pub(super) fn fold_structured(cx: &mut Rewriter, op: Op) -> Option<Folded> {
    if let Some(op) = op.cast::<TransposeOp>(cx) {
        let is_identity = op.permutation(cx).is_sorted() && op.results(cx).len() == 1;
        return is_identity.then_some(Folded::Value(op.input(cx)));
    }
    // These want the very same sizes in their operands.
    when(!op.is::<BroadcastOp>(cx) && !op.is::<MapOp>(cx) && !op.is::<ReduceOp>(cx))?;
    fold_buffer_casts(cx, op)
}

fn fold_pack(cx: &mut Rewriter, op: PackOp) -> Option<Folded> {
    let element = op.source(cx).constant(cx)?.splat_value(cx)?;
    when(op.padding_value(cx).is_none_or(|padding| padding.constant(cx) == Some(element)))?;
    cx.dense_attr(op.result(cx).ty(cx), &[element]).map(Folded::Attr)
}
