//! Affine maps, sets and expressions.

use rustc_hash::FxHashMap;

use super::{Operand, Parser};
use crate::ir::{AffineExpr, AffineMap, AffineOperator, Attr, AttrKind, IntegerSet};
use crate::text::Parsed;
use crate::text::lexer::Kind;

/// The names that an expression may use.
#[derive(Default)]
struct Inputs<'a> {
    names: FxHashMap<(&'a str, u32), AffineExpr>,
    /// The dimensions and the symbols, if they are SSA values and so declared by their first use.
    operands: Option<[Vec<Operand>; 2]>,
}

impl Inputs<'_> {
    fn of_operands() -> Self {
        Self { operands: Some(Default::default()), ..Self::default() }
    }
}

impl<'a> Parser<'a> {
    /// Reads `(d0)[s0] -> (d0 + s0)`.
    pub fn affine_map(&mut self) -> Parsed<AffineMap> {
        let location = self.location();
        match self.map_or_set()? {
            AttrKind::AffineMap(map) => Ok(map),
            _ => Err(self.fail_at(location, "expected AffineMap, but got IntegerSet")),
        }
    }

    /// Reads `(d0)[s0] : (d0 - s0 >= 0)`.
    pub fn integer_set(&mut self) -> Parsed<IntegerSet> {
        let location = self.location();
        match self.map_or_set()? {
            AttrKind::IntegerSet(set) => Ok(set),
            _ => Err(self.fail_at(location, "expected IntegerSet, but got AffineMap")),
        }
    }

    /// Reads `[%i + 1, symbol(%n)]`, between these brackets. The operands are the dimensions, then
    /// the symbols.
    pub fn affine_map_of_operands(
        &mut self,
        open: &str,
        close: &str,
    ) -> Parsed<(AffineMap, Vec<Operand>)> {
        let mut inputs = Inputs::of_operands();
        let results =
            self.list_in(open, close, " in affine map", |parser| parser.affine_sum(&mut inputs))?;
        let [dims, symbols] = inputs.operands.unwrap_or_default();
        Ok((
            AffineMap::new(dims.len() as u32, symbols.len() as u32, results),
            [dims, symbols].concat(),
        ))
    }

    /// Reads `%i + symbol(%n)`, and gives the expression, its dimensions and its symbols.
    pub fn affine_expr_of_operands(&mut self) -> Parsed<(AffineExpr, Vec<Operand>, Vec<Operand>)> {
        let mut inputs = Inputs::of_operands();
        let expr = self.affine_sum(&mut inputs)?;
        let [dims, symbols] = inputs.operands.unwrap_or_default();
        Ok((expr, dims, symbols))
    }

    pub(super) fn affine_map_body(&mut self) -> Parsed<Attr> {
        self.angled(" in affine map", Self::affine_map).map(|map| self.affine_map_attr(map))
    }

    pub(super) fn affine_set_body(&mut self) -> Parsed<Attr> {
        self.angled(" in integer set", Self::integer_set)
            .map(|set| self.cx.attr(AttrKind::IntegerSet(set)))
    }

