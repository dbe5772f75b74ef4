//! Transforms of the loops of any dialect.

use odsgen_runtime::interfaces::LoopLikeOpInterface;
use odsgen_runtime::prelude::*;

use crate::transforms::loops;

odsgen_runtime::include_ops!("loops_transforms");

impl ApplyToOne for HoistLoopInvariantSubsetsOp {
    type Target = LoopLikeOpInterface;

    fn apply_to_one(self, cx: &mut Rewriter, target: LoopLikeOpInterface) -> Outcome {
        loops::hoist_subsets(cx, target);
        Ok(())
    }
}
