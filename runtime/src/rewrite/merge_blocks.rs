//! Merges blocks that do the same, and removes block arguments that always get the same value.
//!
//! Blocks do the same if they have the same ops and successors, whatever values they take from
//! outside. The first of them stays, and gets an argument for each such value that differs. Merging
//! may make their predecessors equal too, so those are looked at next.
//!
//! ```text
//!   cond_br %c, ^a, ^b                  cond_br %c, ^a(%x), ^a(%y)
//! ^a: return %x               ==>     ^a(%v): return %v
//! ^b: return %y
//! ```

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Rewriter;
use crate::interfaces::BranchOpInterface;
use crate::ir::schema::Arity;
use crate::ir::{Attr, Block, Context, Ident, Op, Region, Type, Value};

/// A part of the description of a block.
#[derive(PartialEq, Eq, Hash)]
enum Part {
    Op(Ident),
    Slot(Option<Attr>),
    Attribute(Ident, Attr),
    Successor(Block),
    /// An argument or a result.
    Defines(Type),
    /// An operand, by the number of its definition in the block.
    Local(usize),
    Outer(Type),
}

/// What is equal for blocks that can be merged. `None` if the block has regions, or if others use
/// its values.
fn describe(cx: &Context, block: Block) -> Option<Vec<Part>> {
    let (mut parts, mut locals) = (Vec::new(), FxHashMap::default());
    let define = |values: &[Value], parts: &mut Vec<_>, locals: &mut FxHashMap<_, _>| {
        for &value in values {
            locals.insert(value, locals.len());
            parts.push(Part::Defines(value.ty(cx)));
        }
    };
    define(block.arguments(cx), &mut parts, &mut locals);
    for op in block.ops(cx) {
        if op.regions(cx).iter().any(|region| !region.is_empty(cx)) {
            return None;
        }
        parts.push(Part::Op(op.name_ident(cx)));
        parts.extend(op.slots(cx).iter().copied().map(Part::Slot));
        let attributes = op.discardable_attrs(cx).iter();
        parts.extend(attributes.map(|entry| Part::Attribute(entry.name, entry.value)));
        parts.extend(op.successors(cx).iter().copied().map(Part::Successor));
        parts.extend(op.operands(cx).iter().map(|value| match locals.get(value) {
            Some(&number) => Part::Local(number),
            None => Part::Outer(value.ty(cx)),
        }));
        define(op.results(cx), &mut parts, &mut locals);
    }
    let mut users = locals.keys().flat_map(|value| value.users(cx));
    users.all(|user| user.parent_block(cx) == Some(block)).then_some(parts)
}

/// One way into a block.
#[derive(Clone, Copy)]
struct Edge {
    branch: BranchOpInterface,
    successor: usize,
}

/// Each way into a block, as its op and the number of the successor.
fn entries(cx: &Context, block: Block) -> Vec<(Op, usize)> {
    let mut entries: Vec<_> = block.incoming_edges(cx).collect();
    entries.sort_unstable();
    entries
}

impl Edge {
    /// The edges to a block, if each is known to pass all of its arguments.
    fn all_to(cx: &Context, block: Block) -> Option<Vec<Self>> {
        let edge = |(op, successor): (Op, usize)| {
            let edge = Self { branch: op.cast(cx)?, successor };
            (edge.range(cx).len() == block.arguments(cx).len()).then_some(edge)
        };
        entries(cx, block).into_iter().map(edge).collect()
    }

    fn range(self, cx: &Context) -> Range<usize> {
        self.branch.successor_operands(cx, self.successor)
    }
}

/// A variadic operand, and the number of a list in it.
type List = (usize, usize);

/// For each successor, the list that holds what the branch passes there. Empty lists in one place
/// are taken to be in the order of their successors.
fn lists_of(cx: &Context, branch: BranchOpInterface) -> Vec<Option<List>> {
    let mut by_range = FxHashMap::<Range<usize>, (Vec<List>, Vec<usize>)>::default();
    let groups = branch.def(cx).map_or(&[][..], |def| def.operands);
    for (group, declared) in groups.iter().enumerate() {
        if matches!(declared.arity, Arity::One | Arity::Optional) {
            continue;
        }
        let mut start = branch.operand_range(cx, group).start;
        for (number, list) in branch.operand_subgroups(cx, group).iter().enumerate() {
            by_range.entry(start..start + list.len()).or_default().0.push((group, number));
            start += list.len();
        }
    }
    let mut found = vec![None; branch.successors(cx).len()];
    for successor in 0..found.len() {
        by_range.entry(branch.successor_operands(cx, successor)).or_default().1.push(successor);
    }
    for (lists, successors) in by_range.into_values() {
        if lists.len() == successors.len() {
            successors.into_iter().zip(lists).for_each(|(at, list)| found[at] = Some(list));
        }
    }
    found
}

/// Makes a branch pass more values, each at the end of a list.
fn append(cx: &mut Rewriter, branch: Op, mut additions: Vec<(List, Vec<Value>)>) {
    additions.sort_by_key(|&(list, _)| list);
    for of_group in additions.chunk_by(|((first, _), _), ((second, _), _)| first == second) {
        let ((group, _), _) = of_group[0];
        let lists = branch.operand_subgroups(cx, group);
        let mut lists: Vec<_> = lists.into_iter().map(<[_]>::to_vec).collect();
        for ((_, number), values) in of_group {
            lists[*number].extend(values);
        }
        let lists: Vec<_> = lists.iter().map(Vec::as_slice).collect();
        cx.set_operand_subgroups(branch, group, &lists);
    }
}

