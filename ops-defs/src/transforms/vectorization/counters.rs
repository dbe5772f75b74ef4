//! The counters of the loops, and the affine maps of them, as arithmetic that works on vectors.

use odsgen_runtime::prelude::*;
use odsgen_runtime::{AffineExpr, AffineOperator};

use crate::dialects::affine::{AffineApplyOp, AppliedMap};
use crate::dialects::arith::{
    AddIOp, CmpIOp, CmpIPredicate, ConstantOp, DivSIOp, IntegerOverflowFlags, MulIOp, RemSIOp,
    SubIOp,
};
use crate::dialects::vector::{Dim, build};

/// The counter of one loop in each lane. That of the last loop has only its own dimension.
pub(super) fn counter(cx: &mut Rewriter, lanes: &[Dim], position: usize) -> Value {
    let (numbers, last) = (build::step(cx, lanes[position]), lanes.len() - 1);
    if position == last {
        return numbers;
    }
    let (mut swapped, mut order) = (lanes.to_vec(), Vec::from_iter(0..lanes.len() as i64));
    swapped.swap(position, last);
    order.swap(position, last);
    let repeated = build::broadcast(cx, numbers, &swapped);
    build::transpose(cx, repeated, &order)
}

/// Replaces each `affine.apply` of a block by ops of the arith dialect.
pub(super) fn lower_applies(cx: &mut Rewriter, body: Block) {
    let applies: Vec<AffineApplyOp> = body.ops(cx).filter_map(|op| op.cast(cx)).collect();
    for op in applies {
        let applied = AppliedMap::new(op.map(cx), op.operands(cx));
        let value = cx.at(InsertPoint::Before(*op), |cx| lower(cx, &applied, &applied.results[0]));
        cx.replace_op_with(op, &[value]);
    }
}

/// Every target has a division that rounds to zero, so the others are spelled with that.
fn lower(cx: &mut Rewriter, applied: &AppliedMap, expr: &AffineExpr) -> Value {
    let AffineExpr::Binary(operator, lhs, rhs) = expr else {
        return applied.expand(cx, expr);
    };
    let (lhs, rhs) = (lower(cx, applied, lhs), lower(cx, applied, rhs));
    let add = |cx: &mut Rewriter, lhs, rhs| AddIOp::builder(lhs, rhs).build(cx).result(cx);
    let sub = |cx: &mut Rewriter, lhs, rhs| SubIOp::builder(lhs, rhs).build(cx).result(cx);
    let divide = |cx: &mut Rewriter, lhs| DivSIOp::builder(lhs, rhs).build(cx).result(cx);
    let against_zero = |cx: &mut Rewriter, predicate, value| {
        let zero = ConstantOp::create_index(cx, 0);
        (Some(CmpIOp::builder(predicate, value, zero).build(cx).result(cx)), zero)
    };
    match operator {
        AffineOperator::Add => add(cx, lhs, rhs),
        AffineOperator::Mul => {
            MulIOp::builder(lhs, rhs).overflow_flags(IntegerOverflowFlags::NSW).build(cx).result(cx)
        }
        AffineOperator::Mod => {
            let rest = RemSIOp::builder(lhs, rhs).build(cx).result(cx);
            let (is_negative, _) = against_zero(cx, CmpIPredicate::Slt, rest);
            let raised = add(cx, rest, rhs);
            build::select(cx, is_negative, raised, rest)
        }
        // Below 0, it is -1 - (-1 - a) / b.
        AffineOperator::FloorDiv => {
            let (is_negative, _) = against_zero(cx, CmpIPredicate::Slt, lhs);
            let minus_one = ConstantOp::create_index(cx, -1);
            let mirrored = sub(cx, minus_one, lhs);
            let dividend = build::select(cx, is_negative, mirrored, lhs);
            let quotient = divide(cx, dividend);
            let mirrored = sub(cx, minus_one, quotient);
            build::select(cx, is_negative, mirrored, quotient)
        }
        // Above 0 it is (a - 1) / b + 1, and otherwise -(-a / b).
        AffineOperator::CeilDiv => {
            let (is_low, zero) = against_zero(cx, CmpIPredicate::Sle, lhs);
            let one = ConstantOp::create_index(cx, 1);
            let (negated, lowered) = (sub(cx, zero, lhs), sub(cx, lhs, one));
            let dividend = build::select(cx, is_low, negated, lowered);
            let quotient = divide(cx, dividend);
            let (negated, raised) = (sub(cx, zero, quotient), add(cx, quotient, one));
            build::select(cx, is_low, negated, raised)
        }
    }
}
