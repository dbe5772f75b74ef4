//! `transform.named_sequence` and `transform.include`.

use odsgen_runtime::interfaces::{CallOpImpl, Callee, FunctionOpImpl, FunctionOpInterface};
use odsgen_runtime::prelude::*;

use super::{
    IncludeOp, NamedSequenceOp, YieldOp, entry_payloads, foreign_op, kind_mismatch, payloads,
};
use crate::extensions::transform::WITH_NAMED_SEQUENCE;

pub(crate) const CONSUMED: &str = "transform.consumed";
pub(crate) const READONLY: &str = "transform.readonly";

impl FunctionOpImpl for NamedSequenceOp {}

impl CustomSyntax for NamedSequenceOp {
    fn parse(parser: &mut Parser, state: &mut OpState) -> Parsed<()> {
        parser.function_op(state)
    }

    fn print(self, printer: &mut Printer) {
        printer.function_op(*self);
    }
}

impl ApplyUntyped for NamedSequenceOp {
    fn apply(self, cx: &mut Rewriter, _: &mut Results) -> Outcome {
        let body = self
            .body(cx)
            .entry(cx)
            .ok_or_else(|| cx.definite("unresolved external named sequence"))?;
        let arguments = entry_payloads(cx, *self, body)?;
        cx.run_block(body, arguments, FailureMode::Propagate).map(drop)
    }
}

impl Effects for NamedSequenceOp {
    fn effects(self, _: &Context, _: &mut EffectList) {}
}

impl Verify for NamedSequenceOp {
    fn verify(self, cx: &Context) -> Verified {
        let error =
            |at: Op, message: &dyn std::fmt::Display| Diagnostic::error(at.location(cx), message);
        if let Some(table) = self
            .nearest_symbol_table(cx)
            .filter(|table| table.attr(cx, WITH_NAMED_SEQUENCE).is_none())
        {
            let message = format_args!(
                "expects the parent symbol table to have the '{WITH_NAMED_SEQUENCE}' attribute"
            );
            return Err(error(*self, &message).note(table.location(cx), "symbol table operation"));
        }
        if let Some(parent) = self.ancestors(cx).find(|op| op.has_trait(cx, Trait::TransformOp)) {
            let error = error(*self, &"cannot be defined inside another transform op");
            return Err(error.note(parent.location(cx), "ancestor transform op"));
        }
        let Some(body) = self.body(cx).entry(cx) else { return Ok(()) };
        let last =
            body.last_op(cx).ok_or_else(|| error(*self, &"expected a non-empty body block"))?;
        if !last.is::<YieldOp>(cx) {
            return Err(error(*self, &"expected 'transform.yield' as terminator")
                .note(last.location(cx), "terminator"));
        }
        let (yielded, declared) = (cx.types_of(last.operands(cx)), self.signature(cx).1);
        if yielded.len() != declared.len() {
            return Err(error(
                last,
                &"expected terminator to have as many operands as the parent op has results",
            ));
        }
        if let Some(index) =
            yielded.iter().zip(declared).position(|(yielded, declared)| yielded != declared)
        {
            let (yielded, declared) = (yielded[index].display(cx), declared[index].display(cx));
            return Err(error(
                last,
                &format_args!(
                    "the type of the terminator operand #{index} must match the type of the \
                     corresponding parent op result ('{yielded}' vs '{declared}')"
                ),
            ));
        }
        Ok(())
    }
}

impl VerifyRegions for NamedSequenceOp {
    fn verify_regions(self, cx: &Context) -> Verified {
        if let Some(op) = self.body(cx).entry(cx).and_then(|body| foreign_op(cx, body)) {
            let error = op.error(cx, "is not a transform op, so it cannot run in a named sequence");
            return Err(error.help(self.location(cx), "payload ops belong outside this sequence"));
        }
        let Some(function) = self.cast(cx) else { return Ok(()) };
        verify_annotations(cx, function, false)
    }
}

/// For each argument of a block, whether one of the block's ops consumes it.
pub(crate) fn consumed_arguments(cx: &Context, block: Block) -> Vec<bool> {
    let is_consumed = |&argument: &Value| {
        let mut users = argument.users(cx).filter(|user| user.parent_block(cx) == Some(block));
        users.any(|user| user.own_effects(cx).is_some_and(|effects| effects.consumes(argument)))
    };
    block.arguments(cx).iter().map(is_consumed).collect()
}

