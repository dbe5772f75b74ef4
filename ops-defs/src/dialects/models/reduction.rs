//! Reductions of structured ops, done in parts.
//!
//! The op for a tile accumulates into a wider tensor that starts from the neutral element, and a
//! `linalg.reduce` then folds the extra dimensions into the init, which so counts exactly once.
//!
//! ```text
//! sum[i] += a[i, k]     ==>     partial[i, k mod 4] += a[i, k];     sum[i] += partial[i, j]
//! ```

use odsgen_runtime::prelude::*;
use odsgen_runtime::{AffineExpr, AffineMap, BigInt, Float, Index};

use super::structured::{offset_indices, slice_operands};
use crate::dialects::arith::{self, ConstantOp, FastMathFlags, FastMathFlagsAttr};
use crate::dialects::linalg::{FillOp, GenericOp, IteratorType, LinalgOp, ReduceOp, YieldOp};
use crate::dialects::tensor::{EmptyOp, ExtractSliceOp};
use crate::interfaces::{PartialReductionOpImpl, Refused, Split, Tile, Tiled};

/// The value that leaves the other operand of `combiner` as it is, if that is an arith op whose
/// operands may be taken in any order and grouping.
pub fn neutral_element(cx: &Context, combiner: Op) -> Option<Attr> {
    let ty = combiner.results(cx).first()?.ty(cx);
    if let Some(kind) = ty.float_kind(cx) {
        let flags = combiner.attr(cx, "fastmath").and_then(|own| own.cast::<FastMathFlagsAttr>(cx));
        let assumes = |flag| flags.is_some_and(|flags| flags.value(cx).contains(flag));
        let extreme = |negative| match assumes(FastMathFlags::NINF) {
            true => Float::largest(kind, negative),
            false => Float::infinity(kind, negative),
        };
        let nan = |negative| match assumes(FastMathFlags::NNAN) {
            true => extreme(negative),
            false if negative => -Float::nan(kind),
            false => Float::nan(kind),
        };
        return Some(cx.exact_float_attr(match combiner.name(cx) {
            arith::AddFOp::NAME => Float::from_f64(kind, 0.0),
            arith::MulFOp::NAME => Float::from_f64(kind, 1.0),
            arith::MaximumFOp::NAME => extreme(true),
            arith::MinimumFOp::NAME => extreme(false),
            arith::MaxNumFOp::NAME => nan(true),
            arith::MinNumFOp::NAME => nan(false),
            _ => return None,
        }));
    }
    let width =
        if ty.is_index(cx) { 64 } else { ty.bit_width(cx).filter(|_| ty.is_integer(cx))? };
    let sign_bit = BigInt::from(1) << width.checked_sub(1)?;
    let value = match combiner.name(cx) {
        arith::AddIOp::NAME | arith::OrIOp::NAME | arith::XOrIOp::NAME => 0.into(),
        arith::MaxUIOp::NAME => 0.into(),
        arith::MulIOp::NAME => 1.into(),
        arith::AndIOp::NAME | arith::MinUIOp::NAME => (-1).into(),
        arith::MaxSIOp::NAME => -sign_bit,
        arith::MinSIOp::NAME => sign_bit - 1,
        _ => return None,
    };
    Some(cx.wide_int_attr(ty, &value))
}

impl LinalgOp {
    /// The op of the body that combines a result with what it held, if that takes one op and
    /// nothing else sees the value before or after.
    pub fn combiner(self, cx: &Context, result: usize) -> Option<Op> {
        let held = *self.body(cx).arguments(cx).get(self.inputs(cx).len() + result)?;
        let next = *self.yielded(cx).get(result)?;
        let combiner = next.defining_op(cx).filter(|op| op.operands(cx).len() == 2)?;
        let is_private = held.has_one_use(cx) && next.has_one_use(cx);
        (is_private && combiner.operands(cx).contains(&held)).then_some(combiner)
    }
}

/// The loop that indexes each dimension of the partial results.
fn partial_loops(cx: &Context, op: LinalgOp, split: &Split, result: usize) -> Option<Vec<usize>> {
    let own = op.indexing_maps(cx)[op.inputs(cx).len() + result].result_dims()?;
    Some(own.into_iter().map(|at| at as usize).chain(split.loops.iter().copied()).collect())
}

const CHECKED: &str = "the inits of the partial results were built";

