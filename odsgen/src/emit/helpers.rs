//! The traits that are implemented on `Helpers`: C++ functions, custom directives, and the syntax
//! of C++ values.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::rules::hook_signature;
use super::tokens::{Taken, docs, number, path};
use super::{File, markdown};
use crate::cpp::CppType;
use crate::ods::model::{
    Arity, DirectiveArgument, Edition, Helper, HelperId, HelperKind, Part, helper_ident, holds_str,
    missing_ident, rust_type,
};
use crate::ods::names::{self, ident};

/// The `Helpers` that implements a helper, as seen from the module of tables.
fn owner(helper: &Helper) -> TokenStream {
    let module = path(helper.module.as_deref().unwrap_or("super"));
    quote!(#module::Helpers)
}

/// The parameters and result of a function that takes the context first, and the arguments that
/// pass them on.
fn function_signature(arguments: &[CppType], result: &CppType) -> (TokenStream, TokenStream) {
    let (lifetime, generics) =
        if holds_str(result) { (quote!('a), quote!(<'a>)) } else { Default::default() };
    let names: Vec<_> =
        (0..arguments.len()).map(|index| format_ident!("argument_{index}")).collect();
    let types = arguments.iter().map(|ty| rust_type(ty, true, &quote!()));
    let result = rust_type(result, false, &lifetime);
    (
        quote!(#generics(cx: &#lifetime rt::Context #(, #names: #types)*) -> #result),
        quote!((cx #(, #names)*)),
    )
}

/// The methods of a helper's trait, each with its documentation.
pub(super) fn methods(helper: &Helper) -> Vec<(&'static str, TokenStream)> {
    match &helper.kind {
        HelperKind::Function { arguments, result } => {
            let (name, (signature, _)) =
                (ident(&names::method(&helper.rust)), function_signature(arguments, result));
            vec![(
                "Does what the C++ does. The receiver of a method is its first argument.",
                quote!(fn #name #signature),
            )]
        }
        HelperKind::Directive { arguments, in_op } => {
            let mut taken = Taken::of(["parser", "printer", "op"]);
            let names: Vec<Ident> =
                helper.names.iter().map(|name| taken.claim_near(name)).collect();
            let named = || names.iter().zip(arguments);
            let parameter = |(name, argument): (&Ident, &DirectiveArgument),
                             operand: TokenStream| {
                let ty = directive_type(argument, &operand, true);
                quote!(#name: #ty)
            };
            let given = named()
                .filter(|(_, argument)| !argument.is_bound)
                .map(|pair| parameter(pair, quote!(rt::text::Operand)));
            let bound = arguments.iter().filter(|argument| argument.is_bound);
            let parsed = tuple(
                bound
                    .map(|argument| directive_type(argument, &quote!(rt::text::Operand), false))
                    .collect(),
            );
            let op = in_op.then(|| quote!(, op: rt::Op));
            let all = named().map(|pair| parameter(pair, quote!(rt::Value)));
            vec![
                (
                    "Reads the directive, and returns its arguments other than `ref`s and strings.",
                    quote! {
                        fn parse(parser: &mut rt::text::Parser #(, #given)*)
                            -> rt::text::Parsed<#parsed>
                    },
                ),
                (
                    "Writes the directive.",
                    quote!(fn print(printer: &mut rt::text::Printer #op #(, #all)*)),
                ),
            ]
        }
        HelperKind::UntypedDirective => {
            let (text, piece) = (quote!(rt::text), quote!(rt::text::Piece));
            let parse = quote! {
                fn parse(parser: &mut #text::Parser, arguments: &mut [#piece<#text::Operand>])
                    -> #text::Parsed<()>
            };
            let print = quote! {
                fn print(
                    printer: &mut #text::Printer,
                    op: Option<rt::Op>,
                    arguments: &[#piece<rt::Value>]
                )
            };
            vec![
                (
                    "Reads the directive, and sets its arguments other than `ref`s and strings.",
                    parse,
                ),
                ("Writes the directive, in an op or else in a type or an attribute.", print),
            ]
        }
        HelperKind::Syntax => vec![
            (
                "Reads a value, as the attribute that stores it.",
                quote!(fn parse(parser: &mut rt::text::Parser) -> rt::text::Parsed<rt::Attr>),
            ),
            ("Writes a value.", quote!(fn print(printer: &mut rt::text::Printer, value: rt::Attr))),
        ],
        HelperKind::Rule(hook) => {
            let (name, [signature, ..]) =
                (ident(&names::method(&helper.rust)), hook_signature(hook));
            vec![(
                "Does what the C++ does, with `$_self` and `$0` onwards. `None` stops the rule.",
                quote!(fn #name #signature),
            )]
        }
        HelperKind::Inline(_) => Vec::new(),
    }
}

/// One item as itself, and any other number as a tuple.
fn tuple(mut items: Vec<TokenStream>) -> TokenStream {
    if items.len() == 1 { items.remove(0) } else { quote!((#(#items),*)) }
}

fn directive_type(
    argument: &DirectiveArgument,
    operand: &TokenStream,
    borrowed: bool,
) -> TokenStream {
    let one = match argument.part {
        Part::Operand => operand.clone(),
        Part::Type => quote!(rt::Type),
        Part::Attr => quote!(rt::Attr),
        Part::Region => quote!(rt::Region),
        Part::Successor => quote!(rt::Block),
        Part::Dictionary => quote!(rt::NamedAttr),
        Part::Text => quote!(&str),
    };
    let element = if let Arity::Nested(_) = argument.arity { quote!(Vec<#one>) } else { one };
    match argument.arity {
        Arity::One => element,
        Arity::Optional => quote!(Option<#element>),
        _ if borrowed => quote!(&[#element]),
        _ => quote!(Vec<#element>),
    }
}

/// The runtime's table for a directive that `T` implements.
fn directive_table(arguments: &[DirectiveArgument], in_op: bool) -> TokenStream {
    let piece = |(index, argument): (usize, &DirectiveArgument)| {
        let index = number(index);
        match argument.arity {
            Arity::Variadic => quote!(&pieces[#index].get::<Vec<_>>()),
            Arity::Nested(_) => quote!(&pieces[#index].get::<Vec<Vec<_>>>()),
            _ => quote!(pieces[#index].get()),
        }
    };
    let indexed = || arguments.iter().enumerate();
    let given = indexed().filter(|(_, argument)| !argument.is_bound).map(piece);
    let all = indexed().map(piece);
    let bound: Vec<_> =
        indexed().filter(|(_, argument)| argument.is_bound).map(|(index, _)| index).collect();
    let names: Vec<_> = bound.iter().map(|index| format_ident!("parsed_{index}")).collect();
    let pattern = tuple(names.iter().map(|name| quote!(#name)).collect());
    let positions = bound.into_iter().map(number);
    let op = in_op.then(|| quote!(, op.expect("the directive is in the format of an op")));
    quote!(rt::text::Directive {
        parse: |parser, pieces| {
            let #pattern = T::parse(parser #(, #given)*)?;
            #(pieces[#positions] = #names.into();)*
            Ok(())
        },
        print: |printer, op, pieces| T::print(printer #op #(, #all)*),
    })
}

impl File<'_> {
    /// The `Hook` of a helper, within the module of tables.
    pub(super) fn helper_hook(&self, id: HelperId) -> TokenStream {
        let helper = &self.model.helpers[id.0];
        let owner = owner(helper);
        let hook = format_ident!("HOOK_{}", helper.rust);
        quote!(#owner::#hook)
    }

    pub(super) fn helpers(&mut self) {
        let model = self.model;
        let used = model.helpers.iter().enumerate().filter(|(_, helper)| helper.is_used);
        if used.clone().any(|(_, helper)| {
            helper.module.is_none() && !matches!(helper.kind, HelperKind::Inline(_))
        }) {
            let name = self.export("Helpers");
            self.item(quote! {
                #[doc = "Implement on this the hooks that belong to no one op: custom directives"]
                #[doc = "and C++ functions."]
                #[derive(Clone, Copy, Debug)]
                pub struct #name;
            });
        }
        for (index, helper) in used {
            if helper.module.is_none() && !matches!(helper.kind, HelperKind::Inline(_)) {
                self.declare_helper(helper);
            }
            let (signature, passed) = match &helper.kind {
                HelperKind::Function { arguments, result } => function_signature(arguments, result),
                HelperKind::Rule(hook) => {
                    let [signature, _, passed] = hook_signature(hook);
                    (signature, passed)
                }
                _ => continue,
            };
            let name = helper_ident(HelperId(index));
            let owner = owner(helper);
            let call = format_ident!("call_{}", helper.rust);
            self.table(quote!(fn #name #signature { #owner::#call #passed }));
            if model.import {
                let name = missing_ident(HelperId(index));
                let hook = self.helper_hook(HelperId(index));
                self.table(quote!(fn #name() -> bool { #hook.table.is_none() }));
            }
        }
        for predicate in &model.rust_predicates {
            let HelperKind::Inline(arguments) = &model.helpers[predicate.helper.0].kind else {
                continue;
            };
            let name = helper_ident(predicate.helper);
            let body = &predicate.body;
            let types = arguments.iter().map(|ty| rust_type(ty, true, &quote!()));
            self.item(quote!(fn #name(cx: &rt::Context #(, __self: #types)*) -> bool { #body }));
            self.table(quote!(use super::#name;));
        }
    }

    fn declare_helper(&mut self, helper: &Helper) {
        let (place, text) = (&helper.place, &helper.rust);
        let name =
            if helper.is_only_for_rules { self.export_softly(text) } else { self.export(text) };
        let user = markdown::inline(&format!("`{}`, at `{place}`", helper.user));
        let mut lines = vec![format!(
            "Stands for {}, first used by {user}. Implement it on `Helpers`.",
            markdown::inline(&helper.purpose)
        )];
        if !helper.cpp.is_empty() {
            lines.push(String::new());
            markdown::push_verbatim(&mut lines, &markdown::dedent(&helper.cpp));
        }
        let message = format!(
            "`{}` ({place}) needs {}: write `impl {text} for Helpers`",
            helper.user, helper.purpose
        );
        let docs = docs(lines);
        let message = message.replace('{', "{{").replace('}', "}}");
        let (method_docs, methods): (Vec<_>, Vec<_>) = methods(helper).into_iter().unzip();
        self.item(quote! {
            #docs
            #[diagnostic::on_unimplemented(message = #message, label = "not implemented")]
            pub trait #name { #(#[doc = #method_docs] #methods;)* }
        });
        let (key, hook) = (format_ident!("Key_{text}"), format_ident!("HOOK_{text}"));
        let (field, table, call) = match &helper.kind {
            HelperKind::Function { arguments, result } => {
                let (signature, passed) = function_signature(arguments, result);
                let method = ident(&names::method(text));
                let call = format_ident!("call_{text}");
                let types = arguments.iter().map(|ty| rust_type(ty, true, &quote!()));
                let result = rust_type(result, false, &quote!('a));
                let call = quote! {
                    pub(crate) fn #call #signature {
                        (Self::#hook.table::<#key>().expect("the caller checked").0) #passed
                    }
                };
                let field = quote!((for<'a> fn(&'a rt::Context #(, #types)*) -> #result));
                (field, quote!(#key(T::#method)), call)
            }
            HelperKind::Rule(rule_hook) => {
                let [signature, pointer, passed] = hook_signature(rule_hook);
                let method = ident(&names::method(text));
                let call = format_ident!("call_{text}");
                let call = quote! {
                    pub(crate) fn #call #signature { (Self::#hook.table::<#key>()?.0) #passed }
                };
                (quote!((#pointer)), quote!(#key(T::#method)), call)
            }
            HelperKind::Directive { arguments, in_op } => {
                (quote!(), directive_table(arguments, *in_op), quote!())
            }
            HelperKind::UntypedDirective => (
                quote!(),
                quote!(rt::text::Directive { parse: T::parse, print: T::print }),
                quote!(),
            ),
            _ => (quote!(), quote!(ValueHook { parse: T::parse, print: T::print }), quote!()),
        };
        let is_new_to_edition = helper.is_only_for_rules && self.model.edition == Edition::V1;
        let found = match self.model.import || is_new_to_edition {
            true => quote!(Optional::<#key, super::Helpers>::HOOK),
            false => quote!(Hook::required::<#key, super::Helpers>(#place)),
        };
        self.table(quote! {
            struct #key #field;
            impl<T: super::#name> HookFor<T> for #key {
                const HOOK: Hook = Hook { name: #text, table: Some(&#table) };
            }
            impl super::Helpers {
                pub(crate) const #hook: Hook = #found;
                #call
            }
        });
    }
}
