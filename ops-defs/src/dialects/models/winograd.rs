//! Tiles of the three stages of a Winograd convolution.
//!
//! Each stage maps small squares to small squares. It has a loop for each dimension of the tensor
//! that holds squares, but the two within a square cannot be tiled. An image that is one element
//! high or wide has no squares in that direction.

use odsgen_runtime::AffineExpr::Dim;
use odsgen_runtime::Index;
use odsgen_runtime::prelude::*;

use crate::dialects::linalg::{
    WinogradConv2DFmr, WinogradFilterTransformOp, WinogradInputTransformOp,
    WinogradOutputTransformOp,
};
use crate::dialects::shaped::shape_of;
use crate::dialects::tensor::ExtractSliceOp;
use crate::dialects::{affine, shapes};
use crate::interfaces::{LoopKind, Refused, Tile, Tiled, TilingImpl};

/// The side of a square of the result, and that of the filter.
fn sides(fmr: WinogradConv2DFmr) -> (i64, i64) {
    match fmr {
        WinogradConv2DFmr::F23 => (2, 3),
        WinogradConv2DFmr::F43 => (4, 3),
        WinogradConv2DFmr::F25 => (2, 5),
    }
}

fn domain(cx: &mut Rewriter, op: Op, squares: Value) -> Vec<Index> {
    cx.at(InsertPoint::Before(op), |cx| shapes::sizes(cx, squares))
}

/// `tile` without the loops at `first` and after it, which run within a square and must be whole.
fn outside_squares(cx: &Context, op: Op, tile: &Tile, first: usize) -> Result<Tile, Refused> {
    let within = first..first + 2;
    if within.clone().any(|at| !tile.offsets[at].is(cx, 0)) {
        return Err(Refused::op(cx, op, "cannot be tiled within a square"));
    }
    Ok(tile.select((0..tile.rank()).filter(|at| !within.contains(at))))
}

/// All of the first two dimensions of `squares`, and then `rest`.
fn whole_squares(cx: &Context, squares: Value, rest: &Tile) -> Tile {
    let mut part =
        Tile::whole(shape_of(cx, squares)[..2].iter().map(|&side| side.into()).collect());
    part.offsets.extend(&rest.offsets);
    part.sizes.extend(&rest.sizes);
    part
}

/// The part of an image for a `tile` of rows, columns, batch and channels. Squares start `step`
/// apart, and reach `overlap` further.
fn image_part(cx: &mut Rewriter, squares: Value, tile: &Tile, step: i64, overlap: i64) -> Tile {
    let mut part = tile.select([2]);
    for direction in 0..2 {
        let (offset, count) = (tile.offsets[direction], tile.sizes[direction]);
        if shape_of(cx, squares)[direction] == 1 {
            part.push(offset, count);
            continue;
        }
        let offset = affine::apply_unfolded(cx, Dim(0) * step, [offset], ());
        part.push(offset, affine::apply_unfolded(cx, Dim(0) * step + overlap, [count], ()));
    }
    part.push(tile.offsets[3], tile.sizes[3]);
    part
}

fn on_parts(cx: &mut Rewriter, op: Op, parts: [&Tile; 2]) -> Result<Tiled, Refused> {
    let slices = [0, 1].map(|at| ExtractSliceOp::create(cx, op.operands(cx)[at], parts[at]));
    let operands = slices.map(|slice| slice.result(cx));
    let tiled = cx.clone_with(op, &operands, &[operands[1].ty(cx)]);
    tiled.verify_own(cx).map_err(|error| {
        Refused::op(cx, op, format_args!("cannot be tiled so: {}", error.message()))
    })?;
    Ok(Tiled::new(cx, tiled, slices.map(Op::from).to_vec()))
}

impl TilingImpl for WinogradFilterTransformOp {
    fn loop_kinds(self, _: &Context) -> Vec<LoopKind> {
        vec![LoopKind::Parallel; 4]
    }

    fn iteration_domain(self, cx: &mut Rewriter) -> Vec<Index> {
        domain(cx, *self, self.filter(cx))
    }

    fn build_tile(self, cx: &mut Rewriter, tile: &Tile) -> Result<Tiled, Refused> {
        let written = self.result_part(cx, 0, tile)?;
        on_parts(cx, *self, [tile, &written])
    }

    fn result_part(self, cx: &mut Rewriter, _: usize, tile: &Tile) -> Result<Tile, Refused> {
        let filters = outside_squares(cx, *self, tile, 1)?;
        Ok(whole_squares(cx, self.output(cx), &filters.select([1, 0])))
    }
}

impl TilingImpl for WinogradInputTransformOp {
    fn loop_kinds(self, _: &Context) -> Vec<LoopKind> {
        vec![LoopKind::Parallel; 6]
    }

    fn iteration_domain(self, cx: &mut Rewriter) -> Vec<Index> {
        domain(cx, *self, self.output(cx))
    }

    fn build_tile(self, cx: &mut Rewriter, tile: &Tile) -> Result<Tiled, Refused> {
        let (result_side, filter_side) = sides(self.fmr(cx));
        let squares = outside_squares(cx, *self, tile, 0)?;
        let mut read = image_part(cx, self.output(cx), &squares, result_side, filter_side - 1);
        // The op tells a flat image by its type, so a tile of dynamic size still reads all of it.
        for side in [1, 2] {
            let is_flat = shape_of(cx, self.input(cx))[side] == 1;
            if is_flat && !read.sizes[side].is(cx, 1) {
                read.offsets[side] = Index::Static(0);
                read.sizes[side] = Index::Static(1);
            }
        }
        on_parts(cx, *self, [&read, tile])
    }

    fn result_part(self, _: &mut Rewriter, _: usize, tile: &Tile) -> Result<Tile, Refused> {
        Ok(tile.clone())
    }
}

impl TilingImpl for WinogradOutputTransformOp {
    fn loop_kinds(self, _: &Context) -> Vec<LoopKind> {
        vec![LoopKind::Parallel; 6]
    }

    fn iteration_domain(self, cx: &mut Rewriter) -> Vec<Index> {
        domain(cx, *self, self.value(cx))
    }

    fn build_tile(self, cx: &mut Rewriter, tile: &Tile) -> Result<Tiled, Refused> {
        let written = self.result_part(cx, 0, tile)?;
        on_parts(cx, *self, [tile, &written])
    }

    fn result_part(self, cx: &mut Rewriter, _: usize, tile: &Tile) -> Result<Tile, Refused> {
        let squares = outside_squares(cx, *self, tile, 0)?;
        Ok(image_part(cx, self.value(cx), &squares, sides(self.fmr(cx)).0, 0))
    }
}
