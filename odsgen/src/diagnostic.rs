//! Errors and warnings about `.td` files, rendered in rustc's form.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::source::{SourceFile, SourceMap, Span};

/// The result of running the generator.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why the generator failed: one or more messages, with the source lines that they are about.
///
/// `Debug` prints the same text as `Display`, so a build script can return this from `main`.
#[derive(Clone, PartialEq, Eq)]
pub struct Error {
    rendered: String,
}

impl Error {
    /// An error that is about no place in a file.
    pub(crate) fn message(message: impl fmt::Display) -> Error {
        Error { rendered: format!("error: {message}") }
    }

    pub(crate) fn new(sources: &SourceMap, diagnostics: &[Diagnostic]) -> Error {
        Error { rendered: render(sources, diagnostics) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.rendered)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A `main` that fails prints "Error: " first; starting a new line keeps the message
        // aligned.
        write!(f, "\n{}", self.rendered)
    }
}

impl std::error::Error for Error {}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Severity {
    Error,
    Warning,
    Note,
}

/// One message. Build it with the chained methods.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub(crate) struct Diagnostic(Box<Parts>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Parts {
    severity: Severity,
    message: String,
    /// The first is the primary label.
    labels: Vec<(Span, String)>,
    /// Pairs of "is a help" and text.
    footers: Vec<(bool, String)>,
}

impl Diagnostic {
    pub fn new(severity: Severity, span: Span, message: impl Into<String>) -> Diagnostic {
        let labels = vec![(span, String::new())];
        Diagnostic(Box::new(Parts {
            severity,
            message: message.into(),
            labels,
            footers: Vec::new(),
        }))
    }

    pub fn error(span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(Severity::Error, span, message)
    }

    pub fn warning(span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(Severity::Warning, span, message)
    }

    /// Sets the text beside the carets.
    pub fn label(mut self, text: impl Into<String>) -> Diagnostic {
        self.0.labels[0].1 = text.into();
        self
    }

    /// Shows another place, unless it is shown already.
    pub fn secondary(mut self, span: Span, text: impl Into<String>) -> Diagnostic {
        if self.0.labels.iter().all(|(shown, _)| *shown != span) {
            self.0.labels.push((span, text.into()));
        }
        self
    }

    pub fn note(mut self, text: impl Into<String>) -> Diagnostic {
        self.0.footers.push((false, text.into()));
        self
    }

    pub fn help(mut self, text: impl Into<String>) -> Diagnostic {
        self.0.footers.push((true, text.into()));
        self
    }

    /// Adds "did you mean" if one of `candidates` is near `name`.
    pub fn suggest<S: AsRef<str>>(
        self,
        name: &str,
        candidates: impl IntoIterator<Item = S>,
    ) -> Diagnostic {
        match nearest(name, candidates) {
            Some(near) => self.help(format!("did you mean `{}`?", near.as_ref())),
            None => self,
        }
    }

    pub fn span(&self) -> Span {
        self.0.labels[0].0
    }

    pub fn text(&self) -> &str {
        &self.0.message
    }

    pub fn is_error(&self) -> bool {
        self.0.severity == Severity::Error
    }

    fn render(&self, sources: &SourceMap) -> String {
        let Parts { severity, message, labels, footers } = &*self.0;
        let level = match severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Note => Level::NOTE,
        };
        let mut labels: Vec<(&SourceFile, Span, &str)> = labels
            .iter()
            .filter_map(|(span, text)| Some((sources.file(*span)?, *span, text.as_str())))
            .collect();
        // The user cannot act on a place in a library, so the first place in their own text leads.
        if let Some(first @ 1..) = labels.iter().position(|(file, ..)| !file.is_library()) {
            if labels[0].2.is_empty() {
                labels[0].2 = "found here";
            }
            labels[..=first].rotate_right(1);
        }
        let (title, more) = message.split_once('\n').unwrap_or((message, ""));
        let mut group = Group::with_title(level.primary_title(title));
        let mut kind = AnnotationKind::Primary;
        while let Some(&(file, ..)) = labels.first() {
            let mut snippet = Snippet::source(file.text()).path(file.display_name());
            for (_, span, text) in labels.extract_if(.., |label| std::ptr::eq(label.0, file)) {
                let label = Some(text).filter(|text| !text.is_empty());
                snippet = snippet.annotation(kind.span(first_line(file, span)).label(label));
                kind = AnnotationKind::Context;
            }
            group = group.element(snippet);
        }
        if !more.trim().is_empty() {
            group = group.element(Level::NOTE.no_name().message(more.trim_end()));
        }
        for (is_help, text) in footers {
            group = group
                .element(if *is_help { Level::HELP } else { Level::NOTE }.message(text.as_str()));
        }
        Renderer::plain().render(&[group])
    }
}

/// The part of `span` on its first line: a value can run for pages, and its start is enough to find
/// it.
fn first_line(file: &SourceFile, span: Span) -> std::ops::Range<usize> {
    let text = file.text();
    let mut range = file.range(span);
    while !text.is_char_boundary(range.start) {
        range.start -= 1;
    }
    while !text.is_char_boundary(range.end) {
        range.end += 1;
    }
    range.start..text[range.clone()].find('\n').map_or(range.end, |length| range.start + length)
}

/// Renders messages in order, each once, with an empty line between them.
pub(crate) fn render(sources: &SourceMap, diagnostics: &[Diagnostic]) -> String {
    const MOST_ERRORS: usize = 50;
    let mut shown: Vec<String> = Vec::new();
    let mut errors: Vec<&Diagnostic> = Vec::new();
    for diagnostic in diagnostics {
        if diagnostic.is_error() {
            if errors.contains(&diagnostic) {
                continue;
            }
            if errors.len() == MOST_ERRORS {
                shown.push(format!("error: stopping after {MOST_ERRORS} errors"));
                break;
            }
            errors.push(diagnostic);
        }
        shown.push(diagnostic.render(sources));
    }
    shown.join("\n\n")
}

/// The candidate that `name` is most likely a misspelling of.
pub(crate) fn nearest<S: AsRef<str>>(
    name: &str,
    candidates: impl IntoIterator<Item = S>,
) -> Option<S> {
    let lowercase = name.to_lowercase();
    let most = (name.len() / 3).max(1);
    candidates
        .into_iter()
        .filter(|candidate| {
            candidate.as_ref() != name && candidate.as_ref().len().abs_diff(name.len()) <= most
        })
        .filter(|_| name.len() <= 200)
        .map(|candidate| {
            (strsim::osa_distance(&lowercase, &candidate.as_ref().to_lowercase()), candidate)
        })
        .filter(|(distance, _)| *distance <= most && *distance < name.len())
        .min_by(|a, b| (a.0, a.1.as_ref()).cmp(&(b.0, b.1.as_ref())))
        .map(|(_, candidate)| candidate)
}
