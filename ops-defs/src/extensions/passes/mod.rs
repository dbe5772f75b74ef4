//! The passes that ship: the interpreter with its helpers, and the clean-ups that work on any
//! dialect.

mod check_uses;
mod inline;
mod interpreter;
mod patterns;
mod symbol_dce;

use odsgen_runtime::driver::RunPass;
use odsgen_runtime::interfaces::{FunctionOpInterface, LoopLikeOpInterface};
use odsgen_runtime::prelude::*;

pub use self::generated::register;
use self::generated::{
    CheckUsesPass, CsePass, HoistInvariantsPass, InferEffectsPass, SymbolDcePass,
};
use crate::extensions::fallback::{fallbacks, has_unregistered_ops};
use crate::extensions::transform::{CONSUMED, READONLY, consumed_arguments};

/// The structs stay private, so that a pass can gain options.
mod generated {
    odsgen_runtime::include_ops!("passes");
}

impl RunPass for CheckUsesPass {
    type Target = Op;

    fn run(&mut self, cx: &mut Rewriter, root: Op) -> Verified {
        check_uses::check_uses(cx, root);
        Ok(())
    }
}

impl RunPass for InferEffectsPass {
    type Target = Op;

    fn run(&mut self, cx: &mut Rewriter, root: Op) -> Verified {
        infer_effects(cx, root)
    }
}

impl RunPass for CsePass {
    type Target = Op;

    fn run(&mut self, cx: &mut Rewriter, root: Op) -> Verified {
        knowing_all(cx, root, "cse", |cx| {
            cx.eliminate_common_subexpressions(root);
            Ok(())
        })
    }
}

impl RunPass for SymbolDcePass {
    type Target = Op;

    fn run(&mut self, cx: &mut Rewriter, root: Op) -> Verified {
        knowing_all(cx, root, "symbol-dce", |cx| symbol_dce::symbol_dce(cx, root))
    }
}

impl RunPass for HoistInvariantsPass {
    type Target = Op;

    fn run(&mut self, cx: &mut Rewriter, root: Op) -> Verified {
        knowing_all(cx, root, "loop-invariant-code-motion", |cx| hoist_invariants(cx, root))
    }
}

/// Runs `body`; or if there are ops that only a fallback may know, its pass `name`.
fn knowing_all(
    cx: &mut Rewriter,
    op: Op,
    name: &str,
    body: impl FnOnce(&mut Rewriter) -> Verified,
) -> Verified {
    if has_unregistered_ops(cx, op)
        && let Some(done) = fallbacks(cx.registry()).find_map(|other| other.run_pass(cx, op, name))
    {
        return done;
    }
    body(cx)
}

fn infer_effects(cx: &mut Rewriter, root: Op) -> Verified {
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
    for looping in loops {
        cx.hoist_loop_invariants(looping);
    }
    Ok(())
}
