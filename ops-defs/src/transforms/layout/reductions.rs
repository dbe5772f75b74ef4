//! Splitting a reduction into several that do not wait for each other, and one that combines them.
//!
//! ```text
//! y[i] += a[i, k]     ==>     part[p, i] += a[i, 8p + k];     y[i] += part[p, i]
//! ```

use odsgen_runtime::AffineExpr::Dim;
use odsgen_runtime::prelude::*;
use odsgen_runtime::{AffineExpr, AffineMap, DYNAMIC, Index};

use super::{constant, ensure_on_tensors, generic_like, rename_counters};
use crate::dialects::bufferization::AllocTensorOp;
use crate::dialects::linalg::{FillOp, GenericOp, IteratorType, LinalgOp};
use crate::dialects::shaped::element_of;
use crate::dialects::shapes;
use crate::dialects::tensor::{EmptyOp, ExpandShapeOp};
use crate::interfaces::Refused;
use crate::transforms::neutral_element;

/// How [`split_reduction`] splits.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct SplitOptions {
    /// The number of parts; or with `by_scaling`, the length of each.
    pub factor: i64,
    /// The dimension of the partial results that counts the parts.
    pub dimension: usize,
    /// Whether neighbouring elements go to different parts.
    pub interleaves: bool,
    /// Whether the maps do the splitting, and not a reshape of each input.
    pub by_scaling: bool,
    /// Whether the partial results are a `bufferization.alloc_tensor`, and not a `tensor.empty`.
    pub allocates: bool,
}

/// What [`split_reduction`] made.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ReductionSplit {
    /// The tensor for the partial results.
    pub storage: Op,
    /// It sets them to the neutral element.
    pub fill: FillOp,
    /// It computes them.
    pub parts: GenericOp,
    /// It combines them with the init.
    pub merge: GenericOp,
}

/// Replaces an op with one result and one reduction loop, whose static size the factor divides.
/// This changes the order of the operations, and so how floats are rounded.
pub fn split_reduction(
    cx: &mut Rewriter,
    op: LinalgOp,
    options: SplitOptions,
) -> Result<ReductionSplit, Refused> {
    ensure_on_tensors(cx, op)?;
    let refused = |why| Refused::op(cx, op, why);
    let (&[summed], &[init]) = (&op.loops_of_kind(cx, IteratorType::Reduction)[..], op.inits(cx))
    else {
        return Err(refused("needs one reduction loop and one result"));
    };
    let (factor, size) = (options.factor, op.static_loop_ranges(cx)[summed as usize]);
    if factor < 2 || size == DYNAMIC || size % factor != 0 {
        return Err(refused("needs a static reduction, and a factor above 1 that divides it"));
    }
    let (maps, loops) = (op.indexing_maps(cx), op.loop_count(cx));
    if options.dimension > maps[maps.len() - 1].results.len().min(loops) {
        return Err(refused("has no such dimension for the parts"));
    }
    let is_plain = |result: &AffineExpr| result.as_dim().is_some() || !result.uses_dim(summed);
    if !options.by_scaling && !maps.iter().flat_map(|map| &map.results).all(is_plain) {
        return Err(refused("has a dimension that the reduction shares with another loop"));
    }
    let combiner = op.combiner(cx, 0);
    let (combiner, neutral) = combiner
        .and_then(|combiner| Some((combiner, neutral_element(cx, combiner)?)))
        .ok_or_else(|| refused("has no reduction whose order may change"))?;

    let build = |cx: &mut Rewriter| {
        let cut = Cut::new(options, summed, size);
        let mut sizes = shapes::sizes(cx, init);
        sizes.insert(options.dimension, Index::Static(cut.parts));
        let (shape, dynamic) = Index::split(&sizes);
        let ty = cx.tensor_type(&shape, element_of(cx, init));
        let storage = match options.allocates {
            true => *AllocTensorOp::builder(ty).dynamic_sizes(&dynamic).build(cx),
            false => *EmptyOp::builder(ty).dynamic_sizes(&dynamic).build(cx),
        };
        let (neutral, empty) = (constant(cx, neutral), storage.results(cx)[0]);
        let fill = FillOp::builder().inputs(&[neutral]).outputs(&[empty]).complete(cx)?;
        let parts = cut.build_parts(cx, op, fill.results(cx)[0], options);
        let merge = build_merge(cx, parts.results(cx)[0], init, options.dimension, combiner);
        Ok::<_, Refused>(ReductionSplit { storage, fill, parts, merge })
    };
    let split = cx.at(InsertPoint::Before(*op), |cx| cx.tentatively(build))?;
    cx.replace_op(op, split.merge);
    Ok(split)
}

