//! Several copies of a loop's scratch buffer, so that its iterations can overlap.
//!
//! ```text
//! %t = alloc 4                       %all = alloc 2x4
//! for %i = 0 to 16 step 4 {    ==>   for %i = 0 to 16 step 4 {
//!   copy %x to %t;  use %t             %t = %all[%i / 4 mod 2];  copy %x to %t;  use %t
//! }                                  }
//! ```

use odsgen_runtime::AffineExpr::Dim;
use odsgen_runtime::analysis::Dominance;
use odsgen_runtime::interfaces::{CallOpInterface, LoopLikeOpInterface};
use odsgen_runtime::prelude::*;
use odsgen_runtime::{AffineExpr, AffineOperator, Index};

use crate::dialects::affine::{self, AffineForOp};
use crate::dialects::memref::{AllocOp, CopyOp, DeallocOp, SubViewOp};
use crate::dialects::scf::ForOp;
use crate::dialects::shaped::{element_of, has_identity_layout, shape_of};
use crate::interfaces::{Refused, Tile};

/// Replaces `alloc` by one of `factor` buffers, which the iterations of a loop use in turn.
///
/// Each iteration must start by overwriting the buffer with a `memref.copy`. With `is_trusted`, it
/// is enough that all uses are in one loop.
pub fn multibuffer(
    cx: &mut Rewriter,
    alloc: AllocOp,
    factor: i64,
    is_trusted: bool,
) -> Result<AllocOp, Refused> {
    let refused = |why| Refused::op(cx, alloc, why);
    let old = alloc.memref(cx);
    if factor < 1 || !has_identity_layout(cx, old.ty(cx)) || !takes_any_layout(cx, old) {
        return Err(refused("has a layout, or a use that cannot take one"));
    }
    let around = find_loop(cx, alloc, is_trusted).filter(|around| !around.contains(cx, *alloc));
    let around =
        around.ok_or_else(|| refused("is not written anew in each iteration of a loop"))?;
    let (start, step) =
        start_and_step(cx, *around).ok_or_else(|| refused("is in a loop with no single start"))?;

    let (shape, sizes) = (shape_of(cx, old).to_vec(), alloc.mixed_sizes(cx));
    let space = old.ty(cx).memory_space(cx);
    let ty =
        cx.memref_type_with(&[&[factor], &shape[..]].concat(), element_of(cx, old), None, space);
    let operands = alloc.operands(cx).to_vec();
    let all = cx.at(InsertPoint::Before(*alloc), |cx| cx.clone_with(alloc, &operands, &[ty]));
    let whole = all.results(cx)[0];

    let body = around.regions(cx)[0].blocks(cx)[0];
    let current = cx.at(InsertPoint::Start(body), |cx| {
        let trips = (Dim(0) - Dim(1)).floor_div(Dim(2));
        let turn = AffineExpr::binary(AffineOperator::Mod, trips, factor.into());
        let counter = Index::from(body.arguments(cx)[0]);
        let mut part = Tile::whole([&[Index::Static(1)], &sizes[..]].concat());
        part.offsets[0] = affine::apply(cx, turn, [counter, start, step], ());
        let view = SubViewOp::create(cx, whole, &part);
        retype(cx, view, &shape);
        view.result(cx)
    });
    cx.replace_uses_if(old, whole, |cx, at| at.op().is::<DeallocOp>(cx));
    cx.replace_uses(old, current);
    let mut changed = vec![current];
    while let Some(source) = changed.pop() {
        for view in
            source.users(cx).filter_map(|user| user.cast::<SubViewOp>(cx)).collect::<Vec<_>>()
        {
            let shape = shape_of(cx, view.result(cx)).to_vec();
            retype(cx, view, &shape);
            changed.push(view.result(cx));
        }
    }
    cx.erase_op(alloc);
    Ok(all.cast(cx).expect("it is of the same kind"))
}

fn find_loop(cx: &Context, alloc: AllocOp, is_trusted: bool) -> Option<LoopLikeOpInterface> {
    let users: Vec<_> = alloc.users(cx).filter(|user| !user.is::<DeallocOp>(cx)).collect();
    let mut order = Dominance::new();
    users.iter().find_map(|&first| {
        let around = first.enclosing::<LoopLikeOpInterface>(cx)?;
        let overwrites =
            first.cast::<CopyOp>(cx).is_some_and(|copy| copy.target(cx) == alloc.memref(cx));
        let mut follows = |&user: &Op| user == first || order.op_dominates(cx, first, user);
        let is_fresh = is_trusted || overwrites && users.iter().all(&mut follows);
        (is_fresh && users.iter().all(|&user| around.contains(cx, user))).then_some(around)
    })
}

fn start_and_step(cx: &Context, around: Op) -> Option<(Index, Index)> {
    if let Some(counted) = around.cast::<ForOp>(cx) {
        let (start, step) = (counted.lower_bound(cx), counted.step(cx));
        return start.ty(cx).is_index(cx).then(|| (start.into(), step.into()));
    }
    let counted = around.cast::<AffineForOp>(cx)?;
    let [start, _] = counted.bounds(cx);
    Some((start.map().as_constant()?.into(), counted.step(cx).into()))
}

/// Whether each user of `buffer` and of its subviews stays valid if it gets strides and an offset.
fn takes_any_layout(cx: &Context, buffer: Value) -> bool {
    let mut pending = vec![buffer];
    while let Some(buffer) = pending.pop() {
        for user in buffer.users(cx) {
            let gives_buffer = user.results(cx).iter().any(|result| result.ty(cx).is_memref(cx));
            if user.is::<SubViewOp>(cx) {
                pending.push(user.results(cx)[0]);
            } else if gives_buffer
                || user.is::<CallOpInterface>(cx)
                || user.has_trait(cx, Trait::IsTerminator)
            {
                return false;
            }
        }
    }
    true
}

/// Gives `view` the layout that its source calls for, with the dimensions of `shape`.
fn retype(cx: &mut Rewriter, view: SubViewOp, shape: &[i64]) {
    let full = view.full_type(cx).expect("its source has strides");
    let (strides, offset) = full.strides_and_offset(cx).expect("it has strides");
    // From the end, so that of two dimensions of size one the outer is left out.
    let mut wanted = shape.iter().rev().peekable();
    let all = full.shape(cx).unwrap_or_default().iter().zip(strides).rev();
    let mut kept: Vec<_> =
        all.filter_map(|(size, stride)| wanted.next_if_eq(&size).map(|_| stride)).collect();
    kept.reverse();
    let layout = Some(cx.strided_attr(&kept, offset));
    let ty =
        cx.memref_type_with(shape, full.element_type_or_self(cx), layout, full.memory_space(cx));
    cx.set_type(view.result(cx), ty);
}
