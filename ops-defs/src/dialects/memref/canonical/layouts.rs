//! Views that give a buffer a new shape or a new layout.

use odsgen_runtime::prelude::*;
use odsgen_runtime::{DYNAMIC, Index};

use super::queries::metadata;
use super::views::{replace_cast, uncast};
use crate::dialects::memref::regrouping::{collapsed_type, expanded_type};
use crate::dialects::memref::views::strided_view;
use crate::dialects::memref::{
    CastOp, CollapseShapeOp, ExpandShapeOp, ExtractStridedMetadataOp, MemRefDialect,
    ReinterpretCastOp, SubViewOp,
};
use crate::dialects::shaped::regroup::{self, Groups, Reshapes, collapsed_shape, reshapes};
use crate::dialects::shaped::shape_of;
use crate::dialects::shaped::simplify::{Lists, producer, when, with_constants};
use crate::dialects::shaped::slice::with_lists;

reshapes!(MemRefDialect);

pub(super) fn fold<Inverse: Cast<Op> + Into<Op>>(
    cx: &mut Rewriter,
    op: impl Into<Op>,
) -> Option<Folded> {
    regroup::fold::<Inverse>(cx, op.into())
}

pub(super) fn collapse_of_cast(cx: &mut Rewriter, op: CollapseShapeOp) -> Option<()> {
    let (source, groups) = (uncast(cx, op.src(cx))?, op.reassociation(cx));
    let ty = collapsed_type(cx, source.ty(cx), &groups)?;
    let new = MemRefDialect::collapse(cx, ty, source, &groups);
    replace_cast(cx, op, new)
}

pub(super) fn expand_of_cast(cx: &mut Rewriter, op: ExpandShapeOp) -> Option<()> {
    let (source, groups) = (uncast(cx, op.src(cx))?, op.reassociation(cx));
    let sizes = with_constants(cx, &MemRefDialect::sizes(cx, op), 0);
    let shape = Index::split(&sizes).0;
    when(collapsed_shape(&shape, &groups) == shape_of(cx, source))?;
    let ty = expanded_type(cx, source.ty(cx), &shape, &groups)?;
    let new = MemRefDialect::expand(cx, ty, source, &groups, &sizes);
    replace_cast(cx, op, new)
}

/// The lists of `op`, with all that its type or a constant says as static.
fn known_lists(cx: &Context, op: ReinterpretCastOp) -> Option<Lists> {
    let (own, ty) = (Lists::of(op.slice(cx)), op.result(cx).ty(cx));
    let (strides, offset) = ty.strides_and_offset(cx)?;
    let known = |list: &[Index], typed: &[i64], least| {
        let pick = |(own, &typed)| if typed == DYNAMIC { own } else { Index::Static(typed) };
        with_constants(cx, list, least).into_iter().zip(typed).map(pick).collect()
    };
    Some(Lists {
        offsets: known(&own.offsets, &[offset], 0),
        sizes: known(&own.sizes, ty.shape(cx)?, 0),
        strides: known(&own.strides, &strides, i64::MIN),
    })
}

/// Only the memory of the source counts, so a view between the two is skipped.
pub(super) fn fold_reinterpret(cx: &mut Rewriter, op: ReinterpretCastOp) -> Option<Folded> {
    let (source, ty) = (op.source(cx), op.result(cx).ty(cx));
    let is_skipped = |view: &Op| {
        let starts_alike = |view: SubViewOp| view.slice(cx).offsets.is_all(cx, 0);
        view.is::<ReinterpretCastOp>(cx)
            || view.is::<CastOp>(cx)
            || view.cast(cx).is_some_and(starts_alike)
    };
    if let Some(view) = source.defining_op(cx).filter(is_skipped) {
        op.set_source(cx, view.operands(cx)[0]);
        return Some(Folded::InPlace);
    }
    let (strides, offset) = ty.strides_and_offset(cx)?;
    let is_static = ty.has_static_shape(cx) && !strides.contains(&DYNAMIC) && offset == 0;
    (is_static && source.ty(cx) == ty).then_some(Folded::Value(source))
}

/// A view that was taken apart and put together again is the view. Any other one starts from it.
pub(super) fn reinterpret_metadata(cx: &mut Rewriter, op: ReinterpretCastOp) -> Option<()> {
    let parts = producer::<ExtractStridedMetadataOp>(cx, op.source(cx))?;
    if known_lists(cx, op)?.is_same(cx, &metadata(cx, parts)?) {
        return replace_cast(cx, op, parts.source(cx));
    }
    op.set_source(cx, parts.source(cx));
    Some(())
}

pub(super) fn reinterpret_constants(cx: &mut Rewriter, op: ReinterpretCastOp) -> Option<()> {
    let lists = known_lists(cx, op).filter(|lists| *lists != Lists::of(op.slice(cx)))?;
    let [offsets, shape, strides] = lists.all().map(|list| Index::split(list).0);
    let ty = strided_view(cx, op.result(cx).ty(cx), &shape, &strides, offsets[0]);
    let new = with_lists!(ReinterpretCastOp, (ty, op.source(cx)), lists.all()).build(cx);
    replace_cast(cx, op, new.result(cx))
}
