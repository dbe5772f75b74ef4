//! The bodies of classes and defs, and the steps that finish a def.

use super::resolve::Resolver;
use super::{Eval, Evaluator, Failed, Frame};
use crate::diagnostic::{Diagnostic, Severity};
use crate::source::Span;
use crate::tablegen::limits;
use crate::tablegen::operator::Operator;
use crate::tablegen::store::{Check, Field, Kind, RecordData, RecordId, ValueId};
use crate::tablegen::symbols::Symbol;
use crate::tablegen::syntax::ast::{self, Declaration, Item, Name, Reference};
use crate::tablegen::types::TypeId;

/// An evaluated `let`.
#[derive(Clone)]
pub(super) struct Assignment {
    pub name: Name,
    /// The bits to set, the lowest bit of the value first. Empty for the whole field.
    pub bits: Vec<i64>,
    pub value: ValueId,
    pub span: Span,
}

impl Evaluator<'_> {
    pub(super) fn anonymous_name(&mut self) -> Symbol {
        self.anonymous_count += 1;
        self.store.symbols.intern(&format!("anonymous_{}", self.anonymous_count - 1))
    }

    pub(super) fn new_record(&mut self, name: ValueId, span: Span) -> Eval<RecordId> {
        self.add_record(RecordData {
            name,
            is_class: false,
            is_anonymous: false,
            is_broken: false,
            span,
            trail: Vec::new(),
            parameters: Vec::new(),
            fields: Vec::new(),
            parents: Vec::new(),
            ancestors: Vec::new(),
            checks: Vec::new(),
        })
    }

    pub(super) fn add_record(&mut self, record: RecordData) -> Eval<RecordId> {
        self.store.site = record.span;
        if self.store.records.len() >= limits::RECORDS {
            return self.give_up(format!("there are more than {} records", limits::RECORDS));
        }
        self.record_bytes += size_of::<RecordData>() + size_of_val(record.fields.as_slice());
        self.record_bytes +=
            size_of_val(record.ancestors.as_slice()) + size_of_val(record.checks.as_slice());
        self.check_budget()?;
        self.store.records.push(record);
        self.references.push(ValueId::UNSET);
        Ok(RecordId(self.store.records.len() as u32 - 1))
    }

    pub(super) fn type_of_def(&mut self, id: RecordId) -> TypeId {
        match *self.store.record(id).parents.as_slice() {
            [class] => self.store.types.class(class),
            ref classes => self.store.record_type(&Vec::from(classes)),
        }
    }

    pub(super) fn reference_to(&mut self, def: RecordId) -> ValueId {
        let ty = self.type_of_def(def);
        self.store.intern(Kind::Def(def), ty, &[])
    }

    /// Evaluates the parents and the body of the current record. An error in one item does not hide
    /// the next.
    pub(super) fn record_body(
        &mut self,
        id: RecordId,
        parents: &[Reference],
        items: &[Item],
    ) -> Eval<()> {
        for parent in parents {
            let class = self.class(parent.name)?;
            let arguments = self.arguments(class, parent)?;
            self.inherit(id, class, &arguments, parent.span)?;
        }
        let mut result = self.apply_lets(id);
        for item in items {
            let outcome = match item {
                Item::Let(binding) => self.set_field(id, binding),
                Item::Declaration(declaration) => self.declare_field(id, declaration),
                Item::Defvar(name, value) => self.defvar(*name, value),
                Item::Check(check) => {
                    self.check(check).map(|check| self.store.record_mut(id).checks.push(check))
                }
            };
            if outcome.is_err() {
                result = Err(Failed);
                if self.has_given_up {
                    break;
                }
            }
        }
        result
    }

    /// A field or template argument as declared, without its value.
    pub(super) fn declared(&mut self, declaration: &Declaration) -> Eval<Field> {
        let Name { symbol: name, span } = declaration.name;
        if name == Symbol::NAME {
            return self.fail(span, "`NAME` is a reserved variable name");
        }
        let ty = self.ty(&declaration.ty).inspect_err(|_| _ = self.broken.insert(name))?;
        let value = self.cast_for_field(ValueId::UNSET, ty).unwrap_or(ValueId::UNSET);
        Ok(Field { name, ty, value, span, is_loose: declaration.is_loose })
    }

    fn declare_field(&mut self, id: RecordId, declaration: &Declaration) -> Eval<()> {
        let name = declaration.name;
        if self.is_local_of_innermost_scope(name.symbol) {
            return self.fail(
                name.span,
                format!("a local variable named `{}` already exists", self.text(name.symbol)),
            );
        }
        let field = self.declared(declaration)?;
        self.record_bytes += size_of::<Field>();
        self.add_field(id, field)?;
        let Some(expr) = &declaration.value else { return Ok(()) };
        let value = self.expr(expr, field.ty)?;
        self.assign(id, &Assignment { name, bits: Vec::new(), value, span: expr.span })
    }

    /// Adds a field. One of the same name keeps its type and takes the new value.
    pub(super) fn add_field(&mut self, id: RecordId, field: Field) -> Eval<()> {
        let Some(index) = self.store.record(id).position(field.name) else {
            self.store.record_mut(id).fields.push(field);
            return Ok(());
        };
        let old = self.store.record(id).fields[index];
        let Some(value) = self.cast_for_field(field.value, old.ty) else {
            let name = self.text(field.name);
            let new = self.store.type_name(field.ty);
            let was = self.store.type_name(old.ty);
            let message = format!(
                "new definition of `{name}` of type `{new}` is incompatible with its type `{was}`"
            );
            return Err(self.report(
                Diagnostic::error(field.span, message).secondary(old.span, "previous definition"),
            ));
        };
        self.store.record_mut(id).fields[index] = Field { value, span: field.span, ..old };
        Ok(())
    }

    fn field_index(&mut self, id: RecordId, name: Name) -> Eval<usize> {
        let record = self.store.record(id);
        if let Some(index) = record.position(name.symbol) {
            return Ok(index);
        }
        let owner = if record.is_anonymous {
            "this record".to_owned()
        } else {
            format!("`{}`", self.store.record_name(id))
        };
        let mut error = Diagnostic::error(
            name.span,
            format!("{owner} has no field `{}`", self.text(name.symbol)),
        );
        if record.span.start > name.span.start {
            error = error.secondary(record.span, "the `let` applies to this record");
        }
        Err(self.unknown(error, name, record.fields.iter().map(|field| field.name).collect()))
    }

    fn set_field(&mut self, id: RecordId, binding: &ast::Binding) -> Eval<()> {
        let index = self.field_index(id, binding.name)?;
        let assignment = self.assignment(binding, self.store.record(id).fields[index].ty)?;
        self.assign(id, &assignment)
    }

    pub(super) fn assignment(
        &mut self,
        binding: &ast::Binding,
        mut ty: TypeId,
    ) -> Eval<Assignment> {
        let mut bits = self.numbers(&binding.bits)?;
        bits.reverse();
        if !bits.is_empty() && self.store.types.width(ty).is_some() {
            ty = self.store.types.bits(bits.len() as u32);
        }
        Ok(Assignment {
            name: binding.name,
            bits,
            value: self.expr(&binding.value, ty)?,
            span: binding.value.span,
        })
    }

    pub(super) fn apply_lets(&mut self, id: RecordId) -> Eval<()> {
        let lets = std::mem::take(&mut self.lets);
        let result = lets.iter().try_for_each(|assignment| self.assign(id, assignment));
        self.lets = lets;
        result
    }

    fn assign(&mut self, id: RecordId, assignment: &Assignment) -> Eval<()> {
        let Assignment { name, mut value, span, .. } = *assignment;
        let index = self.field_index(id, name)?;
        let field = self.store.record(id).fields.as_slice()[index];
        self.store.site = span;
        let is_itself = matches!(self.store.kind(value), Kind::Variable(own) if own == name.symbol);
        if !assignment.bits.is_empty() {
            value = self.with_bits(&field, assignment)?;
        } else if is_itself {
            let error = Diagnostic::error(
                span,
                format!("`{}` is assigned to itself", self.text(name.symbol)),
            );
            return Err(
                self.report(error.note("a field hides a template argument of the same name"))
            );
        }
        let Some(value) = self.cast_for_field(value, field.ty) else {
            return self.incompatible(&field, value, span);
        };
        self.store.record_mut(id).fields.as_mut_slice()[index] = Field { value, span, ..field };
        Ok(())
    }

    pub(super) fn incompatible<T>(&mut self, field: &Field, value: ValueId, span: Span) -> Eval<T> {
        let name = self.text(field.name);
        let ty = self.store.type_name(field.ty);
        self.fail(
            span,
            format!("field `{name}` of type `{ty}` is incompatible with {}", self.describe(value)),
        )
    }

    /// The field's value with some of its bits replaced.
    fn with_bits(&mut self, field: &Field, assignment: &Assignment) -> Eval<ValueId> {
        let name = self.text(field.name).to_owned();
        let span = assignment.name.span;
        let Kind::Bits = self.store.kind(field.value) else {
            return self.fail(span, format!("field `{name}` is not of a `bits` type"));
        };
        let ty = self.store.types.bits(assignment.bits.len() as u32);
        let Some(source) = self.cast(assignment.value, ty) else {
            return self.type_mismatch(assignment.span, ty, assignment.value);
        };
        let mut bits = self.store.operands(field.value).to_vec();
        let mut is_set = vec![false; bits.len()];
        for (from, &to) in (0..).zip(&assignment.bits) {
            match is_set.get_mut(to as usize) {
                None => return self.fail(span, format!("field `{name}` has no bit {to}")),
                Some(true) => {
                    return self
                        .fail(span, format!("cannot set bit {to} of `{name}` more than once"));
                }
                Some(is_set) => *is_set = true,
            }
            bits[to as usize] = self.bit(source, from);
        }
        Ok(self.store.bits(&bits))
    }

    pub(super) fn check(&mut self, check: &ast::Check) -> Eval<Check> {
        let condition = check
            .condition
            .as_ref()
            .map(|condition| self.expr(condition, TypeId::NONE))
            .transpose()?;
        let mut message = self.expr(&check.message, TypeId::NONE)?;
        if condition.is_none() && matches!(self.store.kind(message), Kind::Def(_)) {
            message =
                self.operate(check.message.span, Operator::Repr, TypeId::STRING, &[message])?;
        }
        Ok(Check {
            span: check.condition.as_ref().unwrap_or(&check.message).span,
            condition,
            message,
        })
    }

    pub(super) fn resolve_check(&mut self, check: Check, resolver: &mut Resolver) -> Eval<Check> {
        let condition =
            check.condition.map(|condition| self.resolve(condition, resolver)).transpose()?;
        Ok(Check { span: check.span, condition, message: self.resolve(check.message, resolver)? })
    }

    /// A failure is reported, and evaluation goes on.
    pub(super) fn run_check(&mut self, Check { span, condition, message }: Check) {
        let text = self.store.as_str(message);
        let diagnostic = match condition.map(|condition| (condition, self.store.as_int(condition)))
        {
            Some((_, Some(0))) => Diagnostic::error(
                span,
                format!("assertion failed: {}", text.unwrap_or("(the message is not a string)")),
            ),
            Some((_, Some(_))) => return,
            Some((condition, None)) => Diagnostic::error(
                span,
                format!(
                    "expected a bit, bits or an int to assert, got {}",
                    self.describe(condition)
                ),
            ),
            None => match text {
                Some(text) => Diagnostic::new(Severity::Note, span, text),
                None => Diagnostic::error(
                    span,
                    format!("expected a string to dump, got {}", self.describe(message)),
                ),
            },
        };
        self.record_bytes += 1000 + diagnostic.text().len();
        self.report(diagnostic);
    }

    pub(super) fn run_checks(&mut self, id: RecordId) {
        for check in std::mem::take(&mut self.store.record_mut(id).checks) {
            self.run_check(check);
        }
    }

    /// Makes a def visible by its name.
    pub(super) fn register(&mut self, id: RecordId) -> ValueId {
        let value = self.reference_to(id);
        self.references[id.0 as usize] = value;
        self.store.defs.push(id);
        if let Some(name) = self.store.as_symbol(self.store.record(id).name) {
            self.store.defs_by_name.insert(name, id);
        }
        value
    }

    pub(super) fn finish_def(&mut self, id: RecordId) -> Eval<()> {
        self.trail.push(Frame::Record(id));
        let result = self.settle(id);
        self.trail.pop();
        self.steps = 0;
        result
    }

    fn settle(&mut self, id: RecordId) -> Eval<()> {
        let RecordData { name, span, .. } = *self.store.record(id);
        let new_name = match self.store.kind(name) {
            Kind::AnonymousName(name) if self.store.defs_by_name.get(name).is_some() => {
                Some(self.anonymous_name())
            }
            _ => None,
        };
        let new_name = new_name.map(|name| self.store.symbol(name));
        self.resolve_own_fields(id, new_name)?;
        let Some(symbol) = self.store.as_symbol(self.store.record(id).name) else {
            return self.fail(
                span,
                format!("record name `{}` could not be fully resolved", self.store.record_name(id)),
            );
        };
        if let Some(previous) = self.store.defs_by_name.get(symbol) {
            // LLVM keeps the first of the defs that an unnamed `defm` in a loop makes under one
            // name.
            let is_error = self.store.is_concrete(name);
            let severity = if is_error { Severity::Error } else { Severity::Warning };
            let previous = self.store.record(previous);
            let message = format!("def `{}` already exists", self.text(symbol));
            let places = previous.trail.iter().chain([&previous.span]);
            let shown = places.fold(Diagnostic::new(severity, span, message), |shown, &at| {
                shown.secondary(at, "first defined here")
            });
            let failed = self.report(shown);
            return if is_error { Err(failed) } else { Ok(()) };
        }
        self.check_concrete(id)?;
        self.run_checks(id);
        let value = self.register(id);
        for index in 0..self.defsets.len() {
            let defset = &self.defsets[index];
            if !self.store.is_subtype(self.store.type_of(value), defset.element) {
                let def = self.describe(value);
                let element = self.store.type_name(defset.element);
                let error =
                    Diagnostic::error(span, format!("cannot add {def} to a defset of `{element}`"));
                return Err(self.report(error.secondary(defset.span, "the defset")));
            }
            self.defsets[index].members.push(value);
        }
        Ok(())
    }

    fn check_concrete(&mut self, id: RecordId) -> Eval<()> {
        let store = &self.store;
        let is_own_bit = |&bit: &ValueId| match store.kind(bit) {
            Kind::BitOf(_) => match store.kind(store.operand(bit, 0)) {
                Kind::Variable(name) => store.record(id).field(name).is_some(),
                _ => false,
            },
            kind => matches!(kind, Kind::Variable(_)) || store.is_concrete(bit),
        };
        for field in &store.record(id).fields {
            if store.is_concrete(field.value)
                || field.is_loose
                || matches!(store.kind(field.value), Kind::Bits)
                    && store.operands(field.value).iter().all(is_own_bit)
            {
                continue;
            }
            let message =
                format!("the value of `{}` could not be fully resolved", self.text(field.name));
            let error =
                Diagnostic::error(field.span, message).note(self.why_unresolved(field.value));
            return Err(self.report(error));
        }
        Ok(())
    }

    /// Names the innermost part of a value that is stuck.
    fn why_unresolved(&self, mut value: ValueId) -> String {
        while let Some(&inner) =
            self.store.operands(value).iter().find(|&&operand| !self.store.is_concrete(operand))
        {
            value = inner;
        }
        match self.store.kind(value) {
            Kind::Variable(name) => {
                format!("it needs `{}`, which has no value or depends on itself", self.text(name))
            }
            Kind::Operation(Operator::Cast, ty) => {
                format!(
                    "{} cannot be converted to `{}`",
                    self.describe(self.store.operand(value, 0)),
                    self.store.type_name(ty)
                )
            }
            _ => format!("`{}` cannot be computed", self.store.show_briefly(value)),
        }
    }
}
