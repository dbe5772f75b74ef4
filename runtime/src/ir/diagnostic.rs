//! Messages about IR, tied to locations.

use std::fmt::{self, Display};

use crate::ir::Location;

/// How serious a [`Diagnostic`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Severity {
    /// Something failed.
    Error,
    /// Something looks wrong, but work went on.
    Warning,
    /// Information that was asked for.
    Remark,
    /// A detail of another diagnostic.
    Note,
    /// Advice that LLVM does not give. `--verify-diagnostics` ignores it.
    Help,
}

impl Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Remark => "remark",
            Self::Note => "note",
            Self::Help => "help",
        })
    }
}

/// A message at a location, with notes. Return it, or report it with
/// [`Context::emit`](crate::Context::emit).
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use = "a diagnostic does nothing until it is returned or emitted"]
pub struct Diagnostic(Box<Parts>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Parts {
    severity: Severity,
    location: Location,
    message: String,
    notes: Vec<Diagnostic>,
}

/// The answer of a verifier.
pub type Verified<T = ()> = Result<T, Diagnostic>;

impl Diagnostic {
    /// A diagnostic of any severity.
    pub fn new(severity: Severity, location: Location, message: impl Display) -> Self {
        Self(Box::new(Parts {
            severity,
            location,
            message: message.to_string(),
            notes: Vec::new(),
        }))
    }

    /// An error. [`Op::error`](crate::Op::error) makes one that names an op.
    pub fn error(location: Location, message: impl Display) -> Self {
        Self::new(Severity::Error, location, message)
    }

    /// A warning.
    pub fn warning(location: Location, message: impl Display) -> Self {
        Self::new(Severity::Warning, location, message)
    }

    /// A remark.
    pub fn remark(location: Location, message: impl Display) -> Self {
        Self::new(Severity::Remark, location, message)
    }

    /// Adds a note.
    pub fn note(self, location: Location, message: impl Display) -> Self {
        self.attach(Self::new(Severity::Note, location, message))
    }

    /// Adds a note at the diagnostic's own location.
    pub fn note_here(self, message: impl Display) -> Self {
        let location = self.location();
        self.note(location, message)
    }

    /// Adds advice, which `--verify-diagnostics` ignores. With an unknown location it is shown as a
    /// bare line.
    pub fn help(self, location: Location, message: impl Display) -> Self {
        self.attach(Self::new(Severity::Help, location, message))
    }

    /// Adds a finished note.
    pub fn attach(mut self, note: Self) -> Self {
        self.0.notes.push(note);
        self
    }

    /// The same diagnostic with another severity.
    pub fn with_severity(mut self, severity: Severity) -> Self {
        self.0.severity = severity;
        self
    }

    /// The same diagnostic at another location.
    pub fn with_location(mut self, location: Location) -> Self {
        self.0.location = location;
        self
    }

    /// How serious it is.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// What it is about.
    pub fn location(&self) -> Location {
        self.0.location
    }

    /// Its text, without location or notes.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Its notes and advice, in order.
    pub fn notes(&self) -> &[Self] {
        &self.0.notes
    }
}

impl Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.severity(), self.message())?;
        self.notes().iter().try_for_each(|note| write!(f, "\n{note}"))
    }
}

impl std::error::Error for Diagnostic {}

/// What was passed to `panic!`.
pub(crate) fn panic_message(panic: &(dyn std::any::Any + Send)) -> &str {
    let text = panic.downcast_ref::<String>().map(String::as_str);
    text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message")
}
