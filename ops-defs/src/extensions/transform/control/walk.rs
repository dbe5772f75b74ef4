//! A walk over IR that is changed while it is walked.
//!
//! It visits the ops inside an op before that op. Before an op is visited, the one after it is
//! noted, and the walk goes on there. So what an action puts in the place of the current op is not
//! visited, and what it makes further on is. If an action on `a` replaces `a` by `x` and `c` by
//! `y`:
//!
//! ```text
//! a b c d  =>  x b y d        visited: a b y d
//! ```
//!
//! If the noted op is gone, the walk goes on after the current one; and if that is gone too, at the
//! next op that has been there from the start.

use std::collections::HashSet;

use odsgen_runtime::prelude::*;

pub(super) struct LiveWalk {
    stack: Vec<Level>,
}

/// The ops directly inside one op.
struct Level {
    owner: Op,
    current: Option<Op>,
    next: Option<Op>,
    /// Those that were there at the start and have not been reached, last first.
    waiting: Vec<Op>,
    /// Those that were visited out of that order.
    unexpected: HashSet<Op>,
}

impl LiveWalk {
    pub fn new(cx: &Context, root: Op) -> Self {
        Self { stack: root.is_live(cx).then(|| Level::of(cx, root)).into_iter().collect() }
    }

    /// The next live op. The root comes last.
    pub fn next(&mut self, cx: &Context) -> Option<Op> {
        loop {
            match self.stack.last_mut()?.advance(cx) {
                Some(op) if op.regions(cx).is_empty() => return Some(op),
                Some(op) => self.stack.push(Level::of(cx, op)),
                None => {
                    let owner = self.stack.pop()?.owner;
                    if owner.is_live(cx) {
                        return Some(owner);
                    }
                }
            }
        }
    }
}

impl Level {
    fn of(cx: &Context, owner: Op) -> Self {
        let regions = owner.regions(cx).iter();
        let mut waiting: Vec<_> = regions.flat_map(|region| region.ops(cx)).collect();
        waiting.reverse();
        let next = waiting.last().copied();
        Self { owner, current: None, next, waiting, unexpected: HashSet::new() }
    }

    fn advance(&mut self, cx: &Context) -> Option<Op> {
        let noted = self.next?;
        while self.waiting.last().is_some_and(|op| !op.is_live(cx) || self.unexpected.contains(op))
        {
            self.waiting.pop();
        }
        let is_in_place = |op: Op| op.is_live(cx) && op.parent_op(cx) == Some(self.owner);
        let op = match self.current {
            _ if is_in_place(noted) => noted,
            Some(current) if is_in_place(current) => following(cx, current)?,
            _ => *self.waiting.last()?,
        };
        if self.waiting.last() == Some(&op) {
            self.waiting.pop();
        } else {
            self.unexpected.insert(op);
        }
        self.current = Some(op);
        // An op that was moved elsewhere says nothing about what comes next here.
        self.next = if is_in_place(op) { following(cx, op) } else { Some(op) };
        Some(op)
    }
}

/// The op after `op` in its block, or else the first of a later block of the same op.
fn following(cx: &Context, op: Op) -> Option<Op> {
    if let Some(next) = op.next(cx) {
        return Some(next);
    }
    let block = op.parent_block(cx)?;
    let region = block.parent_region(cx)?;
    let later_regions = &region.parent_op(cx)?.regions(cx)[region.index(cx) + 1..];
    let later_blocks = region.blocks(cx)[block.index(cx) + 1..].iter();
    let mut blocks = later_blocks.chain(later_regions.iter().flat_map(|region| region.blocks(cx)));
    blocks.find_map(|block| block.first_op(cx))
}
