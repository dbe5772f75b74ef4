//! Translates the C++ expressions in definitions to Rust.
//!
//! An expression is parsed (`lexer`, `parser`), then typed and written in one pass (`translator`).
//! Calls are looked up in `vocabulary`, `ranges` and `classes`; one that is in none of them becomes
//! a [`Hook`]. Where C++ would use a null or fail a cast, the Rust has a `?`, which makes a
//! predicate false and leaves any other expression without a value.
//!
//! ```text
//! ::llvm::cast<ShapedType>($_self).getRank() == 2 && isLane($_self)
//!
//! holds(|| Some(count(shape(cx, ShapedType.cast(cx, subject)?)?) == 2 && is_lane(cx, subject)))
//! ```

mod body;
mod calls;
mod check;
mod classes;
mod construct;
mod lexer;
mod parser;
mod ranges;
mod scope;
mod syntax;
#[cfg(test)]
mod tests;
mod translator;
mod value;
mod vocabulary;

use proc_macro2::TokenStream;
use quote::quote;

use self::translator::{Translator, settled};
use self::value::Precedence;
pub(crate) use body::{Argument, BodyTranslator, Call, parse_calls};
pub(crate) use check::translate_check;
pub(crate) use scope::{Binding, Class, CppType, Hook, Parameter, Scope, rust_type};

/// Rust for a C++ expression. It needs `odsgen_runtime as rt`, `cx: &rt::Context` and the bindings'
/// variables in scope.
#[derive(Clone, Debug)]
pub(crate) struct Translation {
    /// An expression that is the whole body of a function or closure, since it may use `?`.
    ///
    /// If a `Bool` was wanted it is a `bool`, false where C++ would have used a null or failed a
    /// cast. For any other `T` it is an `Option<T>`, and `Optional(T)` is the same as `T`.
    pub rust: TokenStream,
    /// The hooks that it calls, each once.
    pub hooks: Vec<Hook>,
    /// Those of them that it calls without asking [`Scope::is_missing`].
    pub unguarded: Vec<Hook>,
    /// Whether C++ itself may give a null, as opposed to misbehaving.
    pub may_be_null: bool,
}

/// Why an expression has no translation.
#[derive(Clone, Debug)]
pub(crate) struct Untranslated {
    pub reason: String,
}

/// Translates one C++ expression. Pass a predicate whole, with `And`, `Or`, `Concat` and
/// `SubstLeaves` applied to its text as for C++: the leaves of a `Concat` are not expressions on
/// their own.
pub(crate) fn translate(
    text: &str,
    scope: &dyn Scope,
    wanted: &CppType,
) -> Result<Translation, Untranslated> {
    let expr = parser::parse(text)?;
    let mut translator = Translator::new(scope, text);
    let value = translator.expr(&expr, Some(wanted))?;
    let may_be_null = matches!(value.ty, CppType::Optional(_));
    let value = match wanted {
        CppType::Bool => settled(value.convert(wanted)?),
        CppType::Optional(_) => value.convert(wanted)?,
        _ => value.convert(&wanted.clone().optional())?,
    };
    let flag = quote!(let unread = &std::cell::Cell::new(false););
    let rust = match wanted {
        _ if !translator.uses_unread => value.rust,
        // What is kept as text cannot be checked, and must not be refused for that.
        CppType::Bool => {
            let test = value.at_least(Precedence::Or);
            quote!({ #flag #test || unread.get() })
        }
        _ => value.after(flag).rust,
    };
    Ok(Translation { rust, hooks: translator.hooks, unguarded: translator.unguarded, may_be_null })
}

pub(crate) type Outcome<T> = Result<T, Untranslated>;

fn untranslated<T>(reason: impl Into<String>) -> Outcome<T> {
    Err(Untranslated { reason: reason.into() })
}
