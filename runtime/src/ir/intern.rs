//! Interning through a shared reference, so that verifiers and predicates can make types and
//! attributes.

use std::hash::Hash;
use std::num::NonZeroU32;
use std::sync::Arc;

use elsa::FrozenIndexSet;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::Context;

/// A position in an [`Interner`]. Never zero, which keeps `Option` of an id at four bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Id(NonZeroU32);

impl Id {
    fn new(index: usize) -> Self {
        Self(
            u32::try_from(index + 1)
                .ok()
                .and_then(NonZeroU32::new)
                .expect("memory runs out before ids do"),
        )
    }

    pub(super) fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

pub(super) struct Interner<T: ?Sized> {
    /// The first values, while threads read them.
    lent: Option<Arc<IndexSet<Box<T>, FxBuildHasher>>>,
    lent_count: usize,
    own: FrozenIndexSet<Box<T>, FxBuildHasher>,
}

impl<T: ?Sized + Hash + Eq> Default for Interner<T> {
    fn default() -> Self {
        Self { lent: None, lent_count: 0, own: FrozenIndexSet::default() }
    }
}

impl<T: ?Sized + Hash + Eq> Interner<T> {
    pub(super) fn get(&self, id: Id) -> &T {
        self.at(id.index()).expect("the id belongs to another context")
    }

    #[inline]
    fn at(&self, index: usize) -> Option<&T> {
        match index.checked_sub(self.lent_count) {
            Some(own) => self.own.get_index(own),
            None => self.lent.as_ref()?.get_index(index).map(|value| &**value),
        }
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = Id> {
        (0..).map_while(|index| self.at(index).map(|_| Id::new(index)))
    }

    fn find(&self, value: &T) -> Option<Id> {
        let lent = self.lent.as_ref().and_then(|lent| lent.get_index_of(value));
        lent.or_else(|| Some(self.lent_count + self.own.get_full(value)?.0)).map(Id::new)
    }

    fn insert(&self, value: Box<T>) -> Id {
        Id::new(self.lent_count + self.own.insert_full(value).0)
    }

    /// Lets [views](Self::view) read the values so far.
    pub(super) fn lend(&mut self) {
        let values = std::mem::take(&mut self.own).into_set();
        self.lent_count = values.len();
        self.lent = Some(Arc::new(values));
    }

    /// An interner with the same ids, whose new values are its own.
    pub(super) fn view(&self) -> Self
    where
        Box<T>: Clone,
    {
        Self { lent: self.lent.clone(), lent_count: self.lent_count, own: self.own.clone() }
    }

    pub(super) fn take_back(&mut self) {
        let Self { lent, own, .. } = std::mem::take(self);
        let mut values = lent.and_then(Arc::into_inner).expect("no view is left");
        values.extend(own.into_set());
        self.own = values.into();
    }
}

impl<T: Hash + Eq> Interner<T> {
    pub(super) fn intern(&self, value: T) -> Id {
        self.find(&value).unwrap_or_else(|| self.insert(Box::new(value)))
    }
}

/// An interned string: the name of an op, an attribute, a symbol or a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ident(Id);

impl Ident {
    /// The text.
    #[inline]
    pub fn as_str(self, cx: &Context) -> &str {
        cx.idents.get(self.0)
    }
}

impl Context {
    /// Interns a string.
    pub fn ident(&self, text: &str) -> Ident {
        Ident(self.idents.find(text).unwrap_or_else(|| self.idents.insert(text.into())))
    }
}
