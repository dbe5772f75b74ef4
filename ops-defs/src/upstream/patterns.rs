//! Lists of patterns: whose they are, and how one is applied that is partly ours.

use std::collections::HashSet;

use odsgen_runtime::prelude::*;
use odsgen_runtime::text::{self, PrintOptions};
use odsgen_runtime::transform::PatternDescriptor;

use super::{crossing, portable, prefers_rust};
use crate::extensions::fallback::has_unregistered_ops;
use crate::extensions::transform::{ApplyCanonicalizationPatternsOp, ApplyPatternsOp};

/// How often the two sides take turns before they are said to undo each other's work.
const MAX_TURNS: usize = 100;

/// Whether `op` is a descriptor whose patterns are written in Rust.
fn is_written(cx: &Context, op: Op) -> bool {
    op.cast::<PatternDescriptor>(cx).is_some_and(|descriptor| {
        let populate = || descriptor.populate_patterns(cx, &mut Patterns::new());
        !cx.noting_unwritten(populate).1
    })
}

/// Whether a descriptor's patterns stay in Rust even if others of its list cross.
pub fn has_rust_patterns(cx: &Context, op: Op) -> bool {
    let is_upstreams_too =
        op.is::<ApplyCanonicalizationPatternsOp>(cx) || op.has_trait(cx, Trait::HasRustBody);
    !is_upstreams_too && is_written(cx, op)
}

/// Whether `--prefer-rust` keeps all of `list` here.
fn is_preferred(cx: &Context, list: ApplyPatternsOp, targets: &[Op]) -> bool {
    prefers_rust(cx.registry())
        && list.patterns(cx).ops(cx).all(|op| is_written(cx, op))
        && !targets.iter().any(|&target| has_unregistered_ops(cx, target))
}

/// Whether Rust has no part in applying `list`.
pub fn are_all_upstreams(cx: &Reader, list: ApplyPatternsOp, targets: &[Op]) -> bool {
    // An earlier op of the same call may make the targets, so the whole payload is looked at.
    !is_preferred(cx, list, targets)
        && !list.patterns(cx).ops(cx).any(|op| has_rust_patterns(cx, op))
        && !cx.payload_root().is_some_and(|root| portable::holds_own_ops(cx, root))
}

/// Whether applying `list` to `target` needs `mlir-opt` too.
pub fn is_mixed(cx: &Reader, list: ApplyPatternsOp, target: Op) -> bool {
    !is_preferred(cx, list, &[target])
        && (list.patterns(cx).ops(cx).any(|descriptor| !has_rust_patterns(cx, descriptor))
            || (list.apply_cse(cx) && has_unregistered_ops(cx, target)))
}

pub fn apply_mixed(cx: &mut Rewriter, list: ApplyPatternsOp, target: Op) -> Outcome {
    let descriptors = || list.patterns(cx).ops(cx);
    let mut ours: Vec<_> = descriptors().filter(|&op| has_rust_patterns(cx, op)).collect();
    let only_tidies = ours.is_empty();
    if portable::holds_own_ops(cx, target) {
        ours.extend(descriptors().filter(|op| op.is::<ApplyCanonicalizationPatternsOp>(cx)));
    } else if only_tidies {
        return crossing::apply_patterns(cx, *list, target);
    }
    let has_settled = take_turns(
        cx,
        target,
        |cx| list.apply_descriptors(cx, &ours, target),
        |cx| crossing::apply_patterns(cx, *list, target),
    )?;
    if has_settled || only_tidies {
        return Ok(());
    }
    Err(cx.silenceable_at(target.location(cx), "greedy pattern application failed").help(
        cx.here(),
        "the patterns in Rust and those of mlir-opt keep undoing each other's work",
    ))
}

/// Takes turns until one side, which has had the other's result, changes nothing. If they go round
/// in circles instead, `theirs` has the last word, and the answer is `false`.
pub fn take_turns<E>(
    cx: &mut Rewriter,
    target: Op,
    ours: impl Fn(&mut Rewriter) -> Result<(), E>,
    theirs: impl Fn(&mut Rewriter) -> Result<(), E>,
) -> Result<bool, E> {
    let mut options = PrintOptions::default();
    (options.generic, options.local_scope) = (true, true);
    ours(cx)?;
    let mut before = text::print(cx, target, options);
    let mut their_results = HashSet::new();
    for turn in 0..MAX_TURNS {
        let is_theirs = turn % 2 == 0;
        if is_theirs { theirs(cx) } else { ours(cx) }?;
        let after = text::print(cx, target, options);
        if after == before {
            return Ok(true);
        }
        if is_theirs && !their_results.insert(after.clone()) {
            break;
        }
        before = after;
    }
    Ok(false)
}
