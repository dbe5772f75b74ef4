//! Canonicalization patterns.

use std::collections::HashSet;
use std::iter::successors;

use odsgen_runtime::interfaces::BranchOpInterface;
use odsgen_runtime::prelude::*;

use super::{AssertOp, BranchOp, CondBranchOp, SwitchOp};
use crate::dialects::arith::logic::{select, truth};
use crate::dialects::simplify::{canonicalize, only_op, truth_of, uses_among, when};

canonicalize! {
    AssertOp: { "EraseTrueAssert" => erase_true_assertion }
    BranchOp: {
        "SimplifyBrToBlockWithSinglePred" => take_in_successor,
        "SimplifyPassThroughBr" => shorten_branch,
    }
    CondBranchOp: {
        "SimplifyConstCondBranchPred" => take_known_edge,
        "SimplifyPassThroughCondBranch" => shorten_conditional,
        "SimplifyCondBranchIdenticalSuccessors" => join_edges,
        "SimplifyCondBranchFromCondBranchOnSameCondition" => repeat_decision,
        "CondBranchTruthPropagation" => propagate_condition,
        "DropUnreachableCondBranch" => avoid_unreachable,
    }
    SwitchOp: {
        "SimplifySwitchWithOnlyDefault" => take_default,
        "DropSwitchCasesThatMatchDefault" => drop_cases_like_default,
        "SimplifyConstSwitchValue" => take_known_case,
        "SimplifyPassThroughSwitch" => shorten_switch,
        "SimplifySwitchFromSwitchOnSameCondition" => repeat_case,
        "SimplifySwitchFromDefaultSwitchOnSameCondition" => drop_excluded_cases,
    }
}

/// How far a ring is looked for through blocks that have other ops too. LLVM leaves such a ring
/// alone, but it does no harm, and the search must not cost the length of the function.
const RING_SEARCH: usize = 16;

/// A block of no more ops than this is moved without a thought for the cost.
const SHORT_BLOCK: usize = 32;

/// A run of no more blocks than this is walked by each edge into it.
const SHORT_RUN: usize = 16;

/// Where a branch may go, and what it passes there.
#[derive(Clone, PartialEq, Eq)]
struct Edge {
    to: Block,
    operands: Vec<Value>,
}

impl Edge {
    fn of(cx: &Context, op: impl Into<Op>, successor: usize) -> Option<Self> {
        let op = op.into();
        let range = op.cast::<BranchOpInterface>(cx)?.successor_operands(cx, successor);
        Some(Self { to: op.successors(cx)[successor], operands: op.operands(cx)[range].to_vec() })
    }

    /// The edge that leads past all blocks that do nothing but branch on, if it starts with one.
    fn shortened(&self, cx: &mut Rewriter) -> Option<Self> {
        let first = self.past_block(cx)?;
        // A ring of plain branches could be gone round for ever.
        let onward = |block: &Block| Some(block.last_op(cx)?.cast::<BranchOp>(cx)?.dest(cx));
        let mut seen = HashSet::new();
        let mut path = successors(Some(self.to), onward).take(RING_SEARCH);
        when(path.all(|block| seen.insert(block)))?;

        let (mut last, mut passed) = (first, vec![self.to]);
        let mut seen = HashSet::from([self.to]);
        while let Some(next) = last.past_block(cx) {
            when(seen.insert(last.to))?;
            passed.push(last.to);
            last = next;
        }
        // Other edges may enter a long run at each of its blocks, and must not all walk it.
        if passed.len() > SHORT_RUN {
            passed.into_iter().rev().for_each(|block| _ = skip_next_block(cx, block));
        }
        Some(last)
    }

    /// The edge that leads past its block, if that does nothing but branch on.
    fn past_block(&self, cx: &Context) -> Option<Self> {
        let next = only_op(cx, self.to)?.cast::<BranchOp>(cx)?;
        let mut users = self.to.arguments(cx).iter().flat_map(|argument| argument.users(cx));
        when(users.all(|user| user == *next))?;
        let passed = |&value: &Value| match value.parent_block(cx) == Some(self.to) {
            true => self.operands[value.index(cx)],
            false => value,
        };
        Some(Self { to: next.dest(cx), operands: next.operands(cx).iter().map(passed).collect() })
    }

