//! What a name refers to.

use super::{Eval, Evaluator, Failed};
use crate::diagnostic::Diagnostic;
use crate::tablegen::limits;
use crate::tablegen::store::{Kind, RecordId, ValueId};
use crate::tablegen::symbols::Symbol;
use crate::tablegen::syntax::ast::{self, Expr, Name};
use crate::tablegen::types::TypeId;
use rustc_hash::FxHashMap;

#[derive(Default)]
pub(super) struct Scope {
    /// The `defvar`s, which hide everything else in the scope.
    pub locals: FxHashMap<Symbol, ValueId>,
    /// Template arguments, `NAME` or an iteration variable, by the name as written.
    pub variables: Vec<(Symbol, ValueId)>,
    /// The record whose fields are visible. They hide `variables`.
    pub record: Option<RecordId>,
}

impl Scope {
    pub fn of_record(record: RecordId) -> Scope {
        Scope { record: Some(record), ..Scope::default() }
    }

    pub fn of_variables(variables: Vec<(Symbol, ValueId)>) -> Scope {
        Scope { variables, ..Scope::default() }
    }
}

impl Evaluator<'_> {
    pub(super) fn scoped<T>(&mut self, scope: Scope, work: impl FnOnce(&mut Self) -> T) -> T {
        self.scopes.push(scope);
        let result = work(self);
        self.scopes.pop();
        result
    }

    pub(super) fn local(&mut self, name: Symbol) -> Option<ValueId> {
        let mut scopes = self.scopes.as_slice();
        while let [outer @ .., scope] = scopes {
            if !scope.locals.is_empty()
                && let Some(&value) = scope.locals.get(&name)
            {
                return Some(value);
            }
            if let Some(record) = scope.record
                && let Some(field) = self.store.record(record).field(name)
            {
                return Some(self.store.variable(name, field.ty));
            }
            let mut variables = scope.variables.as_slice();
            while let [(written, value), rest @ ..] = variables {
                if written.0 == name.0 {
                    return Some(*value);
                }
                variables = rest;
            }
            scopes = outer;
        }
        None
    }

    pub(super) fn global(&self, name: Symbol) -> Option<ValueId> {
        match self.store.defs_by_name.get(name) {
            Some(def) => Some(self.references[def.0 as usize]),
            None => self.globals.get(name),
        }
    }

    pub(super) fn lookup(&mut self, name: Name) -> Eval<ValueId> {
        if let Some(value) = self.local(name.symbol).or_else(|| self.global(name.symbol)) {
            return Ok(value);
        }
        // A def may name itself. The reference waits until the def is finished and has all its
        // classes.
        if let Some(current) = self.current.filter(|_| self.multiclass.is_none()) {
            let record = self.store.record(current);
            if !record.is_class && self.store.as_symbol(record.name) == Some(name.symbol) {
                let name = record.name;
                let ty = self.type_of_def(current);
                return Ok(self.pending_cast(name, ty));
            }
        }
        if self.broken.contains(&Symbol::EMPTY) {
            return Err(Failed);
        }
        let text = self.text(name.symbol);
        let error = Diagnostic::error(name.span, format!("variable not defined: `{text}`"));
        if self.store.classes_by_name.get(name.symbol).is_some() {
            let help = format!("`{text}` is a class: write `{text}<...>` for a record of it");
            return Err(self.report(error.help(help)));
        }
        let mut visible: Vec<Symbol> =
            self.store.defs_by_name.keys().chain(self.globals.keys()).collect();
        for scope in &self.scopes {
            visible.extend(scope.locals.keys().chain(scope.variables.iter().map(|(name, _)| name)));
            visible.extend(
                scope
                    .record
                    .iter()
                    .flat_map(|&id| &self.store.record(id).fields)
                    .map(|field| field.name),
            );
        }
        Err(self.unknown(error, name, visible))
    }

    /// Reports a name that is none of `known`, unless that is because its definition failed.
    pub(super) fn unknown(&mut self, error: Diagnostic, name: Name, known: Vec<Symbol>) -> Failed {
        if self.broken.contains(&name.symbol) {
            return Failed;
        }
        self.report(
            error.suggest(self.text(name.symbol), known.iter().map(|&known| self.text(known))),
        )
    }

    pub(super) fn class(&mut self, name: Name) -> Eval<RecordId> {
        if let Some(class) = self.store.classes_by_name.get(name.symbol) {
            return if self.store.record(class).is_broken { Err(Failed) } else { Ok(class) };
        }
        let text = self.text(name.symbol);
        let mut error = Diagnostic::error(name.span, format!("couldn't find class `{text}`"));
        if self.multiclasses.contains_key(&name.symbol) {
            error = error.help(format!("`{text}` is a multiclass: use it with `defm`"));
        } else if let Some(def) = self.store.defs_by_name.get(name.symbol) {
            error = error.secondary(self.store.record(def).span, "this is a def, not a class");
        }
        let known = self.store.classes_by_name.keys().chain(self.aliases.keys()).collect();
        Err(self.unknown(error, name, known))
    }

    pub(super) fn ty(&mut self, ty: &ast::Type) -> Eval<TypeId> {
        Ok(match *ty {
            ast::Type::Simple(ty) => ty,
            ast::Type::Code => TypeId::STRING,
            ast::Type::Bits(width @ 0..=limits::BITS_WIDTH, _) => {
                self.store.types.bits(width as u32)
            }
            ast::Type::Bits(_, span) => {
                return self.fail(
                    span,
                    format!("the width of `bits` must be from 0 to {}", limits::BITS_WIDTH),
                );
            }
            ast::Type::List(ref element) => {
                let element = self.ty(element)?;
                self.store.types.list(element)
            }
            ast::Type::Named(name) => match self.aliases.get(name.symbol) {
                Some(ty) => ty,
                None => {
                    let class = self.class(name)?;
                    self.store.types.class(class)
                }
            },
        })
    }

    pub(super) fn is_local_of_innermost_scope(&self, name: Symbol) -> bool {
        self.scopes.last().is_some_and(|scope| scope.locals.contains_key(&name))
    }

    pub(super) fn check_global_is_new(&mut self, name: Name) -> Eval<()> {
        let Some(existing) = self.global(name.symbol) else { return Ok(()) };
        let message =
            format!("a def or global variable named `{}` already exists", self.text(name.symbol));
        let mut error = Diagnostic::error(name.span, message);
        if let Some(def) = self
            .store
            .defs_by_name
            .get(name.symbol)
            .filter(|_| matches!(self.store.kind(existing), Kind::Def(_)))
        {
            error = error.secondary(self.store.record(def).span, "first defined here");
        }
        Err(self.report(error))
    }

    pub(super) fn defvar(&mut self, name: Name, value: &Expr) -> Eval<()> {
        if self.is_local_of_innermost_scope(name.symbol) {
            return self.fail(
                name.span,
                format!("a local variable named `{}` already exists", self.text(name.symbol)),
            );
        }
        if self
            .current
            .is_some_and(|current| self.store.record(current).field(name.symbol).is_some())
        {
            return self.fail(
                name.span,
                format!("a field named `{}` already exists", self.text(name.symbol)),
            );
        }
        if self.scopes.is_empty() {
            self.check_global_is_new(name)?;
        }
        let value =
            self.expr(value, TypeId::NONE).inspect_err(|_| _ = self.broken.insert(name.symbol))?;
        match self.scopes.last_mut() {
            Some(scope) => _ = scope.locals.insert(name.symbol, value),
            None => self.globals.insert(name.symbol, value),
        }
        Ok(())
    }
}
