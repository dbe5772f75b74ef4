//! Fusion of consumers.
//!
//! The loops write a result tile by tile. An op that reads that result gets each tile as it is
//! made, and the loops carry that op's results too.
//!
//! ```text
//! %p = scf.for ... {                    %p, %c = scf.for ... iter_args(..., %t = %init) {
//!   %s = ...                    ==>       %s = ...
//!   yield insert %s at %i                 %u = exp %s into %t[%i]
//! }                                       yield insert %s at %i, insert %u at %i
//! %c = exp %p into %init                }
//! ```

use odsgen_runtime::interfaces::LoopLikeOpInterface;
use odsgen_runtime::prelude::*;

use super::coverage::coverage;
use super::nest::terminator;
use super::producers::{ensure_movable, gather};
use super::tile::tensor_inits;
use crate::dialects::scf::{ForOp, ForallOp};
use crate::dialects::tensor::{InsertSliceOp, ParallelInsertSliceOp};
use crate::interfaces::{LoopKind, Refused, Tile, TilingInterface};

/// What [`fuse_consumer`] made.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FusedConsumer {
    /// The consumer outside the loops, which is left unused.
    pub original: Op,
    /// The op that does its work for one tile.
    pub op: Op,
    /// The loops, which replace the old ones.
    pub loops: Vec<LoopLikeOpInterface>,
}

/// Fuses the first op that can be fused and that reads what `slices` insert, which are ops in the
/// innermost of `loops`: see [`fuse_consumer`].
pub fn fuse_consumer_of_slices(
    cx: &mut Rewriter,
    slices: &[Op],
    loops: &[LoopLikeOpInterface],
) -> Result<FusedConsumer, Refused> {
    let (Some(&outermost), Some(&slice)) = (loops.first(), slices.first()) else {
        return Err(Refused::new(Location::UNKNOWN, "a consumer needs a slice and a loop"));
    };
    let mut consumers = Vec::new();
    for &slice in slices {
        let mut results = outermost.results(cx).iter().copied();
        let result = results.find(|&result| inserting_op(cx, loops, result) == Some(slice));
        let result =
            result.ok_or_else(|| Refused::op(cx, slice, "gives no result of the loops"))?;
        let can_fuse = |user: &Op| {
            user.is::<TilingInterface>(cx)
                && user.is_used(cx)
                && to_move(cx, *outermost, *user).is_ok()
        };
        consumers.push(result.users(cx).find(can_fuse));
    }
    match consumers[0].filter(|_| consumers.iter().all(|&other| other == consumers[0])) {
        Some(consumer) => fuse_consumer(cx, consumer.cast(cx).expect("it was tested"), loops),
        None => Err(Refused::op(cx, slice, "has no consumer that can be fused")),
    }
}

/// Makes `loops` do the work of `consumer`, which reads results of the outermost.
///
/// They are one `scf.forall`, or `scf.for` loops that pass what they carry straight on. They must
/// write each element of those results once. They move down to their first user, and what computes
/// the consumer's other operands moves above them.
pub fn fuse_consumer(
    cx: &mut Rewriter,
    consumer: TilingInterface,
    loops: &[LoopLikeOpInterface],
) -> Result<FusedConsumer, Refused> {
    let Some((&outermost, &innermost)) = loops.first().zip(loops.last()) else {
        return Err(Refused::op(cx, consumer, "has no loop to be fused into"));
    };
    let sources = fused_operands(cx, consumer, loops)?;
    let moved = to_move(cx, *outermost, *consumer)?;
    ensure_movable(cx, *consumer)?;

    // Sizes and offsets are defined by the last insertion at the latest.
    let place = match innermost.is::<ForallOp>(cx) {
        true => terminator(cx, innermost),
        false => latest(cx, sources.iter().map(|source| source.insertion)),
    };
    let build = |cx: &mut Rewriter| build_tile(cx, consumer, &sources, innermost);
    let (tiled, parts) = cx.at(InsertPoint::Before(place), |cx| cx.tentatively(build))?;

    let first_user = first_user(cx, *outermost).expect("the consumer is one");
    for op in moved.into_iter().chain([*outermost]) {
        cx.move_op(op, InsertPoint::Before(first_user));
    }
    let inits: Vec<_> =
        tensor_inits(cx, *consumer).into_iter().map(|at| consumer.operands(cx)[at]).collect();
    let (mut loops, first) = (loops.to_vec(), outermost.results(cx).len());
    gather(cx, &mut loops, tiled, &inits, &parts)?;
    for position in 0..inits.len() {
        cx.replace_uses(consumer.results(cx)[position], loops[0].results(cx)[first + position]);
    }
    Ok(FusedConsumer { original: *consumer, op: tiled, loops })
}

