//! Which hooks an imported dialect needs most.
//!
//! An op cannot be read in its custom form until each hook of its syntax is written: its own
//! parser, the directives of its format, the inference of the types that the format leaves out, and
//! the syntax of the attributes and types that it writes without their dialect. A hook counts for
//! each op that waits for it.

use std::collections::BTreeSet;
use std::fmt::Write;

use super::stubs::Stubs;
use crate::ods::model::{
    Directive, Element, Format, Header, HelperKind, HookUse, Model, Need, Op, Slot, Subject,
    Syntax, TraitUse, TypeRule,
};

/// A hook that may be missing.
enum Missing<'m> {
    Helper(usize),
    Trait(&'m Header, Option<Subject>, &'m TraitUse),
}

struct Ranking<'m> {
    model: &'m Model,
    hooks: Vec<Missing<'m>>,
}

impl<'m> Ranking<'m> {
    fn new(model: &'m Model) -> Self {
        // A helper's position among the hooks is its id.
        let mut hooks: Vec<_> = (0..model.helpers.len()).map(Missing::Helper).collect();
        for (header, subject) in model.headers() {
            hooks.extend(header.hooks.iter().filter_map(|hook| match hook {
                HookUse::Trait(used) if used.need == Need::Required && !used.is_shipped() => {
                    Some(Missing::Trait(header, subject, used))
                }
                _ => None,
            }));
        }
        Ranking { model, hooks }
    }

    /// The position of the hook of `owner` whose trait has this name.
    fn own_hook(&self, owner: &Header, name: &str) -> Option<usize> {
        self.hooks.iter().position(|hook| {
            matches!(hook, Missing::Trait(header, _, used)
                if std::ptr::eq(*header, owner) && used.path.contains(name))
        })
    }

    fn needed_by(&self, op: &Op) -> BTreeSet<usize> {
        let mut needed = BTreeSet::from_iter(self.own_hook(&op.header, "::CustomSyntax"));
        if let Some(format) = &op.format {
            self.add_format(format, &op.shape.attrs, &mut needed, &mut Vec::new());
            if format.result_types.contains(&TypeRule::Inferred) {
                needed.extend(self.own_hook(&op.header, "::InferResultTypes"));
            }
        }
        needed
    }

    /// `seen` has the types and attributes that have been looked into.
    fn add_format(
        &self,
        format: &'m Format,
        slots: &'m [Slot],
        needed: &mut BTreeSet<usize>,
        seen: &mut Vec<&'m str>,
    ) {
        needed.extend(format.directives.iter().filter_map(|directive| match directive {
            Directive::Helper(id) => Some(id.0),
            Directive::Provided(_) => None,
        }));
        let mut stripped = Vec::new();
        format.elements.iter().for_each(|element| add_stripped(element, slots, &mut stripped));
        for name in stripped {
            let mut items = self.model.parametrics.iter();
            let Some(item) = items.find(|item| item.header.name == name) else { continue };
            if !seen.contains(&name) {
                seen.push(name);
                needed.extend(self.own_hook(&item.header, "::ParameterSyntax"));
                if let Some(format) = &item.format {
                    self.add_format(format, &item.parameters, needed, seen);
                }
            }
        }
    }
}

/// Adds the types and attributes that `element` writes without their dialect.
fn add_stripped<'m>(element: &'m Element, slots: &'m [Slot], names: &mut Vec<&'m str>) {
    element.visit(&mut |element| {
        if let Element::StrippedType(_, name) = element {
            names.push(name);
        }
        for &slot in element.shown_slots() {
            if let Syntax::StrippedAttr(name) | Syntax::StrippedType(name) =
                slots[slot].syntax.innermost()
            {
                names.push(name);
            }
        }
    });
}

/// The section of the report that ranks the hooks, with a stub for each.
pub(super) fn ranking(model: &Model) -> String {
    let ranking = Ranking::new(model);
    let stubs = Stubs::new(model);
    // For each hook: how many ops wait for it, and how many for nothing else.
    let mut counts = vec![(0, 0); ranking.hooks.len()];
    let mut blocked = 0;
    for needed in model.ops.iter().map(|op| ranking.needed_by(op)) {
        blocked += usize::from(!needed.is_empty());
        for &hook in &needed {
            counts[hook].0 += 1;
            counts[hook].1 += usize::from(needed.len() == 1);
        }
    }
    let mut ranked: Vec<_> = ranking.hooks.iter().zip(counts).collect();
    ranked.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    let mut text = String::new();
    for (hook, (waiting, alone)) in ranked {
        let (place, stub) = match *hook {
            Missing::Trait(header, subject, used) => {
                (&header.place, stubs.of_trait(header, subject, used))
            }
            Missing::Helper(id) => match &model.helpers[id] {
                helper if !helper.is_used || matches!(helper.kind, HelperKind::Inline(_)) => {
                    continue;
                }
                helper => (&helper.place, stubs.of_helper(helper)),
            },
        };
        _ = match waiting {
            0 => writeln!(text, "\n// No op's syntax waits for this ({place})."),
            1 => writeln!(text, "\n// 1 op waits for this, {alone} for nothing else ({place})."),
            _ => writeln!(
                text,
                "\n// {waiting} ops wait for this, {alone} for nothing else ({place})."
            ),
        };
        text += &stub;
    }
    for (header, subject) in model.headers() {
        if let Some(stub) = stubs.of_extras(header, subject) {
            _ = write!(text, "\n// Only Rust code calls these ({}).\n{stub}", header.place);
        }
    }
    if text.is_empty() {
        return text;
    }
    let total = model.ops.len();
    format!(
        "hooks, the most needed first: {blocked} of {total} ops have only the generic form without \
         them\n{text}"
    )
}
