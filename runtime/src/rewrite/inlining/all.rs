//! Inlines all calls under an op.
//!
//! Callees are visited before their callers, so each body is simplified and has its own calls
//! inlined before it is copied. What can reach itself through calls is never inlined, which bounds
//! the work. In the end, the private functions that nothing refers to are erased.
//!
//! ```text
//! main -> a -> b        b is inlined into a, and then a into main.
//! main -> c -> c        c keeps its calls, and so does main to c.
//! ```

use rustc_hash::{FxHashMap, FxHashSet};

use super::call::{body_of, callee_of};
use super::symbol_references;
use crate::interfaces::CallOpInterface;
use crate::ir::diagnostic::Verified;
use crate::ir::{Context, Op, SymbolTables, Visibility};
use crate::rewrite::Rewriter;

/// How far [`Rewriter::inline_all`] goes.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct InlineOptions {
    /// The most rounds. Another is needed only where simplifying has made an indirect call direct.
    pub max_rounds: usize,
    /// The largest callee to inline, as a percentage of the ops of its caller.
    pub max_percentage: Option<usize>,
    /// The most ops to add to one caller in a round. Without a limit, 40 functions that each call
    /// the next twice would come to a trillion.
    pub max_growth: usize,
}

impl Default for InlineOptions {
    fn default() -> Self {
        Self { max_rounds: 4, max_percentage: None, max_growth: 100_000 }
    }
}

/// What [`Rewriter::inline_all`] did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct InlineSummary {
    /// The calls that were inlined.
    pub inlined: usize,
    /// The functions that were erased.
    pub erased: usize,
}

/// The ops under a root that have a body to call, and their calls of each other.
struct CallGraph {
    callables: Vec<Op>,
    /// For each, the positions of those that it calls.
    callees: Vec<Vec<usize>>,
}

/// The calls that run as a part of `callable`, and not of another inside it.
fn calls_in(cx: &Context, callable: Op) -> Vec<CallOpInterface> {
    let owner = |call: Op| call.ancestors(cx).find(|&op| body_of(cx, op).is_some());
    let calls = callable.walk(cx).filter_map(|op| op.cast::<CallOpInterface>(cx));
    calls.filter(|&call| owner(*call) == Some(callable)).collect()
}

/// The nodes that can be reached from `start` and are not `seen` yet, each after its successors.
fn post_order(edges: &[Vec<usize>], start: usize, seen: &mut [bool]) -> Vec<usize> {
    let (mut order, mut path) = (Vec::new(), Vec::new());
    let mut next = Some(start);
    loop {
        if let Some(node) = next.filter(|&node| !std::mem::replace(&mut seen[node], true)) {
            path.push((node, edges[node].iter()));
        }
        let Some((node, successors)) = path.last_mut() else { return order };
        next = successors.next().copied();
        if next.is_none() {
            order.push(*node);
            path.pop();
        }
    }
}

impl CallGraph {
    fn new(cx: &Context, root: Op, symbols: &mut SymbolTables) -> Self {
        let callables: Vec<_> = root.walk(cx).filter(|&op| body_of(cx, op).is_some()).collect();
        let positions: FxHashMap<Op, usize> = callables.iter().copied().zip(0..).collect();
        let mut position = |call| positions.get(&callee_of(cx, call, symbols)?).copied();
        let mut callees = Vec::new();
        for &callable in &callables {
            callees.push(calls_in(cx, callable).into_iter().filter_map(&mut position).collect());
        }
        Self { callables, callees }
    }

    /// Callees before their callers, and those that are on no cycle. The cycles are found by
    /// Kosaraju's two searches.
    fn order_and_acyclic(&self) -> (Vec<Op>, FxHashSet<Op>) {
        let count = self.callables.len();
        let mut seen = vec![false; count];
        let order: Vec<_> =
            (0..count).flat_map(|node| post_order(&self.callees, node, &mut seen)).collect();
        let mut callers = vec![Vec::new(); count];
        for (caller, callees) in self.callees.iter().enumerate() {
            callees.iter().for_each(|&callee| callers[callee].push(caller));
        }
        seen.fill(false);
        let mut acyclic = FxHashSet::default();
        for &node in order.iter().rev() {
            if post_order(&callers, node, &mut seen) == [node] && !callers[node].contains(&node) {
                acyclic.insert(self.callables[node]);
            }
        }
        (order.into_iter().map(|node| self.callables[node]).collect(), acyclic)
    }
}

