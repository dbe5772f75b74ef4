//! Computes the operators on strings.

use super::fold::Folded;
use super::{Eval, Evaluator, pattern};
use crate::tablegen::operator::Operator;
use crate::tablegen::store::{Kind, ValueId};
use crate::tablegen::symbols::Symbol;
use crate::tablegen::types::TypeId;

impl Evaluator<'_> {
    pub(super) fn fold_string(
        &mut self,
        operator: Operator,
        ty: TypeId,
        operands: &[ValueId],
    ) -> Folded {
        let first = operands[0];
        match (
            operator,
            self.store.as_symbol(first),
            self.store.as_symbol(operands[operands.len() - 1]),
        ) {
            (Operator::Interleave, _, Some(separator)) => self.interleave(first, separator),
            (Operator::Subst, ..) => self.substitute(ty, operands),
            (Operator::Substr | Operator::Find, Some(text), _) => {
                self.search(operator, text, operands)
            }
            (Operator::Match, Some(text), Some(pattern)) => {
                let regex = self.regex(pattern)?;
                Ok(Some(regex.is_match(self.text(text)).into()))
            }
            (Operator::ToLower, Some(text), _) => {
                Ok(Some(self.store.string(&self.text(text).to_ascii_lowercase())))
            }
            (Operator::ToUpper, Some(text), _) => {
                Ok(Some(self.store.string(&self.text(text).to_ascii_uppercase())))
            }
            _ => Ok(None),
        }
    }

    /// A chain of `!strconcat`s is one operation on all its pieces, so that no partial result is
    /// ever stored. The known pieces at its end are joined at once.
    pub(super) fn concatenate(&mut self, pieces: &[ValueId]) -> Eval<ValueId> {
        let mut open = pieces;
        let mut text = std::mem::take(&mut self.text_buffer);
        let mut length = 0;
        while let [rest @ .., last] = open
            && let Some(piece) = self.store.as_str(*last)
        {
            (open, length) = (rest, length + piece.len());
        }
        let known = &pieces[open.len()..];
        let joined = if known.len() > 1 {
            self.reserve_string(length)?;
            text.clear();
            for &piece in known {
                text.push_str(self.store.as_str(piece).unwrap_or_default());
            }
            let symbol = self.store.symbols.intern(&text);
            Some(self.string_like(symbol, known))
        } else {
            None
        };
        self.text_buffer = text;
        let kind = Kind::Operation(Operator::StrConcat, TypeId::NONE);
        Ok(match (open, joined) {
            ([], Some(joined)) => joined,
            (_, Some(joined)) => {
                self.store.intern(kind, TypeId::STRING, &[open, &[joined]].concat())
            }
            (_, None) if pieces.len() == 1 => pieces[0],
            (_, None) => self.store.intern(kind, TypeId::STRING, pieces),
        })
    }

    /// Text that counts as code if any of `sources` does.
    fn string_like(&mut self, text: Symbol, sources: &[ValueId]) -> ValueId {
        let is_code =
            sources.iter().any(|&source| matches!(self.store.kind(source), Kind::Code(_)));
        self.store.intern(
            if is_code { Kind::Code(text) } else { Kind::String(text) },
            TypeId::STRING,
            &[],
        )
    }

    fn interleave(&mut self, list: ValueId, separator: Symbol) -> Folded {
        let Some(elements) = self.store.as_list(list).map(<[_]>::to_vec) else { return Ok(None) };
        let mut text = String::new();
        for (index, &element) in elements.iter().enumerate() {
            text.push_str(if index > 0 { self.text(separator) } else { "" });
            match (self.store.as_str(element), self.store.as_int(element)) {
                (Some(piece), _) => text.push_str(piece),
                (_, Some(int)) => text.push_str(&int.to_string()),
                _ => return Ok(None),
            }
            if text.len() > crate::tablegen::limits::STRING_LENGTH {
                break;
            }
        }
        self.reserve_string(text.len())?;
        let text = self.store.symbols.intern(&text);
        Ok(Some(self.string_like(text, elements.get(1..).unwrap_or_default())))
    }

    fn substitute(&mut self, ty: TypeId, operands: &[ValueId]) -> Folded {
        let [target, replacement, subject] =
            [0, 1, 2].map(|index| self.store.kind(operands[index]));
        match (target, replacement, subject) {
            (Kind::Def(_), Kind::Def(_), Kind::Def(_)) => {
                Ok(Some(operands[if operands[0] == operands[2] { 1 } else { 2 }]))
            }
            (Kind::Variable(target), Kind::Variable(replacement), Kind::Variable(subject)) => {
                Ok(Some(
                    self.store.variable(if target == subject { replacement } else { subject }, ty),
                ))
            }
            _ => {
                let [Some(target), Some(replacement), Some(subject)] =
                    [0, 1, 2].map(|index| self.store.as_symbol(operands[index]))
                else {
                    return Ok(None);
                };
                if target == Symbol::EMPTY {
                    return self.fail_here("`!subst` cannot replace the empty string");
                }
                let added = self.text(subject).matches(self.text(target)).count()
                    * self.text(replacement).len();
                self.reserve_string(self.text(subject).len() + added)?;
                Ok(Some(self.store.string(
                    &self.text(subject).replace(self.text(target), self.text(replacement)),
                )))
            }
        }
    }

    /// `!substr` and `!find`, which count bytes.
    fn search(&mut self, operator: Operator, text: Symbol, operands: &[ValueId]) -> Folded {
        let (start, other) = if operator == Operator::Find {
            (operands[2], operands[1])
        } else {
            (operands[1], operands[2])
        };
        let (Kind::Int(start), true) = (self.store.kind(start), self.store.is_concrete(other))
        else {
            return Ok(None);
        };
        self.reserve_string(self.text(text).len())?;
        let bytes = self.text(text).as_bytes();
        let Some(rest) = usize::try_from(start).ok().and_then(|start| bytes.get(start..)) else {
            let (name, size) = (operator.name(), bytes.len());
            return self.fail_here(format!(
                "`!{name}` start position is out of range 0...{size}: {start}"
            ));
        };
        match self.store.kind(other) {
            Kind::Int(..0) => self.fail_here("`!substr` length must be nonnegative"),
            Kind::Int(length) => {
                let piece = String::from_utf8_lossy(
                    &rest[..(length as u64).min(rest.len() as u64) as usize],
                )
                .into_owned();
                let piece = self.store.symbols.intern(&piece);
                Ok(Some(self.string_like(piece, &operands[..1])))
            }
            Kind::String(needle) | Kind::Code(needle) => {
                let text = self.text(text);
                let needle = self.text(needle);
                let start = start as usize;
                let from = (start..).find(|&at| text.is_char_boundary(at)).unwrap_or(start);
                let found = if needle.is_empty() {
                    Some(start)
                } else {
                    text[from..].find(needle).map(|at| from + at)
                };
                Ok(Some(self.store.int(found.map_or(-1, |at| at as i64))))
            }
            _ => Ok(None),
        }
    }

    fn regex(&mut self, pattern: Symbol) -> Eval<regex_lite::Regex> {
        self.spend(100)?;
        pattern::compile(self.text(pattern))
            .or_else(|why| self.fail_here(format!("invalid regex `{}`: {why}", self.text(pattern))))
    }

    /// `!instances`
    pub(super) fn instances_matching(&mut self, ty: TypeId, pattern: ValueId) -> Folded {
        let Some(pattern) = self.store.as_symbol(pattern) else { return Ok(None) };
        let regex = self.regex(pattern)?;
        self.spend(self.store.defs.len())?;
        let mut found: Vec<(String, ValueId)> = (self.store.defs.iter())
            .map(|&def| (def, self.references[def.0 as usize]))
            .filter(|&(_, value)| self.store.is_subtype(self.store.type_of(value), ty))
            .map(|(def, value)| (self.store.record_name(def), value))
            .filter(|(name, _)| regex.is_match(name))
            .collect();
        found.sort_by(|a, b| crate::tablegen::show::natural_order(&a.0, &b.0));
        let defs: Vec<ValueId> = found.into_iter().map(|(_, value)| value).collect();
        Ok(Some(self.store.list(ty, &defs)))
    }
}
