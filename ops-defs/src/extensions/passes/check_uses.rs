//! `--transform-dialect-check-uses`: warns where a handle may be used after it was consumed,
//! without running anything.

use std::collections::HashSet;
use std::iter::once;

use odsgen_runtime::prelude::*;

pub(super) fn check_uses(cx: &Context, root: Op) {
    for op in root.walk_post_order(cx) {
        for (index, &handle) in op.operands(cx).iter().enumerate() {
            if !handle
                .defining_op(cx)
                .is_some_and(|definer| definer.has_trait(cx, Trait::TransformOp))
            {
                continue;
            }
            let consumers = handle
                .users(cx)
                .filter(|user| user.own_effects(cx).is_some_and(|all| all.consumes(handle)));
            let mut culprits: Vec<_> =
                consumers.filter_map(|consumer| runs_before(cx, handle, consumer, op)).collect();
            culprits.dedup();
            if !culprits.is_empty() {
                let warning = Diagnostic::warning(
                    op.location(cx),
                    format_args!("operand #{index} may be used after free"),
                );
                let warning = warning.note(handle.location(cx), "allocated here");
                cx.emit(
                    culprits
                        .iter()
                        .rev()
                        .fold(warning, |warning, op| warning.note(op.location(cx), "freed here")),
                );
            }
        }
    }
}

/// `consumer` or the op around it that may run before `user` with no new definition of `handle` in
/// between.
fn runs_before(cx: &Context, handle: Value, consumer: Op, user: Op) -> Option<Op> {
    let home = handle.parent_block(cx)?;
    let scope = home.parent_op(cx);
    let outwards = |op: Op| once(op).chain(op.ancestors(cx));
    let precedes_user = |first: Op| {
        let region = first.parent_region(cx);
        let second = outwards(user).find(|op| op.parent_region(cx) == region)?;
        let (from, to) = (first.parent_block(cx)?, second.parent_block(cx)?);
        Some(first.is_before(cx, second) || leads_to(cx, from, to, home))
    };
    let mut candidates = outwards(consumer).take_while(|&op| Some(op) != scope);
    candidates.find(|&first| precedes_user(first) == Some(true))
}

/// Whether one or more branches lead from one block to another without entering `avoided`.
fn leads_to(cx: &Context, from: Block, to: Block, avoided: Block) -> bool {
    let (mut pending, mut seen) = (vec![from], HashSet::from([avoided]));
    while let Some(block) = pending.pop() {
        pending.extend(block.successors(cx).iter().filter(|&&next| seen.insert(next)));
    }
    to != avoided && seen.contains(&to)
}
