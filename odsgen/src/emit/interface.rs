//! An interface: the struct to cast to, the trait to implement, and the table between them.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::docs::Style;
use super::tokens::{docs, path};
use super::{File, docs as text, markdown};
use crate::ods::model::{Base, Interface, Method, MethodHead, Subject, Verifier, VerifierBody};

/// What the parts of one interface have in common.
struct Names<'a> {
    item: &'a Interface,
    handle: Ident,
    implemented: Ident,
    raw: TokenStream,
}

impl File<'_> {
    pub(super) fn interface(&mut self, item: &Interface) {
        let export =
            if item.subject == Subject::Dialect { Self::export_softly } else { Self::export };
        let handle = export(self, &item.header.rust);
        let implemented = export(self, &item.trait_name);
        let (name, raw) = (&item.header.name, item.subject.rust());
        let mut lines = text::interface(item, Style::Rustdoc);
        lines.extend([String::new(), format!("To have it, implement [`{implemented}`].")]);
        self.define("handle", &lines, quote!(#handle(#raw)));
        let names = Names { item, handle, implemented, raw };
        self.item(names.declaration());
        let Names { handle, raw, .. } = &names;
        let bases = item.bases.iter().filter(|_| item.needs_bases).map(|base| path(&base.path));
        let table = names.table();
        let methods = names.methods();
        let implicit = names.implicit();
        let inherited = item.bases.iter().map(|base| names.inherited(base));
        let check = match &item.verifier {
            Some(verifier) => names.check(verifier),
            None => quote!(rt::schema::Hook::marker("")),
        };
        self.item(quote! {
            const _: () = {
                #table
                impl rt::schema::Interface for #handle {
                    type Raw = #raw;
                    const CHECK: rt::schema::Hook = #check;
                    fn is_table(hook: &rt::schema::Hook) -> bool {
                        hook.table::<__Table>().is_some()
                    }
                    fn is_implemented(cx: &rt::Context, raw: #raw) -> bool {
                        rt::schema::Subject::table::<__Table>(raw, cx).is_some()
                    }
                }
                impl rt::Cast<#raw> for #handle {
                    const NAME: &'static str = #name;
                    const GOES_BY_KIND: bool = true;
                    fn cast(cx: &rt::Context, raw: #raw) -> Option<Self> {
                        let has_all = <Self as rt::schema::Interface>::is_implemented(cx, raw)
                            #(&& <#bases as rt::schema::Interface>::is_implemented(cx, raw))*;
                        has_all.then_some(Self(raw))
                    }
                }
                #methods
                #(#inherited)*
                #implicit
            };
        });
    }
}

pub(super) fn method_docs(method: &Method) -> TokenStream {
    let mut lines = Vec::new();
    markdown::push_text(&mut lines, &method.description);
    if lines.is_empty() {
        lines.push("A method of the interface.".to_owned());
    }
    docs(lines)
}

