//! Packing: an op works on operands that are stored tile by tile.
//!
//! Each packed loop gets a second, innermost one that runs within a tile, and each operand that it
//! indexes gets a last dimension for that.
//!
//! ```text
//! y[i] += a[i, k]     ==>     y'[i, u] += a'[i, k, u, v]      a'[i, k, u, v] = a[4i + u, 8k + v]
//! ```

use odsgen_runtime::AffineExpr::{Dim, Symbol};
use odsgen_runtime::prelude::*;
use odsgen_runtime::{AffineExpr, AffineMap, DYNAMIC, Index};

use super::surplus::Surplus;
use super::{constant, ensure_on_tensors, generic_like, permuted, rename_counters, zero_of};
use crate::dialects::linalg::{GenericOp, LinalgOp, PackOp, Packing, UnPackOp};
use crate::dialects::shaped::{element_of, shape_of};
use crate::dialects::shapes;
use crate::interfaces::Refused;
use crate::transforms::is_permutation;

/// What [`pack`] made.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Packed {
    /// The op that works on the packed operands.
    pub op: GenericOp,
    /// One for each operand that a packed loop indexes.
    pub packs: Vec<PackOp>,
    /// One for each result that was packed.
    pub unpacks: Vec<UnPackOp>,
}

/// Replaces `op` by one on packed operands. There is a size for each loop, and 0 leaves it as it
/// is. A last tile is filled with zeros, which no result sees.
///
/// It refuses a loop that shares a dimension of an operand with another, or indexes two.
pub fn pack(cx: &mut Rewriter, op: LinalgOp, sizes: &[Index]) -> Result<Packed, Refused> {
    ensure_on_tensors(cx, op)?;
    let loops = op.loop_count(cx);
    if sizes.len() != loops || sizes.iter().any(|size| size.constant(cx).is_some_and(|n| n < 0)) {
        return Err(Refused::op(cx, op, "needs a size for each loop, and none that is negative"));
    }
    let packed: Vec<_> = (0..loops).filter(|&at| !sizes[at].is(cx, 0)).collect();
    let tiles = permuted(sizes, &packed);
    let (mut maps, mut packings) = (op.indexing_maps(cx), Vec::new());
    for map in &mut maps {
        let packing = pack_map(map, &packed, &tiles);
        packings
            .push(packing.ok_or_else(|| Refused::op(cx, op, "has a map that cannot be packed"))?);
    }
    let originals = op.operands(cx).to_vec();
    let zeros: Vec<_> = originals.iter().map(|&own| zero_of(cx, element_of(cx, own))).collect();
    let needs_padding = |at: usize| !fits(cx, originals[at], &packings[at]);
    let is_padded: Vec<_> = (0..originals.len()).map(needs_padding).collect();
    if is_padded.iter().zip(&zeros).any(|(&is_padded, zero)| is_padded && zero.is_none()) {
        return Err(Refused::op(cx, op, "has elements with no zero to pad with"));
    }
    let ranges = op.static_loop_ranges(cx);
    let grows = |at: &usize| !divides(cx, sizes[*at], ranges[*at]);
    let grown: Vec<_> = packed.iter().copied().filter(grows).collect();
    let surplus = Surplus::of(cx, op, &grown, &zeros)?;

    let mut kinds = op.iterator_types(cx);
    kinds.extend(permuted(&kinds, &packed));
    let (done, results) = cx.at(InsertPoint::Before(*op), |cx| {
        let (mut operands, mut packs) = (originals.clone(), Vec::new());
        for at in (0..operands.len()).filter(|&at| !packings[at].tiles.is_empty()) {
            let padding = zeros[at].filter(|_| is_padded[at]).map(|zero| constant(cx, zero));
            let pack = PackOp::create(cx, originals[at], &packings[at], padding);
            operands[at] = pack.result(cx);
            packs.push(pack);
        }
        let extents: Vec<_> = surplus.guarded.iter().map(|&at| extent(cx, op, at)).collect();
        let new = generic_like(cx, op, &operands, &maps, &kinds);
        surplus.guard(cx, new.cast(cx).expect("it is a structured op"), &extents);
        rename_counters(cx, *new, &counters(loops, &packed), &tiles);

        let (mut results, mut unpacks) = (new.results(cx).to_vec(), Vec::new());
        for (result, at) in results.iter_mut().zip(op.inputs(cx).len()..) {
            if !packings[at].tiles.is_empty() {
                let unpack = UnPackOp::create(cx, *result, originals[at], &packings[at]);
                *result = unpack.result(cx);
                unpacks.push(unpack);
            }
        }
        (Packed { op: new, packs, unpacks }, results)
    });
    cx.replace_op_with(op, &results);
    Ok(done)
}

/// How often the loop at `position` runs.
pub(super) fn extent(cx: &mut Rewriter, op: LinalgOp, position: usize) -> Index {
    let (operand, dimension) = op.loop_source(cx, position).expect("the op was verified");
    shapes::size(cx, operand, dimension)
}

fn divides(cx: &Context, tile: Index, size: i64) -> bool {
    size != DYNAMIC && tile.constant(cx).is_some_and(|tile| size % tile == 0)
}

