//! Statements that return a `LogicalResult`, as a verifier's do.
//!
//! ```text
//! if ($_op->getNumResults() != 1) return $_op->emitOpError("needs one result");
//! return success();
//!
//! Some(if count(subject.results(cx)) != 1 { Err(subject.error(cx, ..)) } else { Ok(()) })
//! ```

use proc_macro2::TokenStream;
use quote::quote;

use super::syntax::Expr;
use super::translator::Translator;
use super::value::{Precedence, Value};
use super::{CppType, Outcome, Scope, parser, untranslated};

/// An `Option<rt::Verified>` that is the whole body of a closure, and needs no hook. `failure` is
/// the diagnostic for a failure that has none in C++.
pub(crate) fn translate_check(
    statements: &str,
    scope: &dyn Scope,
    failure: &TokenStream,
) -> Outcome<TokenStream> {
    let body = parser::parse_statements(statements)?;
    let mut translator = Translator::new(scope, statements);
    translator.is_positive = false;
    let rust = translator.check(&body, failure)?;
    match translator.hooks.first() {
        Some(hook) => untranslated(format!("it calls `{}`", hook.name)),
        None if translator.uses_unread => untranslated("it looks into a type or an attribute"),
        None => Ok(quote!(Some::<rt::Verified>(#rust))),
    }
}

impl Translator<'_> {
    fn check(&mut self, expr: &Expr, failure: &TokenStream) -> Outcome<TokenStream> {
        let (succeeds, fails) = (quote!(Ok(())), quote!(Err(#failure)));
        let (condition, then, otherwise) = match expr {
            Expr::Conditional(parts) => {
                (&parts[0], self.check(&parts[1], failure)?, self.check(&parts[2], failure)?)
            }
            Expr::Let(declared, name, parts) => {
                return self.scoped(|this| {
                    let value = this.initial_value(declared, &parts[0])?;
                    let statement = this.bind(declared, name, value)?;
                    let rest = this.check(&parts[1], failure)?;
                    Ok(quote!({ #statement #rest }))
                });
            }
            Expr::Call(path, arguments) if matches!(path.last(), "success" | "failure") => {
                let (then, otherwise) =
                    if path.last() == "success" { (succeeds, fails) } else { (fails, succeeds) };
                let [condition] = &arguments[..] else { return Ok(then) };
                (condition, then, otherwise)
            }
            _ => match self.diagnostic(expr, Vec::new())? {
                Some(error) => return Ok(quote!(Err(#error))),
                None => (expr, succeeds, fails),
            },
        };
        let condition = self.expr_as(condition, &CppType::Bool)?.at_least(Precedence::Or);
        Ok(quote!(if #condition { #then } else { #otherwise }))
    }

    /// `op->emitOpError(a) << b`, with `later` streamed after it.
    fn diagnostic<'e>(
        &mut self,
        expr: &'e Expr,
        mut later: Vec<&'e Expr>,
    ) -> Outcome<Option<TokenStream>> {
        let own = Expr::Placeholder("_op".into());
        let (op, emitter, first) = match expr {
            Expr::Binary("<<", stream, piece) => {
                later.insert(0, piece);
                return self.diagnostic(stream, later);
            }
            Expr::Method(op, name, arguments) => (&**op, name.last(), arguments),
            Expr::Call(name, arguments) if name.owner().is_none() => (&own, name.last(), arguments),
            _ => return Ok(None),
        };
        if !matches!(emitter, "emitOpError" | "emitError") {
            return Ok(None);
        }
        let op = self.expr_as(op, &CppType::Op)?;
        let mut pieces = Vec::new();
        for piece in first.iter().chain(later) {
            pieces.push(text_of(self.expr(piece, None)?.present())?);
        }
        let message = quote!(String::new() #(+ &#pieces)*);
        Ok(Some(match emitter {
            "emitOpError" => quote!(#op.error(cx, #message)),
            _ => quote!(rt::Diagnostic::error(#op.location(cx), #message)),
        }))
    }
}

/// A string with what a diagnostic shows for `value`.
fn text_of(value: Value) -> Outcome<TokenStream> {
    Ok(match value.ty {
        CppType::Str | CppType::Int | CppType::Float => quote!(#value.to_string()),
        CppType::Type => quote!(format!("'{}'", #value.display(cx))),
        CppType::Attr => quote!(#value.display(cx).to_string()),
        other => return untranslated(format!("a message shows {other}")),
    })
}
