//! Starts a script, and runs its blocks.

use std::any::{Any, TypeId};

use super::state::{Frame, State};
use super::trace::{Trace, traced};
use super::{AfterFailure, Event};
use super::{
    HandleKind, Outcome, Payload, Reader, TransformHandleType, TransformParamType,
    TransformValueHandleType,
};
use crate::ir::{Block, Context, Op, Value};
use crate::{Diagnostic, Rewriter, Trait};

/// How deep blocks may nest while a script runs, through regions and calls together.
const MAX_DEPTH: usize = 2000;

/// Applies a transform op to a payload.
#[derive(Default)]
pub struct Interpreter {
    state: State,
}

impl Interpreter {
    /// An interpreter with no extra arguments and no extensions.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds what the script's next argument after the root stands for.
    pub fn argument(&mut self, payload: impl Into<Payload>) -> &mut Self {
        self.state.top_level.push(payload.into());
        self
    }

    /// Stores a value that ops find with [`Reader::extension`].
    pub fn add_extension<T: Any>(&mut self, extension: T) -> &mut Self {
        self.state.extensions.insert(TypeId::of::<T>(), Box::new(extension));
        self
    }

    /// Has `observer` called for each [`Event`], as `--trace` does. Every failure then has its
    /// message.
    pub fn observe(&mut self, observer: impl FnMut(&Reader, Event) + 'static) -> &mut Self {
        self.state.observers.push(Box::new(observer));
        self
    }

    /// The value of type `T` that was stored before or during a run.
    pub fn extension<T: Any>(&self) -> Option<&T> {
        self.state.extensions.get(&TypeId::of::<T>())?.downcast_ref()
    }

    /// Runs `script`, a verified sequence or named sequence, on `root`. Remarks go to the
    /// [`Context`].
    pub fn run(&mut self, cx: &mut Rewriter, script: Op, root: Op) -> Outcome {
        traced(cx, |cx| self.run_traced(cx, script, root))
    }

    fn run_traced(&mut self, cx: &mut Rewriter, script: Op, root: Op) -> Outcome {
        let observers = self.state.observers.len();
        if let Some(trace) = cx.listener::<Trace>().cloned() {
            self.observe(move |cx, event| trace.observe(cx, event));
        }
        let state = &mut self.state;
        state.delegate = cx.registry().delegate();
        state.check = cx.shared::<super::StepCheck>().0.get();
        state.top_level.insert(0, root.into());
        let outcome = Reader { script: Some(state), ..cx.reborrow() }.run_op(script);
        state.top_level.remove(0);
        state.handles.truncate(0);
        state.plans.clear();
        state.observers.truncate(observers);
        state.symbols = crate::SymbolTables::new();
        outcome
    }
}

/// What a block does when one of its ops fails silenceably.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FailureMode {
    /// It stops, and fails in the same way.
    Propagate,
    /// It goes on with the next op.
    Suppress,
}

