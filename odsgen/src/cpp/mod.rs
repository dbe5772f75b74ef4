//! Translates the C++ expressions in definitions to Rust.

mod scope;

use proc_macro2::TokenStream;

pub(crate) use scope::{Binding, Class, CppType, Hook, Parameter, Scope};

/// Rust for a C++ expression. It needs `cx: &odsgen_runtime::Context` and the bindings' variables in scope.
#[derive(Clone, Debug)]
pub(crate) struct Translation {
    /// An expression that is the whole body of a function or closure, since it may use `?`.
    ///
    /// If a `Bool` was wanted it is a `bool`, false where C++ would have used a null or failed a cast. For any
    /// other `T` it is an `Option<T>`, and `Optional(T)` is the same as `T`.
    pub rust: TokenStream,
    /// The hooks that it calls, each once.
    pub hooks: Vec<Hook>,
}

/// Why an expression has no translation.
#[derive(Clone, Debug)]
pub(crate) struct Untranslated {
    pub reason: String,
}

/// Translates one C++ expression. Pass a predicate whole, with `And`, `Or`, `Concat` and `SubstLeaves` applied to its
/// text as for C++: the leaves of a `Concat` are not expressions on their own.
pub(crate) fn translate(_text: &str, _scope: &dyn Scope, _wanted: &CppType) -> Result<Translation, Untranslated> {
    Err(Untranslated { reason: "the C++ translator is not written yet".into() })
}
