//! A compiled `assemblyFormat`, of an op, a type or an attribute.

use super::{EnumDef, Hook, TypeRule};
use crate::ir::{Attr, Context, Type};
use crate::text::{Parsed, Parser, Printer};

/// A format program.
pub struct Format {
    /// What follows the op's name or the mnemonic.
    pub elements: &'static [Element],
    /// One rule for each operand of an op. Empty means that all are written.
    pub operand_types: &'static [TypeRule],
    /// One rule for each result of an op. Empty means that all are written.
    pub result_types: &'static [TypeRule],
    /// The slots that `attr-dict` and `prop-dict` leave out, because other elements show or imply
    /// them.
    pub elided: &'static [u16],
    /// The hooks of its custom directives, each with a [`Directive`](crate::text::Directive) as its
    /// table. If one is missing, an op has only its generic form.
    pub directives: &'static [Hook],
}

impl Format {
    /// A format with no elements.
    pub const EMPTY: Self =
        Self { elements: &[], operand_types: &[], result_types: &[], elided: &[], directives: &[] };
}

/// One step of a [`Format`]. No step prints a space of its own accord, except as said here.
pub enum Element {
    /// A keyword or punctuation.
    Literal(&'static str),
    /// Prints one space.
    Space,
    /// Prints a line break and the indentation.
    Newline,
    /// A variable, or a `type`, `operands`, `regions` or `successors` directive.
    Var(Var),
    /// The same inside `qualified`: a type or attribute keeps its dialect prefix and mnemonic.
    Qualified(Var),
    /// The types of an operand or result whose constraint is one `TypeDef` with this name: its
    /// prefix is left out.
    StrippedType(Var, &'static str),
    /// `functional-type`, of two type variables.
    FunctionalType(Var, Var),
    /// `attr-dict`. Prints a space first, unless it prints nothing.
    AttrDict,
    /// `attr-dict-with-keyword`. Prints a space first, unless it prints nothing.
    AttrDictWithKeyword,
    /// `prop-dict`. Prints a space first, even if nothing follows.
    PropDict,
    /// `(then)?` or `(then):(otherwise)?`.
    Optional(&'static Group),
    /// `oilist`.
    OiList(&'static [Clause]),
    /// `custom<..>`: a position in [`Format::directives`], and the arguments.
    Custom(u16, &'static [Argument]),
    /// `params`: slots separated by commas, where trailing optional ones may be left out.
    Params(&'static [u16]),
    /// `struct`: `name = value` pairs in any order. Each is a slot, and the element that reads and
    /// writes its value.
    Struct(&'static [(u16, Element)]),
    /// A `UnitAttr` or `UnitProp` slot that shows only through the group or clause that holds it.
    /// Parsing sets it.
    Flag(u16),
}

/// Something that a format shows, by its position in the definition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Var {
    Operand(u16),
    OperandTypes(u16),
    ResultTypes(u16),
    /// An attribute, a property or a parameter. An optional one may be absent anywhere.
    Slot(u16),
    Region(u16),
    Successor(u16),
    AllOperands,
    AllOperandTypes,
    AllResultTypes,
    AllRegions,
    AllSuccessors,
    /// `attr-dict` as the argument of a custom directive.
    AttrDict,
    /// `prop-dict` as the argument of a custom directive.
    PropDict,
}

/// An optional group.
pub struct Group {
    /// The branch that holds the anchor is printed if any of these is present, non-empty and not
    /// its default.
    pub anchor: &'static [Var],
    /// Whether the anchor is in `otherwise`.
    pub inverted: bool,
    /// The parser takes this branch if its first element, spaces aside, is there.
    pub then: &'static [Element],
    /// The other branch.
    pub otherwise: &'static [Element],
}

/// A clause of an `oilist`.
pub struct Clause {
    /// It is printed if any of these is present, non-empty and not its default.
    pub anchor: &'static [Var],
    /// Its elements. The first, spaces aside, is its keyword.
    pub elements: &'static [Element],
}

/// An argument of a custom directive.
pub enum Argument {
    /// The directive parses it.
    Bound(Var),
    /// `ref(..)`: it was parsed earlier.
    Ref(Var),
    /// A C++ expression in quotes, as its text.
    Text(&'static str),
}

/// How the value of a [`Slot`](super::Slot) is written, and so how it is stored.
pub enum ValueSyntax {
    /// Any attribute, in full.
    Attr,
    /// An attribute whose type is known, and so left out.
    AttrOfType(fn(&Context) -> Option<Type>),
    /// The dialect attribute with this name, without its prefix and mnemonic. The full form is read
    /// too.
    StrippedAttr(&'static str),
    /// A type attribute.
    Type,
    /// A type attribute that holds the dialect type with this name, without its prefix and
    /// mnemonic.
    StrippedType(&'static str),
    /// `[1, 2]`: a dense array with elements of this type.
    DenseArray(fn(&Context) -> Option<Type>),
    /// `@name`, stored as a string.
    SymbolName,
    /// An enum as a keyword, or as a string where it is no keyword; stored as an integer.
    Enum(&'static EnumDef),
    /// An enum parameter or property: the flags of a bit enum are separate keywords.
    EnumParameter(&'static EnumDef),
    /// A bare integer, stored as a signless integer attribute.
    Integer {
        /// The number of bits.
        width: u32,
        /// Whether it may be negative.
        signed: bool,
    },
    /// `true` or `false`.
    Bool,
    /// A bare float, stored as an `f64` attribute.
    Float,
    /// A quoted string.
    String,
    /// `a, b`, stored as an array.
    List(&'static ValueSyntax),
    /// `[a, b]`, stored as an array.
    BracketedList(&'static ValueSyntax),
    /// `OptionalProp`: `none`, or `some<a>`, or just `a` if the flag is set; stored as an array of
    /// at most one.
    Maybe(&'static ValueSyntax, bool),
    /// `keyword<value>`.
    Named(&'static str, &'static ValueSyntax),
    /// `UnitProp`: `unit` or `unit_absent`.
    Unit,
    /// Written by Rust code.
    Custom {
        /// Reads it.
        parse: fn(&mut Parser) -> Parsed<Attr>,
        /// Writes it.
        print: fn(&mut Printer, Attr),
    },
}
