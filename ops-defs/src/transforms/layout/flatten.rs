//! An elementwise op on operands of one dimension.
//!
//! ```text
//! add %a, %b : 4x8     ==>     expand (add (collapse %a), (collapse %b) : 32)
//! ```

use odsgen_runtime::prelude::*;
use odsgen_runtime::{AffineMap, DYNAMIC};

use super::generic_like;
use crate::dialects::arith::{ConstantOp, DivSIOp, RemSIOp};
use crate::dialects::linalg::{IndexOp, IteratorType, LinalgOp};
use crate::dialects::shaped::{self, element_of, shape_of};
use crate::dialects::{memref, shapes, tensor};
use crate::interfaces::Refused;

/// Whether each iteration of `op` writes an element of its own, and reads single ones.
pub fn is_elementwise(cx: &Context, op: LinalgOp) -> bool {
    let maps = op.indexing_maps(cx);
    op.loops_of_kind(cx, IteratorType::Parallel).len() == op.loop_count(cx)
        && maps.iter().all(|map| map.is_projected_permutation(true))
        && maps[op.inputs(cx).len()..].iter().all(AffineMap::is_permutation)
        && op.body(cx).ops(cx).all(|op| op.regions(cx).is_empty())
}

/// Replaces an elementwise op by one with a single loop. It refuses an operand that is transposed
/// or broadcast, and a buffer that may have gaps.
pub fn flatten(cx: &mut Rewriter, op: LinalgOp) -> Result<LinalgOp, Refused> {
    let (loops, maps) = (op.loop_count(cx), op.indexing_maps(cx));
    if loops <= 1 {
        return Ok(op);
    }
    if !is_elementwise(cx, op)
        || !maps.iter().all(|map| map.is_identity() || map.results.is_empty())
    {
        return Err(Refused::op(cx, op, "does not go through all its operands in one order"));
    }
    let group = [(0..loops as i64).collect::<Vec<_>>()];
    let build = |cx: &mut Rewriter| {
        let mut operands = op.operands(cx).to_vec();
        for (operand, _) in
            operands.iter_mut().zip(&maps).filter(|(_, map)| !map.results.is_empty())
        {
            let flat = collapse(cx, *operand, &group);
            *operand =
                flat.ok_or_else(|| Refused::op(cx, op, "has a buffer that may have gaps"))?;
        }
        let first_init = op.inputs(cx).len();
        let sizes = shapes::sizes(cx, op.operands(cx)[first_init]);
        let says_its_loops = ["indexing_maps", "permutation", "dimensions"];
        let new = if says_its_loops.iter().any(|name| op.attr(cx, name).is_some()) {
            let flat = |map: &AffineMap| AffineMap::of_dims(1, map.results.first().map(|_| 0));
            let maps: Vec<_> = maps.iter().map(flat).collect();
            *generic_like(cx, op, &operands, &maps, &[IteratorType::Parallel])
        } else {
            let types = cx.types_of(&operands[first_init..][..op.results(cx).len()]);
            cx.clone_with(op, &operands, &types)
        };
        let queries: Vec<IndexOp> =
            new.regions(cx)[0].ops(cx).filter_map(|op| op.cast(cx)).collect();
        for query in queries {
            let counter = cx.at(InsertPoint::Before(*query), |cx| {
                let sizes =
                    ConstantOp::materialize_all(cx, sizes[query.dim(cx) as usize..].to_vec());
                let mut counter = IndexOp::builder(0).build(cx).result(cx);
                for &inner in sizes[1..].iter().rev() {
                    counter = DivSIOp::builder(counter, inner).build(cx).result(cx);
                }
                RemSIOp::builder(counter, sizes[0]).build(cx).result(cx)
            });
            cx.replace_op_with(query, &[counter]);
        }
        let mut results = new.results(cx).to_vec();
        for (result, init) in results.iter_mut().zip(op.inits(cx).to_vec()) {
            let sizes = shapes::sizes(cx, init);
            *result = tensor::ExpandShapeOp::create(cx, *result, &group, sizes).result(cx);
        }
        Ok::<_, Refused>((new, results))
    };
    let (new, results) = cx.at(InsertPoint::Before(*op), |cx| cx.tentatively(build))?;
    cx.replace_op_with(op, &results);
    Ok(new.cast(cx).expect("it is a structured op"))
}

fn collapse(cx: &mut Rewriter, operand: Value, group: &[Vec<i64>; 1]) -> Option<Value> {
    let ty = operand.ty(cx);
    if ty.is_tensor(cx) {
        return Some(tensor::CollapseShapeOp::create(cx, operand, group).result(cx));
    }
    let shape = shape_of(cx, operand);
    let mut layout = None;
    if !shaped::has_identity_layout(cx, ty) {
        let (strides, offset) = ty.strides_and_offset(cx)?;
        let follows = |at: usize| {
            strides[at - 1] != DYNAMIC
                && strides[at - 1] == shaped::multiply(strides[at], shape[at])
        };
        if !(1..shape.len()).all(follows) {
            return None;
        }
        layout = Some(cx.strided_attr(&strides[shape.len() - 1..], offset));
    }
    let count = shape.iter().copied().fold(1, shaped::multiply);
    let flat = cx.memref_type_with(&[count], element_of(cx, operand), layout, ty.memory_space(cx));
    Some(memref::CollapseShapeOp::builder(flat, operand, &[&group[0]]).build(cx).result(cx))
}
