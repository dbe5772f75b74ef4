//! Erases what cannot affect the result.

use rustc_hash::FxHashSet;

use super::{RegionSimplification, Rewriter};
use crate::interfaces::BranchOpInterface;
use crate::ir::{Block, Context, Op, Region, Use, Value};
use crate::verify::Dominance;

impl Rewriter<'_> {
    /// Erases the ops inside `root` that are [trivially dead](Op::is_trivially_dead), and those
    /// that become so. Says whether there were any.
    pub fn erase_dead_ops(&mut self, root: Op) -> bool {
        let mut pending: Vec<_> =
            root.walk_post_order(self).filter(|&op| op != root && !op.is_used(self)).collect();
        let mut changed = false;
        while let Some(op) = pending.pop() {
            if op.is_live(self) && op.is_trivially_dead(self) {
                let definers = op
                    .walk(self)
                    .flat_map(|op| op.operands(self))
                    .filter_map(|value| value.defining_op(self));
                pending.extend(
                    definers.filter(|&definer| definer != root && root.contains(self, definer)),
                );
                self.erase_op(op);
                changed = true;
            }
        }
        changed
    }

    /// Erases unreachable blocks, dead ops, and block arguments that nothing needs.
    pub(super) fn simplify_regions(&mut self, root: Op, level: RegionSimplification) -> bool {
        if level == RegionSimplification::Disabled {
            return false;
        }
        let regions = root.walk_post_order(self).flat_map(|op| op.regions(self));
        let branching: Vec<_> =
            regions.copied().filter(|region| region.blocks(self).len() > 1).collect();
        let mut changed = false;
        for region in branching {
            changed |= self.erase_unreachable_blocks(region);
            changed |= self.erase_unused_arguments(region);
        }
        self.erase_dead_ops(root) | changed
    }

    fn erase_unreachable_blocks(&mut self, region: Region) -> bool {
        let mut dominance = Dominance::new();
        let dead: Vec<_> = region
            .blocks(self)
            .iter()
            .copied()
            .filter(|&block| !dominance.is_reachable(self, block))
            .collect();
        dead.iter().rev().for_each(|&block| self.erase_block(block));
        !dead.is_empty()
    }

    fn erase_unused_arguments(&mut self, region: Region) -> bool {
        let blocks = region.blocks(self).to_vec();
        let terminators: Vec<_> = blocks.iter().filter_map(|block| block.last_op(self)).collect();
        let opaque = terminators.iter().filter(|op| !op.is::<BranchOpInterface>(self));
        let fixed: FxHashSet<Block> = opaque.flat_map(|op| op.successors(self)).copied().collect();
        let candidates = blocks[1..]
            .iter()
            .filter(|block| !fixed.contains(block))
            .flat_map(|block| block.arguments(self));
        let dead = only_forwarded(self, candidates.copied().collect());
        if dead.is_empty() {
            return false;
        }
        for &op in &terminators {
            let is_dead = |&index: &usize| {
                forwarded_to(self, Use::new(op, index)).is_some_and(|to| dead.contains(&to))
            };
            let indices: Vec<_> = (0..op.operands(self).len()).rev().filter(is_dead).collect();
            indices.into_iter().for_each(|index| self.erase_operand(op, index));
        }
        for &block in &blocks {
            for index in (0..block.arguments(self).len()).rev() {
                if dead.contains(&block.arguments(self)[index]) {
                    self.erase_argument(block, index);
                }
            }
        }
        true
    }
}

/// The largest subset of `arguments` whose values go nowhere but to each other.
fn only_forwarded(cx: &Context, mut arguments: FxHashSet<Value>) -> FxHashSet<Value> {
    loop {
        let is_needed = |value: &Value| {
            value.uses(cx).any(|at| !forwarded_to(cx, at).is_some_and(|to| arguments.contains(&to)))
        };
        let needed: Vec<_> = arguments.iter().copied().filter(is_needed).collect();
        if needed.is_empty() {
            return arguments;
        }
        needed.iter().for_each(|value| _ = arguments.remove(value));
    }
}

/// The block argument that an operand of a branch becomes.
fn forwarded_to(cx: &Context, at: Use) -> Option<Value> {
    let branch = at.op().cast::<BranchOpInterface>(cx)?;
    branch.successors(cx).iter().enumerate().find_map(|(index, successor)| {
        let range = Some(branch.successor_operands(cx, index))
            .filter(|range| range.contains(&at.index()))?;
        successor.arguments(cx).get(at.index() - range.start).copied()
    })
}
