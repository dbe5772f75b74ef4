//! Folding.

use smallvec::SmallVec;

use super::Rewriter;
use crate::Trait;
use crate::hooks::{FoldHook, MaterializeConstantHook};
use crate::interfaces::CastOpInterface;
use crate::ir::schema::{Hook, Subject};
use crate::ir::{Attr, FoldResult, InsertPoint, Op, Value};

/// What a [`Fold`](crate::hooks::Fold) hook made of an op.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Folded {
    /// Its only result is this constant.
    Attr(Attr),
    /// Its only result is this value.
    Value(Value),
    /// Its results are these.
    Results(Vec<FoldResult>),
    /// The hook changed the op itself.
    InPlace,
}

impl Rewriter<'_> {
    /// Folds an op once, and says whether anything changed. Unless it was folded in place, it is
    /// erased.
    pub fn fold(&mut self, op: impl Into<Op>) -> bool {
        self.fold_to_values(op.into()).is_some()
    }

    /// Folds an op that was just created, and returns what stands for its results now.
    pub fn folded(&mut self, op: impl Into<Op>) -> Vec<Value> {
        let op = op.into();
        self.fold_to_values(op).unwrap_or_else(|| op.results(self).to_vec())
    }

    fn fold_to_values(&mut self, op: Op) -> Option<Vec<Value>> {
        let results = match self.run_folders(op)? {
            Folded::Attr(attr) => vec![FoldResult::Attr(attr)],
            Folded::Value(value) if !op.results(self).contains(&value) => {
                vec![FoldResult::Value(value)]
            }
            Folded::Results(results) => results,
            Folded::Value(_) => return None,
            Folded::InPlace => return Some(op.results(self).to_vec()),
        };
        let values = self.at(InsertPoint::Before(op), |cx| cx.materialize(op, &results))?;
        self.replace_op_with(op, &values);
        Some(values)
    }

    fn run_folders(&mut self, op: Op) -> Option<Folded> {
        let traits = op
            .def(self)
            .map(|def| def.traits)
            .filter(|traits| !traits.contains(Trait::ConstantLike))?;
        let constants: SmallVec<[_; 4]> =
            op.operands(self).iter().map(|operand| operand.constant(self)).collect();
        if let Some(folded) =
            op.table::<FoldHook>(self).and_then(|hook| (hook.fold)(op, self, &constants))
        {
            return Some(folded);
        }
        let (operands, results) = (op.operands(self), op.results(self));
        let inner = operands
            .first()?
            .defining_op(self)
            .filter(|inner| inner.name_ident(self) == op.name_ident(self));
        if traits.contains(Trait::IsIdempotent)
            && (matches!(operands, [a, b] if a == b) || (operands.len() == 1 && inner.is_some()))
        {
            return Some(Folded::Value(operands[0]));
        }
        if let Some(inner) = inner.filter(|_| traits.contains(Trait::IsInvolution)) {
            return Some(Folded::Value(inner.operands(self)[0]));
        }
        if op.is::<CastOpInterface>(self) && self.types_of(operands) == self.types_of(results) {
            return Some(Folded::Results(
                operands.iter().map(|&operand| FoldResult::Value(operand)).collect(),
            ));
        }
        if traits.contains(Trait::IsCommutative) && !constants.is_sorted_by_key(Option::is_some) {
            let mut sorted = operands.to_vec();
            sorted.sort_by_key(|operand| operand.constant(self).is_some());
            sorted
                .into_iter()
                .enumerate()
                .for_each(|(index, operand)| self.set_operand(op, index, operand));
            return Some(Folded::InPlace);
        }
        None
    }

    /// One value for each result of `op`, with new constants where needed; or nothing at all.
    fn materialize(&mut self, op: Op, results: &[FoldResult]) -> Option<Vec<Value>> {
        let dialect = self.registry().dialect(op.dialect_name(self));
        let hook = dialect.and_then(|dialect| {
            dialect.hooks.iter().find_map(Hook::table::<MaterializeConstantHook>)
        });
        let (mut values, mut created) = (Vec::new(), Vec::new());
        for (&result, ty) in results.iter().zip(self.types_of(op.results(self))) {
            values.extend(match result {
                FoldResult::Value(value) => Some(value).filter(|value| value.ty(self) == ty),
                FoldResult::Attr(attr) => {
                    let constant =
                        hook.and_then(|hook| (hook.materialize_constant)((), self, attr, ty));
                    created.extend(constant);
                    constant.map(|constant| constant.results(self)[0])
                }
            });
        }
        if values.len() == op.results(self).len() {
            return Some(values);
        }
        created.into_iter().for_each(|constant| self.erase_op(constant));
        None
    }
}
