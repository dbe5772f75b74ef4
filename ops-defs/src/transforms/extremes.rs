//! Simplifying `affine.min` and `affine.max` by what is known of their operands.
//!
//! If one result is proved never to lose against any other, the op is that result.
//!
//! ```text
//! scf.for %i = 0 to 8 step 4 { affine.min (4, 8 - %i) }      ==>      4,   since %i is 0 or 4
//! ```

use odsgen_runtime::analysis::Constraints;
use odsgen_runtime::interfaces::LoopLikeOpImpl;
use odsgen_runtime::prelude::*;
use odsgen_runtime::{AffineExpr, IntoIndex};

use crate::dialects::affine::{AffineApplyOp, AffineMaxOp, AffineMinOp, AppliedMap};
use crate::dialects::models::counters;
use crate::dialects::scf::ForOp;
use crate::dialects::{memref, tensor};
use crate::interfaces::Bounds;

/// An `affine.min` or an `affine.max`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extreme(Op);

impl Cast<Op> for Extreme {
    const NAME: &'static str = "affine.min or affine.max";

    fn cast(cx: &Context, op: Op) -> Option<Self> {
        (op.is::<AffineMinOp>(cx) || op.is::<AffineMaxOp>(cx)).then_some(Self(op))
    }
}

impl From<Extreme> for Op {
    fn from(extreme: Extreme) -> Self {
        extreme.0
    }
}

impl Extreme {
    fn applied(self, cx: &Context) -> AppliedMap {
        let map = self.0.attr(cx, "map").and_then(|map| map.as_affine_map(cx));
        AppliedMap::new(map.expect("a valid op has a map"), self.0.operands(cx))
    }

    /// The two in the order in which `winner <= loser` or the reverse must be proved.
    fn ordered(self, cx: &Context, winner: &AffineExpr, loser: &AffineExpr) -> [AffineExpr; 2] {
        let pair = if self.0.is::<AffineMinOp>(cx) { [winner, loser] } else { [loser, winner] };
        pair.map(AffineExpr::clone)
    }

    fn replace_by(self, cx: &mut Rewriter, result: AppliedMap) {
        let result = result.tidied(cx);
        let apply = AffineApplyOp::builder(&result.map()).map_operands(&result.operands());
        let apply = cx.at(InsertPoint::Before(self.0), |cx| apply.build(cx));
        cx.replace_op(self.0, apply);
    }
}

/// Inequalities between index values that the caller vouches for.
#[derive(Clone, Debug, Default)]
pub struct Assumptions {
    constraints: Constraints,
    /// By the position of its dimension.
    values: Vec<Value>,
}

impl Assumptions {
    /// Assumes nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// The expression that stands for an index in [`at_most`](Self::at_most).
    pub fn index(&mut self, cx: &Context, index: impl IntoIndex) -> AffineExpr {
        let index = index.into_index(cx).folded(cx);
        let Some(value) = index.value() else { return index.constant(cx).unwrap_or(0).into() };
        let known = self.values.iter().position(|&other| other == value);
        let position = known.unwrap_or_else(|| {
            self.values.push(value);
            self.values.len() - 1
        });
        AffineExpr::Dim(position as u32)
    }

    /// Assumes that `lhs <= rhs`.
    pub fn at_most(&mut self, lhs: impl Into<AffineExpr>, rhs: impl Into<AffineExpr>) {
        self.constraints.at_most(lhs, rhs);
    }

