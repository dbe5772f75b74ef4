//! Simplifies expressions by the bounds and the steps of the `affine.for` ops whose counters they
//! use.
//!
//! ```text
//! affine.for %i = 0 to 64 step 8 {
//!   affine.for %j = 0 to 8 {
//!     (%i + %j) floordiv 8, (%i + %j) mod 8   ==>   %i floordiv 8, %j
//! ```

use odsgen_runtime::AffineExpr::{Binary, Constant, Dim, Symbol};
use odsgen_runtime::AffineOperator::{Add, CeilDiv, FloorDiv, Mod};
use odsgen_runtime::prelude::*;
use odsgen_runtime::{AffineExpr, AffineOperator};

use crate::dialects::affine::{AffineForOp, AppliedMap};
use crate::interfaces::Side;

/// What is known of an operand.
#[derive(Clone, Copy)]
struct Range {
    least: Option<i64>,
    greatest: Option<i64>,
    divisor: i64,
}

impl Range {
    fn of(cx: &Context, value: Value) -> Option<Self> {
        let nest = value.parent_block(cx)?.parent_op(cx)?.cast::<AffineForOp>(cx)?;
        let step = nest.step(cx);
        if nest.region(cx).arguments(cx).first() != Some(&value) || step < 1 {
            return None;
        }
        let least = nest.lower_bound_map(cx).as_constant();
        let last = nest.upper_bound_map(cx).as_constant().and_then(|end| end.checked_sub(1));
        let greatest = match (least, last) {
            (Some(least), Some(last)) => last.checked_sub(least).map(|span| last - span % step),
            _ => last,
        };
        let starts = nest.lower_bound_map(cx).results.iter();
        let divisor = starts.map(AffineExpr::largest_known_divisor).fold(step, gcd);
        Some(Self { least, greatest, divisor })
    }
}

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The ranges of the dimensions of a map. No symbol is a counter.
pub(super) struct Ranges(Vec<Option<Range>>);

impl Ranges {
    pub fn of(cx: &Context, applied: &AppliedMap) -> Self {
        Self(applied.dims.iter().map(|&dim| Range::of(cx, dim)).collect())
    }

    fn bound(&self, expr: &AffineExpr, side: Side) -> Option<i64> {
        let by_constant = |operator| {
            let (lhs, rhs) = expr.operands_of(operator)?;
            Some((operator, lhs, rhs.as_constant().filter(|&divisor| divisor > 0)?))
        };
        match [FloorDiv, CeilDiv, Mod].into_iter().find_map(by_constant) {
            Some((Mod, lhs, divisor)) if self.fixed_quotient(FloorDiv, lhs, divisor).is_none() => {
                Some(if side == Side::Upper { divisor - 1 } else { 0 })
            }
            Some((operator, lhs, divisor)) => operator.apply(self.bound(lhs, side)?, divisor),
            None => self.linear_bound(expr, side),
        }
    }

    fn linear_bound(&self, expr: &AffineExpr, side: Side) -> Option<i64> {
        let (coefficients, mut total) = expr.linear_form(self.0.len() as u32)?;
        for (coefficient, &range) in coefficients.into_iter().zip(&self.0) {
            if coefficient != 0 {
                let wants_greatest = (coefficient > 0) == (side == Side::Upper);
                let end = if wants_greatest { range?.greatest } else { range?.least };
                total = total.checked_add(end?.checked_mul(coefficient)?)?;
            }
        }
        Some(total)
    }

    /// The quotient, if it is the same over the whole range of the dividend.
    fn fixed_quotient(&self, kind: AffineOperator, lhs: &AffineExpr, divisor: i64) -> Option<i64> {
        let least = kind.apply(self.bound(lhs, Side::Lower)?, divisor)?;
        let greatest = kind.apply(self.bound(lhs, Side::Upper)?, divisor)?;
        (least == greatest).then_some(least)
    }

    fn divisor(&self, expr: &AffineExpr) -> i64 {
        match *expr {
            Dim(position) => self.0[position as usize].map_or(1, |range| range.divisor),
            _ => expr.largest_known_divisor(),
        }
    }

    /// Splits a sum into a multiple of some number and a rest below it. Gives that number too.
    fn split<'a>(&self, sum: &'a AffineExpr) -> Option<(&'a AffineExpr, &'a AffineExpr, i64)> {
        let (lhs, rhs) = sum.operands_of(Add)?;
        [(lhs, rhs), (rhs, lhs)].into_iter().find_map(|(multiple, rest)| {
            let unit = self.divisor(multiple);
            let is_leaf = matches!(rest, Dim(_) | Symbol(_) | Constant(_));
            let is_below = is_leaf && unit > 0 && self.fixed_quotient(FloorDiv, rest, unit)? == 0;
            is_below.then_some((multiple, rest, unit))
        })
    }

    pub fn simplified(&self, expr: &AffineExpr) -> AffineExpr {
        let Binary(operator, lhs, rhs) = expr else { return expr.clone() };
        let expr = AffineExpr::binary(*operator, self.simplified(lhs), self.simplified(rhs));
        self.simpler_division(&expr).unwrap_or(expr)
    }

    fn simpler_division(&self, expr: &AffineExpr) -> Option<AffineExpr> {
        let Binary(operator @ (FloorDiv | CeilDiv | Mod), lhs, rhs) = expr else { return None };
        let divisor = rhs.as_constant().filter(|&divisor| divisor > 0)?;
        if *operator == Mod && self.fixed_quotient(FloorDiv, lhs, divisor) == Some(0) {
            return Some((**lhs).clone());
        }
        if *operator != Mod
            && let Some(quotient) = self.fixed_quotient(*operator, lhs, divisor)
        {
            return Some(quotient.into());
        }
        match (operator, self.split(lhs)) {
            (FloorDiv, Some((multiple, _, unit))) if divisor % unit == 0 => {
                Some(multiple.clone().floor_div(divisor))
            }
            (Mod, Some((_, rest, unit))) if unit % divisor == 0 => Some(rest.clone() % divisor),
            (Mod, None) if self.divisor(lhs) % divisor == 0 => Some(0.into()),
            _ => None,
        }
    }

    /// The results that can decide a loop's bound: the greatest of the lower ones, or the least of
    /// the upper ones.
    pub fn deciding(&self, results: &[AffineExpr], side: Side) -> Vec<AffineExpr> {
        let range = |expr: &AffineExpr| [Side::Lower, Side::Upper].map(|end| self.bound(expr, end));
        let loses_to = |own: &AffineExpr, other: &AffineExpr| {
            let (below, above) = if side == Side::Lower { (own, other) } else { (other, own) };
            range(below)[1].zip(range(above)[0]).is_some_and(|(below, above)| below <= above)
        };
        let mut kept = results.to_vec();
        // From the back, so that the first of equal ones stays.
        for at in (0..kept.len()).rev() {
            if (0..kept.len()).any(|other| other != at && loses_to(&kept[at], &kept[other])) {
                kept.remove(at);
            } else if let [Some(least), Some(greatest)] = range(&kept[at])
                && least == greatest
            {
                kept[at] = least.into();
            }
        }
        kept
    }
}
