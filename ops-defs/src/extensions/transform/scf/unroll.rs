//! `transform.loop.unroll`.

use odsgen_runtime::interfaces::LoopLikeOpImpl;
use odsgen_runtime::prelude::*;

use super::LoopUnrollOp;
use crate::dialects::arith::{AddIOp, ConstantOp, DivUIOp, MulIOp, RemSIOp, SubIOp};
use crate::dialects::scf::ForOp;

/// The most ops that unrolling one loop may make.
const MAX_NEW_OPS: usize = 1 << 23;

impl ApplyToOne for LoopUnrollOp {
    type Target = Op;

    fn covers(self, cx: &Context, target: Op) -> bool {
        target.name(cx) != "affine.for"
    }

    fn apply_to_one(self, cx: &mut Rewriter, target: Op) -> Outcome {
        let target: ForOp = target
            .cast(cx)
            .ok_or_else(|| cx.silenceable("failed to unroll, incorrect type of payload"))?;
        let factor = self.factor(cx);
        if target.walk(cx).count().saturating_mul(factor as usize) > MAX_NEW_OPS {
            return Err(cx.silenceable(format_args!(
                "failed to unroll: that would make more than {MAX_NEW_OPS} ops"
            )));
        }
        if target.body(cx).ops_without_terminator(cx).next().is_some() {
            unroll(cx, target, factor)?;
        }
        Ok(())
    }
}

fn unroll(cx: &mut Rewriter, main: ForOp, factor: i64) -> Outcome {
    let step = main.step(cx);
    let (upper, new_step) = match main.constant_bounds(cx).zip(main.trip_count(cx)) {
        Some((_, trips)) if factor == 1 => {
            if trips == 1 {
                main.promote_if_single_iteration(cx);
            }
            return Ok(());
        }
        Some((bounds, trips)) => static_split(cx, main, bounds, trips, factor)?,
        None => dynamic_split(cx, main, factor),
    };
    if upper != main.upper_bound(cx) {
        add_remainder_loop(cx, main, upper);
        main.set_upper_bound(cx, upper);
    }
    main.set_step(cx, new_step);
    repeat_body(cx, main, step, factor);
    main.promote_if_single_iteration(cx);
    Ok(())
}

/// The upper bound and the step of the unrolled loop, where the old ones are constants.
fn static_split(
    cx: &mut Rewriter,
    main: ForOp,
    [lower, upper, step]: [i128; 3],
    trips: u64,
    factor: i64,
) -> Outcome<(Value, Value)> {
    let ty = main.step(cx).ty(cx);
    let (end, stride) =
        (lower + i128::from(trips - trips % factor as u64) * step, step * i128::from(factor));
    if stride >> (ty.bit_width(cx).unwrap_or(64) - u32::from(!main.unsigned_cmp(cx))) != 0 {
        return Err(cx.silenceable(format_args!(
            "failed to unroll: a step of {stride} does not fit '{}'",
            ty.display(cx)
        )));
    }
    let end =
        if end < upper { ConstantOp::create_int(cx, ty, end as i64) } else { main.upper_bound(cx) };
    Ok((end, ConstantOp::create_int(cx, ty, stride as i64)))
}

/// As [`static_split`], computed by new ops before the loop.
fn dynamic_split(cx: &mut Rewriter, main: ForOp, factor: i64) -> (Value, Value) {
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
    (end, MulIOp::builder(step, factor).build(cx).result(cx))
}

/// Adds a copy of the loop that goes on from `start` with the loop's results.
fn add_remainder_loop(cx: &mut Rewriter, main: ForOp, start: Value) {
    let rest = cx.at(InsertPoint::After(*main), |cx| cx.clone_op(main, &mut Mapping::new()));
    let results = main.results(cx).to_vec();
    rest.set_lower_bound(cx, start);
    for (&old, new) in results.iter().zip(rest.results(cx).to_vec()) {
        cx.replace_uses(old, new);
    }
    rest.set_init_args(cx, &results);
    rest.promote_if_single_iteration(cx);
}

/// Follows the body with `factor - 1` copies, each one `step` further than the last.
fn repeat_body(cx: &mut Rewriter, main: ForOp, step: Value, factor: i64) {
    let mut ops: Vec<_> = main.body(cx).ops(cx).collect();
    let Some(terminator) = ops.pop() else { return };
    let (counter, yielded) = (main.induction_variable(cx), main.yielded(cx).to_vec());
    let mut carried = yielded.clone();
    cx.set_insertion_point(InsertPoint::Before(terminator));
    cx.set_location(main.location(cx));
    for copy in 1..factor {
        let mut mapping = Mapping::new();
        mapping.insert_all(main.iteration_arguments(cx), &carried);
        if counter.is_used(cx) {
            let count = ConstantOp::create_int(cx, step.ty(cx), copy);
            let offset = MulIOp::builder(step, count).build(cx).result(cx);
            mapping.insert(counter, AddIOp::builder(counter, offset).build(cx).result(cx));
        }
        ops.iter().for_each(|&op| _ = cx.clone_op(op, &mut mapping));
        carried = yielded.iter().map(|&value| mapping.get(value)).collect();
    }
    cx.set_operands(terminator, &carried);
}
