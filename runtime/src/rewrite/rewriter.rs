//! The one way to change IR.

use std::ops::{Deref, DerefMut};

use smallvec::SmallVec;

use crate::ir::{
    Attr, Block, Context, Exchange, InsertPoint, Location, Op, Region, Type, Use, Value,
};
use crate::schema::Arity;
use crate::transform::Reader;

/// What a pattern driver needs to hear about.
pub(crate) trait Listener {
    /// The op was created or moved.
    fn inserted(&mut self, cx: &Context, op: Op);
    /// The op's operands or attributes changed.
    fn modified(&mut self, cx: &Context, op: Op);
    /// The op is about to be erased, with all that it holds.
    fn erasing(&mut self, cx: &Context, op: Op);
}

/// Creates, changes and erases IR, and keeps the handles of a running script up to date.
///
/// It dereferences to a [`Reader`] and on to the [`Context`], so it can be passed wherever those
/// are asked for.
pub struct Rewriter<'a> {
    pub(crate) reader: Reader<'a>,
    pub(crate) listener: Option<&'a mut dyn Listener>,
    /// The block, and the op that new ones go before.
    pub(super) insertion: Option<(Block, Option<Op>)>,
    pub(super) location: Location,
}

impl<'a> Deref for Rewriter<'a> {
    type Target = Reader<'a>;

    fn deref(&self) -> &Reader<'a> {
        &self.reader
    }
}

impl DerefMut for Rewriter<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.reader
    }
}

impl<'a> Rewriter<'a> {
    /// A rewriter with no insertion point, outside any script.
    pub fn new(cx: &'a mut Context) -> Self {
        Self::over(Reader::new(cx))
    }

    pub(crate) fn over(reader: Reader<'a>) -> Self {
        Self { reader, listener: None, insertion: None, location: Location::UNKNOWN }
    }

    pub(crate) fn ir(&mut self) -> &mut Context {
        self.reader.cx.revision += 1;
        self.reader.cx
    }

