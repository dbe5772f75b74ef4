//! Unrolling an `scf.for`.

use odsgen_runtime::BigInt;
use odsgen_runtime::interfaces::LoopLikeOpInterface;
use odsgen_runtime::prelude::*;

use crate::dialects::arith::{
    AddIOp, CmpIOp, CmpIPredicate, ConstantOp, DivUIOp, MaxSIOp, MaxUIOp, MulIOp, RemSIOp,
    SelectOp, SubIOp,
};
use crate::dialects::scf::ForOp;
use crate::transforms::Refused;

/// The upper bound and the step of the unrolled loop.
struct Split {
    end: Value,
    stride: Value,
}

/// Makes each iteration of a loop do the work of `factor`.
///
/// The loop stops at the end of its last whole round, and a copy of the old loop does what is left.
/// A loop that ends up with one iteration gives way to its body, so `target` may be erased. For a
/// factor of 3:
///
/// ```text
/// scf.for %i = 0 to 8 step 1 {       scf.for %i = 0 to 6 step 3 { f(%i) f(%i + 1) f(%i + 2) }
///   f(%i)                       =>   scf.for %i = 6 to 8 step 1 { f(%i) }
/// }
/// ```
///
/// It refuses a factor of zero, one that would make millions of ops, and one for which the new step
/// is known not to fit the counter's type.
pub fn unroll(cx: &mut Rewriter, target: ForOp, factor: u64) -> Result<(), Refused> {
    ensure_small(cx, *target, factor)?;
    if target.body(cx).ops_without_terminator(cx).next().is_none() {
        return Ok(());
    }
    let known = target.constant_bounds(cx).zip(target.trip_count(cx));
    if let Some((_, trips)) = known
        && factor == 1
    {
        if trips == 1 {
            target.promote_if_single_iteration(cx);
        }
        return Ok(());
    }
    let factor = factor as i64;
    let least_stride = constant_step(cx, target).unwrap_or(1.into()) * factor;
    let step = target.step(cx);
    if least_stride > largest_step(cx, target) {
        let ty = step.ty(cx).display(cx);
        let message = format_args!("a step of {least_stride} does not fit '{ty}'");
        return Err(Refused::new(target.location(cx), message));
    }

    let Split { end, stride } = cx.at(InsertPoint::Before(*target), |cx| match known {
        Some((bounds, trips)) => static_split(cx, target, bounds, trips, factor),
        None if can_count_trips(cx, target) => split_by_trips(cx, target, factor),
        None => guarded_split(cx, target, factor),
    });
    if end != target.upper_bound(cx) {
        add_remainder_loop(cx, target, end).promote_if_single_iteration(cx);
        target.set_upper_bound(cx, end);
    }
    target.set_step(cx, stride);
    repeat_body(cx, target.cast(cx).expect("it is a loop"), factor, |cx, counter, copy| {
        let count = ConstantOp::create_int(cx, step.ty(cx), copy);
        let offset = MulIOp::builder(step, count).build(cx).result(cx);
        AddIOp::builder(counter, offset).build(cx).result(cx)
    });
    target.promote_if_single_iteration(cx);
    Ok(())
}

/// Refuses a factor of zero, and one that would make millions of ops.
pub(super) fn ensure_small(cx: &Context, target: Op, factor: u64) -> Result<(), Refused> {
    let location = target.location(cx);
    if factor == 0 {
        return Err(Refused::new(location, "the factor must be positive"));
    }
    // The loop and its terminator are not copied, but each copy may get three ops for its counter.
    let (each, room) = (target.walk(cx).count() as u64 + 1, cx.room_for_ops());
    if each.saturating_mul(factor) > room as u64 {
        let message =
            format_args!("that would make more than the {room} ops that there is room for");
        return Err(Refused::new(location, message));
    }
    Ok(())
}

fn counter_width(cx: &Context, main: ForOp) -> u32 {
    main.step(cx).ty(cx).bit_width(cx).unwrap_or(64)
}

fn largest_step(cx: &Context, main: ForOp) -> BigInt {
    let sign_bits = u32::from(!main.unsigned_cmp(cx));
    (BigInt::from(1) << counter_width(cx, main).saturating_sub(sign_bits)) - 1
}

/// The step, if it is a positive constant.
fn constant_step(cx: &Context, main: ForOp) -> Option<BigInt> {
    let mut step = main.step(cx).constant(cx)?.as_big_int(cx)?;
    if main.unsigned_cmp(cx) {
        step &= largest_step(cx, main);
    }
    (step > BigInt::ZERO).then_some(step)
}

/// For a loop whose bounds are constants.
fn static_split(
    cx: &mut Rewriter,
    main: ForOp,
    [lower, upper, step]: [i128; 3],
    trips: u64,
    factor: i64,
) -> Split {
    let ty = main.step(cx).ty(cx);
    let end = lower + i128::from(trips - trips % factor as u64) * step;
    let end =
        if end < upper { ConstantOp::create_int(cx, ty, end as i64) } else { main.upper_bound(cx) };
    let stride = ConstantOp::create_int(cx, ty, (step * i128::from(factor)) as i64);
    Split { end, stride }
}

