//! `scf.if`, `scf.index_switch` and `scf.execute_region`.

use odsgen_runtime::prelude::*;

use super::{end_of, keep_results};
use crate::dialects::arith::logic::{both, negate, negated, select, truth};
use crate::dialects::scf::{ExecuteRegionOp, IfOp, IndexSwitchOp, YieldOp, replace_by_block};
use crate::dialects::simplify::{only_op, truth_of, uses_among, when};

/// The region for true, and that for false.
fn branches(cx: &Context, op: IfOp) -> [Region; 2] {
    [op.then_region(cx), op.else_region(cx)]
}

/// What each of the [`branches`] yields.
pub(super) fn yields(cx: &Context, op: IfOp) -> [Vec<Value>; 2] {
    let yielded = |region| end_of(cx, region).map(|end| end.operands(cx).to_vec());
    branches(cx, op).map(|region| yielded(region).unwrap_or_default())
}

/// Whether a region is empty, or only yields.
pub(super) fn is_idle(cx: &Context, region: Region) -> bool {
    region.entry(cx).is_none_or(|block| only_op(cx, block).is_some())
}

impl Fold for IfOp {
    /// `if not(%c) { a } else { b }` → `if %c { b } else { a }`
    fn fold(self, cx: &mut Rewriter, _: &[Option<Attr>]) -> Option<Folded> {
        let condition = negated(cx, self.condition(cx))?;
        let [then, otherwise] = branches(cx, self);
        let (first, second) = (then.entry(cx)?, otherwise.entry(cx)?);
        cx.move_block(first, otherwise, 0);
        cx.move_block(second, then, 0);
        self.set_condition(cx, condition);
        Some(Folded::InPlace)
    }
}

/// `if true { a } else { b }` → `a`
pub(super) fn take_known_branch(cx: &mut Rewriter, op: IfOp) -> Option<()> {
    let condition = truth_of(cx, op.condition(cx))?;
    op.replace_by_branch(cx, condition);
    Some(())
}

/// `if %c { a } else { }` → `if %c { a }`
pub(super) fn drop_empty_else(cx: &mut Rewriter, op: IfOp) -> Option<()> {
    let otherwise = op.else_region(cx);
    let block = otherwise.entry(cx)?;
    when(op.results(cx).is_empty() && is_idle(cx, otherwise))?;
    cx.erase_block(block);
    // Its neighbours may have waited for that.
    op.set_condition(cx, op.condition(cx));
    Some(())
}

/// The uses of `value` inside a region.
pub(super) fn uses_inside(cx: &Context, value: Value, region: Region) -> Vec<(Op, usize)> {
    let is_inside = |op: Op| op.parent_region(cx).is_some_and(|own| region.contains(cx, own));
    uses_among(cx, value, region.walk(cx), is_inside)
}

/// `if %c { use(%c) } else { use(%c) }` → `if %c { use(true) } else { use(false) }`
pub(super) fn propagate_condition(cx: &mut Rewriter, op: IfOp) -> Option<()> {
    let condition = op.condition(cx);
    when(condition.constant(cx).is_none() && !condition.has_one_use(cx))?;
    let mut changed = false;
    for (region, holds) in branches(cx, op).into_iter().zip([true, false]) {
        let uses = uses_inside(cx, condition, region);
        if !uses.is_empty() {
            let known = truth(cx, holds);
            uses.into_iter().for_each(|(user, index)| cx.set_operand(user, index, known));
            changed = true;
        }
    }
    when(changed)
}

