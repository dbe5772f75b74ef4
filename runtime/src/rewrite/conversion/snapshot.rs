//! Puts the IR back after a conversion that failed.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ir::{Block, Context, InsertPoint, Mapping, Op, Use};
use crate::rewrite::{Edit, Rewriter};

/// A copy of an op, which listeners hear of only if it is needed.
pub(super) struct Snapshot {
    /// Each op with its copy, the root first.
    pairs: Vec<(Op, Op)>,
    /// The root's block, and the op after it.
    place: Option<(Block, Option<Op>)>,
    /// The uses of each result of the root.
    uses: Vec<Vec<Use>>,
}

/// What became of the ops during a conversion.
#[derive(Default)]
pub(super) struct History {
    pub created: Vec<Op>,
    pub replaced: FxHashMap<Op, Op>,
}

impl History {
    /// The op that stands for `op` now.
    pub fn successor(&self, cx: &Context, op: Op) -> Option<Op> {
        std::iter::successors(Some(op), |op| self.replaced.get(op).copied())
            .find(|op| op.is_live(cx))
    }
}

impl Snapshot {
    pub fn take(cx: &mut Rewriter, root: Op) -> Self {
        let uses = root.results(cx).iter().map(|result| result.uses(cx).collect()).collect();
        let copy = cx.ir().raw_clone_op(root, &mut Mapping::new());
        let place = root.parent_block(cx).map(|block| (block, root.next(cx)));
        Self { pairs: root.walk(cx).zip(copy.walk(cx)).collect(), place, uses }
    }

    pub fn discard(self, cx: &mut Rewriter) {
        cx.ir().raw_erase_op(self.pairs[0].1);
    }

    /// Puts the copy in the place of what the root has become. The copy takes over the ids of the
    /// ops that are left, so that handles and callers hold the restored ops.
    pub fn restore(self, cx: &mut Rewriter, history: &History) {
        let (root, copy) = self.pairs[0];
        cx.notify(Edit::OpInserted(copy));
        let live = |&(op, copy): &(Op, Op)| Some((history.successor(cx, op)?, copy));
        let pairs: Vec<_> = self.pairs.iter().filter_map(live).collect();
        let ids = cx.exchange_ids(&pairs);
        let restored = ids.op(copy);

        if let Some((block, next)) = self.place.filter(|(block, _)| block.is_live(cx)) {
            let next = next.filter(|next| next.is_live(cx));
            cx.move_op(restored, next.map_or(InsertPoint::End(block), InsertPoint::Before));
        }
        let inside: FxHashSet<_> = self.pairs.iter().map(|&(op, _)| op).collect();
        for (index, uses) in self.uses.iter().enumerate() {
            let result = restored.results(cx)[index];
            for at in uses.iter().filter(|at| !inside.contains(&at.op())) {
                if at.op().is_live(cx) && at.index() < at.op().operands(cx).len() {
                    cx.set_operand(at.op(), at.index(), result);
                }
            }
        }
        for op in history.created.iter().rev().chain([&root]).map(|&op| ids.op(op)) {
            if op.is_live(cx) {
                cx.erase_op(op);
            }
        }
    }
}