    /// Replaces `op` by a plain branch along this edge.
    fn replace(self, cx: &mut Rewriter, op: impl Into<Op>) -> Option<()> {
        let new = BranchOp::builder(self.to).dest_operands(&self.operands).build(cx);
        cx.replace_op(op, new);
        Some(())
    }
}

/// Makes the plain branch that ends `block` lead past its successor, if that only branches on.
fn skip_next_block(cx: &mut Rewriter, block: Block) -> Option<()> {
    let branch = block.last_op(cx)?.cast::<BranchOp>(cx)?;
    let edge = Edge::of(cx, branch, 0)?.past_block(cx)?;
    branch.set_dest(cx, edge.to);
    branch.set_dest_operands(cx, &edge.operands);
    Some(())
}

/// The branch of the only edge that leads to `block`, and which of its successors that is.
fn only_entry(cx: &Context, block: Block) -> Option<(Op, usize)> {
    let mut edges = block.incoming_edges(cx);
    edges.next().filter(|_| edges.next().is_none())
}

/// `assert true` → nothing
fn erase_true_assertion(cx: &mut Rewriter, op: AssertOp) -> Option<()> {
    truth_of(cx, op.arg(cx))?.then(|| cx.erase_op(op))
}

/// `a; br ^next; ^next: b` → `a; b`, if nothing else goes there.
fn take_in_successor(cx: &mut Rewriter, op: BranchOp) -> Option<()> {
    when(can_take_in(cx, op))?;
    // A run of such blocks is joined from its start, so that each op moves once.
    let earlier = |branch: &BranchOp| {
        let earlier = only_entry(cx, branch.parent_block(cx)?)?.0.cast::<BranchOp>(cx)?;
        (earlier != op && can_take_in(cx, earlier)).then_some(earlier)
    };
    let run: Vec<_> = successors(Some(op), earlier).collect();
    for branch in run.into_iter().rev() {
        if let Some(block) = branch.parent_block(cx).filter(|_| can_take_in(cx, branch)) {
            let (to, operands) = (branch.dest(cx), branch.operands(cx).to_vec());
            cx.erase_op(branch);
            join(cx, block, to, &operands);
        }
    }
    Some(())
}

/// Makes one block of `first`, which has lost its terminator, and `second`. If that is much the
/// longer, it is the one that stays, or a run that is joined from its end would be moved each time.
fn join(cx: &mut Rewriter, first: Block, second: Block, operands: &[Value]) {
    let is_entry = first.parent_region(cx).and_then(|region| region.entry(cx)) == Some(first);
    let mut surplus = second.ops(cx).skip(SHORT_BLOCK);
    let is_much_longer =
        surplus.next().is_some() && first.ops(cx).all(|_| surplus.next().is_some());
    drop(surplus);
    if is_entry || !first.arguments(cx).is_empty() || !is_much_longer {
        return cx.inline_block(second, InsertPoint::End(first), operands);
    }
    for (index, &operand) in operands.iter().enumerate() {
        cx.replace_uses(second.arguments(cx)[index], operand);
    }
    cx.retain_arguments(second, &vec![false; operands.len()]);
    for (branch, successor) in first.incoming_edges(cx).collect::<Vec<_>>() {
        cx.set_successor(branch, successor, second);
    }
    cx.move_block_before(second, first);
    cx.inline_block(first, InsertPoint::Start(second), &[]);
}

fn can_take_in(cx: &Context, op: BranchOp) -> bool {
    let to = Some(op.dest(cx));
    op.parent_block(cx) != to
        && only_entry(cx, op.dest(cx)).is_some()
        && op.operands(cx).iter().all(|operand| operand.parent_block(cx) != to)
}

/// `br ^a; ^a: br ^b` → `br ^b`
fn shorten_branch(cx: &mut Rewriter, op: BranchOp) -> Option<()> {
    Edge::of(cx, op, 0)?.shortened(cx)?.replace(cx, op)
}

/// `cond_br true, ^a, ^b` → `br ^a`
fn take_known_edge(cx: &mut Rewriter, op: CondBranchOp) -> Option<()> {
    let holds = truth_of(cx, op.condition(cx))?;
    Edge::of(cx, op, usize::from(!holds))?.replace(cx, op)
}

