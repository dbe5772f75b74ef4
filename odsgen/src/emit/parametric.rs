//! The structs and tables of types and attributes.

use quote::quote;

use super::table::Table;
use super::tokens::{Taken, number, table_name, variant};
use super::values::{Usage, read, slot_type};
use super::{File, docs as text};
use crate::ods::model::{Parametric, Repr, Subject};
use crate::ods::names;

impl File<'_> {
    pub(super) fn parametric(&mut self, item: &Parametric) {
        let (header, parameters) = (&item.header, &item.parameters);
        let (kind, make) = if item.subject == Subject::Type {
            ("type", quote!(make_type))
        } else {
            ("attr", quote!(make_attr))
        };
        let rust = self.newtype(kind, header, &text::parametric(item, text::Style::Rustdoc));
        let table = table_name(header);
        let subject = variant(item.subject);
        let accessors = parameters.iter().enumerate().map(|(index, slot)| {
            let name = names::ident(&names::escape(&slot.name.stem));
            let ty = slot_type(slot, Usage::Returned);
            let doc = text::member("parameter", &slot.name.text, &slot.doc, "");
            let index = number(index);
            let value = read(slot, quote!(self.0.parameters(cx)[#index]));
            quote!(#[doc = #doc] pub fn #name(self, cx: &rt::Context) -> #ty { #value })
        });
        let mut taken = Taken::of(["cx"]);
        let arguments: Vec<_> =
            parameters.iter().map(|slot| taken.claim_near(&slot.name.stem)).collect();
        let types = parameters.iter().map(|slot| slot_type(slot, Usage::Passed));
        let values = parameters.iter().zip(&arguments).map(|(slot, name)| match slot.repr {
            Repr::Rust(_) if slot.is_option() => {
                quote!(&#name.map(|value| rt::Parameter::to_attr(&value, cx)))
            }
            Repr::Rust(_) => quote!(&rt::Parameter::to_attr(&#name, cx)),
            _ => quote!(&#name),
        });
        let get =
            Taken::of(parameters.iter().map(|slot| slot.name.stem.as_str())).claim_near("get");
        self.item(quote! {
            impl #rust {
                #[doc = "The one with these parameters."]
                pub fn #get(cx: &rt::Context #(, #arguments: #types)*) -> Self {
                    Self(tables::#table.#make(cx, &tables::#table.store(cx, &[#(#values),*])))
                }
                #(#accessors)*
            }
        });
        self.extras(header);
        if let Some(alias) = &item.alias {
            self.item(quote! {
                impl rt::text::Alias<rt::#subject> for #rust {
                    fn alias(self, _: &rt::Context) -> Option<String> { Some(#alias.into()) }
                }
            });
        }
        let mut hooks = self.hooks(header);
        if !item.checks.is_empty() {
            let checks = &item.checks;
            let checks = quote!(Checks::<rt::#subject>(&[#(#checks),*]));
            hooks.push(quote!(Hook { name: "", table: Some(&#checks) }));
        }
        let format = item.format.as_ref().map(|format| self.format(header, format));
        let table = Table::new(table, "ParametricDef")
            .field("name", &header.name)
            .rows("parameters", parameters.iter().map(|slot| self.slot(slot)))
            .optional("self_type", item.self_type.map(number))
            .optional("derived_type", item.derived_type)
            .rows("traits", &item.traits)
            .rows("hooks", hooks)
            .optional("format", format);
        self.table(table.finish());
    }
}
