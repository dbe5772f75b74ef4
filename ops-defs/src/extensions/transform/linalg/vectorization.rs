//! The ops that vectorize.

use odsgen_runtime::prelude::*;

use super::{
    HoistRedundantVectorTransfersOp, HoistRedundantVectorTransfersResults,
    PadVectorizationPatternsOp, VectorizeChildrenAndApplyPatternsOp,
    VectorizeChildrenAndApplyPatternsResults, VectorizeOp,
};
use crate::dialects::func::FuncOp;
use crate::dialects::vector::Dim;
use crate::extensions::transform::mixed_sizes;
use crate::transforms::vectorization::{self, VectorizeAllOptions, VectorizeOptions};

impl VectorizeOp {
    fn options(self, cx: &Reader) -> Outcome<VectorizeOptions> {
        let sizes = mixed_sizes(cx, self.static_vector_sizes(cx), self.vector_sizes(cx))?;
        let lanes = sizes.into_iter().zip(self.scalable_sizes(cx)).map(|(size, &scalable)| {
            let unknown = || {
                cx.silenceable("requires param or handle to be the result of a constant like op")
            };
            Ok(Dim { size: size.constant(cx).ok_or_else(unknown)?, scalable })
        });
        let has = |flag| self.attr(cx, flag).is_some();
        Ok(VectorizeOptions {
            sizes: lanes.collect::<Outcome<_>>()?,
            nd_extract: has("vectorize_nd_extract"),
            flattens_depthwise: false,
            sizes_match: has("assume_dynamic_dims_match_vec_sizes"),
            named_contraction: has("create_named_contraction"),
        })
    }
}

impl Apply for VectorizeOp {
    fn apply(self, cx: &mut Rewriter) -> Outcome {
        let targets = cx.ops(self.target(cx));
        if targets.is_empty() {
            return Ok(());
        }
        let options = self.options(cx)?;
        for target in targets {
            let at = target.location(cx);
            if !vectorization::is_vectorizable_kind(cx, target) {
                return Err(cx.silenceable_at(at, "Unsupported Op, cannot vectorize"));
            }
            let done = vectorization::vectorize(cx, target, &options);
            done.map_err(|why| why.at_step(at, "Attempted to vectorize, but failed"))?;
        }
        Ok(())
    }
}

impl ApplyToOne for VectorizeChildrenAndApplyPatternsOp {
    type Target = Op;

    fn apply_to_one(
        self,
        cx: &mut Rewriter,
        target: Op,
    ) -> Outcome<VectorizeChildrenAndApplyPatternsResults> {
        if !target.has_trait(cx, Trait::IsIsolatedFromAbove) {
            let error = self.error(cx, "requires isolated-from-above targets");
            return Err(Failure::definite(error.note(target.location(cx), "non-isolated target")));
        }
        let options = VectorizeAllOptions {
            each: VectorizeOptions {
                nd_extract: self.vectorize_nd_extract(cx),
                flattens_depthwise: self.flatten_1d_depthwise_conv(cx),
                ..VectorizeOptions::default()
            },
            pads: self.vectorize_padding(cx),
            folds_extensions: self.fold_type_extensions_into_contract(cx),
            keeps_reductions: self.disable_multi_reduction_to_contract_patterns(cx),
            keeps_permutations: self.disable_transfer_permutation_map_lowering_patterns(cx),
        };
        vectorization::vectorize_all(cx, target, &options).map_err(|why| {
            let failure = cx.definite("failed to apply").help(cx.here(), why);
            failure.note(target.location(cx), "attempted to apply to this op")
        })?;
        Ok(VectorizeChildrenAndApplyPatternsResults { transformed: target })
    }
}

impl ApplyToOne for HoistRedundantVectorTransfersOp {
    type Target = FuncOp;

    fn apply_to_one(
        self,
        cx: &mut Rewriter,
        target: FuncOp,
    ) -> Outcome<HoistRedundantVectorTransfersResults> {
        vectorization::hoist_transfers(cx, *target, self.verify_non_zero_trip(cx));
        Ok(HoistRedundantVectorTransfersResults { transformed: *target })
    }
}

impl PatternDescriptorImpl for PadVectorizationPatternsOp {
    fn populate_patterns(self, _: &Context, patterns: &mut Patterns) {
        vectorization::populate_pad_vectorization(patterns);
    }
}
