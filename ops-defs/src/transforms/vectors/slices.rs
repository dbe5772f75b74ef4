//! Makes vector accesses to a slice or a view go to the whole.
//!
//! ```text
//! %s = extract_slice %t[%o] [8] [1]
//! transfer_read %s[%i]                    =>      transfer_read %t[%o + %i]
//! ```

use odsgen_runtime::{AffineExpr, Index};

use super::*;
use crate::dialects::affine;
use crate::dialects::arith::ConstantOp;
use crate::dialects::memref::{CollapseShapeOp, ExpandShapeOp, SubViewOp};
use crate::dialects::shaped::slice::dropped_dimensions;
use crate::dialects::tensor::{ExtractSliceOp, InsertSliceOp};
use crate::dialects::vector::canonical::has_dense_rows;
use crate::interfaces::Slice;
use crate::transforms::aliases;

/// Adds the patterns that make a read skip a `tensor.extract_slice`, and a write that fills a
/// tensor take the place of the `tensor.insert_slice` of it. The transfer must be in bounds.
pub fn populate_fold_slices_into_transfers(patterns: &mut Patterns) {
    add_patterns!(patterns, {
        "TransferReadOfExtractSliceOpFolder" => read_of_slice,
        "InsertSliceOfTransferWriteOpFolder" => insertion_of_write,
    });
}

/// The same for the views of buffers.
pub(in crate::transforms) fn populate_fold_views_into_accesses(patterns: &mut Patterns) {
    add_patterns!(patterns, {
        "LoadOpOfSubViewOpFolder" => |cx, op: TransferReadOp| transfer_of_view(cx, *op),
        "StoreOpOfSubViewOpFolder" => |cx, op: TransferWriteOp| transfer_of_view(cx, *op),
        "VectorLoadOfViewFolder" => read_of_expansion,
        "VectorLoadOfViewFolder" => |cx, op: LoadOp| access_of_view(cx, *op),
        "VectorLoadOfViewFolder" => |cx, op: MaskedLoadOp| access_of_view(cx, *op),
        "VectorStoreOfViewFolder" => |cx, op: StoreOp| access_of_view(cx, *op),
        "VectorStoreOfViewFolder" => |cx, op: MaskedStoreOp| access_of_view(cx, *op),
    });
}

/// Which dimensions a slice leaves out, if a transfer of it can be moved to the whole.
fn movable(cx: &Context, access: &Transfer, slice: Slice) -> Option<Vec<bool>> {
    when(!access.may_be_out_of_bounds() && slice.strides.is_all(cx, 1))?;
    dropped_dimensions(slice.sizes.integers, shape_of(cx, access.base))
}

/// The transfer of `whole` that does what `access` does to its slice at `offsets`.
fn moved(
    cx: &mut Rewriter,
    access: &Transfer,
    whole: Value,
    (mut offsets, dropped): (Vec<Index>, Vec<bool>),
) -> Transfer {
    let kept = Vec::from_iter((0..dropped.len()).filter(|&at| !dropped[at]));
    for (&at, &index) in kept.iter().zip(&access.indices) {
        let sum = AffineExpr::Symbol(0) + AffineExpr::Symbol(1);
        offsets[at] = affine::apply(cx, sum, (), [offsets[at], index.into()]);
    }
    let along = Vec::from_iter(kept.iter().map(|&at| AffineExpr::Dim(at as u32)));
    let map = access.map.replace(&along, &[], dropped.len() as u32, 0);
    Transfer {
        base: whole,
        indices: ConstantOp::materialize_all(cx, offsets),
        map,
        ..access.clone()
    }
}

fn read_of_slice(cx: &mut Rewriter, op: TransferReadOp) -> Option<()> {
    let (slice, access) = (producer::<ExtractSliceOp>(cx, op.base(cx))?, op.transfer(cx));
    when(access.mask.is_none())?;
    let place = (slice.slice(cx).offsets.to_vec(), movable(cx, &access, slice.slice(cx))?);
    redirect(cx, *op, &access, slice.source(cx), place)
}

