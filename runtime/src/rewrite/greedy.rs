//! Applies patterns and folders until nothing changes.
//!
//! A sweep puts every op on a worklist and takes them off one by one: a dead op is erased, and any
//! other is folded and then offered to its patterns. The worklist listens to the rewriter, so
//! whatever a change may have opened up comes back on it: new ops, the users of a replaced value,
//! and the producers that lost a user. Sweeps repeat until one changes nothing. Ops are visited in
//! LLVM's order, so that the results are alike.
//!
//! ```text
//! %a = addi %x, %zero                  1. %a folds to %x, which queues its user %b
//! %b = subi %a, %x          ==>        2. %b, now %x - %x, folds to %zero
//! return %b                            return %zero
//! ```

use std::collections::VecDeque;
use std::collections::hash_map::Entry;
use std::fmt::{self, Display};
use std::iter::once;

use rustc_hash::{FxHashMap, FxHashSet};

use super::pattern_index::PatternIndex;
use super::{Edit, Listener, Patterns, Rewriter};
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
    /// What is done to blocks after each sweep.
    pub region_simplification: RegionSimplification,
}

impl Default for GreedyOptions {
    fn default() -> Self {
        Self {
            top_down: false,
            max_iterations: Some(10),
            max_rewrites: None,
            region_simplification: RegionSimplification::Aggressive,
        }
    }
}

/// How far the greedy driver goes in simplifying control flow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RegionSimplification {
    /// It leaves blocks and their arguments alone.
    Disabled,
    /// It erases unreachable blocks, and the ops and block arguments that nothing needs.
    Normal,
    /// It also merges blocks that differ only in their operands, and replaces the block arguments
    /// that always get the same value.
    Aggressive,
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

/// [`NotConverged`], with the patterns that are to blame.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StillFiring(Vec<String>);

impl StillFiring {
    /// The names of the patterns among the last rewrites, sorted. A folder is `the folder of OP`.
    pub fn names(&self) -> &[String] {
        &self.0
    }
}

impl Display for StillFiring {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        NotConverged.fmt(f)?;
        if self.0.is_empty() {
            return Ok(());
        }
        write!(f, "; still firing: {}", self.0.join(", "))
    }
}

impl std::error::Error for StillFiring {}

/// Patterns that undo each other are stopped after this many rewrites, plus [`REWRITES_PER_OP`] for
/// each op.
const BASE_REWRITES: usize = 100_000;
const REWRITES_PER_OP: usize = 100;

/// How many of the last rewrites [`StillFiring`] draws on.
const REMEMBERED_REWRITES: usize = 64;

impl Rewriter<'_> {
    /// Applies `patterns` and the folders to everything inside `root` until nothing changes, and
    /// says whether anything did. It also erases dead ops. If `root` is isolated from above, it
    /// simplifies regions too, and gathers constants at the top of each function.
    pub fn apply_patterns(
        &mut self,
        root: Op,
        patterns: &Patterns,
        options: GreedyOptions,
    ) -> Result<bool, NotConverged> {
        self.converge(root, patterns, options).map_err(|_| NotConverged)
    }

    /// As [`apply_patterns`](Self::apply_patterns), with an error that names the patterns.
    pub fn converge(
        &mut self,
        root: Op,
        patterns: &Patterns,
        options: GreedyOptions,
    ) -> Result<bool, StillFiring> {
        let mut driver = Driver::new(self, patterns);
        let changed = self.scoped(|cx| driver.sweep_until_stable(cx, root, options));
        changed.ok_or_else(|| driver.still_firing(self))
    }

    /// Applies `patterns` and the folders to `ops`, and to the ops that this creates, until nothing
    /// changes. Other ops are not visited. Says whether anything changed.
    pub fn converge_ops(&mut self, ops: &[Op], patterns: &Patterns) -> Result<bool, StillFiring> {
        let mut driver = Driver::new(self, patterns);
        let mut worklist = Worklist::new(Scope::Ops(ops.iter().copied().collect()), ops.to_vec());
        let limit = BASE_REWRITES + REWRITES_PER_OP * ops.len();
        let rewrites = self.scoped(|cx| driver.drain(cx, &mut worklist, limit));
        match worklist.pop(self) {
            None => Ok(rewrites > 0),
            Some(_) => Err(driver.still_firing(self)),
        }
    }
}

