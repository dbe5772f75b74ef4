//! Changes to the shape of the tree. These tell nobody: the parser and the rewriter are built on
//! them.
//!
//! A name that the rewriter has too starts with `raw_`, or a read-only body that tried it would be
//! told it is private.

use super::block::{BlockData, RegionData};
use super::op::{Control, ORDER_GAP};
use super::{Block, Context, Location, Op, OpState, Region, Type, Value, ValueOwner};

/// A place in a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InsertPoint {
    /// Just before an op.
    Before(Op),
    /// Just after an op.
    After(Op),
    /// Before the first op of a block.
    Start(Block),
    /// After the last op of a block.
    End(Block),
}

impl InsertPoint {
    /// The first place where `value` can be used: after its op, or at the start of its block.
    ///
    /// # Panics
    /// If its definition was erased.
    pub fn after_value(cx: &Context, value: Value) -> Self {
        match value.owner(cx) {
            ValueOwner::Op(op) => Self::After(op),
            ValueOwner::Block(block) => Self::Start(block),
            ValueOwner::None => panic!("the value was erased"),
        }
    }

    /// The block, and the op that follows the place. `None` next to an op that is in no block.
    pub(crate) fn resolve(self, cx: &Context) -> Option<(Block, Option<Op>)> {
        Some(match self {
            Self::Before(op) => (op.parent_block(cx)?, Some(op)),
            Self::After(op) => (op.parent_block(cx)?, op.next(cx)),
            Self::Start(block) => (block, block.first_op(cx)),
            Self::End(block) => (block, None),
        })
    }
}

impl Context {
    pub(crate) fn new_region(&mut self) -> Region {
        Region(self.regions.insert(RegionData::default()))
    }

    pub(crate) fn new_block(&mut self) -> Block {
        Block(self.blocks.insert(BlockData::default()))
    }

    pub(crate) fn raw_add_argument(&mut self, block: Block, ty: Type, location: Location) -> Value {
        let argument = self.new_value(ty, ValueOwner::Block(block), block.arguments(self).len());
        let data = &mut self.blocks[block.0];
        data.arguments.push(argument);
        data.argument_locations.push(location);
        argument
    }

    pub(crate) fn raw_erase_argument(&mut self, block: Block, index: usize) {
        let data = &mut self.blocks[block.0];
        let argument = data.arguments.remove(index);
        data.argument_locations.remove(index);
        for later in &data.arguments[index..] {
            self.values[later.0].index -= 1;
        }
        self.release_value(argument);
    }

    pub(crate) fn raw_retain_arguments(&mut self, block: Block, keep: &[bool]) {
        let data = &mut self.blocks[block.0];
        let arguments = std::mem::take(&mut data.arguments);
        let locations = std::mem::take(&mut data.argument_locations);
        for ((argument, location), &stays) in arguments.into_iter().zip(locations).zip(keep) {
            if !stays {
                self.release_value(argument);
                continue;
            }
            let data = &mut self.blocks[block.0];
            self.values[argument.0].index = data.arguments.len() as u32;
            data.arguments.push(argument);
            data.argument_locations.push(location);
        }
    }

    pub(crate) fn set_argument_location(&mut self, block: Block, index: usize, location: Location) {
        self.blocks[block.0].argument_locations[index] = location;
    }

    pub(crate) fn raw_set_op_location(&mut self, op: Op, location: Location) {
        self.op_mut(op).location = location;
    }

    pub(crate) fn raw_set_successor(&mut self, op: Op, index: usize, block: Block) {
        self.forget_branch(op, index);
        self.control_mut(op).successors[index] = block;
        self.record_branch(op, index);
    }

    fn control_mut(&mut self, op: Op) -> &mut Control {
        self.op_mut(op).control.get_or_insert_default()
    }

    pub(super) fn record_branch(&mut self, op: Op, successor: usize) {
        let to = op.successors(self)[successor];
        let Some(BlockData { branches, .. }) = self.blocks.get_mut(to.0) else { return };
        let place = branches.len() as u32;
        branches.push((op, successor as u32));
        self.control_mut(op).places[successor] = place;
    }

