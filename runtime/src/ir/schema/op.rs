//! The description of an op.

use super::{Format, Hook, Storage, Traits, ValueSyntax};
use crate::ir::{Attr, Block, Context, Op, Region, Type};

/// Everything that the runtime knows about one kind of op. It must live in a `static`: its address
/// is its identity.
pub struct OpDef {
    /// The full name, such as `func.call`.
    pub name: &'static str,
    /// The operands.
    pub operands: &'static [ValueDef],
    /// The results.
    pub results: &'static [ValueDef],
    /// The attributes and properties, and `operandSegmentSizes` and `resultSegmentSizes` if it has
    /// them.
    pub attributes: &'static [Slot],
    /// The regions.
    pub regions: &'static [PartDef<Region>],
    /// The successors.
    pub successors: &'static [PartDef<Block>],
    /// The slot of `operandSegmentSizes`. Without it, the operands of variable length have equal
    /// lengths.
    pub operand_sizes: Option<u16>,
    /// The slot of `resultSegmentSizes`.
    pub result_sizes: Option<u16>,
    /// Whether values may be left over where groups share one length. LLVM does not check that, so
    /// an imported op accepts it, unless a custom form would drop them.
    pub accepts_uneven_groups: bool,
    /// The traits that the runtime knows.
    pub traits: Traits,
    /// The C++ names of its other native traits.
    pub other_traits: &'static [&'static str],
    /// From `HasParent` and `ParentOneOf`: the names of the ops that may hold it.
    pub parents: &'static [&'static str],
    /// From `SingleBlockImplicitTerminator`: the name of the terminator.
    pub implicit_terminator: Option<&'static str>,
    /// The dialect whose prefix is left out in its regions.
    pub default_dialect: Option<&'static str>,
    /// From `PredOpTrait` and its subclasses. A failure reads `failed to verify that SUMMARY`.
    pub checks: &'static [Constraint<Op>],
    /// The declared effects, or `None` if there is no declaration. Those of the transform traits
    /// need not be listed.
    pub effects: Option<&'static [EffectDef]>,
    /// One rule for each result, if the definition determines all result types; else empty. A rule
    /// may refer to operands and attributes only.
    pub result_rules: &'static [TypeRule],
    /// The `assemblyFormat`.
    pub format: Option<&'static Format>,
    /// Its hooks and interfaces.
    pub hooks: &'static [Hook],
}

impl OpDef {
    /// An op with no parts.
    pub const EMPTY: Self = Self {
        name: "",
        operands: &[],
        results: &[],
        attributes: &[],
        regions: &[],
        successors: &[],
        operand_sizes: None,
        result_sizes: None,
        accepts_uneven_groups: false,
        traits: Traits::of(&[]),
        other_traits: &[],
        parents: &[],
        implicit_terminator: None,
        default_dialect: None,
        checks: &[],
        effects: None,
        result_rules: &[],
        format: None,
        hooks: &[],
    };

    pub(crate) fn slot_named(&self, name: &str) -> Option<usize> {
        self.attributes.iter().position(|slot| slot.name == name)
    }
}

impl std::fmt::Debug for OpDef {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name)
    }
}

/// A predicate, with the words that a message uses for it.
pub struct Constraint<T> {
    /// What is required, such as `32-bit signless integer`.
    pub summary: &'static str,
    /// Whether the subject meets it.
    pub test: fn(&Context, T) -> bool,
}

/// An operand or a result.
pub struct ValueDef {
    /// Its name, or `""`.
    pub name: &'static str,
    /// How many values it stands for.
    pub arity: Arity,
    /// What each value's type must be. The summary of a variadic one starts with `variadic of`.
    pub constraint: Option<&'static Constraint<Type>>,
}

/// How many values a [`ValueDef`] stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arity {
    /// Exactly one.
    One,
    /// None or one.
    Optional,
    /// Any number.
    Variadic,
    /// `VariadicOfVariadic`, with the slot of the attribute that holds the inner sizes.
    Nested(u16),
}

/// A region or a successor.
pub struct PartDef<T: 'static> {
    /// Its name, or `""`.
    pub name: &'static str,
    /// Whether it stands for any number. Only the last may.
    pub variadic: bool,
    /// What each must be.
    pub constraint: Option<&'static Constraint<T>>,
}

/// An attribute or property of an op, or a parameter of a type or attribute. Whatever it holds is
/// stored as an [`Attr`].
pub struct Slot {
    /// Its name in the IR.
    pub name: &'static str,
    /// Whether it may be absent.
    pub presence: Presence,
    /// Whether it is a non-attribute property, which `prop-dict` shows and `attr-dict` does not.
    pub is_property: bool,
    /// Makes the default value, which custom forms leave out.
    pub default: Option<fn(&Context) -> Option<Attr>>,
    /// What a value must be.
    pub constraint: Option<&'static Constraint<Attr>>,
    /// How a format writes it when it is not `qualified`.
    pub syntax: ValueSyntax,
    /// How setters and builders store a Rust value in it.
    pub storage: Storage,
}

impl Slot {
    /// A required attribute of any kind.
    pub const EMPTY: Self = Self {
        name: "",
        presence: Presence::Required,
        is_property: false,
        default: None,
        constraint: None,
        syntax: ValueSyntax::Attr,
        storage: Storage::Plain,
    };

    /// The default value.
    #[inline]
    pub fn default_value(&'static self, cx: &Context) -> Option<Attr> {
        let (make, key) = (self.default?, std::ptr::from_ref(self) as usize);
        let known = cx.defaults.borrow().get(&key).copied();
        known.or_else(|| make(cx).inspect(|&value| _ = cx.defaults.borrow_mut().insert(key, value)))
    }
}

/// Whether a [`Slot`] may be empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    /// It must be given.
    Required,
    /// It may be absent: `OptionalAttr`, `DefaultValuedOptionalAttr`, `UnitAttr`,
    /// `OptionalParameter`.
    Optional,
    /// If it is not given, the default is stored: `DefaultValuedAttr`, `DefaultValuedParameter`,
    /// most properties.
    Defaulted,
}

/// What an op does to a [`Resource`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum EffectKind {
    Allocate,
    Free,
    Read,
    Write,
}

/// What an effect acts on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Resource {
    /// Memory.
    Default,
    /// The table from handles to payload. Freeing a handle consumes it.
    TransformMapping,
    /// The payload IR.
    Payload,
    /// Any other resource, by the name of its C++ class.
    Named(&'static str),
}

/// A declared side effect.
pub struct EffectDef {
    /// What happens.
    pub kind: EffectKind,
    /// What it happens to.
    pub resource: Resource,
    /// The operand or result that it goes through, for each of its values.
    pub on: Option<Source>,
}

/// An operand, result or slot, by its position in the definition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Source {
    Operand(u16),
    Result(u16),
    Attr(u16),
}

pub(crate) type Types = smallvec::SmallVec<[Type; 4]>;

/// How the types of an operand or result are found. A single type is repeated for each value of a
/// variadic operand.
pub enum TypeRule {
    /// The format has a `type` directive for it.
    Written,
    /// For results in a format: by [`OpDef::result_rules`] or the `InferResultTypes` hook.
    Inferred,
    /// A buildable type.
    Fixed(fn(&Context) -> Option<Type>),
    /// The types of a source. For an attribute, that is the type of its value.
    SameAs(Source),
    /// A `TypesMatchWith` transform of the first type of a source.
    Map(Source, fn(&Context, Type) -> Option<Type>),
    /// A transform from all types of a source to all types of the target.
    MapAll(Source, fn(&Context, &[Type]) -> Option<Vec<Type>>),
}
