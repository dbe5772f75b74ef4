//! What the ops compute.
//!
//! What has one right answer is exact in every format. The other functions are worked out in `f64`
//! by `libm`, which gives the same on every machine, and are rounded to the format.

use odsgen_runtime::evaluate::{Datum, Evaluated, Fault, NumberType, Planner, Step};
use odsgen_runtime::{BigInt, Float, FloatKind};

use super::*;
use crate::dialects::arith::evaluate::floats::{FloatOp, float, native};
use crate::dialects::arith::evaluate::integers::{Sign, big, width_of};
use crate::dialects::evaluation::evaluations;

evaluations! {
    AcosOp => |_, plan| unary(plan, libm::acos);
    AcoshOp => |_, plan| unary(plan, libm::acosh);
    AsinOp => |_, plan| unary(plan, libm::asin);
    AsinhOp => |_, plan| unary(plan, libm::asinh);
    AtanOp => |_, plan| unary(plan, libm::atan);
    AtanhOp => |_, plan| unary(plan, libm::atanh);
    CbrtOp => |_, plan| unary(plan, libm::cbrt);
    CosOp => |_, plan| unary(plan, libm::cos);
    CoshOp => |_, plan| unary(plan, libm::cosh);
    ErfOp => |_, plan| unary(plan, libm::erf);
    ErfcOp => |_, plan| unary(plan, libm::erfc);
    ExpOp => |_, plan| unary(plan, libm::exp);
    Exp2Op => |_, plan| unary(plan, libm::exp2);
    ExpM1Op => |_, plan| unary(plan, libm::expm1);
    LogOp => |_, plan| unary(plan, libm::log);
    Log10Op => |_, plan| unary(plan, libm::log10);
    Log1pOp => |_, plan| unary(plan, libm::log1p);
    Log2Op => |_, plan| unary(plan, libm::log2);
    RsqrtOp => |_, plan| unary(plan, |x| 1.0 / x.sqrt());
    SinOp => |_, plan| unary(plan, libm::sin);
    SinhOp => |_, plan| unary(plan, libm::sinh);
    SqrtOp => |_, plan| unary(plan, f64::sqrt);
    TanOp => |_, plan| unary(plan, libm::tan);
    TanhOp => |_, plan| unary(plan, libm::tanh);
    SincosOp => sine_and_cosine;
    Atan2Op => |_, plan| binary(plan, libm::atan2);
    PowFOp => |_, plan| binary(plan, libm::pow);
    FPowIOp => float_power;

    CeilOp => |_, plan| to_whole(plan, f64::ceil);
    FloorOp => |_, plan| to_whole(plan, f64::floor);
    RoundOp => |_, plan| to_whole(plan, f64::round);
    RoundEvenOp => |_, plan| to_whole(plan, f64::round_ties_even);
    TruncOp => |_, plan| to_whole(plan, f64::trunc);
    AbsFOp => |_, plan| plan.elementwise(|[value]| Ok(float(value)?.abs().into()));
    CopySignOp => |_, plan| plan.elementwise(copy_sign);
    FmaOp => |_, plan| plan.elementwise(multiply_add);
    ClampFOp => |_, plan| plan.elementwise(clamp);
    IsFiniteOp => |_, plan| classify(plan, |value| !value.is_nan() && !value.is_infinite());
    IsInfOp => |_, plan| classify(plan, Float::is_infinite);
    IsNaNOp => |_, plan| classify(plan, Float::is_nan);
    IsNormalOp => |_, plan| classify(plan, is_normal);

    AbsIOp => |_, plan| plan.elementwise(absolute);
    CountLeadingZerosOp => |_, plan| count(plan, |bits, width| width - bits.bits());
    CountTrailingZerosOp => |_, plan| {
        count(plan, |bits, width| bits.trailing_zeros().unwrap_or(width))
    };
    CtPopOp => |_, plan| count(plan, |bits, _| bits.magnitude().count_ones());
    IPowIOp => |_, plan| plan.elementwise(integer_power);
}

/// The format of a float that `f64` can stand in for, and its value.
pub(crate) fn widened(datum: &Datum) -> Evaluated<(FloatKind, f64)> {
    match (datum.number_type(), datum.as_f64()) {
        (Some(NumberType::Float(kind)), Some(value)) if kind.width() <= 64 => Ok((kind, value)),
        _ => Err(Fault::unsupported("cannot be evaluated on floats of more than 64 bits")),
    }
}

fn through_f64(datum: &Datum, function: fn(f64) -> f64) -> Evaluated<Datum> {
    if datum.is_undefined() {
        return Ok(datum.clone());
    }
    let (kind, value) = widened(datum)?;
    Ok(Datum::float(kind, function(value)))
}

fn unary(plan: &mut Planner, function: fn(f64) -> f64) -> Evaluated<Step> {
    plan.elementwise(move |[value]| through_f64(value, function))
}

fn binary(plan: &mut Planner, function: fn(f64, f64) -> f64) -> Evaluated<Step> {
    plan.elementwise(move |[a, b]| {
        let ((kind, a), (_, b)) = (widened(a)?, widened(b)?);
        Ok(Datum::float(kind, function(a, b)))
    })
}

fn sine_and_cosine(_: SincosOp, plan: &mut Planner) -> Evaluated<Step> {
    let cosine = plan.elementwise_into(1, |[value]| through_f64(value, libm::cos))?;
    Ok(unary(plan, libm::sin)?.then(cosine))
}

