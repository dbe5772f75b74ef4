//! Simplifying the ops that copy and free buffers to say who owns them.

use odsgen_runtime::interfaces::EffectKind;
use odsgen_runtime::prelude::*;

use super::{CloneOp, DeallocOp};
use crate::dialects::arith::{ConstantOp, OrIOp};
use crate::dialects::memref;
use crate::dialects::shaped::simplify::fold_buffer_casts;
use crate::dialects::simplify::{canonicalize, producer, truth_of, when};
use crate::interfaces::ViewLikeOpInterface;

canonicalize! {
    CloneOp: { "SimplifyClones" => skip_clone }
    DeallocOp: {
        "DeallocRemoveDuplicateDeallocMemrefs" => merge_freed,
        "DeallocRemoveDuplicateRetainedMemrefs" => merge_retained,
        "EraseEmptyDealloc" => erase_empty,
        "EraseAlwaysFalseDealloc" => drop_never_freed,
        "SkipExtractMetadataOfAlloc" => free_allocations,
        "RemoveAllocDeallocPairWhenNoOtherUsers" => drop_unused_allocation,
    }
}

impl Fold for CloneOp {
    fn fold(self, cx: &mut Rewriter, _: &[Option<Attr>]) -> Option<Folded> {
        fold_buffer_casts(cx, self)
    }
}

/// Whether all that `op` does is known, and is to `kind` the buffer.
fn only_does(cx: &Context, op: Op, kind: EffectKind, buffer: Value) -> bool {
    let effects = op.own_effects(cx).filter(|effects| !effects.is_empty());
    effects.is_some_and(|all| all.iter().all(|own| own.kind == kind && own.value == Some(buffer)))
}

/// Neither buffer may be written after a clone, so one can stand for both if the other is freed.
fn skip_clone(cx: &mut Rewriter, op: CloneOp) -> Option<()> {
    let (source, copy) = (op.input(cx), op.output(cx));
    when(source.ty(cx) == copy.ty(cx) || memref::can_cast(cx, source.ty(cx), copy.ty(cx)))?;
    let viewed = |view: &Value| Some(producer::<ViewLikeOpInterface>(cx, *view)?.view_source(cx));
    // Views in a graph region may form a cycle.
    let whole = std::iter::successors(Some(source), viewed).take(64).last()?;
    let mut frees = Vec::new();
    for buffer in [copy, whole] {
        let mut own =
            buffer.users(cx).filter(|&user| only_does(cx, user, EffectKind::Free, buffer));
        frees.extend(own.next().filter(|free| free.parent_block(cx) == op.parent_block(cx)));
        when(own.next().is_none())?;
    }
    let [free] = frees[..] else { return None };
    when(op.is_before(cx, free))?;
    let between = std::iter::successors(op.next(cx), |own| own.next(cx));
    let frees_any = |own: Op| {
        own.walk(cx).any(|own| {
            let effects = own.own_effects(cx).unwrap_or_default();
            own.is::<DeallocOp>(cx) || effects.iter().any(|effect| effect.kind == EffectKind::Free)
        })
    };
    when(!between.take_while(|&own| own != free).any(frees_any))?;
    let same = memref::CastOp::create_if_needed(cx, source, copy.ty(cx));
    cx.erase_op(free);
    cx.replace_op_with(op, &[same]);
    Some(())
}

impl DeallocOp {
    fn entries(self, cx: &Context) -> Vec<(Value, Value)> {
        self.memrefs(cx).iter().copied().zip(self.conditions(cx).iter().copied()).collect()
    }

    /// Ends a pattern by setting the buffers and their conditions, if that changes them.
    fn update(self, cx: &mut Rewriter, entries: Vec<(Value, Value)>) -> Option<()> {
        when(entries != self.entries(cx))?;
        let (buffers, conditions): (Vec<_>, Vec<_>) = entries.into_iter().unzip();
        self.set_memrefs(cx, &buffers);
        self.set_conditions(cx, &conditions);
        Some(())
    }
}

fn merge_freed(cx: &mut Rewriter, op: DeallocOp) -> Option<()> {
    let mut merged: Vec<(Value, Value)> = Vec::new();
    for (buffer, condition) in op.entries(cx) {
        match merged.iter_mut().find(|(own, _)| *own == buffer) {
            Some((_, own)) if *own == condition => {}
            Some((_, own)) => *own = OrIOp::builder(*own, condition).build(cx).result(cx),
            None => merged.push((buffer, condition)),
        }
    }
    op.update(cx, merged)
}

fn merge_retained(cx: &mut Rewriter, op: DeallocOp) -> Option<()> {
    let (mut distinct, mut places) = (Vec::new(), Vec::new());
    for &buffer in op.retained(cx) {
        places.push(distinct.iter().position(|&own| own == buffer).unwrap_or_else(|| {
            distinct.push(buffer);
            distinct.len() - 1
        }));
    }
    when(distinct.len() < places.len())?;
    let builder = DeallocOp::builder().memrefs(op.memrefs(cx)).conditions(op.conditions(cx));
    let new = builder.retained(&distinct).build(cx);
    let results: Vec<_> = places.into_iter().map(|at| new.results(cx)[at]).collect();
    cx.replace_op_with(op, &results);
    Some(())
}

fn erase_empty(cx: &mut Rewriter, op: DeallocOp) -> Option<()> {
    when(op.memrefs(cx).is_empty())?;
    let never = ConstantOp::create_int(cx, cx.int_type(1), 0);
    cx.replace_op_with(op, &vec![never; op.results(cx).len()]);
    Some(())
}

fn drop_never_freed(cx: &mut Rewriter, op: DeallocOp) -> Option<()> {
    let mut entries = op.entries(cx);
    entries.retain(|&(_, condition)| truth_of(cx, condition) != Some(false));
    op.update(cx, entries)
}

fn is_allocation(cx: &Context, buffer: Value) -> bool {
    buffer.defining_op(cx).is_some_and(|maker| only_does(cx, maker, EffectKind::Allocate, buffer))
}

/// The base of a new buffer is that buffer.
fn free_allocations(cx: &mut Rewriter, op: DeallocOp) -> Option<()> {
    let mut entries = op.entries(cx);
    for (buffer, _) in &mut entries {
        let whole =
            producer::<memref::ExtractStridedMetadataOp>(cx, *buffer).map(|own| own.source(cx));
        *buffer = whole.filter(|&whole| is_allocation(cx, whole)).unwrap_or(*buffer);
    }
    op.update(cx, entries)
}

fn drop_unused_allocation(cx: &mut Rewriter, op: DeallocOp) -> Option<()> {
    let mut entries = op.entries(cx);
    entries.retain(|&(buffer, _)| !(buffer.has_one_use(cx) && is_allocation(cx, buffer)));
    op.update(cx, entries)
}
