//! Fusion of producers.
//!
//! A slice of an op's result is replaced by an op that computes just that slice. That op has slices
//! of its own, so the fusion can go on up the graph.
//!
//! ```text
//! %p = exp %a                        scf.for %i ... {
//! scf.for %i ... {            ==>      %s = exp %a[%i][4]
//!   %s = %p[%i][4]                     use %s
//!   use %s                           }
//! }
//! ```
//!
//! The slice may also be of a tensor that the loops carry, and that starts as the producer's
//! result. The loops then start from the producer's init instead. That is right only if each
//! iteration has a slice of its own: the fill that starts a sum must not run again for each tile of
//! the summed loop.

use std::collections::VecDeque;

use odsgen_runtime::Use;
use odsgen_runtime::interfaces::LoopLikeOpInterface;
use odsgen_runtime::prelude::*;
use odsgen_runtime::rewrite::{Edit, Listener};
use rustc_hash::FxHashSet;

use super::coverage::{Coverage, coverage};
use super::nest::{carry_more, write_back};
use super::tile::{build_tiling, tensor_inits, with_inits};
use super::{Options, Tiling};
use crate::dialects::shaped::shape_of;
use crate::dialects::shapes;
use crate::dialects::tensor::{CastOp, ExtractSliceOp};
use crate::interfaces::{Refused, Tile, Tiled, TilingInterface};

/// How often one fusion may compute an op that it has computed before. Where each op of a chain
/// uses the one before it twice, the copies double at each link.
const MAX_REPEATS: usize = 1 << 14;

/// Counts the producers that one fusion meets again.
#[derive(Default)]
pub(crate) struct Repeats {
    met: FxHashSet<Op>,
    count: usize,
}

impl Repeats {
    /// Notes that `producer` was fused, and says whether that was the first time.
    pub fn add(&mut self, cx: &Context, producer: Op) -> Result<bool, Refused> {
        let is_new = self.met.insert(producer);
        self.count += usize::from(!is_new);
        if self.count > MAX_REPEATS {
            let why = format_args!(
                "is fused again for each way to it, and that passes the limit of {MAX_REPEATS} \
                 repeated ops"
            );
            return Err(Refused::op(cx, producer, why));
        }
        Ok(is_new)
    }
}

/// A slice whose producer could be fused.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Candidate<'a> {
    /// The slice, in the loops.
    pub slice: ExtractSliceOp,
    /// The result that it is a slice of, outside them.
    pub producer: Value,
    /// Whether the loops carry that result, and so write to it.
    pub is_destination: bool,
    /// The ops outside the loops whose work is now done in them, from the one that was tiled on.
    pub fused: &'a [Op],
    /// The loops, outermost first.
    pub loops: &'a [LoopLikeOpInterface],
}

impl Candidate<'_> {
    /// Whether fusing leaves the producer unused, so that nothing is computed twice.
    pub fn is_only_used_by_fused_ops(&self, cx: &Context) -> bool {
        let is_fused = |user: Op| self.fused.contains(&user) || self.loops[0].contains(cx, user);
        self.producer.users(cx).all(is_fused)
    }
}

/// What to do with a [`Candidate`]. `true` converts to `Fuse`, and `false` to `Skip`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fusion {
    /// Leave the producer outside.
    Skip,
    /// Compute the slice in the loops. Other users keep the producer alive.
    Fuse,
    /// Also gather the slices into new results of the loops, for the users that come after them.
    /// Where the slices overlap or leave gaps, this is the same as `Fuse`.
    FuseAndYield,
}

impl From<bool> for Fusion {
    fn from(fuses: bool) -> Self {
        if fuses { Self::Fuse } else { Self::Skip }
    }
}

/// What [`fuse_producer`] made.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FusedProducer {
    /// The result that was sliced.
    pub original: Value,
    /// The ops that compute the slice now. The only value is the slice.
    pub tiled: Tiled,
    /// The iterations of the producer that they run.
    pub tile: Tile,
}

