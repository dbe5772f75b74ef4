//! Floats of every format, with exactly rounded arithmetic.
//!
//! One routine serves all 18 formats, by their field widths. `rustc_apfloat` has 8 of them, so it
//! could only stand beside this code, and not replace any of it. The tests compare the two.

use std::cmp::Ordering;
use std::ops::{Add, Div, Mul, Neg, Rem, Sub};

use num_bigint::{BigInt, BigUint, Sign};

use super::FloatKind;

/// A value of a [`FloatKind`]. Equality compares the bits; [`compare`](Self::compare) compares the
/// numbers.
///
/// Arithmetic rounds to nearest, ties to even, and its result has the format of the left operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Float {
    kind: FloatKind,
    bits: u128,
}

/// What a format has besides finite numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Specials {
    Ieee,
    /// One NaN of each sign, with all other bits set.
    NanAllOnes,
    /// One NaN, in the place of negative zero.
    NanNegativeZero,
    None,
}

/// The fields of a format, with an implicit leading bit.
#[derive(Clone, Copy)]
struct Layout {
    exponent: u32,
    fraction: u32,
    bias: i64,
    specials: Specials,
}

/// The magnitude of a float.
pub(super) enum Magnitude {
    /// `digits * 2^exponent`
    Finite {
        digits: u128,
        exponent: i64,
    },
    Infinite,
    /// With its payload in the top bits.
    Nan(u128),
}

fn ones(count: u32) -> u128 {
    u128::MAX.unbounded_shr(128 - count)
}

impl Layout {
    /// The exponent and fraction fields of the greatest finite value.
    fn largest_fields(self) -> u128 {
        match self.specials {
            Specials::Ieee => (ones(self.exponent) << self.fraction) - 1,
            Specials::NanAllOnes => ones(self.exponent + self.fraction) - 1,
            _ => ones(self.exponent + self.fraction),
        }
    }
}

impl FloatKind {
    fn layout(self) -> Layout {
        let (exponent, fraction, bias, specials) = match self {
            Self::F4E2M1FN => (2, 1, 1, Specials::None),
            Self::F6E2M3FN => (2, 3, 1, Specials::None),
            Self::F6E3M2FN => (3, 2, 3, Specials::None),
            Self::F8E5M2 => (5, 2, 15, Specials::Ieee),
            Self::F8E4M3 => (4, 3, 7, Specials::Ieee),
            Self::F8E4M3FN => (4, 3, 7, Specials::NanAllOnes),
            Self::F8E5M2FNUZ => (5, 2, 16, Specials::NanNegativeZero),
            Self::F8E4M3FNUZ => (4, 3, 8, Specials::NanNegativeZero),
            Self::F8E4M3B11FNUZ => (4, 3, 11, Specials::NanNegativeZero),
            Self::F8E3M4 => (3, 4, 3, Specials::Ieee),
            Self::F8E8M0FNU => (8, 0, 127, Specials::NanAllOnes),
            Self::BF16 => (8, 7, 127, Specials::Ieee),
            Self::F16 => (5, 10, 15, Specials::Ieee),
            Self::TF32 => (8, 10, 127, Specials::Ieee),
            Self::F32 => (8, 23, 127, Specials::Ieee),
            Self::F64 => (11, 52, 1023, Specials::Ieee),
            Self::F80 => (15, 63, 16383, Specials::Ieee),
            Self::F128 => (15, 112, 16383, Specials::Ieee),
        };
        Layout { exponent, fraction, bias, specials }
    }

    /// The number of significant bits, with the implicit one.
    pub fn precision(self) -> u32 {
        self.layout().fraction + 1
    }

    /// Whether it is a bare power of two, with no sign, no zero and no subnormals.
    fn is_scale(self) -> bool {
        self == Self::F8E8M0FNU
    }
}

impl Float {
    /// The value with these bits. Bits beyond the format's width are ignored.
    pub fn from_bits(kind: FloatKind, bits: u128) -> Self {
        Self { kind, bits: bits & ones(kind.width()) }
    }

    /// The nearest value of a format.
    pub fn from_f64(kind: FloatKind, value: f64) -> Self {
        match kind {
            FloatKind::F32 if !value.is_nan() => {
                Self::from_bits(kind, (value as f32).to_bits().into())
            }
            _ => Self::from_bits(FloatKind::F64, value.to_bits().into()).convert(kind),
        }
    }

