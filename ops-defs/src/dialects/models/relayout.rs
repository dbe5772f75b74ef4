//! Tiles of `linalg.pack` and `linalg.unpack`.
//!
//! The loops of a pack count inner tiles, so a tile of it always holds whole ones. The loops of an
//! unpack count elements. Where a tile of it starts inside an inner tile, all inner tiles that it
//! touches are unpacked, and the tile is cut out of that.
//!
//! ```text
//! inner tiles   |0 1 2 3|4 5 6 7|8 9 . .|
//! tile 3..6            [3 4 5]              ==>   unpack(source[0..2])[3..6]
//! ```

use odsgen_runtime::AffineExpr::Dim;
use odsgen_runtime::prelude::*;
use odsgen_runtime::{DYNAMIC, Index};

use super::is_multiple_of;
use crate::dialects::arith::{ConstantOp, MulIOp};
use crate::dialects::linalg::{PackOp, UnPackOp};
use crate::dialects::shaped::{element_of, shape_of};
use crate::dialects::tensor::{EmptyOp, ExtractSliceOp};
use crate::dialects::{affine, shapes};
use crate::interfaces::{Bounds, LoopKind, Refused, Side, Tile, Tiled, TilingImpl};

/// How the plain tensor and the packed one correspond.
struct Layout {
    /// For each dimension of the plain tensor, the size of the inner tile if it has one.
    tile_of: Vec<Option<Index>>,
    /// The sizes of the last dimensions of the packed tensor.
    inner: Vec<Index>,
    /// For each outer dimension of the packed tensor, the one of the plain tensor.
    order: Vec<usize>,
}

impl Layout {
    fn new(rank: usize, positions: &[i64], inner: Vec<Index>, order: &[i64]) -> Self {
        let mut tile_of = vec![None; rank];
        for (&position, &size) in positions.iter().zip(&inner) {
            tile_of[position as usize] = Some(size);
        }
        let order = match order {
            [] => (0..rank).collect(),
            _ => order.iter().map(|&position| position as usize).collect(),
        };
        Self { tile_of, inner, order }
    }

    fn of_pack(cx: &Context, op: PackOp) -> Self {
        let rank = shape_of(cx, op.source(cx)).len();
        Self::new(rank, op.inner_dims_pos(cx), op.mixed_tiles(cx), op.outer_dims_perm(cx))
    }

    fn of_unpack(cx: &Context, op: UnPackOp) -> Self {
        let rank = shape_of(cx, op.dest(cx)).len();
        Self::new(rank, op.inner_dims_pos(cx), op.mixed_tiles(cx), op.outer_dims_perm(cx))
    }

    /// The outer dimension of the packed tensor for one of the plain tensor.
    fn outer(&self, plain: usize) -> usize {
        self.order.iter().position(|&own| own == plain).expect("the order is a permutation")
    }

    fn in_plain_order(&self, packed: &Tile) -> Tile {
        packed.select((0..self.order.len()).map(|plain| self.outer(plain)))
    }

    fn in_packed_order(&self, plain: &Tile) -> Tile {
        plain.select(self.order.iter().copied())
    }

    /// The outer dimensions of a part of the packed tensor, if it has whole inner tiles.
    fn outer_part(&self, cx: &Context, op: Op, part: &Tile) -> Result<Tile, Refused> {
        let rank = self.order.len();
        let is_whole = |(at, &size): (usize, &Index)| {
            Bounds::are_equal(cx, part.offsets[at], 0)
                && Bounds::are_equal(cx, part.sizes[at], size)
        };
        if !(rank..).zip(&self.inner).all(is_whole) {
            return Err(Refused::op(cx, op, "works on whole inner tiles only"));
        }
        Ok(part.select(0..rank))
    }
}

/// The op on slices of its first two operands.
fn on_slices(cx: &mut Rewriter, op: Op, source: ExtractSliceOp, dest: Value) -> Tiled {
    let mut operands = op.operands(cx).to_vec();
    operands[..2].copy_from_slice(&[source.result(cx), dest]);
    let tiled = cx.clone_with(op, &operands, &[dest.ty(cx)]);
    let dest_slice = dest.defining_op(cx).filter(|op| op.is::<ExtractSliceOp>(cx));
    Tiled::new(cx, tiled, [*source].into_iter().chain(dest_slice).collect())
}

/// The part of the source, if `parts` has that alone.
fn source_part<'a>(cx: &Context, op: Op, parts: &'a [(usize, Tile)]) -> Result<&'a Tile, Refused> {
    match parts {
        [(0, part)] => Ok(part),
        _ => Err(Refused::op(cx, op, "can be fused through its source only")),
    }
}

impl PackOp {
    fn on_parts(self, cx: &mut Rewriter, source: &Tile, tile: &Tile) -> Result<Tiled, Refused> {
        let source = ExtractSliceOp::create(cx, self.source(cx), source);
        let written = self.result_part(cx, 0, tile)?;
        let dest = ExtractSliceOp::create(cx, self.dest(cx), &written).result(cx);
        Ok(on_slices(cx, *self, source, dest))
    }
}

