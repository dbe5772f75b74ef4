//! Linear inequalities over integers, and what follows from them.
//!
//! Every question comes down to removing variables. An equation that has the variable is solved
//! for it. Otherwise each lower bound of the variable is paired with each upper bound
//! (Fourier-Motzkin elimination). After each step a row is divided by the common factor of its
//! coefficients and its constant is rounded, which is what makes use of the variables being whole.
//! To prove a claim, its opposite is added, and removing all variables must leave a falsehood.
//!
//! ```text
//! i = 4k,  i <= 7,  claim: 8 - i >= 4
//! add i >= 5   ==>   4k >= 5,  4k <= 7   ==>   k >= 2,  k <= 1   ==>   2 <= 1
//! ```
//!
//! The method may miss a proof, but finds no false one: a row that overflows, or one too many, is
//! dropped, and fewer rows only allow more.

use std::collections::BTreeMap;
use std::iter::successors;

use crate::ir::affine_linear::{Flattener, Sum, Variable};
use crate::ir::{AffineExpr, AffineOperator};

/// Each elimination can square the number of rows, so it keeps no more than this.
const MAX_ROWS: usize = 1000;

/// `sum >= 0`, or `sum == 0`.
#[derive(Clone, Debug)]
struct Row {
    sum: Sum,
    is_equation: bool,
}

/// A set of equations and inequalities. The dimensions and symbols of its expressions are integer
/// variables. A product of variables, or a quotient by one, is a variable of its own.
///
/// ```
/// use odsgen_runtime::AffineExpr::Dim;
/// use odsgen_runtime::analysis::Constraints;
///
/// let mut known = Constraints::new();
/// known.equal(Dim(0), Dim(1) * 4);
/// known.at_most(Dim(0), 7);
/// assert!(known.proves_at_most(Dim(0), 4));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Constraints {
    flattener: Flattener,
    /// How many of the flattener's locals have their rows.
    described: usize,
    rows: Vec<Row>,
}

/// What is known to lie on each side of an expression. Both ends are included.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Limits {
    /// None of these is above it.
    pub lower: Vec<AffineExpr>,
    /// None of these is below it.
    pub upper: Vec<AffineExpr>,
}

impl Constraints {
    /// A set that allows everything.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds `lhs <= rhs`.
    pub fn at_most(&mut self, lhs: impl Into<AffineExpr>, rhs: impl Into<AffineExpr>) {
        self.add(&(rhs.into() - lhs.into()), false);
    }

    /// Adds `lhs == rhs`.
    pub fn equal(&mut self, lhs: impl Into<AffineExpr>, rhs: impl Into<AffineExpr>) {
        self.add(&(rhs.into() - lhs.into()), true);
    }

    /// Whether it is proved that nothing meets all constraints.
    pub fn is_contradictory(&self) -> bool {
        project(self.rows.clone(), |_| false).is_none()
    }

    /// Whether `lhs <= rhs` is proved to follow.
    pub fn proves_at_most(&self, lhs: impl Into<AffineExpr>, rhs: impl Into<AffineExpr>) -> bool {
        let mut opposite = self.clone();
        opposite.at_most(rhs.into() + 1, lhs);
        opposite.is_contradictory()
    }

    /// The bounds of `expr` in terms of the dimensions and symbols that `keep` accepts. There are
    /// none if the constraints contradict each other.
    pub fn limits(&self, expr: &AffineExpr, keep: impl Fn(&AffineExpr) -> bool) -> Limits {
        let mut all = self.clone();
        let subject = Variable::Local(usize::MAX);
        let Some(sum) = all.flatten(expr).and_then(|sum| sum.plus(-1, &Sum::of(subject))) else {
            return Limits::default();
        };
        all.rows.push(Row { sum, is_equation: true });
        let stays = |variable| match variable {
            Variable::Local(_) => variable == subject,
            _ => keep(&all.flattener.variable(variable)),
        };

        let mut limits = Limits::default();
        for Row { mut sum, is_equation } in project(all.rows, stays).unwrap_or_default() {
            let Some(factor) = sum.terms.remove(&subject) else { continue };
            // The row reads `factor * subject + sum >= 0`.
            let Some(rest) = sum.times(-factor.signum()) else { continue };
            let rest = all.flattener.expr(&rest);
            if factor > 0 || is_equation {
                limits.lower.push(rest.clone().ceil_div(factor.abs()));
            }
            if factor < 0 || is_equation {
                limits.upper.push(rest.floor_div(factor.abs()));
            }
        }
        limits
    }

