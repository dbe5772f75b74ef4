//! The ops that fuse.

use odsgen_runtime::prelude::*;

use super::tiling::{add_loops, positions};
use super::*;
use crate::extensions::transform::mixed_sizes;
use crate::transforms::tiling::{self, Options};
use crate::transforms::{populate_bubble_up_slices, populate_merge_consecutive_slices};

impl FuseOp {
    fn options(self, cx: &Reader) -> Outcome<Options> {
        let sizes = mixed_sizes(cx, self.static_tile_sizes(cx), self.tile_sizes(cx))?;
        let order = mixed_sizes(cx, self.static_tile_interchange(cx), self.tile_interchange(cx))?;
        let order: Option<Vec<_>> = order.iter().map(|entry| entry.constant(cx)).collect();
        let order = order.ok_or_else(|| cx.silenceable("the interchange must be constant"))?;

        let mut options = Options::with_sizes(sizes).interchanged(positions(&order));
        options.is_parallel = self.use_forall(cx);
        if self.apply_cleanup(cx) {
            let mut patterns = Patterns::new();
            patterns.add_canonicalization();
            populate_merge_consecutive_slices(&mut patterns);
            populate_bubble_up_slices(&mut patterns);
            options = options.cleaned_by(patterns);
        }
        Ok(options)
    }
}

impl Apply for FuseOp {
    fn apply(self, cx: &mut Rewriter) -> Outcome<FuseResults> {
        let options = self.options(cx)?;
        let mut results =
            FuseResults { transformed: vec![], loops: vec![vec![]; self.loops(cx).len()] };
        for target in cx.ops(self.target(cx)) {
            // An earlier target may have taken this one in as its producer.
            if !target.is_live(cx) {
                continue;
            }
            let op = target.cast(cx);
            let op = op.ok_or_else(|| cx.definite("only TilingInterface ops are supported"))?;
            let tiled = tiling::tile_and_fuse(cx, op, &options, |_, _| true)?;
            results.transformed.push(tiled.op);
            add_loops(&mut results.loops, &tiled.loops);
        }
        Ok(results)
    }
}

impl Apply for FuseIntoContainingOp {
    fn apply(self, cx: &mut Rewriter) -> Outcome<FuseIntoContainingResults> {
        let containers = cx.ops(self.containing_op(cx));
        let [mut container] = containers[..] else {
            let count = containers.len();
            let why = format_args!("requires exactly one containing_op handle (got {count})");
            return Err(cx.definite(why));
        };
        let mut remaining = cx.ops(self.producer_op(cx));
        let mut seen = std::collections::HashSet::new();
        remaining.retain(|&producer| seen.insert(producer));

        let mut fused_op = Vec::new();
        while !remaining.is_empty() {
            let Some(producer) = next_producer(cx, &mut remaining, container) else {
                let failure = cx.silenceable("could not find next producer to fuse into container");
                return Err(failure.note(container.location(cx), "containing op"));
            };
            let fused = tiling::fuse_into(cx, producer, container).map_err(|cause| {
                let (what, into) = (producer.name(cx), container.name(cx));
                cause.at_step(
                    producer.location(cx),
                    format_args!("could not fuse {what} into {into}"),
                )
            })?;
            fused_op.extend(fused.ops);
            container = fused.container;
        }
        Ok(FuseIntoContainingResults { fused_op, new_containing_op: vec![container] })
    }
}

/// The first that has a use in `container`. It leaves the list with its last use there.
fn next_producer(cx: &Context, remaining: &mut Vec<Op>, container: Op) -> Option<Op> {
    let uses =
        |producer: &Op| producer.users(cx).filter(|&user| container.contains(cx, user)).count();
    let position = remaining.iter().position(|producer| uses(producer) > 0)?;
    let is_last = uses(&remaining[position]) == 1;
    Some(if is_last { remaining.remove(position) } else { remaining[position] })
}
