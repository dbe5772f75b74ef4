//! Does elementwise work first, and rearranges its result, so that the work is on fewer elements
//! and the rearrangement meets its user.
//!
//! ```text
//! addf (broadcast %a), (broadcast %b)     =>      broadcast (addf %a, %b)
//! ```

use odsgen_runtime::interfaces::CastOpInterface;

use super::*;
use crate::dialects::arith::ConstantOp;

/// Adds the patterns that move broadcasts and transposes after elementwise ops, and a
/// `vector.extract` before one.
pub fn populate_sink_ops(patterns: &mut Patterns) {
    add_patterns!(patterns, {
        "ReorderElementwiseOpsOnTranspose" => before_transposes,
        "ReorderCastOpsOnBroadcast" => |cx, op: CastOpInterface| before_broadcasts(cx, *op),
        "ReorderElementwiseOpsOnBroadcast" => before_broadcasts,
        "ExtractOpFromElementwise" => on_part,
    });
}

fn before_transposes(cx: &mut Rewriter, op: Op) -> Option<()> {
    when(is_mappable(cx, op))?;
    let first = op.operands(cx).iter().find_map(|&operand| producer::<TransposeOp>(cx, operand))?;
    let (order, mut operands) = (first.permutation(cx).to_vec(), op.operands(cx).to_vec());
    when(operands.iter().all(|&operand| match producer::<TransposeOp>(cx, operand) {
        Some(other) => other.permutation(cx) == order,
        None => operand.constant(cx).is_some(),
    }))?;
    for operand in &mut operands {
        if let Some(transpose) = producer::<TransposeOp>(cx, *operand) {
            *operand = transpose.vector(cx);
        } else if operand.ty(cx).is_vector(cx) {
            *operand = build::transpose(cx, *operand, &inverse(&order));
        }
    }
    let computed = remapped(cx, op, &operands, first.vector(cx));
    let turned = build::transpose(cx, computed, &order);
    replace(cx, op, turned)
}

fn before_broadcasts(cx: &mut Rewriter, op: Op) -> Option<()> {
    // `vector.fma` takes no scalars.
    when(is_mappable(cx, op) && !op.is::<FMAOp>(cx))?;
    let source = |wide: &Value| Some(producer::<BroadcastOp>(cx, *wide)?.source(cx));
    let sample = op.operands(cx).iter().find_map(source)?;
    let shaped = |operand| sample.ty(cx).with_element_type(cx, element_of(cx, operand));
    let narrow = |operand: &Value| match source(operand) {
        Some(own) => (own.ty(cx) == shaped(own)).then_some(FoldResult::Value(own)),
        None => {
            let (number, ty) = (operand.constant(cx)?.splat_value(cx)?, shaped(*operand));
            if ty.is_vector(cx) { cx.dense_attr(ty, &[number]) } else { Some(number) }
                .map(FoldResult::Attr)
        }
    };
    let narrow: Vec<_> = op.operands(cx).iter().map(narrow).collect::<Option<_>>()?;
    let operands = Vec::from_iter(narrow.into_iter().map(|operand| match operand {
        FoldResult::Value(value) => value,
        FoldResult::Attr(number) => ConstantOp::builder(number).build(cx).result(cx),
    }));
    let computed = remapped(cx, op, &operands, sample);
    let wide = build::broadcast(cx, computed, &dims(cx, op.results(cx)[0]));
    replace(cx, op, wide)
}

fn on_part(cx: &mut Rewriter, extract: ExtractOp) -> Option<()> {
    let (whole, position) = (extract.source(cx), extract.position(cx));
    let op = whole.defining_op(cx).filter(|&op| is_mappable(cx, op) && !op.is::<FMAOp>(cx))?;
    let mut operands = op.operands(cx).to_vec();
    let ty = operands.first()?.ty(cx);
    when(whole.has_one_use(cx) && operands.iter().all(|operand| operand.ty(cx) == ty))?;
    when(extract.dynamic_position(cx).is_empty() && op.is_effect_free(cx))?;
    when(position.len() + dims(cx, extract.result(cx)).len() == dims(cx, whole).len())?;
    cx.set_insertion_point(InsertPoint::Before(op));
    for operand in &mut operands {
        *operand = build::extract(cx, *operand, &position[..]);
    }
    let part = remapped(cx, op, &operands, operands[0]);
    replace(cx, extract, part)?;
    cx.erase_op(op);
    Some(())
}
