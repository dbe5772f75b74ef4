//! Loops with counters: `scf.for`, `scf.forall` and `scf.parallel`.

use odsgen_runtime::interfaces::LoopLikeOpImpl;
use odsgen_runtime::prelude::*;
use odsgen_runtime::{DYNAMIC, Index};

use super::{end_of, keep_results, kept};
use crate::dialects::arith::numbers::Int;
use crate::dialects::arith::{AddIOp, ConstantOp, IntegerOverflowFlags};
use crate::dialects::scf::{ForOp, ForallOp, ParallelOp, replace_by_block};
use crate::dialects::simplify::{only_op, producer, when};
use crate::interfaces::ParallelCombiningOpInterface;

/// How often a counter is stepped through.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Trips {
    Zero,
    One,
    Several,
}

/// What is known of the trips from a lower bound to an upper one. A step that is not positive is
/// undefined, and gives none.
fn trips(cx: &Context, [lower, upper, step]: [Index; 3], is_unsigned: bool) -> Option<Trips> {
    let constant = |index| match index {
        Index::Static(number) => Some(i128::from(number)),
        Index::Dynamic(value) => {
            let int = Int::of(cx, value.constant(cx)?).filter(|int| int.width < 127)?;
            Some(if is_unsigned { int.unsigned() as i128 } else { int.signed })
        }
    };
    let step = constant(step);
    if lower == upper || step.is_some_and(|step| step <= 0) {
        return Some(Trips::Zero);
    }
    let span = match (constant(lower), constant(upper)) {
        (Some(lower), Some(upper)) => upper - lower,
        _ => {
            let sum = producer::<AddIOp>(cx, upper.value()?)?;
            let no_wrap =
                if is_unsigned { IntegerOverflowFlags::NUW } else { IntegerOverflowFlags::NSW };
            when(lower.value()? == sum.lhs(cx) && sum.overflow_flags(cx).contains(no_wrap))?;
            constant(sum.rhs(cx).into())?
        }
    };
    match span {
        ..=0 => Some(Trips::Zero),
        _ => Some(if span <= step? { Trips::One } else { Trips::Several }),
    }
}

/// The trips of each dimension of a grid, from its lower bounds, upper bounds and steps.
fn grid_trips<T: Copy + Into<Index>>(cx: &Context, bounds: [&[T]; 3]) -> Vec<Option<Trips>> {
    let of_dimension = |dimension: usize| bounds.map(|list| list[dimension].into());
    (0..bounds[0].len()).map(|dimension| trips(cx, of_dimension(dimension), false)).collect()
}

fn forall_trips(cx: &Context, op: ForallOp) -> Vec<Option<Trips>> {
    grid_trips(cx, op.mixed_bounds(cx).each_ref().map(Vec::as_slice))
}

/// `for %i = 0 to 1 { body }` → `body`; so too a loop that never runs, or does nothing.
pub(super) fn trivial_for(cx: &mut Rewriter, op: ForOp) -> Option<()> {
    let bounds = [op.lower_bound(cx), op.upper_bound(cx), op.step(cx)];
    let (body, inits) = (op.body(cx), op.init_args(cx).to_vec());
    match trips(cx, bounds.map(Index::from), op.unsigned_cmp(cx))? {
        Trips::Zero => cx.replace_op_with(op, &inits),
        Trips::One => replace_by_block(cx, *op, body, &[&bounds[..1], &inits].concat()),
        Trips::Several => {
            let yielded = only_op(cx, body)?.operands(cx).to_vec();
            when(!yielded.iter().any(|value| value.is_defined_inside(cx, *op)))?;
            cx.replace_op_with(op, &yielded);
        }
    }
    Some(())
}

fn set_bounds(cx: &mut Rewriter, op: ForallOp, bounds: [Vec<Index>; 3]) {
    let [lower, upper, step] = bounds.map(|list| Index::split(&list));
    op.set_static_lower_bound(cx, &lower.0);
    op.set_static_upper_bound(cx, &upper.0);
    op.set_static_step(cx, &step.0);
    op.set_dynamic_lower_bound(cx, &lower.1);
    op.set_dynamic_upper_bound(cx, &upper.1);
    op.set_dynamic_step(cx, &step.1);
}

