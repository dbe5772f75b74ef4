//! Types and computes expressions, other than bang operators.

use super::resolve::Context;
use super::{Eval, Evaluator};
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::tablegen::operator::Operator;
use crate::tablegen::store::{Kind, RecordId, ValueId};
use crate::tablegen::symbols::Symbol;
use crate::tablegen::syntax::ast::{self, Expr, ExprKind, Name, Suffix};
use crate::tablegen::types::TypeId;

impl Evaluator<'_> {
    /// `wanted` is the type that the place asks for, or `NONE`. It gives `[]` a type; the caller
    /// still converts.
    pub(super) fn expr(&mut self, expr: &Expr, wanted: TypeId) -> Eval<ValueId> {
        self.store.site = expr.span;
        let value = match &expr.kind {
            ExprKind::Name(symbol) => {
                return self.lookup(Name { symbol: *symbol, span: expr.span });
            }
            ExprKind::String(text) => return Ok(self.store.symbol(*text)),
            ExprKind::Code(text) => {
                return Ok(self.store.intern(Kind::Code(*text), TypeId::STRING, &[]));
            }
            ExprKind::Int(int) => return Ok(self.store.int(*int)),
            ExprKind::Unset => return Ok(ValueId::UNSET),
            ExprKind::Binary { value, width } => self.bits_of(*value, *width),
            ExprKind::Instance(reference) => {
                let class = self.class(reference.name)?;
                let arguments = self.arguments(class, reference)?;
                let ty = self.store.types.class(class);
                self.build_at(expr.span, Kind::Instance(class), ty, &arguments.values)?
            }
            ExprKind::List(elements, ty) => {
                self.list(expr.span, elements, ty.as_deref(), wanted)?
            }
            ExprKind::Bits(parts) => self.bits(parts)?,
            ExprKind::Dag(items) => self.dag(items)?,
            ExprKind::Operation(operator, ty, operands) => {
                self.operation(expr.span, *operator, ty.as_deref(), operands, wanted)?
            }
            ExprKind::Suffixed(base, suffixes) => {
                let base = self.expr(base, wanted)?;
                self.suffixes(base, suffixes)?
            }
            ExprKind::Paste(operands) => {
                let first = self.expr(&operands[0], wanted)?;
                self.paste(first, operands, wanted)?
            }
        };
        self.store.site = expr.span;
        self.checked(value)
    }

    /// An expression in a def's name or after a `#`, where a global's name or an unknown one is
    /// taken as text.
    pub(super) fn name_expr(&mut self, expr: &Expr, wanted: TypeId) -> Eval<ValueId> {
        match &expr.kind {
            ExprKind::Name(name) => {
                Ok(self.local(*name).unwrap_or_else(|| self.store.symbol(*name)))
            }
            ExprKind::Suffixed(base, suffixes) => {
                let base = self.name_expr(base, wanted)?;
                self.suffixes(base, suffixes)
            }
            ExprKind::Paste(operands) => {
                let first = self.name_expr(&operands[0], wanted)?;
                self.paste(first, operands, wanted)
            }
            _ => self.expr(expr, wanted),
        }
    }

    /// Computes what is written at `span`, or leaves it waiting.
    pub(super) fn build_at(
        &mut self,
        span: Span,
        kind: Kind,
        ty: TypeId,
        operands: &[ValueId],
    ) -> Eval<ValueId> {
        self.store.site = span;
        self.build(kind, ty, operands, Context { record: self.current, is_final: false })
    }

    pub(super) fn operate(
        &mut self,
        span: Span,
        operator: Operator,
        ty: TypeId,
        operands: &[ValueId],
    ) -> Eval<ValueId> {
        self.build_at(span, Kind::Operation(operator, TypeId::NONE), ty, operands)
    }

    pub(super) fn mismatch<T>(&mut self, span: Span, wanted: &str, found: ValueId) -> Eval<T> {
        self.fail(span, format!("expected {wanted}, got {}", self.describe(found)))
    }

    pub(super) fn type_mismatch<T>(
        &mut self,
        span: Span,
        wanted: TypeId,
        found: ValueId,
    ) -> Eval<T> {
        self.mismatch(span, &format!("a value of type `{}`", self.store.type_name(wanted)), found)
    }

    /// Pastes `first`, which is the value of `operands[0]`, to the other operands.
    fn paste(&mut self, first: ValueId, operands: &[Expr], wanted: TypeId) -> Eval<ValueId> {
        let span = operands[0].span.to(operands[operands.len() - 1].span);
        let is_list = self.store.types.element(self.store.type_of(first)).is_some();
        let mut values = Vec::with_capacity(operands.len());
        for (index, operand) in operands.iter().enumerate() {
            let value = match (index, is_list) {
                (0, _) => first,
                (_, true) => self.expr(operand, wanted)?,
                (_, false) => self.name_expr(operand, TypeId::NONE)?,
            };
            let ty = self.store.type_of(value);
            values.push(match is_list {
                true if ty == TypeId::NONE || self.store.types.element(ty).is_some() => value,
                true => return self.mismatch(operand.span, "a list to paste to a list", value),
                false if ty == TypeId::STRING => value,
                false if ty == TypeId::NONE => {
                    return self.fail(operand.span, "cannot paste `?`, which has no type");
                }
                false => self.build_at(
                    operand.span,
                    Kind::Operation(Operator::Cast, TypeId::STRING),
                    TypeId::STRING,
                    &[value],
                )?,
            });
        }
        if !is_list {
            return self.operate(span, Operator::StrConcat, TypeId::STRING, &values);
        }
        let mut result = values.pop().unwrap_or(first);
        while let Some(left) = values.pop() {
            result = self.operate(
                span,
                Operator::ListConcat,
                self.store.type_of(left),
                &[left, result],
            )?;
        }
        Ok(result)
    }

    fn list(
        &mut self,
        span: Span,
        elements: &[Expr],
        written: Option<&ast::Type>,
        wanted: TypeId,
    ) -> Eval<ValueId> {
        let wanted_element = self.store.types.element(wanted).unwrap_or(TypeId::NONE);
        if wanted != TypeId::NONE && wanted_element == TypeId::NONE {
            return self.fail(
                span,
                format!("expected a value of type `{}`, got a list", self.store.type_name(wanted)),
            );
        }
        let mut values = Vec::with_capacity(elements.len());
        let mut common = TypeId::NONE;
        for element in elements {
            let value = self.expr(element, wanted_element)?;
            let Some(ty) = self.store.common_type(common, self.store.type_of(value)) else {
                let this = self.describe(value);
                let others = self.store.type_name(common);
                return self.fail(
                    element.span,
                    format!("incompatible types in list elements: {this} after `{others}`"),
                );
            };
            values.push(value);
            common = ty;
        }
        let written = written.map(|ty| self.ty(ty)).transpose()?;
        for required in written.into_iter().chain([wanted_element]) {
            if required != TypeId::NONE
                && common != TypeId::NONE
                && !self.store.is_convertible(common, required)
            {
                let fits = |&value: &ValueId| {
                    value == ValueId::UNSET
                        || self.store.is_convertible(self.store.type_of(value), required)
                };
                return match values.iter().position(|value| !fits(value)) {
                    Some(index) => {
                        self.type_mismatch(elements[index].span, required, values[index])
                    }
                    None => {
                        let found = self.store.type_name(common);
                        let required = self.store.type_name(required);
                        self.fail(
                            span,
                            format!("expected a `list<{required}>`, got a `list<{found}>`"),
                        )
                    }
                };
            }
            common = written.unwrap_or(common);
        }
        match if common == TypeId::NONE { wanted_element } else { common } {
            TypeId::NONE => {
                let error = Diagnostic::error(span, "no type for list");
                Err(self
                    .report(error.help("write the type of its elements after it, as in `[]<int>`")))
            }
            element => Ok(self.store.list(element, &values)),
        }
    }

    fn bits(&mut self, parts: &[Expr]) -> Eval<ValueId> {
        let mut bits = Vec::new();
        for part in parts {
            let value = self.expr(part, TypeId::NONE)?;
            match (self.store.kind(value), self.store.types.width(self.store.type_of(value))) {
                (Kind::Bits | Kind::Variable(_), Some(width)) => {
                    self.reserve_list(bits.len() as u128 + u128::from(width))?;
                    bits.extend((0..width).rev().map(|index| self.bit(value, index)));
                }
                _ => match self.cast(value, TypeId::BIT) {
                    Some(bit) => bits.push(bit),
                    None => return self.type_mismatch(part.span, TypeId::BIT, value),
                },
            }
        }
        bits.reverse();
        Ok(self.store.bits(&bits))
    }

    fn dag(&mut self, items: &[(Expr, Option<Symbol>)]) -> Eval<ValueId> {
        let mut start = &items[0].0;
        loop {
            match &start.kind {
                ExprKind::Suffixed(base, _) => start = base,
                ExprKind::Paste(operands) => start = &operands[0],
                ExprKind::Name(_)
                | ExprKind::Instance(_)
                | ExprKind::Unset
                | ExprKind::List(..) => break,
                ExprKind::Operation(Operator::Cast | Operator::GetDagOp, ..) => break,
                _ => {
                    let error = Diagnostic::error(
                        start.span,
                        "expected the operator of a dag, such as `ins`",
                    );
                    return Err(
                        self.report(error.note("parentheses always make a dag; they do not group"))
                    );
                }
            }
        }
        let mut parts = Vec::with_capacity(items.len() * 2);
        for (value, name) in items {
            parts.push(self.expr(value, TypeId::NONE)?);
            parts.push(name.map_or(ValueId::UNSET, |name| self.store.symbol(name)));
        }
        Ok(self.store.dag(&parts))
    }

    fn suffixes(&mut self, mut value: ValueId, suffixes: &[Suffix]) -> Eval<ValueId> {
        for suffix in suffixes {
            value = match suffix {
                Suffix::Field(name) => self.field_of(value, *name)?,
                Suffix::Bits(ranges, span) => self.bit_slice(value, ranges, *span)?,
                Suffix::Slice { ranges, has_comma, span } => {
                    self.list_slice(value, ranges, *has_comma, *span)?
                }
            };
        }
        Ok(value)
    }

    fn field_of(&mut self, value: ValueId, name: Name) -> Eval<ValueId> {
        let def;
        let owners: &[RecordId] = match self.store.kind(value) {
            Kind::Def(id) => {
                def = [id];
                &def
            }
            _ => self.store.types.classes(self.store.type_of(value)).unwrap_or_default(),
        };
        if let Some(field) =
            owners.iter().find_map(|&owner| self.store.record(owner).field(name.symbol))
        {
            return self.build_at(name.span, Kind::FieldOf(name.symbol), field.ty, &[value]);
        }
        let known = owners
            .iter()
            .flat_map(|&owner| &self.store.record(owner).fields)
            .map(|field| field.name)
            .collect();
        let message =
            format!("cannot access field `{}` of {}", self.text(name.symbol), self.describe(value));
        Err(self.unknown(Diagnostic::error(name.span, message), name, known))
    }
}