impl Rewriter<'_> {
    /// Inlines each call under `root` that can be, unless its callee is recursive, and erases the
    /// private functions that are then unused.
    ///
    /// `simplify` is given each function, before its calls are inlined and again after. Its errors
    /// are returned, and one if there is no more [room](Context::room_for_ops).
    pub fn inline_all(
        &mut self,
        root: Op,
        options: InlineOptions,
        mut simplify: impl FnMut(&mut Rewriter, Op) -> Verified,
    ) -> Verified<InlineSummary> {
        let mut summary = InlineSummary::default();
        for callable in CallGraph::new(self, root, &mut SymbolTables::new()).callables {
            if callable.is_live(self) {
                simplify(self, callable)?;
            }
        }
        let mut finished = FxHashSet::default();
        for _ in 0..options.max_rounds {
            let mut symbols = SymbolTables::new();
            let (order, acyclic) = CallGraph::new(self, root, &mut symbols).order_and_acyclic();
            let before = summary.inlined;
            for caller in order {
                if !caller.is_live(self) || finished.contains(&caller) {
                    continue;
                }
                let (count, is_full) = self.inline_into(caller, &acyclic, &mut symbols, options)?;
                finished.extend(is_full.then_some(caller));
                if count > 0 {
                    summary.inlined += count;
                    simplify(self, caller)?;
                }
            }
            if summary.inlined == before {
                break;
            }
        }
        summary.erased = self.erase_unused_callables(root);
        Ok(summary)
    }

    /// How many calls were inlined, and whether one was left out for its size.
    fn inline_into(
        &mut self,
        caller: Op,
        acyclic: &FxHashSet<Op>,
        symbols: &mut SymbolTables,
        options: InlineOptions,
    ) -> Verified<(usize, bool)> {
        let (own_size, mut room) = (caller.walk(self).count() - 1, options.max_growth);
        let (mut count, mut is_full, mut splitting) = (0, false, Vec::new());
        for call in calls_in(self, caller) {
            if !call.is_live(self) {
                continue;
            }
            let callee = callee_of(self, call, symbols);
            let Some(callee) = callee.filter(|op| acyclic.contains(op) && op.is_live(self)) else {
                continue;
            };
            let size = callee.walk(self).count() - 1;
            let is_too_large = |limit| size.saturating_mul(100) / own_size.max(1) > limit;
            if size > room || options.max_percentage.is_some_and(is_too_large) {
                is_full |= size > room;
            } else if body_of(self, callee).is_some_and(|body| body.blocks(self).len() > 1) {
                splitting.push((call, callee, size));
                room -= size;
            } else if self.try_inlining(call, callee, size)? {
                (count, room) = (count + 1, room - size);
            }
        }
        // These move the rest of their block to a new one. From the last to the first, no op is
        // moved twice.
        for (call, callee, size) in splitting.into_iter().rev() {
            count += usize::from(call.is_live(self) && self.try_inlining(call, callee, size)?);
        }
        Ok((count, is_full))
    }

    /// Says whether the call was inlined. Its callee has `size` ops.
    fn try_inlining(&mut self, call: CallOpInterface, callee: Op, size: usize) -> Verified<bool> {
        if size > self.room_for_ops() {
            return Err(call.error(self, "cannot be inlined: there is no room for more ops"));
        }
        Ok(self.inline_call_of(call, callee).is_ok())
    }

    fn erase_unused_callables(&mut self, root: Op) -> usize {
        let is_private = |&op: &Op| {
            op != root
                && op.symbol_name(self).is_some()
                && op.symbol_visibility(self) == Visibility::Private
                && body_of(self, op).is_some()
                && !op.is_used(self)
        };
        let candidates: Vec<_> = root.walk_post_order(self).filter(is_private).collect();
        let mut unused: FxHashSet<_> = candidates.iter().copied().collect();
        let (mut pending, mut symbols) = (vec![root], SymbolTables::new());
        while let Some(op) = pending.pop() {
            let children = op.regions(self).iter().flat_map(|region| region.ops(self));
            pending.extend(children.filter(|child| !unused.contains(child)));
            for reference in symbol_references(self, op) {
                // An op that is a table may mean its own symbols or those around it.
                let scopes = [Some(op), op.parent_op(self)].into_iter().flatten();
                let used = scopes.filter_map(|from| symbols.lookup(self, from, reference));
                pending.extend(used.filter(|used| unused.remove(used)));
            }
        }
        for op in candidates.into_iter().filter(|op| unused.contains(op)) {
            self.erase_op(op);
        }
        unused.len()
    }
}
