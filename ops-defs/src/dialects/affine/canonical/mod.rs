//! Folders and canonicalization patterns.

mod bases;
mod control;
mod maps;
mod ranges;

use odsgen_runtime::prelude::*;

use super::{
    AffineApplyOp, AffineDelinearizeIndexOp, AffineDmaStartOp, AffineDmaWaitOp, AffineForOp,
    AffineIfOp, AffineLinearizeIndexOp, AffineLoadOp, AffineMaxOp, AffineMinOp, AffineParallelOp,
    AffinePrefetchOp, AffineStoreOp, AffineVectorLoadOp, AffineVectorStoreOp,
};
use crate::dialects::shaped::simplify::{
    canonicalize, fold_buffer_casts, fold_target_casts, folders,
};

folders! {
    AffineDelinearizeIndexOp => bases::fold_delinearize,
    AffineDmaStartOp => fold_buffer_casts,
    AffineDmaWaitOp => fold_buffer_casts,
    AffineForOp => control::fold_for,
    AffineIfOp => control::fold_if,
    AffineLinearizeIndexOp => bases::fold_linearize,
    AffineLoadOp => maps::fold_load,
    AffineParallelOp => control::fold_parallel,
    AffinePrefetchOp => fold_buffer_casts,
    AffineStoreOp => fold_target_casts,
}

macro_rules! simplified_maps {
    ($($op:ty),*) => {
        canonicalize! { $($op: { "SimplifyAffineOp" => maps::simplify::<$op> })* }
    };
}

simplified_maps!(
    AffineApplyOp,
    AffineLoadOp,
    AffinePrefetchOp,
    AffineStoreOp,
    AffineVectorLoadOp,
    AffineVectorStoreOp
);

macro_rules! extremes {
    ($($op:ty),*) => {
        canonicalize! {$(
            $op: {
                "CanonicalizeSingleResultAffineMinMaxOp" => maps::single_result::<$op>,
                "DeduplicateAffineMinMaxExpressions" => maps::deduplicate::<$op>,
                "MergeAffineMinMaxOp" => maps::merge::<$op>,
                "SimplifyAffineOp" => maps::simplify::<$op>,
                "CanonicalizeAffineMinMaxOpExprAndTermOrder" => maps::sort::<$op>,
            }
        )*}
    };
}

extremes!(AffineMinOp, AffineMaxOp);

canonicalize! {
    AffineIfOp: {
        "SimplifyDeadElse" => control::drop_empty_else,
        "AlwaysTrueOrFalseIf" => control::inline_decided_if,
    }
    AffineDelinearizeIndexOp: {
        "DropUnitExtentBasis" => bases::drop_unit_results,
        "CancelDelinearizeOfLinearizeDisjointExactTail" => bases::cancel_common_tail,
        "SplitDelinearizeSpanningLastLinearizeArg" => bases::split_last_digit,
    }
    AffineLinearizeIndexOp: {
        "CancelLinearizeOfDelinearizePortion" => bases::cancel_run,
        "DropLinearizeLeadingZero" => bases::drop_leading_zero,
        "DropLinearizeUnitComponentsIfDisjointOrZero" => bases::drop_unit_digits,
    }
}
