//! Adding and renaming symbols.

use super::Rewriter;
use crate::analysis::map_references;
use crate::ir::{InsertPoint, Op, SymbolTables};

impl Rewriter<'_> {
    /// Moves `symbol` to a place in a symbol table, and returns its name. If that is taken there,
    /// it gets a number at its end: see [`SymbolTables::fresh_name`].
    ///
    /// # Panics
    /// If the op has no name, or the place is not in an op.
    pub fn insert_symbol(&mut self, symbol: impl Into<Op>, at: InsertPoint) -> String {
        let symbol = symbol.into();
        let stem = symbol.symbol_name(self).expect("the op defines no symbol").to_owned();
        // While it has no name, it does not stand in its own way.
        self.remove_attr(symbol, "sym_name");
        self.move_op(symbol, at);
        let table = symbol.parent_op(self).expect("the place is not in a symbol table");
        let name = SymbolTables::new().fresh_name(self, table, &stem);
        self.set_attr(symbol, "sym_name", self.string_attr(&name));
        name
    }

    /// Renames a symbol, and each [reference](Op::symbol_users) to it. Says whether it did, which
    /// it does not if another symbol of its table has the name.
    #[must_use]
    pub fn rename_symbol(&mut self, symbol: impl Into<Op>, name: &str) -> bool {
        let symbol = symbol.into();
        let (name_attr, mut symbols) = (self.string_attr(name), SymbolTables::new());
        let table = symbol.parent_op(self);
        let holder = table.and_then(|table| symbols.lookup_in(self, table, name_attr));
        if holder.is_some_and(|holder| holder != symbol) {
            return false;
        }
        for user in symbol.symbol_users(self) {
            for entry in user.attrs(self) {
                let renamed = map_references(self, entry.value, &mut |path| {
                    if let Some(place) = symbol.place_in_path(self, user, path, &mut symbols) {
                        path[place] = self.ident(name);
                    }
                });
                if renamed != entry.value {
                    let key = entry.name.as_str(self).to_owned();
                    self.set_attr(user, &key, renamed);
                }
            }
        }
        self.set_attr(symbol, "sym_name", name_attr);
        true
    }
}
