//! What the ops compute. A map that overflows gives poison, and one that divides by zero is a
//! fault.

use odsgen_runtime::evaluate::{
    Datum, Evaluated, Evaluator, Fault, NumberType, Planner, Slot, Step, concrete_shape,
    for_each_index,
};
use odsgen_runtime::{AffineExpr, AffineMap, AffineOperator, Op, Value};

use super::*;
use crate::dialects::evaluation::{CountedLoop, MixedSlots, choice, evaluations, for_each_point};
use crate::dialects::shaped::evaluate::transfer;

evaluations! {
    AffineApplyOp => |op, plan| extreme(plan, op.map(plan.context()), i64::min);
    AffineMinOp => |op, plan| extreme(plan, op.map(plan.context()), i64::min);
    AffineMaxOp => |op, plan| extreme(plan, op.map(plan.context()), i64::max);
    AffineDelinearizeIndexOp => delinearize;
    AffineLinearizeIndexOp => linearize;
    AffineForOp => counted;
    AffineParallelOp => parallel;
    AffineIfOp => conditional;
    AffineLoadOp => load;
    AffineStoreOp => store;
    AffineVectorLoadOp => load_vector;
    AffineVectorStoreOp => store_vector;
    AffinePrefetchOp => |_, _| Ok(Step::nothing());
    AffineDmaStartOp => start_transfer;
    AffineDmaWaitOp => |_, _| Ok(Step::nothing());
}

const ADDRESS: &str = "an address";
const BOUND: &str = "the bounds of a loop";

/// Expressions, with the slots of their dimensions and symbols.
struct AppliedMap {
    op: Op,
    dims: usize,
    results: Vec<AffineExpr>,
    inputs: Vec<Slot>,
}

impl AppliedMap {
    fn new(plan: &mut Planner, map: &AffineMap, operands: &[Value]) -> Self {
        let (dims, results) = (map.dims as usize, map.results.clone());
        Self { op: plan.op(), dims, results, inputs: plan.slots(operands) }
    }

    /// An index, or something undefined.
    fn value_of(&self, run: &Evaluator, expr: &AffineExpr) -> Evaluated<Datum> {
        let (operator, lhs, rhs) = match expr {
            AffineExpr::Constant(value) => return Ok(Datum::index(*value)),
            AffineExpr::Dim(position) => {
                return Ok(run.get(self.inputs[*position as usize]).clone());
            }
            AffineExpr::Symbol(position) => {
                return Ok(run.get(self.inputs[self.dims + *position as usize]).clone());
            }
            AffineExpr::Binary(operator, lhs, rhs) => (*operator, lhs, rhs),
        };
        let (lhs, rhs) = (self.value_of(run, lhs)?, self.value_of(run, rhs)?);
        if !matches!(operator, AffineOperator::Add | AffineOperator::Mul) {
            let divisor = rhs.decide("a divisor")?;
            if divisor == 0 || (divisor < 0 && operator == AffineOperator::Mod) {
                return Err(Fault::undefined(format_args!("divides {lhs} by {divisor}")));
            }
        }
        Ok(match (lhs.as_i64(), rhs.as_i64()) {
            (Some(a), Some(b)) => {
                operator.apply(a, b).map_or(Datum::undefined(self.op), Datum::index)
            }
            (None, _) => lhs,
            (_, None) => rhs,
        })
    }

    /// All results, which decide `role`.
    fn decide(&self, run: &Evaluator, role: &str) -> Evaluated<Vec<i64>> {
        self.results.iter().map(|result| self.value_of(run, result)?.decide(role)).collect()
    }
}

fn extreme(plan: &mut Planner, map: &AffineMap, pick: fn(i64, i64) -> i64) -> Evaluated<Step> {
    let map = AppliedMap::new(plan, map, plan.op().operands(plan.context()));
    Ok(plan.value(move |run| {
        let mut best = None;
        for result in &map.results {
            let result = map.value_of(run, result)?;
            let Some(value) = result.as_i64() else { return Ok(result) };
            best = Some(best.map_or(value, |best| pick(best, value)));
        }
        Ok(best.map_or(Datum::undefined(map.op), Datum::index))
    }))
}

/// The sizes of the digits of an index.
struct Basis {
    /// That of the first digit, if it has a limit.
    outer: Option<i64>,
    inner: Vec<i64>,
}

impl Basis {
    /// `None` if a size is undefined or not positive.
    fn read(run: &Evaluator, sizes: &MixedSlots, digit_count: usize) -> Option<Self> {
        let mut inner = sizes.get(run, "a basis").ok()?;
        if inner.iter().any(|&size| size <= 0) {
            return None;
        }
        let outer = (inner.len() == digit_count && digit_count > 0).then(|| inner.remove(0));
        Some(Self { outer, inner })
    }

