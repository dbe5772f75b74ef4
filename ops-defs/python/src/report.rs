//! What a call has to tell besides its answer.

use std::sync::Arc;

use odsgen_runtime::{Context, Diagnostic, Verified};
use pyo3::prelude::*;

use crate::handles::LocationHandle;
use crate::session::Session;

/// A severity, a location and a message.
type Line = (String, LocationHandle, String);

/// The diagnostics, each with its notes after it; the standard output; and the log.
#[derive(IntoPyObject)]
pub struct Report(Vec<Vec<Line>>, String, String);

/// An answer, or `None` after an error, and what was reported on the way. `None` if nothing was.
pub type Reported<T> = (Option<T>, Option<Report>);

pub fn reported<T>(cx: &Context, session: &Arc<Session>, answer: Verified<T>) -> Reported<T> {
    let answer = answer.map_err(|error| cx.emit(error)).ok();
    (answer, take(cx, session))
}

pub fn take(cx: &Context, session: &Arc<Session>) -> Option<Report> {
    let line = |it: &Diagnostic| {
        (it.severity().to_string(), session.handle(it.location()), it.message().to_owned())
    };
    let lines = |it: &Diagnostic| std::iter::once(it).chain(it.notes()).map(line).collect();
    let diagnostics: Vec<_> = cx.take_diagnostics().iter().map(lines).collect();
    let (output, log) = (cx.take_output(), cx.take_log());
    let is_empty = diagnostics.is_empty() && output.is_empty() && log.is_empty();
    (!is_empty).then_some(Report(diagnostics, output, log))
}
