//! Translates the C++ expressions in definitions to Rust.
//!
//! An expression is parsed (`lexer`, `parser`), then typed and written in one pass (`translator`).
//! Calls are looked up in `vocabulary`, `ranges` and `classes`; one that is in none of them becomes
//! a [`Hook`].

mod calls;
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

use self::translator::{Translator, settled};
use self::value::Precedence;
pub(crate) use scope::{Binding, Class, CppType, Hook, Parameter, Scope};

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
    let fuel = 10_000 + 20 * text.len();
    let mut translator = Translator {
        scope,
        hooks: Vec::new(),
        locals: Vec::new(),
        is_positive: true,
        uses_unread: false,
        fuel,
    };
    let value = translator.expr(&expr, Some(wanted))?;
    let value = match wanted {
        CppType::Bool => settled(value.convert(wanted)?),
        CppType::Optional(_) => value.convert(wanted)?,
        _ => value.convert(&wanted.clone().optional())?,
    };
    let rust = match wanted {
        _ if !translator.uses_unread => value.rust,
        // What is kept as text cannot be checked, and must not be refused for that.
        CppType::Bool => format!(
            "{{ let unread = &std::cell::Cell::new(false); {} || unread.get() }}",
            value.at_least(Precedence::Or)
        ),
        _ => format!("{{ let unread = &std::cell::Cell::new(false); {} }}", value.rust),
    };
    let rust = rust
        .replace(value::CAUGHT, "?")
        .parse()
        .or_else(|_| untranslated("it has text that Rust does not allow in a literal"))?;
    Ok(Translation { rust, hooks: translator.hooks })
}

type Outcome<T> = Result<T, Untranslated>;

fn untranslated<T>(reason: impl Into<String>) -> Outcome<T> {
    Err(Untranslated { reason: reason.into() })
}
