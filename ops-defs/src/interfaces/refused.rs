//! The error of every transform, and of the interface methods that transforms call.

use std::fmt::{self, Display};

use odsgen_runtime::prelude::*;

/// Why a transform was not applied. The payload is as it was.
///
/// In the body of a transform op, `?` makes it a silenceable failure at the payload's location.
/// [`Refused::at_step`] reports it at the script's op instead.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use = "a refusal must be returned, or ignored on purpose"]
pub struct Refused(Diagnostic);

impl Refused {
    /// A refusal because of what stands at `location`.
    pub fn new(location: Location, message: impl Display) -> Self {
        Self(Diagnostic::error(location, message))
    }

    /// A refusal at an op that reads `'name' message`. It lacks the word "op" of a verifier's
    /// message, since nothing is wrong with the IR.
    pub fn op(cx: &Context, op: impl Into<Op>, message: impl Display) -> Self {
        let op = op.into();
        Self::new(op.location(cx), format_args!("'{}' {message}", op.name(cx)))
    }

    /// Adds a note.
    pub fn note(self, location: Location, message: impl Display) -> Self {
        Self(self.0.note(location, message))
    }

    /// The cause, without location or notes.
    pub fn message(&self) -> &str {
        self.0.message()
    }

    /// Where the cause is in the payload.
    pub fn location(&self) -> Location {
        self.0.location()
    }

    /// Its notes, in order.
    pub fn notes(&self) -> &[Diagnostic] {
        self.0.notes()
    }

    /// A silenceable failure with `message` at `step`, the location of a script's op. The cause
    /// follows as advice, which `--verify-diagnostics` ignores, so a script's expectations can be
    /// those that LLVM meets.
    pub fn at_step(self, step: Location, message: impl Display) -> Failure {
        let error = Diagnostic::error(step, message).help(self.location(), self.message());
        let with_note =
            |error: Diagnostic, note: &Diagnostic| error.help(note.location(), note.message());
        Failure::silenceable(self.notes().iter().fold(error, with_note))
    }
}

impl From<Refused> for Diagnostic {
    fn from(refused: Refused) -> Self {
        refused.0
    }
}

impl From<Refused> for Failure {
    fn from(refused: Refused) -> Self {
        Self::silenceable(refused.0)
    }
}

impl Display for Refused {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message())
    }
}

impl std::error::Error for Refused {}
