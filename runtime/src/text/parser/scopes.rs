//! A table of names, from which a region takes its own back when it ends.

use std::hash::{BuildHasher, Hash, Hasher};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

/// A name with its last eight bytes as a number, so that a short one is hashed and compared in one
/// step.
#[derive(Clone, Copy, Eq)]
pub(super) struct Key<'a> {
    start: &'a [u8],
    end: u64,
}

impl<'a> Key<'a> {
    #[inline]
    pub fn new(name: &'a [u8]) -> Self {
        let (start, end) = name.split_at(name.len().saturating_sub(8));
        Self { start, end: end.iter().fold(0, |end, &byte| end << 8 | u64::from(byte)) }
    }

    /// The last byte changes only the top bits, which tell entries apart but do not place them. So
    /// names that count up share a cache line.
    #[inline]
    fn clustered_hash(self) -> u64 {
        FxBuildHasher.hash_one(Self { end: self.end >> 8, ..self }) ^ self.end << 57
    }
}

impl PartialEq for Key<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.end == other.end
            && ((self.start.is_empty() && other.start.is_empty()) || self.start == other.start)
    }
}

impl Hash for Key<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.end);
        if !self.start.is_empty() {
            state.write(self.start);
        }
    }
}

/// Only positions are hashed, so that the table of a huge function still fits the processor's
/// cache.
pub(super) struct Scopes<'a, V> {
    /// Oldest first.
    entries: Vec<(Key<'a>, V)>,
    positions: HashTable<u32>,
}

impl<V> Default for Scopes<'_, V> {
    fn default() -> Self {
        Self { entries: Vec::new(), positions: HashTable::new() }
    }
}

impl<'a, V> Scopes<'a, V> {
    #[inline]
    pub fn get(&self, key: Key<'a>) -> Option<&V> {
        let at =
            self.positions.find(key.clustered_hash(), |&at| self.entries[at as usize].0 == key)?;
        Some(&self.entries[*at as usize].1)
    }

    /// Adds a name that is not in the table.
    #[inline]
    pub fn insert(&mut self, key: Key<'a>, value: V) {
        if self.positions.len() == self.positions.capacity() {
            self.grow();
        }
        self.entries.push((key, value));
        self.index(self.entries.len() - 1);
    }

    #[inline]
    fn index(&mut self, at: usize) {
        let hash_at = |at: usize| self.entries[at].0.clustered_hash();
        self.positions.insert_unique(hash_at(at), at as u32, |&at| hash_at(at as usize));
    }

    /// Left to itself, the table would visit the entries in a random order.
    #[cold]
    fn grow(&mut self) {
        self.positions = HashTable::with_capacity(2 * self.entries.len().max(32));
        (0..self.entries.len()).for_each(|at| self.index(at));
    }

    /// Starts a scope, for [`close`](Self::close).
    pub fn open(&self) -> usize {
        self.entries.len()
    }

    /// Forgets the names that were added since `scope` was opened.
    pub fn close(&mut self, scope: usize) {
        // Clearing takes time for the whole table, however little is in it.
        if scope == 0 && self.positions.capacity() <= 16 * self.entries.len() {
            self.positions.clear();
            self.entries.clear();
        }
        for (position, (key, _)) in (scope..).zip(self.entries.drain(scope..)) {
            if let Ok(found) =
                self.positions.find_entry(key.clustered_hash(), |&at| at as usize == position)
            {
                found.remove();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Key, Scopes};

    #[test]
    fn closing_forgets_exactly_the_inner_names() {
        let names: Vec<_> = (0..1000).map(|at| format!("{}{at}", "x".repeat(at % 12))).collect();
        let (mut scopes, key) = (Scopes::default(), |at: usize| Key::new(names[at].as_bytes()));
        for (outer, all) in [(0, 5), (3, 1000), (700, 1000), (0, 1000), (0, 2)] {
            (0..outer).for_each(|at| scopes.insert(key(at), at));
            let inner = scopes.open();
            (outer..all).for_each(|at| scopes.insert(key(at), at));
            assert!((0..all).all(|at| scopes.get(key(at)) == Some(&at)));
            scopes.close(inner);
            assert!((0..all).all(|at| scopes.get(key(at)).is_some() == (at < outer)));
            scopes.close(0);
        }
    }
}