/// Tiles `op`, replaces it, and fuses the producers of its operands, theirs, and so on, as far as
/// `decide` says. A producer that cannot be fused stays outside.
///
/// A producer is fused once for each slice of it. After 16,384 repeats this is an error, and leaves
/// the loops as far as they got, which compute the same.
pub fn tile_and_fuse<Decision: Into<Fusion>>(
    cx: &mut Rewriter,
    op: TilingInterface,
    options: &Options,
    mut decide: impl FnMut(&Context, &Candidate) -> Decision,
) -> Result<Tiling, Refused> {
    if op.results(cx).is_empty() {
        return Err(Refused::op(cx, op, "has no results, and only ops on tensors can be fused"));
    }
    let mut tiling = build_tiling(cx, op, options)?;
    let mut originals = vec![*op];
    // Each original result that the loops give, with its position among their results.
    let mut yielded: Vec<_> = op.results(cx).iter().copied().zip(0..).collect();
    let mut pending = Pending::default();
    if !tiling.loops.is_empty() {
        pending.add(cx, &tiling.slices, options);
    }
    let (mut repeats, mut excess) = (Repeats::default(), None);
    while let Some(slice) = pending.next(cx) {
        let (producer, carrier) = origin(cx, slice, &tiling.loops);
        let Some(original) = producer.defining_op(cx) else { continue };
        let (fused, loops) = (&originals[..], &tiling.loops[..]);
        let candidate =
            Candidate { slice, producer, is_destination: carrier.is_some(), fused, loops };
        let decision = decide(cx, &candidate).into();
        if decision == Fusion::Skip {
            continue;
        }
        let Ok(mut done) = fuse_producer(cx, slice, &tiling.loops) else { continue };
        if decision == Fusion::FuseAndYield
            && let Ok(first) = yield_results(cx, &mut done, &mut tiling.loops)
        {
            yielded.extend(original.results(cx).iter().copied().zip(first..));
        }
        match repeats.add(cx, original) {
            Ok(is_new) => originals.extend(is_new.then_some(original)),
            Err(refusal) => {
                // The loops must still take the place of what they compute.
                excess = Some(refusal);
                break;
            }
        }
        tiling.fused.extend(done.tiled.ops.last());
        pending.add(cx, &done.tiled.slices, options);
    }

    if let Some(outermost) = tiling.loops.first() {
        tiling.results = outermost.results(cx).to_vec();
    }
    replace_originals(cx, &tiling, &originals, &yielded);
    tiling.results.truncate(yielded.iter().take_while(|(old, _)| !old.is_live(cx)).count());
    tiling.slices.retain(|slice| slice.is_live(cx) && slice.is_used(cx));
    tiling.fused.retain(|op| op.is_live(cx));
    excess.map_or(Ok(tiling), Err)
}

fn replace_originals(
    cx: &mut Rewriter,
    tiling: &Tiling,
    originals: &[Op],
    yielded: &[(Value, usize)],
) {
    let count = originals[0].results(cx).len();
    cx.replace_op_with(originals[0], &tiling.results[..count]);
    for &(old, position) in &yielded[count..] {
        let outermost = *tiling.loops[0];
        let comes_later = |cx: &Context, at: Use| {
            let beside = outermost.parent_block(cx).and_then(|own| own.ancestor_of(cx, at.op()));
            beside.is_some_and(|user| outermost.is_before(cx, user))
        };
        cx.replace_uses_if(old, tiling.results[position], comes_later);
    }
    for &producer in &originals[1..] {
        if producer.is_live(cx) && producer.is_trivially_dead(cx) {
            cx.erase_op(producer);
        }
    }
}

/// The slices that are yet to be looked at, oldest first.
#[derive(Default)]
struct Pending(VecDeque<Op>);

impl Pending {
    fn add(&mut self, cx: &mut Rewriter, slices: &[Op], options: &Options) {
        self.0.extend(slices);
        if let Some(patterns) = &options.cleanup {
            // Patterns that do not settle leave valid IR, and fusion goes on with that.
            _ = cx.with_listener(self, |cx| cx.converge_ops(slices, patterns));
        }
    }

    fn next(&mut self, cx: &Context) -> Option<ExtractSliceOp> {
        let live = std::iter::from_fn(|| self.0.pop_front()).filter(|op| op.is_live(cx));
        live.filter(|op| op.is_used(cx)).find_map(|op| op.cast(cx))
    }
}

