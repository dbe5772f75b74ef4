//! Transforms of structured ops, and the ops that match them.

mod body;
mod effects;
mod matchers;
mod rewrites;
mod syntax;
mod verify;
mod verify_matchers;

pub use super::TransposeMatmulInput;

odsgen_runtime::include_ops!("linalg_transforms");
