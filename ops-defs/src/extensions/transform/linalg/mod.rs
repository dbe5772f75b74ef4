//! Transforms of structured ops, and the ops that match them.

mod body;
mod effects;
mod fusion;
mod matchers;
mod patterns;
mod rewrites;
mod splitting;
mod syntax;
mod tiling;
mod verify;
mod verify_matchers;

pub use super::TransposeMatmulInput;

odsgen_runtime::include_ops!("linalg_transforms");
