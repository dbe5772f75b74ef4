//! What a tool knows.

use std::any::{Any, TypeId};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{DialectDef, Hook, HookFor, OpDef, ParametricDef};
use crate::ir::Cast;

type ByName<T> = FxHashMap<&'static str, &'static T>;

/// The dialects, ops, types, attributes and passes of a tool. Each generated file has a `register`
/// that adds its own.
///
/// Adding the same definition twice is harmless. Two definitions with one name are a
/// [clash](Self::clashes).
#[derive(Clone, Default)]
pub struct Registry {
    dialects: ByName<DialectDef>,
    ops: ByName<OpDef>,
    types: ByName<ParametricDef>,
    attrs: ByName<ParametricDef>,
    /// Few enough to scan, which costs less than hashing a name.
    attached: Vec<(&'static str, Hook)>,
    items: FxHashMap<TypeId, Vec<Arc<dyn Any + Send + Sync>>>,
    clashes: Vec<String>,
}

fn add<T>(
    map: &mut ByName<T>,
    clashes: &mut Vec<String>,
    kind: &str,
    name: &'static str,
    def: &'static T,
) {
    if !std::ptr::eq(*map.entry(name).or_insert(def), def) {
        clashes
            .push(format!("the {kind} '{name}' is registered twice, with different definitions"));
    }
}

impl Registry {
    /// A registry with nothing in it.
    pub fn new() -> Self {
        Self::default()
    }

    #[doc(hidden)]
    pub fn add_dialect(&mut self, def: &'static DialectDef) {
        add(&mut self.dialects, &mut self.clashes, "dialect", def.name, def);
    }

    #[doc(hidden)]
    pub fn add_ops(&mut self, defs: &[&'static OpDef]) {
        defs.iter().for_each(|def| add(&mut self.ops, &mut self.clashes, "op", def.name, def));
    }

    #[doc(hidden)]
    pub fn add_types(&mut self, defs: &[&'static ParametricDef]) {
        defs.iter().for_each(|def| add(&mut self.types, &mut self.clashes, "type", def.name, def));
    }

    #[doc(hidden)]
    pub fn add_attrs(&mut self, defs: &[&'static ParametricDef]) {
        defs.iter()
            .for_each(|def| add(&mut self.attrs, &mut self.clashes, "attribute", def.name, def));
    }

    /// Gives `Interface` to an op, type or attribute whose definition does not list it, such as
    /// another crate's.
    pub fn attach<Interface: HookFor<T>, T: Cast<Raw>, Raw>(&mut self) {
        self.attached.push((T::NAME, Interface::HOOK));
    }

    /// Adds a value that other code finds by its type, such as a pass or a native PDL constraint.
    pub fn add_item<T: Any + Send + Sync>(&mut self, item: T) {
        self.items.entry(TypeId::of::<T>()).or_default().push(Arc::new(item));
    }

    /// The values of type `T` that were added, in order.
    pub fn items<T: Any>(&self) -> impl Iterator<Item = &T> {
        self.items
            .get(&TypeId::of::<T>())
            .into_iter()
            .flatten()
            .filter_map(|item| item.downcast_ref())
    }

    /// One message for each name that was given to two definitions. The first of the two stays in
    /// force.
    pub fn clashes(&self) -> &[String] {
        &self.clashes
    }

    /// The dialect with this namespace.
    pub fn dialect(&self, name: &str) -> Option<&'static DialectDef> {
        self.dialects.get(name).copied()
    }

    /// The namespaces of all dialects, sorted.
    pub fn dialect_names(&self) -> Vec<&'static str> {
        let mut names: Vec<_> = self.dialects.keys().copied().collect();
        names.sort_unstable();
        names
    }

    /// The op with this full name.
    pub fn op(&self, name: &str) -> Option<&'static OpDef> {
        self.ops.get(name).copied()
    }

    /// All ops, in no particular order.
    pub fn ops(&self) -> impl Iterator<Item = &'static OpDef> {
        self.ops.values().copied()
    }

    /// The type with this dialect and mnemonic, such as `transform.any_op`.
    pub fn type_def(&self, name: &str) -> Option<&'static ParametricDef> {
        self.types.get(name).copied()
    }

    /// The attribute with this dialect and mnemonic.
    pub fn attr_def(&self, name: &str) -> Option<&'static ParametricDef> {
        self.attrs.get(name).copied()
    }

    #[inline]
    pub(crate) fn attached_to(&self, name: &str) -> impl Iterator<Item = &Hook> {
        self.attached.iter().filter(move |(owner, _)| *owner == name).map(|(_, hook)| hook)
    }
}
