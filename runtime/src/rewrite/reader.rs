//! A rewriter without the means to write.

use std::ops::Deref;

use super::Listener;
use crate::ir::Context;

/// Reads the IR and the handles of the running script. It cannot change the payload.
///
/// It dereferences to the [`Context`]. Outside a script, every handle is empty.
pub struct Reader<'a> {
    pub(crate) cx: &'a mut Context,
    /// The interpreter's state. This layer knows it only as the first listener to be told.
    pub(crate) script: Option<&'a mut dyn Listener>,
    /// Outermost first. A reader carries them for the rewriters of the ops that it runs.
    pub(crate) listeners: Vec<&'a mut dyn Listener>,
}

impl Deref for Reader<'_> {
    type Target = Context;

    fn deref(&self) -> &Context {
        self.cx
    }
}

impl<'a> Reader<'a> {
    pub(crate) fn new(cx: &'a mut Context) -> Self {
        Self { cx, script: None, listeners: Vec::new() }
    }

    #[inline]
    pub(crate) fn reborrow(&mut self) -> Reader<'_> {
        let listeners = self.listeners.iter_mut().map(|listener| &mut **listener).collect();
        Reader { cx: self.cx, script: self.script.as_deref_mut(), listeners }
    }
}
