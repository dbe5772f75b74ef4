//! Loop-invariant code motion.

use std::collections::VecDeque;

use super::Rewriter;
use crate::Trait;
use crate::interfaces::LoopLikeOpInterface;
use crate::ir::{InsertPoint, Op};

impl Rewriter<'_> {
    /// Moves the ops that are the same in every iteration, have no effects and can be speculated to
    /// just before the loop. Returns how many moved.
    pub fn hoist_loop_invariants(&mut self, looping: LoopLikeOpInterface) -> usize {
        let mut moved = 0;
        for region in looping.loop_regions(self).to_vec() {
            let mut pending: VecDeque<_> = region.ops(self).collect();
            while let Some(op) = pending.pop_front() {
                if op.parent_region(self) == Some(region) && self.is_invariant(op, *looping) {
                    self.move_op(op, InsertPoint::Before(*looping));
                    pending.extend(op.users(self));
                    moved += 1;
                }
            }
        }
        moved
    }

    fn is_invariant(&self, op: Op, looping: Op) -> bool {
        let mut used = op.walk(self).flat_map(|nested| nested.operands(self));
        !op.has_trait(self, Trait::IsTerminator)
            && op.is_effect_free(self)
            && op.is_speculatable(self)
            && used.all(|value| {
                !value.is_defined_inside(self, looping) || value.is_defined_inside(self, op)
            })
    }
}
