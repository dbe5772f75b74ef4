//! Deep copies.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Block, Context, Op, OpState, Region, Type, Value};

/// Says what stands for what in a copy. Cloning reads it for operands and adds what it creates.
#[derive(Clone, Debug, Default)]
pub struct Mapping {
    values: FxHashMap<Value, Value>,
    blocks: FxHashMap<Block, Block>,
}

impl Mapping {
    /// An empty mapping.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes copies use `new` where the original uses `old`.
    pub fn insert(&mut self, old: Value, new: Value) {
        self.values.insert(old, new);
    }

    /// [`insert`](Self::insert), pair by pair.
    pub fn insert_all(&mut self, old: &[Value], new: &[Value]) {
        self.values.extend(old.iter().copied().zip(new.iter().copied()));
    }

    /// What stands for `value`: itself, unless it is mapped.
    pub fn get(&self, value: Value) -> Value {
        self.values.get(&value).copied().unwrap_or(value)
    }

    /// What stands for `block`: itself, unless it was cloned.
    pub fn block(&self, block: Block) -> Block {
        self.blocks.get(&block).copied().unwrap_or(block)
    }
}

impl Context {
    /// Copies an op with all that it holds. The copy is in no block.
    pub(crate) fn raw_clone_op(&mut self, op: Op, mapping: &mut Mapping) -> Op {
        let copy = self.clone_shell(op, mapping);
        if op.regions(self).is_empty() {
            self.clone_operands(op, copy, mapping);
            return copy;
        }
        let nested: Vec<_> = op.walk(self).skip(1).collect();
        self.clone_nested(&nested, mapping);
        self.clone_operands(op, copy, mapping);
        copy
    }

    /// Copies an op with other operands and result types, and with empty regions. The copy is in no
    /// block.
    pub(crate) fn raw_clone_head(&mut self, op: Op, operands: &[Value], types: &[Type]) -> Op {
        let mut state = self.state_like(op);
        state.operands.extend_from_slice(operands);
        state.result_types.extend_from_slice(types);
        state.successors.extend_from_slice(op.successors(self));
        for _ in 0..op.regions(self).len() {
            state.regions.push(self.new_region());
        }
        self.create_op(&state)
    }

    /// The name, location and attributes of an op.
    fn state_like(&self, op: Op) -> OpState {
        let data = op.data(self);
        let mut state = OpState::resolved(data.name, data.def);
        state.location = Some(data.location);
        state.slots.clone_from(&data.slots);
        state.attrs = data.discardable.as_deref().cloned().unwrap_or_default();
        state
    }

    /// Appends copies of the blocks of `from` to `to`.
    pub(crate) fn raw_clone_region(&mut self, from: Region, to: Region, mapping: &mut Mapping) {
        let nested: Vec<_> = from.walk(self).collect();
        self.clone_blocks(from, to, mapping);
        self.clone_nested(&nested, mapping);
    }

    // Operands come in a second pass, since a use may precede its definition.
    fn clone_nested(&mut self, ops: &[Op], mapping: &mut Mapping) {
        let mut copies = Vec::with_capacity(ops.len());
        for &op in ops {
            let copy = self.clone_shell(op, mapping);
            if let Some(block) = op.parent_block(self) {
                self.insert_op(copy, mapping.block(block), None);
            }
            copies.push(copy);
        }
        for (&op, copy) in ops.iter().zip(copies) {
            self.clone_operands(op, copy, mapping);
        }
    }

    fn clone_operands(&mut self, op: Op, copy: Op, mapping: &Mapping) {
        let operands: SmallVec<[_; 4]> =
            op.operands(self).iter().map(|&value| mapping.get(value)).collect();
        self.raw_set_operands(copy, &operands);
    }

    /// Copies an op without its operands, and its blocks without their ops.
    fn clone_shell(&mut self, op: Op, mapping: &mut Mapping) -> Op {
        let mut state = self.state_like(op);
        state.result_types.extend(op.results(self).iter().map(|result| result.ty(self)));
        state.successors.extend(op.successors(self).iter().map(|&block| mapping.block(block)));
        for index in 0..op.regions(self).len() {
            let region = self.new_region();
            self.clone_blocks(op.regions(self)[index], region, mapping);
            state.regions.push(region);
        }
        let copy = self.create_op(&state);
        mapping.insert_all(op.results(self), copy.results(self));
        copy
    }

    fn clone_blocks(&mut self, from: Region, to: Region, mapping: &mut Mapping) {
        for index in 0..from.blocks(self).len() {
            let (block, copy) = (from.blocks(self)[index], self.new_block());
            self.append_block(copy, to);
            mapping.blocks.insert(block, copy);
            for position in 0..block.arguments(self).len() {
                let argument = block.arguments(self)[position];
                let new = self.raw_add_argument(copy, argument.ty(self), argument.location(self));
                mapping.insert(argument, new);
            }
        }
    }
}
