//! Transforms of buffers.

use odsgen_runtime::interfaces::LoopLikeOpInterface;
use odsgen_runtime::prelude::*;

use super::independent::make_independent;
use crate::dialects::memref::{AllocOp, AllocaOp, DeallocOp};
use crate::transforms::{self, buffers};

odsgen_runtime::include_ops!("memref_transforms");

impl ApplyToOne for AllocaToGlobalOp {
    type Target = AllocaOp;

    fn apply_to_one(self, cx: &mut Rewriter, target: AllocaOp) -> Outcome<AllocaToGlobalResults> {
        let (get, global) = buffers::alloca_to_global(cx, target)?;
        Ok(AllocaToGlobalResults { get_global: *get, global: *global })
    }
}

impl Apply for MultiBufferOp {
    fn apply(self, cx: &mut Rewriter) -> Outcome<MultiBufferResults> {
        let (factor, is_trusted) = (self.factor(cx), self.skip_analysis(cx));
        let mut transformed = Vec::new();
        for target in cx.ops(self.target(cx)) {
            let is_in_loop = |user: Op| {
                user.is::<DeallocOp>(cx) || user.enclosing::<LoopLikeOpInterface>(cx).is_some()
            };
            let Some(alloc) =
                target.cast::<AllocOp>(cx).filter(|_| target.users(cx).all(is_in_loop))
            else {
                continue;
            };
            let at = target.location(cx);
            let all = buffers::multibuffer(cx, alloc, factor, is_trusted);
            transformed.push(*all.map_err(|why| why.at_step(at, "op failed to multibuffer"))?);
        }
        Ok(MultiBufferResults { transformed })
    }
}

impl ApplyToOne for MakeLoopIndependentOp {
    type Target = Op;

    fn apply_to_one(self, cx: &mut Rewriter, target: Op) -> Outcome<MakeLoopIndependentResults> {
        let transformed = make_independent(cx, target, self.num_loops(cx) as usize)?;
        Ok(MakeLoopIndependentResults { transformed })
    }
}

impl PatternDescriptorImpl for FoldMemRefAliasOpsPatternsOp {
    fn populate_patterns(self, _: &Context, patterns: &mut Patterns) {
        transforms::populate_fold_memref_aliases(patterns);
    }
}

impl PatternDescriptorImpl for ResolveRankedShapedTypeResultDimsPatternsOp {
    fn populate_patterns(self, _: &Context, patterns: &mut Patterns) {
        transforms::populate_resolve_result_dims(patterns);
    }
}

impl ApplyToOne for EraseDeadAllocAndStoresOp {
    type Target = Op;

    fn apply_to_one(self, cx: &mut Rewriter, target: Op) -> Outcome {
        #[cfg(feature = "vectorize")]
        transforms::vectorization::forward_transfers(cx, target);
        buffers::erase_unread_buffers(cx, target);
        Ok(())
    }
}
