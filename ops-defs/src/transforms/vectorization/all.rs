//! Vectorizing everything in a function, and tidying up after it.

use odsgen_runtime::prelude::*;
use odsgen_runtime::rewrite::{GreedyOptions, StillFiring};

use super::{VectorizeOptions, is_vectorizable_kind, moves, populate_pad_vectorization, vectorize};
use crate::dialects::simplify::add_patterns;
use crate::dialects::vector::{TransferReadOp, TransferWriteOp};
use crate::transforms::{layout, vectors};

/// What [`vectorize_all`] does.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct VectorizeAllOptions {
    /// How each op is vectorized. One that is refused stays.
    pub each: VectorizeOptions,
    /// Whether `tensor.pad` is vectorized too.
    pub pads: bool,
    /// Whether the widening of a contraction's inputs becomes part of it.
    pub folds_extensions: bool,
    /// Whether a sum of products stays a `vector.multi_reduction`.
    pub keeps_reductions: bool,
    /// Whether transfers keep the maps that repeat and transpose.
    pub keeps_permutations: bool,
}

/// Adds patterns that [`vectorize`] each op that can be, and each `memref.copy` of a static shape.
pub fn populate_vectorization(patterns: &mut Patterns, options: VectorizeOptions) {
    patterns.add_named("VectorizationPattern", move |cx, op: Op| {
        is_vectorizable_kind(cx, op) && vectorize(cx, op, &options).is_ok()
    });
    add_patterns!(patterns, { "CopyVectorizationPattern" => moves::copy });
}

/// Vectorizes what it can inside `root`, and simplifies the result.
pub fn vectorize_all(
    cx: &mut Rewriter,
    root: Op,
    options: &VectorizeAllOptions,
) -> Result<(), StillFiring> {
    let mut patterns = Patterns::new();
    populate_vectorization(&mut patterns, options.each.clone());
    if !options.keeps_permutations {
        vectors::populate_transfer_permutation_lowering(&mut patterns);
    }
    if !options.keeps_reductions {
        vectors::populate_reduction_to_contract(&mut patterns);
    }
    vectors::populate_sink_ops(&mut patterns);
    patterns.add_canonicalization_of::<TransferReadOp>();
    patterns.add_canonicalization_of::<TransferWriteOp>();
    vectors::populate_fold_slices_into_transfers(&mut patterns);
    if options.folds_extensions {
        vectors::populate_fold_arith_extension(&mut patterns);
    }
    if options.pads {
        populate_pad_vectorization(&mut patterns);
        layout::populate_decompose_pad(&mut patterns);
    }
    vectors::populate_step_lowering(&mut patterns);
    cx.converge(root, &patterns, GreedyOptions::default()).map(drop)
}
