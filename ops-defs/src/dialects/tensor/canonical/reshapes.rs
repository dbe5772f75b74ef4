//! Reshapes of constants, of casts and of other reshapes.

use odsgen_runtime::prelude::*;
use odsgen_runtime::{AttrKind, DYNAMIC, Index};

use super::casts::{replace_cast, uncast};
use super::elements::fold_of_splat;
use crate::dialects::shaped::regroup::{self, Groups, collapsed_shape, reshapes};
use crate::dialects::shaped::simplify::{producer, replace, when};
use crate::dialects::shaped::{shape_of, shapes_may_be_equal};
use crate::dialects::tensor::{
    CastOp, CollapseShapeOp, DimOp, ExpandShapeOp, FromElementsOp, ReshapeOp, SplatOp,
    TensorDialect, with_shape,
};

reshapes!(TensorDialect);

pub(super) fn fold<Inverse: Cast<Op> + Into<Op>>(
    cx: &mut Rewriter,
    op: impl Into<Op>,
) -> Option<Folded> {
    let op = op.into();
    regroup::fold::<Inverse>(cx, op).or_else(|| {
        let (constant, ty) = (op.operands(cx)[0].constant(cx)?, op.results(cx)[0].ty(cx));
        let AttrKind::DenseElements { data, .. } = constant.kind(cx) else { return None };
        cx.dense_bytes_attr(ty, data.to_vec()).map(Folded::Attr)
    })
}

pub(super) fn fold_reshape(cx: &mut Rewriter, op: ReshapeOp) -> Option<Folded> {
    if let Some(constant) = fold_of_splat(cx, op) {
        return Some(constant);
    }
    let (source, ty) = (op.source(cx), op.result(cx).ty(cx));
    if let Some(earlier) = producer::<ReshapeOp>(cx, source) {
        op.set_source(cx, earlier.source(cx));
        return Some(Folded::InPlace);
    }
    let shape = ty.shape(cx).filter(|_| source.ty(cx) == ty)?;
    let is_own = |(at, size): (usize, &Value)| match producer::<DimOp>(cx, *size) {
        Some(dim) => dim.source(cx) == source && dim.index(cx).constant_int(cx) == Some(at as i64),
        None => size.constant_int(cx) == Some(shape[at]),
    };
    let lists_own = |list: FromElementsOp| list.elements(cx).iter().enumerate().all(is_own);
    let keeps_shape = shape.len() < 2 || producer(cx, op.shape(cx)).is_some_and(lists_own);
    keeps_shape.then_some(Folded::Value(source))
}

/// Replaces `op` by a copy of the `Source` that feeds it, whose operands give no size.
fn retype_source<Source: Cast<Op> + Into<Op>>(cx: &mut Rewriter, op: Op) -> Option<()> {
    let (source, ty) = (op.operands(cx)[0], op.results(cx)[0].ty(cx));
    let maker: Op = producer::<Source>(cx, source)?.into();
    when(source.ty(cx).element_count(cx)? == ty.element_count(cx)?)?;
    let operands = maker.operands(cx).to_vec();
    let new = cx.clone_with(maker, &operands, &[ty]);
    replace(cx, op, new.results(cx)[0])
}

pub(super) fn of_splat<T: Into<Op>>(cx: &mut Rewriter, op: T) -> Option<()> {
    retype_source::<SplatOp>(cx, op.into())
}

pub(super) fn of_elements<T: Into<Op>>(cx: &mut Rewriter, op: T) -> Option<()> {
    retype_source::<FromElementsOp>(cx, op.into())
}

pub(super) fn collapse_of_cast(cx: &mut Rewriter, op: CollapseShapeOp) -> Option<()> {
    let source = uncast(cx, op.src(cx))?;
    let new = CollapseShapeOp::create(cx, source, &op.reassociation(cx));
    replace_cast(cx, op, &[new.result(cx)])
}

/// Makes the constant sizes of a group static, if the size that it splits is static before a cast.
pub(super) fn expand_of_cast(cx: &mut Rewriter, op: ExpandShapeOp) -> Option<()> {
    let known = shape_of(cx, uncast(cx, op.src(cx))?);
    let (groups, old) = (op.reassociation(cx), op.mixed_output_shape(cx));
    let mut sizes = old.clone();
    for (group, _) in groups.iter().zip(known).filter(|&(_, &size)| size != DYNAMIC) {
        for &at in group {
            let size = &mut sizes[at as usize];
            *size = size.constant(cx).filter(|&size| size >= 0).map_or(*size, Index::Static);
        }
    }
    let shape = collapsed_shape(&Index::split(&sizes).0, &groups);
    when(sizes != old && shapes_may_be_equal(&shape, known))?;
    when(shapes_may_be_equal(&Index::split(&sizes).0, shape_of(cx, op.result(cx))))?;
    let ty = with_shape(cx, op.src(cx).ty(cx), &shape);
    let source = CastOp::create_if_needed(cx, op.src(cx), ty);
    let new = ExpandShapeOp::create(cx, source, &groups, sizes);
    replace_cast(cx, op, &[new.result(cx)])
}
