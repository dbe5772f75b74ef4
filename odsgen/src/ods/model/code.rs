//! The functions that a file's tables point to, and the Rust that its author writes.

use proc_macro2::TokenStream;

use super::{Arity, Repr};
use crate::cpp::CppType;
pub(crate) use crate::cpp::rust_type;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FunctionId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ConstraintId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct HelperId(pub usize);

/// What a predicate tests or an interface applies to. Each is the runtime's type of the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Subject {
    Type,
    Attr,
    Op,
    Region,
    Block,
    Dialect,
}

impl Subject {
    pub fn rust(self) -> TokenStream {
        if self == Subject::Dialect { quote::quote!(rt::Dialect) } else { self.cpp_type().rust() }
    }

    pub fn cpp_type(self) -> CppType {
        match self {
            Subject::Type => CppType::Type,
            Subject::Attr => CppType::Attr,
            Subject::Op => CppType::Op,
            Subject::Region => CppType::Region,
            Subject::Block => CppType::Block,
            Subject::Dialect => unreachable!("translated C++ is never given a dialect"),
        }
    }
}

pub(crate) struct Constraint {
    pub subject: Subject,
    pub summary: String,
    pub test: FunctionId,
}

/// A function of `cx` and, if it takes more, of `subject`.
pub(crate) struct Function {
    pub signature: Signature,
    pub body: TokenStream,
    /// The helpers that the body calls.
    pub helpers: Vec<HelperId>,
    /// Those that it calls without asking whether they are implemented.
    pub unguarded: Vec<HelperId>,
    /// Why it needs them, unless they are simply called by name in the C++.
    pub untranslated: Option<String>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Signature {
    Test(Subject),
    /// Tests an attribute that must first hold a value of this kind.
    TestStored(Repr),
    MakeType,
    /// The type of an attribute, from its parameters.
    SelfType,
    /// The body gives an optional value of this kind, which is then stored.
    MakeAttr(Repr),
    /// From a type or from all types, to a type or to a list.
    MapTypes {
        from_all: bool,
        to_all: bool,
    },
}

impl Signature {
    pub fn is_test(&self) -> bool {
        matches!(self, Signature::Test(_) | Signature::TestStored(_))
    }
}

/// A `RustPred`.
pub(crate) struct RustPredicate {
    pub helper: HelperId,
    pub body: TokenStream,
}

/// A hook that belongs to no one op: a C++ function, a custom directive, or the syntax of a C++
/// value. Its trait is implemented on the `Helpers` struct of the module that declares it.
#[derive(Clone)]
pub(crate) struct Helper {
    pub kind: HelperKind,
    /// The name of its trait.
    pub rust: String,
    /// The module that declares it, if that is another root's.
    pub module: Option<String>,
    /// What it stands for, in Markdown.
    pub purpose: String,
    /// The C++ that it replaces, if that is an expression.
    pub cpp: String,
    /// What its first use calls the arguments of a directive.
    pub names: Vec<String>,
    /// The first item that needs it, and its place.
    pub user: String,
    pub place: String,
    /// A translation that fails may name helpers that nothing calls in the end.
    pub is_used: bool,
    /// Whether nothing but rewrite rules calls it.
    pub is_only_for_rules: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum HelperKind {
    Function {
        arguments: Vec<CppType>,
        result: CppType,
    },
    Directive {
        arguments: Vec<DirectiveArgument>,
        in_op: bool,
    },
    /// A directive whose uses have no signature in common.
    UntypedDirective,
    Syntax,
    Rule(super::RuleHook),
    /// A `RustPred`, which needs no trait.
    Inline(Vec<CppType>),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct DirectiveArgument {
    pub part: Part,
    pub arity: Arity,
    /// Whether the directive parses it.
    pub is_bound: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Part {
    Operand,
    Type,
    Attr,
    Region,
    Successor,
    Dictionary,
    Text,
}

/// An entry of a definition's list of hooks.
#[derive(Clone)]
pub(crate) enum HookUse {
    /// An interface that is known by its name.
    Marker(String),
    Trait(TraitUse),
}

/// A trait that the item's struct implements.
#[derive(Clone)]
pub(crate) struct TraitUse {
    /// The path of the trait.
    pub path: String,
    /// The path of the type that makes its table.
    pub key: String,
    /// The name to keep as a marker if the trait is not implemented.
    pub interface: Option<String>,
    /// The items that an `impl` must have, such as `fn verify(self, cx: &Context) -> Verified`.
    pub items: Vec<String>,
    pub need: Need,
    /// Whether the key is an interface whose verifier has to be listed too.
    pub has_verifier: bool,
}

impl TraitUse {
    /// Whether it is an interface of `odsgen-ops`, whose methods are not known here.
    pub fn is_shipped(&self) -> bool {
        self.path.starts_with("::odsgen_ops::")
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Need {
    /// The author implements it, unless the file is imported.
    Required,
    /// It is used if the author implements it.
    Optional,
    /// It is used if the author implements it, and else all its methods keep their defaults.
    Implicit,
    /// The generated code implements it, with no items.
    Empty,
    /// The generated code implements it, from a body in the definition.
    Inline,
}

/// The function that says whether an imported helper has no `impl`.
pub(crate) fn missing_ident(id: HelperId) -> proc_macro2::Ident {
    quote::format_ident!("helper_{}_is_missing", id.0)
}

/// The function through which tables call a helper.
pub(crate) fn helper_ident(id: HelperId) -> proc_macro2::Ident {
    quote::format_ident!("helper_{}", id.0)
}

/// Whether a value of this type borrows from the context.
pub(crate) fn holds_str(ty: &CppType) -> bool {
    match ty {
        CppType::List(inner) | CppType::Optional(inner) => holds_str(inner),
        other => *other == CppType::Str,
    }
}
