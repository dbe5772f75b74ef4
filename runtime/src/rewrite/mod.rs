//! Changing the IR: the rewriter, folding, patterns, and the clean-ups that need no knowledge of a
//! dialect.

mod create;
mod cse;
mod dead_code;
mod fold;
mod greedy;
mod licm;
mod patterns;
mod rewriter;

pub use fold::{FoldResult, Folded};
pub use greedy::{GreedyOptions, NotConverged};
pub use patterns::Patterns;
pub use rewriter::Rewriter;
