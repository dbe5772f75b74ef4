//! Small transforms of allocations and copies.

use odsgen_runtime::Index;
use odsgen_runtime::interfaces::EffectKind;
use odsgen_runtime::prelude::*;

use crate::dialects::bufferization::{AllocTensorOp, MaterializeInDestinationOp};
use crate::dialects::linalg::{self, LinalgOp};
use crate::dialects::memref::{self, AllocOp, AllocaOp, GetGlobalOp, GlobalOp};
use crate::dialects::shaped::element_of;
use crate::dialects::{affine, scf, shapes};
use crate::interfaces::{Refused, ViewLikeOpInterface};

/// Replaces a stack buffer of a static shape by a new private global. All runs of the code then
/// share it, also those on other threads.
pub fn alloca_to_global(
    cx: &mut Rewriter,
    op: AllocaOp,
) -> Result<(GetGlobalOp, GlobalOp), Refused> {
    let ty = op.memref(cx).ty(cx);
    let table = op.nearest_symbol_table(cx).and_then(|table| table.regions(cx)[0].entry(cx));
    let table = table.filter(|_| op.operands(cx).is_empty());
    let table =
        table.ok_or_else(|| Refused::op(cx, op, "has no static shape, or is in no module"))?;
    let global =
        cx.detached(|cx| GlobalOp::builder("alloca", ty).sym_visibility("private").build(cx));
    // Without this it would only declare a buffer that is defined elsewhere.
    cx.set_attr(global, "initial_value", cx.unit_attr());
    if let Some(alignment) = op.attr(cx, "alignment") {
        cx.set_attr(global, "alignment", alignment);
    }
    let name = cx.insert_symbol(global, InsertPoint::Start(table));
    let get = cx.at(InsertPoint::Before(*op), |cx| GetGlobalOp::builder(ty, &name).build(cx));
    cx.replace_op(op, get);
    Ok((get, global))
}

/// Replaces a `linalg.copy` between buffers of one element type.
pub fn copy_to_memref(cx: &mut Rewriter, op: linalg::CopyOp) -> Result<memref::CopyOp, Refused> {
    let (from, to) = (op.operands(cx)[0], op.operands(cx)[1]);
    let refused = |why| {
        Err(Refused::new(op.location(cx), format_args!("cannot transform a linalg.copy {why}")))
    };
    if from.ty(cx).is_tensor(cx) || to.ty(cx).is_tensor(cx) {
        return refused("on tensors into a memref.copy");
    }
    if !from.ty(cx).is_shaped(cx) {
        return refused("which input has no shape");
    }
    if element_of(cx, from) != element_of(cx, to) {
        return refused("with different source and destination element types");
    }
    let copy = cx.at(InsertPoint::Before(*op), |cx| memref::CopyOp::builder(from, to).build(cx));
    cx.replace_op(op, copy);
    Ok(copy)
}

/// Makes the users of a ranked tensor work on one that will get a buffer of its own, and gives
/// that. The elements are copied, unless no user reads them.
pub fn promote_tensor(
    cx: &mut Rewriter,
    tensor: Value,
    space: Option<Attr>,
) -> Result<Value, Refused> {
    let after = match (tensor.defining_op(cx), tensor.parent_block(cx)) {
        _ if !tensor.ty(cx).is_tensor(cx) || tensor.ty(cx).rank(cx).is_none() => None,
        (Some(producer), _) => Some(InsertPoint::After(producer)),
        (None, block) => block.map(InsertPoint::Start),
    };
    let after = after.ok_or_else(|| Refused::new(tensor.location(cx), "it is no ranked tensor"))?;
    let uses: Vec<_> = tensor.uses(cx).collect();
    let is_read = uses.iter().any(|at| match at.op().cast::<LinalgOp>(cx) {
        Some(user) => {
            user.payload_uses_operand(cx, at.index())
                || !user.indexing_maps(cx)[at.index()].is_permutation()
        }
        None => true,
    });
    let promoted = cx.at(after, |cx| {
        let dynamic = Index::split(&shapes::sizes(cx, tensor)).1;
        let dynamic = crate::dialects::arith::ConstantOp::materialize_all(cx, dynamic);
        let fresh = AllocTensorOp::builder(tensor.ty(cx)).dynamic_sizes(&dynamic).build(cx);
        if let Some(space) = space {
            cx.set_attr(fresh, "memory_space", space);
        }
        match is_read {
            true => MaterializeInDestinationOp::create(cx, tensor, fresh.result(cx)).results(cx)[0],
            false => fresh.result(cx),
        }
    });
    uses.into_iter().for_each(|at| cx.set_operand(at.op(), at.index(), promoted));
    Ok(promoted)
}

