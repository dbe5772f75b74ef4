//! Whether the slices that the iterations of a nest address make up a whole tensor.
//!
//! Some fusions rest on that. A producer may fill a loop's init piece by piece only if each piece
//! is filled once. A consumer may work on what the loop writes only if the loop writes it all.
//!
//! A slice that stays in place while a loop runs is met again in its next iteration. Beyond that,
//! where the bounds, offsets and sizes follow from constants, the slices are listed and compared.
//! What is only known at run time is taken to be a tiling, as the script says.

use std::collections::{BTreeSet, HashMap};

use odsgen_runtime::interfaces::LoopLikeOpInterface;
use odsgen_runtime::prelude::*;
use odsgen_runtime::{DYNAMIC, Index};

use crate::dialects::affine::{AffineApplyOp, AffineMaxOp, AffineMinOp};
use crate::dialects::arith::{AddIOp, MulIOp, SubIOp};
use crate::dialects::models::counters;
use crate::dialects::scf::ForallOp;
use crate::interfaces::Tile;

/// The slices along one dimension are listed only if there are at most this many.
const MAX_LISTED: usize = 4096;

/// How many ops up the graph an offset or a size is followed.
const MAX_DEPTH: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Coverage {
    /// Nothing shows that an element is left out or met twice.
    Once,
    /// Some elements are met more than once, but none is left out.
    Repeated,
    /// Some elements are left out, but none is met twice.
    Partial,
    /// Some elements are left out, and others are met more than once.
    Uneven,
    /// A slice reaches outside the tensor, or parallel iterations meet on a part of theirs. Where
    /// the slices are written, the program has no meaning to keep.
    Undefined,
}

impl Coverage {
    fn of(has_gap: bool, repeats: bool) -> Self {
        match (has_gap, repeats) {
            (false, false) => Self::Once,
            (false, true) => Self::Repeated,
            (true, false) => Self::Partial,
            (true, true) => Self::Uneven,
        }
    }

    pub(super) fn has_gap(self) -> bool {
        matches!(self, Self::Partial | Self::Uneven)
    }

    pub(super) fn repeats(self) -> bool {
        matches!(self, Self::Repeated | Self::Uneven)
    }
}

/// What the listed slices show of one dimension.
struct Listed {
    coverage: Coverage,
    /// The positions of the counters that move the slice.
    movers: BTreeSet<usize>,
}

struct Counter {
    value: Value,
    /// Its values, if they are known and few.
    range: Option<Vec<i64>>,
    is_parallel: bool,
}

pub(super) fn coverage(
    cx: &Context,
    loops: &[LoopLikeOpInterface],
    part: &Tile,
    whole: Value,
) -> Coverage {
    let counters: Vec<_> = loops.iter().flat_map(|&own| counters_of(cx, own)).collect();
    let runs_once = |at: usize| counters[at].range.as_ref().is_some_and(|own| own.len() == 1);
    let mut idle: BTreeSet<_> = (0..counters.len()).filter(|&at| !runs_once(at)).collect();
    let shape = whole.ty(cx).shape(cx).unwrap_or_default();
    let mut listed = Vec::new();
    for (dimension, &extent) in shape.iter().enumerate().take(part.rank()) {
        let (offset, size) = (part.offsets[dimension], part.sizes[dimension]);
        let used: Vec<_> =
            (0..counters.len()).filter(|&at| depends_on(cx, offset, counters[at].value)).collect();
        idle.retain(|at| !used.contains(at));
        let movers = used.iter().copied().filter(|&at| !runs_once(at)).collect();
        let used: Vec<_> = used.into_iter().map(|at| &counters[at]).collect();
        let coverage = along(cx, &used, offset, size, extent);
        listed.extend(coverage.map(|coverage| Listed { coverage, movers }));
    }
    if listed.iter().any(|own| own.coverage == Coverage::Undefined) {
        return Coverage::Undefined;
    }
    let has_gap = listed.iter().any(|own| own.coverage.has_gap()) || is_diagonal(&listed);
    let repeats = listed.iter().any(|own| own.coverage.repeats()) || !idle.is_empty();
    Coverage::of(has_gap, repeats)
}

