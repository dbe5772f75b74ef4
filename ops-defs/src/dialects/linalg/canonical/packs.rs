//! `pack` and `unpack` cancel, learn sizes, and lose what they do not need.

use odsgen_runtime::prelude::*;
use odsgen_runtime::{DYNAMIC, Index};

use crate::dialects::linalg::relayout::Tiling;
use crate::dialects::linalg::{PackOp, UnPackOp};
use crate::dialects::shaped::simplify::{Lists, are_same, producer, replace, when};
use crate::dialects::shaped::{shape_of, shapes_may_be_equal};
use crate::dialects::tensor::canonical::casts::{copy_with, replace_cast, uncast};
use crate::dialects::tensor::canonical::same_shape::send_back;
use crate::dialects::tensor::{CastOp, ExtractSliceOp, with_shape};

fn tiling_of(cx: &Context, op: Op) -> Option<Tiling<'_>> {
    let packing = op.cast::<PackOp>(cx).map(|op| op.tiling(cx));
    packing.or_else(|| Some(op.cast::<UnPackOp>(cx)?.tiling(cx)))
}

impl Tiling<'_> {
    /// The dimension of the packed tensor that counts the tiles of `dimension`.
    fn place(&self, dimension: usize) -> usize {
        self.order.iter().position(|&from| from == dimension as i64).unwrap_or(dimension)
    }

    /// The static size of the tiles of `dimension`, which is one if it is not cut.
    fn tile(&self, dimension: usize) -> i64 {
        let cut = self.positions.iter().position(|&at| at == dimension as i64);
        cut.map_or(1, |cut| self.tiles.integers[cut])
    }

    fn is_same(&self, cx: &Context, other: &Self) -> bool {
        let mut dimensions = 0..shape_of(cx, self.plain).len();
        self.positions == other.positions
            && dimensions.all(|at| self.place(at) == other.place(at))
            && are_same(cx, &self.tiles.to_vec(), &other.tiles.to_vec())
    }
}

pub(super) fn pack_of_unpack(cx: &mut Rewriter, op: PackOp) -> Option<()> {
    let unpack = producer::<UnPackOp>(cx, op.source(cx))?;
    when(unpack.source(cx).ty(cx) == op.dest(cx).ty(cx) && op.padding_value(cx).is_none())?;
    when(op.tiling(cx).is_same(cx, &unpack.tiling(cx)))?;
    replace(cx, op, unpack.source(cx))
}

pub(super) fn unpack_of_pack(cx: &mut Rewriter, op: UnPackOp) -> Option<()> {
    let pack = producer::<PackOp>(cx, op.source(cx))?;
    when(pack.source(cx).ty(cx) == op.dest(cx).ty(cx) && pack.padding_value(cx).is_none())?;
    when(op.tiling(cx).is_same(cx, &pack.tiling(cx)))?;
    replace(cx, op, pack.source(cx))
}

pub(super) fn drop_padding(cx: &mut Rewriter, op: PackOp) -> Option<()> {
    op.padding_value(cx)?;
    let (tiling, shape) = (op.tiling(cx), shape_of(cx, op.source(cx)));
    let is_full = |&at: &i64| {
        let (size, tile) = (shape[at as usize], tiling.tile(at as usize));
        size != DYNAMIC && tile > 0 && size % tile == 0
    };
    when(tiling.positions.iter().all(is_full))?;
    cx.erase_operand(op, 2);
    Some(())
}

/// Replaces either op by one with these operands and tiles, if that verifies.
fn rebuild(cx: &mut Rewriter, op: Op, operands: &[Value], tiles: &[Index]) -> Option<()> {
    let new = copy_with(cx, op, operands)?;
    let (sizes, dynamic) = Index::split(tiles);
    cx.set_operand_group(new, new.def(cx)?.operands.len() - 1, &dynamic);
    cx.set_attr(new, "static_inner_tiles", cx.i64_array_attr(&sizes));
    if new.verify_own(cx).is_err() {
        cx.erase_op(new);
        return None;
    }
    replace_cast(cx, op, &[new.results(cx)[0]])
}

