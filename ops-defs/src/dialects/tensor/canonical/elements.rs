//! An element is read where it was written, and tensors of constants become constants.

use odsgen_runtime::prelude::*;

use crate::dialects::arith::IndexCastOp;
use crate::dialects::shaped::shape_of;
use crate::dialects::shaped::simplify::{flat_position, producer, replace, when};
use crate::dialects::tensor::{CastOp, ExtractOp, FromElementsOp, GenerateOp, InsertOp, SplatOp};

/// A constant for the result of `op`, from one element or from all.
fn constant_result(cx: &Context, op: Op, elements: &[Attr]) -> Option<Folded> {
    let ty = op.results(cx)[0].ty(cx);
    when(ty.has_static_shape(cx))?;
    cx.dense_attr(ty, elements).map(Folded::Attr)
}

/// Folds an op that picks elements of its first operand, if those are all one constant.
pub(super) fn fold_of_splat(cx: &mut Rewriter, op: impl Into<Op>) -> Option<Folded> {
    let op = op.into();
    constant_result(cx, op, &[op.operands(cx)[0].constant(cx)?.splat_value(cx)?])
}

pub(super) fn fold_splat(cx: &mut Rewriter, op: SplatOp) -> Option<Folded> {
    constant_result(cx, *op, &[op.input(cx).constant(cx)?])
}

pub(super) fn fold_from_elements(cx: &mut Rewriter, op: FromElementsOp) -> Option<Folded> {
    // No op here makes a complex constant, so such an element is still read from its tensor.
    let constant = |&element: &Value| {
        element.constant(cx).or_else(|| match known_element(cx, producer(cx, element)?)? {
            Folded::Attr(constant) => Some(constant),
            _ => None,
        })
    };
    let elements: Option<Vec<_>> = op.elements(cx).iter().map(constant).collect();
    constant_result(cx, *op, &elements?)
}

pub(super) fn fold_insert(cx: &mut Rewriter, op: InsertOp) -> Option<Folded> {
    let old = op.dest(cx).constant(cx)?.splat_value(cx)?;
    (op.scalar(cx).constant(cx)? == old).then_some(Folded::Value(op.dest(cx)))
}

pub(super) fn fold_extract(cx: &mut Rewriter, op: ExtractOp) -> Option<Folded> {
    known_element(cx, op)
}

fn known_element(cx: &Context, op: ExtractOp) -> Option<Folded> {
    let (tensor, indices) = (op.tensor(cx), op.indices(cx));
    if let Some(element) = tensor.constant(cx).and_then(|all| all.splat_value(cx)) {
        return Some(Folded::Attr(element));
    }
    let numbers = |indices: &[Value]| -> Option<Vec<_>> {
        indices.iter().map(|index| index.constant_int(cx)).collect()
    };
    // As in LLVM, only constant indices are compared.
    let indices = numbers(indices)?;
    if let Some(insertion) = producer::<InsertOp>(cx, tensor) {
        let is_same = numbers(insertion.indices(cx))? == indices;
        return is_same.then_some(Folded::Value(insertion.scalar(cx)));
    }
    let position = flat_position(shape_of(cx, tensor), &indices)?;
    match producer::<FromElementsOp>(cx, tensor) {
        Some(list) => list.elements(cx).get(position).copied().map(Folded::Value),
        None => tensor.constant(cx)?.element(cx, position).map(Folded::Attr),
    }
}

pub(super) fn extract_of_cast(cx: &mut Rewriter, op: ExtractOp) -> Option<()> {
    let source = producer::<CastOp>(cx, op.tensor(cx))?.source(cx);
    source.ty(cx).rank(cx)?;
    op.set_tensor(cx, source);
    Some(())
}

pub(super) fn extract_of_index_cast(cx: &mut Rewriter, op: ExtractOp) -> Option<()> {
    let source = producer::<IndexCastOp>(cx, op.tensor(cx))?.operands(cx)[0];
    let element = ExtractOp::builder(source).indices(op.indices(cx)).build(cx).result(cx);
    let cast = IndexCastOp::builder(op.result(cx).ty(cx), element).build(cx);
    replace(cx, op, cast.results(cx)[0])
}

/// Computes the one element again. A body that reads memory might see other contents by then.
pub(super) fn extract_of_generate(cx: &mut Rewriter, op: ExtractOp) -> Option<()> {
    let generate = producer::<GenerateOp>(cx, op.tensor(cx))?;
    let body = generate.body(cx).entry(cx)?;
    when(generate.is_effect_free(cx) && !generate.contains(cx, *op))?;
    let mut mapping = Mapping::new();
    mapping.insert_all(body.arguments(cx), op.indices(cx));
    for inner in body.ops_without_terminator(cx).collect::<Vec<_>>() {
        cx.clone_op(inner, &mut mapping);
    }
    replace(cx, op, mapping.get(body.last_op(cx)?.operands(cx)[0]))
}
