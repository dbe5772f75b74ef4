//! The ops that make masks, and `vector.mask`.

use odsgen_runtime::DYNAMIC;

use super::*;
use crate::dialects::arith::{ConstantOp, MulIOp, SubIOp};

/// Whether a mask is on everywhere, or off everywhere, if one of them is known.
pub(crate) fn known_mask(cx: &Context, mask: Value) -> Option<bool> {
    if let Some(op) = producer::<ConstantMaskOp>(cx, mask) {
        let (bounds, shape) = (op.mask_dim_sizes(cx), shape_of(cx, mask));
        return match bounds.contains(&0) {
            true => Some(false),
            false => (shape.is_empty() || bounds == shape).then_some(true),
        };
    }
    if let Some(op) = producer::<CreateMaskOp>(cx, mask) {
        let mut bounds = op.operands(cx).iter().filter_map(|bound| bound.constant_int(cx));
        return bounds.any(|bound| bound <= 0).then_some(false);
    }
    mask.constant(cx)?.splat_value(cx)?.as_bool(cx)
}

pub(super) fn fold_constant(cx: &mut Rewriter, op: ConstantMaskOp) -> Option<Folded> {
    let all = cx.bool_attr(known_mask(cx, op.result(cx))?);
    cx.dense_attr(op.result(cx).ty(cx), &[all]).map(Folded::Attr)
}

/// The constant that `value` is `vscale` times.
pub(crate) fn vscale_factor(cx: &Context, value: Value) -> Option<i64> {
    let is_scale = |value| producer::<VectorScaleOp>(cx, value).is_some();
    if is_scale(value) {
        return Some(1);
    }
    let product = producer::<MulIOp>(cx, value)?;
    let (lhs, rhs) = (product.lhs(cx), product.rhs(cx));
    when(is_scale(lhs) || is_scale(rhs))?;
    // A larger factor could make the product wrap.
    lhs.constant_int(cx).or(rhs.constant_int(cx)).filter(|&factor| i32::try_from(factor).is_ok())
}

/// Ends a pattern by replacing `op` with a constant mask, whose bounds are cut to its shape.
fn by_constant(cx: &mut Rewriter, op: Op, mut bounds: Vec<i64>) -> Option<()> {
    let shape = dims(cx, op.results(cx)[0]);
    for (at, bound) in bounds.iter_mut().enumerate() {
        *bound = (*bound).clamp(0, shape.get(at).map_or(1, |dim| dim.size));
    }
    let mask = build::constant_mask(cx, &shape, &bounds);
    replace(cx, op, mask)
}

fn by_created(cx: &mut Rewriter, op: Op, bounds: &[Value]) -> Option<()> {
    let mask = build::create_mask(cx, &dims(cx, op.results(cx)[0]), bounds);
    replace(cx, op, mask)
}

pub(super) fn with_constant_bounds(cx: &mut Rewriter, op: CreateMaskOp) -> Option<()> {
    let shape = dims(cx, op.result(cx));
    let known = |(at, &bound): (usize, &Value)| {
        let dim = shape.get(at).unwrap_or(&Dim::UNIT);
        match bound.constant_int(cx) {
            Some(number) => (!dim.scalable || number < 0).then_some(number),
            None => vscale_factor(cx, bound).filter(|&factor| factor >= dim.size),
        }
    };
    let bounds: Option<Vec<_>> = op.operands(cx).iter().enumerate().map(known).collect();
    by_constant(cx, *op, bounds?)
}

pub(super) fn extract(cx: &mut Rewriter, op: ExtractOp) -> Option<()> {
    let (mask, position) = (op.source(cx), op.static_position(cx));
    let (bounds, shape) = (producer::<CreateMaskOp>(cx, mask)?.operands(cx), dims(cx, mask));
    when(position.len() < shape.len())?;
    let is_on = |(at, &index): (usize, &i64)| match (bounds[at].constant_int(cx)?, index) {
        (bound, DYNAMIC) => (bound >= shape[at].size && !shape[at].scalable).then_some(true),
        (bound, _) => Some(index < bound),
    };
    let verdicts = Vec::from_iter(position.iter().enumerate().map(is_on));
    if known_mask(cx, mask) == Some(false) || verdicts.contains(&Some(false)) {
        let none = build::splat(cx, op.result(cx).ty(cx), 0);
        return replace(cx, op, none);
    }
    when(!verdicts.contains(&None))?;
    let rest = bounds[position.len()..].to_vec();
    by_created(cx, *op, &rest)
}

