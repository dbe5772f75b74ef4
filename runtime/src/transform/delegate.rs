//! Hands the ops that have no Rust body to something else that can run them.

use rustc_hash::FxHashSet;

use super::invalidation::Invalidation;
use super::step::Plan;
use super::tracking::later_use;
use super::{HandleKind, Outcome, Payload, Reader, Runner};
use crate::ir::{Context, Op, Value};
use crate::{Diagnostic, Registry, Rewriter, Trait};

/// Runs transform ops elsewhere. Add one as
/// `registry.add_item::<&'static dyn Delegate>(&MyDelegate)`.
///
/// It gets each run of consecutive ops that it [takes](Self::takes), and each op whose body
/// [hands over](Reader::hand_over). The first delegate that is available is used.
pub trait Delegate: Sync {
    /// What messages and traces call it.
    fn name(&self) -> &'static str {
        "the delegate"
    }

    /// What to tell a user who needs it while it is not available.
    fn how_to_enable(&self) -> Option<&'static str> {
        None
    }

    /// Whether it may be used.
    fn is_available(&self, registry: &Registry) -> bool;

    /// Whether it runs `op` in place of any Rust body. Operands that earlier ops of the run produce
    /// are still empty.
    fn takes(&self, cx: &Reader, op: Op) -> bool;

    /// Runs `ops` until one fails, and gives the last one that ran.
    ///
    /// The operands that come from outside the run are valid, and what the first op consumes has
    /// been invalidated. The delegate [sets](Rewriter::set_handle) or
    /// [invalidates](Rewriter::invalidate_handle) each result that is used later, and each of the
    /// [live handles](Reader::live_handles).
    fn run(&self, cx: &mut Rewriter, ops: &[Op], after: AfterFailure) -> (Op, Outcome);

    /// Is called before the Rust body of `op`, and must leave the payload and the handles as they
    /// are. A delegate that checks bodies against its own tries the op on a copy here.
    fn rehearse(&self, _cx: &mut Rewriter, _op: Op) -> Option<Review> {
        None
    }
}

/// What a [rehearsal](Delegate::rehearse) does once the body has run and its results are bound. It
/// is not called if the body hands over.
pub type Review = Box<dyn FnOnce(&mut Rewriter, &Outcome)>;

/// What the caller of [`Reader::run_from`] does after a silenceable failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AfterFailure {
    /// It leaves the block, so the block's handles need not be set.
    Stop,
    /// It goes on with the next op.
    Continue,
    /// It goes on, and need not hear of the failure.
    Ignore,
}

/// A valid op or value handle that the script will use again.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LiveHandle {
    /// The handle.
    pub value: Value,
    /// What it stands for.
    pub payload: Payload,
    /// Whether it belongs to a caller. Such a handle follows changes, but consumption does not
    /// invalidate it.
    pub is_callers: bool,
}

impl Registry {
    /// The [`Delegate`] that scripts use.
    pub fn delegate(&self) -> Option<&'static dyn Delegate> {
        self.items::<&'static dyn Delegate>().copied().find(|delegate| delegate.is_available(self))
    }
}

