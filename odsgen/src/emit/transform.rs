//! What a transform op's body gets and returns, and the body itself if the definition holds it.

use quote::quote;

use super::tokens::Taken;
use super::{File, docs as text, layout::VERBATIM};
use crate::ods::model::{Arity, Op, Payload, Style};
use crate::ods::names::ident;

impl File<'_> {
    pub(super) fn transform(&mut self, op: &Op) {
        let Some(transform) = &op.transform else { return };
        let rust = ident(&op.header.rust);
        let results = &op.shape.results;
        let context = if transform.rewrites { quote!(rt::Rewriter) } else { quote!(rt::Reader) };
        let mut returned = quote!(());
        let mut puts = Vec::new();
        if let Some(name) = &transform.results {
            let mut taken = Taken::default();
            let mut fields = Vec::new();
            for (index, result) in results.iter().enumerate() {
                let name = match result.name.stem.as_str() {
                    "" if results.len() == 1 => taken.claim_near("result"),
                    "" => taken.claim_near(&format!("result_{index}")),
                    stem => taken.claim_near(stem),
                };
                let ty = match (result.payload, transform.style == Style::Each) {
                    (Payload::Ops, true) => quote!(rt::Op),
                    (Payload::Values, true) => quote!(rt::Value),
                    (Payload::Params, true) => quote!(rt::Attr),
                    (Payload::Unknown, true) => quote!(rt::transform::Entity),
                    (Payload::Ops, false) => quote!(Vec<rt::Op>),
                    (Payload::Values, false) => quote!(Vec<rt::Value>),
                    (Payload::Params, false) => quote!(Vec<rt::Attr>),
                    (Payload::Unknown, false) => quote!(rt::transform::Payload),
                };
                let (ty, put) = match result.arity {
                    Arity::One => (ty, quote!(push)),
                    Arity::Optional => (quote!(Option<#ty>), quote!(extend)),
                    _ => (quote!(Vec<#ty>), quote!(extend)),
                };
                let doc = text::member("result", &result.name.text, &result.doc, "");
                fields.push(quote!(#[doc = #doc] pub #name: #ty,));
                puts.push(quote!(out.#put(results.#name);));
            }
            let name = self.export(name);
            let doc = format!("What the body of [`{}`] returns.", op.header.rust);
            self.item(
                quote!(#[doc = #doc] #[derive(Clone, Debug)] pub struct #name { #(#fields)* }),
            );
            returned = quote!(#name);
        }
        self.item(quote! {
            impl rt::transform::TransformOp for #rust {
                type Context<'a> = #context<'a>;
                type Results = #returned;
                #[inline]
                fn context<'r, 'a>(cx: &'r mut rt::Rewriter<'a>) -> &'r mut #context<'a> { cx }
                fn put(results: #returned, out: &mut rt::transform::Results) { #(#puts)* }
            }
        });
        let Some(inline) = &transform.inline else { return };
        let target = &inline.target;
        let outcome = quote!(rt::transform::Outcome);
        let (implemented, head) = match transform.style {
            Style::Each => {
                let head = quote! {
                    type Target = #target;
                    fn apply_to_one(self, cx: &mut #context, target: #target) -> #outcome<#returned>
                };
                (quote!(ApplyToOne), head)
            }
            Style::Untyped => {
                let results = quote!(results: &mut rt::transform::Results);
                let head = quote!(fn apply(self, cx: &mut #context, #results) -> #outcome);
                (quote!(ApplyUntyped), head)
            }
            _ => (quote!(Apply), quote!(fn apply(self, cx: &mut #context) -> #outcome<#returned>)),
        };
        let item = quote! {
            const _: () = {
                use rt::prelude::*;
                impl rt::transform::#implemented for self::#rust { #head { #VERBATIM } }
            };
        };
        self.item_with_source(item, &op.header.place, &inline.body);
    }
}
