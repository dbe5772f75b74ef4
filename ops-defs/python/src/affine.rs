//! Affine expressions, which belong to no context.

use odsgen_runtime::{AffineExpr, AffineMap, AffineOperator};
use pyo3::prelude::*;

use crate::context::Context;
use crate::handles::{having, refuse};
use crate::session::guarded;

/// Expressions are copied, compared and dropped by recursion, and an operand that is used twice is
/// copied.
const MAX_DEPTH: usize = 1000;
const MAX_SIZE: usize = 1 << 20;

const OPERATORS: [(&str, AffineOperator); 5] = [
    ("add", AffineOperator::Add),
    ("mul", AffineOperator::Mul),
    ("mod", AffineOperator::Mod),
    ("floordiv", AffineOperator::FloorDiv),
    ("ceildiv", AffineOperator::CeilDiv),
];

#[pyclass(frozen, eq, hash, from_py_object)]
#[derive(Clone, PartialEq, Hash)]
pub struct Expr(pub AffineExpr);

fn checked(make: impl FnOnce() -> AffineExpr) -> PyResult<Expr> {
    let expr = guarded(|| Ok(make()))?;
    let (mut pending, mut size) = (vec![(&expr, 1)], 0);
    while let Some((part, depth)) = pending.pop() {
        size += 1;
        if depth > MAX_DEPTH || size > MAX_SIZE {
            return refuse(format!(
                "an affine expression may have {MAX_SIZE} parts, in {MAX_DEPTH} levels"
            ));
        }
        if let AffineExpr::Binary(_, lhs, rhs) = part {
            pending.extend([(&**lhs, depth + 1), (&**rhs, depth + 1)]);
        }
    }
    Ok(Expr(expr))
}

fn substituted(expr: &AffineExpr, pairs: &[(Expr, Expr)]) -> AffineExpr {
    match (pairs.iter().find(|(old, _)| old.0 == *expr), expr) {
        (Some((_, new)), _) => new.0.clone(),
        (None, AffineExpr::Binary(operator, lhs, rhs)) => {
            AffineExpr::binary(*operator, substituted(lhs, pairs), substituted(rhs, pairs))
        }
        (None, leaf) => leaf.clone(),
    }
}

#[pymethods]
impl Expr {
    fn kind(&self) -> &'static str {
        match &self.0 {
            AffineExpr::Dim(_) => "dimension",
            AffineExpr::Symbol(_) => "symbol",
            AffineExpr::Constant(_) => "constant",
            AffineExpr::Binary(own, ..) => {
                OPERATORS.iter().find(|(_, operator)| operator == own).map_or("", |&(name, _)| name)
            }
        }
    }

    /// The position of a dimension or a symbol, or the value of a constant.
    fn number(&self) -> PyResult<i64> {
        match self.0 {
            AffineExpr::Dim(position) | AffineExpr::Symbol(position) => Ok(position.into()),
            AffineExpr::Constant(value) => Ok(value),
            AffineExpr::Binary(..) => having(None, "number"),
        }
    }

    fn operands(&self) -> Vec<Self> {
        match &self.0 {
            AffineExpr::Binary(_, lhs, rhs) => vec![Self(*lhs.clone()), Self(*rhs.clone())],
            _ => Vec::new(),
        }
    }

    fn combined(&self, operator: &str, rhs: Self) -> PyResult<Self> {
        let known = OPERATORS.into_iter().find(|&(name, _)| name == operator);
        let (_, operator) = having(known, "such operator")?;
        checked(|| AffineExpr::binary(operator, self.0.clone(), rhs.0))
    }

    /// With the second of each pair in place of the first.
    fn replaced(&self, pairs: Vec<(Self, Self)>) -> PyResult<Self> {
        checked(|| substituted(&self.0, &pairs))
    }

    fn simplified(&self) -> PyResult<Self> {
        checked(|| self.0.simplified())
    }

    fn uses_symbol(&self, position: u32) -> bool {
        self.0.uses_symbol(position)
    }

    /// Whether it uses no more than so many dimensions and symbols.
    fn fits(&self, dimensions: u32, symbols: u32) -> bool {
        !self.0.any(&mut |part| match *part {
            AffineExpr::Dim(position) => position >= dimensions,
            AffineExpr::Symbol(position) => position >= symbols,
            _ => false,
        })
    }

    fn text(&self, context: &Context) -> PyResult<String> {
        context.0.with(|ir| {
            let map = ir.affine_map_attr(AffineMap::new(0, 0, [self.0.clone()]));
            let text = map.display(ir).to_string();
            let inside =
                text.strip_prefix("affine_map<() -> (").and_then(|it| it.strip_suffix(")>"));
            Ok(inside.unwrap_or(&text).to_owned())
        })
    }
}
