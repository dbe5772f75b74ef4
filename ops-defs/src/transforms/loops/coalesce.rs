//! Turning a perfect nest of loops into one loop.
//!
//! ```text
//! for %i = 0 to 3 {                 for %k = 0 to 12 {
//!   for %j = 0 to 4 {       ==>       %i, %j = delinearize %k into (3, 4)
//!     f(%i, %j)                       f(%i, %j)
//! }}                                }
//! ```
//!
//! Two loops that are both empty could have a positive product of their negative lengths. So where
//! more than one length is not proved to be at least zero, those are clamped.

use odsgen_runtime::AffineExpr::{Dim, Symbol};
use odsgen_runtime::interfaces::LoopLikeOpInterface;
use odsgen_runtime::prelude::*;
use odsgen_runtime::{AffineExpr, AffineMap, Index};

use super::affine::is_huge;
use crate::dialects::affine::{
    self, AffineApplyOp, AffineDelinearizeIndexOp, AffineForOp, AffineMinOp, AppliedMap,
};
use crate::dialects::arith::{self, ConstantOp};
use crate::dialects::scf::{ForOp, replace_by_block};
use crate::interfaces::Bounds;
use crate::transforms::Refused;

/// Joins the loops of the perfect nest that starts at `outermost`, an `scf.for` or an `affine.for`,
/// which stays. Where a loop's bounds depend on an outer one, the loops on each side are joined.
///
/// A loop that carries values must pass them straight on. Affine loops must count from zero in
/// steps of one, and scf loops in signed `index` or in one signed integer type. Loops stay
/// apart if their trips together, or the distance between two bounds, may exceed that type.
pub fn coalesce(cx: &mut Rewriter, outermost: LoopLikeOpInterface) -> Result<(), Refused> {
    let mut nest = vec![outermost];
    while let Some(inner) = only_loop_in(cx, nest[nest.len() - 1]) {
        nest.push(inner);
    }
    let (mut end, mut has_joined) = (nest.len(), false);
    while end > 0 {
        let start = (0..end).find(|&start| can_join(cx, &nest[start..end])).unwrap_or(end - 1);
        let band = &nest[start..end];
        if band.len() > 1 {
            match outermost.is::<ForOp>(cx) {
                true => join_scf(cx, &cast_all(cx, band)),
                false => join_affine(cx, &cast_all(cx, band)),
            }
            has_joined = true;
        }
        end = start;
    }
    match has_joined {
        true => Ok(()),
        false => Err(Refused::op(cx, outermost, "starts no perfect nest of independent loops")),
    }
}

fn cast_all<T: Cast<Op>>(cx: &Context, loops: &[LoopLikeOpInterface]) -> Vec<T> {
    loops.iter().filter_map(|own| own.cast(cx)).collect()
}

fn body(cx: &Context, looping: Op) -> Block {
    looping.regions(cx)[0].blocks(cx)[0]
}

fn only_loop_in(cx: &Context, outer: LoopLikeOpInterface) -> Option<LoopLikeOpInterface> {
    if !outer.is::<ForOp>(cx) && !outer.is::<AffineForOp>(cx) {
        return None;
    }
    let mut ops = body(cx, *outer).ops_without_terminator(cx);
    let inner = ops.next().filter(|inner| inner.name_ident(cx) == outer.name_ident(cx))?;
    ops.next().is_none().then(|| inner.cast(cx))?
}

fn can_join(cx: &Context, band: &[LoopLikeOpInterface]) -> bool {
    let counter_type = |own: &LoopLikeOpInterface| own.induction_variables(cx)[0].ty(cx);
    let has_plain_counter = |own: &LoopLikeOpInterface| match own.cast::<AffineForOp>(cx) {
        Some(op) => op.lower_bound_map(cx).as_constant() == Some(0) && op.step(cx) == 1,
        None => own.cast::<ForOp>(cx).is_some_and(|op| can_normalize(cx, op)),
    };
    let has_fixed_bounds = |own: &LoopLikeOpInterface| {
        let bounds = &own.operands(cx)[..own.operands(cx).len() - own.inits(cx).len()];
        bounds.iter().all(|bound| !bound.is_defined_inside(cx, *band[0]))
    };
    let passes_on = |pair: &[LoopLikeOpInterface]| {
        let (outer, inner) = (pair[0], pair[1]);
        let yielded = body(cx, *outer).last_op(cx).map_or(&[][..], |end| end.operands(cx));
        let carried = outer.iteration_arguments(cx);
        inner.inits(cx) == carried
            && yielded == inner.results(cx)
            && carried.iter().all(|value| value.has_one_use(cx))
            && counter_type(&outer) == counter_type(&inner)
    };
    band.iter().all(|own| has_plain_counter(own) && has_fixed_bounds(own))
        && band.windows(2).all(passes_on)
        && can_count(cx, band, counter_type(&band[0]))
}

