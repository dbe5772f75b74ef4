//! Remembers which hooks each definition has.
//!
//! Finding a hook scans those of the definition and all that the registry attaches, and most
//! searches fail. Every fold, cast and effect query makes one, so a context keeps the answers.

use std::any::{Any, TypeId};
use std::cell::Cell;
use std::hash::BuildHasher;

use elsa::FrozenMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::Hook;
use crate::ir::Context;

/// The name and the own hooks of a definition.
pub(super) type Definition = (&'static str, &'static [Hook]);

type Table = &'static (dyn Any + Sync);

/// Where both parts of a [`Definition`] lie, which is all that its hooks depend on.
type Identity = [usize; 4];

/// How many answers about tables are kept. A new one takes the place of one with the same hash.
const ANSWERS: usize = 512;

pub(crate) struct HookCache {
    all: FrozenMap<Identity, Box<AllHooks>, FxBuildHasher>,
    answers: Box<[Cell<Option<Answer>>; ANSWERS]>,
}

/// The hooks of a definition, and then those attached to it.
pub(super) struct AllHooks {
    pub list: Vec<Hook>,
    pub names: FxHashSet<&'static str>,
}

#[derive(Clone, Copy)]
struct Answer {
    of: Identity,
    wanted: TypeId,
    found: Option<Table>,
}

impl Default for HookCache {
    fn default() -> Self {
        Self { all: FrozenMap::default(), answers: Box::new([const { Cell::new(None) }; ANSWERS]) }
    }
}

#[inline]
fn identity((name, own): Definition) -> Identity {
    [name.as_ptr().addr(), name.len(), own.as_ptr().addr(), own.len()]
}

impl Context {
    pub(super) fn all_hooks(&self, definition: Definition) -> &AllHooks {
        let (all, (name, own)) = (&self.hooks.all, definition);
        all.get(&identity(definition)).unwrap_or_else(|| {
            let list = [own, &self.registry().attached_to(name, own)].concat();
            let names = list.iter().map(|hook| hook.name).collect();
            all.insert(identity(definition), Box::new(AllHooks { list, names }))
        })
    }

    /// The first table of the type `wanted` among the hooks of a definition.
    #[inline]
    pub(super) fn hook_table(&self, definition: Definition, wanted: TypeId) -> Option<Table> {
        let of = identity(definition);
        let place = &self.hooks.answers[FxBuildHasher.hash_one((wanted, of[0])) as usize % ANSWERS];
        match place.get() {
            Some(answer) if answer.wanted == wanted && answer.of == of => answer.found,
            _ => {
                let found = self.search_hooks(definition, wanted);
                place.set(Some(Answer { of, wanted, found }));
                found
            }
        }
    }

    #[cold]
    fn search_hooks(&self, definition: Definition, wanted: TypeId) -> Option<Table> {
        let mut tables = self.all_hooks(definition).list.iter().filter_map(|hook| hook.table);
        tables.find(|&table| (table as &dyn Any).type_id() == wanted)
    }
}
