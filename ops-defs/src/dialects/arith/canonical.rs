//! The canonicalization patterns that are not rules, and what the rules of canonical.td call.

use std::cmp::Ordering;

use odsgen_runtime::prelude::*;
use odsgen_runtime::{BigInt, Float};

use super::logic::{negate, truth};
use super::numbers::{Int, splat, width_of};
use super::*;
use crate::dialects::simplify::{canonicalize, replace, when};

canonicalize! {
    AddIOp: {}
    MulIOp: {}
    CmpFOp: { "CmpFIntToFPConst" => compare_as_integers }
    SelectOp: { "SelectToExtUI" => select_to_extension }
}

/// An operation on integers of any size.
type Exact = fn(BigInt, BigInt) -> BigInt;

/// Creates a constant of the type of `model`, each of whose elements is `number`.
pub(super) fn constant_like(cx: &mut Rewriter, model: Value, number: i64) -> Option<Value> {
    let ty = model.ty(cx);
    let scalar = cx.int_attr(ty.element_type_or_self(cx), number);
    let Folded::Attr(value) = splat(cx, ty, scalar)? else { return None };
    Some(ConstantOp::builder(value).build(cx).result(cx))
}

/// Creates the constant that `exact` makes of two others, cut to their width.
pub(super) fn merged(cx: &mut Rewriter, [a, b]: [Attr; 2], exact: Exact) -> Option<Value> {
    let value = cx.wide_int_attr(a.ty(cx)?, &exact(a.as_big_int(cx)?, b.as_big_int(cx)?));
    cx.set_location(Location::UNKNOWN);
    Some(ConstantOp::builder(value).build(cx).result(cx))
}

/// The promises that both of two ops make.
pub(super) fn common_flags(cx: &Context, [f, g]: [Attr; 2]) -> Option<IntegerOverflowFlags> {
    Some(f.read::<IntegerOverflowFlags>(cx)? & g.read(cx)?)
}

/// Those of the flags of two ops that still hold when their constants are [`merged`]: the ones
/// under which merging does not itself overflow, or the old ops were poison anyway. `is_minuend`
/// says that the new op subtracts from the constant.
pub(super) fn surviving_flags(
    cx: &Context,
    flags: [Attr; 2],
    constants: [Attr; 2],
    is_minuend: bool,
    exact: Exact,
) -> Option<IntegerOverflowFlags> {
    let mut holding = IntegerOverflowFlags::NONE;
    let [Some(a), Some(b)] = constants.map(|constant| Int::of(cx, constant)) else {
        return Some(holding);
    };
    let half: BigInt = BigInt::from(1) << a.width >> 1;
    if (-half.clone()..half.clone()).contains(&exact(a.signed.into(), b.signed.into())) {
        holding = holding | IntegerOverflowFlags::NSW;
    }
    let unsigned = exact(a.unsigned().into(), b.unsigned().into());
    if unsigned < half * 2 && (is_minuend || unsigned >= BigInt::ZERO) {
        holding = holding | IntegerOverflowFlags::NUW;
    }
    Some(common_flags(cx, flags)? & holding)
}

/// Whether the constant `count` is the number of bits that it has more than `narrow`.
pub(super) fn is_lost_width(cx: &Context, count: Value, narrow: Value) -> Option<bool> {
    let count = Int::of(cx, count.constant(cx)?)?;
    Some(count.unsigned() == u128::from(count.width - width_of(cx, narrow)))
}

/// Whether the type of `float` holds every value of that of `integer`.
pub(super) fn is_exact(
    cx: &Context,
    integer: Value,
    float: Value,
    is_signed: bool,
) -> Option<bool> {
    let kind = float.ty(cx).element_type_or_self(cx).float_kind(cx)?;
    Some(width_of(cx, integer) <= kind.precision() + u32::from(is_signed))
}