fn float_power(_: FPowIOp, plan: &mut Planner) -> Evaluated<Step> {
    plan.elementwise(|[base, exponent]| {
        let ((kind, base), exponent) = (widened(base)?, big(exponent, Sign::Signed)?);
        // A large exponent is rounded on its way to an `f64`, and may lose its last bit.
        let size =
            libm::pow(base.abs(), Float::from_integer(FloatKind::F64, exponent.clone()).to_f64());
        Ok(Datum::float(kind, if exponent.bit(0) { size.copysign(base) } else { size }))
    })
}

/// Rounds to a whole number. How a float is rounded depends only on its sign, on whether its whole
/// part is odd, and on how its fraction compares with a half; a small `f64` can stand in for that.
fn to_whole(plan: &mut Planner, round: fn(f64) -> f64) -> Evaluated<Step> {
    plan.elementwise(move |[datum]| {
        if width_of(datum) <= 64 {
            return through_f64(datum, round);
        }
        let value = float(datum)?;
        let kind = value.kind();
        let Some(whole) = value.abs().to_integer() else { return Ok(datum.clone()) };
        let fraction = value.abs() - Float::from_integer(kind, whole.clone());
        let stand_in = match fraction.compare(Float::from_f64(kind, 0.5)) {
            _ if fraction.is_zero() => return Ok(datum.clone()),
            Some(order) => 0.5 + 0.25 * f64::from(order as i8),
            None => return Ok(datum.clone()),
        };
        let (parity, sign) = (u8::from(whole.bit(0)), if value.is_negative() { -1.0 } else { 1.0 });
        let rounded = round(sign * (f64::from(parity) + stand_in)).abs() as u8;
        let size = Float::from_integer(kind, whole - parity + rounded);
        Ok(if value.is_negative() { -size } else { size }.into())
    })
}

fn copy_sign([size, sign]: [&Datum; 2]) -> Evaluated<Datum> {
    let size = float(size)?.abs();
    Ok(if float(sign)?.is_negative() { -size } else { size }.into())
}

fn clamp([value, lowest, highest]: [&Datum; 3]) -> Evaluated<Datum> {
    FloatOp::Maximum.apply(&FloatOp::Minimum.apply(value, highest)?, lowest)
}

pub(crate) fn multiply_add([a, b, c]: [&Datum; 3]) -> Evaluated<Datum> {
    if let (Some(a), Some(b), Some(c)) = (a.as_f32(), b.as_f32(), c.as_f32()) {
        return Ok(libm::fmaf(a, b, c).into());
    }
    if let (Some(a), Some(b), Some(c)) = (native(a), native(b), native(c)) {
        return Ok(libm::fma(a, b, c).into());
    }
    let ((kind, a), (_, b), (_, c)) = (widened(a)?, widened(b)?, widened(c)?);
    // The product of narrow floats is exact. If the sum is not, its last bit is made odd, so that
    // the second rounding does not take it for a tie.
    let (product, sum) = (a * b, a * b + c);
    let part_of_c = sum - product;
    let error = (product - (sum - part_of_c)) + (c - part_of_c);
    let sum = match sum.is_finite() && sum.to_bits() & 1 == 0 {
        true if error > 0.0 => sum.next_up(),
        true if error < 0.0 => sum.next_down(),
        _ => sum,
    };
    Ok(Datum::float(kind, sum))
}

fn classify(plan: &mut Planner, test: fn(Float) -> bool) -> Evaluated<Step> {
    plan.elementwise(move |[value]| Ok(test(float(value)?).into()))
}

/// A subnormal has no bit set above its fraction.
pub(super) fn is_normal(value: Float) -> bool {
    let has_exponent = value.abs().bits() >> (value.kind().precision() - 1) != 0;
    has_exponent && !value.is_nan() && !value.is_infinite()
}

fn absolute([value]: [&Datum; 1]) -> Evaluated<Datum> {
    let (_, size) = big(value, Sign::Signed)?.into_parts();
    Ok(Datum::wide_int(width_of(value), &size.into()))
}

fn count(plan: &mut Planner, counter: fn(BigInt, u64) -> u64) -> Evaluated<Step> {
    plan.elementwise(move |[value]| {
        let width = width_of(value);
        Ok(Datum::int(width, counter(big(value, Sign::Unsigned)?, width.into()) as i64))
    })
}

/// The most products of two words that one `ipowi` may take.
const MAX_POWER_WORK: u64 = 1 << 26;

/// A negative power is one divided by the positive one, rounded towards zero.
fn integer_power([base, exponent]: [&Datum; 2]) -> Evaluated<Datum> {
    let width = width_of(base);
    let (base, exponent) = (big(base, Sign::Signed)?, big(exponent, Sign::Signed)?);
    if exponent < BigInt::ZERO {
        match base.magnitude().bits() {
            0 => return Err(Fault::undefined(format_args!("raises zero to the power {exponent}"))),
            1 => {}
            _ => return Ok(Datum::int(width, 0)),
        }
    }
    let (_, times) = exponent.into_parts();
    if times.bits().saturating_mul(u64::from(width / 64).pow(2)) > MAX_POWER_WORK {
        return Err(Fault::unsupported("has a power that would take too long to work out"));
    }
    Ok(Datum::wide_int(width, &base.modpow(&times.into(), &(BigInt::from(1) << width))))
}