/// Makes a transfer go to `whole`. It stays where it is, which may be in a mask.
fn redirect(
    cx: &mut Rewriter,
    op: Op,
    access: &Transfer,
    whole: Value,
    place: (Vec<Index>, Vec<bool>),
) -> Option<()> {
    unmask(cx, op)?;
    let new = moved(cx, access, whole, place);
    let base = usize::from(op.is::<TransferWriteOp>(cx));
    cx.set_operand(op, base, whole);
    cx.set_operand_group(op, base + 1, &new.indices);
    cx.set_attr(op, "permutation_map", cx.affine_map_attr(new.map));
    Some(())
}

fn insertion_of_write(cx: &mut Rewriter, op: InsertSliceOp) -> Option<()> {
    let (access, vector) = plain_transfer(cx, *producer::<TransferWriteOp>(cx, op.source(cx))?)?;
    let part = shape_of(cx, access.base);
    let fills =
        access.chunk(cx, vector.ty(cx)).into_iter().eq(part.iter().map(|&own| Dim::fixed(own)));
    when(fills && shape_of(cx, vector) == part && access.mask.is_none())?;
    let place = (op.slice(cx).offsets.to_vec(), movable(cx, &access, op.slice(cx))?);
    let access = moved(cx, &access, op.dest(cx), place);
    by_write(cx, *op, &access, vector)
}

fn transfer_of_view(cx: &mut Rewriter, op: Op) -> Option<()> {
    let access = op.cast::<VectorTransferOpInterface>(cx)?.transfer(cx);
    let view = producer::<SubViewOp>(cx, access.base)?;
    when(!access.may_be_out_of_bounds() && view.slice(cx).strides.is_all(cx, 1))?;
    let place = (view.slice(cx).offsets.to_vec(), view.dropped_dimensions(cx)?);
    redirect(cx, op, &access, view.source(cx), place)
}

/// Each dimension of the vector has to run along the last of a group, whose elements are neighbours.
fn read_of_expansion(cx: &mut Rewriter, op: TransferReadOp) -> Option<()> {
    let access = op.transfer(cx);
    let groups = producer::<ExpandShapeOp>(cx, access.base)?.reassociation(cx);
    let group_of = |dim: u32| groups.iter().position(|group| group.last() == Some(&dim.into()));
    let along = access.map.result_dims()?.into_iter().map(|dim| Some(group_of(dim)? as i64));
    let map = picking(groups.len(), &along.collect::<Option<Vec<_>>>()?);
    when(!access.may_be_out_of_bounds())?;
    unmask(cx, *op)?;
    let (whole, indices) = aliases::resolve(cx, access.base, &access.indices, false)?;
    op.set_base(cx, whole);
    op.set_indices(cx, &indices);
    op.set_permutation_map(cx, &map);
    Some(())
}

/// A load or a store runs along the last dimensions, so those have to be the same in the whole.
fn access_of_view(cx: &mut Rewriter, op: Op) -> Option<()> {
    let base = usize::from(op.is::<StoreOp>(cx));
    let (buffer, indices) = (op.operands(cx)[base], op.operand_group(cx, base + 1).to_vec());
    let mut values = op.operands(cx).iter().chain(op.results(cx));
    let rank = shape_of(cx, *values.find(|value| value.ty(cx).is_vector(cx))?).len();
    let view = buffer.defining_op(cx)?;
    if let Some(view) = view.cast::<SubViewOp>(cx) {
        let (dropped, strides) = (view.dropped_dimensions(cx)?, view.slice(cx).strides.to_vec());
        let mut inner = dropped.iter().zip(strides).rev().take(rank);
        when(inner.all(|(&is_dropped, stride)| !is_dropped && stride.is(cx, 1)))?;
    } else {
        when(rank == 1 && (view.is::<ExpandShapeOp>(cx) || view.is::<CollapseShapeOp>(cx)))?;
    }
    let whole = view.operands(cx)[0];
    when(has_dense_rows(cx, whole) && shape_of(cx, whole).len() >= rank)?;
    let (whole, indices) = aliases::resolve(cx, buffer, &indices, false)?;
    cx.set_operand(op, base, whole);
    cx.set_operand_group(op, base + 1, &indices);
    Some(())
}
