//! The names of SSA values: their uses, definitions and forward references.

use rustc_hash::FxHashMap;

use super::Parser;
use super::scopes::{Key, Scopes};
use crate::Diagnostic;
use crate::ir::{Location, Type, Value, ValueOwner};
use crate::text::Parsed;
use crate::text::lexer::{Kind, Token};

/// The name of a value, read but not yet [resolved](Parser::resolve) because its type is not known.
#[derive(Clone, Copy, Debug)]
pub struct Operand {
    pub(super) token: Token,
    /// The `1` of `%name#1`.
    pub(super) number: u32,
}

/// A value, or `count` results of one op from `first` on.
#[derive(Clone, Copy)]
struct Definition {
    first: Value,
    count: u32,
    line: u32,
    column: u32,
}

#[derive(Default)]
pub(super) struct Names<'a> {
    defined: Scopes<'a, Definition>,
    /// Stand-ins for values that are used before their definition, each with its first use.
    pending: FxHashMap<(Key<'a>, u32), (Value, Token)>,
    /// Stand-ins and their values. An op that is still being read may hold one, so they live to the
    /// end.
    replaced: Vec<(Value, Value)>,
}

impl Names<'_> {
    pub fn open_scope(&self) -> usize {
        self.defined.open()
    }

    pub fn close_scope(&mut self, scope: usize) {
        self.defined.close(scope);
    }
}

impl<'a> Parser<'a> {
    /// Whether the name of a value is next.
    #[inline]
    pub fn peek_operand(&self) -> bool {
        self.at(Kind::Value)
    }

    /// Reads `%name` or `%name#1`.
    #[inline(always)]
    pub fn operand(&mut self) -> Parsed<Operand> {
        if !self.peek_operand() {
            return Err(self.missing("expected SSA operand"));
        }
        let mut operand = Operand { token: self.bump(), number: 0 };
        if self.at(Kind::Hash) {
            let number = self.spelling(self.token)[1..].parse();
            operand.number = number.map_err(|_| self.fail("invalid SSA value result number"))?;
            self.bump();
        }
        Ok(operand)
    }

    /// Reads an operand, if one is next.
    pub fn optional_operand(&mut self) -> Parsed<Option<Operand>> {
        self.peek_operand().then(|| self.operand()).transpose()
    }

    /// Reads any number of operands, separated by commas.
    pub fn operands(&mut self) -> Parsed<Vec<Operand>> {
        if self.peek_operand() { self.separated(Self::operand) } else { Ok(Vec::new()) }
    }

    /// Reads any number of operands between two brackets.
    pub fn operands_in(&mut self, open: &str, close: &str) -> Parsed<Vec<Operand>> {
        self.list_in(open, close, " in operand list", Self::operand)
    }

    /// Where an operand was written.
    pub fn operand_location(&self, operand: Operand) -> Location {
        self.location_of(operand.token)
    }

    /// The value that an operand names. It must have type `ty`, and may be defined later.
    pub fn resolve(&mut self, operand: Operand, ty: Type) -> Parsed<Value> {
        let name = self.key(operand.token);
        let (value, line, column) = match self.values.defined.get(name) {
            Some(found) if operand.number < found.count => {
                (self.member(found.first, operand.number), found.line, found.column)
            }
            Some(_) => {
                return Err(self.fail_at(
                    self.operand_location(operand),
                    "reference to invalid result number",
                ));
            }
            None => {
                let stand_in = || (self.cx.new_value(ty, ValueOwner::None, 0), operand.token);
                let &mut (value, token) =
                    self.values.pending.entry((name, operand.number)).or_insert_with(stand_in);
                (value, token.line, token.column)
            }
        };
        if value.ty(self) == ty {
            return Ok(value);
        }
        let message = format!(
            "use of value '{}' expects different type than prior uses: '{}' vs '{}'",
            self.spelling(operand.token),
            ty.display(self),
            value.ty(self).display(self)
        );
        let prior = Location::point(self.file, line, column);
        Err(self.fail_at(self.operand_location(operand), message).note(prior, "prior use here"))
    }

    /// Resolves operands that all have one type.
    pub fn resolve_each(&mut self, operands: &[Operand], ty: Type) -> Parsed<Vec<Value>> {
        operands.iter().map(|&operand| self.resolve(operand, ty)).collect()
    }

    /// Resolves operands, each with its own type. If the counts differ, the error is at `location`.
    pub fn resolve_all(
        &mut self,
        operands: &[Operand],
        types: &[Type],
        location: Location,
    ) -> Parsed<Vec<Value>> {
        if operands.len() != types.len() {
            let (operands, types) = (operands.len(), types.len());
            let message = format!(
                "number of operands and types do not match: got {operands} operands and \
                 {types} types"
            );
            return Err(self.error_at(location, message));
        }
        operands.iter().zip(types).map(|(&operand, &ty)| self.resolve(operand, ty)).collect()
    }

    #[inline]
    fn key(&self, name: Token) -> Key<'a> {
        Key::new(&self.bytes(name)[1..])
    }

    #[inline]
    fn member(&self, first: Value, number: u32) -> Value {
        if number == 0 {
            return first;
        }
        first
            .defining_op(self)
            .map_or(first, |op| op.results(self)[first.index(self) + number as usize])
    }

    /// Where a name that is in scope was defined or first used.
    pub(super) fn mention_of(&self, name: Token) -> Option<Location> {
        let name = self.key(name);
        let defined = self
            .values
            .defined
            .get(name)
            .map(|found| Location::point(self.file, found.line, found.column));
        defined.or_else(|| {
            self.values.pending.get(&(name, 0)).map(|&(_, token)| self.location_of(token))
        })
    }

    /// Gives a name to `count` values from `first` on.
    pub(super) fn define(&mut self, name: Token, first: Value, count: u32) -> Parsed<()> {
        let key = self.key(name);
        if let Some(previous) = self.values.defined.get(key) {
            let previous = Location::point(self.file, previous.line, previous.column);
            let message = format!("redefinition of SSA value '{}'", self.spelling(name));
            return Err(self
                .fail_at(self.location_of(name), message)
                .note(previous, "previously defined here"));
        }
        self.values
            .defined
            .insert(key, Definition { first, count, line: name.line, column: name.column });
        if self.values.pending.is_empty() {
            return Ok(());
        }
        for number in 0..count {
            let Some((stand_in, used_at)) = self.values.pending.remove(&(key, number)) else {
                continue;
            };
            let value = self.member(first, number);
            if value.ty(self) != stand_in.ty(self) {
                let (defined, used) =
                    (value.ty(self).display(self), stand_in.ty(self).display(self));
                let message = format!(
                    "definition of SSA value '{}#{number}' has type '{defined}'",
                    self.spelling(name)
                );
                let error = Diagnostic::error(self.location_of(name), message);
                return Err(error.note(
                    self.location_of(used_at),
                    format!("previously used here with type '{used}'"),
                ));
            }
            self.cx.raw_replace_uses(stand_in, value);
            self.values.replaced.push((stand_in, value));
        }
        Ok(())
    }

    pub(super) fn finish_values(&mut self) -> Parsed<()> {
        for (stand_in, value) in self.values.replaced.drain(..) {
            self.cx.raw_replace_uses(stand_in, value);
            self.cx.release_value(stand_in);
        }
        let undeclared = self.values.pending.values().map(|&(_, token)| token).collect();
        self.fail_each(undeclared, "use of undeclared SSA value name")
    }
}