fn latest(cx: &Context, ops: impl Iterator<Item = Op>) -> Op {
    let later = |first: Op, second: Op| if first.is_before(cx, second) { second } else { first };
    ops.reduce(later).expect("there is an op")
}

/// An operand of the consumer that the loops write.
struct Source {
    operand: usize,
    insertion: Op,
    part: Tile,
}

fn fused_operands(
    cx: &Context,
    consumer: TilingInterface,
    loops: &[LoopLikeOpInterface],
) -> Result<Vec<Source>, Refused> {
    let refused = |why| Refused::op(cx, consumer, why);
    let inits = tensor_inits(cx, *consumer);
    if inits.is_empty() || inits.len() != consumer.results(cx).len() {
        return Err(refused("has no inits for the loops to carry"));
    }
    let mut sources = Vec::new();
    for (operand, &value) in consumer.operands(cx).iter().enumerate() {
        if value.defining_op(cx) != Some(*loops[0]) {
            continue;
        }
        if inits.contains(&operand) {
            return Err(refused("has a result of the loops as its init"));
        }
        let insertion = inserting_op(cx, loops, value);
        let insertion = insertion.ok_or_else(|| refused("reads what is not written by slices"))?;
        let part = Tile::of_slice(cx, insertion).ok_or_else(|| refused("reads strided slices"))?;
        // Threads that write the same elements must agree on them, so any of their tiles will do.
        let may_repeat = loops[0].is::<ForallOp>(cx);
        let covered = coverage(cx, loops, &part, value);
        if covered.has_gap() || (covered.repeats() && !may_repeat) {
            return Err(refused("reads elements that the loops do not write exactly once"));
        }
        sources.push(Source { operand, insertion, part });
    }
    let is_from_loops = |value: &Value| value.defining_op(cx) == Some(*loops[0]);
    let mut bodies = consumer.regions(cx).iter();
    if sources.is_empty() || bodies.any(|body| body.captured_values(cx).iter().any(is_from_loops)) {
        return Err(refused("must read results of the loops through its operands, and only so"));
    }
    Ok(sources)
}

/// The one op in the innermost loop that writes a result of the outermost.
fn inserting_op(cx: &Context, loops: &[LoopLikeOpInterface], result: Value) -> Option<Op> {
    if let [only] = loops
        && let Some(forall) = only.cast::<ForallOp>(cx)
    {
        let shared = only.iteration_arguments(cx)[result.index(cx)];
        let ops = forall.combining_block(cx).ops(cx);
        let mut writers = ops.filter(|op| op.operands(cx).get(1) == Some(&shared));
        let writer = writers.next().filter(|op| op.is::<ParallelInsertSliceOp>(cx))?;
        return writers.next().is_none().then_some(writer);
    }
    let (mut value, mut carried) = (result, None);
    for looping in loops {
        let sequential = value.defining_op(cx)?.cast::<ForOp>(cx).filter(|op| **op == **looping)?;
        let position = value.index(cx);
        if carried.is_some_and(|carried| looping.inits(cx)[position] != carried) {
            return None;
        }
        carried = Some(looping.iteration_arguments(cx)[position]);
        value = sequential.yielded(cx)[position];
    }
    let insertion = value.defining_op(cx)?.cast::<InsertSliceOp>(cx)?;
    let is_innermost = insertion.parent_op(cx) == loops.last().map(|&last| *last);
    (is_innermost && Some(insertion.dest(cx)) == carried).then_some(*insertion)
}

