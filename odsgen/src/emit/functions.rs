//! The constraints and functions that a file's tables share.

use quote::quote;

use super::File;
use super::tokens::{path, path_from_tables, variant};
use super::values::{Usage, rust_type, storage};
use crate::ods::model::{ConstraintId, FunctionId, Repr, Signature};

impl File<'_> {
    pub(super) fn functions(&mut self) {
        let model = self.model;
        for (index, constraint) in model.constraints.iter().enumerate() {
            let (name, subject) = (ConstraintId(index), variant(constraint.subject));
            let (summary, test) = (&constraint.summary, constraint.test);
            self.table(quote!(const #name: Constraint<rt::#subject> = Constraint { summary: #summary, test: #test };));
        }
        for (index, function) in model.functions.iter().enumerate() {
            let body = &function.body;
            let (subject, result, body) = match &function.signature {
                Signature::Test(subject) => {
                    let subject = variant(subject);
                    (Some(quote!(rt::#subject)), quote!(bool), body.clone())
                }
                Signature::TestStored(repr) => {
                    let value = match repr {
                        Repr::Rust(item) => {
                            let item = path_from_tables(item);
                            quote!(<#item as rt::Parameter>::from_attr(cx, subject))
                        }
                        _ => {
                            let ty = rust_type(repr, Usage::InTables);
                            quote!(subject.read::<#ty>(cx))
                        }
                    };
                    (
                        Some(quote!(rt::Attr)),
                        quote!(bool),
                        quote!(if #value.is_none() { return false; } #body),
                    )
                }
                Signature::SelfType => {
                    (Some(quote!(rt::Attr)), quote!(Option<rt::Type>), body.clone())
                }
                Signature::MakeType => (None, quote!(Option<rt::Type>), body.clone()),
                Signature::MakeAttr(repr) => {
                    let storage = path(&storage(repr));
                    (
                        None,
                        quote!(Option<rt::Attr>),
                        quote!(let value = || -> Option<_> { #body }; #storage.store(cx, &value()?)),
                    )
                }
                Signature::MapTypes { from_all: false, to_all: false } => {
                    (Some(quote!(rt::Type)), quote!(Option<rt::Type>), body.clone())
                }
                Signature::MapTypes { from_all, to_all } => {
                    let first = (!from_all).then(|| quote!(let subject = *subject.first()?;));
                    let body = if *to_all {
                        body.clone()
                    } else {
                        quote!(let one = || -> Option<rt::Type> { #body }; Some(vec![one()?]))
                    };
                    (Some(quote!(&[rt::Type])), quote!(Option<Vec<rt::Type>>), quote!(#first #body))
                }
            };
            // An imported check whose hook is not written passes, and the report says so.
            let is_test =
                matches!(function.signature, Signature::Test(_) | Signature::TestStored(_));
            let without = if is_test { quote!(true) } else { quote!(None) };
            let guards = function
                .helpers
                .iter()
                .filter(|_| model.import)
                .map(|&helper| path(&self.helper_hook(helper)));
            let (name, subject) = (FunctionId(index), subject.map(|ty| quote!(, subject: #ty)));
            let function = quote! {
                fn #name(cx: &rt::Context #subject) -> #result {
                    #(if #guards.table.is_none() { return #without; })*
                    #body
                }
            };
            self.table(function);
        }
    }
}