/// Whether `(upper - lower) ceildiv step` is the number of trips, as far as constants show.
fn can_normalize(cx: &Context, op: ForOp) -> bool {
    let bounds = [op.lower_bound(cx), op.upper_bound(cx), op.step(cx)];
    let [lower, upper, step] = bounds.map(|bound| bound.constant_int(cx));
    let has_huge_bound = lower.into_iter().chain(upper).any(is_huge);
    let distance = lower.zip(upper).map(|(lower, upper)| upper.abs_diff(lower));
    let has_room = !has_huge_bound && distance.is_none_or(|own| fits(cx, own, bounds[0].ty(cx)));
    // The division by an inner step runs even if that loop is never reached.
    let can_divide = step.is_none_or(|step| step > 0);
    !op.unsigned_cmp(cx) && has_room && can_divide
}

/// Whether a signed counter of this type holds `number`.
fn fits(cx: &Context, number: u64, counter: Type) -> bool {
    let bits = counter.bit_width(cx).unwrap_or(64).clamp(1, 64);
    number >> (bits - 1) == 0
}

/// The number of trips, if it is constant, without its sign: that of an empty loop may be negative.
fn known_length(cx: &Context, looping: LoopLikeOpInterface) -> Option<u64> {
    if let Some(op) = looping.cast::<AffineForOp>(cx) {
        let [bound] = &op.upper_bound_map(cx).results[..] else { return None };
        return bound.evaluate(&[], &[]).map(i64::unsigned_abs);
    }
    let [lower, upper, step] = [0, 1, 2].map(|at| looping.operands(cx)[at].constant_int(cx));
    Some(upper?.abs_diff(lower?).div_ceil(step?.max(1).unsigned_abs()))
}

/// Whether a counter of this type holds the product of the lengths that are known.
fn can_count(cx: &Context, band: &[LoopLikeOpInterface], counter: Type) -> bool {
    let mut lengths = band.iter().filter_map(|&own| known_length(cx, own));
    let total = lengths.try_fold(1u64, u64::checked_mul);
    total.is_some_and(|total| fits(cx, total, counter))
}

/// Clamps the `trips` at zero where their product could otherwise be wrong.
fn clamp(cx: &mut Rewriter, trips: &mut [Value]) {
    let is_doubtful = |cx: &Context, count: Value| match count.ty(cx).is_index(cx) {
        true => !Bounds::are_ordered(cx, 0, count),
        false => count.constant_int(cx).is_none_or(|count| count < 0),
    };
    let doubtful: Vec<_> = (0..trips.len()).filter(|&at| is_doubtful(cx, trips[at])).collect();
    // One negative length makes the product negative or zero, which is right.
    for &at in doubtful.iter().skip(1) {
        let zero = ConstantOp::create_int(cx, trips[at].ty(cx), 0);
        trips[at] = arith::MaxSIOp::builder(trips[at], zero).build(cx).result(cx);
    }
}

/// Computes in `index` with affine ops, and in other types with arith ops.
struct Arithmetic {
    is_index: bool,
}

macro_rules! folded {
    ($cx:expr, $op:ident, $lhs:expr, $rhs:expr) => {{
        let op = arith::$op::builder($lhs, $rhs).build($cx);
        $cx.folded(op)[0]
    }};
}

impl Arithmetic {
    fn affine(cx: &mut Rewriter, expr: AffineExpr, dims: &[Value], symbols: &[Value]) -> Value {
        let index = affine::apply(cx, expr, dims, symbols);
        ConstantOp::materialize(cx, index)
    }

    fn trips(&self, cx: &mut Rewriter, bounds @ [lower, upper, step]: [Value; 3]) -> Value {
        if self.is_index {
            return Self::affine(cx, (Symbol(1) - Symbol(0)).ceil_div(Symbol(2)), &[], &bounds);
        }
        let span = folded!(cx, SubIOp, upper, lower);
        folded!(cx, CeilDivSIOp, span, step)
    }

    fn counter(&self, cx: &mut Rewriter, trip: Value, [lower, _, step]: [Value; 3]) -> Value {
        if self.is_index {
            return Self::affine(cx, Dim(0) * Symbol(1) + Symbol(0), &[trip], &[lower, step]);
        }
        let scaled = folded!(cx, MulIOp, trip, step);
        folded!(cx, AddIOp, scaled, lower)
    }

    fn product(&self, cx: &mut Rewriter, lhs: Value, rhs: Value) -> Value {
        match self.is_index {
            true => Self::affine(cx, Symbol(0) * Symbol(1), &[], &[lhs, rhs]),
            false if lhs.constant_int(cx) == Some(1) => rhs,
            false if rhs.constant_int(cx) == Some(1) => lhs,
            false => arith::MulIOp::builder(lhs, rhs).build(cx).result(cx),
        }
    }

