//! The ops that peel, join and regroup loops.

use odsgen_runtime::prelude::*;

use super::*;

impl ApplyToOne for LoopPeelOp {
    type Target = ForOp;

    fn apply_to_one(self, cx: &mut Rewriter, target: ForOp) -> Outcome<LoopPeelResults> {
        let (peeled, which) = match self.peel_front(cx) {
            true => (loops::peel_first(cx, target), "first"),
            false => (loops::peel_last(cx, target), "last"),
        };
        let failed = format_args!("failed to peel the {which} iteration");
        let other = peeled.map_err(|cause| cause.at_step(cx.here(), failed))?;
        Ok(LoopPeelResults { peeled_loop: *target, remainder_loop: *other })
    }
}

impl ApplyToOne for LoopCoalesceOp {
    type Target = Op;

    fn apply_to_one(self, cx: &mut Rewriter, target: Op) -> Outcome<LoopCoalesceResults> {
        let outermost = target.cast(cx).ok_or_else(|| cx.silenceable("failed to coalesce"))?;
        let joined = loops::coalesce(cx, outermost);
        joined.map_err(|cause| cause.at_step(cx.here(), "failed to coalesce"))?;
        Ok(LoopCoalesceResults { transformed: target })
    }
}

impl ApplyToOne for LoopUnrollAndJamOp {
    type Target = Op;

    fn apply_to_one(self, cx: &mut Rewriter, target: Op) -> Outcome {
        let jammed = loops::unroll_and_jam(cx, target, self.factor(cx).unsigned_abs());
        jammed.map_err(|cause| cause.at_step(cx.here(), "failed to unroll and jam"))
    }
}

impl Apply for LoopFuseSiblingOp {
    fn apply(self, cx: &mut Rewriter) -> Outcome<LoopFuseSiblingResults> {
        let (targets, sources) = (cx.ops(self.target(cx)), cx.ops(self.source(cx)));
        let (&[target], &[source]) = (&targets[..], &sources[..]) else {
            return Err(cx.definite(format_args!(
                "requires exactly one target handle (got {}) and exactly one source handle \
                 (got {})",
                targets.len(),
                sources.len()
            )));
        };
        Ok(LoopFuseSiblingResults { fused_loop: vec![loops::fuse_siblings(cx, target, source)?] })
    }
}

impl Apply for ParallelForToNestedForOps {
    fn apply(self, cx: &mut Rewriter) -> Outcome<ParallelForToNestedForOpsResults> {
        let target: crate::dialects::scf::ParallelOp = only_loop(cx, self.target(cx))?;
        let results = self.transformed(cx).len();
        if results != 1 {
            let message = format_args!("op expects one result, given {results}");
            return Err(cx.silenceable(message).note(target.location(cx), "payload op"));
        }
        let nest = loops::parallel_to_for(cx, target).map_err(|cause| {
            cause.at_step(cx.here(), "failed to convert parallel into nested fors")
        })?;
        Ok(ParallelForToNestedForOpsResults { transformed: vec![vec![*nest[0]]] })
    }
}

impl PatternDescriptorImpl for ApplyForLoopCanonicalizationPatternsOp {
    fn populate_patterns(self, _: &Context, patterns: &mut Patterns) {
        crate::transforms::populate_loop_canonicalization(patterns);
    }
}