/// `%r = if %c { yield %a } else { yield %b }` → `%r = select %c, %a, %b`, for outer values.
pub(super) fn to_selects(cx: &mut Rewriter, op: IfOp) -> Option<()> {
    let [if_true, if_false] = yields(cx, op);
    let is_inner = |value: &Value| value.is_defined_inside(cx, *op);
    let keep: Vec<_> =
        if_true.iter().zip(&if_false).map(|(a, b)| is_inner(a) || is_inner(b)).collect();
    when(keep.contains(&false))?;
    let condition = op.condition(cx);
    for position in (0..keep.len()).filter(|&position| !keep[position]) {
        let chosen = select(cx, condition, if_true[position], if_false[position]);
        cx.replace_uses(op.results(cx)[position], chosen);
    }
    for (region, yielded) in branches(cx, op).into_iter().zip([if_true, if_false]) {
        let end = end_of(cx, region)?;
        cx.set_operands(end, &super::kept(&yielded, &keep));
    }
    keep_results(cx, *op, &keep);
    Some(())
}

/// `%r = if %c { yield true } else { yield false }` → `%c`; likewise `not(%c)`, or a value that
/// both yield.
pub(super) fn result_from_condition(cx: &mut Rewriter, op: IfOp) -> Option<()> {
    let ([if_true, if_false], condition) = (yields(cx, op), op.condition(cx));
    let mut changed = false;
    for (position, (a, b)) in if_true.into_iter().zip(if_false).enumerate() {
        let result = op.results(cx)[position];
        let new = match (truth_of(cx, a), truth_of(cx, b)) {
            _ if !result.is_used(cx) => continue,
            _ if a == b => a,
            (Some(true), Some(false)) => condition,
            (Some(false), Some(true)) => negate(cx, condition),
            _ => continue,
        };
        cx.replace_uses(result, new);
        changed = true;
    }
    when(changed)
}

/// Moves the block of `from` to the end of that of `to`, which then yields the values of both.
fn append_branch(cx: &mut Rewriter, from: Region, to: Region) {
    let (Some(block), Some(second)) = (from.entry(cx), end_of(cx, from)) else { return };
    let Some(first) = end_of(cx, to) else { return cx.move_blocks(from, to) };
    let yielded = [first.operands(cx), second.operands(cx)].concat();
    cx.set_operands(first, &yielded);
    cx.erase_op(second);
    cx.inline_block(block, InsertPoint::Before(first), &[]);
}

/// `if %c { a }; if %c { b }` → `if %c { a; b }`; also if one condition is the other's negation.
pub(super) fn join_neighbours(cx: &mut Rewriter, op: IfOp) -> Option<()> {
    let before = |cx: &Context, second: IfOp| {
        let first = second.previous(cx)?.cast::<IfOp>(cx)?;
        aligned_branches(cx, first, second).map(|_| first)
    };
    // A whole run is joined from its start, so that each op moves once.
    let mut first = std::iter::successors(before(cx, op), |&second| before(cx, second)).last()?;
    while let Some(second) = first.next(cx).and_then(|next| next.cast::<IfOp>(cx))
        && let Some(added) = aligned_branches(cx, first, second)
    {
        first = cx.at(InsertPoint::Before(*second), |cx| join(cx, first, second, added));
    }
    Some(())
}

/// The regions of `second` that run with the [`branches`] of `first`, if the conditions say.
fn aligned_branches(cx: &Context, first: IfOp, second: IfOp) -> Option<[Region; 2]> {
    let (earlier, later) = (first.condition(cx), second.condition(cx));
    let mut regions = branches(cx, second);
    if earlier != later {
        when(negated(cx, later) == Some(earlier) || negated(cx, earlier) == Some(later))?;
        regions.reverse();
    }
    Some(regions)
}

fn join(cx: &mut Rewriter, first: IfOp, second: IfOp, added: [Region; 2]) -> IfOp {
    let results = first.results(cx).to_vec();
    for (region, yielded) in added.into_iter().zip(yields(cx, first)) {
        for (&result, value) in results.iter().zip(yielded) {
            for (user, index) in uses_inside(cx, result, region) {
                cx.set_operand(user, index, value);
            }
        }
    }
    for (from, to) in added.into_iter().zip(branches(cx, first)) {
        append_branch(cx, from, to);
    }

    let types = cx.types_of(&[&results, second.results(cx)].concat());
    let joined = cx.retype_op(first, &types);
    let values = joined.results(cx).to_vec();
    cx.replace_op_by(first, joined, &values[..results.len()]);
    cx.replace_op_by(second, joined, &values[results.len()..]);
    joined.cast(cx).expect("a copy is of the same kind")
}