/// Whether all tiles are known to be full.
fn fits(cx: &Context, operand: Value, packing: &Packing) -> bool {
    let mut tiles = packing.positions.iter().zip(&packing.tiles);
    packing.tiles.is_empty()
        || operand.ty(cx).has_static_shape(cx)
            && tiles.all(|(&at, &tile)| divides(cx, tile, shape_of(cx, operand)[at]))
}

/// Adds the new loops to `map`, and says how its operand is packed.
fn pack_map(map: &mut AffineMap, packed: &[usize], tiles: &[Index]) -> Option<Packing> {
    let mut packing = Packing::default();
    for (&outer, &tile) in packed.iter().zip(tiles) {
        let mut users = (0..map.results.len()).filter(|&at| map.results[at].uses_dim(outer as u32));
        match (users.next(), users.next()) {
            (None, _) => {}
            (Some(only), None) if map.results[only].as_dim().is_some() => {
                packing.positions.push(only);
                packing.tiles.push(tile);
                map.results.push(Dim(map.dims));
            }
            _ => return None,
        }
        map.dims += 1;
    }
    Some(packing)
}

/// The old counters in the new ones, with a symbol for each size of a tile.
fn counters(loops: usize, packed: &[usize]) -> Vec<AffineExpr> {
    let mut counters: Vec<_> = (0..loops as u32).map(Dim).collect();
    for (tile, &outer) in (0..).zip(packed) {
        counters[outer] = Dim(outer as u32) * Symbol(tile) + Dim(loops as u32 + tile);
    }
    counters
}

/// What [`transpose_pack`] made.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct TransposedPack {
    /// The op that computes.
    pub op: GenericOp,
    /// The pack of its operand.
    pub pack: PackOp,
    /// The unpack of its result, if the operand is an init.
    pub unpack: Option<UnPackOp>,
}

/// Reorders the outer and the inner dimensions of `pack`, and adapts its only user. An empty order
/// changes nothing. If that user writes to the pack, only an unpack may read the result.
pub fn transpose_pack(
    cx: &mut Rewriter,
    pack: PackOp,
    outer: &[usize],
    inner: &[usize],
) -> Result<TransposedPack, Refused> {
    let refused = |why| Refused::op(cx, pack, why);
    let only_use = pack.result(cx).uses(cx).next().filter(|_| pack.result(cx).has_one_use(cx));
    let (op, position) = only_use
        .and_then(|only| Some((only.op().cast::<LinalgOp>(cx)?, only.index())))
        .ok_or_else(|| refused("is not used by just one structured op"))?;
    let old = pack.packing(cx);
    let or_identity = |order: &[usize], count: usize| match order {
        [] => Ok((0..count).collect()),
        _ if order.len() == count && is_permutation(order) => Ok(order.to_vec()),
        _ => Err(refused("cannot be reordered in that way")),
    };
    let rank = shape_of(cx, pack.source(cx)).len();
    let (outer, inner): (Vec<_>, Vec<_>) =
        (or_identity(outer, rank)?, or_identity(inner, old.tiles.len())?);
    let reorder = |old: &Packing| Packing {
        order: permuted(&old.full_order(rank), &outer),
        positions: permuted(&old.positions, &inner),
        tiles: permuted(&old.tiles, &inner),
    };
    let written = position.checked_sub(op.inputs(cx).len()).map(|at| op.results(cx)[at]);
    let only_unpack = |result: Value| {
        let unpack = result.users(cx).next().and_then(|user| user.cast::<UnPackOp>(cx));
        let unpack = unpack.filter(|own| result.has_one_use(cx) && own.source(cx) == result);
        let unpack = unpack.filter(|own| own.packing(cx).tiles.len() == inner.len());
        unpack.ok_or_else(|| refused("becomes a result that not only an unpack reads"))
    };
    let unpack = written.map(only_unpack).transpose()?;

    let new_pack = cx.at(InsertPoint::Before(*pack), |cx| {
        PackOp::create(cx, pack.source(cx), &reorder(&old), pack.padding_value(cx))
    });
    let (mut operands, mut maps) = (op.operands(cx).to_vec(), op.indexing_maps(cx));
    let order: Vec<_> = outer.iter().copied().chain(inner.iter().map(|at| rank + at)).collect();
    operands[position] = new_pack.result(cx);
    maps[position].results = permuted(&maps[position].results, &order);
    let kinds = op.iterator_types(cx);
    let new = cx.at(InsertPoint::Before(*op), |cx| generic_like(cx, op, &operands, &maps, &kinds));
    cx.replace_op(op, new);
    cx.replace_op(pack, new_pack);
    let unpack = unpack.map(|old| {
        let packing = reorder(&old.packing(cx));
        let create =
            |cx: &mut Rewriter| UnPackOp::create(cx, old.source(cx), old.dest(cx), &packing);
        let new = cx.at(InsertPoint::Before(*old), create);
        cx.replace_op(old, new);
        new
    });
    Ok(TransposedPack { op: new, pack: new_pack, unpack })
}
