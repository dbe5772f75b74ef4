//! Dominance, and the check that each use can see its definition.
//!
//! A block dominates another if every path from the entry to that one passes through it. For each
//! region that is asked about, the tree of immediate dominators is found once, and its nodes are
//! numbered in pre-order. A block then dominates exactly the run of numbers that starts at its own
//! and is as long as its subtree, so a question is two comparisons.
//!
//! ```text
//!   branches        tree, with (number, size)
//!     a                    a (0, 4)
//!    / \                 /    |    \
//!   b   c        b (1, 1)  c (2, 1)  d (3, 1)       a dominates d, and b does not
//!    \ /
//!     d
//! ```

use std::iter::successors;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::is_isolated;
use crate::ir::{Block, Context, Op, Region, Value, ValueOwner};
use crate::{Diagnostic, Trait, Verified};

/// Answers questions about dominance. It keeps a tree for each region, so make a new one after
/// changing branches.
#[derive(Debug, Default)]
pub struct Dominance(FxHashMap<Region, Tree>);

/// By the index of a block in its region; `None` for one that cannot be reached.
#[derive(Debug)]
struct Tree(Vec<Option<Node>>);

#[derive(Clone, Copy, Debug)]
struct Node {
    /// Its position in a pre-order walk of the tree.
    number: usize,
    /// The number of blocks that it dominates, itself included.
    size: usize,
}

impl Dominance {
    /// An empty cache.
    pub fn new() -> Self {
        Self::default()
    }

    fn node(&mut self, cx: &Context, block: Block) -> Option<Node> {
        let region = block.parent_region(cx)?;
        self.0.entry(region).or_insert_with(|| Tree::of(cx, region.blocks(cx))).0[block.index(cx)]
    }

    /// Whether a path leads to `block` from the entry of its region.
    pub fn is_reachable(&mut self, cx: &Context, block: Block) -> bool {
        block.index(cx) == 0 || self.node(cx, block).is_some()
    }

    /// Whether every path to `second` passes through `first`. Both are in one region.
    pub fn block_dominates(&mut self, cx: &Context, first: Block, second: Block) -> bool {
        first == second
            || self.node(cx, second).is_none_or(|second| {
                self.node(cx, first).is_some_and(|first| {
                    (first.number..first.number + first.size).contains(&second.number)
                })
            })
    }

    /// Whether `op` may use `value`, isolation aside.
    pub fn dominates(&mut self, cx: &Context, value: Value, op: Op) -> bool {
        let Some(home) = value.parent_block(cx) else { return false };
        let region = home.parent_region(cx);
        let mut outwards = successors(Some(op), |op| op.parent_op(cx))
            .filter_map(|op| Some((op, op.parent_block(cx)?)));
        let Some((user, block)) =
            outwards.find(|&(_, block)| block == home || block.parent_region(cx) == region)
        else {
            return false;
        };
        if block != home {
            return self.block_dominates(cx, home, block);
        }
        value.defining_op(cx).is_none_or(|definer| {
            definer.is_before(cx, user) || region.is_some_and(|region| region.is_graph(cx))
        })
    }

    /// The blocks of a region that can be reached, each before those that it dominates.
    pub(crate) fn tree_order(&mut self, cx: &Context, region: Region) -> Vec<Block> {
        let mut blocks: Vec<_> = region
            .blocks(cx)
            .iter()
            .filter_map(|&block| Some((self.node(cx, block)?.number, block)))
            .collect();
        blocks.sort_unstable();
        blocks.into_iter().map(|(_, block)| block).collect()
    }
}

impl Tree {
    /// The iterative algorithm of Cooper, Harvey and Kennedy, on positions in reverse post-order.
    fn of(cx: &Context, blocks: &[Block]) -> Self {
        let order = reverse_post_order(cx, blocks);
        let mut position = vec![0; blocks.len()];
        order.iter().enumerate().for_each(|(at, block)| position[block.index(cx)] = at);
        let mut predecessors = vec![Vec::new(); order.len()];
        for (at, block) in order.iter().enumerate() {
            block
                .successors(cx)
                .iter()
                .for_each(|to| predecessors[position[to.index(cx)]].push(at));
        }
        let mut parent: Vec<Option<usize>> = vec![None; order.len()];
        parent[0] = Some(0);
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for at in 1..order.len() {
                let meet = |mut a: usize, mut b: usize| {
                    while a != b {
                        let deeper = if a > b { &mut a } else { &mut b };
                        *deeper = parent[*deeper].unwrap_or(0);
                    }
                    a
                };
                let new = predecessors[at]
                    .iter()
                    .rev()
                    .copied()
                    .filter(|&from| parent[from].is_some())
                    .reduce(meet);
                changed |= std::mem::replace(&mut parent[at], new) != new;
            }
        }
        let mut nodes = vec![Node { number: 0, size: 1 }; order.len()];
        (1..order.len()).rev().for_each(|at| nodes[parent[at].unwrap_or(0)].size += nodes[at].size);
        let mut used = vec![1; order.len()];
        for at in 1..order.len() {
            let up = parent[at].unwrap_or(0);
            nodes[at].number = nodes[up].number + used[up];
            used[up] += nodes[at].size;
        }
        let mut tree = vec![None; blocks.len()];
        order.iter().zip(nodes).for_each(|(block, node)| tree[block.index(cx)] = Some(node));
        Self(tree)
    }
}