    fn add(&mut self, expr: &AffineExpr, is_equation: bool) {
        if let Some(sum) = self.flatten(expr) {
            self.rows.push(Row { sum, is_equation });
        }
    }

    fn flatten(&mut self, expr: &AffineExpr) -> Option<Sum> {
        let sum = self.flattener.flatten(expr);
        while self.described < self.flattener.locals.len() {
            self.described += 1;
            self.describe_local(self.described - 1);
        }
        sum
    }

    /// Ties a quotient to its dividend: they differ by a remainder that is less than the divisor.
    fn describe_local(&mut self, position: usize) -> Option<()> {
        let local = Sum::of(Variable::Local(position));
        let expr = self.flattener.locals[position].clone();
        let AffineExpr::Binary(operator, lhs, rhs) = &expr else { return None };
        let mut at_least_zero = Vec::new();
        match (operator, rhs.as_constant()) {
            (AffineOperator::FloorDiv | AffineOperator::CeilDiv, Some(divisor)) => {
                let excess = self.flattener.flatten(lhs)?.plus(-divisor, &local)?;
                let sign = if *operator == AffineOperator::FloorDiv { 1 } else { -1 };
                let remainder = excess.times(sign)?;
                at_least_zero.push(Sum::number(divisor - 1).plus(-1, &remainder)?);
                at_least_zero.push(remainder);
            }
            (AffineOperator::Mod, None) => {
                let divisor = self.flattener.flatten(rhs)?;
                at_least_zero.push(divisor.plus(-1, &local)?.plus(-1, &Sum::number(1))?);
                at_least_zero.push(local);
            }
            // Building the quotient simplified it to something else, which may be linear.
            (_, Some(_)) | (AffineOperator::Add, _) => {
                let sum = self.flattener.flatten(&expr)?.plus(-1, &local)?;
                self.rows.push(Row { sum, is_equation: true });
            }
            _ => {}
        }
        self.rows.extend(at_least_zero.into_iter().map(|sum| Row { sum, is_equation: false }));
        Some(())
    }
}

/// What `rows` say about the variables that stay, or `None` if they contradict each other.
fn project(mut rows: Vec<Row>, stays: impl Fn(Variable) -> bool) -> Option<Vec<Row>> {
    rows = merge_equal_variables(rows, &stays);
    loop {
        rows = tidy(rows)?;
        if let Some(mut choice) = best_equation(&rows, &stays) {
            // Solving for a coefficient of 1 loses nothing, so a run of those needs no tidying.
            let is_exact = |rows: &[Row], (at, variable): (usize, Variable)| {
                rows[at].sum.coefficient(variable).abs() == 1
            };
            loop {
                let was_exact = is_exact(&rows, choice);
                let equation = rows.remove(choice.0);
                if !was_exact {
                    round_to_multiples(&mut rows, &equation.sum)?;
                }
                substitute(&mut rows, &equation.sum, choice.1)?;
                match best_equation(&rows, &stays) {
                    Some(next) if was_exact && is_exact(&rows, next) => choice = next,
                    _ => break,
                }
            }
        } else if let Some(variable) = cheapest_variable(&rows, &stays) {
            rows = pair_bounds(rows, variable);
        } else {
            return Some(rows);
        }
    }
}

/// Solves all equations `x = y` in one pass over the rows. A size that is handed along a chain of
/// ops gives many of those, and a pass for each would be most of the work.
fn merge_equal_variables(rows: Vec<Row>, stays: impl Fn(Variable) -> bool) -> Vec<Row> {
    let mut merged = BTreeMap::new();
    let leader = |merged: &BTreeMap<Variable, Variable>, variable: Variable| {
        successors(Some(variable), |own| merged.get(own).copied()).last().unwrap_or(variable)
    };
    for Row { sum, .. } in rows.iter().filter(|row| row.is_equation && row.sum.constant == 0) {
        let mut terms = sum.terms.iter();
        let [Some((&first, &a)), Some((&second, &b)), None] = [(); 3].map(|()| terms.next()) else {
            continue;
        };
        let (first, second) = (leader(&merged, first), leader(&merged, second));
        if a == -b && first != second {
            let either_way = [(second, first), (first, second)];
            merged.extend(either_way.into_iter().find(|&(going, _)| !stays(going)));
        }
    }
    let renamed = |mut row: Row| {
        while let Some(&going) = row.sum.terms.keys().find(|own| merged.contains_key(own)) {
            let factor = row.sum.terms.remove(&going)?;
            row.sum = row.sum.plus(factor, &Sum::of(leader(&merged, going)))?;
        }
        Some(row)
    };
    rows.into_iter().filter_map(renamed).collect()
}

