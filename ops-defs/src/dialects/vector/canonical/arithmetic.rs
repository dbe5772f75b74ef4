//! Reductions of one element, and sums and comparisons that a vector op decides.

use super::*;
use crate::dialects::arith::{CmpIOp, CmpIPredicate};
use crate::dialects::shaped::element_of;

/// `contract(a, b, 0) + c`  =>  `contract(a, b, c)`
pub(super) fn add_to_contraction<T: Into<Op>>(cx: &mut Rewriter, sum: T) -> Option<()> {
    let sum = sum.into();
    let from_zero = |at: usize| {
        let product = producer::<ContractionOp>(cx, sum.operands(cx)[at])?;
        let start = product.acc(cx).constant(cx)?;
        let start = start.splat_value(cx).unwrap_or(start);
        let is_zero =
            start.as_i64(cx) == Some(0) || start.as_float(cx).is_some_and(|own| own.bits() == 0);
        when(is_zero && product.kind(cx) == CombiningKind::Add)?;
        Some((product, sum.operands(cx)[1 - at]))
    };
    let (product, other) = from_zero(0).or_else(|| from_zero(1))?;
    let (operands, ty) = ([product.lhs(cx), product.rhs(cx), other], other.ty(cx));
    let new = cx.clone_with(product, &operands, &[ty]);
    replace(cx, sum, new.results(cx)[0])
}

/// Whether the arith dialect can combine the elements of `value` so.
pub(crate) fn is_computable(cx: &Context, kind: CombiningKind, value: Value) -> bool {
    let element = element_of(cx, value);
    kind.supports(cx, element) && (!element.is_integer(cx) || element.is_signless_integer(cx))
}

/// The only element of `vector`, or all of them in the shape of `like`.
fn reshaped(cx: &mut Rewriter, vector: Value, like: Value) -> Value {
    match like.ty(cx).is_vector(cx) {
        true => build::shape_cast(cx, vector, &dims(cx, like)),
        false => build::extract(cx, vector, vec![0; shape_of(cx, vector).len()]),
    }
}

pub(super) fn reduce_unit_dims(cx: &mut Rewriter, op: MultiDimReductionOp) -> Option<()> {
    let (source, acc, kind) = (op.source(cx), op.acc(cx), op.kind(cx));
    let reduced = permuted(&dims(cx, source), op.reduction_dims(cx));
    when(reduced.iter().all(|&dim| dim == Dim::UNIT) && is_computable(cx, kind, source))?;
    let (root, mask) = unmask(cx, *op)?;
    let mask = mask.map(|mask| reshaped(cx, mask, acc));
    let term = reshaped(cx, source, acc);
    let total = build::combine(cx, kind, acc, term);
    let result = build::select(cx, mask, total, acc);
    replace(cx, root, result)
}

pub(super) fn reduce_one(cx: &mut Rewriter, op: ReductionOp) -> Option<()> {
    let (source, acc, kind) = (op.vector(cx), op.acc(cx), op.kind(cx));
    when(dims(cx, source).iter().all(|&dim| dim == Dim::UNIT) && is_computable(cx, kind, source))?;
    // With nothing selected and no accumulator, it gives the neutral element.
    when(acc.is_some() || mask_around(cx, *op).is_none())?;
    let (root, mask) = unmask(cx, *op)?;
    let mask = mask.map(|mask| reshaped(cx, mask, op.dest(cx)));
    let mut result = reshaped(cx, source, op.dest(cx));
    if let Some(acc) = acc {
        let total = build::combine(cx, kind, result, acc);
        if let Some(flags) = op.attr(cx, "fastmath").filter(|_| total.ty(cx).is_float(cx)) {
            cx.set_attr(total.defining_op(cx)?, "fastmath", flags);
        }
        result = build::select(cx, mask, total, acc);
    }
    replace(cx, root, result)
}

/// Decides a comparison of `vector.step` with a number that none of its elements passes.
pub(super) fn compare_step(cx: &mut Rewriter, op: CmpIOp) -> Option<()> {
    use CmpIPredicate::*;
    let steps = producer::<StepOp>(cx, op.lhs(cx))?.result(cx);
    let (dim, number) = (dims(cx, steps)[0], op.rhs(cx).constant(cx)?.splat_value(cx)?.as_i64(cx)?);
    let (least, holds) = match op.predicate(cx) {
        Ult | Ne => (dim.size, true),
        Uge | Eq => (dim.size, false),
        Ule => (dim.size - 1, true),
        Ugt => (dim.size - 1, false),
        _ => return None,
    };
    when(!dim.scalable && number >= least)?;
    let answer = build::splat(cx, op.result(cx).ty(cx), holds.into());
    replace(cx, op, answer)
}
