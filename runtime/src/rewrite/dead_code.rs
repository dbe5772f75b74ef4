//! Erases what cannot affect the result.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{RegionSimplification, Rewriter};
use crate::interfaces::BranchOpInterface;
use crate::ir::{Block, Context, Op, Region, Value};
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

    /// Erases unreachable blocks, dead ops, and block arguments that nothing needs. At the highest
    /// level it merges blocks too.
    pub(super) fn simplify_regions(&mut self, root: Op, level: RegionSimplification) -> bool {
        if level == RegionSimplification::Disabled {
            return false;
        }
        let mut changed = false;
        for region in branching_regions(self, root) {
            changed |= self.erase_unreachable_blocks(region);
            changed |= self.erase_unused_arguments(region);
        }
        changed |= self.erase_dead_ops(root);
        if level == RegionSimplification::Aggressive {
            for region in branching_regions(self, root) {
                changed |= self.merge_equal_blocks(region);
                changed |= self.erase_redundant_arguments(region);
            }
        }
        changed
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
        let mut dead: FxHashSet<_> = candidates.copied().collect();
        if !dead.is_empty() {
            dead = unneeded(self, region, dead);
        }
        if dead.is_empty() {
            return false;
        }
        for &op in &terminators {
            let stays = |to: Option<Value>| to.is_none_or(|to| !dead.contains(&to));
            let keep: Vec<_> = receivers(self, op).into_iter().map(stays).collect();
            self.retain_operands(op, &keep);
        }
        // Only ops that are dead now still use those arguments.
        let mut pending: Vec<_> = region.ops(self).collect();
        while let Some(op) = pending.pop() {
            if op.is_live(self)
                && op.parent_region(self) == Some(region)
                && op.is_trivially_dead(self)
            {
                pending
                    .extend(op.operands(self).iter().filter_map(|value| value.defining_op(self)));
                self.erase_op(op);
            }
        }
        for &block in &blocks {
            let keep: Vec<_> = block.arguments(self).iter().map(|it| !dead.contains(it)).collect();
            self.retain_arguments(block, &keep);
        }
        true
    }
}

/// The regions inside `root` that have several blocks, innermost first.
fn branching_regions(cx: &Context, root: Op) -> Vec<Region> {
    let regions = root.walk_post_order(cx).flat_map(|op| op.regions(cx));
    regions.copied().filter(|region| region.blocks(cx).len() > 1).collect()
}

/// Those of the `arguments` of a region's blocks whose values go nowhere but to each other,
/// directly or through ops without effects.
fn unneeded(cx: &Context, region: Region, mut arguments: FxHashSet<Value>) -> FxHashSet<Value> {
    let mut needed = Vec::new();
    let mut needs = FxHashMap::<Value, Vec<Value>>::default();
    for op in region.ops(cx) {
        let is_optional = op.regions(cx).is_empty() && op.is_dead_if_unused(cx);
        for (&operand, receiver) in op.operands(cx).iter().zip(receivers(cx, op)) {
            let argument = receiver.filter(|to| arguments.contains(to));
            if !is_optional && argument.is_none() {
                needed.push(operand);
                continue;
            }
            for &receiver in op.results(cx).iter().chain(&argument) {
                needs.entry(receiver).or_default().push(operand);
            }
        }
        needed.extend(op.walk(cx).skip(1).flat_map(|inner| inner.operands(cx)));
    }
    while let Some(value) = needed.pop() {
        arguments.remove(&value);
        needed.extend(needs.remove(&value).unwrap_or_default());
    }
    arguments
}

/// For each operand of `op`, the block argument that it becomes.
fn receivers(cx: &Context, op: Op) -> Vec<Option<Value>> {
    let mut receivers = vec![None; op.operands(cx).len()];
    let Some(branch) = op.cast::<BranchOpInterface>(cx) else { return receivers };
    for (number, successor) in op.successors(cx).iter().enumerate() {
        let passed = receivers.get_mut(branch.successor_operands(cx, number)).unwrap_or_default();
        for (receiver, &argument) in passed.iter_mut().zip(successor.arguments(cx)) {
            receiver.get_or_insert(argument);
        }
    }
    receivers
}
