//! Folders and canonicalization patterns.

mod arithmetic;
mod elements;
mod extract;
mod insert;
mod masks;
mod memory;
mod shapes;
mod slices;
mod transfers;

pub(crate) use masks::known_mask;
use odsgen_runtime::AttrKind;
use odsgen_runtime::prelude::*;

#[cfg(feature = "vectorize")]
pub(crate) use self::{arithmetic::is_computable, memory::has_dense_rows, shapes::keeps_order};
use super::dims::{broadcast_mismatch, flat};
use super::*;
use crate::dialects::arith::numbers::is_poison;
use crate::dialects::arith::{AddFOp, AddIOp};
use crate::dialects::shaped::shape_of;
use crate::dialects::shaped::simplify::{canonicalize, folders, producer, replace, when};

folders! {
    BitCastOp => shapes::fold_bit_cast,
    BroadcastOp => shapes::fold_broadcast,
    ConstantMaskOp => masks::fold_constant,
    ExtractOp => extract::fold,
    ExtractStridedSliceOp => slices::fold_extract,
    FromElementsOp => elements::fold_from,
    InsertOp => insert::fold,
    InsertStridedSliceOp => slices::fold_insert,
    LoadOp => memory::fold_casts,
    MaskOp => masks::fold_mask,
    MaskedLoadOp => memory::fold_casts,
    MaskedStoreOp => memory::fold_casts,
    ShapeCastOp => shapes::fold_shape_cast,
    ShuffleOp => elements::fold_shuffle,
    StoreOp => memory::fold_casts,
    ToElementsOp => elements::fold_to,
    TransferReadOp => transfers::fold_read,
    TransferWriteOp => transfers::fold_write,
    TransposeOp => shapes::fold_transpose,
}

canonicalize! {
    BroadcastOp: { "BroadcastFolder" => shapes::chained_broadcasts }
    CompressStoreOp: { "CompressStoreFolder" => memory::store_with_known_mask::<CompressStoreOp> }
    ContractionOp: {
        "CanonicalizeContractAdd" => arithmetic::add_to_contraction::<AddIOp>,
        "CanonicalizeContractAdd" => arithmetic::add_to_contraction::<AddFOp>,
    }
    CreateMaskOp: { "CreateMaskFolder" => masks::with_constant_bounds }
    ExpandLoadOp: { "ExpandLoadFolder" => memory::load_with_known_mask::<ExpandLoadOp> }
    ExtractOp: {
        "ExtractOpFromBroadcast" => extract::of_broadcast,
        "ExtractOpFromCreateMask" => masks::extract,
        "ExtractFromShapeCastToShapeCast" => extract::all_of_shape_cast,
        "ExtractFromFromElements" => extract::of_elements,
    }
    ExtractStridedSliceOp: {
        "StridedSliceCreateMaskFolder" => masks::slice_of_created,
        "StridedSliceConstantMaskFolder" => masks::slice_of_constant,
        "StridedSliceBroadcast" => slices::of_broadcast,
        "ContiguousExtractStridedSliceToExtract" => slices::contiguous,
    }
    FromElementsOp: {
        "FromElementsAsBroadcast" => elements::all_the_same,
        "FromElementsToShapeCast" => elements::all_of_one_part,
    }
    GatherOp: {
        "GatherFolder" => memory::gather_nothing,
        "FoldContiguousGather" => memory::contiguous_gather,
    }
    InsertOp: {
        "InsertToBroadcast" => insert::everything,
        "InsertSplatToSplat" => insert::splat_into_splat,
        "InsertChainFullyInitialized" => insert::complete_chain,
    }
    InsertStridedSliceOp: {
        "FoldInsertStridedSliceSplat" => slices::splat_into_splat,
        "FoldInsertStridedSliceOfExtract" => slices::put_back,
        "InsertStridedSliceConstantFolder" => slices::constant_into_constant,
    }
    MaskOp: { "CanonializeEmptyMaskOp" => masks::only_passthru }
    MaskedLoadOp: { "MaskedLoadFolder" => memory::load_with_known_mask::<MaskedLoadOp> }
    MaskedStoreOp: { "MaskedStoreFolder" => memory::store_with_known_mask::<MaskedStoreOp> }
    MultiDimReductionOp: { "ElideUnitDimsInMultiDimReduction" => arithmetic::reduce_unit_dims }
    ReductionOp: { "ElideSingleElementReduction" => arithmetic::reduce_one }
    ScatterOp: {
        "ScatterFolder" => memory::scatter_nothing,
        "FoldContiguousScatter" => memory::contiguous_scatter,
    }
    ShapeCastOp: {
        "ShapeCastCreateMaskFolderTrailingOneDim" => masks::without_trailing_ones,
        "ShapeCastBroadcastFolder" => shapes::cast_of_broadcast,
    }
    ShuffleOp: {
        "ShuffleSplat" => elements::shuffle_of_splats,
        "ShuffleInterleave" => elements::shuffle_in_turn,
        "Canonicalize0DShuffleOp" => elements::shuffle_of_0d,
    }
    StepOp: { "StepCompareFolder" => arithmetic::compare_step }
    ToElementsOp: { "ToElementsOfBroadcast" => elements::of_broadcast }
    TransferReadOp: { "TransferReadAfterWriteToBroadcast" => transfers::read_what_was_written }
    TransferWriteOp: {
        "FoldWaw" => transfers::overwrite,
        "SwapExtractSliceOfTransferWrite" => transfers::write_into_slice,
    }
    TransposeOp: {
        "FoldTransposeCreateMask" => masks::transpose,
        "FoldTransposeShapeCast" => shapes::transpose_of_cast,
        "TransposeFolder" => shapes::chained_transposes,
        "FoldTransposeFromElements" => elements::transpose,
        "FoldTransposeBroadcast" => shapes::transpose_of_broadcast,
    }
}

