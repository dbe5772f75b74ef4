//! `--verify-diagnostics`: compares what was reported with the `expected-…` comments of the input.

use std::collections::BTreeMap;

use regex_lite::Regex;

use super::arguments::Strictness;
use crate::text::Source;
use crate::{Context, Diagnostic, Location, Severity};

struct Expectation {
    severity: Severity,
    text: String,
    pattern: Option<Regex>,
    comment: Location,
    is_met: bool,
}

/// A file and a line, or `None` for an unknown location.
type Place = Option<(String, i64)>;

#[derive(Default)]
struct Checker {
    files: Vec<String>,
    expected: BTreeMap<Place, Vec<Expectation>>,
    complaints: Vec<Diagnostic>,
}

/// One error for each difference between the diagnostics and what `source` announces.
pub(super) fn check(
    cx: &Context,
    source: &Source,
    diagnostics: &[Diagnostic],
    strictness: Strictness,
) -> Vec<Diagnostic> {
    let mut checker = Checker::default();
    checker.scan(cx, source);
    let all = diagnostics
        .iter()
        .flat_map(|diagnostic| std::iter::once(diagnostic).chain(diagnostic.notes()));
    for diagnostic in all.filter(|diagnostic| diagnostic.severity() != Severity::Help) {
        if let Some(complaint) =
            checker.account_for(cx, diagnostic).filter(|_| strictness == Strictness::All)
        {
            checker.complaints.push(complaint);
        }
    }
    let unmet = checker.expected.values().flatten().filter(|expectation| !expectation.is_met);
    checker.complaints.extend(unmet.map(|Expectation { severity, text, comment, .. }| {
        Diagnostic::error(*comment, format_args!("expected {severity} \"{text}\" was not produced"))
    }));
    checker.complaints
}

impl Checker {
    /// Marks the expectation that a diagnostic meets, or else gives a complaint.
    fn account_for(&mut self, cx: &Context, diagnostic: &Diagnostic) -> Option<Diagnostic> {
        let (severity, message) = (diagnostic.severity(), diagnostic.message());
        let place = diagnostic
            .location()
            .file_line_column(cx)
            .map(|(file, line, _)| (file.to_owned(), i64::from(line)));
        // Another file's comments count once something is reported in it.
        if let Some(source) = place
            .as_ref()
            .filter(|at| !self.files.contains(&at.0))
            .and_then(|at| cx.sources().get(&at.0))
        {
            self.scan(cx, &source);
        }
        let (mut near_miss, candidates) = (None, self.expected.entry(place).or_default());
        candidates.sort_by_key(|expectation| expectation.comment.file_line_column(cx));
        for expectation in candidates {
            let Expectation { text, pattern, .. } = expectation;
            if !pattern.as_ref().map_or_else(
                || message.contains(text.as_str()),
                |pattern| pattern.is_match(message),
            ) {
                continue;
            }
            if expectation.severity == severity {
                expectation.is_met = true;
                return None;
            }
            let message = format!(
                "'{severity}' diagnostic emitted when expecting a '{}'",
                expectation.severity
            );
            near_miss = Some(Diagnostic::error(expectation.comment, message));
        }
        near_miss.or_else(|| {
            Some(Diagnostic::error(
                diagnostic.location(),
                format!("unexpected {severity}: {message}"),
            ))
        })
    }

    fn scan(&mut self, cx: &Context, source: &Source) {
        let file = source.name();
        self.files.push(file.into());
        let at = |line: i64| Some((file.to_owned(), line));
        let (mut above, mut waiting, mut number) =
            (0, Vec::new(), i64::from(source.first_line()) - 1);
        for line in source.text().split('\n') {
            number += 1;
            let mut starts = line.match_indices("expected-");
            let Some((column, comment)) =
                starts.find_map(|(start, _)| Some((start + 1, Comment::parse(&line[start..])?)))
            else {
                if !waiting.is_empty() {
                    self.expected.entry(at(number)).or_default().append(&mut waiting);
                }
                above = number;
                continue;
            };
            let location = Location::point(cx.ident(file), number as u32, column as u32);
            let Ok(pattern) = comment
                .pattern()
                .map_err(|why| self.complaints.push(Diagnostic::error(location, why)))
            else {
                continue;
            };
            let Comment { severity, text, .. } = comment;
            let expectation = Expectation {
                severity,
                text: text.into(),
                pattern,
                comment: location,
                is_met: false,
            };
            let place = match comment.target {
                Target::Offset(offset) => at(number + i64::from(offset)),
                Target::Above => at(above),
                Target::Unknown => None,
                Target::Below => {
                    waiting.push(expectation);
                    continue;
                }
            };
            self.expected.entry(place).or_default().push(expectation);
        }
        self.expected.entry(at(number + 1)).or_default().append(&mut waiting);
    }
}

/// `expected-error-re @+1 {{text}}`
#[derive(Clone, Copy)]
struct Comment<'a> {
    severity: Severity,
    is_pattern: bool,
    target: Target,
    text: &'a str,
}

#[derive(Clone, Copy)]
enum Target {
    Offset(i32),
    /// The nearest earlier line that is no such comment.
    Above,
    Below,
    Unknown,
}

impl<'a> Comment<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let (head, text) =
            line.strip_prefix("expected-")?.trim_end().strip_suffix("}}")?.split_once("{{")?;
        let (kind, target) = match head.trim_end().split_once('@') {
            None => (head, Target::Offset(0)),
            Some((kind, "above")) => (kind, Target::Above),
            Some((kind, "below")) => (kind, Target::Below),
            Some((kind, "unknown")) => (kind, Target::Unknown),
            Some((kind, offset)) => (
                kind,
                Target::Offset(offset.parse().ok().filter(|_| offset.starts_with(['+', '-']))?),
            ),
        };
        let (kind, is_pattern) = kind
            .trim_end()
            .strip_suffix("-re")
            .map_or((kind.trim_end(), false), |kind| (kind, true));
        let severities = [Severity::Error, Severity::Warning, Severity::Remark, Severity::Note];
        let severity = severities.into_iter().find(|severity| severity.to_string() == kind)?;
        Some(Self { severity, is_pattern, target, text })
    }

    /// With `-re`, what stands between `{{` and `}}` in the text is a regular expression.
    fn pattern(self) -> Result<Option<Regex>, String> {
        if !self.is_pattern {
            return Ok(None);
        }
        let (mut pattern, mut rest) = (String::from("(?s)"), self.text);
        while let Some((plain, tail)) = rest.split_once("{{") {
            let (inner, tail) =
                tail.split_once("}}").ok_or("found start of regex with no end '}}'")?;
            pattern += &format!("{}({inner})", regex_lite::escape(plain));
            rest = tail;
        }
        Regex::new(&(pattern + &regex_lite::escape(rest)))
            .map(Some)
            .map_err(|error| format!("invalid regex: {error}"))
    }
}
