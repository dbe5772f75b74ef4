//! The checked model of one generated file. Nothing in it refers to a record.

mod code;
mod format;
mod op;
mod slot;

use proc_macro2::TokenStream;
use quote::quote;

use super::names::ident;
use crate::cpp::CppType;

pub(crate) use code::*;
pub(crate) use format::*;
pub(crate) use op::*;
pub(crate) use slot::*;

#[derive(Default)]
pub(crate) struct Model {
    /// The name of the root file, without its folder and extension.
    pub stem: String,
    /// Whether hooks may go unimplemented.
    pub import: bool,
    pub dialects: Vec<Dialect>,
    pub enums: Vec<Enum>,
    pub interfaces: Vec<Interface>,
    pub parametrics: Vec<Parametric>,
    pub ops: Vec<Op>,
    pub constraints: Vec<Constraint>,
    pub functions: Vec<Function>,
    pub helpers: Vec<Helper>,
    pub rust_predicates: Vec<RustPredicate>,
    /// The places of the rewrite patterns, for which nothing is generated.
    pub patterns: Vec<String>,
}

/// What every generated item has.
#[derive(Clone, Default)]
pub(crate) struct Header {
    /// The name in the IR, or the C++ name of an enum or interface.
    pub name: String,
    /// The name of the Rust item.
    pub rust: String,
    /// Such as `ops.td:12`.
    pub place: String,
    pub summary: String,
    pub description: String,
    pub hooks: Vec<HookUse>,
    pub gaps: Vec<Gap>,
}

/// C++ that has no Rust translation.
#[derive(Clone, PartialEq)]
pub(crate) struct Gap {
    pub kind: GapKind,
    pub text: String,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum GapKind {
    /// A constraint that needs a hook.
    Constraint,
    /// A default value or a type rule that needs a hook.
    Value,
    /// Hand-written syntax.
    Syntax,
    /// Code for which there is nothing to write in Rust.
    Skipped,
}

pub(crate) struct Dialect {
    pub header: Header,
}

pub(crate) struct Enum {
    pub header: Header,
    pub width: u32,
    pub cases: Vec<Case>,
    /// What a bit enum prints between two flags.
    pub separator: Option<String>,
    pub prints_groups: bool,
}

pub(crate) struct Case {
    pub rust: String,
    pub spelling: String,
    pub value: u64,
}

/// A `TypeDef` or an `AttrDef`.
pub(crate) struct Parametric {
    pub header: Header,
    /// [`Subject::Type`] or [`Subject::Attr`].
    pub subject: Subject,
    pub parameters: Vec<Slot>,
    pub self_type: Option<usize>,
    /// Gives the self type where it is not written, if that depends on the other parameters.
    pub derived_type: Option<FunctionId>,
    pub traits: Vec<String>,
    pub checks: Vec<ConstraintId>,
    pub format: Option<Format>,
    /// Without a mnemonic it cannot be written in the IR.
    pub has_mnemonic: bool,
    /// From `genMnemonicAlias`.
    pub alias: Option<String>,
}

pub(crate) struct Interface {
    pub header: Header,
    pub subject: Subject,
    /// The name of the trait that holds its methods.
    pub trait_name: String,
    pub methods: Vec<Method>,
}

pub(crate) struct Method {
    pub rust: String,
    pub description: String,
    pub rewrites: bool,
    pub arguments: Vec<(String, MethodType)>,
    pub result: Option<MethodType>,
    /// Whether it returns a `LogicalResult`.
    pub is_fallible: bool,
    pub default: Option<TokenStream>,
}

/// The type of an argument or the result of an interface's method.
pub(crate) enum MethodType {
    /// One that translated C++ can have too, and that is not a container.
    Plain(CppType),
    /// The path of an enum, or of another owned type.
    Named(String),
    List(Box<MethodType>),
    Optional(Box<MethodType>),
}

impl MethodType {
    /// A list is a slice if `borrowed`. Strings get `lifetime`, which may be empty.
    fn rust(&self, borrowed: bool, lifetime: &TokenStream) -> TokenStream {
        match self {
            Self::Plain(ty) => rust_type(ty, borrowed, lifetime),
            Self::Named(item) => item.parse().unwrap_or_default(),
            Self::List(element) => {
                let element = element.rust(false, lifetime);
                if borrowed { quote!(&[#element]) } else { quote!(Vec<#element>) }
            }
            Self::Optional(inner) => {
                let inner = inner.rust(borrowed, lifetime);
                quote!(Option<#inner>)
            }
        }
    }

    fn holds_str(&self) -> bool {
        match self {
            Self::Plain(ty) => holds_str(ty),
            Self::Named(_) => false,
            Self::List(inner) | Self::Optional(inner) => inner.holds_str(),
        }
    }
}

impl Method {
    /// The method as the interface's trait declares it.
    pub fn signature(&self) -> TokenStream {
        let borrows = self.result.as_ref().is_some_and(MethodType::holds_str);
        let (lifetime, generics) =
            if borrows { (quote!('a), quote!(<'a>)) } else { Default::default() };
        let context = if self.rewrites {
            quote!(&#lifetime mut rt::Rewriter)
        } else {
            quote!(&#lifetime rt::Context)
        };
        let arguments = self.arguments.iter().map(|(name, ty)| {
            let (name, ty) = (ident(name), ty.rust(true, &quote!()));
            quote!(#name: #ty)
        });
        let result =
            match (self.result.as_ref().map(|ty| ty.rust(false, &lifetime)), self.is_fallible) {
                (None, false) => quote!(),
                (None, true) => quote!(-> rt::Verified),
                (Some(ty), false) => quote!(-> #ty),
                (Some(ty), true) => quote!(-> rt::Verified<#ty>),
            };
        let name = ident(&self.rust);
        quote!(fn #name #generics(self, cx: #context #(, #arguments)*) #result)
    }
}