/// `forall (%i) in (%c4)` → `forall (%i) in (4)`
pub(super) fn make_bounds_static(cx: &mut Rewriter, op: ForallOp) -> Option<()> {
    let fixed = |bound: &Index| {
        bound.constant(cx).filter(|&number| number != DYNAMIC).map_or(*bound, Index::Static)
    };
    let old = op.mixed_bounds(cx);
    let new = old.each_ref().map(|list| list.iter().map(fixed).collect());
    when(new != old)?;
    set_bounds(cx, op, new);
    Some(())
}

/// `forall shared_outs(%o = %t) { use(%o) }` → `forall { use(%t) }`, if `%o` is not written or its
/// result is unused.
pub(super) fn drop_idle_outputs(cx: &mut Rewriter, op: ForallOp) -> Option<()> {
    let (outputs, shared) = (op.outputs(cx).to_vec(), op.iteration_arguments(cx).to_vec());
    let mut writers = vec![Vec::new(); outputs.len()];
    for writer in op.combining_block(cx).ops(cx) {
        let written = writer.cast::<ParallelCombiningOpInterface>(cx)?.updated_destinations(cx);
        let [destination] = written[..] else { return None };
        writers[destination.value(cx).index(cx) - op.rank(cx)].push(writer);
    }
    let is_needed =
        |(result, writers): (&Value, &Vec<Op>)| result.is_used(cx) && !writers.is_empty();
    let keep: Vec<_> = op.results(cx).iter().zip(&writers).map(is_needed).collect();
    when(keep.contains(&false))?;

    let body = op.body(cx);
    for position in (0..outputs.len()).rev().filter(|&position| !keep[position]) {
        writers[position].iter().for_each(|&writer| cx.erase_op(writer));
        cx.replace_uses(shared[position], outputs[position]);
        cx.replace_uses(op.results(cx)[position], outputs[position]);
    }
    cx.retain_arguments(body, &[&vec![true; op.rank(cx)], &keep[..]].concat());
    op.set_outputs(cx, &kept(&outputs, &keep));
    keep_results(cx, *op, &keep);
    Some(())
}

/// Replaces the counters that are not to be kept by their lower bounds.
fn drop_counters(cx: &mut Rewriter, body: Block, lower: &[Index], keep: &[bool]) {
    for dimension in (0..keep.len()).rev().filter(|&dimension| !keep[dimension]) {
        let first = ConstantOp::materialize(cx, lower[dimension]);
        cx.replace_uses(body.arguments(cx)[dimension], first);
        cx.erase_argument(body, dimension);
    }
}

/// `forall (%i, %j) in (1, 4)` → `forall (%j) in (4)`; a grid of one point or none leaves no loop.
pub(super) fn trivial_forall_dimensions(cx: &mut Rewriter, op: ForallOp) -> Option<()> {
    // A dimension that is mapped to a device still says where the body runs.
    when(op.mapping_attr(cx).and_then(|mapping| mapping.as_array(cx)).is_none_or(<[_]>::is_empty))?;
    let trips = forall_trips(cx, op);
    if trips.contains(&Some(Trips::Zero)) {
        let outputs = op.outputs(cx).to_vec();
        cx.replace_op_with(op, &outputs);
        return Some(());
    }
    let keep: Vec<_> = trips.iter().map(|&trips| trips != Some(Trips::One)).collect();
    if !keep.contains(&true) {
        return when(op.replace_by_first_iteration(cx));
    }
    when(keep.contains(&false))?;
    let (body, bounds) = (op.body(cx), op.mixed_bounds(cx));
    drop_counters(cx, body, &bounds[0], &keep);
    set_bounds(cx, op, bounds.map(|list| kept(&list, &keep)));
    Some(())
}

/// `forall (%i) in (1) { use(%i) } {mapping}` → `forall (%i) in (1) { use(0) } {mapping}`
pub(super) fn bypass_fixed_counters(cx: &mut Rewriter, op: ForallOp) -> Option<()> {
    let [lower, ..] = op.mixed_bounds(cx);
    let mut changed = false;
    for (dimension, trips) in forall_trips(cx, op).into_iter().enumerate() {
        let counter = op.induction_variables(cx)[dimension];
        if trips == Some(Trips::One) && counter.is_used(cx) {
            let first = ConstantOp::materialize(cx, lower[dimension]);
            cx.replace_uses(counter, first);
            changed = true;
        }
    }
    when(changed)
}

