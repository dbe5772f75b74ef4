//! How the loops and branches run. The iterations of a parallel loop run one after the other, in
//! row-major order.

use odsgen_runtime::evaluate::{Datum, Evaluated, Fault, NumberType, Planner, Slot, Step};

use super::{
    ExecuteRegionOp, ForOp, ForallOp, IfOp, InParallelOp, IndexSwitchOp, ParallelOp, WhileOp,
};
use crate::dialects::evaluation::{
    CountedLoop, MixedSlots, choice, compute, evaluations, for_each_point,
};

evaluations! {
    ForOp => counted;
    WhileOp => repeated;
    ParallelOp => parallel;
    ForallOp => forall;
    InParallelOp => in_parallel;
    IfOp => conditional;
    IndexSwitchOp => switch;
    ExecuteRegionOp => |_, plan| choice(plan, |_| Ok(0));
}

const BOUND: &str = "the bounds of a loop";

fn counted(op: ForOp, plan: &mut Planner) -> Evaluated<Step> {
    let cx = plan.context();
    let [lower, upper, step] =
        [op.lower_bound(cx), op.upper_bound(cx), op.step(cx)].map(|bound| plan.slot(bound));
    let width = NumberType::of(cx, op.step(cx).ty(cx))?.width();
    let is_unsigned = op.unsigned_cmp(cx);
    let read = move |bound: &Datum| match (bound.decide(BOUND)?, bound.as_u64()) {
        (_, Some(unsigned)) if is_unsigned => Ok(i128::from(unsigned)),
        (..0, None) if is_unsigned => Err(Fault::unsupported("counts beyond 64 bits")),
        (signed, _) => Ok(signed.into()),
    };
    let looping = CountedLoop::new(plan, op.init_args(cx));
    Ok(Step::new(move |run| {
        let bounds = [read(run.get(lower))?, read(run.get(upper))?, read(run.get(step))?];
        looping.run(run, width, bounds)
    }))
}

fn repeated(op: WhileOp, plan: &mut Planner) -> Evaluated<Step> {
    let cx = plan.context();
    let (before, after) = (plan.region(op.before(cx)), plan.region(op.after(cx)));
    let (inits, results) = (plan.operands(), plan.results());
    Ok(Step::new(move |run| {
        run.pass(&inits, before.arguments());
        loop {
            let decision = before.run(run)?;
            let (condition, passed) = (decision[0], &decision[1..]);
            if run.get(condition).decide("a branch")? == 0 {
                run.pass(passed, &results);
                return Ok(());
            }
            run.pass(passed, after.arguments());
            let yielded = after.run(run)?;
            run.pass(yielded, before.arguments());
        }
    }))
}

fn parallel(op: ParallelOp, plan: &mut Planner) -> Evaluated<Step> {
    let cx = plan.context();
    let [lower, upper, steps] =
        [op.lower_bound(cx), op.upper_bound(cx), op.step(cx)].map(|bounds| plan.slots(bounds));
    let body = plan.region(op.region(cx));
    let combiners = op.region(cx).ops(cx).last().map_or(&[][..], |reduce| reduce.regions(cx));
    let combiners: Vec<_> = combiners.iter().map(|&region| plan.region(region)).collect();
    let (inits, results) = (plan.operands_of(op.init_vals(cx)), plan.results());
    Ok(Step::new(move |run| {
        let (lower, upper) = (run.decide_all(&lower, BOUND)?, run.decide_all(&upper, BOUND)?);
        let steps = run.decide_all(&steps, BOUND)?;
        run.pass(&inits, &results);
        for_each_point(run, body.arguments(), [&lower, &upper, &steps], |run| {
            let parts = body.run(run)?;
            for ((&total, &part), combiner) in results.iter().zip(parts).zip(&combiners) {
                let pair = [run.take(total.emptied()), run.take(part)];
                let combined = compute(run, combiner, pair)?;
                run.set(total, combined);
            }
            Ok(())
        })
    }))
}

/// The shared tensors stay in the arguments of the body, where the parallel insertions change them.
fn forall(op: ForallOp, plan: &mut Planner) -> Evaluated<Step> {
    let cx = plan.context();
    let lower = MixedSlots::new(plan, op.static_lower_bound(cx), op.dynamic_lower_bound(cx));
    let upper = MixedSlots::new(plan, op.static_upper_bound(cx), op.dynamic_upper_bound(cx));
    let steps = MixedSlots::new(plan, op.static_step(cx), op.dynamic_step(cx));
    let (counters, shared) = op.body(cx).arguments(cx).split_at(op.rank(cx));
    for &tensor in shared {
        plan.pin(tensor);
    }
    let counters = plan.slots(counters);
    let shared: Vec<_> = plan.slots(shared).into_iter().map(Slot::emptied).collect();
    let body = plan.region(op.region(cx));
    let (inits, results) = (plan.operands_of(op.outputs(cx)), plan.results());
    Ok(Step::new(move |run| {
        let bounds = [lower.get(run, BOUND)?, upper.get(run, BOUND)?, steps.get(run, BOUND)?];
        run.pass(&inits, &shared);
        let bounds = bounds.each_ref().map(Vec::as_slice);
        for_each_point(run, &counters, bounds, |run| body.run(run).map(drop))?;
        run.pass(&shared, &results);
        Ok(())
    }))
}

fn in_parallel(op: InParallelOp, plan: &mut Planner) -> Evaluated<Step> {
    let insertions = plan.region(op.region(plan.context()));
    Ok(Step::new(move |run| insertions.run(run).map(drop)))
}

fn conditional(op: IfOp, plan: &mut Planner) -> Evaluated<Step> {
    let condition = plan.slot(op.condition(plan.context()));
    choice(plan, move |run| Ok(usize::from(run.get(condition).decide("a branch")? == 0)))
}

fn switch(op: IndexSwitchOp, plan: &mut Planner) -> Evaluated<Step> {
    let cx = plan.context();
    let (selector, cases) = (plan.slot(op.arg(cx)), op.cases(cx).to_vec());
    choice(plan, move |run| {
        let selector = run.get(selector).decide("a branch")?;
        // The default comes first among the regions.
        Ok(cases.iter().position(|&case| case == selector).map_or(0, |case| case + 1))
    })
}
