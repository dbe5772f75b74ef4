//! Affine expressions as sums of terms, and the simplification that rests on that.
//!
//! Flattening multiplies out, and collects equal terms. What is not linear, a quotient or a product
//! of two variables, becomes a *local* variable that stands for that expression. A remainder is
//! spelled with a quotient, so that the two can cancel. Writing the sum out again, in a fixed
//! order, gives the simplified expression.
//!
//! ```text
//! (d0 + 3) * 4 - d0 mod 2 + d0   ==>   4 * d0 + 2 * q + 12,   where q is d0 floordiv 2
//! ```

use std::collections::BTreeMap;

use super::affine_algebra::gcd;
use super::{AffineExpr, AffineMap, AffineOperator as Operator};

/// The order of the variants is that in which terms are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Variable {
    Dim(u32),
    Symbol(u32),
    Local(usize),
}

/// A constant plus multiples of variables. No coefficient is zero, and an operation that would
/// overflow gives `None`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sum {
    pub terms: BTreeMap<Variable, i64>,
    pub constant: i64,
}

impl Sum {
    pub fn of(variable: Variable) -> Self {
        Self { terms: [(variable, 1)].into(), constant: 0 }
    }

    pub fn number(constant: i64) -> Self {
        Self { terms: BTreeMap::new(), constant }
    }

    pub fn coefficient(&self, variable: Variable) -> i64 {
        self.terms.get(&variable).copied().unwrap_or(0)
    }

    /// `self + factor * other`
    pub fn plus(mut self, factor: i64, other: &Self) -> Option<Self> {
        // The least integer has no negative, so it counts as an overflow.
        let add = |own: i64, added: i64| {
            own.checked_add(added.checked_mul(factor)?).filter(|&sum| sum != i64::MIN)
        };
        self.constant = add(self.constant, other.constant)?;
        for (&variable, &added) in &other.terms {
            match add(self.coefficient(variable), added)? {
                0 => self.terms.remove(&variable),
                sum => self.terms.insert(variable, sum),
            };
        }
        Some(self)
    }

    pub fn times(&self, factor: i64) -> Option<Self> {
        Self::default().plus(factor, self)
    }

    /// The greatest common divisor of the coefficients; 0 if there are none.
    pub fn common_factor(&self) -> i64 {
        self.terms.values().fold(0, |common, coefficient| gcd(common, coefficient.abs()))
    }

    /// Divides by a factor of all coefficients, and rounds the constant down.
    pub fn divide(&mut self, factor: i64) {
        self.terms.values_mut().for_each(|coefficient| *coefficient /= factor);
        self.constant = self.constant.div_euclid(factor);
    }
}

/// Turns expressions into sums that share their local variables.
#[derive(Clone, Debug, Default)]
pub(crate) struct Flattener {
    /// What each local variable stands for.
    pub locals: Vec<AffineExpr>,
}

impl Flattener {
    /// `None` on overflow, or for a constant divisor that is not positive.
    pub fn flatten(&mut self, expr: &AffineExpr) -> Option<Sum> {
        let (operator, lhs, rhs) = match expr {
            &AffineExpr::Dim(position) => return Some(Sum::of(Variable::Dim(position))),
            &AffineExpr::Symbol(position) => return Some(Sum::of(Variable::Symbol(position))),
            &AffineExpr::Constant(value) => return (value != i64::MIN).then(|| Sum::number(value)),
            AffineExpr::Binary(operator, lhs, rhs) => (*operator, lhs, rhs),
        };
        let (left, right) = (self.flatten(lhs)?, self.flatten(rhs)?);
        match (operator, rhs.as_constant()) {
            (Operator::Add, _) => left.plus(1, &right),
            (Operator::Mul, Some(factor)) => left.times(factor),
            (_, None) => {
                Some(self.local(AffineExpr::binary(operator, self.expr(&left), self.expr(&right))))
            }
            (_, Some(..=0)) => None,
            (Operator::Mod, Some(divisor)) => {
                let quotient = self.quotient(Operator::FloorDiv, left.clone(), divisor);
                left.plus(-divisor, &quotient)
            }
            (_, Some(divisor)) => Some(self.quotient(operator, left, divisor)),
        }
    }

    fn quotient(&mut self, operator: Operator, mut dividend: Sum, divisor: i64) -> Sum {
        let common = gcd(gcd(divisor, dividend.common_factor()), dividend.constant.abs());
        dividend.divide(common);
        if common == divisor {
            return dividend;
        }
        self.local(AffineExpr::binary(operator, self.expr(&dividend), (divisor / common).into()))
    }

    fn local(&mut self, expr: AffineExpr) -> Sum {
        if let Some(value) = expr.as_constant() {
            return Sum::number(value);
        }
        let known = self.locals.iter().position(|other| *other == expr);
        Sum::of(Variable::Local(known.unwrap_or_else(|| {
            self.locals.push(expr);
            self.locals.len() - 1
        })))
    }

    pub fn variable(&self, variable: Variable) -> AffineExpr {
        match variable {
            Variable::Dim(position) => AffineExpr::Dim(position),
            Variable::Symbol(position) => AffineExpr::Symbol(position),
            Variable::Local(position) => self.locals[position].clone(),
        }
    }

    /// The sum as an expression: dimensions, symbols, locals, and the constant.
    pub fn expr(&self, sum: &Sum) -> AffineExpr {
        self.written(sum, sum.terms.keys().copied())
    }

    fn written(&self, sum: &Sum, order: impl Iterator<Item = Variable>) -> AffineExpr {
        let term = |variable| self.variable(variable) * sum.coefficient(variable);
        order.fold(AffineExpr::Constant(0), |total, variable| total + term(variable)) + sum.constant
    }

