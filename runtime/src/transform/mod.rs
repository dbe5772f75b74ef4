//! Running transform scripts.

use crate::ir::{Context, Op, Value};

/// Reads the IR.
pub struct Reader<'a> {
    pub(crate) cx: &'a mut Context,
}

impl std::ops::Deref for Reader<'_> {
    type Target = Context;

    fn deref(&self) -> &Context {
        self.cx
    }
}

impl<'a> Reader<'a> {
    pub(crate) fn new(cx: &'a mut Context) -> Self {
        Self { cx }
    }
    pub(crate) fn op_replaced(&mut self, _: Op, _: &[Value], _: Option<Op>) {}
    pub(crate) fn op_erased(&mut self, _: Op) {}
}
