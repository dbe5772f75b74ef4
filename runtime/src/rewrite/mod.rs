//! Changing the IR: the rewriter, folding and patterns.

mod create;
mod fold;
mod patterns;
mod rewriter;

pub use fold::{FoldResult, Folded};
pub use patterns::Patterns;
pub use rewriter::Rewriter;
