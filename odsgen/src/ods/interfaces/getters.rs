//! Methods that an accessor answers, as `getInput` is by an operand `$input`.
//!
//! A trait has one default for all who implement it. So each struct lists its answers in the
//! constant `GETTERS`, where the default looks for one. If it has nothing else to fall back on, it
//! asserts at compile time that the answer is there.

use proc_macro2::{Literal, TokenStream};
use quote::quote;
use rustc_hash::FxHashSet;

use super::signature::Shape;
use super::types::MethodType;
use super::{Declared, subject};
use crate::cpp::CppType;
use crate::ods::classes::Class;
use crate::ods::model::{Arity, Getter, Member, OpShape, Presence, Repr, Slot, Subject};
use crate::ods::{Reader, names, traits};
use crate::tablegen::Records;

/// What has accessors.
#[derive(Clone, Copy)]
pub(in crate::ods) enum Parts<'a> {
    Op(&'a OpShape),
    Parameters(&'a [Slot]),
}

impl Parts<'_> {
    /// The names of the functions that the struct has anyway.
    pub fn method_names(self) -> Vec<String> {
        let stems: Vec<&str> = match self {
            Parts::Op(op) => op.members().map(|(_, name)| name.stem.as_str()).collect(),
            Parts::Parameters(slots) => slots.iter().map(|slot| slot.name.stem.as_str()).collect(),
        };
        let of_part = |stem: &str| [stem.to_owned(), format!("{stem}_attr"), format!("set_{stem}")];
        let fixed = ["builder", "get", "result"].map(String::from);
        stems.into_iter().flat_map(of_part).chain(fixed).collect()
    }
}

/// The stem of `getName`, if the method is shaped like an accessor.
fn asked_for<'a>(declared: &'a Declared) -> Option<(String, &'a Shape)> {
    let shape = declared.shape.as_ref()?;
    let is_plain = !shape.is_static && !shape.rewrites && !shape.is_fallible;
    let stem = names::stem(declared.name).strip_prefix("get_")?.to_owned();
    (is_plain && shape.arguments.is_empty()).then_some((stem, shape))
}

fn key(interface: Class, declared: &Declared) -> String {
    format!("{}::{}", interface.name, declared.method.head.name)
}

fn pointer_type(kind: Subject, shape: &Shape) -> TokenStream {
    let (raw, value) = (kind.rust(), shape.value_type());
    quote!(for<'a> fn(#raw, &'a rt::Context) -> #value)
}

/// Each pair of an interface and the stem of a part, where some definition has both.
fn interfaces_and_parts(roots: &[(String, Records)]) -> FxHashSet<(String, String)> {
    let mut pairs = FxHashSet::default();
    for (_, records) in roots {
        for def in records.derived_from("Op").chain(records.derived_from("AttrOrTypeDef")) {
            let fields = ["arguments", "results", "regions", "successors", "parameters"];
            let parts = fields.iter().filter_map(|field| def.dag(field)).flat_map(|dag| dag.args());
            let stems: Vec<_> = parts.filter_map(|(_, name)| name.map(names::stem)).collect();
            let own =
                traits::flatten(def).into_iter().filter(|listed| !listed.file().is_embedded());
            for interface in own.filter_map(|listed| listed.string("cppInterfaceName")) {
                pairs.extend(stems.iter().map(|stem| (interface.to_owned(), stem.clone())));
            }
        }
    }
    pairs
}

/// Whether hardly anything but an accessor gives such a result.
fn is_part_of_an_op(ty: &MethodType) -> bool {
    match ty {
        MethodType::List(inner) | MethodType::Optional(inner) => is_part_of_an_op(inner),
        MethodType::Plain(ty) => matches!(ty, CppType::Value | CppType::Region),
        other => *other == MethodType::Use,
    }
}

