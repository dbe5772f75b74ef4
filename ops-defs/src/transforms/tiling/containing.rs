//! Fusion of a producer into a given op that holds one of its uses.

use odsgen_runtime::Use;
use odsgen_runtime::analysis::Dominance;
use odsgen_runtime::interfaces::LoopLikeOpInterface;
use odsgen_runtime::prelude::*;

use super::coverage::{Coverage, coverage};
use super::nest::{carry_more, terminator, write_back};
use super::producers::{ensure_met_once, ensure_movable, set_init, tile_for_slice};
use super::tile::tensor_inits;
use crate::dialects::linalg::GenericOp;
use crate::dialects::scf::ForallOp;
use crate::dialects::tensor::ExtractSliceOp;
use crate::interfaces::{Bounds, Refused, Tile, TilingInterface};

/// What [`fuse_into`] made.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FusedInto {
    /// The ops that do the producer's work for that use.
    pub ops: Vec<Op>,
    /// The containing op, which is a new one if it gained a result.
    pub container: Op,
}

/// Makes one use of `producer` in `container` use an op in there instead. The producer stays.
///
/// It takes the first of these that works:
/// 1. A slice of the producer becomes a tile of it. If the producer is a `linalg.generic` that is
///    also used after an `scf.forall`, the loop gathers the tiles for those uses.
/// 2. An `scf.forall` that starts from the producer's result starts from its init, and a slice of
///    that shared tensor becomes a tile of the producer.
/// 3. Any other use gets a copy of the whole producer.
pub fn fuse_into(cx: &mut Rewriter, producer: Op, container: Op) -> Result<FusedInto, Refused> {
    if let Some(tileable) = producer.cast::<TilingInterface>(cx) {
        let fused = through_slice(cx, tileable, container);
        if let Some(fused) = fused.or_else(|| through_shared_output(cx, tileable, container)) {
            return Ok(fused);
        }
    }
    let uses: Vec<Use> = producer.results(cx).iter().flat_map(|own| own.uses(cx)).collect();
    let first = uses.into_iter().find(|at| container.contains(cx, at.op()));
    let first =
        first.ok_or_else(|| Refused::op(cx, producer, "has no use in the containing op"))?;
    if first.op() == container {
        return Err(Refused::op(cx, producer, "is an operand of the containing op itself"));
    }
    ensure_movable(cx, producer)?;
    // Only the ops that write shared tensors may stand in the terminator of a parallel loop.
    let in_terminator = first.op().parent_op(cx).filter(|op| op.has_trait(cx, Trait::IsTerminator));
    let place = InsertPoint::Before(in_terminator.unwrap_or(first.op()));
    let copy = cx.at(place, |cx| cx.clone_op(producer, &mut Mapping::new()));
    let result = copy.results(cx)[first.value(cx).index(cx)];
    cx.set_operand(first.op(), first.index(), result);
    Ok(FusedInto { ops: vec![copy], container })
}

fn first_slice(
    cx: &Context,
    mut users: impl Iterator<Item = Op>,
    container: Op,
) -> Option<ExtractSliceOp> {
    users.find_map(|user| user.cast(cx).filter(|_| container.contains(cx, user)))
}

fn inits_of(cx: &Context, producer: TilingInterface) -> Vec<Value> {
    tensor_inits(cx, *producer).into_iter().map(|at| producer.operands(cx)[at]).collect()
}

fn through_slice(cx: &mut Rewriter, producer: TilingInterface, container: Op) -> Option<FusedInto> {
    let slice = first_slice(cx, producer.users(cx), container)?;
    let (result, part) = (slice.source(cx).index(cx), Tile::of_slice(cx, slice)?);
    let mut inits = inits_of(cx, producer);
    let innermost = slice.enclosing::<LoopLikeOpInterface>(cx);
    if let Some(looping) = innermost.filter(|&own| container.contains(cx, *own)) {
        for (position, init) in inits.iter_mut().enumerate() {
            let reads = producer.reads_init(cx, position);
            let is_fresh = |&carried: &Value| {
                !reads || (position == result && is_untouched(cx, looping, carried, slice, &part))
            };
            *init = carried_form(cx, looping, *init).filter(is_fresh).unwrap_or(*init);
        }
    }
    let (tiled, _) = tile_for_slice(cx, producer, result, slice, &inits).ok()?;
    cx.replace_op_with(slice, &tiled.values);
    let extended = gather_for_later_users(cx, producer, result, container, &tiled.ops, &part);
    Some(FusedInto { ops: tiled.ops, container: extended.unwrap_or(container) })
}

/// The block argument of `looping` that starts as `value`, also by way of the loops around it.
/// Writing there saves a copy when the tensors become buffers.
fn carried_form(cx: &Context, looping: LoopLikeOpInterface, value: Value) -> Option<Value> {
    let outer_start = |carried: &Value| {
        let owner = carried.parent_block(cx).filter(|_| carried.defining_op(cx).is_none())?;
        let outer = owner.parent_op(cx)?.cast::<LoopLikeOpInterface>(cx)?;
        let position = outer.iteration_arguments(cx).iter().position(|own| own == carried)?;
        outer.inits(cx).get(position).copied()
    };
    let starts_as =
        |&init: &Value| std::iter::successors(Some(init), outer_start).any(|own| own == value);
    let position = looping.inits(cx).iter().rposition(starts_as)?;
    looping.iteration_arguments(cx).get(position).copied()
}

