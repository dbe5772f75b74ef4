//! Lowers the checked format of an op.

use super::check_op::{Mention, Mentions};
use super::directives::Passed;
use super::spacing::Spacing;
use super::syntax::{Group, Kind, Node, Whitespace};
use crate::ods::Reader;
use crate::ods::model::{
    Argument, Arity, DirectiveArgument, Element, Format, Member, OpShape, Part, Role, Var,
};

pub(super) fn lower(
    reader: &mut Reader,
    op: &OpShape,
    nodes: &[Node],
    seen: &Mentions,
    format: &mut Format,
) {
    format.elements =
        Lowering { reader, op, format, spacing: Spacing::new() }.sequence(nodes, None);
    let is_elided = |&slot: &usize| match op.attrs[slot].role {
        Role::Sizes if Some(slot) == op.operand_sizes => !seen.has(Mention::Operands),
        Role::Sizes if Some(slot) == op.result_sizes => !seen.has(Mention::ResultTypes),
        Role::Sizes if !seen.has(Mention::Operands) => true,
        _ => seen.has(Mention::One(Member::Attr(slot))),
    };
    format.elided = (0..op.attrs.len()).filter(is_elided).collect();
}

struct Lowering<'a, 'r> {
    reader: &'a mut Reader<'r>,
    op: &'a OpShape,
    format: &'a mut Format,
    spacing: Spacing,
}

impl Lowering<'_, '_> {
    /// `flag` is a unit attribute among `nodes` that shows only through what is round it.
    fn sequence(&mut self, nodes: &[Node], flag: Option<&Node>) -> Vec<Element> {
        let mut out = Vec::new();
        for node in nodes {
            match self.flag_slot(node) {
                Some(slot) if flag.is_some_and(|flag| std::ptr::eq(flag, node)) => {
                    out.push(Element::Flag(slot))
                }
                _ => self.node(node, &mut out),
            }
        }
        out
    }

    fn flag_slot(&self, node: &Node) -> Option<usize> {
        match self.var(node) {
            Some(Var::Slot(slot)) if self.op.attrs[slot].is_flag() => Some(slot),
            _ => None,
        }
    }

    fn node(&mut self, node: &Node, out: &mut Vec<Element>) {
        let element = match &node.kind {
            Kind::Literal(text) => {
                out.extend(self.spacing.literal(text).then_some(Element::Space));
                Element::Literal((*text).to_owned())
            }
            Kind::Whitespace(Whitespace::None) => return self.spacing.explicit(Some(true)),
            Kind::Whitespace(Whitespace::Space) => {
                self.spacing.explicit(Some(false));
                Element::Space
            }
            Kind::Whitespace(Whitespace::Newline) => Element::Newline,
            Kind::Word(word @ ("attr-dict" | "attr-dict-with-keyword" | "prop-dict")) => {
                self.spacing.dictionary();
                match *word {
                    "attr-dict" => Element::AttrDict,
                    "prop-dict" => Element::PropDict,
                    _ => Element::AttrDictWithKeyword,
                }
            }
            Kind::Group(group) => self.group(group),
            Kind::OiList(clauses) => {
                Element::OiList(clauses.iter().map(|clause| self.clause(clause)).collect())
            }
            _ => {
                out.extend(self.spacing.value().then_some(Element::Space));
                let Some(element) = self.value(node) else { return };
                element
            }
        };
        out.push(element);
    }

    fn value(&mut self, node: &Node) -> Option<Element> {
        Some(match &node.kind {
            Kind::Custom(name, arguments) => {
                let passed =
                    arguments.iter().filter_map(|argument| self.argument(argument)).collect();
                self.reader.custom(name, passed, true, self.format)
            }
            Kind::Call("functional-type", of) => {
                Element::FunctionalType(self.types(&of[0])?, self.types(&of[1])?)
            }
            Kind::Call("qualified", _) => Element::Qualified(self.var(node)?),
            _ => {
                let var = self.var(node)?;
                let value = match var {
                    Var::OperandTypes(index) => Some(&self.op.operands[index]),
                    Var::ResultTypes(index) => Some(&self.op.results[index]),
                    _ => None,
                };
                match value
                    .filter(|value| value.arity == Arity::One)
                    .and_then(|value| value.type_def.clone())
                {
                    Some(name) => Element::StrippedType(var, name),
                    None => Element::Var(var),
                }
            }
        })
    }

