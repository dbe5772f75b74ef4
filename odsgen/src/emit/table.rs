//! The static tables that describe definitions to the runtime.

use proc_macro2::{Delimiter, Group, Ident, Punct, Spacing, TokenStream};
use quote::{ToTokens, TokenStreamExt, quote};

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
        ident(name).to_tokens(&mut self.fields);
        self.fields.append(Punct::new(':', Spacing::Alone));
        value.to_tokens(&mut self.fields);
        self.fields.append(Punct::new(',', Spacing::Alone));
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
        // Tables are most of the output, and interpolation would copy each token that this moves.
        let mut all = TokenStream::new();
        for row in rows {
            all.extend([row.into_token_stream()]);
            all.append(Punct::new(',', Spacing::Alone));
        }
        if all.is_empty() {
            return self;
        }
        let rows = Group::new(Delimiter::Bracket, all);
        self.field(name, quote!(&#rows))
    }

    /// The item, for the module of tables.
    pub fn finish(self) -> TokenStream {
        let Table { name, ty, mut fields } = self;
        fields.extend([quote!(..#ty::EMPTY)]);
        let fields = Group::new(Delimiter::Brace, fields);
        quote!(pub static #name: #ty = #ty #fields;)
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
