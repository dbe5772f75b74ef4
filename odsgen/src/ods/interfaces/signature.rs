//! The Rust signature of a method that is declared in C++.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::types::{MethodType, Passing, bare};
use super::{bodies, subject};
use crate::ods::classes::Class;
use crate::ods::model::{Edition, MethodHead, Subject};
use crate::ods::{Reader, names};
use crate::tablegen::Record;

/// C++ does not say whether a method changes its op, so its name has to.
const CHANGING_VERBS: [&str; 16] = [
    "add", "append", "assign", "clear", "drop", "erase", "insert", "move", "push", "remove",
    "rename", "replace", "reset", "set", "swap", "update",
];

/// A method's signature, in terms of types.
#[derive(Clone, PartialEq)]
pub(in crate::ods) struct Shape {
    pub is_static: bool,
    pub rewrites: bool,
    pub arguments: Vec<Argument>,
    /// What it gives if it succeeds.
    pub result: MethodType,
    /// Whether it returns a `LogicalResult` or a `FailureOr`.
    pub is_fallible: bool,
    /// Whether an `impl` may lack it, as one written for the first edition does. It then fails.
    pub is_optional: bool,
    pub unknown_types: Vec<String>,
}

#[derive(Clone, PartialEq)]
pub(in crate::ods) struct Argument {
    pub cpp_name: String,
    pub name: String,
    pub ty: MethodType,
    pub passing: Passing,
}

pub(in crate::ods) fn is_rewriter(cpp: &str) -> bool {
    let name = names::unqualified(bare(cpp));
    name.ends_with("OpBuilder") || name.ends_with("Rewriter") || name == "RewriterBase"
}

/// Whether an argument only gives access to the context, or is a way to report an error.
pub(in crate::ods) fn is_implied(cpp: &str) -> bool {
    matches!(names::unqualified(bare(cpp)), "MLIRContext" | "Builder")
        || cpp.replace(' ', "").ends_with("InFlightDiagnostic()>")
}

/// The C++ type and the name of each argument.
pub(super) fn cpp_arguments(method: Record<'_>) -> impl Iterator<Item = (&str, Option<&str>)> {
    let arguments = method.dag("arguments").into_iter().flat_map(|dag| dag.args());
    arguments.map(|(value, name)| {
        let ty = value.as_str().or_else(|| value.as_def()?.string("type"));
        (ty.unwrap_or(""), name)
    })
}

impl Argument {
    /// Whether its Rust type is an id, a number or a slice, which any call can pass on.
    pub fn is_plain(&self) -> bool {
        let is_list = |ty: &MethodType| matches!(ty, MethodType::List(_));
        self.passing != Passing::Mutable
            && match &self.ty {
                MethodType::Optional(inner) => inner.is_handle(),
                other => {
                    matches!(other, MethodType::Plain(_) | MethodType::Named(_)) || is_list(other)
                }
            }
    }
}

impl Shape {
    pub fn new(result: MethodType, is_fallible: bool) -> Shape {
        Shape {
            is_static: false,
            rewrites: false,
            arguments: Vec::new(),
            result,
            is_fallible,
            is_optional: false,
            unknown_types: Vec::new(),
        }
    }

    /// Adds the argument at position `index` in C++.
    pub fn push(&mut self, index: usize, cpp_name: Option<&str>, ty: MethodType, passing: Passing) {
        let name = names::method(cpp_name.unwrap_or("cx"));
        let is_taken = self.arguments.iter().any(|other| other.name == name);
        let is_free = !is_taken && !matches!(name.as_str(), "cx" | "subject");
        let name = if is_free { name } else { format!("argument_{index}") };
        let cpp_name = cpp_name.unwrap_or("").to_owned();
        self.arguments.push(Argument { cpp_name, name, ty, passing });
    }

    pub fn returns_verified(&self) -> bool {
        self.is_fallible || self.is_optional
    }

