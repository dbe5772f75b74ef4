//! Refuses the op formats that `mlir-tblgen` refuses, and records what a good one mentions.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::syntax::{FormatError, Group, Kind, Node, Result, fail};
use crate::ods::model::{Arity, Member, OpShape};

/// Something that a format may mention once.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(super) enum Mention {
    One(Member),
    TypeOf(Member),
    Operands,
    Regions,
    Successors,
    OperandTypes,
    ResultTypes,
    AttrDict,
    PropDict,
}

impl Mention {
    /// The directive that mentions this along with all others of its kind.
    fn whole(self) -> Option<Mention> {
        match self {
            Mention::One(Member::Operand(_)) => Some(Mention::Operands),
            Mention::One(Member::Region(_)) => Some(Mention::Regions),
            Mention::One(Member::Successor(_)) => Some(Mention::Successors),
            Mention::TypeOf(Member::Operand(_)) => Some(Mention::OperandTypes),
            Mention::TypeOf(Member::Result(_)) => Some(Mention::ResultTypes),
            _ => None,
        }
    }
}

#[derive(Default)]
pub(super) struct Mentions(FxHashMap<Mention, Range<usize>>);

impl Mentions {
    /// Whether the format has exactly this mention.
    pub fn has(&self, mention: Mention) -> bool {
        self.0.contains_key(&mention)
    }

    /// Whether the format has this mention, or a directive that takes it in.
    pub fn covers(&self, mention: Mention) -> bool {
        self.has(mention) || mention.whole().is_some_and(|whole| self.has(whole))
    }

    fn overlap(&self, mention: Mention) -> Option<&Range<usize>> {
        // Only a directive for a whole list needs a search, and a format has few of those.
        let is_whole = !matches!(mention, Mention::One(_) | Mention::TypeOf(_));
        let all = self.0.iter().take(if is_whole { usize::MAX } else { 0 });
        let parts = all.filter(|(seen, _)| seen.whole() == Some(mention)).map(|(_, at)| at);
        let around = [Some(mention), mention.whole()].into_iter().flatten();
        around.filter_map(|seen| self.0.get(&seen)).chain(parts).min_by_key(|at| at.start)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Within {
    Top,
    Custom,
    Ref,
}

pub(super) fn check(op: &OpShape, nodes: &[Node], whole: &Range<usize>) -> Result<Mentions> {
    let mut checker = Checker { op, seen: Mentions::default() };
    for node in nodes {
        checker.node(node, Within::Top)?;
    }
    checker.completeness(whole)?;
    super::ambiguity::check(op, nodes)?;
    Ok(checker.seen)
}

struct Checker<'a> {
    op: &'a OpShape,
    seen: Mentions,
}

impl Checker<'_> {
    fn member(&self, name: &str, at: &Range<usize>) -> Result<Member> {
        self.op.member(name).ok_or_else(|| {
            let message = format!(
                "expected variable to refer to an argument, region, result, or successor, \
                 but found `${name}`"
            );
            let known = self.op.members().map(|(_, name)| name.text.as_str());
            FormatError::new(at, message).suggest(name, known)
        })
    }

    fn mention(
        &mut self,
        mention: Mention,
        what: &str,
        at: &Range<usize>,
        within: Within,
    ) -> Result<()> {
        if within == Within::Ref {
            if !self.seen.covers(mention) {
                return fail(at, format!("{what} must be bound before it is referenced"));
            }
        } else if let Some(first) = self.seen.overlap(mention) {
            return Err(FormatError::new(at, format!("{what} is already bound"))
                .also(first, "first bound here"));
        } else {
            self.seen.0.insert(mention, at.clone());
        }
        Ok(())
    }

