//! Attributes, properties and parameters.

use super::{ConstraintId, FunctionId, HelperId};

/// The name of an argument, a result, a region, a successor or a parameter.
#[derive(Clone, Default)]
pub(crate) struct Name {
    /// As in the definition and the IR. It may be empty.
    pub text: String,
    /// In snake case, not yet escaped. Empty for what has no accessor.
    pub stem: String,
}

/// An attribute or property of an op, or a parameter of a type or an attribute.
#[derive(Clone)]
pub(crate) struct Slot {
    pub name: Name,
    pub doc: String,
    /// The name of the record that constrains an attribute, such as `I64Attr`; else empty.
    pub kind: String,
    /// The name in the IR of the `AttrDef` that it or its elements are of.
    pub attr_def: Option<String>,
    /// The summary of its constraint.
    pub summary: String,
    pub presence: Presence,
    pub role: Role,
    pub default: Option<FunctionId>,
    pub constraint: Option<ConstraintId>,
    pub repr: Repr,
    pub syntax: Syntax,
    /// Whether its text may end in `: type`.
    pub ends_in_type: EndsInType,
    /// Whether its value may be kept as text, for want of a hook, so that its accessor has none.
    pub may_be_text: bool,
}

impl Slot {
    pub fn may_be_omitted(&self) -> bool {
        self.presence != Presence::Required
    }

    /// Whether Rust sees it as an `Option`.
    pub fn is_option(&self) -> bool {
        self.presence == Presence::Optional && self.default.is_none() && self.repr != Repr::Unit
    }

    pub fn is_flag(&self) -> bool {
        matches!(self.repr, Repr::Unit | Repr::UnitOrFalse)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Presence {
    Required,
    Optional,
    Defaulted,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    Attribute,
    Property,
    Parameter,
    /// The type of an attribute, which follows its text after a colon.
    SelfType,
    /// Sizes that builders and parsers work out.
    Sizes,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum EndsInType {
    Never,
    IfQualified,
    Maybe,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Sign {
    Signless,
    Signed,
    Unsigned,
    /// A C++ unsigned integer: signless in the IR.
    UnsignedValue,
}

/// The Rust type of a slot's value, and the attribute that stores it. A `String` is the path of a
/// Rust item.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Repr {
    Attr,
    Unit,
    UnitOrFalse,
    Bool,
    Int(u32, Sign),
    Index,
    Float(u32),
    Str,
    Symbol,
    Type,
    AffineMap,
    Enum(String, u32),
    /// An enum inside the dialect attribute whose struct is the last field.
    WrappedEnum(String, u32, String),
    /// The struct of a dialect attribute.
    Defined(String),
    Dense(Box<Repr>),
    Array(Box<Repr>),
    /// An array of at most one.
    Maybe(Box<Repr>),
    /// A type that implements the runtime's `Parameter`.
    Rust(String),
}

/// How a format writes a slot. Each is the runtime's `ValueSyntax` of the same name.
#[derive(Clone, PartialEq)]
pub(crate) enum Syntax {
    Attr,
    AttrOfType(FunctionId),
    StrippedAttr(String),
    Type,
    StrippedType(String),
    DenseArray(Repr),
    SymbolName,
    Enum(String),
    EnumParameter(String),
    Integer {
        width: u32,
        signed: bool,
    },
    Bool,
    Float,
    String,
    List(Box<Syntax>),
    BracketedList(Box<Syntax>),
    Maybe(Box<Syntax>, bool),
    Unit,
    /// `keyword<value>`
    Named(String, Box<Syntax>),
    Rust(String),
    /// C++ with no translation, from this class or record. A format that shows it turns it into
    /// `Helper`.
    Unknown(String),
    Helper(HelperId),
}

impl Syntax {
    /// The syntax of the elements, for a container.
    pub fn innermost(&self) -> &Syntax {
        match self {
            Syntax::List(inner) | Syntax::BracketedList(inner) | Syntax::Maybe(inner, _) => {
                inner.innermost()
            }
            _ => self,
        }
    }
}
