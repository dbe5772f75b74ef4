//! Ranges, in slices of bits and lists and in `foreach`.

use super::{Eval, Evaluator};
use crate::source::Span;
use crate::tablegen::operator::Operator;
use crate::tablegen::store::{Kind, ValueId};
use crate::tablegen::syntax::ast::{Expr, Range};
use crate::tablegen::types::TypeId;

impl Evaluator<'_> {
    /// From `first` to `last` inclusive, in either direction.
    pub(super) fn interval(&mut self, first: i64, last: i64) -> Eval<Vec<i64>> {
        self.reserve_list(u128::from(first.abs_diff(last)) + 1)?;
        Ok(if first <= last { (first..=last).collect() } else { (last..=first).rev().collect() })
    }

    pub(super) fn int_list(&mut self, ints: impl IntoIterator<Item = i64>) -> ValueId {
        let elements: Vec<ValueId> = ints.into_iter().map(|int| self.store.int(int)).collect();
        self.store.list(TypeId::INT, &elements)
    }

    fn bound(&mut self, expr: &Expr, value: ValueId) -> Eval<i64> {
        match self.store.kind(value) {
            Kind::Int(int @ 0..) => Ok(int),
            Kind::Int(_) => self.fail(expr.span, "invalid range, cannot be negative"),
            _ => {
                self.mismatch(expr.span, "an integer that is known here, or a range of them", value)
            }
        }
    }

    /// The numbers in a range whose start has the value `first`.
    pub(super) fn numbers_from(&mut self, range: &Range, first: ValueId) -> Eval<Vec<i64>> {
        let first = self.bound(&range.first, first)?;
        let Some(last) = &range.last else { return Ok(vec![first]) };
        let value = self.expr(last, TypeId::NONE)?;
        let last = self.bound(last, value)?;
        self.interval(first, last)
    }

    pub(super) fn numbers(&mut self, ranges: &[Range]) -> Eval<Vec<i64>> {
        let mut numbers = Vec::new();
        for range in ranges {
            let first = self.expr(&range.first, TypeId::NONE)?;
            numbers.append(&mut self.numbers_from(range, first)?);
        }
        Ok(numbers)
    }

    pub(super) fn bit_slice(
        &mut self,
        value: ValueId,
        ranges: &[Range],
        span: Span,
    ) -> Eval<ValueId> {
        let width =
            match (self.store.kind(value), self.store.types.width(self.store.type_of(value))) {
                (Kind::Int(_), _) => 64,
                (_, Some(width)) => width,
                _ => {
                    return self.mismatch(
                        span,
                        "`bits` or a known integer to take bits from",
                        value,
                    );
                }
            };
        let indices = self.numbers(ranges)?;
        if let Some(index) = indices.iter().find(|&&index| index >= i64::from(width)) {
            return self.fail(
                span,
                format!("invalid bit range: a value of {width} bits has no bit {index}"),
            );
        }
        let bits: Vec<ValueId> =
            indices.iter().rev().map(|&index| self.bit(value, index as u32)).collect();
        Ok(self.store.bits(&bits))
    }

    pub(super) fn list_slice(
        &mut self,
        list: ValueId,
        ranges: &[Range],
        has_comma: bool,
        span: Span,
    ) -> Eval<ValueId> {
        let ty = self.store.type_of(list);
        let int_list = self.store.types.list(TypeId::INT);
        let Some(element) = self.store.types.element(ty) else {
            return self.mismatch(span, "a list to index", list);
        };
        let mut pieces = Vec::new();
        for range in ranges {
            let first = self.expr(&range.first, TypeId::NONE)?;
            pieces.push(match (self.store.type_of(first), &range.last) {
                (TypeId::INT, None) if !has_comma => {
                    return self.build_at(span, Kind::Element, element, &[list, first]);
                }
                (TypeId::INT, None) => self.store.list(TypeId::INT, &[first]),
                (TypeId::INT, Some(last_expr)) => {
                    let last = self.expr(last_expr, TypeId::NONE)?;
                    if self.store.type_of(last) != TypeId::INT {
                        return self.type_mismatch(last_expr.span, TypeId::INT, last);
                    }
                    self.build_at(span, Kind::Interval, int_list, &[first, last])?
                }
                (ty, None) if ty == int_list => first,
                (_, None) => {
                    return self.mismatch(
                        range.first.span,
                        "an `int` or a `list<int>` as an index",
                        first,
                    );
                }
                (_, Some(_)) => return self.type_mismatch(range.first.span, TypeId::INT, first),
            });
        }
        let mut indices = pieces[0];
        for &piece in &pieces[1..] {
            indices = self.operate(span, Operator::ListConcat, int_list, &[indices, piece])?;
        }
        self.build_at(span, Kind::Slice, ty, &[list, indices])
    }
}
