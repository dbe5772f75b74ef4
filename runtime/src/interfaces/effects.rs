//! Side effects, of payload ops on memory and of transform ops on handles and the payload.

use smallvec::SmallVec;

use crate::define_hook;
pub use crate::ir::schema::{EffectKind, Resource};
use crate::ir::schema::{Source, Subject, Trait};
use crate::ir::{Context, Op, Value};

/// One side effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effect {
    /// What happens.
    pub kind: EffectKind,
    /// What it happens to.
    pub resource: Resource,
    /// The value that it goes through.
    pub value: Option<Value>,
}

/// The effects of an op. It dereferences to a slice.
#[derive(Clone, Debug, Default)]
pub struct EffectList(SmallVec<[Effect; 4]>);

impl std::ops::Deref for EffectList {
    type Target = [Effect];

    fn deref(&self) -> &[Effect] {
        &self.0
    }
}

impl EffectList {
    /// Adds an effect.
    pub fn add(&mut self, kind: EffectKind, resource: Resource, value: Option<Value>) -> &mut Self {
        self.0.push(Effect { kind, resource, value });
        self
    }

    fn on_handles(&mut self, kinds: &[EffectKind], handles: &[Value]) -> &mut Self {
        for &handle in handles {
            for &kind in kinds {
                self.add(kind, Resource::TransformMapping, Some(handle));
            }
        }
        self
    }

    /// The op reads these handles and leaves them valid.
    pub fn reads_handles(&mut self, handles: &[Value]) -> &mut Self {
        self.on_handles(&[EffectKind::Read], handles)
    }

    /// The op consumes these handles.
    pub fn consumes_handles(&mut self, handles: &[Value]) -> &mut Self {
        self.on_handles(&[EffectKind::Read, EffectKind::Free], handles)
    }

    /// The op produces these handles.
    pub fn produces_handles(&mut self, handles: &[Value]) -> &mut Self {
        self.on_handles(&[EffectKind::Allocate, EffectKind::Write], handles)
    }

    /// The op reads the payload.
    pub fn reads_payload(&mut self) -> &mut Self {
        self.add(EffectKind::Read, Resource::Payload, None)
    }

    /// The op changes the payload.
    pub fn modifies_payload(&mut self) -> &mut Self {
        self.reads_payload().add(EffectKind::Write, Resource::Payload, None)
    }

    /// Whether there is an effect of this kind on this resource.
    pub fn has(&self, kind: EffectKind, resource: Resource) -> bool {
        self.iter().any(|effect| effect.kind == kind && effect.resource == resource)
    }

    /// Whether `handle` is consumed.
    pub fn consumes(&self, handle: Value) -> bool {
        self.contains(&Effect {
            kind: EffectKind::Free,
            resource: Resource::TransformMapping,
            value: Some(handle),
        })
    }
}

define_hook! {
    /// Asked for by `DeclareOpInterfaceMethods<MemoryEffectsOpInterface>`. It wins over traits and
    /// declarations.
    pub trait Effects for Op, table EffectsHook,
    missing "`{Self}` declares the methods of `MemoryEffectsOpInterface`: write `impl Effects \
             for {Self}`" {
        /// Adds the op's effects.
        fn effects(self, cx: &Context, effects: &mut EffectList);
    }
}

/// Whether an op may run where it would not have, as outside a loop that runs no iteration.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speculatability {
    /// It may not.
    Never,
    /// It may.
    Always,
    /// It may if all ops in its regions may.
    Recursively,
}

define_hook! {
    /// Asked for by `ConditionallySpeculatable`.
    pub trait Speculate for Op, table SpeculateHook,
    missing "`{Self}` has `ConditionallySpeculatable`: write `impl Speculate for {Self}`" {
        /// Whether this op may be run speculatively.
        fn speculatability(self, cx: &Context) -> Speculatability;
    }
}

impl Op {
    /// The effects of the op itself, or `None` if they are not known.
    pub fn own_effects(self, cx: &Context) -> Option<EffectList> {
        let def = self.def(cx)?;
        let mut list = EffectList::default();
        if let Some(hook) = self.table::<EffectsHook>(cx) {
            // The hook of an op with regions may ask the ops in them.
            stacker::maybe_grow(128 << 10, 2 << 20, || (hook.effects)(self, cx, &mut list));
            return Some(list);
        }
        for effect in def.effects.unwrap_or_default() {
            let values = match effect.on {
                Some(Source::Operand(group)) => self.operand_group(cx, group.into()),
                Some(Source::Result(group)) => self.result_group(cx, group.into()),
                _ => {
                    list.add(effect.kind, effect.resource, None);
                    continue;
                }
            };
            values
                .iter()
                .for_each(|&value| _ = list.add(effect.kind, effect.resource, Some(value)));
        }
        let has_trait_effects =
            def.traits.contains(Trait::TransformOp) && self.add_transform_effects(cx, &mut list);
        (def.effects.is_some() || has_trait_effects).then_some(list)
    }