pub(super) fn slice_of_created(cx: &mut Rewriter, op: ExtractStridedSliceOp) -> Option<()> {
    let mut bounds = producer::<CreateMaskOp>(cx, op.source(cx))?.operands(cx).to_vec();
    for (bound, offset) in bounds.iter_mut().zip(op.offsets(cx)) {
        let offset = ConstantOp::create_index(cx, offset);
        *bound = SubIOp::builder(*bound, offset).build(cx).result(cx);
    }
    by_created(cx, *op, &bounds)
}

pub(super) fn slice_of_constant(cx: &mut Rewriter, op: ExtractStridedSliceOp) -> Option<()> {
    let mut bounds = producer::<ConstantMaskOp>(cx, op.source(cx))?.mask_dim_sizes(cx).to_vec();
    bounds.iter_mut().zip(op.offsets(cx)).for_each(|(bound, offset)| *bound -= offset);
    by_constant(cx, *op, bounds)
}

/// Makes the mask that `op` picks these dimensions of, from its first operand, directly.
fn with_dims(cx: &mut Rewriter, op: Op, picked: &[i64]) -> Option<()> {
    let mask = op.operands(cx)[0];
    when(!picked.is_empty())?;
    if let Some(created) = producer::<CreateMaskOp>(cx, mask) {
        return by_created(cx, op, &permuted(created.operands(cx), picked));
    }
    by_constant(cx, op, permuted(producer::<ConstantMaskOp>(cx, mask)?.mask_dim_sizes(cx), picked))
}

pub(super) fn transpose(cx: &mut Rewriter, op: TransposeOp) -> Option<()> {
    let order = op.permutation(cx).to_vec();
    with_dims(cx, *op, &order)
}

pub(super) fn without_trailing_ones(cx: &mut Rewriter, op: ShapeCastOp) -> Option<()> {
    let (mask, kept) = (op.source(cx), dims(cx, op.result(cx)));
    let mut shape = dims(cx, mask);
    while shape.len() > 1 && shape.last() == Some(&Dim::UNIT) {
        shape.pop();
    }
    when(shape == kept)?;
    if let Some(created) = producer::<CreateMaskOp>(cx, mask) {
        let mut dropped = created.operands(cx)[kept.len()..].iter();
        when(dropped.all(|bound| bound.constant_int(cx) == Some(1)))?;
    }
    with_dims(cx, *op, &Vec::from_iter(0..kept.len() as i64))
}

pub(super) fn fold_mask(cx: &mut Rewriter, op: MaskOp) -> Option<Folded> {
    let yielded = op.mask_region(cx).entry(cx)?.last_op(cx)?.operands(cx).to_vec();
    when(yielded.iter().all(|value| value.defining_op(cx) != Some(*op)))?;
    match op.maskable_op(cx) {
        Some(inner) => {
            when(known_mask(cx, op.mask(cx))?)?;
            cx.move_op(inner, InsertPoint::Before(*op));
        }
        None => when(op.passthru(cx).is_none())?,
    }
    Some(Folded::Results(yielded.into_iter().map(FoldResult::Value).collect()))
}

pub(super) fn only_passthru(cx: &mut Rewriter, op: MaskOp) -> Option<()> {
    let (mask, passthru) = (op.mask(cx), op.passthru(cx)?);
    when(op.maskable_op(cx).is_none() && dims(cx, mask) == dims(cx, passthru))?;
    let yielded = op.mask_region(cx).entry(cx)?.last_op(cx)?.operands(cx)[0];
    let chosen = build::select(cx, Some(mask), yielded, passthru);
    replace(cx, op, chosen)
}