impl Listener for Pending {
    fn notify(&mut self, _: &Context, edit: Edit) {
        if let Edit::OpInserted(op) = edit {
            self.0.push_back(op);
        }
    }
}

/// What `slice` is a slice of, outside the loops. If all of them carry it, also its position among
/// the inits of the outermost.
fn origin(
    cx: &Context,
    slice: ExtractSliceOp,
    loops: &[LoopLikeOpInterface],
) -> (Value, Option<usize>) {
    let (mut source, mut position) = (slice.source(cx), None);
    for looping in loops.iter().rev() {
        position = looping.iteration_arguments(cx).iter().position(|&own| own == source);
        match position {
            Some(position) => source = looping.inits(cx)[position],
            None => return (slice.source(cx), None),
        }
    }
    (source, position)
}

/// Makes the users of `slice` use an op that computes just that slice. `loops` are those around it,
/// outermost first. The slice is left unused.
pub fn fuse_producer(
    cx: &mut Rewriter,
    slice: ExtractSliceOp,
    loops: &[LoopLikeOpInterface],
) -> Result<FusedProducer, Refused> {
    let (original, carrier) = origin(cx, slice, loops);
    let producer = original.defining_op(cx).and_then(|op| op.cast::<TilingInterface>(cx));
    let producer = producer.ok_or_else(|| Refused::op(cx, slice, "has no producer to tile"))?;
    let result = original.index(cx);
    let mut inits: Vec<_> =
        tensor_inits(cx, *producer).into_iter().map(|at| producer.operands(cx)[at]).collect();
    let mut new_start = None;
    if let Some(position) = carrier {
        ensure_met_once(cx, loops, slice)?;
        new_start =
            inits.get_mut(result).map(|init| (position, std::mem::replace(init, slice.source(cx))));
    }
    let (tiled, tile) = tile_for_slice(cx, producer, result, slice, &inits)?;
    cx.replace_uses(slice.result(cx), tiled.values[0]);
    if let Some((position, init)) = new_start {
        set_init(cx, loops[0], position, init);
    }
    Ok(FusedProducer { original, tiled, tile })
}

pub(super) fn set_init(
    cx: &mut Rewriter,
    looping: LoopLikeOpInterface,
    position: usize,
    new: Value,
) {
    let first = looping.operands(cx).len() - looping.inits(cx).len();
    cx.set_operand(looping, first + position, new);
}

/// Refuses a slice of a carried tensor unless the iterations meet each element once.
pub(super) fn ensure_met_once(
    cx: &Context,
    loops: &[LoopLikeOpInterface],
    slice: ExtractSliceOp,
) -> Result<(), Refused> {
    let part = dense_part(cx, slice)?;
    match coverage(cx, loops, &part, slice.source(cx)) {
        Coverage::Once | Coverage::Undefined => Ok(()),
        Coverage::Repeated => {
            Err(Refused::op(cx, slice, "takes what an earlier iteration has written"))
        }
        Coverage::Partial | Coverage::Uneven => {
            Err(Refused::op(cx, slice, "never takes some of the elements"))
        }
    }
}

fn dense_part(cx: &Context, slice: ExtractSliceOp) -> Result<Tile, Refused> {
    Tile::of_slice(cx, slice).ok_or_else(|| Refused::op(cx, slice, "has a stride other than 1"))
}

/// Builds, before `slice`, the ops that compute it as a part of a result of `producer`. They write
/// into slices of `inits`.
pub(super) fn tile_for_slice(
    cx: &mut Rewriter,
    producer: TilingInterface,
    result: usize,
    slice: ExtractSliceOp,
    inits: &[Value],
) -> Result<(Tiled, Tile), Refused> {
    let part = dense_part(cx, slice)?;
    ensure_movable(cx, *producer)?;
    let build = |cx: &mut Rewriter, copy: TilingInterface| {
        let tile = copy.tile_of_result(cx, result, &part)?;
        let mut tiled = copy.build_tile(cx, &tile)?;
        tiled.values = vec![as_slice(cx, tiled.values[result], slice, &part)];
        Ok((tiled, tile))
    };
    cx.at(InsertPoint::Before(*slice), |cx| {
        cx.tentatively(|cx| with_inits(cx, producer, inits, build))
    })
}