    /// As [`expr`](Self::expr), in the order that MLIR has for sums with products of variables: by
    /// the position of each term's first variable, and more complex terms last.
    fn semi_affine_expr(&self, sum: &Sum) -> AffineExpr {
        use AffineExpr::{Binary, Constant, Dim, Symbol};
        let rank = |variable: &Variable| match *variable {
            Variable::Dim(position) => (position, 0, 0),
            Variable::Symbol(position) => (position, 3, 0),
            Variable::Local(index) => {
                let Binary(_, lhs, rhs) = &self.locals[index] else { return (u32::MAX, 0, 0) };
                match (&**lhs, &**rhs) {
                    (&Dim(position), Constant(_)) => (position, 1, -(index as i64)),
                    (&Dim(position), &Symbol(other)) => (position, 2, other.into()),
                    (&Symbol(position), Constant(_) | Symbol(_)) => (position, 4, 0),
                    _ => (u32::MAX, 0, 0),
                }
            }
        };
        let mut order: Vec<_> = sum.terms.keys().copied().collect();
        order.sort_by_key(rank);
        self.written(sum, order.into_iter())
    }
}

/// `expr / symbol`, if the symbol is a factor of each term.
fn without_factor(expr: &AffineExpr, symbol: &AffineExpr) -> Option<AffineExpr> {
    match expr {
        AffineExpr::Constant(0) => Some(0.into()),
        _ if expr == symbol => Some(1.into()),
        AffineExpr::Binary(Operator::Add, lhs, rhs) => {
            Some(without_factor(lhs, symbol)? + without_factor(rhs, symbol)?)
        }
        AffineExpr::Binary(Operator::Mul, lhs, rhs) => match without_factor(lhs, symbol) {
            Some(rest) => Some(rest * (**rhs).clone()),
            None => Some((**lhs).clone() * without_factor(rhs, symbol)?),
        },
        _ => None,
    }
}

/// A sum that differs from `expr` by a multiple of `divisor`: each term `x mod divisor` is `x`.
fn without_remainders(expr: &AffineExpr, divisor: &AffineExpr) -> AffineExpr {
    let inner = |operand| without_remainders(operand, divisor);
    match expr {
        AffineExpr::Binary(Operator::Add, lhs, rhs) => inner(lhs) + inner(rhs),
        AffineExpr::Binary(Operator::Mul, lhs, rhs) => inner(lhs) * inner(rhs),
        AffineExpr::Binary(Operator::Mod, lhs, rhs) if **rhs == *divisor => inner(lhs),
        _ => expr.clone(),
    }
}

/// Cancels each symbol that is both a divisor and a factor of its dividend.
fn cancel_symbols(expr: &AffineExpr) -> AffineExpr {
    let AffineExpr::Binary(operator, lhs, rhs) = expr else { return expr.clone() };
    let (lhs, rhs) = (cancel_symbols(lhs), cancel_symbols(rhs));
    let divides = !matches!(operator, Operator::Add | Operator::Mul);
    let is_by_symbol = divides && matches!(rhs, AffineExpr::Symbol(_));
    if is_by_symbol && *operator == Operator::Mod {
        let congruent = Flattener::default().flatten(&without_remainders(&lhs, &rhs));
        if congruent == Some(Sum::number(0)) {
            return 0.into();
        }
    }
    match is_by_symbol.then(|| without_factor(&lhs, &rhs)).flatten() {
        Some(_) if *operator == Operator::Mod => 0.into(),
        Some(quotient) => quotient,
        None => AffineExpr::binary(*operator, lhs, rhs),
    }
}

impl AffineExpr {
    /// The expression multiplied out, with equal terms collected, as MLIR's `simplifyAffineExpr`
    /// writes it.
    pub fn simplified(&self) -> Self {
        if !matches!(self, Self::Binary(..)) {
            return self.clone();
        }
        let expr = if self.is_pure_affine() { self.clone() } else { cancel_symbols(self) };
        let mut flattener = Flattener::default();
        let Some(sum) = flattener.flatten(&expr) else { return expr };
        let plain = flattener.expr(&sum);
        if expr.is_pure_affine() || plain == expr {
            return plain;
        }
        flattener.semi_affine_expr(&sum)
    }

    /// Whether MLIR can write it: no divisor has a dimension, nor have both factors of a product.
    pub fn is_semi_affine(&self) -> bool {
        !self.any(&mut |part| match part {
            Self::Binary(Operator::Add, ..) => false,
            Self::Binary(Operator::Mul, lhs, rhs) => !lhs.is_symbolic() && !rhs.is_symbolic(),
            Self::Binary(_, _, rhs) => !rhs.is_symbolic(),
            _ => false,
        })
    }

    /// The coefficient of each of `count` dimensions, and the constant, if there are no other
    /// terms.
    pub fn linear_form(&self, count: u32) -> Option<(Vec<i64>, i64)> {
        let sum = Flattener::default().flatten(self)?;
        let is_dim = |variable: &Variable| matches!(*variable, Variable::Dim(at) if at < count);
        let coefficients = (0..count).map(|position| sum.coefficient(Variable::Dim(position)));
        sum.terms.keys().all(is_dim).then(|| (coefficients.collect(), sum.constant))
    }
}

impl AffineMap {
    /// The map with each result [simplified](AffineExpr::simplified).
    pub fn simplified(&self) -> Self {
        Self::new(self.dims, self.symbols, self.results.iter().map(AffineExpr::simplified))
    }
}