    /// The type of what it gives if it succeeds. Strings borrow from the context for `'a`.
    pub fn value_type(&self) -> TokenStream {
        self.result.owned(&quote!(&'a str))
    }

    pub fn head(&self, name: Ident) -> MethodHead {
        let lifetime = self.result.holds_str().then(|| quote!('a));
        let context = match self.rewrites {
            true => quote!(&#lifetime mut rt::Rewriter),
            false => quote!(&#lifetime rt::Context),
        };
        let mut parameters = vec![(names::ident("cx"), context)];
        for Argument { name, ty, passing, .. } in &self.arguments {
            parameters.push((names::ident(name), ty.passed(*passing)));
        }
        let value = self.value_type();
        let result = match (self.result == MethodType::VOID, self.returns_verified()) {
            (true, false) => quote!(),
            (true, true) => quote!(-> rt::Verified),
            (false, false) => quote!(-> #value),
            (false, true) => quote!(-> rt::Verified<#value>),
        };
        let lifetimes = lifetime.map_or_else(TokenStream::new, |lifetime| quote!(<#lifetime>));
        MethodHead { name, lifetimes, is_static: self.is_static, parameters, result }
    }

    /// Whether calling it could do nothing at all, unless it changes the IR.
    fn gives_nothing(&self) -> bool {
        let gives = |argument: &Argument| {
            argument.passing == Passing::Mutable || matches!(argument.ty, MethodType::Callback(..))
        };
        self.result == MethodType::VOID && !self.is_fallible && !self.arguments.iter().any(gives)
    }
}

/// Whether the C++ shows that a result can be null: it is a pointer, or null by default.
fn may_be_null(method: Record, result: &MethodType) -> bool {
    let cpp = method.string("returnType").unwrap_or("").trim();
    let is_null = |value: &str| {
        let constructed = value.strip_suffix("()").or(value.strip_suffix("{}"));
        let class = constructed.map(names::unqualified);
        value == "nullptr" || class == Some("") || class == Some(names::unqualified(cpp))
    };
    result.is_handle() && (cpp.ends_with('*') || bodies::only_returned(method).is_some_and(is_null))
}

impl<'r> Reader<'r> {
    pub(super) fn method_shape(&self, method: Record, interface: Class<'r>) -> Shape {
        if self.edition_of(interface.record) >= Edition::V2 {
            return self.full_shape(method, interface);
        }
        self.first_edition_shape(method, interface.namespace)
            .unwrap_or_else(|| Shape { is_optional: true, ..self.full_shape(method, interface) })
    }

    pub(super) fn is_same_in_each_edition(&self, method: Record, interface: Class<'r>) -> bool {
        let first = self.first_edition_shape(method, interface.namespace);
        first == Some(self.full_shape(method, interface))
    }

    fn full_shape(&self, method: Record, interface: Class<'r>) -> Shape {
        let mut shape = match self.method_type(method.string("returnType").unwrap_or("void")) {
            MethodType::Fallible(value) => Shape::new(*value, true),
            value if may_be_null(method, &value) => Shape::new(value.optional(), false),
            value => Shape::new(value, false),
        };
        shape.result.collect_unknown(&mut shape.unknown_types);
        shape.is_static = method.is_a("StaticInterfaceMethod");
        for (index, (cpp, name)) in cpp_arguments(method).enumerate() {
            if is_rewriter(cpp) {
                shape.rewrites = true;
            } else if !is_implied(cpp) {
                let (ty, passing) = self.argument_type(cpp);
                ty.collect_unknown(&mut shape.unknown_types);
                shape.push(index, name, ty, passing);
            }
        }
        if subject(interface.record) == Some(Subject::Op) && !shape.is_static {
            let stem = names::stem(method.string("name").unwrap_or(""));
            let verb = stem.split('_').next().unwrap_or("");
            shape.rewrites |= CHANGING_VERBS.contains(&verb) || shape.gives_nothing();
        }
        shape
    }
}
