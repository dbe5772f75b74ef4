//! The passes that ship: the interpreter with its helpers, and the clean-ups that work on any
//! dialect.

mod check_uses;
mod interpreter;
mod symbol_dce;

use odsgen_runtime::driver::{OptionKind, Pass, PassOptions};
use odsgen_runtime::interfaces::{FunctionOpInterface, LoopLikeOpInterface};
use odsgen_runtime::prelude::*;
use odsgen_runtime::rewrite::{GreedyOptions, RegionSimplification};

use crate::extensions::transform::{CONSUMED, READONLY, consumed_arguments};

/// Adds the passes.
pub fn register(registry: &mut Registry) {
    let passes = [
        interpreter::interpreter_pass(),
        interpreter::preload_pass(),
        Pass::new(
            "transform-dialect-check-uses",
            "Warn where a handle may be used after it is consumed",
            |cx, op, _| {
                check_uses::check_uses(cx, op);
                Ok(())
            },
        ),
        Pass::new(
            "transform-infer-effects",
            "Mark the arguments of named sequences as readonly or consumed",
            infer_effects,
        ),
        Pass::new("cse", "Merge equal ops", |cx, op, _| {
            knowing_all(cx, op, "cse", |cx| {
                cx.eliminate_common_subexpressions(op);
                Ok(())
            })
        }),
        Pass::new("symbol-dce", "Erase the symbols that nothing can refer to", |cx, op, _| {
            knowing_all(cx, op, "symbol-dce", |cx| symbol_dce::symbol_dce(cx, op))
        }),
        Pass::new(
            "loop-invariant-code-motion",
            "Move what does not change between iterations out of loops",
            |cx, op, _| {
                knowing_all(cx, op, "loop-invariant-code-motion", |cx| hoist_invariants(cx, op))
            },
        ),
        Pass::new(
            "canonicalize",
            "Fold ops and apply their canonicalization patterns",
            canonicalize,
        )
        .option("top-down", OptionKind::Bool, "Visit ops from the top first (the default)")
        .option(
            "max-iterations",
            OptionKind::Integer,
            "The most sweeps over the IR; -1 for no limit",
        )
        .option(
            "max-num-rewrites",
            OptionKind::Integer,
            "The most rewrites in one sweep; -1 for no limit",
        )
        .option("test-convergence", OptionKind::Bool, "Fail if a limit is reached")
        .option(
            "region-simplify",
            OptionKind::Text,
            "How far to simplify control flow: disabled, normal (the default) or aggressive",
        )
        .option("disable-patterns", OptionKind::List, "The names of patterns to leave out")
        .option(
            "enable-patterns",
            OptionKind::List,
            "The names of the only patterns to use",
        ),
    ];
    passes.into_iter().for_each(|pass| registry.add_item(pass));
}

/// The passes that leave alone what they do not know, and so do less than upstream's on other
/// dialects.
pub(crate) const NEED_DEFINITIONS: [&str; 3] = ["cse", "symbol-dce", "loop-invariant-code-motion"];

/// Whether a pass stays in Rust when `mlir-opt` is at hand. Its canonicalization is preferred, for
/// equal results.
#[cfg(feature = "upstream")]
pub(crate) fn runs_in_rust(registry: &Registry, name: &str) -> bool {
    name != "canonicalize" && registry.items::<Pass>().any(|pass| pass.name() == name)
}

/// Whether `root` holds ops of whose effects and interfaces we know nothing.
pub(crate) fn has_unregistered_ops(cx: &Context, root: Op) -> bool {
    root.walk(cx).any(|op| op.def(cx).is_none())
}

/// Runs `body`; or if there are ops that only `mlir-opt` may know, and it is at hand, its pass
/// `name`.
#[cfg_attr(not(feature = "upstream"), allow(unused_variables))]
fn knowing_all(
    cx: &mut Rewriter,
    op: Op,
    name: &str,
    body: impl FnOnce(&mut Rewriter) -> Verified,
) -> Verified {
    #[cfg(feature = "upstream")]
    if crate::upstream::is_enabled(cx.registry()) && has_unregistered_ops(cx, op) {
        return crate::upstream::run_passes(cx, op, &[format!("{name}{{}}")]);
    }
    body(cx)
}

fn infer_effects(cx: &mut Rewriter, root: Op, _: &PassOptions) -> Verified {
    let sequences = root.walk(cx).filter(|op| op.has_trait(cx, Trait::TransformOp));
    for sequence in
        sequences.filter_map(|op| op.cast::<FunctionOpInterface>(cx)).collect::<Vec<_>>()
    {
        let consumed = sequence
            .body(cx)
            .and_then(|body| body.entry(cx))
            .map(|body| consumed_arguments(cx, body));
        for (index, is_consumed) in consumed.into_iter().flatten().enumerate() {
            let (right, wrong, unit) = if is_consumed {
                (CONSUMED, READONLY, cx.unit_attr())
            } else {
                (READONLY, CONSUMED, cx.unit_attr())
            };
            sequence.set_argument_attr(cx, index, wrong, None);
            sequence.set_argument_attr(cx, index, right, Some(unit));
        }
    }
    Ok(())
}

fn hoist_invariants(cx: &mut Rewriter, root: Op) -> Verified {
    let loops: Vec<_> =
        root.walk_post_order(cx).filter_map(|op| op.cast::<LoopLikeOpInterface>(cx)).collect();
    loops.into_iter().for_each(|looping| _ = cx.hoist_loop_invariants(looping));
    Ok(())
}

fn canonicalize(cx: &mut Rewriter, root: Op, given: &PassOptions) -> Verified {
    let mut options = GreedyOptions::default();
    options.top_down = given.bool("top-down").unwrap_or(true);
    options.max_iterations = given
        .integer("max-iterations")
        .map_or(options.max_iterations, |limit| limit.try_into().ok());
    options.max_rewrites =
        given.integer("max-num-rewrites").and_then(|limit| limit.try_into().ok());
    options.region_simplification = match given.text("region-simplify").unwrap_or("normal") {
        "disabled" => RegionSimplification::Disabled,
        "normal" => RegionSimplification::Normal,
        "aggressive" => RegionSimplification::Aggressive,
        other => {
            let message = format_args!(
                "the option 'region-simplify' must be disabled, normal or aggressive, not '{other}'"
            );
            return Err(Diagnostic::error(root.location(cx), message));
        }
    };

    let mut patterns = Patterns::new();
    patterns.add_canonicalization();
    for name in given.list("disable-patterns") {
        patterns.disable(name);
    }
    for name in given.list("enable-patterns") {
        patterns.enable_only(name);
    }
    match cx.converge(root, &patterns, options) {
        Err(reason) if given.bool("test-convergence") == Some(true) => {
            Err(Diagnostic::error(root.location(cx), reason))
        }
        _ => Ok(()),
    }
}