    fn forget_branch(&mut self, op: Op, successor: usize) {
        let control = self.control_mut(op);
        let (to, place) = (control.successors[successor], control.places[successor]);
        let Some(BlockData { branches, .. }) = self.blocks.get_mut(to.0) else { return };
        branches.swap_remove(place as usize);
        if let Some(&(moved, its_successor)) = branches.get(place as usize) {
            self.control_mut(moved).places[its_successor as usize] = place;
        }
    }

    /// Puts a block before `next` or at the end of a region, taking it out of the one that it is
    /// in.
    pub(crate) fn insert_block(&mut self, block: Block, region: Region, next: Option<Block>) {
        self.detach_block(block);
        let previous = next.map_or(region.data(self).last, |next| next.data(self).previous);
        let data = &mut self.blocks[block.0];
        (data.parent, data.previous, data.next) = (Some(region), previous, next);
        let listed = &mut self.regions[region.0].listed;
        match listed.get_mut().filter(|_| next.is_none()) {
            Some(listed) => {
                *data.index.get_mut() = listed.len() as u32;
                listed.push(block);
            }
            None => drop(listed.take()),
        }
        self.join_blocks(region, previous, Some(block));
        self.join_blocks(region, Some(block), next);
    }

    pub(crate) fn append_block(&mut self, block: Block, region: Region) {
        self.insert_block(block, region, None);
    }

    /// The block after this one in its region.
    pub(crate) fn block_after(&self, block: Block) -> Option<Block> {
        block.data(self).next
    }

    pub(crate) fn detach_block(&mut self, block: Block) {
        let data = &mut self.blocks[block.0];
        let (previous, next) = (data.previous.take(), data.next.take());
        let Some(region) = data.parent.take() else { return };
        let listed = &mut self.regions[region.0].listed;
        match listed.get_mut().filter(|_| next.is_none()) {
            Some(listed) => _ = listed.pop(),
            None => drop(listed.take()),
        }
        self.join_blocks(region, previous, next);
    }

    fn join_blocks(&mut self, region: Region, first: Option<Block>, second: Option<Block>) {
        match first {
            Some(first) => self.blocks[first.0].next = second,
            None => self.regions[region.0].first = second,
        }
        match second {
            Some(second) => self.blocks[second.0].previous = first,
            None => self.regions[region.0].last = first,
        }
    }

    /// Moves all blocks of `from` to the end of `to`.
    pub(crate) fn raw_move_blocks(&mut self, from: Region, to: Region) {
        for block in from.blocks(self).to_vec() {
            self.append_block(block, to);
        }
    }

    /// Puts an op that is in no block before `next`, or at the end.
    pub(crate) fn insert_op(&mut self, op: Op, block: Block, next: Option<Op>) {
        let previous = next.map_or(block.last_op(self), |next| next.previous(self));
        let low = previous.map_or(0, |previous| previous.data(self).order);
        let mut high = next.map_or(low + 2 * ORDER_GAP, |next| next.data(self).order);
        if let Some(next) = next.filter(|_| high - low < 2) {
            high = self.spread_orders(low, next);
        }
        let data = self.op_mut(op);
        (data.parent, data.previous, data.next) = (Some(block), previous, next);
        data.order = low.midpoint(high);
        self.join(block, previous, Some(op));
        self.join(block, Some(op), next);
        self.index_symbol(op, block);
    }

    /// Makes room between the order number `low` and the op `first`, and gives the new number of
    /// that. It takes the shortest run of `n` ops from there that has more than `n²` numbers to
    /// itself, and spaces it evenly. By Dietz and Sleator, insertions then take logarithmic time.
    #[cold]
    fn spread_orders(&mut self, low: u64, first: Op) -> u64 {
        let (mut count, mut after) = (1, first.next(self));
        let step = loop {
            let Some(end) = after else { break ORDER_GAP };
            let span = end.data(self).order - low;
            if span > (count + 2) * (count + 2) {
                break span / (count + 1);
            }
            (count, after) = (count + 1, end.next(self));
        };
        let mut op = first;
        for position in 1..=count {
            let data = self.op_mut(op);
            data.order = low + position * step;
            op = data.next.unwrap_or(op);
        }
        low + step
    }

