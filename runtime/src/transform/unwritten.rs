//! Hooks that are not written yet. `odsgen new --from` starts each from these calls, so that an
//! extension runs in its C++ tool until it is ported.

use std::cell::Cell;

use super::{Failure, Reader};
use crate::{Context, Diagnostic};

#[derive(Default)]
struct MetUnwritten(Cell<bool>);

impl Reader<'_> {
    /// The answer of a body that is not written yet. As with [`hand_over`](Self::hand_over), the
    /// [`Delegate`](super::Delegate) runs the op if there is one.
    pub fn not_written_yet(&self) -> Failure {
        Failure::hand_over(Diagnostic::error(self.here(), "not written yet"))
    }
}

impl Context {
    /// For a verifier, a list of patterns or a list of effects that is not written yet. Says
    /// whether there is a [`Delegate`](super::Delegate) to make up for it.
    pub fn leave_to_delegate(&self) -> bool {
        self.shared::<MetUnwritten>().0.set(true);
        self.registry().delegate().is_some()
    }

    /// Calls `work`, and also says whether a hook [was left](Self::leave_to_delegate) in it.
    pub fn noting_unwritten<T>(&self, work: impl FnOnce() -> T) -> (T, bool) {
        let met = &self.shared::<MetUnwritten>().0;
        let before = met.replace(false);
        let answer = work();
        let inside = met.replace(before || met.get());
        (answer, inside)
    }
}
