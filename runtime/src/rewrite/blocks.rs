//! Changes to blocks and their arguments.

use super::{Edit, Rewriter};
use crate::ir::{Block, InsertPoint, Location, Op, Region, Type, Value};

impl Rewriter<'_> {
    /// Erases a block with all that it holds.
    pub fn erase_block(&mut self, block: Block) {
        let ops: Vec<_> = block.ops(self).collect();
        for op in ops {
            self.notify(Edit::OpErasing(op));
        }
        self.notify(Edit::BlockErasing(block));
        self.ir().raw_erase_block(block);
    }

    /// Moves the ops of `block` to a place, with `arguments` in place of its own, and erases the
    /// block.
    pub fn inline_block(&mut self, block: Block, to: InsertPoint, arguments: &[Value]) {
        assert_eq!(
            block.arguments(self).len(),
            arguments.len(),
            "each block argument needs one replacement"
        );
        for (index, &value) in arguments.iter().enumerate() {
            self.replace_uses(block.arguments(self)[index], value);
        }
        let (target, next) =
            to.resolve(self).expect("the place is next to an op that is in no block");
        assert!(target != block, "a block cannot be inlined into itself");
        while let Some(op) = block.first_op(self) {
            self.move_op(op, next.map_or(InsertPoint::End(target), InsertPoint::Before));
        }
        self.erase_block(block);
    }

    /// Moves `first` and the ops after it to a new block, which follows the one that they leave.
    /// That one is left without a terminator.
    ///
    /// # Panics
    /// If `first` is in no region.
    pub fn split_block(&mut self, first: impl Into<Op>) -> Block {
        let first = first.into();
        let old = first.parent_block(self).expect("the op is in no block");
        let region = old.parent_region(self).expect("the block is in no region");
        let following = self.block_after(old);
        let new = self.ir().new_block();
        self.ir().insert_block(new, region, following);
        self.notify(Edit::BlockInserted(new));

        let mut next = Some(first);
        while let Some(op) = next {
            next = op.next(self);
            self.move_op(op, InsertPoint::End(new));
        }
        new
    }

    /// Moves a block to position `index` of a region.
    pub fn move_block(&mut self, block: Block, to: Region, index: usize) {
        let from = block.parent_region(self);
        self.ir().detach_block(block);
        let next = to.blocks(self)[index..].first().copied();
        self.ir().insert_block(block, to, next);
        self.notify(Edit::BlockMoved { block, from });
    }

    /// Moves a block to just before another, in constant time.
    ///
    /// # Panics
    /// If `next` is in no region.
    pub fn move_block_before(&mut self, block: Block, next: Block) {
        let from = block.parent_region(self);
        let to = next.parent_region(self).expect("the block is in no region");
        if block != next {
            self.ir().insert_block(block, to, Some(next));
            self.notify(Edit::BlockMoved { block, from });
        }
    }

    /// Moves all blocks of `from` to the end of `to`.
    pub fn move_blocks(&mut self, from: Region, to: Region) {
        let blocks = from.blocks(self).to_vec();
        self.ir().raw_move_blocks(from, to);
        for block in blocks {
            self.notify(Edit::BlockMoved { block, from: Some(from) });
        }
    }

    /// Adds an argument to a block.
    pub fn add_argument(&mut self, block: Block, ty: Type, location: Location) -> Value {
        let argument = self.ir().raw_add_argument(block, ty, location);
        self.notify(Edit::BlockModified(block));
        argument
    }

    /// Removes an argument from a block.
    pub fn erase_argument(&mut self, block: Block, index: usize) {
        self.ir().raw_erase_argument(block, index);
        self.notify(Edit::BlockModified(block));
    }

    /// Removes the arguments of a block at whose positions `keep` is false, all in one pass.
    ///
    /// # Panics
    /// If `keep` has not one entry for each argument.
    pub fn retain_arguments(&mut self, block: Block, keep: &[bool]) {
        assert_eq!(block.arguments(self).len(), keep.len(), "each block argument needs one entry");
        if keep.contains(&false) {
            self.ir().raw_retain_arguments(block, keep);
            self.notify(Edit::BlockModified(block));
        }
    }

    /// Sets the location of a block's argument.
    pub fn set_argument_location(&mut self, block: Block, index: usize, location: Location) {
        self.ir().set_argument_location(block, index, location);
        self.notify(Edit::BlockModified(block));
    }
}