pub(super) fn of_casts<T: Into<Op>>(cx: &mut Rewriter, op: T) -> Option<()> {
    let op = op.into();
    let operands: Vec<_> = op.operands(cx).iter().map(|&at| uncast(cx, at).unwrap_or(at)).collect();
    when(operands != op.operands(cx))?;
    let tiling = tiling_of(cx, op)?;
    let packed = shape_of(cx, uncast(cx, tiling.packed).unwrap_or(tiling.packed));
    let mut tiles = tiling.tiles.to_vec();
    for (tile, &size) in tiles.iter_mut().rev().zip(packed.iter().rev()) {
        if size != DYNAMIC {
            *tile = size.into();
        }
    }
    rebuild(cx, op, &operands, &tiles)
}

/// A dimension that is not cut has one size in both tensors.
pub(super) fn share_sizes<T: Into<Op>>(cx: &mut Rewriter, op: T) -> Option<()> {
    let op = op.into();
    let tiling = tiling_of(cx, op)?;
    let old = [tiling.plain, tiling.packed].map(|tensor| shape_of(cx, tensor).to_vec());
    let [mut plain, mut packed] = old.clone();
    for (at, size) in plain.iter_mut().enumerate() {
        if !tiling.positions.contains(&(at as i64)) {
            // The dynamic size is the least number.
            *size = packed[tiling.place(at)].max(*size);
            packed[tiling.place(at)] = *size;
        }
    }
    let mut shapes = [plain, packed];
    when(shapes != old && shapes.iter().zip(&old).all(|(a, b)| shapes_may_be_equal(a, b)))?;
    if op.is::<UnPackOp>(cx) {
        shapes.reverse();
    }
    let (tiles, mut operands) = (tiling.tiles.to_vec(), op.operands(cx).to_vec());
    let refine = |cx: &mut Rewriter| {
        for (operand, shape) in operands.iter_mut().zip(shapes) {
            let ty = with_shape(cx, operand.ty(cx), &shape);
            *operand = CastOp::create_if_needed(cx, *operand, ty);
        }
        rebuild(cx, op, &operands, &tiles).ok_or(())
    };
    cx.tentatively(refine).ok()
}

/// `unpack` writes every element, so what its destination held does not count.
pub(super) fn skip_overwritten(cx: &mut Rewriter, op: UnPackOp) -> Option<()> {
    send_back(cx, op.operand_use(cx, 1))
}

/// A slice that only cuts into the last tiles is what `unpack` does with a smaller destination.
pub(super) fn take_in_slice(cx: &mut Rewriter, op: UnPackOp) -> Option<()> {
    when(op.result(cx).has_one_use(cx))?;
    let user = op.users(cx).next()?.cast::<ExtractSliceOp>(cx)?;
    let (slice, tiling) = (user.slice(cx), op.tiling(cx));
    let (shape, packed) = (shape_of(cx, user.result(cx)).to_vec(), shape_of(cx, op.source(cx)));
    when(slice.offsets.is_all(cx, 0) && slice.strides.is_all(cx, 1))?;
    let needs_all_tiles = |(at, &size): (usize, &i64)| {
        let (count, tile) = (packed[tiling.place(at)], tiling.tile(at));
        size >= 0 && count >= 0 && tile > 0 && (size as u64).div_ceil(tile as u64) == count as u64
    };
    when(slice.sizes.integers == shape && shape.iter().enumerate().all(needs_all_tiles))?;

    let mut lists = Lists::of(slice);
    lists.offsets.fill(0.into());
    lists.strides.fill(1.into());
    let dest = ExtractSliceOp::create_strided(cx, &shape, op.dest(cx), lists.all()).result(cx);
    op.set_dest(cx, dest);
    cx.set_type(op.result(cx), dest.ty(cx));
    replace(cx, user, op.result(cx))
}
