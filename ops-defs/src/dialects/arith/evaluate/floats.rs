//! Float arithmetic, exactly rounded in every format.

use std::cmp::Ordering;
use std::ops::{Add, Div, Mul, Rem, Sub};

use odsgen_runtime::evaluate::{Datum, Evaluated, NumberType, Planner, Step};
use odsgen_runtime::{Float, FloatKind};

use crate::dialects::arith::{FastMathFlags, RoundingMode};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FloatOp {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    /// NaN if either operand is.
    Maximum,
    Minimum,
    /// NaN only if both are.
    MaxNum,
    MinNum,
}

pub(crate) fn float(datum: &Datum) -> Evaluated<Float> {
    datum.as_float().ok_or_else(|| datum.unfit_for("a float"))
}

/// The value of an `f32` or an `f64`, on which the machine can work.
#[inline]
pub(crate) fn native(datum: &Datum) -> Option<f64> {
    let kind = datum.number_type()?;
    matches!(kind, NumberType::Float(FloatKind::F32 | FloatKind::F64)).then(|| datum.as_f64())?
}

/// The order of two floats, unless one is a NaN.
pub(crate) fn order(a: &Datum, b: &Datum) -> Evaluated<Option<Ordering>> {
    match (native(a), native(b)) {
        (Some(a), Some(b)) => Ok(a.partial_cmp(&b)),
        _ => Ok(float(a)?.compare(float(b)?)),
    }
}

impl FloatOp {
    /// With `nnan` or `ninf`, such an operand or result is poison.
    pub fn step(self, plan: &mut Planner, flags: FastMathFlags) -> Evaluated<Step> {
        let no_nan = flags.contains(FastMathFlags::NNAN);
        let no_infinity = flags.contains(FastMathFlags::NINF);
        if !no_nan && !no_infinity {
            return plan.elementwise(move |[a, b]| self.apply(a, b));
        }
        let op = plan.op();
        let is_ruled_out = move |datum: &Datum| {
            let Some(value) = datum.as_float() else { return false };
            (no_nan && value.is_nan()) || (no_infinity && value.is_infinite())
        };
        plan.elementwise(move |[a, b]| {
            let result = self.apply(a, b)?;
            let is_poison = [a, b, &result].into_iter().any(is_ruled_out);
            Ok(if is_poison { Datum::undefined(op) } else { result })
        })
    }

    #[inline]
    pub fn apply(self, a: &Datum, b: &Datum) -> Evaluated<Datum> {
        if let (Some(a), Some(b)) = (a.as_f32(), b.as_f32())
            && let Some(result) = self.arithmetic(a, b)
        {
            return Ok(result.into());
        }
        self.apply_in_general(a, b)
    }

    fn apply_in_general(self, a: &Datum, b: &Datum) -> Evaluated<Datum> {
        if let Some(undefined) = [a, b].into_iter().find(|operand| operand.is_undefined()) {
            return Ok(undefined.clone());
        }
        let result = match (native(a), native(b)) {
            (Some(a), Some(b)) => self.arithmetic(a, b).map(Datum::from),
            _ => self.arithmetic(float(a)?, float(b)?).map(Datum::from),
        };
        result.map_or_else(|| self.extreme(a, b), Ok)
    }

    /// `None` for a maximum or a minimum.
    #[inline]
    fn arithmetic<F>(self, a: F, b: F) -> Option<F>
    where
        F: Add<Output = F> + Sub<Output = F> + Mul<Output = F> + Div<Output = F> + Rem<Output = F>,
    {
        match self {
            Self::Add => Some(a + b),
            Self::Sub => Some(a - b),
            Self::Mul => Some(a * b),
            Self::Div => Some(a / b),
            Self::Rem => Some(a % b),
            _ => None,
        }
    }

    /// Negative zero counts as less than positive zero.
    fn extreme(self, a: &Datum, b: &Datum) -> Evaluated<Datum> {
        let wants_larger = matches!(self, Self::Maximum | Self::MaxNum);
        let takes_first = match order(a, b)? {
            None => float(a)?.is_nan() == matches!(self, Self::Maximum | Self::Minimum),
            Some(Ordering::Equal) => float(a)?.is_negative() != wants_larger,
            Some(order) => order.is_gt() == wants_larger,
        };
        Ok(if takes_first { a } else { b }.clone())
    }
}

/// A float in another format, rounded to nearest.
pub(crate) fn convert(value: &Datum, kind: FloatKind) -> Evaluated<Datum> {
    match native(value) {
        Some(value) if !value.is_nan() => Ok(Datum::float(kind, value)),
        _ => Ok(float(value)?.convert(kind).into()),
    }
}

/// A float in a narrower format, rounded as `mode` says.
pub(super) fn round(value: Float, kind: FloatKind, mode: RoundingMode) -> Float {
    let nearest = value.convert(kind);
    let Some(error) = nearest.abs().compare(value.abs()).filter(|error| error.is_ne()) else {
        return nearest;
    };
    // Floats of one sign are ordered as their bits are.
    let other_bits = if error.is_gt() { nearest.bits() - 1 } else { nearest.bits() + 1 };
    let other = Float::from_bits(kind, other_bits);
    let (smaller, larger) = if error.is_gt() { (other, nearest) } else { (nearest, other) };
    let widened = |narrow: Float| narrow.convert(value.kind());
    let goes_away_from_zero = match mode {
        RoundingMode::ToNearestEven => return nearest,
        RoundingMode::TowardZero => false,
        RoundingMode::Downward => value.is_negative(),
        RoundingMode::Upward => !value.is_negative(),
        RoundingMode::ToNearestAway => {
            error.is_gt() || widened(larger) - value == value - widened(smaller)
        }
    };
    if goes_away_from_zero { larger } else { smaller }
}
