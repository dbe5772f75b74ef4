//! Lowers the checked format of a type or an attribute.

use super::check_def::{bound, position};
use super::directives::Passed;
use super::spacing::Spacing;
use super::syntax::{Kind, Node, Whitespace};
use crate::ods::Reader;
use crate::ods::model::{Argument, Arity, DirectiveArgument, Element, Format, Part, Slot, Var};

pub(super) fn lower(reader: &mut Reader, parameters: &[Slot], nodes: &[Node], format: &mut Format) {
    format.elements =
        Lowering { reader, parameters, format, spacing: Spacing::new() }.sequence(nodes, &[]);
}

pub(super) fn text_argument(text: &str) -> Passed {
    let kind = DirectiveArgument { part: Part::Text, arity: Arity::One, is_bound: false };
    (Argument::Text(text.to_owned()), kind, "text".to_owned())
}

struct Lowering<'a, 'r> {
    reader: &'a mut Reader<'r>,
    parameters: &'a [Slot],
    format: &'a mut Format,
    spacing: Spacing,
}

impl Lowering<'_, '_> {
    /// `decisive` are the elements that the group round `nodes` is printed and recognised by.
    fn sequence(&mut self, nodes: &[Node], decisive: &[&Node]) -> Vec<Element> {
        let mut out = Vec::new();
        for node in nodes {
            match &node.kind {
                Kind::Literal(text) => {
                    out.extend(self.spacing.literal(text).then_some(Element::Space));
                    out.push(Element::Literal((*text).to_owned()));
                }
                Kind::Whitespace(whitespace) => {
                    self.spacing.explicit((*whitespace == Whitespace::None).then_some(true));
                    out.extend((*whitespace == Whitespace::Space).then_some(Element::Space));
                    out.extend((*whitespace == Whitespace::Newline).then_some(Element::Newline));
                }
                Kind::Group(group) => {
                    let decisive: Vec<_> =
                        group.guard().into_iter().chain([group.anchor()]).collect();
                    // Unlike an op's, each branch starts from the state before the group, and the
                    // last one carries on.
                    let before = self.spacing;
                    let then = self.sequence(&group.then, &decisive);
                    self.spacing = before;
                    out.push(Element::Optional {
                        anchor: bound(self.parameters, group.anchor())
                            .into_iter()
                            .map(Var::Slot)
                            .collect(),
                        inverted: group.inverted,
                        then,
                        otherwise: self.sequence(&group.otherwise, &decisive),
                    });
                }
                kind => {
                    let elements: Vec<_> = self
                        .spacing
                        .value()
                        .then_some(Element::Space)
                        .into_iter()
                        .chain(self.value(node))
                        .collect();
                    let slots = bound(self.parameters, node);
                    // A parameter that is absent or at its default prints nothing, not even its
                    // space.
                    let may_vanish =
                        slots.iter().all(|&slot| self.parameters[slot].may_be_omitted())
                            && !matches!(kind, Kind::Custom(..))
                            && !decisive.iter().any(|other| std::ptr::eq(*other, node));
                    let is_list = matches!(kind, Kind::Word(_) | Kind::Call("struct", _));
                    if may_vanish && (!is_list || elements.len() > 1) {
                        let anchor = slots.into_iter().map(Var::Slot).collect();
                        out.push(Element::Optional {
                            anchor,
                            inverted: false,
                            then: elements,
                            otherwise: Vec::new(),
                        });
                    } else {
                        out.extend(elements);
                    }
                }
            }
        }
        out
    }

    fn value(&mut self, node: &Node) -> Option<Element> {
        let slots = bound(self.parameters, node);
        Some(match &node.kind {
            Kind::Word(_) => Element::Params(slots),
            Kind::Call("qualified", _) => Element::Qualified(Var::Slot(*slots.first()?)),
            Kind::Call(_, fields) => {
                let mut pairs = Vec::new();
                for field in fields {
                    let slots = bound(self.parameters, field);
                    match field.kind {
                        Kind::Word(_) => pairs.extend(
                            slots.into_iter().map(|slot| (slot, Element::Var(Var::Slot(slot)))),
                        ),
                        _ => pairs.push((*slots.first()?, self.value(field)?)),
                    }
                }
                Element::Struct(pairs)
            }
            Kind::Custom(name, arguments) => {
                let passed =
                    arguments.iter().filter_map(|argument| self.argument(argument, true)).collect();
                self.reader.custom(name, passed, false, self.format)
            }
            _ => Element::Var(Var::Slot(*slots.first()?)),
        })
    }

    fn argument(&self, node: &Node, is_bound: bool) -> Option<Passed> {
        match &node.kind {
            Kind::String(text) => Some(text_argument(text)),
            Kind::Call(name, inner) => self.argument(&inner[0], is_bound && *name != "ref"),
            Kind::Variable(name) => {
                let index = position(self.parameters, name)?;
                let slot = &self.parameters[index];
                let var = Var::Slot(index);
                let arity = if slot.may_be_omitted() { Arity::Optional } else { Arity::One };
                let argument = if is_bound { Argument::Bound(var) } else { Argument::Ref(var) };
                Some((
                    argument,
                    DirectiveArgument { part: Part::Attr, arity, is_bound },
                    slot.name.stem.clone(),
                ))
            }
            _ => None,
        }
    }
}