fn parallel_bounds(cx: &Context, op: ParallelOp) -> [&[Value]; 3] {
    [op.lower_bound(cx), op.upper_bound(cx), op.step(cx)]
}

fn set_parallel_bounds(cx: &mut Rewriter, op: ParallelOp, [lower, upper, step]: [Vec<Value>; 3]) {
    op.set_lower_bound(cx, &lower);
    op.set_upper_bound(cx, &upper);
    op.set_step(cx, &step);
}

/// `parallel (%i, %j) = (0, 0) to (1, 4)` → `parallel (%j) = (0) to (4)`; a grid of one point or
/// none leaves no loop.
pub(super) fn trivial_parallel_dimensions(cx: &mut Rewriter, op: ParallelOp) -> Option<()> {
    let trips = grid_trips(cx, parallel_bounds(cx, op));
    if trips.contains(&Some(Trips::Zero)) {
        let inits = op.init_vals(cx).to_vec();
        cx.replace_op_with(op, &inits);
        return Some(());
    }
    let keep: Vec<_> = trips.iter().map(|&trips| trips != Some(Trips::One)).collect();
    when(keep.contains(&false))?;
    if !keep.contains(&true) {
        return inline_parallel(cx, op);
    }
    let body = op.region(cx).entry(cx)?;
    let lower: Vec<_> = op.lower_bound(cx).iter().map(Index::from).collect();
    drop_counters(cx, body, &lower, &keep);
    let bounds = parallel_bounds(cx, op).map(|list| kept(list, &keep));
    set_parallel_bounds(cx, op, bounds);
    Some(())
}

/// Replaces a loop by its first iteration, and by one application of each reduction.
fn inline_parallel(cx: &mut Rewriter, op: ParallelOp) -> Option<()> {
    let (body, reduce) = (op.region(cx).entry(cx)?, end_of(cx, op.region(cx))?);
    let reduction = |&region: &Region| Some((region.entry(cx)?, end_of(cx, region)?));
    let reductions: Vec<_> = reduce.regions(cx).iter().map(reduction).collect::<Option<_>>()?;
    let (lower, place) = (op.lower_bound(cx).to_vec(), InsertPoint::Before(*op));
    cx.inline_block(body, place, &lower);

    let mut results = Vec::new();
    for (position, (block, end)) in reductions.into_iter().enumerate() {
        let pair = [op.init_vals(cx)[position], reduce.operands(cx)[position]];
        cx.inline_block(block, place, &pair);
        results.push(end.operands(cx)[0]);
        cx.erase_op(end);
    }
    cx.erase_op(reduce);
    cx.replace_op_with(op, &results);
    Some(())
}

/// `parallel (%i) { parallel (%j) { body } }` → `parallel (%i, %j) { body }`
pub(super) fn join_nested_parallel(cx: &mut Rewriter, outer: ParallelOp) -> Option<()> {
    let body = outer.region(cx).entry(cx)?;
    let inner = body.first_op(cx)?.cast::<ParallelOp>(cx)?;
    when(inner.next(cx) == body.last_op(cx))?;
    when(outer.init_vals(cx).is_empty() && inner.init_vals(cx).is_empty())?;
    when(!inner.operands(cx).iter().any(|bound| bound.is_defined_inside(cx, *outer)))?;

    let (first, second) = (parallel_bounds(cx, outer), parallel_bounds(cx, inner));
    let bounds = [0, 1, 2].map(|list| [first[list], second[list]].concat());
    let inner_body = inner.region(cx).entry(cx)?;
    let mut counters = inner_body.arguments(cx).to_vec();
    for counter in &mut counters {
        let (ty, location) = (counter.ty(cx), counter.location(cx));
        *counter = cx.add_argument(body, ty, location);
    }
    replace_by_block(cx, *inner, inner_body, &counters);
    set_parallel_bounds(cx, outer, bounds);
    Some(())
}
