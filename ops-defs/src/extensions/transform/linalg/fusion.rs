//! The ops that fuse.

use std::collections::BTreeMap;

use odsgen_runtime::prelude::*;
use rustc_hash::FxHashMap;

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
        let mut producers = Producers::new(cx.ops(self.producer_op(cx)));
        let (mut fused_op, mut repeats) = (Vec::new(), tiling::Repeats::default());
        while !producers.remaining.is_empty() {
            let Some(producer) = producers.next(cx, container) else {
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
            repeats.add(cx, producer)?;
            fused_op.extend(fused.ops);
            container = fused.container;
        }
        Ok(FuseIntoContainingResults { fused_op, new_containing_op: vec![container] })
    }
}

/// The ops that are yet to be fused into a container.
struct Producers {
    /// Each with its position in the handle.
    remaining: FxHashMap<Op, usize>,
    /// Those that may have a use in the container, first position first.
    hopeful: BTreeMap<usize, Op>,
}

impl Producers {
    fn new(ops: Vec<Op>) -> Self {
        // Of a repeated op, the first position counts.
        let remaining = ops.into_iter().enumerate().rev().map(|(at, op)| (op, at)).collect();
        Self { remaining, hopeful: BTreeMap::new() }
    }

    /// The first that has a use in `container`. It is done with its last use there.
    fn next(&mut self, cx: &Context, container: Op) -> Option<Op> {
        let (producer, is_last) = self.next_hopeful(cx, container).or_else(|| {
            self.hopeful = self.remaining.iter().map(|(&op, &at)| (at, op)).collect();
            self.next_hopeful(cx, container)
        })?;
        if is_last {
            self.remaining.remove(&producer);
        }
        // Fusing it brings its own uses into the container.
        let used = producer.walk(cx).flat_map(|op| op.operands(cx));
        for op in used.filter_map(|value| value.defining_op(cx)).chain([producer]) {
            self.hopeful.extend(self.remaining.get(&op).map(|&at| (at, op)));
        }
        Some(producer)
    }

    /// Also says whether it has only one use there.
    fn next_hopeful(&mut self, cx: &Context, container: Op) -> Option<(Op, bool)> {
        loop {
            let (_, producer) = self.hopeful.pop_first()?;
            // The handle may hold the container, which fusion replaces, or an op in it.
            if !producer.is_live(cx) {
                continue;
            }
            let inside = producer.users(cx).filter(|&user| container.contains(cx, user));
            if let uses @ 1.. = inside.take(2).count() {
                return Some((producer, uses == 1));
            }
        }
    }
}
