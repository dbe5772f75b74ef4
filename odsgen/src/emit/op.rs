//! The struct of an op, with its accessors and setters.

use proc_macro2::{Delimiter, Group, TokenStream};
use quote::quote;

use super::tokens::{Taken, method, number};
use super::values::{Usage, read, slot_type};
use super::{File, docs as text};
use crate::ods::model::{Arity, Member, Op, OpShape, Presence, Role};
use crate::ods::names;

impl File<'_> {
    pub(super) fn op(&mut self, op: &Op) {
        let (header, shape) = (&op.header, &op.shape);
        let rust = self.newtype("op", header, &text::op(op, text::Style::Rustdoc));
        // The names in the definition come first. A method whose name one of them takes is left
        // out.
        let mut taken = Taken::of(shape.members().map(|(_, name)| name.stem.as_str()));
        let mut methods = TokenStream::new();
        let builder = self.builder(op);
        if let Some(name) = taken.claim("builder") {
            methods.extend(builder.shortcut(name));
        }
        for (member, name) in shape.members() {
            let (doc, summary) = shape.text(member);
            let accessor = match name.stem.as_str() {
                "" if member == Member::Result(0)
                    && shape.results.len() == 1
                    && shape.arity(member) == Arity::One =>
                {
                    taken.claim("result")
                }
                "" => None,
                stem => Some(names::ident(&names::escape(stem))),
            };
            let Some(accessor) = accessor else { continue };
            let doc = text::member(member.noun(), &name.text, doc, summary);
            let (ty, value) = getter(shape, member);
            methods.extend([method(
                &doc,
                quote!(#accessor(self, cx: &rt::Context) -> #ty { #value }),
            )]);
            if let Some((ty, value)) = raw_getter(shape, member)
                && let Some(raw) = taken.claim(&format!("{}_attr", name.stem))
            {
                let doc = format!("The attribute that is stored for `{}`.", name.text);
                methods
                    .extend([method(&doc, quote!(#raw(self, cx: &rt::Context) -> #ty { #value }))]);
            }
            if let Some((ty, body)) = setter(shape, member)
                && let Some(set) = taken.claim(&format!("set_{}", name.stem))
            {
                let doc = format!("Sets `{}`.", name.text);
                let rest = quote!(#set(self, cx: &mut rt::Rewriter, value: #ty) { #body });
                methods.extend([method(&doc, rest)]);
            }
        }
        let methods = Group::new(Delimiter::Brace, methods);
        self.item(quote!(impl #rust #methods));
        let doc = format!("Builds a [`{rust}`].");
        let name = names::ident(&op.builder);
        self.define("builder", &[doc], quote!(#name for #rust));
        self.item(builder.items);
        self.extras(header);
        self.transform(op);
        self.op_table(op);
    }
}

/// The type of a group of `one`, and the slice of them in a variable `value` of that type.
pub(super) fn passed_group(
    arity: Arity,
    one: TokenStream,
    value: &impl quote::ToTokens,
) -> (TokenStream, TokenStream) {
    match arity {
        Arity::One => (one, quote!(&[#value])),
        Arity::Optional => (quote!(Option<#one>), quote!(#value.as_slice())),
        Arity::Variadic => (quote!(&[#one]), quote!(#value)),
        Arity::Nested(_) => (quote!(&[&[#one]]), quote!(#value)),
    }
}

fn getter(shape: &OpShape, member: Member) -> (TokenStream, TokenStream) {
    let index = number(member.index());
    let (one, group) = match member {
        Member::Operand(_) => (quote!(rt::Value), quote!(self.0.operand_group(cx, #index))),
        Member::Result(_) => (quote!(rt::Value), quote!(self.0.result_group(cx, #index))),
        Member::Region(_) => (quote!(rt::Region), quote!(self.0.region_group(cx, #index))),
        Member::Successor(_) => (quote!(rt::Block), quote!(self.0.successor_group(cx, #index))),
        Member::Attr(slot) => {
            let slot = &shape.attrs[slot];
            return (
                slot_type(slot, Usage::Returned),
                read(slot, quote!(self.0.slot_or_default(cx, #index))),
            );
        }
    };
    match shape.arity(member) {
        Arity::One => (one, quote!(#group[0])),
        Arity::Optional => (quote!(Option<#one>), quote!(#group.first().copied())),
        Arity::Variadic => (quote!(&[#one]), group),
        Arity::Nested(_) => (quote!(Vec<&[#one]>), quote!(self.0.operand_subgroups(cx, #index))),
    }
}

fn raw_getter(shape: &OpShape, member: Member) -> Option<(TokenStream, TokenStream)> {
    let Member::Attr(index) = member else { return None };
    let slot = &shape.attrs[index];
    let index = number(index);
    Some(match slot.presence {
        Presence::Optional => (quote!(Option<rt::Attr>), quote!(self.0.slot(cx, #index))),
        _ => (
            quote!(rt::Attr),
            quote!(self.0.slot_or_default(cx, #index).expect(rt::schema::VERIFIED)),
        ),
    })
}

fn setter(shape: &OpShape, member: Member) -> Option<(TokenStream, TokenStream)> {
    let index = number(member.index());
    let arity = shape.arity(member);
    Some(match member {
        Member::Operand(_) => {
            let (ty, values) = passed_group(arity, quote!(rt::Value), &quote!(value));
            let set = if let Arity::Nested(_) = arity {
                quote!(set_operand_subgroups)
            } else {
                quote!(set_operand_group)
            };
            (ty, quote!(cx.#set(self.0, #index, #values)))
        }
        Member::Attr(slot) if shape.attrs[slot].role != Role::Sizes => {
            (slot_type(&shape.attrs[slot], Usage::Passed), quote!(cx.store(self.0, #index, &value)))
        }
        Member::Successor(_) if arity == Arity::One => {
            (quote!(rt::Block), quote!(cx.set_successor(self.0, #index, value)))
        }
        _ => return None,
    })
}
