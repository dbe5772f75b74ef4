//! Tiling of reductions into parts that do not wait for each other.
//!
//! ```text
//! %r = sum %a into %init       %p = fill 0 : tensor<4>
//!                       ==>    %q = scf.for %k = 0 to %n step 4 iter_args(%t = %p) {
//!                                yield %t + %a[%k][4]
//!                              }
//!                              %r = sum %q into %init
//! ```

use odsgen_runtime::AffineExpr::Symbol;
use odsgen_runtime::Index;
use odsgen_runtime::interfaces::LoopLikeOpInterface;
use odsgen_runtime::prelude::*;

use super::Options;
use super::nest::{Plan, write_back};
use crate::dialects::affine;
use crate::interfaces::{LoopKind, PartialReductionOpInterface, Refused, Split, TilingInterface};

/// What [`tile_reduction`] made of an op.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PartialTiling {
    /// The tensors of neutral elements that the partial results start from.
    pub inits: Vec<Value>,
    /// The ops that do the work of one tile.
    pub ops: Vec<Op>,
    /// The new loops, outermost first.
    pub loops: Vec<LoopLikeOpInterface>,
    /// The ops that combine the partial results.
    pub merges: Vec<Op>,
}

/// Tiles the reduction loops of `op`, and replaces it.
///
/// Those at the positions `split` get partial results; with none given, all that are tiled do. In
/// an `scf.for`, each iteration within a tile has one. In an `scf.forall`, each tile has. This
/// changes the order of the operations, and so how floats are rounded.
pub fn tile_reduction(
    cx: &mut Rewriter,
    op: PartialReductionOpInterface,
    options: &Options,
    split: &[usize],
) -> Result<PartialTiling, Refused> {
    let build = |cx: &mut Rewriter| build_reduction(cx, op, options, split);
    let (tiling, results) = cx.at(InsertPoint::After(*op), |cx| cx.tentatively(build))?;
    cx.replace_op_with(op, &results);
    Ok(tiling)
}

fn build_reduction(
    cx: &mut Rewriter,
    op: PartialReductionOpInterface,
    options: &Options,
    wanted: &[usize],
) -> Result<(PartialTiling, Vec<Value>), Refused> {
    let nest_of_op = op.cast::<TilingInterface>(cx);
    let nest_of_op = nest_of_op.ok_or_else(|| Refused::op(cx, op, "has no TilingInterface"))?;
    let plan = Plan::new(cx, nest_of_op, options)?;
    let mut split = split_loops(cx, nest_of_op, &plan, options, wanted)?;
    let sizes = partial_sizes(cx, &plan, options);
    let inits = op.build_partial_inits(cx, &split, &sizes)?;

    let nest = plan.build_nest(cx, &inits);
    let innermost = nest.loops[nest.loops.len() - 1];
    cx.set_location(op.location(cx));
    let tile = plan.build_tile(cx, &nest.counters);
    if options.is_parallel {
        let position = |cx: &mut Rewriter, at: usize| {
            let level = plan.tiled.iter().position(|&own| own == at).expect("it is tiled");
            let counter = Index::from(nest.counters[level]);
            match plan.thread_counts.is_empty() {
                true => {
                    affine::apply(cx, Symbol(0).floor_div(Symbol(1)), (), [counter, plan.sizes[at]])
                }
                false => counter,
            }
        };
        split.tile_position = Some(split.loops.iter().map(|&at| position(cx, at)).collect());
    }
    let carried = innermost.iteration_arguments(cx).to_vec();
    let tiled = op.build_partial_tile(cx, &split, &tile, &carried)?;
    for (position, &value) in tiled.values.iter().enumerate() {
        let part = op.partial_part(cx, &split, position, &tile);
        write_back(cx, innermost, position, value, &part);
    }

    cx.set_insertion_point(InsertPoint::After(*nest.loops[0]));
    let partials = nest.loops[0].results(cx).to_vec();
    let merged = op.merge_partials(cx, &split, &partials);
    let tiling = PartialTiling { inits, ops: tiled.ops, loops: nest.loops, merges: merged.ops };
    Ok((tiling, merged.values))
}

fn split_loops(
    cx: &Context,
    op: TilingInterface,
    plan: &Plan,
    options: &Options,
    wanted: &[usize],
) -> Result<Split, Refused> {
    let refused = |why| Err(Refused::op(cx, op, why));
    let kinds = op.loop_kinds(cx);
    if plan.tiled.iter().any(|&at| kinds[at] == LoopKind::Parallel) {
        return refused(
            "tiling parallel dimensions is not supported with partial reduction tiling strategies",
        );
    }
    let mut split = Split::default();
    for at in if wanted.is_empty() { (0..kinds.len()).collect() } else { wanted.to_vec() } {
        if plan.tiled.contains(&at) && !split.loops.contains(&at) {
            split.loops.push(at);
        }
    }
    if split.loops.is_empty() {
        return refused("has no reduction loop that is both tiled and to be split");
    }
    if options.is_parallel && split.loops.len() != plan.tiled.len() {
        return refused("needs partial results along each reduction that is tiled in parallel");
    }
    Ok(split)
}

/// For each loop, how many partial results there are along it if it is split, and else its extent.
fn partial_sizes(cx: &mut Rewriter, plan: &Plan, options: &Options) -> Vec<Index> {
    let mut sizes = plan.domain.clone();
    for &at in &plan.tiled {
        sizes[at] = match plan.thread_counts.get(at) {
            Some(&threads) => threads,
            None if options.is_parallel => {
                affine::apply(cx, Symbol(0).ceil_div(Symbol(1)), (), [sizes[at], plan.sizes[at]])
            }
            None => plan.sizes[at],
        };
    }
    sizes
}