/// `if %a { if %b { body } }` → `if and(%a, %b) { body }`
pub(super) fn join_nested(cx: &mut Rewriter, outer: IfOp) -> Option<()> {
    let block = outer.then_region(cx).entry(cx)?;
    let (inner, end) = (block.first_op(cx)?.cast::<IfOp>(cx)?, block.last_op(cx)?);
    when(inner.next(cx) == Some(end))?;
    when(is_idle(cx, outer.else_region(cx)) && is_idle(cx, inner.else_region(cx)))?;

    // A result of the inner op must be the same whichever condition fails. Any other value depends
    // on the outer condition alone, and is selected by that.
    let ([if_true, if_false], [_, inner_if_false]) = (yields(cx, outer), yields(cx, inner));
    let mut selected = Vec::new();
    for (position, value) in if_true.iter().enumerate() {
        match value.defining_op(cx) == Some(*inner) {
            true => when(inner_if_false[value.index(cx)] == if_false[position])?,
            false => selected.push(position),
        }
    }
    let (first, second) = (outer.condition(cx), inner.condition(cx));
    let condition = both(cx, first, second);
    for position in selected {
        let chosen = select(cx, first, if_true[position], if_false[position]);
        cx.replace_uses(outer.results(cx)[position], chosen);
    }
    inner.replace_by_branch(cx, true);
    outer.set_condition(cx, condition);
    Some(())
}

/// `index_switch 2 case 2 { a } default { b }` → `a`
pub(super) fn take_known_case(cx: &mut Rewriter, op: IndexSwitchOp) -> Option<()> {
    let value = op.arg(cx).constant_int(cx)?;
    let taken = op.cases(cx).iter().position(|&case| case == value).map_or(0, |case| case + 1);
    let block = op.regions(cx)[taken].entry(cx)?;
    replace_by_block(cx, *op, block, &[]);
    Some(())
}

/// `execute_region { a }` → `a`
pub(super) fn inline_one_block(cx: &mut Rewriter, op: ExecuteRegionOp) -> Option<()> {
    let &[block] = op.region(cx).blocks(cx) else { return None };
    when(!op.no_inline(cx) && block.last_op(cx)?.is::<YieldOp>(cx))?;
    replace_by_block(cx, *op, block, &[]);
    Some(())
}

/// `a; execute_region { blocks }; b` → `a; br blocks; ^rest: b`, where there may be several blocks.
#[cfg(feature = "cf")]
pub(super) fn inline_blocks(cx: &mut Rewriter, op: ExecuteRegionOp) -> Option<()> {
    use odsgen_runtime::interfaces::FunctionOpInterface;

    use crate::dialects::cf::BranchOp;

    let (before, parent) = (op.parent_block(cx)?, op.parent_op(cx)?);
    when(parent.is::<FunctionOpInterface>(cx) || parent.is::<ExecuteRegionOp>(cx))?;
    when(!op.no_inline(cx))?;
    let blocks = op.region(cx).blocks(cx).to_vec();
    let rest = cx.split_block(op);
    cx.at(InsertPoint::End(before), |cx| BranchOp::builder(blocks[0]).build(cx));
    for block in blocks {
        if let Some(end) = block.last_op(cx).filter(|end| end.is::<YieldOp>(cx)) {
            let yielded = end.operands(cx).to_vec();
            let branch = BranchOp::builder(rest).dest_operands(&yielded);
            cx.at(InsertPoint::Before(end), |cx| branch.build(cx));
            cx.erase_op(end);
        }
        cx.move_block_before(block, rest);
    }
    let (types, location) = (cx.types_of(op.results(cx)), op.location(cx));
    let results: Vec<_> = types.into_iter().map(|ty| cx.add_argument(rest, ty, location)).collect();
    cx.replace_op_with(op, &results);
    Some(())
}
