//! The static tables that describe definitions to the runtime.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};

use crate::ods::names::ident;

/// A `static` of one of the runtime's table types, which takes the fields that are not set from its
/// `EMPTY`.
#[must_use]
pub(super) struct Table {
    name: Ident,
    ty: Ident,
    fields: TokenStream,
}

impl Table {
    pub fn new(name: Ident, ty: &str) -> Table {
        Table { name, ty: ident(ty), fields: TokenStream::new() }
    }

    pub fn field(mut self, name: &str, value: impl ToTokens) -> Table {
        let name = ident(name);
        self.fields.extend(quote!(#name: #value,));
        self
    }

    pub fn optional(self, name: &str, value: Option<impl ToTokens>) -> Table {
        match value {
            Some(value) => self.field(name, quote!(Some(#value))),
            None => self,
        }
    }

    /// A slice with a line for each row, unless it has none.
    pub fn rows(self, name: &str, rows: impl IntoIterator<Item: ToTokens>) -> Table {
        let rows = rows.into_iter();
        let rows = quote!(#(#rows,)*);
        if rows.is_empty() { self } else { self.field(name, quote!(&[#rows])) }
    }

    /// The item, for the module of tables.
    pub fn finish(self) -> TokenStream {
        let Table { name, ty, fields } = self;
        quote!(pub static #name: #ty = #ty { #fields ..#ty::EMPTY };)
    }
}

pub(super) fn slice(items: impl IntoIterator<Item: ToTokens>) -> TokenStream {
    let items = items.into_iter();
    quote!(&[#(#items),*])
}

pub(super) fn option(value: Option<impl ToTokens>) -> TokenStream {
    match value {
        Some(value) => quote!(Some(#value)),
        None => quote!(None),
    }
}
