//! Changing the IR: the rewriter and its listeners, folding, patterns, and the clean-ups that need
//! no knowledge of a dialect.

mod blocks;
pub mod conversion;
mod create;
mod cse;
mod dead_code;
pub(crate) mod draft;
mod fold;
mod functions;
mod greedy;
pub(crate) mod hooks;
mod inlining;
mod licm;
mod listener;
mod merge_blocks;
mod pattern_index;
mod patterns;
mod reader;
mod rewriter;
mod rules;
mod symbols;
mod tentative;

pub use fold::Folded;
pub use greedy::{GreedyOptions, NotConverged, RegionSimplification, StillFiring};
pub use inlining::{DialectInlinerInterface, InlineOptions, InlineSummary, Inliner};
pub use listener::{Edit, Listener};
pub use pattern_index::PatternCache;
pub use patterns::{CanonicalizationPatterns, Pattern, Patterns};
pub use reader::Reader;
pub use rewriter::Rewriter;
#[doc(hidden)]
pub use rules::table as rule_table;
pub use rules::{Captured, RuleSet};

pub use crate::ir::FoldResult;
