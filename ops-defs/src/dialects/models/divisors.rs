//! Whether an index is a multiple of a number.

use odsgen_runtime::prelude::*;
use odsgen_runtime::{AffineExpr, Index};

use super::counters;
use crate::dialects::affine::AffineApplyOp;
use crate::dialects::arith::{AddIOp, MulIOp};

/// How many ops up the graph the search goes.
const MAX_DEPTH: usize = 6;

/// Whether `index` is known to be a multiple of `factor`, as the offset of a tile is of its size.
pub(crate) fn is_multiple_of(cx: &Context, index: Index, factor: i64) -> bool {
    shape_of_index(cx, index, MAX_DEPTH).is_multiple_of(factor)
}

/// An expression with the known factors of `index`, in which `d0` stands for any integer.
fn shape_of_index(cx: &Context, index: Index, depth: usize) -> AffineExpr {
    let any = AffineExpr::Dim(0);
    let value = match index.folded(cx) {
        Index::Static(number) => return number.into(),
        Index::Dynamic(_) if depth == 0 => return any,
        Index::Dynamic(value) => value,
    };
    let of = |index: Index| shape_of_index(cx, index, depth - 1);
    let factor = match value.defining_op(cx) {
        None => {
            let owner = value.parent_block(cx).and_then(|block| block.parent_op(cx));
            let all = owner.map(|owner| counters(cx, owner)).unwrap_or_default();
            let Some((_, [lower, _, step])) = all.into_iter().find(|own| own.0 == value) else {
                return any;
            };
            (of(lower).shifted(1, 0) + any.clone() * of(step).largest_known_divisor())
                .largest_known_divisor()
        }
        Some(op) if !op.is::<AffineApplyOp>(cx) && op.operands(cx).len() != 2 => return any,
        Some(op) => {
            // Each operand gets a variable of its own, so that no two terms cancel.
            let operands = (0..).zip(op.operands(cx));
            let inputs: Vec<_> = operands.map(|(at, own)| of(own.into()).shifted(at, 0)).collect();
            let expr = if let Some(apply) = op.cast::<AffineApplyOp>(cx) {
                let (dims, symbols) = inputs.split_at(apply.map(cx).dims as usize);
                apply.map(cx).results[0].replace(dims, symbols)
            } else if op.is::<AddIOp>(cx) {
                inputs[0].clone() + inputs[1].clone()
            } else if op.is::<MulIOp>(cx) {
                inputs[0].clone() * inputs[1].clone()
            } else {
                return any;
            };
            expr.largest_known_divisor()
        }
    };
    any * factor
}