    pub(super) fn notify(&mut self, op: Op, event: fn(&mut (dyn Listener + 'a), &Context, Op)) {
        if let Some(listener) = &mut self.listener {
            event(*listener, self.reader.cx, op);
        }
    }

    fn modify(&mut self, op: Op, change: impl FnOnce(&mut Context)) {
        change(self.ir());
        self.notify(op, Listener::modified);
    }

    /// Sets an attribute, inherent or discardable.
    pub fn set_attr(&mut self, op: impl Into<Op>, name: &str, value: Attr) {
        let op = op.into();
        self.modify(op, |cx| cx.raw_set_attr(op, name, Some(value)));
    }

    /// Gives `to` the discardable attributes of `from`.
    pub fn copy_discardable_attrs(&mut self, from: impl Into<Op>, to: impl Into<Op>) {
        let to = to.into();
        for entry in from.into().discardable_attrs(self).to_vec() {
            let name = entry.name.as_str(self).to_owned();
            self.set_attr(to, &name, entry.value);
        }
    }

    /// Removes an attribute, if it is there.
    pub fn remove_attr(&mut self, op: impl Into<Op>, name: &str) {
        let op = op.into();
        self.modify(op, |cx| cx.raw_set_attr(op, name, None));
    }

    /// Sets the definition's attribute number `slot`.
    #[doc(hidden)]
    pub fn set_slot(&mut self, op: Op, slot: usize, value: Option<Attr>) {
        self.modify(op, |cx| cx.raw_set_slot(op, slot, value));
    }

    /// Sets one operand.
    pub fn set_operand(&mut self, op: impl Into<Op>, index: usize, value: Value) {
        let op = op.into();
        self.modify(op, |cx| cx.raw_set_operand(Use::new(op, index), value));
    }

    /// Replaces all operands. Segment sizes stay as they are; generated setters keep them right.
    pub fn set_operands(&mut self, op: impl Into<Op>, values: &[Value]) {
        let op = op.into();
        self.modify(op, |cx| cx.raw_set_operands(op, values));
    }

    /// Replaces the values of the definition's operand number `group`, and updates the segment
    /// sizes.
    #[doc(hidden)]
    pub fn set_operand_group(&mut self, op: Op, group: usize, values: &[Value]) {
        let range = op.operand_range(self, group);
        if range.len() == values.len() {
            return range
                .zip(values)
                .for_each(|(index, &value)| self.set_operand(op, index, value));
        }
        let mut operands = op.operands(self).to_vec();
        operands.splice(range, values.iter().copied());
        self.set_operands(op, &operands);
        if let Some(slot) = op.def(self).and_then(|def| def.operand_sizes).map(usize::from)
            && let Some(mut sizes) =
                op.slot(self, slot).and_then(|sizes| sizes.as_i32_array(self)).map(<[_]>::to_vec)
        {
            sizes[group] = values.len() as i32;
            self.set_slot(op, slot, Some(self.i32_array_attr(&sizes)));
        }
    }

    /// Removes one operand, and updates the segment sizes.
    pub fn erase_operand(&mut self, op: impl Into<Op>, index: usize) {
        let op = op.into();
        let groups = op.def(self).map_or(&[][..], |def| def.operands);
        let Some(group) =
            (0..groups.len()).find(|&group| op.operand_range(self, group).contains(&index))
        else {
            let mut operands = op.operands(self).to_vec();
            operands.remove(index);
            return self.set_operands(op, &operands);
        };
        let (mut values, position) =
            (op.operand_group(self, group).to_vec(), index - op.operand_range(self, group).start);
        if let Arity::Nested(slot) = groups[group].arity {
            let mut end = 0;
            let shrink = |values: &[Value]| {
                let start = end;
                end += values.len();
                values.len() as i32 - i32::from((start..end).contains(&position))
            };
            let sizes: Vec<_> = op.operand_subgroups(self, group).into_iter().map(shrink).collect();
            self.set_slot(op, slot.into(), Some(self.i32_array_attr(&sizes)));
        }
        values.remove(position);
        self.set_operand_group(op, group, &values);
    }

    /// Sets one successor.
    pub fn set_successor(&mut self, op: impl Into<Op>, index: usize, block: Block) {
        let op = op.into();
        self.modify(op, |cx| cx.raw_set_successor(op, index, block));
    }

    /// Sets the location of an op.
    pub fn set_op_location(&mut self, op: impl Into<Op>, location: Location) {
        self.ir().raw_set_op_location(op.into(), location);
    }

    /// Sets the location of a block's argument.
    pub fn set_argument_location(&mut self, block: Block, index: usize, location: Location) {
        self.ir().set_argument_location(block, index, location);
    }

    /// Exchanges the ids of the two ops of each pair, and of their results, regions, blocks and
    /// block arguments where both have as many. Nothing moves: whoever holds an id, a handle too,
    /// now holds the other op.
    ///
    /// The insertion point is cleared. It takes time in proportion to all IR of the context.
    pub fn exchange_ids(&mut self, pairs: &[(Op, Op)]) -> Exchange {
        self.insertion = None;
        self.ir().raw_exchange_ids(pairs)
    }

    /// Changes the type of a value.
    pub fn set_type(&mut self, value: Value, ty: Type) {
        self.ir().set_value_type(value, ty);
        if let Some(op) = value.defining_op(self) {
            self.notify(op, Listener::modified);
        }
    }

    /// Makes every use of `old` a use of `new`.
    pub fn replace_uses(&mut self, old: Value, new: Value) {
        self.replace_uses_if(old, new, |_, _| true);
    }

    /// Makes the uses of `old` that pass `test` uses of `new`.
    pub fn replace_uses_if(
        &mut self,
        old: Value,
        new: Value,
        mut test: impl FnMut(&Context, Use) -> bool,
    ) {
        let uses: SmallVec<[_; 4]> =
            old.uses(self).filter(|&at| old != new && test(self, at)).collect();
        uses.into_iter().for_each(|at| self.set_operand(at.op(), at.index(), new));
    }

    /// Replaces the results of `old` by those of `new`, and erases `old`. Handles to `old` follow
    /// if the two have the same name.
    ///
    /// # Panics
    /// If the numbers of results differ.
    pub fn replace_op(&mut self, old: impl Into<Op>, new: impl Into<Op>) {
        let new = new.into();
        let values = SmallVec::<[_; 4]>::from_slice(new.results(self));
        self.replace(old.into(), &values, Some(new));
    }

    /// Replaces the results of `old` by `values`, and erases it.
    ///
    /// # Panics
    /// If there is not one value for each result.
    pub fn replace_op_with(&mut self, old: impl Into<Op>, values: &[Value]) {
        self.replace(old.into(), values, None);
    }

    fn replace(&mut self, old: Op, values: &[Value], new: Option<Op>) {
        let count = old.results(self).len();
        assert!(
            count == values.len(),
            "'{}' has {count} results, but is replaced by {}",
            old.name(self),
            values.len()
        );
        self.reader.op_replaced(old, values, new);
        for (index, &value) in values.iter().enumerate() {
            self.replace_uses(old.results(self)[index], value);
        }
        self.erase_op(old);
    }

    /// Erases an op with all that it holds. It drops out of every handle. A use of it that remains
    /// is invalid IR.
    pub fn erase_op(&mut self, op: impl Into<Op>) {
        let op = op.into();
        self.erasing(op);
        self.step_over(op);
        self.ir().raw_erase_op(op);
    }

    fn erasing(&mut self, op: Op) {
        self.notify(op, Listener::erasing);
        self.reader.op_erased(op);
    }

    /// Keeps the insertion point in place when the op after it leaves.
    fn step_over(&mut self, op: Op) {
        if let Some((block, Some(next))) = self.insertion
            && next == op
        {
            self.insertion = Some((block, op.next(self)));
        }
    }

    /// Moves an op.
    ///
    /// # Panics
    /// If the place is inside the op, or next to an op that is in no block.
    pub fn move_op(&mut self, op: impl Into<Op>, to: InsertPoint) {
        let op = op.into();
        let (block, next) =
            to.resolve(self).expect("the place is next to an op that is in no block");
        if next == Some(op) {
            return;
        }
        let is_inside = !op.regions(self).is_empty()
            && block.parent_op(self).is_some_and(|at| op.contains(self, at));
        assert!(!is_inside, "'{}' cannot be moved into itself", op.name(self));
        self.step_over(op);
        self.ir().detach_op(op);
        self.ir().insert_op(op, block, next);
        self.notify(op, Listener::inserted);
    }

    /// Takes an op out of its block, if it is in one.
    pub fn detach_op(&mut self, op: impl Into<Op>) {
        let op = op.into();
        self.step_over(op);
        self.ir().detach_op(op);
    }

    /// Erases a block with all that it holds.
    pub fn erase_block(&mut self, block: Block) {
        block.ops(self).collect::<Vec<_>>().into_iter().for_each(|op| self.erasing(op));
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

    /// Moves a block to position `index` of a region.
    pub fn move_block(&mut self, block: Block, to: Region, index: usize) {
        self.ir().insert_block(block, to, index);
    }

    /// Moves all blocks of `from` to the end of `to`.
    pub fn move_blocks(&mut self, from: Region, to: Region) {
        self.ir().raw_move_blocks(from, to);
    }

    /// Adds an argument to a block.
    pub fn add_argument(&mut self, block: Block, ty: Type, location: Location) -> Value {
        self.ir().raw_add_argument(block, ty, location)
    }

    /// Removes an argument from a block.
    pub fn erase_argument(&mut self, block: Block, index: usize) {
        self.ir().raw_erase_argument(block, index);
    }
}