    fn digits(&self, cx: &mut Rewriter, mut number: Value, basis: &[Value]) -> Vec<Value> {
        if self.is_index {
            let sizes: Vec<_> = basis.iter().map(|size| Index::from(size).folded(cx)).collect();
            // A basis must be positive, even that of a loop that never runs.
            let positive = |size: Index| size.constant(cx).map_or(size, |own| own.max(1).into());
            let (fixed, dynamic) = Index::split(&Vec::from_iter(sizes.into_iter().map(positive)));
            let builder = AffineDelinearizeIndexOp::builder(number, &fixed).dynamic_basis(&dynamic);
            let types = vec![cx.index_type(); basis.len()];
            return builder.multi_index_types(&types).build(cx).results(cx).to_vec();
        }
        let mut digits = Vec::new();
        for &size in basis[1..].iter().rev() {
            digits.push(folded!(cx, RemSIOp, number, size));
            number = folded!(cx, DivSIOp, number, size);
        }
        digits.push(number);
        digits.reverse();
        digits
    }
}

fn join_scf(cx: &mut Rewriter, band: &[ForOp]) {
    let (outermost, innermost) = (band[0], band[band.len() - 1]);
    let ty = outermost.step(cx).ty(cx);
    let math = Arithmetic { is_index: ty.is_index(cx) };
    let bounds: Vec<_> =
        band.iter().map(|own| [own.lower_bound(cx), own.upper_bound(cx), own.step(cx)]).collect();
    let trips = cx.at(InsertPoint::Before(*outermost), |cx| {
        let mut trips: Vec<_> = bounds.iter().map(|&own| math.trips(cx, own)).collect();
        clamp(cx, &mut trips);
        let total = trips[1..].iter().fold(trips[0], |all, &own| math.product(cx, all, own));
        let [zero, one] = [0, 1].map(|number| ConstantOp::create_int(cx, ty, number));
        for (position, bound) in [zero, total, one].into_iter().enumerate() {
            cx.set_operand(outermost, position, bound);
        }
        trips
    });

    let old_uses: Vec<Vec<_>> =
        band.iter().map(|own| own.induction_variable(cx).uses(cx).collect()).collect();
    cx.at(InsertPoint::Start(innermost.body(cx)), |cx| {
        let digits = math.digits(cx, outermost.induction_variable(cx), &trips);
        for ((digit, bounds), uses) in digits.into_iter().zip(bounds).zip(old_uses) {
            let counter = math.counter(cx, digit, bounds);
            uses.iter().for_each(|at| cx.set_operand(at.op(), at.index(), counter));
        }
    });
    dissolve(cx, band[1..].iter().map(|&own| *own));
}

/// Replaces each of the loops, whose counters are unused by now, by its body.
fn dissolve(cx: &mut Rewriter, loops: impl DoubleEndedIterator<Item = Op>) {
    for op in loops.rev() {
        let looping = op.cast::<LoopLikeOpInterface>(cx).expect("it is a loop");
        let arguments = [looping.induction_variables(cx), looping.inits(cx)].concat();
        replace_by_block(cx, op, body(cx, op), &arguments);
    }
}

fn join_affine(cx: &mut Rewriter, band: &[AffineForOp]) {
    let outermost = band[0];
    let binary = |cx: &mut Rewriter, expr: AffineExpr, dim: Value, symbol: Value| {
        let builder = AffineApplyOp::builder(&AffineMap::new(1, 1, [expr]));
        builder.map_operands(&[dim, symbol]).build(cx).result(cx)
    };
    let trips = cx.at(InsertPoint::Before(*outermost), |cx| {
        let mut trips: Vec<_> = band.iter().map(|&own| upper_bound(cx, own)).collect();
        clamp(cx, &mut trips);
        let times = |all, &own| binary(cx, Dim(0) * Symbol(0), all, own);
        let total = trips[1..].iter().fold(trips[0], times);
        outermost.set_upper_bound(cx, &AppliedMap::of_index(total));
        trips
    });

    let counter = |cx: &Context, own: AffineForOp| body(cx, *own).arguments(cx)[0];
    let old_uses: Vec<Vec<_>> =
        band.iter().map(|&own| counter(cx, own).uses(cx).collect()).collect();
    cx.at(InsertPoint::Start(body(cx, *outermost)), |cx| {
        let mut rest = counter(cx, outermost);
        for (level, uses) in old_uses.into_iter().enumerate().rev() {
            let mut digit = rest;
            if level > 0 {
                digit = binary(cx, Dim(0) % Symbol(0), rest, trips[level]);
                rest = binary(cx, Dim(0).floor_div(Symbol(0)), rest, trips[level]);
            }
            uses.iter().for_each(|at| cx.set_operand(at.op(), at.index(), digit));
        }
    });
    dissolve(cx, band[1..].iter().map(|&own| *own));
}

fn upper_bound(cx: &mut Rewriter, op: AffineForOp) -> Value {
    let [_, bound] = op.bounds(cx);
    let (map, operands) = (bound.map(), bound.operands());
    match map.results.len() {
        1 => AffineApplyOp::builder(&map).map_operands(&operands).build(cx).result(cx),
        _ => AffineMinOp::builder(&map).operands(&operands).build(cx).result(cx),
    }
}
