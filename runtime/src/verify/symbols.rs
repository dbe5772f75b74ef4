//! Checks symbols, symbol tables and the uses of symbols.

use rustc_hash::FxHashMap;

use crate::hooks::VerifySymbolUsesHook;
use crate::ir::schema::{OpDef, Presence, Subject};
use crate::ir::{Context, Op, SymbolTables};
use crate::{Diagnostic, Trait, Verified, ensure};

pub(super) fn symbol(cx: &Context, op: Op, def: &OpDef) -> Verified {
    if op.symbol_name(cx).is_none() {
        let is_optional = def
            .slot_named("sym_name")
            .is_some_and(|slot| def.attributes[slot].presence == Presence::Optional);
        ensure!(cx, op, is_optional, "requires string attribute 'sym_name'");
        return Ok(());
    }
    if let Some(attr) = op.attr(cx, "sym_visibility") {
        let (visibility, shown) = (attr.as_str(cx), attr.display(cx));
        ensure!(
            cx,
            op,
            visibility.is_some(),
            "requires visibility attribute 'sym_visibility' to be a string attribute, but got \
             {shown}"
        );
        let is_known = matches!(visibility, Some("public" | "private" | "nested"));
        ensure!(
            cx,
            op,
            is_known,
            r#"visibility expected to be one of ["public", "private", "nested"], but got {shown}"#
        );
    }
    let is_in_table =
        op.parent_op(cx).is_none_or(|parent| parent.might_have_trait(cx, Trait::SymbolTable));
    ensure!(cx, op, is_in_table, "symbol's parent must have the SymbolTable trait");
    Ok(())
}

pub(super) fn table(cx: &Context, table: Op) -> Verified {
    let regions = table.regions(cx);
    ensure!(
        cx,
        table,
        regions.len() == 1,
        "Operations with a 'SymbolTable' must have exactly one region"
    );
    ensure!(
        cx,
        table,
        regions[0].blocks(cx).len() == 1,
        "Operations with a 'SymbolTable' must have exactly one block"
    );
    let mut defined = FxHashMap::default();
    for op in regions[0].ops(cx) {
        if let Some(name) = op.symbol_name(cx)
            && let Some(first) = defined.insert(name, op)
        {
            return Err(Diagnostic::error(
                op.location(cx),
                format_args!("redefinition of symbol named '{name}'"),
            )
            .note(first.location(cx), "see existing symbol definition here"));
        }
    }
    let (mut symbols, mut hooks) = (SymbolTables::new(), FxHashMap::default());
    let mut next = table.first_child(cx);
    while let Some(op) = next {
        if let Some(hook) =
            hooks.entry(op.name_ident(cx)).or_insert_with(|| op.table::<VerifySymbolUsesHook>(cx))
        {
            (hook.verify_symbol_uses)(op, cx, &mut symbols)?;
        }
        next = op
            .first_child(cx)
            .filter(|_| !op.has_trait(cx, Trait::SymbolTable))
            .or_else(|| op.next_outside(cx, table));
    }
    Ok(())
}