/// Whether [`split_by_trips`] is right for all inputs. From zero in steps of one, a negative count
/// of trips leaves both loops empty; and the size of a dimension is neither negative nor huge.
fn can_count_trips(cx: &Context, main: ForOp) -> bool {
    let starts_at_zero = main.lower_bound(cx).constant_int(cx) == Some(0);
    let producer = main.upper_bound(cx).defining_op(cx);
    let ends_at_size = producer.is_some_and(|op| op.implements(cx, "ShapedDimOpInterface"));
    let Some(step) = constant_step(cx, main) else { return false };
    starts_at_zero && !main.unsigned_cmp(cx) && (step == 1.into() || ends_at_size)
}

/// Rounds the number of trips down to a multiple of `factor`, with the ops that LLVM uses.
fn split_by_trips(cx: &mut Rewriter, main: ForOp, factor: i64) -> Split {
    let (lower, upper, step) = (main.lower_bound(cx), main.upper_bound(cx), main.step(cx));
    let ty = step.ty(cx);
    let span = SubIOp::builder(upper, lower).build(cx).result(cx);
    let one = ConstantOp::create_int(cx, ty, 1);
    let slack = SubIOp::builder(step, one).build(cx).result(cx);
    let padded = AddIOp::builder(span, slack).build(cx).result(cx);
    let trips = DivUIOp::builder(padded, step).build(cx).result(cx);
    let factor = ConstantOp::create_int(cx, ty, factor);
    let left_over = RemSIOp::builder(trips, factor).build(cx).result(cx);
    let unrolled = SubIOp::builder(trips, left_over).build(cx).result(cx);
    let covered = MulIOp::builder(unrolled, step).build(cx).result(cx);
    let end = AddIOp::builder(lower, covered).build(cx).result(cx);
    let stride = MulIOp::builder(step, factor).build(cx).result(cx);
    Split { end, stride }
}

/// Takes as many whole strides as lie between the bounds. The span is clamped at zero and read as
/// unsigned, and the end never passes the upper bound, so nothing overflows. If a step that is only
/// known at run time gives a stride that does not fit, the second loop does all the work.
fn guarded_split(cx: &mut Rewriter, main: ForOp, factor: i64) -> Split {
    let (lower, upper, step) = (main.lower_bound(cx), main.upper_bound(cx), main.step(cx));
    let ty = step.ty(cx);
    let top = if main.unsigned_cmp(cx) {
        MaxUIOp::builder(upper, lower).build(cx).result(cx)
    } else {
        MaxSIOp::builder(upper, lower).build(cx).result(cx)
    };
    let mut span = SubIOp::builder(top, lower).build(cx).result(cx);
    let times = ConstantOp::create_int(cx, ty, factor);
    let mut stride = MulIOp::builder(step, times).build(cx).result(cx);
    if constant_step(cx, main).is_none() {
        let limit = cx.wide_int_attr(ty, &(largest_step(cx, main) / factor));
        let limit = ConstantOp::builder(limit).build(cx).result(cx);
        let fits = CmpIOp::builder(CmpIPredicate::Ule, step, limit).build(cx).result(cx);
        let zero = ConstantOp::create_int(cx, ty, 0);
        span = SelectOp::builder(fits, span, zero).build(cx).result(cx);
        stride = SelectOp::builder(fits, stride, step).build(cx).result(cx);
    }
    let rounds = DivUIOp::builder(span, stride).build(cx).result(cx);
    let covered = MulIOp::builder(rounds, stride).build(cx).result(cx);
    let end = AddIOp::builder(lower, covered).build(cx).result(cx);
    Split { end, stride }
}

/// Adds a copy of the loop that goes on from `start` with the loop's results.
pub(super) fn add_remainder_loop(cx: &mut Rewriter, main: ForOp, start: Value) -> ForOp {
    let rest = cx.at(InsertPoint::After(*main), |cx| cx.clone_op(main, &mut Mapping::new()));
    let results = main.results(cx).to_vec();
    rest.set_lower_bound(cx, start);
    for (&old, new) in results.iter().zip(rest.results(cx).to_vec()) {
        cx.replace_uses(old, new);
    }
    rest.set_init_args(cx, &results);
    rest
}

/// Follows the body with `factor - 1` copies. `counter_of` builds the counter of one from the
/// loop's and from its number.
pub(super) fn repeat_body(
    cx: &mut Rewriter,
    main: LoopLikeOpInterface,
    factor: i64,
    counter_of: impl Fn(&mut Rewriter, Value, i64) -> Value,
) {
    let mut ops: Vec<_> = main.regions(cx)[0].ops(cx).collect();
    let Some(terminator) = ops.pop() else { return };
    let (counter, yielded) = (main.induction_variables(cx)[0], terminator.operands(cx).to_vec());
    let mut carried = yielded.clone();
    cx.at(InsertPoint::Before(terminator), |cx| {
        cx.set_location(main.location(cx));
        for copy in 1..factor {
            let mut mapping = Mapping::new();
            mapping.insert_all(main.iteration_arguments(cx), &carried);
            if counter.is_used(cx) {
                mapping.insert(counter, counter_of(cx, counter, copy));
            }
            for &op in &ops {
                cx.clone_op(op, &mut mapping);
            }
            carried = yielded.iter().map(|&value| mapping.get(value)).collect();
        }
    });
    cx.set_operands(terminator, &carried);
}
