//! `linalg.pack` and `unpack`, spelled with simpler ops.
//!
//! Between the plain and the packed tensor stands one in which each tile's dimension follows the
//! one that counts the tiles. A reshape leads to it from one side, and a transpose from the other.
//!
//! ```text
//! 7x5  --pad-->  8x6  --expand-->  2x4x3x2  --transpose-->  2x3x4x2
//! ```

use odsgen_runtime::AffineExpr::{Dim, Symbol};
use odsgen_runtime::prelude::*;
use odsgen_runtime::{DYNAMIC, Index};

use super::{constant, inverse, permuted, signed, zero_of};
use crate::dialects::linalg::{CopyOp, PackOp, Packing, TransposeOp, UnPackOp};
use crate::dialects::shaped::{element_of, shape_of};
use crate::dialects::tensor::{
    CollapseShapeOp, EmptyOp, ExpandShapeOp, ExtractSliceOp, InsertSliceOp, PadOp,
};
use crate::dialects::{affine, shapes};
use crate::interfaces::{Refused, Tile};

/// The tensor in the middle.
struct Stripes {
    /// For each of its dimensions, that of the packed tensor.
    order: Vec<usize>,
    /// For each plain dimension, its own one or two.
    groups: Vec<Vec<i64>>,
}

impl Stripes {
    fn of(packing: &Packing, rank: usize) -> Self {
        let (mut order, mut groups) = (Vec::new(), Vec::new());
        for (plain, outer) in inverse(&packing.full_order(rank)).into_iter().enumerate() {
            let first = order.len() as i64;
            order.push(outer);
            order.extend(packing.tile_of(plain).map(|tile| rank + tile));
            groups.push((first..order.len() as i64).collect());
        }
        Self { order, groups }
    }
}

/// Whether the packed tensor is one tile, with the dimensions of the plain one in their order.
fn is_one_plain_tile(packing: &Packing, packed: &[i64]) -> bool {
    let rank = packed.len() - packing.tiles.len();
    packing.positions.iter().copied().eq(0..rank) && packed[..rank].iter().all(|&size| size == 1)
}

/// What [`lower_pack`] made. A single tile needs only the pad.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct LoweredPack {
    /// It fills the last tiles.
    pub pad: PadOp,
    /// It splits the dimensions.
    pub expand: Option<ExpandShapeOp>,
    /// It brings the tiles to the end.
    pub transpose: Option<TransposeOp>,
}

/// Replaces a pack whose tiles have static sizes. With `slices_one_tile`, one that only pads
/// becomes a pad and an `insert_slice`.
pub fn lower_pack(
    cx: &mut Rewriter,
    op: PackOp,
    slices_one_tile: bool,
) -> Result<LoweredPack, Refused> {
    let (source, dest, packing) = (op.source(cx), op.dest(cx), op.packing(cx));
    let (rank, packed) = (shape_of(cx, source).len(), shape_of(cx, dest).to_vec());
    if packed[rank..].contains(&DYNAMIC) {
        return Err(Refused::op(cx, op, "has tiles of a dynamic size"));
    }
    let zero = zero_of(cx, element_of(cx, source));
    if zero.is_none() && op.padding_value(cx).is_none() {
        return Err(Refused::op(cx, op, "has elements with no zero to pad with"));
    }
    let stripes = Stripes::of(&packing, rank);
    let (lowered, result) = cx.at(InsertPoint::Before(*op), |cx| {
        let sizes = shapes::sizes(cx, dest);
        let (mut high, mut shape) = (vec![Index::Static(0); rank], Vec::new());
        for (plain, group) in stripes.groups.iter().enumerate() {
            let outer = stripes.order[group[0] as usize];
            let tile = packing.tile_of(plain).map(|tile| packed[rank + tile]);
            shape.push(crate::dialects::shaped::multiply(packed[outer], tile.unwrap_or(1)));
            if let Some(tile) = tile {
                let dims = [sizes[outer], shapes::size(cx, source, plain)];
                high[plain] = affine::apply(cx, Dim(0) * Symbol(0) - Dim(1), dims, [tile]);
            }
        }
        let padding = op.padding_value(cx).or_else(|| zero.map(|zero| constant(cx, zero)));
        let pad = PadOp::create(cx, source, vec![0; rank], high, padding.expect("it was checked"));
        let padded = pad.result(cx);
        cx.set_type(padded, cx.tensor_type(&shape, element_of(cx, source)));
        if slices_one_tile && is_one_plain_tile(&packing, &packed) {
            let result = InsertSliceOp::create(cx, padded, dest, &Tile::whole(sizes)).result(cx);
            return (LoweredPack { pad, expand: None, transpose: None }, result);
        }
        let expand =
            ExpandShapeOp::create(cx, padded, &stripes.groups, permuted(&sizes, &stripes.order));
        let order = signed(&inverse(&stripes.order));
        let transpose = TransposeOp::create(cx, expand.result(cx), dest, &order);
        let lowered = LoweredPack { pad, expand: Some(expand), transpose: Some(transpose) };
        (lowered, transpose.results(cx)[0])
    });
    cx.replace_op_with(op, &[result]);
    Ok(lowered)
}

/// What [`lower_unpack`] made. A single tile needs only the slice.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct LoweredUnpack {
    /// The init of the transpose.
    pub empty: Option<EmptyOp>,
    /// It brings each tile's dimension to the one that counts the tiles.
    pub transpose: Option<TransposeOp>,
    /// It merges the two.
    pub collapse: Option<CollapseShapeOp>,
    /// It cuts off the padding.
    pub slice: ExtractSliceOp,
}

/// Replaces an unpack. With `slices_one_tile`, one that only cuts off padding becomes a slice.
pub fn lower_unpack(cx: &mut Rewriter, op: UnPackOp, slices_one_tile: bool) -> LoweredUnpack {
    let (source, dest, packing) = (op.source(cx), op.dest(cx), op.packing(cx));
    let shape = shape_of(cx, dest).to_vec();
    let (lowered, result) = cx.at(InsertPoint::Before(*op), |cx| {
        let sizes = shapes::sizes(cx, dest);
        if slices_one_tile && is_one_plain_tile(&packing, shape_of(cx, source)) {
            let part = Tile::whole([vec![Index::Static(1); shape.len()], sizes].concat());
            let slice = ExtractSliceOp::create_as(cx, &shape, source, &part);
            let lowered = LoweredUnpack { empty: None, transpose: None, collapse: None, slice };
            return (lowered, slice.result(cx));
        }
        let stripes = Stripes::of(&packing, shape.len());
        let striped = permuted(&shapes::sizes(cx, source), &stripes.order);
        let empty = EmptyOp::create(cx, striped, element_of(cx, source));
        let transpose = TransposeOp::create(cx, source, empty.result(cx), &signed(&stripes.order));
        let collapse = CollapseShapeOp::create(cx, transpose.results(cx)[0], &stripes.groups);
        let slice = ExtractSliceOp::create_as(cx, &shape, collapse.result(cx), &Tile::whole(sizes));
        let copy = CopyOp::builder().inputs(&[slice.result(cx)]).outputs(&[dest]).complete(cx);
        let result = copy.map_or(slice.result(cx), |copy| copy.results(cx)[0]);
        let (empty, transpose, collapse) = (Some(empty), Some(transpose), Some(collapse));
        (LoweredUnpack { empty, transpose, collapse, slice }, result)
    });
    cx.replace_op_with(op, &[result]);
    lowered
}