    /// The nearest value of a format.
    pub fn from_integer(kind: FloatKind, value: impl Into<BigInt>) -> Self {
        let (sign, digits) = value.into().into_parts();
        match u128::try_from(&digits) {
            Ok(digits) => Self::scaled(kind, sign == Sign::Minus, digits, 0),
            Err(_) => Self::rounded(kind, sign == Sign::Minus, digits, 1u8.into(), 0),
        }
    }

    /// A quiet NaN, or zero in a format that has none.
    pub fn nan(kind: FloatKind) -> Self {
        Self::nan_with(kind, false, 0)
    }

    /// An infinity. A format that has none gives NaN, or else its largest value.
    pub fn infinity(kind: FloatKind, negative: bool) -> Self {
        let Layout { exponent, fraction, specials, .. } = kind.layout();
        match specials {
            Specials::Ieee => Self::packed(kind, negative, ones(exponent) << fraction),
            Specials::None => Self::packed(kind, negative, ones(exponent + fraction)),
            _ => Self::nan_with(kind, negative, 0),
        }
    }

    /// The finite value that is furthest from zero.
    pub fn largest(kind: FloatKind, negative: bool) -> Self {
        Self::packed(kind, negative, kind.layout().largest_fields())
    }

    /// Its format.
    pub fn kind(self) -> FloatKind {
        self.kind
    }

    /// Its bits.
    pub fn bits(self) -> u128 {
        self.bits
    }

    /// The nearest `f64`.
    pub fn to_f64(self) -> f64 {
        let single = f32::from_bits(self.bits as u32);
        match self.kind {
            FloatKind::F32 if !single.is_nan() => single.into(),
            _ => f64::from_bits(self.convert(FloatKind::F64).bits as u64),
        }
    }

    /// The value rounded towards zero, if it is finite.
    pub fn to_integer(self) -> Option<BigInt> {
        let Magnitude::Finite { digits, exponent } = self.magnitude() else { return None };
        let whole = if exponent < 0 {
            BigInt::from(digits) >> -exponent
        } else {
            BigInt::from(digits) << exponent
        };
        Some(if self.is_negative() { -whole } else { whole })
    }

    /// The nearest value of another format.
    pub fn convert(self, kind: FloatKind) -> Self {
        if kind == self.kind {
            return self;
        }
        match self.magnitude() {
            Magnitude::Finite { digits, exponent } => {
                Self::scaled(kind, self.is_negative(), digits, exponent)
            }
            Magnitude::Infinite => Self::infinity(kind, self.is_negative()),
            Magnitude::Nan(payload) => Self::nan_with(kind, self.is_negative(), payload),
        }
    }

    /// Whether its sign bit is set.
    pub fn is_negative(self) -> bool {
        !self.kind.is_scale() && self.bits >> (self.kind.width() - 1) != 0
    }

    /// Whether it is a NaN.
    pub fn is_nan(self) -> bool {
        matches!(self.magnitude(), Magnitude::Nan(_))
    }

    /// Whether it is an infinity.
    pub fn is_infinite(self) -> bool {
        matches!(self.magnitude(), Magnitude::Infinite)
    }

    /// Whether it is a zero of either sign.
    pub fn is_zero(self) -> bool {
        matches!(self.magnitude(), Magnitude::Finite { digits: 0, .. })
    }

    /// The value without its sign.
    pub fn abs(self) -> Self {
        if self.is_negative() { -self } else { self }
    }

    /// The order of the two numbers, or `None` if one is a NaN. The two zeros are equal.
    pub fn compare(self, other: Self) -> Option<Ordering> {
        let rank = |value: Self| {
            let size = (value.convert(FloatKind::F128).bits & ones(127)) as i128;
            (!value.is_nan()).then_some(if value.is_negative() { -size } else { size })
        };
        Some(rank(self)?.cmp(&rank(other)?))
    }

