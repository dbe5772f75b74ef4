//! The table of an op, and the parts that the tables of types and attributes share with it.

use super::File;
use super::table::{Table, item, option, quoted, slice};
use super::tokens::table_name;
use super::values::{dense_storage, is_plain, storage};
use crate::ods::model::{
    Arity, ConstraintId, Effect, Header, HookUse, Member, Need, Op, PartDef, Presence, Resource,
    Role, Slot, Syntax, TypeRule, ValueDef,
};

impl File<'_> {
    pub(super) fn op_table(&mut self, op: &Op) {
        let (header, shape, traits) = (&op.header, &op.shape, &op.traits);
        let mut table = Table::new(table_name(header), "OpDef");
        table.field("name", quoted(&header.name));
        if !traits.known.is_empty() {
            table.field(
                "traits",
                format_args!(
                    "Traits::of({})",
                    slice(traits.known.iter().map(|name| format!("Trait::{name}")))
                ),
            );
        }
        table
            .rows("operands", shape.operands.iter().map(value_def))
            .rows("results", shape.results.iter().map(value_def))
            .rows("attributes", shape.attrs.iter().map(|slot| self.slot(slot)))
            .rows("regions", shape.regions.iter().map(part_def))
            .rows("successors", shape.successors.iter().map(part_def))
            .optional("operand_sizes", shape.operand_sizes)
            .optional("result_sizes", shape.result_sizes)
            .rows("other_traits", traits.other.iter().map(quoted))
            .rows("parents", traits.parents.iter().map(quoted))
            .optional("implicit_terminator", traits.implicit_terminator.as_ref().map(quoted))
            .optional("default_dialect", traits.default_dialect.as_ref().map(quoted))
            .rows("checks", &op.checks)
            .optional(
                "effects",
                op.effects.as_ref().map(|effects| slice(effects.iter().map(effect))),
            )
            .rows("result_rules", op.result_rules.iter().map(type_rule))
            .rows(
                "hooks",
                self.hooks(header)
                    .into_iter()
                    .chain(op.names_results.then(|| "NAMED_RESULTS".to_owned())),
            )
            .optional("format", op.format.as_ref().map(|format| self.format(header, format)))
            .finish(&mut self.tables);
    }

    /// The rows of `hooks`. The compiler quotes the row of a hook whose `impl` is missing.
    pub(super) fn hooks(&self, header: &Header) -> Vec<String> {
        let (rust, place) = (&header.rust, &header.place);
        let marker = |name: &String| format!("Hook::marker({name:?})");
        let mut rows = Vec::new();
        for hook in &header.hooks {
            match hook {
                HookUse::Marker(name) => rows.push(marker(name)),
                HookUse::Trait(used)
                    if used.need == Need::Optional
                        || (used.need == Need::Required && self.model.import) =>
                {
                    rows.push(format!("Optional::<{}, super::{rust}>::HOOK", item(&used.key)));
                    rows.extend(used.interface.iter().map(marker));
                }
                HookUse::Trait(used) => rows.push(format!(
                    "Hook::required::<{}, super::{rust}>({place:?})",
                    item(&used.key)
                )),
            }
        }
        rows
    }

    pub(super) fn slot(&self, slot: &Slot) -> String {
        let fields = [
            Some(format!("name: {:?}, ", slot.name.text)),
            (slot.presence != Presence::Required)
                .then(|| format!("presence: Presence::{:?}, ", slot.presence)),
            (slot.role == Role::Property).then(|| "is_property: true, ".to_owned()),
            slot.default.map(|function| format!("default: Some({function}), ")),
            slot.constraint.map(|id| format!("constraint: Some(&{id}), ")),
            (slot.syntax != Syntax::Attr)
                .then(|| format!("syntax: {}, ", self.syntax(&slot.syntax))),
            (!is_plain(&slot.repr)).then(|| format!("storage: {}, ", storage(&slot.repr))),
        ];
        format!("Slot {{ {}..Slot::EMPTY }}", fields.into_iter().flatten().collect::<String>())
    }

    fn syntax(&self, syntax: &Syntax) -> String {
        let variant = match syntax {
            Syntax::Attr | Syntax::Unknown(_) => "Attr".to_owned(),
            Syntax::Type => "Type".to_owned(),
            Syntax::SymbolName => "SymbolName".to_owned(),
            Syntax::Bool => "Bool".to_owned(),
            Syntax::Float => "Float".to_owned(),
            Syntax::String => "String".to_owned(),
            Syntax::Unit => "Unit".to_owned(),
            Syntax::AttrOfType(function) => format!("AttrOfType({function})"),
            Syntax::StrippedAttr(name) => format!("StrippedAttr({name:?})"),
            Syntax::StrippedType(name) => format!("StrippedType({name:?})"),
            Syntax::Enum(path) => format!("Enum(<{} as DefinedEnum>::DEF)", item(path)),
            Syntax::EnumParameter(path) => {
                format!("EnumParameter(<{} as DefinedEnum>::DEF)", item(path))
            }
            Syntax::List(inner) => format!("List(&{})", self.syntax(inner)),
            Syntax::BracketedList(inner) => format!("BracketedList(&{})", self.syntax(inner)),
            Syntax::Maybe(inner, is_bare) => format!("Maybe(&{}, {is_bare})", self.syntax(inner)),
            Syntax::Named(keyword, inner) => format!("Named({keyword:?}, &{})", self.syntax(inner)),
            Syntax::DenseArray(element) => {
                format!("DenseArray(|cx| {}.number_type(cx))", dense_storage(element))
            }
            Syntax::Integer { width, signed } => {
                format!("Integer {{ width: {width}, signed: {signed} }}")
            }
            Syntax::Rust(path) => format!("of_parameter::<{}>()", item(path)),
            Syntax::Helper(helper) => {
                let hook = self.helper_hook(*helper);
                format!(
                    "Custom {{ parse: |p| {hook}.parse_value(p), print: |p, value| {hook}.print_value(p, value) }}"
                )
            }
        };
        format!("ValueSyntax::{variant}")
    }
}

