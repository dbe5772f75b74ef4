//! What the body of a transform op can ask.

use std::any::{Any, TypeId};
use std::fmt::Display;

use super::state::State;
use super::{Failure, Payload, Reader};
use crate::Diagnostic;
use crate::ir::{Attr, Context, Location, Op, SymbolTables, Value};

impl Reader<'_> {
    /// What the interpreter keeps, if a script is running.
    #[inline]
    pub(super) fn state(&self) -> Option<&State> {
        (self.script.as_deref()? as &dyn Any).downcast_ref()
    }

    #[inline]
    pub(super) fn state_mut(&mut self) -> Option<&mut State> {
        self.split().1
    }

    /// The IR to read, beside the state to change.
    #[inline]
    pub(super) fn split(&mut self) -> (&Context, Option<&mut State>) {
        let script = self.script.as_deref_mut();
        (self.cx, script.and_then(|script| (script as &mut dyn Any).downcast_mut()))
    }

    pub(super) fn stored(&self, handle: Value) -> Option<&Payload> {
        Some(&self.state()?.handles.get(handle)?.payload)
    }

    pub(super) fn live_ops(&self, handle: Value) -> impl Iterator<Item = Op> {
        let ops = if let Some(Payload::Ops(ops)) = self.stored(handle) { &ops[..] } else { &[] };
        ops.iter().copied().filter(|op| op.is_live(self))
    }

    /// The ops that an op handle stands for.
    pub fn ops(&self, handle: Value) -> Vec<Op> {
        self.live_ops(handle).collect()
    }

    /// The values that a value handle stands for.
    pub fn values(&self, handle: Value) -> Vec<Value> {
        if let Payload::Values(values) = self.payload(handle) { values } else { Vec::new() }
    }

    /// The attributes that a param stands for.
    pub fn params(&self, param: Value) -> Vec<Attr> {
        if let Payload::Params(params) = self.payload(param) { params } else { Vec::new() }
    }

    /// What a handle of any kind stands for.
    pub fn payload(&self, handle: Value) -> Payload {
        let mut payload = self.stored(handle).cloned().unwrap_or_default();
        payload.retain_live(self);
        payload
    }

    /// What the script was started on: the payload root, and then the extra arguments.
    pub fn top_level_arguments(&self) -> Vec<Payload> {
        let mut arguments = self.state().map(|state| state.top_level.clone()).unwrap_or_default();
        arguments.iter_mut().for_each(|payload| payload.retain_live(self));
        arguments
    }

    /// The op that the script was started on, unless it was erased.
    pub fn payload_root(&self) -> Option<Op> {
        let Payload::Ops(ops) = self.state()?.top_level.first()? else { return None };
        ops.first().copied().filter(|op| op.is_live(self))
    }

    /// The location of the running transform op.
    pub fn here(&self) -> Location {
        let running = self.state().and_then(|state| state.steps.last());
        running.map_or(Location::UNKNOWN, |step| step.plan.location)
    }

    /// A silenceable failure of the running op.
    ///
    /// The message and its notes are formatted only if they may be shown, so pass `format_args!`
    /// and not `format!`.
    pub fn silenceable(&self, message: impl Display) -> Failure {
        self.silenceable_at(self.here(), message)
    }

    /// As [`silenceable`](Self::silenceable), at another location.
    pub fn silenceable_at(&self, location: Location, message: impl Display) -> Failure {
        if self.state().is_some_and(|state| state.muted) {
            return Failure::muted();
        }
        Failure::silenceable(Diagnostic::error(location, message))
    }

    /// A definite failure of the running op.
    pub fn definite(&self, message: impl Display) -> Failure {
        Failure::definite(Diagnostic::error(self.here(), message))
    }

    /// Gives up on a `case` that the body does not cover, so that the [`Delegate`](super::Delegate)
    /// runs the op if there is one. Otherwise this is a definite failure. The body must not have
    /// changed anything yet.
    pub fn hand_over(&self, case: impl Display) -> Failure {
        Failure::hand_over(Diagnostic::error(
            self.here(),
            format_args!("the Rust body of this op does not cover {case}"),
        ))
    }

    /// The op that a symbol reference of the script means at `from`. Repeated lookups are quick.
    pub fn lookup_symbol(&mut self, from: impl Into<Op>, reference: Attr) -> Option<Op> {
        let (from, (cx, state)) = (from.into(), self.split());
        let Some(state) = state else { return from.lookup_symbol(cx, reference) };
        state.symbols.lookup(cx, from, reference).filter(|op| op.is_live(cx)).or_else(|| {
            state.symbols = SymbolTables::new();
            state.symbols.lookup(cx, from, reference)
        })
    }

    /// The value of type `T` that an earlier op of the script stored.
    pub fn extension<T: Any>(&self) -> Option<&T> {
        self.state()?.extensions.get(&TypeId::of::<T>())?.downcast_ref()
    }

    /// As [`extension`](Self::extension), to change it.
    pub fn extension_mut<T: Any>(&mut self) -> Option<&mut T> {
        self.state_mut()?.extensions.get_mut(&TypeId::of::<T>())?.downcast_mut()
    }

    /// Stores a value for later ops of the script, and returns the one of its type that it
    /// replaces.
    pub fn add_extension<T: Any>(&mut self, extension: T) -> Option<T> {
        let old = self.state_mut()?.extensions.insert(TypeId::of::<T>(), Box::new(extension))?;
        old.downcast().ok().map(|old| *old)
    }

    /// Removes the stored value of type `T`.
    pub fn remove_extension<T: Any>(&mut self) -> Option<T> {
        self.state_mut()?.extensions.remove(&TypeId::of::<T>())?.downcast().ok().map(|old| *old)
    }
}
