//! Checks symbols, symbol tables and the uses of symbols.

use rustc_hash::FxHashMap;

use crate::hooks::VerifySymbolUsesHook;
use crate::ir::schema::{OpDef, Presence};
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
    Ok(())
}

/// The ops that use symbols, as the verifier meets them. They are checked with their table.
#[derive(Default)]
pub(super) struct Users {
    pub list: Vec<(Op, &'static VerifySymbolUsesHook)>,
    /// Whether they may not be in the order of the text, since isolated ops are visited late.
    pub is_shuffled: bool,
}

impl Users {
    /// Checks and forgets those from number `first` on, which are the ones in `table`.
    pub fn check(&mut self, cx: &Context, table: Op, first: usize) -> Verified {
        let mut users = self.list.split_off(first);
        if self.is_shuffled && users.len() > 1 {
            let hooks: FxHashMap<_, _> = users.into_iter().collect();
            users = table.walk(cx).filter_map(|op| Some((op, *hooks.get(&op)?))).collect();
        }
        let mut symbols = SymbolTables::following_changes();
        users.into_iter().try_for_each(|(op, hook)| (hook.verify_symbol_uses)(op, cx, &mut symbols))
    }
}
