//! Why an evaluation stopped.

use std::fmt::{self, Display};

use crate::ir::{Context, Diagnostic, Location, Op, Value};

/// How many of the calls that led to a fault are shown.
const SHOWN_CALLS: usize = 4;

/// The answer of an evaluation, or of a step of one.
pub type Evaluated<T = ()> = Result<T, Fault>;

/// Why an evaluation stopped.
///
/// A hook words its message to follow the op's name, as in `divides 7 by zero`. The evaluator adds
/// that name and the location.
#[derive(Clone, Debug)]
pub struct Fault(Box<Parts>);

/// Whose fault a [`Fault`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FaultKind {
    /// The program has undefined behaviour on these inputs, or fails an assertion.
    Undefined,
    /// The program may be right, but uses something that cannot be evaluated.
    Unsupported,
    /// It ran into one of the [`Limits`](super::Limits).
    Limit,
}

#[derive(Clone, Debug)]
struct Parts {
    kind: FaultKind,
    diagnostic: Diagnostic,
    is_located: bool,
    /// Notes at ops, which get their locations when the fault does.
    causes: Vec<(Op, &'static str)>,
    calls: usize,
    wishes: Vec<SizeWish>,
}

/// A size for a dimension of a value, with which the op would not have failed as it did.
#[derive(Clone, Copy, Debug)]
pub(super) struct SizeWish {
    pub value: Value,
    pub dimension: usize,
    pub size: i64,
}

impl Fault {
    #[cold]
    fn new(kind: FaultKind, message: &dyn Display) -> Self {
        Self(Box::new(Parts {
            kind,
            diagnostic: Diagnostic::error(Location::UNKNOWN, message),
            is_located: false,
            causes: Vec::new(),
            calls: 0,
            wishes: Vec::new(),
        }))
    }

    /// Undefined behaviour. The message should give the values involved.
    pub fn undefined(message: impl Display) -> Self {
        Self::new(FaultKind::Undefined, &message)
    }

    /// Something that cannot be evaluated.
    pub fn unsupported(message: impl Display) -> Self {
        Self::new(FaultKind::Unsupported, &message)
    }

    pub(super) fn limit(message: impl Display) -> Self {
        Self::new(FaultKind::Limit, &message)
    }

    /// Adds a note at another op.
    pub fn because_of(mut self, op: Op, note: &'static str) -> Self {
        self.0.causes.push((op, note));
        self
    }

    /// Says that the op would have accepted `size` for a dimension of `value`. If that is an
    /// argument of the function, a [`Behaviour`](super::Behaviour) draws its next input so.
    pub fn wanting_size(mut self, value: Value, dimension: usize, size: i64) -> Self {
        self.0.wishes.push(SizeWish { value, dimension, size });
        self
    }

    /// Whose fault it is.
    pub fn kind(&self) -> FaultKind {
        self.0.kind
    }

    /// The error, at the op that could not go on.
    pub fn diagnostic(&self) -> &Diagnostic {
        &self.0.diagnostic
    }

    pub(super) fn wishes(&self) -> &[SizeWish] {
        &self.0.wishes
    }

    /// Blames `op`, unless an op inside it has been blamed.
    #[cold]
    pub(crate) fn at(mut self, cx: &Context, op: Op) -> Self {
        if self.0.is_located {
            return self;
        }
        let mut error = op.error(cx, self.0.diagnostic.message());
        for (cause, note) in self.0.causes.drain(..) {
            error = error.note(cause.location(cx), note);
        }
        self.0.diagnostic = error;
        self.0.is_located = true;
        self
    }

    /// Notes that a fault inside a function was reached through `call`.
    pub(super) fn called_from(mut self, cx: &Context, call: Op) -> Self {
        if self.0.is_located && self.0.calls < SHOWN_CALLS {
            self.0.calls += 1;
            self.0.diagnostic = self.0.diagnostic.clone().note(call.location(cx), "called here");
        }
        self
    }
}

impl From<Fault> for Diagnostic {
    fn from(fault: Fault) -> Self {
        fault.0.diagnostic
    }
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.diagnostic.message())
    }
}

impl std::error::Error for Fault {}
