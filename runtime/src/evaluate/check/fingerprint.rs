//! Tells which functions a step has left alone, so that they are not evaluated again.

use std::hash::{DefaultHasher, Hash, Hasher};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ir::{AttrKind, Context, Op};

/// Hashes of symbols, for IR that does not change meanwhile.
#[derive(Default)]
pub(super) struct Fingerprints {
    /// For each symbol, the hash of its own ops, and the symbols that they name.
    known: FxHashMap<Op, (u64, Vec<Op>)>,
}

impl Fingerprints {
    /// A hash of `function`, and of every function and global that it can reach; and those.
    pub fn of(&mut self, cx: &Context, function: Op) -> (u64, FxHashSet<Op>) {
        let mut hasher = DefaultHasher::new();
        let (mut pending, mut seen) = (vec![function], FxHashSet::from_iter([function]));
        while let Some(symbol) = pending.pop() {
            let known = self.known.entry(symbol);
            let (own, named) = known.or_insert_with(|| hash_ops(cx, symbol));
            own.hash(&mut hasher);
            pending.extend(named.iter().filter(|&&other| seen.insert(other)));
        }
        (hasher.finish(), seen)
    }
}

fn hash_ops(cx: &Context, symbol: Op) -> (u64, Vec<Op>) {
    let (mut hasher, mut named) = (DefaultHasher::new(), Vec::new());
    for op in symbol.walk(cx) {
        let attributes = op.attrs(cx);
        (op.name_ident(cx), op.parent_block(cx), &attributes).hash(&mut hasher);
        (op.operands(cx), op.successors(cx), op.regions(cx)).hash(&mut hasher);
        let blocks = op.regions(cx).iter().flat_map(|region| region.blocks(cx));
        for value in blocks.flat_map(|block| block.arguments(cx)).chain(op.results(cx)) {
            (value, value.ty(cx)).hash(&mut hasher);
        }
        for entry in attributes {
            if matches!(entry.value.kind(cx), AttrKind::SymbolRef { .. }) {
                named.extend(op.lookup_symbol(cx, entry.value));
            }
        }
    }
    (hasher.finish(), named)
}