/// Divides each row by its common factor, and keeps the strongest of parallel inequalities. `None`
/// if a row is false.
fn tidy(rows: Vec<Row>) -> Option<Vec<Row>> {
    let (mut tidy, mut strongest) = (Vec::new(), BTreeMap::new());
    for Row { mut sum, is_equation } in rows {
        match sum.common_factor() {
            0 if sum.constant < 0 || (is_equation && sum.constant > 0) => return None,
            0 => continue,
            factor if is_equation && sum.constant % factor != 0 => return None,
            factor => sum.divide(factor),
        }
        if is_equation {
            tidy.push(Row { sum, is_equation });
        } else {
            let constant: &mut i64 = strongest.entry(sum.terms).or_insert(sum.constant);
            *constant = sum.constant.min(*constant);
        }
    }
    for (terms, constant) in strongest {
        tidy.push(Row { sum: Sum { terms, constant }, is_equation: false });
    }
    Some(tidy)
}

/// An equation and the variable to solve it for. A coefficient of 1 loses nothing, so the smallest
/// is best.
fn best_equation(rows: &[Row], stays: impl Fn(Variable) -> bool) -> Option<(usize, Variable)> {
    let mut best: Option<(i64, usize, Variable)> = None;
    for (position, row) in rows.iter().enumerate().filter(|(_, row)| row.is_equation) {
        let going = row.sum.terms.iter().filter(|&(&variable, _)| !stays(variable));
        best =
            going.map(|(&variable, factor)| (factor.abs(), position, variable)).chain(best).min();
        if let Some((1, ..)) = best {
            break;
        }
    }
    best.map(|(_, position, variable)| (position, variable))
}

/// Solving `x = 2 * t` for `t` forgets that `x` is even. So the rows first learn it: `x <= 7` is
/// `t <= 3`, which comes back as `x <= 6`.
fn round_to_multiples(rows: &mut Vec<Row>, equation: &Sum) -> Option<()> {
    match equation.terms.iter().find(|(_, factor)| factor.abs() == 1) {
        Some((&multiple, _)) => substitute(rows, equation, multiple),
        None => Some(()),
    }
}

/// Takes `variable` out of the rows. The inequalities that change are tidied, since they often
/// become alike. `None` if one of them is false.
fn substitute(rows: &mut Vec<Row>, equation: &Sum, variable: Variable) -> Option<()> {
    let (pivot, mut changed) = (equation.coefficient(variable), Vec::new());
    rows.retain_mut(|row| {
        let own = row.sum.coefficient(variable);
        if own == 0 {
            return true;
        }
        let scaled = row.sum.times(pivot.abs());
        let Some(sum) = scaled.and_then(|sum| sum.plus(-own * pivot.signum(), equation)) else {
            return false;
        };
        match row.is_equation {
            true => row.sum = sum,
            false => changed.push(Row { sum, is_equation: false }),
        }
        row.is_equation
    });
    rows.extend(tidy(changed)?);
    Some(())
}

/// The variable whose elimination makes the fewest rows.
fn cheapest_variable(rows: &[Row], stays: impl Fn(Variable) -> bool) -> Option<Variable> {
    let mut bounds = BTreeMap::<Variable, [usize; 2]>::new();
    for (&variable, &coefficient) in rows.iter().flat_map(|row| &row.sum.terms) {
        bounds.entry(variable).or_default()[usize::from(coefficient > 0)] += 1;
    }
    let going = bounds.into_iter().filter(|&(variable, _)| !stays(variable));
    going.min_by_key(|(_, [upper, lower])| upper * lower).map(|(variable, _)| variable)
}

fn pair_bounds(rows: Vec<Row>, variable: Variable) -> Vec<Row> {
    let (mut kept, bounds): (Vec<_>, Vec<_>) =
        rows.into_iter().partition(|row| row.sum.coefficient(variable) == 0);
    let (lower, upper): (Vec<_>, Vec<_>) =
        bounds.into_iter().map(|row| row.sum).partition(|sum| sum.coefficient(variable) > 0);
    for low in &lower {
        for high in upper.iter().take(MAX_ROWS.saturating_sub(kept.len())) {
            let scaled = low.times(-high.coefficient(variable));
            let sum = scaled.and_then(|sum| sum.plus(low.coefficient(variable), high));
            kept.extend(sum.map(|sum| Row { sum, is_equation: false }));
        }
    }
    kept
}
