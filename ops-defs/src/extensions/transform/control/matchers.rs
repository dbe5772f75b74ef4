//! `transform.foreach_match` and `transform.collect_matching`.

use std::collections::HashSet;
use std::iter::once;

use odsgen_runtime::Ident;
use odsgen_runtime::interfaces::FunctionOpInterface;
use odsgen_runtime::prelude::*;
use odsgen_runtime::transform::{AfterFailure, HandleKind, RepeatedHandles};

use super::calls::verify_annotations;
use super::walk::LiveWalk;
use super::{CONSUMED, CollectMatchingOp, ForeachMatchOp, READONLY, kind_mismatch, payloads};
use crate::extensions::transform::{AnyOpType, MatchOperationNameOp};

/// The body of the sequence that `symbol` names.
fn body_of(cx: &mut Reader, from: Op, symbol: Attr) -> Outcome<Block> {
    let function = cx.lookup_symbol(from, symbol).and_then(|op| op.cast::<FunctionOpInterface>(cx));
    let body = function.and_then(|function| function.body(cx)?.entry(cx));
    body.ok_or_else(|| {
        cx.definite(format_args!("unresolved external symbol {}", symbol.display(cx)))
    })
}

struct Matcher {
    body: Block,
    /// Most matchers start by testing the op's name, so most candidates can be turned away without
    /// running one.
    names: Option<Vec<Ident>>,
}

impl Matcher {
    fn named(cx: &mut Reader, from: Op, symbol: Attr) -> Outcome<Self> {
        let body = body_of(cx, from, symbol)?;
        // Another type might refuse a candidate aloud, and an observer is to hear of every refusal.
        let can_skip = matches!(body.arguments(cx), [op] if op.ty(cx).is::<AnyOpType>(cx))
            && !cx.is_observed();
        let test = body.first_op(cx).and_then(|op| op.cast::<MatchOperationNameOp>(cx));
        let test = test.filter(|test| can_skip && test.operands(cx) == body.arguments(cx));
        let names = test.and_then(|test| test.op_names_attr(cx).as_array(cx));
        Ok(Self {
            body,
            names: names.map(|names| names.iter().filter_map(|name| name.as_ident(cx)).collect()),
        })
    }

    /// What it yields for `op`, if it accepts it.
    fn try_on(&self, cx: &mut Reader, op: Op, extra: &[Payload]) -> Outcome<Option<Vec<Payload>>> {
        if self.names.as_ref().is_some_and(|names| !names.contains(&op.name_ident(cx))) {
            return Ok(None);
        }
        cx.attempt(|cx| {
            cx.in_block(self.body, once(op.into()).chain(extra.iter().cloned()), |cx| {
                let mut next = self.body.first_op(cx);
                while let Some(step) = next.filter(|step| step.next(cx).is_some()) {
                    if !step.has_trait(cx, Trait::MatchOp) {
                        let message =
                            "expected operations in the match part to implement MatchOpInterface";
                        return Err(Diagnostic::error(step.location(cx), message).into());
                    }
                    let (last, outcome) = cx.run_from(step, AfterFailure::Stop, |cx, op| {
                        op.has_trait(cx, Trait::MatchOp)
                    });
                    outcome?;
                    next = last.next(cx);
                }
                next.map_or(Ok(Vec::new()), |terminator| cx.yielded(terminator))
            })
        })
    }
}

impl ApplyUntyped for ForeachMatchOp {
    fn apply(self, cx: &mut Rewriter, results: &mut Results) -> Outcome {
        let mut pairs = Vec::new();
        for (matcher, action) in self.pairs(cx) {
            pairs.push((Matcher::named(cx, *self, matcher)?, body_of(cx, *self, action)?, action));
        }
        let (roots, visits_root) = (cx.ops(self.root(cx)), self.restrict_root(cx));
        let extra = payloads(cx, self.forwarded_inputs(cx));
        let mut outputs = vec![Payload::default(); self.forwarded_outputs(cx).len()];
        let mut failure = None;
        for &root in &roots {
            let mut walk = LiveWalk::new(cx, root);
            while let Some(op) = walk.next(cx) {
                if op == root && !visits_root {
                    continue;
                }
                for &(ref matcher, action, name) in &pairs {
                    let Some(arguments) = matcher.try_on(cx, op, &extra)? else { continue };
                    let location = op.location(cx);
                    let yielded = run_action(cx, action, arguments, location, &mut failure)?;
                    let are_single = yielded.iter().all(|payload| payload.len() == 1);
                    if !are_single && !self.flatten_results(cx) {
                        return Err(cx.definite(format_args!(
                            "action {} has results associated with multiple payload entities, but \
                             flattening was not requested",
                            name.display(cx)
                        )));
                    }
                    for (all, some) in outputs.iter_mut().zip(yielded) {
                        all.extend(some.iter());
                    }
                    break;
                }
            }
        }
        results.push(roots);
        results.extend(outputs);
        failure.map_or(Ok(()), Err)
    }
}

