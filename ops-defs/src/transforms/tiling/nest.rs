//! The loops around a tile, and the tensors that they carry.

use odsgen_runtime::AffineExpr::{Dim, Symbol};
use odsgen_runtime::Index;
use odsgen_runtime::analysis::Dominance;
use odsgen_runtime::interfaces::LoopLikeOpInterface;
use odsgen_runtime::prelude::*;

use super::Options;
use crate::dialects::affine;
use crate::dialects::arith::ConstantOp;
use crate::dialects::scf::{ForOp, ForallOp};
use crate::dialects::tensor::{InsertSliceOp, ParallelInsertSliceOp};
use crate::interfaces::{Refused, Tile, TilingInterface};
use crate::transforms::is_permutation;

/// The options, checked against one op and filled up to its number of loops.
pub(super) struct Plan {
    pub domain: Vec<Index>,
    pub sizes: Vec<Index>,
    /// Empty unless the tiles are counted.
    pub thread_counts: Vec<Index>,
    /// The positions of the loops that are tiled, in the order of the nest.
    pub tiled: Vec<usize>,
    is_parallel: bool,
    mapping: Option<Attr>,
}

/// New loops whose body is yet to be filled.
pub(super) struct Nest {
    pub loops: Vec<LoopLikeOpInterface>,
    /// One for each of [`Plan::tiled`].
    pub counters: Vec<Value>,
}

impl Plan {
    /// Builds the sizes at the insertion point.
    pub fn new(cx: &mut Rewriter, op: TilingInterface, options: &Options) -> Result<Self, Refused> {
        let count = op.loop_kinds(cx).len();
        check(cx, op, options, count)?;
        let filled = |list: &[Index]| -> Vec<Index> {
            (0..count).map(|at| list.get(at).copied().unwrap_or(Index::Static(0))).collect()
        };
        let (domain, mut sizes) = (op.iteration_domain(cx), filled(&options.sizes));
        let mut thread_counts = Vec::new();
        if !options.thread_counts.is_empty() {
            thread_counts = filled(&options.thread_counts);
            for (at, &threads) in thread_counts.iter().enumerate() {
                if !threads.is(cx, 0) {
                    let share = Symbol(0).ceil_div(Symbol(1));
                    sizes[at] = affine::apply(cx, share, (), [domain[at], threads]);
                }
            }
        }
        let deciding = if thread_counts.is_empty() { &sizes } else { &thread_counts };
        let order = options.interchange.iter().copied().chain(options.interchange.len()..count);
        let tiled: Vec<_> = order.filter(|&at| !deciding[at].is(cx, 0)).collect();

        let (is_parallel, mapping) = (options.is_parallel, options.mapping);
        let mapped = mapping.and_then(|mapping| mapping.as_array(cx)).unwrap_or_default();
        let is_mask = |entry: &&Attr| entry.is_opaque(cx) && mapped.len() == tiled.len() + 1;
        let mapped_count = mapped.len() - usize::from(mapped.iter().any(|entry| is_mask(&entry)));
        if is_parallel && !mapped.is_empty() && !tiled.is_empty() && mapped_count != tiled.len() {
            let why = format_args!("gets {} loops, but a mapping for {mapped_count}", tiled.len());
            return Err(Refused::op(cx, op, why));
        }
        Ok(Self { domain, sizes, thread_counts, tiled, is_parallel, mapping })
    }

    /// Builds the loops at the insertion point, and moves that into the innermost. They pass on
    /// what they carry unchanged.
    pub fn build_nest(&self, cx: &mut Rewriter, inits: &[Value]) -> Nest {
        let pick = |list: &[Index]| self.tiled.iter().map(|&at| list[at]).collect::<Vec<_>>();
        let mut loops = Vec::new();
        if self.is_parallel {
            let all = |number: i64| vec![Index::Static(number); self.tiled.len()];
            let (upper, step) = match self.thread_counts.is_empty() {
                true => (pick(&self.domain), pick(&self.sizes)),
                false => (pick(&self.thread_counts), all(1)),
            };
            let [upper, step] = [upper, step].map(|list| static_where_known(cx, list));
            let forall = ForallOp::create(cx, [&all(0), &upper, &step], inits, |_, _, _, _| {});
            if let Some(mapping) = self.mapping.filter(|own| own.as_array(cx) != Some(&[])) {
                cx.set_attr(forall, "mapping", mapping);
            }
            loops.push(enter(cx, *forall));
        } else {
            let lists = [vec![0.into(); self.tiled.len()], pick(&self.domain), pick(&self.sizes)];
            let [lower, upper, step] = lists.map(|list| ConstantOp::materialize_all(cx, list));
            let mut carried = inits.to_vec();
            for at in 0..self.tiled.len() {
                let bounds = [lower[at], upper[at], step[at]];
                let inner = ForOp::create(cx, bounds, &carried, |_, _, carried| carried.to_vec());
                if let Some(&outer) = loops.last() {
                    let results = inner.results(cx).to_vec();
                    cx.set_operands(terminator(cx, outer), &results);
                }
                loops.push(enter(cx, *inner));
                carried = loops[at].iteration_arguments(cx).to_vec();
            }
        }
        let counters = loops.iter().flat_map(|own| own.induction_variables(cx)).copied().collect();
        Nest { loops, counters }
    }

    /// Builds the tile that the counters stand for.
    pub fn build_tile(&self, cx: &mut Rewriter, counters: &[Value]) -> Tile {
        let mut tile = Tile::whole(self.domain.clone());
        for (&at, &counter) in self.tiled.iter().zip(counters) {
            let (extent, size) = (self.domain[at], self.sizes[at]);
            (tile.offsets[at], tile.sizes[at]) = match self.thread_counts.get(at) {
                Some(&threads) => share_of_thread(cx, counter, threads, extent, size),
                None => (counter.into(), bounded_size(cx, counter, extent, size)),
            };
        }
        tile
    }
}

