//! Tiles of structured ops.
//!
//! The op for a tile is the same op on slices of its operands. The maps say which slices: a map
//! takes the tile's first iteration to the slice's offset, and its last to the slice's end.
//!
//! ```text
//! out[i] += in[2 * i + k] * filter[k]     for i in 4..7, k in 0..3
//! ==>  the same op on  in[8..15],  filter[0..3],  out[4..7]
//! ```
//!
//! That is right only if moving the tile moves what it reads by as much, whatever the iteration:
//! `e(offset + j) = e(offset) - e(0) + e(j)`. Sums of counters are like that. An expression such as
//! `i floordiv 2` is only where the offsets are multiples of its divisor, and is refused elsewhere.

use odsgen_runtime::AffineExpr::{Dim, Symbol};
use odsgen_runtime::prelude::*;
use odsgen_runtime::{AffineExpr, AffineMap, AffineOperator, Index};

use super::is_multiple_of;
use crate::dialects::affine::{self, AffineApplyOp};
use crate::dialects::arith::ConstantOp;
use crate::dialects::linalg::{IndexOp, IteratorType, LinalgOp};
use crate::dialects::{memref, shapes};
use crate::interfaces::{LoopKind, Refused, Tile, Tiled, TilingImpl};

impl TilingImpl for LinalgOp {
    fn loop_kinds(self, cx: &Context) -> Vec<LoopKind> {
        let kind = |iterator| match iterator {
            IteratorType::Parallel => LoopKind::Parallel,
            IteratorType::Reduction => LoopKind::Reduction,
        };
        self.iterator_types(cx).into_iter().map(kind).collect()
    }

    fn iteration_domain(self, cx: &mut Rewriter) -> Vec<Index> {
        cx.at(InsertPoint::Before(*self), |cx| {
            // Every operand is measured, as LLVM does, so that the same ops are left unused.
            let operands = self.operands(cx).to_vec();
            let shapes: Vec<_> = operands.iter().map(|&own| indexed_sizes(cx, own)).collect();
            let count = self.loop_count(cx);
            let extent = |position| {
                let source = self.loop_source(cx, position);
                let (operand, dimension) = source.expect("each loop of a valid op has one");
                let number = operands.iter().position(|&own| own == operand).expect("it is one");
                affine::apply(cx, Dim(0), [shapes[number][dimension]], ())
            };
            (0..count).map(extent).collect()
        })
    }

    fn build_tile(self, cx: &mut Rewriter, tile: &Tile) -> Result<Tiled, Refused> {
        let (operands, slices) = slice_operands(cx, self, self.operands(cx).len(), tile)?;
        let mut types = cx.types_of(&operands[self.inputs(cx).len()..]);
        types.retain(|ty| ty.is_tensor(cx));
        let tiled = cx.clone_with(self, &operands, &types);
        offset_indices(cx, tiled.cast(cx).expect("a copy is of the same kind"), &tile.offsets);
        Ok(Tiled::new(cx, tiled, slices))
    }

    fn result_part(self, cx: &mut Rewriter, result: usize, tile: &Tile) -> Result<Tile, Refused> {
        let position = self.inputs(cx).len() + result;
        let map = self.indexing_maps(cx).swap_remove(position);
        let last = last_iterations(cx, tile);
        operand_part(cx, self, position, &map, tile, &last)
    }

    fn tile_of_result(
        self,
        cx: &mut Rewriter,
        result: usize,
        part: &Tile,
    ) -> Result<Tile, Refused> {
        let position = self.inputs(cx).len() + result;
        self.tile_of_operands(cx, &[(position, part.clone())])
    }

    fn tile_of_operands(self, cx: &mut Rewriter, parts: &[(usize, Tile)]) -> Result<Tile, Refused> {
        let maps = self.indexing_maps(cx);
        let mut ranges = vec![None::<(Index, Index)>; self.loop_count(cx)];
        for (position, part) in parts {
            let Some(counters) = maps[*position].result_dims() else {
                let why = format_args!("does not index operand #{position} by plain loop counters");
                return Err(Refused::op(cx, self, why));
            };
            for (dimension, counter) in counters.into_iter().enumerate() {
                let (offset, size) = (part.offsets[dimension], part.sizes[dimension]);
                let known = *ranges[counter as usize].get_or_insert((offset, size));
                if !known.0.is_same(cx, offset) || !known.1.is_same(cx, size) {
                    let why = format_args!("would need two different tiles of loop #{counter}");
                    return Err(Refused::op(cx, self, why));
                }
            }
        }
        let mut tile = Tile::whole(self.iteration_domain(cx));
        for (position, range) in ranges.into_iter().enumerate() {
            if let Some(range) = range {
                (tile.offsets[position], tile.sizes[position]) = range;
            }
        }
        Ok(tile)
    }

    fn reads_init(self, cx: &Context, result: usize) -> bool {
        self.payload_uses_operand(cx, self.inputs(cx).len() + result)
    }

