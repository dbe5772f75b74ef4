//! A tensor or buffer of one size in all iterations, of which each uses a part. It can then be
//! hoisted.
//!
//! ```text
//! for %i = 0 to %n { empty(%n - %i) }     ==>     for %i = 0 to %n { empty(%n)[0][%n - %i] }
//! ```

use odsgen_runtime::prelude::*;
use odsgen_runtime::{AffineExpr::Dim, AffineMap, DYNAMIC, Index};

use crate::dialects::affine::AffineApplyOp;
use crate::dialects::arith::ConstantOp;
use crate::dialects::memref::AllocaOp;
use crate::dialects::shaped::{element_of, has_identity_layout, shape_of};
use crate::dialects::shapes;
use crate::dialects::tensor::{EmptyOp, ExtractSliceOp, PadOp};
use crate::interfaces::{Refused, ReifyRankedShapedTypeOpInterface, Side, Tile};
use crate::transforms::build_bound;

/// Replaces a `tensor.empty`, `tensor.pad` or `memref.alloca` by a part of one whose sizes do not
/// depend on anything in `around`. It gives the op that takes the part, or `op` if none did.
pub fn make_independent(cx: &mut Rewriter, op: Op, around: Op) -> Result<Op, Refused> {
    let is_outside = move |cx: &Context, value: Value| !value.is_defined_inside(cx, around);
    let is_size = |value: &&Value| value.ty(cx).is_index(cx) && value.constant(cx).is_none();
    let is_known = op.is::<EmptyOp>(cx) || op.is::<PadOp>(cx) || op.is::<AllocaOp>(cx);
    if is_known && op.operands(cx).iter().filter(is_size).all(|&size| is_outside(cx, size)) {
        return Ok(op);
    }
    let bounds = |cx: &mut Rewriter, sizes: &[Index]| {
        let bound = |&size: &Index| match size {
            Index::Static(_) => Some(size),
            _ => build_bound(cx, Side::Upper, size, is_outside),
        };
        let bounds: Option<Vec<_>> = sizes.iter().map(bound).collect();
        bounds
            .ok_or_else(|| Refused::op(cx, op, "has a size with no upper bound outside the loops"))
    };
    let build = |cx: &mut Rewriter| {
        let refused =
            |cx: &Context| Refused::op(cx, op, "is no empty tensor, constant pad or plain alloca");
        let &[result] = op.results(cx) else { return Err(refused(cx)) };
        let (shape, element) = (shape_of(cx, result).to_vec(), element_of(cx, result));
        if let Some(empty) = op.cast::<EmptyOp>(cx) {
            let sizes = empty.mixed_sizes(cx);
            let largest = bounds(cx, &sizes)?;
            let whole = EmptyOp::create(cx, largest, element).result(cx);
            return Ok(ExtractSliceOp::create(cx, whole, &Tile::whole(sizes)).result(cx));
        }
        if op.is::<AllocaOp>(cx) && has_identity_layout(cx, result.ty(cx)) {
            let sizes = Index::join(&shape, op.operands(cx));
            let (largest, dynamic) = Index::split(&bounds(cx, &sizes)?);
            let ty = cx.memref_type_with(&largest, element, None, result.ty(cx).memory_space(cx));
            let whole = AllocaOp::builder(ty).dynamic_sizes(&dynamic).build(cx);
            if let Some(alignment) = op.attr(cx, "alignment") {
                cx.set_attr(whole, "alignment", alignment);
            }
            return Ok(shapes::contiguous_view(cx, whole.memref(cx), &sizes));
        }
        let pad = op.cast::<PadOp>(cx).ok_or_else(|| refused(cx))?;
        let mut padding = pad.constant_padding(cx).ok_or_else(|| refused(cx))?;
        if let Some(inner) = padding.defining_op(cx).filter(|&inner| op.contains(cx, inner)) {
            padding = cx.clone_op(inner, &mut Mapping::new()).results(cx)[0];
        }
        let (low, high) = (pad.mixed_low(cx), pad.mixed_high(cx));
        let (most_low, most_high) = (bounds(cx, &low)?, bounds(cx, &high)?);
        let whole = PadOp::create(cx, pad.source(cx), most_low.clone(), most_high, padding);
        whole
            .verify_own(cx)
            .map_err(|_| Refused::op(cx, op, "would have a size that overflows"))?;
        whole.set_nofold(cx, pad.nofold(cx));
        let reify = op.cast::<ReifyRankedShapedTypeOpInterface>(cx).expect("a pad has it");
        let mut part = Tile::whole(reify.result_shape(cx, 0));
        for at in 0..shape.len() {
            if shape[at] == DYNAMIC {
                part.sizes[at] = ConstantOp::materialize(cx, part.sizes[at]).into();
            }
            if low[at] != most_low[at] {
                let pair = ConstantOp::materialize_all(cx, [most_low[at], low[at]]);
                let map = AffineMap::new(2, 0, [Dim(0) - Dim(1)]);
                part.offsets[at] =
                    AffineApplyOp::builder(&map).map_operands(&pair).build(cx).result(cx).into();
            }
        }
        Ok(ExtractSliceOp::create(cx, whole.result(cx), &part).result(cx))
    };
    let part = cx.at(InsertPoint::Before(op), |cx| cx.tentatively(build))?;
    cx.replace_op_with(op, &[part]);
    Ok(part.defining_op(cx).expect("it was just built"))
}
