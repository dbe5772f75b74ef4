//! Folders and canonicalization patterns.

mod allocations;
mod layouts;
mod queries;
mod views;

use odsgen_runtime::prelude::*;
#[cfg(feature = "affine")]
pub(crate) use queries::constant_element;

use super::{
    AllocOp, AllocaOp, AllocaScopeOp, AssumeAlignmentOp, AtomicRMWOp, CollapseShapeOp, CopyOp,
    DeallocOp, DimOp, DmaStartOp, DmaWaitOp, ExpandShapeOp, ExtractStridedMetadataOp, LoadOp,
    MemRefDialect, PrefetchOp, ReallocOp, ReinterpretCastOp, StoreOp, SubViewOp, TransposeOp,
    ViewOp,
};
use crate::dialects::shaped::regroup;
use crate::dialects::shaped::simplify::{
    canonicalize, fold_buffer_casts, fold_target_casts, folders,
};

folders! {
    AssumeAlignmentOp => views::fold_assumption,
    AtomicRMWOp => fold_target_casts,
    CollapseShapeOp => layouts::fold::<ExpandShapeOp>,
    CopyOp => allocations::fold_copy,
    DeallocOp => fold_buffer_casts,
    DimOp => queries::fold_dim,
    DmaStartOp => fold_buffer_casts,
    DmaWaitOp => fold_buffer_casts,
    ExpandShapeOp => layouts::fold::<CollapseShapeOp>,
    ExtractStridedMetadataOp => queries::fold_metadata,
    LoadOp => fold_buffer_casts,
    PrefetchOp => fold_buffer_casts,
    ReinterpretCastOp => layouts::fold_reinterpret,
    StoreOp => fold_target_casts,
    SubViewOp => views::fold_subview,
    TransposeOp => views::fold_transpose,
    ViewOp => views::fold_view,
}

canonicalize! {
    AllocOp: {
        "SimplifyAllocConst" => allocations::make_static::<AllocOp>,
        "SimplifyDeadAlloc" => allocations::erase_unread::<AllocOp>,
    }
    AllocaOp: {
        "SimplifyAllocConst" => allocations::make_static::<AllocaOp>,
        "SimplifyDeadAlloc" => allocations::erase_unread::<AllocaOp>,
    }
    AllocaScopeOp: {
        "AllocaScopeInliner" => allocations::inline_scope,
        "AllocaScopeHoister" => allocations::hoist_from_scope,
    }
    CollapseShapeOp: {
        "ComposeReassociativeReshapeOps" => regroup::collapse_of_collapse::<MemRefDialect>,
        "ComposeCollapseOfExpandOp" => regroup::collapse_of_expand::<MemRefDialect>,
        "CollapseShapeOpMemRefCastFolder" => layouts::collapse_of_cast,
    }
    CopyOp: {
        "FoldEmptyCopy" => allocations::erase_empty_copy,
        "FoldSelfCopy" => allocations::erase_self_copy,
    }
    DimOp: { "DimOfMemRefReshape" => queries::dim_of_reshape }
    ExpandShapeOp: {
        "ComposeReassociativeReshapeOps" => regroup::expand_of_expand::<MemRefDialect>,
        "ComposeExpandOfCollapseOp" => regroup::expand_of_collapse::<MemRefDialect>,
        "ExpandShapeOpMemRefCastFolder" => layouts::expand_of_cast,
    }
    ExtractStridedMetadataOp: { "FoldStaticStridedMetadata" => queries::use_static_metadata }
    ReallocOp: { "SimplifyDeadAlloc" => allocations::erase_unread::<ReallocOp> }
    ReinterpretCastOp: {
        "ReinterpretCastOpExtractStridedMetadataFolder" => layouts::reinterpret_metadata,
        "ReinterpretCastOpConstantFolder" => layouts::reinterpret_constants,
    }
    SubViewOp: {
        "OpWithOffsetSizesAndStridesConstantArgumentFolder" => views::subview_constants,
        "SubViewOpMemRefCastFolder" => views::subview_of_cast,
        "TrivialSubViewOpFolder" => views::whole_subview,
    }
    ViewOp: {
        "ViewOpShapeFolder" => views::make_view_static,
        "ViewOpMemrefCastFolder" => views::view_of_cast,
    }
}
