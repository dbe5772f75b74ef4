//! Sizes and slices of a value that may be a tensor or a buffer.

use odsgen_runtime::interfaces::DestinationStyleOpInterface;
use odsgen_runtime::prelude::*;
use odsgen_runtime::{DYNAMIC, Index};

use super::arith::ConstantOp;
use super::shaped::slice::with_lists;
use super::shaped::{element_of, shape_of};
use super::{affine, memref, tensor};
use crate::interfaces::{Refused, ReifyRankedShapedTypeOpInterface, Tile, Tiled};

/// The size of a dimension: static if the type says so, and otherwise a `dim` op, folded.
pub fn size(cx: &mut Rewriter, shaped: Value, dimension: usize) -> Index {
    if let Some(&size) = shape_of(cx, shaped).get(dimension).filter(|&&size| size != DYNAMIC) {
        return size.into();
    }
    let position = ConstantOp::create_index(cx, dimension as i64);
    let query = if shaped.ty(cx).is_memref(cx) {
        *memref::DimOp::builder(shaped, position).build(cx)
    } else {
        *tensor::DimOp::builder(shaped, position).build(cx)
    };
    cx.folded(query)[0].into()
}

/// The [`size`] of each dimension.
pub fn sizes(cx: &mut Rewriter, shaped: Value) -> Vec<Index> {
    (0..shape_of(cx, shaped).len()).map(|dimension| size(cx, shaped, dimension)).collect()
}

/// A `tensor.extract_slice` or a `memref.subview`. It refuses a buffer whose layout has no strides,
/// and a part that the op's verifier would find out of bounds, as any is in an empty dimension.
pub fn slice(cx: &mut Rewriter, shaped: Value, part: &Tile) -> Result<Op, Refused> {
    let ty = shaped.ty(cx);
    let ranges = part.offsets.iter().zip(&part.sizes);
    for (dimension, (&extent, range)) in shape_of(cx, shaped).iter().zip(ranges).enumerate() {
        let (&Index::Static(offset), &size) = range else { continue };
        let size = if let Index::Static(size) = size { size.max(1) } else { 1 };
        if extent != odsgen_runtime::DYNAMIC && offset.saturating_add(size) > extent {
            let ty = ty.display(cx);
            let message = format_args!("a slice would reach past dimension {dimension} of '{ty}'");
            return Err(Refused::new(shaped.location(cx), message));
        }
    }
    if ty.is_tensor(cx) {
        return Ok(*tensor::ExtractSliceOp::create(cx, shaped, part));
    }
    if ty.strides_and_offset(cx).is_none() {
        let message = format_args!("'{}' has no strides, and cannot be sliced", ty.display(cx));
        return Err(Refused::new(shaped.location(cx), message));
    }
    Ok(*memref::SubViewOp::create(cx, shaped, part))
}

/// Builds a tile of an op that writes to its last operands: a copy that works on these parts of its
/// operands.
pub fn clone_on_slices(
    cx: &mut Rewriter,
    op: impl Into<Op>,
    parts: &[&Tile],
) -> Result<Tiled, Refused> {
    let op = op.into();
    let mut operands = op.operands(cx).to_vec();
    let mut slices = Vec::new();
    for (operand, part) in operands.iter_mut().zip(parts) {
        let sliced = slice(cx, *operand, part)?;
        *operand = sliced.results(cx)[0];
        slices.push(sliced);
    }
    let inputs = operands.len().saturating_sub(op.results(cx).len());
    let types = cx.types_of(&operands[inputs..]);
    let copy = cx.clone_with(op, &operands, &types);
    Ok(Tiled::new(cx, copy, slices))
}

/// Views the first elements of a contiguous `buffer` as one of these sizes. Unlike a [`slice()`],
/// the view has no gaps and no layout, so it can stand for an allocation.
pub fn contiguous_view(cx: &mut Rewriter, buffer: Value, sizes: &[Index]) -> Value {
    let mut strides = vec![Index::Static(1); sizes.len()];
    for inner in (1..sizes.len()).rev() {
        strides[inner - 1] = affine::mul(cx, strides[inner], sizes[inner]);
    }
    let space = buffer.ty(cx).memory_space(cx);
    let ty = cx.memref_type_with(&Index::split(sizes).0, element_of(cx, buffer), None, space);
    let lists = [&[Index::Static(0)], sizes, &strides];
    with_lists!(memref::ReinterpretCastOp, (ty, buffer), lists).build(cx).result(cx)
}

/// The tensor that each result of `op` is written into: its init, or else a new `tensor.empty`
/// before the op.
pub fn destinations(cx: &mut Rewriter, op: impl Into<Op>) -> Result<Vec<Value>, Refused> {
    let op = op.into();
    let count = op.results(cx).len();
    if let Some(writer) = op.cast::<DestinationStyleOpInterface>(cx) {
        let tensors = writer.inits(cx).iter().filter(|init| init.ty(cx).is_tensor(cx));
        return Ok(tensors.take(count).copied().collect());
    }
    let create = |cx: &mut Rewriter, position: usize| {
        let result = op.results(cx)[position];
        let is_ranked = result.ty(cx).is_tensor(cx) && result.ty(cx).rank(cx).is_some();
        let sizes = match op.cast::<ReifyRankedShapedTypeOpInterface>(cx) {
            Some(op) if is_ranked => op.result_shape(cx, position),
            None if is_ranked && result.ty(cx).has_static_shape(cx) => sizes(cx, result),
            _ => return Err(Refused::op(cx, op, "cannot say what shape its result has")),
        };
        Ok(tensor::EmptyOp::create(cx, sizes, element_of(cx, result)).result(cx))
    };
    cx.at(InsertPoint::Before(op), |cx| (0..count).map(|position| create(cx, position)).collect())
}
