//! Integer arithmetic of any width.
//!
//! Each operation is worked out exactly, on `i128` where that is enough and else on `BigInt`, and
//! then cut to the width. It shares no code with the folders, so that each can check the other.

use std::cmp::Ordering;
use std::fmt::Display;
use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Rem, Shl, Shr, Sub};

use odsgen_runtime::evaluate::{Datum, Evaluated, Fault, NumberType, Planner, Step};
use odsgen_runtime::{BigInt, Op};

use crate::dialects::arith::{CmpIPredicate, IntegerOverflowFlags};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sign {
    Signed,
    Unsigned,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum IntOp {
    Add,
    Sub,
    Mul,
    /// Rounds towards zero.
    Div(Sign),
    CeilDiv(Sign),
    FloorDiv,
    Rem(Sign),
    And,
    Or,
    Xor,
    Shl,
    Shr(Sign),
    Max(Sign),
    Min(Sign),
}

/// An operation with the promises of one op. Where one is broken, the result is poison.
#[derive(Clone, Copy)]
pub(crate) struct IntRule {
    op: Op,
    kind: IntOp,
    no_signed_wrap: bool,
    no_unsigned_wrap: bool,
    is_exact: bool,
}

/// `i128` or `BigInt`.
trait Exact:
    Clone
    + Ord
    + Display
    + From<i8>
    + TryInto<u32>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Rem<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    fn read(datum: &Datum, sign: Sign) -> Option<Self>;
    fn cut(self, width: u32) -> Datum;
}

impl Exact for i128 {
    fn read(datum: &Datum, sign: Sign) -> Option<Self> {
        match sign {
            Sign::Signed => datum.as_i64().map(Self::from),
            Sign::Unsigned => datum.as_u64().map(Self::from),
        }
    }

    fn cut(self, width: u32) -> Datum {
        Datum::int(width, self as i64)
    }
}

impl Exact for BigInt {
    fn read(datum: &Datum, sign: Sign) -> Option<Self> {
        match sign {
            Sign::Signed => datum.as_big_int(),
            Sign::Unsigned => datum.bits(),
        }
    }

    fn cut(self, width: u32) -> Datum {
        Datum::wide_int(width, &self)
    }
}

fn read<N: Exact>(datum: &Datum, sign: Sign) -> Evaluated<N> {
    N::read(datum, sign).ok_or_else(|| datum.unfit_for("an integer"))
}

/// An integer of any width.
pub(crate) fn big(datum: &Datum, sign: Sign) -> Evaluated<BigInt> {
    read(datum, sign)
}

pub(crate) fn width_of(datum: &Datum) -> u32 {
    datum.number_type().map_or(0, NumberType::width)
}

/// Whether `value` is among the integers of `width` bits.
fn fits<N: Exact>(value: &N, width: u32, sign: Sign) -> bool {
    match sign {
        Sign::Unsigned => value.clone() >> width == 0.into(),
        Sign::Signed => {
            [0.into(), (-1).into()].contains(&(value.clone() >> width.saturating_sub(1)))
        }
    }
}

/// `value` as an integer of `width` bits, if it is one.
pub(crate) fn exactly(value: &BigInt, width: u32, sign: Sign) -> Option<Datum> {
    fits(value, width, sign).then(|| Datum::wide_int(width, value))
}

impl IntRule {
    pub fn new(op: Op, kind: IntOp) -> Self {
        Self { op, kind, no_signed_wrap: false, no_unsigned_wrap: false, is_exact: false }
    }

    pub fn overflow(self, flags: IntegerOverflowFlags) -> Self {
        Self {
            no_signed_wrap: flags.contains(IntegerOverflowFlags::NSW),
            no_unsigned_wrap: flags.contains(IntegerOverflowFlags::NUW),
            ..self
        }
    }

    pub fn exact(self, is_exact: bool) -> Self {
        Self { is_exact, ..self }
    }

    pub fn step(self, plan: &mut Planner) -> Evaluated<Step> {
        plan.elementwise_into(0, move |[a, b]| self.apply(a, b))
    }

    #[inline]
    pub fn apply(&self, a: &Datum, b: &Datum) -> Evaluated<Datum> {
        if let (Some(x), Some(y), false, false) =
            (a.as_i64(), b.as_i64(), self.no_signed_wrap, self.no_unsigned_wrap)
        {
            match self.kind {
                IntOp::Add => return Ok(Datum::int(width_of(a), x.wrapping_add(y))),
                IntOp::Sub => return Ok(Datum::int(width_of(a), x.wrapping_sub(y))),
                IntOp::Mul => return Ok(Datum::int(width_of(a), x.wrapping_mul(y))),
                _ => {}
            }
        }
        self.apply_in_general(a, b)
    }

