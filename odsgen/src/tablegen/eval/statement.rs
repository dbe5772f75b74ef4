//! Carries out statements.

use super::expand::{Entry, Expansion, Loop, Multiclass};
use super::scope::Scope;
use super::{Defset, Eval, Evaluator, Failed, Frame};
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::tablegen::operator::Operator;
use crate::tablegen::store::{Kind, RecordId, ValueId};
use crate::tablegen::symbols::Symbol;
use crate::tablegen::syntax::ast::{
    self, Binding, Body, Declaration, Expr, ExprKind, Item, Name, Range, Reference, Statement,
    StatementKind,
};
use crate::tablegen::types::TypeId;

impl Evaluator<'_> {
    /// If the statement fails, what it would have defined is remembered, so that uses of it add no
    /// more errors.
    pub(super) fn statement(&mut self, statement: &Statement) {
        if self.has_given_up || self.try_statement(statement).is_ok() {
            return;
        }
        let name =
            match &statement.kind {
                StatementKind::Def {
                    name: Some(Expr { kind: ExprKind::Name(name), .. }), ..
                } if self.multiclass.is_none() => *name,
                StatementKind::Class { name, .. }
                | StatementKind::Multiclass { name, .. }
                | StatementKind::Deftype { name, .. }
                | StatementKind::Defvar(name, _) => name.symbol,
                StatementKind::Def { name: None, .. } | StatementKind::Check(_) => return,
                _ => Symbol::EMPTY,
            };
        self.broken.insert(name);
    }

    fn statements(&mut self, statements: &[Statement]) {
        statements.iter().for_each(|statement| self.statement(statement));
    }

    fn try_statement(&mut self, statement: &Statement) -> Eval<()> {
        let span = statement.span;
        match &statement.kind {
            StatementKind::Def { name, parents, body } => {
                self.def(span, name.as_ref(), parents, body)
            }
            StatementKind::Class { name, parameters, parents, body } => {
                self.check_not_nested(span, "class", true)?;
                self.define_class(*name, parameters, parents, body)
            }
            StatementKind::Defm { name, parents } => self.defm(span, name.as_ref(), parents),
            StatementKind::Multiclass { name, parameters, parents, body } => {
                self.check_not_nested(span, "multiclass", true)?;
                self.define_multiclass(*name, parameters, parents, body)
            }
            StatementKind::Let { bindings, body } => self.let_in(bindings, body),
            StatementKind::Foreach { variable, ranges, has_braces, body } => {
                self.foreach(*variable, ranges, *has_braces, body)
            }
            StatementKind::If { condition, then, otherwise } => {
                self.if_then(condition, then, otherwise.as_ref())
            }
            StatementKind::Defset { ty, name, body } => {
                self.check_not_nested(span, "defset", false)?;
                self.defset(ty, *name, body)
            }
            StatementKind::Deftype { name, ty } => self.deftype(*name, ty),
            StatementKind::Defvar(name, value) => self.defvar(*name, value),
            StatementKind::Check(check) => {
                self.check(check).and_then(|check| self.add_entry(Entry::Check(check)))
            }
        }
    }

    fn check_not_nested(&mut self, span: Span, what: &str, nor_in_loops: bool) -> Eval<()> {
        if self.multiclass.is_some() {
            return self.fail(span, format!("`{what}` is not allowed inside a multiclass"));
        }
        if nor_in_loops && !self.loops.is_empty() {
            return self.fail(span, format!("`{what}` is not allowed inside `foreach` or `if`"));
        }
        Ok(())
    }

    fn within_record<T>(&mut self, id: RecordId, work: impl FnOnce(&mut Self) -> T) -> T {
        self.current = Some(id);
        let result = self.scoped(Scope::of_record(id), work);
        self.current = None;
        result
    }

    /// The variable for the `NAME` of the multiclass being defined.
    fn multiclass_name(&self) -> Option<ValueId> {
        Some(self.references[self.multiclasses.get(&self.multiclass?)?.signature.0 as usize])
    }

    /// In a multiclass, a name that does not use `NAME` gets it as a prefix.
    fn prefixed(&mut self, span: Span, name: ValueId) -> Eval<ValueId> {
        match self.multiclass_name().map(|prefix| (prefix, self.store.kind(prefix))) {
            Some((prefix, Kind::Variable(variable)))
                if !self.mentions(name, &|name| name == variable) =>
            {
                self.operate(span, Operator::StrConcat, TypeId::STRING, &[prefix, name])
            }
            _ => Ok(name),
        }
    }

    /// The name of a def or defm, unless it is anonymous.
    fn object_name(&mut self, name: Option<&Expr>) -> Eval<Option<ValueId>> {
        let Some(expr) = name else { return Ok(None) };
        match self.name_expr(expr, TypeId::STRING)? {
            ValueId::UNSET => Ok(None),
            name if self.store.type_of(name) == TypeId::STRING => {
                self.prefixed(expr.span, name).map(Some)
            }
            name => self.mismatch(expr.span, "a string as the name of a record", name),
        }
    }

    fn new_anonymous_name(&mut self) -> ValueId {
        let name = self.anonymous_name();
        self.store.intern(Kind::AnonymousName(name), TypeId::STRING, &[])
    }

    fn def(
        &mut self,
        keyword: Span,
        name: Option<&Expr>,
        parents: &[Reference],
        body: &[Item],
    ) -> Eval<()> {
        let written = self.object_name(name)?;
        let value = written.unwrap_or_else(|| self.new_anonymous_name());
        let id = self.new_record(value, name.map_or(keyword, |name| name.span))?;
        self.store.record_mut(id).is_anonymous = written.is_none();
        self.within_record(id, |this| this.record_body(id, parents, body))?;
        self.add_entry(Entry::Def(id))
    }

    /// Declares the template arguments of a class or multiclass in the innermost scope, as
    /// `Owner:name`.
    fn declare_parameters(
        &mut self,
        id: RecordId,
        separator: &str,
        parameters: &[Declaration],
    ) -> Eval<()> {
        let prefix = self.store.record_name(id) + separator;
        let declare = |this: &mut Self, name: Symbol, ty: TypeId| {
            let qualified = this.store.symbols.intern(&[&prefix, this.text(name)].concat());
            let variable = this.store.variable(qualified, ty);
            this.scopes
                .last_mut()
                .into_iter()
                .for_each(|scope| scope.variables.push((name, variable)));
            (qualified, variable)
        };
        self.references[id.0 as usize] = declare(self, Symbol::NAME, TypeId::STRING).1;
        for declaration in parameters {
            let mut parameter = self.declared(declaration)?;
            if let Some(default) = &declaration.value {
                let value = self.expr(default, parameter.ty)?;
                let Some(value) = self.cast_for_field(value, parameter.ty) else {
                    return self.type_mismatch(default.span, parameter.ty, value);
                };
                parameter.value = value;
            }
            (parameter.name, parameter.is_loose) =
                (declare(self, parameter.name, parameter.ty).0, false);
            if let Some(first) =
                self.store.record(id).parameters.iter().find(|other| other.name == parameter.name)
            {
                let message = format!(
                    "template argument `{}` is declared twice",
                    self.text(declaration.name.symbol)
                );
                return Err(self.report(
                    Diagnostic::error(parameter.span, message)
                        .secondary(first.span, "first declared here"),
                ));
            }
            self.store.record_mut(id).parameters.push(parameter);
        }
        Ok(())
    }

    fn already_defined<T>(&mut self, what: &str, name: Name, first: RecordId) -> Eval<T> {
        let error = Diagnostic::error(
            name.span,
            format!("{what} `{}` is already defined", self.text(name.symbol)),
        );
        Err(self.report(error.secondary(self.store.record(first).span, "first defined here")))
    }

    fn new_class(&mut self, name: Name) -> Eval<RecordId> {
        let value = self.store.symbol(name.symbol);
        let id = self.new_record(value, name.span)?;
        self.store.record_mut(id).is_class = true;
        Ok(id)
    }

    fn define_class(
        &mut self,
        name: Name,
        parameters: &[Declaration],
        parents: &[Reference],
        body: &[Item],
    ) -> Eval<()> {
        if self.aliases.get(name.symbol).is_some() {
            return self.fail(
                name.span,
                format!("there is already a type alias `{}`", self.text(name.symbol)),
            );
        }
        let declared = self.store.classes_by_name.get(name.symbol);
        let id = declared.map_or_else(|| self.new_class(name), Ok)?;
        let class = self.store.record_mut(id);
        if !class.fields.is_empty() || !class.parents.is_empty() || !class.parameters.is_empty() {
            return self.already_defined("class", name, id);
        }
        class.span = name.span;
        self.store.classes_by_name.insert(name.symbol, id);
        let result = self.within_record(id, |this| {
            this.declare_parameters(id, ":", parameters)?;
            this.record_body(id, parents, body)
        });
        self.store.record_mut(id).is_broken = result.is_err();
        if declared.is_some() {
            self.update_descendants(id);
        }
        result
    }

    fn define_multiclass(
        &mut self,
        name: Name,
        parameters: &[Declaration],
        parents: &[Reference],
        body: &[Statement],
    ) -> Eval<()> {
        if let Some(first) = self.multiclasses.get(&name.symbol) {
            return self.already_defined("multiclass", name, first.signature);
        }
        let signature = self.new_class(name)?;
        self.multiclasses
            .insert(name.symbol, Multiclass { signature, entries: Default::default() });
        self.multiclass = Some(name.symbol);
        let result = self.scoped(Scope::default(), |this| {
            this.declare_parameters(signature, "::", parameters)?;
            for parent in parents {
                let mut entries = Vec::new();
                let expansion =
                    Expansion { is_final: false, site: None, output: Some(&mut entries) };
                this.instantiate_multiclass(
                    parent,
                    this.references[signature.0 as usize],
                    expansion,
                )?;
                this.add_to_multiclass(entries);
            }
            this.statements(body);
            Ok(())
        });
        self.multiclass = None;
        self.store.record_mut(signature).is_broken = result.is_err();
        result
    }

    fn instantiate_multiclass(
        &mut self,
        reference: &Reference,
        name: ValueId,
        mut expansion: Expansion,
    ) -> Eval<()> {
        let Some(multiclass) = self.multiclasses.get(&reference.name.symbol) else {
            let text = self.text(reference.name.symbol);
            let mut error = Diagnostic::error(
                reference.name.span,
                format!("couldn't find multiclass `{text}`"),
            );
            if self.store.classes_by_name.get(reference.name.symbol).is_some() {
                error = error.help(format!("`{text}` is a class: use it with `def`"));
            }
            return Err(self.unknown(
                error,
                reference.name,
                self.multiclasses.keys().copied().collect(),
            ));
        };
        let (signature, entries) = (multiclass.signature, multiclass.entries.clone());
        if self.store.record(signature).is_broken {
            return Err(Failed);
        }
        let arguments = self.arguments(signature, reference)?;
        let resolver =
            self.bind_arguments(signature, &arguments.values, &arguments.spans, Some(name));
        self.trail.push(Frame::Parent(reference.span));
        let result = self.expand(&entries, &resolver, &mut expansion);
        self.trail.pop();
        result
    }

    fn defm(&mut self, keyword: Span, name: Option<&Expr>, parents: &[Reference]) -> Eval<()> {
        let name = match self.object_name(name)? {
            Some(name) => name,
            None => {
                let name = self.new_anonymous_name();
                self.prefixed(keyword, name)?
            }
        };
        let is_class =
            |parent: &Reference| self.store.classes_by_name.get(parent.name.symbol).is_some();
        let (multiclasses, classes) = parents
            .split_at(1 + parents[1..].iter().take_while(|parent| !is_class(parent)).count());
        let mut entries = Vec::new();
        let is_final = self.multiclass.is_none() && self.loops.is_empty();
        for parent in multiclasses {
            let expansion =
                Expansion { is_final, site: Some(parent.span), output: Some(&mut entries) };
            self.instantiate_multiclass(parent, name, expansion)?;
        }
        for parent in classes {
            let class = self.class(parent.name)?;
            let arguments = self.arguments(class, parent)?;
            self.for_each_def(&entries, &|this, def| {
                this.inherit(def, class, &arguments, parent.span)
            })?;
        }
        self.for_each_def(&entries, &Self::apply_lets)?;
        self.trail.push(Frame::Parent(multiclasses[0].span));
        let result = entries.into_iter().try_for_each(|entry| self.add_entry(entry));
        self.trail.pop();
        result
    }

    fn let_in(&mut self, bindings: &[Binding], body: &Body) -> Eval<()> {
        let assignments = bindings.iter().map(|binding| self.assignment(binding, TypeId::NONE));
        let mut assignments = assignments.collect::<Eval<Vec<_>>>()?;
        let outer = self.lets.len();
        self.lets.append(&mut assignments);
        if body.has_braces {
            self.scoped(Scope::default(), |this| this.statements(&body.statements));
        } else {
            self.statements(&body.statements);
        }
        self.lets.truncate(outer);
        Ok(())
    }

    fn loop_over(
        &mut self,
        span: Span,
        variable: Option<(Symbol, ValueId)>,
        list: ValueId,
        body: &Body,
    ) -> Eval<()> {
        self.loops.push(Vec::new());
        self.scoped(Scope::of_variables(Vec::from_iter(variable)), |this| {
            this.statements(&body.statements)
        });
        let entries = self.loops.pop().unwrap_or_default();
        if self.has_given_up {
            return Err(Failed);
        }
        self.add_entry(Entry::Loop(Loop {
            span,
            variable: variable.map(|(name, _)| name),
            list,
            entries,
        }))
    }

    fn foreach(&mut self, name: Name, ranges: &[Range], has_braces: bool, body: &Body) -> Eval<()> {
        let list = if has_braces {
            let numbers = self.numbers(ranges)?;
            self.int_list(numbers)
        } else {
            let first = self.expr(&ranges[0].first, TypeId::NONE)?;
            if ranges[0].last.is_none()
                && self.store.types.element(self.store.type_of(first)).is_some()
            {
                first
            } else {
                let numbers = self.numbers_from(&ranges[0], first)?;
                self.int_list(numbers)
            }
        };
        let element = self.store.types.element(self.store.type_of(list)).unwrap_or(TypeId::INT);
        let variable = self.store.variable(name.symbol, element);
        self.loop_over(ranges[0].first.span, Some((name.symbol, variable)), list, body)
    }

    fn if_then(&mut self, condition: &Expr, then: &Body, otherwise: Option<&Body>) -> Eval<()> {
        let value = self.expr(condition, TypeId::NONE)?;
        let once = self.store.list(TypeId::BIT, &[ValueId::TRUE]);
        let never = self.store.list(TypeId::BIT, &[]);
        for (body, operands) in
            [(Some(then), [value, once, never]), (otherwise, [value, never, once])]
        {
            if let Some(body) = body {
                let list = self.operate(
                    condition.span,
                    Operator::If,
                    self.store.type_of(once),
                    &operands,
                )?;
                self.loop_over(condition.span, None, list, body)?;
            }
        }
        Ok(())
    }

    fn defset(&mut self, ty: &ast::Type, name: Name, body: &[Statement]) -> Eval<()> {
        let ty = self.ty(ty)?;
        let Some(element) = self.store.types.element(ty) else {
            return self.fail(
                name.span,
                format!("a defset needs a list type, not `{}`", self.store.type_name(ty)),
            );
        };
        self.check_global_is_new(name)?;
        self.defsets.push(Defset { element, span: name.span, members: Vec::new() });
        self.statements(body);
        let members = self.defsets.pop().map(|defset| defset.members).unwrap_or_default();
        self.globals.insert(name.symbol, self.store.list(element, &members));
        Ok(())
    }

    fn deftype(&mut self, name: Name, ty: &ast::Type) -> Eval<()> {
        if self.aliases.get(name.symbol).is_some()
            || self.store.classes_by_name.get(name.symbol).is_some()
        {
            return self.fail(
                name.span,
                format!("a type named `{}` already exists", self.text(name.symbol)),
            );
        }
        let ty = self.ty(ty)?;
        if self.store.types.classes(ty).is_some() {
            return self.fail(
                name.span,
                format!("cannot define a type alias for class `{}`", self.store.type_name(ty)),
            );
        }
        if std::iter::successors(Some(ty), |&ty| self.store.types.element(ty)).count()
            > crate::tablegen::limits::NESTING
        {
            return self.fail(
                name.span,
                format!(
                    "this type is nested more than {} levels deep",
                    crate::tablegen::limits::NESTING
                ),
            );
        }
        self.aliases.insert(name.symbol, ty);
        Ok(())
    }
}
