//! The symbols of a block by name, kept up to date as ops come, go and are renamed.
//!
//! A script that adds a function for each of its loops would otherwise scan the module each time.
//! A block gets its index when it is first asked. While two ops have one name, their order decides
//! which is found, and an edit simply drops the index.

use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::{Block, Context, Ident, Op};

#[derive(Default)]
pub(super) struct SymbolIndex {
    ops: FxHashMap<Ident, Op>,
    has_repeats: bool,
    /// For a stem, a number such that `stem_0` and all others below it are taken.
    taken_below: Mutex<FxHashMap<Ident, usize>>,
}

pub(super) fn name_of(cx: &Context, op: Op) -> Option<Ident> {
    op.attr(cx, "sym_name")?.as_ident(cx)
}

impl Block {
    fn symbols(self, cx: &Context) -> &SymbolIndex {
        self.data(cx).symbols.get_or_init(|| {
            let mut index = Box::<SymbolIndex>::default();
            for (name, op) in self.ops(cx).filter_map(|op| Some((name_of(cx, op)?, op))) {
                index.has_repeats |= *index.ops.entry(name).or_insert(op) != op;
            }
            index
        })
    }

    /// Its first op that defines the symbol `name`.
    pub(super) fn symbol(self, cx: &Context, name: Ident) -> Option<Op> {
        self.symbols(cx).ops.get(&name).copied()
    }

    /// The lowest `N` for which it has no symbol `stem_N`.
    pub(super) fn first_free_number(self, cx: &Context, stem: &str) -> usize {
        // The stem may be a name that only a view knows.
        cx.require_owner();
        let taken_below = self.symbols(cx).taken_below.lock();
        let mut taken_below = taken_below.unwrap_or_else(PoisonError::into_inner);
        let number = taken_below.entry(cx.ident(stem)).or_default();
        while self.symbol(cx, cx.ident(&format!("{stem}_{number}"))).is_some() {
            *number += 1;
        }
        *number
    }
}

impl Context {
    /// Notes that `op` has come into `block`, or has its new name there.
    #[inline]
    pub(super) fn index_symbol(&mut self, op: Op, block: Block) {
        self.update_index(op, block, |index, name| index.ops.insert(name, op).is_none());
    }

    /// Notes that `op` has left `block`, or is about to lose its name.
    #[inline]
    pub(super) fn unindex_symbol(&mut self, op: Op, block: Block) {
        self.update_index(op, block, |index, name| {
            index.ops.remove(&name);
            index.taken_below = Mutex::default();
            !index.has_repeats
        });
    }

    /// `update` says whether the index is still right.
    #[inline]
    fn update_index(
        &mut self,
        op: Op,
        block: Block,
        update: impl FnOnce(&mut SymbolIndex, Ident) -> bool,
    ) {
        if block.data(self).symbols.get().is_some()
            && let Some(name) = name_of(self, op)
            && let symbols = &mut self.blocks[block.0].symbols
            && symbols.get_mut().is_some_and(|index| !update(index, name))
        {
            symbols.take();
        }
    }

    /// Makes a change to `op` that may give it another name.
    pub(super) fn renaming(&mut self, op: Op, change: impl FnOnce(&mut Self)) {
        let Some(block) = op.parent_block(self) else { return change(self) };
        self.unindex_symbol(op, block);
        change(self);
        self.index_symbol(op, block);
    }
}