impl Reader<'_> {
    /// Runs a block of transform ops with its arguments bound to `arguments`, and returns what it
    /// yields.
    pub fn run_block(
        &mut self,
        block: Block,
        arguments: impl IntoIterator<Item = Payload>,
        mode: FailureMode,
    ) -> Outcome<Vec<Payload>> {
        self.in_block(block, arguments, |cx| {
            let mut next = block.first_op(cx);
            while let Some(op) = next {
                if op.next(cx).is_none() && op.has_trait(cx, Trait::IsTerminator) {
                    return cx.yielded(op);
                }
                let mut last = op;
                let mut run = |cx: &mut Self, after| {
                    let outcome;
                    (last, outcome) = cx.run_from(op, after, |_, _| true);
                    outcome
                };
                match mode {
                    FailureMode::Propagate => run(cx, AfterFailure::Stop)?,
                    FailureMode::Suppress => drop(cx.attempt(|cx| run(cx, AfterFailure::Ignore))?),
                }
                next = last.next(cx);
            }
            Ok(Vec::new())
        })
    }

    /// Runs `body`, and turns a silenceable failure into `None`. Its message is never formatted.
    pub fn attempt<T>(&mut self, body: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<Option<T>> {
        let is_observed = self.is_observed();
        match self.with_muted(!is_observed, body) {
            Err(failure) if failure.is_silenceable() => {
                if is_observed {
                    self.tell(Event::Suppressed(&failure));
                }
                Ok(None)
            }
            outcome => outcome.map(Some),
        }
    }

    /// Runs `body` so that its silenceable failures keep their messages, also inside an
    /// [`attempt`](Self::attempt). It is for an op that reads such a message, or makes the failure
    /// definite.
    pub fn with_messages<T>(&mut self, body: impl FnOnce(&mut Self) -> T) -> T {
        self.with_muted(false, body)
    }

    fn with_muted<T>(&mut self, muted: bool, body: impl FnOnce(&mut Self) -> T) -> T {
        let before =
            self.state_mut().is_some_and(|state| std::mem::replace(&mut state.muted, muted));
        let answer = body(self);
        if let Some(state) = self.state_mut() {
            state.muted = before;
        }
        answer
    }

    /// Binds the arguments of `block` and calls `body`, which may [run its ops](Self::run_op) one
    /// by one. The handles of the block are forgotten afterwards.
    pub fn in_block<T>(
        &mut self,
        block: Block,
        arguments: impl IntoIterator<Item = Payload>,
        body: impl FnOnce(&mut Self) -> Outcome<T>,
    ) -> Outcome<T> {
        let depth = self.enter(block)?;
        let outcome = self
            .bind_arguments(block, &mut arguments.into_iter())
            .and_then(|()| stacker::maybe_grow(256 << 10, 4 << 20, || body(self)));
        self.running()?.leave_frames(depth);
        outcome
    }

    pub(super) fn running(&mut self) -> Outcome<&mut State> {
        let outside =
            || Diagnostic::error(crate::Location::UNKNOWN, "no transform script is running").into();
        self.state_mut().ok_or_else(outside)
    }

    fn enter(&mut self, block: Block) -> Outcome<usize> {
        let owner = block.parent_op(self);
        let isolated = owner.is_some_and(|op| op.has_trait(self, Trait::IsIsolatedFromAbove));
        let state = self.running()?;
        let depth = state.frames.len();
        if isolated && state.frames.iter().any(|frame| frame.block == block) {
            let callee = owner.map(|op| op.location(self)).unwrap_or_default();
            return Err(self
                .definite("recursion not allowed in named sequences")
                .note(callee, "this is already running"));
        }
        if depth == MAX_DEPTH {
            return Err(self
                .definite(format_args!("the script is nested more than {MAX_DEPTH} levels deep")));
        }
        let first_handle = state.handles.stack.len();
        let first_visible = if isolated { first_handle } else { state.first_visible() };
        state.frames.push(Frame { block, first_handle, first_visible, current: None });
        Ok(depth)
    }

    fn bind_arguments(
        &mut self,
        block: Block,
        payloads: &mut dyn Iterator<Item = Payload>,
    ) -> Outcome {
        for index in 0..block.arguments(self).len() {
            let missing =
                || self.definite(format_args!("nothing was provided for block argument #{index}"));
            let payload = payloads.next().ok_or_else(missing)?;
            self.bind(block.arguments(self)[index], payload)?;
        }
        Ok(())
    }

    /// Makes `handle` stand for `payload`, if its type allows that.
    pub(super) fn bind(&mut self, handle: Value, mut payload: Payload) -> Outcome {
        payload.retain_live(self);
        let payload =
            check_payload(self, handle, payload).map_err(super::Failure::into_definite)?;
        self.running()?.handles.push(handle, payload);
        Ok(())
    }

    /// What the operands of a terminator stand for.
    pub fn yielded(&self, terminator: Op) -> Outcome<Vec<Payload>> {
        let payload_of =
            |&handle: &Value| self.check_yielded(terminator, handle).map(|()| self.payload(handle));
        terminator.operands(self).iter().map(payload_of).collect()
    }
}

fn check_payload(cx: &Context, handle: Value, payload: Payload) -> Outcome<Payload> {
    let (ty, location) = (handle.ty(cx), handle.location(cx));
    let checked = match &payload {
        Payload::Ops(ops) => {
            ty.cast::<TransformHandleType>(cx).map(|ty| ty.check_payload(cx, location, ops))
        }
        Payload::Values(values) => {
            ty.cast::<TransformValueHandleType>(cx).map(|ty| ty.check_payload(cx, location, values))
        }
        Payload::Params(params) => {
            ty.cast::<TransformParamType>(cx).map(|ty| ty.check_payload(cx, location, params))
        }
    };
    let wrong = match checked {
        Some(checked) => return checked.map(|()| payload),
        None => match HandleKind::of(cx, ty) {
            // Only the delegate knows the type, and checks the handle whenever it gets it.
            None if ty.is_opaque(cx) && cx.registry().delegate().is_some() => return Ok(payload),
            Some(kind) if payload.is_empty() => {
                return check_payload(cx, handle, Payload::empty(kind));
            }
            Some(HandleKind::Ops) => "wrong kind of value provided for top-level operation handle",
            Some(HandleKind::Values) => {
                "wrong kind of value provided for the top-level value handle"
            }
            Some(HandleKind::Params) => "wrong kind of value provided for top-level parameter",
            None => "the type of this value is not a registered handle or param type",
        },
    };
    Err(Diagnostic::error(location, wrong).into())
}
