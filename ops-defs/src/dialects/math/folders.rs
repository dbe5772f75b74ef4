//! Folding of constants, element by element.
//!
//! As in LLVM, most functions of floats fold only for `f32` and `f64`.

use odsgen_runtime::prelude::*;
use odsgen_runtime::{Float, FloatKind};

use super::evaluate::is_normal;
use super::*;
use crate::dialects::arith::elementwise::{Element, Format, fold_each};

/// Gives each op a folder that is a function of the constant operands, as `$read` gives them.
/// `$write` makes an element of the answer, in the result's format.
macro_rules! folders {
    ($read:expr, $write:expr; $($op:ident: |$($operand:ident),+| $answer:expr;)*) => {$(
        impl Fold for $op {
            fn fold(self, cx: &mut Rewriter, constants: &[Option<Attr>]) -> Option<Folded> {
                fold_each(cx, *self, constants, |[$($operand),+], format| {
                    $(let $operand = $read($operand)?;)+
                    $write($answer, format)
                })
            }
        }
    )*};
}

fn native(element: Element) -> Option<f64> {
    let value = element.float()?;
    matches!(value.kind(), FloatKind::F32 | FloatKind::F64).then(|| value.to_f64())
}

/// A float of a format that `f64` holds.
fn widened(element: Element) -> Option<f64> {
    element.float().filter(|value| value.kind().width() <= 64).map(Float::to_f64)
}

fn rounded(answer: f64, format: Format) -> Option<Element> {
    Some(Float::from_f64(format.float?, answer).into())
}

fn exact(answer: impl Into<Element>, _: Format) -> Option<Element> {
    Some(answer.into())
}

fn unless_negative(value: f64) -> Option<f64> {
    value.is_sign_positive().then_some(value)
}

folders! {
    native, rounded;
    AcosOp: |x| libm::acos(x);
    AcoshOp: |x| libm::acosh(x);
    AsinOp: |x| libm::asin(x);
    AsinhOp: |x| libm::asinh(x);
    AtanOp: |x| libm::atan(x);
    Atan2Op: |y, x| libm::atan2(y, x);
    AtanhOp: |x| libm::atanh(x);
    CosOp: |x| libm::cos(x);
    CoshOp: |x| libm::cosh(x);
    ErfOp: |x| libm::erf(x);
    ErfcOp: |x| libm::erfc(x);
    ExpOp: |x| libm::exp(x);
    Exp2Op: |x| libm::exp2(x);
    ExpM1Op: |x| libm::expm1(x);
    LogOp: |x| libm::log(unless_negative(x)?);
    Log10Op: |x| libm::log10(unless_negative(x)?);
    Log1pOp: |x| unless_negative(1.0 + x).map(|_| libm::log1p(x))?;
    Log2Op: |x| libm::log2(unless_negative(x)?);
    PowFOp: |x, y| libm::pow(x, y);
    RoundOp: |x| x.round();
    SinOp: |x| libm::sin(x);
    SinhOp: |x| libm::sinh(x);
    SqrtOp: |x| unless_negative(x)?.sqrt();
    TanOp: |x| libm::tan(x);
    TanhOp: |x| libm::tanh(x);
    TruncOp: |x| x.trunc();
}

folders! {
    widened, rounded;
    CeilOp: |x| x.ceil();
    FloorOp: |x| x.floor();
    RoundEvenOp: |x| x.round_ties_even();
}

folders! {
    Element::float, exact;
    AbsFOp: |x| x.abs();
    CopySignOp: |x, sign| if sign.is_negative() { -x.abs() } else { x.abs() };
    IsFiniteOp: |x| !x.is_nan() && !x.is_infinite();
    IsInfOp: |x| x.is_infinite();
    IsNaNOp: |x| x.is_nan();
    IsNormalOp: |x| is_normal(x);
}

folders! {
    Element::int, exact;
    AbsIOp: |x| x.signed.wrapping_abs();
    CountLeadingZerosOp: |x| i128::from(x.unsigned().leading_zeros() - (128 - x.width));
    CountTrailingZerosOp: |x| i128::from(x.unsigned().trailing_zeros().min(x.width));
    CtPopOp: |x| i128::from(x.unsigned().count_ones());
    IPowIOp: |base, exponent| power(base.signed, exponent.signed)?;
}

/// The low bits of a power. A negative one is one divided by the positive one.
fn power(mut base: i128, exponent: i128) -> Option<i128> {
    match base {
        0 if exponent < 0 => return None,
        ..=-2 | 2.. if exponent < 0 => return Some(0),
        _ => {}
    }
    let (mut product, mut times) = (1_i128, exponent.unsigned_abs());
    while times > 0 {
        if times % 2 == 1 {
            product = product.wrapping_mul(base);
        }
        base = base.wrapping_mul(base);
        times /= 2;
    }
    Some(product)
}
