//! The one way to change IR.

use std::ops::{Deref, DerefMut, Range};

use smallvec::SmallVec;

use super::{Edit, Reader};
use crate::ir::schema::{Arity, OpDef};
use crate::ir::{
    Attr, Block, Context, Exchange, InsertPoint, Location, Op, Type, Use, Value, ValueOwner,
};

/// Creates, changes and erases IR, and tells its [listeners](super::Listener) of each edit. That
/// keeps the handles of a running script up to date.
///
/// It dereferences to a [`Reader`] and on to the [`Context`], so it can be passed wherever those
/// are asked for.
pub struct Rewriter<'a> {
    pub(crate) reader: Reader<'a>,
    /// The block, and the op that new ones go before.
    pub(super) insertion: Option<(Block, Option<Op>)>,
    pub(super) location: Location,
}

impl<'a> Deref for Rewriter<'a> {
    type Target = Reader<'a>;

    #[inline]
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
        Self { reader, insertion: None, location: Location::UNKNOWN }
    }

    pub(crate) fn ir(&mut self) -> &mut Context {
        self.reader.cx.revision += 1;
        self.reader.cx
    }

    fn modify(&mut self, op: Op, change: impl FnOnce(&mut Context)) {
        change(self.ir());
        self.notify(Edit::OpModified(op));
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
        let mut keep = vec![true; op.operands(self).len()];
        keep[index] = false;
        self.retain_operands(op, &keep);
    }

    /// Removes the operands at whose positions `keep` is false, and updates the segment sizes.
    pub(super) fn retain_operands(&mut self, op: Op, keep: &[bool]) {
        if !keep.contains(&false) {
            return;
        }
        let left_in = |range: Range<usize>| keep[range].iter().filter(|&&it| it).count() as i32;
        let def = op.def(self).unwrap_or(&OpDef::EMPTY);
        let (mut group_sizes, mut new_sizes) = (Vec::new(), Vec::new());
        for (group, declared) in def.operands.iter().enumerate() {
            let range = op.operand_range(self, group);
            if let Arity::Nested(slot) = declared.arity {
                let (mut start, mut sizes) = (range.start, Vec::new());
                for list in op.operand_subgroups(self, group) {
                    sizes.push(left_in(start..start + list.len()));
                    start += list.len();
                }
                new_sizes.push((slot, sizes));
            }
            group_sizes.push(left_in(range));
        }
        new_sizes.extend(def.operand_sizes.map(|slot| (slot, group_sizes)));

        let operands = op.operands(self).iter().zip(keep).filter(|(_, stays)| **stays);
        let operands: Vec<_> = operands.map(|(&operand, _)| operand).collect();
        self.set_operands(op, &operands);
        for (slot, sizes) in new_sizes {
            self.set_slot(op, slot.into(), Some(self.i32_array_attr(&sizes)));
        }
    }

    /// Sets one successor.
    pub fn set_successor(&mut self, op: impl Into<Op>, index: usize, block: Block) {
        let op = op.into();
        self.modify(op, |cx| cx.raw_set_successor(op, index, block));
    }

    /// Sets the location of an op.
    pub fn set_op_location(&mut self, op: impl Into<Op>, location: Location) {
        let op = op.into();
        self.modify(op, |cx| cx.raw_set_op_location(op, location));
    }

    /// Exchanges the ids of the two ops of each pair, and of their results, regions, blocks and
    /// block arguments where both have as many. Nothing moves: whoever holds an id, a handle too,
    /// now holds the other op.
    ///
    /// The insertion point is cleared. It takes time in proportion to all IR of the context.
    pub fn exchange_ids(&mut self, pairs: &[(Op, Op)]) -> Exchange {
        self.insertion = None;
        let exchange = self.ir().raw_exchange_ids(pairs);
        self.notify(Edit::IdsExchanged(&exchange));
        exchange
    }

    /// Changes the type of a value.
    pub fn set_type(&mut self, value: Value, ty: Type) {
        self.ir().set_value_type(value, ty);
        match value.owner(self) {
            ValueOwner::Op(op) => self.notify(Edit::OpModified(op)),
            ValueOwner::Block(block) => self.notify(Edit::BlockModified(block)),
            ValueOwner::None => {}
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
        if old == new {
            return;
        }
        let uses: SmallVec<[_; 4]> = old.uses(self).filter(|&at| test(self, at)).collect();
        for at in &uses {
            self.set_operand(at.op(), at.index(), new);
        }
        if !uses.is_empty() {
            self.notify(Edit::UsesReplaced { old, new });
        }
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

    /// As [`replace_op_with`](Self::replace_op_with), where `new` takes the place of `old` though
    /// their results differ. Handles to `old` follow if the two have the same name.
    pub fn replace_op_by(&mut self, old: impl Into<Op>, new: impl Into<Op>, values: &[Value]) {
        self.replace(old.into(), values, Some(new.into()));
    }

    fn replace(&mut self, old: Op, values: &[Value], new: Option<Op>) {
        self.replace_results(old, values, new);
        self.erase_op(old);
    }

    /// The first half of a replacement. The caller erases `old`.
    pub(super) fn replace_results(&mut self, old: Op, values: &[Value], new: Option<Op>) {
        let count = old.results(self).len();
        assert!(
            count == values.len(),
            "'{}' has {count} results, but is replaced by {}",
            old.name(self),
            values.len()
        );
        self.notify(Edit::OpReplacing { op: old, values, by: new });
        for (index, &value) in values.iter().enumerate() {
            self.replace_uses(old.results(self)[index], value);
        }
    }

    /// Erases an op with all that it holds. It drops out of every handle. A use of it that remains
    /// is invalid IR.
    pub fn erase_op(&mut self, op: impl Into<Op>) {
        let op = op.into();
        self.notify(Edit::OpErasing(op));
        self.step_over(op);
        self.ir().raw_erase_op(op);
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
        let from = op.parent_block(self);
        self.step_over(op);
        self.ir().detach_op(op);
        self.ir().insert_op(op, block, next);
        self.notify(Edit::OpMoved { op, from });
    }

    /// Takes an op out of its block, if it is in one.
    pub fn detach_op(&mut self, op: impl Into<Op>) {
        let op = op.into();
        let from = op.parent_block(self);
        self.step_over(op);
        self.ir().detach_op(op);
        self.notify(Edit::OpMoved { op, from });
    }
}