/// `cond_br %c, ^a, ^x; ^a: br ^b` → `cond_br %c, ^b, ^x`
fn shorten_conditional(cx: &mut Rewriter, op: CondBranchOp) -> Option<()> {
    let [if_true, if_false] = [0, 1].map(|successor| Edge::of(cx, op, successor)?.shortened(cx));
    when(if_true.is_some() || if_false.is_some())?;
    if let Some(edge) = if_true {
        op.set_true_dest(cx, edge.to);
        op.set_true_dest_operands(cx, &edge.operands);
    }
    if let Some(edge) = if_false {
        op.set_false_dest(cx, edge.to);
        op.set_false_dest_operands(cx, &edge.operands);
    }
    Some(())
}

/// `cond_br %c, ^a(%x), ^a(%y)` → `br ^a(select %c, %x, %y)`
fn join_edges(cx: &mut Rewriter, op: CondBranchOp) -> Option<()> {
    when(op.true_dest(cx) == op.false_dest(cx))?;
    let (mut edge, other) = (Edge::of(cx, op, 0)?, Edge::of(cx, op, 1)?);
    // Selecting only pays if the blocks can then be joined.
    when(edge == other || edge.to.incoming_edges(cx).all(|(branch, _)| branch == *op))?;
    let condition = op.condition(cx);
    for (if_true, if_false) in edge.operands.iter_mut().zip(other.operands) {
        *if_true = select(cx, condition, *if_true, if_false);
    }
    edge.replace(cx, op)
}

/// `cond_br %c, ^a, ^x; ^a: cond_br %c, ^b, ^y` → `...; ^a: br ^b`
fn repeat_decision(cx: &mut Rewriter, op: CondBranchOp) -> Option<()> {
    let (earlier, taken) = only_entry(cx, op.parent_block(cx)?)?;
    when(earlier.cast::<CondBranchOp>(cx)?.condition(cx) == op.condition(cx))?;
    Edge::of(cx, op, taken)?.replace(cx, op)
}

/// `cond_br %c, ^a, ^b; ^a: use(%c)` → `...; ^a: use(true)`
fn propagate_condition(cx: &mut Rewriter, op: CondBranchOp) -> Option<()> {
    let condition = op.condition(cx);
    when(condition.constant(cx).is_none())?;
    let mut changed = false;
    for (block, holds) in [(op.true_dest(cx), true), (op.false_dest(cx), false)] {
        if only_entry(cx, block).is_none() || op.parent_block(cx) == Some(block) {
            continue;
        }
        let is_inside = |user: Op| user.parent_block(cx) == Some(block);
        let uses = uses_among(cx, condition, block.ops(cx), is_inside);
        if !uses.is_empty() {
            let known = truth(cx, holds);
            uses.into_iter().for_each(|(user, index)| cx.set_operand(user, index, known));
            changed = true;
        }
    }
    when(changed)
}

/// `cond_br %c, ^a, ^b; ^a: ub.unreachable` → `br ^b`
fn avoid_unreachable(cx: &mut Rewriter, op: CondBranchOp) -> Option<()> {
    let is_dead_end =
        |&to: &Block| only_op(cx, to).is_some_and(|op| op.name(cx) == "ub.unreachable");
    let avoided = op.successors(cx).iter().position(is_dead_end)?;
    Edge::of(cx, op, 1 - avoided)?.replace(cx, op)
}

/// The value and the edge of each case.
fn cases(cx: &Context, op: SwitchOp) -> Vec<(Attr, Edge)> {
    let edges = op.case_destinations(cx).iter().zip(op.case_operands(cx));
    let edges = edges.map(|(&to, operands)| Edge { to, operands: operands.to_vec() });
    op.cases(cx).zip(edges).collect()
}

fn replace_switch(cx: &mut Rewriter, op: SwitchOp, default: Edge, cases: &[(Attr, Edge)]) {
    let values: Vec<_> = cases.iter().map(|(value, _)| *value).collect();
    let blocks: Vec<_> = cases.iter().map(|(_, edge)| edge.to).collect();
    let operands: Vec<_> = cases.iter().map(|(_, edge)| &edge.operands[..]).collect();
    let mut new = SwitchOp::builder(op.flag(cx), default.to)
        .default_operands(&default.operands)
        .case_destinations(&blocks)
        .case_operands(&operands);
    let ty = cx.vector_type(&[values.len() as i64], op.flag(cx).ty(cx));
    if let Some(values) = cx.dense_attr(ty, &values).filter(|_| !cases.is_empty()) {
        new = new.case_values(values);
    }
    let new = new.build(cx);
    cx.replace_op(op, new);
}