/// Whether `part` of a carried tensor still holds its first value when `slice` runs: each iteration
/// of each loop that carries it writes only that part, and no two have the same.
fn is_untouched(
    cx: &Context,
    looping: LoopLikeOpInterface,
    carried: Value,
    slice: ExtractSliceOp,
    part: &Tile,
) -> bool {
    let (mut loops, mut tensor) = (Vec::new(), carried);
    let mut next = Some(looping);
    while let Some(own) = next {
        let arguments = own.iteration_arguments(cx);
        let Some(position) = arguments.iter().position(|&argument| argument == tensor) else {
            break;
        };
        loops.insert(0, own);
        tensor = own.inits(cx)[position];
        next = own.enclosing(cx);
    }
    let position = looping.iteration_arguments(cx).iter().position(|&own| own == carried);
    let writers: Vec<Op> = match looping.cast::<ForallOp>(cx) {
        Some(forall) => forall.combining_block(cx).ops(cx).collect(),
        None => {
            let yielded = position.and_then(|at| terminator(cx, looping).operands(cx).get(at));
            yielded.and_then(|value| value.defining_op(cx)).into_iter().collect()
        }
    };
    let mut writers = writers.into_iter().filter(|op| op.operands(cx).get(1) == Some(&carried));
    let is_same = |written: Tile| {
        let ours = part.offsets.iter().chain(&part.sizes);
        let theirs = written.offsets.iter().chain(&written.sizes);
        ours.zip(theirs).all(|(&ours, &theirs)| Bounds::are_equal(cx, ours, theirs))
    };
    let written = writers.next().and_then(|writer| Tile::of_slice(cx, writer));
    written.is_some_and(is_same)
        && writers.next().is_none()
        && !coverage(cx, &loops, part, slice.source(cx)).repeats()
}

/// Gives an `scf.forall` a result that gathers the tiles, for the users of the producer after it.
fn gather_for_later_users(
    cx: &mut Rewriter,
    producer: TilingInterface,
    result: usize,
    container: Op,
    tiled: &[Op],
    part: &Tile,
) -> Option<Op> {
    let whole = producer.results(cx)[result];
    let mut dominance = Dominance::new();
    let is_later =
        |user: &Op| !container.contains(cx, *user) && dominance.op_dominates(cx, container, *user);
    let later: Vec<_> = whole.users(cx).filter(is_later).collect();
    let tiled = tiled.last().copied().filter(|op| op.parent_op(cx) == Some(container))?;
    let mut loops = [container.cast::<ForallOp>(cx)?.cast::<LoopLikeOpInterface>(cx)?];
    let is_whole =
        matches!(coverage(cx, &loops, part, whole), Coverage::Once | Coverage::Undefined);
    if later.is_empty() || !producer.is::<GenericOp>(cx) || !is_whole {
        return None;
    }
    let init = inits_of(cx, producer)[result];
    let position = carry_more(cx, &mut loops, &[init]).ok()?;
    let [forall] = loops;
    let shared = forall.iteration_arguments(cx)[position];
    // Other threads write the rest of the shared tensor, so only the tile's own init may read it.
    let own_init = tiled.operands(cx)[tensor_inits(cx, tiled)[result]].defining_op(cx);
    cx.replace_uses_if(init, shared, |_, at| Some(at.op()) == own_init);
    write_back(cx, forall, position, tiled.results(cx)[result], part);
    let block = forall.cast::<ForallOp>(cx)?.combining_block(cx);
    cx.move_op(block.last_op(cx)?, InsertPoint::Start(block));
    let gathered = forall.results(cx)[position];
    cx.replace_uses_if(whole, gathered, |_, at| later.contains(&at.op()));
    Some(*forall)
}

fn through_shared_output(
    cx: &mut Rewriter,
    producer: TilingInterface,
    container: Op,
) -> Option<FusedInto> {
    let forall = container.cast::<ForallOp>(cx)?;
    let looping = forall.cast::<LoopLikeOpInterface>(cx)?;
    let is_produced = |output: &Value| output.defining_op(cx) == Some(*producer);
    let position = forall.outputs(cx).iter().position(is_produced)?;
    let (result, shared) =
        (forall.outputs(cx)[position].index(cx), looping.iteration_arguments(cx)[position]);
    let slice = first_slice(cx, shared.users(cx), container)?;
    // Whoever else reads the shared tensor would no longer see the producer's work.
    let combining = forall.combining_block(cx);
    let only_writes = |user: Op| user.parent_block(cx) == Some(combining) || !user.is_used(cx);
    if !shared.users(cx).all(|user| user == *slice || only_writes(user)) {
        return None;
    }
    ensure_met_once(cx, &[looping], slice).ok()?;

    let mut inits = inits_of(cx, producer);
    let start = std::mem::replace(inits.get_mut(result)?, shared);
    let (tiled, _) = tile_for_slice(cx, producer, result, slice, &inits).ok()?;
    cx.replace_op_with(slice, &tiled.values);
    set_init(cx, looping, position, start);
    Some(FusedInto { ops: tiled.ops, container })
}