    fn group(&mut self, group: &Group) -> Element {
        let anchor = group.anchor();
        let mut vars = Vec::new();
        self.collect(anchor, &mut vars);
        // A unit attribute that starts its branch is printed, as there is nothing else to recognise
        // the branch by.
        let flag = Some(anchor).filter(|_| group.anchor > 0);
        let then = self.sequence(&group.then, flag);
        Element::Optional {
            anchor: vars,
            inverted: group.inverted,
            then,
            otherwise: self.sequence(&group.otherwise, flag),
        }
    }

    fn clause(&mut self, nodes: &[Node]) -> (Vec<Var>, Vec<Element>) {
        let mut vars = Vec::new();
        nodes.iter().for_each(|node| self.collect(node, &mut vars));
        (vars, self.sequence(nodes, nodes.get(1).filter(|_| nodes.len() == 2)))
    }

    /// Adds what `node` binds.
    fn collect(&self, node: &Node, vars: &mut Vec<Var>) {
        match &node.kind {
            Kind::Call("functional-type", of) => {
                vars.extend(of.iter().filter_map(|node| self.types(node)))
            }
            Kind::Custom(_, inner) => inner.iter().for_each(|node| self.collect(node, vars)),
            Kind::Group(group) => {
                group.then.iter().chain(&group.otherwise).for_each(|node| self.collect(node, vars))
            }
            _ => vars
                .extend(self.var(node).filter(|var| !matches!(var, Var::AttrDict | Var::PropDict))),
        }
    }

    fn var(&self, node: &Node) -> Option<Var> {
        Some(match &node.kind {
            Kind::Variable(name) => match self.op.member(name)? {
                Member::Operand(index) => Var::Operand(index),
                Member::Attr(index) => Var::Slot(index),
                Member::Region(index) => Var::Region(index),
                Member::Successor(index) => Var::Successor(index),
                Member::Result(_) => return None,
            },
            Kind::Word("operands") => Var::AllOperands,
            Kind::Word("regions") => Var::AllRegions,
            Kind::Word("successors") => Var::AllSuccessors,
            Kind::Word("prop-dict") => Var::PropDict,
            Kind::Word(_) => Var::AttrDict,
            Kind::Call("type", of) => self.types(&of[0])?,
            Kind::Call("qualified", inner) => self.var(&inner[0])?,
            _ => return None,
        })
    }

    fn types(&self, of: &Node) -> Option<Var> {
        Some(match of.kind {
            Kind::Word("operands") => Var::AllOperandTypes,
            Kind::Variable(name) => match self.op.member(name)? {
                Member::Operand(index) => Var::OperandTypes(index),
                Member::Result(index) => Var::ResultTypes(index),
                _ => return None,
            },
            _ => Var::AllResultTypes,
        })
    }

    fn argument(&self, node: &Node) -> Option<Passed> {
        let (var, is_bound) = match &node.kind {
            Kind::String(text) => return Some(super::lower_def::text_argument(text)),
            Kind::Call("ref", inner) => (self.var(&inner[0])?, false),
            _ => (self.var(node)?, true),
        };
        let op = self.op;
        let of = |part, member, suffix: &str| {
            let arity = match op.arity(member) {
                Arity::Nested(_) => Arity::Nested(0),
                arity => arity,
            };
            let plural = if arity.is_list() && !suffix.is_empty() { "s" } else { "" };
            (part, arity, format!("{}{suffix}{plural}", op.name(member).stem))
        };
        let (part, arity, name) = match var {
            Var::Operand(index) => of(Part::Operand, Member::Operand(index), ""),
            Var::OperandTypes(index) => of(Part::Type, Member::Operand(index), "_type"),
            Var::ResultTypes(index) => of(Part::Type, Member::Result(index), "_type"),
            Var::Slot(index) => of(Part::Attr, Member::Attr(index), ""),
            Var::Region(index) => of(Part::Region, Member::Region(index), ""),
            Var::Successor(index) => of(Part::Successor, Member::Successor(index), ""),
            Var::AllOperands => (Part::Operand, Arity::Variadic, "operands".to_owned()),
            Var::AllOperandTypes => (Part::Type, Arity::Variadic, "operand_types".to_owned()),
            Var::AllResultTypes => (Part::Type, Arity::Variadic, "result_types".to_owned()),
            Var::AllRegions => (Part::Region, Arity::Variadic, "regions".to_owned()),
            Var::AllSuccessors => (Part::Successor, Arity::Variadic, "successors".to_owned()),
            Var::AttrDict => (Part::Dictionary, Arity::Variadic, "attributes".to_owned()),
            Var::PropDict => (Part::Dictionary, Arity::Variadic, "properties".to_owned()),
        };
        Some((
            if is_bound { Argument::Bound(var) } else { Argument::Ref(var) },
            DirectiveArgument { part, arity, is_bound },
            name,
        ))
    }
}
