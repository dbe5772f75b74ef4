//! The transforms that take a parallel loop apart.

use odsgen_runtime::prelude::*;

use crate::dialects::arith::ConstantOp;
use crate::dialects::scf::{ForOp, ForallOp, ParallelOp, ReduceOp};
use crate::transforms::Refused;

/// Replaces a loop with no shared outputs by a nest of `scf.for`, and returns those, outermost
/// first.
///
/// ```text
/// scf.forall (%i, %j) in (%n, 4) {       scf.for %i = %c0 to %n step %c1 {
///   BODY                            =>     scf.for %j = %c0 to %c4 step %c1 { BODY }
/// }                                      }
/// ```
pub fn forall_to_for(cx: &mut Rewriter, target: ForallOp) -> Result<Vec<ForOp>, Refused> {
    refuse_shared_outputs(cx, target)?;
    let bounds = bound_values(cx, target);
    let (loops, inside) = build_nest(cx, *target, bounds);
    let counters: Vec<_> = loops.iter().map(|new| new.induction_variable(cx)).collect();
    dissolve(cx, target, inside, &counters);
    Ok(loops)
}

/// Replaces a loop with no reductions by a nest of `scf.for`, and returns those, outermost first.
pub fn parallel_to_for(cx: &mut Rewriter, target: ParallelOp) -> Result<Vec<ForOp>, Refused> {
    if !target.init_vals(cx).is_empty() {
        return Err(Refused::op(cx, target, "has reductions"));
    }
    let bounds =
        [target.lower_bound(cx), target.upper_bound(cx), target.step(cx)].map(<[_]>::to_vec);
    let (loops, inside) = build_nest(cx, *target, bounds);
    let counters: Vec<_> = loops.iter().map(|new| new.induction_variable(cx)).collect();
    let body = target.region(cx).blocks(cx)[0];
    body.last_op(cx).into_iter().for_each(|end| cx.erase_op(end));
    cx.inline_block(body, inside, &counters);
    cx.erase_op(target);
    Ok(loops)
}

/// Builds empty loops before `place`, and returns them with the start of the innermost.
fn build_nest(
    cx: &mut Rewriter,
    place: Op,
    [lower, upper, step]: [Vec<Value>; 3],
) -> (Vec<ForOp>, InsertPoint) {
    let (mut loops, mut inside) = (Vec::new(), InsertPoint::Before(place));
    for dimension in 0..lower.len() {
        let bounds = [lower[dimension], upper[dimension], step[dimension]];
        let new = cx.at(inside, |cx| ForOp::create(cx, bounds, &[], |_, _, _| Vec::new()));
        inside = InsertPoint::Start(new.body(cx));
        loops.push(new);
    }
    (loops, inside)
}

/// Replaces a loop with no shared outputs by an `scf.parallel` over the same grid, which takes over
/// its `mapping`.
pub fn forall_to_parallel(cx: &mut Rewriter, target: ForallOp) -> Result<ParallelOp, Refused> {
    refuse_shared_outputs(cx, target)?;
    let [lower, upper, step] = bound_values(cx, target);
    let new = cx.at(InsertPoint::Before(*target), |cx| {
        ParallelOp::builder().lower_bound(&lower).upper_bound(&upper).step(&step).build(cx)
    });
    if let Some(mapping) = target.mapping_attr(cx) {
        cx.set_attr(new, "mapping", mapping);
    }
    let body = cx.build_block(new.region(cx), &cx.types_of(&step), |cx, body| {
        ReduceOp::builder().build(cx);
        body
    });
    let counters = body.arguments(cx).to_vec();
    dissolve(cx, target, InsertPoint::Start(body), &counters);
    Ok(new)
}

/// Replaces a loop whose grid is known to have one point by its body. Each parallel insertion
/// becomes a `tensor.insert_slice`.
pub fn promote_single_iteration_forall(cx: &mut Rewriter, target: ForallOp) -> Result<(), Refused> {
    let location = target.location(cx);
    let refuse = |why| Err(Refused::new(location, why));
    if !has_one_point(cx, target) {
        return refuse("the loop is not known to run exactly once");
    }
    if !target.replace_by_first_iteration(cx) {
        return refuse("the loop writes its outputs with other ops than parallel insertions");
    }
    Ok(())
}

fn has_one_point(cx: &Context, target: ForallOp) -> bool {
    let [lower, upper, step] = target.bounds(cx);
    let constant = |bound: FoldResult| bound.constant_int(cx).map(i128::from);
    let runs_once = |dimension: usize| {
        let span = constant(upper[dimension])? - constant(lower[dimension])?;
        Some((1..=constant(step[dimension])?).contains(&span))
    };
    (0..lower.len()).all(|dimension| runs_once(dimension) == Some(true))
}

fn refuse_shared_outputs(cx: &Context, target: ForallOp) -> Result<(), Refused> {
    if target.outputs(cx).is_empty() {
        return Ok(());
    }
    Err(Refused::new(target.location(cx), "unsupported shared outputs (didn't bufferize?)"))
}

/// The lower bounds, the upper bounds and the steps.
fn bound_values(cx: &mut Rewriter, target: ForallOp) -> [Vec<Value>; 3] {
    target.bounds(cx).map(|bounds| as_values(cx, target, bounds))
}

/// Static bounds become constants before the loop.
fn as_values(cx: &mut Rewriter, target: ForallOp, bounds: Vec<FoldResult>) -> Vec<Value> {
    cx.at(InsertPoint::Before(*target), |cx| {
        let as_value = |bound| match bound {
            FoldResult::Value(value) => value,
            FoldResult::Attr(attr) => ConstantOp::builder(attr).build(cx).result(cx),
        };
        bounds.into_iter().map(as_value).collect()
    })
}

/// Moves the body of `target`, without its terminator, to a place, and erases the loop.
fn dissolve(cx: &mut Rewriter, target: ForallOp, to: InsertPoint, counters: &[Value]) {
    let body = target.body(cx);
    if let Some(terminator) = body.last_op(cx) {
        cx.erase_op(terminator);
    }
    cx.inline_block(body, to, counters);
    cx.erase_op(target);
}
