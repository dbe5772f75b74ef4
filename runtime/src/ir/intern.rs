//! Interning through a shared reference, so that verifiers and predicates can make types and
//! attributes.

use std::hash::Hash;
use std::num::NonZeroU32;

use elsa::FrozenIndexSet;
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

pub(super) struct Interner<T: ?Sized>(FrozenIndexSet<Box<T>, FxBuildHasher>);

impl<T: ?Sized + Hash + Eq> Default for Interner<T> {
    fn default() -> Self {
        Self(FrozenIndexSet::default())
    }
}

impl<T: ?Sized + Hash + Eq> Interner<T> {
    pub(super) fn get(&self, id: Id) -> &T {
        self.0.get_index(id.index()).expect("the id belongs to another context")
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = Id> {
        (0..).map_while(|index| self.0.get_index(index).map(|_| Id::new(index)))
    }

    fn find(&self, value: &T) -> Option<Id> {
        self.0.get_full(value).map(|(index, _)| Id::new(index))
    }

    fn insert(&self, value: Box<T>) -> Id {
        Id::new(self.0.insert_full(value).0)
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
