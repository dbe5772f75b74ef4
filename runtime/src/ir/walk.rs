//! Walks over nested ops. They follow the tree's own links, so they need neither recursion nor a
//! stack.

use std::iter::successors;

use super::{Block, Context, Op, Region};

impl Op {
    /// This op and all ops nested in it, each before the ops that it holds.
    pub fn walk(self, cx: &Context) -> impl Iterator<Item = Op> {
        successors(Some(self), move |&op| op.first_child(cx).or_else(|| op.next_outside(cx, self)))
    }

    /// This op and all ops nested in it, each after the ops that it holds. This is MLIR's default
    /// order.
    pub fn walk_post_order(self, cx: &Context) -> impl Iterator<Item = Op> {
        successors(Some(self.first_leaf(cx)), move |&op| op.next_in_post_order(cx, self))
    }

    #[inline]
    pub(crate) fn first_child(self, cx: &Context) -> Option<Op> {
        first_in_regions(cx, self.regions(cx))
    }

    /// The first op in a post-order walk of this one.
    pub(crate) fn first_leaf(self, cx: &Context) -> Op {
        successors(Some(self), |op| op.first_child(cx)).last().unwrap_or(self)
    }

    pub(crate) fn next_in_post_order(self, cx: &Context, root: Op) -> Option<Op> {
        if self == root {
            return None;
        }
        self.next_sibling(cx).map(|next| next.first_leaf(cx)).or_else(|| self.parent_op(cx))
    }

    /// What follows this op in a pre-order walk of `root` that skips what this op holds.
    pub(crate) fn next_outside(self, cx: &Context, root: Op) -> Option<Op> {
        successors(Some(self), |op| op.parent_op(cx))
            .take_while(|&op| op != root)
            .find_map(|op| op.next_sibling(cx))
    }

    /// The next op with the same parent op, in this block or a later one.
    fn next_sibling(self, cx: &Context) -> Option<Op> {
        self.next(cx).or_else(|| {
            let block = self.parent_block(cx)?;
            let region = block.parent_region(cx)?;
            first_in_blocks(cx, block.onwards(cx).skip(1)).or_else(|| {
                first_in_regions(cx, &region.parent_op(cx)?.regions(cx)[region.index(cx) + 1..])
            })
        })
    }
}

impl Region {
    /// All ops in this region at any depth, each before the ops that it holds.
    pub fn walk(self, cx: &Context) -> impl Iterator<Item = Op> {
        self.ops(cx).flat_map(|op| op.walk(cx))
    }
}

fn first_in_blocks(cx: &Context, mut blocks: impl Iterator<Item = Block>) -> Option<Op> {
    blocks.find_map(|block| block.first_op(cx))
}

fn first_in_regions(cx: &Context, regions: &[Region]) -> Option<Op> {
    regions.iter().find_map(|region| first_in_blocks(cx, region.linked_blocks(cx)))
}
