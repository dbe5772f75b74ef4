//! What each cast may convert, and how it folds.

use odsgen_runtime::interfaces::CastOpImpl;
use odsgen_runtime::prelude::*;
use odsgen_runtime::{BigInt, Float, TypeKind};

use super::elementwise::{Element, Format, fold_each};
use super::numbers::width_of;
use super::*;
use crate::dialects::simplify::{producer, when};

type Rule = fn(&Context, Type, Type) -> bool;
type Conversion = fn(&Context, Element, Format) -> Option<Element>;

const ANY: Rule = |_, _, _| true;
const WIDENS: Rule = |cx, from, to| from.bit_width(cx) < to.bit_width(cx);
const NARROWS: Rule = |cx, from, to| from.bit_width(cx) > to.bit_width(cx);
const KEEPS_WIDTH: Rule = |cx, from, to| from.bit_width(cx) == to.bit_width(cx);
const CROSSES_INDEX: Rule = |cx, from, to| from.is_index(cx) != to.is_index(cx);

const SIGNED: Conversion = |_, value, _| Some(value.int()?.signed.into());
const UNSIGNED: Conversion = |cx, value, to| {
    let value = value.int()?.unsigned();
    Some(i128::try_from(value).map_or_else(|_| wide(cx, value.into(), to), Element::from))
};

fn wide(cx: &Context, value: BigInt, to: Format) -> Element {
    Element::Other(cx.wide_int_attr(to.ty, &value))
}

/// Converts a float only if nothing is lost, so that no rounding mode matters.
fn exact_float(_: &Context, value: Element, to: Format) -> Option<Element> {
    let old = value.float()?;
    let new = old.convert(to.float?);
    (new.convert(old.kind()) == old).then_some(new.into())
}

fn signed_to_float(cx: &Context, value: Element, to: Format) -> Option<Element> {
    let value = match value {
        Element::Other(wide) => wide.as_big_int(cx)?,
        _ => value.int()?.signed.into(),
    };
    Some(Float::from_integer(to.float?, value).into())
}

fn unsigned_to_float(_: &Context, value: Element, to: Format) -> Option<Element> {
    Some(Float::from_integer(to.float?, value.int()?.unsigned()).into())
}

fn to_integer(cx: &Context, value: Element, to: Format, is_signed: bool) -> Option<Element> {
    let value = value.float()?.to_integer()?;
    let bits = to.ty.bit_width(cx)?.checked_sub(is_signed.into())?;
    let limit = BigInt::from(1) << bits;
    when(value < limit && value >= if is_signed { -limit } else { 0.into() })?;
    Some(i128::try_from(&value).map_or_else(|_| wide(cx, value, to), Element::from))
}

fn reinterpret(_: &Context, value: Element, to: Format) -> Option<Element> {
    let bits = value.float().map(Float::bits).or_else(|| Some(value.int()?.unsigned()))?;
    Some(to.element(bits))
}

/// A cast changes the elements only, so both sides are memrefs or neither is, and tensors keep
/// their encoding.
fn are_alike(cx: &Context, from: Type, to: Type) -> bool {
    let encoding = |ty: Type| {
        if let TypeKind::RankedTensor { encoding, .. } = ty.kind(cx) { *encoding } else { None }
    };
    from.is_memref(cx) == to.is_memref(cx) && encoding(from) == encoding(to)
}

/// What `op` would cast if the `T` before it were not there.
fn earlier_source<T: Cast<Op> + Into<Op>>(cx: &Context, op: Op) -> Option<Value> {
    let inner: Op = producer::<T>(cx, op.operands(cx)[0])?.into();
    Some(inner.operands(cx)[0])
}

/// A cast back to the type that a `T` started from, where the type in between holds every bit.
fn round_trip<T: Cast<Op> + Into<Op>>(cx: &mut Rewriter, op: Op) -> Option<Folded> {
    let (source, between) = (earlier_source::<T>(cx, op)?, op.operands(cx)[0]);
    let is_whole = width_of(cx, between) >= width_of(cx, source);
    (source.ty(cx) == op.results(cx)[0].ty(cx) && is_whole).then_some(Folded::Value(source))
}

/// A cast that can do the work of the `T` before it too.
fn skip<T: Cast<Op> + Into<Op>>(cx: &mut Rewriter, op: Op) -> Option<Folded> {
    let source = earlier_source::<T>(cx, op)?;
    cx.set_operand(op, 0, source);
    Some(Folded::InPlace)
}

