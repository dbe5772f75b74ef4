//! The ops that tile.

use odsgen_runtime::Index;
use odsgen_runtime::interfaces::LoopLikeOpInterface;
use odsgen_runtime::prelude::*;

use super::*;
use crate::dialects::arith::{ConstantOp, MulIOp};
use crate::extensions::transform::{mixed_sizes, packed_sizes};
use crate::interfaces::{PartialReductionOpInterface, TilingInterface};
use crate::transforms::tiling::{self, Options, PartialTiling};

const VSCALE: &str = "vector.vscale";

pub(super) fn tileable(cx: &Reader, target: Op) -> Outcome<TilingInterface> {
    target.cast(cx).ok_or_else(|| {
        let failure = cx.silenceable("only ops implementing TilingInterface are supported");
        failure.note(target.location(cx), "target op")
    })
}

/// A list of positions. A negative entry becomes one that no list has.
pub(super) fn positions(list: &[i64]) -> Vec<usize> {
    list.iter().map(|&entry| usize::try_from(entry).unwrap_or(usize::MAX)).collect()
}

/// Adds the loops for one target to the results, which have one list for each size but 0.
pub(super) fn add_loops(results: &mut [Vec<Op>], loops: &[LoopLikeOpInterface]) {
    results.iter_mut().zip(loops).for_each(|(all, &own)| all.push(*own));
}

impl Apply for TileUsingForOp {
    fn apply(self, cx: &mut Rewriter) -> Outcome<TileUsingForResults> {
        let targets = cx.ops(self.target(cx));
        let is_scalable = self.scalable_sizes(cx).to_vec();
        if is_scalable.contains(&true) && cx.registry().op(VSCALE).is_none() {
            return Err(cx.hand_over("scalable sizes without the vector dialect"));
        }
        let mut lists = Vec::new();
        for entry in Index::join(self.static_sizes(cx), self.dynamic_sizes(cx)) {
            lists.push(match entry.value() {
                Some(handle) => one_for_each(cx, handle, targets.len())?,
                None => vec![entry; targets.len()],
            });
        }
        let mut results = TileUsingForResults {
            tiled_linalg_op: vec![],
            loops: vec![vec![]; self.loops(cx).len()],
        };
        for (number, target) in targets.into_iter().enumerate() {
            let op = tileable(cx, target)?;
            let (found, most) = (lists.len(), op.loop_kinds(cx).len());
            if found > most {
                let why = format!("too many tiles provided, expected at most {most} found {found}");
                return Err(cx.silenceable(why).note(target.location(cx), "target op"));
            }
            let scaled = lists.iter().zip(&is_scalable).filter(|(_, scales)| **scales);
            let mut factors = scaled.filter_map(|(list, _)| list[number].constant(cx));
            if let Some(factor) = factors.find(|factor| !(0..=i32::MAX.into()).contains(factor)) {
                let why = format_args!("cannot have the scalable tile size {factor}");
                return Err(Refused::op(cx, target, why).into());
            }
            let tiled = cx.tentatively(|cx| {
                cx.set_insertion_point(InsertPoint::Before(target));
                let size = |(list, &scales): (&Vec<Index>, &bool)| match scales {
                    true if !list[number].is(cx, 0) => times_vscale(cx, list[number]),
                    _ => list[number],
                };
                let options = Options::with_sizes(lists.iter().zip(&is_scalable).map(size));
                tiling::tile(cx, op, &options.interchanged(positions(self.interchange(cx))))
            })?;
            results.tiled_linalg_op.push(tiled.op);
            add_loops(&mut results.loops, &tiled.loops);
        }
        Ok(results)
    }
}

/// The sizes of a handle that has one for each target.
fn one_for_each(cx: &Reader, handle: Value, targets: usize) -> Outcome<Vec<Index>> {
    let payload = cx.payload(handle);
    let (what, note) = match payload {
        _ if payload.len() == targets => return packed_sizes(cx, handle),
        Payload::Params(_) => ("parameter values", "for this parameter"),
        _ => ("dynamic size-producing operations", "for this handle"),
    };
    let why = format!("expected as many {what} ({}) as target ops ({targets})", payload.len());
    Err(cx.silenceable(why).note(handle.location(cx), note))
}

fn times_vscale(cx: &mut Rewriter, size: Index) -> Index {
    let size = ConstantOp::materialize(cx, size);
    let mut state = OpState::new(cx, VSCALE);
    let scale = cx.create(state.results(&[size.ty(cx)])).results(cx)[0];
    MulIOp::builder(size, scale).build(cx).result(cx).into()
}

impl Apply for TileUsingForallOp {
    fn apply(self, cx: &mut Rewriter) -> Outcome<TileUsingForallResults> {
        let list = |packed: Option<Value>, fixed, handles| match packed {
            Some(packed) => packed_sizes(cx, packed),
            None => mixed_sizes(cx, fixed, handles),
        };
        let threads =
            list(self.packed_num_threads(cx), self.static_num_threads(cx), self.num_threads(cx))?;
        let sizes =
            list(self.packed_tile_sizes(cx), self.static_tile_sizes(cx), self.tile_sizes(cx))?;
        let options = match threads.is_empty() {
            true => Options::with_sizes(sizes).in_parallel(),
            false => Options::with_thread_counts(threads),
        };
        let options = options.mapped(self.mapping_attr(cx));

        let mut results = TileUsingForallResults { tiled_op: vec![], forall_op: vec![] };
        for target in cx.ops(self.target(cx)) {
            let op = target.cast(cx).ok_or_else(|| {
                let failure = cx.silenceable("only TilingInterface ops are supported");
                failure.note(target.location(cx), "target op")
            })?;
            let tiled = tiling::tile(cx, op, &options)?;
            results.tiled_op.push(tiled.op);
            if let Some(forall) = tiled.loops.first().and_then(|own| own.cast(cx)) {
                results.forall_op.push(*tiling::normalize_forall(cx, forall));
            }
        }
        Ok(results)
    }
}

