//! Computes an operation whose operands are known well enough.

use std::cmp::Ordering;

use super::resolve::Context;
use super::{Eval, Evaluator};
use crate::diagnostic::Diagnostic;
use crate::tablegen::operator::Operator::{self, *};
use crate::tablegen::store::{Kind, RecordId, ValueId};
use crate::tablegen::symbols::Symbol;
use crate::tablegen::types::TypeId;

/// The result, or `None` if it must wait.
pub(super) type Folded = Eval<Option<ValueId>>;

impl Evaluator<'_> {
    /// The result of an operation, or else the operation itself as a value that waits.
    pub(super) fn build(
        &mut self,
        kind: Kind,
        ty: TypeId,
        operands: &[ValueId],
        context: Context,
    ) -> Eval<ValueId> {
        let folded = match kind {
            Kind::Operation(StrConcat, _) => Some(self.concatenate(operands)?),
            Kind::Operation(operator, written) => {
                self.fold(operator, written, ty, operands, context)?
            }
            Kind::Instance(class) => return self.instance(class, ty, operands),
            Kind::FieldOf(name) => self.fold_field(operands[0], name, context)?,
            Kind::BitOf(index) => Some(self.bit(operands[0], index)),
            _ => self.fold_index(kind, operands[0], operands[1])?,
        };
        let value = match folded {
            Some(value) => value,
            None => self.store.intern(kind, ty, operands),
        };
        self.checked(value)
    }

    fn fold(
        &mut self,
        operator: Operator,
        written: TypeId,
        ty: TypeId,
        operands: &[ValueId],
        context: Context,
    ) -> Folded {
        let first = operands[0];
        Ok(match operator {
            If => self
                .store
                .as_int(first)
                .map(|condition| operands[if condition != 0 { 1 } else { 2 }]),
            Cond => {
                for pair in operands.chunks_exact(2) {
                    match self.store.as_int(pair[0]) {
                        None => return Ok(None),
                        Some(0) => {}
                        Some(_) => return Ok(self.cast(pair[1], ty)),
                    }
                }
                return self.fail_here("this `!cond` does not have any true condition");
            }
            Cast => return self.fold_cast(first, ty, context),
            IsA => self.is_a(first, written).map(|answer| self.store.int(answer.into())),
            Exists => {
                let Some(name) = self.store.as_symbol(first) else { return Ok(None) };
                let def = self.find_def(name, context);
                let exists =
                    def.is_some_and(|def| self.store.is_subtype(self.store.type_of(def), written));
                (def.is_some() || context.is_final).then(|| self.store.int(exists.into()))
            }
            Instances if context.record.is_some() && !context.is_final => None,
            Instances => return self.instances_matching(written, first),
            Initialized => self
                .store
                .is_concrete(first)
                .then(|| self.store.int((first != ValueId::UNSET).into())),
            Repr if !self.store.is_concrete(first) => None,
            Repr => {
                let text = if let Kind::Def(def) = self.store.kind(first) {
                    self.store.show_record(def)
                } else {
                    self.store.show(first)
                };
                self.reserve_string(text.len())?;
                Some(self.store.string(&text))
            }
            Size | Empty => {
                let size = match self.store.kind(first) {
                    Kind::List => self.store.operands(first).len(),
                    Kind::Dag => self.store.operands(first).len() / 2 - 1,
                    Kind::String(text) | Kind::Code(text) => self.text(text).len(),
                    _ => return Ok(None),
                };
                Some(self.store.int(if operator == Size {
                    size as i64
                } else {
                    (size == 0).into()
                }))
            }
            Eq | Ne => {
                self.are_equal(first, operands[1]).map(|equal| (equal == (operator == Eq)).into())
            }
            Lt => self.compare(first, operands[1]).map(|order| order.is_lt().into()),
            Le => self.compare(first, operands[1]).map(|order| order.is_le().into()),
            Gt => self.compare(first, operands[1]).map(|order| order.is_gt().into()),
            Ge => self.compare(first, operands[1]).map(|order| order.is_ge().into()),
            And if self.store.as_int(first) == Some(0) => Some(self.store.int(0)),
            Or if self.store.as_int(first) == Some(-1) => Some(self.store.int(-1)),
            Add | Sub | Mul | Div | And | Or | Xor | Shl | Sra | Srl | Not | Log2 => {
                return self.fold_arithmetic(operator, operands);
            }
            Foreach | Filter | Foldl => {
                return self.fold_iteration(operator, ty, operands, context);
            }
            Head | Tail | ListConcat | ListFlatten | ListRemove | ListSplat | Range => {
                return self.fold_list(operator, ty, operands);
            }
            StrConcat | Interleave | Subst | Substr | Find | Match | ToLower | ToUpper => {
                return self.fold_string(operator, ty, operands);
            }
            Concat | Dag | GetDagArg | GetDagName | GetDagOp | GetDagOpName | SetDagArg
            | SetDagName | SetDagOp | SetDagOpName => return self.fold_dag(operator, ty, operands),
        })
    }

    fn fold_field(&mut self, record: ValueId, name: Symbol, context: Context) -> Folded {
        let Kind::Def(def) = self.store.kind(record) else { return Ok(None) };
        if context.record == Some(def) {
            let field = self.text(name);
            let def = self.store.record_name(def);
            let message = format!(
                "attempting to access field `{field}` of `{def}` is a forbidden self-reference"
            );
            return Err(self.report(
                Diagnostic::error(self.store.site, message).help(format!("write just `{field}`")),
            ));
        }
        Ok(self
            .store
            .record(def)
            .field(name)
            .map(|field| field.value)
            .filter(|&value| self.store.is_concrete(value)))
    }

    /// The def with this name. The record being defined counts only at its last step, when its type
    /// is settled.
    fn find_def(&mut self, name: Symbol, context: Context) -> Option<ValueId> {
        if let Some(def) = self.store.defs_by_name.get(name) {
            return Some(self.references[def.0 as usize]);
        }
        let is_named =
            |&record: &RecordId| self.store.as_symbol(self.store.record(record).name) == Some(name);
        context
            .record
            .filter(|_| context.is_final)
            .filter(is_named)
            .map(|own| self.reference_to(own))
    }

    fn fold_cast(&mut self, value: ValueId, ty: TypeId, context: Context) -> Folded {
        match (self.store.kind(value), self.store.as_int(value)) {
            (Kind::Def(def), _) if ty == TypeId::STRING => {
                Ok(Some(self.store.string(&self.store.record_name(def))))
            }
            (_, Some(int)) if ty == TypeId::STRING => Ok(Some(self.store.string(&int.to_string()))),
            (Kind::String(name) | Kind::Code(name), _)
                if self.store.types.classes(ty).is_some() =>
            {
                match self.find_def(name, context) {
                    Some(def) if self.store.is_subtype(self.store.type_of(def), ty) => {
                        Ok(Some(def))
                    }
                    Some(def) => self.type_mismatch(self.store.site, ty, def),
                    None if context.is_final => {
                        let span = self.store.site;
                        let error = Diagnostic::error(
                            span,
                            format!("undefined reference to record `{}`", self.text(name)),
                        );
                        let name = crate::tablegen::syntax::ast::Name { symbol: name, span };
                        Err(self.unknown(error, name, self.store.defs_by_name.keys().collect()))
                    }
                    None => Ok(None),
                }
            }
            _ => Ok(self.convert(value, ty)),
        }
    }

    fn is_a(&self, value: ValueId, wanted: TypeId) -> Option<bool> {
        let ty = self.store.type_of(value);
        if ty == TypeId::NONE {
            return None;
        }
        if self.store.is_convertible(ty, wanted) {
            return Some(true);
        }
        // A record that is not known yet may turn out to have more classes than its type says.
        (self.store.types.classes(wanted).is_none() || self.store.is_concrete(value))
            .then_some(false)
    }

    fn compare(&self, left: ValueId, right: ValueId) -> Option<Ordering> {
        match (self.store.as_int(left), self.store.as_int(right)) {
            (Some(left), Some(right)) => Some(left.cmp(&right)),
            _ => Some(self.store.as_str(left)?.cmp(self.store.as_str(right)?)),
        }
    }

    pub(super) fn are_equal(&self, left: ValueId, right: ValueId) -> Option<bool> {
        match (self.store.kind(left), self.store.kind(right)) {
            (Kind::Def(left), Kind::Def(right)) => Some(left == right),
            _ => self.compare(left, right).map(Ordering::is_eq),
        }
    }

    fn fold_arithmetic(&mut self, operator: Operator, operands: &[ValueId]) -> Folded {
        let (Some(left), Some(right)) =
            (self.store.as_int(operands[0]), self.store.as_int(operands[operands.len() - 1]))
        else {
            return Ok(None);
        };
        let result = match operator {
            Add => left.wrapping_add(right),
            Sub => left.wrapping_sub(right),
            Mul => left.wrapping_mul(right),
            And => left & right,
            Or => left | right,
            Xor => left ^ right,
            Not => (left == 0).into(),
            Log2 if left <= 0 => {
                return self.fail_here(format!(
                    "illegal operation: `!logtwo` of {left}, which is not positive"
                ));
            }
            Log2 => left.ilog2().into(),
            Div if right == 0 => return self.fail_here("illegal operation: division by zero"),
            Div if (left, right) == (i64::MIN, -1) => {
                return self.fail_here("illegal operation: INT64_MIN / -1");
            }
            Div => left / right,
            _ if !(0..64).contains(&right) => {
                return self
                    .fail_here(format!("illegal operation: out of bounds shift by {right}"));
            }
            Shl => left << right,
            Sra => left >> right,
            _ => (left as u64 >> right) as i64,
        };
        Ok(Some(self.store.int(result)))
    }
}
