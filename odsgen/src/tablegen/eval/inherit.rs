//! Template arguments, and what it is to derive from a class.

use super::resolve::Resolver;
use super::{Eval, Evaluator, Frame};
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::tablegen::limits;
use crate::tablegen::store::{Field, Kind, RecordId, ValueId};
use crate::tablegen::syntax::ast::{Expr, ExprKind, Reference};
use crate::tablegen::types::TypeId;

/// The arguments of a class or multiclass, one for each of its parameters.
pub(super) struct Arguments {
    /// `OMITTED` where the default applies.
    pub values: Vec<ValueId>,
    pub spans: Vec<Span>,
}

impl Evaluator<'_> {
    /// A parameter's name without its class.
    fn parameter_name(&self, parameter: &Field) -> &str {
        self.text(parameter.name).rsplit(':').next().unwrap_or_default()
    }

    pub(super) fn arguments(&mut self, class: RecordId, reference: &Reference) -> Eval<Arguments> {
        let count = self.store.record(class).parameters.len();
        let mut values = vec![ValueId::OMITTED; count];
        let mut spans = vec![reference.span; count];
        let mut has_named = false;
        for (position, argument) in reference.arguments.iter().enumerate() {
            let span = argument.value.span;
            if position >= count {
                let message = format!(
                    "too many template arguments: `{}` takes {count}",
                    self.store.record_name(class)
                );
                let declared = self.store.record(class).span;
                return Err(self.report(
                    Diagnostic::error(span, message).secondary(declared, "declared here"),
                ));
            }
            let index = match &argument.name {
                Some(name) => self.named_parameter(class, name)?,
                None if has_named => {
                    return self.fail(span, "a positional argument cannot follow a named one");
                }
                None => position,
            };
            has_named |= argument.name.is_some();
            let parameter = self.store.record(class).parameters.as_slice()[index];
            let value = self.expr(&argument.value, parameter.ty)?;
            if values[index].0 != ValueId::OMITTED.0 {
                return self.fail(
                    span,
                    format!(
                        "template argument `{}` is given twice",
                        self.parameter_name(&parameter)
                    ),
                );
            }
            if has_named && value == ValueId::UNSET {
                return self.fail(span, "the value of a named argument cannot be `?`");
            }
            let Some(value) = self.cast(value, parameter.ty) else {
                let name = self.parameter_name(&parameter);
                let ty = self.store.type_name(parameter.ty);
                let message = format!(
                    "template argument `{name}` needs a value of type `{ty}`, got {}",
                    self.describe(value)
                );
                return Err(self.report(
                    Diagnostic::error(span, message).secondary(parameter.span, "declared here"),
                ));
            };
            (values[index], spans[index]) = (value, span);
        }
        for (value, parameter) in values.iter().zip(&self.store.record(class).parameters) {
            if value.0 == ValueId::OMITTED.0 && !self.is_complete(parameter.value) {
                let message = format!(
                    "value not specified for template argument `{}`",
                    self.parameter_name(parameter)
                );
                let error = Diagnostic::error(reference.span, message)
                    .secondary(parameter.span, "declared here");
                return Err(self.report(error));
            }
        }
        Ok(Arguments { values, spans })
    }

    fn named_parameter(&mut self, class: RecordId, name: &Expr) -> Eval<usize> {
        let (ExprKind::Name(symbol) | ExprKind::String(symbol)) = name.kind else {
            return self.fail(name.span, "expected the name of a template argument before `=`");
        };
        let text = self.text(symbol);
        let parameters = &self.store.record(class).parameters;
        let names = || parameters.iter().map(|parameter| self.parameter_name(parameter));
        if let Some(index) = names().position(|name| name == text) {
            return Ok(index);
        }
        let message =
            format!("`{}` has no template argument `{text}`", self.store.record_name(class));
        Err(self.report(Diagnostic::error(name.span, message).suggest(text, names())))
    }

    /// A resolver for the parameters of a class or multiclass, and for its `NAME` if one is given.
    pub(super) fn bind_arguments(
        &self,
        class: RecordId,
        values: &[ValueId],
        spans: &[Span],
        name: Option<ValueId>,
    ) -> Resolver {
        let mut resolver = Resolver::new(None);
        let parameters = self.store.record(class).parameters.as_slice();
        let mut index = 0;
        while index < parameters.len() {
            match values.get(index) {
                Some(&ValueId::OMITTED) | None => {
                    resolver.bind(parameters[index].name, parameters[index].value, None)
                }
                Some(&value) => {
                    resolver.bind(parameters[index].name, value, spans.get(index).copied())
                }
            }
            index += 1;
        }
        if let (Some(name), Kind::Variable(variable)) =
            (name, self.store.kind(self.references[class.0 as usize]))
        {
            resolver.bind(variable, name, None);
        }
        resolver
    }

    pub(super) fn inherit(
        &mut self,
        id: RecordId,
        class: RecordId,
        arguments: &Arguments,
        span: Span,
    ) -> Eval<()> {
        let (record, parent) = (self.store.record(id), self.store.record(class));
        if record.derives_from(class) {
            return self
                .fail(span, format!("already a subclass of `{}`", self.store.record_name(class)));
        }
        if class == id || (record.is_class && parent.derives_from(id)) {
            return self.fail(
                span,
                format!("class `{}` would derive from itself", self.store.record_name(id)),
            );
        }
        let name = if record.is_class { self.references[id.0 as usize] } else { record.name };
        self.store.site = span;
        self.trail.push(Frame::Parent(span));
        let mut resolver =
            self.bind_arguments(class, &arguments.values, &arguments.spans, Some(name));
        let result =
            self.copy_members(id, class).and_then(|()| self.resolve_record(id, &mut resolver));
        self.trail.pop();
        result.and_then(|()| self.add_parent(id, class))
    }

    fn copy_members(&mut self, id: RecordId, class: RecordId) -> Eval<()> {
        let parent = self.store.record(class);
        let (fields, checks) = (parent.fields.clone(), parent.checks.clone());
        self.record_bytes += size_of_val(fields.as_slice()) + size_of_val(checks.as_slice());
        self.spend(fields.len() / 8 + checks.len())?;
        let record = self.store.record_mut(id);
        record.checks.extend(checks);
        if record.fields.is_empty() {
            record.fields = fields;
            return Ok(());
        }
        fields.into_iter().try_for_each(|field| self.add_field(id, field))
    }

    fn add_parent(&mut self, id: RecordId, class: RecordId) -> Eval<()> {
        let mut inherited = Vec::with_capacity(self.store.record(class).ancestors.len() + 1);
        inherited.extend_from_slice(&self.store.record(class).ancestors);
        inherited.push(class);
        self.record_bytes += size_of_val(inherited.as_slice());
        let record = self.store.record_mut(id);
        record.parents.push(class);
        if record.ancestors.is_empty() {
            record.ancestors = inherited;
        } else {
            record.ancestors.append(&mut inherited);
        }
        if record.ancestors.len() > limits::SUPERCLASSES {
            return self
                .give_up(format!("a record has more than {} superclasses", limits::SUPERCLASSES));
        }
        Ok(())
    }

    /// Gives the superclasses of a class that was only declared to the records that have derived
    /// from it since.
    pub(super) fn update_descendants(&mut self, class: RecordId) {
        let added = self.store.record(class).ancestors.clone();
        for record in
            self.store.records.iter_mut().skip(class.0 as usize).filter(|_| !added.is_empty())
        {
            if let Some(at) = record.ancestors.iter().position(|&ancestor| ancestor == class) {
                record.ancestors.splice(at..at, added.iter().copied());
            }
        }
    }

    /// The anonymous def for `Class<arguments>`, or a value that waits while they have variables in
    /// them.
    pub(super) fn instance(
        &mut self,
        class: RecordId,
        ty: TypeId,
        arguments: &[ValueId],
    ) -> Eval<ValueId> {
        let value = self.store.intern(Kind::Instance(class), ty, arguments);
        if self.mentions(value, &|_| true) {
            return self.checked(value);
        }
        if let Some(&def) = self.instances.get(&value) {
            return Ok(def);
        }
        if self.trail.len() > limits::CLASS_RECURSION {
            let name = self.store.record_name(class);
            return self.give_up(format!(
                "class `{name}` is instantiated recursively more than {} levels deep",
                limits::CLASS_RECURSION
            ));
        }
        let (site, name) = (self.store.site, self.anonymous_name());
        let name = self.store.symbol(name);
        let id = self.new_record(name, site)?;
        self.store.record_mut(id).is_anonymous = true;
        self.trail.push(Frame::Record(id));
        let result = self.fill_instance(id, class, arguments);
        self.trail.pop();
        self.store.site = site;
        let def = result?;
        self.instances.insert(value, def);
        Ok(def)
    }

    fn fill_instance(
        &mut self,
        id: RecordId,
        class: RecordId,
        arguments: &[ValueId],
    ) -> Eval<ValueId> {
        self.spend(40)?;
        self.copy_members(id, class)?;
        let spans = vec![self.store.record(id).span; arguments.len()];
        let mut resolver = self.bind_arguments(class, arguments, &spans, None);
        self.resolve_record(id, &mut resolver)?;
        self.add_parent(id, class)?;
        self.resolve_own_fields(id, None)?;
        self.run_checks(id);
        Ok(self.register(id))
    }
}
