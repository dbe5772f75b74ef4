//! Affine expressions, maps and sets.

use std::fmt::{self, Display, Write};

use super::Printer;
use crate::ir::{AffineExpr, AffineMap, AffineOperator, IntegerSet, Value};

/// Writes expressions, with `input` for each dimension and symbol.
struct Writer<'a, W> {
    out: &'a mut W,
    input: &'a dyn Fn(&mut W, &AffineExpr) -> fmt::Result,
}

impl<W: Write> Writer<'_, W> {
    fn expr(&mut self, expr: &AffineExpr) -> fmt::Result {
        let (operator, lhs, rhs) = match expr {
            // A literal has no sign, and none is large enough to give this when negated.
            AffineExpr::Constant(i64::MIN) => return write!(self.out, "({} - 1)", -i64::MAX),
            AffineExpr::Constant(value) => return write!(self.out, "{value}"),
            AffineExpr::Binary(operator, lhs, rhs) => (operator, lhs, rhs),
            _ => return (self.input)(self.out, expr),
        };
        let spelling = match operator {
            AffineOperator::Add => return self.expr(lhs).and_then(|()| self.term(rhs)),
            AffineOperator::Mul if rhs.as_constant() == Some(-1) => return self.operand("-", lhs),
            AffineOperator::Mul => " * ",
            AffineOperator::Mod => " mod ",
            AffineOperator::FloorDiv => " floordiv ",
            AffineOperator::CeilDiv => " ceildiv ",
        };
        self.operand("", lhs)?;
        self.operand(spelling, rhs)
    }

    /// Writes the right side of a sum, as a subtraction if it is negative.
    fn term(&mut self, term: &AffineExpr) -> fmt::Result {
        match (term, term.operands_of(AffineOperator::Mul)) {
            (&AffineExpr::Constant(value @ ..0), _) if value != i64::MIN => {
                write!(self.out, " - {}", value.unsigned_abs())
            }
            (
                _,
                Some((sum @ AffineExpr::Binary(AffineOperator::Add, ..), AffineExpr::Constant(-1))),
            ) => self.operand(" - ", sum),
            (_, Some((negated, AffineExpr::Constant(-1)))) => {
                self.out.write_str(" - ").and_then(|()| self.expr(negated))
            }
            (_, Some((scaled, &AffineExpr::Constant(factor @ ..0)))) if factor != i64::MIN => {
                self.operand(" - ", scaled)?;
                write!(self.out, " * {}", factor.unsigned_abs())
            }
            _ => self.out.write_str(" + ").and_then(|()| self.expr(term)),
        }
    }

    fn operand(&mut self, before: &str, expr: &AffineExpr) -> fmt::Result {
        let [open, close] =
            if matches!(expr, AffineExpr::Binary(..)) { ["(", ")"] } else { ["", ""] };
        write!(self.out, "{before}{open}")?;
        self.expr(expr)?;
        self.out.write_str(close)
    }
}

impl Display for AffineExpr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Dim(position) => write!(f, "d{position}"),
            Self::Symbol(position) => write!(f, "s{position}"),
            _ => Writer { out: f, input: &|f, input| input.fmt(f) }.expr(self),
        }
    }
}

fn list(
    f: &mut fmt::Formatter<'_>,
    open: &str,
    items: impl Iterator<Item: Display>,
    close: &str,
) -> fmt::Result {
    f.write_str(open)?;
    items
        .enumerate()
        .try_for_each(|(index, item)| write!(f, "{}{item}", if index > 0 { ", " } else { "" }))?;
    f.write_str(close)
}

fn inputs(f: &mut fmt::Formatter<'_>, dims: u32, symbols: u32) -> fmt::Result {
    list(f, "(", (0..dims).map(AffineExpr::Dim), ")")?;
    if symbols > 0 { list(f, "[", (0..symbols).map(AffineExpr::Symbol), "]") } else { Ok(()) }
}

impl Display for AffineMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        inputs(f, self.dims, self.symbols)?;
        list(f, " -> (", self.results.iter(), ")")
    }
}

impl Display for IntegerSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        inputs(f, self.dims, self.symbols)?;
        let constraint = |(expr, is_equality): &(_, bool)| {
            format!("{expr} {} 0", if *is_equality { "==" } else { ">=" })
        };
        list(f, " : (", self.constraints.iter().map(constraint), ")")
    }
}

/// `Printer` does not implement [`Write`] itself, so that `write!` on it gives no result to check.
struct Sink<'p, 'a>(&'p mut Printer<'a>);

impl Write for Sink<'_, '_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.text(text);
        Ok(())
    }
}

impl Printer<'_> {
    /// Writes `%i + 1, symbol(%n)`, without brackets. The operands are the dimensions, then the
    /// symbols.
    pub fn affine_map_of_operands(&mut self, map: &AffineMap, operands: &[Value]) -> &mut Self {
        let (dims, symbols) = operands.split_at(operands.len().min(map.dims as usize));
        self.separated(&map.results, |printer, result| {
            printer.affine_expr_of_operands(result, dims, symbols)
        })
    }

    /// Writes `%i + symbol(%n)`.
    pub fn affine_expr_of_operands(
        &mut self,
        expr: &AffineExpr,
        dims: &[Value],
        symbols: &[Value],
    ) -> &mut Self {
        let input = |sink: &mut Sink, input: &AffineExpr| {
            match *input {
                AffineExpr::Dim(at) if (at as usize) < dims.len() => {
                    sink.0.value(dims[at as usize])
                }
                AffineExpr::Symbol(at) if (at as usize) < symbols.len() => {
                    sink.0.text("symbol(").value(symbols[at as usize]).text(")")
                }
                _ => write!(sink.0, "{input}"),
            };
            Ok(())
        };
        _ = Writer { out: &mut Sink(self), input: &input }.expr(expr);
        self
    }
}