impl TilingImpl for PackOp {
    fn loop_kinds(self, cx: &Context) -> Vec<LoopKind> {
        vec![LoopKind::Parallel; shape_of(cx, self.source(cx)).len()]
    }

    fn iteration_domain(self, cx: &mut Rewriter) -> Vec<Index> {
        let rank = shape_of(cx, self.source(cx)).len();
        cx.at(InsertPoint::Before(*self), |cx| {
            (0..rank).map(|dimension| shapes::size(cx, self.dest(cx), dimension)).collect()
        })
    }

    fn build_tile(self, cx: &mut Rewriter, tile: &Tile) -> Result<Tiled, Refused> {
        let layout = Layout::of_pack(cx, self);
        let mut read = layout.in_plain_order(tile);
        for (dimension, inner) in layout.tile_of.into_iter().enumerate() {
            let (offset, size) = (&mut read.offsets[dimension], &mut read.sizes[dimension]);
            if let Some(inner) = inner {
                *offset = affine::mul(cx, *offset, inner);
                *size = affine::mul(cx, *size, inner);
            }
            if self.padding_value(cx).is_some() {
                let whole = shapes::size(cx, self.source(cx), dimension);
                // A thread with nothing to do has an empty tile, which starts past the end.
                let may_be_idle = Bounds::constant_of(cx, Side::Lower, *size) == Some(0);
                let rest = affine::sub(cx, whole, *offset);
                *size = affine::lesser(cx, *size, rest);
                if may_be_idle {
                    *size = affine::greater(cx, *size, 0);
                }
            }
        }
        self.on_parts(cx, &read, tile)
    }

    fn result_part(self, cx: &mut Rewriter, _: usize, tile: &Tile) -> Result<Tile, Refused> {
        let mut part = tile.clone();
        for dimension in tile.rank()..shape_of(cx, self.dest(cx)).len() {
            part.push(0, shapes::size(cx, self.dest(cx), dimension));
        }
        Ok(part)
    }

    fn tile_of_result(self, cx: &mut Rewriter, _: usize, part: &Tile) -> Result<Tile, Refused> {
        Layout::of_pack(cx, self).outer_part(cx, *self, part)
    }

    fn tile_of_operands(self, cx: &mut Rewriter, parts: &[(usize, Tile)]) -> Result<Tile, Refused> {
        let layout = Layout::of_pack(cx, self);
        let mut tile = source_part(cx, *self, parts)?.clone();
        for (dimension, inner) in layout.tile_of.iter().enumerate() {
            let Some(inner) = *inner else { continue };
            let (offset, size) = (&mut tile.offsets[dimension], &mut tile.sizes[dimension]);
            let most = Bounds::constant_of(cx, Side::Upper, *size);
            let whole = shape_of(cx, self.source(cx))[dimension];
            let is_first = Bounds::are_equal(cx, *offset, 0);
            if whole != DYNAMIC && most.is_some_and(|most| most >= whole) && is_first {
                *size = shapes::size(cx, self.dest(cx), layout.outer(dimension));
                continue;
            }
            if !is_aligned(cx, *offset, most, inner) {
                let why =
                    format_args!("would get a part of an inner tile in dimension {dimension}");
                return Err(Refused::op(cx, self, why));
            }
            *offset = affine::floor_div(cx, *offset, inner);
            *size = affine::ceil_div(cx, *size, inner);
        }
        Ok(layout.in_packed_order(&tile))
    }

    fn build_tile_of_operands(
        self,
        cx: &mut Rewriter,
        parts: &[(usize, Tile)],
    ) -> Result<Tiled, Refused> {
        let tile = self.tile_of_operands(cx, parts)?;
        self.on_parts(cx, &parts[0].1, &tile)
    }

    fn reads_init(self, _: &Context, _: usize) -> bool {
        false
    }
}

/// Whether tiles at `offset`, of at most `most` elements, consist of whole inner tiles. The last of
/// a tensor may be partial.
fn is_aligned(cx: &Context, offset: Index, most: Option<i64>, inner: Index) -> bool {
    let Some((most, inner @ 1..)) = most.zip(inner.constant(cx)) else { return false };
    most % inner == 0 && is_multiple_of(cx, offset, inner)
}

/// What one dimension of a tile of an unpack takes.
struct Span {
    /// The inner tiles that it touches.
    first: Index,
    count: Index,
    /// If it is not aligned: where it starts within those, and how many elements they have.
    within: Option<(Index, Index)>,
}

/// Whether a range may be that of a thread with nothing to do: empty, and past the end.
fn may_be_idle(cx: &Context, offset: Index, size: Index) -> bool {
    !offset.is(cx, 0) && Bounds::constant_of(cx, Side::Lower, size) == Some(0)
}

