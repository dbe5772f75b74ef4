//! Transforms of loops and branches.

mod conversion;

mod restructuring;

use odsgen_runtime::interfaces::LoopLikeOpInterface;
use odsgen_runtime::prelude::*;

use crate::dialects::affine::AffineForOp;
use crate::dialects::scf::{ForOp, ForallOp, IfOp};
use crate::transforms::loops;

odsgen_runtime::include_ops!("scf_transforms");

/// An `affine.for` goes to the delegate if there is one, as do the other ops that both can run.
fn stays_in_rust(cx: &Context, target: Op) -> bool {
    !target.is::<AffineForOp>(cx) || cx.registry().delegate().is_none()
}

impl ApplyToOne for LoopUnrollOp {
    type Target = Op;

    fn covers(self, cx: &Context, target: Op) -> bool {
        stays_in_rust(cx, target)
    }

    fn apply_to_one(self, cx: &mut Rewriter, target: Op) -> Outcome {
        let factor = self.factor(cx).unsigned_abs();
        let unrolled = match (target.cast::<ForOp>(cx), target.cast::<AffineForOp>(cx)) {
            (Some(target), _) => loops::unroll(cx, target, factor),
            (_, Some(target)) => loops::unroll_affine(cx, target, factor),
            _ => return Err(cx.silenceable("failed to unroll, incorrect type of payload")),
        };
        unrolled.map_err(|cause| cx.silenceable(format_args!("failed to unroll: {cause}")))
    }
}

impl Apply for LoopOutlineOp {
    fn apply(self, cx: &mut Rewriter) -> Outcome<LoopOutlineResults> {
        let targets = cx.ops(self.target(cx));
        let name = self.func_name(cx).to_owned();
        let outlined = loops::outline(cx, &targets, &name).map_err(|cause| {
            let failure = cx.silenceable("failed to outline").note(cause.location(), "target op");
            failure.help(Location::UNKNOWN, cause)
        })?;
        Ok(LoopOutlineResults {
            function: outlined.iter().map(|one| *one.function).collect(),
            call: outlined.iter().map(|one| *one.call).collect(),
        })
    }
}

/// The only op of `handle`, which must be a `T`.
fn only_loop<T: Cast<Op>>(cx: &Reader, handle: Value) -> Outcome<T> {
    let [op] = cx.ops(handle)[..] else {
        return Err(cx.silenceable("expected a single payload op"));
    };
    op.cast(cx).ok_or_else(|| {
        let failure = cx.silenceable(format_args!("expected the payload to be {}", T::NAME));
        failure.note(op.location(cx), "payload op")
    })
}

impl Apply for ForallToForOp {
    fn apply(self, cx: &mut Rewriter) -> Outcome<ForallToForResults> {
        let target = only_loop::<ForallOp>(cx, self.target(cx))?;
        let (results, rank) = (self.transformed(cx).len(), target.rank(cx));
        // Shared outputs are the graver fault, and are reported first.
        if results != rank && target.outputs(cx).is_empty() {
            let message = format_args!(
                "op expects as many results ({results}) as payload has induction variables ({rank})"
            );
            return Err(cx.silenceable(message).note(target.location(cx), "payload op"));
        }
        let nest = loops::forall_to_for(cx, target).map_err(|cause| cx.silenceable(cause))?;
        Ok(ForallToForResults { transformed: nest.into_iter().map(|new| vec![*new]).collect() })
    }
}

impl Apply for ForallToParallelOp {
    fn apply(self, cx: &mut Rewriter) -> Outcome<ForallToParallelResults> {
        let target = only_loop::<ForallOp>(cx, self.target(cx))?;
        let results = self.transformed(cx).len();
        if results != 1 && target.outputs(cx).is_empty() {
            let message = format_args!("op expects one result, given {results}");
            return Err(cx.silenceable(message).note(target.location(cx), "payload op"));
        }
        let new = loops::forall_to_parallel(cx, target).map_err(|cause| cx.silenceable(cause))?;
        Ok(ForallToParallelResults { transformed: vec![vec![*new]] })
    }
}

impl ApplyToOne for LoopPromoteIfOneIterationOp {
    type Target = LoopLikeOpInterface;

    fn covers(self, cx: &Context, target: Op) -> bool {
        target.def(cx).is_some() && stays_in_rust(cx, target)
    }

    fn apply_to_one(self, cx: &mut Rewriter, target: LoopLikeOpInterface) -> Outcome {
        if let Some(sequential) = target.cast::<ForOp>(cx) {
            sequential.promote_if_single_iteration(cx);
        } else if let Some(affine) = target.cast(cx) {
            loops::promote_single_iteration_affine(cx, affine);
        } else if let Some(parallel) = target.cast(cx) {
            // A loop that may run more often is left alone.
            _ = loops::promote_single_iteration_forall(cx, parallel);
        }
        Ok(())
    }
}

impl ApplyToOne for TakeAssumedBranchOp {
    type Target = IfOp;

    fn apply_to_one(self, cx: &mut Rewriter, target: IfOp) -> Outcome {
        let takes_else = self.take_else_branch_attr(cx).is_some();
        if takes_else && target.else_region(cx).is_empty(cx) {
            return Err(cx.definite("requires an scf.if op with a single-block `else` region"));
        }
        target.replace_by_branch(cx, !takes_else);
        Ok(())
    }
}
