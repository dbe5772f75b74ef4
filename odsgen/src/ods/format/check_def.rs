//! Refuses the formats of types and attributes that `mlir-tblgen` refuses.

use std::ops::Range;

use super::syntax::{FormatError, Group, Kind, Node, Result, fail};
use crate::ods::model::{Role, Slot};

#[derive(Clone, Copy, PartialEq)]
enum Within {
    Top,
    Struct,
    Custom,
    Ref,
}

pub(super) fn check(parameters: &[Slot], nodes: &[Node], whole: &Range<usize>) -> Result<()> {
    let mut checker = Checker { parameters, seen: vec![None; parameters.len()] };
    for node in nodes {
        checker.node(node, Within::Top)?;
    }
    for (parameter, seen) in parameters.iter().zip(&checker.seen) {
        match seen {
            _ if parameter.may_be_omitted() => {}
            Some(at) if parameter.role == Role::SelfType => {
                return fail(at, "unexpected self type parameter in assembly format");
            }
            None if parameter.role != Role::SelfType => {
                return fail(
                    whole,
                    format!("format is missing reference to parameter: {}", parameter.name.text),
                );
            }
            _ => {}
        }
    }
    for pair in nodes.windows(2) {
        if matches!((&pair[0].kind, &pair[1].kind), (Kind::Call("struct", _), Kind::Literal(",")))
            && bound(parameters, &pair[0]).iter().any(|&index| parameters[index].may_be_omitted())
        {
            return fail(
                &pair[1].at,
                "`struct` directive with optional parameters cannot be followed by a comma literal",
            );
        }
    }
    Ok(())
}

pub(super) fn position(parameters: &[Slot], name: &str) -> Option<usize> {
    parameters.iter().position(|parameter| parameter.name.text == name)
}

/// The parameters that `node` gives a value to, outside any group within it.
pub(super) fn bound(parameters: &[Slot], node: &Node) -> Vec<usize> {
    match &node.kind {
        Kind::Variable(name) => position(parameters, name).into_iter().collect(),
        Kind::Word(_) => (0..parameters.len())
            .filter(|&index| parameters[index].role != Role::SelfType)
            .collect(),
        Kind::Call("struct" | "qualified", inner) | Kind::Custom(_, inner) => {
            inner.iter().flat_map(|node| bound(parameters, node)).collect()
        }
        _ => Vec::new(),
    }
}

struct Checker<'a> {
    parameters: &'a [Slot],
    seen: Vec<Option<Range<usize>>>,
}

impl Checker<'_> {
    fn bind(&mut self, index: usize, at: &Range<usize>) -> Result<()> {
        match self.seen[index].replace(at.clone()) {
            Some(first) => Err(FormatError::new(
                at,
                format!("duplicate parameter '{}'", self.parameters[index].name.text),
            )
            .also(&first, "first bound here")),
            None => Ok(()),
        }
    }

    fn node(&mut self, node: &Node, within: Within) -> Result<()> {
        let at = &node.at;
        match (&node.kind, within) {
            (Kind::Variable(name), _) => {
                let Some(index) = position(self.parameters, name) else {
                    let names =
                        self.parameters.iter().map(|parameter| parameter.name.text.as_str());
                    return Err(FormatError::new(
                        at,
                        format!("there is no parameter named '{name}'"),
                    )
                    .suggest(name, names));
                };
                match within {
                    Within::Ref if self.seen[index].is_none() => fail(
                        at,
                        format!("parameter '{name}' must be bound before it is referenced"),
                    ),
                    Within::Ref => Ok(()),
                    _ => self.bind(index, at),
                }
            }
            (Kind::Literal(_) | Kind::Whitespace(_), Within::Top)
            | (Kind::String(_), Within::Custom) => Ok(()),
            (Kind::String(_), _) => {
                fail(at, "strings may only be used as 'custom' directive arguments")
            }
            (Kind::Word("params"), Within::Top | Within::Struct) => {
                bound(self.parameters, node).into_iter().try_for_each(|index| self.bind(index, at))
            }
            (Kind::Call("qualified", inner), _) => match inner.as_slice() {
                [inner @ Node { kind: Kind::Variable(_), .. }] => self.node(inner, within),
                _ => fail(at, "`qualified` argument list expected a variable"),
            },
            (Kind::Call("struct", fields), Within::Top) => {
                fields.iter().try_for_each(|field| self.node(field, Within::Struct))
            }
            (Kind::Call("ref", inner), Within::Custom) if inner.len() == 1 => {
                self.node(&inner[0], Within::Ref)
            }
            (Kind::Call("ref", _), _) => {
                fail(at, "'ref' takes one variable, and is only valid within a `custom` directive")
            }
            (Kind::Custom(_, arguments), Within::Struct)
                if !matches!(arguments[..], [Node { kind: Kind::Variable(_), .. }]) =>
            {
                fail(
                    at,
                    "a `custom` directive nested within a `struct` must be passed exactly one \
                     parameter",
                )
            }
            (Kind::Custom(_, arguments), Within::Top | Within::Struct) => {
                arguments.iter().try_for_each(|argument| self.node(argument, Within::Custom))
            }
            (Kind::Group(group), Within::Top) => self.group(group),
            (_, Within::Top) => fail(at, "this directive is only valid in the format of an op"),
            (_, Within::Struct) => fail(
                at,
                "expected a parameter, custom directive or params directive in `struct` arguments \
                 list",
            ),
            _ => fail(at, "a `custom` directive takes parameters, `ref` directives and strings"),
        }
    }

    fn group(&mut self, group: &Group) -> Result<()> {
        for node in group.then.iter().chain(&group.otherwise) {
            self.node(node, Within::Top)?;
        }
        for node in if group.inverted { &group.otherwise } else { &group.then } {
            let required = bound(self.parameters, node)
                .into_iter()
                .find(|&index| !self.parameters[index].may_be_omitted());
            if let Some(index) = required {
                let name = &self.parameters[index].name.text;
                return fail(
                    &node.at,
                    format!(
                        "parameters in an optional group must be optional, but '{name}' is not"
                    ),
                );
            }
        }
        if bound(self.parameters, group.anchor()).is_empty() {
            return fail(
                &group.anchor().at,
                "optional group anchor must be a parameter, or a directive that binds one",
            );
        }
        Ok(())
    }
}
