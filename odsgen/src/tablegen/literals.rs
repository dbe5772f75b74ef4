//! Finds where a piece of a string value was written.
//!
//! Interned values carry no position. Instead the literals are searched when an error needs one,
//! which costs nothing on a run that succeeds.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::Arc;

use super::symbols::{Symbol, Symbols};
use crate::diagnostic::Diagnostic;
use crate::source::{SourceFile, SourceMap, Span};

/// A string, a code block, or the `$name` of a dag argument.
#[derive(Clone, Copy)]
pub(super) struct Literal {
    pub text: Symbol,
    /// With the quotes or the `$`.
    pub span: Span,
    pub is_argument_name: bool,
}

#[derive(Default)]
pub(super) struct Literals(pub Vec<Arc<[Literal]>>);

impl Literals {
    fn iter(&self) -> impl Iterator<Item = &Literal> {
        self.0.iter().flat_map(|literals| literals.iter())
    }

    /// A warning for each string in which bytes were lost in decoding.
    pub fn undecodable(&self, files: &[Arc<SourceFile>], symbols: &Symbols) -> Vec<Diagnostic> {
        if !files.iter().any(|file| file.text().contains(char::REPLACEMENT_CHARACTER)) {
            return Vec::new();
        }
        let damaged = self
            .iter()
            .filter(|literal| symbols.text(literal.text).contains(char::REPLACEMENT_CHARACTER));
        let warning = |span| {
            Diagnostic::warning(span, "this text has bytes that are not UTF-8, which became U+FFFD")
        };
        damaged.map(|literal| warning(literal.span).help("save the file as UTF-8")).collect()
    }

    /// The `$name` within `within` that comes after `earlier` others of the same name.
    pub fn argument(&self, name: Symbol, earlier: usize, within: Span) -> Option<Span> {
        let named = |literal: &&Literal| literal.is_argument_name && literal.text == name;
        self.iter()
            .filter(named)
            .map(|literal| literal.span)
            .filter(|&span| within.contains(span))
            .nth(earlier)
    }

    pub fn locate(
        &self,
        symbols: &Symbols,
        sources: &SourceMap,
        value: &str,
        range: Range<usize>,
        near: Span,
    ) -> Option<Span> {
        // Below this length, a match outside `near` is more likely chance than the origin.
        const TELLING_LENGTH: usize = 6;
        let candidates =
            self.iter().filter(|literal| !literal.is_argument_name).filter_map(|literal| {
                let piece = symbols.text(literal.text);
                let is_near = near.contains(literal.span);
                if piece.len() > value.len()
                    || !(is_near || piece.len() >= TELLING_LENGTH.min(value.len()))
                {
                    return None;
                }
                let covers = |&start: &usize| {
                    let end = start + piece.len();
                    start <= range.start && (range.start < end || end == value.len())
                };
                let start = value.match_indices(piece).map(|(start, _)| start).find(covers)?;
                let rank = (is_near, piece.len(), Reverse(literal.span.start.abs_diff(near.start)));
                Some((
                    rank,
                    literal.span,
                    range.start - start..(range.end - start).min(piece.len()),
                ))
            });
        let (_, span, range) = candidates.max_by_key(|(rank, ..)| *rank)?;
        let written = sources.text(span);
        let position = |offset| span.start + offset_as_written(written, offset) as u32;
        Some(Span { start: position(range.start), end: position(range.end) })
    }
}

/// Maps an offset in a literal's value to one in its source text, where quotes and escapes take
/// room.
fn offset_as_written(written: &str, offset: usize) -> usize {
    if written.starts_with("[{") {
        return offset + 2;
    }
    (0..offset).fold(1, |at, _| at + if written.as_bytes().get(at) == Some(&b'\\') { 2 } else { 1 })
}
