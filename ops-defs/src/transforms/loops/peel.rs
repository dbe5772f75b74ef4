//! Splitting an iteration off an `scf.for`.
//!
//! ```text
//! scf.for %i = 0 to 10 step 4 {             scf.for %i = 0 to 8 step 4  { f(4) }
//!   f(min(4, 10 - %i))              ==>     scf.for %i = 8 to 10 step 4 { f(10 - %i) }
//! }
//! ```
//!
//! Where it is not proved that the loop's bounds are in order, the new bound is clamped, so that a
//! loop with no iteration gains none.

use odsgen_runtime::AffineExpr::{Dim, Symbol};
use odsgen_runtime::prelude::*;
use odsgen_runtime::{AffineExpr, AffineMap, Index};

use super::affine::{NEAR_OVERFLOW, is_huge};
use super::unroll::add_remainder_loop;
use crate::dialects::affine::{self, AffineApplyOp, AppliedMap};
use crate::dialects::arith::ConstantOp;
use crate::dialects::scf::ForOp;
use crate::interfaces::Bounds;
use crate::transforms::{Assumptions, Extreme, Refused};

/// Ends `main` after its last whole step, and returns a new loop after it for the partial one. Each
/// `affine.min` and `affine.max` in the two is simplified by what that implies.
///
/// It refuses a loop that is known to have no partial step.
pub fn peel_last(cx: &mut Rewriter, main: ForOp) -> Result<ForOp, Refused> {
    let bounds @ [lower, upper, step] = index_bounds(cx, main)?;
    let partial = || (Symbol(1) - Symbol(0)) % Symbol(2);
    let composed = AppliedMap::at(&[partial()], &[], &bounds.map(Index::from)).composed(cx);
    if step.constant_int(cx).is_some_and(|step| step <= 1) || composed.results[0] == 0.into() {
        return Err(Refused::op(cx, main, "has no partial last iteration"));
    }
    let is_ordered = Bounds::are_ordered(cx, lower, upper);
    let (end, start) = cx.at(InsertPoint::Before(*main), |cx| {
        let end = build_folded(cx, Symbol(1) - partial(), &bounds);
        if is_ordered {
            return (end, end);
        }
        let start = affine::max(cx, &[Dim(0), Dim(1)], [lower, end], ());
        (end, ConstantOp::materialize(cx, start))
    });
    let rest = add_remainder_loop(cx, main, start);
    main.set_upper_bound(cx, end);

    for (looping, is_whole) in [(main, true), (rest, false)] {
        let mut known = Assumptions::new();
        let [counter, upper, step] =
            [looping.induction_variable(cx), upper, step].map(|value| known.index(cx, value));
        match is_whole {
            true => known.at_most(step, upper - counter),
            false => known.at_most(upper - counter + 1, step),
        }
        let extremes: Vec<Extreme> = looping.walk(cx).filter_map(|op| op.cast(cx)).collect();
        for extreme in extremes {
            known.simplify(cx, extreme);
        }
    }
    Ok(rest)
}

/// Starts `main` at its second iteration, and returns a new loop before it for the first.
///
/// It refuses a loop that is known to have no second iteration.
pub fn peel_first(cx: &mut Rewriter, main: ForOp) -> Result<ForOp, Refused> {
    let [lower, upper, step] = index_bounds(cx, main)?;
    if main.trip_count(cx).is_some_and(|trips| trips <= 1) {
        return Err(Refused::op(cx, main, "has at most one iteration"));
    }
    let mut bounds = Bounds::new();
    let [low, high] = [lower, upper].map(|bound| bounds.index(cx, bound));
    let always_runs = bounds.proves_at_most(cx, low + 1, high);

    let first = cx.at(InsertPoint::Before(*main), |cx| {
        let second = build_folded(cx, Symbol(0) + Symbol(1), &[lower, step]);
        let end = if always_runs { second.into() } else { affine::lesser(cx, second, upper) };
        let end = ConstantOp::materialize(cx, end);
        let first = cx.clone_op(main, &mut Mapping::new());
        first.set_upper_bound(cx, end);
        main.set_lower_bound(cx, second);
        first
    });
    let results = first.results(cx).to_vec();
    main.set_init_args(cx, &results);
    Ok(first)
}

fn index_bounds(cx: &Context, op: ForOp) -> Result<[Value; 3], Refused> {
    if !op.step(cx).ty(cx).is_index(cx) || op.unsigned_cmp(cx) {
        return Err(Refused::op(cx, op, "can be peeled only if it counts in signed 'index'"));
    }
    let bounds = [op.lower_bound(cx), op.upper_bound(cx), op.step(cx)];
    if bounds.iter().filter_map(|bound| bound.constant_int(cx)).any(is_huge) {
        return Err(Refused::op(cx, op, NEAR_OVERFLOW));
    }
    Ok(bounds)
}

/// An `affine.apply` on the bounds as they are, which later steps recognise, or a constant.
fn build_folded(cx: &mut Rewriter, expr: AffineExpr, symbols: &[Value]) -> Value {
    let map = AffineMap::new(0, symbols.len() as u32, [expr]);
    let apply = AffineApplyOp::builder(&map).map_operands(symbols).build(cx);
    cx.folded(apply)[0]
}
