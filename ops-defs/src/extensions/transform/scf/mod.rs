//! Transforms of loops and branches.

mod forall;
mod outline;
mod unroll;

use odsgen_runtime::interfaces::LoopLikeOpInterface;
use odsgen_runtime::prelude::*;

use crate::dialects::scf::{ForOp, IfOp};

odsgen_runtime::include_ops!("scf_transforms");

impl ApplyToOne for LoopPromoteIfOneIterationOp {
    type Target = LoopLikeOpInterface;

    fn covers(self, cx: &Context, target: Op) -> bool {
        target.def(cx).is_some() && target.name(cx) != "affine.for"
    }

    fn apply_to_one(self, cx: &mut Rewriter, target: LoopLikeOpInterface) -> Outcome {
        if let Some(sequential) = target.cast::<ForOp>(cx) {
            sequential.promote_if_single_iteration(cx);
        } else if let Some(parallel) = target.cast(cx) {
            forall::promote_if_single_iteration(cx, parallel);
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