fn reverse_post_order(cx: &Context, blocks: &[Block]) -> Vec<Block> {
    let (mut order, mut seen) = (Vec::new(), vec![false; blocks.len()]);
    let mut stack = vec![(blocks[0], blocks[0].successors(cx).iter())];
    seen[0] = true;
    while let Some((block, successors)) = stack.last_mut() {
        match successors.find(|to| !std::mem::replace(&mut seen[to.index(cx)], true)) {
            Some(&to) => stack.push((to, to.successors(cx).iter())),
            None => {
                order.push(*block);
                stack.pop();
            }
        }
    }
    order.reverse();
    order
}

/// Where the verifier is within a scope. Nearly every operand is defined earlier in the block of
/// its user or in one around that, and a scope in which all are needs no [`check_uses`].
#[derive(Default)]
pub(super) struct Path {
    /// The ops that hold the one at hand, outermost first, with their blocks.
    pub around: SmallVec<[(Block, Op); 8]>,
    pub has_doubts: bool,
}

impl Path {
    #[inline]
    pub fn look_at_operands(&mut self, cx: &Context, block: Block, op: Op) {
        for value in op.operands(cx) {
            let user_in = |home: Block| match home == block {
                true => Some(op),
                false => self.around.iter().rfind(|outer| outer.0 == home).map(|outer| outer.1),
            };
            let is_visible = match value.owner(cx) {
                ValueOwner::Op(definer) => {
                    let user = definer.parent_block(cx).and_then(user_in);
                    user.is_some_and(|user| definer.is_before(cx, user))
                }
                ValueOwner::Block(home) => user_in(home).is_some(),
                ValueOwner::None => false,
            };
            self.has_doubts |= !is_visible;
        }
    }
}

/// Checks the uses in `scope`, down to the next ops that are isolated from above. A use that breaks
/// isolation is an error at once; the first that is not dominated is handed back.
pub(super) fn check_uses(cx: &Context, scope: Op) -> Verified<Option<Diagnostic>> {
    let is_sealed = scope.has_trait(cx, Trait::IsIsolatedFromAbove);
    let (mut dominance, mut misplaced) = (Dominance::new(), None);
    let mut next = scope.first_child(cx);
    while let Some(op) = next {
        let block = op.parent_block(cx);
        for (index, &value) in op.operands(cx).iter().enumerate() {
            // Nearly every operand is the result of an earlier op in the same block.
            if value.defining_op(cx).is_some_and(|definer| definer.is_before(cx, op)) {
                continue;
            }
            let home = value.parent_block(cx);
            if home.is_none() {
                return Err(op.error(
                    cx,
                    format_args!("operand #{index} is a value whose definition was erased"),
                ));
            }
            if is_sealed && home != block && !value.is_defined_inside(cx, scope) {
                return Err(op
                    .error(cx, "using value defined outside the region")
                    .note(scope.location(cx), "required by region isolation constraints"));
            }
            if misplaced.is_none()
                && !dominance.dominates(cx, value, op)
                && block.is_some_and(|block| dominance.is_reachable(cx, block))
            {
                misplaced = Some(not_dominated(cx, op, index, value));
            }
        }
        next = op
            .first_child(cx)
            .filter(|_| !is_isolated(cx, op))
            .or_else(|| op.next_outside(cx, scope));
    }
    Ok(misplaced)
}

fn not_dominated(cx: &Context, op: Op, index: usize, value: Value) -> Diagnostic {
    let error = Diagnostic::error(
        op.location(cx),
        format_args!("operand #{index} does not dominate this use"),
    );
    let (Some(home), Some(here)) = (value.parent_block(cx), op.parent_block(cx)) else {
        return error;
    };
    let holds = |outer: Block, inner: Block| {
        outer.parent_region(cx).zip(inner.parent_region(cx)).is_some_and(|(a, b)| a.contains(cx, b))
    };
    let relation = match (holds(home, here), holds(here, home)) {
        _ if home == here => "in the same block",
        (true, true) => "in the same region",
        (true, false) => "in a parent region",
        (false, true) => "in a child region",
        (false, false) => "neither in a parent nor in a child region",
    };
    match value.owner(cx) {
        ValueOwner::Op(definer) => {
            error.note(definer.location(cx), format_args!("operand defined here (op {relation})"))
        }
        _ => {
            let location = home.parent_op(cx).map(|op| op.location(cx)).unwrap_or_default();
            error.note(
                location,
                format_args!(
                    "operand defined as a block argument (block #{} {relation})",
                    home.index(cx)
                ),
            )
        }
    }
}
