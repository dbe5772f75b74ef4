//! Building ops that may have to be taken back.

use super::{Edit, Listener, Rewriter};
use crate::ir::{Context, Op};

#[derive(Default)]
struct Created(Vec<Op>);

impl Listener for Created {
    fn notify(&mut self, _: &Context, edit: Edit) {
        if let Edit::OpInserted(op) = edit {
            self.0.push(op);
        }
    }
}

impl Rewriter<'_> {
    /// Runs `build`, and if that fails, erases the ops that it created. Nothing else is undone, so
    /// `build` must leave the ops that were there alone for as long as it may still fail.
    pub fn tentatively<T, E>(
        &mut self,
        build: impl FnOnce(&mut Rewriter) -> Result<T, E>,
    ) -> Result<T, E> {
        let mut created = Created::default();
        let outcome = self.with_listener(&mut created, build);
        if outcome.is_err() {
            for op in created.0.into_iter().rev() {
                if op.is_live(self) {
                    self.erase_op(op);
                }
            }
        }
        outcome
    }
}
