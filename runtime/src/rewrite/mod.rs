//! Changing the IR: the rewriter, folding and patterns.

mod create;
mod fold;
mod rewriter;

pub use fold::{FoldResult, Folded};
pub use rewriter::Rewriter;
