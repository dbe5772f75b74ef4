//! The owner of all IR.

use std::any::{Any, TypeId};
use std::cell::{Cell, OnceCell, RefCell};

use elsa::FrozenMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::arena::Arena;
use super::block::{BlockData, RegionData};
use super::intern::Interner;
use super::op::OpData;
use super::resources::Resources;
use super::threads::Role;
use super::value::ValueData;
use super::{Attr, AttrKind, LocationKind, Type, TypeKind};
use crate::Diagnostic;
use crate::ir::schema::{HookCache, Registry};

/// How many ops transforms may add to a new context. They take about a gigabyte.
const MAX_ADDED_OPS: usize = 1 << 22;

/// Owns ops, types and attributes, and collects the diagnostics that are emitted about them.
///
/// An id is meaningful only in the context that made it.
pub struct Context {
    pub(super) idents: Interner<str>,
    pub(super) types: Interner<TypeKind>,
    pub(super) attrs: Interner<AttrKind>,
    pub(super) locations: Interner<LocationKind>,
    pub(super) ops: Arena<OpData>,
    pub(super) blocks: Arena<BlockData>,
    pub(super) regions: Arena<RegionData>,
    pub(super) values: Arena<ValueData>,
    /// Default values of attributes, by the address of the slot that declares them.
    pub(crate) defaults: RefCell<FxHashMap<usize, Attr>>,
    /// The commonest types, to spare a hash: `i0` to `i64`, `index` and `none`.
    pub(super) common_types: [OnceCell<Type>; 67],
    pub(super) distinct_count: Cell<u32>,
    pub(crate) resources: RefCell<Resources>,
    pub(crate) is_checking_for_print: Cell<bool>,
    /// Goes up whenever a rewriter changes the IR.
    pub(crate) revision: u64,
    /// The most ops that there were when a text had just been read.
    read_ops: usize,
    max_added_ops: usize,
    pub(super) hooks: HookCache,
    shared: FrozenMap<TypeId, Box<dyn Any + Send>, FxBuildHasher>,
    output: RefCell<String>,
    registry: Registry,
    allows_unregistered: bool,
    diagnostics: RefCell<Vec<Diagnostic>>,
    pub(crate) heartbeat: Option<fn()>,
    pub(super) role: Cell<Role>,
}

impl Context {
    /// An empty context that knows the dialects of `registry`.
    pub fn new(registry: Registry) -> Self {
        Self {
            idents: Interner::default(),
            types: Interner::default(),
            attrs: Interner::default(),
            locations: Interner::default(),
            ops: Arena::default(),
            blocks: Arena::default(),
            regions: Arena::default(),
            values: Arena::default(),
            defaults: RefCell::default(),
            common_types: [const { OnceCell::new() }; 67],
            distinct_count: Cell::new(0),
            resources: RefCell::default(),
            is_checking_for_print: Cell::new(false),
            revision: 0,
            read_ops: 0,
            max_added_ops: MAX_ADDED_OPS,
            hooks: HookCache::default(),
            shared: FrozenMap::default(),
            output: RefCell::default(),
            registry,
            allows_unregistered: false,
            diagnostics: RefCell::default(),
            heartbeat: None,
            role: Cell::new(Role::Alone),
        }
    }

    /// Lets [views](Self::view) on this many threads read what is interned.
    pub(super) fn lend(&mut self, threads: usize) {
        self.idents.lend();
        self.types.lend();
        self.attrs.lend();
        self.locations.lend();
        self.role.set(Role::Lender(threads));
    }

    /// A [view](Self::view) that still lacks the ops, blocks, regions and values.
    pub(super) fn without_ir(&self) -> Self {
        Self {
            idents: self.idents.view(),
            types: self.types.view(),
            attrs: self.attrs.view(),
            locations: self.locations.view(),
            resources: RefCell::new(self.resources.borrow().only_blobs()),
            is_checking_for_print: self.is_checking_for_print.clone(),
            read_ops: self.read_ops,
            max_added_ops: self.max_added_ops,
            allows_unregistered: self.allows_unregistered,
            role: Cell::new(Role::View),
            ..Self::new(self.registry.clone())
        }
    }

