//! Ops.

use proc_macro2::TokenStream;
use rustc_hash::FxHashMap;

use super::{ConstraintId, Format, FunctionId, Header, Name, Slot};

pub(crate) struct Op {
    pub header: Header,
    /// Its name in Python.
    pub class: String,
    pub shape: OpShape,
    /// The name of the builder's struct.
    pub builder: String,
    pub traits: OpTraits,
    pub checks: Vec<ConstraintId>,
    pub effects: Option<Vec<Effect>>,
    /// One for each result, or none.
    pub result_rules: Vec<TypeRule>,
    /// Whether a builder can do without result types.
    pub infers_results: bool,
    /// From `FirstAttrDerivedResultType`.
    pub takes_type_from_attribute: bool,
    /// Whether its file includes `InferTypeOpInterface.td`, without which MLIR infers no types.
    pub sees_inference: bool,
    /// Whether results are printed with their names in the definition.
    pub names_results: bool,
    pub format: Option<Format>,
    pub transform: Option<Transform>,
}

/// The parts of an op.
#[derive(Default)]
pub(crate) struct OpShape {
    /// The first of the [`members`](Self::members) with each name.
    pub by_name: FxHashMap<String, Member>,
    pub operands: Vec<ValueDef>,
    pub results: Vec<ValueDef>,
    pub attrs: Vec<Slot>,
    pub regions: Vec<PartDef>,
    pub successors: Vec<PartDef>,
    /// The operands and attributes, in the order of `arguments`.
    pub arguments: Vec<Member>,
    pub operand_sizes: Option<usize>,
    pub result_sizes: Option<usize>,
}

/// A part of an op, by its position among those of its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Member {
    Operand(usize),
    Result(usize),
    Attr(usize),
    Region(usize),
    Successor(usize),
}

impl Member {
    pub fn index(self) -> usize {
        let (Member::Operand(index)
        | Member::Result(index)
        | Member::Attr(index)
        | Member::Region(index)
        | Member::Successor(index)) = self;
        index
    }

    pub fn noun(self) -> &'static str {
        match self {
            Member::Operand(_) => "operand",
            Member::Result(_) => "result",
            Member::Attr(_) => "attribute",
            Member::Region(_) => "region",
            Member::Successor(_) => "successor",
        }
    }
}

impl OpShape {
    /// The parts that the definition lists.
    pub fn members(&self) -> impl Iterator<Item = (Member, &Name)> {
        let results = (0..self.results.len()).map(Member::Result);
        let parts = (0..self.regions.len())
            .map(Member::Region)
            .chain((0..self.successors.len()).map(Member::Successor));
        self.arguments
            .iter()
            .copied()
            .chain(results)
            .chain(parts)
            .map(|member| (member, self.name(member)))
    }

    pub fn member(&self, name: &str) -> Option<Member> {
        self.by_name.get(name).copied()
    }

    /// Fills in `by_name`, once the members are all there.
    pub fn index_names(&mut self) {
        let mut by_name = FxHashMap::default();
        for (member, name) in self.members().filter(|(_, name)| !name.text.is_empty()) {
            by_name.entry(name.text.clone()).or_insert(member);
        }
        self.by_name = by_name;
    }

    pub fn name(&self, member: Member) -> &Name {
        match member {
            Member::Operand(index) => &self.operands[index].name,
            Member::Result(index) => &self.results[index].name,
            Member::Attr(index) => &self.attrs[index].name,
            Member::Region(index) => &self.regions[index].name,
            Member::Successor(index) => &self.successors[index].name,
        }
    }

    /// What the definition says about a part, and the summary of its constraint.
    pub fn text(&self, member: Member) -> (&str, &str) {
        match member {
            Member::Operand(index) => (&self.operands[index].doc, &self.operands[index].summary),
            Member::Result(index) => (&self.results[index].doc, &self.results[index].summary),
            Member::Attr(index) => (&self.attrs[index].doc, &self.attrs[index].summary),
            Member::Region(index) => ("", &self.regions[index].summary),
            Member::Successor(index) => ("", &self.successors[index].summary),
        }
    }

    pub fn arity(&self, member: Member) -> Arity {
        match member {
            Member::Operand(index) => self.operands[index].arity,
            Member::Result(index) => self.results[index].arity,
            Member::Attr(index) if self.attrs[index].may_be_omitted() => Arity::Optional,
            Member::Attr(_) => Arity::One,
            Member::Region(index) => self.regions[index].arity,
            Member::Successor(index) => self.successors[index].arity,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Arity {
    One,
    Optional,
    Variadic,
    /// With the slot that holds the inner sizes.
    Nested(usize),
}

impl Arity {
    pub fn is_list(self) -> bool {
        matches!(self, Arity::Variadic | Arity::Nested(_))
    }
}

/// An operand or a result.
pub(crate) struct ValueDef {
    pub name: Name,
    pub doc: String,
    pub summary: String,
    pub arity: Arity,
    pub constraint: Option<ConstraintId>,
    /// The C++ that makes its type, if only one type is possible.
    pub builder_call: Option<String>,
    /// The `TypeDef` that all its types are of.
    pub type_def: Option<String>,
    pub payload: Payload,
}

/// What a value of the Transform dialect stands for, as far as its constraint says.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Payload {
    Ops,
    Values,
    Params,
    Unknown,
}

/// A region or a successor.
pub(crate) struct PartDef {
    pub name: Name,
    pub summary: String,
    pub arity: Arity,
    pub constraint: Option<ConstraintId>,
}

#[derive(Default)]
pub(crate) struct OpTraits {
    /// Variants of the runtime's `Trait`.
    pub known: Vec<&'static str>,
    pub other: Vec<String>,
    pub parents: Vec<String>,
    pub implicit_terminator: Option<String>,
    pub default_dialect: Option<String>,
}

impl OpTraits {
    pub fn has(&self, name: &str) -> bool {
        self.known.contains(&name)
    }
}

#[derive(Clone, PartialEq)]
pub(crate) struct Effect {
    /// A variant of the runtime's `EffectKind`.
    pub kind: &'static str,
    pub resource: Resource,
    pub on: Option<Member>,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Resource {
    Default,
    /// The map from handles to payload.
    Handles,
    Payload,
    Other(String),
}

/// How the types of an operand or a result are found.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum TypeRule {
    Written,
    Inferred,
    Fixed(FunctionId),
    SameAs(Member),
    Map(Member, FunctionId),
    MapAll(Member, FunctionId),
}

/// How the interpreter runs an op.
pub(crate) struct Transform {
    pub style: Style,
    /// Whether the body gets the rewriter.
    pub rewrites: bool,
    /// The name of the struct that the body returns, unless it returns nothing.
    pub results: Option<String>,
    pub inline: Option<InlineBody>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Style {
    Apply,
    Untyped,
    Each,
    Matcher,
}

pub(crate) struct InlineBody {
    pub target: Option<TokenStream>,
    /// Statements, as the author wrote them.
    pub body: String,
}
