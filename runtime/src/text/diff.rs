//! Differences between two texts, for traces and failed tests.

use similar::{Algorithm, TextDiff};

/// The changed lines, marked `-` and `+`, with two lines around each group.
pub fn unified(before: &str, after: &str) -> String {
    let diff = TextDiff::configure().algorithm(Algorithm::Patience).diff_lines(before, after);
    diff.unified_diff().context_radius(2).missing_newline_hint(false).to_string()
}