    fn apply_in_general(&self, a: &Datum, b: &Datum) -> Evaluated<Datum> {
        use IntOp::{CeilDiv, Div, FloorDiv, Rem};
        if matches!(self.kind, Div(_) | CeilDiv(_) | FloorDiv | Rem(_)) {
            if b.is_undefined() {
                return Err(b.unfit_for("a divisor"));
            }
            if b.as_i64().map_or_else(|| b.bits() == Some(BigInt::ZERO), |divisor| divisor == 0) {
                return Err(Fault::undefined(format_args!("divides {a} by zero")));
            }
        }
        if let Some(undefined) = [a, b].into_iter().find(|operand| operand.is_undefined()) {
            return undefined.accessed().cloned();
        }
        // The product of two unsigned 64-bit integers does not fit an `i128`.
        let result = match width_of(a) <= 64 && !self.no_unsigned_wrap {
            true => self.work_out::<i128>(a, b)?,
            false => self.work_out::<BigInt>(a, b)?,
        };
        Ok(result.unwrap_or_else(|| Datum::undefined(self.op)))
    }

    /// `None` for poison.
    fn work_out<N: Exact>(&self, a: &Datum, b: &Datum) -> Evaluated<Option<Datum>> {
        use IntOp::{CeilDiv, Div, Max, Min, Rem, Shr};
        let width = width_of(a);
        let sign = match self.kind {
            Div(sign) | CeilDiv(sign) | Rem(sign) | Shr(sign) | Max(sign) | Min(sign) => sign,
            _ => Sign::Signed,
        };
        let Some(result) = self.exact_result::<N>(a, b, sign)? else { return Ok(None) };
        if self.no_signed_wrap && !fits(&result, width, Sign::Signed) {
            return Ok(None);
        }
        if self.no_unsigned_wrap {
            let unsigned = self.exact_result::<N>(a, b, Sign::Unsigned)?;
            if !unsigned.is_some_and(|result| fits(&result, width, Sign::Unsigned)) {
                return Ok(None);
            }
        }
        Ok(Some(result.cut(width)))
    }

    fn exact_result<N: Exact>(&self, lhs: &Datum, rhs: &Datum, sign: Sign) -> Evaluated<Option<N>> {
        let (a, b, width): (N, N, _) = (read(lhs, sign)?, read(rhs, sign)?, width_of(lhs));
        Ok(Some(match self.kind {
            IntOp::Add => a + b,
            IntOp::Sub => a - b,
            IntOp::Mul => a * b,
            IntOp::And => a & b,
            IntOp::Or => a | b,
            IntOp::Xor => a ^ b,
            IntOp::Max(_) => a.max(b),
            IntOp::Min(_) => a.min(b),
            IntOp::Shl | IntOp::Shr(_) => {
                let count: Option<u32> = read::<N>(rhs, Sign::Unsigned)?.try_into().ok();
                return Ok(count.filter(|&count| count < width).and_then(|by| self.shift(a, by)));
            }
            IntOp::Div(_) | IntOp::CeilDiv(_) | IntOp::FloorDiv | IntOp::Rem(_) => {
                if !fits(&(a.clone() / b.clone()), width, sign) {
                    return Err(Fault::undefined(format_args!("overflows in dividing {a} by {b}")));
                }
                return Ok(self.divide(a, b));
            }
        }))
    }

    fn shift<N: Exact>(&self, value: N, count: u32) -> Option<N> {
        if self.kind == IntOp::Shl {
            return Some(value << count);
        }
        let shifted = value.clone() >> count;
        (!self.is_exact || shifted.clone() << count == value).then_some(shifted)
    }

    fn divide<N: Exact>(&self, a: N, b: N) -> Option<N> {
        let zero = N::from(0);
        let is_positive = (a < zero) == (b < zero);
        let (quotient, rest) = (a.clone() / b.clone(), a % b);
        match self.kind {
            IntOp::Rem(_) => Some(rest),
            _ if rest == zero => Some(quotient),
            _ if self.is_exact => None,
            IntOp::CeilDiv(_) if is_positive => Some(quotient + 1.into()),
            IntOp::FloorDiv if !is_positive => Some(quotient - 1.into()),
            _ => Some(quotient),
        }
    }
}

fn order(a: &Datum, b: &Datum, sign: Sign) -> Evaluated<Ordering> {
    match (i128::read(a, sign), i128::read(b, sign)) {
        (Some(a), Some(b)) => Ok(a.cmp(&b)),
        _ => Ok(big(a, sign)?.cmp(&big(b, sign)?)),
    }
}

pub(crate) fn comparison(plan: &mut Planner, predicate: CmpIPredicate) -> Evaluated<Step> {
    let (sign, holds): (Sign, fn(Ordering) -> bool) = match predicate {
        CmpIPredicate::Eq => (Sign::Signed, Ordering::is_eq),
        CmpIPredicate::Ne => (Sign::Signed, Ordering::is_ne),
        CmpIPredicate::Slt => (Sign::Signed, Ordering::is_lt),
        CmpIPredicate::Sle => (Sign::Signed, Ordering::is_le),
        CmpIPredicate::Sgt => (Sign::Signed, Ordering::is_gt),
        CmpIPredicate::Sge => (Sign::Signed, Ordering::is_ge),
        CmpIPredicate::Ult => (Sign::Unsigned, Ordering::is_lt),
        CmpIPredicate::Ule => (Sign::Unsigned, Ordering::is_le),
        CmpIPredicate::Ugt => (Sign::Unsigned, Ordering::is_gt),
        CmpIPredicate::Uge => (Sign::Unsigned, Ordering::is_ge),
    };
    plan.elementwise(move |[a, b]| Ok(holds(order(a, b, sign)?).into()))
}
