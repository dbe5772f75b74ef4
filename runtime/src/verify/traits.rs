//! The traits that are about an op's place and its regions.

use crate::ir::schema::OpDef;
use crate::ir::{Context, Op};
use crate::{Trait, Verified, ensure};

pub(super) fn structure(cx: &Context, op: Op, def: &OpDef) -> Verified {
    let has = |wanted| def.traits.contains(wanted);
    if !def.parents.is_empty() {
        let is_allowed = |parent: Op| {
            def.parents.iter().any(|&name| parent.name(cx) == name || parent.implements(cx, name))
        };
        let choice = if def.parents.len() > 1 { "to be one of " } else { "" };
        ensure!(
            cx,
            op,
            op.parent_op(cx).is_some_and(is_allowed),
            "expects parent op {choice}'{}'",
            def.parents.join(", ")
        );
    }
    if has(Trait::IsTerminator) {
        ensure!(
            cx,
            op,
            op.parent_block(cx).is_some() && op.next(cx).is_none(),
            "must be the last operation in the parent block"
        );
    }
    for (index, region) in op.regions(cx).iter().enumerate() {
        if has(Trait::SingleBlock) || def.implicit_terminator.is_some() {
            ensure!(
                cx,
                op,
                region.blocks(cx).len() <= 1,
                "expects region #{index} to have 0 or 1 blocks"
            );
            let is_filled = region.entry(cx).is_none_or(|block| block.first_op(cx).is_some());
            ensure!(cx, op, is_filled || has(Trait::NoTerminator), "expects a non-empty block");
        }
        if has(Trait::NoRegionArguments) && !region.arguments(cx).is_empty() {
            let which = if op.regions(cx).len() > 1 { format!(" #{index}") } else { String::new() };
            return Err(op.error(cx, format_args!("region{which} should have no arguments")));
        }
    }
    Ok(())
}

pub(super) fn after_regions(cx: &Context, op: Op, def: &OpDef) -> Verified {
    if let Some(wanted) = def.implicit_terminator {
        let mut ends = op.regions(cx).iter().filter_map(|region| region.entry(cx)?.last_op(cx));
        if let Some(found) = ends.find(|last| last.name(cx) != wanted) {
            return Err(op
                .error(
                    cx,
                    format_args!(
                        "expects regions to end with '{wanted}', found '{}'",
                        found.name(cx)
                    ),
                )
                .note_here(format_args!(
                    "in custom textual format, the absence of terminator implies '{wanted}'"
                )));
        }
    }
    Ok(())
}