/// What both ops that tile a reduction give.
struct Reductions {
    fills: Vec<Vec<Op>>,
    parts: Vec<Op>,
    merges: Vec<Op>,
    loops: Vec<Op>,
}

/// `message` is what `transform` says of a
/// failure.
fn tile_reductions(
    cx: &mut Rewriter,
    transform: Op,
    options: &Options,
    split: &[i64],
    message: &str,
) -> Outcome<Reductions> {
    let fill_count = transform.results(cx).len() - 3;
    let mut all = Reductions {
        fills: vec![vec![]; fill_count],
        parts: vec![],
        merges: vec![],
        loops: vec![],
    };
    for target in cx.ops(transform.operands(cx)[0]) {
        let location = target.location(cx);
        let Some(op) = target.cast::<PartialReductionOpInterface>(cx) else {
            let why = "Operation should implement PartialReductionOpInterface";
            return Err(cx.silenceable_at(location, why));
        };
        // The script lists a fill and a merge for each result, and one handle for the rest.
        let count = target.results(cx).len();
        if fill_count + 1 != 2 * count {
            let why = format!("expected {} results for a target with {count}", 2 * count + 2);
            return Err(cx.silenceable(why).note(location, "target op"));
        }
        let PartialTiling { inits, ops, loops, merges } =
            tiling::tile_reduction(cx, op, options, &positions(split)).map_err(|cause| {
                let at = if options.is_parallel { cx.here() } else { location };
                Failure::from(cause).and(cx.silenceable_at(at, message))
            })?;
        let fills = inits.iter().filter_map(|init| init.defining_op(cx));
        let mut in_order = fills.chain(ops).chain(merges);
        all.fills.iter_mut().for_each(|list| list.extend(in_order.next()));
        all.parts.extend(in_order.next());
        all.merges.extend(in_order);
        all.loops.push(*loops[0]);
    }
    Ok(all)
}

impl Apply for TileReductionUsingForOp {
    fn apply(self, cx: &mut Rewriter) -> Outcome<TileReductionUsingForResults> {
        let (options, split) = (Options::with_sizes(self.tile_sizes(cx)), self.reduction_dims(cx));
        let message = "failed to tile using partial reduction";
        let Reductions { fills, parts, merges, loops } =
            tile_reductions(cx, *self, &options, &split, message)?;
        Ok(TileReductionUsingForResults {
            fill_op: fills,
            split_op: parts,
            combining_op: merges,
            for_op: loops,
        })
    }
}

impl Apply for TileReductionUsingForallOp {
    fn apply(self, cx: &mut Rewriter) -> Outcome<TileReductionUsingForallResults> {
        let options = match self.num_threads(cx) {
            [] => Options::with_sizes(self.tile_sizes(cx)).in_parallel(),
            threads => Options::with_thread_counts(threads),
        };
        let (options, split) = (options.mapped(self.mapping_attr(cx)), self.reduction_dims(cx));
        let Reductions { fills, parts, merges, loops } =
            tile_reductions(cx, *self, &options, &split, "could not tile reduction")?;
        Ok(TileReductionUsingForallResults {
            fill_op: fills,
            split_op: parts,
            combining_op: merges,
            forall_op: loops,
        })
    }
}

impl Apply for ScalarizeOp {
    fn apply(self, cx: &mut Rewriter) -> Outcome<ScalarizeResults> {
        let mut result = Vec::new();
        for target in cx.ops(self.target(cx)) {
            result.push(tiling::scalarize(cx, tileable(cx, target)?)?.op);
        }
        Ok(ScalarizeResults { result })
    }
}

impl Apply for ConvertToLoopsOp {
    fn apply(self, cx: &mut Rewriter) -> Outcome<ConvertToLoopsResults> {
        let mut result = Vec::new();
        for target in cx.ops(self.target(cx)) {
            let op = target.cast(cx).ok_or_else(|| {
                let failure = cx.silenceable("expected the payload to implement TilingInterface");
                failure.note(target.location(cx), "payload op")
            })?;
            result.extend(tiling::lower_to_loops(cx, op)?.into_iter().map(Op::from));
        }
        Ok(ConvertToLoopsResults { result })
    }
}

impl ApplyToOne for InterchangeOp {
    type Target = crate::dialects::linalg::GenericOp;

    fn apply_to_one(self, cx: &mut Rewriter, target: Self::Target) -> Outcome<InterchangeResults> {
        let order = positions(self.iterator_interchange(cx));
        let (found, loops) = (order.len(), target.iterator_types(cx).len());
        if found != 0 && found != loops {
            return Err(cx.silenceable(format_args!(
                "\"iterator_interchange\" has length ({found}) different from the number of loops \
                 in the target operation ({loops})"
            )));
        }
        if found != 0 {
            crate::transforms::interchange(cx, target, &order)?;
        }
        Ok(InterchangeResults { transformed: *target })
    }
}
