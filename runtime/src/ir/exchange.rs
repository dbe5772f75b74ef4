//! Lets IR that was rebuilt, as by reading it back from another tool, keep the ids of what it was
//! made from.

use rustc_hash::FxHashMap;

use super::arena::{Arena, Key};
use super::{Block, Context, Op, Region, Value, ValueOwner};

/// The ids that [`Rewriter::exchange_ids`](crate::Rewriter::exchange_ids) exchanged.
#[derive(Debug, Default)]
pub struct Exchange {
    ops: Pairs,
    values: Pairs,
    blocks: Pairs,
    regions: Pairs,
}

#[derive(Debug, Default)]
struct Pairs(FxHashMap<Key, Key>);

impl Pairs {
    /// Says whether the pair was added: an id is in one pair at most.
    fn add(&mut self, first: Key, second: Key) -> bool {
        let is_new =
            first != second && !self.0.contains_key(&first) && !self.0.contains_key(&second);
        if is_new {
            self.0.extend([(first, second), (second, first)]);
        }
        is_new
    }

    fn get(&self, key: Key) -> Key {
        self.0.get(&key).copied().unwrap_or(key)
    }

    fn swap_in<T>(&self, arena: &mut Arena<T>) {
        for (&first, &second) in self.0.iter().filter(|(first, second)| first < second) {
            arena.swap(first, second);
        }
    }
}

/// Parts correspond only if there are as many on both sides.
fn corresponding<'a, T: Copy>(first: &'a [T], second: &'a [T]) -> impl Iterator<Item = (T, T)> {
    first.iter().copied().zip(second.iter().copied()).filter(|_| first.len() == second.len())
}

impl Exchange {
    /// The id that the op which was `op` has now.
    pub fn op(&self, op: Op) -> Op {
        Op(self.ops.get(op.0))
    }

    /// The id that the value which was `value` has now.
    pub fn value(&self, value: Value) -> Value {
        Value(self.values.get(value.0))
    }

    /// The id that the block which was `block` has now.
    pub fn block(&self, block: Block) -> Block {
        Block(self.blocks.get(block.0))
    }

    /// The id that the region which was `region` has now.
    pub fn region(&self, region: Region) -> Region {
        Region(self.regions.get(region.0))
    }

    fn add(&mut self, cx: &Context, first: Op, second: Op) {
        if !self.ops.add(first.0, second.0) {
            return;
        }
        self.add_values(first.results(cx), second.results(cx));
        for (first, second) in corresponding(first.regions(cx), second.regions(cx)) {
            self.regions.add(first.0, second.0);
            for (first, second) in corresponding(first.blocks(cx), second.blocks(cx)) {
                self.blocks.add(first.0, second.0);
                self.add_values(first.arguments(cx), second.arguments(cx));
            }
        }
    }

    fn add_values(&mut self, first: &[Value], second: &[Value]) {
        corresponding(first, second)
            .for_each(|(first, second)| _ = self.values.add(first.0, second.0));
    }
}

impl Context {
    /// Renames every reference in the arenas, so the IR means what it did.
    pub(crate) fn raw_exchange_ids(&mut self, pairs: &[(Op, Op)]) -> Exchange {
        let mut ids = Exchange::default();
        pairs.iter().for_each(|&(first, second)| ids.add(self, first, second));
        let moves = ids.ops.0.iter().map(|(from, to)| (from.index() as u32, to.index() as u32));
        let places: FxHashMap<_, _> = moves.collect();
        let op = |op: Option<Op>| op.map(|op| ids.op(op));
        let block = |block: Option<Block>| block.map(|block| ids.block(block));
        for data in self.ops.values_mut() {
            data.parent = data.parent.map(|block| ids.block(block));
            (data.previous, data.next) = (op(data.previous), op(data.next));
            data.operands
                .iter_mut()
                .chain(&mut data.results)
                .for_each(|value| *value = ids.value(*value));
            data.use_links.iter_mut().for_each(|links| links.follow(&places));
            if let Some(control) = &mut data.control {
                control.regions.iter_mut().for_each(|region| *region = ids.region(*region));
                control.successors.iter_mut().for_each(|block| *block = ids.block(*block));
            }
        }
        for data in self.values.values_mut() {
            data.first_use = data.first_use.map(|link| link.moved(&places));
            data.owner = match data.owner {
                ValueOwner::Op(op) => ValueOwner::Op(ids.op(op)),
                ValueOwner::Block(block) => ValueOwner::Block(ids.block(block)),
                ValueOwner::None => ValueOwner::None,
            };
        }
        for data in self.blocks.values_mut() {
            data.parent = data.parent.map(|region| ids.region(region));
            (data.first, data.last) = (op(data.first), op(data.last));
            (data.previous, data.next) = (block(data.previous), block(data.next));
            data.branches.iter_mut().for_each(|(branch, _)| *branch = ids.op(*branch));
            data.symbols.take();
            data.arguments.iter_mut().for_each(|value| *value = ids.value(*value));
        }
        for data in self.regions.values_mut() {
            data.parent = op(data.parent);
            (data.first, data.last) = (block(data.first), block(data.last));
            data.listed.take();
        }
        ids.ops.swap_in(&mut self.ops);
        ids.values.swap_in(&mut self.values);
        ids.blocks.swap_in(&mut self.blocks);
        ids.regions.swap_in(&mut self.regions);
        ids
    }
}
