//! Sends a copy of some IR to `mlir-opt`, and merges what comes back into the original.
//!
//! Text has no identity, yet handles, and the `Op`s that Rust code holds, must survive a call. So
//! each op of the copy gets a location that no other has, and an op that comes back with that
//! location and the same name is taken to be the same op. The returned IR then takes the place of
//! the original, and each such survivor trades ids with its old self. What is left under the other
//! ids is erased, which invalidates the handles to ops that did not survive.
//!
//! ```text
//! original           sent              returned           afterwards
//! #1 func.func       func.func  @1     #7 func.func @1    #1 func.func
//! #2   linalg.add    linalg.add @2     #8   scf.for @2    #8   scf.for     and #2 is erased
//! #3   return        return     @3     #9   return  @3    #3   return
//! ```
//!
//! Sequences that `mlir-opt` could not parse stay behind: a stand-in is sent for each, and the
//! sequence is moved back to where its stand-in returns.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap, HashSet};

use odsgen_runtime::Exchange;
use odsgen_runtime::prelude::*;
use odsgen_runtime::text::Source;

use super::locations;
use super::portable::{self, Contact, STAND_IN};
use super::tool::ToolError;
use crate::dialects::builtin::ModuleOp;

/// The dialects that the payload has had. One process would still have them loaded, and transforms
/// rely on that.
#[derive(Default)]
struct SeenDialects(RefCell<BTreeSet<String>>);

/// A copy of some IR that is fit to be sent.
pub struct SentIr {
    /// What is sent: the copy of the only root, or else a module with a module around each copy.
    pub top: Op,
    is_wrapped: bool,
    pub roots: Vec<Op>,
    /// Each op that crosses, with its copy or its stand-in.
    copies: HashMap<Op, Op>,
    values: Mapping,
    /// The sequences that are put back as they were, whatever comes back for them.
    pub kept: Vec<Op>,
}

fn child_ops(cx: &Context, op: Op) -> Vec<Op> {
    op.regions(cx).iter().flat_map(|region| region.ops(cx)).collect()
}

fn mark_shared_locations(cx: &mut Rewriter, ops: &[Op]) {
    let mut counts = HashMap::<Location, u32>::from([(Location::UNKNOWN, 1)]);
    for op in ops {
        *counts.entry(op.location(cx)).or_default() += 1;
    }
    for &op in ops {
        if counts[&op.location(cx)] > 1 {
            let location = locations::marked(cx, op.location(cx));
            cx.set_op_location(op, location);
        }
    }
}

fn give_places(cx: &mut Rewriter, ops: &[Op]) {
    for &op in ops {
        let place = locations::place_for(cx, op.location(cx));
        cx.set_op_location(op, place);
        let blocks = op.regions(cx).iter().flat_map(|region| region.blocks(cx));
        for block in blocks.copied().collect::<Vec<_>>() {
            for index in 0..block.arguments(cx).len() {
                let place = locations::place_for(cx, block.arguments(cx)[index].location(cx));
                cx.set_argument_location(block, index, place);
            }
        }
    }
}

fn module_around(cx: &mut Rewriter, ops: &[Op]) -> Op {
    let module = cx.detached(|cx| ModuleOp::builder().build(cx));
    let body = cx.create_block(module.body_region(cx), &[]);
    for &op in ops.iter() {
        cx.move_op(op, InsertPoint::End(body));
    }
    *module
}

impl SentIr {
    /// Packs one op that is isolated from above. A module is sent as it is.
    pub fn of(cx: &mut Rewriter, root: Op) -> Self {
        Self::pack(cx, vec![root], !root.is::<ModuleOp>(cx))
    }

    /// Packs top-level ops for a running script, which will not be disturbed. Each op gets a
    /// location of its own, which holds the original one if it `keeps_locations`.
    pub fn for_script(cx: &mut Rewriter, roots: Vec<Op>, keeps_locations: bool) -> Self {
        let mut sent = Self::pack(cx, roots, true);
        if let Some(home) = cx.entry_point().map(|entry| entry.parent_op(cx).unwrap_or(entry)) {
            let sequences = sent.roots.iter().flat_map(|&root| portable::sequences(cx, root));
            let running = sequences
                .filter(|&op| home.contains(cx, op) && sent.copies[&op].name(cx) != STAND_IN);
            sent.kept.extend(running.collect::<Vec<_>>());
        }
        let ops: Vec<_> = sent.top.walk(cx).collect();
        match keeps_locations {
            true => mark_shared_locations(cx, &ops),
            false => give_places(cx, &ops),
        }
        sent.load_seen_dialects(cx, &ops);
        sent
    }