/// `select %c, 1, 0` → `extui %c`, and `select %c, 0, 1` → `extui not(%c)`
fn select_to_extension(cx: &mut Rewriter, op: SelectOp) -> Option<()> {
    let (ty, condition) = (op.result(cx).ty(cx), op.condition(cx));
    when(ty.is_signless_integer(cx) && ty.bit_width(cx) > Some(1))?;
    let bit = match (op.true_value(cx).constant_int(cx)?, op.false_value(cx).constant_int(cx)?) {
        (1, 0) => condition,
        (0, 1) => negate(cx, condition),
        _ => return None,
    };
    let wide = ExtUIOp::builder(ty, bit).build(cx).out(cx);
    replace(cx, op, wide)
}

/// Whether rounding an integer of `bits` bits, not counting a sign, may take it to or past `bound`.
fn rounding_matters(bound: Float, bits: u32) -> bool {
    let kind = bound.kind();
    let size = |value: Float| value.to_integer().map(|whole| whole.bits());
    match size(bound) {
        Some(size) => size > kind.precision().into() && size <= u64::from(bits) + 1,
        None => size(Float::largest(kind, false)) <= Some(bits.into()),
    }
}

/// `cmpf olt, sitofp(%x), 2.5` → `cmpi sle, %x, 2`; or a constant, if no integer can tell.
fn compare_as_integers(cx: &mut Rewriter, op: CmpFOp) -> Option<()> {
    let bound = op.rhs(cx).constant(cx)?.as_float(cx).filter(|bound| !bound.is_nan())?;
    let conversion = op.lhs(cx).defining_op(cx)?;
    let is_signed = conversion.is::<SIToFPOp>(cx);
    when(is_signed || conversion.is::<UIToFPOp>(cx))?;
    let integer = conversion.operands(cx)[0];
    let bits = width_of(cx, integer).checked_sub(is_signed.into())?;
    // In the smallest formats, what is too large becomes a NaN.
    when(bound.kind().width() >= 16)?;
    when(is_exact(cx, integer, op.lhs(cx), is_signed)? || !rounding_matters(bound, bits))?;

    let limit = BigInt::from(1) << bits;
    let range = if is_signed { -limit.clone()..limit } else { BigInt::ZERO..limit };
    let (whole, has_fraction) = match bound.to_integer() {
        Some(whole) => {
            let rest = bound - Float::from_integer(bound.kind(), whole.clone());
            (whole, !rest.is_zero())
        }
        None if bound.is_negative() => (&range.start - 1, false),
        None => (range.end.clone(), false),
    };
    // What the op gives for an integer below `whole`, for `whole`, and for one above.
    let at_whole = match (has_fraction, bound.is_negative()) {
        (false, _) => Ordering::Equal,
        (true, false) => Ordering::Less,
        (true, true) => Ordering::Greater,
    };
    let holds = |order| op.predicate(cx).holds(Some(order));
    let [below, at, above] = [Ordering::Less, at_whole, Ordering::Greater].map(holds);
    let is_too_low = whole < range.start || (whole == range.start && at_whole.is_gt());
    let is_too_high = whole >= range.end || (whole == &range.end - 1 && at_whole.is_lt());
    let result = if is_too_low {
        truth(cx, above)
    } else if let Some(predicate) = integer_predicate([below, at, above], is_signed)
        && !is_too_high
    {
        let whole = cx.wide_int_attr(integer.ty(cx), &whole);
        let whole = ConstantOp::builder(whole).build(cx).result(cx);
        CmpIOp::builder(predicate, integer, whole).build(cx).result(cx)
    } else {
        truth(cx, below)
    };
    replace(cx, op, result)
}

/// The predicate that gives these answers for less, equal and greater, unless they are all one.
fn integer_predicate(answers: [bool; 3], is_signed: bool) -> Option<CmpIPredicate> {
    use CmpIPredicate::{Eq, Ne, Sge, Sgt, Sle, Slt, Uge, Ugt, Ule, Ult};
    let (signed, unsigned) = match answers {
        [false, true, false] => (Eq, Eq),
        [true, false, true] => (Ne, Ne),
        [true, false, false] => (Slt, Ult),
        [true, true, false] => (Sle, Ule),
        [false, false, true] => (Sgt, Ugt),
        [false, true, true] => (Sge, Uge),
        _ => return None,
    };
    Some(if is_signed { signed } else { unsigned })
}