fn static_where_known(cx: &Context, list: Vec<Index>) -> Vec<Index> {
    list.into_iter().map(|index| index.folded(cx)).collect()
}

fn check(
    cx: &Context,
    op: TilingInterface,
    options: &Options,
    count: usize,
) -> Result<(), Refused> {
    let refused = |why: std::fmt::Arguments| Err(Refused::op(cx, op, why));
    for (what, list) in [("tile size", &options.sizes), ("thread count", &options.thread_counts)] {
        let numbers = list.iter().map(|entry| entry.constant(cx));
        if let Some(number) = numbers.flatten().find(|&number| number < 0) {
            return refused(format_args!("cannot have the {what} {number}"));
        }
        list.iter().try_for_each(|&entry| ensure_defined_before(cx, entry, *op))?;
    }
    if !options.thread_counts.is_empty() && !options.is_parallel {
        return refused(format_args!("can have thread counts in an scf.forall only"));
    }
    if !is_permutation(&options.interchange) || options.interchange.len() > count {
        let order = &options.interchange;
        return refused(format_args!("has {count} loops, which {order:?} is no order of"));
    }
    Ok(())
}

pub(super) fn ensure_defined_before(cx: &Context, size: Index, op: Op) -> Result<(), Refused> {
    match size.value().filter(|&value| !Dominance::new().dominates(cx, value, op)) {
        Some(value) => Err(Refused::op(cx, op, "cannot use a size that is not defined before it")
            .note(value.location(cx), "the size")),
        None => Ok(()),
    }
}

/// Sets the insertion point to the end of the body of a new loop.
fn enter(cx: &mut Rewriter, op: Op) -> LoopLikeOpInterface {
    let looping = op.cast(cx).expect("it is a loop");
    cx.set_insertion_point(InsertPoint::Before(terminator(cx, looping)));
    looping
}

pub(super) fn terminator(cx: &Context, looping: LoopLikeOpInterface) -> Op {
    let body = looping.regions(cx)[0].entry(cx);
    body.and_then(|body| body.last_op(cx)).expect("a valid loop has a terminator")
}

/// The size of the tile at `offset`: the last may be partial.
fn bounded_size(cx: &mut Rewriter, offset: Value, extent: Index, size: Index) -> Index {
    let numbers = extent.constant(cx).zip(size.constant(cx));
    if size.is(cx, 1) || numbers.is_some_and(|(extent, size)| extent % size == 0) {
        return size;
    }
    affine::min(cx, &[Symbol(0) - Dim(0), Symbol(1)], [offset], [extent, size])
}

/// The offset and the size of the tile of one thread. The last threads may get less, or nothing.
fn share_of_thread(
    cx: &mut Rewriter,
    thread: Value,
    threads: Index,
    extent: Index,
    share: Index,
) -> (Index, Index) {
    let offset = affine::mul(cx, thread, share);
    let mut size = share;
    let numbers = [threads, extent, share].map(|index| index.constant(cx));
    let left_over = affine::apply(cx, Symbol(1) - Dim(0) * Symbol(0), [threads], [share, extent]);
    if !left_over.is(cx, 0) {
        let rest = affine::apply(cx, Symbol(0) - Dim(0), [offset], [extent]);
        size = affine::lesser(cx, rest, share);
    }
    let all_have_work = match numbers {
        [Some(threads), Some(extent), Some(share)] => share.saturating_mul(threads - 1) < extent,
        _ => false,
    };
    if !all_have_work {
        size = affine::greater(cx, 0, size);
    }
    (offset, size)
}

/// Makes the innermost loop put `value` in the place of `part` of the tensor that it carries at
/// `position`.
pub(super) fn write_back(
    cx: &mut Rewriter,
    innermost: LoopLikeOpInterface,
    position: usize,
    value: Value,
    part: &Tile,
) {
    let carried = innermost.iteration_arguments(cx)[position];
    if let Some(forall) = innermost.cast::<ForallOp>(cx) {
        forall.in_parallel(cx, |cx| ParallelInsertSliceOp::create(cx, value, carried, part));
        return;
    }
    let end = terminator(cx, innermost);
    let updated =
        cx.at(InsertPoint::Before(end), |cx| InsertSliceOp::create(cx, value, carried, part));
    cx.set_operand(end, position, updated.result(cx));
}

/// Makes a nest carry `inits` too, from the outermost loop to the innermost and back. The entries
/// of `loops` are replaced. Returns the position of the first among what the innermost carries.
pub(super) fn carry_more(
    cx: &mut Rewriter,
    loops: &mut [LoopLikeOpInterface],
    inits: &[Value],
) -> Result<usize, Refused> {
    let (mut carried, mut first) = (inits.to_vec(), 0);
    for at in 0..loops.len() {
        first = loops[at].inits(cx).len();
        loops[at] =
            crate::transforms::loops::add_carried_values(cx, loops[at], &carried, |_, same| {
                same.to_vec()
            })?;
        carried = loops[at].iteration_arguments(cx)[first..].to_vec();
        if let Some(outer) = at.checked_sub(1) {
            let end = terminator(cx, loops[outer]);
            let start = end.operands(cx).len() - inits.len();
            for offset in 0..inits.len() {
                cx.set_operand(end, start + offset, loops[at].results(cx)[first + offset]);
            }
        }
    }
    Ok(first)
}
