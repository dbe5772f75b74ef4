//! Enums and sets of flags.

use proc_macro2::Literal;
use quote::quote;
use rustc_hash::FxHashMap;

use super::table::Table;
use super::tokens::table_name;
use super::{File, docs as text, markdown};
use crate::ods::model::Enum;
use crate::ods::names::ident;

impl File<'_> {
    pub(super) fn enumeration(&mut self, item: &Enum) {
        let header = &item.header;
        let rust = self.export(&header.rust);
        let table = table_name(header);
        // A Rust enum has one variant for each value, so a later name for a value is a constant.
        let mut firsts = FxHashMap::default();
        let (mut cases, mut aliases) = (Vec::new(), Vec::new());
        for case in &item.cases {
            let name = ident(&case.rust);
            let value = Literal::u64_unsuffixed(case.value);
            let doc = format!("Written {}.", markdown::code(&case.spelling));
            match *firsts.entry(case.value).or_insert(&case.rust) {
                first if first == &case.rust || item.separator.is_some() => {
                    cases.push(quote!(#[doc = #doc] #name = #value,))
                }
                first => {
                    let first = ident(first);
                    aliases.push(quote!(#[doc = #doc] pub const #name: Self = Self::#first;));
                }
            }
        }
        let kind = if item.separator.is_some() { "flags" } else { "enum" };
        let docs = text::introduction(header, "enum");
        self.define(kind, &docs, quote!(#rust = tables::#table { #(#cases)* }));
        if !aliases.is_empty() {
            self.item(quote!(impl #rust { #(#aliases)* }));
        }
        let spellings = item.cases.iter().map(|case| {
            let spelling = &case.spelling;
            let value = Literal::u64_unsuffixed(case.value);
            quote!((#spelling, #value))
        });
        let table = Table::new(table, "EnumDef")
            .field("name", &header.name)
            .field("summary", &header.summary)
            .field("width", item.width)
            .rows("cases", spellings)
            .optional("separator", item.separator.as_ref())
            .field("prints_groups", item.prints_groups);
        self.table(table.finish());
    }
}