/// The two loops that the reduction becomes.
struct Cut {
    /// The position of the old loop.
    summed: u32,
    /// The position of the new one, which counts the parts, and their number.
    added: u32,
    parts: i64,
    /// The outer and the inner of the two, with the size of each.
    pair: [(AffineExpr, i64); 2],
}

impl Cut {
    fn new(options: SplitOptions, summed: u32, size: i64) -> Self {
        let (added, parts) = match (options.by_scaling, options.interleaves) {
            (true, _) => (summed, size / options.factor),
            (false, true) => (summed + 1, options.factor),
            (false, false) => (options.dimension as u32, options.factor),
        };
        let rest = Dim(summed + u32::from(summed >= added));
        let mut pair = [(Dim(added), parts), (rest, size / parts.max(1))];
        if options.interleaves && !options.by_scaling {
            pair.reverse();
        }
        Self { summed, added, parts, pair }
    }

    /// The old counters in the new ones.
    fn counters(&self, loops: u32) -> Vec<AffineExpr> {
        let mut counters: Vec<_> =
            (0..loops).map(|at| Dim(at + u32::from(at >= self.added))).collect();
        let [(outer, _), (inner, length)] = self.pair.clone();
        counters[self.summed as usize] = outer * length + inner;
        counters
    }

    fn build_parts(
        &self,
        cx: &mut Rewriter,
        op: LinalgOp,
        init: Value,
        options: SplitOptions,
    ) -> GenericOp {
        let loops = op.loop_count(cx) as u32;
        let counters = self.counters(loops);
        let (mut operands, mut maps) = (op.inputs(cx).to_vec(), op.indexing_maps(cx));
        for (position, map) in maps.iter_mut().enumerate() {
            let results = match operands.get_mut(position) {
                Some(input) if !options.by_scaling => self.expand(cx, input, map, &counters),
                _ => map.results.iter().map(|result| result.replace(&counters, &[])).collect(),
            };
            *map = AffineMap::new(loops + 1, 0, results);
        }
        let inputs = operands.len();
        maps[inputs].results.insert(options.dimension, Dim(self.added));
        if options.by_scaling {
            // No other operand says how often the two loops run.
            let sizes = self.pair.each_ref().map(|&(_, size)| size);
            operands.push(EmptyOp::create(cx, sizes, cx.int_type(1)).result(cx));
            maps.insert(
                inputs,
                AffineMap::new(loops + 1, 0, self.pair.clone().map(|(own, _)| own)),
            );
        }
        operands.push(init);
        let mut kinds = op.iterator_types(cx);
        kinds.insert(self.added as usize, IteratorType::Parallel);
        let parts = generic_like(cx, op, &operands, &maps, &kinds);
        if options.by_scaling {
            // The element of that operand comes before the init's.
            let body = parts.region(cx).blocks(cx)[0];
            let held = body.arguments(cx)[inputs];
            let moved = cx.add_argument(body, held.ty(cx), held.location(cx));
            cx.replace_uses(held, moved);
            cx.set_type(held, cx.int_type(1));
        }
        rename_counters(cx, *parts, &counters, &[]);
        parts
    }

    /// Splits the dimensions of `input` that the reduction indexes, and gives its new indices.
    fn expand(
        &self,
        cx: &mut Rewriter,
        input: &mut Value,
        map: &AffineMap,
        counters: &[AffineExpr],
    ) -> Vec<AffineExpr> {
        let (mut results, mut sizes, mut groups) = (Vec::new(), Vec::new(), Vec::new());
        for (at, result) in map.results.iter().enumerate() {
            let first = results.len() as i64;
            if *result == Dim(self.summed) {
                results.extend(self.pair.iter().map(|(counter, _)| counter.clone()));
                sizes.extend(self.pair.iter().map(|&(_, size)| Index::Static(size)));
            } else {
                results.push(result.replace(counters, &[]));
                sizes.push(shapes::size(cx, *input, at));
            }
            groups.push((first..results.len() as i64).collect());
        }
        if results.len() > groups.len() {
            *input = ExpandShapeOp::create(cx, *input, &groups, sizes).result(cx);
        }
        results
    }
}

fn build_merge(
    cx: &mut Rewriter,
    parts: Value,
    init: Value,
    dimension: usize,
    combiner: Op,
) -> GenericOp {
    let rank = parts.ty(cx).rank(cx).unwrap_or_default() as u32;
    let kept = (0..rank).filter(|&at| at as usize != dimension);
    let maps = [AffineMap::identity(rank), AffineMap::of_dims(rank, kept)];
    let mut kinds = vec![IteratorType::Parallel; rank as usize];
    kinds[dimension] = IteratorType::Reduction;
    GenericOp::create(cx, &[parts], &[init], &maps, &kinds, |cx, elements| {
        let types = cx.types_of(&elements[..1]);
        cx.clone_with(combiner, elements, &types).results(cx).to_vec()
    })
}
