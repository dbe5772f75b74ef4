//! Allocations, their scopes, and copies.

use odsgen_runtime::interfaces::{EffectKind, Resource};
use odsgen_runtime::prelude::*;

use super::views::{replace_cast, uncast, with_shape};
use crate::dialects::memref::{AllocaScopeOp, CopyOp, DeallocOp, StoreOp};
use crate::dialects::shaped::simplify::{when, with_constant_sizes};
use crate::dialects::shaped::{may_have_one_shape, shape_of};

pub(super) fn make_static<T: Into<Op>>(cx: &mut Rewriter, op: T) -> Option<()> {
    let op = op.into();
    let (buffer, operands) = (op.results(cx)[0], op.operands(cx).to_vec());
    let (shape, sizes) = with_constant_sizes(cx, shape_of(cx, buffer), op.operand_group(cx, 0))?;
    let new = cx.clone_with(op, &operands, &[with_shape(cx, buffer, &shape)]);
    cx.set_operand_group(new, 0, &sizes);
    replace_cast(cx, op, new.results(cx)[0])
}

/// Erases a buffer that is only written and freed.
pub(super) fn erase_unread<T: Into<Op>>(cx: &mut Rewriter, op: T) -> Option<()> {
    let op = op.into();
    let buffer = op.results(cx)[0];
    let is_blind = |user: Op| {
        let stores_other = |store: StoreOp| store.value(cx) != buffer;
        user.is::<DeallocOp>(cx) || user.cast(cx).is_some_and(stores_other)
    };
    when(buffer.users(cx).all(is_blind))?;
    for user in buffer.users(cx).collect::<Vec<_>>() {
        cx.erase_op(user);
    }
    cx.erase_op(op);
    Some(())
}

fn is_scope(cx: &Context, op: Op) -> bool {
    op.has_trait(cx, Trait::AutomaticAllocationScope)
}

/// Whether `op` itself allocates on the stack, if its effects are known.
fn allocates(cx: &Context, op: Op) -> Option<bool> {
    let on_stack = Resource::Named("AutomaticAllocationScopeResource");
    op.own_effects(cx).map(|effects| effects.has(EffectKind::Allocate, on_stack))
}

/// The ops whose stack buffers end with `scope`, and not earlier.
fn members(cx: &Context, scope: Op) -> impl Iterator<Item = Op> {
    let nearest = move |op: Op| op.ancestors(cx).find(|&around| is_scope(cx, around));
    scope.walk(cx).filter(move |&op| op != scope && nearest(op) == Some(scope))
}

/// Whether only the terminator follows `op` in a region of one block.
fn ends_region(cx: &Context, op: Op) -> bool {
    let is_end =
        |next: Op| next.next(cx).is_none() && next.might_have_trait(cx, Trait::IsTerminator);
    let is_only_block = op.parent_region(cx).is_some_and(|region| region.blocks(cx).len() == 1);
    is_only_block && op.next(cx).is_some_and(is_end)
}

/// A scope is needless if it has no buffers, or if another ends right after it.
pub(super) fn inline_scope(cx: &mut Rewriter, op: AllocaScopeOp) -> Option<()> {
    let may_allocate = |member: Op| {
        !member.has_trait(cx, Trait::HasRecursiveMemoryEffects)
            && allocates(cx, member).unwrap_or(true)
    };
    let ends_scope = is_scope(cx, op.parent_op(cx)?) && ends_region(cx, *op);
    when(ends_scope || !members(cx, *op).any(may_allocate))?;
    let body = op.body_region(cx).entry(cx)?;
    let end = body.last_op(cx)?;
    let results = end.operands(cx).to_vec();
    cx.erase_op(end);
    cx.inline_block(body, InsertPoint::Before(*op), &[]);
    cx.replace_op_with(op, &results);
    Some(())
}

/// Moves buffers out to the next scope, if nothing runs between the ends of the two.
pub(super) fn hoist_from_scope(cx: &mut Rewriter, op: AllocaScopeOp) -> Option<()> {
    let between: Vec<_> = op.ancestors(cx).take_while(|&around| !is_scope(cx, around)).collect();
    let outermost = *between.last()?;
    when(ends_region(cx, *op) && between.iter().all(|&around| ends_region(cx, around)))?;
    let can_move = |member: &Op| {
        let is_inside = |operand: &Value| operand.is_defined_inside(cx, outermost);
        member.parent_op(cx) == Some(*op)
            && allocates(cx, *member) == Some(true)
            && !member.operands(cx).iter().any(is_inside)
    };
    let moved: Vec<_> = members(cx, *op).filter(can_move).collect();
    moved.iter().for_each(|&buffer| cx.move_op(buffer, InsertPoint::Before(outermost)));
    when(!moved.is_empty())
}

pub(super) fn fold_copy(cx: &mut Rewriter, op: CopyOp) -> Option<Folded> {
    let old = [op.source(cx), op.target(cx)];
    let new = old.map(|buffer| uncast(cx, buffer).unwrap_or(buffer));
    when(new != old && may_have_one_shape(cx, new[0].ty(cx), new[1].ty(cx)))?;
    cx.set_operands(op, &new);
    Some(Folded::InPlace)
}

pub(super) fn erase_empty_copy(cx: &mut Rewriter, op: CopyOp) -> Option<()> {
    let is_empty = op.operands(cx).iter().any(|&buffer| shape_of(cx, buffer).contains(&0));
    is_empty.then(|| cx.erase_op(op))
}

pub(super) fn erase_self_copy(cx: &mut Rewriter, op: CopyOp) -> Option<()> {
    (op.source(cx) == op.target(cx)).then(|| cx.erase_op(op))
}