/// Checks that the marks on the arguments of a sequence are true, and complete if it is called.
pub(super) fn verify_annotations(
    cx: &Context,
    function: FunctionOpInterface,
    is_called: bool,
) -> Verified {
    let error =
        |message: std::fmt::Arguments| Err(Diagnostic::error(function.location(cx), message));
    let in_body =
        function.body(cx).and_then(|body| body.entry(cx)).map(|body| consumed_arguments(cx, body));
    for index in 0..function.signature(cx).0.len() {
        let is_marked = |name| function.argument_attr(cx, index, name).is_some();
        match (
            is_marked(CONSUMED),
            is_marked(READONLY),
            in_body.as_ref().map(|consumed| consumed[index]),
        ) {
            (true, true, _) => {
                return error(format_args!(
                    "argument #{index} cannot be both readonly and consumed"
                ));
            }
            (false, false, in_body) if is_called || in_body.is_none() => {
                return error(format_args!(
                    "must provide consumed/readonly status for arguments of external or called ops"
                ));
            }
            (false, true, Some(true)) => {
                return error(format_args!(
                    "argument #{index} is consumed in the body but is not marked as such"
                ));
            }
            (true, _, Some(false)) if !is_called => cx.emit(Diagnostic::warning(
                function.location(cx),
                format_args!(
                    "op argument #{index} is not consumed in the body but is marked as consumed"
                ),
            )),
            _ => {}
        }
    }
    Ok(())
}

impl CallOpImpl for IncludeOp {
    fn callee(self, cx: &Context) -> Callee {
        Callee::Symbol(self.target_attr(cx))
    }

    fn arguments(self, cx: &Context) -> &[Value] {
        self.operands(cx)
    }
}

impl ApplyUntyped for IncludeOp {
    fn apply(self, cx: &mut Rewriter, results: &mut Results) -> Outcome {
        let (target, mode) = (self.target_attr(cx), self.failure_propagation_mode(cx));
        let callee =
            cx.lookup_symbol(self, target).and_then(|callee| callee.cast::<NamedSequenceOp>(cx));
        let body = callee.and_then(|callee| callee.body(cx).entry(cx));
        let body = body.ok_or_else(|| cx.definite("unresolved external named sequence"))?;
        let arguments = payloads(cx, self.operands(cx));
        results.extend(cx.run_block(body, arguments, mode.into())?);
        Ok(())
    }
}

impl Effects for IncludeOp {
    fn effects(self, cx: &Context, effects: &mut EffectList) {
        effects.modifies_payload().produces_handles(self.results(cx));
        let callee = self
            .lookup_symbol(cx, self.target_attr(cx))
            .and_then(|callee| callee.cast::<FunctionOpInterface>(cx));
        for (index, &operand) in self.operands(cx).iter().enumerate() {
            // An unmarked argument gives no effect, which the verifier refuses. What else is wrong
            // it finds later.
            let callee = callee.filter(|callee| index < callee.signature(cx).0.len());
            match callee.map(|callee| {
                [CONSUMED, READONLY].map(|mark| callee.argument_attr(cx, index, mark).is_some())
            }) {
                Some([true, _]) => effects.consumes_handles(&[operand]),
                Some([false, false]) => continue,
                _ => effects.reads_handles(&[operand]),
            };
        }
    }
}

impl VerifySymbolUses for IncludeOp {
    fn verify_symbol_uses(self, cx: &Context, symbols: &mut SymbolTables) -> Verified {
        let callee = symbols
            .lookup(cx, *self, self.target_attr(cx))
            .filter(|callee| callee.is::<NamedSequenceOp>(cx));
        let callee = callee.and_then(|callee| callee.cast::<FunctionOpInterface>(cx));
        let callee = callee
            .ok_or_else(|| self.error(cx, "does not reference a named transform sequence"))?;
        let ((inputs, outputs), operands) = (callee.signature(cx), cx.types_of(self.operands(cx)));
        ensure!(
            cx,
            self,
            inputs.len() == operands.len(),
            "incorrect number of operands for callee"
        );
        for (index, (wanted, given)) in inputs.iter().zip(&operands).enumerate() {
            ensure!(
                cx,
                self,
                wanted == given,
                "operand type mismatch: expected operand type '{}', but provided '{}' for operand \
                 number {index}",
                wanted.display(cx),
                given.display(cx)
            );
        }
        ensure!(
            cx,
            self,
            outputs.len() == self.results(cx).len(),
            "incorrect number of results for callee"
        );
        if let Some(index) = kind_mismatch(cx, outputs, &cx.types_of(self.results(cx))) {
            return Err(self.error(cx, format_args!(
                "type of result #{index} must implement the same transform dialect interface as \
                 the corresponding callee result"
            )));
        }
        verify_annotations(cx, callee, true)
    }
}