impl Reader<'_> {
    /// Whether [`hand_over`](Self::hand_over) gets the op run. A body that can make do asks this
    /// first.
    pub fn can_hand_over(&self) -> bool {
        self.delegate().is_some()
    }

    /// Whether anybody may read the message of a silenceable failure.
    pub fn needs_messages(&self) -> bool {
        self.state().is_none_or(|state| !state.muted)
    }

    /// The op that the script started with.
    pub fn entry_point(&self) -> Option<Op> {
        Some(self.state()?.steps.first()?.op)
    }

    /// As [`run_op`](Self::run_op), but if `op` goes to the [`Delegate`], so do the ops after it
    /// that the delegate takes and `may_join` accepts. Gives the last op that ran.
    #[inline]
    pub fn run_from(
        &mut self,
        op: Op,
        after: AfterFailure,
        may_join: fn(&Context, Op) -> bool,
    ) -> (Op, Outcome) {
        let mut last = op;
        let outcome = self.in_step(op, |cx, plan| {
            let takes = |delegate: &&dyn Delegate| delegate.takes(cx, op) && !cx.must_explain(op);
            match cx.delegate().filter(takes) {
                None => cx.observed(&[op], Runner::Rust, |cx| cx.step(op, plan, after)),
                Some(delegate) => {
                    cx.check_and_invalidate(op, plan)?;
                    let is_checked = cx.state().is_some_and(|state| state.check.is_some());
                    let joins =
                        |next| !is_checked && may_join(cx, next) && delegate.takes(cx, next);
                    let ops = cx.gather(op, joins);
                    cx.run_delegated(delegate, &ops, after, &mut last)
                }
            }
        });
        (last, outcome)
    }

    /// The handles that are used after `last`, an op of the running block, oldest first.
    pub fn live_handles(&self, last: Op) -> Vec<LiveHandle> {
        let Some(state) = self.state() else { return Vec::new() };
        let live = state.handles.stack.iter().enumerate().filter(|&(position, handle)| {
            handle.invalid.is_none()
                && handle.payload.kind() != HandleKind::Params
                && later_use(self, state, position, Some(last)).is_some()
        });
        live.map(|(position, handle)| LiveHandle {
            value: handle.value,
            payload: self.payload(handle.value),
            is_callers: position < state.first_visible(),
        })
        .collect()
    }

    pub(super) fn delegate(&self) -> Option<&'static dyn Delegate> {
        self.state()?.delegate
    }

    fn is_invalid(&self, handle: Value) -> bool {
        let handle = self.state().and_then(|state| state.handles.get(handle));
        handle.is_some_and(|handle| handle.invalid.is_some())
    }

    /// Whether `op` can run here, and its regions use an invalid handle.
    fn must_explain(&self, op: Op) -> bool {
        let mut operands = op.walk(self).skip(1).flat_map(|inner| inner.operands(self));
        !op.might_have_trait(self, Trait::RunsUpstream)
            && operands.any(|&operand| self.is_invalid(operand))
    }

    /// A run ends before an op that uses an invalid handle, so that the interpreter explains why.
    fn gather(&self, first: Op, joins: impl Fn(Op) -> bool) -> Vec<Op> {
        let (mut ops, mut consumed, mut last) = (vec![first], FxHashSet::default(), first);
        while let Some(op) =
            last.next(self).filter(|&op| !op.has_trait(self, Trait::IsTerminator) && joins(op))
        {
            consumed.extend(
                Plan::of(self, last).consumed.into_iter().map(|index| last.operands(self)[index]),
            );
            let mut operands = op.walk(self).flat_map(|inner| inner.operands(self));
            if operands.any(|operand| consumed.contains(operand) || self.is_invalid(*operand)) {
                break;
            }
            ops.push(op);
            last = op;
        }
        ops
    }

    pub(super) fn run_delegated(
        &mut self,
        delegate: &dyn Delegate,
        ops: &[Op],
        after: AfterFailure,
        last: &mut Op,
    ) -> Outcome {
        let after = if after == AfterFailure::Ignore && self.is_observed() {
            AfterFailure::Continue
        } else {
            after
        };
        self.observed(ops, Runner::Upstream, |cx| {
            let outcome;
            (*last, outcome) = delegate.run(&mut Rewriter::over(cx.reborrow()), ops, after);
            outcome
        })
    }
}

impl Rewriter<'_> {
    /// For a [`Delegate`]: makes a live handle stand for `payload`, or binds a result if its type
    /// allows that.
    pub fn set_handle(&mut self, handle: Value, payload: Payload) -> Outcome {
        let handles = &mut self.running()?.handles;
        match handles.position(handle) {
            Some(position) => handles.set(position, payload),
            None => self.bind(handle, payload)?,
        }
        Ok(())
    }

    /// For a [`Delegate`]: makes a use of a live handle or of a result fail, with the message and
    /// notes of `why`.
    pub fn invalidate_handle(&mut self, handle: Value, why: Diagnostic) {
        let Some(state) = self.state_mut() else { return };
        let known = state.handles.position(handle);
        let position = known.unwrap_or_else(|| {
            state.handles.push(handle, Payload::default());
            state.handles.stack.len() - 1
        });
        state.handles.stack[position].invalid =
            Some(Box::new(Invalidation::reported(why, known.is_none())));
    }
}