    pub(super) fn take_back(&mut self) {
        self.idents.take_back();
        self.types.take_back();
        self.attrs.take_back();
        self.locations.take_back();
        self.role.set(Role::Alone);
    }

    /// Makes room for about `count` more ops.
    pub(crate) fn reserve_ops(&mut self, count: usize) {
        self.ops.reserve(count);
    }

    /// Notes that the ops so far are input, which takes no [room](Self::room_for_ops).
    pub(crate) fn count_as_read(&mut self) {
        self.read_ops = self.read_ops.max(self.ops.len());
    }

    /// How many more ops transforms may make: 4,194,304 beyond what was read from text, less those
    /// that they have added already. One that multiplies IR asks first, and refuses what would not
    /// fit, so that a script cannot use up the memory.
    pub fn room_for_ops(&self) -> usize {
        self.read_ops.saturating_add(self.max_added_ops).saturating_sub(self.ops.len())
    }

    /// Lets transforms add `count` ops in all, instead of 4,194,304.
    pub fn set_max_added_ops(&mut self, count: usize) {
        self.max_added_ops = count;
    }

    /// The known dialects, ops, types, attributes and passes.
    pub fn registry(&self) -> &Registry {
        &self.registry
    }

    /// Sets or clears a flag of its registry.
    pub fn set_flag(&mut self, name: &'static str, value: Option<&str>) {
        if self.registry.flag(name) != value {
            self.registry.set_flag(name, value);
        }
    }

    /// Adds an op to its registry, in place of any other of that name.
    #[doc(hidden)]
    pub fn define_op(&mut self, def: &'static super::schema::OpDef) {
        self.registry.replace_op(def);
    }

    /// Says that the context lives in a program of someone else's, which it must never end.
    ///
    /// `heartbeat` is then called often while scripts, passes and evaluations run. It may unwind to
    /// stop them, which leaves the IR readable but perhaps not valid.
    pub fn embed(&mut self, heartbeat: fn()) {
        self.heartbeat = Some(heartbeat);
    }

    #[inline]
    pub(crate) fn beat(&self) {
        if let Some(heartbeat) = self.heartbeat {
            heartbeat();
        }
    }

    /// Whether to accept ops, types and attributes of unknown dialects. They are refused by
    /// default.
    pub fn allow_unregistered_dialects(&mut self, allow: bool) {
        self.allows_unregistered = allow;
    }

    /// Whether unknown dialects are accepted.
    pub fn allows_unregistered_dialects(&self) -> bool {
        self.allows_unregistered
    }

    /// Reports a diagnostic without stopping.
    pub fn emit(&self, diagnostic: Diagnostic) {
        self.require_owner();
        self.diagnostics.borrow_mut().push(diagnostic);
    }

    /// Removes and returns what was emitted so far.
    pub fn take_diagnostics(&self) -> Vec<Diagnostic> {
        self.require_owner();
        self.diagnostics.take()
    }

    /// Runs `work`, and drops what it emits.
    pub(crate) fn silently<T>(&self, work: impl FnOnce() -> T) -> T {
        let earlier = self.diagnostics.take();
        let result = work();
        self.diagnostics.replace(earlier);
        result
    }

    /// The context's one value of type `T`, made on first use. Passes leave things for later ones
    /// in its cells.
    pub fn shared<T: Any + Default + Send>(&self) -> &T {
        self.require_owner();
        let key = TypeId::of::<T>();
        let value = self
            .shared
            .get(&key)
            .unwrap_or_else(|| self.shared.insert(key, Box::new(T::default())));
        value.downcast_ref().expect("it is stored under its own type")
    }

    /// Adds text to what the tool writes to its standard output before the IR.
    pub fn write_output(&self, text: &str) {
        self.require_owner();
        self.output.borrow_mut().push_str(text);
    }

    /// Removes and returns what was [written](Self::write_output) so far.
    pub fn take_output(&self) -> String {
        self.require_owner();
        self.output.take()
    }
}
