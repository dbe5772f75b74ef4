//! Ops and types that exist to exercise the interpreter. They use nothing but the public API.

mod handles;
mod misbehaving;
mod payload;
mod state;

use odsgen_runtime::prelude::*;

odsgen_runtime::include_ops!("extension");

fn remark(cx: &Reader, message: impl std::fmt::Display) {
    cx.emit(Diagnostic::remark(cx.here(), message));
}

fn only_op(cx: &Reader, handle: Value) -> Outcome<Op> {
    match cx.ops(handle)[..] {
        [only] => Ok(only),
        _ => Err(cx.definite("expected a single payload op")),
    }
}
