//! The types and attributes of dialects, which are known by name so that they may also be kept as
//! text.

use std::cell::Cell;

use crate::ir::schema::{FromAttr, ParametricDef, ToPlain};
use crate::ir::{Attr, AttrKind, Context, Type, TypeKind};

/// What a type or an attribute is, as far as dialects go.
pub enum Origin<'a> {
    /// It is builtin, and has these traits.
    Builtin(&'static [&'static str]),
    /// A record defines it, and these are its parameters.
    Defined(&'static ParametricDef, &'a [Option<Attr>]),
    /// It is kept as text, after the name of its dialect.
    Text(&'a str, &'a str),
}

/// A type or an attribute.
pub trait Defined: Copy {
    /// Where it comes from.
    fn origin(self, cx: &Context) -> Origin<'_>;
}

impl Defined for Type {
    fn origin(self, cx: &Context) -> Origin<'_> {
        match self.kind(cx) {
            TypeKind::Defined { def, parameters } => Origin::Defined(def, parameters),
            TypeKind::Opaque { dialect, text } => Origin::Text(dialect.as_str(cx), text),
            _ if self.is_tensor(cx) || self.is_vector(cx) => Origin::Builtin(&["ValueSemantics"]),
            _ => Origin::Builtin(&[]),
        }
    }
}

impl Defined for Attr {
    fn origin(self, cx: &Context) -> Origin<'_> {
        match self.kind(cx) {
            AttrKind::Defined { def, parameters } => Origin::Defined(def, parameters),
            AttrKind::Opaque { dialect, text, .. } => Origin::Text(dialect.as_str(cx), text),
            AttrKind::Location(_) => Origin::Builtin(&["IsLocation"]),
            _ => Origin::Builtin(&[]),
        }
    }
}

/// Whether it is the `dialect.mnemonic` with this name.
pub fn is_named(cx: &Context, subject: impl Defined, name: &str) -> bool {
    match subject.origin(cx) {
        Origin::Builtin(_) => false,
        Origin::Defined(def, _) => def.name == name,
        Origin::Text(dialect, text) => {
            let is_in_name = |character: char| {
                character.is_alphanumeric() || matches!(character, '_' | '.' | '$')
            };
            let mnemonic = name.strip_prefix(dialect).and_then(|rest| rest.strip_prefix('.'));
            mnemonic
                .and_then(|mnemonic| text.strip_prefix(mnemonic))
                .is_some_and(|rest| !rest.starts_with(is_in_name))
        }
    }
}

/// `hasTrait<Name>()`, by the trait's unqualified name.
pub fn has_trait(cx: &Context, subject: impl Defined, name: &str) -> bool {
    match subject.origin(cx) {
        Origin::Builtin(traits) => traits.contains(&name),
        Origin::Defined(def, _) => {
            def.traits.iter().any(|own| own.rsplit(':').next() == Some(name))
        }
        Origin::Text(..) => false,
    }
}

/// The value of a parameter. Sets `unread` if the subject is kept as text, so that nothing is known
/// of it.
pub fn parameter<'a, T: FromAttr<'a>>(
    cx: &'a Context,
    subject: impl Defined,
    index: usize,
    unread: &Cell<bool>,
) -> Option<T> {
    match subject.origin(cx) {
        Origin::Builtin(_) => None,
        Origin::Defined(_, parameters) => (*parameters.get(index)?)?.read(cx),
        Origin::Text(..) => {
            unread.set(true);
            None
        }
    }
}

pub(super) fn parameter_named(cx: &Context, ty: Type, name: &str) -> Option<Attr> {
    *ty.parameters(cx).get(ty.def(cx)?.parameters.iter().position(|slot| slot.name == name)?)?
}

/// `SomeType::get(...)`. With no parameters, the type need not be registered.
pub fn make_type(cx: &Context, name: &str, values: &[&dyn ToPlain]) -> Option<Type> {
    if let Some(def) = cx.registry().type_def(name) {
        return (def.parameters.len() == values.len())
            .then(|| def.make_type(cx, &def.store(cx, values)));
    }
    let (dialect, mnemonic) = name.split_once('.').filter(|_| values.is_empty())?;
    Some(cx.ty(TypeKind::Opaque { dialect: cx.ident(dialect), text: mnemonic.into() }))
}

/// `SomeAttr::get(...)`. With no parameters, the attribute need not be registered.
pub fn make_attr(cx: &Context, name: &str, values: &[&dyn ToPlain]) -> Option<Attr> {
    if let Some(def) = cx.registry().attr_def(name) {
        return (def.parameters.len() == values.len())
            .then(|| def.make_attr(cx, &def.store(cx, values)));
    }
    let (dialect, mnemonic) = name.split_once('.').filter(|_| values.is_empty())?;
    Some(cx.attr(AttrKind::Opaque { dialect: cx.ident(dialect), text: mnemonic.into(), ty: None }))
}