/// The operands of the first block that are not the same in all, each with what stands there in
/// each block.
fn differences(cx: &Context, blocks: &[Block]) -> Vec<((Op, usize), Vec<Value>)> {
    let operands = |block: &Block| block.ops(cx).flat_map(|op| op.operands(cx)).copied().collect();
    let all: Vec<Vec<Value>> = blocks.iter().map(operands).collect();
    let places_in = |op: Op| (0..op.operands(cx).len()).map(move |index| (op, index));
    let mut found = Vec::new();
    for (position, place) in blocks[0].ops(cx).flat_map(places_in).enumerate() {
        let values: Vec<_> = all.iter().map(|operands| operands[position]).collect();
        let is_local = values[0].parent_block(cx) == Some(blocks[0]);
        if !is_local && values.iter().any(|&value| value != values[0]) {
            found.push((place, values));
        }
    }
    found
}

impl Rewriter<'_> {
    /// Says whether there were any to merge.
    pub(super) fn merge_equal_blocks(&mut self, region: Region) -> bool {
        let mut candidates = region.blocks(self).to_vec();
        let mut changed = false;
        while !candidates.is_empty() {
            candidates.retain(|block| block.is_live(self) && block.index(self) > 0);
            candidates.sort_unstable_by_key(|block| block.index(self));
            candidates.dedup();
            let (mut numbers, mut groups) = (FxHashMap::default(), Vec::<Vec<Block>>::new());
            for block in std::mem::take(&mut candidates) {
                let Some(description) = describe(self, block) else { continue };
                let number = *numbers.entry(description).or_insert(groups.len());
                groups.resize(groups.len().max(number + 1), Vec::new());
                groups[number].push(block);
            }
            for group in groups.iter().filter(|group| group.len() > 1) {
                if self.merge(group).is_some() {
                    let branches = group[0].incoming_edges(self);
                    candidates.extend(branches.filter_map(|(op, _)| op.parent_block(self)));
                    changed = true;
                }
            }
        }
        changed
    }

    /// Merges blocks into the first, unless their branches cannot pass what differs.
    fn merge(&mut self, blocks: &[Block]) -> Option<()> {
        let differences = differences(self, blocks);
        if !differences.is_empty() {
            self.pass_differences(blocks, &differences)?;
        }
        for &block in &blocks[1..] {
            for (branch, successor) in entries(self, block) {
                self.set_successor(branch, successor, blocks[0]);
            }
            self.erase_block(block);
        }
        Some(())
    }

    fn pass_differences(
        &mut self,
        blocks: &[Block],
        differences: &[((Op, usize), Vec<Value>)],
    ) -> Option<()> {
        // A branch cannot pass its own result.
        let values = differences.iter().flat_map(|(_, values)| values);
        let mut makers = values.filter_map(|value| value.defining_op(self));
        makers.all(|op| op.successors(self).is_empty()).then_some(())?;
        let (mut edges, mut lists) = (Vec::new(), FxHashMap::default());
        for (number, &block) in blocks.iter().enumerate() {
            for Edge { branch, successor } in Edge::all_to(self, block)? {
                let lists = lists.entry(*branch).or_insert_with(|| lists_of(self, branch));
                edges.push((*branch, lists[successor]?, number));
            }
        }
        edges.sort_by_key(|&(branch, ..)| branch);

        let (mut arguments, mut passed) = (FxHashMap::default(), Vec::new());
        for &((op, index), ref values) in differences {
            let argument = *arguments.entry(values).or_insert_with(|| {
                passed.push(values);
                let (ty, location) = (values[0].ty(self), values[0].location(self));
                self.add_argument(blocks[0], ty, location)
            });
            self.set_operand(op, index, argument);
        }
        let addition = |&(_, list, number): &(Op, List, usize)| {
            (list, passed.iter().map(|values| values[number]).collect())
        };
        for of_branch in edges.chunk_by(|first, second| first.0 == second.0) {
            append(self, of_branch[0].0, of_branch.iter().map(addition).collect());
        }
        Some(())
    }

    /// Replaces each block argument to which all branches pass one value. Says whether there was
    /// any.
    pub(super) fn erase_redundant_arguments(&mut self, region: Region) -> bool {
        // Operands go at the end, so that a branch with many successors is changed only once.
        let mut kept_operands = BTreeMap::<Op, Vec<bool>>::new();
        let mut kept_arguments = Vec::new();
        for block in region.blocks(self).to_vec() {
            let mut keep = vec![true; block.arguments(self).len()];
            let edges = if keep.is_empty() { None } else { Edge::all_to(self, block) };
            let start_of = |edge: Edge| (*edge.branch, edge.range(self).start);
            let starts: Vec<_> = edges.into_iter().flatten().map(start_of).collect();
            for index in (0..keep.len()).rev() {
                let passed = |&(branch, start): &(Op, usize)| branch.operands(self)[start + index];
                let Some(value) = starts.first().map(passed) else { break };
                if starts.iter().any(|edge| passed(edge) != value) {
                    continue;
                }
                self.replace_uses(block.arguments(self)[index], value);
                keep[index] = false;
                for &(branch, start) in &starts {
                    let all = || vec![true; branch.operands(self).len()];
                    kept_operands.entry(branch).or_insert_with(all)[start + index] = false;
                }
            }
            kept_arguments.push((block, keep));
        }
        kept_operands.iter().for_each(|(&branch, keep)| self.retain_operands(branch, keep));
        kept_arguments.iter().for_each(|(block, keep)| self.retain_arguments(*block, keep));
        !kept_operands.is_empty()
    }
}
