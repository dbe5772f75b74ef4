//! The table of an op, and the parts that the tables of types and attributes share with it.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::File;
use super::table::{Table, option, slice};
use super::tokens::{number, path_from_tables, table_name, variant};
use super::values::{dense_storage, is_plain, storage};
use crate::ods::model::{
    Arity, ConstraintId, Effect, Header, HookUse, Member, Need, Op, PartDef, Presence, Resource,
    Role, Slot, Syntax, TypeRule, ValueDef,
};
use crate::ods::names::ident;

impl File<'_> {
    pub(super) fn op_table(&mut self, op: &Op) {
        let Op { header, shape, traits, .. } = op;
        let mut table = Table::new(table_name(header), "OpDef").field("name", &header.name);
        if !traits.known.is_empty() {
            let known = traits.known.iter().map(|name| ident(name));
            table = table.field("traits", quote!(Traits::of(&[#(Trait::#known),*])));
        }
        let is_shared = |values: &[ValueDef], sizes: Option<usize>| {
            sizes.is_none() && values.iter().filter(|value| value.arity != Arity::One).count() > 1
        };
        let shares_lengths = is_shared(&shape.operands, shape.operand_sizes)
            || is_shared(&shape.results, shape.result_sizes);
        if self.model.import && shares_lengths && op.format.is_none() {
            table = table.field("accepts_uneven_groups", true);
        }
        let effects = op.effects.as_ref().map(|effects| slice(effects.iter().map(effect)));
        let mut hooks = self.hooks(header);
        hooks.extend(op.names_results.then(|| quote!(NAMED_RESULTS)));
        let format = op.format.as_ref().map(|format| self.format(header, format));
        let table = table
            .rows("operands", shape.operands.iter().map(value_def))
            .rows("results", shape.results.iter().map(value_def))
            .rows("attributes", shape.attrs.iter().map(|slot| self.slot(slot)))
            .rows("regions", shape.regions.iter().map(part_def))
            .rows("successors", shape.successors.iter().map(part_def))
            .optional("operand_sizes", shape.operand_sizes.map(number))
            .optional("result_sizes", shape.result_sizes.map(number))
            .rows("other_traits", &traits.other)
            .rows("parents", &traits.parents)
            .optional("implicit_terminator", traits.implicit_terminator.as_ref())
            .optional("default_dialect", traits.default_dialect.as_ref())
            .rows("checks", &op.checks)
            .optional("effects", effects)
            .rows("result_rules", op.result_rules.iter().map(type_rule))
            .rows("hooks", hooks)
            .optional("format", format);
        self.table(table.finish());
    }

    /// The rows of `hooks`. The compiler quotes the row of a hook whose `impl` is missing.
    pub(super) fn hooks(&self, header: &Header) -> Vec<TokenStream> {
        let rust = ident(&header.rust);
        let place = &header.place;
        let marker = |name: &String| quote!(Hook::marker(#name));
        let mut rows = Vec::new();
        for hook in &header.hooks {
            let used = match hook {
                HookUse::Marker(name) => {
                    rows.push(marker(name));
                    continue;
                }
                HookUse::Trait(used) => used,
            };
            let key = path_from_tables(&used.key);
            let optional = quote!(Optional::<#key, super::#rust>::HOOK);
            match (used.need, self.model.import) {
                (Need::Optional, _) | (Need::Required, true) => {
                    rows.push(optional);
                    rows.extend(used.interface.iter().map(marker));
                }
                (Need::Implicit, true) => {
                    rows.push(optional);
                    rows.push(quote!(Optional::<Defaults<#key>, super::#rust>::HOOK));
                    rows.extend(used.interface.iter().map(marker));
                }
                (Need::Implicit, false) => {
                    rows.push(quote!(OrDefaults::<#key, super::#rust>::HOOK))
                }
                _ => rows.push(quote!(Hook::required::<#key, super::#rust>(#place))),
            }
            if used.has_verifier {
                rows.push(quote!(<#key as Interface>::CHECK));
            }
        }
        rows
    }

    pub(super) fn slot(&self, slot: &Slot) -> TokenStream {
        let name = &slot.name.text;
        let mut fields = quote!(name: #name,);
        if slot.presence != Presence::Required {
            let presence = variant(slot.presence);
            fields.extend(quote!(presence: Presence::#presence,));
        }
        if slot.role == Role::Property {
            fields.extend(quote!(is_property: true,));
        }
        fields.extend(slot.default.map(|function| quote!(default: Some(#function),)));
        fields.extend(slot.constraint.map(|id| quote!(constraint: Some(&#id),)));
        if slot.syntax != Syntax::Attr {
            let syntax = self.syntax(&slot.syntax);
            fields.extend(quote!(syntax: #syntax,));
        }
        if !is_plain(&slot.repr) {
            let storage = storage(&slot.repr);
            fields.extend(quote!(storage: #storage,));
        }
        quote!(Slot { #fields ..Slot::EMPTY })
    }

    fn syntax(&self, syntax: &Syntax) -> TokenStream {
        let enum_def = |path: &str| {
            let item = path_from_tables(path);
            quote!(<#item as DefinedEnum>::DEF)
        };
        let borrowed = |inner: &Syntax| {
            let inner = self.syntax(inner);
            quote!(&#inner)
        };
        let tuple = |name: &str, fields: &[TokenStream]| {
            let name = ident(name);
            quote!(#name(#(#fields),*))
        };
        let variant = match syntax {
            Syntax::Attr | Syntax::Unknown(_) => quote!(Attr),
            Syntax::Type => quote!(Type),
            Syntax::SymbolName => quote!(SymbolName),
            Syntax::Bool => quote!(Bool),
            Syntax::Float => quote!(Float),
            Syntax::String => quote!(String),
            Syntax::Unit => quote!(Unit),
            Syntax::AttrOfType(function) => quote!(AttrOfType(#function)),
            Syntax::StrippedAttr(name) => quote!(StrippedAttr(#name)),
            Syntax::StrippedType(name) => quote!(StrippedType(#name)),
            Syntax::Enum(path) => tuple("Enum", &[enum_def(path)]),
            Syntax::EnumParameter(path) => tuple("EnumParameter", &[enum_def(path)]),
            Syntax::List(inner) => tuple("List", &[borrowed(inner)]),
            Syntax::BracketedList(inner) => tuple("BracketedList", &[borrowed(inner)]),
            Syntax::Maybe(inner, is_bare) => tuple("Maybe", &[borrowed(inner), quote!(#is_bare)]),
            Syntax::Named(keyword, inner) => tuple("Named", &[quote!(#keyword), borrowed(inner)]),
            Syntax::DenseArray(element) => {
                let storage = dense_storage(element);
                quote!(DenseArray(|cx| #storage.number_type(cx)))
            }
            Syntax::Integer { width, signed } => {
                let width = Literal::u32_unsuffixed(*width);
                quote!(Integer { width: #width, signed: #signed })
            }
            Syntax::Rust(path) => {
                let item = path_from_tables(path);
                quote!(of_parameter::<#item>())
            }
            Syntax::Helper(helper) => {
                let hook = self.helper_hook(*helper);
                quote!(Custom {
                    parse: |parser| #hook.parse_value(parser),
                    print: |printer, value| #hook.print_value(printer, value)
                })
            }
        };
        quote!(ValueSyntax::#variant)
    }
}

fn constraint(id: Option<ConstraintId>) -> TokenStream {
    option(id.map(|id| quote!(&#id)))
}

fn value_def(value: &ValueDef) -> TokenStream {
    let name = &value.name.text;
    let arity = match value.arity {
        Arity::One => quote!(One),
        Arity::Optional => quote!(Optional),
        Arity::Variadic => quote!(Variadic),
        Arity::Nested(slot) => {
            let slot = number(slot);
            quote!(Nested(#slot))
        }
    };
    let constraint = constraint(value.constraint);
    quote!(ValueDef { name: #name, arity: Arity::#arity, constraint: #constraint })
}

fn part_def(part: &PartDef) -> TokenStream {
    let name = &part.name.text;
    let variadic = part.arity != Arity::One;
    let constraint = constraint(part.constraint);
    quote!(PartDef { name: #name, variadic: #variadic, constraint: #constraint })
}

fn effect(effect: &Effect) -> TokenStream {
    let resource = match &effect.resource {
        Resource::Default => quote!(Default),
        Resource::Handles => quote!(TransformMapping),
        Resource::Payload => quote!(Payload),
        Resource::Other(name) => quote!(Named(#name)),
    };
    let kind = ident(effect.kind);
    let on = option(effect.on.map(source));
    quote!(EffectDef {
        kind: rt::interfaces::EffectKind::#kind,
        resource: rt::interfaces::Resource::#resource,
        on: #on
    })
}

fn source(member: Member) -> TokenStream {
    let index = number(member.index());
    match member {
        Member::Operand(_) => quote!(Source::Operand(#index)),
        Member::Result(_) => quote!(Source::Result(#index)),
        Member::Attr(_) => quote!(Source::Attr(#index)),
        Member::Region(_) => quote!(Source::Region(#index)),
        Member::Successor(_) => quote!(Source::Successor(#index)),
    }
}

pub(super) fn type_rule(rule: &TypeRule) -> TokenStream {
    let (name, from, function) = match *rule {
        TypeRule::Written => return quote!(TypeRule::Written),
        TypeRule::Inferred => return quote!(TypeRule::Inferred),
        TypeRule::Fixed(function) => return quote!(TypeRule::Fixed(#function)),
        TypeRule::SameAs(from) => (quote!(SameAs), from, None),
        TypeRule::Map(from, function) => (quote!(Map), from, Some(function)),
        TypeRule::MapAll(from, function) => (quote!(MapAll), from, Some(function)),
    };
    let from = source(from);
    let function = function.into_iter();
    quote!(TypeRule::#name(#from #(, #function)*))
}