/// The first op beside `looping` that uses it, or holds an op that does.
fn first_user(cx: &Context, looping: Op) -> Option<Op> {
    let block = looping.parent_block(cx)?;
    let users = looping.users(cx).filter_map(|user| block.ancestor_of(cx, user));
    users.reduce(|first, other| if other.is_before(cx, first) { other } else { first })
}

/// The ops that the consumer needs and that stand after the first user of the loops, in order.
fn to_move(cx: &Context, looping: Op, consumer: Op) -> Result<Vec<Op>, Refused> {
    let refused = |why| Err(Refused::op(cx, consumer, why));
    let is_beside = consumer.parent_block(cx) == looping.parent_block(cx);
    let Some(first) = first_user(cx, looping).filter(|_| is_beside) else {
        return refused("is not in the block of the loops, after them");
    };
    let needed = consumer.backward_slice(cx, |op| op == first || first.is_before(cx, op));
    if needed.iter().any(|op| looping.users(cx).any(|user| op.contains(cx, user))) {
        return refused("has another operand that is computed from the loops");
    }
    // An op with effects may pass only ops that have none.
    let passed = std::iter::successors(looping.next(cx), |op| op.next(cx));
    let all_passed_are_free =
        passed.take_while(|&op| op != consumer).all(|op| op.is_effect_free(cx));
    let has_effects = !looping.is_effect_free(cx) || needed.iter().any(|op| !op.is_effect_free(cx));
    if has_effects && !all_passed_are_free {
        return refused("is kept apart from the loops by an op with effects");
    }
    Ok(needed)
}

/// Builds the consumer of one tile, and works out the part of each result that it writes.
fn build_tile(
    cx: &mut Rewriter,
    consumer: TilingInterface,
    sources: &[Source],
    innermost: LoopLikeOpInterface,
) -> Result<(Op, Vec<Tile>), Refused> {
    // For now the consumer reads the carried tensors with this iteration's tiles put in.
    let copy = cx.clone_op(consumer, &mut Mapping::new());
    for source in sources {
        let [value, carried] = [0, 1].map(|at| source.insertion.operands(cx)[at]);
        let updated = cx.at(InsertPoint::Before(*copy), |cx| {
            InsertSliceOp::create(cx, value, carried, &source.part)
        });
        cx.set_operand(copy, source.operand, updated.result(cx));
    }
    let read: Vec<_> = sources.iter().map(|own| (own.operand, own.part.clone())).collect();
    let tiled = copy.build_tile_of_operands(cx, &read)?;
    let &[op] = &tiled.ops[..] else {
        return Err(Refused::op(cx, consumer, "takes several ops for one tile"));
    };
    for source in sources {
        let (slice, value) = (op.operands(cx)[source.operand], source.insertion.operands(cx)[0]);
        if slice.ty(cx) == value.ty(cx) {
            cx.replace_uses(slice, value);
        }
    }

    let parts: Result<Vec<_>, _> = cx.at(InsertPoint::Before(op), |cx| {
        let tile = copy.tile_of_operands(cx, &read)?;
        ensure_no_race(cx, consumer, &tile, innermost)?;
        (0..op.results(cx).len()).map(|result| copy.result_part(cx, result, &tile)).collect()
    });
    cx.erase_op(copy);
    parts.map(|parts| (op, parts))
}

fn ensure_no_race(
    cx: &Context,
    consumer: TilingInterface,
    tile: &Tile,
    innermost: LoopLikeOpInterface,
) -> Result<(), Refused> {
    let mut loops = consumer.loop_kinds(cx).into_iter().zip(&tile.offsets);
    let splits_sum =
        loops.any(|(kind, at)| kind != LoopKind::Parallel && at.constant(cx).is_none());
    if splits_sum && innermost.is::<ForallOp>(cx) {
        return Err(Refused::op(cx, consumer, "would have its reduction split among threads"));
    }
    Ok(())
}
