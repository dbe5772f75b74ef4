//! What the `evaluate` modules of the dialects share.

// Each dialect uses a part of this, and any of them may be turned off.
#![cfg_attr(not(feature = "dialects"), allow(dead_code, unused_macros, unused_imports))]

use odsgen_runtime::evaluate::{Body, Datum, Evaluated, Evaluator, Fault, Planner, Slot, Step};
use odsgen_runtime::{DYNAMIC, Value};

/// Implements `Evaluate` for each op by a function of the op and the planner, and defines a
/// `register` that adds them all.
macro_rules! evaluations {
    ($($op:ty => $hook:expr;)*) => {
        $(impl odsgen_runtime::evaluate::Evaluate for $op {
            fn evaluate(self, plan: &mut Planner) -> Evaluated<Step> {
                let hook: fn(Self, &mut Planner) -> Evaluated<Step> = $hook;
                hook(self, plan)
            }
        })*

        pub(crate) fn register(registry: &mut odsgen_runtime::Registry) {
            $(registry.add_evaluation::<$op>();)*
        }
    };
}

pub(crate) use evaluations;

/// A list of integers, some of which are only known at run time.
pub(crate) struct MixedSlots {
    /// Each [`DYNAMIC`] stands for the next of the slots.
    integers: Vec<i64>,
    slots: Vec<Slot>,
}

impl MixedSlots {
    pub fn new(plan: &mut Planner, integers: &[i64], operands: &[Value]) -> Self {
        Self { integers: integers.to_vec(), slots: plan.slots(operands) }
    }

    /// The integers, which decide `role`.
    pub fn get(&self, run: &Evaluator, role: &str) -> Evaluated<Vec<i64>> {
        let mut integers = self.integers.clone();
        let holes = integers.iter_mut().filter(|integer| **integer == DYNAMIC);
        for (hole, &slot) in holes.zip(&self.slots) {
            *hole = run.get(slot).decide(role)?;
        }
        Ok(integers)
    }
}

/// The step of an op whose results are its operands.
pub(crate) fn forward(plan: &mut Planner) -> Evaluated<Step> {
    let (operands, results) = (plan.operands(), plan.results());
    Ok(Step::new(move |run| {
        run.pass(&operands, &results);
        Ok(())
    }))
}

/// The step of an op that gives a number.
pub(crate) fn fixed(plan: &mut Planner, number: Datum) -> Evaluated<Step> {
    Ok(plan.value(move |_| Ok(number.clone())))
}

/// The step of an op that runs the region at the position that `choose` gives, and has what that
/// yields as its results.
pub(crate) fn choice(
    plan: &mut Planner,
    choose: impl Fn(&Evaluator) -> Evaluated<usize> + 'static,
) -> Evaluated<Step> {
    let (regions, results) = (plan.choices(), plan.results());
    Ok(Step::new(move |run| {
        let yielded = regions[choose(run)?].run(run)?;
        run.pass(yielded, &results);
        Ok(())
    }))
}

/// Runs a region that computes one value from `arguments`.
pub(crate) fn compute(
    run: &mut Evaluator,
    body: &Body,
    arguments: impl IntoIterator<Item = Datum>,
) -> Evaluated<Datum> {
    run.set_all(body.arguments(), arguments);
    let yielded = body.run(run)?.first();
    let yielded = yielded.ok_or_else(|| Fault::unsupported("has a region that yields nothing"))?;
    Ok(run.take(*yielded))
}

/// A loop whose body gets a counter and then the values that are carried along.
pub(crate) struct CountedLoop {
    inits: Vec<Slot>,
    body: Body,
    /// The arguments of the body that hold the carried values once the loop has ended.
    finals: Vec<Slot>,
    results: Vec<Slot>,
}

impl CountedLoop {
    pub fn new(plan: &mut Planner, inits: &[Value]) -> Self {
        let body = plan.region(plan.op().regions(plan.context())[0]);
        let finals = body.arguments()[1..].iter().map(|slot| slot.emptied()).collect();
        Self { inits: plan.operands_of(inits), body, finals, results: plan.results() }
    }

    /// The counter has `width` bits, but does not wrap: the loop ends when it would pass `upper`.
    pub fn run(&self, run: &mut Evaluator, width: u32, bounds: [i128; 3]) -> Evaluated {
        let [lower, upper, step] = bounds;
        check_step(step)?;
        let (counter, carried) = (self.body.arguments()[0], &self.body.arguments()[1..]);
        run.pass(&self.inits, carried);
        let mut count = lower;
        while count < upper {
            run.set(counter, Datum::int(width, count as i64));
            let yielded = self.body.run(run)?;
            run.pass(yielded, carried);
            count += step;
        }
        run.pass(&self.finals, &self.results);
        Ok(())
    }
}

fn check_step(step: i128) -> Evaluated {
    if step > 0 {
        return Ok(());
    }
    Err(Fault::undefined(format_args!("has the step {step}, which is not positive")))
}

/// Sets `counters` to each point of a grid in row-major order, and calls `visit`.
pub(crate) fn for_each_point(
    run: &mut Evaluator,
    counters: &[Slot],
    [lower, upper, steps]: [&[i64]; 3],
    mut visit: impl FnMut(&mut Evaluator) -> Evaluated,
) -> Evaluated {
    let mut trips = Vec::new();
    for ((&lower, &upper), &step) in lower.iter().zip(upper).zip(steps) {
        check_step(step.into())?;
        let count = if lower < upper { upper.abs_diff(lower).div_ceil(step as u64) } else { 0 };
        trips.push(i64::try_from(count).unwrap_or(i64::MAX));
    }
    odsgen_runtime::evaluate::for_each_index(&trips, |numbers| {
        for (dimension, &counter) in counters.iter().enumerate() {
            let distance = numbers[dimension].wrapping_mul(steps[dimension]);
            run.set(counter, Datum::index(lower[dimension].wrapping_add(distance)));
        }
        visit(run)
    })
}
