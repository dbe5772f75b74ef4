//! The types that follow from a definition's traits.

use quote::quote;

use super::Reader;
use super::functions::Request;
use super::model::{Arity, Member, OpShape, Signature, TypeRule};
use super::op::Source;
use super::scope::Bindings;
use crate::cpp::{Binding, CppType};

/// "The type of `to` follows from that of `from`."
pub(super) struct Link<'r> {
    pub from: Member,
    pub to: Member,
    /// C++ in which `$_self` is the type of `from`.
    pub transform: &'r str,
}

/// The links that an op's traits state, in their order. Of the members that have one type, each is
/// linked only from the first of each `rank`, since a link for each pair would be too many.
pub(super) fn links<'r, Rank: PartialEq>(
    source: &Source<'r>,
    shape: &OpShape,
    rank: impl Fn(Member) -> Rank,
) -> Vec<Link<'r>> {
    let mut links = Vec::new();
    for listed in &source.traits {
        let member = |field| shape.member(listed.string(field)?);
        let operands = (0..shape.operands.len()).map(Member::Operand);
        let equal: Vec<Member> = match listed.string("trait") {
            Some("SameTypeOperands") => operands.collect(),
            Some("SameOperandsAndResultType") => {
                operands.chain((0..shape.results.len()).map(Member::Result)).collect()
            }
            _ if listed.is_a("AllTypesMatch") => {
                listed.strings("values").filter_map(|name| shape.member(name)).collect()
            }
            _ => Vec::new(),
        };
        let mut ranks = Vec::new();
        for &from in &equal {
            if ranks.contains(&rank(from)) {
                continue;
            }
            ranks.push(rank(from));
            links.extend(equal.iter().filter(|&&to| to != from).map(|&to| Link {
                from,
                to,
                transform: "$_self",
            }));
        }
        if let (Some(from), Some(to), Some(transform)) =
            (member("lhs"), member("rhs"), listed.string("transformer"))
        {
            links.push(Link { from, to, transform });
        } else if let (Some(from), Some(to)) = (member("shaped"), member("elements")) {
            links.push(Link {
                from,
                to,
                transform: "::llvm::cast<::mlir::ShapedType>($_self).getElementType()",
            });
        }
    }
    links
}

impl<'r> Reader<'r> {
    pub(super) fn rule(&mut self, shape: &OpShape, link: &Link) -> TypeRule {
        if link.transform.trim() == "$_self" {
            return TypeRule::SameAs(link.from);
        }
        let from_all = shape.arity(link.from).is_list();
        let this = match from_all {
            true => Binding::new(quote!(subject.iter().copied()), CppType::Type.list()),
            false => Binding::new(quote!(subject), CppType::Type),
        };
        let bindings = Bindings { this: Some(this), ..Bindings::default() };
        // For a variadic target, C++ takes one type for all its values as well as a list. A hook is
        // taken to give a list.
        let mut gives_one = || {
            self.translate(link.transform, &bindings, &CppType::Type)
                .is_ok_and(|found| found.hooks.is_empty())
        };
        let to_all = shape.arity(link.to).is_list() && !gives_one();
        let function = self.function(Request {
            text: link.transform.into(),
            signature: Signature::MapTypes { from_all, to_all },
            bindings,
            wanted: if to_all { CppType::Type.list() } else { CppType::Type },
            name: format!("infer_{}_{}", self.current.rust, shape.name(link.to).text),
        });
        if from_all || to_all {
            TypeRule::MapAll(link.from, function)
        } else {
            TypeRule::Map(link.from, function)
        }
    }

    /// A rule for each result, in terms of operands and attributes, or no rules if some result has
    /// none.
    pub(super) fn result_rules(&mut self, source: &Source<'r>, shape: &OpShape) -> Vec<TypeRule> {
        if shape.results.iter().any(|result| result.arity != Arity::One) {
            return Vec::new();
        }
        // For each result: where its type comes from, and the C++ that makes it from there.
        let mut found: Vec<Option<(Option<Member>, String)>> =
            shape.results.iter().map(|result| Some((None, result.builder_call.clone()?))).collect();
        // Any result may turn out to be the one whose type is known.
        let rank = |member| match member {
            Member::Result(index) => (Some(index), true),
            _ => (None, shape.arity(member) == Arity::One),
        };
        let links = links(source, shape, rank);
        let mut progress = true;
        while std::mem::take(&mut progress) {
            for link in &links {
                let Member::Result(to) = link.to else { continue };
                let derived = match link.from {
                    _ if found[to].is_some() => None,
                    Member::Result(from) => found[from]
                        .as_ref()
                        .filter(|(_, text)| text.len() < 1 << 16)
                        .map(|(origin, text)| {
                            let transform = link.transform.trim();
                            (
                                *origin,
                                if text == "$_self" || transform == "$_self" {
                                    transform.replace("$_self", text)
                                } else {
                                    transform.replace("$_self", &format!("({text})"))
                                },
                            )
                        }),
                    from if shape.arity(from) == Arity::One => {
                        Some((Some(from), link.transform.trim().to_owned()))
                    }
                    _ => None,
                };
                if derived.is_some() {
                    (found[to], progress) = (derived, true);
                }
            }
        }
        let found = found.into_iter().collect::<Option<Vec<_>>>().unwrap_or_default();
        // A builder can be given the types instead, so the rules must not ask for a hook that
        // nothing else needs.
        for (from, text) in found.iter().filter(|(_, text)| text != "$_self") {
            let this = from.map(|_| Binding::new(quote!(subject), CppType::Type));
            let may_call = from.is_some() && !self.model.import;
            let translation =
                self.translate(text, &Bindings { this, ..Bindings::default() }, &CppType::Type);
            if !translation.is_ok_and(|translation| may_call || translation.hooks.is_empty()) {
                return Vec::new();
            }
        }
        let rule = |(index, (from, text)): (usize, &(Option<Member>, String))| match *from {
            Some(from) => {
                self.rule(shape, &Link { from, to: Member::Result(index), transform: text })
            }
            None => TypeRule::Fixed(self.type_maker(text, &shape.results[index].name.text)),
        };
        found.iter().enumerate().map(rule).collect()
    }
}
