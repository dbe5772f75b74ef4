//! Ops that change the payload whatever its dialects.

mod registered_pass;

use odsgen_runtime::interfaces::LoopLikeOpInterface;
use odsgen_runtime::prelude::*;
use odsgen_runtime::rewrite::GreedyOptions;
use odsgen_runtime::transform::PatternDescriptor;

use crate::extensions::fallback::{fallbacks, has_unregistered_ops};

odsgen_runtime::include_ops!("rewriting");

/// How often `apply_patterns` alternates between patterns and CSE.
const MAX_ROUNDS: usize = 50;

/// Refuses a target that holds the running op, which could rewrite or erase it.
pub(super) fn ensure_separate(cx: &Reader, transform: Op, target: Op) -> Outcome {
    if target.contains(cx, transform) {
        let failure = cx.definite("cannot apply transform to itself (or one of its ancestors)");
        return Err(failure.note(target.location(cx), "target payload op"));
    }
    Ok(())
}

/// Whether to deal with `target` in Rust, which leaves alone the ops that it does not know.
pub(super) fn knows_enough(cx: &Context, transform: Op, target: Op) -> bool {
    cx.registry().delegate().is_none()
        || target.contains(cx, transform)
        || !has_unregistered_ops(cx, target)
}

impl Apply for AnnotateOp {
    fn apply(self, cx: &mut Rewriter) -> Outcome {
        let (targets, name) = (cx.ops(self.target(cx)), self.name(cx).to_owned());
        let values = self.param(cx).map_or_else(|| vec![cx.unit_attr()], |param| cx.params(param));
        if values.len() != 1 && values.len() != targets.len() {
            let (values, targets) = (values.len(), targets.len());
            return Err(cx.silenceable(format_args!(
                "parameter and target have different payload lengths ({values} vs {targets})"
            )));
        }
        for (target, value) in targets.into_iter().zip(values.into_iter().cycle()) {
            cx.set_attr(target, &name, value);
        }
        Ok(())
    }
}

impl ApplyToOne for ApplyCommonSubexpressionEliminationOp {
    type Target = Op;

    fn covers(self, cx: &Context, target: Op) -> bool {
        knows_enough(cx, *self, target)
    }

    fn apply_to_one(self, cx: &mut Rewriter, target: Op) -> Outcome {
        ensure_separate(cx, *self, target)?;
        cx.eliminate_common_subexpressions(target);
        Ok(())
    }
}

impl ApplyToOne for ApplyDeadCodeEliminationOp {
    type Target = Op;

    fn covers(self, cx: &Context, target: Op) -> bool {
        knows_enough(cx, *self, target)
    }

    fn apply_to_one(self, cx: &mut Rewriter, target: Op) -> Outcome {
        ensure_separate(cx, *self, target)?;
        cx.erase_dead_ops(target);
        Ok(())
    }
}

impl ApplyToOne for ApplyLoopInvariantCodeMotionOp {
    type Target = LoopLikeOpInterface;

    fn covers(self, cx: &Context, target: Op) -> bool {
        knows_enough(cx, *self, target)
    }

    fn apply_to_one(self, cx: &mut Rewriter, target: LoopLikeOpInterface) -> Outcome {
        cx.hoist_loop_invariants(target);
        Ok(())
    }
}

impl ApplyToOne for ApplyPatternsOp {
    type Target = Op;

    fn apply_to_one(self, cx: &mut Rewriter, target: Op) -> Outcome {
        ensure_separate(cx, *self, target)?;
        let mut others = fallbacks(cx.registry());
        if let Some(outcome) = others.find_map(|other| other.apply_patterns(cx, self, target)) {
            return outcome;
        }
        let descriptors: Vec<_> = self.patterns(cx).ops(cx).collect();
        self.apply_descriptors(cx, &descriptors, target)
    }
}

impl ApplyPatternsOp {
    /// Applies the patterns of `descriptors`, which are some of the ops in its region, to `target`
    /// with this op's limits. It is for a [`Fallback`](crate::Fallback) that applies the others.
    pub fn apply_descriptors(self, cx: &mut Rewriter, descriptors: &[Op], target: Op) -> Outcome {
        let mut patterns = Patterns::new();
        for &op in descriptors {
            let descriptor =
                op.cast::<PatternDescriptor>(cx).ok_or_else(|| op.error(cx, "has no Rust body"))?;
            let populate = || descriptor.populate_patterns(cx, &mut patterns);
            if let ((), true) = cx.noting_unwritten(populate) {
                let error = match op.has_trait(cx, Trait::HasRustBody) {
                    true => op.error(cx, "has no Rust body for these options; pass --upstream"),
                    false => Diagnostic::error(op.location(cx), "not written yet"),
                };
                return Err(error.into());
            }
        }
        let mut options = GreedyOptions::default();
        options.max_iterations = self.max_iterations(cx).try_into().ok();
        options.max_rewrites = self.max_num_rewrites(cx).try_into().ok();
        for _ in 0..MAX_ROUNDS {
            if let Err(reason) = cx.converge(target, &patterns, options) {
                return Err(cx
                    .silenceable_at(target.location(cx), "greedy pattern application failed")
                    .help(cx.here(), reason));
            }
            if !(self.apply_cse(cx) && cx.eliminate_common_subexpressions(target)) {
                return Ok(());
            }
        }
        Err(cx.definite("fixpoint iteration did not converge"))
    }
}

impl Verify for ApplyPatternsOp {
    fn verify(self, cx: &Context) -> Verified {
        let is_foreign =
            |op: &Op| op.def(cx).is_some() && !op.has_interface::<PatternDescriptor>(cx);
        self.patterns(cx).ops(cx).find(is_foreign).map_or(Ok(()), |op| {
            let error =
                self.error(cx, "expected children ops to implement PatternDescriptorOpInterface");
            Err(error.note(op.location(cx), "op without interface"))
        })
    }
}

impl PatternDescriptorImpl for ApplyCanonicalizationPatternsOp {
    fn populate_patterns(self, _: &Context, patterns: &mut Patterns) {
        patterns.add_canonicalization();
    }
}
