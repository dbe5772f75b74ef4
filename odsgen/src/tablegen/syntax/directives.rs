//! Reads preprocessor directives, and skips the text that they disable.

use super::lexer::{Lexed, Lexer};
use crate::source::Span;

/// What ends a segment.
#[derive(Clone)]
pub(super) enum Directive {
    Include(String, Span),
    Define(String, Span),
    /// `#ifdef`, or `#ifndef` if `wanted` is false.
    If {
        name: String,
        wanted: bool,
        span: Span,
    },
    Else(Span),
    EndIf(Span),
    /// The end of the file.
    End,
}

impl Lexer<'_> {
    /// Whether the `#` here starts a directive rather than a paste.
    pub fn at_directive(&self) -> bool {
        let rest = &self.text.as_bytes()[self.at + 1..];
        ["ifdef", "ifndef", "else", "endif", "define"].iter().any(|word| {
            matches!(
                rest.strip_prefix(word.as_bytes()),
                Some([] | [b' ' | b'\t' | b'\n', ..] | [b'/', b'/' | b'*', ..])
            )
        })
    }

    /// Reads a directive and the rest of its line.
    pub fn directive(&mut self) -> Lexed<Directive> {
        let start = self.at;
        self.at += 1;
        let word = self.word();
        let mut name = String::new();
        if !matches!(word, "else" | "endif") {
            while matches!(self.peek(0), b' ' | b'\t') {
                self.at += 1;
            }
            if !self.peek(0).is_ascii_alphabetic() && self.peek(0) != b'_' {
                return Err(self.error(self.at, 1, format!("expected macro name after #{word}")));
            }
            name.push_str(self.word());
        }
        let span = self.span_from(start);
        self.skip_within_line()?;
        match (self.peek(0), self.peek(1)) {
            (b'/', b'/') => self.skip_to_line_end(),
            (next, _) if next == b'\n' || self.at == self.text.len() => {}
            (next, _) if !next.is_ascii() => return Err(self.stray_character()),
            _ => {
                return Err(self.error(
                    self.at,
                    1,
                    format!("only comments are supported after #{word}"),
                ));
            }
        }
        Ok(match word {
            "else" => Directive::Else(span),
            "endif" => Directive::EndIf(span),
            "define" => Directive::Define(name, span),
            _ => Directive::If { name, wanted: word == "ifdef", span },
        })
    }

    fn skip_within_line(&mut self) -> Lexed<()> {
        loop {
            match (self.peek(0), self.peek(1)) {
                (b' ' | b'\t', _) => self.at += 1,
                (b'/', b'*') => self.skip_block_comment()?,
                _ => return Ok(()),
            }
        }
    }

    /// Skips disabled lines, and returns the `#else` or `#endif` that ends them, or else the end of
    /// the file.
    pub fn skip_disabled(&mut self) -> Lexed<Directive> {
        // For each conditional that opens in the skipped text, whether it has had its `#else`.
        let mut inner: Vec<bool> = Vec::new();
        loop {
            self.skip_to_line_end();
            if self.at == self.text.len() {
                return Ok(Directive::End);
            }
            self.at += 1;
            self.skip_within_line()?;
            if self.peek(0) != b'#' || self.peek(1) == b'd' || !self.at_directive() {
                continue;
            }
            match (self.directive()?, inner.last_mut()) {
                (Directive::If { .. }, _) => inner.push(false),
                (Directive::Else(span), Some(true)) => return Err(double_else(span)),
                (Directive::Else(_), Some(had_else)) => *had_else = true,
                (_, Some(_)) => _ = inner.pop(),
                (end, None) => return Ok(end),
            }
        }
    }
}

pub(super) fn double_else(span: Span) -> crate::diagnostic::Diagnostic {
    crate::diagnostic::Diagnostic::error(span, "double #else")
        .note("a conditional has at most one `#else`")
}