/// Drops the cases that `is_idle` accepts, if there are any.
fn drop_cases(
    cx: &mut Rewriter,
    op: SwitchOp,
    is_idle: impl Fn(Attr, &Edge) -> bool,
) -> Option<()> {
    // Of two cases with one value the first is taken, so the second must not outlive it.
    let (mut left, mut dropped) = (Vec::new(), HashSet::new());
    for (value, edge) in cases(cx, op) {
        if dropped.contains(&value) || is_idle(value, &edge) {
            dropped.insert(value);
        } else {
            left.push((value, edge));
        }
    }
    when(!dropped.is_empty())?;
    let default = Edge::of(cx, op, 0)?;
    replace_switch(cx, op, default, &left);
    Some(())
}

/// Replaces a switch by a branch to where it goes for `value`.
fn take_case(cx: &mut Rewriter, op: SwitchOp, value: Attr) -> Option<()> {
    let taken = op.cases(cx).position(|case| case == value).map_or(0, |case| case + 1);
    Edge::of(cx, op, taken)?.replace(cx, op)
}

/// `switch %x [default: ^a]` → `br ^a`
fn take_default(cx: &mut Rewriter, op: SwitchOp) -> Option<()> {
    when(op.case_destinations(cx).is_empty())?;
    Edge::of(cx, op, 0)?.replace(cx, op)
}

/// `switch %x [default: ^a, 1: ^a, 2: ^b]` → `switch %x [default: ^a, 2: ^b]`
fn drop_cases_like_default(cx: &mut Rewriter, op: SwitchOp) -> Option<()> {
    let default = Edge::of(cx, op, 0)?;
    drop_cases(cx, op, |_, edge| *edge == default)
}

/// `switch 2 [default: ^a, 2: ^b]` → `br ^b`
fn take_known_case(cx: &mut Rewriter, op: SwitchOp) -> Option<()> {
    let value = op.flag(cx).constant(cx).filter(|value| value.as_big_int(cx).is_some())?;
    take_case(cx, op, value)
}

/// `switch %x [default: ^a]; ^a: br ^b` → `switch %x [default: ^b]`, and so for each case.
fn shorten_switch(cx: &mut Rewriter, op: SwitchOp) -> Option<()> {
    let (mut default, mut cases) = (Edge::of(cx, op, 0)?, cases(cx, op));
    let mut changed = false;
    for edge in cases.iter_mut().map(|(_, edge)| edge).chain([&mut default]) {
        if let Some(shorter) = edge.shortened(cx) {
            *edge = shorter;
            changed = true;
        }
    }
    changed.then(|| replace_switch(cx, op, default, &cases))
}

/// The switch on the same value that alone leads to `op`, and by which of its successors.
fn earlier_switch(cx: &Context, op: SwitchOp) -> Option<(SwitchOp, usize)> {
    let (earlier, taken) = only_entry(cx, op.parent_block(cx)?)?;
    let earlier = earlier.cast::<SwitchOp>(cx)?;
    (earlier.flag(cx) == op.flag(cx)).then_some((earlier, taken))
}

/// `switch %x [.., 1: ^a]; ^a: switch %x [.., 1: ^b]` → `...; ^a: br ^b`
fn repeat_case(cx: &mut Rewriter, op: SwitchOp) -> Option<()> {
    let (earlier, taken) = earlier_switch(cx, op)?;
    let value = earlier.cases(cx).nth(taken.checked_sub(1)?)?;
    take_case(cx, op, value)
}

/// `switch %x [default: ^a, 1: ^b]; ^a: switch %x [.., 1: ^c]` → `...; ^a: switch %x [..]`
fn drop_excluded_cases(cx: &mut Rewriter, op: SwitchOp) -> Option<()> {
    let (earlier, 0) = earlier_switch(cx, op)? else { return None };
    let excluded: HashSet<_> = earlier.cases(cx).collect();
    drop_cases(cx, op, |value, _| excluded.contains(&value))
}
