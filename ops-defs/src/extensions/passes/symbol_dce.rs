//! `--symbol-dce`: erases the symbols that nothing can refer to.

use std::collections::HashSet;

use odsgen_runtime::prelude::*;
use odsgen_runtime::{AttrKind, Visibility};

pub(super) fn symbol_dce(cx: &mut Rewriter, root: Op) -> Verified {
    ensure!(
        cx,
        root,
        root.has_trait(cx, Trait::SymbolTable),
        " was scheduled to run under SymbolDCE, but does not define a symbol table"
    );
    let members = root
        .walk(cx)
        .filter(|op| op.has_trait(cx, Trait::SymbolTable))
        .flat_map(|table| table.regions(cx)[0].ops(cx));
    let candidates: Vec<_> =
        members.filter(|&op| op.has_trait(cx, Trait::Symbol) && is_hidden(cx, root, op)).collect();
    let mut unused: HashSet<_> = candidates.iter().copied().collect();
    let (mut pending, mut symbols) = (vec![root], SymbolTables::new());
    while let Some(op) = pending.pop() {
        let children = op.regions(cx).iter().flat_map(|region| region.ops(cx));
        pending.extend(children.filter(|child| !unused.contains(child)));
        let mut attrs: Vec<_> = op.attrs(cx).iter().map(|entry| entry.value).collect();
        while let Some(attr) = attrs.pop() {
            match attr.kind(cx) {
                AttrKind::Array(elements) => attrs.extend(elements),
                AttrKind::Dictionary(entries) => {
                    attrs.extend(entries.iter().map(|entry| entry.value))
                }
                AttrKind::Defined { parameters, .. } => attrs.extend(parameters.iter().flatten()),
                AttrKind::SymbolRef { .. } => {
                    let used = op.parent_op(cx).and_then(|parent| symbols.lookup(cx, parent, attr));
                    let with_tables = used
                        .into_iter()
                        .flat_map(|used| std::iter::once(used).chain(used.ancestors(cx)));
                    pending.extend(with_tables.filter(|op| unused.remove(op)));
                }
                // The text of an unknown attribute may name any symbol.
                AttrKind::Opaque { text, .. } if text.contains('@') => {
                    let is_named =
                        |op: &Op| op.symbol_name(cx).is_some_and(|name| text.contains(name));
                    pending.extend(
                        candidates.iter().copied().filter(is_named).filter(|op| unused.remove(op)),
                    );
                }
                _ => {}
            }
        }
    }
    for op in candidates.into_iter().filter(|op| unused.contains(op)) {
        if op.is_live(cx) {
            cx.erase_op(op);
        }
    }
    Ok(())
}

/// Whether every use of a symbol must be inside `root`.
fn is_hidden(cx: &Context, root: Op, symbol: Op) -> bool {
    let tables = symbol.ancestors(cx).take_while(|&table| table != root);
    let is_closed = |table: Op| {
        table.symbol_name(cx).is_none() || table.symbol_visibility(cx) == Visibility::Private
    };
    symbol.symbol_name(cx).is_some()
        && !symbol.is_used(cx)
        && match symbol.symbol_visibility(cx) {
            Visibility::Public => false,
            Visibility::Private => true,
            Visibility::Nested => {
                root.parent_op(cx).is_none() || tables.chain([root]).any(is_closed)
            }
        }
}