/// Runs all ops of an action. Its silenceable failures become notes on `failure`.
fn run_action(
    cx: &mut Reader,
    action: Block,
    arguments: Vec<Payload>,
    target: Location,
    failure: &mut Option<Failure>,
) -> Outcome<Vec<Payload>> {
    cx.in_block(action, arguments, |cx| {
        let mut next = action.first_op(cx);
        while let Some(step) = next.filter(|step| step.next(cx).is_some()) {
            let (last, outcome) = cx.run_from(step, AfterFailure::Continue, |_, _| true);
            match outcome {
                Err(cause) if cause.is_silenceable() => {
                    let all = failure.take().unwrap_or_else(|| cx.silenceable("actions failed"));
                    let sequence =
                        action.parent_op(cx).map(|op| op.location(cx)).unwrap_or_default();
                    let all = all.note(sequence, format_args!("failed action: {cause}"));
                    *failure = Some(all.note(target, "when applied to this matching payload"));
                }
                outcome => outcome?,
            }
            next = last.next(cx);
        }
        next.map_or(Ok(Vec::new()), |terminator| cx.yielded(terminator))
    })
}

impl ForeachMatchOp {
    /// The symbol of each matcher, with that of its action.
    pub fn pairs(self, cx: &Context) -> Vec<(Attr, Attr)> {
        let symbols = |list: Attr| list.as_array(cx).unwrap_or_default().iter().copied();
        symbols(self.matchers_attr(cx)).zip(symbols(self.actions_attr(cx))).collect()
    }
}

impl RepeatedHandles for ForeachMatchOp {
    fn allows_repeated_handles(self, _: &Context) -> bool {
        true
    }
}

impl NameResults for ForeachMatchOp {
    fn name_results(self, cx: &Context, name: &mut dyn FnMut(Value, &str)) {
        name(self.updated(cx), "updated_root");
        for &output in self.forwarded_outputs(cx).iter() {
            name(output, "yielded");
        }
    }
}

impl Effects for ForeachMatchOp {
    fn effects(self, cx: &Context, effects: &mut EffectList) {
        effects.consumes_handles(&[self.root(cx)]).reads_handles(self.forwarded_inputs(cx));
        effects.produces_handles(self.results(cx)).modifies_payload();
    }
}

impl Verify for ForeachMatchOp {
    fn verify(self, cx: &Context) -> Verified {
        let count = |list: Attr| list.as_array(cx).map_or(0, <[Attr]>::len);
        let matchers = count(self.matchers_attr(cx));
        ensure!(
            cx,
            self,
            matchers == count(self.actions_attr(cx)),
            "expected the same number of matchers and actions"
        );
        ensure!(cx, self, matchers > 0, "expected at least one match/action pair");
        let mut seen = HashSet::new();
        for (matcher, _) in self.pairs(cx).into_iter().filter(|&(matcher, _)| !seen.insert(matcher))
        {
            let matcher = matcher.display(cx);
            let message = format_args!(
                "matcher {matcher} is used more than once, only the first match will apply"
            );
            cx.emit(Diagnostic::warning(self.location(cx), message));
        }
        Ok(())
    }
}

fn find_sequence(
    cx: &Context,
    symbols: &mut SymbolTables,
    from: Op,
    role: &str,
    symbol: Attr,
) -> Verified<FunctionOpInterface> {
    let found = symbols.lookup(cx, from, symbol).filter(|op| op.has_trait(cx, Trait::TransformOp));
    found.and_then(|op| op.cast(cx)).ok_or_else(|| {
        Diagnostic::error(
            from.location(cx),
            format_args!("unresolved {role} symbol {}", symbol.display(cx)),
        )
    })
}

