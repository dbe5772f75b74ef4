//! Applies patterns and folders until nothing changes, visiting ops in LLVM's order so that the
//! results are alike.

use std::collections::hash_map::Entry;
use std::fmt::{self, Display};

use rustc_hash::{FxHashMap, FxHashSet};

use super::rewriter::Listener;
use super::{Patterns, Rewriter};
use crate::Trait;
use crate::ir::{Attr, Block, Context, Ident, InsertPoint, Location, Op, Type};

/// How [`Rewriter::apply_patterns`] goes about its work.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct GreedyOptions {
    /// Whether ops are first visited from the top, and not from the bottom.
    pub top_down: bool,
    /// The most sweeps over the IR. `None` is as many as the built-in limit allows.
    pub max_iterations: Option<usize>,
    /// The most rewrites in one sweep. `None` is as many as the built-in limit allows.
    pub max_rewrites: Option<usize>,
}

impl Default for GreedyOptions {
    fn default() -> Self {
        Self { top_down: false, max_iterations: Some(10), max_rewrites: None }
    }
}

/// The patterns were still changing the IR when a limit was reached. The IR is valid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NotConverged;

impl Display for NotConverged {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the patterns did not converge")
    }
}

impl std::error::Error for NotConverged {}

/// Patterns that undo each other are stopped after this many rewrites, plus [`REWRITES_PER_OP`] for
/// each op.
const BASE_REWRITES: usize = 100_000;
const REWRITES_PER_OP: usize = 100;

struct Worklist {
    root: Op,
    stack: Vec<Op>,
    queued: FxHashSet<Op>,
}

impl Worklist {
    fn push(&mut self, op: Op) {
        if self.queued.insert(op) {
            self.stack.push(op);
        }
    }

    /// Queues an op and the ops around it, if it is inside the root.
    fn push_with_ancestors(&mut self, cx: &Context, op: Op) {
        if op.ancestors(cx).any(|ancestor| ancestor == self.root) {
            let root = self.root;
            std::iter::once(op)
                .chain(op.ancestors(cx))
                .take_while(|&op| op != root)
                .for_each(|op| self.push(op));
        }
    }

    fn pop(&mut self, cx: &Context) -> Option<Op> {
        std::iter::from_fn(|| self.stack.pop()).find(|op| self.queued.remove(op) && op.is_live(cx))
    }
}

impl Listener for Worklist {
    fn inserted(&mut self, cx: &Context, op: Op) {
        self.push_with_ancestors(cx, op);
    }

    fn modified(&mut self, cx: &Context, op: Op) {
        self.push_with_ancestors(cx, op);
    }

    // What is left with one user or none may now be dead, or open to a pattern.
    fn erasing(&mut self, cx: &Context, root: Op) {
        for op in root.walk_post_order(cx) {
            for operand in op.operands(cx) {
                let mut others = operand.users(cx).filter(|&user| user != op);
                let first = others.next();
                if let Some(definer) =
                    operand.defining_op(cx).filter(|_| others.all(|user| Some(user) == first))
                {
                    self.push_with_ancestors(cx, definer);
                }
            }
        }
    }
}

impl Rewriter<'_> {
    /// Applies `patterns` and the folders to everything inside `root` until nothing changes, and
    /// says whether anything did. It also erases dead ops. If `root` is isolated from above, it
    /// erases unreachable blocks too, and gathers constants at the top of each function.
    pub fn apply_patterns(
        &mut self,
        root: Op,
        patterns: &Patterns,
        options: GreedyOptions,
    ) -> Result<bool, NotConverged> {
        let mut budget = BASE_REWRITES + REWRITES_PER_OP * root.walk(self).count();
        let is_isolated = root.has_trait(self, Trait::IsIsolatedFromAbove);
        for sweep in 0..options.max_iterations.unwrap_or(usize::MAX) {
            let mut worklist = self.gather(root, options.top_down, is_isolated);
            let (mut rewrites, limit) =
                (0, options.max_rewrites.map_or(budget, |limit| limit.min(budget)));
            while rewrites < limit
                && let Some(op) = worklist.pop(self)
            {
                let mut cx =
                    Rewriter { listener: Some(&mut worklist), ..Rewriter::over(self.reborrow()) };
                rewrites += usize::from(cx.simplify(op, patterns));
            }
            if !is_isolated {
                return worklist.pop(self).map_or(Ok(rewrites > 0), |_| Err(NotConverged));
            }
            if !self.simplify_regions(root) && rewrites == 0 {
                return Ok(sweep > 0);
            }
            budget = budget.checked_sub(rewrites + 1).ok_or(NotConverged)?;
        }
        Err(NotConverged)
    }

    fn simplify(&mut self, op: Op, patterns: &Patterns) -> bool {
        if op.is_trivially_dead(self) {
            self.erase_op(op);
            return true;
        }
        let folded = self.fold(op);
        (op.is_live(self) && patterns.rewrite(self, op)) || folded
    }

    /// Merges equal constants and moves them up, and queues the remaining ops.
    fn gather(&mut self, root: Op, top_down: bool, moves_constants: bool) -> Worklist {
        let mut ops: Vec<_> =
            if top_down { root.walk(self).collect() } else { root.walk_post_order(self).collect() };
        let mut constants = Constants::default();
        ops.retain(|&op| op != root && (!moves_constants || constants.keep(self, op)));
        if top_down {
            ops.reverse();
        }
        Worklist { root, queued: ops.iter().copied().collect(), stack: ops }
    }
}

#[derive(Default)]
struct Constants {
    known: FxHashMap<(Block, Ident, Attr, Type), Op>,
    placed: FxHashSet<Op>,
}

impl Constants {
    /// Whether `op` is still there afterwards.
    fn keep(&mut self, cx: &mut Rewriter, op: Op) -> bool {
        let (Some(value), &[result]) = (op.constant(cx), op.results(cx)) else { return true };
        let Some(home) = constant_home(cx, op) else { return true };
        match self.known.entry((home, op.name_ident(cx), value, result.ty(cx))) {
            Entry::Occupied(first) => {
                cx.replace_op(op, *first.get());
                cx.set_op_location(*first.get(), Location::UNKNOWN);
                false
            }
            Entry::Vacant(entry) => {
                let is_in_place = op.parent_block(cx) == Some(home)
                    && op.previous(cx).is_none_or(|previous| self.placed.contains(&previous));
                if !is_in_place {
                    cx.move_op(op, InsertPoint::Start(home));
                    cx.set_op_location(op, Location::UNKNOWN);
                }
                self.placed.insert(*entry.insert(op))
            }
        }
    }
}

/// The entry block of the innermost region that a constant cannot leave.
fn constant_home(cx: &Context, constant: Op) -> Option<Block> {
    let mut regions = std::iter::successors(constant.parent_region(cx), |region| {
        region.parent_op(cx)?.parent_region(cx)
    });
    let is_barrier = |op: Op| {
        op.might_have_trait(cx, Trait::IsIsolatedFromAbove) || op.parent_block(cx).is_none()
    };
    regions.find(|region| region.parent_op(cx).is_none_or(is_barrier))?.entry(cx)
}
