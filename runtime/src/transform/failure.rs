//! The two ways in which a transform fails.

use std::fmt::{self, Display};

use crate::ir::{Context, Location};
use crate::{Diagnostic, Severity};

/// The answer of a transform.
pub type Outcome<T = ()> = Result<T, Failure>;

/// Why a transform did not succeed. [`Reader::silenceable`](super::Reader::silenceable) and
/// [`Reader::definite`](super::Reader::definite) make one at the running op.
///
/// A *silenceable* failure promises that the payload is still valid, so an enclosing op may carry
/// on. A *definite* failure ends the script. A [`Diagnostic`] converts to a definite one, so `?`
/// works on a verifier's answer.
#[derive(Clone, Debug)]
#[must_use = "a failure must be returned, or silenced on purpose"]
pub struct Failure {
    kind: Kind,
    /// Empty if the failure was certain to be silenced.
    diagnostics: Vec<Diagnostic>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Silenceable,
    Definite,
    /// Definite, unless something else can run the op.
    HandOver,
}

impl Failure {
    /// A silenceable failure with a finished diagnostic.
    pub fn silenceable(diagnostic: Diagnostic) -> Self {
        Self { kind: Kind::Silenceable, diagnostics: vec![diagnostic] }
    }

    /// A definite failure with a finished diagnostic.
    pub fn definite(diagnostic: Diagnostic) -> Self {
        Self { kind: Kind::Definite, diagnostics: vec![diagnostic] }
    }

    pub(super) fn hand_over(diagnostic: Diagnostic) -> Self {
        Self { kind: Kind::HandOver, diagnostics: vec![diagnostic] }
    }

    pub(super) fn muted() -> Self {
        Self { kind: Kind::Silenceable, diagnostics: Vec::new() }
    }

    /// Whether an enclosing op may carry on.
    pub fn is_silenceable(&self) -> bool {
        self.kind == Kind::Silenceable
    }

    pub(super) fn is_hand_over(&self) -> bool {
        self.kind == Kind::HandOver
    }

    /// The same failure, made definite.
    pub fn into_definite(self) -> Self {
        Self { kind: Kind::Definite, ..self }
    }

    /// Adds a note to the last diagnostic.
    pub fn note(self, location: Location, message: impl Display) -> Self {
        self.attach(Severity::Note, location, message)
    }

    /// Adds advice to the last diagnostic, which `--verify-diagnostics` ignores.
    pub fn help(self, location: Location, message: impl Display) -> Self {
        self.attach(Severity::Help, location, message)
    }

    fn attach(mut self, severity: Severity, location: Location, message: impl Display) -> Self {
        if let Some(last) = self.diagnostics.pop() {
            self.diagnostics.push(last.attach(Diagnostic::new(severity, location, message)));
        }
        self
    }

    /// Both failures as one, which is silenceable if both are.
    pub fn and(mut self, later: Self) -> Self {
        self.kind = if self.is_silenceable() && later.is_silenceable() {
            Kind::Silenceable
        } else {
            Kind::Definite
        };
        self.diagnostics.extend(later.diagnostics);
        self
    }

    /// What it has to say.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// Emits its diagnostics.
    pub fn report(self, cx: &Context) {
        self.diagnostics.into_iter().for_each(|diagnostic| cx.emit(diagnostic));
    }
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::definite(diagnostic)
    }
}

/// The messages, one a line, without notes.
impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let messages: Vec<_> = self.diagnostics.iter().map(Diagnostic::message).collect();
        f.write_str(&messages.join("\n"))
    }
}

impl std::error::Error for Failure {}
