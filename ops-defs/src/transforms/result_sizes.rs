//! Answers `dim` from the operands of the op whose result it measures.

use odsgen_runtime::prelude::*;

use crate::dialects::arith::ConstantOp;
use crate::dialects::scf::ForallOp;
use crate::dialects::shaped::constant_dimension;
use crate::dialects::shaped::simplify::{add_patterns, producer, replace};
use crate::dialects::{memref, tensor};
use crate::interfaces::ReifyRankedShapedTypeOpInterface;

/// Adds the patterns that compute the `dim` of a result from the operands of its op, through
/// [`ReifyRankedShapedTypeOpInterface`], and that of a shared output of `scf.forall` from its init.
pub fn populate_resolve_result_dims(patterns: &mut Patterns) {
    add_patterns!(patterns, {
        "DimOfReifyRankedShapedTypeOpInterface" => resolve::<memref::DimOp>,
        "DimOfReifyRankedShapedTypeOpInterface" => resolve::<tensor::DimOp>,
        "IterArgsToInitArgs" => measure_init,
    });
}

fn resolve<T: Into<Op>>(cx: &mut Rewriter, op: T) -> Option<()> {
    let op = op.into();
    let &[result, index] = op.operands(cx) else { return None };
    let dimension = constant_dimension(cx, result, index)?;
    let shaped = producer::<ReifyRankedShapedTypeOpInterface>(cx, result)?;
    let size = shaped.result_size(cx, result.index(cx), dimension);
    let size = ConstantOp::materialize(cx, size);
    replace(cx, op, size)
}

fn measure_init(cx: &mut Rewriter, op: tensor::DimOp) -> Option<()> {
    let shared = Some(op.source(cx)).filter(|source| source.defining_op(cx).is_none())?;
    let body = shared.parent_block(cx)?;
    let inits = body.parent_op(cx)?.cast::<ForallOp>(cx)?.outputs(cx);
    let counters = body.arguments(cx).len() - inits.len();
    op.set_source(cx, inits[shared.index(cx) - counters]);
    Some(())
}
