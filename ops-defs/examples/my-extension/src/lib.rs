//! An extension of the Transform dialect. `ops.td` defines its ops and its type; this file says
//! what they do.

use std::collections::HashSet;

use odsgen_ops::{func, scf};
use odsgen_runtime::interfaces::CallOpInterface;
use odsgen_runtime::prelude::*;
use odsgen_runtime::transform::TransformValueHandleType;

// A struct for each definition, and `register`.
odsgen_runtime::include_ops!("ops");

/// The dialects that ship with odsgen, and this extension.
pub fn registry() -> Registry {
    let mut registry = odsgen_ops::registry();
    register(&mut registry);
    registry
}

impl CheckOps for CallOpInterfaceHandleType {
    fn check_payload(self, cx: &Context, location: Location, ops: &[Op]) -> Outcome {
        let Some(other) = ops.iter().find(|op| !op.is::<CallOpInterface>(cx)) else {
            return Ok(());
        };
        let error = Diagnostic::error(
            location,
            "expected the payload operation to implement CallOpInterface",
        );
        Err(Failure::silenceable(error).note(other.location(cx), "offending operation"))
    }
}

impl ApplyToOne for ChangeCallTargetOp {
    // The interpreter casts each op of the handle, and reports one of another kind.
    type Target = func::CallOp;

    fn apply_to_one(self, cx: &mut Rewriter, call: func::CallOp) -> Outcome {
        let callee = self.new_target(cx).to_owned();
        call.set_callee(cx, &callee);
        Ok(())
    }
}

impl ApplyToOne for CallToOp {
    type Target = CallOpInterface;

    fn apply_to_one(self, cx: &mut Rewriter, call: CallOpInterface) -> Outcome<CallToResults> {
        // An op with no definition is made from its parts; one with a definition has a `builder`.
        let types = cx.types_of(call.results(cx));
        let transformed =
            cx.create(OpState::new(cx, "my.mm4").operands(call.operands(cx)).results(&types));
        cx.replace_op(call, transformed);
        Ok(CallToResults { transformed })
    }
}

impl Apply for CountCalleesOp {
    fn apply(self, cx: &mut Reader) -> Outcome<CountCalleesResults> {
        let calls =
            cx.ops(self.calls(cx)).into_iter().filter_map(|op| op.cast::<CallOpInterface>(cx));
        let callees: HashSet<_> = calls.map(|call| call.callee(cx)).collect();
        Ok(CountCalleesResults { count: vec![cx.i64_attr(callees.len() as i64)] })
    }
}

impl ApplyToOne for NoteTripCountOp {
    type Target = scf::ForOp;

    fn apply_to_one(self, cx: &mut Rewriter, target: scf::ForOp) -> Outcome {
        let count = target.trip_count(cx).and_then(|count| count.try_into().ok());
        let count = count.ok_or_else(|| cx.silenceable("the trip count is not known"))?;
        cx.set_attr(target, "my.trip_count", cx.i64_attr(count));
        Ok(())
    }
}

impl MatchOp for HasOperandSatisfyingOp {
    type Target = Op;

    fn match_op(self, cx: &mut Reader, op: Op) -> Outcome<HasOperandSatisfyingResults> {
        let body = self.body(cx).blocks(cx)[0];
        for (position, operand) in (0..).zip(op.operands(cx).to_vec()) {
            // `attempt` silences a silenceable failure; `?` passes a definite one on.
            if let Some(results) =
                cx.attempt(|cx| cx.run_block(body, [operand.into()], FailureMode::Propagate))?
            {
                return Ok(HasOperandSatisfyingResults {
                    position: vec![cx.i32_attr(position)],
                    results,
                });
            }
        }
        Err(cx.silenceable("none of the operands satisfied the conditions"))
    }
}

impl Verify for HasOperandSatisfyingOp {
    fn verify(self, cx: &Context) -> Verified {
        let body = self.body(cx).blocks(cx)[0];
        let is_value_handle = |value: &Value| value.ty(cx).is::<TransformValueHandleType>(cx);
        let takes_a_value = matches!(body.arguments(cx), [only] if is_value_handle(only));
        ensure!(cx, self, takes_a_value, "expects the body to have one argument, a value handle");
        let yielded = body.last_op(cx).map_or(0, |terminator| terminator.operands(cx).len());
        ensure!(
            cx,
            self,
            yielded == self.results(cx).len(),
            "expects the body to yield all results but the position"
        );
        let only_matches =
            body.ops_without_terminator(cx).all(|op| op.has_trait(cx, Trait::MatchOp));
        ensure!(cx, self, only_matches, "expects the body to contain only match ops");
        Ok(())
    }
}