    /// Whether its own effects are an empty list, as for most ops. This makes no list.
    #[inline]
    fn is_declared_pure(self, cx: &Context) -> bool {
        self.def(cx).is_some_and(|def| matches!(def.effects, Some([])))
            && !self.has_trait(cx, Trait::TransformOp)
            && self.table::<EffectsHook>(cx).is_none()
    }

    /// Adds what the transform traits imply, and says whether there is such a trait.
    fn add_transform_effects(self, cx: &Context, list: &mut EffectList) -> bool {
        let (has, operands) = (|wanted| self.has_trait(cx, wanted), self.operands(cx));
        list.produces_handles(self.results(cx));
        if has(Trait::FunctionalStyleTransformOpTrait) {
            list.consumes_handles(operands).modifies_payload();
        } else if has(Trait::NavigationTransformOpTrait)
            || has(Trait::ParamProducerTransformOpTrait)
        {
            list.reads_handles(operands);
            if operands
                .iter()
                .any(|operand| !operand.ty(cx).implements(cx, "TransformParamTypeInterface"))
            {
                list.reads_payload();
            }
        } else if has(Trait::SingleOpMatcherOpTrait)
            || has(Trait::AtMostOneOpMatcherOpTrait)
            || has(Trait::SingleValueMatcherOpTrait)
        {
            list.reads_handles(operands).reads_payload();
        } else {
            return false;
        }
        true
    }

    /// Whether `visit` accepts the op, and the ops in each one for which it answers `Some(true)`.
    fn all_reached(self, cx: &Context, mut visit: impl FnMut(Op) -> Option<bool>) -> bool {
        if self.regions(cx).is_empty() {
            return visit(self).is_some();
        }
        let mut next = Some(self);
        while let Some(op) = next {
            let Some(descend) = visit(op) else { return false };
            next =
                descend.then(|| op.first_child(cx)).flatten().or_else(|| op.next_outside(cx, self));
        }
        true
    }

    /// Whether all effects are known and pass `accept`, nested ones too if the op has
    /// `RecursiveMemoryEffects`.
    pub fn has_only_effects(
        self,
        cx: &Context,
        mut accept: impl FnMut(&Effect, &EffectList) -> bool,
    ) -> bool {
        self.all_reached(cx, |op| {
            let recursive = op.has_trait(cx, Trait::HasRecursiveMemoryEffects);
            let mut accepts_all = |all: EffectList| all.iter().all(|effect| accept(effect, &all));
            let accepted =
                op.is_declared_pure(cx) || op.own_effects(cx).map_or(recursive, &mut accepts_all);
            accepted.then_some(recursive)
        })
    }

    /// Whether it is known to have no effect at all.
    pub fn is_effect_free(self, cx: &Context) -> bool {
        self.has_only_effects(cx, |_, _| false)
    }

    /// Whether it may run where it would not have.
    pub fn is_speculatable(self, cx: &Context) -> bool {
        self.all_reached(cx, |op| {
            match op.table::<SpeculateHook>(cx).map(|hook| (hook.speculatability)(op, cx)) {
                Some(Speculatability::Never) => None,
                Some(answer) => Some(answer == Speculatability::Recursively),
                None if op.has_trait(cx, Trait::RecursivelySpeculatableImplTrait) => Some(true),
                None => op.has_trait(cx, Trait::AlwaysSpeculatableImplTrait).then_some(false),
            }
        })
    }

    /// Whether erasing it would change nothing: its results are unused, and it only reads or
    /// allocates them.
    pub fn is_trivially_dead(self, cx: &Context) -> bool {
        !self.is_used(cx) && self.is_dead_if_unused(cx)
    }

    pub(crate) fn is_dead_if_unused(self, cx: &Context) -> bool {
        let is_own_allocation = |value: Value, all: &EffectList| {
            value.defining_op(cx).is_some_and(|op| self.contains(cx, op))
                && all
                    .iter()
                    .any(|other| other.kind == EffectKind::Allocate && other.value == Some(value))
        };
        !self.might_have_trait(cx, Trait::IsTerminator)
            && !self.has_trait(cx, Trait::Symbol)
            && self.has_only_effects(cx, |effect, all| {
                effect.kind == EffectKind::Read
                    || effect.value.is_some_and(|value| is_own_allocation(value, all))
            })
    }
}