    fn pack(cx: &mut Rewriter, roots: Vec<Op>, is_wrapped: bool) -> Self {
        locations::forget(cx);
        let mut copies = HashMap::new();
        let mut values = Mapping::new();
        let mut kept = Vec::new();
        for &root in &roots {
            let copy = cx.detached(|cx| cx.clone_op(root, &mut values));
            copies.extend(root.walk(cx).zip(copy.walk(cx)));
            let sequences = portable::sequences(cx, root);
            if portable::must_stay(cx, &sequences) {
                kept.extend(sequences);
            }
        }
        for &sequence in &kept {
            let copy = copies[&sequence];
            let location = locations::marked(cx, Location::UNKNOWN);
            let stand_in = cx.at(InsertPoint::Before(copy), |cx| {
                cx.create(OpState::new(cx, STAND_IN).location(location))
            });
            for op in sequence.walk(cx) {
                copies.remove(&op);
            }
            copies.insert(sequence, stand_in);
            cx.erase_op(copy);
        }
        let top = if is_wrapped {
            let wrappers: Vec<_> =
                roots.iter().map(|root| module_around(cx, &[copies[root]])).collect();
            module_around(cx, &wrappers)
        } else {
            copies[&roots[0]]
        };
        Self { top, is_wrapped, roots, copies, values, kept }
    }

    /// MLIR's parser loads the dialect that the name of an attribute starts with.
    fn load_seen_dialects(&self, cx: &mut Rewriter, ops: &[Op]) {
        let present: HashSet<_> = ops.iter().map(|op| op.dialect_name(cx)).collect();
        let mut seen = cx.shared::<SeenDialects>().0.borrow_mut();
        let gone = seen.iter().filter(|name| !present.contains(name.as_str()));
        let entries: Vec<_> =
            gone.map(|name| cx.named_attr(&format!("{name}.load"), cx.unit_attr())).collect();
        seen.extend(present.into_iter().map(String::from));
        drop(seen);
        let dialects = cx.dictionary_attr(entries);
        cx.set_attr(self.top, "odsgen.dialects", dialects);
    }

    /// The copy of a root, or the stand-in of a sequence.
    pub fn copy(&self, op: Op) -> Op {
        self.copies[&op]
    }

    /// Gives the stand-ins the locations of their sequences, for text that the user sees.
    pub fn unmark(&self, cx: &mut Rewriter) {
        for sequence in &self.kept {
            let location = sequence.location(cx);
            cx.set_op_location(self.copies[sequence], location);
        }
    }

    /// The copy of an op or a value, unless it stays behind. A param is its own copy.
    pub fn copy_of(&self, cx: &Context, entity: Entity) -> Option<Entity> {
        match entity {
            Entity::Op(op) => self.copies.get(&op).map(|&copy| copy.into()),
            Entity::Value(value) => Some(self.values.get(value))
                .filter(|&copy| copy != value && copy.is_live(cx))
                .map(Entity::from),
            Entity::Param(_) => Some(entity),
        }
    }

    pub fn discard(self, cx: &mut Rewriter) {
        cx.erase_op(self.top);
    }

    /// Reads what came back. The originals are not touched yet.
    pub fn open(&self, cx: &mut Rewriter, text: &str) -> Result<ReturnedIr, ToolError> {
        let top = parse_reply(cx, text)?;
        let only_child =
            |wrapper: Op| <[Op; 1]>::try_from(child_ops(cx, wrapper)).ok().map(|[op]| op);
        let roots = if self.is_wrapped {
            child_ops(cx, top).into_iter().map(only_child).collect()
        } else {
            Some(vec![top])
        };
        let Some(roots) = roots.filter(|roots| roots.len() == self.roots.len()) else {
            cx.erase_op(top);
            return Err(ToolError::unreadable("the top-level op is gone"));
        };
        let mut survivors = self.survivors(cx, top);
        survivors.retain(|_, new| !roots.contains(new));
        survivors.extend(self.roots.iter().copied().zip(roots));
        Ok(ReturnedIr { top, survivors })
    }