    fn build_iteration(self, cx: &mut Rewriter, counters: &[Value]) -> Result<(), Refused> {
        if !self.has_pure_buffer_semantics(cx) {
            return Err(Refused::op(cx, self, "expected operation to have buffer semantics"));
        }
        let (maps, operands) = (self.indexing_maps(cx), self.operands(cx).to_vec());
        let address = |cx: &mut Rewriter, position: usize| -> Vec<Value> {
            let map = &maps[position];
            let index = |result: &AffineExpr| {
                let one = AffineMap::new(map.dims, 0, [result.clone()]);
                AffineApplyOp::builder(&one).map_operands(counters).build(cx).result(cx)
            };
            map.results.iter().map(index).collect()
        };

        let (body, mut mapping) = (self.body(cx), Mapping::new());
        for (position, &operand) in operands.iter().enumerate() {
            if !self.payload_uses_operand(cx, position) {
                continue;
            }
            let mut element = operand;
            if operand.ty(cx).is_memref(cx) {
                let indices = address(cx, position);
                element = memref::LoadOp::builder(operand).indices(&indices).build(cx).result(cx);
            }
            mapping.insert(body.arguments(cx)[position], element);
        }
        for op in body.ops_without_terminator(cx).collect::<Vec<_>>() {
            match op.cast::<IndexOp>(cx) {
                Some(index) => mapping.insert(index.result(cx), counters[index.dim(cx) as usize]),
                None => _ = cx.clone_op(op, &mut mapping),
            }
        }
        for (position, yielded) in (self.inputs(cx).len()..).zip(self.yielded(cx).to_vec()) {
            let indices = address(cx, position);
            let store = memref::StoreOp::builder(mapping.get(yielded), operands[position]);
            store.indices(&indices).build(cx);
        }
        Ok(())
    }
}

/// A vector is one element, so it has none.
fn indexed_sizes(cx: &mut Rewriter, operand: Value) -> Vec<Index> {
    if operand.ty(cx).is_vector(cx) { Vec::new() } else { shapes::sizes(cx, operand) }
}

/// Each size of the tile, less one.
fn last_iterations(cx: &mut Rewriter, tile: &Tile) -> Vec<Index> {
    tile.sizes.iter().map(|&size| affine::apply(cx, Dim(0) - 1, [size], ())).collect()
}

/// The first `count` operands for a tile, and the slices among them.
pub(super) fn slice_operands(
    cx: &mut Rewriter,
    op: LinalgOp,
    count: usize,
    tile: &Tile,
) -> Result<(Vec<Value>, Vec<Op>), Refused> {
    let last = last_iterations(cx, tile);
    let (mut operands, mut slices) = (op.operands(cx)[..count].to_vec(), Vec::new());
    for (position, (operand, map)) in operands.iter_mut().zip(op.indexing_maps(cx)).enumerate() {
        // Even the whole of a tensor that is written is sliced, so that it can be put back.
        let is_written = position >= op.inputs(cx).len() && operand.ty(cx).is_tensor(cx);
        if is_written || !map.results.iter().all(AffineExpr::is_symbolic) {
            let part = operand_part(cx, op, position, &map, tile, &last)?;
            let slice = shapes::slice(cx, *operand, &part)?;
            *operand = slice.results(cx)[0];
            slices.push(slice);
        }
    }
    Ok((operands, slices))
}

fn operand_part(
    cx: &mut Rewriter,
    op: LinalgOp,
    position: usize,
    map: &AffineMap,
    tile: &Tile,
    last: &[Index],
) -> Result<Tile, Refused> {
    let mut part = Tile::default();
    for (dimension, expr) in map.results.iter().enumerate() {
        let mut offsets = (0..map.dims).zip(&tile.offsets);
        let stays = offsets.all(|(at, offset)| !expr.uses_dim(at) || offset.is(cx, 0));
        let start = expr.evaluate(&vec![0; tile.rank()], &[]);
        match start.filter(|_| !expr.is_symbolic() && moves_evenly(cx, expr, &tile.offsets)) {
            Some(start) => {
                let offset = affine::apply(cx, expr.clone() - start, &tile.offsets, ());
                let end = affine::apply(cx, expr.clone(), last, ());
                part.push(offset, affine::apply(cx, Symbol(0) + 1, (), [end]));
            }
            None if stays => part.push(0, shapes::size(cx, op.operands(cx)[position], dimension)),
            None => {
                let shown = cx.affine_map_attr(map.clone()).display(cx);
                let why = format_args!(
                    "cannot be tiled there: result #{dimension} of {shown} does not move evenly \
                     with a tile"
                );
                return Err(Refused::op(cx, op, why));
            }
        }
    }
    Ok(part)
}

/// Whether `expr` never falls as a counter rises, and rises by the same for all iterations of a
/// tile that starts at `offsets`.
fn moves_evenly(cx: &Context, expr: &AffineExpr, offsets: &[Index]) -> bool {
    let AffineExpr::Binary(operator, lhs, rhs) = expr else { return true };
    match (operator, rhs.as_constant()) {
        (AffineOperator::Add, _) => {
            moves_evenly(cx, lhs, offsets) && moves_evenly(cx, rhs, offsets)
        }
        (AffineOperator::Mul, Some(0..)) => moves_evenly(cx, lhs, offsets),
        (AffineOperator::FloorDiv | AffineOperator::CeilDiv, Some(divisor @ 1..)) => {
            let is_aligned = |(&factor, &offset): (&i64, &Index)| {
                factor >= 0 && (factor % divisor == 0 || is_multiple_of(cx, offset, divisor))
            };
            let linear = lhs.linear_form(offsets.len() as u32);
            linear.is_some_and(|(factors, _)| factors.iter().zip(offsets).all(is_aligned))
        }
        _ => false,
    }
}

/// Adds `offsets` to what each `linalg.index` in the body of `op` gives, so that the op of a tile
/// sees the positions of the whole.
pub fn offset_indices(cx: &mut Rewriter, op: LinalgOp, offsets: &[Index]) {
    let queries: Vec<IndexOp> = op.body(cx).ops(cx).filter_map(|op| op.cast(cx)).collect();
    for query in queries {
        let within = query.result(cx);
        let whole = cx.at(InsertPoint::After(*query), |cx| {
            let sum = affine::add(cx, within, offsets[query.dim(cx) as usize]);
            ConstantOp::materialize(cx, sum)
        });
        cx.replace_uses_if(within, whole, |cx, at| Some(at.op()) != whole.defining_op(cx));
    }
}
