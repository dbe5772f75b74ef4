//! The ops that split, and those that find where to.

use odsgen_runtime::Index;
use odsgen_runtime::prelude::*;
use odsgen_runtime::transform::HandleKind;

use super::tiling::tileable;
use super::*;
use crate::dialects::linalg::LinalgOp;
use crate::extensions::transform::packed_sizes;
use crate::interfaces::TilingInterface;
use crate::transforms::tiling::{self, Chunk, TwoSizes};

/// The structured op `target`, which must have a loop at `dimension`.
fn with_loop(cx: &Reader, target: Op, dimension: i64) -> Outcome<(TilingInterface, usize)> {
    let failure =
        |why: &dyn std::fmt::Display| cx.silenceable(why).note(target.location(cx), "target op");
    let op = target.cast::<TilingInterface>(cx);
    let op = op.ok_or_else(|| failure(&"only applies to structured ops"))?;
    match usize::try_from(dimension).ok().filter(|&at| at < op.loop_kinds(cx).len()) {
        Some(position) => Ok((op, position)),
        None => Err(failure(&format_args!("dimension {dimension} does not exist in target op"))),
    }
}

impl SplitOp {
    /// One for each target, or with `multiway` for each cut of the only target.
    fn chunk_sizes(self, cx: &Reader, targets: usize) -> Outcome<Vec<Index>> {
        let Some(handle) = self.dynamic_chunk_sizes(cx) else {
            return Ok(vec![self.static_chunk_sizes(cx).into(); targets]);
        };
        let is_index = |op: &Op| matches!(op.results(cx), [only] if only.ty(cx).is_index(cx));
        if let Some(op) = cx.ops(handle).into_iter().find(|op| !is_index(op)) {
            let why =
                "expected dynamic split point handle to point to a single-result index-typed op";
            return Err(cx.silenceable(why).note(op.location(cx), "dynamic split point"));
        }
        let sizes = packed_sizes(cx, handle)?;
        if !self.multiway(cx) && sizes.len() != targets {
            return Err(cx.definite(format_args!(
                "expected the dynamic split point handle to point to as many operations ({}) as \
                 the target handle ({targets})",
                sizes.len()
            )));
        }
        Ok(sizes)
    }

    fn split_many_ways(self, cx: &mut Rewriter, target: Op, sizes: &[Index]) -> Outcome<Vec<Op>> {
        let (mut parts, mut rest) = (Vec::new(), Some(target));
        for &size in sizes {
            let Some(whole) = rest else { break };
            let (op, position) = with_loop(cx, whole, self.dimension(cx))?;
            let head;
            (head, rest) = tiling::split(cx, op, position, size)?;
            parts.push(head);
        }
        parts.extend(rest);
        Ok(parts)
    }
}

impl Apply for SplitOp {
    fn apply(self, cx: &mut Rewriter) -> Outcome<SplitResults> {
        let targets = cx.ops(self.target(cx));
        if self.multiway(cx) && targets.len() != 1 {
            return Err(cx.silenceable(format_args!(
                "requires exactly one target when multiway split is enabled (got {})",
                targets.len()
            )));
        }
        let sizes = self.chunk_sizes(cx, targets.len())?;
        if self.multiway(cx) {
            return Ok(SplitResults { split_list: self.split_many_ways(cx, targets[0], &sizes)? });
        }
        let (mut heads, mut tails, mut uncut) = (Vec::new(), Vec::new(), None);
        for (target, size) in targets.into_iter().zip(sizes) {
            let (op, position) = with_loop(cx, target, self.dimension(cx))?;
            let (head, tail) = tiling::split(cx, op, position, size)?;
            heads.push(head);
            tails.extend(tail);
            uncut = uncut.or(tail.is_none().then_some(head));
        }
        if let Some(uncut) = uncut.filter(|_| !tails.is_empty()) {
            let rule =
                "expected splitting to produce the second part of all or none of the targets";
            return Err(cx
                .silenceable("splitting does not produce the second part for a subset of targets")
                .note(cx.here(), rule)
                .note(uncut.location(cx), "first target with no second part"));
        }
        Ok(SplitResults { split_list: [heads, tails].concat() })
    }
}

