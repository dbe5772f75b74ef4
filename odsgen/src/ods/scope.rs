//! What the names in a C++ expression mean.

use std::cell::RefCell;

use heck::ToUpperCamelCase;
use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::classes::ClassKind;
use super::model::{
    Arity, HelperId, Member, OpShape, Presence, Repr, Role, Slot, helper_ident, missing_ident,
    rust_type,
};
use super::predicate_text::RUST_CALL;
use super::{Reader, enums, names, parametric};
use crate::cpp::{self, Binding, CppType, Hook};

/// What `$_self` and the names of an op's parts stand for.
#[derive(Clone, Default)]
pub(super) struct Bindings<'a> {
    pub this: Option<Binding>,
    /// `$0`, `$1` and so on.
    pub numbered: Vec<Option<Binding>>,
    pub op: Option<&'a OpShape>,
    /// The parameters of the type or attribute `subject`.
    pub parameters: &'a [Slot],
    /// In the C++ of an interface, what has the interface.
    pub own: Option<Binding>,
    /// Its methods that take no arguments, by their C++ names.
    pub getters: &'a [(String, Binding)],
    /// The arguments of the C++ function, by their names.
    pub variables: &'a [(String, Binding)],
    /// Whether the part of a predicate that needs a missing hook is taken to hold.
    pub is_lenient: bool,
}

pub(super) struct Scope<'a, 'r> {
    pub reader: &'a Reader<'r>,
    pub bindings: &'a Bindings<'a>,
    /// The hooks that the model does not have yet, in the order in which it will get them.
    pub new_hooks: RefCell<Vec<Hook>>,
}

/// How C++ sees a value of this kind.
pub(super) fn cpp_type(repr: &Repr) -> CppType {
    match repr {
        Repr::Unit | Repr::UnitOrFalse | Repr::Bool => CppType::Bool,
        Repr::Int(..) | Repr::Index | Repr::Enum(..) | Repr::WrappedEnum(..) => CppType::Int,
        Repr::Float(_) => CppType::Float,
        Repr::Str | Repr::Symbol => CppType::Str,
        Repr::Type => CppType::Type,
        Repr::Dense(element) | Repr::Array(element) => cpp_type(element).list(),
        Repr::Maybe(inner) => cpp_type(inner).optional(),
        Repr::Attr | Repr::AffineMap | Repr::Defined(_) | Repr::Rust(_) => CppType::Attr,
    }
}