/// No constant or list of elements is made that is longer than this.
const MOST_ELEMENTS: i64 = 1 << 16;

/// No chain of insertions or writes is followed further, so that a long one costs no more than its
/// length, and one that is a cycle in a graph region ends.
const MOST_LINKS: usize = 1 << 10;

/// The number of elements of a vector, if they are few enough to be listed.
fn listable(cx: &Context, vector: Value) -> Option<usize> {
    let length = count(&dims(cx, vector)).filter(|&length| length <= MOST_ELEMENTS)?;
    (!is_scalable(cx, vector)).then_some(length as usize)
}

/// The constant that `value` is, if its elements can be read.
fn dense(cx: &Context, value: Value) -> Option<Attr> {
    value.constant(cx).filter(|attr| matches!(attr.kind(cx), AttrKind::DenseElements { .. }))
}

fn poison_of(cx: &Context, value: Value) -> Option<Attr> {
    value.constant(cx).filter(|&attr| is_poison(cx, attr))
}

/// The constant for `result`, whose elements all come from `source`, if that is poison or one
/// number.
fn uniform(cx: &Context, source: Value, result: Value) -> Option<Folded> {
    if let Some(poison) = poison_of(cx, source) {
        return Some(Folded::Attr(poison));
    }
    let (constant, ty) = (source.constant(cx)?, result.ty(cx));
    let number = if source.ty(cx).is_vector(cx) { constant.splat_value(cx)? } else { constant };
    if ty.is_vector(cx) { cx.dense_attr(ty, &[number]) } else { Some(number) }.map(Folded::Attr)
}

/// A constant for `result`, element by element.
fn tabulated(
    cx: &Context,
    result: Value,
    element: &dyn Fn(&[i64]) -> Option<Attr>,
) -> Option<Folded> {
    if !result.ty(cx).is_vector(cx) {
        return element(&[]).map(Folded::Attr);
    }
    listable(cx, result)?;
    let elements: Option<Vec<_>> = places(shape_of(cx, result)).map(|at| element(&at)).collect();
    cx.dense_attr(result.ty(cx), &elements?).map(Folded::Attr)
}

/// The element of a constant at `place`.
fn element_at(cx: &Context, constant: Value, place: &[i64]) -> Option<Attr> {
    if !constant.ty(cx).is_vector(cx) {
        return constant.constant(cx).filter(|&attr| !is_poison(cx, attr));
    }
    dense(cx, constant)?.element(cx, flat(shape_of(cx, constant), place)?)
}

/// The constant that is `dest`, with `part` at `offsets`.
fn overlaid(cx: &Context, part: Value, dest: Value, offsets: &[i64]) -> Option<Folded> {
    let (whole, inner) = (dense(cx, dest)?, shape_of(cx, part));
    // Each of a chain of insertions makes a whole new constant.
    when(listable(cx, dest)? <= MOST_ELEMENTS as usize / 16)?;
    let lead = offsets.len() - inner.len();
    let first = element_at(cx, part, &vec![0; inner.len()])?;
    if inner.is_empty() && whole.splat_value(cx) == Some(first) {
        return Some(Folded::Attr(whole));
    }
    tabulated(cx, dest, &|at| {
        let within = Vec::from_iter(at.iter().zip(offsets).map(|(index, offset)| index - offset));
        let is_inside = within[..lead].iter().all(|&index| index == 0)
            && flat(inner, &within[lead..]).is_some();
        if is_inside { element_at(cx, part, &within[lead..]) } else { element_at(cx, dest, at) }
    })
}

/// The scalar that a broadcast repeats.
pub(crate) fn repeated_scalar(cx: &Context, value: Value) -> Option<Value> {
    let source = producer::<BroadcastOp>(cx, value)?.source(cx);
    (!source.ty(cx).is_vector(cx)).then_some(source)
}

/// Whether a value with the dimensions `from` can be broadcast to `to`.
pub(crate) fn can_broadcast(from: &[Dim], to: &[Dim]) -> bool {
    from.len() <= to.len() && broadcast_mismatch(from, to).is_none()
}

/// Ends a pattern by replacing `op` with a broadcast of `source`.
fn by_broadcast(cx: &mut Rewriter, op: Op, source: Value) -> Option<()> {
    let wide = build::broadcast(cx, source, &dims(cx, op.results(cx)[0]));
    replace(cx, op, wide)
}

/// Ends a pattern by replacing `op` with a shape cast of `source`.
pub(crate) fn by_shape_cast(cx: &mut Rewriter, op: Op, source: Value) -> Option<()> {
    let cast = build::shape_cast(cx, source, &dims(cx, op.results(cx)[0]));
    replace(cx, op, cast)
}

/// Ends a folder by giving `op` another first operand.
fn rebased(cx: &mut Rewriter, op: Op, source: Value) -> Option<Folded> {
    // In a graph region, an op may be its own producer.
    when(op.operands(cx)[0] != source)?;
    cx.set_operand(op, 0, source);
    Some(Folded::InPlace)
}

/// What a pattern has to replace for a maskable op: the mask around it, or else itself. With it
/// comes the mask, and new ops go before it.
pub(crate) fn unmask(cx: &mut Rewriter, op: Op) -> Option<(Op, Option<Value>)> {
    let Some(around) = mask_around(cx, op) else { return Some((op, None)) };
    when(around.passthru_value(cx).is_none())?;
    cx.set_insertion_point(InsertPoint::Before(*around));
    Some((*around, Some(around.mask_value(cx))))
}
