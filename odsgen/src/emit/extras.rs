//! The custom builders and derived attributes of an op, a type or an attribute.

use quote::quote;

use super::File;
use super::interface::method_docs;
use crate::ods::model::{Extras, Header, Method};
use crate::ods::names::ident;

impl File<'_> {
    pub(super) fn extras(&mut self, header: &Header) {
        let Extras { provided, provided_trait, hooks, .. } = &header.extras;
        let rust = ident(&header.rust);
        let definitions = provided.iter().map(|method| {
            let (head, body) = (method.head.declaration(), &method.default);
            quote!(#head { #body })
        });
        if let Some(name) = provided_trait {
            let doc = format!("What is translated of the C++ of [`{rust}`].");
            let name = self.declare_trait(name, &doc, quote!(), provided);
            self.item(quote!(impl #name for #rust { #(#definitions)* }));
        } else if !provided.is_empty() {
            let docs = provided.iter().map(method_docs);
            self.item(quote!(impl #rust { #(#docs #[inline] pub #definitions)* }));
        }
        if !hooks.is_empty() {
            self.extra_hooks(header);
        }
    }

    fn extra_hooks(&mut self, header: &Header) {
        let Extras { hooks, hooks_trait, is_required, .. } = &header.extras;
        let rust = ident(&header.rust);
        let doc = format!("Implement this on [`{rust}`], for the C++ that has no translation.");
        let missing = format!(
            "`{}` ({}) has C++ builders or derived attributes: write `impl {hooks_trait} for \
             {rust}`",
            header.name, header.place
        );
        let missing = missing.replace('{', "{{").replace('}', "}}");
        let advice = quote!(#[diagnostic::on_unimplemented(message = #missing)]);
        let name = self.declare_trait(hooks_trait, &doc, advice, hooks);
        if !is_required {
            return;
        }
        // One bound for all of them, so that a missing `impl` is one error.
        let calls = hooks.iter().map(|method| {
            let docs = method_docs(method);
            let head = method.head.declaration();
            let (function, arguments) = (&method.head.name, method.head.arguments());
            let receiver = (!method.head.is_static).then(|| quote!(self,));
            quote! {
                #docs
                pub #head where for<'__any> Self: #name {
                    <Self as #name>::#function(#receiver #arguments)
                }
            }
        });
        self.item(quote! {
            impl #rust { #(#calls)* }
            const _: () = {
                const fn required<T: #name>() {}
                required::<#rust>()
            };
        });
    }

    fn declare_trait(
        &mut self,
        name: &str,
        doc: &str,
        attributes: proc_macro2::TokenStream,
        methods: &[Method],
    ) -> proc_macro2::Ident {
        let name = self.export_softly(name);
        let docs = methods.iter().map(method_docs);
        let heads = methods.iter().map(|method| method.head.declaration());
        self.item(quote! {
            #[doc = #doc]
            #attributes
            pub trait #name: ::core::marker::Sized { #(#docs #heads;)* }
        });
        name
    }
}
