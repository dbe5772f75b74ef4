//! Small pieces of Rust that every part of the output needs.

use std::fmt;

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use rustc_hash::FxHashSet;

use crate::ods::model::{ConstraintId, FunctionId, Header};
use crate::ods::names;
pub(super) use crate::ods::names::path;

pub(super) fn number(value: usize) -> Literal {
    Literal::usize_unsuffixed(value)
}

pub(super) fn numbers(values: &[usize]) -> impl Iterator<Item = Literal> {
    values.iter().copied().map(number)
}

/// The name of an enum's variant, as an identifier.
pub(super) fn variant(value: impl fmt::Debug) -> Ident {
    Ident::new(&format!("{value:?}"), Span::call_site())
}

/// A path to a generated item, as seen from the module of tables.
pub(super) fn path_from_tables(text: &str) -> TokenStream {
    let item = path(text);
    if text.contains("::") { item } else { quote!(super::#item) }
}

pub(super) fn table_name(header: &Header) -> Ident {
    format_ident!("DEF_{}", header.rust)
}

pub(super) fn docs<S: AsRef<str>>(lines: impl IntoIterator<Item = S>) -> TokenStream {
    let lines = lines.into_iter().map(|line| Literal::string(line.as_ref()));
    quote!(#(#[doc = #lines])*)
}

/// A public function, from its name on. Most of them are never called, and the compiler makes no
/// machine code for an `#[inline]` function until one is.
pub(super) fn method(doc: &str, rest: TokenStream) -> TokenStream {
    let mut function = quote!(#[doc = #doc] #[inline] pub fn);
    function.extend([rest]);
    function
}

macro_rules! named_by_number {
    ($($id:ty = $prefix:literal),*) => {$(
        impl ToTokens for $id {
            fn to_tokens(&self, tokens: &mut TokenStream) {
                format_ident!("{}_{}", $prefix, self.0).to_tokens(tokens);
            }
        }
    )*};
}

named_by_number!(FunctionId = "function", ConstraintId = "CONSTRAINT");

/// The names in use among the methods of one type, or the parameters of one function.
#[derive(Default)]
pub(super) struct Taken(FxHashSet<String>);

impl Taken {
    pub fn of<'a>(stems: impl IntoIterator<Item = &'a str>) -> Taken {
        Taken(stems.into_iter().map(names::escape).collect())
    }

    /// Takes this name, if it is free.
    pub fn claim(&mut self, stem: &str) -> Option<Ident> {
        let name = names::escape(stem);
        let ident = names::ident(&name);
        self.0.insert(name).then_some(ident)
    }

    /// Takes this name, with as many underscores after it as make it free.
    pub fn claim_near(&mut self, stem: &str) -> Ident {
        let mut stem = stem.to_owned();
        loop {
            match self.claim(&stem) {
                Some(ident) => return ident,
                None => stem.push('_'),
            }
        }
    }
}
