//! Late binding: replaces the variables in a value, and computes what then can be.

use super::{Eval, Evaluator};
use crate::source::Span;
use crate::tablegen::limits;
use crate::tablegen::operator::Operator;
use crate::tablegen::store::{Kind, Node, PENDING, RecordId, ValueId, Variables, variable_bit};
use crate::tablegen::symbols::Symbol;

/// Where a value is being computed.
#[derive(Clone, Copy)]
pub(super) struct Context {
    pub record: Option<RecordId>,
    /// Nothing more will become known, so a def that does not exist by now never will.
    pub is_final: bool,
}

#[derive(Clone, Copy)]
enum State {
    /// The value may still mention other variables of the resolver, as a default argument does.
    Raw(ValueId),
    /// Being resolved, or without a value.
    Unavailable,
    Finished(ValueId),
}

#[derive(Clone, Copy)]
struct Binding {
    name: Symbol,
    state: State,
    /// The text that gave the value, if it was written as an argument.
    span: Option<Span>,
}

/// Gives values to variables.
#[derive(Clone)]
pub(super) struct Resolver {
    pub context: Context,
    /// Later ones hide earlier ones.
    bindings: Vec<Binding>,
    /// Values that have none of these bits cannot change.
    relevant: Variables,
    /// Set when the variables are the fields of `context.record`: what is known of each so far.
    fields: Option<Vec<State>>,
    /// An anonymous record's old name and its new one.
    renamed: Option<(Symbol, ValueId)>,
    /// The variables of the iterations that the value at hand is within.
    hidden: Vec<Symbol>,
}

impl Resolver {
    pub fn new(record: Option<RecordId>) -> Resolver {
        let context = Context { record, is_final: false };
        Resolver {
            context,
            bindings: Vec::new(),
            relevant: 0,
            fields: None,
            renamed: None,
            hidden: Vec::new(),
        }
    }

    pub fn finalize(&mut self) {
        self.context.is_final = true;
        self.relevant = Variables::MAX;
    }

    pub fn bind(&mut self, name: Symbol, value: ValueId, span: Option<Span>) {
        self.relevant |= variable_bit(name);
        self.bindings.push(Binding { name, state: State::Raw(value), span });
    }

    pub fn bind_finished(&mut self, name: Symbol, value: ValueId) {
        self.relevant |= variable_bit(name);
        self.bindings.push(Binding { name, state: State::Finished(value), span: None });
    }

    fn position(&self, name: Symbol) -> Option<usize> {
        let mut bindings = self.bindings.as_slice();
        while let [earlier @ .., binding] = bindings {
            if binding.name.0 == name.0 {
                return Some(earlier.len());
            }
            bindings = earlier;
        }
        None
    }
}

