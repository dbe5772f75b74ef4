//! Which ops with a Rust body are better left to `mlir-opt`, and lists of patterns that are partly
//! ours.

use odsgen_runtime::prelude::*;
use odsgen_runtime::text::{self, PrintOptions};
use odsgen_runtime::transform::PatternDescriptor;

use super::crossing;
use super::passes::runs_in_rust;
use crate::extensions::fallback::has_unregistered_ops;
use crate::extensions::transform::{
    ApplyCanonicalizationPatternsOp, ApplyConversionPatternsOp, ApplyPatternsOp,
    ApplyRegisteredPassOp,
};

/// How often the two sides take turns before they are said to undo each other's work.
const MAX_TURNS: usize = 100;

/// Whether a descriptor's patterns stay in Rust when `mlir-opt` is at hand.
pub fn has_rust_patterns(cx: &Context, op: Op) -> bool {
    let is_upstreams_too =
        op.is::<ApplyCanonicalizationPatternsOp>(cx) || op.has_trait(cx, Trait::HasRustBody);
    op.is::<PatternDescriptor>(cx) && !is_upstreams_too
}

/// Whether `op` has a Rust body, but asks for a pass or for patterns that are all upstream's.
pub fn prefers_upstream(cx: &Reader, op: Op) -> bool {
    let is_upstreams = if let Some(list) = op.cast::<ApplyPatternsOp>(cx) {
        !list.patterns(cx).ops(cx).any(|descriptor| has_rust_patterns(cx, descriptor))
    } else if let Some(conversion) = op.cast::<ApplyConversionPatternsOp>(cx) {
        return !conversion.needs_rust(cx);
    } else {
        op.cast::<ApplyRegisteredPassOp>(cx)
            .is_some_and(|op| !runs_in_rust(cx.registry(), op.pass_name(cx)))
    };
    // The Rust body refuses a target that holds the script, which upstream would not notice.
    is_upstreams && !cx.ops(op.operands(cx)[0]).iter().any(|target| target.contains(cx, op))
}

/// Whether applying `list` to `target` needs `mlir-opt` too.
pub fn is_mixed(cx: &Reader, list: ApplyPatternsOp, target: Op) -> bool {
    list.patterns(cx).ops(cx).any(|descriptor| !has_rust_patterns(cx, descriptor))
        || (list.apply_cse(cx) && has_unregistered_ops(cx, target))
}

/// Takes turns until one side, which has had the other's result, changes nothing.
pub fn apply_mixed(cx: &mut Rewriter, list: ApplyPatternsOp, target: Op) -> Outcome {
    let ours: Vec<_> =
        list.patterns(cx).ops(cx).filter(|&descriptor| has_rust_patterns(cx, descriptor)).collect();
    let mut options = PrintOptions::default();
    (options.generic, options.local_scope) = (true, true);
    list.apply_descriptors(cx, &ours, target)?;
    let mut before = text::print(cx, target, options);
    for turn in 0..MAX_TURNS {
        match turn % 2 {
            0 => crossing::apply_patterns(cx, *list, target)?,
            _ => list.apply_descriptors(cx, &ours, target)?,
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
