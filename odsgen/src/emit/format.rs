//! Format programs.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};

use super::File;
use super::op_table::type_rule;
use super::table::{Table, slice};
use super::tokens::{number, numbers};
use crate::ods::model::{Argument, Directive, Element, Format, Header, Var};
use crate::ods::names::ident;

impl File<'_> {
    /// Adds the table of an item's format, and returns a reference to it.
    pub(super) fn format(&mut self, header: &Header, format: &Format) -> TokenStream {
        let directives = format.directives.iter().map(|directive| match directive {
            Directive::Provided(constant) => {
                let constant = ident(constant);
                quote!(rt::text::provided::#constant)
            }
            Directive::Helper(helper) => self.helper_hook(*helper),
        });
        let name = format_ident!("FORMAT_{}", header.rust);
        let table = Table::new(name.clone(), "Format")
            .rows("elements", &format.elements)
            .rows("operand_types", format.operand_types.iter().map(type_rule))
            .rows("result_types", format.result_types.iter().map(type_rule))
            .rows("directives", directives)
            .rows("elided", numbers(&format.elided));
        self.table(table.finish());
        quote!(&#name)
    }
}

impl ToTokens for Var {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let (name, index) = match *self {
            Var::Operand(index) => ("Operand", Some(index)),
            Var::OperandTypes(index) => ("OperandTypes", Some(index)),
            Var::ResultTypes(index) => ("ResultTypes", Some(index)),
            Var::Slot(index) => ("Slot", Some(index)),
            Var::Region(index) => ("Region", Some(index)),
            Var::Successor(index) => ("Successor", Some(index)),
            Var::AllOperands => ("AllOperands", None),
            Var::AllOperandTypes => ("AllOperandTypes", None),
            Var::AllResultTypes => ("AllResultTypes", None),
            Var::AllRegions => ("AllRegions", None),
            Var::AllSuccessors => ("AllSuccessors", None),
            Var::AttrDict => ("AttrDict", None),
            Var::PropDict => ("PropDict", None),
        };
        let name = ident(name);
        let index = index.map(number).into_iter();
        tokens.extend(quote!(Var::#name #((#index))*));
    }
}

impl ToTokens for Element {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(match self {
            Element::Literal(text) => quote!(Element::Literal(#text)),
            Element::Space => quote!(Element::Space),
            Element::Newline => quote!(Element::Newline),
            Element::AttrDict => quote!(Element::AttrDict),
            Element::AttrDictWithKeyword => quote!(Element::AttrDictWithKeyword),
            Element::PropDict => quote!(Element::PropDict),
            Element::Var(var) => quote!(Element::Var(#var)),
            Element::Qualified(var) => quote!(Element::Qualified(#var)),
            Element::StrippedType(var, name) => quote!(Element::StrippedType(#var, #name)),
            Element::FunctionalType(inputs, results) => {
                quote!(Element::FunctionalType(#inputs, #results))
            }
            Element::Flag(slot) => {
                let slot = number(*slot);
                quote!(Element::Flag(#slot))
            }
            Element::Params(slots) => {
                let slots = slice(numbers(slots));
                quote!(Element::Params(#slots))
            }
            Element::Custom(position, arguments) => {
                let position = number(*position);
                quote!(Element::Custom(#position, &[#(#arguments),*]))
            }
            Element::Optional { anchor, inverted, then, otherwise } => quote! {
                Element::Optional(&Group {
                    anchor: &[#(#anchor),*],
                    inverted: #inverted,
                    then: &[#(#then),*],
                    otherwise: &[#(#otherwise),*]
                })
            },
            Element::OiList(clauses) => {
                let clauses = clauses.iter().map(|(anchor, elements)| {
                    quote!(Clause { anchor: &[#(#anchor),*], elements: &[#(#elements),*] })
                });
                quote!(Element::OiList(&[#(#clauses),*]))
            }
            Element::Struct(fields) => {
                let slots = fields.iter().map(|(slot, _)| number(*slot));
                let values = fields.iter().map(|(_, value)| value);
                quote!(Element::Struct(&[#((#slots, #values)),*]))
            }
        });
    }
}

impl ToTokens for Argument {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(match self {
            Argument::Bound(var) => quote!(Argument::Bound(#var)),
            Argument::Ref(var) => quote!(Argument::Ref(#var)),
            Argument::Text(text) => quote!(Argument::Text(#text)),
        });
    }
}
