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
    let mut branches: Vec<_> = block.incoming_branches(cx).collect();
    branches.sort_unstable();
    branches.dedup();
    let entries_of = |op: Op| {
        let successors = op.successors(cx).iter().enumerate();
        successors.filter(move |(_, to)| **to == block).map(move |(index, _)| (op, index))
    };
    branches.into_iter().flat_map(entries_of).collect()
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

    /// The variadic operand that holds what it passes, and the number of its list in there. Empty
    /// lists in one place are taken to be in the order of their successors.
    fn list(self, cx: &Context) -> Option<(usize, usize)> {
        let (op, range) = (*self.branch, self.range(cx));
        let mut lists = Vec::new();
        for (group, declared) in op.def(cx)?.operands.iter().enumerate() {
            let parts = match declared.arity {
                Arity::One | Arity::Optional => continue,
                Arity::Nested(_) => op.operand_subgroups(cx, group),
                _ => vec![op.operand_group(cx, group)],
            };
            let mut start = op.operand_range(cx, group).start;
            for (number, part) in parts.iter().enumerate() {
                lists.extend((range == (start..start + part.len())).then_some((group, number)));
                start += part.len();
            }
        }
        let is_alike = |&other: &usize| self.branch.successor_operands(cx, other) == range;
        let alike: Vec<_> = (0..op.successors(cx).len()).filter(is_alike).collect();
        let rank = alike.iter().position(|&other| other == self.successor)?;
        (lists.len() == alike.len()).then(|| lists[rank])
    }

    /// Makes it pass `values` too, by a [`list`](Self::list).
    fn append(self, cx: &mut Rewriter, (group, number): (usize, usize), values: &[Value]) {
        let op = *self.branch;
        let mut operands = op.operand_group(cx, group).to_vec();
        let end = self.range(cx).end - op.operand_range(cx, group).start;
        operands.splice(end..end, values.iter().copied());
        if let Some(Arity::Nested(slot)) = op.def(cx).map(|def| def.operands[group].arity) {
            let lists = op.operand_subgroups(cx, group);
            let mut sizes: Vec<_> = lists.iter().map(|list| list.len() as i32).collect();
            sizes[number] += values.len() as i32;
            cx.set_slot(op, slot.into(), Some(cx.i32_array_attr(&sizes)));
        }
        cx.set_operand_group(op, group, &operands);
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
                    let branches = group[0].incoming_branches(self);
                    candidates.extend(branches.filter_map(|op| op.parent_block(self)));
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
        let mut edges = Vec::new();
        for (number, &block) in blocks.iter().enumerate() {
            for edge in Edge::all_to(self, block)? {
                edges.push((number, edge, edge.list(self)?));
            }
        }

        let (mut arguments, mut passed) = (FxHashMap::default(), Vec::new());
        for &((op, index), ref values) in differences {
            let argument = *arguments.entry(values).or_insert_with(|| {
                passed.push(values);
                let (ty, location) = (values[0].ty(self), values[0].location(self));
                self.add_argument(blocks[0], ty, location)
            });
            self.set_operand(op, index, argument);
        }
        for (number, edge, list) in edges {
            let values: Vec<_> = passed.iter().map(|values| values[number]).collect();
            edge.append(self, list, &values);
        }
        Some(())
    }

    /// Replaces each block argument to which all branches pass one value. Says whether there was
    /// any.
    pub(super) fn erase_redundant_arguments(&mut self, region: Region) -> bool {
        let mut changed = false;
        for block in region.blocks(self).to_vec() {
            let edges = Edge::all_to(self, block).unwrap_or_default();
            let Some(&first) = edges.first() else { continue };
            for index in (0..block.arguments(self).len()).rev() {
                let position = |cx: &Context, edge: Edge| edge.range(cx).start + index;
                let passed = |edge: Edge| edge.branch.operands(self)[position(self, edge)];
                let value = passed(first);
                if edges.iter().any(|&edge| passed(edge) != value) {
                    continue;
                }
                self.replace_uses(block.arguments(self)[index], value);
                for &edge in &edges {
                    self.erase_operand(*edge.branch, position(self, edge));
                }
                self.erase_argument(block, index);
                changed = true;
            }
        }
        changed
    }
}
