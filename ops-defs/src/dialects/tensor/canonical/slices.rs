//! Slices take in constants and casts, and cancel where one undoes another.

use odsgen_runtime::prelude::*;
use odsgen_runtime::{DYNAMIC, Index};

use super::casts::{refined_source, replace_cast, uncast};
use super::elements::fold_of_splat;
use crate::dialects::shaped::shape_of;
use crate::dialects::shaped::simplify::{Lists, kept, producer, replace, when};
use crate::dialects::shaped::slice::dropped_dimensions;
use crate::dialects::tensor::{
    CastOp, ExtractSliceOp, InsertSliceOp, ParallelInsertSliceOp, with_shape,
};
use crate::interfaces::OffsetSizeAndStrideOpInterface;

fn lists_of(cx: &Context, op: impl Into<Op>) -> Lists {
    let op = op.into().cast::<OffsetSizeAndStrideOpInterface>(cx).expect("it is a slice");
    Lists::of(op.slice(cx))
}

fn have_one_slice(cx: &Context, first: impl Into<Op>, second: impl Into<Op>) -> bool {
    lists_of(cx, first).is_same(cx, &lists_of(cx, second))
}

pub(super) fn fold_extract(cx: &mut Rewriter, op: ExtractSliceOp) -> Option<Folded> {
    let (source, ty) = (op.source(cx), op.result(cx).ty(cx));
    if let Some(constant) = fold_of_splat(cx, op) {
        return Some(constant);
    }
    if source.ty(cx) == ty && op.slice(cx).is_whole(cx, shape_of(cx, source)) {
        return Some(Folded::Value(source));
    }
    let insertion = producer::<InsertSliceOp>(cx, source)?;
    let part = insertion.source(cx);
    // With a stride of 0, later elements are written over earlier ones.
    let overwrites = || op.slice(cx).strides.to_vec().iter().any(|stride| stride.is(cx, 0));
    (part.ty(cx) == ty && have_one_slice(cx, op, insertion) && !overwrites())
        .then_some(Folded::Value(part))
}

pub(super) fn fold_insert(cx: &mut Rewriter, op: InsertSliceOp) -> Option<Folded> {
    let (part, dest) = (op.source(cx), op.dest(cx));
    if part.ty(cx) == dest.ty(cx) && op.slice(cx).is_whole(cx, shape_of(cx, dest)) {
        return Some(Folded::Value(part));
    }
    if let Some(earlier) = producer::<InsertSliceOp>(cx, dest)
        && earlier.source(cx).ty(cx) == part.ty(cx)
        && have_one_slice(cx, op, earlier)
    {
        op.set_dest(cx, earlier.dest(cx));
        return Some(Folded::InPlace);
    }
    let is_put_back = producer::<ExtractSliceOp>(cx, part)
        .is_some_and(|slice| slice.source(cx) == dest && have_one_slice(cx, op, slice));
    let is_empty = op.slice(cx).sizes.to_vec().iter().any(|size| size.is(cx, 0));
    (is_put_back || is_empty).then_some(Folded::Value(dest))
}

/// The shape of `part`, which is a slice by `old`, once it is one by `new`.
fn new_shape(cx: &Context, part: Value, old: &Lists, new: &Lists) -> Option<Vec<i64>> {
    Some(kept(&new.shape(), &dropped_dimensions(&old.shape(), shape_of(cx, part))?))
}

pub(super) fn extract_constants(cx: &mut Rewriter, op: ExtractSliceOp) -> Option<()> {
    let (source, old) = (op.source(cx), lists_of(cx, op));
    let new = old.with_constants(cx, shape_of(cx, source))?;
    let shape = new_shape(cx, op.result(cx), &old, &new)?;
    let slice = ExtractSliceOp::create_strided(cx, &shape, source, new.all());
    replace_cast(cx, op, &[slice.result(cx)])
}