impl Names<'_> {
    fn declaration(&self) -> TokenStream {
        let Names { handle, implemented, raw, item } = self;
        let methods = item.methods.iter().map(|method| {
            let docs = method_docs(method);
            let head = method.head.declaration();
            match &method.default {
                Some(body) => quote!(#docs #head { #body }),
                None => quote!(#docs #head;),
            }
        });
        let doc = format!("Implement this to give [`{handle}`] to a definition.");
        let missing = format!("`{{Self}}` has `{handle}`: write `impl {implemented} for {{Self}}`");
        let note = "`odsgen --report FILE.td` prints the signatures";
        let advice = quote!(message = #missing, label = "defined here", note = #note);
        quote! {
            #[doc = #doc]
            #[diagnostic::on_unimplemented(#advice)]
            pub trait #implemented: rt::schema::Wraps<#raw> + Into<#raw> { #(#methods)* }
        }
    }

    /// A pointer for each method, and their values for each type that implements the trait.
    fn table(&self) -> TokenStream {
        let Names { handle, implemented, raw, item } = self;
        let heads = || item.methods.iter().map(|method| &method.head);
        let fields = heads().map(|MethodHead { name, lifetimes, parameters, result, .. }| {
            let binder = (!lifetimes.is_empty()).then(|| quote!(for #lifetimes));
            let types = parameters.iter().map(|(_, ty)| ty);
            quote!(#name: #binder fn(#raw #(, #types)*) #result)
        });
        let values = heads().map(|head| {
            let (name, arguments) = (&head.name, head.arguments());
            let receiver = (!head.is_static).then(|| quote!(__T::wrap(__raw),));
            quote!(#name: |__raw, #arguments| <__T as #implemented>::#name(#receiver #arguments))
        });
        let name = &item.header.name;
        quote! {
            struct __Table { #(#fields,)* }
            impl<__T: #implemented> rt::schema::HookFor<__T> for #handle {
                const HOOK: rt::schema::Hook = rt::schema::Hook {
                    name: #name,
                    table: Some(&__Table { #(#values,)* }),
                };
                const CHECK: rt::schema::Hook = <Self as rt::schema::Interface>::CHECK;
            }
        }
    }

    /// The struct's methods, which call through the table.
    fn methods(&self) -> TokenStream {
        let handle = &self.handle;
        let missing = format!("`{}` is implemented", self.implemented);
        let methods = self.item.methods.iter().map(|method| {
            let docs = method_docs(method);
            let head = method.head.with_receiver(true);
            let (name, arguments) = (&method.head.name, method.head.arguments());
            quote! {
                #docs
                #[inline]
                pub #head {
                    let __table = rt::schema::Subject::table::<__Table>(self.0, cx);
                    (__table.expect(#missing).#name)(self.0, #arguments)
                }
            }
        });
        quote!(impl #handle { #(#methods)* })
    }

    fn inherited(&self, base: &Base) -> TokenStream {
        let Names { handle, raw, .. } = self;
        let base_handle = path(&base.path);
        let methods = base.methods.iter().map(|method| {
            let docs = method_docs(method);
            let head = method.head.with_receiver(true);
            let (name, arguments) = (&method.head.name, method.head.arguments());
            quote!(#docs #[inline] pub #head { #base_handle::from(self).#name(#arguments) })
        });
        quote! {
            impl From<#handle> for #base_handle {
                fn from(derived: #handle) -> Self { rt::schema::Wraps::<#raw>::wrap(derived.0) }
            }
            impl #handle { #(#methods)* }
        }
    }

    /// The table for a definition with no `impl`, if each method has a default.
    fn implicit(&self) -> Option<TokenStream> {
        let Names { handle, implemented, raw, item } = self;
        if item.methods.is_empty() || item.methods.iter().any(|method| method.default.is_none()) {
            return None;
        }
        Some(quote!(rt::define_defaults!(#handle, #implemented, #raw);))
    }

    fn check(&self, verifier: &Verifier) -> TokenStream {
        let handle = &self.handle;
        let place = &self.item.header.place;
        let key = quote!(rt::hooks::VerifyHook);
        let body = match &verifier.body {
            VerifierBody::Translated(body) => body.clone(),
            VerifierBody::Hook { is_optional: true } => quote! {
                use rt::schema::Missing;
                let hook = rt::schema::Optional::<#key, #handle>::HOOK;
                rt::schema::verify_as::<#handle>(cx, subject, hook)
            },
            VerifierBody::Hook { is_optional: false } => quote! {
                let hook = rt::schema::Hook::required::<#key, #handle>(#place);
                rt::schema::verify_as::<#handle>(cx, subject, hook)
            },
        };
        let after_regions = verifier.after_regions;
        quote! {
            rt::schema::Hook {
                name: "",
                table: Some(&rt::schema::InterfaceCheck {
                    after_regions: #after_regions,
                    verify: |subject, cx| { #body },
                }),
            }
        }
    }
}
