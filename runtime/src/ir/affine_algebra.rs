//! Arithmetic on affine expressions. Each operator simplifies as MLIR's does, so that results print
//! the same.

use std::ops::{Add, Mul, Neg, Rem, Sub};

use super::AffineExpr::{self, Binary, Constant, Dim, Symbol};
use super::AffineOperator::{self as Operator, CeilDiv, FloorDiv, Mod};

impl Operator {
    /// The result for two numbers, unless it overflows or is undefined.
    pub fn apply(self, lhs: i64, rhs: i64) -> Option<i64> {
        let is_inexact = || lhs % rhs != 0;
        match self {
            Self::Add => lhs.checked_add(rhs),
            Self::Mul => lhs.checked_mul(rhs),
            Self::Mod => (rhs > 0).then(|| lhs.rem_euclid(rhs)),
            Self::FloorDiv => {
                Some(lhs.checked_div(rhs)? - i64::from(is_inexact() && (lhs < 0) != (rhs < 0)))
            }
            Self::CeilDiv => {
                Some(lhs.checked_div(rhs)? + i64::from(is_inexact() && (lhs < 0) == (rhs < 0)))
            }
        }
    }
}

impl AffineExpr {
    /// `lhs operator rhs`, simplified.
    pub fn binary(operator: Operator, lhs: Self, rhs: Self) -> Self {
        let simpler = match (operator, &lhs, &rhs) {
            (_, Constant(lhs), Constant(rhs)) => operator.apply(*lhs, *rhs).map(Constant),
            // The commonest cases need no copy of the tree.
            (Operator::Add, _, Constant(0)) | (Operator::Mul, _, Constant(1)) => return lhs,
            (Operator::Add, ..) => sum(&lhs, &rhs),
            (Operator::Mul, ..) => product(&lhs, &rhs),
            (Mod, _, &Constant(divisor @ 1..)) => remainder(&lhs, divisor),
            (FloorDiv | CeilDiv, _, &Constant(divisor)) if divisor != 0 => {
                quotient(operator, &lhs, divisor)
            }
            _ => None,
        };
        simpler.unwrap_or_else(|| {
            let is_reversed =
                matches!((&lhs, &rhs), (Dim(a), Dim(b)) | (Symbol(a), Symbol(b)) if a > b);
            let commutes = matches!(operator, Operator::Add | Operator::Mul);
            let (lhs, rhs) = if commutes && is_reversed { (rhs, lhs) } else { (lhs, rhs) };
            Binary(operator, lhs.into(), rhs.into())
        })
    }

    /// `self floordiv rhs`
    pub fn floor_div(self, rhs: impl Into<Self>) -> Self {
        Self::binary(FloorDiv, self, rhs.into())
    }

    /// `self ceildiv rhs`
    pub fn ceil_div(self, rhs: impl Into<Self>) -> Self {
        Self::binary(CeilDiv, self, rhs.into())
    }

    /// The largest number that is known to divide every value of the expression.
    pub fn largest_known_divisor(&self) -> i64 {
        match self {
            Dim(_) | Symbol(_) => Some(1),
            Constant(value) => value.checked_abs(),
            Binary(Operator::Mul, lhs, rhs) => {
                lhs.largest_known_divisor().checked_mul(rhs.largest_known_divisor())
            }
            Binary(Operator::Add | Mod, lhs, rhs) => {
                Some(gcd(lhs.largest_known_divisor(), rhs.largest_known_divisor()))
            }
            Binary(FloorDiv | CeilDiv, lhs, rhs) => rhs
                .as_constant()
                .and_then(|divisor| exact_quotient(lhs.largest_known_divisor(), divisor))
                .map(i64::abs),
        }
        .unwrap_or(1)
    }

    /// Whether every value of the expression is known to be a multiple of `factor`.
    pub fn is_multiple_of(&self, factor: i64) -> bool {
        exact_quotient(self.largest_known_divisor(), factor).is_some()
    }

    /// The two operands, if this is an application of `operator`.
    pub fn operands_of(&self, operator: Operator) -> Option<(&Self, &Self)> {
        match self {
            Binary(found, lhs, rhs) if *found == operator => Some((lhs, rhs)),
            _ => None,
        }
    }

    /// The two operands, if this is `expression operator constant`.
    pub(super) fn with_constant(&self, operator: Operator) -> Option<(&Self, i64)> {
        self.operands_of(operator).and_then(|(lhs, rhs)| Some((lhs, rhs.as_constant()?)))
    }
}

pub(super) fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

fn exact_quotient(dividend: i64, divisor: i64) -> Option<i64> {
    dividend.checked_div(divisor).filter(|_| dividend % divisor == 0)
}

