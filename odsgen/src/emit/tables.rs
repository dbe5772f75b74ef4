//! The static tables of ops, and the parts that types and attributes share with them.

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::quote;

use super::File;
use super::tokens::{list_field, number, optional_field, path, path_from_tables, table_name, variant};
use super::values::{dense_storage, is_plain, storage};
use crate::ods::model::{
    Arity, ConstraintId, Effect, Header, HookUse, Member, Need, Op, PartDef, Presence, Resource, Role, Slot, Syntax,
    TypeRule, ValueDef,
};
use crate::ods::names::ident;

impl File<'_> {
    pub(super) fn op_table(&mut self, op: &Op) {
        let (shape, traits) = (&op.shape, &op.traits);
        let known = traits.known.iter().map(|name| Ident::new(name, Span::call_site()));
        let fields = [
            list_field("operands", shape.operands.iter().map(value_def)),
            list_field("results", shape.results.iter().map(value_def)),
            list_field("attributes", shape.attrs.iter().map(|slot| self.slot(slot))),
            list_field("regions", shape.regions.iter().map(part_def)),
            list_field("successors", shape.successors.iter().map(part_def)),
            optional_field("operand_sizes", shape.operand_sizes.map(number)),
            optional_field("result_sizes", shape.result_sizes.map(number)),
            (!traits.known.is_empty()).then(|| quote!(traits: Traits::of(&[#(Trait::#known),*]),)),
            list_field("other_traits", &traits.other),
            list_field("parents", &traits.parents),
            optional_field("implicit_terminator", traits.implicit_terminator.as_ref()),
            optional_field("default_dialect", traits.default_dialect.as_ref()),
            list_field("checks", &op.checks),
            optional_field(
                "effects",
                op.effects.as_ref().map(|effects| effects.iter().map(effect)).map(|all| quote!(&[#(#all),*])),
            ),
            list_field("result_rules", op.result_rules.iter().map(type_rule)),
            self.hooks(&op.header, op.names_results.then(|| quote!(NAMED_RESULTS))),
        ];
        let (table, name, format) =
            (table_name(&op.header), &op.header.name, self.format(&op.header, op.format.as_ref()));
        self.table(quote!(pub static #table: OpDef = OpDef { name: #name, #(#fields)* #format ..OpDef::EMPTY };));
    }

    /// The `hooks` field. Each hook has a line of its own, which the compiler quotes if its `impl` is missing.
    pub(super) fn hooks(&self, header: &Header, extra: Option<TokenStream>) -> Option<TokenStream> {
        let (item, place) = (ident(&header.rust), &header.place);
        let mut hooks = Vec::from_iter(extra);
        for hook in &header.hooks {
            match hook {
                HookUse::Marker(name) => hooks.push(quote!(Hook::marker(#name))),
                HookUse::Trait(used) => {
                    let key = path_from_tables(&used.key);
                    if used.need == Need::Optional || (used.need == Need::Required && self.model.import) {
                        hooks.push(quote!(Optional::<#key, super::#item>::HOOK));
                        hooks.extend(used.interface.iter().map(|name| quote!(Hook::marker(#name))));
                    } else {
                        hooks.push(quote!(Hook::required::<#key, super::#item>(#place)));
                    }
                }
            }
        }
        list_field("hooks", hooks)
    }

    /// Implements the interfaces that have no methods.
    pub(super) fn empty_impls(&mut self, header: &Header) {
        for hook in &header.hooks {
            if let HookUse::Trait(used) = hook
                && used.need == Need::Empty
            {
                let (interface, item) = (path(&used.path), ident(&header.rust));
                self.item(quote!(impl #interface for #item {}));
            }
        }
    }

    pub(super) fn slot(&self, slot: &Slot) -> TokenStream {
        let (name, presence, storage, syntax) = (
            &slot.name.text,
            variant(slot.presence),
            (!is_plain(&slot.repr)).then(|| storage(&slot.repr)),
            self.syntax(&slot.syntax),
        );
        let fields = [
            (slot.presence != Presence::Required).then(|| quote!(presence: Presence::#presence,)),
            (slot.role == Role::Property).then(|| quote!(is_property: true,)),
            optional_field("default", slot.default),
            optional_field("constraint", slot.constraint.map(|id| quote!(&#id))),
            (slot.syntax != Syntax::Attr).then(|| quote!(syntax: #syntax,)),
            storage.map(|storage| quote!(storage: #storage,)),
        ];
        quote!(Slot { name: #name, #(#fields)* ..Slot::EMPTY })
    }

    fn syntax(&self, syntax: &Syntax) -> TokenStream {
        let table_of = |item: &str| {
            let item = path_from_tables(item);
            quote!(<#item as DefinedEnum>::DEF)
        };
        let (name, arguments) = match syntax {
            Syntax::Attr | Syntax::Unknown(_) => ("Attr", vec![]),
            Syntax::Type => ("Type", vec![]),
            Syntax::SymbolName => ("SymbolName", vec![]),
            Syntax::Bool => ("Bool", vec![]),
            Syntax::Float => ("Float", vec![]),
            Syntax::String => ("String", vec![]),
            Syntax::Unit => ("Unit", vec![]),
            Syntax::AttrOfType(function) => ("AttrOfType", vec![quote!(#function)]),
            Syntax::StrippedAttr(name) => ("StrippedAttr", vec![quote!(#name)]),
            Syntax::StrippedType(name) => ("StrippedType", vec![quote!(#name)]),
            Syntax::Enum(item) => ("Enum", vec![table_of(item)]),
            Syntax::EnumParameter(item) => ("EnumParameter", vec![table_of(item)]),
            Syntax::List(inner) => ("List", vec![self.syntax_reference(inner)]),
            Syntax::BracketedList(inner) => ("BracketedList", vec![self.syntax_reference(inner)]),
            Syntax::Maybe(inner, is_bare) => ("Maybe", vec![self.syntax_reference(inner), quote!(#is_bare)]),
            Syntax::Named(keyword, inner) => ("Named", vec![quote!(#keyword), self.syntax_reference(inner)]),
            Syntax::DenseArray(element) => {
                let element = dense_storage(element);
                ("DenseArray", vec![quote!(|cx| #element.number_type(cx))])
            }
            Syntax::Integer { width, signed } => {
                let width = Literal::u32_unsuffixed(*width);
                return quote!(ValueSyntax::Integer { width: #width, signed: #signed });
            }
            Syntax::Rust(item) => {
                let item = path_from_tables(item);
                return quote!(ValueSyntax::Custom {
                    parse: |parser| Ok(Parameter::to_attr(&<#item as Parameter>::parse(parser)?, parser.context())),
                    print: |printer, value| Parameter::print(&<#item as Parameter>::from_attr(printer.context(), value).expect(VERIFIED), printer)
                });
            }
            Syntax::Helper(helper) => {
                let hook = self.helper_hook(*helper);
                return quote!(ValueSyntax::Custom {
                    parse: |parser| #hook.parse_value(parser),
                    print: |printer, value| #hook.print_value(printer, value)
                });
            }
        };
        let name = Ident::new(name, Span::call_site());
        if arguments.is_empty() { quote!(ValueSyntax::#name) } else { quote!(ValueSyntax::#name(#(#arguments),*)) }
    }

    fn syntax_reference(&self, syntax: &Syntax) -> TokenStream {
        let syntax = self.syntax(syntax);
        quote!(&#syntax)
    }
}

fn constraint(id: Option<ConstraintId>) -> TokenStream {
    id.map_or_else(|| quote!(None), |id| quote!(Some(&#id)))
}

fn value_def(value: &ValueDef) -> TokenStream {
    let (name, constraint) = (&value.name.text, constraint(value.constraint));
    let arity = match value.arity {
        Arity::Nested(slot) => {
            let slot = number(slot);
            quote!(Nested(#slot))
        }
        arity => {
            let arity = variant(arity);
            quote!(#arity)
        }
    };
    quote!(ValueDef { name: #name, arity: Arity::#arity, constraint: #constraint })
}

fn part_def(part: &PartDef) -> TokenStream {
    let (name, variadic, constraint) = (&part.name.text, part.arity != Arity::One, constraint(part.constraint));
    quote!(PartDef { name: #name, variadic: #variadic, constraint: #constraint })
}

fn source(member: Member) -> TokenStream {
    let index = number(member.index());
    match member {
        Member::Operand(_) => quote!(Source::Operand(#index)),
        Member::Result(_) => quote!(Source::Result(#index)),
        _ => quote!(Source::Attr(#index)),
    }
}

fn effect(effect: &Effect) -> TokenStream {
    let kind = Ident::new(effect.kind, Span::call_site());
    let resource = match &effect.resource {
        Resource::Default => quote!(Default),
        Resource::Handles => quote!(TransformMapping),
        Resource::Payload => quote!(Payload),
        Resource::Other(name) => quote!(Named(#name)),
    };
    let on = effect.on.map(source).map_or_else(|| quote!(None), |source| quote!(Some(#source)));
    quote!(EffectDef { kind: rt::interfaces::EffectKind::#kind, resource: rt::interfaces::Resource::#resource, on: #on })
}

pub(super) fn type_rule(rule: &TypeRule) -> TokenStream {
    let from = rule.source().map(source);
    match rule {
        TypeRule::Written => quote!(TypeRule::Written),
        TypeRule::Inferred => quote!(TypeRule::Inferred),
        TypeRule::Fixed(function) => quote!(TypeRule::Fixed(#function)),
        TypeRule::SameAs(_) => quote!(TypeRule::SameAs(#from)),
        TypeRule::Map(_, function) => quote!(TypeRule::Map(#from, #function)),
        TypeRule::MapAll(_, function) => quote!(TypeRule::MapAll(#from, #function)),
    }
}
