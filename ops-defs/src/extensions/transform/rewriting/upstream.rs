//! Which of these ops are better left to `mlir-opt`, and lists of patterns that are partly ours.

use odsgen_runtime::prelude::*;
use odsgen_runtime::text::{self, PrintOptions};
use odsgen_runtime::transform::PatternDescriptor;

use super::{ApplyCanonicalizationPatternsOp, ApplyPatternsOp, ApplyRegisteredPassOp, MAX_ROUNDS};
use crate::extensions::passes::{has_unregistered_ops, runs_in_rust};
use crate::upstream;

/// Whether a descriptor's patterns stay in Rust when `mlir-opt` is at hand.
pub(crate) fn has_rust_patterns(cx: &Context, op: Op) -> bool {
    op.is::<PatternDescriptor>(cx) && !op.is::<ApplyCanonicalizationPatternsOp>(cx)
}

/// Whether `op` has a Rust body, but asks for a pass or for patterns that are all upstream's.
pub(crate) fn prefers_upstream(cx: &Reader, op: Op) -> bool {
    let is_upstreams = if let Some(list) = op.cast::<ApplyPatternsOp>(cx) {
        !list.patterns(cx).ops(cx).any(|descriptor| has_rust_patterns(cx, descriptor))
    } else {
        op.cast::<ApplyRegisteredPassOp>(cx)
            .is_some_and(|op| !runs_in_rust(cx.registry(), op.pass_name(cx)))
    };
    // The Rust body refuses a target that holds the script, which upstream would not notice.
    is_upstreams && !cx.ops(op.operands(cx)[0]).iter().any(|target| target.contains(cx, op))
}

pub(super) fn is_mixed(cx: &Reader, list: ApplyPatternsOp, target: Op) -> bool {
    upstream::is_enabled(cx.registry())
        && (list.patterns(cx).ops(cx).any(|descriptor| !has_rust_patterns(cx, descriptor))
            || (list.apply_cse(cx) && has_unregistered_ops(cx, target)))
}

/// Takes turns until one side, which has had the other's result, changes nothing.
pub(super) fn apply_mixed(cx: &mut Rewriter, list: ApplyPatternsOp, target: Op) -> Outcome {
    let ours: Vec<_> =
        list.patterns(cx).ops(cx).filter(|&descriptor| has_rust_patterns(cx, descriptor)).collect();
    let mut options = PrintOptions::default();
    (options.generic, options.local_scope) = (true, true);
    list.apply_in_rust(cx, &ours, target)?;
    let mut before = text::print(cx, target, options);
    for turn in 0..2 * MAX_ROUNDS {
        match turn % 2 {
            0 => upstream::apply_patterns(cx, *list, target)?,
            _ => list.apply_in_rust(cx, &ours, target)?,
        }
        let after = text::print(cx, target, options);
        if std::mem::replace(&mut before, after) == before {
            return Ok(());
        }
    }
    Err(cx.silenceable_at(target.location(cx), "greedy pattern application failed").help(
        cx.here(),
        "the patterns in Rust and those of mlir-opt keep undoing each other's work",
    ))
}