/// Constants go last, and symbols after dimensions.
fn is_out_of_order(lhs: &AffineExpr, rhs: &AffineExpr) -> bool {
    matches!(lhs, Constant(_)) || (!rhs.is_symbolic() && lhs.is_symbolic())
}

/// Moves the constant of `(rest operator constant) operator rhs` to the end, where it may meet
/// another.
fn regrouped(operator: Operator, lhs: &AffineExpr, rhs: &AffineExpr) -> Option<AffineExpr> {
    let (rest, constant) = lhs.with_constant(operator)?;
    let (inner, constant) = match *rhs {
        Constant(other) => (rest.clone(), operator.apply(constant, other)?),
        _ => (AffineExpr::binary(operator, rest.clone(), rhs.clone()), constant),
    };
    Some(AffineExpr::binary(operator, inner, Constant(constant)))
}

fn sum(lhs: &AffineExpr, rhs: &AffineExpr) -> Option<AffineExpr> {
    match (lhs, rhs) {
        (Constant(lhs), Constant(rhs)) => return lhs.checked_add(*rhs).map(Constant),
        _ if is_out_of_order(lhs, rhs) => return Some(rhs.clone() + lhs.clone()),
        (_, Constant(0)) => return Some(lhs.clone()),
        _ => {}
    }
    let [(left, m), (right, n)] =
        [lhs, rhs].map(|term| term.with_constant(Operator::Mul).unwrap_or((term, 1)));
    if left == right {
        return Some(left.clone() * m.checked_add(n)?);
    }
    if let Some(simpler) = regrouped(Operator::Add, lhs, rhs) {
        return Some(simpler);
    }
    // `x - (x floordiv q) * q` is `x mod q`.
    if n == -1
        && let Some((floored, factor)) = right.operands_of(Operator::Mul)
    {
        return (floored.operands_of(FloorDiv)? == (lhs, factor))
            .then(|| lhs.clone() % factor.clone());
    }
    let (dividend, divisor) = rhs.operands_of(Operator::Mul)?.0.operands_of(FloorDiv)?;
    if dividend == lhs && divisor.as_constant().is_some_and(|divisor| divisor > 0 && -divisor == n)
    {
        return Some(lhs.clone() % divisor.clone());
    }
    let (rest, last) = lhs.operands_of(Operator::Add)?;
    sum(last, rhs).map(|simpler| rest.clone() + simpler)
}

fn product(lhs: &AffineExpr, rhs: &AffineExpr) -> Option<AffineExpr> {
    match rhs {
        _ if is_out_of_order(lhs, rhs) => Some(rhs.clone() * lhs.clone()),
        _ if !rhs.is_symbolic() => None,
        Constant(0) => Some(Constant(0)),
        Constant(1) => Some(lhs.clone()),
        _ => regrouped(Operator::Mul, lhs, rhs),
    }
}

fn quotient(operator: Operator, lhs: &AffineExpr, divisor: i64) -> Option<AffineExpr> {
    if divisor == 1 {
        return Some(lhs.clone());
    }
    if let Some((rest, factor)) = lhs.with_constant(Operator::Mul) {
        return exact_quotient(factor, divisor).map(|factor| rest.clone() * factor);
    }
    let (left, right) = lhs.operands_of(Operator::Add).filter(|_| operator == FloorDiv)?;
    (left.is_multiple_of(divisor) || right.is_multiple_of(divisor))
        .then(|| left.clone().floor_div(divisor) + right.clone().floor_div(divisor))
}

fn remainder(lhs: &AffineExpr, divisor: i64) -> Option<AffineExpr> {
    let rest = match lhs {
        _ if lhs.is_multiple_of(divisor) => return Some(Constant(0)),
        Binary(Operator::Add, left, right) if left.is_multiple_of(divisor) => right,
        Binary(Operator::Add, left, right) if right.is_multiple_of(divisor) => left,
        Binary(Mod, left, right)
            if right.as_constant().is_some_and(|inner| inner > 0 && inner % divisor == 0) =>
        {
            left
        }
        _ => return None,
    };
    Some((**rest).clone() % divisor)
}

impl From<i64> for AffineExpr {
    fn from(value: i64) -> Self {
        Constant(value)
    }
}

macro_rules! operators {
    ($($trait:ident::$method:ident = $operator:ident, $operand:expr;)*) => {$(
        impl<T: Into<Self>> $trait<T> for AffineExpr {
            type Output = Self;

            fn $method(self, rhs: T) -> Self {
                Self::binary(Operator::$operator, self, $operand(rhs.into()))
            }
        }
    )*};
}

operators! {
    Add::add = Add, Self::from;
    Sub::sub = Add, Self::neg;
    Mul::mul = Mul, Self::from;
    Rem::rem = Mod, Self::from;
}

impl Neg for AffineExpr {
    type Output = Self;

    fn neg(self) -> Self {
        self * -1
    }
}
