//! What a transform op's body gets and returns, and the body itself if the definition holds it.

use quote::quote;

use super::tokens::Taken;
use super::{File, docs as text, layout};
use crate::ods::model::{Arity, Op, Payload, Style};
use crate::ods::names::ident;

impl File<'_> {
    pub(super) fn transform(&mut self, op: &Op) {
        let Some(transform) = &op.transform else { return };
        let (rust, results) = (ident(&op.header.rust), &op.shape.results);
        let context = if transform.rewrites { quote!(rt::Rewriter) } else { quote!(rt::Reader) };
        let (mut returned, mut puts) = (quote!(()), Vec::new());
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
            let (name, doc) =
                (self.export(name), format!("What the body of [`{}`] returns.", op.header.rust));
            self.item(
                quote!(#[doc = #doc] #[derive(Clone, Debug)] pub struct #name { #(#fields)* }),
            );
            returned = quote!(#name);
        }
        self.item(quote! {
            impl rt::transform::TransformOp for #rust {
                type Context<'a> = #context<'a>;
                type Results = #returned;
                fn context<'r, 'a>(cx: &'r mut rt::Rewriter<'a>) -> &'r mut #context<'a> { cx }
                fn put(results: #returned, out: &mut rt::transform::Results) { #(#puts)* }
            }
        });
        let Some(inline) = &transform.inline else { return };
        let target = &inline.target;
        let (implemented, head) = match transform.style {
            Style::Each => (
                "ApplyToOne",
                quote!(type Target = #target; fn apply_to_one(self, cx: &mut #context, target: #target) -> rt::transform::Outcome<#returned>),
            ),
            Style::Untyped => (
                "ApplyUntyped",
                quote!(fn apply(self, cx: &mut #context, results: &mut rt::transform::Results) -> rt::transform::Outcome),
            ),
            _ => (
                "Apply",
                quote!(fn apply(self, cx: &mut #context) -> rt::transform::Outcome<#returned>),
            ),
        };
        // The body is copied as it is, so that the compiler quotes the author's own lines.
        self.items += &format!(
            "\n    const _: () = {{\n    use rt::prelude::*;\n    impl rt::transform::{implemented} for self::{} {{\n        {} {{\n            // From {:?}.\n{}\n        }}\n    }}\n    }};\n",
            op.header.rust,
            layout::line(head),
            op.header.place,
            inline.body.trim_matches('\n'),
        );
    }
}