    fn node(&mut self, node: &Node, within: Within) -> Result<()> {
        let at = &node.at;
        let top_level = |what: &str| match within {
            Within::Top => Ok(()),
            _ => fail(at, format!("{what} is only valid at the top level of a format")),
        };
        match &node.kind {
            Kind::Literal(_) | Kind::Whitespace(_) => top_level("a literal"),
            Kind::String(_) if within == Within::Custom => Ok(()),
            Kind::String(_) => fail(at, "strings may only be used as 'custom' directive arguments"),
            Kind::Variable(name) => match self.member(name, at)? {
                Member::Result(_) => Err(FormatError::new(
                    at,
                    "result variables can only be used as a child to a 'type' directive",
                )
                .help(format!("write `type(${name})`"))),
                member => self.mention(
                    Mention::One(member),
                    &format!("{} '{name}'", member.noun()),
                    at,
                    within,
                ),
            },
            Kind::Word(word) => {
                let mention = match *word {
                    "attr-dict" | "attr-dict-with-keyword" => Mention::AttrDict,
                    "prop-dict" => Mention::PropDict,
                    "results" => {
                        return fail(
                            at,
                            "'results' directive can only be used as a child to a 'type' directive",
                        );
                    }
                    "params" => {
                        return fail(
                            at,
                            "'params' is only valid in the format of a type or an attribute",
                        );
                    }
                    _ if within == Within::Custom => return top_level(&format!("'{word}'")),
                    "operands" => Mention::Operands,
                    "regions" => Mention::Regions,
                    _ => Mention::Successors,
                };
                self.mention(mention, &format!("'{word}'"), at, within)
            }
            Kind::Call(name, arguments) => match (*name, arguments.as_slice()) {
                ("type", [of]) => self.type_of(of, within),
                ("functional-type", [inputs, results]) => {
                    top_level("'functional-type'")?;
                    self.type_of(inputs, within)?;
                    self.type_of(results, within)
                }
                ("qualified", [inner]) => {
                    self.node(inner, within)?;
                    match inner.kind {
                        Kind::Variable(name)
                            if matches!(self.op.member(name), Some(Member::Attr(_))) =>
                        {
                            Ok(())
                        }
                        Kind::Call("type" | "qualified", _) => Ok(()),
                        _ => fail(
                            &inner.at,
                            "'qualified' directive expects an attribute or a `type` directive",
                        ),
                    }
                }
                ("ref", [inner]) if within == Within::Custom => self.node(inner, Within::Ref),
                ("ref", [_]) => fail(at, "'ref' is only valid within a `custom` directive"),
                ("struct", _) => {
                    fail(at, "'struct' is only valid in the format of a type or an attribute")
                }
                ("functional-type", _) => fail(at, "'functional-type' takes two arguments"),
                _ => fail(at, format!("'{name}' takes one argument")),
            },
            Kind::Custom(_, arguments) => {
                top_level("'custom'")?;
                arguments.iter().try_for_each(|argument| self.node(argument, Within::Custom))
            }
            Kind::Group(group) => {
                top_level("an optional group")?;
                self.group(group)
            }
            Kind::OiList(clauses) => {
                top_level("'oilist'")?;
                clauses.iter().flatten().try_for_each(|node| {
                    self.node(node, within)?;
                    self.clause_element(node)
                })
            }
        }
    }

    fn type_of(&mut self, of: &Node, within: Within) -> Result<()> {
        let (mention, name) = match of.kind {
            Kind::Word("operands" | "results") if within == Within::Custom => {
                return fail(
                    &of.at,
                    "type directives within a custom directive may only refer to variables",
                );
            }
            Kind::Word(word @ "operands") => (Mention::OperandTypes, word),
            Kind::Word(word @ "results") => (Mention::ResultTypes, word),
            Kind::Variable(name) => match self.member(name, &of.at)? {
                member @ (Member::Operand(_) | Member::Result(_)) => {
                    (Mention::TypeOf(member), name)
                }
                other => {
                    return fail(&of.at, format!("{} '{name}' has no type to print", other.noun()));
                }
            },
            _ => {
                return fail(
                    &of.at,
                    "invalid argument to 'type' directive: expected an operand or a result",
                );
            }
        };
        self.mention(mention, &format!("'type' of '{name}'"), &of.at, within)
    }

    fn group(&mut self, group: &Group) -> Result<()> {
        for node in group.then.iter().chain(&group.otherwise) {
            self.node(node, Within::Top)?;
        }
        let anchor = group.anchor();
        group
            .then
            .iter()
            .chain(&group.otherwise)
            .try_for_each(|node| self.group_element(node, std::ptr::eq(node, anchor)))
    }

