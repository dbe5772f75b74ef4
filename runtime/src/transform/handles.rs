//! The table from handles to payload, and back.
//!
//! Handles come and go with the blocks that define them, so they live on a stack. An erased op
//! stays in its lists and is skipped on reading: its id never comes back. The way back is built
//! only when something is consumed or replaced.

use std::collections::hash_map::Entry;
use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::invalidation::Invalidation;
use super::{Entity, Payload};
use crate::ir::Value;

pub(super) struct Handle {
    pub value: Value,
    pub payload: Payload,
    pub invalid: Option<Box<Invalidation>>,
}

/// One element of one handle.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    pub handle: u32,
    position: u32,
}

/// The handles that hold one op or value.
#[derive(Default)]
struct Holders {
    /// Sorted.
    places: SmallVec<[Place; 2]>,
    /// The numbers of handles among which all holders are known to be invalid. A long script that
    /// passes one op from step to step leaves very many of those.
    invalid: Range<u32>,
}

#[derive(Default)]
pub(super) struct Handles {
    pub stack: Vec<Handle>,
    by_value: FxHashMap<Value, u32>,
    /// Where each op and value is held. It covers the first `indexed` handles.
    holders: FxHashMap<Entity, Holders>,
    indexed: usize,
    /// The number of handles plus the number of their elements.
    size: usize,
}

impl Handles {
    pub fn size(&self) -> usize {
        self.size
    }

    pub fn position(&self, value: Value) -> Option<usize> {
        self.by_value.get(&value).map(|&position| position as usize)
    }

    pub fn get(&self, value: Value) -> Option<&Handle> {
        self.position(value).map(|position| &self.stack[position])
    }

    pub fn push(&mut self, value: Value, payload: Payload) {
        self.size += 1 + payload.len();
        self.by_value.insert(value, self.stack.len() as u32);
        self.stack.push(Handle { value, payload, invalid: None });
    }

    /// Gives a handle another list.
    pub fn set(&mut self, position: usize, payload: Payload) {
        self.size = self.size + payload.len() - self.stack[position].payload.len();
        self.stack[position].payload = payload;
        if position < self.indexed {
            self.holders.clear();
            self.indexed = 0;
        }
    }

    /// Forgets all handles but the first `count`.
    pub fn truncate(&mut self, count: usize) {
        for (position, handle) in (count..).zip(self.stack.drain(count..)) {
            self.size -= 1 + handle.payload.len();
            self.by_value.remove(&handle.value);
            if position >= self.indexed {
                continue;
            }
            for entity in tracked(&handle.payload) {
                if let Entry::Occupied(mut holders) = self.holders.entry(entity) {
                    let places = &mut holders.get_mut().places;
                    match places.partition_point(|place| (place.handle as usize) < count) {
                        0 => drop(holders.remove()),
                        kept => places.truncate(kept),
                    }
                }
            }
        }
        self.indexed = self.indexed.min(count);
    }

    fn index(&mut self) {
        for (handle, Handle { payload, .. }) in
            (self.indexed as u32..).zip(&self.stack[self.indexed..])
        {
            for (position, entity) in (0..).zip(tracked(payload)) {
                let holders = self.holders.entry(entity).or_default();
                holders.places.push(Place { handle, position });
                holders.invalid.end = holders.invalid.end.min(handle);
            }
        }
        self.indexed = self.stack.len();
    }

    /// Where an op or a value is held, oldest handle first.
    pub fn places(&mut self, entity: Entity) -> &[Place] {
        self.index();
        self.holders.get(&entity).map_or(&[], |holders| &holders.places)
    }

    /// Invalidates the handles from number `first` on that hold `entity`, and are valid so far.
    pub fn invalidate(&mut self, entity: Entity, first: usize, why: impl Fn() -> Invalidation) {
        self.index();
        let Some(Holders { places, invalid }) = self.holders.get_mut(&entity) else { return };
        let first = first as u32;
        let known = if invalid.contains(&first) { invalid.clone() } else { first..first };
        for place in &places[places.partition_point(|place| place.handle < known.end)..] {
            self.stack[place.handle as usize].invalid.get_or_insert_with(|| Box::new(why()));
        }
        let known = known.start..self.stack.len() as u32;
        if known.len() > invalid.len() {
            *invalid = known;
        }
    }

    /// Makes every handle that holds `old` hold `new` in its place.
    pub fn replace(&mut self, old: Entity, new: Entity) {
        if old == new || self.places(old).is_empty() {
            return;
        }
        let moved = self.holders.remove(&old).unwrap_or_default().places;
        for place in &moved {
            match (&mut self.stack[place.handle as usize].payload, new) {
                (Payload::Ops(ops), Entity::Op(op)) => ops[place.position as usize] = op,
                (Payload::Values(values), Entity::Value(value)) => {
                    values[place.position as usize] = value
                }
                _ => unreachable!("an op is replaced by an op, and a value by a value"),
            }
        }
        let Holders { places, invalid } = self.holders.entry(new).or_default();
        *invalid = 0..0;
        let in_order = places.last() <= moved.first();
        places.extend(moved);
        if !in_order {
            places.sort();
        }
    }
}

fn tracked(payload: &Payload) -> impl Iterator<Item = Entity> {
    payload.iter().take_while(|entity| !matches!(entity, Entity::Param(_)))
}