impl PartialReductionOpImpl for LinalgOp {
    fn build_partial_inits(
        self,
        cx: &mut Rewriter,
        split: &Split,
        sizes: &[Index],
    ) -> Result<Vec<Value>, Refused> {
        if !self.has_pure_tensor_semantics(cx) {
            return Err(Refused::op(cx, self, "expected operation to have tensor semantics"));
        }
        let mut partials = Vec::new();
        for result in 0..self.results(cx).len() {
            let refused = |why| Refused::op(cx, self, why);
            let (combiner, loops) =
                (self.combiner(cx, result).zip(partial_loops(cx, self, split, result)))
                    .ok_or_else(|| refused("Failed to anaysis the reduction operation."))?;
            let neutral = neutral_element(cx, combiner).ok_or_else(|| {
                refused("Failed to get an identity value for the reduction operation.")
            })?;
            let shape: Vec<_> = loops.into_iter().map(|position| sizes[position]).collect();
            let empty = EmptyOp::create(cx, shape, combiner.results(cx)[0].ty(cx)).result(cx);
            let neutral = ConstantOp::builder(neutral).build(cx).result(cx);
            let fill = FillOp::builder().inputs(&[neutral]).outputs(&[empty]).complete(cx)?;
            partials.push(fill.results(cx)[0]);
        }
        Ok(partials)
    }

    fn build_partial_tile(
        self,
        cx: &mut Rewriter,
        split: &Split,
        tile: &Tile,
        partials: &[Value],
    ) -> Result<Tiled, Refused> {
        let input_count = self.inputs(cx).len();
        let (mut operands, mut slices) = slice_operands(cx, self, input_count, tile)?;
        for (result, &partial) in partials.iter().enumerate() {
            let part = self.partial_part(cx, split, result, tile);
            let mut shape = Index::split(&part.sizes).0;
            if split.tile_position.is_some() {
                shape.truncate(shape.len() - split.loops.len());
            }
            let slice = ExtractSliceOp::create_as(cx, &shape, partial, &part);
            operands.push(slice.result(cx));
            slices.push(*slice);
        }
        let types = cx.types_of(&operands[input_count..]);
        let tiled = match split.tile_position {
            Some(_) => cx.clone_with(self, &operands, &types),
            None => *widened(cx, self, split, &operands),
        };
        offset_indices(cx, tiled.cast(cx).expect("it is a structured op"), &tile.offsets);
        Ok(Tiled::new(cx, tiled, slices))
    }

    fn partial_part(self, cx: &Context, split: &Split, result: usize, tile: &Tile) -> Tile {
        let mut part = tile.select(partial_loops(cx, self, split, result).expect(CHECKED));
        let first = part.rank() - split.loops.len();
        match &split.tile_position {
            None => part.offsets[first..].fill(0.into()),
            Some(position) => {
                part.offsets[first..].copy_from_slice(position);
                part.sizes[first..].fill(1.into());
            }
        }
        part
    }

    fn merge_partials(self, cx: &mut Rewriter, split: &Split, partials: &[Value]) -> Tiled {
        let mut merged = Tiled::default();
        for (result, &partial) in partials.iter().enumerate() {
            let (init, combiner) =
                (self.inits(cx)[result], self.combiner(cx, result).expect(CHECKED));
            let rank = init.ty(cx).rank(cx).unwrap_or(0) as i64;
            let added: Vec<_> = (rank..rank + split.loops.len() as i64).collect();
            let builder = ReduceOp::builder(&added).inputs(&[partial]).inits(&[init]);
            let reduce = builder.result_types(&[init.ty(cx)]).build(cx);
            let element = combiner.results(cx)[0].ty(cx);
            cx.build_block(reduce.combiner(cx), &[element; 2], |cx, block| {
                let arguments = block.arguments(cx).to_vec();
                let combined = cx.clone_with(combiner, &arguments, &[element]);
                YieldOp::builder().values(combined.results(cx)).build(cx);
            });
            merged.ops.push(*reduce);
            merged.values.push(reduce.results(cx)[0]);
        }
        merged
    }
}

/// The op as a `linalg.generic` on `operands`, in which the split loops are parallel and index the
/// inits too.
fn widened(cx: &mut Rewriter, op: LinalgOp, split: &Split, operands: &[Value]) -> GenericOp {
    let input_count = op.inputs(cx).len();
    let (mut maps, mut iterators) = (op.indexing_maps(cx), op.iterator_types(cx));
    for &position in &split.loops {
        iterators[position] = IteratorType::Parallel;
        let extend = |map: &mut AffineMap| map.results.push(AffineExpr::Dim(position as u32));
        maps[input_count..].iter_mut().for_each(extend);
    }
    let (inputs, inits) = operands.split_at(input_count);
    let generic = GenericOp::create_without_body(cx, inputs, inits, &maps, &iterators);
    cx.clone_region(op.regions(cx)[0], generic.region(cx), &mut Mapping::new());
    generic
}
