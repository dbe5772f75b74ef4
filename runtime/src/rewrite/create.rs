//! Creating ops and blocks at the rewriter's insertion point.

use super::{Edit, Rewriter};
use crate::ir::diagnostic::{Diagnostic, Verified};
use crate::ir::{Block, Cast, InsertPoint, Location, Mapping, Op, OpState, Region, Type, Value};
use crate::text::{self, Parsed, Parser, Source};

impl Rewriter<'_> {
    /// Sets where new ops go. They also get the location of the op next to that place, or around
    /// it.
    pub fn set_insertion_point(&mut self, point: InsertPoint) {
        self.insertion = point.resolve(self);
        let anchor = match point {
            InsertPoint::Before(op) | InsertPoint::After(op) => Some(op),
            InsertPoint::Start(block) | InsertPoint::End(block) => block.parent_op(self),
        };
        self.location = anchor.map_or(self.location, |op| op.location(self));
    }

    /// Where new ops go. With `None`, they are created in no block.
    pub fn insertion_point(&self) -> Option<InsertPoint> {
        self.insertion
            .map(|(block, next)| next.map_or(InsertPoint::End(block), InsertPoint::Before))
    }

    /// Runs `build` with another insertion point, and then goes back.
    pub fn at<T>(&mut self, point: InsertPoint, build: impl FnOnce(&mut Self) -> T) -> T {
        self.scoped(|cx| {
            cx.set_insertion_point(point);
            build(cx)
        })
    }

    /// Runs `build` with no insertion point, so that new ops are in no block, and then goes back.
    pub fn detached<T>(&mut self, build: impl FnOnce(&mut Self) -> T) -> T {
        self.scoped(|cx| {
            cx.insertion = None;
            build(cx)
        })
    }

    /// Runs `work`, which may set the insertion point and erase any op, and then goes back to the
    /// place. If the op that followed it is gone, the place is after the op that came before.
    pub(super) fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let (insertion, location) = (self.insertion, self.location);
        let before = insertion.and_then(|(_, next)| next.filter(|next| next.is_live(self)));
        let before = before.and_then(|next| next.previous(self));
        let answer = work(self);
        self.location = location;
        self.insertion = match insertion {
            Some((_, Some(next))) if next.is_live(self) => insertion,
            Some((block, _)) if !block.is_live(self) => None,
            Some((block, Some(_))) => match before {
                None => InsertPoint::Start(block).resolve(self),
                Some(before) if before.is_live(self) => InsertPoint::After(before).resolve(self),
                Some(_) => insertion,
            },
            _ => insertion,
        };
        answer
    }

    /// Sets the location of the ops that are created from now on.
    pub fn set_location(&mut self, location: Location) {
        self.location = location;
    }

    /// Creates an op at the insertion point.
    ///
    /// # Panics
    /// If its result types are to be inferred and cannot be, or if the op after the insertion point
    /// is gone.
    pub fn create(&mut self, state: &mut OpState) -> Op {
        self.try_create(state).unwrap_or_else(|error| panic!("{}", error.message()))
    }

    /// As [`create`](Self::create), but if the result types cannot be inferred, it creates nothing.
    pub fn try_create(&mut self, state: &mut OpState) -> Verified<Op> {
        state.location.get_or_insert(self.location);
        state.derive_segment_sizes(self);
        let fixed_regions =
            state.def.map_or(0, |def| def.regions.iter().filter(|region| !region.variadic).count());
        while state.regions.len() < fixed_regions {
            state.regions.push(self.ir().new_region());
        }
        let op = self.ir().create_op(state);
        if state.infers_results {
            let types = op.inferred_result_types(self).unwrap_or_else(|| {
                let message = format!("the result types of '{}' cannot be inferred", op.name(self));
                Err(Diagnostic::error(op.location(self), message))
            });
            let types = types.inspect_err(|_| self.ir().raw_erase_op(op))?;
            self.ir().add_results(op, &types);
        }
        Ok(self.insert(op))
    }

    /// As [`text::parse_type`](crate::text::parse_type).
    pub fn parse_type(&mut self, text: &str) -> Parsed<Type> {
        crate::text::parse_type(self.reader.cx, text)
    }

    /// As [`text::parse_attr`](crate::text::parse_attr).
    pub fn parse_attr(&mut self, text: &str) -> Parsed<crate::Attr> {
        crate::text::parse_attr(self.reader.cx, text)
    }

    /// Copies an op, with all that it holds, to the insertion point.
    pub fn clone_op<T: Into<Op> + Cast<Op>>(&mut self, op: T, mapping: &mut Mapping) -> T {
        let copy = self.ir().raw_clone_op(op.into(), mapping);
        self.insert(copy).cast(self).expect("a copy is of the same kind")
    }

    /// Copies an op, with all that it holds, but with other operands and result types. Each group
    /// of operands must be as long as it was.
    pub fn clone_with(&mut self, op: impl Into<Op>, operands: &[Value], types: &[Type]) -> Op {
        let op = op.into();
        let copy = self.ir().raw_clone_head(op, operands, types);
        for index in 0..op.regions(self).len() {
            let (from, to) = (op.regions(self)[index], copy.regions(self)[index]);
            self.ir().raw_clone_region(from, to, &mut Mapping::new());
        }
        self.insert(copy)
    }

    /// Creates an op like `op`, with `operands` added to its last group of operands and `types` to
    /// its results, and moves the blocks of `op` into it. The caller replaces `op`.
    pub fn extend_op(&mut self, op: impl Into<Op>, operands: &[Value], types: &[Type]) -> Op {
        let op = op.into();
        let old_operands = op.operands(self).to_vec();
        let all_types = [&self.types_of(op.results(self)), types].concat();
        let new = self.retype_op(op, &all_types);
        match op.def(self).and_then(|def| def.operands.len().checked_sub(1)) {
            Some(last) => {
                let group = [op.operand_group(self, last), operands].concat();
                self.set_operand_group(new, last, &group);
            }
            None => self.set_operands(new, &[&old_operands, operands].concat()),
        }
        new
    }

    /// Creates an op like `op` whose results have `types`, and moves the blocks of `op` into it.
    /// The caller replaces `op`.
    pub fn retype_op(&mut self, op: impl Into<Op>, types: &[Type]) -> Op {
        let op = op.into();
        let operands = op.operands(self).to_vec();
        let new = self.ir().raw_clone_head(op, &operands, types);
        self.insert(new);
        for index in 0..op.regions(self).len() {
            self.move_blocks(op.regions(self)[index], new.regions(self)[index]);
        }
        new
    }

    fn insert(&mut self, op: Op) -> Op {
        if let Some((block, next)) = self.insertion {
            let block = next
                .map_or(Some(block), |next| next.parent_block(self))
                .expect("the insertion point is gone");
            self.ir().insert_op(op, block, next);
        }
        self.notify(Edit::OpInserted(op));
        op
    }

    fn announce(&mut self, parsed: Parsed<Op>) -> Parsed<Op> {
        parsed.inspect(|&module| self.notify(Edit::OpInserted(module)))
    }

    /// Reads and verifies a file, as [`text::parse_file`] does. Its module is in no block.
    pub fn parse_file(&mut self, path: impl AsRef<std::path::Path>) -> Parsed<Op> {
        let parsed = text::parse_file(self.ir(), path);
        self.announce(parsed)
    }

    /// Parses and verifies a text, as [`text::parse`] does. Its module is in no block.
    pub fn parse(&mut self, name: &str, text: &str) -> Parsed<Op> {
        let parsed = text::parse(self.ir(), name, text);
        self.announce(parsed)
    }

    /// Parses what another tool printed: it is not verified, and from now on the context accepts
    /// unknown dialects. Its module is in no block.
    pub fn parse_foreign(&mut self, source: &Source) -> Parsed<Op> {
        self.ir().allow_unregistered_dialects(true);
        let parsed = text::parse_unverified(self.ir(), source);
        self.announce(parsed)
    }

    /// Appends copies of the blocks of `from` to `to`.
    pub fn clone_region(&mut self, from: Region, to: Region, mapping: &mut Mapping) {
        let first = to.blocks(self).len();
        self.ir().raw_clone_region(from, to, mapping);
        for index in first..to.blocks(self).len() {
            self.notify(Edit::BlockInserted(to.blocks(self)[index]));
        }
    }

    /// Creates a region that no op owns yet, for [`OpState::region`].
    pub fn create_region(&mut self) -> Region {
        self.ir().new_region()
    }

    /// Appends a block to a region. The insertion point stays where it is.
    pub fn create_block(&mut self, region: Region, argument_types: &[Type]) -> Block {
        let location = region.parent_op(self).map_or(self.location, |op| op.location(self));
        let block = self.ir().new_block();
        self.ir().append_block(block, region);
        for &ty in argument_types {
            self.ir().raw_add_argument(block, ty, location);
        }
        self.notify(Edit::BlockInserted(block));
        block
    }

    /// Appends a block to a region, and runs `build` with the insertion point in it. If the
    /// region's op has an implicit terminator and `build` adds no terminator, that one is added.
    pub fn build_block<T>(
        &mut self,
        region: Region,
        argument_types: &[Type],
        build: impl FnOnce(&mut Self, Block) -> T,
    ) -> T {
        let block = self.create_block(region, argument_types);
        let built = self.at(InsertPoint::End(block), |cx| build(cx, block));
        if let Some(op) = region.parent_op(self)
            && let Some(name) = op.def(self).and_then(|def| def.implicit_terminator)
        {
            let location = op.location(self);
            if let Some(terminator) = self.ir().ensure_terminator(region, name, location) {
                self.notify(Edit::OpInserted(terminator));
            }
        }
        built
    }
}

impl Parser<'_> {
    /// A rewriter with no insertion point and the location of the op being read, to build implicit
    /// bodies.
    pub fn rewriter(&mut self) -> Rewriter<'_> {
        let (cx, location) = self.building_site();
        let mut rewriter = Rewriter::new(cx);
        rewriter.set_location(location);
        rewriter
    }
}
