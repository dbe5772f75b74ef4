//! Tiling.
//!
//! The op's loops are cut into boxes. New loops run over the boxes, and in them the op builds the
//! work of one box on slices of its operands. On tensors the loops carry the results, and each
//! iteration takes its part out of them and puts it back.
//!
//! ```text
//! %r = op ins(%a) outs(%init)        %r = scf.for %i = 0 to 10 step 4 iter_args(%t = %init) {
//!                             ==>      %n = min(4, 10 - %i)
//!                                      %p = op ins(%a[%i][%n]) outs(%t[%i][%n])
//!                                      yield insert_slice %p into %t[%i][%n]
//!                                    }
//! ```

use odsgen_runtime::AffineExpr::{Dim, Symbol};
use odsgen_runtime::Index;
use odsgen_runtime::interfaces::{DestinationStyleOpInterface, LoopLikeOpInterface};
use odsgen_runtime::prelude::*;

use super::Options;
use super::nest::{Plan, write_back};
use crate::dialects::arith::ConstantOp;
use crate::dialects::scf::ForallOp;
use crate::dialects::{affine, shapes};
use crate::interfaces::{LoopKind, Refused, Tiled, TilingInterface};

/// What tiling made of an op.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tiling {
    /// The op that does the work of one tile.
    pub op: Op,
    /// The new loops, outermost first. There are none if no size asked for one.
    pub loops: Vec<LoopLikeOpInterface>,
    /// What stands for each result of the original op.
    pub results: Vec<Value>,
    /// The slices of the operands, whose producers can be [fused](super::fuse_producer).
    pub slices: Vec<Op>,
    /// The producers that were fused, as they stand in the loops.
    pub fused: Vec<Op>,
}

/// Replaces `op` by loops over its tiles.
///
/// It warns if a reduction is to be tiled in parallel, since its tiles then race.
/// [`tile_reduction`](super::tile_reduction) gives each a result of its own.
pub fn tile(cx: &mut Rewriter, op: TilingInterface, options: &Options) -> Result<Tiling, Refused> {
    let tiling = build_tiling(cx, op, options)?;
    cx.replace_op_with(op, &tiling.results);
    Ok(tiling)
}

/// Builds the loops after `op`, and leaves that as it is.
pub(super) fn build_tiling(
    cx: &mut Rewriter,
    op: TilingInterface,
    options: &Options,
) -> Result<Tiling, Refused> {
    let build = |cx: &mut Rewriter| {
        let plan = Plan::new(cx, op, options)?;
        warn_of_races(cx, op, options);
        let inits = shapes::destinations(cx, op)?;
        if plan.tiled.is_empty() {
            let copy = cx.clone_op(*op, &mut Mapping::new());
            return Ok(Tiling::new(Tiled::new(cx, copy, Vec::new()), Vec::new()));
        }
        let nest = plan.build_nest(cx, &inits);
        let innermost = nest.loops[nest.loops.len() - 1];
        cx.set_location(op.location(cx));
        let tile = plan.build_tile(cx, &nest.counters);

        let carried = innermost.iteration_arguments(cx).to_vec();
        let mut tiled = with_inits(cx, op, &carried, |cx, op| op.build_tile(cx, &tile))?;
        for (position, &value) in tiled.values.iter().enumerate() {
            let part = op.result_part(cx, position, &tile)?;
            write_back(cx, innermost, position, value, &part);
        }
        tiled.values = nest.loops[0].results(cx).to_vec();
        Ok(Tiling::new(tiled, nest.loops))
    };
    cx.at(InsertPoint::After(*op), |cx| cx.tentatively(build))
}

impl Tiling {
    fn new(tiled: Tiled, loops: Vec<LoopLikeOpInterface>) -> Self {
        let op = *tiled.ops.last().expect("a tile has an op");
        Self { op, loops, results: tiled.values, slices: tiled.slices, fused: Vec::new() }
    }
}

/// Calls `build` on a passing copy of `op` that has these tensors as its inits.
pub(super) fn with_inits<T>(
    cx: &mut Rewriter,
    op: TilingInterface,
    inits: &[Value],
    build: impl FnOnce(&mut Rewriter, TilingInterface) -> T,
) -> T {
    let copy = cx.clone_op(op, &mut Mapping::new());
    for (position, &init) in tensor_inits(cx, *copy).into_iter().zip(inits) {
        cx.set_operand(copy, position, init);
    }
    let built = build(cx, copy);
    cx.erase_op(copy);
    built
}

/// For each result, the position of its init among the operands. Empty if the op has no inits.
pub(super) fn tensor_inits(cx: &Context, op: Op) -> Vec<usize> {
    let Some(writer) = op.cast::<DestinationStyleOpInterface>(cx) else { return Vec::new() };
    writer.init_range(cx).filter(|&at| op.operands(cx)[at].ty(cx).is_tensor(cx)).collect()
}

fn warn_of_races(cx: &Context, op: TilingInterface, options: &Options) {
    let (list, harmless) = match options.thread_counts.is_empty() {
        true => (&options.sizes, 0),
        false => (&options.thread_counts, 1),
    };
    for (axis, (kind, entry)) in op.loop_kinds(cx).into_iter().zip(list).enumerate() {
        let splits = entry.constant(cx).is_none_or(|number| number > harmless);
        if options.is_parallel && splits && kind != LoopKind::Parallel {
            let message = format_args!("tiling is not thread safe at axis #{axis}");
            cx.emit(Diagnostic::warning(op.location(cx), message));
        }
    }
}

/// Replaces a loop by one whose counters start at zero and go in steps of one, unless they do.
pub fn normalize_forall(cx: &mut Rewriter, old: ForallOp) -> ForallOp {
    let [lower, upper, step] = old.mixed_bounds(cx);
    if lower.iter().all(|bound| bound.is(cx, 0)) && step.iter().all(|step| step.is(cx, 1)) {
        return old;
    }
    let (rank, outputs) = (lower.len(), old.outputs(cx).to_vec());
    let new = cx.at(InsertPoint::Before(*old), |cx| {
        let trips = |at| {
            let count = (Symbol(1) - Symbol(0)).ceil_div(Symbol(2));
            affine::apply(cx, count, (), [lower[at], upper[at], step[at]])
        };
        let trips: Vec<Index> = (0..rank).map(trips).collect();
        let bounds: [&[Index]; 3] = [&vec![0.into(); rank], &trips, &vec![1.into(); rank]];
        ForallOp::create(cx, bounds, &outputs, |_, _, _, _| {})
    });
    if let Some(mapping) = old.mapping_attr(cx) {
        cx.set_attr(new, "mapping", mapping);
    }
    cx.copy_discardable_attrs(old, new);

    let body = new.body(cx);
    cx.erase_op(body.last_op(cx).expect("it was built with a terminator"));
    let mut arguments = body.arguments(cx).to_vec();
    cx.at(InsertPoint::End(body), |cx| {
        for (at, counter) in arguments[..rank].iter_mut().enumerate() {
            let scaled = Symbol(0) + Dim(0) * Symbol(1);
            let original = affine::apply(cx, scaled, [*counter], [lower[at], step[at]]);
            *counter = ConstantOp::materialize(cx, original);
        }
    });
    cx.inline_block(old.body(cx), InsertPoint::End(body), &arguments);
    cx.replace_op(old, new);
    new
}
