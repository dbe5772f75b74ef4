//! Methods that are declared in Rust, with `RustMethod`.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::{Parse, ParseStream, Parser};

use super::Declared;
use crate::ods::Reader;
use crate::ods::model::{Method, MethodHead};
use crate::tablegen::Record;

/// The first `Self` or `impl` in `tokens`.
fn open_type(tokens: TokenStream) -> Option<proc_macro2::Ident> {
    tokens.into_iter().find_map(|token| match token {
        TokenTree::Ident(word) if word == "Self" || word == "impl" => Some(word),
        TokenTree::Group(group) => open_type(group.stream()),
        _ => None,
    })
}

/// Reads a signature that can be called through a table of function pointers.
pub(in crate::ods) fn parse_head(input: ParseStream) -> syn::Result<MethodHead> {
    let refuse = |at: &dyn ToTokens, message: &str| Err(syn::Error::new_spanned(at, message));
    if !input.peek(syn::Token![fn]) {
        return Err(input.error("expected `fn`"));
    }
    let signature = syn::Signature::parse(input)?;
    let generics = &signature.generics;
    let is_lifetime = |parameter: &_| matches!(parameter, syn::GenericParam::Lifetime(_));
    if !generics.params.iter().all(is_lifetime) || generics.where_clause.is_some() {
        return refuse(&signature.ident, "a method of an interface can only have lifetimes");
    }
    if let Some(word) = open_type(signature.to_token_stream()) {
        return refuse(&word, "a method of an interface has one signature for all who have it");
    }
    let mut is_static = true;
    let mut parameters = Vec::new();
    for parameter in &signature.inputs {
        match parameter {
            syn::FnArg::Receiver(receiver) if receiver.to_token_stream().to_string() == "self" => {
                is_static = false;
            }
            syn::FnArg::Receiver(receiver) => return refuse(receiver, "expected a plain `self`"),
            syn::FnArg::Typed(typed) => match &*typed.pat {
                syn::Pat::Ident(name) => {
                    parameters.push((name.ident.clone(), typed.ty.to_token_stream()));
                }
                other => return refuse(other, "expected the name of a parameter"),
            },
        }
    }
    if parameters.first().is_none_or(|(name, _)| name != "cx") {
        let message = "the first parameter must be `cx: &Context` or `cx: &mut Rewriter`";
        return refuse(&signature.ident, message);
    }
    let lifetimes = quote!(#generics);
    let result = signature.output.to_token_stream();
    Ok(MethodHead { name: signature.ident, lifetimes, is_static, parameters, result })
}

impl<'r> Reader<'r> {
    pub(super) fn rust_method(
        &mut self,
        record: Record<'r>,
        earlier: &[Declared],
    ) -> Option<Declared<'r>> {
        let tokens = self.rust(record, "rustSignature", |input| parse_head(input).map(drop))?;
        let head = parse_head.parse2(tokens).ok()?;
        if let Some(first) = earlier.iter().find(|other| other.method.head.name == head.name) {
            let error = record.error(format!("the method `{}` is declared twice", head.name));
            self.error(error.secondary(first.record.span(), "the first one"));
            return None;
        }
        let has_default = record.string("rustDefault").is_some_and(|code| !code.is_empty());
        let default = has_default.then(|| self.rust_statements(record, "rustDefault")).flatten();
        let description = record.string("description").unwrap_or("").to_owned();
        let is_provided = default.is_some();
        let method = Method { description, head, default };
        Some(Declared { record, name: "", shape: None, is_provided, method })
    }
}