impl Evaluator<'_> {
    #[inline(always)]
    pub(super) fn resolve(&mut self, value: ValueId, resolver: &mut Resolver) -> Eval<ValueId> {
        if self.store.node(value).variables & resolver.relevant == 0 {
            Ok(value)
        } else {
            self.resolve_open(value, resolver)
        }
    }

    fn resolve_open(&mut self, value: ValueId, resolver: &mut Resolver) -> Eval<ValueId> {
        self.spend(1)?;
        if self.depth >= limits::EVALUATION_DEPTH {
            return self.give_up(format!(
                "evaluation is nested more than {} levels deep",
                limits::EVALUATION_DEPTH
            ));
        }
        self.depth += 1;
        let resolved = match self.store.kind(value) {
            Kind::Variable(name) => self.resolve_variable(value, name, resolver),
            Kind::AnonymousName(name) => Ok(match resolver.renamed {
                Some((old, new)) if old == name => new,
                _ if resolver.context.is_final => self.store.symbol(name),
                _ => value,
            }),
            _ => {
                let base = self.scratch.len();
                let resolved = self.resolve_compound(value, resolver);
                self.scratch.truncate(base);
                resolved
            }
        };
        self.depth -= 1;
        resolved
    }

    fn resolve_variable(
        &mut self,
        variable: ValueId,
        name: Symbol,
        resolver: &mut Resolver,
    ) -> Eval<ValueId> {
        if !resolver.hidden.is_empty() && resolver.hidden.contains(&name) {
            return Ok(variable);
        }
        let index = match (&resolver.fields, resolver.context.record) {
            (Some(_), Some(record)) => self.store.record(record).position(name),
            _ => resolver.position(name),
        };
        let Some(index) = index else { return Ok(variable) };
        fn state(resolver: &mut Resolver, index: usize) -> &mut State {
            match &mut resolver.fields {
                Some(fields) => &mut fields[index],
                None => &mut resolver.bindings[index].state,
            }
        }
        let current = *state(resolver, index);
        match current {
            State::Finished(value) => Ok(value),
            State::Unavailable => Ok(variable),
            State::Raw(value) if self.store.node(value).variables & resolver.relevant == 0 => {
                Ok(value)
            }
            State::Raw(value) => {
                *state(resolver, index) = State::Unavailable;
                let hidden = std::mem::take(&mut resolver.hidden);
                let value = self.resolve(value, resolver)?;
                resolver.hidden = hidden;
                *state(resolver, index) = State::Finished(value);
                Ok(value)
            }
        }
    }

    fn resolve_compound(&mut self, value: ValueId, resolver: &mut Resolver) -> Eval<ValueId> {
        let Node { kind, ty, count, origin, .. } = *self.store.node(value);
        let count = count as usize;
        let base = self.scratch.len();
        let context = resolver.context;
        let (mut index, mut has_changed) = (0, false);
        while index < count {
            let old = self.store.operand(value, index);
            let new = match kind {
                Kind::Operation(
                    operator @ (Operator::Foreach | Operator::Filter | Operator::Foldl),
                    _,
                ) if index == count - 1 => {
                    let outer = resolver.hidden.len();
                    let names = &self.store.operands(value)[operator.variable_operands()];
                    resolver
                        .hidden
                        .extend(names.iter().filter_map(|&name| self.store.as_symbol(name)));
                    let body = self.resolve(old, resolver)?;
                    resolver.hidden.truncate(outer);
                    body
                }
                // As for `!if` below, a result that its conditions rule out is not computed.
                Kind::Operation(Operator::Cond, _) if index % 2 == 1 => {
                    let conditions = self.scratch[base..].iter().step_by(2);
                    let mut known = conditions.rev().map(|&test| self.store.as_int(test));
                    match known.next().flatten() {
                        Some(0) => old,
                        Some(_) if known.all(|earlier| earlier == Some(0)) => {
                            let chosen = self.resolve(old, resolver)?;
                            if let Some(result) = self.cast(chosen, ty) {
                                return Ok(result);
                            }
                            chosen
                        }
                        _ => self.resolve(old, resolver)?,
                    }
                }
                // An argument keeps what is still open in it, to be settled within the new record.
                Kind::Instance(_) if context.is_final => {
                    resolver.context.is_final = false;
                    let argument = self.resolve(old, resolver)?;
                    resolver.context.is_final = true;
                    argument
                }
                Kind::Bits => match self.resolve(old, resolver)? {
                    // A bit of a field that has no value stays a reference to it.
                    ValueId::UNSET if resolver.fields.is_some() => old,
                    bit => self.bit(bit, 0),
                },
                _ => self.resolve(old, resolver)?,
            };
            // What a known first operand rules out is not computed: it may fail, or recurse without
            // end.
            if index == 0
                && let Kind::Operation(operator, _) = kind
            {
                match (operator, self.store.as_int(new)) {
                    (Operator::If, Some(condition)) => {
                        return self.resolve(
                            self.store.operand(value, if condition != 0 { 1 } else { 2 }),
                            resolver,
                        );
                    }
                    (Operator::And, Some(int @ 0)) | (Operator::Or, Some(int @ -1)) => {
                        return Ok(self.store.int(int));
                    }
                    _ => {}
                }
            }
            has_changed |= new.0 != old.0;
            self.scratch.push(new);
            index += 1;
        }
        let looks_for_defs = matches!(
            kind,
            Kind::Operation(Operator::Cast | Operator::Exists | Operator::Instances, _)
        );
        if !(has_changed || context.is_final && looks_for_defs) {
            return Ok(value);
        }
        self.spend(count / 4)?;
        let outer_site = std::mem::replace(&mut self.store.site, origin);
        let built = match (kind, &self.scratch.as_slice()[base..]) {
            (Kind::Bits | Kind::List | Kind::Dag, parts) => {
                let built = self.store.intern(kind, ty, parts);
                self.checked(built)
            }
            (_, &[only]) => self.build(kind, ty, &[only], context),
            (_, &[left, right]) => self.build(kind, ty, &[left, right], context),
            (_, operands) => {
                let operands = operands.to_vec();
                self.build(kind, ty, &operands, context)
            }
        };
        self.store.site = outer_site;
        built
    }

    /// Whether a variable for which `is_wanted` holds is in the value, other than as the variable
    /// of an iteration.
    pub(super) fn mentions(&self, value: ValueId, is_wanted: &dyn Fn(Symbol) -> bool) -> bool {
        let operands = self.store.operands(value);
        match self.store.kind(value) {
            _ if self.store.node(value).variables & !PENDING == 0 => false,
            Kind::Variable(name) | Kind::AnonymousName(name) => is_wanted(name),
            Kind::Operation(
                operator @ (Operator::Foreach | Operator::Filter | Operator::Foldl),
                _,
            ) => {
                let (own, (body, others)) = (
                    &operands[operator.variable_operands()],
                    (operands[operands.len() - 1], &operands[..operands.len() - 1]),
                );
                let is_free = |name| {
                    own.iter().all(|&own| self.store.as_symbol(own) != Some(name))
                        && is_wanted(name)
                };
                others.iter().any(|&operand| self.mentions(operand, is_wanted))
                    || self.mentions(body, &is_free)
            }
            _ => operands.iter().any(|&operand| self.mentions(operand, is_wanted)),
        }
    }

    /// Resolves a record's name, fields and checks.
    pub(super) fn resolve_record(&mut self, id: RecordId, resolver: &mut Resolver) -> Eval<()> {
        resolver.context.record = Some(id);
        let name = self.resolve(self.store.record(id).name, resolver)?;
        self.store.record_mut(id).name = name;
        let count = self.store.record(id).fields.len();
        let mut index = 0;
        while index < count {
            let value = self.store.record(id).fields.as_slice()[index].value;
            if self.store.node(value).variables & resolver.relevant != 0 {
                self.resolve_field(id, index, resolver)?;
            }
            index += 1;
        }
        for index in 0..self.store.record(id).checks.len() {
            let check = self.resolve_check(self.store.record(id).checks[index], resolver)?;
            self.store.record_mut(id).checks[index] = check;
        }
        Ok(())
    }

    fn resolve_field(&mut self, id: RecordId, index: usize, resolver: &mut Resolver) -> Eval<()> {
        let mut field = self.store.record(id).fields.as_slice()[index];
        self.store.site = field.span;
        let value = self.resolve_open(field.value, resolver)?;
        if value.0 == field.value.0 {
            return Ok(());
        }
        if let Kind::Variable(name) = self.store.kind(field.value)
            && let Some(position) = resolver.position(name)
        {
            field.span = resolver.bindings[position].span.unwrap_or(field.span);
        }
        let Some(value) = self.cast_for_field(value, field.ty) else {
            return self.incompatible(&field, value, field.span);
        };
        field.value = value;
        self.store.record_mut(id).fields.as_mut_slice()[index] = field;
        Ok(())
    }

    /// The last step for a def: its fields may now refer to each other. `new_name` replaces an
    /// anonymous name.
    pub(super) fn resolve_own_fields(
        &mut self,
        id: RecordId,
        new_name: Option<ValueId>,
    ) -> Eval<()> {
        let record = self.store.record(id);
        let mut resolver = Resolver::new(Some(id));
        resolver.finalize();
        if let (Kind::AnonymousName(old), Some(new)) = (self.store.kind(record.name), new_name) {
            resolver.renamed = Some((old, new));
        }
        let mut states = Vec::with_capacity(record.fields.len());
        for field in &record.fields {
            states.push(if field.value.0 == ValueId::UNSET.0 {
                State::Unavailable
            } else {
                State::Raw(field.value)
            });
        }
        resolver.fields = Some(states);
        self.resolve_record(id, &mut resolver)
    }
}