/// Moves each allocation in `root` out of the sequential loops around it, as far as its sizes
/// allow. One that is freed, or that may outlive its iteration, stays.
pub fn hoist_allocations(cx: &mut Rewriter, root: Op) {
    let allocates = |op: &Op| op.is::<AllocOp>(cx) || op.is::<AllocaOp>(cx);
    let movable =
        root.walk(cx).filter(|op| allocates(op) && is_only_accessed(cx, op.results(cx)[0]));
    for op in movable.collect::<Vec<_>>() {
        while let Some(around) = op.parent_op(cx).filter(|&around| around != root)
            && (around.is::<scf::ForOp>(cx) || around.is::<affine::AffineForOp>(cx))
            && op.operands(cx).iter().all(|size| !size.is_defined_inside(cx, around))
        {
            cx.move_op(op, InsertPoint::Before(around));
        }
    }
}

/// Whether `buffer` and its views are only read and written.
fn is_only_accessed(cx: &Context, buffer: Value) -> bool {
    let mut pending = vec![buffer];
    while let Some(buffer) = pending.pop() {
        for user in buffer.users(cx) {
            let stores_it = user.is::<memref::StoreOp>(cx) && user.operands(cx)[0] == buffer;
            let accesses = user.has_only_effects(cx, |effect, _| effect.kind != EffectKind::Free);
            if !accesses || stores_it || user.has_trait(cx, Trait::IsTerminator) {
                return false;
            }
            pending.extend(user.results(cx).iter().filter(|result| result.ty(cx).is_memref(cx)));
        }
    }
    true
}

/// Erases each buffer inside `root` that is never read, with its views and all that writes to it.
pub fn erase_unread_buffers(cx: &mut Rewriter, root: Op) {
    let allocates = |op: &Op| op.is::<AllocOp>(cx) || op.is::<AllocaOp>(cx);
    for op in root.walk(cx).filter(allocates).collect::<Vec<_>>() {
        for user in blind_users(cx, op).unwrap_or_default().into_iter().rev() {
            if user.is_live(cx) {
                cx.erase_op(user);
            }
        }
    }
}

/// `allocation`, its views and their users, each after what it uses, if none reads the buffer or
/// does anything else.
fn blind_users(cx: &Context, allocation: Op) -> Option<Vec<Op>> {
    let (mut found, mut next) = (vec![allocation], 0);
    while let Some(&maker) = found.get(next) {
        next += 1;
        let Some(&buffer) = maker.results(cx).first() else { continue };
        for user in buffer.users(cx) {
            let is_view = user.is::<ViewLikeOpInterface>(cx) && user.results(cx).len() == 1;
            let effects = user.own_effects(cx)?;
            let only_writes = !effects.is_empty()
                && user.results(cx).is_empty()
                && user.regions(cx).is_empty()
                && user.parent_op(cx).is_some_and(|around| around.name(cx) != "vector.mask")
                && effects
                    .iter()
                    .all(|own| own.kind != EffectKind::Read && own.value == Some(buffer));
            (only_writes || (is_view && effects.is_empty())).then(|| found.push(user))?;
        }
    }
    Some(found)
}
