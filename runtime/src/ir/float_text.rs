//! How floats are written: the digits are those that MLIR prints.

use std::fmt::{self, Display};

use num_bigint::BigUint;

use super::float::Magnitude;
use super::{Float, FloatKind};

/// The significant digits of the short form.
const SHORT: usize = 6;

/// The most zeros that the long form writes between the point and the first digit, or after the
/// last.
const PADDING: i64 = 3;

/// `digits * 10^exponent`, with no trailing zero in `digits`.
struct Decimal {
    digits: String,
    exponent: i64,
}

impl Decimal {
    /// `digits * 2^exponent`, which is not zero, to at most `precision` digits.
    fn new(digits: u128, exponent: i64, precision: usize) -> Self {
        let zeros = digits.trailing_zeros();
        let (digits, binary) = (BigUint::from(digits >> zeros), exponent + i64::from(zeros));
        let (mut exact, mut exponent) = if binary < 0 {
            (digits * BigUint::from(5u8).pow(-binary as u32), binary)
        } else {
            (digits << binary, 0)
        };
        // MLIR cuts off what its estimate of log2(10), 196/59, shows to be surplus, and only then
        // rounds half up.
        let surplus = exact.bits().saturating_sub((precision as u64 * 196).div_ceil(59)) * 59 / 196;
        exact /= BigUint::from(10u8).pow(surplus as u32);
        exponent += surplus as i64;
        let mut text = exact.to_string();
        if let Some(&dropped) = text.as_bytes().get(precision) {
            exponent += (text.len() - precision) as i64;
            let kept = text[..precision].parse::<u128>().unwrap_or_default();
            text = (kept + u128::from(dropped >= b'5')).to_string();
        }
        let digits = text.trim_end_matches('0');
        Self { exponent: exponent + (text.len() - digits.len()) as i64, digits: digits.into() }
    }

    /// The power of ten of the first digit.
    fn leading(&self) -> i64 {
        self.exponent + self.digits.len() as i64 - 1
    }

    fn to_float(&self, kind: FloatKind) -> Option<Float> {
        let text = || format!("{}e{}", self.digits, self.exponent);
        let power = |exponent: i64| BigUint::from(10u8).pow(exponent.max(0) as u32);
        Some(match kind {
            FloatKind::F32 => Float::from_bits(kind, text().parse::<f32>().ok()?.to_bits().into()),
            FloatKind::F64 => Float::from_bits(kind, text().parse::<f64>().ok()?.to_bits().into()),
            _ => {
                let top = self.digits.parse::<BigUint>().ok()? * power(self.exponent);
                Float::rounded(kind, false, top, power(-self.exponent), 0)
            }
        })
    }
}

/// Six digits if they read back as the same value; else all digits; else, as for infinities and
/// NaNs, the bits.
impl Display for Float {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Magnitude::Finite { digits, exponent } = self.magnitude() else {
            return write!(f, "{:#X}", self.bits());
        };
        let sign = if self.is_negative() { "-" } else { "" };
        if digits == 0 {
            return write!(f, "{sign}0.000000e+00");
        }
        let short = Decimal::new(digits, exponent, SHORT);
        if short.to_float(self.kind()) == Some(self.abs()) {
            let (first, rest) = short.digits.split_at(1);
            return write!(f, "{sign}{first}.{rest:0<SHORT$}e{:+03}", short.leading());
        }
        let precision = 2 + self.kind().precision() as usize * 59 / 196;
        let long = Decimal::new(digits, exponent, precision);
        let (text, leading) = (&long.digits, long.leading());
        if long.exponent > PADDING
            || (long.exponent >= 0 && leading >= precision as i64)
            || leading < -PADDING
        {
            write!(f, "{sign}{}.{:0<1}E{leading:+}", &text[..1], &text[1..])
        } else if long.exponent >= 0 {
            write!(f, "{:#X}", self.bits())
        } else if leading >= 0 {
            let (whole, fraction) = text.split_at(leading as usize + 1);
            write!(f, "{sign}{whole}.{fraction}")
        } else {
            write!(f, "{sign}0.{}{text}", "0".repeat((-leading - 1) as usize))
        }
    }
}
