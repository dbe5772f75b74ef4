//! The body of a builder: declarations and calls, whose meaning the caller knows.

use proc_macro2::TokenStream;

use super::calls::is_context;
use super::syntax::{Expr, Path, Statement};
use super::translator::Translator;
use super::{CppType, Scope, parser};

/// A call that is a statement of its own, or is returned.
pub(crate) struct Call {
    /// Such as `build`, `$_get` or `$_state.addTypes`.
    pub function: String,
    /// Without those that only pass the builder, the state or the context.
    pub arguments: Vec<Argument>,
    /// The declarations between the call before and this one.
    declarations: Vec<(Path, String, Expr)>,
}

pub(crate) struct Argument(Expr);

impl Argument {
    /// The variable that it is, if it is nothing more.
    pub fn as_name(&self) -> Option<&str> {
        if let Expr::Name(path) = &self.0 { Some(&path.name) } else { None }
    }
}

fn is_state(expr: &Expr) -> bool {
    match expr {
        Expr::Placeholder(name) => name == "_state",
        Expr::Name(path) => path.name == "odsState",
        _ => false,
    }
}

fn is_implied(expr: &Expr) -> bool {
    let is_builder = matches!(expr, Expr::Name(path) if path.name == "odsBuilder");
    is_builder || is_state(expr) || is_context(expr)
}

fn call(expr: Expr, declarations: Vec<(Path, String, Expr)>) -> Option<Call> {
    let (function, mut arguments) = match expr {
        Expr::Call(path, arguments) if path.name == "Base::get" => ("$_get".into(), arguments),
        Expr::Call(path, arguments) => (path.name, arguments),
        Expr::Apply(callee, arguments) if *callee == Expr::Placeholder("_get".into()) => {
            ("$_get".into(), arguments)
        }
        Expr::Method(state, path, arguments) if is_state(&state) => {
            (format!("$_state.{}", path.name), arguments)
        }
        _ => return None,
    };
    // Its first argument is the context, however that is spelled.
    if function == "$_get" && !arguments.is_empty() {
        arguments.remove(0);
    }
    let arguments = arguments.into_iter().filter(|argument| !is_implied(argument));
    Some(Call { function, arguments: arguments.map(Argument).collect(), declarations })
}

/// The calls of a body that has nothing else but declarations.
pub(crate) fn parse_calls(text: &str) -> Option<Vec<Call>> {
    let (mut calls, mut declarations) = (Vec::new(), Vec::new());
    for statement in parser::parse_straight_line(text).ok()? {
        match statement {
            Statement::Declaration(ty, name, value) => declarations.push((ty, name, value)),
            Statement::Expression(expr) => {
                calls.push(call(expr, std::mem::take(&mut declarations))?);
            }
        }
    }
    declarations.is_empty().then_some(calls)
}

/// Translates the parts of one body, in order. Whatever would need a hook has no translation.
pub(crate) struct BodyTranslator<'a>(Translator<'a>);

impl<'a> BodyTranslator<'a> {
    pub fn new(scope: &'a dyn Scope, text: &str) -> Self {
        let mut translator = Translator::new(scope, text);
        translator.is_positive = false;
        Self(translator)
    }

    /// The `let`s before `call`.
    pub fn declarations(&mut self, call: &Call) -> Option<TokenStream> {
        let mut statements = TokenStream::new();
        for (ty, name, initial) in &call.declarations {
            let value = self.0.initial_value(ty, initial).ok()?;
            statements.extend(self.0.bind(ty, name, value).ok()?);
        }
        self.if_complete(statements)
    }

    /// The argument as a `wanted`. It may use `?`, and a list is a `Vec`.
    pub fn value(&mut self, argument: &Argument, wanted: &CppType) -> Option<TokenStream> {
        let value = self.0.attempt(|this| this.expr(&argument.0, Some(wanted))).ok()?;
        // C++ can take a handle for a `bool`, but would not choose that overload.
        let is_test = *wanted == CppType::Bool && !matches!(value.ty, CppType::Bool | CppType::Int);
        let converted = value.convert(wanted).ok().filter(|_| !is_test);
        let rust = converted.map(|value| quote::ToTokens::into_token_stream(value.owned()));
        self.if_complete(rust).flatten()
    }

    fn if_complete<T>(&mut self, result: T) -> Option<T> {
        let needs_more = !self.0.hooks.is_empty() || self.0.uses_unread;
        self.0.hooks.clear();
        self.0.uses_unread = false;
        (!needs_more).then_some(result)
    }
}
