//! Whether ops may change their order without changing what they do to memory.
//!
//! Two accesses conflict if they reach the same buffer and one writes. Views count as the buffer
//! that they view, and different buffers are taken not to overlap. An op whose effects are not
//! known conflicts with any that has some.

use odsgen_runtime::AffineExpr;
use odsgen_runtime::interfaces::EffectKind;
use odsgen_runtime::prelude::*;

use crate::dialects::affine::{AffineLoadOp, AffineStoreOp, AppliedMap};
use crate::dialects::memref::{LoadOp, StoreOp};
use crate::interfaces::ViewLikeOpInterface;

#[derive(Clone, Copy)]
pub(super) struct Access {
    pub op: Op,
    /// What it goes through, and the buffer behind that. `None` is any memory.
    through: Option<(Value, Value)>,
    writes: bool,
}

/// What `root` and the ops in it do to memory that is not their own.
pub(super) fn accesses(cx: &Context, root: Op) -> Vec<Access> {
    let mut found = Vec::new();
    for op in root.walk(cx) {
        let Some(effects) = op.own_effects(cx) else {
            if !op.has_trait(cx, Trait::HasRecursiveMemoryEffects) && !is_insertion(cx, op) {
                found.push(Access { op, through: None, writes: true });
            }
            continue;
        };
        for effect in effects.iter().filter(|effect| effect.kind != EffectKind::Allocate) {
            let through = effect.value.map(|value| (value, buffer_behind(cx, value)));
            if !through.is_some_and(|(_, buffer)| is_local(cx, buffer, root)) {
                found.push(Access { op, through, writes: effect.kind != EffectKind::Read });
            }
        }
    }
    found
}

fn is_insertion(cx: &Context, op: Op) -> bool {
    op.has_interface::<crate::interfaces::ParallelCombiningOpInterface>(cx)
}

fn is_local(cx: &Context, buffer: Value, root: Op) -> bool {
    let effects = buffer.defining_op(cx).and_then(|op| op.own_effects(cx)).unwrap_or_default();
    buffer.is_defined_inside(cx, root) && effects.iter().any(|own| own.kind == EffectKind::Allocate)
}

fn buffer_behind(cx: &Context, view: Value) -> Value {
    let source =
        |view: &Value| Some(view.defining_op(cx)?.cast::<ViewLikeOpInterface>(cx)?.view_source(cx));
    // Views in a graph region may form a cycle.
    std::iter::successors(Some(view), source).take(64).last().unwrap_or(view)
}

impl Access {
    pub fn conflicts(self, other: Self) -> bool {
        let may_meet = self.through.zip(other.through).is_none_or(|(own, other)| own.1 == other.1);
        may_meet && (self.writes || other.writes)
    }

    /// Whether the two reach different elements in different iterations: through the same view,
    /// with each pair of counters as the same subscript.
    pub fn meets_only_in_step(
        self,
        cx: &Context,
        other: Self,
        counters: &[(Value, Value)],
    ) -> bool {
        let (Some(ours), Some(theirs)) = (self.subscripts(cx), other.subscripts(cx)) else {
            return false;
        };
        let is_subscript = |&(own, their): &(Value, Value)| {
            ours.iter().zip(&theirs).any(|pair| pair == (&Some(own), &Some(their)))
        };
        self.through == other.through && counters.iter().all(is_subscript)
    }

    /// For a load or a store: each subscript that is just a value.
    fn subscripts(self, cx: &Context) -> Option<Vec<Option<Value>>> {
        let plain = |indices: &[Value]| indices.iter().copied().map(Some).collect();
        let mapped = |applied: AppliedMap| {
            let value = |result: &AffineExpr| applied.leaf(result)?.value();
            applied.results.iter().map(value).collect()
        };
        let op = self.op;
        (op.cast::<LoadOp>(cx).map(|op| plain(op.indices(cx))))
            .or_else(|| op.cast::<StoreOp>(cx).map(|op| plain(op.indices(cx))))
            .or_else(|| {
                let op = op.cast::<AffineLoadOp>(cx)?;
                Some(mapped(AppliedMap::new(op.map(cx), op.indices(cx))))
            })
            .or_else(|| {
                let op = op.cast::<AffineStoreOp>(cx)?;
                Some(mapped(AppliedMap::new(op.map(cx), op.indices(cx))))
            })
    }
}

/// An op of `first` and one of `second` whose order matters between different iterations.
pub(super) fn conflict(
    cx: &Context,
    first: &[Access],
    second: &[Access],
    counters: &[(Value, Value)],
) -> Option<(Op, Op)> {
    first.iter().find_map(|&ours| {
        let matters = |theirs: &&Access| {
            ours.conflicts(**theirs) && !ours.meets_only_in_step(cx, **theirs, counters)
        };
        Some((ours.op, second.iter().find(matters)?.op))
    })
}
