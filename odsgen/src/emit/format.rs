//! Format programs.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::File;
use super::tables::type_rule;
use super::tokens::{list_field, number, variant};
use crate::ods::model::{Argument, Directive, Element, Format, Header, Var};

impl File<'_> {
    /// Adds the table of an item's format, and returns the field that points to it.
    pub(super) fn format(&mut self, header: &Header, format: Option<&Format>) -> Option<TokenStream> {
        let format = format?;
        let directives = format.directives.iter().map(|directive| match directive {
            Directive::Provided(constant) => {
                let constant = format_ident!("{constant}");
                quote!(rt::text::provided::#constant)
            }
            Directive::Helper(helper) => self.helper_hook(*helper),
        });
        let fields = [
            list_field("elements", format.elements.iter().map(element)),
            list_field("operand_types", format.operand_types.iter().map(type_rule)),
            list_field("result_types", format.result_types.iter().map(type_rule)),
            list_field("elided", format.elided.iter().copied().map(number)),
            list_field("directives", directives),
        ];
        let name = format_ident!("FORMAT_{}", header.rust);
        self.table(quote!(static #name: Format = Format { #(#fields)* ..Format::EMPTY };));
        Some(quote!(format: Some(&#name),))
    }
}

fn var(var: &Var) -> TokenStream {
    let (name, index) = match *var {
        Var::Operand(index) => (quote!(Operand), index),
        Var::OperandTypes(index) => (quote!(OperandTypes), index),
        Var::ResultTypes(index) => (quote!(ResultTypes), index),
        Var::Slot(index) => (quote!(Slot), index),
        Var::Region(index) => (quote!(Region), index),
        Var::Successor(index) => (quote!(Successor), index),
        whole => {
            let whole = variant(whole);
            return quote!(Var::#whole);
        }
    };
    let index = number(index);
    quote!(Var::#name(#index))
}

fn list<T>(items: &[T], tokens: fn(&T) -> TokenStream) -> TokenStream {
    let items = items.iter().map(tokens);
    quote!(&[#(#items),*])
}

fn element(of: &Element) -> TokenStream {
    let call = |name: TokenStream, arguments: &[TokenStream]| quote!(Element::#name(#(#arguments),*));
    let index = |index: &usize| {
        let index = number(*index);
        quote!(#index)
    };
    match of {
        Element::Literal(text) => quote!(Element::Literal(#text)),
        Element::Space => quote!(Element::Space),
        Element::Newline => quote!(Element::Newline),
        Element::AttrDict => quote!(Element::AttrDict),
        Element::AttrDictWithKeyword => quote!(Element::AttrDictWithKeyword),
        Element::PropDict => quote!(Element::PropDict),
        Element::Var(of) => call(quote!(Var), &[var(of)]),
        Element::Qualified(of) => call(quote!(Qualified), &[var(of)]),
        Element::StrippedType(of, name) => call(quote!(StrippedType), &[var(of), quote!(#name)]),
        Element::FunctionalType(inputs, results) => call(quote!(FunctionalType), &[var(inputs), var(results)]),
        Element::Flag(slot) => call(quote!(Flag), &[index(slot)]),
        Element::Params(slots) => call(quote!(Params), &[list(slots, index)]),
        Element::Custom(position, arguments) => call(quote!(Custom), &[index(position), list(arguments, argument)]),
        Element::Optional { anchor, inverted, then, otherwise } => {
            let (anchor, then, otherwise) = (list(anchor, var), list(then, element), list(otherwise, element));
            quote!(Element::Optional(&Group { anchor: #anchor, inverted: #inverted, then: #then, otherwise: #otherwise }))
        }
        Element::OiList(clauses) => {
            let clause = |(anchor, elements): &(Vec<Var>, Vec<Element>)| {
                let (anchor, elements) = (list(anchor, var), list(elements, element));
                quote!(Clause { anchor: #anchor, elements: #elements })
            };
            call(quote!(OiList), &[list(clauses, clause)])
        }
        Element::Struct(fields) => {
            let field = |(slot, value): &(usize, Element)| {
                let (slot, value) = (number(*slot), element(value));
                quote!((#slot, #value))
            };
            call(quote!(Struct), &[list(fields, field)])
        }
    }
}

fn argument(argument: &Argument) -> TokenStream {
    let (name, value) = match argument {
        Argument::Bound(of) => (quote!(Bound), var(of)),
        Argument::Ref(of) => (quote!(Ref), var(of)),
        Argument::Text(text) => (quote!(Text), quote!(#text)),
    };
    quote!(Argument::#name(#value))
}