/// What made one rewrite.
#[derive(Clone, Copy)]
enum Author<'a> {
    Pattern(&'a str),
    FolderOf(Ident),
}

struct Driver<'a> {
    patterns: PatternIndex<'a>,
    recent: VecDeque<Author<'a>>,
}

impl<'a> Driver<'a> {
    fn new(cx: &Rewriter, patterns: &'a Patterns) -> Self {
        Self { patterns: PatternIndex::new(cx, patterns), recent: VecDeque::new() }
    }

    /// Whether anything changed, or `None` if a limit was reached.
    fn sweep_until_stable(
        &mut self,
        cx: &mut Rewriter,
        root: Op,
        options: GreedyOptions,
    ) -> Option<bool> {
        let mut budget = BASE_REWRITES + REWRITES_PER_OP * root.walk(cx).count();
        let is_isolated = root.has_trait(cx, Trait::IsIsolatedFromAbove);
        let had_room = cx.room_for_ops() > 0;
        for sweep in 0..options.max_iterations.unwrap_or(usize::MAX) {
            self.recent.clear();
            let mut worklist = gather(cx, root, options.top_down, is_isolated);
            let limit = options.max_rewrites.map_or(budget, |limit| limit.min(budget));
            let rewrites = self.drain(cx, &mut worklist, limit);
            if had_room && cx.room_for_ops() == 0 {
                return None;
            }
            if !is_isolated {
                return worklist.pop(cx).is_none().then_some(rewrites > 0);
            }
            let changed_regions = cx.simplify_regions(root, options.region_simplification);
            if !changed_regions && rewrites == 0 {
                return Some(sweep > 0);
            }
            budget = budget.checked_sub(rewrites + 1)?;
        }
        None
    }

    /// Works until the list is empty or `limit` is reached, and returns the number of rewrites.
    fn drain(&mut self, cx: &mut Rewriter, worklist: &mut Worklist, limit: usize) -> usize {
        // IR that was built beyond the limit by other means may still be simplified.
        let was_full = cx.room_for_ops() == 0;
        let has_room = |cx: &Context| was_full || cx.room_for_ops() > 0;
        cx.with_listener(worklist, |cx| {
            let mut rewrites = 0;
            while rewrites < limit
                && has_room(cx)
                && let Some(op) = cx.listener::<Worklist>().and_then(Worklist::pop_any)
            {
                if op.is_live(cx) && op.parent_block(cx).is_some() && self.simplify(cx, op) {
                    rewrites += 1;
                }
            }
            rewrites
        })
    }

    fn simplify(&mut self, cx: &mut Rewriter, op: Op) -> bool {
        if is_dead(cx, op) {
            cx.erase_op(op);
            return true;
        }
        let name = op.name_ident(cx);
        let is_folded = cx.fold(op);
        if is_folded {
            self.remember(Author::FolderOf(name));
        }
        if op.is_live(cx)
            && let Some(pattern) = self.patterns.rewrite(cx, op)
        {
            self.remember(Author::Pattern(pattern.name()));
            return true;
        }
        is_folded
    }

    fn remember(&mut self, author: Author<'a>) {
        if self.recent.len() == REMEMBERED_REWRITES {
            self.recent.pop_front();
        }
        self.recent.push_back(author);
    }

    fn still_firing(&self, cx: &Context) -> StillFiring {
        let name = |author: &Author| match author {
            Author::Pattern(name) => (*name).to_owned(),
            Author::FolderOf(op) => format!("the folder of {}", op.as_str(cx)),
        };
        let mut names: Vec<_> = self.recent.iter().map(name).collect();
        names.sort_unstable();
        names.dedup();
        StillFiring(names)
    }
}

