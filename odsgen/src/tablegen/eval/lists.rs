//! Computes the operators on lists.

use super::Evaluator;
use super::fold::Folded;
use crate::tablegen::operator::Operator;
use crate::tablegen::store::{Kind, ValueId};
use crate::tablegen::types::TypeId;

impl Evaluator<'_> {
    pub(super) fn fold_list(
        &mut self,
        operator: Operator,
        ty: TypeId,
        operands: &[ValueId],
    ) -> Folded {
        let first = operands[0];
        let last = operands[operands.len() - 1];
        let mut result_type = self.store.type_of(first);
        let elements = match (operator, self.store.as_list(first), self.store.as_list(last)) {
            (Operator::Range, ..) => return self.fold_range(operands),
            (Operator::ListSplat, ..) if first != ValueId::UNSET => {
                let Kind::Int(count) = self.store.kind(last) else { return Ok(None) };
                if count < 0 {
                    return self.fail_here(format!("`!listsplat` count {count} is negative"));
                }
                self.reserve_list(count as u128)?;
                result_type = self.store.types.list(result_type);
                vec![first; count as usize]
            }
            (Operator::Head | Operator::Tail, Some([]), _) => {
                return self.fail_here(format!("`!{}` of an empty list", operator.name()));
            }
            (Operator::Head, Some([head, ..]), _) => return Ok(Some(*head)),
            (Operator::Tail, Some([_, tail @ ..]), _) => tail.to_vec(),
            (Operator::ListConcat, Some(left), Some(right)) => {
                // The left list's own type may be too narrow for the elements on the right.
                if !self.store.is_convertible(self.store.type_of(last), result_type)
                    && self.store.is_subtype(self.store.type_of(last), ty)
                {
                    result_type =
                        if self.store.is_subtype(result_type, ty) { ty } else { result_type };
                }
                [left, right].concat()
            }
            (Operator::ListRemove, Some(list), Some(removed)) => {
                let (list, removed) = (list.to_vec(), removed.to_vec());
                self.spend(list.len().saturating_mul(removed.len()) / 8)?;
                let is_kept = |&item: &ValueId| {
                    !removed.iter().any(|&other| self.are_equal(item, other) == Some(true))
                };
                list.into_iter().filter(is_kept).collect()
            }
            (Operator::ListFlatten, Some(lists), _) => {
                match self
                    .store
                    .types
                    .element(result_type)
                    .filter(|&inner| self.store.types.element(inner).is_some())
                {
                    Some(inner) => result_type = inner,
                    None => return Ok(Some(first)),
                }
                let Some(lists) =
                    lists.iter().map(|&list| self.store.as_list(list)).collect::<Option<Vec<_>>>()
                else {
                    return Ok(None);
                };
                lists.concat()
            }
            _ => return Ok(None),
        };
        // Copying ids is much cheaper than computing them, and a `!foldl` that appends does it for
        // each element.
        if elements.len() > crate::tablegen::limits::LIST_LENGTH {
            self.reserve_list(elements.len() as u128)?;
        }
        self.spend(elements.len() / 16)?;
        Ok(Some(self.store.intern(Kind::List, result_type, &elements)))
    }

    fn fold_range(&mut self, operands: &[ValueId]) -> Folded {
        let [Kind::Int(start), Kind::Int(end), Kind::Int(step)] =
            [0, 1, 2].map(|index| self.store.kind(operands[index]))
        else {
            return Ok(None);
        };
        if step == 0 {
            return self.fail_here("the step of `!range` cannot be 0");
        }
        let count = if (start < end) == (step > 0) {
            start.abs_diff(end).div_ceil(step.unsigned_abs())
        } else {
            0
        };
        self.reserve_list(count.into())?;
        Ok(Some(
            self.int_list(
                (0..count as i64).map(|index| start.wrapping_add(index.wrapping_mul(step))),
            ),
        ))
    }

    /// `list[index]`, `list[indices]` and the `first...last` within them.
    pub(super) fn fold_index(&mut self, kind: Kind, left: ValueId, right: ValueId) -> Folded {
        let indices = match (kind, self.store.kind(left), self.store.kind(right)) {
            (Kind::Interval, Kind::Int(first), Kind::Int(last)) => {
                let ints = self.interval(first, last)?;
                return Ok(Some(self.int_list(ints)));
            }
            (Kind::Element, Kind::List, _) => vec![right],
            (Kind::Slice, Kind::List, Kind::List) => self.store.operands(right).to_vec(),
            _ => return Ok(None),
        };
        self.spend(indices.len())?;
        let mut elements = Vec::with_capacity(indices.len());
        for index in indices {
            let (Kind::Int(index), list) = (self.store.kind(index), self.store.operands(left))
            else {
                return Ok(None);
            };
            match usize::try_from(index).ok().and_then(|index| list.get(index)) {
                Some(&element) => elements.push(element),
                // The branch may never be taken.
                None if self.is_in_branch => return Ok(None),
                None => {
                    return self.fail_here(format!(
                        "list index {index} is out of range: the size is {}",
                        list.len()
                    ));
                }
            }
        }
        Ok(Some(match kind {
            Kind::Element => elements[0],
            _ => self.store.intern(Kind::List, self.store.type_of(left), &elements),
        }))
    }
}
