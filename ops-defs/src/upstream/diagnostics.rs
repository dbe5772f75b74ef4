//! Reads what `mlir-opt` wrote to standard error.

use odsgen_runtime::Severity;
use odsgen_runtime::prelude::*;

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
        return Some((
            severity,
            Location::UNKNOWN,
            locations::without_leading_mark(message).into(),
        ));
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

/// The diagnostics, with their notes. Other text becomes advice, which `--verify-diagnostics`
/// ignores.
pub fn parse(cx: &Context, stderr: &str) -> Vec<Diagnostic> {
    let mut messages: Vec<(Severity, Location, String)> = Vec::new();
    let (mut lines, mut is_open) = (stderr.lines().peekable(), false);
    while let Some(line) = lines.next() {
        if lines.next_if(|next| is_caret(next)).is_some() {
            is_open = false;
        } else if let Some(new) = heading(cx, line) {
            is_open = !line.starts_with(super::glue::MARKER_FILE);
            messages.push(new);
        } else if let Some((.., text)) = messages.last_mut().filter(|_| is_open) {
            text.extend(["\n", line]);
        } else if !line.trim().is_empty() {
            is_open = true;
            messages.push((Severity::Help, Location::UNKNOWN, line.into()));
        }
    }
    let mut all: Vec<Diagnostic> = Vec::new();
    for (severity, location, text) in messages {
        let new = Diagnostic::new(severity, location, text);
        let parent = all.pop_if(|_| severity == Severity::Note);
        all.push(parent.map_or_else(|| new.clone(), |parent| parent.attach(new.clone())));
    }
    all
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
    for diagnostic in all {
        cx.emit(diagnostic);
    }
    error
}

/// The IR of a reply, or else its error. All else that it says is passed on.
pub fn accept(cx: &Context, reply: Reply, location: Location) -> Verified<String> {
    let all = of_reply(cx, &reply, location);
    cx.write_output(&reply.stdout);
    let Some(ir) = reply.ir else { return Err(last_error(cx, all, location)) };
    for diagnostic in all {
        cx.emit(diagnostic);
    }
    Ok(ir)
}