    pub(crate) fn detach_op(&mut self, op: Op) {
        let data = self.op_mut(op);
        let (previous, next) = (data.previous.take(), data.next.take());
        if let Some(block) = data.parent.take() {
            self.join(block, previous, next);
            self.unindex_symbol(op, block);
        }
    }

    fn join(&mut self, block: Block, first: Option<Op>, second: Option<Op>) {
        match first {
            Some(first) => self.op_mut(first).next = second,
            None => self.blocks[block.0].first = second,
        }
        match second {
            Some(second) => self.op_mut(second).previous = first,
            None => self.blocks[block.0].last = first,
        }
    }

    pub(crate) fn raw_erase_op(&mut self, op: Op) {
        self.detach_op(op);
        if op.regions(self).is_empty() {
            self.raw_set_operands(op, &[]);
            return self.free_op(op);
        }
        let ops: Vec<_> = op.walk(self).collect();
        self.free_ops(&ops);
    }

    pub(crate) fn raw_erase_block(&mut self, block: Block) {
        self.detach_block(block);
        let ops: Vec<_> = block.ops(self).flat_map(|op| op.walk(self)).collect();
        self.free_ops(&ops);
        self.free_block(block);
    }

    /// Frees the regions and blocks that nothing holds, and the values that nothing defines or
    /// uses, such as a parser that failed leaves behind. It takes a look at all IR of the context.
    pub fn free_unattached(&mut self) {
        for key in self.regions.keys_where(|region| region.parent.is_none()) {
            while let Some(&block) = Region(key).blocks(self).last() {
                self.raw_erase_block(block);
            }
            self.regions.remove(key);
        }
        for key in self.blocks.keys_where(|block| block.parent.is_none()) {
            self.raw_erase_block(Block(key));
        }
        for key in
            self.values.keys_where(|it| it.owner == ValueOwner::None && it.first_use.is_none())
        {
            self.values.remove(key);
        }
    }

    // All uses go first, so that no value is left behind for the sake of a user that is about to go
    // too.
    fn free_ops(&mut self, ops: &[Op]) {
        ops.iter().for_each(|&op| self.raw_set_operands(op, &[]));
        ops.iter().for_each(|&op| self.free_op(op));
    }

    fn free_op(&mut self, op: Op) {
        (0..op.successors(self).len()).for_each(|successor| self.forget_branch(op, successor));
        let Some(data) = self.ops.remove(op.0) else { return };
        data.results.into_iter().for_each(|result| self.release_value(result));
        let Some(control) = data.control else { return };
        for region in control.regions {
            let mut next = self.regions.remove(region.0).and_then(|region| region.first);
            while let Some(block) = next {
                next = self.block_after(block);
                self.free_block(block);
            }
        }
    }

    fn free_block(&mut self, block: Block) {
        let arguments =
            self.blocks.remove(block.0).map(|block| block.arguments).unwrap_or_default();
        arguments.into_iter().for_each(|argument| self.release_value(argument));
    }
}

impl Context {
    /// Ends the last block of a region, made if there is none, with the op `name` unless it has a
    /// terminator. Returns that op if it is new.
    pub(crate) fn ensure_terminator(
        &mut self,
        region: Region,
        name: &str,
        location: Location,
    ) -> Option<Op> {
        let last_block = region.data(self).last;
        let block = last_block.unwrap_or_else(|| self.append_new_block(region));
        if block.last_op(self).is_some_and(|last| last.ends_block(self, Some(name))) {
            return None;
        }
        let mut state = OpState::new(self, name);
        state.location(location);
        state.operand_sizes.resize(state.def.map_or(0, |def| def.operands.len()), 0);
        state.derive_segment_sizes(self);
        let regions = state.def.map_or(&[][..], |def| def.regions);
        for _ in regions.iter().filter(|region| !region.variadic) {
            let nested = self.new_region();
            self.append_new_block(nested);
            state.region(nested);
        }
        let terminator = self.create_op(&state);
        self.insert_op(terminator, block, None);
        Some(terminator)
    }

    fn append_new_block(&mut self, region: Region) -> Block {
        let block = self.new_block();
        self.append_block(block, region);
        block
    }
}
