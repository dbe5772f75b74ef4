//! The part of canonicalization that tidies up after tiling.

use odsgen_runtime::prelude::*;

use crate::dialects::{affine, linalg, memref, scf, tensor};

/// Adds the canonicalization patterns of what tiling builds: index arithmetic, slices and their
/// casts, pads, and structured ops.
pub fn populate_tiling_canonicalization(patterns: &mut Patterns) {
    patterns
        .add_canonicalization_of::<affine::AffineApplyOp>()
        .add_canonicalization_of::<affine::AffineMinOp>()
        .add_canonicalization_of::<affine::AffineMaxOp>()
        .add_canonicalization_of::<memref::SubViewOp>()
        .add_canonicalization_of::<memref::ViewOp>()
        .add_canonicalization_of::<scf::ForOp>()
        .add_canonicalization_of::<tensor::CastOp>()
        .add_canonicalization_of::<tensor::EmptyOp>()
        .add_canonicalization_of::<tensor::ExtractSliceOp>()
        .add_canonicalization_of::<tensor::InsertSliceOp>()
        .add_canonicalization_of::<tensor::PadOp>();
    linalg::populate_dialect_canonicalization(patterns);
    patterns
        .add_canonicalization_of::<linalg::BroadcastOp>()
        .add_canonicalization_of::<linalg::CopyOp>()
        .add_canonicalization_of::<linalg::FillOp>()
        .add_canonicalization_of::<linalg::GenericOp>()
        .add_canonicalization_of::<linalg::TransposeOp>();
}
