//! Constants, for folders.

use odsgen_runtime::Float;
use odsgen_runtime::prelude::*;

/// An integer of up to 128 bits. An index counts as 64.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Int {
    pub signed: i128,
    pub width: u32,
}

impl Int {
    /// A scalar, or the value of a splat.
    pub fn of(cx: &Context, attr: Attr) -> Option<Self> {
        let attr = attr.splat_value(cx).unwrap_or(attr);
        let width = Some(attr.ty(cx)?.bit_width(cx).unwrap_or(64)).filter(|width| *width <= 128)?;
        Some(Self::new(attr.as_i128(cx)?, width))
    }

    /// The low `width` bits of `value`.
    pub fn new(value: i128, width: u32) -> Self {
        Self { signed: value.unbounded_shl(128 - width).unbounded_shr(128 - width), width }
    }

    pub fn unsigned(self) -> u128 {
        self.signed as u128 & u128::MAX.unbounded_shr(128 - self.width)
    }

    pub fn min_signed(self) -> i128 {
        self.width.checked_sub(1).map_or(0, |bits| -1 << bits)
    }
}

/// What two integers give, or `None` where that is undefined. The result is cut to their width
/// afterwards.
pub(crate) type IntOperation = fn(Int, Int) -> Option<i128>;

/// The operations that the arith and index dialects share.
pub(crate) mod operations {
    use super::{Int, IntOperation};

    fn signed_division(a: Int, b: Int, round: fn(i128, i128, i128) -> i128) -> Option<i128> {
        let overflows = a.signed == a.min_signed() && b.signed == -1;
        (b.signed != 0 && !overflows)
            .then(|| round(a.signed / b.signed, a.signed % b.signed, b.signed))
    }

    fn shift(a: Int, b: Int) -> Option<u32> {
        u32::try_from(b.unsigned()).ok().filter(|&bits| bits < a.width)
    }

    pub const ADD: IntOperation = |a, b| Some(a.signed.wrapping_add(b.signed));
    pub const SUB: IntOperation = |a, b| Some(a.signed.wrapping_sub(b.signed));
    pub const MUL: IntOperation = |a, b| Some(a.signed.wrapping_mul(b.signed));
    pub const DIV_U: IntOperation = |a, b| Some(a.unsigned().checked_div(b.unsigned())? as i128);
    pub const DIV_S: IntOperation = |a, b| signed_division(a, b, |quotient, _, _| quotient);
    pub const CEIL_DIV_U: IntOperation =
        |a, b| (b.signed != 0).then(|| a.unsigned().div_ceil(b.unsigned()) as i128);
    pub const CEIL_DIV_S: IntOperation = |a, b| {
        signed_division(a, b, |quotient, rest, by| {
            quotient + i128::from(rest.signum() == by.signum())
        })
    };
    pub const FLOOR_DIV_S: IntOperation = |a, b| {
        signed_division(a, b, |quotient, rest, by| {
            quotient - i128::from(rest.signum() == -by.signum())
        })
    };
    pub const REM_U: IntOperation = |a, b| Some(a.unsigned().checked_rem(b.unsigned())? as i128);
    pub const REM_S: IntOperation = |a, b| (b.signed != 0).then(|| a.signed.wrapping_rem(b.signed));
    pub const AND: IntOperation = |a, b| Some(a.signed & b.signed);
    pub const OR: IntOperation = |a, b| Some(a.signed | b.signed);
    pub const XOR: IntOperation = |a, b| Some(a.signed ^ b.signed);
    pub const SHL: IntOperation = |a, b| Some(a.signed << shift(a, b)?);
    pub const SHR_U: IntOperation = |a, b| Some((a.unsigned() >> shift(a, b)?) as i128);
    pub const SHR_S: IntOperation = |a, b| Some(a.signed >> shift(a, b)?);
    pub const MAX_S: IntOperation = |a, b| Some(a.signed.max(b.signed));
    pub const MIN_S: IntOperation = |a, b| Some(a.signed.min(b.signed));
    pub const MAX_U: IntOperation = |a, b| Some(a.unsigned().max(b.unsigned()) as i128);
    pub const MIN_U: IntOperation = |a, b| Some(a.unsigned().min(b.unsigned()) as i128);
}

/// Whether it is `#ub.poison`, whoever defined that.
pub(crate) fn is_poison(cx: &Context, attr: Attr) -> bool {
    attr.def(cx).is_some_and(|def| def.name == "ub.poison")
}

/// The number of bits of a value, or of its elements. An index counts as 64.
pub(crate) fn width_of(cx: &Context, value: Value) -> u32 {
    value.ty(cx).element_type_or_self(cx).bit_width(cx).unwrap_or(64)
}

/// A scalar, or the value of a splat.
pub(crate) fn float_of(cx: &Context, attr: Attr) -> Option<Float> {
    attr.splat_value(cx).unwrap_or(attr).as_float(cx)
}

/// `scalar` itself, or a splat of it if `ty` is shaped.
pub(crate) fn splat(cx: &Context, ty: Type, scalar: Attr) -> Option<Folded> {
    if ty.is_shaped(cx) { cx.dense_attr(ty, &[scalar]) } else { Some(scalar) }.map(Folded::Attr)
}
