//! Keeping a vector in a register for the length of a loop.
//!
//! A read and a write of the same elements in each iteration become one read before the loop, a
//! carried value, and one write after it. A read of what the loop does not write just moves out.
//!
//! ```text
//! for { %v = read %m[%i];  write f(%v), %m[%i] }
//!   ==>   %v = read %m[%i];   %r = for iter_args(%x = %v) { yield f(%x) };   write %r, %m[%i]
//! ```

use odsgen_runtime::interfaces::{EffectKind, LoopLikeOpInterface};
use odsgen_runtime::prelude::*;

use super::accesses::{Access, Aliases, is_global, may};
use crate::dialects::affine::AffineForOp;
use crate::dialects::memref::AssumeAlignmentOp;
use crate::dialects::scf::ForOp;
use crate::dialects::vector::{self, TransferReadOp, TransferWriteOp};
use crate::interfaces::Bounds;
use crate::transforms::loops::add_carried_values;

/// Moves the transfers on buffers inside `root` out of `scf.for` and `affine.for`, and with them
/// all that is invariant.
///
/// The moved transfers run even if the loop does not. With `only_if_entered`, they leave only a
/// loop that is proved to run.
pub fn hoist_transfers(cx: &mut Rewriter, root: Op, only_if_entered: bool) {
    let is_loop = |op: &Op| *op != root && op.is::<LoopLikeOpInterface>(cx);
    let is_outermost = |op: &Op| {
        !op.ancestors(cx)
            .filter(|own| own != op)
            .take_while(|&own| own != root)
            .any(|own| is_loop(&own))
    };
    let nests: Vec<Op> = root.walk(cx).filter(is_loop).filter(is_outermost).collect();
    // Hoisting makes no buffer from another.
    let mut aliases = Aliases::default();
    for mut nest in nests {
        while let Some((old, new)) = hoist_first_pair(cx, nest, &mut aliases, only_if_entered) {
            nest = if old == nest { new } else { nest };
        }
    }
}

/// Moves lone reads until it comes to a pair. Gives the loop of that, and what replaced the loop.
fn hoist_first_pair(
    cx: &mut Rewriter,
    nest: Op,
    aliases: &mut Aliases,
    only_if_entered: bool,
) -> Option<(Op, Op)> {
    let loops: Vec<LoopLikeOpInterface> =
        nest.walk_post_order(cx).filter_map(|op| op.cast(cx)).collect();
    for looping in loops {
        cx.hoist_loop_invariants(looping);
    }
    let reads = nest.walk(cx).filter(|op| op.is::<TransferReadOp>(cx));
    for read in reads.filter_map(|op| Access::of(cx, op)).collect::<Vec<_>>() {
        let looping = read.op.parent_op(cx)?;
        let is_sequential = looping.is::<ForOp>(cx) || looping.is::<AffineForOp>(cx);
        let is_fixed = read.op.operands(cx).iter().all(|own| !own.is_defined_inside(cx, looping));
        if !is_sequential || !is_fixed || (only_if_entered && !is_entered(cx, looping)) {
            continue;
        }
        let Some(family) = aliases.family(cx, read.transfer.base) else { continue };
        let users = looping.walk(cx).filter(|&op| aliases.is_used_by(family, cx, op));
        let others: Vec<_> = users.filter(|&other| other != read.op).collect();
        if is_global(cx, read.transfer.base) && may_reach_globals(cx, looping, &others) {
            continue;
        }
        if !others.iter().any(|&other| may(cx, other, EffectKind::Write)) {
            cx.move_op(read.op, InsertPoint::Before(looping));
        } else if let Some(write) = partner(cx, &read, &others) {
            return Some((looping, hoist_pair(cx, looping, &read, &write)?));
        }
    }
    None
}

fn is_entered(cx: &Context, looping: Op) -> bool {
    let mut bounds = Bounds::new();
    let (lower, upper) = match (looping.cast::<ForOp>(cx), looping.cast::<AffineForOp>(cx)) {
        (Some(op), _) => {
            (vec![bounds.index(cx, op.lower_bound(cx))], vec![bounds.index(cx, op.upper_bound(cx))])
        }
        (_, Some(op)) => {
            op.bounds(cx).map(|own| bounds.results(cx, &own.map(), &own.operands())).into()
        }
        _ => return false,
    };
    let mut pairs = lower.iter().flat_map(|lower| upper.iter().map(move |upper| (lower, upper)));
    pairs.all(|(lower, upper)| bounds.proves_at_most(cx, lower.clone() + 1, upper.clone()))
}