impl VerifySymbolUses for ForeachMatchOp {
    fn verify_symbol_uses(self, cx: &Context, symbols: &mut SymbolTables) -> Verified {
        let operands = cx.types_of(self.operands(cx));
        let outputs = cx.types_of(self.forwarded_outputs(cx));
        for (matcher_symbol, action_symbol) in self.pairs(cx) {
            let matcher = find_sequence(cx, symbols, *self, "matcher", matcher_symbol)?;
            let action = find_sequence(cx, symbols, *self, "action", action_symbol)?;
            verify_annotations(cx, matcher, true)?;
            verify_annotations(cx, action, true)?;
            let matcher_name = matcher_symbol.display(cx);
            let action_name = action_symbol.display(cx);
            let ((matcher_inputs, matched), (action_inputs, acted)) =
                (matcher.signature(cx), action.signature(cx));
            let error =
                |message: std::fmt::Arguments| Diagnostic::error(self.location(cx), message);
            let declared = |error: Diagnostic, at: FunctionOpInterface| {
                Err(error.note(at.location(cx), "symbol declaration"))
            };

            if operands.len() != matcher_inputs.len() {
                let (given, wanted) = (operands.len(), matcher_inputs.len());
                return declared(
                    error(format_args!(
                        "the number of operands ({given}) doesn't match the number of matcher \
                         arguments ({wanted}) for {matcher_name}"
                    )),
                    matcher,
                );
            }
            if let Some(index) = (0..operands.len())
                .find(|&index| matcher.argument_attr(cx, index, CONSUMED).is_some())
            {
                return declared(
                    self.error(
                        cx,
                        format_args!(
                            "does not expect matcher symbol to consume its operand #{index}"
                        ),
                    ),
                    matcher,
                );
            }
            if let Some(index) = kind_mismatch(cx, &operands, matcher_inputs) {
                return declared(
                    error(format_args!(
                        "mismatching type interfaces for operand and matcher argument #{index} of \
                         matcher {matcher_name}"
                    )),
                    matcher,
                );
            }
            if matched.len() != action_inputs.len() {
                let (given, wanted) = (matched.len(), action_inputs.len());
                return Err(error(format_args!(
                    "mismatching number of matcher results and action arguments between \
                     {matcher_name} ({given}) and {action_name} ({wanted})"
                )));
            }
            if let Some(index) = kind_mismatch(cx, matched, action_inputs) {
                return Err(error(format_args!(
                    "mismatching type interfaces for matcher result and action argument #{index} \
                     of matcher {matcher_name} and action {action_name}"
                )));
            }
            if acted.len() != outputs.len() {
                let (given, wanted) = (acted.len(), outputs.len());
                return declared(
                    error(format_args!(
                        "the number of action results ({given}) for {action_name} doesn't match \
                         the number of extra op results ({wanted})"
                    )),
                    action,
                );
            }
            if let Some(index) = kind_mismatch(cx, acted, &outputs) {
                return declared(
                    error(format_args!(
                        "mismatching type interfaces for action result #{index} of action \
                         {action_name} and op result"
                    )),
                    action,
                );
            }
        }
        Ok(())
    }
}

impl ApplyUntyped for CollectMatchingOp {
    fn apply(self, cx: &mut Reader, results: &mut Results) -> Outcome {
        let matcher = Matcher::named(cx, *self, self.matcher_attr(cx))?;
        let mut collected = vec![Payload::default(); self.results(cx).len()];
        let candidates: Vec<_> =
            cx.ops(self.root(cx)).into_iter().flat_map(|root| root.walk_post_order(cx)).collect();
        for op in candidates {
            let Some(yielded) = matcher.try_on(cx, op, &[])? else { continue };
            for (index, (all, one)) in collected.iter_mut().zip(yielded).enumerate() {
                if one.len() != 1 {
                    let count = one.len();
                    return Err(cx.silenceable(format_args!(
                        "result #{index}, associated with {count} payload objects, expected 1"
                    )));
                }
                all.extend(one.iter());
            }
        }
        results.extend(collected);
        Ok(())
    }
}

impl VerifySymbolUses for CollectMatchingOp {
    fn verify_symbol_uses(self, cx: &Context, symbols: &mut SymbolTables) -> Verified {
        let error =
            |message: &dyn std::fmt::Display| Err(Diagnostic::error(self.location(cx), message));
        let matcher = find_sequence(cx, symbols, *self, "matcher", self.matcher_attr(cx))?;
        let ((inputs, yielded), results) = (matcher.signature(cx), cx.types_of(self.results(cx)));
        if !matches!(inputs, &[input] if HandleKind::of(cx, input) == Some(HandleKind::Ops)) {
            return error(&"expected the matcher to take one operation handle argument");
        }
        if matcher.argument_attr(cx, 0, READONLY).is_none() {
            return error(&"expected the matcher argument to be marked readonly");
        }
        if yielded.len() != results.len() {
            let (wanted, given) = (results.len(), yielded.len());
            return error(&format_args!(
                "expected the matcher to yield as many values as op has results ({wanted}), got \
                 {given}"
            ));
        }
        kind_mismatch(cx, yielded, &results).map_or(Ok(()), |index| {
            error(&format_args!(
                "mismatching type interfaces for matcher result and op result #{index}"
            ))
        })
    }
}
