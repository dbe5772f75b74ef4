//! Interfaces.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::{Header, Subject};

pub(crate) struct Interface {
    pub header: Header,
    pub subject: Subject,
    /// The name of the trait that holds its methods.
    pub trait_name: String,
    pub methods: Vec<Method>,
    /// The generated interfaces that it derives from, directly or not.
    pub bases: Vec<Base>,
    /// Whether a cast to it also needs the methods of its bases.
    pub needs_bases: bool,
    /// Whether it has signatures in Rust, which use the names of the including module.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub is_in_rust: bool,
    pub verifier: Option<Verifier>,
}

pub(crate) struct Base {
    pub path: String,
    /// Those of its methods that the derived interface has too.
    pub methods: Vec<Method>,
}

#[derive(Clone)]
pub(crate) struct Method {
    pub description: String,
    pub head: MethodHead,
    pub default: Option<TokenStream>,
}

/// The signature of a method.
#[derive(Clone)]
pub(crate) struct MethodHead {
    pub name: Ident,
    /// Such as `<'a>`, or nothing.
    pub lifetimes: TokenStream,
    /// Whether it has no `self`.
    pub is_static: bool,
    /// The names and types of its parameters. The first is the context or the rewriter.
    pub parameters: Vec<(Ident, TokenStream)>,
    /// Such as `-> bool`, or nothing.
    pub result: TokenStream,
}

impl MethodHead {
    /// As a trait declares it.
    pub fn declaration(&self) -> TokenStream {
        self.with_receiver(!self.is_static)
    }

    pub fn with_receiver(&self, has_self: bool) -> TokenStream {
        let MethodHead { name, lifetimes, result, .. } = self;
        let receiver = has_self.then(|| quote!(self,));
        let parameters = self.parameters.iter().map(|(name, ty)| quote!(#name: #ty));
        quote!(fn #name #lifetimes(#receiver #(#parameters),*) #result)
    }

    /// The names of the parameters, with commas between them.
    pub fn arguments(&self) -> TokenStream {
        let names = self.parameters.iter().map(|(name, _)| name);
        quote!(#(#names),*)
    }
}

pub(crate) struct Verifier {
    pub after_regions: bool,
    pub body: VerifierBody,
}

pub(crate) enum VerifierBody {
    /// An `rt::Verified`, in terms of `cx` and the op `subject`.
    Translated(TokenStream),
    /// The author implements `Verify` on the interface's struct.
    Hook { is_optional: bool },
}

/// An accessor that answers a method of an interface.
#[derive(Clone)]
pub(crate) struct Getter {
    /// Such as `Costed::input`.
    pub method: String,
    /// The type of a pointer to a function of the op, type or attribute, and of the context.
    pub ty: TokenStream,
    /// The method's result, in terms of `cx` and the item's struct `this`.
    pub value: TokenStream,
}

/// The custom builders and the derived attributes of an item.
#[derive(Clone, Default)]
pub(crate) struct Extras {
    /// Those that are translated, and the trait that holds them unless they are inherent.
    pub provided: Vec<Method>,
    pub provided_trait: Option<String>,
    /// The others, and the trait in which the author writes them.
    pub hooks: Vec<Method>,
    pub hooks_trait: String,
    /// Whether that trait must be implemented.
    pub is_required: bool,
}
