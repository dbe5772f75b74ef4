//! A rewriter without the means to write.

use std::cell::OnceCell;
use std::ops::Deref;
use std::rc::Rc;

use super::Listener;
use super::pattern_index::Canonical;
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
    /// The canonicalization patterns, collected once for a whole pipeline or script. Patterns are
    /// not `Send`, so the context cannot hold them.
    pub(crate) canonical: Rc<OnceCell<Rc<Canonical>>>,
}

impl Deref for Reader<'_> {
    type Target = Context;

    #[inline]
    fn deref(&self) -> &Context {
        self.cx
    }
}

impl<'a> Reader<'a> {
    pub(crate) fn new(cx: &'a mut Context) -> Self {
        Self { cx, script: None, listeners: Vec::new(), canonical: Rc::default() }
    }

    #[inline]
    pub(crate) fn reborrow(&mut self) -> Reader<'_> {
        let listeners = self.listeners.iter_mut().map(|listener| &mut **listener).collect();
        let canonical = Rc::clone(&self.canonical);
        Reader { cx: self.cx, script: self.script.as_deref_mut(), listeners, canonical }
    }
}