    fn allows_first(&self, digit: i64) -> bool {
        self.outer.is_none_or(|size| (0..size).contains(&digit))
    }

    /// `None` if the index is beyond the limit of the first digit.
    fn split(&self, mut index: i64) -> Option<Vec<i64>> {
        let mut digits = vec![0; self.inner.len() + 1];
        for (digit, &size) in digits[1..].iter_mut().zip(&self.inner).rev() {
            *digit = index.rem_euclid(size);
            index = index.div_euclid(size);
        }
        digits[0] = index;
        self.allows_first(index).then_some(digits)
    }

    /// `None` if it overflows, or if digits that were promised to be within their sizes are not.
    fn join(&self, digits: &[i64], is_disjoint: bool) -> Option<i64> {
        let Some((&first, others)) = digits.split_first() else { return Some(0) };
        let mut index = first;
        let mut are_within = self.allows_first(first);
        for (&digit, &size) in others.iter().zip(&self.inner) {
            are_within &= (0..size).contains(&digit);
            index = index.checked_mul(size)?.checked_add(digit)?;
        }
        (are_within || !is_disjoint).then_some(index)
    }
}

fn delinearize(op: AffineDelinearizeIndexOp, plan: &mut Planner) -> Evaluated<Step> {
    let cx = plan.context();
    let sizes = MixedSlots::new(plan, op.static_basis(cx), op.dynamic_basis(cx));
    let (index, results) = (plan.slot(op.linear_index(cx)), plan.results());
    Ok(Step::new(move |run| {
        let basis = Basis::read(run, &sizes, results.len());
        match basis.and_then(|basis| basis.split(run.get(index).as_i64()?)) {
            Some(digits) => run.set_all(&results, digits.into_iter().map(Datum::index)),
            None => run.set_all(&results, std::iter::repeat(Datum::undefined(*op))),
        }
        Ok(())
    }))
}

fn linearize(op: AffineLinearizeIndexOp, plan: &mut Planner) -> Evaluated<Step> {
    let cx = plan.context();
    let sizes = MixedSlots::new(plan, op.static_basis(cx), op.dynamic_basis(cx));
    let (digits, is_disjoint) = (plan.slots(op.multi_index(cx)), op.disjoint(cx));
    let index = move |run: &Evaluator| {
        let digits = run.decide_all(&digits, "an index").ok()?;
        Basis::read(run, &sizes, digits.len())?.join(&digits, is_disjoint)
    };
    Ok(plan.value(move |run| Ok(index(run).map_or(Datum::undefined(*op), Datum::index))))
}

fn counted(op: AffineForOp, plan: &mut Planner) -> Evaluated<Step> {
    let cx = plan.context();
    let lower = AppliedMap::new(plan, op.lower_bound_map(cx), op.lower_bound_operands(cx));
    let upper = AppliedMap::new(plan, op.upper_bound_map(cx), op.upper_bound_operands(cx));
    let (step, looping) = (op.step(cx), CountedLoop::new(plan, op.inits(cx)));
    Ok(Step::new(move |run| {
        let lower = lower.decide(run, BOUND)?.into_iter().max().unwrap_or(0);
        let upper = upper.decide(run, BOUND)?.into_iter().min().unwrap_or(0);
        looping.run(run, 64, [lower, upper, step].map(i128::from))
    }))
}

/// The one that `pick` prefers in each group of `values`.
fn per_group(mut values: &[i64], groups: &[i64], pick: fn(i64, i64) -> i64) -> Vec<i64> {
    let best_of_next =
        |&count: &i64| values.split_off(..count as usize)?.iter().copied().reduce(pick);
    groups.iter().filter_map(best_of_next).collect()
}

fn parallel(op: AffineParallelOp, plan: &mut Planner) -> Evaluated<Step> {
    let cx = plan.context();
    let [(lower, lower_groups), (upper, upper_groups)] =
        op.bounds(cx).map(|side| (AppliedMap::new(plan, side.map, side.operands), side.groups));
    let (steps, kinds): (_, Vec<_>) = (op.steps(cx), op.kinds(cx).collect());
    let mut identities = Vec::new();
    for (kind, result) in kinds.iter().zip(op.results(cx)) {
        identities.push(kind.identity(*op, NumberType::of(cx, result.ty(cx))?));
    }
    let (body, results) = (plan.region(op.region(cx)), plan.results());
    Ok(Step::new(move |run| {
        let lower = per_group(&lower.decide(run, BOUND)?, &lower_groups, i64::max);
        let upper = per_group(&upper.decide(run, BOUND)?, &upper_groups, i64::min);
        run.set_all(&results, identities.iter().cloned());
        for_each_point(run, body.arguments(), [&lower, &upper, &steps], |run| {
            let parts = body.run(run)?;
            for ((&total, &part), kind) in results.iter().zip(parts).zip(&kinds) {
                let combined = kind.combine(*op, run.get(total), run.get(part))?;
                run.set(total, combined);
            }
            Ok(())
        })
    }))
}

