//! Conditions, for the patterns of control flow.

// The dialects that use this may be turned off.
#![cfg_attr(not(feature = "dialects"), allow(dead_code))]

use odsgen_runtime::prelude::*;

use super::{AndIOp, ConstantOp, SelectOp, XOrIOp};
use crate::dialects::simplify::{producer, truth_of};

/// Creates `true` or `false`.
pub(crate) fn truth(cx: &mut Rewriter, holds: bool) -> Value {
    ConstantOp::builder(cx.bool_attr(holds)).build(cx).result(cx)
}

/// Creates the negation of a condition.
pub(crate) fn negate(cx: &mut Rewriter, condition: Value) -> Value {
    let holds = truth(cx, true);
    XOrIOp::builder(condition, holds).build(cx).result(cx)
}

/// What `condition` is the negation of.
pub(crate) fn negated(cx: &Context, condition: Value) -> Option<Value> {
    let flip = producer::<XOrIOp>(cx, condition)?;
    truth_of(cx, flip.rhs(cx))?.then(|| flip.lhs(cx))
}

/// One of two values. No op is needed if they are the same.
pub(crate) fn select(
    cx: &mut Rewriter,
    condition: Value,
    if_true: Value,
    if_false: Value,
) -> Value {
    if if_true == if_false {
        return if_true;
    }
    SelectOp::builder(condition, if_true, if_false).build(cx).result(cx)
}

/// Creates `first && second`, which is false where `first` is, even if `second` is poison there.
pub(crate) fn both(cx: &mut Rewriter, first: Value, second: Value) -> Value {
    if may_be_poison(cx, second) {
        let fails = truth(cx, false);
        return select(cx, first, second, fails);
    }
    AndIOp::builder(first, second).build(cx).result(cx)
}

/// How many ops [`may_be_poison`] looks at before it gives up.
const SEARCH_LIMIT: usize = 32;

/// Whether `value` is computed from something that can give poison. Block arguments, and the
/// results of calls and of unknown ops, count as defined.
fn may_be_poison(cx: &Context, value: Value) -> bool {
    let mut pending = Vec::from_iter(value.defining_op(cx));
    for _ in 0..SEARCH_LIMIT {
        let Some(op) = pending.pop() else { return false };
        if op.def(cx).is_none() || op.dialect_name(cx) == "func" || op.name(cx).ends_with(".dim") {
            continue;
        }
        if !only_passes_poison_on(cx, op) {
            return true;
        }
        pending.extend(op.operands(cx).iter().filter_map(|operand| operand.defining_op(cx)));
    }
    !pending.is_empty()
}

/// Whether the results of `op` are defined wherever its operands are.
fn only_passes_poison_on(cx: &Context, op: Op) -> bool {
    let name = op.name(cx);
    let is_arithmetic = matches!(op.dialect_name(cx), "arith" | "index" | "math")
        || matches!(name, "affine.apply" | "affine.min" | "affine.max");
    let has_limited_range = name.contains(".sh") || name.contains(".fpto");
    let is_promise = |(name, flags): (&str, Attr)| match name {
        "overflowFlags" | "fastmath" => odsgen_runtime::schema::enum_value(cx, flags) != Some(0),
        _ => name == "isExact",
    };
    is_arithmetic && !has_limited_range && !op.inherent_attrs(cx).any(is_promise)
}
