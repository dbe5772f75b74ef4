//! What one operand or user of a structured op knows of a size, the others learn.

use odsgen_runtime::prelude::*;

use crate::dialects::linalg::LinalgOp;
use crate::dialects::linalg::structured::indexed_shape;
use crate::dialects::shaped::simplify::{producer, when};
use crate::dialects::tensor::canonical::casts::{
    copy_with, loop_sizes, refined_source, replace_cast, replace_operands,
};
use crate::dialects::tensor::{CastOp, with_shape};

/// An op on a buffer with no elements has no iterations. One on tensors still gives its inits.
pub(super) fn erase_empty(cx: &mut Rewriter, op: LinalgOp) -> Option<()> {
    let is_empty = |&at: &Value| at.ty(cx).is_memref(cx) && indexed_shape(cx, at).contains(&0);
    let is_dead = op.results(cx).is_empty() && op.operands(cx).iter().any(is_empty);
    is_dead.then(|| cx.erase_op(op))
}

fn sizes_of_loops(cx: &Context, op: LinalgOp, operands: &[Value]) -> Option<Vec<i64>> {
    let shapes: Vec<_> = operands.iter().map(|&operand| indexed_shape(cx, operand)).collect();
    loop_sizes(cx, *op, &shapes)
}

/// Moves a cast that claims sizes from a result to its init. In another block, the claim may hold
/// only when that block runs.
pub(super) fn take_in_cast(cx: &mut Rewriter, cast: CastOp) -> Option<()> {
    let result = refined_source(cx, cast)?;
    let op = producer::<LinalgOp>(cx, result)?;
    when(op.parent_block(cx) == cast.parent_block(cx))?;
    let (index, mut operands) = (result.index(cx), op.operands(cx).to_vec());
    let position = op.inputs(cx).len() + index;
    let init = std::mem::replace(&mut operands[position], cast.dest(cx));
    sizes_of_loops(cx, op, &operands)?;

    cx.set_insertion_point(InsertPoint::Before(*op));
    operands[position] = CastOp::create_if_needed(cx, init, cast.dest(cx).ty(cx));
    let results = copy_with(cx, *op, &operands)?.results(cx).to_vec();
    replace_cast(cx, op, &results);
    cx.replace_op_with(cast, &[results[index]]);
    Some(())
}

/// Casts each operand to the sizes that the others give its loops.
pub(super) fn share_sizes(cx: &mut Rewriter, op: LinalgOp) -> Option<()> {
    let old = op.operands(cx).to_vec();
    let is_dynamic = |at: &Value| at.ty(cx).is_tensor(cx) && !at.ty(cx).has_static_shape(cx);
    when(op.has_pure_tensor_semantics(cx) && old.iter().any(is_dynamic))?;
    let maps = op.indexing_maps(cx);
    when(maps.iter().all(|map| map.is_projected_permutation(false)))?;
    let loops: Option<Vec<_>> = maps.iter().map(|map| map.result_dims()).collect();
    let (loops, sizes) = (loops?, sizes_of_loops(cx, op, &old)?);

    let mut operands = old.clone();
    for (operand, loops) in operands.iter_mut().zip(loops) {
        let shape: Vec<_> = loops.iter().map(|&counter| sizes[counter as usize]).collect();
        if shape != indexed_shape(cx, *operand) {
            let ty = with_shape(cx, operand.ty(cx), &shape);
            *operand = CastOp::create_if_needed(cx, *operand, ty);
        }
    }
    when(operands != old)?;
    replace_operands(cx, *op, &operands)
}
