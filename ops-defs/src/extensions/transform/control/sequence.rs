//! `transform.sequence`.

use odsgen_runtime::prelude::*;

use super::{SequenceOp, block_effects, entry_payloads, foreign_op, only_block, verify_yield};

impl ApplyUntyped for SequenceOp {
    fn apply(self, cx: &mut Rewriter, results: &mut Results) -> Outcome {
        let (body, mode) = (only_block(cx, self.body(cx)), self.failure_propagation_mode(cx));
        let arguments = entry_payloads(cx, *self, body)?;
        results.extend(cx.run_block(body, arguments, mode.into())?);
        Ok(())
    }
}

impl Effects for SequenceOp {
    fn effects(self, cx: &Context, effects: &mut EffectList) {
        block_effects(cx, *self, only_block(cx, self.body(cx)), effects);
    }
}

impl Verify for SequenceOp {
    fn verify(self, cx: &Context) -> Verified {
        let body = only_block(cx, self.body(cx));
        let has_root = self.root(cx).is_some();
        ensure!(
            cx,
            self,
            has_root || self.extra_bindings(cx).is_empty(),
            "does not expect extra operands when used as top-level"
        );
        if let Some(op) = foreign_op(cx, body) {
            let error = self.error(cx, "expected children ops to implement TransformOpInterface");
            return Err(error.note(op.location(cx), "op without interface"));
        }
        ensure!(
            cx,
            self,
            body.terminator(cx).is_some(),
            "expects to have a terminator in the body"
        );
        verify_yield(
            cx,
            *self,
            body,
            "expects the types of the terminator operands to match the types of the result",
        )
    }
}

impl VerifyRegions for SequenceOp {
    fn verify_regions(self, cx: &Context) -> Verified {
        let body = only_block(cx, self.body(cx));
        for (index, &argument) in body.arguments(cx).iter().enumerate() {
            consumed_once(cx, argument, |problem| {
                self.error(cx, format_args!("block argument #{index} {problem}"))
            })?;
        }
        for op in body.ops(cx) {
            for (index, &result) in op.results(cx).iter().enumerate() {
                consumed_once(cx, result, |problem| {
                    op.error(cx, format_args!("result #{index} {problem}"))
                })?;
            }
        }
        Ok(())
    }
}

fn consumed_once(cx: &Context, handle: Value, error: impl FnOnce(&str) -> Diagnostic) -> Verified {
    let consumes = |op: Op| op.own_effects(cx).is_some_and(|effects| effects.consumes(handle));
    let consumers: Vec<_> = handle.uses(cx).filter(|at| consumes(at.op())).take(2).collect();
    if consumers.len() < 2 {
        return Ok(());
    }
    Err(consumers.iter().fold(error("has more than one potential consumer"), |error, at| {
        error.note(at.op().location(cx), format_args!("used here as operand #{}", at.index()))
    }))
}
