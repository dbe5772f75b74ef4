//! Aliases such as `#map`. They are found by a first pass of the printer, whose text is thrown
//! away.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Printer;
use super::names::sanitized;
use crate::ir::schema::{Hook, HookFor, Subject, Wraps};
use crate::ir::{Attr, AttrKind, Context, Location, Op, Type};
use crate::text::Entity;

/// Gives the types (`Raw` is [`Type`]) or attributes ([`Attr`]) of a definition an alias when a
/// file is printed.
pub trait Alias<Raw>: Wraps<Raw> {
    /// The alias, without its `!` or `#`. A number is added where several have one name.
    fn alias(self, cx: &Context) -> Option<String>;
}

#[doc(hidden)]
pub struct AliasHook<Raw> {
    pub alias: fn(Raw, &Context) -> Option<String>,
}

impl<Raw: 'static, T: Alias<Raw>> HookFor<T> for AliasHook<Raw> {
    const HOOK: Hook =
        Hook { name: "Alias", table: Some(&Self { alias: |raw, cx| T::wrap(raw).alias(cx) }) };
}

/// A type or an attribute that the first pass met.
struct Node {
    entity: Entity,
    name: Option<String>,
    /// 0 if it has no alias and holds none; else more than that of anything in it.
    depth: u32,
    /// Whether only the locations of ops use it, so that it can be defined after them.
    is_deferrable: bool,
    children: Vec<usize>,
}

#[derive(Default)]
pub(super) struct Aliases {
    is_collecting: bool,
    in_op_location: bool,
    nodes: Vec<Node>,
    positions: FxHashMap<Entity, usize>,
    /// The node whose parts are being visited.
    parent: Option<usize>,
    names: Arc<FxHashMap<Entity, String>>,
}

impl Aliases {
    #[inline]
    pub fn is_collecting(&self) -> bool {
        self.is_collecting
    }

    /// The aliases that were found, for a printer that only uses them.
    pub fn only_names(&self) -> Self {
        Self { names: Arc::clone(&self.names), ..Self::default() }
    }

    pub fn is_in_use(&self) -> bool {
        self.is_collecting || !self.names.is_empty()
    }

    pub fn has(&self, cx: &Context, entity: Entity) -> bool {
        if self.is_collecting {
            suggested_name(cx, entity).is_some()
        } else {
            self.names.contains_key(&entity)
        }
    }

    fn define_early(&mut self, node: usize) {
        let mut pending = smallvec::SmallVec::<[usize; 8]>::from_slice(&[node]);
        while let Some(node) = pending.pop() {
            if std::mem::take(&mut self.nodes[node].is_deferrable) {
                pending.extend_from_slice(&self.nodes[node].children);
            }
        }
    }

    /// Orders the aliases so that each comes after those that it uses, and numbers them.
    fn assign_names(&mut self) {
        self.nodes.retain(|node| node.name.is_some());
        let key = |node: &Node| (node.depth, node.entity.attr().is_some());
        self.nodes.sort_by(|a, b| (key(a), &a.name).cmp(&(key(b), &b.name)));
        let (mut counts, mut taken) = (FxHashMap::<&str, usize>::default(), FxHashSet::default());
        let names = Arc::make_mut(&mut self.names);
        for node in &self.nodes {
            let base = node.name.as_deref().unwrap_or_default();
            let gap = if base.ends_with(|last: char| last.is_ascii_digit()) { "_" } else { "" };
            let count = counts.entry(base).or_default();
            let name = loop {
                let name =
                    if *count == 0 { base.to_owned() } else { format!("{base}{gap}{count}") };
                *count += 1;
                if taken.insert(name.clone()) {
                    break name;
                }
            };
            names.insert(node.entity, format!("{}{name}", if key(node).1 { '#' } else { '!' }));
        }
    }
}

fn suggested_name(cx: &Context, entity: Entity) -> Option<String> {
    let custom = match entity {
        Entity::Type(ty) => (ty.table::<AliasHook<Type>>(cx)?.alias)(ty, cx),
        Entity::Attr(attr) => match attr.kind(cx) {
            AttrKind::AffineMap(_) => return Some("map".into()),
            AttrKind::IntegerSet(_) => return Some("set".into()),
            AttrKind::Location(_) => return Some("loc".into()),
            AttrKind::Distinct { referenced, .. } if !referenced.is_unit(cx) => {
                return Some("distinct".into());
            }
            _ => (attr.table::<AliasHook<Attr>>(cx)?.alias)(attr, cx),
        },
    };
    custom.filter(|name| !name.is_empty()).map(|name| sanitized(&name, b"$_-").into_owned())
}

impl Printer<'_> {
    /// Finds the aliases that `root` uses. If the context has nothing that could get one, that
    /// takes no pass.
    pub(super) fn collect_aliases(&mut self, root: Op) {
        let cx = self.cx;
        let mut entities = cx.all_attrs().map(Entity::Attr).chain(cx.all_types().map(Entity::Type));
        if !self.options.debug_info && entities.all(|entity| suggested_name(cx, entity).is_none()) {
            return;
        }
        self.aliases.is_collecting = true;
        self.operation(root);
        self.aliases.is_collecting = false;
        self.aliases.assign_names();
        self.out.clear();
        self.distinct.clear();
        self.resources.clear();
    }

    pub(super) fn collect_deferrable(&mut self, location: Location) {
        self.aliases.in_op_location = true;
        self.location_or_alias(location);
        self.aliases.in_op_location = false;
    }

    /// Writes the alias of `entity`, and says whether that settles it.
    pub(super) fn alias(&mut self, entity: Entity) -> bool {
        if self.aliases.is_collecting {
            self.visit(entity);
            // A stripped form that writes nothing falls back on the full form.
            self.out.push('#');
            return true;
        }
        self.aliases.names.get(&entity).map(|name| self.out.push_str(name)).is_some()
    }

    fn visit(&mut self, entity: Entity) {
        let next = self.aliases.nodes.len();
        let position = *self.aliases.positions.entry(entity).or_insert(next);
        if position == next {
            let (name, is_deferrable) =
                (suggested_name(self.cx, entity), self.aliases.in_op_location);
            let depth = name.is_some().into();
            self.aliases.nodes.push(Node {
                entity,
                name,
                depth,
                is_deferrable,
                children: Vec::new(),
            });
            let parent = self.aliases.parent.replace(position);
            self.definition(entity);
            self.aliases.parent = parent;
        } else if !self.aliases.in_op_location {
            self.aliases.define_early(position);
        }
        let depth = self.aliases.nodes[position].depth;
        if let Some(parent) = self.aliases.parent.map(|parent| &mut self.aliases.nodes[parent]) {
            parent.children.push(position);
            parent.depth = parent.depth.max(depth + u32::from(depth > 0));
        }
    }

    /// Writes the definitions that come before the ops, or those that come after them.
    pub(super) fn alias_definitions(&mut self, deferred: bool) {
        for position in 0..self.aliases.nodes.len() {
            let Node { entity, is_deferrable, .. } = self.aliases.nodes[position];
            if is_deferrable == deferred && self.alias(entity) {
                self.text(" = ").definition(entity);
                self.text("\n");
            }
        }
    }
}
