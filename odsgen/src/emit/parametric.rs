//! The structs and tables of types and attributes.

use quote::quote;

use super::table::{Table, quoted, slice};
use super::tokens::{Taken, number, table_name, variant};
use super::values::{Usage, is_option, read, slot_type};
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
        let (rust, table, subject) = (
            self.newtype(kind, header, &text::parametric(item)),
            table_name(header),
            variant(item.subject),
        );
        let accessors = parameters.iter().enumerate().map(|(index, slot)| {
            let (name, ty, index) = (
                names::ident(&names::escape(&slot.name.stem)),
                slot_type(slot, Usage::Returned),
                number(index),
            );
            let (doc, value) = (
                text::member("parameter", &slot.name.text, &slot.doc, ""),
                read(slot, quote!(self.0.parameters(cx)[#index])),
            );
            quote!(#[doc = #doc] pub fn #name(self, cx: &rt::Context) -> #ty { #value })
        });
        let mut taken = Taken::of(["cx"]);
        let arguments: Vec<_> =
            parameters.iter().map(|slot| taken.claim_near(&slot.name.stem)).collect();
        let types = parameters.iter().map(|slot| slot_type(slot, Usage::Passed));
        let values = parameters.iter().zip(&arguments).map(|(slot, name)| match slot.repr {
            Repr::Rust(_) if is_option(slot) => {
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
        if let Some(alias) = &item.alias {
            self.item(quote! {
                impl rt::text::Alias<rt::#subject> for #rust {
                    fn alias(self, _: &rt::Context) -> Option<String> { Some(#alias.into()) }
                }
            });
        }
        let checks = (!item.checks.is_empty()).then(|| {
            format!(
                "Hook {{ name: \"\", table: Some(&Checks::<rt::{subject}>({})) }}",
                slice(&item.checks)
            )
        });
        Table::new(table, "ParametricDef")
            .field("name", quoted(&header.name))
            .rows("parameters", parameters.iter().map(|slot| self.slot(slot)))
            .optional("self_type", item.self_type)
            .optional("derived_type", item.derived_type)
            .rows("traits", item.traits.iter().map(quoted))
            .rows("hooks", self.hooks(header).into_iter().chain(checks))
            .optional("format", item.format.as_ref().map(|format| self.format(header, format)))
            .finish(&mut self.tables);
    }
}