impl Span {
    fn of(cx: &mut Rewriter, offset: Index, size: Index, inner: Option<Index>) -> Self {
        let Some(inner) = inner else { return Self { first: offset, count: size, within: None } };
        let most = Bounds::constant_of(cx, Side::Upper, size);
        // What has no element must name no tile.
        let may_be_idle = may_be_idle(cx, offset, size);
        if is_aligned(cx, offset, most, inner) {
            let first = affine::floor_div(cx, offset, inner);
            let is_one = most == inner.constant(cx) && !may_be_idle;
            let count = if is_one { 1.into() } else { affine::ceil_div(cx, size, inner) };
            return Self { first, count, within: None };
        }
        let divided = |cx: &mut Rewriter, expr, dividend: Index| {
            Index::from(affine::apply_unfolded(cx, expr, [dividend, inner], ()))
        };
        let first = divided(cx, Dim(0).floor_div(Dim(1)), offset);
        let start = divided(cx, Dim(0) % Dim(1), offset);
        let end = affine::add(cx, offset, size);
        let last_element = affine::sub(cx, end, 1);
        let last = divided(cx, Dim(0).floor_div(Dim(1)), last_element);
        let beyond_first = affine::sub(cx, last, first);
        let mut count = affine::add(cx, beyond_first, 1);
        if may_be_idle {
            count = affine::lesser(cx, count, size);
        }
        let [tiles, each] = [count, inner].map(|factor| ConstantOp::materialize(cx, factor));
        let elements = MulIOp::builder(tiles, each).build(cx);
        Self { first, count, within: Some((start, cx.folded(elements)[0].into())) }
    }
}

impl TilingImpl for UnPackOp {
    fn loop_kinds(self, cx: &Context) -> Vec<LoopKind> {
        vec![LoopKind::Parallel; shape_of(cx, self.dest(cx)).len()]
    }

    fn iteration_domain(self, cx: &mut Rewriter) -> Vec<Index> {
        cx.at(InsertPoint::Before(*self), |cx| shapes::sizes(cx, self.dest(cx)))
    }

    fn build_tile(self, cx: &mut Rewriter, tile: &Tile) -> Result<Tiled, Refused> {
        let layout = Layout::of_unpack(cx, self);
        let (mut read, mut cut) = (Tile::default(), Tile::whole(tile.sizes.clone()));
        let (mut unpacked_sizes, mut is_aligned) = (tile.sizes.clone(), true);
        for (dimension, &inner) in layout.tile_of.iter().enumerate() {
            let span = Span::of(cx, tile.offsets[dimension], tile.sizes[dimension], inner);
            read.push(span.first, span.count);
            if let Some(within) = span.within {
                (cut.offsets[dimension], unpacked_sizes[dimension]) = within;
                is_aligned = false;
            }
        }
        let mut read = layout.in_packed_order(&read);
        layout.inner.iter().for_each(|&size| read.push(0, size));

        let source = ExtractSliceOp::create(cx, self.source(cx), &read);
        if is_aligned {
            let dest = ExtractSliceOp::create(cx, self.dest(cx), tile).result(cx);
            return Ok(on_slices(cx, *self, source, dest));
        }
        let dest = EmptyOp::create(cx, unpacked_sizes, element_of(cx, self.dest(cx))).result(cx);
        let mut tiled = on_slices(cx, *self, source, dest);
        tiled.values[0] = ExtractSliceOp::create(cx, tiled.values[0], &cut).result(cx);
        Ok(tiled)
    }

    fn result_part(self, _: &mut Rewriter, _: usize, tile: &Tile) -> Result<Tile, Refused> {
        Ok(tile.clone())
    }

    fn tile_of_result(self, _: &mut Rewriter, _: usize, part: &Tile) -> Result<Tile, Refused> {
        Ok(part.clone())
    }

    fn tile_of_operands(self, cx: &mut Rewriter, parts: &[(usize, Tile)]) -> Result<Tile, Refused> {
        let layout = Layout::of_unpack(cx, self);
        let outer = layout.outer_part(cx, *self, source_part(cx, *self, parts)?)?;
        let mut tile = layout.in_plain_order(&outer);
        for (dimension, inner) in layout.tile_of.into_iter().enumerate() {
            let Some(inner) = inner else { continue };
            let offset = affine::mul(cx, tile.offsets[dimension], inner);
            let size = affine::mul(cx, tile.sizes[dimension], inner);
            let whole = shapes::size(cx, self.dest(cx), dimension);
            let rest = affine::sub(cx, whole, offset);
            tile.offsets[dimension] = offset;
            tile.sizes[dimension] = affine::lesser(cx, size, rest);
            if may_be_idle(cx, offset, size) {
                tile.sizes[dimension] = affine::greater(cx, tile.sizes[dimension], 0);
            }
        }
        Ok(tile)
    }

    fn build_tile_of_operands(
        self,
        cx: &mut Rewriter,
        parts: &[(usize, Tile)],
    ) -> Result<Tiled, Refused> {
        let tile = self.tile_of_operands(cx, parts)?;
        let dest = ExtractSliceOp::create(cx, self.dest(cx), &tile).result(cx);
        let source = ExtractSliceOp::create(cx, self.source(cx), &parts[0].1);
        Ok(on_slices(cx, *self, source, dest))
    }

    fn reads_init(self, _: &Context, _: usize) -> bool {
        false
    }
}
