//! Ops and types that exist to exercise the interpreter. They use nothing but the public API.

mod conversion;
mod handles;
mod misbehaving;
mod payload;
mod state;
mod tiling;

use odsgen_ops::pdl::{Bound, NativeConstraint};
use odsgen_runtime::prelude::*;

odsgen_runtime::include_ops!("extension");

/// Adds the native PDL constraint `verbose_constraint`, which warns at each op that it is given,
/// and holds.
pub fn register_constraints(registry: &mut Registry) {
    registry.add_item(NativeConstraint::new("verbose_constraint", |cx, arguments| {
        for argument in arguments {
            if let Bound::Op(op) = argument {
                cx.emit(Diagnostic::warning(op.location(cx), "from PDL constraint"));
            }
        }
        Some(Vec::new())
    }));
}

fn remark(cx: &Reader, message: impl std::fmt::Display) {
    cx.emit(Diagnostic::remark(cx.here(), message));
}

fn only_op(cx: &Reader, handle: Value) -> Outcome<Op> {
    match cx.ops(handle)[..] {
        [only] => Ok(only),
        _ => Err(cx.definite("expected a single payload op")),
    }
}
