//! The builder of an op: a typed front for the runtime's `Draft`.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::File;
use super::op::passed_group;
use super::tokens::{Taken, method, number, table_name};
use super::values::{Usage, rust_type};
use crate::ods::model::{Arity, Member, Op, Role};
use crate::ods::names::ident;

pub(super) struct Builder {
    pub items: TokenStream,
    name: Ident,
    parameters: Vec<Ident>,
    types: Vec<TokenStream>,
}

impl Builder {
    /// The function of the op's struct that starts its builder.
    pub fn shortcut(&self, function: Ident) -> TokenStream {
        let Builder { name, parameters, types, .. } = self;
        method(
            "Starts a new op from the parts that it must have.",
            quote!(#function(#(#parameters: #types),*) -> #name { #name::new(#(#parameters),*) }),
        )
    }
}

impl File<'_> {
    pub(super) fn builder(&mut self, op: &Op) -> Builder {
        let shape = &op.shape;
        let name = self.export(&op.builder);
        let table = table_name(&op.header);
        let (results, others): (Vec<_>, Vec<_>) =
            shape.members().partition(|(member, _)| matches!(member, Member::Result(_)));
        let mut parameter_names = Taken::default();
        let mut setter_names = Taken::of(["new", "at", "build"]);
        let mut parameters = Vec::new();
        let mut types = Vec::new();
        let mut steps = Vec::new();
        let mut setters = Vec::new();
        for (member, member_name) in
            results.into_iter().filter(|_| !op.infers_results).chain(others)
        {
            let arity = shape.arity(member);
            let stem = match (member, member_name.stem.as_str()) {
                (Member::Attr(slot), _) if shape.attrs[slot].role == Role::Sizes => continue,
                (Member::Region(_), _) if arity == Arity::One => continue,
                (Member::Result(_), "") if shape.results.len() == 1 => "result".to_owned(),
                (_, "") => format!("{}_{}", member.noun(), member.index()),
                (_, stem) => stem.to_owned(),
            };
            let stem = match member {
                Member::Result(_) => {
                    format!("{stem}_type{}", if arity.is_list() { "s" } else { "" })
                }
                Member::Region(_) => format!("{stem}_count"),
                _ => stem,
            };
            let value = if arity == Arity::One {
                parameter_names.claim_near(&stem)
            } else {
                ident("value")
            };
            let (ty, step) = step(op, member, &value);
            if arity == Arity::One {
                parameters.push(value);
                types.push(ty);
                steps.push(step);
            } else {
                let setter = setter_names.claim_near(&stem);
                let doc = format!("Sets `{stem}`.");
                let rest = quote!(#setter(self, value: #ty) -> Self { Self(self.0.#step) });
                setters.push(method(&doc, rest));
            }
        }
        let infers = op.infers_results;
        let items = quote! {
            impl #name {
                #[doc = "Starts from the parts that the op must have."]
                #[inline]
                pub fn new(#(#parameters: #types),*) -> Self {
                    Self(rt::schema::Draft::new(&tables::#table, #infers) #(.#steps)*)
                }
                #(#setters)*
            }
        };
        Builder { items, name, parameters, types }
    }
}

/// The type that a builder takes for `member`, and the call that gives it to the draft.
fn step(op: &Op, member: Member, value: &Ident) -> (TokenStream, TokenStream) {
    let index = number(member.index());
    // What is optional is left out by not calling its setter.
    let arity = Some(op.shape.arity(member))
        .filter(|arity| *arity != Arity::Optional)
        .unwrap_or(Arity::One);
    let (method, one) = match member {
        Member::Attr(slot) => {
            return (
                rust_type(&op.shape.attrs[slot].repr, Usage::Passed),
                quote!(slot(#index, &#value)),
            );
        }
        Member::Region(_) => return (quote!(usize), quote!(variadic_regions(#value))),
        Member::Operand(_) if matches!(arity, Arity::Nested(_)) => {
            (quote!(nested_operands), quote!(rt::Value))
        }
        Member::Operand(_) => (quote!(operands), quote!(rt::Value)),
        Member::Result(_) => (quote!(results), quote!(rt::Type)),
        Member::Successor(_) => (quote!(successors), quote!(rt::Block)),
    };
    let (ty, values) = passed_group(arity, one, value);
    (ty, quote!(#method(#index, #values)))
}
