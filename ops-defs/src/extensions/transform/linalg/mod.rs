//! Transforms of structured ops, and the ops that match them.

mod allocation;
mod body;
mod effects;
mod fusion;
mod matchers;
mod packing;
mod padding;
mod patterns;
mod rewrites;
mod splitting;
mod syntax;
mod tiling;
mod vectorization;
mod verify;
mod verify_matchers;

use odsgen_runtime::prelude::*;

use self::tiling::positions;
pub use super::TransposeMatmulInput;
use crate::transforms::Refused;

odsgen_runtime::include_ops!("linalg_transforms");

/// What a step says about a target that it refuses, if it has no phrase of its own.
fn not_applied(cx: &Reader, why: Refused, target: Op) -> Failure {
    why.at_step(cx.here(), "failed to apply").note(target.location(cx), "when applied to this op")
}
