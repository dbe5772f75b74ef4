//! Folders and canonicalization patterns.

use odsgen_runtime::dynamic_count;
use odsgen_runtime::interfaces::EffectKind;
use odsgen_runtime::prelude::*;

use super::{AllocOp, BarrierOp, LaunchOp, MemcpyOp, MemsetOp, WaitOp};
use crate::dialects::arith::ConstantOp;
use crate::dialects::memref::DimOp;
use crate::dialects::shaped::shape_of;
use crate::dialects::shaped::simplify::fold_buffer_casts;
use crate::dialects::simplify::{canonicalize, producer, replace, when};

canonicalize! {
    AllocOp: { "SimplifyDimOfAllocOp" => dim_of_alloc }
    BarrierOp: { "EraseRedundantGpuBarrierOps" => erase_repeated_barrier }
    LaunchOp: { "FoldLaunchArguments" => zero_only_ids }
    MemcpyOp: { "EraseTrivialCopyOp" => erase_unread_copy }
    WaitOp: {
        "EraseRedundantGpuWaitOpPairs" => drop_ready_tokens,
        "SimplifyGpuWaitOp" => erase_needless_wait,
    }
}

impl Fold for MemcpyOp {
    fn fold(self, cx: &mut Rewriter, _: &[Option<Attr>]) -> Option<Folded> {
        fold_buffer_casts(cx, *self)
    }
}

impl Fold for MemsetOp {
    fn fold(self, cx: &mut Rewriter, _: &[Option<Attr>]) -> Option<Folded> {
        fold_buffer_casts(cx, *self)
    }
}

fn dim_of_alloc(cx: &mut Rewriter, op: DimOp) -> Option<()> {
    let alloc: AllocOp = producer(cx, op.source(cx))?;
    let dimension = usize::try_from(op.index(cx).constant_int(cx)?).ok()?;
    let up_to_it = shape_of(cx, alloc.memref(cx)).get(..=dimension)?;
    when(up_to_it[dimension] == odsgen_runtime::DYNAMIC)?;
    replace(cx, op, alloc.dynamic_sizes(cx)[dynamic_count(up_to_it) - 1])
}

fn erase_repeated_barrier(cx: &mut Rewriter, op: BarrierOp) -> Option<()> {
    when(op.next(cx)?.is::<BarrierOp>(cx))?;
    cx.erase_op(op);
    Some(())
}

/// Along an axis of size 1, the id is 0.
fn zero_only_ids(cx: &mut Rewriter, op: LaunchOp) -> Option<()> {
    let axes = [0, 1].map(|level| op.level(cx, level));
    let axes = axes.iter().flat_map(|level| level.ids.iter().zip(level.sizes));
    let only = axes.filter(|(id, size)| id.is_used(cx) && size.constant_int(cx) == Some(1));
    let ids: Vec<Value> = only.map(|(&id, _)| id).collect();
    when(!ids.is_empty())?;
    let start = InsertPoint::Start(op.body(cx).entry(cx)?);
    let zero = cx.at(start, |cx| ConstantOp::create_index(cx, 0));
    ids.into_iter().for_each(|id| cx.replace_uses(id, zero));
    Some(())
}

/// A copy into a new buffer that is only freed afterwards.
fn erase_unread_copy(cx: &mut Rewriter, op: MemcpyOp) -> Option<()> {
    let buffer = op.dst(cx);
    let only = |op: Op, kind| {
        let effects = op.own_effects(cx).filter(|effects| !effects.is_empty());
        effects
            .is_some_and(|all| all.iter().all(|own| own.kind == kind && own.value == Some(buffer)))
    };
    when(only(buffer.defining_op(cx)?, EffectKind::Allocate))?;
    when(buffer.users(cx).all(|user| user == *op || only(user, EffectKind::Free)))?;
    let dependencies = op.async_dependencies(cx).to_vec();
    when(dependencies.len() == op.results(cx).len())?;
    cx.replace_op_with(op, &dependencies);
    Some(())
}

/// The token of a wait for nothing is ready at once.
fn drop_ready_tokens(cx: &mut Rewriter, op: WaitOp) -> Option<()> {
    let is_ready =
        |token| producer::<WaitOp>(cx, token).is_some_and(|it| it.operands(cx).is_empty());
    let pending: Vec<_> =
        op.operands(cx).iter().copied().filter(|&token| !is_ready(token)).collect();
    when(pending.len() < op.operands(cx).len())?;
    cx.set_operands(op, &pending);
    Some(())
}

fn erase_needless_wait(cx: &mut Rewriter, op: WaitOp) -> Option<()> {
    match (op.async_token(cx), op.async_dependencies(cx)) {
        (Some(_), &[only]) => return replace(cx, op, only),
        (Some(token), _) => when(!token.is_used(cx))?,
        (None, dependencies) => when(dependencies.is_empty())?,
    }
    cx.erase_op(op);
    Some(())
}