    /// For each op that was sent, the one that has its location and name. Of several, the most
    /// similar is taken.
    fn survivors(&self, cx: &Context, top: Op) -> HashMap<Op, Op> {
        let sent: HashMap<_, _> =
            self.copies.iter().map(|(&old, &copy)| (copy.location(cx), (old, copy))).collect();
        let likeness = |copy: Op, new: Op| {
            let parent = |op: Op| op.parent_op(cx).map(|parent| parent.location(cx));
            let types = |op: Op| cx.types_of(op.results(cx));
            (
                parent(copy) == parent(new),
                types(copy) == types(new),
                copy.attrs(cx) == new.attrs(cx),
            )
        };
        let mut survivors = HashMap::with_capacity(sent.len());
        for new in top.walk(cx) {
            if let Some(&(old, copy)) = sent.get(&new.location(cx))
                && copy.name_ident(cx) == new.name_ident(cx)
                && survivors
                    .get(&old)
                    .is_none_or(|&rival| likeness(copy, new) > likeness(copy, rival))
            {
                survivors.insert(old, new);
            }
        }
        survivors
    }

    /// Makes what came back the IR. Surviving ops keep their ids. `update` is told what became of
    /// the new ids, before the handles to ops that did not survive are invalidated.
    pub fn deliver<T>(
        self,
        cx: &mut Rewriter,
        returned: ReturnedIr,
        update: impl FnOnce(&mut Rewriter, &dyn Fn(Entity) -> Entity) -> T,
    ) -> T {
        let ReturnedIr { top, mut survivors } = returned;
        cx.erase_op(self.top);
        locations::restore(cx, top, None);
        let mut in_sequences = HashMap::new();
        for &sequence in &self.kept {
            let root = self
                .roots
                .iter()
                .find(|root| root.contains(cx, sequence))
                .map(|root| survivors[root]);
            let place = survivors.get(&sequence).copied();
            for op in sequence.walk(cx) {
                survivors.remove(&op);
            }
            if let Some(place) = place {
                in_sequences.extend(place.walk(cx).zip(sequence.walk(cx)));
                cx.move_op(sequence, InsertPoint::Before(place));
                cx.erase_op(place);
            } else if let Some(block) = root.and_then(|root| root.regions(cx).first()?.entry(cx)) {
                cx.move_op(sequence, InsertPoint::End(block));
            }
        }
        let ids: Exchange = cx.exchange_ids(&Vec::from_iter(survivors));
        let stale: Vec<_> = self.roots.iter().map(|&root| ids.op(root)).collect();
        for (&root, &stale) in self.roots.iter().zip(&stale) {
            match stale.parent_block(cx) {
                Some(_) => cx.move_op(root, InsertPoint::Before(stale)),
                None => cx.detach_op(root),
            }
        }
        if self.is_wrapped {
            cx.erase_op(top);
        }
        let answer = update(cx, &|entity| match entity {
            Entity::Op(op) => in_sequences.get(&op).copied().unwrap_or_else(|| ids.op(op)).into(),
            Entity::Value(value) => ids.value(value).into(),
            Entity::Param(_) => entity,
        });
        cx.untracked(|cx| stale.into_iter().for_each(|op| cx.erase_op(op)));
        answer
    }
}

/// What came back for a [`SentIr`].
pub struct ReturnedIr {
    pub top: Op,
    /// The original ops that are still there, each with the op that it is now.
    pub survivors: HashMap<Op, Op>,
}

/// Parses IR that `mlir-opt` printed.
pub fn parse_reply(cx: &mut Rewriter, text: &str) -> Result<Op, ToolError> {
    if !text.contains("\"builtin.module\"") {
        return Err(ToolError::unreadable("it holds no module in generic form"));
    }
    cx.shared::<Contact>().has_returned.set(true);
    cx.parse_foreign(&Source::new("<mlir-opt>", text))
        .map_err(|error| ToolError::unreadable(error.message()))
}
