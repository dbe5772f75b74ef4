//! The structs and tables of types and attributes.

use quote::quote;

use super::tokens::{Taken, docs, list_field, number, optional_field, table_name, variant};
use super::values::{Usage, is_option, read, slot_type};
use super::{File, docs as text};
use crate::ods::model::{Parametric, Repr, Subject};
use crate::ods::names;

impl File<'_> {
    pub(super) fn parametric(&mut self, item: &Parametric) {
        let (header, parameters) = (&item.header, &item.parameters);
        let (rust, table, name) = (self.export(&header.rust), table_name(header), &header.name);
        let (define, make) = match item.subject {
            Subject::Type => (quote!(define_type), quote!(make_type)),
            _ => (quote!(define_attr), quote!(make_attr)),
        };
        let accessors = parameters.iter().enumerate().map(|(index, slot)| {
            let (name, ty, index) =
                (names::ident(&names::escape(&slot.name.stem)), slot_type(slot, Usage::Returned), number(index));
            let (doc, value) = (
                text::member("parameter", &slot.name.text, &slot.doc, ""),
                read(slot, quote!(self.0.parameters(cx)[#index])),
            );
            quote!(#[doc = #doc] pub fn #name(self, cx: &rt::Context) -> #ty { #value })
        });
        let mut taken = Taken::of(["cx"]);
        let arguments: Vec<_> = parameters.iter().map(|slot| taken.claim_near(&slot.name.stem)).collect();
        let types = parameters.iter().map(|slot| slot_type(slot, Usage::Passed));
        let values = parameters.iter().zip(&arguments).map(|(slot, name)| match slot.repr {
            Repr::Rust(_) if is_option(slot) => quote!(&#name.map(|value| rt::Parameter::to_attr(&value, cx))),
            Repr::Rust(_) => quote!(&rt::Parameter::to_attr(&#name, cx)),
            _ => quote!(&#name),
        });
        let get = Taken::of(parameters.iter().map(|slot| slot.name.stem.as_str())).claim_near("get");
        let docs = docs(text::parametric(item));
        self.item(quote! {
            rt::#define! { #docs #rust, #name, tables::#table }
            impl #rust {
                #[doc = "The one with these parameters."]
                pub fn #get(cx: &rt::Context #(, #arguments: #types)*) -> Self {
                    Self(tables::#table.#make(cx, &tables::#table.store(cx, &[#(#values),*])))
                }
                #(#accessors)*
            }
        });
        self.empty_impls(header);
        let (subject, checks) = (variant(item.subject), &item.checks);
        if let Some(alias) = &item.alias {
            self.item(quote! {
                impl rt::text::Alias<rt::#subject> for #rust {
                    fn alias(self, _: &rt::Context) -> Option<String> { Some(#alias.into()) }
                }
            });
        }
        let checks = (!checks.is_empty())
            .then(|| quote!(Hook { name: "", table: Some(&Checks::<rt::#subject>(&[#(#checks),*])) }));
        let fields = [
            list_field("parameters", parameters.iter().map(|slot| self.slot(slot))),
            optional_field("self_type", item.self_type.map(number)),
            optional_field("derived_type", item.derived_type),
            list_field("traits", &item.traits),
            self.hooks(header, checks),
            self.format(header, item.format.as_ref()),
        ];
        self.table(quote!(pub static #table: ParametricDef = ParametricDef { name: #name, #(#fields)* ..ParametricDef::EMPTY };));
    }
}
