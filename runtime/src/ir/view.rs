//! A context for another thread, which reads the IR of its owner. [`threads`](super::threads) says
//! what that is for.

use std::marker::PhantomData;
use std::mem::{forget, take};
use std::ops::Deref;

use super::Context;
use super::arena::Arena;

/// Its arenas point into those of the owner, which it borrows.
///
/// The safe way, an arena that is either owned or shared, tests which it is at every read. That
/// cost 5% of the instructions of a whole schedule, with threads or without.
pub(super) struct View<'owner> {
    cx: Context,
    owner: PhantomData<&'owner ()>,
}

impl Context {
    /// A view of a context that has [lent](Self::lend) what it interned.
    #[allow(unsafe_code)]
    pub(super) fn view(&self) -> View<'_> {
        fn for_any_thread<T: Sync>(arena: &Arena<T>) -> *const Arena<T> {
            arena
        }
        let mut view = View { cx: self.without_ir(), owner: PhantomData };
        // SAFETY: the copies are neither changed nor freed, since a view hands out only `&Context`
        // and forgets them when it is dropped. The originals are borrowed for as long as it lives,
        // and what they hold is `Sync`.
        unsafe {
            view.cx.ops = for_any_thread(&self.ops).read();
            view.cx.blocks = for_any_thread(&self.blocks).read();
            view.cx.regions = for_any_thread(&self.regions).read();
            view.cx.values = for_any_thread(&self.values).read();
        }
        view
    }
}

impl Deref for View<'_> {
    type Target = Context;

    fn deref(&self) -> &Context {
        &self.cx
    }
}

impl Drop for View<'_> {
    fn drop(&mut self) {
        let Context { ops, blocks, regions, values, .. } = &mut self.cx;
        forget((take(ops), take(blocks), take(regions), take(values)));
    }
}
