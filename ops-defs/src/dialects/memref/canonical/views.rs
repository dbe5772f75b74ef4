//! Subviews, transpositions and views of bytes take in constants, casts and their own kind.

use odsgen_runtime::prelude::*;

use crate::dialects::memref::{AssumeAlignmentOp, CastOp, SubViewOp, TransposeOp, ViewOp};
use crate::dialects::shaped::shape_of;
use crate::dialects::shaped::simplify::{
    Lists, are_same, producer, refines, replace, when, with_constant_sizes,
};

/// The source of the cast that defines `value`, if the cast only hides sizes, strides or an offset.
pub(super) fn uncast(cx: &Context, value: Value) -> Option<Value> {
    let source = producer::<CastOp>(cx, value)?.source(cx);
    let numbers = |buffer: Value| {
        let (strides, offset) = buffer.ty(cx).strides_and_offset(cx)?;
        Some([buffer.ty(cx).shape(cx)?, &strides, &[offset]].concat())
    };
    refines(&numbers(source)?, &numbers(value)?).then_some(source)
}

/// Replaces `op` by `value`, cast to the type of its result.
pub(super) fn replace_cast(cx: &mut Rewriter, op: impl Into<Op>, value: Value) -> Option<()> {
    let op = op.into();
    let cast = CastOp::create_if_needed(cx, value, op.results(cx)[0].ty(cx));
    replace(cx, op, cast)
}

/// The type of `buffer` with another shape.
pub(super) fn with_shape(cx: &Context, buffer: Value, shape: &[i64]) -> Type {
    let ty = buffer.ty(cx);
    cx.memref_type_with(shape, ty.element_type_or_self(cx), ty.layout(cx), ty.memory_space(cx))
}

pub(super) fn fold_subview(cx: &mut Rewriter, op: SubViewOp) -> Option<Folded> {
    let (source, slice) = (op.source(cx), op.slice(cx));
    when(source.ty(cx) == op.result(cx).ty(cx))?;
    when(slice.offsets.is_all(cx, 0) && slice.strides.is_all(cx, 1))?;
    let has_same_sizes =
        |inner: SubViewOp| are_same(cx, &inner.slice(cx).sizes.to_vec(), &slice.sizes.to_vec());
    let is_whole = slice.is_whole(cx, shape_of(cx, source))
        || producer(cx, source).is_some_and(has_same_sizes);
    is_whole.then_some(Folded::Value(source))
}

/// Replaces `op` by a subview that leaves out the same dimensions.
fn replace_subview(cx: &mut Rewriter, op: SubViewOp, source: Value, lists: &Lists) -> Option<()> {
    let dropped = op.dropped_dimensions(cx)?;
    let new = SubViewOp::create_reduced(cx, source, lists.all(), &dropped);
    replace_cast(cx, op, new.result(cx))
}

pub(super) fn subview_constants(cx: &mut Rewriter, op: SubViewOp) -> Option<()> {
    let source = op.source(cx);
    let lists = Lists::of(op.slice(cx)).with_constants(cx, shape_of(cx, source))?;
    replace_subview(cx, op, source, &lists)
}

pub(super) fn subview_of_cast(cx: &mut Rewriter, op: SubViewOp) -> Option<()> {
    let (source, lists) = (uncast(cx, op.source(cx))?, Lists::of(op.slice(cx)));
    when(!lists.has_constant_operand(cx) && lists.fits(shape_of(cx, source)))?;
    replace_subview(cx, op, source, &lists)
}

pub(super) fn whole_subview(cx: &mut Rewriter, op: SubViewOp) -> Option<()> {
    let shape = shape_of(cx, op.source(cx));
    when(shape.len() == shape_of(cx, op.result(cx)).len() && op.slice(cx).is_whole(cx, shape))?;
    replace_cast(cx, op, op.source(cx))
}

pub(super) fn fold_transpose(cx: &mut Rewriter, op: TransposeOp) -> Option<Folded> {
    let source = op.r#in(cx);
    if op.permutation(cx).is_identity() && source.ty(cx) == op.result(cx).ty(cx) {
        return Some(Folded::Value(source));
    }
    let inner = producer::<TransposeOp>(cx, source)?;
    let both = op.permutation(cx).compose(inner.permutation(cx));
    op.set_permutation(cx, &both);
    cx.set_operand(op, 0, inner.r#in(cx));
    Some(Folded::InPlace)
}

pub(super) fn fold_assumption(cx: &mut Rewriter, op: AssumeAlignmentOp) -> Option<Folded> {
    let earlier = producer::<AssumeAlignmentOp>(cx, op.memref(cx))?;
    (earlier.alignment(cx) == op.alignment(cx)).then_some(Folded::Value(op.memref(cx)))
}

pub(super) fn fold_view(cx: &mut Rewriter, op: ViewOp) -> Option<Folded> {
    let (source, ty) = (op.source(cx), op.result(cx).ty(cx));
    when(source.ty(cx) == ty && ty.has_static_shape(cx))?;
    (op.byte_shift(cx).constant_int(cx) == Some(0)).then_some(Folded::Value(source))
}

pub(super) fn make_view_static(cx: &mut Rewriter, op: ViewOp) -> Option<()> {
    let (shape, sizes) = with_constant_sizes(cx, shape_of(cx, op.result(cx)), op.sizes(cx))?;
    let ty = with_shape(cx, op.result(cx), &shape);
    let new = ViewOp::builder(ty, op.source(cx), op.byte_shift(cx)).sizes(&sizes).build(cx);
    replace_cast(cx, op, new.result(cx))
}

pub(super) fn view_of_cast(cx: &mut Rewriter, op: ViewOp) -> Option<()> {
    let bytes = producer::<CastOp>(cx, op.source(cx))?.source(cx);
    when(bytes.ty(cx).rank(cx).is_some() && bytes.ty(cx).layout(cx).is_none())?;
    op.set_source(cx, bytes);
    Some(())
}
