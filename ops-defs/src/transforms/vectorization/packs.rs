//! A pack or an unpack as a read, a change of shape, a transposition, and a write.
//!
//! ```text
//! pack 8x6 by tiles of 4x2   ==>   read 8x6;   shape_cast 2x4x3x2;   transpose 2x3x4x2;   write
//! ```

use odsgen_runtime::Index;
use odsgen_runtime::prelude::*;

use super::whole::{self, Guard};
use super::{checks, require};
use crate::dialects::arith::MulIOp;
use crate::dialects::linalg::{PackOp, Packing, UnPackOp};
use crate::dialects::shaped::shape_of;
use crate::dialects::simplify::producer;
use crate::dialects::vector::{Dim, VectorScaleOp, build, inverse, permuted};
use crate::interfaces::Refused;

/// How a packed vector relates to a plain one.
struct Shapes {
    packed: Vec<Dim>,
    /// The order of its dimensions that puts each count of tiles before its tile.
    order: Vec<i64>,
    plain: Vec<Dim>,
}

/// Whether a tile is known to have as many elements as `dim` has lanes.
fn fills(cx: &Context, tile: Index, dim: Dim) -> bool {
    if !dim.scalable {
        return tile.is(cx, dim.size);
    }
    let product = tile.value().and_then(|tile| producer::<MulIOp>(cx, tile));
    product.is_some_and(|product| {
        let factors = product.operands(cx);
        factors.iter().any(|&factor| producer::<VectorScaleOp>(cx, factor).is_some())
            && factors.iter().any(|factor| factor.constant_int(cx) == Some(dim.size))
    })
}

fn shapes(
    cx: &Context,
    op: Op,
    packing: &Packing,
    [plain, packed]: [Value; 2],
    sizes: &[Dim],
) -> Result<Shapes, Refused> {
    require!(cx, op, plain.ty(cx).is_tensor(cx), "expected operation to have tensor semantics");
    if sizes.is_empty() {
        checks::lanes(cx, op, shape_of(cx, plain), sizes)?;
    }
    let packed = checks::lanes(cx, op, shape_of(cx, packed), sizes)?;
    let rank = shape_of(cx, plain).len();
    let counts: Vec<i64> = packing.full_order(rank).into_iter().map(|at| at as i64).collect();
    let (mut order, mut plain) = (Vec::new(), Vec::new());
    for (dimension, place) in inverse(&counts).into_iter().enumerate() {
        let count = packed[place as usize];
        order.push(place);
        let Some(tile) = packing.tile_of(dimension) else {
            plain.push(count);
            continue;
        };
        let lanes = packed[rank + tile];
        // Spare lanes at the end of one tile would shift all tiles after it.
        let is_dense = count == Dim::UNIT || fills(cx, packing.tiles[tile], lanes);
        require!(cx, op, is_dense, "needs the size of tile #{tile} as its vector size");
        require!(cx, op, !count.scalable, "cannot have a scalable number of tiles");
        order.push((rank + tile) as i64);
        plain.push(Dim { size: count.size * lanes.size, ..lanes });
    }
    Ok(Shapes { packed, order, plain })
}

pub(super) fn pack(cx: &mut Rewriter, op: PackOp, sizes: &[Dim]) -> Result<Vec<Value>, Refused> {
    let (source, dest, packing) = (op.source(cx), op.dest(cx), op.packing(cx));
    let is_fixed = op.padding_value(cx).is_none_or(|padding| padding.constant(cx).is_some());
    require!(cx, op, is_fixed, "has a padding value that is no constant");
    let are_fixed = packing.tiles.iter().all(|tile| tile.constant(cx).is_some());
    require!(cx, op, are_fixed, "has a tile size that is no constant");
    let Shapes { packed, order, plain } = shapes(cx, *op, &packing, [source, dest], sizes)?;
    let padding = op.padding_value(cx).unwrap_or_else(|| whole::poison_for(cx, source));
    let elements = whole::read(cx, source, &plain, padding, Guard::for_sizes(sizes));
    let cut = build::shape_cast(cx, elements, &permuted(&packed, &order));
    let tiles = build::transpose(cx, cut, &inverse(&order));
    Ok(whole::write(cx, tiles, dest, Guard::Mask))
}

pub(super) fn unpack(
    cx: &mut Rewriter,
    op: UnPackOp,
    sizes: &[Dim],
) -> Result<Vec<Value>, Refused> {
    let (source, dest, guard) = (op.source(cx), op.dest(cx), Guard::for_sizes(sizes));
    let Shapes { packed, order, plain } = shapes(cx, *op, &op.packing(cx), [dest, source], sizes)?;
    let padding = whole::poison_for(cx, source);
    let tiles = whole::read(cx, source, &packed, padding, guard);
    let cut = build::transpose(cx, tiles, &order);
    let elements = build::shape_cast(cx, cut, &plain);
    Ok(whole::write(cx, elements, dest, guard))
}
