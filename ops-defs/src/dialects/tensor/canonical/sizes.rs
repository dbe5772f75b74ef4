//! Questions for a size go to where it comes from, and constant sizes go into types.

use odsgen_runtime::DYNAMIC;
use odsgen_runtime::prelude::*;

use super::casts::{refined_source, replace_cast, uncast};
use crate::dialects::arith::IndexCastOp;
use crate::dialects::shaped::simplify::{
    joined, producer, refines, replace, when, with_constant_sizes,
};
use crate::dialects::shaped::{self, shape_of};
use crate::dialects::tensor::shapes::known_size;
use crate::dialects::tensor::{
    CastOp, ConcatOp, DimOp, EmptyOp, ExtractOp, ExtractSliceOp, ReshapeOp, with_shape,
};

pub(super) fn fold_dim(cx: &mut Rewriter, op: DimOp) -> Option<Folded> {
    let source = op.source(cx);
    let dimension = shaped::constant_dimension(cx, source, op.index(cx))?;
    // LLVM's folder leaves these two alone, and the IR that its transforms build shows that.
    let is_reduced =
        |slice: ExtractSliceOp| slice.static_sizes(cx).len() > shape_of(cx, source).len();
    let is_opaque =
        producer::<EmptyOp>(cx, source).is_some() || producer(cx, source).is_some_and(is_reduced);
    match known_size(cx, source, dimension) {
        Some(FoldResult::Value(_)) if is_opaque => None,
        Some(size) => Some(shaped::folded(size)),
        None => {
            op.set_source(cx, uncast(cx, source)?);
            Some(Folded::InPlace)
        }
    }
}

pub(super) fn dim_of_cast(cx: &mut Rewriter, op: DimOp) -> Option<()> {
    let source = producer::<CastOp>(cx, op.source(cx))?.source(cx);
    when(source.ty(cx).rank(cx) != Some(0))?;
    op.set_source(cx, source);
    Some(())
}

pub(super) fn dim_of_reshape(cx: &mut Rewriter, op: DimOp) -> Option<()> {
    let shape = producer::<ReshapeOp>(cx, op.source(cx))?.shape(cx);
    let mut size = ExtractOp::builder(shape).indices(&[op.index(cx)]).build(cx).result(cx);
    if !size.ty(cx).is_index(cx) {
        size = IndexCastOp::builder(cx.index_type(), size).build(cx).results(cx)[0];
    }
    replace(cx, op, size)
}

pub(super) fn dim_of_empty(cx: &mut Rewriter, op: DimOp) -> Option<()> {
    let sizes = producer::<EmptyOp>(cx, op.source(cx))?.mixed_sizes(cx);
    let dimension = shaped::constant_dimension(cx, op.source(cx), op.index(cx))?;
    replace(cx, op, sizes[dimension].value()?)
}

pub(super) fn cast_of_empty(cx: &mut Rewriter, op: CastOp) -> Option<()> {
    let sizes = producer::<EmptyOp>(cx, refined_source(cx, op)?)?.mixed_sizes(cx);
    let pairs = sizes.iter().zip(shape_of(cx, op.dest(cx)));
    let open = pairs.filter(|&(_, &claimed)| claimed == DYNAMIC);
    let dynamic: Vec<_> = open.filter_map(|(size, _)| size.value()).collect();
    let empty = EmptyOp::builder(op.dest(cx).ty(cx)).dynamic_sizes(&dynamic).build(cx);
    replace(cx, op, empty.result(cx))
}

/// For an op whose operands are the dynamic sizes of its result.
pub(super) fn make_static<T: Into<Op>>(cx: &mut Rewriter, op: T) -> Option<()> {
    let op = op.into();
    let result = op.results(cx)[0];
    let (shape, dynamic) = with_constant_sizes(cx, shape_of(cx, result), op.operands(cx))?;
    let new = cx.clone_with(op, &dynamic, &[with_shape(cx, result.ty(cx), &shape)]);
    replace_cast(cx, op, &[new.results(cx)[0]])
}

pub(super) fn fold_concat(cx: &mut Rewriter, op: ConcatOp) -> Option<Folded> {
    let &[only] = op.inputs(cx) else { return None };
    (only.ty(cx) == op.result(cx).ty(cx)).then_some(Folded::Value(only))
}

pub(super) fn concat_of_one(cx: &mut Rewriter, op: ConcatOp) -> Option<()> {
    let &[only] = op.inputs(cx) else { return None };
    replace_cast(cx, op, &[only])
}

/// What the inputs say of the shape of the result.
fn concatenated_shape(cx: &Context, op: ConcatOp) -> Option<Vec<i64>> {
    let along = op.dim(cx) as usize;
    let shapes = op.inputs(cx).iter().map(|&input| shape_of(cx, input).to_vec());
    shapes.reduce(|all, next| {
        let mut shape = joined(&all, &next);
        shape[along] = shaped::add(all[along], next[along]);
        shape
    })
}

pub(super) fn refine_concat_inputs(cx: &mut Rewriter, op: ConcatOp) -> Option<()> {
    let (mut shape, along) = (concatenated_shape(cx, op)?, op.dim(cx) as usize);
    let mut fired = None;
    for (position, input) in op.inputs(cx).to_vec().into_iter().enumerate() {
        shape[along] = shape_of(cx, input)[along];
        if shape != shape_of(cx, input) {
            let refined = CastOp::create_if_needed(cx, input, with_shape(cx, input.ty(cx), &shape));
            cx.set_operand(op, position, refined);
            fired = Some(());
        }
    }
    fired
}

pub(super) fn refine_concat_result(cx: &mut Rewriter, op: ConcatOp) -> Option<()> {
    let (shape, result) = (concatenated_shape(cx, op)?, op.result(cx));
    when(!refines(shape_of(cx, result), &shape))?;
    let ty = with_shape(cx, result.ty(cx), &joined(&shape, shape_of(cx, result)));
    let new = ConcatOp::builder(ty, op.dim(cx)).inputs(op.inputs(cx)).build(cx);
    replace_cast(cx, op, &[new.result(cx)])
}