/// Whether the place of a slice in one dimension fixes its place in another, as in `[%i, %i]`. Each
/// dimension may then be covered, but the tensor is not.
fn is_diagonal(listed: &[Listed]) -> bool {
    let fixes = |leader: &Listed, follower: &Listed| {
        let follows = !follower.movers.is_empty() && follower.movers.is_subset(&leader.movers);
        leader.coverage == Coverage::Once && follows
    };
    listed.iter().enumerate().any(|(at, first)| {
        listed[at + 1..].iter().any(|second| fixes(first, second) || fixes(second, first))
    })
}

fn counters_of(cx: &Context, looping: LoopLikeOpInterface) -> Vec<Counter> {
    let known = counters(cx, *looping);
    let range = |position: usize| {
        let [lower, upper, step] = known.get(position)?.1.map(|bound| bound.constant(cx));
        let step = usize::try_from(step?).ok().filter(|&step| step > 0)?;
        let values: Vec<_> = (lower?..upper?).step_by(step).take(MAX_LISTED + 1).collect();
        (values.len() <= MAX_LISTED).then_some(values)
    };
    let is_parallel = looping.is::<ForallOp>(cx);
    let all = looping.induction_variables(cx).iter().enumerate();
    all.map(|(position, &value)| Counter { value, range: range(position), is_parallel }).collect()
}

fn depends_on(cx: &Context, index: Index, counter: Value) -> bool {
    let Some(value) = index.value() else { return false };
    let Some(op) = value.defining_op(cx) else { return value == counter };
    let Some(body) = counter.parent_block(cx) else { return false };
    let feeding = op.backward_slice(cx, |other| body.ancestor_of(cx, other).is_some());
    feeding.iter().chain([&op]).any(|op| op.captured_values(cx).contains(&counter))
}

/// Lists the slices along one dimension, if they are known.
fn along(
    cx: &Context,
    counters: &[&Counter],
    offset: Index,
    size: Index,
    extent: i64,
) -> Option<Coverage> {
    let mut points = vec![HashMap::new()];
    for counter in counters {
        let range = counter.range.as_ref().filter(|own| own.len() * points.len() <= MAX_LISTED)?;
        let with = |point: &HashMap<Value, i64>, number| {
            point.iter().map(|(&key, &own)| (key, own)).chain([(counter.value, number)]).collect()
        };
        let grid = points.iter().flat_map(|point| range.iter().map(move |&one| with(point, one)));
        points = grid.collect();
    }
    let mut spans = BTreeSet::new();
    let mut is_repeated = false;
    for point in &points {
        let [start, length] = [offset, size].map(|index| evaluate(cx, index, point, MAX_DEPTH));
        if length? > 0 {
            is_repeated |= !spans.insert((start?, start?.checked_add(length?)?));
        }
    }

    let (mut reached, mut has_gap) = (0, false);
    for (start, end) in spans {
        let overlaps_in_parallel = start < reached && counters.iter().all(|own| own.is_parallel);
        if overlaps_in_parallel || start < 0 || (extent != DYNAMIC && end > extent) {
            return Some(Coverage::Undefined);
        }
        has_gap |= start > reached;
        is_repeated |= start < reached;
        reached = reached.max(end);
    }
    let stops_short = extent != DYNAMIC && reached < extent;
    Some(Coverage::of(has_gap || stops_short, is_repeated))
}

fn evaluate(cx: &Context, index: Index, point: &HashMap<Value, i64>, depth: usize) -> Option<i64> {
    let value = match index.folded(cx) {
        Index::Static(number) => return Some(number),
        Index::Dynamic(value) => value,
    };
    let Some(op) = value.defining_op(cx) else { return point.get(&value).copied() };
    let deeper = depth.checked_sub(1)?;
    let operands = op.operands(cx).iter().map(|own| evaluate(cx, own.into(), point, deeper));
    let operands = operands.collect::<Option<Vec<_>>>()?;
    let results = || op.attr(cx, "map")?.as_affine_map(cx)?.evaluate(&operands);
    match op.name(cx) {
        AffineApplyOp::NAME | AffineMinOp::NAME => results()?.into_iter().min(),
        AffineMaxOp::NAME => results()?.into_iter().max(),
        AddIOp::NAME => operands[0].checked_add(operands[1]),
        SubIOp::NAME => operands[0].checked_sub(operands[1]),
        MulIOp::NAME => operands[0].checked_mul(operands[1]),
        _ => None,
    }
}
