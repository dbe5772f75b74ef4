//! Common subexpression elimination.
//!
//! Blocks are visited down the dominator tree, with a table of the ops that dominate the current
//! one. An op that equals one in the table is replaced by it. Leaving a block or a region forgets
//! what it added. An op that reads memory is replaced only from its own block, and only if nothing
//! may have written in between.
//!
//! ```text
//! %a = addi %x, %y                     %a = addi %x, %y
//! scf.if %c {                ==>       scf.if %c {
//!   %b = addi %y, %x                     use %a
//!   use %b                             }
//! }
//! ```

use std::hash::{BuildHasher, Hash, Hasher};

use rustc_hash::{FxBuildHasher, FxHashMap, FxHasher};

use super::Rewriter;
use crate::Trait;
use crate::interfaces::EffectKind;
use crate::ir::{Block, Context, Op, Region, Value};
use crate::verify::Dominance;

/// How many of the ops inside an op go into its hash. Each level of a nest hashes them again.
const HASHED_INSIDE: usize = 128;

impl Rewriter<'_> {
    /// Replaces each op inside `root` by an equal one that dominates it, where effects allow, and
    /// erases the ops that were dead to begin with. Says whether anything changed.
    pub fn eliminate_common_subexpressions(&mut self, root: Op) -> bool {
        let mut pass = Cse::default();
        pass.regions(self, root);
        for &op in &pass.dead {
            if op.is_live(self) {
                self.erase_op(op);
            }
        }
        !pass.dead.is_empty()
    }
}

#[derive(Default)]
struct Cse {
    /// The ops that dominate the current one, outermost first.
    available: Vec<Available>,
    /// The last of them with each hash.
    by_hash: FxHashMap<u64, usize>,
    /// The first of them that is not beyond an op that is isolated from above.
    first_visible: usize,
    /// How many ops that may write have been passed.
    writes: usize,
    dead: Vec<Op>,
    dominance: Dominance,
}

struct Available {
    op: Op,
    hash: u64,
    shadows: Option<usize>,
    writes_before: usize,
}

impl Cse {
    fn regions(&mut self, cx: &mut Rewriter, op: Op) {
        let outer = self.first_visible;
        // Under a mask, an op computes something else than its twin outside.
        if op.might_have_trait(cx, Trait::IsIsolatedFromAbove)
            || op.implements(cx, "MaskingOpInterface")
        {
            self.first_visible = self.available.len();
        }
        for index in 0..op.regions(cx).len() {
            stacker::maybe_grow(128 << 10, 2 << 20, || self.region(cx, op.regions(cx)[index]));
        }
        self.first_visible = outer;
    }

    fn region(&mut self, cx: &mut Rewriter, region: Region) {
        let outside = self.available.len();
        match *region.blocks(cx) {
            [] => {}
            [block] => self.block(cx, block),
            _ => {
                let mut path: Vec<(Block, usize)> = Vec::new();
                for block in self.dominance.tree_order(cx, region) {
                    while let Some((_, before)) =
                        path.pop_if(|(above, _)| !self.dominance.block_dominates(cx, *above, block))
                    {
                        self.forget(before);
                    }
                    path.push((block, self.available.len()));
                    self.block(cx, block);
                }
            }
        }
        self.forget(outside);
    }

    fn forget(&mut self, keep: usize) {
        for Available { hash, shadows, .. } in self.available.drain(keep..).rev() {
            match shadows {
                Some(earlier) => self.by_hash.insert(hash, earlier),
                None => self.by_hash.remove(&hash),
            };
        }
    }

    fn block(&mut self, cx: &mut Rewriter, block: Block) {
        let mut next = block.first_op(cx);
        while let Some(op) = next {
            next = op.next(cx);
            let writes_before = self.writes;
            if !op.regions(cx).is_empty() {
                self.regions(cx, op);
            }
            let (mut reads, mut writes) = (false, false);
            let is_known = op.has_only_effects(cx, |effect, _| {
                reads |= effect.kind == EffectKind::Read;
                writes |= effect.kind != EffectKind::Read;
                effect.kind != EffectKind::Write
            });
            self.writes = if is_known { writes_before } else { self.writes + 1 };
            if op.has_trait(cx, Trait::IsTerminator) {
                continue;
            }
            if op.is_trivially_dead(cx) {
                self.dead.push(op);
            } else if is_known
                && !writes
                && op.regions(cx).iter().all(|region| region.blocks(cx).len() <= 1)
            {
                self.reuse_or_offer(cx, op, reads);
            }
        }
    }

    fn reuse_or_offer(&mut self, cx: &mut Rewriter, op: Op, reads: bool) {
        let hash = hash(cx, op);
        let last = self.by_hash.get(&hash).copied();
        let candidates = std::iter::successors(last, |&at| self.available[at].shadows);
        let mut candidates =
            candidates.take_while(|&at| at >= self.first_visible).map(|at| &self.available[at]);
        let same = candidates.find(|other| op.is_equivalent(cx, other.op)).filter(|other| {
            !reads
                || (other.writes_before == self.writes
                    && other.op.parent_block(cx) == op.parent_block(cx))
        });
        let Some(&Available { op: same, .. }) = same else {
            self.by_hash.insert(hash, self.available.len());
            return self.available.push(Available {
                op,
                hash,
                shadows: last,
                writes_before: self.writes,
            });
        };
        // Erasing waits until the end: an op that only this one used was not dead to begin with.
        let values = same.results(cx).to_vec();
        cx.replace_results(op, &values, Some(same));
        if same.location(cx) == crate::Location::UNKNOWN {
            cx.set_op_location(same, op.location(cx));
        }
        self.dead.push(op);
    }
}

fn hash(cx: &Context, op: Op) -> u64 {
    let mut hasher = FxHasher::default();
    hash_own_parts(cx, op, &mut hasher, |_| true);
    // Loops often differ in nothing but their bodies.
    if !op.regions(cx).is_empty() {
        for inner in op.walk(cx).skip(1).take(HASHED_INSIDE) {
            hash_own_parts(cx, inner, &mut hasher, |value| !value.is_defined_inside(cx, op));
        }
    }
    hasher.finish()
}

/// Of the operands, it takes only those that `counts`.
#[inline]
fn hash_own_parts(cx: &Context, op: Op, hasher: &mut FxHasher, counts: impl Fn(Value) -> bool) {
    (op.name_ident(cx), op.slots(cx), op.discardable_attrs(cx)).hash(hasher);
    op.results(cx).iter().for_each(|result| result.ty(cx).hash(hasher));
    let operands = op.operands(cx).iter().filter(|&&operand| counts(operand));
    if op.has_trait(cx, Trait::IsCommutative) {
        operands.map(|value| FxBuildHasher.hash_one(value)).fold(0, u64::wrapping_add).hash(hasher);
    } else {
        operands.for_each(|value| value.hash(hasher));
    }
}
