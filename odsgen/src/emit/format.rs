//! Format programs.

use super::File;
use super::op_table::type_rule;
use super::table::{Table, slice};
use crate::ods::model::{Argument, Directive, Element, Format, Header, Var};

impl File<'_> {
    /// Adds the table of an item's format, and returns a reference to it.
    pub(super) fn format(&mut self, header: &Header, format: &Format) -> String {
        let directives = format.directives.iter().map(|directive| match directive {
            Directive::Provided(constant) => format!("rt::text::provided::{constant}"),
            Directive::Helper(helper) => self.helper_hook(*helper),
        });
        let name = format!("FORMAT_{}", header.rust);
        Table::new(&name, "Format")
            .rows("elements", format.elements.iter().map(element))
            .rows("operand_types", format.operand_types.iter().map(type_rule))
            .rows("result_types", format.result_types.iter().map(type_rule))
            .rows("directives", directives)
            .field("elided", slice(&format.elided))
            .finish(&mut self.tables);
        format!("&{name}")
    }
}

fn vars(vars: &[Var]) -> String {
    slice(vars.iter().map(|var| format!("Var::{var:?}")))
}

fn elements(elements: &[Element]) -> String {
    slice(elements.iter().map(element))
}

fn element(of: &Element) -> String {
    let variant = match of {
        Element::Literal(text) => format!("Literal({text:?})"),
        Element::Space => "Space".to_owned(),
        Element::Newline => "Newline".to_owned(),
        Element::AttrDict => "AttrDict".to_owned(),
        Element::AttrDictWithKeyword => "AttrDictWithKeyword".to_owned(),
        Element::PropDict => "PropDict".to_owned(),
        Element::Var(var) => format!("Var(Var::{var:?})"),
        Element::Qualified(var) => format!("Qualified(Var::{var:?})"),
        Element::StrippedType(var, name) => format!("StrippedType(Var::{var:?}, {name:?})"),
        Element::FunctionalType(inputs, results) => {
            format!("FunctionalType(Var::{inputs:?}, Var::{results:?})")
        }
        Element::Flag(slot) => format!("Flag({slot})"),
        Element::Params(slots) => format!("Params({})", slice(slots)),
        Element::Custom(position, arguments) => {
            format!("Custom({position}, {})", slice(arguments.iter().map(argument)))
        }
        Element::Optional { anchor, inverted, then, otherwise } => {
            let (anchor, then, otherwise) = (vars(anchor), elements(then), elements(otherwise));
            format!(
                "Optional(&Group {{ anchor: {anchor}, inverted: {inverted}, then: {then}, otherwise: {otherwise} }})"
            )
        }
        Element::OiList(clauses) => {
            let clause = |(anchor, all): &(Vec<_>, Vec<_>)| {
                format!("Clause {{ anchor: {}, elements: {} }}", vars(anchor), elements(all))
            };
            format!("OiList({})", slice(clauses.iter().map(clause)))
        }
        Element::Struct(fields) => {
            format!(
                "Struct({})",
                slice(fields.iter().map(|(slot, value)| format!("({slot}, {})", element(value))))
            )
        }
    };
    format!("Element::{variant}")
}

fn argument(argument: &Argument) -> String {
    match argument {
        Argument::Bound(var) => format!("Argument::Bound(Var::{var:?})"),
        Argument::Ref(var) => format!("Argument::Ref(Var::{var:?})"),
        Argument::Text(text) => format!("Argument::Text({text:?})"),
    }
}
