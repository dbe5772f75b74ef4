//! The hook through which another tool does what the shipped ops and passes cannot.

use std::path::Path;

use odsgen_runtime::prelude::*;

use super::transform::ApplyPatternsOp;

/// Takes over where an op or a pass meets dialects or patterns that only another tool knows. Add
/// one as `registry.add_item::<&'static dyn Fallback>(&MyFallback)`.
///
/// A method that gives `None` leaves its step to the next fallback, and in the end to the op or the
/// pass. Whole ops go elsewhere through a [`Delegate`](odsgen_runtime::transform::Delegate).
#[allow(unused_variables)]
pub trait Fallback: Sync {
    /// Reads and verifies a library of sequences for `--transform-preload-library`.
    fn parse_library(&self, cx: &mut Rewriter, path: &Path) -> Option<Parsed<Op>> {
        None
    }

    /// Runs the pass `name` on `root`, which holds unregistered ops that ours would leave alone.
    fn run_pass(&self, cx: &mut Rewriter, root: Op, name: &str) -> Option<Verified> {
        None
    }

    /// Applies the patterns that `list` names to one of its targets.
    fn apply_patterns(
        &self,
        cx: &mut Rewriter,
        list: ApplyPatternsOp,
        target: Op,
    ) -> Option<Outcome> {
        None
    }

    /// What a user can do to have the ops run that have no Rust body.
    fn advice(&self) -> Option<&'static str> {
        None
    }
}

/// The fallbacks of a registry, in order.
pub(crate) fn fallbacks(registry: &Registry) -> std::vec::IntoIter<&'static dyn Fallback> {
    let all: Vec<_> = registry.items::<&'static dyn Fallback>().copied().collect();
    all.into_iter()
}

/// Whether `root` holds ops of whose effects and interfaces we know nothing.
pub(crate) fn has_unregistered_ops(cx: &Context, root: Op) -> bool {
    root.walk(cx).any(|op| op.def(cx).is_none())
}
