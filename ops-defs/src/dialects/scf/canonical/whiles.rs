//! `scf.while`.

use std::collections::HashSet;

use odsgen_runtime::prelude::*;

use super::choices::{is_idle, uses_inside, yields};
use super::end_of;
use crate::dialects::arith::CmpIOp;
use crate::dialects::arith::logic::truth;
use crate::dialects::scf::{ConditionOp, IfOp, WhileOp};
use crate::dialects::simplify::{producer, replace, when};

fn condition_of(cx: &Context, op: WhileOp) -> Option<ConditionOp> {
    end_of(cx, op.before(cx))?.cast(cx)
}

/// The arguments of the second region that are given `value`.
fn receivers(cx: &Context, op: WhileOp, end: ConditionOp, value: Value) -> Vec<Value> {
    let pairs = end.args(cx).iter().zip(op.after(cx).arguments(cx));
    pairs.filter(|(passed, _)| **passed == value).map(|(_, &argument)| argument).collect()
}

/// `condition(%c) %c } do { ^(%a): use(%a)` → `... use(true)`
pub(super) fn propagate_condition(cx: &mut Rewriter, op: WhileOp) -> Option<()> {
    let end = condition_of(cx, op)?;
    let mut known = receivers(cx, op, end, end.condition(cx));
    known.retain(|argument| argument.is_used(cx));
    when(!known.is_empty())?;
    let holds = truth(cx, true);
    known.into_iter().for_each(|argument| cx.replace_uses(argument, holds));
    Some(())
}

/// `condition(%x < %n) %x } do { ^(%a): use(%a < %n)` → `... use(true)`; likewise its opposite.
pub(super) fn propagate_comparison(cx: &mut Rewriter, op: WhileOp) -> Option<()> {
    let end = condition_of(cx, op)?;
    let tested = producer::<CmpIOp>(cx, end.condition(cx))?;
    let predicate = tested.predicate(cx);
    let mut decided = Vec::new();
    for side in [0, 1] {
        for argument in receivers(cx, op, end, tested.operands(cx)[side]) {
            let mut operands = [tested.lhs(cx), tested.rhs(cx)];
            operands[side] = argument;
            let comparisons = argument.users(cx).filter_map(|user| user.cast::<CmpIOp>(cx));
            decided.extend(comparisons.filter(|again| {
                let is_related = [predicate, predicate.inverse()].contains(&again.predicate(cx));
                is_related && again.operands(cx) == operands
            }));
        }
    }
    when(!decided.is_empty())?;
    for again in decided {
        let holds = again.predicate(cx) == predicate;
        let known = truth(cx, holds);
        replace(cx, again, known);
    }
    Some(())
}

/// `while (%a, %b) { condition(%c) %b, %a }` → `while (%a, %b) { condition(%c) %a, %b }`
pub(super) fn align_arguments(cx: &mut Rewriter, op: WhileOp) -> Option<()> {
    let (end, after) = (condition_of(cx, op)?, op.after(cx).entry(cx)?);
    let (own, passed) = (op.before(cx).arguments(cx).to_vec(), end.args(cx).to_vec());
    when(own != passed && own.len() == passed.len())?;
    when(HashSet::<&Value>::from_iter(&own) == HashSet::from_iter(&passed))?;
    let positions: Vec<_> = passed.iter().map(|value| value.index(cx)).collect();

    end.set_args(cx, &own);
    let (types, location) = (cx.types_of(&own), op.location(cx));
    let arguments: Vec<_> = types.iter().map(|&ty| cx.add_argument(after, ty, location)).collect();
    for (old, &new) in positions.iter().enumerate().rev() {
        cx.replace_uses(after.arguments(cx)[old], arguments[new]);
        cx.erase_argument(after, old);
    }
    let new = cx.retype_op(op, &types);
    let results: Vec<_> = positions.iter().map(|&position| new.results(cx)[position]).collect();
    cx.replace_op_by(op, new, &results);
    Some(())
}

/// `if %c { a }; condition(%c) } do { b` → `condition(%c) } do { a; b`
pub(super) fn sink_if(cx: &mut Rewriter, op: WhileOp) -> Option<()> {
    let end = condition_of(cx, op)?;
    let choice = end.previous(cx)?.cast::<IfOp>(cx)?;
    when(choice.condition(cx) == end.condition(cx) && is_idle(cx, choice.else_region(cx)))?;
    let (before, after) = (op.before(cx).entry(cx)?, op.after(cx).entry(cx)?);
    let then = choice.then_region(cx);
    let (moved, moved_end) = (then.entry(cx)?, end_of(cx, then)?);

    // What the branch takes from the first region is now passed to the second.
    let mut captured = then.captured_values(cx);
    captured.retain(|value| value.parent_block(cx) == Some(before));
    for &value in &captured {
        let (ty, location) = (value.ty(cx), value.location(cx));
        let argument = cx.add_argument(after, ty, location);
        for (user, index) in uses_inside(cx, value, then) {
            cx.set_operand(user, index, argument);
        }
    }
    // The second region only runs if the condition holds, and the loop only ends if it does not.
    let [if_true, if_false] = yields(cx, choice);
    let mut passed = end.args(cx).to_vec();
    for (position, value) in passed.iter_mut().enumerate() {
        if value.defining_op(cx) == Some(*choice) {
            let result = value.index(cx);
            cx.replace_uses(after.arguments(cx)[position], if_true[result]);
            *value = if_false[result];
        }
    }
    let count = passed.len();
    passed.extend(captured);
    end.set_args(cx, &passed);
    cx.erase_op(moved_end);
    cx.inline_block(moved, InsertPoint::Start(after), &[]);
    cx.erase_op(choice);

    let types = cx.types_of(&passed);
    let new = cx.retype_op(op, &types);
    let results = new.results(cx)[..count].to_vec();
    cx.replace_op_by(op, new, &results);
    Some(())
}
