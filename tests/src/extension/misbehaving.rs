//! The ops that break the rules, so that the interpreter's complaints can be tested.

use odsgen_runtime::prelude::*;

use super::*;

/// For each target, makes as many new `foo` ops as `count` says for its position, and gives them as
/// the results.
fn give_new_ops(
    cx: &mut Rewriter,
    op: Op,
    results: &mut Results,
    count: fn(usize) -> usize,
) -> Outcome {
    let mut visited = 0..;
    cx.for_each_target(op, results, |cx, _, row| {
        (0..visited.next().map_or(0, count))
            .for_each(|_| row.push(cx.create(&mut OpState::new(cx, "foo"))));
        Ok(())
    })
}

impl ApplyUntyped for WrongResultCountOp {
    fn apply(self, cx: &mut Rewriter, results: &mut Results) -> Outcome {
        give_new_ops(cx, *self, results, |_| 1)
    }
}

impl ApplyUntyped for WrongLaterResultCountOp {
    fn apply(self, cx: &mut Rewriter, results: &mut Results) -> Outcome {
        give_new_ops(cx, *self, results, |position| usize::from(position == 0))
    }
}

impl ApplyUntyped for RightResultCountOp {
    fn apply(self, cx: &mut Rewriter, results: &mut Results) -> Outcome {
        give_new_ops(cx, *self, results, |_| 2)
    }
}

impl ApplyUntyped for MixedNullResultsOp {
    fn apply(self, cx: &mut Rewriter, results: &mut Results) -> Outcome {
        cx.for_each_target(self, results, |cx, _, row| {
            cx.create(&mut OpState::new(cx, "foo"));
            row.extend([Payload::default(), Payload::default()]);
            Ok(())
        })
    }
}

impl ApplyToOne for MixedOutcomesOp {
    type Target = Op;

    fn apply_to_one(self, cx: &mut Rewriter, op: Op) -> Outcome {
        if op.attr(cx, "target_me").is_some() {
            return Ok(());
        }
        Err(cx
            .silenceable(format_args!("{} failed to apply", self.name(cx)))
            .note(op.location(cx), "when applied to this op"))
    }
}

impl ApplyUntyped for WrongKindsOp {
    fn apply(self, cx: &mut Rewriter, results: &mut Results) -> Outcome {
        cx.for_each_target(self, results, |cx, op, row| {
            match (self.first_result_is_param(cx), self.first_result_is_null(cx)) {
                (true, _) => row.push(cx.i64_attr(0)),
                (_, true) => row.push(Payload::default()),
                _ => row.push(op),
            }
            row.push(if self.second_result_is_handle(cx) {
                Entity::Op(op)
            } else {
                cx.i64_attr(42).into()
            });
            Ok(())
        })
    }
}

macro_rules! refuses_null {
    ($($op:ident -> $results:ident, $what:literal;)*) => {$(
        impl Apply for $op {
            fn apply(self, cx: &mut Reader) -> Outcome<$results> {
                Err(cx.definite(concat!("attempting to assign a null ", $what)))
            }
        }
    )*};
}

refuses_null! {
    ProduceNullPayloadOp -> ProduceNullPayloadResults, "payload op to this transform value";
    ProduceNullParamOp -> ProduceNullParamResults, "parameter to this transform value";
    ProduceNullValueOp -> ProduceNullValueResults, "payload value to this transform handle";
}

impl Effects for RequiredEffectsOp {
    fn effects(self, cx: &Context, effects: &mut EffectList) {
        if self.has_operand_effect(cx) {
            effects.consumes_handles(self.operands(cx));
        }
        if self.has_result_effect(cx) {
            effects.produces_handles(self.results(cx));
        }
        if self.modifies_payload(cx) {
            effects.modifies_payload();
        }
    }
}

impl ApplyUntyped for UnrestrictedOp {
    fn apply(self, _: &mut Reader, _: &mut Results) -> Outcome {
        Ok(())
    }
}