/// Whether `op` is trivially dead. Each change queues the ops around it, so those that were found
/// to hold an effect are not searched again each time.
fn is_dead(cx: &mut Rewriter, op: Op) -> bool {
    if op.regions(cx).is_empty() || op.is_used(cx) {
        return op.is_trivially_dead(cx);
    }
    if cx.listener::<Worklist>().is_some_and(|list| list.with_effects.contains(&op)) {
        return false;
    }
    let is_dead = op.is_trivially_dead(cx);
    if !is_dead && let Some(list) = cx.listener::<Worklist>() {
        list.with_effects.insert(op);
    }
    is_dead
}

/// The ops that the driver may visit.
enum Scope {
    Inside(Op),
    /// These, to which new ops are added.
    Ops(FxHashSet<Op>),
}

struct Worklist {
    scope: Scope,
    stack: Vec<Op>,
    queued: FxHashSet<Op>,
    /// Ops with regions that were not dead, since an op with effects was last erased.
    with_effects: FxHashSet<Op>,
}

impl Worklist {
    fn new(scope: Scope, stack: Vec<Op>) -> Self {
        let queued = stack.iter().copied().collect();
        Self { scope, stack, queued, with_effects: FxHashSet::default() }
    }

    /// Queues an op and the ops around it, as far as they are in scope.
    fn push(&mut self, cx: &Context, op: Op) {
        if let Scope::Inside(root) = self.scope
            && !op.ancestors(cx).any(|ancestor| ancestor == root)
        {
            return;
        }
        for op in once(op).chain(op.ancestors(cx)) {
            match &self.scope {
                Scope::Inside(root) if *root == op => break,
                Scope::Ops(ops) if !ops.contains(&op) => {}
                _ if self.queued.insert(op) => self.stack.push(op),
                _ => {}
            }
        }
    }

    fn push_new(&mut self, cx: &Context, root: Op) {
        for op in root.walk(cx) {
            if let Scope::Ops(ops) = &mut self.scope {
                ops.insert(op);
            }
            self.push(cx, op);
        }
    }

    /// What is left with one user or none may now be dead, or open to a pattern.
    fn push_producers(&mut self, cx: &Context, erased: Op) {
        // A value may be very many of the operands, and its uses are searched once.
        let (operands, mut seen) = (erased.operands(cx), FxHashSet::default());
        for operand in operands.iter().filter(|&&it| operands.len() < 8 || seen.insert(it)) {
            let Some(producer) = operand.defining_op(cx) else { continue };
            let mut others = operand.users(cx).filter(|&user| user != erased);
            let first = others.next();
            if others.all(|user| Some(user) == first) {
                self.push(cx, producer);
            }
        }
    }

    /// The next op, which may have been erased.
    fn pop_any(&mut self) -> Option<Op> {
        self.stack.pop().inspect(|op| _ = self.queued.remove(op))
    }

    fn pop(&mut self, cx: &Context) -> Option<Op> {
        std::iter::from_fn(|| self.pop_any()).find(|op| op.is_live(cx))
    }
}

impl Listener for Worklist {
    fn notify(&mut self, cx: &Context, edit: Edit) {
        match edit {
            Edit::OpInserted(op) => self.push_new(cx, op),
            Edit::BlockInserted(block) => block.ops(cx).for_each(|op| self.push_new(cx, op)),
            Edit::OpMoved { op, .. } | Edit::OpModified(op) => self.push(cx, op),
            Edit::OpErasing(root) => {
                if !self.with_effects.is_empty() && !root.is_effect_free(cx) {
                    self.with_effects = FxHashSet::default();
                }
                root.walk_post_order(cx).for_each(|op| self.push_producers(cx, op))
            }
            _ => {}
        }
    }
}

/// Merges equal constants and moves them up, and queues the remaining ops.
fn gather(cx: &mut Rewriter, root: Op, top_down: bool, moves_constants: bool) -> Worklist {
    let mut ops: Vec<_> =
        if top_down { root.walk(cx).collect() } else { root.walk_post_order(cx).collect() };
    let mut constants = Constants::default();
    ops.retain(|&op| op != root && (!moves_constants || constants.keep(cx, op)));
    if top_down {
        ops.reverse();
    }
    Worklist::new(Scope::Inside(root), ops)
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
