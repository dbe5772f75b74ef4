//! The side effects that a definition declares.

use super::model::{Effect, Member, OpTraits, Resource};
use super::op::Source;
use super::{Reader, hooks, names};
use crate::tablegen::Record;

/// The traits that give a transform op its effects.
pub(super) const EFFECT_TRAITS: [&str; 6] = [
    "FunctionalStyleTransformOpTrait",
    "NavigationTransformOpTrait",
    "ParamProducerTransformOpTrait",
    "SingleOpMatcherOpTrait",
    "AtMostOneOpMatcherOpTrait",
    "SingleValueMatcherOpTrait",
];

const INTERFACE: &str = "MemoryEffectOpInterface";

fn memory_effect(record: Record, on: Option<Member>) -> Option<Effect> {
    let class = record.string("effect").filter(|_| record.is_a("MemoryEffect"))?;
    let kind = ["Allocate", "Free", "Read", "Write"]
        .into_iter()
        .find(|kind| *kind == names::unqualified(class))?;
    let resource = match names::unqualified(record.string("resource")?) {
        "DefaultResource" => Resource::Default,
        "TransformMappingResource" => Resource::Handles,
        "PayloadIRResource" => Resource::Payload,
        other => Resource::Other(other.to_owned()),
    };
    Some(Effect { kind, resource, on })
}

impl<'r> Source<'r> {
    fn decorators(&self) -> impl Iterator<Item = (Member, Record<'r>)> {
        let decorators = |entry: &super::op::Entry<'r>| {
            entry.variable.into_iter().flat_map(|variable| variable.defs("decorators"))
        };
        self.entries.iter().flat_map(move |(member, entry)| {
            decorators(entry).map(move |decorator| (*member, decorator))
        })
    }

    /// Whether a hook gives the op's effects.
    pub(super) fn has_effects_hook(&self) -> bool {
        let is_declared_otherwise = EFFECT_TRAITS
            .iter()
            .chain(&["ReadsPayload", "ModifiesPayload"])
            .any(|name| self.native(name).is_some())
            || self.traits.iter().any(|listed| listed.is_a("MemoryEffects"))
            || self.decorators().any(|(_, decorator)| {
                decorator.is_a("HandleEffect") || decorator.is_a("MemoryEffect")
            });
        self.declares(INTERFACE) || (self.interface(INTERFACE).is_some() && !is_declared_otherwise)
    }

    /// Whether a declared memory effect does more than read.
    pub(super) fn writes(&self) -> bool {
        let listed = self.traits.iter().flat_map(|listed| listed.defs("effects"));
        let mut effects = listed
            .chain(self.decorators().map(|(_, decorator)| decorator))
            .filter_map(|effect| memory_effect(effect, None));
        effects.any(|effect| effect.kind != "Read" && effect.resource != Resource::Handles)
    }

    pub(super) fn consumes_handles(&self) -> bool {
        self.decorators().any(|(_, decorator)| decorator.name() == "ConsumesHandle")
    }
}

impl<'r> Reader<'r> {
    pub(super) fn effects(
        &mut self,
        source: &Source<'r>,
        traits: &OpTraits,
    ) -> Option<Vec<Effect>> {
        let (op, has_hook) = (source.record, source.has_effects_hook());
        if has_hook {
            self.require(&hooks::EFFECTS);
        }
        let lists: Vec<_> =
            source.traits.iter().filter(|listed| listed.is_a("MemoryEffects")).collect();
        let mut effects: Vec<_> = lists
            .iter()
            .flat_map(|list| list.defs("effects"))
            .filter_map(|effect| memory_effect(effect, None))
            .collect();
        effects.extend(
            source
                .decorators()
                .filter_map(|(member, decorator)| memory_effect(decorator, Some(member))),
        );
        let reads = source.native("ReadsPayload").is_some();
        let modifies = source.native("ModifiesPayload").is_some();
        if reads && modifies {
            self.error(op.error("an op cannot have both `ReadsPayload` and `ModifiesPayload`"));
        }
        let effect_trait = EFFECT_TRAITS.into_iter().find(|name| traits.has(name));
        let mut on_handles = false;
        for (member, entry) in &source.entries {
            if !entry.variable.is_some_and(|variable| {
                variable.defs("decorators").any(|decorator| decorator.is_a("HandleEffect"))
            }) {
                continue;
            }
            on_handles = true;
            let problem = match effect_trait {
                _ if !matches!(member, Member::Operand(_)) => {
                    "only an operand can read or consume a handle".to_owned()
                }
                _ if !traits.has("TransformOp") => {
                    "only an op with `TransformOpInterface` can read or consume a handle".to_owned()
                }
                _ if has_hook => "this effect would be ignored, as the op declares the methods of \
                     `MemoryEffectsOpInterface`"
                    .to_owned(),
                Some(name) => format!("`{name}` already says what the op does to its handles"),
                None => continue,
            };
            self.error(op.error_at(entry.span(op), problem).secondary(op.span(), "in this op"));
        }
        if (on_handles || reads || modifies) && !has_hook && effect_trait.is_none() {
            let mut add = |kind, resource, on| effects.push(Effect { kind, resource, on });
            for &(member, _) in
                source.entries.iter().filter(|(member, _)| matches!(member, Member::Operand(_)))
            {
                add("Read", Resource::Handles, Some(member));
                if source
                    .decorators()
                    .any(|(on, decorator)| on == member && decorator.name() == "ConsumesHandle")
                {
                    add("Free", Resource::Handles, Some(member));
                }
            }
            add("Read", Resource::Payload, None);
            if modifies || (source.consumes_handles() && !reads) {
                add("Write", Resource::Payload, None);
            }
        }
        (!lists.is_empty() || !effects.is_empty()).then_some(effects)
    }
}
