//! Who refers to a symbol.

use crate::ir::schema::Trait;
use crate::ir::{Attr, AttrKind, Context, Ident, NamedAttr, Op, SymbolTables};

/// `attr` with what `change` gives for the path of each symbol reference in it, also in arrays and
/// dictionaries.
pub(crate) fn map_references(
    cx: &Context,
    attr: Attr,
    change: &mut dyn FnMut(&mut [Ident]),
) -> Attr {
    match attr.kind(cx) {
        AttrKind::SymbolRef { root, nested } => {
            let mut path = [&[*root], &nested[..]].concat();
            change(&mut path);
            cx.attr(AttrKind::SymbolRef { root: path[0], nested: path[1..].into() })
        }
        _ => {
            if let Some(elements) = attr.as_array(cx) {
                let mapped = elements.iter().map(|&element| map_references(cx, element, change));
                return cx.array_attr(mapped);
            }
            let Some(entries) = attr.as_dictionary(cx) else { return attr };
            cx.dictionary_attr(entries.iter().map(|entry| NamedAttr {
                name: entry.name,
                value: map_references(cx, entry.value, change),
            }))
        }
    }
}

impl Op {
    /// The ops with an attribute that refers to the symbol which this op defines, or to one nested
    /// in it. This walks the outermost symbol table around it.
    pub fn symbol_users(self, cx: &Context) -> Vec<Op> {
        let tables = self.ancestors(cx).take_while(|op| op.has_trait(cx, Trait::SymbolTable));
        let mut symbols = SymbolTables::new();
        let refers = |user: &Op| {
            let mut found = false;
            for entry in user.attrs(cx) {
                map_references(cx, entry.value, &mut |path| {
                    found |= self.place_in_path(cx, *user, path, &mut symbols).is_some();
                });
            }
            found
        };
        tables.last().into_iter().flat_map(|table| table.walk(cx)).filter(refers).collect()
    }

    /// The position of the name in `path`, as `user` has it, that means this op.
    pub(crate) fn place_in_path(
        self,
        cx: &Context,
        user: Op,
        path: &[Ident],
        symbols: &mut SymbolTables,
    ) -> Option<usize> {
        let name = self.symbol_name(cx)?;
        // The attributes of a symbol table are read in the table around it.
        let scope = user.parent_op(cx).unwrap_or(user);
        (0..path.len()).filter(|&end| path[end].as_str(cx) == name).find(|&end| {
            let prefix = AttrKind::SymbolRef { root: path[0], nested: path[1..=end].into() };
            symbols.lookup(cx, scope, cx.attr(prefix)) == Some(self)
        })
    }
}
