//! The constraints and functions that a file's tables share.

use proc_macro2::TokenStream;
use quote::quote;

use super::File;
use super::tokens::{path_from_tables, variant};
use super::values::{Usage, rust_type, storage};
use crate::ods::model::{ConstraintId, Function, FunctionId, Repr, Signature};

impl File<'_> {
    pub(super) fn functions(&mut self) {
        let model = self.model;
        for (index, constraint) in model.constraints.iter().enumerate() {
            let name = ConstraintId(index);
            let subject = variant(constraint.subject);
            let (summary, test) = (&constraint.summary, constraint.test);
            self.table(quote! {
                const #name: Constraint<rt::#subject> =
                    Constraint { summary: #summary, test: #test };
            });
        }
        for (index, function) in model.functions.iter().enumerate() {
            self.function(FunctionId(index), function);
        }
    }

    fn function(&mut self, name: FunctionId, function: &Function) {
        let (subject, result) = types(&function.signature);
        let subject = subject.map(|ty| quote!(, subject: #ty));
        let body = body(function);
        // An imported check whose hook is not written passes, and the report says so.
        let without = if function.signature.is_test() { quote!(true) } else { quote!(None) };
        let optional = function.helpers.iter().filter(|_| self.model.import);
        let guards = optional.map(|helper| {
            let hook = self.helper_hook(*helper);
            // What is kept as text may be of any class, which the rest cannot tell.
            let is_guarded = !function.unguarded.contains(helper);
            let only_if_opaque = is_guarded.then(|| quote!(&&subject.is_opaque(cx)));
            quote!(#hook.table.is_none() #only_if_opaque)
        });
        let guards: Vec<_> = guards.collect();
        self.table(quote! {
            fn #name(cx: &rt::Context #subject) -> #result {
                #(if #guards { return #without; })*
                #body
            }
        });
    }
}

/// The type of `subject`, if the function has one, and that of its result.
fn types(signature: &Signature) -> (Option<TokenStream>, TokenStream) {
    match signature {
        Signature::Test(subject) => {
            let subject = variant(subject);
            (Some(quote!(rt::#subject)), quote!(bool))
        }
        Signature::TestStored(_) => (Some(quote!(rt::Attr)), quote!(bool)),
        Signature::SelfType => (Some(quote!(rt::Attr)), quote!(Option<rt::Type>)),
        Signature::MakeType => (None, quote!(Option<rt::Type>)),
        Signature::MakeAttr(_) => (None, quote!(Option<rt::Attr>)),
        Signature::MapTypes { from_all: false, to_all: false } => {
            (Some(quote!(rt::Type)), quote!(Option<rt::Type>))
        }
        Signature::MapTypes { .. } => (Some(quote!(&[rt::Type])), quote!(Option<Vec<rt::Type>>)),
    }
}

/// The translated expression, adapted to the function's types.
fn body(function: &Function) -> TokenStream {
    let body = &function.body;
    match &function.signature {
        Signature::TestStored(Repr::Rust(item)) => {
            let item = path_from_tables(item);
            let value = quote!(<#item as rt::Parameter>::from_attr(cx, subject));
            quote!(if #value.is_none() { return false; } #body)
        }
        Signature::TestStored(repr) => {
            let ty = rust_type(repr, Usage::InTables);
            quote!(if subject.read::<#ty>(cx).is_none() { return false; } #body)
        }
        Signature::MakeAttr(repr) => {
            let storage = storage(repr);
            quote!(let value = || -> Option<_> { #body }; #storage.store(cx, &value()?))
        }
        Signature::MapTypes { from_all: false, to_all: true } => {
            quote!(let subject = *subject.first()?; #body)
        }
        Signature::MapTypes { from_all: true, to_all: false } => {
            quote!(let one = || -> Option<rt::Type> { #body }; Some(vec![one()?]))
        }
        _ => body.clone(),
    }
}
