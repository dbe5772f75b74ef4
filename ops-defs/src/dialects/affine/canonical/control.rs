//! The bounds of loops, and conditions.

use odsgen_runtime::prelude::*;
use odsgen_runtime::{AffineExpr, AffineMap, AttrKind, IntegerSet};

use super::maps::{composed, without_repeats};
use super::ranges::Ranges;
use crate::dialects::affine::{
    AffineApplyOp, AffineForOp, AffineIfOp, AffineParallelOp, AppliedMap,
};
use crate::dialects::shaped::simplify::{producer, when};
use crate::interfaces::Side;

fn simplified_bound(cx: &Context, bound: &AppliedMap, side: Side) -> AppliedMap {
    let mut new = without_repeats(composed(cx, bound.clone()));
    let is_constant = new.results.iter().all(|result| result.as_constant().is_some());
    if is_constant || !new.operands().is_empty() {
        new.results = Ranges::of(cx, &new).deciding(&new.results, side);
    }
    new.tidied(cx)
}

pub(super) fn fold_for(cx: &mut Rewriter, op: AffineForOp) -> Option<Folded> {
    let old = op.bounds(cx);
    let lower = simplified_bound(cx, &old[0], Side::Lower);
    let upper = simplified_bound(cx, &old[1], Side::Upper);
    if lower != old[0] || upper != old[1] {
        op.set_lower_bound(cx, &lower);
        op.set_upper_bound(cx, &upper);
        return Some(Folded::InPlace);
    }
    let results = known_results(cx, op)?;
    Some(Folded::Results(results.into_iter().map(FoldResult::Value).collect()))
}

fn trip_count(cx: &Context, op: AffineForOp) -> Option<u64> {
    let end = op.upper_bound_map(cx).as_constant()?;
    let span = end.checked_sub(op.lower_bound_map(cx).as_constant()?)?;
    (op.step(cx) > 0).then(|| (span.max(0) as u64).div_ceil(op.step(cx) as u64))
}

/// The results of a loop that never runs, or whose body only yields.
fn known_results(cx: &Context, op: AffineForOp) -> Option<Vec<Value>> {
    let (inits, trips) = (op.inits(cx), trip_count(cx, op));
    when(!inits.is_empty())?;
    if trips == Some(0) {
        return Some(inits.to_vec());
    }
    let body = op.region(cx).entry(cx)?;
    let end = body.first_op(cx).filter(|first| first.next(cx).is_none())?;
    let result = |(own, &value): (usize, &Value)| match body
        .arguments(cx)
        .iter()
        .position(|&argument| argument == value)
    {
        None => trips.map(|_| value),
        Some(0) => None,
        Some(at) => (at - 1 == own || trips == Some(1)).then(|| inits[at - 1]),
    };
    end.operands(cx).iter().enumerate().map(result).collect()
}

pub(super) fn fold_parallel(cx: &mut Rewriter, op: AffineParallelOp) -> Option<Folded> {
    let old = op.bounds(cx).map(|bounds| AppliedMap::new(bounds.map, bounds.operands));
    let new = old.clone().map(|bounds| composed(cx, bounds));
    when(new != old)?;
    let [lower, upper] = new;
    op.set_lower_bounds_map(cx, &lower.map());
    op.set_upper_bounds_map(cx, &upper.map());
    cx.set_operands(op, &[lower.operands(), upper.operands()].concat());
    Some(Folded::InPlace)
}

pub(super) fn fold_if(cx: &mut Rewriter, op: AffineIfOp) -> Option<Folded> {
    let set = op.condition_attr(cx).as_integer_set(cx)?;
    let sides = set.constraints.iter().map(|(side, _)| side.clone());
    let old = AppliedMap::new(&AffineMap::new(set.dims, set.symbols, sides), op.operands(cx));
    let composes = op.operands(cx).iter().any(|&at| producer::<AffineApplyOp>(cx, at).is_some());
    let new = if composes { composed(cx, old.clone()) } else { old.clone() }.tidied(cx);
    when(new != old)?;

    let kinds = set.constraints.iter().map(|&(_, is_equality)| is_equality);
    let constraints = new.results.iter().cloned().zip(kinds).collect();
    let (dims, symbols) = (new.dims.len() as u32, new.symbols.len() as u32);
    let condition = cx.attr(AttrKind::IntegerSet(IntegerSet { dims, symbols, constraints }));
    cx.set_attr(op, "condition", condition);
    cx.set_operands(op, &new.operands());
    Some(Folded::InPlace)
}

pub(super) fn drop_empty_else(cx: &mut Rewriter, op: AffineIfOp) -> Option<()> {
    let block = op.else_region(cx).entry(cx)?;
    when(op.results(cx).is_empty() && block.ops(cx).count() == 1)?;
    cx.erase_block(block);
    Some(())
}

/// Inlines the branch that the set `0 == 0` or `1 == 0` takes.
pub(super) fn inline_decided_if(cx: &mut Rewriter, op: AffineIfOp) -> Option<()> {
    let taken = match op.condition_attr(cx).as_integer_set(cx)?.constraints[..] {
        [(AffineExpr::Constant(0), true)] => op.then_region(cx),
        [(AffineExpr::Constant(1), true)] => op.else_region(cx),
        _ => return None,
    };
    let Some(block) = taken.entry(cx) else {
        return op.results(cx).is_empty().then(|| cx.erase_op(op));
    };
    let end = block.last_op(cx)?;
    let results = end.operands(cx).to_vec();
    cx.erase_op(end);
    cx.inline_block(block, InsertPoint::Before(*op), &[]);
    cx.replace_op_with(op, &results);
    Some(())
}