    pub(super) fn magnitude(self) -> Magnitude {
        let Layout { exponent: width, fraction, bias, specials } = self.kind.layout();
        let is_f80 = self.kind == FloatKind::F80;
        let (field, rest) = (
            (self.bits >> (fraction + u32::from(is_f80))) & ones(width),
            self.bits & ones(fraction),
        );
        let is_normal = field != 0 || self.kind.is_scale();
        let leading = if is_f80 { self.bits >> fraction & 1 } else { is_normal.into() };
        match specials {
            _ if is_normal && leading == 0 => Magnitude::Nan(0),
            Specials::Ieee if field == ones(width) && rest == 0 => Magnitude::Infinite,
            Specials::Ieee if field == ones(width) => Magnitude::Nan(rest << (128 - fraction)),
            Specials::NanAllOnes if field == ones(width) && rest == ones(fraction) => {
                Magnitude::Nan(0)
            }
            Specials::NanNegativeZero if self.is_negative() && field == 0 && rest == 0 => {
                Magnitude::Nan(0)
            }
            _ => Magnitude::Finite {
                digits: leading << fraction | rest,
                exponent: field as i64 + i64::from(!is_normal) - bias - i64::from(fraction),
            },
        }
    }

    /// Puts a sign before the exponent and fraction fields.
    fn packed(kind: FloatKind, negative: bool, mut fields: u128) -> Self {
        if kind == FloatKind::F80 {
            fields = (fields >> 63) << 64 | u128::from(fields >> 63 != 0) << 63 | fields & ones(63);
        }
        let has_sign = !kind.is_scale()
            && (fields != 0 || kind.layout().specials != Specials::NanNegativeZero);
        Self { kind, bits: u128::from(negative && has_sign) << (kind.width() - 1) | fields }
    }

    fn nan_with(kind: FloatKind, negative: bool, payload: u128) -> Self {
        let Layout { exponent, fraction, specials, .. } = kind.layout();
        match specials {
            Specials::Ieee => Self::packed(
                kind,
                negative,
                ones(exponent) << fraction | (payload | 1 << 127) >> (128 - fraction),
            ),
            Specials::NanAllOnes => Self::packed(kind, negative, ones(exponent + fraction)),
            Specials::NanNegativeZero => Self { kind, bits: 1 << (kind.width() - 1) },
            Specials::None => Self { kind, bits: 0 },
        }
    }

    /// The value nearest to `digits * 2^exponent`, found without big integers.
    fn scaled(kind: FloatKind, negative: bool, digits: u128, exponent: i64) -> Self {
        let Some(length) = digits.checked_ilog2() else { return Self::packed(kind, negative, 0) };
        Self::nearest(kind, negative, i64::from(length) + exponent, |unit| {
            let Ok(dropped @ 1..) = u32::try_from(unit - exponent) else {
                return (digits << (exponent - unit), Ordering::Less);
            };
            let half = 1u128.checked_shl(dropped - 1);
            let rest = half.map_or(Ordering::Less, |half| (digits & ones(dropped)).cmp(&half));
            (digits.unbounded_shr(dropped), rest)
        })
    }

    /// The value nearest to `top / bottom * 2^exponent`.
    pub(super) fn rounded(
        kind: FloatKind,
        negative: bool,
        top: BigUint,
        bottom: BigUint,
        exponent: i64,
    ) -> Self {
        if top.bits() == 0 {
            return Self::packed(kind, negative, 0);
        }
        let scaled = |shift: i64| (&top << shift.max(0), &bottom << (-shift).max(0));
        let guess = top.bits() as i64 - bottom.bits() as i64;
        let (numerator, denominator) = scaled(-guess);
        let leading = guess - i64::from(numerator < denominator) + exponent;
        Self::nearest(kind, negative, leading, |unit| {
            let (numerator, denominator) = scaled(exponent - unit);
            let digits = u128::try_from(&numerator / &denominator).unwrap_or_default();
            (digits, ((numerator % &denominator) << 1u8).cmp(&denominator))
        })
    }

