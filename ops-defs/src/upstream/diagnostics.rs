//! Reads what `mlir-opt` wrote to standard error.

use std::path::Path;

use odsgen_runtime::Severity;
use odsgen_runtime::prelude::*;

use super::glue::MARKER_FILE;
use super::locations;
use super::tool::Reply;

const SEVERITIES: [(&str, Severity); 4] = [
    (": error:", Severity::Error),
    (": warning:", Severity::Warning),
    (": remark:", Severity::Remark),
    (": note:", Severity::Note),
];

/// `FILE:LINE:COLUMN: error: message`
fn heading(cx: &Context, line: &str) -> Option<(Severity, Location, String)> {
    let found = SEVERITIES
        .into_iter()
        .filter_map(|(word, severity)| Some((line.split_once(word)?, severity)));
    let ((place, message), severity) = found.min_by_key(|((place, _), _)| place.len())?;
    let message = message.strip_prefix(' ').unwrap_or(message);
    if place == "<unknown>:0" {
        let (location, message) = locations::split_leading_mark(cx, message);
        return Some((severity, location, message.into()));
    }
    let (place, column) = place.rsplit_once(':')?;
    let (file, number) = place.rsplit_once(':')?;
    Some((
        severity,
        Location::point(cx.ident(file), number.parse().ok()?, column.parse().ok()?),
        message.into(),
    ))
}

fn is_caret(line: &str) -> bool {
    line.trim().trim_matches('~') == "^"
}

/// Whether `line` is the line of a file that follows a message at `location`. Usually a caret is
/// under it, but not if it has characters beyond ASCII.
fn is_bare_excerpt(cx: &Context, location: Location, line: &str) -> bool {
    let is_readable = |file: &str| file.ends_with("input.mlir") || Path::new(file).is_file();
    !line.is_ascii() && location.file_line_column(cx).is_some_and(|(file, ..)| is_readable(file))
}

/// The diagnostics, with their notes. Other text comes as it is, with [`Severity::Help`].
pub fn parse(cx: &Context, stderr: &str) -> Vec<Diagnostic> {
    let mut messages: Vec<(Severity, Location, String)> = Vec::new();
    // What a pass wrote before a marker need not end its line.
    let pieces = stderr.split_inclusive('\n').flat_map(|line| {
        let (before, marker) = line.split_at(line.find(MARKER_FILE).unwrap_or(0));
        [before, marker].into_iter().filter(|piece| !piece.is_empty())
    });
    let (mut pieces, mut is_open) = (pieces.peekable(), false);
    while let Some(piece) = pieces.next() {
        let line = piece.trim_end_matches(['\r', '\n']);
        if is_open && pieces.next_if(|next| is_caret(next)).is_some() {
            is_open = false;
        } else if let Some(new) = heading(cx, line) {
            is_open = !line.starts_with(MARKER_FILE);
            messages.push(new);
        } else {
            match messages.last_mut() {
                Some((_, at, _)) if is_open && is_bare_excerpt(cx, *at, line) => is_open = false,
                Some((.., text)) if is_open => text.extend(["\n", line]),
                Some((Severity::Help, _, text)) => *text += piece,
                _ => messages.push((Severity::Help, Location::UNKNOWN, piece.into())),
            }
        }
    }
    let mut all: Vec<Diagnostic> = Vec::new();
    for (severity, location, text) in messages {
        let new = Diagnostic::new(severity, location, locations::scrubbed(&text));
        let parent = all.pop_if(|_| severity == Severity::Note);
        all.push(parent.map_or_else(|| new.clone(), |parent| parent.attach(new.clone())));
    }
    all
}

/// Emits the diagnostics, and writes the other text to standard error.
pub fn pass_on(cx: &Context, all: Vec<Diagnostic>) {
    for diagnostic in all {
        match diagnostic.severity() {
            Severity::Help => cx.write_log(diagnostic.message()),
            _ => cx.emit(diagnostic),
        }
    }
}

pub fn is_in_file(cx: &Context, diagnostic: &Diagnostic, name: &str) -> bool {
    diagnostic.location().file_line_column(cx).is_some_and(|(file, ..)| file == name)
}

/// `diagnostic` with each of its locations changed.
pub fn relocated(diagnostic: &Diagnostic, change: &dyn Fn(Location) -> Location) -> Diagnostic {
    let own =
        Diagnostic::new(diagnostic.severity(), change(diagnostic.location()), diagnostic.message());
    diagnostic.notes().iter().fold(own, |own, note| own.attach(relocated(note, change)))
}

/// The diagnostics about IR that we printed. One that points into a temporary file is moved to
/// `fallback`.
pub fn of_reply(cx: &Context, reply: &Reply, fallback: Location) -> Vec<Diagnostic> {
    let mut all = parse(cx, &reply.stderr);
    // That the library could not be loaded adds nothing to the reason.
    if all.len() > 1 {
        all.pop_if(|last| is_in_file(cx, last, &reply.script_name));
    }
    let temporary = [reply.input_name.as_str(), &reply.script_name, super::glue::GLUE_FILE];
    let is_temporary =
        |at: Location| at.file_line_column(cx).is_some_and(|(file, ..)| temporary.contains(&file));
    let moved = |diagnostic: Diagnostic| {
        let new = relocated(&diagnostic, &|at| if is_temporary(at) { fallback } else { at });
        if is_temporary(diagnostic.location()) {
            new.help(Location::UNKNOWN, "mlir-opt said this about the text that it was sent")
        } else {
            new
        }
    };
    all.into_iter().map(moved).collect()
}

/// Emits all but the last error, which it returns. If there is none, it makes one at `location`.
pub fn last_error(cx: &Context, mut all: Vec<Diagnostic>, location: Location) -> Diagnostic {
    let error = match all.iter().rposition(|diagnostic| diagnostic.severity() == Severity::Error) {
        Some(position) => all.remove(position),
        None => Diagnostic::error(location, "mlir-opt failed"),
    };
    pass_on(cx, all);
    error
}

/// The IR of a reply, or else its error. All else that it says is passed on.
pub fn accept(cx: &Context, reply: Reply, location: Location) -> Verified<String> {
    let all = of_reply(cx, &reply, location);
    cx.write_output(&reply.stdout);
    let Some(ir) = reply.ir else { return Err(last_error(cx, all, location)) };
    pass_on(cx, all);
    Ok(ir)
}
