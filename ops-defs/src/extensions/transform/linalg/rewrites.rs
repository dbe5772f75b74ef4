//! The ops that rewrite one structured op into another.

use odsgen_runtime::prelude::*;

use super::{
    ConvertConv2DToImg2ColOp, ConvertConv2DToImg2ColResults, DecomposeInterfaceOp,
    DecomposeInterfaceResults, DecomposeOp, DecomposeResults, FlattenElementwiseOp,
    FlattenElementwiseResults, GeneralizeOp, GeneralizeResults, LinalgCopyToMemrefOp,
    LinalgCopyToMemrefResults, RewriteInDestinationPassingStyleOp,
    RewriteInDestinationPassingStyleResults, SpecializeOp, SpecializeResults, SplitReductionOp,
    SplitReductionResults, not_applied,
};
use crate::dialects::linalg::{LinalgOp, SoftmaxOp};
use crate::transforms::{self, buffers, layout};

impl ApplyToOne for GeneralizeOp {
    type Target = LinalgOp;

    fn apply_to_one(self, cx: &mut Rewriter, target: LinalgOp) -> Outcome<GeneralizeResults> {
        Ok(GeneralizeResults { transformed: *transforms::generalize(cx, target) })
    }
}

impl ApplyToOne for SpecializeOp {
    type Target = LinalgOp;

    fn apply_to_one(self, cx: &mut Rewriter, target: LinalgOp) -> Outcome<SpecializeResults> {
        let named = target.cast(cx).map_or(Ok(target), |generic| layout::specialize(cx, generic));
        Ok(SpecializeResults { transformed: *named.map_err(|why| not_applied(cx, why, *target))? })
    }
}

impl ApplyToOne for DecomposeOp {
    type Target = LinalgOp;

    fn apply_to_one(self, cx: &mut Rewriter, target: LinalgOp) -> Outcome<DecomposeResults> {
        let flatter = layout::drop_unit_window(cx, target);
        Ok(DecomposeResults { transformed: *flatter.map_err(|why| not_applied(cx, why, *target))? })
    }
}

impl ApplyToOne for DecomposeInterfaceOp {
    type Target = SoftmaxOp;

    fn apply_to_one(self, cx: &mut Rewriter, op: SoftmaxOp) -> Outcome<DecomposeInterfaceResults> {
        let last = layout::decompose_softmax(cx, op).map_err(|why| not_applied(cx, why, *op))?;
        Ok(DecomposeInterfaceResults { transformed: *last })
    }
}

impl ApplyToOne for FlattenElementwiseOp {
    type Target = LinalgOp;

    fn apply_to_one(self, cx: &mut Rewriter, op: LinalgOp) -> Outcome<FlattenElementwiseResults> {
        let at = op.location(cx);
        if !layout::is_elementwise(cx, op) {
            return Err(cx.silenceable_at(at, "only elementwise flattening is supported"));
        }
        let flat = layout::flatten(cx, op);
        let flat = flat.map_err(|why| why.at_step(at, "attempted to flatten, but failed"))?;
        Ok(FlattenElementwiseResults { transformed: *flat })
    }
}

impl ApplyToOne for LinalgCopyToMemrefOp {
    type Target = Op;

    fn apply_to_one(self, cx: &mut Rewriter, target: Op) -> Outcome<LinalgCopyToMemrefResults> {
        let at = target.location(cx);
        let failure = |cx: &Reader, why: &str| cx.silenceable(why).note(at, "target op");
        let copy = target
            .cast(cx)
            .ok_or_else(|| failure(cx, "only linalg.copy target ops are supported"))?;
        let copy = buffers::copy_to_memref(cx, copy).map_err(|why| failure(cx, why.message()))?;
        Ok(LinalgCopyToMemrefResults { transformed: *copy })
    }
}

impl ApplyToOne for RewriteInDestinationPassingStyleOp {
    type Target = Op;

    fn apply_to_one(
        self,
        cx: &mut Rewriter,
        target: Op,
    ) -> Outcome<RewriteInDestinationPassingStyleResults> {
        let last = layout::to_destination_style(cx, target);
        let transformed = last.map_err(|why| not_applied(cx, why, target))?;
        Ok(RewriteInDestinationPassingStyleResults { transformed })
    }
}

impl ApplyToOne for SplitReductionOp {
    type Target = LinalgOp;

    fn apply_to_one(self, cx: &mut Rewriter, target: LinalgOp) -> Outcome<SplitReductionResults> {
        let options = layout::SplitOptions {
            factor: self.split_factor(cx),
            dimension: self.insert_split_dimension(cx) as usize,
            interleaves: self.inner_parallel(cx),
            by_scaling: self.use_scaling_algorithm(cx),
            allocates: self.use_alloc(cx),
        };
        let split = layout::split_reduction(cx, target, options);
        let split = split.map_err(|why| not_applied(cx, why, *target).into_definite())?;
        Ok(SplitReductionResults {
            init_or_alloc_op: split.storage,
            fill_op: *split.fill,
            split_linalg_op: *split.parts,
            combining_linalg_op: *split.merge,
        })
    }
}

impl ApplyToOne for ConvertConv2DToImg2ColOp {
    type Target = LinalgOp;

    fn apply_to_one(
        self,
        cx: &mut Rewriter,
        op: LinalgOp,
    ) -> Outcome<ConvertConv2DToImg2ColResults> {
        let done = layout::conv_to_img2col(cx, op).map_err(|why| not_applied(cx, why, *op))?;
        Ok(ConvertConv2DToImg2ColResults { img2col_tensor: *done.windows, transformed: done.last })
    }
}
