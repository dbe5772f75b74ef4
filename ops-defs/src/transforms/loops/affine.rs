//! Unrolling `affine.for`.

use odsgen_runtime::AffineExpr::Dim;
use odsgen_runtime::prelude::*;
use odsgen_runtime::{AffineExpr, AffineMap};

use super::unroll::{ensure_small, repeat_body};
use crate::dialects::affine::{AffineApplyOp, AffineForOp, AppliedMap};
use crate::dialects::arith::ConstantOp;
use crate::dialects::scf::replace_by_block;
use crate::interfaces::Bounds;
use crate::transforms::Refused;

pub(super) const NEAR_OVERFLOW: &str = "has a bound or a step with which new bounds may overflow";

/// Whether adding or subtracting two numbers of this size could overflow.
pub(super) fn is_huge(number: i64) -> bool {
    number.unsigned_abs() >= 1 << 62
}

/// As [`unroll`](super::unroll), for an `affine.for`. It refuses a loop that is known to have fewer
/// iterations than `factor`, and one with several lower or upper bounds that would need a second
/// loop.
pub fn unroll_affine(cx: &mut Rewriter, target: AffineForOp, factor: u64) -> Result<(), Refused> {
    ensure_small(cx, *target, factor)?;
    let body = target.region(cx).blocks(cx)[0];
    if factor > 1 && body.ops_without_terminator(cx).next().is_some() {
        let step = widen_step(cx, target, factor as i64)?;
        let looping = target.cast(cx).expect("it is a loop");
        repeat_body(cx, looping, factor as i64, |cx, counter, copy| {
            shifted(cx, counter, copy * step)
        });
    }
    promote_single_iteration_affine(cx, target);
    Ok(())
}

pub(super) fn shifted(cx: &mut Rewriter, counter: Value, by: i64) -> Value {
    let map = AffineMap::new(1, 0, [Dim(0) + by]);
    AffineApplyOp::builder(&map).map_operands(&[counter]).build(cx).result(cx)
}

/// Multiplies the step by `factor`, with a second loop for the iterations that are left over.
/// Returns the old step.
pub(super) fn widen_step(
    cx: &mut Rewriter,
    main: AffineForOp,
    factor: i64,
) -> Result<i64, Refused> {
    let step = main.step(cx);
    let stride = step.checked_mul(factor);
    let stride = stride.ok_or_else(|| Refused::op(cx, main, "would get a step that overflows"))?;
    if main.bounds(cx).into_iter().any(|bound| has_huge_term(&bound.composed(cx))) {
        return Err(Refused::op(cx, main, NEAR_OVERFLOW));
    }
    let trips =
        trip_counts(cx, main).ok_or_else(|| Refused::op(cx, main, "has several lower bounds"))?;
    if let Some(known) = constant_trips(&trips).filter(|&known| known < factor) {
        return Err(Refused::op(cx, main, format_args!("has only {known} iterations")));
    }
    if !trips.results.iter().all(|count| count.is_multiple_of(factor)) {
        if trips.results.len() > 1 {
            return Err(Refused::op(cx, main, "has several upper bounds"));
        }
        add_remainder_loop(cx, main, trips, factor);
    }
    main.set_step(cx, stride);
    Ok(step)
}

/// Whether a result is huge even when all operands are 1.
fn has_huge_term(bound: &AppliedMap) -> bool {
    let [dims, symbols] = [&bound.dims, &bound.symbols].map(|operands| vec![1; operands.len()]);
    bound.results.iter().filter_map(|result| result.evaluate(&dims, &symbols)).any(is_huge)
}

/// For each upper bound, how many iterations it allows. `None` if there are several lower bounds.
fn trip_counts(cx: &Context, op: AffineForOp) -> Option<AppliedMap> {
    let [mut all, upper] = op.bounds(cx);
    let [lower] = <[AffineExpr; 1]>::try_from(all.results.clone()).ok()?;
    let spans = all.adopt(upper).into_iter().map(|upper| upper - lower.clone());
    all.results = spans.collect();
    let mut all = all.composed(cx);
    all.results = all.results.into_iter().map(|span| span.ceil_div(op.step(cx))).collect();
    Some(all)
}

fn constant_trips(trips: &AppliedMap) -> Option<i64> {
    let numbers: Option<Vec<_>> = trips.results.iter().map(AffineExpr::as_constant).collect();
    Some(numbers?.into_iter().min()?.max(0))
}

fn add_remainder_loop(cx: &mut Rewriter, main: AffineForOp, trips: AppliedMap, factor: i64) {
    let mut bounds = Bounds::new();
    let count = bounds.results(cx, &trips.map(), &trips.operands()).remove(0);
    let is_ordered = bounds.proves_at_most(cx, 0, count);

    let [mut end, _] = main.bounds(cx);
    let count = end.adopt(trips).remove(0);
    let lower = end.results[0].clone();
    end.results[0] = lower.clone() + (count.clone() - count % factor) * main.step(cx);
    let mut start = end.clone();
    // If the bounds are in the wrong order, the end lies before the first iteration.
    start.results.extend((!is_ordered).then_some(lower));
    let [end, start] = [end, start].map(|bound| bound.composed(cx).tidied(cx));

    let rest = cx.at(InsertPoint::After(*main), |cx| cx.clone_op(main, &mut Mapping::new()));
    let results = main.results(cx).to_vec();
    for (position, &result) in results.iter().enumerate() {
        cx.replace_uses(result, rest.results(cx)[position]);
    }
    rest.set_inits(cx, &results);
    rest.set_lower_bound(cx, &start);
    promote_single_iteration_affine(cx, rest);
    main.set_upper_bound(cx, &end);
}

/// Replaces the loop by its body if that is known to run once. Says whether it did.
pub fn promote_single_iteration_affine(cx: &mut Rewriter, op: AffineForOp) -> bool {
    if trip_counts(cx, op).and_then(|trips| constant_trips(&trips)) != Some(1) {
        return false;
    }
    let [lower, _] = op.bounds(cx);
    let body = op.region(cx).blocks(cx)[0];
    let mut counter = body.arguments(cx)[0];
    if counter.is_used(cx) {
        counter = cx.at(InsertPoint::Before(*op), |cx| match lower.leaf(&lower.results[0]) {
            Some(index) => ConstantOp::materialize(cx, index),
            None => {
                let builder = AffineApplyOp::builder(&lower.map());
                builder.map_operands(&lower.operands()).build(cx).result(cx)
            }
        });
    }
    let arguments = [&[counter], op.inits(cx)].concat();
    replace_by_block(cx, *op, body, &arguments);
    true
}