    /// Replaces `op` by an `affine.apply` if the assumptions decide which of its results it gives.
    /// Says whether they do.
    pub fn simplify(&self, cx: &mut Rewriter, op: Extreme) -> bool {
        let (mut all, applied) = (self.clone(), op.applied(cx));
        let mut names = |values: &[Value]| -> Vec<_> {
            values.iter().map(|&value| all.index(cx, value)).collect()
        };
        let (dims, symbols) = (names(&applied.dims), names(&applied.symbols));
        let results: Vec<_> =
            applied.results.iter().map(|own| own.replace(&dims, &symbols)).collect();
        let beats = |winner, loser| {
            let [low, high] = op.ordered(cx, winner, loser);
            winner == loser || all.constraints.proves_at_most(low, high)
        };
        let wins = |&at: &usize| results.iter().all(|other| beats(&results[at], other));
        // Among equal results, a constant is the simplest.
        let is_variable = |&at: &usize| results[at].as_constant().is_none();
        let Some(winner) = (0..results.len()).filter(wins).min_by_key(is_variable) else {
            return false;
        };
        let result = match results[winner].is_pure_affine() {
            true => AppliedMap {
                results: vec![results[winner].simplified()],
                dims: all.values,
                symbols: Vec::new(),
            },
            false => AppliedMap { results: vec![applied.results[winner].clone()], ..applied },
        };
        op.replace_by(cx, result);
        true
    }
}

/// Drops the results of `op` that [`Bounds`] proves to lose against another. Says whether there
/// were any.
pub fn drop_losing_results(cx: &mut Rewriter, op: Extreme) -> bool {
    let (mut applied, mut bounds) = (op.applied(cx), Bounds::new());
    let mut results = bounds.results(cx, &applied.map(), &applied.operands());
    let count = results.len();
    for loser in (0..count).rev() {
        let mut others = (0..results.len()).filter(|&other| other != loser);
        let loses = others.any(|winner| {
            let [low, high] = op.ordered(cx, &results[winner], &results[loser]);
            bounds.proves_at_most(cx, low, high)
        });
        if loses {
            results.remove(loser);
            applied.results.remove(loser);
        }
    }
    match results.len() {
        left if left == count => return false,
        1 => op.replace_by(cx, applied),
        _ => cx.set_attr(op, "map", cx.affine_map_attr(applied.map())),
    }
    true
}

/// Adds the patterns that use what the scf loops around an op imply: the range of a counter, and
/// that a carried tensor keeps its shape.
pub fn populate_loop_canonicalization(patterns: &mut Patterns) {
    let in_loops = |cx: &mut Rewriter, op: Op| simplify_in_loops(cx, Extreme(op));
    patterns.add_named("AffineMinInLoop", move |cx, op: AffineMinOp| in_loops(cx, *op));
    patterns.add_named("AffineMaxInLoop", move |cx, op: AffineMaxOp| in_loops(cx, *op));
    patterns.add_named("TensorDimOfCarried", |cx, op: tensor::DimOp| measure_init(cx, *op));
    patterns.add_named("MemRefDimOfCarried", |cx, op: memref::DimOp| measure_init(cx, *op));
}

fn simplify_in_loops(cx: &mut Rewriter, op: Extreme) -> bool {
    let mut known = Assumptions::new();
    for &operand in op.0.operands(cx) {
        let owner = operand.parent_block(cx).and_then(|block| block.parent_op(cx));
        let all = owner.map(|owner| counters(cx, owner)).unwrap_or_default();
        let Some((_, [lower, upper, step])) = all.into_iter().find(|own| own.0 == operand) else {
            continue;
        };
        let Some(step @ 1..) = step.constant(cx) else { return false };
        let [counter, lower, upper] =
            [operand.into(), lower, upper].map(|own| known.index(cx, own));
        let last = lower.clone() + (upper - lower.clone() - 1).floor_div(step) * step;
        known.at_most(lower, counter.clone());
        known.at_most(counter, last);
    }
    known.simplify(cx, op)
}

/// Makes a `dim` of what an `scf.for` carries, or gives, ask the value that it starts from.
fn measure_init(cx: &mut Rewriter, query: Op) -> bool {
    let measured = query.operands(cx)[0];
    let owner = measured.defining_op(cx).or_else(|| measured.parent_block(cx)?.parent_op(cx));
    let Some(looping) = owner.and_then(|owner| owner.cast::<ForOp>(cx)) else { return false };
    let carried = looping.iteration_arguments(cx).iter().position(|&own| own == measured);
    let position = carried.unwrap_or(measured.index(cx));
    if !looping.keeps_shape(cx, position) {
        return false;
    }
    cx.set_operand(query, 0, looping.init_args(cx)[position]);
    true
}
