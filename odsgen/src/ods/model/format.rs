//! A checked `assemblyFormat`, with every space made explicit. The names are those of the runtime's
//! tables.

use super::{HelperId, TypeRule};

#[derive(Default)]
pub(crate) struct Format {
    pub elements: Vec<Element>,
    pub operand_types: Vec<TypeRule>,
    pub result_types: Vec<TypeRule>,
    pub elided: Vec<usize>,
    /// The custom directives, and then any other hooks without which the format cannot be used.
    pub directives: Vec<Directive>,
    /// The format as it was written.
    pub text: String,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Directive {
    /// One that the runtime provides, by its C++ name.
    Provided(&'static str),
    Helper(HelperId),
}

pub(crate) enum Element {
    Literal(String),
    Space,
    Newline,
    Var(Var),
    Qualified(Var),
    StrippedType(Var, String),
    FunctionalType(Var, Var),
    AttrDict,
    AttrDictWithKeyword,
    PropDict,
    Optional { anchor: Vec<Var>, inverted: bool, then: Vec<Element>, otherwise: Vec<Element> },
    OiList(Vec<(Vec<Var>, Vec<Element>)>),
    Custom(usize, Vec<Argument>),
    Params(Vec<usize>),
    Struct(Vec<(usize, Element)>),
    Flag(usize),
}

impl Element {
    /// Calls `visitor` on this element, and on each one inside it.
    pub fn visit<'a>(&'a self, visitor: &mut impl FnMut(&'a Element)) {
        visitor(self);
        let inner: Vec<&Element> = match self {
            Element::Struct(fields) => fields.iter().map(|(_, field)| field).collect(),
            Element::Optional { then, otherwise, .. } => then.iter().chain(otherwise).collect(),
            Element::OiList(clauses) => clauses.iter().flat_map(|clause| &clause.1).collect(),
            _ => return,
        };
        inner.into_iter().for_each(|element| element.visit(visitor));
    }

    /// The slots that it writes in their own syntax.
    pub fn shown_slots(&self) -> &[usize] {
        match self {
            Element::Var(Var::Slot(slot)) => std::slice::from_ref(slot),
            Element::Params(slots) => slots,
            _ => &[],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Var {
    Operand(usize),
    OperandTypes(usize),
    ResultTypes(usize),
    Slot(usize),
    Region(usize),
    Successor(usize),
    AllOperands,
    AllOperandTypes,
    AllResultTypes,
    AllRegions,
    AllSuccessors,
    AttrDict,
    PropDict,
}

pub(crate) enum Argument {
    Bound(Var),
    Ref(Var),
    Text(String),
}
