//! Computes the operators on dags.

use super::fold::Folded;
use super::{Eval, Evaluator};
use crate::tablegen::operator::Operator::{self, *};
use crate::tablegen::store::{Kind, ValueId};
use crate::tablegen::types::TypeId;

impl Evaluator<'_> {
    pub(super) fn fold_dag(
        &mut self,
        operator: Operator,
        ty: TypeId,
        operands: &[ValueId],
    ) -> Folded {
        if operator == Dag {
            return Ok(self.assemble_dag(operands[0], operands[1], operands[2]));
        }
        let Kind::Dag = self.store.kind(operands[0]) else { return Ok(None) };
        let mut parts = self.store.operands(operands[0]).to_vec();
        let last = operands[operands.len() - 1];
        self.spend(parts.len() / 16)?;
        match (operator, self.store.kind(last)) {
            (GetDagOp, _)
                if parts[0] == ValueId::UNSET
                    || self.store.is_subtype(self.store.type_of(parts[0]), ty) =>
            {
                return Ok(Some(parts[0]));
            }
            (GetDagOp, _) => return self.type_mismatch(self.store.site, ty, parts[0]),
            (GetDagOpName, _) => return Ok(Some(parts[1])),
            (SetDagOp, Kind::Def(_)) => (parts[0], parts[1]) = (last, ValueId::UNSET),
            (SetDagOpName, Kind::String(_) | Kind::Code(_)) => parts[1] = last,
            (Concat, Kind::Dag) => {
                let right = self.store.operands(last);
                match (self.store.kind(parts[0]), self.store.kind(right[0])) {
                    (Kind::Def(left), Kind::Def(right)) if left != right => {
                        let left = self.store.record_name(left);
                        let right = self.store.record_name(right);
                        return self.fail_here(format!(
                            "concatenated dag operators do not match: `{left}` and `{right}`"
                        ));
                    }
                    (Kind::Def(_) | Kind::Unset, Kind::Def(_) | Kind::Unset) => {}
                    _ => return Ok(None),
                }
                for (own, other) in
                    parts[..2].iter_mut().zip(right).filter(|(own, _)| **own == ValueId::UNSET)
                {
                    *own = *other;
                }
                parts.extend_from_slice(&right[2..]);
            }
            (GetDagArg | GetDagName | SetDagArg | SetDagName, new) => {
                let Some(at) = self.argument_position(operator, &parts, operands[1])? else {
                    return Ok(None);
                };
                match (operator, new) {
                    (GetDagArg, _) => {
                        let fits = self.store.is_convertible(self.store.type_of(parts[at]), ty);
                        return Ok(Some(if fits { parts[at] } else { ValueId::UNSET }));
                    }
                    (GetDagName, _) => return Ok(Some(parts[at + 1])),
                    (SetDagArg, _) => parts[at] = last,
                    (_, Kind::String(_) | Kind::Code(_) | Kind::Unset) => parts[at + 1] = last,
                    _ => return Ok(None),
                }
            }
            _ => return Ok(None),
        }
        Ok(Some(self.store.dag(&parts)))
    }

    /// Where among a dag's parts the argument with this index or name is, if the key is known.
    fn argument_position(
        &mut self,
        operator: Operator,
        parts: &[ValueId],
        key: ValueId,
    ) -> Eval<Option<usize>> {
        let name = operator.name();
        let count = parts.len() / 2 - 1;
        match self.store.kind(key) {
            Kind::Int(index) if (0..count as i64).contains(&index) => {
                Ok(Some(2 + 2 * index as usize))
            }
            Kind::Int(index) => self.fail_here(format!(
                "`!{name}` index {index} is out of range: the dag has {count} arguments"
            )),
            Kind::String(key) | Kind::Code(key) => {
                match (2..parts.len())
                    .step_by(2)
                    .find(|&at| self.store.as_symbol(parts[at + 1]) == Some(key))
                {
                    None => {
                        self.fail_here(format!("`!{name}` key `{}` is not found", self.text(key)))
                    }
                    found => Ok(found),
                }
            }
            _ => Ok(None),
        }
    }

    /// `!dag`
    fn assemble_dag(
        &mut self,
        operator: ValueId,
        arguments: ValueId,
        names: ValueId,
    ) -> Option<ValueId> {
        let count = self.store.as_list(arguments).or(self.store.as_list(names))?.len();
        let column = |list| match list {
            ValueId::UNSET => Some(vec![ValueId::UNSET; count]),
            _ => self.store.as_list(list).filter(|list| list.len() == count).map(<[_]>::to_vec),
        };
        let mut parts = vec![operator, ValueId::UNSET];
        for (argument, name) in column(arguments)?.into_iter().zip(column(names)?) {
            if name != ValueId::UNSET {
                self.store.as_symbol(name)?;
            }
            parts.extend([argument, name]);
        }
        Some(self.store.dag(&parts))
    }
}
