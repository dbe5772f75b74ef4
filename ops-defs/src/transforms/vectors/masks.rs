//! Spells the ops that make masks and steps as constants, or as masks of one dimension.

use super::*;
use crate::dialects::arith::{CmpIOp, CmpIPredicate, ConstantOp};

/// Adds the patterns that turn `vector.constant_mask` into a constant, and `vector.create_mask`
/// into selections of one-dimensional masks.
pub fn populate_mask_lowering(patterns: &mut Patterns) {
    add_patterns!(patterns, {
        "CreateMaskOpLowering" => created,
        "ConstantMaskOpLowering" => constant,
    });
}

/// Adds the pattern that turns a `vector.step` of fixed length into a constant.
pub fn populate_step_lowering(patterns: &mut Patterns) {
    add_patterns!(patterns, { "StepToArithConstantOpRewrite" => step });
}

fn created(cx: &mut Rewriter, op: CreateMaskOp) -> Option<()> {
    let (bounds, shape) = (op.operands(cx).to_vec(), dims(cx, op.result(cx)));
    let rows = unrolled_rows(&shape).filter(|_| shape.len() > 1)?;
    let on = build::create_mask(cx, &shape[1..], &bounds[1..]);
    let [off, start] = [on, op.result(cx)].map(|like| build::splat(cx, like.ty(cx), 0));
    let mask = fill_rows(cx, start, rows, &mut |cx, at| {
        let index = ConstantOp::create_index(cx, at);
        let is_on = CmpIOp::builder(CmpIPredicate::Slt, index, bounds[0]).build(cx).result(cx);
        build::select(cx, Some(is_on), on, off)
    });
    replace(cx, op, mask)
}

/// Ends a pattern by replacing `op` with a constant, whose elements `element` gives.
fn by_table(cx: &mut Rewriter, op: Op, element: &dyn Fn(Vec<i64>) -> i64) -> Option<()> {
    let result = op.results(cx)[0];
    when(!is_scalable(cx, result) && count(&dims(cx, result))? <= 64 * MOST_COPIES)?;
    let elements = Vec::from_iter(places(shape_of(cx, result)).map(element));
    let table = cx.dense_i64_attr(result.ty(cx), &elements)?;
    let constant = ConstantOp::builder(table).build(cx).result(cx);
    replace(cx, op, constant)
}

fn constant(cx: &mut Rewriter, op: ConstantMaskOp) -> Option<()> {
    let (bounds, shape) = (op.mask_dim_sizes(cx).to_vec(), dims(cx, op.result(cx)));
    // The folder has dealt with masks that are the same everywhere.
    when(!shape.is_empty())?;
    if !is_scalable(cx, op.result(cx)) {
        return by_table(cx, *op, &|at| {
            at.iter().zip(&bounds).all(|(at, bound)| at < bound).into()
        });
    }
    unrolled_rows(&shape)?;
    let on = build::constant_mask(cx, &shape[1..], &bounds[1..]);
    let start = build::splat(cx, op.result(cx).ty(cx), 0);
    let mask = fill_rows(cx, start, bounds[0], &mut |_, _| on);
    replace(cx, op, mask)
}

fn step(cx: &mut Rewriter, op: StepOp) -> Option<()> {
    by_table(cx, *op, &|at| at[0])
}
