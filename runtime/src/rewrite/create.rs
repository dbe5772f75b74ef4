//! Creating ops and blocks at the rewriter's insertion point.

use super::Rewriter;
use super::rewriter::Listener;
use crate::ir::{Block, Cast, Context, InsertPoint, Location, Mapping, Op, OpState, Region, Type};
use crate::text::{self, Parsed, Source};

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

    fn scoped<T>(&mut self, build: impl FnOnce(&mut Self) -> T) -> T {
        let saved = (self.insertion, self.location);
        let built = build(self);
        (self.insertion, self.location) = saved;
        built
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
        state.location.get_or_insert(self.location);
        state.derive_segment_sizes(self);
        let fixed_regions =
            state.def.map_or(0, |def| def.regions.iter().filter(|region| !region.variadic).count());
        while state.regions.len() < fixed_regions {
            state.regions.push(self.ir().new_region());
        }
        let op = self.ir().create_op(state);
        if state.infers_results {
            match op.inferred_result_types(self) {
                Some(Ok(types)) => self.ir().add_results(op, &types),
                Some(Err(error)) => panic!("{}", error.message()),
                None => panic!("the result types of '{}' cannot be inferred", op.name(self)),
            }
        }
        self.insert(op)
    }

    /// Copies an op, with all that it holds, to the insertion point.
    pub fn clone_op<T: Into<Op> + Cast<Op>>(&mut self, op: T, mapping: &mut Mapping) -> T {
        let copy = self.ir().raw_clone_op(op.into(), mapping);
        self.insert(copy).cast(self).expect("a copy is of the same kind")
    }

    fn insert(&mut self, op: Op) -> Op {
        if let Some((block, next)) = self.insertion {
            let block = next
                .map_or(Some(block), |next| next.parent_block(self))
                .expect("the insertion point is gone");
            self.ir().insert_op(op, block, next);
            self.notify(op, Listener::inserted);
        }
        op
    }

    /// Reads and verifies a file, as [`text::parse_file`] does. Its module is in no block.
    pub fn parse_file(&mut self, path: impl AsRef<std::path::Path>) -> Parsed<Op> {
        text::parse_file(self.ir(), path)
    }

    /// Parses and verifies a text, as [`text::parse`] does. Its module is in no block.
    pub fn parse(&mut self, name: &str, text: &str) -> Parsed<Op> {
        text::parse(self.ir(), name, text)
    }

    /// Parses what another tool printed: it is not verified, and from now on the context accepts
    /// unknown dialects. Its module is in no block.
    pub fn parse_foreign(&mut self, source: &Source) -> Parsed<Op> {
        self.ir().allow_unregistered_dialects(true);
        text::parse_unverified(self.ir(), source)
    }

    /// Appends copies of the blocks of `from` to `to`.
    pub fn clone_region(&mut self, from: Region, to: Region, mapping: &mut Mapping) {
        self.ir().raw_clone_region(from, to, mapping);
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
        argument_types.iter().for_each(|&ty| _ = self.add_argument(block, ty, location));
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
            self.ir().ensure_terminator(region, name, location);
        }
        built
    }
}

impl Context {
    /// Ends the last block of a region, made if there is none, with the op `name` unless it has a
    /// terminator.
    pub(crate) fn ensure_terminator(&mut self, region: Region, name: &str, location: Location) {
        let block = region.blocks(self).last().copied().unwrap_or_else(|| {
            let block = self.new_block();
            self.append_block(block, region);
            block
        });
        if !block.last_op(self).is_some_and(|last| last.ends_block(self, Some(name))) {
            let mut state = OpState::new(self, name);
            state.location(location);
            state.operand_sizes.resize(state.def.map_or(0, |def| def.operands.len()), 0);
            state.derive_segment_sizes(self);
            let regions = state.def.map_or(&[][..], |def| def.regions);
            regions.iter().filter(|region| !region.variadic).for_each(|_| {
                let (nested, body) = (self.new_region(), self.new_block());
                self.append_block(body, nested);
                state.region(nested);
            });
            let terminator = self.create_op(&state);
            self.insert_op(terminator, block, None);
        }
    }
}
