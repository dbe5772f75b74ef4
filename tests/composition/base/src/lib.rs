//! An enum, a type, an interface and an op, for another crate to use.

use odsgen_runtime::prelude::*;

odsgen_runtime::include_ops!("base");

impl CheckOps for LeafHandleType {
    fn check_payload(self, cx: &Context, location: Location, ops: &[Op]) -> Outcome {
        if ops.iter().all(|op| op.regions(cx).is_empty()) {
            return Ok(());
        }
        Err(Failure::silenceable(Diagnostic::error(location, "expected ops with no regions")))
    }
}
