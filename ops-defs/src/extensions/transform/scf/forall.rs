//! The transforms that take an `scf.forall` apart.

use odsgen_runtime::prelude::*;

use super::{ForallToForOp, ForallToForResults, ForallToParallelOp, ForallToParallelResults};
use crate::dialects::arith::ConstantOp;
use crate::dialects::scf::{ForOp, ForallOp, ParallelOp, ReduceOp};

/// The only op of `handle`, which is an `scf.forall` with no outputs. New ops then go before it.
fn bufferized_target(cx: &mut Rewriter, handle: Value) -> Outcome<ForallOp> {
    let [op] = cx.ops(handle)[..] else {
        return Err(cx.silenceable("expected a single payload op"));
    };
    let target: ForallOp = op.cast(cx).ok_or_else(|| {
        cx.silenceable("expected the payload to be scf.forall").note(op.location(cx), "payload op")
    })?;
    if !target.outputs(cx).is_empty() {
        return Err(cx.silenceable("unsupported shared outputs (didn't bufferize?)"));
    }
    cx.set_insertion_point(InsertPoint::Before(op));
    Ok(target)
}

fn as_values(cx: &mut Rewriter, bounds: Vec<FoldResult>) -> Vec<Value> {
    let as_value = |bound| match bound {
        FoldResult::Value(value) => value,
        FoldResult::Attr(attr) => ConstantOp::builder(attr).build(cx).result(cx),
    };
    bounds.into_iter().map(as_value).collect()
}

/// Moves the body of `target`, without its terminator, to a place, and erases the loop.
fn dissolve(cx: &mut Rewriter, target: ForallOp, to: InsertPoint, counters: &[Value]) {
    let body = target.body(cx);
    body.last_op(cx).into_iter().for_each(|terminator| cx.erase_op(terminator));
    cx.inline_block(body, to, counters);
    cx.erase_op(target);
}

impl Apply for ForallToForOp {
    fn apply(self, cx: &mut Rewriter) -> Outcome<ForallToForResults> {
        let target = bufferized_target(cx, self.target(cx))?;
        let (results, rank) = (self.transformed(cx).len(), target.rank(cx));
        if results != rank {
            let message = format_args!(
                "op expects as many results ({results}) as payload has induction variables ({rank})"
            );
            return Err(cx.silenceable(message).note(target.location(cx), "payload op"));
        }
        let [lower, upper, step] = target.bounds(cx).map(|bounds| as_values(cx, bounds));
        let (mut loops, mut inside) = (Vec::new(), InsertPoint::Before(*target));
        for dimension in 0..rank {
            let new = cx.at(inside, |cx| {
                ForOp::create(
                    cx,
                    [lower[dimension], upper[dimension], step[dimension]],
                    &[],
                    |_, _, _| Vec::new(),
                )
            });
            inside = InsertPoint::Start(new.body(cx));
            loops.push(new);
        }
        let counters: Vec<_> = loops.iter().map(|new| new.induction_variable(cx)).collect();
        dissolve(cx, target, inside, &counters);
        Ok(ForallToForResults { transformed: loops.into_iter().map(|new| vec![*new]).collect() })
    }
}

impl Apply for ForallToParallelOp {
    fn apply(self, cx: &mut Rewriter) -> Outcome<ForallToParallelResults> {
        let target = bufferized_target(cx, self.target(cx))?;
        let results = self.transformed(cx).len();
        if results != 1 {
            return Err(cx
                .silenceable(format_args!("op expects one result, given {results}"))
                .note(target.location(cx), "payload op"));
        }
        let [lower, upper, step] = target.bounds(cx).map(|bounds| as_values(cx, bounds));
        let new =
            ParallelOp::builder().lower_bound(&lower).upper_bound(&upper).step(&step).build(cx);
        target
            .mapping_attr(cx)
            .into_iter()
            .for_each(|mapping| cx.set_attr(new, "mapping", mapping));
        let body = cx.build_block(new.region(cx), &cx.types_of(&step), |cx, body| {
            ReduceOp::builder().build(cx);
            body
        });
        let counters = body.arguments(cx).to_vec();
        dissolve(cx, target, InsertPoint::Start(body), &counters);
        Ok(ForallToParallelResults { transformed: vec![vec![*new]] })
    }
}

/// Replaces the loop by its body if its grid has one point. Each parallel insertion becomes a plain
/// one.
pub(super) fn promote_if_single_iteration(cx: &mut Rewriter, target: ForallOp) {
    let [lower, upper, step] = target.bounds(cx);
    let runs_once = |dimension: usize| {
        let [lower, upper, step] = [&lower, &upper, &step]
            .map(|bounds| bounds[dimension].constant_int(cx).map(i128::from));
        Some((1..=step?).contains(&(upper? - lower?)))
    };
    let Some(terminator) = target.body(cx).last_op(cx) else { return };
    let insertions: Vec<_> = terminator.regions(cx)[0].ops(cx).collect();
    if !(0..lower.len()).all(|dimension| runs_once(dimension) == Some(true))
        || insertions.iter().any(|op| op.name(cx) != "tensor.parallel_insert_slice")
    {
        return;
    }
    let (body, mut results) = (target.body(cx), target.outputs(cx).to_vec());
    let arguments = [as_values(cx, lower), results.clone()].concat();
    let written: Vec<_> =
        insertions.iter().map(|op| op.operands(cx)[1].index(cx) - target.rank(cx)).collect();
    cx.inline_block(body, InsertPoint::Before(*target), &arguments);
    for (insertion, index) in insertions.into_iter().zip(written) {
        let (mut state, mut operands) =
            (OpState::new(cx, "tensor.insert_slice"), insertion.operands(cx).to_vec());
        operands[1] = results[index];
        state
            .location(insertion.location(cx))
            .operands(&operands)
            .results(&[results[index].ty(cx)])
            .attrs(cx, &insertion.attrs(cx));
        results[index] = cx.create(&mut state).results(cx)[0];
    }
    cx.erase_op(terminator);
    cx.replace_op_with(target, &results);
}