/// The value in `stored`, which is an `Option<Attr>`.
pub(super) fn stored_value(stored: TokenStream, repr: &Repr, is_optional: bool) -> Binding {
    let ty = cpp_type(repr);
    let rust = rust_type(&ty, false, &quote!());
    match repr {
        Repr::Unit => Binding::new(quote!(#stored.is_some()), ty),
        _ if is_optional => {
            Binding::new(quote!(#stored.and_then(|attr| attr.read::<#rust>(cx))), ty.optional())
        }
        _ => Binding::new(quote!(#stored?.read::<#rust>(cx)?), ty),
    }
}

fn member(op: &OpShape, member: Member, as_value: bool) -> Binding {
    let index = member.index();
    let number = Literal::usize_unsuffixed(index);
    let (group, ty) = match member {
        Member::Operand(_) => (quote!(subject.operand_group(cx, #number)), CppType::Value),
        Member::Result(_) => (quote!(subject.result_group(cx, #number)), CppType::Value),
        Member::Region(_) => (quote!(subject.region_group(cx, #number)), CppType::Region),
        Member::Successor(_) => (quote!(subject.successor_group(cx, #number)), CppType::Block),
        Member::Attr(_) => {
            let slot = &op.attrs[index];
            let stored = quote!(subject.slot_or_default(cx, #number));
            let is_optional = slot.presence == Presence::Optional && slot.default.is_none();
            return match is_optional {
                _ if as_value || slot.role == Role::Property => {
                    stored_value(stored, &slot.repr, is_optional)
                }
                true => Binding::new(stored, CppType::Attr.optional()),
                false => Binding::new(quote!(#stored?), CppType::Attr),
            };
        }
    };
    match op.arity(member) {
        Arity::One => Binding::new(quote!(#group.first().copied()?), ty),
        Arity::Optional => Binding::new(quote!(#group.first().copied()), ty.optional()),
        _ => Binding::new(quote!(#group.iter().copied()), ty.list()),
    }
}

fn named(bindings: &[(String, Binding)], name: &str) -> Option<Binding> {
    bindings.iter().find(|(own, _)| own == name).map(|(_, binding)| binding.clone())
}

impl cpp::Scope for Scope<'_, '_> {
    fn placeholder(&self, name: &str) -> Option<Binding> {
        let Bindings { this, numbered, op, parameters, own, .. } = self.bindings;
        if let Ok(index) = name.parse::<usize>() {
            return numbered.get(index)?.clone();
        }
        if let Some(index) = parameters.iter().position(|parameter| parameter.name.text == name) {
            let slot = &parameters[index];
            let number = Literal::usize_unsuffixed(index);
            return Some(stored_value(
                quote!(subject.parameters(cx)[#number]),
                &slot.repr,
                slot.presence == Presence::Optional,
            ));
        }
        match name {
            "_self" | "_op" | "_type" | "_attr" if own.is_some() => own.clone(),
            "_self" => this.clone(),
            "_op" => op.and(this.clone()),
            _ => op.and_then(|op| Some(member(op, op.member(name)?, false))),
        }
    }

    fn variable(&self, name: &str) -> Option<Binding> {
        named(self.bindings.variables, name)
    }

    fn accessor(&self, name: &str) -> Option<Binding> {
        if let Some(getter) = named(self.bindings.getters, name) {
            return Some(getter);
        }
        let op = self.bindings.op?;
        let wanted = name.strip_prefix("get")?;
        let find = |wanted: &str| {
            let is_named = |name: &str| {
                !name.is_empty() && name.to_upper_camel_case().eq_ignore_ascii_case(wanted)
            };
            op.members().find(|(_, name)| is_named(&name.text)).map(|(member, _)| member)
        };
        match find(wanted) {
            Some(found) => Some(member(op, found, true)),
            None => find(wanted.strip_suffix("Attr")?).map(|found| member(op, found, false)),
        }
    }

    fn class(&self, name: &str) -> Option<cpp::Class> {
        let Some(class) = self.reader.classes.find(name, self.reader.namespace) else {
            let name = names::unqualified(name);
            let is_base = self.reader.classes.bases.contains(name);
            return is_base.then(|| cpp::Class::Interface { name: name.to_owned() });
        };
        let record = class.record;
        let parameters = || {
            let arguments = record.dag("parameters").into_iter().flat_map(|dag| dag.args());
            let describe = |(value, name): (_, Option<&str>)| {
                let kind = self.reader.parameter_kind(value, class.namespace);
                let ty = cpp_type(&kind.repr);
                cpp::Parameter {
                    name: name.unwrap_or("").to_owned(),
                    ty: Some(if kind.is_nullable { ty.optional() } else { ty }),
                }
            };
            arguments.map(describe).collect()
        };
        Some(match class.kind {
            ClassKind::Type | ClassKind::Attr
                if super::ownership::dialect_name(record) == Some("builtin") =>
            {
                return None;
            }
            ClassKind::Type => {
                cpp::Class::Type { name: parametric::ir_name(record), parameters: parameters() }
            }
            ClassKind::Attr => {
                cpp::Class::Attr { name: parametric::ir_name(record), parameters: parameters() }
            }
            ClassKind::Op => cpp::Class::Op { name: super::op::ir_name(record) },
            ClassKind::Interface => cpp::Class::Interface { name: class.name.to_owned() },
            ClassKind::IntEnumAttr => cpp::Class::IntEnumAttr {
                width: enums::width(record),
                cases: record.defs("enumerants").filter_map(|case| case.int("value")).collect(),
                is_bit_enum: record.is_a("BitEnumBase"),
            },
            ClassKind::Enum => return None,
        })
    }

    fn enum_case(&self, name: &str) -> Option<i64> {
        let (class, case) = name.rsplit_once("::")?;
        let class = self
            .reader
            .classes
            .find(class, self.reader.namespace)
            .filter(|class| class.kind == ClassKind::Enum)?;
        enums::case_value(class.record, case)
    }

    fn is_missing(&self, hook: &Hook) -> Option<TokenStream> {
        let may_be_missing = self.bindings.is_lenient && !hook.name.starts_with(RUST_CALL);
        let test = may_be_missing.then(|| missing_ident(self.helper(hook)))?;
        Some(quote!(#test()))
    }

    fn hook_path(&self, hook: &Hook) -> TokenStream {
        let ident = helper_ident(self.helper(hook));
        quote!(#ident)
    }
}

impl Scope<'_, '_> {
    /// The id that the helper for a hook has, or will get.
    fn helper(&self, hook: &Hook) -> HelperId {
        if let Some(&known) = self.reader.memo.called.get(hook) {
            return known;
        }
        let mut new_hooks = self.new_hooks.borrow_mut();
        let position = new_hooks.iter().position(|other| other == hook).unwrap_or(new_hooks.len());
        if position == new_hooks.len() {
            new_hooks.push(hook.clone());
        }
        HelperId(self.reader.model.helpers.len() + position)
    }
}
