//! Effects that depend on an op's attributes or types.

use odsgen_runtime::prelude::*;
use odsgen_runtime::transform::{HandleKind, RepeatedHandles};

use super::*;

impl Effects for BufferizeToAllocationOp {
    fn effects(self, cx: &Context, effects: &mut EffectList) {
        let (target, keeps_target) = ([self.target(cx)], self.bufferize_destination_only(cx));
        if keeps_target {
            effects.reads_handles(&target)
        } else {
            effects.consumes_handles(&target)
        }
        .produces_handles(self.results(cx))
        .modifies_payload();
    }
}

/// Sizes that are not params are computed by new payload ops.
fn size_effects(cx: &Context, op: Op, size: Value, effects: &mut EffectList) {
    effects.reads_handles(op.operands(cx)).produces_handles(op.results(cx));
    match HandleKind::of(cx, size.ty(cx)) {
        Some(HandleKind::Params) => effects.reads_payload(),
        _ => effects.modifies_payload(),
    };
}

impl Effects for MultiTileSizesOp {
    fn effects(self, cx: &Context, effects: &mut EffectList) {
        size_effects(cx, *self, self.low_size(cx), effects);
    }
}

impl Effects for ContinuousTileSizesOp {
    fn effects(self, cx: &Context, effects: &mut EffectList) {
        size_effects(cx, *self, self.tile_sizes(cx), effects);
    }
}

impl Effects for MatchStructuredYieldOp {
    fn effects(self, cx: &Context, effects: &mut EffectList) {
        effects.reads_handles(self.handles(cx)).reads_payload();
    }
}

impl RepeatedHandles for FuseIntoContainingOp {
    fn allows_repeated_handles(self, _: &Context) -> bool {
        true
    }
}
