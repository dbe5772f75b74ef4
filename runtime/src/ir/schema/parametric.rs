//! The descriptions of dialects, and of their types, attributes and enums.

use std::hash::{Hash, Hasher};

use super::{Constraint, Format, Hook, Slot};
use crate::ir::{Attr, AttrKind, Context, Type, TypeKind};

/// A `TypeDef` or an `AttrDef`. It must live in a `static`: its address is its identity.
pub struct ParametricDef {
    /// The dialect and the mnemonic, such as `transform.any_op`.
    pub name: &'static str,
    /// The parameters. Their constraints are checked on parsing, before the `VerifyParameters`
    /// hook.
    pub parameters: &'static [Slot],
    /// The position of an `AttributeSelfTypeParameter`.
    pub self_type: Option<u16>,
    /// Gives that parameter from the others, where the text has no type.
    pub derived_type: Option<fn(&Context, Attr) -> Option<Type>>,
    /// The C++ names of its native traits.
    pub traits: &'static [&'static str],
    /// What follows the mnemonic. With neither this nor a syntax hook, nothing does.
    pub format: Option<&'static Format>,
    /// Its hooks and interfaces.
    pub hooks: &'static [Hook],
}

impl ParametricDef {
    /// A definition with no parts.
    pub const EMPTY: Self = Self {
        name: "",
        parameters: &[],
        self_type: None,
        derived_type: None,
        traits: &[],
        format: None,
        hooks: &[],
    };

    /// The type with these parameters.
    pub fn make_type(&'static self, cx: &Context, parameters: &[Option<Attr>]) -> Type {
        cx.ty(TypeKind::Defined { def: self, parameters: parameters.into() })
    }

    /// The attribute with these parameters.
    pub fn make_attr(&'static self, cx: &Context, parameters: &[Option<Attr>]) -> Attr {
        cx.attr(AttrKind::Defined { def: self, parameters: parameters.into() })
    }
}

impl PartialEq for ParametricDef {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for ParametricDef {}

impl Hash for ParametricDef {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self, state);
    }
}

impl std::fmt::Debug for ParametricDef {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name)
    }
}

/// The table of a hook that holds the `PredTrait`s of a type or an attribute.
pub struct Checks<Raw: 'static>(pub &'static [Constraint<Raw>]);

/// A dialect. It must live in a `static`. Its ops, types and attributes are registered one by one,
/// from any crate.
pub struct DialectDef {
    /// Its namespace.
    pub name: &'static str,
    /// Its hooks.
    pub hooks: &'static [Hook],
}

impl DialectDef {
    /// A dialect with no hooks.
    pub const EMPTY: Self = Self { name: "", hooks: &[] };
}

/// An int or bit enum. A value is stored as a signless integer attribute.
pub struct EnumDef {
    /// The C++ name, for messages.
    pub name: &'static str,
    /// The summary, for messages.
    pub summary: &'static str,
    /// The width of the integer.
    pub width: u32,
    /// The spelling and value of each case, in the order of the definition.
    pub cases: &'static [(&'static str, u64)],
    /// For a bit enum, what is printed between two flags.
    pub separator: Option<&'static str>,
    /// Whether a bit enum prints the groups that cover its flags, and not each flag.
    pub prints_groups: bool,
}

impl EnumDef {
    /// An enum with no cases.
    pub const EMPTY: Self = Self {
        name: "",
        summary: "",
        width: 32,
        cases: &[],
        separator: None,
        prints_groups: false,
    };

    /// The attribute that stores `value`.
    pub fn attr(&self, cx: &Context, value: u64) -> Attr {
        cx.int_attr(cx.int_type(self.width), value)
    }

    /// The value that `text` spells: one case, or for a bit enum several.
    pub fn parse(&self, text: &str) -> Option<u64> {
        let case = |text: &str| self.cases.iter().find(|case| case.0 == text).map(|case| case.1);
        match self.separator {
            None => case(text),
            Some(separator) => text
                .split(separator.trim())
                .try_fold(0, |bits, flag| Some(bits | case(flag.trim())?)),
        }
    }

    /// How `value` is spelled. Empty if it is no case.
    pub fn spell(&self, value: u64) -> std::borrow::Cow<'static, str> {
        let Some(separator) = self.separator.filter(|_| value != 0) else {
            return self.cases.iter().find(|case| case.1 == value).map_or("", |case| case.0).into();
        };
        let (mut words, mut rest) = (Vec::new(), value);
        let groups =
            self.cases.iter().rev().filter(|case| self.prints_groups && case.1.count_ones() > 1);
        for &(word, bits) in groups.chain(self.cases.iter().filter(|case| case.1.count_ones() == 1))
        {
            if rest & bits == bits {
                words.push(word);
                rest &= !bits;
            }
        }
        words.join(separator).into()
    }
}
