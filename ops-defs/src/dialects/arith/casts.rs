//! What each cast may convert, and how it folds.

use odsgen_runtime::interfaces::CastOpImpl;
use odsgen_runtime::prelude::*;
use odsgen_runtime::{BigInt, Float, FloatKind, TypeKind};

use super::numbers::{Int, fold_elements};
use super::*;

type Rule = fn(&Context, Type, Type) -> bool;
type Conversion = fn(&Context, Attr, Type) -> Option<Attr>;

const ANY: Rule = |_, _, _| true;
const WIDENS: Rule = |cx, from, to| from.bit_width(cx) < to.bit_width(cx);
const NARROWS: Rule = |cx, from, to| from.bit_width(cx) > to.bit_width(cx);
const KEEPS_WIDTH: Rule = |cx, from, to| from.bit_width(cx) == to.bit_width(cx);
const CROSSES_INDEX: Rule = |cx, from, to| from.is_index(cx) != to.is_index(cx);

const SIGNED: Conversion = |cx, value, to| Some(cx.int_attr(to, Int::of(cx, value)?.signed));
const UNSIGNED: Conversion =
    |cx, value, to| Some(cx.wide_int_attr(to, &Int::of(cx, value)?.unsigned().into()));

fn kind_of(cx: &Context, ty: Type) -> Option<FloatKind> {
    if let TypeKind::Float(kind) = ty.kind(cx) { Some(*kind) } else { None }
}

/// Converts a float only if nothing is lost, so that no rounding mode matters.
fn exact_float(cx: &Context, value: Attr, to: Type) -> Option<Attr> {
    let old = value.as_float(cx)?;
    Some(old.convert(kind_of(cx, to)?))
        .filter(|new| new.convert(old.kind()) == old)
        .map(|new| cx.exact_float_attr(new))
}

fn to_float(cx: &Context, value: impl Into<BigInt>, to: Type) -> Option<Attr> {
    Some(cx.exact_float_attr(Float::from_integer(kind_of(cx, to)?, value)))
}

fn to_integer(cx: &Context, value: Attr, to: Type, is_signed: bool) -> Option<Attr> {
    let value = value.as_float(cx)?.to_integer()?;
    let bits = to.bit_width(cx)?.checked_sub(is_signed.into())?;
    let limit = BigInt::from(1) << bits;
    (value < limit && value >= if is_signed { -limit } else { 0.into() })
        .then(|| cx.wide_int_attr(to, &value))
}

fn reinterpret(cx: &Context, value: Attr, to: Type) -> Option<Attr> {
    let bits =
        value.as_float(cx).map(Float::bits).or_else(|| Some(Int::of(cx, value)?.unsigned()))?;
    Some(kind_of(cx, to).map_or_else(
        || cx.int_attr(to, bits as i128),
        |kind| cx.exact_float_attr(Float::from_bits(kind, bits)),
    ))
}

/// A cast changes the elements only, so both sides are memrefs or neither is, and tensors keep
/// their encoding.
fn are_alike(cx: &Context, from: Type, to: Type) -> bool {
    let encoding = |ty: Type| {
        if let TypeKind::RankedTensor { encoding, .. } = ty.kind(cx) { *encoding } else { None }
    };
    from.is_memref(cx) == to.is_memref(cx) && encoding(from) == encoding(to)
}

/// What `inner` cast, if casting its result back to `ty` gives that again. That needs the same
/// type, and a type in between that holds every bit. An index counts as 64 bits.
fn round_trip_source(cx: &Context, inner: Op, ty: Type) -> Option<Value> {
    let width = |value: Value| value.ty(cx).element_type_or_self(cx).bit_width(cx).unwrap_or(64);
    let (source, between) = (inner.operands(cx)[0], inner.results(cx)[0]);
    (source.ty(cx) == ty && width(between) >= width(source)).then_some(source)
}

macro_rules! casts {
    ($($op:ident: $rule:ident $(, $conversion:expr $(, undoes $($inverse:ident)|+)?)?;)*) => {$(
        impl CastOpImpl for $op {
            fn can_cast(self, cx: &Context, inputs: &[Type], outputs: &[Type]) -> bool {
                let (from, to) = (inputs[0], outputs[0]);
                are_alike(cx, from, to)
                    && $rule(cx, from.element_type_or_self(cx), to.element_type_or_self(cx))
            }
        }

        $(impl Fold for $op {
            fn fold(self, cx: &mut Rewriter, constants: &[Option<Attr>]) -> Option<Folded> {
                $(if let Some(inner) = self.r#in(cx).defining_op(cx)
                    && ($(inner.is::<$inverse>(cx))||+)
                    && let Some(source) = round_trip_source(cx, inner, self.out(cx).ty(cx))
                {
                    return Some(Folded::Value(source));
                })?
                let convert: Conversion = $conversion;
                fold_elements(cx, *self, constants, |[value], to| convert(cx, value, to))
            }
        })?
    )*};
}

casts! {
    ExtUIOp: WIDENS, UNSIGNED;
    ExtSIOp: WIDENS, SIGNED;
    TruncIOp: NARROWS, SIGNED, undoes ExtUIOp | ExtSIOp;
    ExtFOp: WIDENS, exact_float;
    TruncFOp: NARROWS, exact_float, undoes ExtFOp;
    UIToFPOp: ANY, |cx, value, to| to_float(cx, Int::of(cx, value)?.unsigned(), to);
    SIToFPOp: ANY, |cx, value, to| to_float(cx, value.as_big_int(cx)?, to);
    FPToUIOp: ANY, |cx, value, to| to_integer(cx, value, to, false);
    FPToSIOp: ANY, |cx, value, to| to_integer(cx, value, to, true);
    IndexCastOp: CROSSES_INDEX, SIGNED, undoes IndexCastOp;
    IndexCastUIOp: CROSSES_INDEX, UNSIGNED, undoes IndexCastUIOp;
    BitcastOp: KEEPS_WIDTH, reinterpret, undoes BitcastOp;
    ScalingExtFOp: WIDENS;
    ScalingTruncFOp: NARROWS;
}
