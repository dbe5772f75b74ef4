//! What the IR keeps so as to answer at once agrees with a search, after any edits.

use fastrand::Rng;
use odsgen_runtime::prelude::*;
use odsgen_runtime::{Registry, text};

use crate::listener::{START, edit_at_random};

fn context() -> Context {
    let mut cx = Context::new(Registry::new());
    cx.allow_unregistered_dialects(true);
    cx
}

fn assert_ordered(cx: &Context, block: Block) {
    let ops: Vec<_> = block.ops(cx).collect();
    for pair in ops.windows(2) {
        assert!(pair[0].is_before(cx, pair[1]) && !pair[1].is_before(cx, pair[0]));
    }
}

#[test]
fn positions_and_incoming_edges() {
    for seed in 0..100 {
        let (mut cx, mut random) = (context(), Rng::with_seed(seed));
        let mut roots = vec![text::parse(&mut cx, "start", START).unwrap()];
        let cx = &mut Rewriter::new(&mut cx);
        for _ in 0..60 {
            edit_at_random(cx, &mut random, &mut roots);
            let ops: Vec<_> = roots[0].walk(cx).collect();
            let regions = ops.iter().flat_map(|op| op.regions(cx));
            for (index, &block) in regions.flat_map(|region| region.blocks(cx).iter().enumerate()) {
                assert_eq!(block.index(cx), index, "seed {seed}");
                assert_ordered(cx, block);
                let edges = block.incoming_edges(cx).filter(|(op, _)| ops.contains(op));
                let are_true = edges.map(|(op, at)| assert_eq!(op.successors(cx)[at], block));
                let beside =
                    ops.iter().filter(|op| op.parent_region(cx) == block.parent_region(cx));
                let branches = beside.flat_map(|op| op.successors(cx));
                let count = branches.filter(|&&target| target == block).count();
                assert_eq!(are_true.count(), count, "seed {seed}");
            }
        }
    }
}

#[test]
fn order_where_ops_crowd_in() {
    let mut cx = context();
    let module = text::parse(&mut cx, "start", START).unwrap();
    let cx = &mut Rewriter::new(&mut cx);
    let (mut latest, mut random) = (module.walk(cx).nth(1).unwrap(), Rng::with_seed(1));
    for _ in 0..1000 {
        let beside = if random.bool() { InsertPoint::Before } else { InsertPoint::After };
        cx.set_insertion_point(beside(latest));
        let mut state = OpState::new(cx, "my.new");
        latest = cx.create(&mut state);
        assert_ordered(cx, latest.parent_block(cx).unwrap());
    }
}