/// Whether the loop touches memory other than through `known` and buffers that are its own.
fn may_reach_globals(cx: &Context, looping: Op, known: &[Op]) -> bool {
    looping.walk(cx).filter(|op| op.regions(cx).is_empty() && !known.contains(op)).any(|op| {
        op.own_effects(cx).is_none_or(|effects| {
            let writes = effects.iter().filter(|effect| effect.kind == EffectKind::Write);
            writes.filter_map(|effect| effect.value).any(|buffer| is_global(cx, buffer))
        })
    })
}

/// The write that gives back what `read` took, if no other op of the loop sees those elements.
fn partner(cx: &Context, read: &Access, others: &[Op]) -> Option<Access> {
    let base = read.transfer.base;
    // Hoisting through views is left to a script that folds them away first.
    let is_view = base.defining_op(cx).is_some_and(|maker| {
        !maker.is::<AssumeAlignmentOp>(cx)
            && maker.operands(cx).iter().any(|own| own.ty(cx).is_memref(cx))
    });
    if is_view {
        return None;
    }
    let writes = others.iter().filter(|op| op.is::<TransferWriteOp>(cx));
    let write = writes.filter_map(|&op| Access::of(cx, op)).find(|write| {
        write.place(cx) == read.place(cx)
            && write.transfer.mask == read.transfer.mask
            && write.op.parent_block(cx) == read.op.parent_block(cx)
            && read.op.is_before(cx, write.op)
    })?;
    let is_alone = others.iter().all(|&other| other == write.op || read.is_apart_from(cx, other));
    let users = is_alone.then(|| read.op.forward_slice(cx, |_| true))?;
    (users.contains(&write.op) && !sees_padding(cx, read, &users)).then_some(write)
}

/// A lane that is not stored is padding again in each iteration, and would no longer be. That shows
/// if such lanes are summed with the others.
fn sees_padding(cx: &Context, read: &Access, users: &[Op]) -> bool {
    let lanes = vector::dims(cx, read.vector);
    let is_stored =
        |at: usize| read.transfer.in_bounds[at] || read.transfer.fits(cx, at, lanes[at]);
    if read.transfer.mask.is_none() && (0..lanes.len()).all(is_stored) {
        return false;
    }
    let is_derived = |value: &Value| {
        value.defining_op(cx).is_some_and(|maker| maker == read.op || users.contains(&maker))
    };
    users.iter().any(|user| {
        let mixed = match user.name(cx) {
            vector::ContractionOp::NAME | vector::ShuffleOp::NAME => 2,
            vector::ReductionOp::NAME | vector::MultiDimReductionOp::NAME => 1,
            vector::ScanOp::NAME | vector::PrintOp::NAME => 1,
            _ => 0,
        };
        user.operands(cx).iter().take(mixed).any(is_derived)
    })
}

/// The same for an op that extracts a part of a tensor, which may be a transfer.
pub(in crate::transforms) fn uses_padding(cx: &Context, op: Op) -> bool {
    op.cast::<vector::VectorTransferOpInterface>(cx).is_some_and(|read| {
        let access = Access { op, transfer: read.transfer(cx), vector: read.transferred(cx) };
        sees_padding(cx, &access, &op.forward_slice(cx, |_| true))
    })
}

fn hoist_pair(cx: &mut Rewriter, looping: Op, read: &Access, write: &Access) -> Option<Op> {
    let uses: Vec<_> = read.vector.uses(cx).collect();
    let carry = |cx: &mut Rewriter, carried: &[Value]| {
        uses.into_iter().for_each(|at| cx.set_operand(at.op(), at.index(), carried[0]));
        vec![write.op.operands(cx)[0]]
    };
    let new = *add_carried_values(cx, looping, &[read.vector], carry).ok()?;
    cx.move_op(read.op, InsertPoint::Before(new));
    cx.move_op(write.op, InsertPoint::After(new));
    cx.set_operand(write.op, 0, *new.results(cx).last()?);
    Some(new)
}