    /// Reads `keyword<...>`.
    fn angled<T>(&mut self, place: &str, read: fn(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.bump();
        self.expect_in("<", place)?;
        let parsed = read(self)?;
        self.expect_in(">", place).map(|()| parsed)
    }

    fn map_or_set(&mut self) -> Parsed<AttrKind> {
        let mut inputs = Inputs::default();
        let dims = self.declarations(
            ["(", ")", " in dimensional identifier list"],
            AffineExpr::Dim,
            &mut inputs,
        )?;
        let mut symbols = 0;
        if self.peek("[") {
            symbols =
                self.declarations(["[", "]", " in symbol list"], AffineExpr::Symbol, &mut inputs)?;
        }
        if self.eat("->") {
            let results = self.list_in("(", ")", " in affine map range", |parser| {
                parser.affine_sum(&mut inputs)
            })?;
            return Ok(AttrKind::AffineMap(AffineMap { dims, symbols, results }));
        }
        if !self.eat(":") {
            return Err(self.missing("expected '->' or ':'"));
        }
        let place = " in integer set constraint list";
        let mut constraints =
            self.list_in("(", ")", place, |parser| parser.constraint(&mut inputs))?;
        if constraints.is_empty() {
            constraints.push((0.into(), true));
        }
        Ok(AttrKind::IntegerSet(IntegerSet { dims, symbols, constraints }))
    }

    fn declarations(
        &mut self,
        list: [&str; 3],
        make: fn(u32) -> AffineExpr,
        inputs: &mut Inputs<'a>,
    ) -> Parsed<u32> {
        let ([open, close, place], mut count) = (list, 0);
        self.list_in(open, close, place, |parser| {
            let name =
                parser.peek_keyword().ok_or_else(|| parser.missing("expected bare identifier"))?;
            if inputs.names.insert((name, 0), make(count)).is_some() {
                return Err(parser.fail(format_args!("redefinition of identifier '{name}'")));
            }
            count += 1;
            Ok(parser.bump())
        })?;
        Ok(count)
    }

    fn constraint(&mut self, inputs: &mut Inputs<'a>) -> Parsed<(AffineExpr, bool)> {
        let lhs = self.affine_sum(inputs)?;
        let Some(relation) =
            [">", "<", "="].into_iter().find(|first| self.eat(first)).filter(|_| self.eat("="))
        else {
            return Err(self.fail(
                "expected '== affine-expr' or '>= affine-expr' at end of affine constraint",
            ));
        };
        let rhs = self.affine_sum(inputs)?;
        Ok((if relation == "<" { rhs - lhs } else { lhs - rhs }, relation == "="))
    }

    fn affine_sum(&mut self, inputs: &mut Inputs<'a>) -> Parsed<AffineExpr> {
        let mut sum = self.affine_product(inputs, false)?;
        while let Some(sign) = ["+", "-"].into_iter().find(|sign| self.eat(sign)) {
            let term = self.affine_product(inputs, true)?;
            sum = if sign == "+" { sum + term } else { sum - term };
            self.reach(sum.depth())?;
        }
        Ok(sum)
    }

    fn affine_product(
        &mut self,
        inputs: &mut Inputs<'a>,
        follows_operator: bool,
    ) -> Parsed<AffineExpr> {
        let mut product = self.affine_operand(inputs, follows_operator)?;
        loop {
            let (location, spelling) = (self.location(), self.spelling(self.token));
            let operator = match spelling {
                "*" => AffineOperator::Mul,
                "mod" => AffineOperator::Mod,
                "floordiv" => AffineOperator::FloorDiv,
                "ceildiv" => AffineOperator::CeilDiv,
                _ => return Ok(product),
            };
            self.bump();
            let rhs = self.affine_operand(inputs, true)?;
            if !rhs.is_symbolic() && (spelling != "*" || !product.is_symbolic()) {
                let culprit = match spelling {
                    "*" => "at least one of the multiply operands".into(),
                    _ => format!("right operand of {spelling}"),
                };
                let message = format!(
                    "non-affine expression: {culprit} has to be either a constant or symbolic"
                );
                return Err(self.fail_at(location, message));
            }
            product = AffineExpr::binary(operator, product, rhs);
            self.reach(product.depth())?;
        }
    }

    fn affine_operand(
        &mut self,
        inputs: &mut Inputs<'a>,
        follows_operator: bool,
    ) -> Parsed<AffineExpr> {
        match (self.token.kind, self.spelling(self.token)) {
            (Kind::Value, _) => self.affine_value(inputs, false),
            (Kind::Word, "symbol") if inputs.operands.is_some() => {
                self.bump();
                self.expect_in("(", " after 'symbol' keyword")?;
                let symbol = self.affine_value(inputs, true)?;
                self.expect_in(")", " after symbol operand").map(|()| symbol)
            }
            (Kind::Word, name) => {
                let input = inputs
                    .names
                    .get(&(name, 0))
                    .ok_or_else(|| self.missing("use of undeclared identifier"))?;
                self.bump();
                Ok(input.clone())
            }
            (Kind::Integer, _) => {
                let value = self
                    .unsigned::<i64>(self.token)
                    .ok_or_else(|| self.fail("constant too large for index"))?;
                self.bump();
                Ok(value.into())
            }
            (_, "(") => {
                self.bump();
                if self.peek(")") {
                    return Err(self.fail("no expression inside parentheses"));
                }
                let inner = self.nested(|parser| parser.affine_sum(inputs))?;
                self.expect(")").map(|()| inner)
            }
            (_, "-") => {
                self.bump();
                self.nested(|parser| parser.affine_operand(inputs, follows_operator))
                    .map(|operand| -operand)
            }
            _ if follows_operator => Err(self.fail("missing right operand of binary operator")),
            (_, "+" | "*") => Err(self.fail("missing left operand of binary operator")),
            _ => Err(self.fail("expected affine expression")),
        }
    }

    fn affine_value(&mut self, inputs: &mut Inputs<'a>, is_symbol: bool) -> Parsed<AffineExpr> {
        let operands =
            inputs.operands.as_mut().ok_or_else(|| self.missing("unexpected ssa identifier"))?;
        if !self.peek_operand() {
            return Err(self.missing("expected ssa identifier"));
        }
        let (operand, list) = (self.operand()?, &mut operands[usize::from(is_symbol)]);
        let input = inputs
            .names
            .entry((self.spelling(operand.token), operand.number))
            .or_insert_with(|| {
                list.push(operand);
                (if is_symbol { AffineExpr::Symbol } else { AffineExpr::Dim })(
                    list.len() as u32 - 1,
                )
            });
        Ok(input.clone())
    }
}