fn constraint(id: Option<ConstraintId>) -> String {
    option(id.map(|id| format!("&{id}")))
}

fn value_def(value: &ValueDef) -> String {
    let (name, arity, constraint) = (&value.name.text, value.arity, constraint(value.constraint));
    format!("ValueDef {{ name: {name:?}, arity: Arity::{arity:?}, constraint: {constraint} }}")
}

fn part_def(part: &PartDef) -> String {
    let (name, variadic, constraint) =
        (&part.name.text, part.arity != Arity::One, constraint(part.constraint));
    format!("PartDef {{ name: {name:?}, variadic: {variadic}, constraint: {constraint} }}")
}

fn effect(effect: &Effect) -> String {
    let resource = match &effect.resource {
        Resource::Default => "Default".to_owned(),
        Resource::Handles => "TransformMapping".to_owned(),
        Resource::Payload => "Payload".to_owned(),
        Resource::Other(name) => format!("Named({name:?})"),
    };
    let (kind, on) = (effect.kind, option(effect.on.map(source)));
    format!(
        "EffectDef {{ kind: rt::interfaces::EffectKind::{kind}, resource: rt::interfaces::Resource::{resource}, on: {on} }}"
    )
}

fn source(member: Member) -> String {
    format!("Source::{member:?}")
}

pub(super) fn type_rule(rule: &TypeRule) -> String {
    match *rule {
        TypeRule::Written => "TypeRule::Written".to_owned(),
        TypeRule::Inferred => "TypeRule::Inferred".to_owned(),
        TypeRule::Fixed(function) => format!("TypeRule::Fixed({function})"),
        TypeRule::SameAs(from) => format!("TypeRule::SameAs({})", source(from)),
        TypeRule::Map(from, function) => format!("TypeRule::Map({}, {function})", source(from)),
        TypeRule::MapAll(from, function) => {
            format!("TypeRule::MapAll({}, {function})", source(from))
        }
    }
}
