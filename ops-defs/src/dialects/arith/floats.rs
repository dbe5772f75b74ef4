//! Folding of float arithmetic.

use std::cmp::Ordering;

use odsgen_runtime::Float;
use odsgen_runtime::prelude::*;

use super::elementwise::fold_each;
use super::numbers::float_of;
use super::*;

/// `a` or `b`, whichever is further in the `wanted` direction. Negative zero counts as less than
/// positive zero.
fn extreme(a: Float, b: Float, wanted: Ordering, nan_wins: bool) -> Float {
    match a.compare(b).map(|order| order.then(b.is_negative().cmp(&a.is_negative()))) {
        Some(order) if order == wanted => a,
        None if a.is_nan() == nan_wins => a,
        _ => b,
    }
}

fn fold(
    cx: &Context,
    op: Op,
    constants: &[Option<Attr>],
    operation: fn(Float, Float) -> Float,
    is_neutral: fn(Float) -> bool,
) -> Option<Folded> {
    if constants[1].and_then(|attr| float_of(cx, attr)).is_some_and(is_neutral) {
        return Some(Folded::Value(op.operands(cx)[0]));
    }
    fold_each(cx, op, constants, |[a, b], _| Some(operation(a.float()?, b.float()?).into()))
}

macro_rules! folders {
    ($($op:ident: $operation:expr, neutral $neutral:expr, idempotent $idempotent:literal;)*) => {$(
        impl Fold for $op {
            fn fold(self, cx: &mut Rewriter, constants: &[Option<Attr>]) -> Option<Folded> {
                if $idempotent && self.lhs(cx) == self.rhs(cx) {
                    return Some(Folded::Value(self.lhs(cx)));
                }
                fold(cx, *self, constants, $operation, $neutral)
            }
        }
    )*};
}

folders! {
    AddFOp: |a, b| a + b, neutral |b| b.is_zero() && b.is_negative(), idempotent false;
    SubFOp: |a, b| a - b, neutral |b| b.is_zero() && !b.is_negative(), idempotent false;
    DivFOp: |a, b| a / b, neutral is_one, idempotent false;
    RemFOp: |a, b| a % b, neutral |_| false, idempotent false;
    MaximumFOp: |a, b| extreme(a, b, Ordering::Greater, true),
        neutral |b| b.is_infinite() && b.is_negative(), idempotent true;
    MinimumFOp: |a, b| extreme(a, b, Ordering::Less, true),
        neutral |b| b.is_infinite() && !b.is_negative(), idempotent true;
    MaxNumFOp: |a, b| extreme(a, b, Ordering::Greater, false),
        neutral Float::is_nan, idempotent true;
    MinNumFOp: |a, b| extreme(a, b, Ordering::Less, false),
        neutral Float::is_nan, idempotent true;
}

impl Fold for MulFOp {
    fn fold(self, cx: &mut Rewriter, constants: &[Option<Attr>]) -> Option<Folded> {
        let is_zero = constants[1].and_then(|attr| float_of(cx, attr)).is_some_and(Float::is_zero);
        if is_zero && self.fastmath(cx).contains(FastMathFlags::NNAN | FastMathFlags::NSZ) {
            return Some(Folded::Value(self.rhs(cx)));
        }
        fold(cx, *self, constants, |a, b| a * b, is_one)
    }
}

fn is_one(value: Float) -> bool {
    value == Float::from_f64(value.kind(), 1.0)
}

impl Fold for NegFOp {
    fn fold(self, cx: &mut Rewriter, constants: &[Option<Attr>]) -> Option<Folded> {
        match self.operand(cx).defining_op(cx).and_then(|op| op.cast::<Self>(cx)) {
            Some(inner) => Some(Folded::Value(inner.operand(cx))),
            None => fold_each(cx, *self, constants, |[a], _| Some((-a.float()?).into())),
        }
    }
}
