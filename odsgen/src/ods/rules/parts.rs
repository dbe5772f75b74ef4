//! What a rule needs to know of an op. The op may be generated in another crate, so this comes from
//! its record, and asks for no hooks.

use super::names::Kind;
use super::{Checked, RuleReader, counted};
use crate::ods::model::{Arity, Repr};
use crate::ods::{attributes, op, traits};
use crate::tablegen::Record;

pub(super) struct OpParts<'r> {
    pub record: Record<'r>,
    /// Its name in the IR.
    pub name: String,
    pub arguments: Vec<Part<'r>>,
    pub results: Vec<Arity>,
    result_constraints: Vec<Record<'r>>,
    traits: Vec<Record<'r>>,
}

/// An operand, an attribute or a property.
pub(super) struct Part<'r> {
    pub name: &'r str,
    pub kind: Kind,
    /// Its position among the operands, if it is one.
    pub group: Option<usize>,
    pub constraint: Record<'r>,
}

impl Part<'_> {
    pub fn shown(&self) -> String {
        match (self.name, self.group) {
            ("", Some(group)) => format!("operand #{group}"),
            (name, Some(_)) => format!("operand `{name}`"),
            (name, None) => format!("attribute `{name}`"),
        }
    }
}

fn constraints<'r>(op: Record<'r>, field: &str) -> Vec<(Record<'r>, &'r str)> {
    let arguments = op.dag(field).into_iter().flat_map(|dag| dag.args());
    let unwrapped =
        |def: Record<'r>| def.def("constraint").filter(|_| def.is_a("OpVariable")).unwrap_or(def);
    arguments
        .filter_map(|(value, name)| Some((unwrapped(value.as_def()?), name.unwrap_or(""))))
        .collect()
}

fn arity(constraint: Record) -> Arity {
    match () {
        () if constraint.is_a("Variadic") => Arity::Variadic,
        () if constraint.is_a("Optional") => Arity::Optional,
        () => Arity::One,
    }
}

impl OpParts<'_> {
    pub fn has_trait(&self, name: &str) -> bool {
        let names = self.traits.iter().filter_map(|listed| listed.string("trait"));
        names.map(crate::ods::names::unqualified).any(|own| own == name)
    }

    /// Whether C++ could have a way to make it without being given its result types.
    pub fn has_builders(&self) -> bool {
        self.record.list("builders").next().is_some()
    }

    fn has_inference_hook(&self) -> bool {
        let is_it =
            |listed: &Record| listed.string("cppInterfaceName") == Some("InferTypeOpInterface");
        self.traits.iter().any(is_it)
    }

    /// Whether each result has only one possible type, or is tied to another part.
    fn has_type_rules(&self) -> bool {
        let names = constraints(self.record, "results").into_iter().map(|(_, name)| name);
        let is_tied = |name: &str| {
            self.traits.iter().any(|listed| {
                listed.string("rhs") == Some(name)
                    || listed.string("elements") == Some(name)
                    || listed.is_a("AllTypesMatch") && listed.strings("values").any(|it| it == name)
            })
        };
        let is_known = |(constraint, name): (&Record, &str)| {
            let is_fixed = constraint.string("builderCall").is_some_and(|call| !call.is_empty());
            arity(*constraint) == Arity::One && (is_fixed || is_tied(name))
        };
        self.has_trait("SameOperandsAndResultType")
            || self.result_constraints.iter().zip(names).all(is_known)
    }
}

impl<'r> RuleReader<'_, 'r> {
    pub(super) fn op_parts(&self, record: Record<'r>) -> OpParts<'r> {
        let mut groups = 0..;
        let mut part = |(constraint, name): (Record<'r>, &'r str)| {
            let is_operand = constraint.is_a("TypeConstraint");
            let kind = match () {
                () if is_operand => Kind::of_arity(arity(constraint)),
                () if constraint.is_a("Property") => {
                    Kind::Property(self.reader.property_repr(constraint))
                }
                () => attribute_kind(constraint),
            };
            Part { name, kind, group: is_operand.then(|| groups.next()).flatten(), constraint }
        };
        let result_constraints: Vec<_> =
            constraints(record, "results").into_iter().map(|(result, _)| result).collect();
        OpParts {
            record,
            name: op::ir_name(record),
            arguments: constraints(record, "arguments").into_iter().map(&mut part).collect(),
            results: result_constraints.iter().copied().map(arity).collect(),
            result_constraints,
            traits: traits::flatten(record),
        }
    }

    /// Whether the runtime can work out the result types of a new op.
    pub(super) fn infers_results(&self, parts: &OpParts) -> bool {
        let own = self.reader.model.ops.iter().find(|op| op.header.name == parts.name);
        parts.has_inference_hook()
            || own.map_or_else(|| parts.has_type_rules(), |op| !op.result_rules.is_empty())
    }

    /// How the attribute or property `part` is stored.
    pub(super) fn repr(&self, part: &Part<'r>) -> Repr {
        match &part.kind {
            Kind::Property(repr) => repr.clone(),
            _ => self.reader.attribute_repr(part.constraint),
        }
    }

    /// Refuses an op that is given another number of arguments than it has.
    pub(super) fn check_count(&self, parts: &OpParts, given: usize, is_new: bool) -> Checked {
        if given == parts.arguments.len() {
            return Ok(());
        }
        let message = format!(
            "`{}` has {}, but the rule gives it {given}",
            parts.name,
            counted(parts.arguments.len(), "argument")
        );
        let error = self.record.error_at(self.find(parts.record.name(), is_new), message);
        let names: Vec<_> = parts.arguments.iter().map(Part::shown).collect();
        Err(if names.is_empty() {
            error
        } else {
            error.note(format!("it has {}", names.join(", ")))
        })
    }
}

pub(super) fn attribute_kind(attr: Record) -> Kind {
    let has_default = attr.string("defaultValue").is_some_and(|text| !text.is_empty());
    let storage = attr.string("storageType").unwrap_or("").trim().trim_start_matches("::");
    let class = attributes::core_class(storage).unwrap_or(storage);
    Kind::Attr {
        is_optional: attr.bit("isOptional") == Some(true) && (!has_default || class == "UnitAttr"),
        class: Some(class.to_owned()).filter(|class| !matches!(class.as_str(), "" | "Attribute")),
    }
}