    fn group_element(&self, node: &Node, is_anchor: bool) -> Result<()> {
        let at = &node.at;
        match &node.kind {
            Kind::Variable(name) => match self.member(name, at)? {
                Member::Attr(slot) if is_anchor && !self.op.attrs[slot].may_be_omitted() => fail(
                    at,
                    "only optional or default-valued attributes can be used to anchor an optional \
                     group",
                ),
                member @ (Member::Operand(_) | Member::Result(_))
                    if self.op.arity(member) == Arity::One =>
                {
                    fail(
                        at,
                        format!(
                            "only variable length {}s can be used within an optional group",
                            member.noun()
                        ),
                    )
                }
                Member::Successor(_) => {
                    fail(at, "a successor cannot be used within an optional group")
                }
                _ => Ok(()),
            },
            Kind::Call("qualified", inner) => self.group_element(&inner[0], is_anchor),
            Kind::Call("ref", _) => Ok(()),
            Kind::Call(_, arguments) => {
                arguments.iter().try_for_each(|argument| self.group_element(argument, false))
            }
            Kind::Custom(_, arguments) if is_anchor => {
                if arguments
                    .iter()
                    .all(|argument| matches!(argument.kind, Kind::Call("ref", _) | Kind::String(_)))
                {
                    return fail(
                        at,
                        "a `custom` directive that anchors an optional group must bind something",
                    );
                }
                arguments.iter().try_for_each(|argument| self.group_element(argument, true))
            }
            Kind::Custom(..) | Kind::String(_) => Ok(()),
            Kind::Literal(_) | Kind::Whitespace(_) | Kind::Group(_) if is_anchor => {
                fail(at, "only variables and types can be used to anchor an optional group")
            }
            Kind::Literal(_) | Kind::Whitespace(_) | Kind::Group(_) => Ok(()),
            Kind::Word(_) | Kind::OiList(_) => {
                fail(at, "only literals, types, and variables can be used within an optional group")
            }
        }
    }

    fn clause_element(&self, node: &Node) -> Result<()> {
        let at = &node.at;
        match &node.kind {
            Kind::Variable(name) => match self.member(name, at)? {
                Member::Attr(slot) if !self.op.attrs[slot].may_be_omitted() => {
                    fail(at, "only optional attributes can be used in an oilist parsing group")
                }
                member @ (Member::Operand(_) | Member::Result(_))
                    if self.op.arity(member) == Arity::One =>
                {
                    fail(
                        at,
                        format!(
                            "only variable length {}s can be used within an oilist parsing group",
                            member.noun()
                        ),
                    )
                }
                Member::Successor(_) => {
                    fail(at, "a successor cannot be used within an oilist parsing group")
                }
                _ => Ok(()),
            },
            Kind::Call("qualified", inner) | Kind::Custom(_, inner) => {
                inner.iter().try_for_each(|node| self.clause_element(node))
            }
            Kind::Group(group) => group
                .then
                .iter()
                .chain(&group.otherwise)
                .try_for_each(|node| self.clause_element(node)),
            _ => Ok(()),
        }
    }

    fn completeness(&self, whole: &Range<usize>) -> Result<()> {
        if !self.seen.has(Mention::AttrDict) {
            return Err(FormatError::new(
                whole,
                "'attr-dict' directive not found in custom assembly format",
            )
            .help(
                "add `attr-dict`, where the attributes that the format does not name are printed",
            ));
        }
        for (member, name) in self.op.members() {
            let (Member::Operand(index) | Member::Region(index) | Member::Successor(index)) =
                member
            else {
                continue;
            };
            if !self.seen.covers(Mention::One(member)) {
                let (noun, name) = (member.noun(), &name.text);
                let help = if name.is_empty() {
                    format!("add `{noun}s`")
                } else {
                    format!("add `${name}`")
                };
                return Err(FormatError::new(
                    whole,
                    format!("{noun} #{index}, named '{name}', not found"),
                )
                .help(help));
            }
        }
        Ok(())
    }
}