fn conditional(op: AffineIfOp, plan: &mut Planner) -> Evaluated<Step> {
    let cx = plan.context();
    let set = op.condition(cx).as_integer_set(cx);
    let set = set.ok_or_else(|| Fault::unsupported("has no integer set"))?;
    let (sides, are_equalities): (Vec<_>, Vec<_>) = set.constraints.iter().cloned().unzip();
    let map = AffineMap::new(set.dims, set.symbols, sides);
    let sides = AppliedMap::new(plan, &map, Op::from(op).operands(cx));
    choice(plan, move |run| {
        let holds = |(side, &is_equality): (i64, &bool)| side == 0 || (side > 0 && !is_equality);
        let all_hold = sides.decide(run, "a branch")?.into_iter().zip(&are_equalities).all(holds);
        Ok(usize::from(!all_hold))
    })
}

fn load(op: AffineLoadOp, plan: &mut Planner) -> Evaluated<Step> {
    let cx = plan.context();
    let memref = plan.slot(op.memref(cx));
    let address = AppliedMap::new(plan, op.map(cx), op.indices(cx));
    Ok(plan.value(move |run| run.get(memref).buffer()?.load(&address.decide(run, ADDRESS)?)))
}

fn store(op: AffineStoreOp, plan: &mut Planner) -> Evaluated<Step> {
    let cx = plan.context();
    let (value, memref) = (plan.slot(op.value(cx)), plan.slot(op.memref(cx)));
    let address = AppliedMap::new(plan, op.map(cx), op.indices(cx));
    Ok(Step::new(move |run| {
        run.get(memref).buffer()?.store(&address.decide(run, ADDRESS)?, run.get(value).clone())
    }))
}

/// `start`, moved by `lane` along its last dimensions.
fn lane_address(start: &[i64], lane: &[i64]) -> Vec<i64> {
    let mut indices = start.to_vec();
    for (index, &distance) in indices.iter_mut().rev().zip(lane.iter().rev()) {
        *index = index.saturating_add(distance);
    }
    indices
}

fn load_vector(op: AffineVectorLoadOp, plan: &mut Planner) -> Evaluated<Step> {
    let cx = plan.context();
    let (memref, shape) =
        (plan.slot(op.memref(cx)), concrete_shape(cx, op.result(cx).ty(cx), &[])?);
    let address = AppliedMap::new(plan, op.map(cx), op.indices(cx));
    Ok(plan.value(move |run| {
        let start = address.decide(run, ADDRESS)?;
        let vector = run.build_array(&shape, |run, lane| {
            run.get(memref).buffer()?.load(&lane_address(&start, lane))
        });
        vector.map(Datum::from)
    }))
}

fn store_vector(op: AffineVectorStoreOp, plan: &mut Planner) -> Evaluated<Step> {
    let cx = plan.context();
    let (value, memref) = (plan.slot(op.value(cx)), plan.slot(op.memref(cx)));
    let address = AppliedMap::new(plan, op.map(cx), op.indices(cx));
    Ok(Step::new(move |run| {
        run.spend(run.get(value).array()?.elements().len() as u64)?;
        let (vector, buffer) = (run.get(value).array()?, run.get(memref).buffer()?);
        let start = address.decide(run, ADDRESS)?;
        for_each_index(vector.shape(), |lane| {
            buffer.store(&lane_address(&start, lane), vector.get(lane)?.clone())
        })
    }))
}

fn start_transfer(op: AffineDmaStartOp, plan: &mut Planner) -> Evaluated<Step> {
    let parts = dma::split(plan.context(), *op, &dma::START_MAPS);
    let (addresses, counts) = parts.map_err(|error| Fault::unsupported(error.message()))?;
    let [source, target] = [0, 1].map(|position| {
        let (map, operands) = addresses[position];
        (plan.slot(operands[0]), AppliedMap::new(plan, map, &operands[1..]))
    });
    let counts = plan.slots(counts);
    Ok(Step::new(move |run| {
        let (from, to) = (source.1.decide(run, ADDRESS)?, target.1.decide(run, ADDRESS)?);
        transfer(run, (source.0, &from), (target.0, &to), &counts)
    }))
}