/// Refuses an op that would do something else if it ran elsewhere, or more often.
pub(super) fn ensure_movable(cx: &Context, op: Op) -> Result<(), Refused> {
    match op.is_effect_free(cx) {
        true => Ok(()),
        false => Err(Refused::op(cx, op, "may read or write memory, so it must stay where it is")),
    }
}

/// Gives `value`, which holds the elements of `part`, the type of `slice`.
fn as_slice(cx: &mut Rewriter, mut value: Value, slice: ExtractSliceOp, part: &Tile) -> Value {
    let shape = shape_of(cx, slice.result(cx)).to_vec();
    if shape.len() != part.rank() {
        let all = Tile::whole(part.sizes.clone());
        value = ExtractSliceOp::create_as(cx, &shape, value, &all).result(cx);
    }
    // A user of the slice may rely on its type, but is as content with one that says more.
    let knows_less = |(&own, &wanted): (&i64, &i64)| own != wanted;
    if shape_of(cx, value).iter().zip(&shape).any(knows_less) {
        value = CastOp::create_if_needed(cx, value, slice.result(cx).ty(cx));
    }
    value
}

/// Makes the loops gather all results of a fused producer, and returns the position of the first
/// among their results.
fn yield_results(
    cx: &mut Rewriter,
    fused: &mut FusedProducer,
    loops: &mut [LoopLikeOpInterface],
) -> Result<usize, Refused> {
    let producer = fused.original.defining_op(cx).and_then(|op| op.cast::<TilingInterface>(cx));
    let (producer, tiled) = (producer.expect("it was tiled"), fused.tiled.ops[0]);
    let innermost = loops[loops.len() - 1];
    let is_outside = |op: Op| !loops[0].contains(cx, op);
    if tiled.parent_op(cx) != Some(*innermost) || !is_outside(*producer) {
        return Err(Refused::op(cx, tiled, "does not run once in each iteration"));
    }
    let (parts, inits) = cx.tentatively(|cx| {
        let mut parts = Vec::new();
        for (position, whole) in producer.results(cx).to_vec().into_iter().enumerate() {
            let part = cx.at(InsertPoint::Before(tiled), |cx| {
                producer.result_part(cx, position, &fused.tile)
            })?;
            let is_own_result = tiled.results(cx).get(position).is_some_and(|own| {
                (tiled.results(cx).len() > 1 || fused.tiled.values.contains(own))
                    && own.ty(cx).shape(cx) == Some(&odsgen_runtime::Index::split(&part.sizes).0)
            });
            if !is_own_result || coverage(cx, loops, &part, whole) != Coverage::Once {
                return Err(Refused::op(cx, producer, "is not computed exactly once by the loops"));
            }
            parts.push(part);
        }
        Ok((parts, shapes::destinations(cx, producer)?))
    })?;
    let first_result = loops[0].results(cx).len();
    fused.tiled.slices.extend(gather(cx, loops, tiled, &inits, &parts)?);
    Ok(first_result)
}

/// Makes the loops carry `inits`, and `tiled` write each result to its part of one. Returns the new
/// slices that are its inits.
pub(super) fn gather(
    cx: &mut Rewriter,
    loops: &mut [LoopLikeOpInterface],
    tiled: Op,
    inits: &[Value],
    parts: &[Tile],
) -> Result<Vec<Op>, Refused> {
    let first = carry_more(cx, loops, inits)?;
    let innermost = loops[loops.len() - 1];
    let mut slices = Vec::new();
    for (position, operand) in tensor_inits(cx, tiled).into_iter().enumerate() {
        let carried = innermost.iteration_arguments(cx)[first + position];
        let shape = shape_of(cx, tiled.operands(cx)[operand]).to_vec();
        let slice = cx.at(InsertPoint::Before(tiled), |cx| {
            ExtractSliceOp::create_as(cx, &shape, carried, &parts[position])
        });
        cx.set_operand(tiled, operand, slice.result(cx));
        slices.push(*slice);
    }
    for (position, part) in parts.iter().enumerate() {
        write_back(cx, innermost, first + position, tiled.results(cx)[position], part);
    }
    Ok(slices)
}