/// A narrowing of what a `T` widened, to no more than it was.
fn narrow_again<T: Cast<Op> + Into<Op>>(cx: &mut Rewriter, op: Op) -> Option<Folded> {
    match width_of(cx, earlier_source::<T>(cx, op)?) > width_of(cx, op.results(cx)[0]) {
        true => skip::<T>(cx, op),
        false => round_trip::<T>(cx, op),
    }
}

/// Two truncations become one, with the promises that both make.
fn truncate_once(cx: &mut Rewriter, op: Op) -> Option<Folded> {
    let outer = op.cast::<TruncIOp>(cx)?;
    let inner = producer::<TruncIOp>(cx, outer.r#in(cx))?;
    let flags = outer.overflow_flags(cx) & inner.overflow_flags(cx);
    outer.set_overflow_flags(cx, flags);
    skip::<TruncIOp>(cx, op)
}

/// A narrowing of a float that was widened without loss.
fn round_once(cx: &mut Rewriter, op: Op) -> Option<Folded> {
    let kind = |value: Value| value.ty(cx).element_type_or_self(cx).float_kind(cx);
    let (from, between) = (kind(earlier_source::<ExtFOp>(cx, op)?)?, kind(op.operands(cx)[0])?);
    let extremes = [Float::largest(from, false), Float::from_bits(from, 1)];
    when(from.precision() <= between.precision())?;
    when(extremes.into_iter().all(|value| value.convert(between).convert(from) == value))?;
    narrow_again::<ExtFOp>(cx, op)
}

/// A widening of a float that was narrowed, where both ops allow the rounding to be left out.
fn contract(cx: &mut Rewriter, op: Op) -> Option<Folded> {
    let outer = op.cast::<ExtFOp>(cx)?;
    let inner = producer::<TruncFOp>(cx, outer.r#in(cx))?;
    when((outer.fastmath(cx)? & inner.fastmath(cx)?).contains(FastMathFlags::CONTRACT))?;
    Some(inner.r#in(cx)).filter(|source| source.ty(cx) == outer.out(cx).ty(cx)).map(Folded::Value)
}

macro_rules! casts {
    ($($op:ident: $rule:ident $(, $conversion:expr $(, $chain:expr)*)?;)*) => {$(
        impl CastOpImpl for $op {
            fn can_cast(self, cx: &Context, inputs: &[Type], outputs: &[Type]) -> bool {
                let (from, to) = (inputs[0], outputs[0]);
                are_alike(cx, from, to)
                    && $rule(cx, from.element_type_or_self(cx), to.element_type_or_self(cx))
            }
        }

        $(impl Fold for $op {
            fn fold(self, cx: &mut Rewriter, constants: &[Option<Attr>]) -> Option<Folded> {
                $(if let Some(folded) = $chain(cx, *self) {
                    return Some(folded);
                })*
                let convert: Conversion = $conversion;
                fold_each(cx, *self, constants, |[value], to| convert(cx, value, to))
            }
        })?
    )*};
}

casts! {
    ExtUIOp: WIDENS, UNSIGNED, skip::<ExtUIOp>;
    ExtSIOp: WIDENS, SIGNED, skip::<ExtSIOp>;
    TruncIOp: NARROWS, SIGNED, narrow_again::<ExtUIOp>, narrow_again::<ExtSIOp>, truncate_once;
    ExtFOp: WIDENS, exact_float, contract;
    TruncFOp: NARROWS, exact_float, round_once;
    UIToFPOp: ANY, unsigned_to_float;
    SIToFPOp: ANY, signed_to_float;
    FPToUIOp: ANY, |cx, value, to| to_integer(cx, value, to, false);
    FPToSIOp: ANY, |cx, value, to| to_integer(cx, value, to, true);
    IndexCastOp: CROSSES_INDEX, SIGNED, round_trip::<IndexCastOp>;
    IndexCastUIOp: CROSSES_INDEX, UNSIGNED, round_trip::<IndexCastUIOp>;
    BitcastOp: KEEPS_WIDTH, reinterpret, round_trip::<BitcastOp>;
    ScalingExtFOp: WIDENS;
    ScalingTruncFOp: NARROWS;
}