pub(super) fn extract_of_cast(cx: &mut Rewriter, op: ExtractSliceOp) -> Option<()> {
    let (source, lists) = (uncast(cx, op.source(cx))?, lists_of(cx, op));
    when(!lists.has_constant_operand(cx) && lists.fits(shape_of(cx, source)))?;
    op.set_source(cx, source);
    Some(())
}

/// The sizes that a cast claims of a slice become the slice's own.
pub(super) fn into_extract(cx: &mut Rewriter, op: CastOp) -> Option<()> {
    let slice = producer::<ExtractSliceOp>(cx, refined_source(cx, op)?)?;
    let (old, shape) = (shape_of(cx, op.source(cx)), shape_of(cx, op.dest(cx)).to_vec());
    when(shape != old)?;
    let mut lists = lists_of(cx, slice);
    let dropped = dropped_dimensions(&lists.shape(), old)?;
    let sizes = lists.sizes.iter_mut().zip(dropped).filter(|(_, is_dropped)| !is_dropped);
    for ((size, _), &claimed) in sizes.zip(&shape).filter(|&(_, &claimed)| claimed != DYNAMIC) {
        *size = claimed.into();
    }
    when(lists.fits(shape_of(cx, slice.source(cx))))?;
    let new = ExtractSliceOp::create_strided(cx, &shape, slice.source(cx), lists.all());
    cx.set_type(new.result(cx), op.dest(cx).ty(cx));
    replace(cx, op, new.result(cx))
}

/// Replaces either kind of insertion by one of its kind.
fn reinsert(cx: &mut Rewriter, op: Op, part: Value, dest: Value, lists: &Lists) -> Option<()> {
    if op.is::<ParallelInsertSliceOp>(cx) {
        let new = ParallelInsertSliceOp::create_strided(cx, part, dest, lists.all());
        cx.replace_op(op, new);
        return Some(());
    }
    let new = InsertSliceOp::create_strided(cx, part, dest, lists.all());
    replace_cast(cx, op, &[new.result(cx)])
}

pub(super) fn insert_constants<T: Into<Op>>(cx: &mut Rewriter, op: T) -> Option<()> {
    let op = op.into();
    let (part, dest, old) = (op.operands(cx)[0], op.operands(cx)[1], lists_of(cx, op));
    let new = old.with_constants(cx, shape_of(cx, dest))?;
    let ty = with_shape(cx, part.ty(cx), &new_shape(cx, part, &old, &new)?);
    // The op around a parallel insertion holds nothing else.
    let anchor = if op.is::<ParallelInsertSliceOp>(cx) { op.parent_op(cx)? } else { op };
    let part = cx.at(InsertPoint::Before(anchor), |cx| CastOp::create_if_needed(cx, part, ty));
    reinsert(cx, op, part, dest, &new)
}

pub(super) fn insert_of_casts<T: Into<Op>>(cx: &mut Rewriter, op: T) -> Option<()> {
    let op = op.into();
    let old = [op.operands(cx)[0], op.operands(cx)[1]];
    let [part, dest] = old.map(|operand| uncast(cx, operand).unwrap_or(operand));
    when([part, dest] != old)?;
    let mut lists = lists_of(cx, op);
    when(!lists.has_constant_operand(cx))?;

    // As in LLVM, only the static sizes before the first dynamic one are taken over.
    let dropped = dropped_dimensions(&lists.shape(), shape_of(cx, old[0]))?;
    let sizes = lists.sizes.iter_mut().zip(&dropped).filter(|&(_, is_dropped)| !is_dropped);
    let known = shape_of(cx, part).iter().take_while(|&&size| size != DYNAMIC);
    sizes.zip(known).for_each(|((size, _), &known)| *size = Index::Static(known));
    when(kept(&lists.shape(), &dropped) == shape_of(cx, part) && lists.fits(shape_of(cx, dest)))?;
    reinsert(cx, op, part, dest, &lists)
}
