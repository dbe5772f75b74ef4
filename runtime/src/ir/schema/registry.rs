//! What a tool knows.

use std::any::{Any, TypeId};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{DialectDef, Hook, HookFor, Interface, OpDef, ParametricDef};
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
    /// Those with a named owner come first.
    attached: Vec<Attached>,
    items: FxHashMap<TypeId, Vec<Arc<dyn Any + Send + Sync>>>,
    names: Names,
}

/// What happens when one name is given to two definitions.
#[derive(Clone, Default)]
struct Names {
    clashes: Vec<String>,
    /// The kind and the name of each definition that gives way to another.
    replaceable: Vec<(&'static str, &'static str)>,
    adds_replaceable: bool,
}

/// A hook that its owner's definition does not list.
#[derive(Clone)]
struct Attached {
    owner: Owner,
    hook: Hook,
    /// The type of the hook's table.
    table: TypeId,
}

#[derive(Clone, Copy)]
enum Owner {
    Named(&'static str),
    /// Whatever has a hook that this accepts.
    Having(fn(&Hook) -> bool),
}

fn add<T>(
    map: &mut ByName<T>,
    names: &mut Names,
    kind: &'static str,
    name: &'static str,
    def: &'static T,
) {
    if names.adds_replaceable {
        map.entry(name).or_insert_with(|| {
            names.replaceable.push((kind, name));
            def
        });
        return;
    }
    let known = map.entry(name).or_insert(def);
    if std::ptr::eq(*known, def) {
        return;
    }
    if let Some(position) = names.replaceable.iter().position(|&own| own == (kind, name)) {
        names.replaceable.swap_remove(position);
        *known = def;
    } else {
        let clash = format!("the {kind} '{name}' is registered twice, with different definitions");
        names.clashes.push(clash);
    }
}

impl Registry {
    /// A registry with nothing in it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Runs `register`, whose dialects, ops, types and attributes give way to others of the same
    /// name, whenever those are added.
    pub fn add_replaceable(&mut self, register: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.names.adds_replaceable, true);
        register(self);
        self.names.adds_replaceable = outer;
    }

    #[doc(hidden)]
    pub fn add_dialect(&mut self, def: &'static DialectDef) {
        add(&mut self.dialects, &mut self.names, "dialect", def.name, def);
    }

    #[doc(hidden)]
    pub fn add_ops(&mut self, defs: &[&'static OpDef]) {
        defs.iter().for_each(|def| add(&mut self.ops, &mut self.names, "op", def.name, def));
    }

    pub(crate) fn replace_op(&mut self, def: &'static OpDef) {
        self.ops.insert(def.name, def);
    }

    #[doc(hidden)]
    pub fn add_types(&mut self, defs: &[&'static ParametricDef]) {
        defs.iter().for_each(|def| add(&mut self.types, &mut self.names, "type", def.name, def));
    }

    #[doc(hidden)]
    pub fn add_attrs(&mut self, defs: &[&'static ParametricDef]) {
        defs.iter()
            .for_each(|def| add(&mut self.attrs, &mut self.names, "attribute", def.name, def));
    }

    /// Gives `Interface` to an op, type or attribute whose definition does not list it, such as
    /// another crate's.
    pub fn attach<Interface: HookFor<T>, T: Cast<Raw>, Raw>(&mut self) {
        self.attach_hooks(Owner::Named(T::NAME), [Interface::HOOK, Interface::CHECK]);
    }

    /// Gives the interface `New` to everything that implements `Old`, now or later, through one
    /// `impl` of `New`'s trait for the struct `Old`.
    ///
    /// A definition's own `impl` comes first, and then one from [`attach`](Self::attach). What has
    /// `Old` only through this function does not count.
    pub fn attach_to_all<New: HookFor<Old>, Old: Interface>(&mut self) {
        self.attach_hooks(Owner::Having(Old::is_table), [New::HOOK, <New as HookFor<Old>>::CHECK]);
    }

    fn attach_hooks(&mut self, owner: Owner, hooks: [Hook; 2]) {
        for hook in hooks {
            let Some(table) = hook.table else { continue };
            let attached = Attached { owner, hook, table: (table as &dyn Any).type_id() };
            let is_named = |other: &Attached| matches!(other.owner, Owner::Named(_));
            let position = match owner {
                Owner::Named(_) => self.attached.partition_point(is_named),
                Owner::Having(_) => self.attached.len(),
            };
            self.attached.insert(position, attached);
        }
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
        &self.names.clashes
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

    /// Whether the op with this full name has a trait; `None` if it is unknown.
    pub fn op_has_trait(&self, name: &str, wanted: super::Trait) -> Option<bool> {
        Some(self.op(name)?.traits.contains(wanted))
    }

    /// How many results the op with this full name has at least; `None` if it is unknown.
    pub fn least_result_count(&self, name: &str) -> Option<usize> {
        let results = self.op(name)?.results.iter();
        Some(results.filter(|result| result.arity == super::Arity::One).count())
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

    /// The first `Table` that is attached to a definition. Most registries attach none of a type,
    /// and then this compares no names.
    pub(crate) fn attached_table<Table: Any>(
        &self,
        name: &str,
        own: &[Hook],
    ) -> Option<&'static Table> {
        self.attached.iter().find(|it| it.table == TypeId::of::<Table>())?;
        self.attached_to(name, own).iter().find_map(Hook::table)
    }

    /// What is attached to the definition `name`, whose own hooks are `own`.
    pub(crate) fn attached_to(&self, name: &str, own: &[Hook]) -> Vec<Hook> {
        let mut found = Vec::new();
        for Attached { owner, hook, .. } in &self.attached {
            found.extend(matches!(owner, Owner::Named(other) if *other == name).then_some(*hook));
        }
        let named = found.len();
        for Attached { owner, hook, .. } in &self.attached {
            if let Owner::Having(accepts) = owner
                && own.iter().chain(&found[..named]).any(accepts)
            {
                found.push(*hook);
            }
        }
        found
    }
}
