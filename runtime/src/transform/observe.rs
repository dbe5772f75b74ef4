//! Lets a debugger watch a script run.

use std::cell::Cell;
use std::time::{Duration, Instant};

use super::{Failure, Outcome, Reader};
use crate::ir::{Context, Op, Verified};

/// Where the ops of a step ran.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Runner {
    /// In this process.
    Rust,
    /// In the [`Delegate`](super::Delegate).
    Upstream,
}

/// Something that happened in the interpreter. Steps nest: those of a region lie between the two
/// events of its op.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A step is about to run. The handles of its operands can be read.
    #[non_exhaustive]
    Started {
        /// One op, or several that go to the delegate together.
        ops: &'a [Op],
        /// Where they run.
        runner: Runner,
    },
    /// The step that started last has ended. The handles of its results can be read.
    #[non_exhaustive]
    Finished {
        /// Its ops.
        ops: &'a [Op],
        /// What came of it.
        outcome: &'a Outcome,
        /// How long it took, with the steps in it.
        time: Duration,
    },
    /// The running op silenced a failure: a matcher said no, an alternative was dropped, or a
    /// sequence went on.
    Suppressed(&'a Failure),
}

/// Is told of each [`Event`]. Give one to [`Interpreter::observe`](super::Interpreter::observe).
pub(super) type Observer = Box<dyn FnMut(&Reader, Event)>;

/// Is called after each step, with the step's op, and may end the script.
pub(super) type Check = fn(&Context, Op) -> Verified;

/// Where a higher layer leaves a [`Check`] for all scripts of a context. The delegate then gets one
/// op at a time, so that the right one is blamed.
#[derive(Default)]
pub(crate) struct StepCheck(pub(super) Cell<Option<Check>>);

impl StepCheck {
    pub fn set(&self, check: Check) {
        self.0.set(Some(check));
    }
}

impl Reader<'_> {
    /// Whether anything is told of the [`Event`]s, and so would miss a step that is left out.
    pub fn is_observed(&self) -> bool {
        self.state().is_some_and(|state| !state.observers.is_empty())
    }

    pub(super) fn tell(&mut self, event: Event) {
        let Some(mut observers) =
            self.state_mut().map(|state| std::mem::take(&mut state.observers))
        else {
            return;
        };
        observers.iter_mut().for_each(|observer| observer(self, event));
        if let Some(state) = self.state_mut() {
            state.observers = observers;
        }
    }

    /// Runs a step between its two events.
    #[inline]
    pub(super) fn observed(
        &mut self,
        ops: &[Op],
        runner: Runner,
        step: impl FnOnce(&mut Self) -> Outcome,
    ) -> Outcome {
        let check = self.state().and_then(|state| state.check);
        if !self.is_observed() && check.is_none() {
            return step(self);
        }
        self.tell(Event::Started { ops, runner });
        let start = Instant::now();
        let mut outcome = step(self);
        if let Some(check) = check
            && outcome.as_ref().err().is_none_or(Failure::is_silenceable)
            && ops[0].is_live(self)
            && let Err(error) = check(self, ops[0])
        {
            outcome = Err(Failure::definite(error));
        }
        self.tell(Event::Finished { ops, outcome: &outcome, time: start.elapsed() });
        outcome
    }
}
