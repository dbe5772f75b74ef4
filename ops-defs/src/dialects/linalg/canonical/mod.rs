//! Canonicalization patterns.

mod fills;
mod moves;
mod packs;
mod shapes;

use odsgen_runtime::prelude::*;

use super::{BroadcastOp, CopyOp, FillOp, GenericOp, PackOp, TransposeOp, UnPackOp};
use crate::dialects::shaped::simplify::{add_patterns, canonicalize};
use crate::dialects::tensor::{CollapseShapeOp, ExpandShapeOp};

/// Adds the canonicalization patterns that belong to no one op: structured ops learn sizes from
/// casts and from their other operands, and those on empty buffers are erased.
pub fn populate_dialect_canonicalization(patterns: &mut Patterns) {
    add_patterns!(patterns, {
        "EraseDeadLinalgOp" => shapes::erase_empty,
        "FoldTensorCastConsumerOp" => shapes::take_in_cast,
        "FoldTensorCastPackOp" => packs::of_casts::<PackOp>,
        "FoldTensorCastUnPackOp" => packs::of_casts::<UnPackOp>,
        "InferStaticShapeOfOperands" => shapes::share_sizes,
    });
}

canonicalize! {
    BroadcastOp: {
        "EraseIdentityLinalgOp" => moves::erase_identity::<BroadcastOp>,
        "FoldBroadcasts" => moves::merge_broadcasts,
    }
    CopyOp: { "EraseSelfCopy" => moves::erase_self_copy }
    FillOp: {
        "FoldConcatsOfFill" => fills::concatenated,
        "FoldFillWithCopy" => fills::copied,
        "FoldFillWithTensorExtract" => fills::extracted,
        "FoldFillWithPack" => fills::packed,
        "FoldFillWithPad" => fills::padded,
        "FoldFillWithTensorReshape" => fills::reshaped::<CollapseShapeOp>,
        "FoldFillWithTensorReshape" => fills::reshaped::<ExpandShapeOp>,
        "FoldInsertPadIntoFill" => fills::insert_without_padding,
        "FoldFillWithTranspose" => fills::transposed,
    }
    GenericOp: { "EraseIdentityLinalgOp" => moves::erase_identity::<GenericOp> }
    PackOp: {
        "FoldPackOfUnPack" => packs::pack_of_unpack,
        "DropUnusedPaddingValue" => packs::drop_padding,
        "InferStaticShapeOfPack" => packs::share_sizes::<PackOp>,
    }
    TransposeOp: {
        "FoldTransposeWithTranspose" => moves::merge_transposes,
        "SwapTransposeWithBroadcast" => moves::transpose_before_broadcast,
    }
    UnPackOp: {
        "FoldUnPackOfPack" => packs::unpack_of_pack,
        "SkipOverwrittenUnPackDest" => packs::skip_overwritten,
        "FoldExtractSliceIntoUnPack" => packs::take_in_slice,
        "InferStaticShapeOfUnPack" => packs::share_sizes::<UnPackOp>,
    }
}
