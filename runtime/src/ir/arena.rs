//! Storage whose ids can tell that what they named is gone.

use std::hash::{Hash, Hasher};
use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};

use super::huge_pages;

/// A place in an [`Arena`], and how often that place had been filled. No two insertions give the
/// same key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key {
    index: u32,
    generation: NonZeroU32,
}

impl Key {
    #[inline]
    pub fn index(self) -> usize {
        self.index as usize
    }
}

impl Hash for Key {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(u64::from(self.generation.get()) << 32 | u64::from(self.index));
    }
}

/// The generation is read first, so it shares a cache line with the first fields of the value.
#[repr(C)]
struct Slot<T> {
    generation: NonZeroU32,
    value: Option<T>,
}

pub(super) struct Arena<T> {
    slots: Vec<Slot<T>>,
    vacant: Vec<Key>,
}

impl<T> Default for Arena<T> {
    fn default() -> Self {
        Self { slots: Vec::new(), vacant: Vec::new() }
    }
}

impl<T> Arena<T> {
    /// Makes room for `count` more values, if the system grants it.
    pub fn reserve(&mut self, count: usize) {
        if count > self.slots.capacity() - self.slots.len() && self.slots.try_reserve(count).is_ok()
        {
            huge_pages::ask_for(&self.slots);
        }
    }

    /// The number of places that are not free.
    pub fn len(&self) -> usize {
        self.slots.len() - self.vacant.len()
    }

    #[inline]
    pub fn insert(&mut self, value: T) -> Key {
        if let Some(key) = self.vacant.pop() {
            self.slots[key.index()] = Slot { generation: key.generation, value: Some(value) };
            return key;
        }
        let index = u32::try_from(self.slots.len()).expect("memory runs out before ids do");
        self.slots.push(Slot { generation: NonZeroU32::MIN, value: Some(value) });
        Key { index, generation: NonZeroU32::MIN }
    }

    pub fn remove(&mut self, key: Key) -> Option<T> {
        let value = self
            .slots
            .get_mut(key.index())
            .filter(|slot| slot.generation == key.generation)?
            .value
            .take()?;
        // A place whose generations are used up stays empty.
        self.vacant
            .extend(key.generation.checked_add(1).map(|generation| Key { generation, ..key }));
        Some(value)
    }

    #[inline]
    pub fn get(&self, key: Key) -> Option<&T> {
        self.slots.get(key.index()).filter(|slot| slot.generation == key.generation)?.value.as_ref()
    }

    #[inline]
    pub fn get_mut(&mut self, key: Key) -> Option<&mut T> {
        self.slots
            .get_mut(key.index())
            .filter(|slot| slot.generation == key.generation)?
            .value
            .as_mut()
    }

    /// The keys of the values that pass `test`.
    pub fn keys_where(&self, test: impl Fn(&T) -> bool) -> Vec<Key> {
        let slots = (0..).zip(&self.slots);
        let passing = slots.filter(|(_, slot)| slot.value.as_ref().is_some_and(&test));
        passing.map(|(index, slot)| Key { index, generation: slot.generation }).collect()
    }

    /// The key of what is at a place now.
    #[inline]
    pub fn key_at(&self, index: u32) -> Key {
        Key { index, generation: self.slots[index as usize].generation }
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.slots.iter_mut().filter_map(|slot| slot.value.as_mut())
    }

    /// Exchanges two values, if both are there.
    pub fn swap(&mut self, first: Key, second: Key) {
        if self.get(first).and(self.get(second)).is_some()
            && let Ok([first, second]) =
                self.slots.get_disjoint_mut([first.index(), second.index()])
        {
            std::mem::swap(&mut first.value, &mut second.value);
        }
    }
}

impl<T> Index<Key> for Arena<T> {
    type Output = T;

    #[track_caller]
    fn index(&self, key: Key) -> &T {
        self.get(key).expect("it was erased")
    }
}

impl<T> IndexMut<Key> for Arena<T> {
    #[track_caller]
    fn index_mut(&mut self, key: Key) -> &mut T {
        self.get_mut(key).expect("it was erased")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_does_not_reach_what_took_its_place() {
        let mut arena = Arena::default();
        let old = arena.insert('a');
        assert_eq!((arena.remove(old), arena.remove(old)), (Some('a'), None));
        let (new, other) = (arena.insert('b'), arena.insert('c'));
        assert_eq!(new.index(), old.index());
        arena.swap(old, other);
        assert_eq!(
            (arena.remove(old), arena.get(old), arena[new], arena[other]),
            (None, None, 'b', 'c')
        );
    }

    #[test]
    fn a_worn_out_place_is_not_filled_again() {
        let mut arena = Arena::default();
        let last = Key { generation: NonZeroU32::MAX, ..arena.insert('a') };
        arena.slots[0].generation = last.generation;
        arena.remove(last);
        assert_ne!(arena.insert('b').index(), last.index());
    }

    #[test]
    fn reserving_keeps_the_values_whether_or_not_it_is_granted() {
        let mut arena = Arena::default();
        let key = arena.insert(7_u64);
        for count in [1 << 20, usize::MAX / 32] {
            arena.reserve(count);
            assert_eq!(arena[key], 7);
        }
    }
}