impl<'r> Reader<'r> {
    /// The body of a default that uses an accessor if there is one, and `otherwise` if not.
    ///
    /// Only a method that some accessor is likely to answer gets one, so that the compiler still
    /// lists the others when an `impl` lacks them.
    pub(super) fn ask_accessor_first(
        &mut self,
        interface: Class<'r>,
        declared: &Declared,
        otherwise: Option<TokenStream>,
    ) -> Option<TokenStream> {
        let (Some((stem, shape)), Some(kind)) = (asked_for(declared), subject(interface.record))
        else {
            return otherwise;
        };
        let roots = self.roots;
        let pairs = self.shared.parts.get_or_insert_with(|| interfaces_and_parts(roots));
        let has = |stem: &str| pairs.contains(&(interface.name.to_owned(), stem.to_owned()));
        let is_likely = has(&stem)
            || stem.strip_suffix("_attr").is_some_and(has)
            || (kind == Subject::Op && is_part_of_an_op(&shape.result));
        if !is_likely && otherwise.is_none() {
            return None;
        }
        let raw = kind.rust();
        let key = key(interface, declared);
        let ty = pointer_type(kind, shape);
        let getters = quote!(<Self as rt::schema::Wraps<#raw>>::GETTERS);
        let found = quote!(rt::schema::getter::<#ty>(#getters, #key));
        let answer =
            if shape.is_optional { quote!(Ok(get(subject, cx))) } else { quote!(get(subject, cx)) };
        let missing = format!("no accessor answers `{key}`: add the method to the `impl`");
        Some(match otherwise {
            Some(otherwise) => quote!(if let Some(get) = #found { return #answer; } #otherwise),
            None => quote! {
                const { assert!(rt::schema::has_getter(#getters, #key), #missing) };
                let get = #found.expect(#missing);
                #answer
            },
        })
    }
}

/// The accessor among `parts` that answers a method.
pub(super) fn answer(interface: Class, declared: &Declared, parts: Parts) -> Option<Getter> {
    let (stem, shape) = asked_for(declared)?;
    let value = match parts {
        Parts::Op(op) => of_op(op, &stem, &shape.result)?,
        Parts::Parameters(slots) => {
            of_slot(slots.iter().find(|slot| slot.name.stem == stem)?, &shape.result)?
        }
    };
    let ty = pointer_type(subject(interface.record)?, shape);
    Some(Getter { method: key(interface, declared), ty, value })
}

fn of_op(op: &OpShape, stem: &str, wanted: &MethodType) -> Option<TokenStream> {
    let find = |stem: &str| Some(op.members().find(|(_, name)| name.stem == stem)?.0);
    let (member, suffix) = ["", "_attr", "_mutable"]
        .into_iter()
        .find_map(|suffix| Some((find(stem.strip_suffix(suffix)?)?, suffix)))?;
    let index = Literal::usize_unsuffixed(member.index());
    let plain = MethodType::Plain;
    let (all, element) = match (member, suffix) {
        (Member::Attr(slot), "" | "_attr") => {
            let slot = &op.attrs[slot];
            if let Some(value) = of_slot(slot, wanted).filter(|_| suffix.is_empty()) {
                return Some(value);
            }
            let arity =
                if slot.presence == Presence::Optional { Arity::Optional } else { Arity::One };
            let all = quote!(this.0.slot_or_default(cx, #index).into_iter());
            return of_group(all, arity, &plain(CppType::Attr), wanted);
        }
        (Member::Operand(_), "_mutable") => (
            quote!(this.0.operand_range(cx, #index).map(|at| this.0.operand_use(cx, at))),
            MethodType::Use,
        ),
        (Member::Operand(_), "") => (quote!(operand_group), plain(CppType::Value)),
        (Member::Result(_), "") => (quote!(result_group), plain(CppType::Value)),
        (Member::Region(_), "") => (quote!(region_group), plain(CppType::Region)),
        (Member::Successor(_), "") => (quote!(successor_group), plain(CppType::Block)),
        _ => return None,
    };
    let all = if suffix.is_empty() { quote!(this.0.#all(cx, #index).iter().copied()) } else { all };
    of_group(all, op.arity(member), &element, wanted)
}

/// A `wanted`, from the iterator `all` over a group of `element`s.
fn of_group(
    all: TokenStream,
    arity: Arity,
    element: &MethodType,
    wanted: &MethodType,
) -> Option<TokenStream> {
    match (wanted, arity) {
        (_, Arity::One) if wanted == element => {
            Some(quote!(#all.next().expect(rt::schema::VERIFIED)))
        }
        (MethodType::Optional(inner), Arity::One | Arity::Optional) if **inner == *element => {
            Some(quote!(#all.next()))
        }
        (MethodType::List(inner), _) if **inner == *element => Some(quote!(#all.collect())),
        _ => None,
    }
}

fn of_slot(slot: &Slot, wanted: &MethodType) -> Option<TokenStream> {
    let accessor = names::ident(&names::escape(&slot.name.stem));
    let value = quote!(this.#accessor(cx));
    match (wanted, slot.is_option() || slot.may_be_text) {
        (MethodType::Optional(inner), true) => {
            let converted = convert(quote!(value), &slot.repr, inner)?;
            Some(quote!(#value.map(|value| #converted)))
        }
        (MethodType::Optional(inner), false) => {
            convert(value, &slot.repr, inner).map(|value| quote!(Some(#value)))
        }
        (_, false) => convert(value, &slot.repr, wanted),
        (_, true) => None,
    }
}

/// `value`, which is what an accessor gives for `repr`, as a `wanted`.
fn convert(value: TokenStream, repr: &Repr, wanted: &MethodType) -> Option<TokenStream> {
    use MethodType::{List, Named, Plain};
    Some(match (repr, wanted) {
        (Repr::Int(..) | Repr::Index, Plain(CppType::Int)) => quote!(#value as i64),
        (Repr::Float(_), Plain(CppType::Float)) => quote!(#value as f64),
        (Repr::Unit | Repr::UnitOrFalse | Repr::Bool, Plain(CppType::Bool))
        | (Repr::Str | Repr::Symbol, Plain(CppType::Str))
        | (Repr::Type, Plain(CppType::Type))
        | (Repr::Attr, Plain(CppType::Attr)) => value,
        (Repr::Defined(_), Plain(CppType::Attr)) => quote!(#value.into()),
        (Repr::Enum(own, _) | Repr::WrappedEnum(own, ..), Named(item)) if own == item => value,
        (Repr::AffineMap, Named(item)) if item == "rt::AffineMap" => quote!(#value.clone()),
        (Repr::Dense(element) | Repr::Array(element), List(wanted)) => {
            let converted = convert(quote!(element), element, wanted)?;
            quote!(#value.iter().cloned().map(|element| #converted).collect())
        }
        _ => return None,
    })
}
