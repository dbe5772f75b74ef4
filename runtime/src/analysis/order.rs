//! Whether one op always runs before, or after, another.

use std::iter::once;

use rustc_hash::FxHashMap;

use super::Dominance;
use crate::ir::{Block, Context, Op};

/// `inner` or the op around it that is in the region of `outer`, and the blocks of both.
fn side_by_side(cx: &Context, outer: Op, inner: Op) -> Option<(Op, Block, Block)> {
    let region = outer.parent_region(cx);
    let mut outwards = once(inner).chain(inner.ancestors(cx));
    let beside = outwards.find(|op| op.parent_region(cx) == region)?;
    Some((beside, outer.parent_block(cx)?, beside.parent_block(cx)?))
}

impl Dominance {
    /// Whether every path to `second` passes `first`. An op dominates itself and what it holds.
    pub fn op_dominates(&mut self, cx: &Context, first: Op, second: Op) -> bool {
        match side_by_side(cx, first, second) {
            None => first.contains(cx, second),
            Some((beside, own, other)) if own == other => {
                first == beside || first.is_before(cx, beside)
            }
            Some((_, own, other)) => self.block_dominates(cx, own, other),
        }
    }
}

/// Answers questions about post-dominance. It remembers its answers, so make a new one after
/// changing branches.
#[derive(Debug, Default)]
pub struct PostDominance {
    /// For a block: which blocks of its region, by index, have a way out that avoids it.
    avoiding: FxHashMap<Block, Vec<bool>>,
}

impl PostDominance {
    /// An empty cache.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether every path from `earlier` out of their region passes through `later`.
    pub fn block_post_dominates(&mut self, cx: &Context, later: Block, earlier: Block) -> bool {
        if later.parent_region(cx) != earlier.parent_region(cx) {
            return false;
        }
        let avoiding = self.avoiding.entry(later).or_insert_with(|| ways_out_avoiding(cx, later));
        later == earlier || avoiding.get(earlier.index(cx)) == Some(&false)
    }

    /// Whether every path from `earlier` out of the region of `later` passes `later`. An op
    /// post-dominates itself and what it holds.
    pub fn op_post_dominates(&mut self, cx: &Context, later: Op, earlier: Op) -> bool {
        match side_by_side(cx, later, earlier) {
            None => later.contains(cx, earlier),
            Some((beside, own, other)) if own == other => {
                later == beside || beside.is_before(cx, later)
            }
            Some((_, own, other)) => self.block_post_dominates(cx, own, other),
        }
    }
}

/// Searches backwards from the exits of the region, and never through `avoided`.
fn ways_out_avoiding(cx: &Context, avoided: Block) -> Vec<bool> {
    let blocks = avoided.parent_region(cx).map_or(&[][..], |region| region.blocks(cx));
    let mut predecessors = vec![Vec::new(); blocks.len()];
    let mut pending = Vec::new();
    for (index, block) in blocks.iter().enumerate().filter(|&(_, &block)| block != avoided) {
        match block.successors(cx) {
            [] => pending.push(index),
            successors => successors.iter().for_each(|to| predecessors[to.index(cx)].push(index)),
        }
    }
    let mut has_way_out = vec![false; blocks.len()];
    while let Some(index) = pending.pop() {
        if !std::mem::replace(&mut has_way_out[index], true) {
            pending.extend(&predecessors[index]);
        }
    }
    has_way_out
}
