//! Diagnostics as LLVM's tools show them.

use std::fmt::Write;
use std::iter::successors;

use crate::ir::{Context, Location, LocationKind};
use crate::{Diagnostic, Severity};

/// The most callers that are listed under a message.
const MAX_CALLERS: usize = 10;

/// The most characters of a source line that are shown on each side of the caret.
const MAX_CONTEXT: usize = 500;

const TAB_WIDTH: usize = 8;

impl Diagnostic {
    /// `FILE:LINE:COLUMN: error: message` with the source line and a caret, and the same for each
    /// note.
    pub fn render(&self, cx: &Context, colour: bool) -> String {
        let mut renderer = Renderer { cx, colour, out: String::new() };
        renderer.message(self.severity(), self.location(), self.message(), true);
        for caller in
            successors(caller_of(cx, self.location()), |&at| caller_of(cx, at)).take(MAX_CALLERS)
        {
            renderer.message(Severity::Note, caller, "called from", true);
        }
        let mut previous = self.location();
        for note in self.notes() {
            renderer.message(
                note.severity(),
                note.location(),
                note.message(),
                note.location() != previous,
            );
            previous = note.location();
        }
        renderer.out
    }
}

fn caller_of(cx: &Context, location: Location) -> Option<Location> {
    location.find(cx, |kind| {
        if let LocationKind::CallSite { caller, .. } = kind { Some(*caller) } else { None }
    })
}

struct Renderer<'a> {
    cx: &'a Context,
    colour: bool,
    out: String,
}

impl Renderer<'_> {
    fn styled(&mut self, style: &str, text: &str) {
        _ = if self.colour {
            write!(self.out, "\x1b[{style}m{text}\x1b[0m")
        } else {
            self.out.write_str(text)
        };
    }

    fn message(&mut self, severity: Severity, location: Location, message: &str, show_line: bool) {
        let (cx, point) = (self.cx, location.file_line_column(self.cx));
        match point {
            Some((file, line, column)) => self.styled("1", &format!("{file}:{line}:{column}: ")),
            None if severity == Severity::Help => {}
            None => self.styled("1", "<unknown>:0: "),
        }
        let style = match severity {
            Severity::Error => "1;31",
            Severity::Warning => "1;35",
            Severity::Remark => "1;34",
            Severity::Note | Severity::Help => "1;36",
        };
        self.styled(style, &format!("{severity}: "));
        if point.is_none() && location != Location::UNKNOWN {
            self.styled("1", &format!("{}: ", location.display(cx)));
        }
        self.styled("1", message);
        self.out.push('\n');
        if let Some((file, line, column)) = point.filter(|_| show_line)
            && let Some(source) = cx.sources().get(file)
            && let Some(text) = source.line(line)
            && let Some((before, after)) = text.split_at_checked(column.saturating_sub(1) as usize)
        {
            self.snippet(before, after);
        }
    }

    fn snippet(&mut self, before: &str, after: &str) {
        let from = before.char_indices().nth_back(MAX_CONTEXT).map_or(0, |(at, _)| at);
        let to = after.char_indices().nth(MAX_CONTEXT).map_or(after.len(), |(at, _)| at);
        let mut width = self.source_text(if from > 0 { "..." } else { "" }, 0);
        width = self.source_text(&before[from..], width);
        self.source_text(&after[..to], width);
        self.out.push_str(if to < after.len() { "...\n" } else { "\n" });
        self.out.push_str(&" ".repeat(width));
        self.styled("1;32", "^");
        self.out.push('\n');
    }

    /// Writes text from column `width` on, without what would steer a terminal, and says which
    /// column is next.
    fn source_text(&mut self, text: &str, mut width: usize) -> usize {
        for character in text.chars() {
            let count = if character == '\t' { TAB_WIDTH - width % TAB_WIDTH } else { 1 };
            self.out.extend(std::iter::repeat_n(
                if character.is_control() { ' ' } else { character },
                count,
            ));
            width += count;
        }
        width
    }
}
