//! Finds neighbours in an op's format that a parser could not tell apart.

use super::syntax::{FormatError, Kind, Node, Result};
use crate::ods::model::{Arity, EndsInType, Member, OpShape};

pub(super) fn check(op: &OpShape, nodes: &[Node]) -> Result<()> {
    neighbours(op, nodes, &[])?;
    oilists(nodes)
}

/// `after` holds what follows `nodes` in each enclosing sequence, innermost first.
fn neighbours<'a>(op: &OpShape, nodes: &'a [Node], after: &[&'a [Node]]) -> Result<()> {
    for (index, node) in nodes.iter().enumerate() {
        let following = || [&nodes[index + 1..]].into_iter().chain(after.iter().copied());
        let next = |wanted: &dyn Fn(&Node) -> bool| {
            following().find_map(|nodes| scan(op, nodes, wanted, false)).flatten()
        };
        if let Kind::Group(group) = &node.kind {
            let after: Vec<_> = following().collect();
            neighbours(op, &group.then, &after)?;
            neighbours(op, &group.otherwise, &after)?;
        } else if let Kind::Word("attr-dict") = node.kind {
            let is_region = |node: &Node| matches!(member(op, node), Some(Member::Region(_)));
            if let Some(region) = next(&is_region) {
                return Err(FormatError::new(
                    &node.at,
                    "format ambiguity caused by `attr-dict` directive followed by a region",
                )
                .also(&region.at, "`{` could open the dictionary or this region")
                .help("try using `attr-dict-with-keyword` instead"));
            }
        } else if let Some(Member::Attr(slot)) = member(op, node) {
            let attr = &op.attrs[slot];
            let is_qualified = matches!(node.kind, Kind::Call(..));
            let takes_type = attr.ends_in_type == EndsInType::Maybe
                || (is_qualified && attr.ends_in_type == EndsInType::IfQualified);
            if takes_type && let Some(colon) = next(&|node| matches!(node.kind, Kind::Literal(":")))
            {
                let name = &attr.name.text;
                let message = format!(
                    "format ambiguity caused by `:` literal found after attribute `{name}` which \
                     does not have a buildable type"
                );
                return Err(FormatError::new(&colon.at, message)
                    .also(&node.at, "this attribute may end in `: type` itself"));
            }
        }
    }
    Ok(())
}

fn member(op: &OpShape, node: &Node) -> Option<Member> {
    match &node.kind {
        Kind::Variable(name) => op.member(name),
        Kind::Call("qualified", inner) => member(op, &inner[0]),
        _ => None,
    }
}

/// Looks for a `wanted` element that can come first in the text of `nodes`. `None` means that they
/// can all be absent.
fn scan<'a>(
    op: &OpShape,
    nodes: &'a [Node],
    wanted: &dyn Fn(&Node) -> bool,
    guarded: bool,
) -> Option<Option<&'a Node<'a>>> {
    for (index, node) in nodes.iter().enumerate() {
        if wanted(node) {
            return Some(Some(node));
        }
        let may_be_absent = match (&node.kind, member(op, node)) {
            (Kind::Group(group), _) => {
                let found = scan(op, &group.then, wanted, true).flatten();
                match found.or_else(|| scan(op, &group.otherwise, wanted, false).flatten()) {
                    Some(found) => return Some(Some(found)),
                    None => true,
                }
            }
            _ if guarded && index == 0 => false,
            (_, Some(Member::Attr(slot))) => op.attrs[slot].may_be_omitted(),
            (_, Some(member)) => op.arity(member) != Arity::One,
            (kind, None) => matches!(
                kind,
                Kind::Whitespace(_) | Kind::Word("attr-dict" | "attr-dict-with-keyword")
            ),
        };
        if !may_be_absent {
            return Some(None);
        }
    }
    None
}

fn oilists(nodes: &[Node]) -> Result<()> {
    let mut keywords: Vec<&Node> = Vec::new();
    for node in nodes {
        let leads: Vec<&Node> = match &node.kind {
            Kind::OiList(clauses) => clauses.iter().map(|clause| &clause[0]).collect(),
            _ => vec![node],
        };
        for lead in &leads {
            let Kind::Literal(text) = lead.kind else { continue };
            if let Some(first) = keywords
                .iter()
                .find(|first| matches!(first.kind, Kind::Literal(other) if other == text))
            {
                let message = format!(
                    "format ambiguity because `{text}` is used both in an oilist and right after it"
                );
                return Err(FormatError::new(&lead.at, message)
                    .also(&first.at, "this clause would take it"));
            }
        }
        match node.kind {
            Kind::OiList(_) => keywords.extend(leads),
            _ => keywords.clear(),
        }
    }
    Ok(())
}
