//! Packs and unpacks of a single tile in each packed dimension, which is what tiling leaves.
//!
//! ```text
//! pack %a : 5x3 -> 1x1x4x8     ==>     insert_slice (transpose (pad %a : 8x4) : 4x8) into 1x1x4x8
//! ```

use odsgen_runtime::Index;
use odsgen_runtime::prelude::*;

use super::{inverse, pad_high, permuted, signed};
use crate::dialects::linalg::{PackOp, Packing, TransposeOp, UnPackOp};
use crate::dialects::shaped::{element_of, shape_of};
use crate::dialects::shapes;
use crate::dialects::tensor::{CastOp, EmptyOp, ExtractSliceOp, InsertSliceOp};
use crate::interfaces::Tile;

/// Adds the patterns that spell such ops as pads, transposes and slices.
pub fn populate_decompose_pack_unpack(patterns: &mut Patterns) {
    patterns.add_named("DecomposeOuterUnitDimsPackOpPattern", decompose_pack);
    patterns.add_named("DecomposeOuterUnitDimsUnPackOpPattern", decompose_unpack);
}

/// The plain dimensions that are not packed, in their packed order, if each other has one tile.
fn whole_dimensions(packing: &Packing, packed: &[i64]) -> Option<Vec<usize>> {
    let order = packing.full_order(packed.len() - packing.tiles.len());
    let is_whole = |plain: &usize| packing.tile_of(*plain).is_none();
    let has_one_tile = order.iter().zip(packed).all(|(plain, &size)| is_whole(plain) || size == 1);
    has_one_tile.then(|| order.into_iter().filter(is_whole).collect())
}

/// `sizes` are those of `source`.
fn transposed(cx: &mut Rewriter, source: Value, sizes: &[Index], order: &[usize]) -> Value {
    if order.is_sorted() {
        return source;
    }
    let empty = EmptyOp::create(cx, permuted(sizes, order), element_of(cx, source)).result(cx);
    TransposeOp::create(cx, source, empty, &signed(order)).results(cx)[0]
}

fn decompose_pack(cx: &mut Rewriter, op: PackOp) -> bool {
    let (mut source, dest, packing) = (op.source(cx), op.dest(cx), op.packing(cx));
    let Some(mut order) = whole_dimensions(&packing, shape_of(cx, dest)) else { return false };
    // As in LLVM, whole dimensions may change places only if they have one element.
    let is_unit = |&plain: &usize| shape_of(cx, source)[plain] == 1;
    if order.windows(2).any(|pair| pair[0] > pair[1] && !pair.iter().all(is_unit)) {
        return false;
    }
    order.sort_unstable();
    order.extend(&packing.positions);

    let tiles: Vec<_> = packing.tiles.iter().map(|tile| tile.folded(cx)).collect();
    let tile_of = |plain| packing.tile_of(plain).map(|tile| tiles[tile]);
    let wanted: Vec<_> = (0..order.len()).map(tile_of).collect();
    let size = |(plain, tile): (usize, &Option<Index>)| {
        tile.unwrap_or_else(|| shapes::size(cx, source, plain))
    };
    let sizes: Vec<_> = wanted.iter().enumerate().map(size).collect();
    source = match op.padding_value(cx) {
        Some(padding) => pad_high(cx, source, &wanted, padding).result(cx),
        None => {
            let ty = cx.tensor_type(&Index::split(&sizes).0, element_of(cx, source));
            CastOp::create_if_needed(cx, source, ty)
        }
    };
    let tile = transposed(cx, source, &sizes, &order);
    let count =
        |plain: usize| if wanted[plain].is_some() { Index::Static(1) } else { sizes[plain] };
    let counts = packing.full_order(sizes.len()).into_iter().map(count);
    let part = Tile::whole(counts.chain(tiles).collect());
    let inserted = InsertSliceOp::create(cx, tile, dest, &part).result(cx);
    cx.replace_op_with(op, &[inserted]);
    true
}

fn decompose_unpack(cx: &mut Rewriter, op: UnPackOp) -> bool {
    let (source, dest, packing) = (op.source(cx), op.dest(cx), op.packing(cx));
    let Some(mut read) = whole_dimensions(&packing, shape_of(cx, source)) else { return false };
    let rank = shape_of(cx, dest).len();
    let places = inverse(&packing.full_order(rank));
    // Dimensions of one element are left out on the way.
    read.retain(|&plain| shape_of(cx, source)[places[plain]] != 1);
    let mut packed: Vec<_> = (0..rank).map(|outer| shapes::size(cx, source, outer)).collect();
    let mut sizes: Vec<_> = read.iter().map(|&plain| packed[places[plain]]).collect();
    packed.extend(&packing.tiles);
    sizes.extend(&packing.tiles);
    read.extend(&packing.positions);
    let tile = ExtractSliceOp::create_as(cx, &Index::split(&sizes).0, source, &Tile::whole(packed));

    let mut order: Vec<_> = (0..read.len()).collect();
    order.sort_by_key(|&at| read[at]);
    let plain = transposed(cx, tile.result(cx), &sizes, &order);
    let size = |at| if read.contains(&at) { shapes::size(cx, dest, at) } else { Index::Static(1) };
    let written = Tile::whole((0..rank).map(size).collect());
    let real = ExtractSliceOp::create(cx, plain, &written.select(permuted(&read, &order)));
    let inserted = InsertSliceOp::create(cx, real.result(cx), dest, &written).result(cx);
    cx.replace_op_with(op, &[inserted]);
    true
}