fn gives_params(cx: &Context, result: Value) -> bool {
    HandleKind::of(cx, result.ty(cx)) == Some(HandleKind::Params)
}

fn static_extent(cx: &Reader, target: Op, position: usize) -> Outcome<i64> {
    let nest = target.cast::<LinalgOp>(cx);
    let extent =
        nest.map(|nest| nest.static_loop_ranges(cx)[position]).filter(|&extent| extent >= 0);
    extent.ok_or_else(|| {
        let why = "cannot compute parametric tile sizes for dynamically shaped payload op";
        cx.silenceable(why).note(target.location(cx), "payload op")
    })
}

fn defining_ops(cx: &Context, values: impl IntoIterator<Item = Value>) -> Payload {
    Payload::Ops(values.into_iter().filter_map(|value| value.defining_op(cx)).collect())
}

fn params(cx: &Context, numbers: impl IntoIterator<Item = i64>) -> Payload {
    Payload::Params(numbers.into_iter().map(|number| cx.i64_attr(number)).collect())
}

impl Apply for MultiTileSizesOp {
    fn apply(self, cx: &mut Rewriter) -> Outcome<MultiTileSizesResults> {
        let (size, divisor) = (self.target_size(cx), self.divisor(cx));
        let (mut known, mut built) = (Vec::new(), Vec::new());
        for target in cx.ops(self.target(cx)) {
            let (op, position) = with_loop(cx, target, self.dimension(cx))?;
            let impossible =
                |cx: &Rewriter| cx.silenceable("failed to compute multi-size tiling sizes");
            if size <= 0 || divisor <= 0 {
                return Err(impossible(cx));
            }
            if gives_params(cx, self.low_size(cx)) {
                let extent = static_extent(cx, target, position)?;
                known.push(
                    TwoSizes::for_extent(extent, size, divisor).ok_or_else(|| impossible(cx))?,
                );
                continue;
            }
            let build = |cx: &mut Rewriter| {
                let extent = op.iteration_domain(cx)[position];
                // There would be no tile to divide the loop among.
                if extent.constant(cx).is_some_and(|extent| extent < divisor) {
                    return Err(impossible(cx));
                }
                Ok(tiling::two_sizes(cx, extent, size, divisor))
            };
            built.push(cx.at(InsertPoint::Before(target), |cx| cx.tentatively(build))?);
        }
        let [low_size, high_size, split_point] = [0, 1, 2].map(|field| match built.is_empty() {
            true => params(cx, known.iter().map(|own| [own.low, own.high, own.split_point][field])),
            false => defining_ops(
                cx,
                built.iter().map(|own| [own.low, own.high, own.split_point][field]),
            ),
        });
        Ok(MultiTileSizesResults { low_size, high_size, split_point })
    }
}

impl Apply for ContinuousTileSizesOp {
    fn apply(self, cx: &mut Rewriter) -> Outcome<ContinuousTileSizesResults> {
        let targets = cx.ops(self.target(cx));
        let [target] = targets[..] else {
            let count = targets.len();
            return Err(cx.silenceable(format_args!("requires exactly one target (got {count})")));
        };
        tileable(cx, target)?;
        let (op, position) = with_loop(cx, target, self.dimension(cx))?;
        let size = self.target_size(cx);
        if size == 0 {
            return Err(cx.silenceable("failed to compute multi-size tiling sizes"));
        }
        if gives_params(cx, self.tile_sizes(cx)) {
            let chunks = Chunk::for_extent(static_extent(cx, target, position)?, size);
            return Ok(ContinuousTileSizesResults {
                tile_sizes: params(cx, chunks.iter().map(|chunk| chunk.tile_size)),
                chunk_sizes: params(cx, chunks.iter().map(|chunk| chunk.extent)),
            });
        }
        let chunks = cx.at(InsertPoint::Before(target), |cx| {
            let extent = op.iteration_domain(cx)[position];
            tiling::continuous_sizes(cx, extent, size)
        });
        Ok(ContinuousTileSizesResults {
            tile_sizes: defining_ops(cx, chunks.iter().map(|chunk| chunk.tile_size)),
            chunk_sizes: defining_ops(cx, chunks.iter().map(|chunk| chunk.extent)),
        })
    }
}