    /// Rounds a number whose first bit is worth `2^leading`. `in_units` says how often `2^unit` goes
    /// into it, and how the rest compares with half of that.
    fn nearest(
        kind: FloatKind,
        negative: bool,
        leading: i64,
        in_units: impl FnOnce(i64) -> (u128, Ordering),
    ) -> Self {
        let Layout { exponent: width, fraction, bias, .. } = kind.layout();
        if negative && kind.is_scale() {
            return Self::nan(kind);
        }
        let leading = leading.max(i64::from(!kind.is_scale()) - bias);
        if leading + bias > 1 << width {
            return Self::infinity(kind, negative);
        }
        let (mut digits, rest) = in_units(leading - i64::from(fraction));
        digits += match rest {
            Ordering::Less => 0,
            Ordering::Equal => digits & 1,
            Ordering::Greater => 1,
        };
        // The leading bit, and a carry out of the rounding, both add to the exponent field.
        let fields =
            ((((leading + bias) as u128) << fraction) + digits).saturating_sub(1 << fraction);
        if fields > kind.layout().largest_fields() {
            Self::infinity(kind, negative)
        } else {
            Self::packed(kind, negative, fields)
        }
    }

    /// Applies `exact` to two finite values, as integers at a common exponent. `special` is the same
    /// operation on `f64`, and serves wherever it gives the same.
    fn combine(
        self,
        other: Self,
        special: fn(f64, f64) -> f64,
        exact: fn(BigInt, BigInt, i64) -> Option<Ratio>,
    ) -> Self {
        // An `f64` has more than twice the precision of a narrower format, and then rounding twice
        // gives the same as rounding once.
        if self.kind == other.kind && self.kind.width() <= 64 {
            let result = special(self.to_f64(), other.to_f64());
            if !result.is_nan() {
                return Self::from_f64(self.kind, result);
            }
        }
        if let Some(nan) = [self, other].into_iter().find(|value| value.is_nan()) {
            return nan.convert(FloatKind::F128).convert(self.kind);
        }
        if let (
            Magnitude::Finite { digits: a, exponent: m },
            Magnitude::Finite { digits: b, exponent: n },
        ) = (self.magnitude(), other.magnitude())
        {
            let signed = |value: Self, size: BigInt| if value.is_negative() { -size } else { size };
            let common = m.min(n);
            let (a, b) = (
                signed(self, BigInt::from(a) << (m - common)),
                signed(other, BigInt::from(b) << (n - common)),
            );
            if let Some((top, bottom, exponent)) =
                exact(a, b, common).filter(|ratio| ratio.0.bits() != 0)
            {
                let ((sign, top), (other_sign, bottom)) = (top.into_parts(), bottom.into_parts());
                return Self::rounded(self.kind, sign != other_sign, top, bottom, exponent);
            }
        }
        // The result is a zero, an infinity or a NaN, so only the class and sign of each operand
        // matter.
        let class = |value: Self| {
            let size = if value.is_infinite() {
                f64::INFINITY
            } else {
                f64::from(u8::from(!value.is_zero()))
            };
            if value.is_negative() { -size } else { size }
        };
        let result = special(class(self), class(other));
        if result.is_nan() { Self::nan(self.kind) } else { Self::from_f64(self.kind, result) }
    }
}

/// `top / bottom * 2^exponent`
type Ratio = (BigInt, BigInt, i64);

impl Neg for Float {
    type Output = Self;

    fn neg(self) -> Self {
        let is_unsigned = self.kind.layout().specials == Specials::NanNegativeZero
            && (self.is_zero() || self.is_nan());
        match self.kind {
            kind if kind.is_scale() => Self::nan(kind),
            kind => Self { kind, bits: self.bits ^ u128::from(!is_unsigned) << (kind.width() - 1) },
        }
    }
}

macro_rules! arithmetic {
    ($($trait:ident::$method:ident, $exact:expr;)*) => {$(
        impl $trait for Float {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                self.combine(other, f64::$method, $exact)
            }
        }
    )*};
}

arithmetic! {
    Add::add, |a, b, exponent| Some((a + b, 1.into(), exponent));
    Sub::sub, |a, b, exponent| Some((a - b, 1.into(), exponent));
    Mul::mul, |a, b, exponent| Some((a * b, 1.into(), 2 * exponent));
    Div::div, |a, b, _| (b.bits() != 0).then_some((a, b, 0));
}

/// The remainder has the sign of the dividend, as with C's `fmod`.
impl Rem for Float {
    type Output = Self;

    fn rem(self, other: Self) -> Self {
        if other.is_infinite() && !self.is_infinite() {
            return self;
        }
        self.combine(other, f64::rem, |a, b, exponent| {
            (b.bits() != 0).then(|| (a % b, 1.into(), exponent))
        })
    }
}
