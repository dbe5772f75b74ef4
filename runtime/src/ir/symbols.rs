//! Symbols and their tables.

use std::iter::once;

use rustc_hash::{FxHashMap, FxHashSet};

use super::symbol_index::name_of;
use super::{Attr, AttrKind, Context, Ident, Op};
use crate::ir::schema::Trait;

/// Who may refer to a symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visibility {
    /// Anyone, also outside the IR at hand.
    Public,
    /// Only its own symbol table.
    Private,
    /// Only the IR at hand.
    Nested,
}

impl Op {
    /// The name of the symbol that it defines.
    pub fn symbol_name(self, cx: &Context) -> Option<&str> {
        self.attr(cx, "sym_name")?.as_str(cx)
    }

    /// The visibility of the symbol that it defines.
    pub fn symbol_visibility(self, cx: &Context) -> Visibility {
        match self.attr(cx, "sym_visibility").and_then(|visibility| visibility.as_str(cx)) {
            Some("private") => Visibility::Private,
            Some("nested") => Visibility::Nested,
            _ => Visibility::Public,
        }
    }

    /// The innermost symbol table that is this op or holds it.
    pub fn nearest_symbol_table(self, cx: &Context) -> Option<Op> {
        once(self).chain(self.ancestors(cx)).find(|op| op.has_trait(cx, Trait::SymbolTable))
    }

    /// The op that a symbol reference means here.
    pub fn lookup_symbol(self, cx: &Context, reference: Attr) -> Option<Op> {
        let find = |table, name| symbol_in(cx, table, name);
        self.symbol_scopes(cx).find_map(|table| resolve(cx, table, reference, find))
    }

    /// The nearest symbol table, after the unregistered ops on the way there, each of which might
    /// be one.
    fn symbol_scopes(self, cx: &Context) -> impl Iterator<Item = Op> {
        let mut is_done = false;
        once(self)
            .chain(self.ancestors(cx))
            .filter(|op| op.might_have_trait(cx, Trait::SymbolTable))
            .take_while(move |op| {
                !std::mem::replace(&mut is_done, op.has_trait(cx, Trait::SymbolTable))
            })
    }
}

/// Remembers the symbols of each table that is searched. It does not follow later changes to the
/// IR.
#[derive(Debug, Default)]
pub struct SymbolTables {
    symbols: FxHashMap<Op, FxHashMap<Ident, Op>>,
    /// The number that the next fresh name in each table tries first.
    counters: FxHashMap<Op, usize>,
    /// The fresh names that were given out for each table.
    promised: FxHashSet<(Op, Ident)>,
    follows_changes: bool,
}

impl SymbolTables {
    /// An empty cache.
    pub fn new() -> Self {
        Self::default()
    }

    /// One that remembers nothing, and asks the index of each table. It costs nothing to start.
    pub(crate) fn following_changes() -> Self {
        Self { follows_changes: true, ..Self::default() }
    }

    /// The op that a symbol reference means at `from`.
    pub fn lookup(&mut self, cx: &Context, from: Op, reference: Attr) -> Option<Op> {
        from.symbol_scopes(cx).find_map(|table| self.lookup_in(cx, table, reference))
    }

    /// The op that a symbol reference, or a plain string, means in `table`.
    pub fn lookup_in(&mut self, cx: &Context, table: Op, reference: Attr) -> Option<Op> {
        resolve(cx, table, reference, |table, name| match self.follows_changes {
            true => symbol_in(cx, table, name),
            false => self.of(cx, table).get(&name).copied(),
        })
    }

    /// A name that no symbol of `table` has, and that this has not returned for it before: `stem`,
    /// or else `stem_0`, `stem_1` and so on.
    pub fn fresh_name(&mut self, cx: &Context, table: Op, stem: &str) -> String {
        let mut claim = |name: &str| {
            let name = cx.ident(name);
            symbol_in(cx, table, name).is_none() && self.promised.insert((table, name))
        };
        if claim(stem) {
            return stem.to_owned();
        }
        let body = table.regions(cx).first().and_then(|region| region.entry(cx));
        let counter = self.counters.entry(table).or_default();
        *counter = body.map_or(0, |body| body.first_free_number(cx, stem)).max(*counter);
        loop {
            let name = format!("{stem}_{counter}");
            *counter += 1;
            if claim(&name) {
                return name;
            }
        }
    }

    fn of(&mut self, cx: &Context, table: Op) -> &mut FxHashMap<Ident, Op> {
        self.symbols.entry(table).or_insert_with(|| {
            let mut symbols = FxHashMap::default();
            for (name, op) in symbols_of(cx, table) {
                symbols.entry(name).or_insert(op);
            }
            symbols
        })
    }
}

fn symbols_of(cx: &Context, table: Op) -> impl Iterator<Item = (Ident, Op)> {
    let ops = table.regions(cx).iter().take(1).flat_map(|region| region.ops(cx));
    ops.filter_map(|op| Some((name_of(cx, op)?, op)))
}

fn symbol_in(cx: &Context, table: Op, name: Ident) -> Option<Op> {
    table.regions(cx).first()?.linked_blocks(cx).find_map(|block| block.symbol(cx, name))
}

fn resolve(
    cx: &Context,
    table: Op,
    reference: Attr,
    mut find: impl FnMut(Op, Ident) -> Option<Op>,
) -> Option<Op> {
    match reference.kind(cx) {
        AttrKind::String { value, .. } => find(table, *value),
        AttrKind::SymbolRef { root, nested } => {
            let first = find(table, *root)?;
            nested.iter().try_fold(first, |op, &name| {
                find(op, name).filter(|_| op.might_have_trait(cx, Trait::SymbolTable))
            })
        }
        _ => None,
    }
}
