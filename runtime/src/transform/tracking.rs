//! Keeps handles pointing at the right ops while a transform replaces them.

use std::iter::successors;

use smallvec::SmallVec;

use super::state::State;
use super::{Entity, Failure, FindPayloadReplacement, Reader};
use crate::interfaces::CastOpInterface;
use crate::ir::{Context, Location, Op, Value};
use crate::{Diagnostic, Rewriter, Trait};

impl Rewriter<'_> {
    /// Makes the handles to `old` stand for `new`, whatever its name, and likewise for the results
    /// that both have. The IR does not change.
    pub fn redirect_handles(&mut self, old: impl Into<Op>, new: impl Into<Op>) {
        let (old, new) = (old.into(), new.into());
        let (cx, Some(state)) = (&*self.reader.cx, &mut self.reader.state) else { return };
        state.handles.replace(old.into(), new.into());
        for (&old, &new) in old.results(cx).iter().zip(new.results(cx)) {
            state.handles.replace(old.into(), new.into());
        }
    }

    /// Makes changes that handles do not follow, as a pass does. A handle to anything that is
    /// erased becomes invalid.
    pub fn untracked<T>(&mut self, change: impl FnOnce(&mut Self) -> T) -> T {
        let before = self
            .reader
            .state
            .as_mut()
            .is_some_and(|state| std::mem::replace(&mut state.untracked, true));
        let answer = change(self);
        if let Some(state) = &mut self.reader.state {
            state.untracked = before;
        }
        answer
    }
}

impl Reader<'_> {
    /// The valid handles, of those that the running op can see, that hold an op or a value.
    pub fn handles_to(&mut self, entity: impl Into<Entity>) -> Vec<Value> {
        let Some(state) = &mut self.state else { return Vec::new() };
        let mut holders: Vec<_> =
            state.handles.places(entity.into()).iter().map(|place| place.handle as usize).collect();
        holders.dedup();
        let visible = holders
            .into_iter()
            .filter(|&at| at >= state.first_visible())
            .map(|at| &state.handles.stack[at]);
        visible.filter(|handle| handle.invalid.is_none()).map(|handle| handle.value).collect()
    }

    pub(crate) fn op_erased(&mut self, op: Op) {
        if self.state.as_ref().is_some_and(|state| state.untracked) {
            self.invalidate_erased(op);
        }
    }

    pub(crate) fn op_replaced(&mut self, old: Op, values: &[Value], new: Option<Op>) {
        let (cx, Some(state)) =
            (&*self.cx, self.state.as_deref_mut().filter(|state| !state.untracked))
        else {
            return;
        };
        for (&result, &value) in old.results(cx).iter().zip(values) {
            state.handles.replace(result.into(), value.into());
        }
        let holders: SmallVec<[_; 4]> =
            state.handles.places(old.into()).iter().map(|place| place.handle as usize).collect();
        let Some(step) =
            state.steps.last().filter(|step| !holders.is_empty() && step.op.is_live(cx))
        else {
            return;
        };
        let consumed = step
            .plan
            .consumed
            .iter()
            .filter_map(|&index| state.handles.position(step.op.operands(cx)[index]));
        if consumed.into_iter().any(|handle| holders.contains(&handle)) {
            return;
        }
        let Some((handle, user)) =
            holders.iter().find_map(|&handle| later_use(cx, state, handle, None))
        else {
            return;
        };
        let found =
            match new.filter(|new| values.is_empty() && new.name_ident(cx) == old.name_ident(cx)) {
                Some(new) => Ok(new),
                None => find_replacement(cx, old, values, step.plan.location),
            };
        match found {
            Ok(new) => state.handles.replace(old.into(), new.into()),
            Err(error) => {
                let Some(step) =
                    state.steps.last_mut().filter(|step| step.plan.reports_tracking_failures)
                else {
                    return;
                };
                let error = error.note(
                    handle.location(cx),
                    "replacement is required because this handle must be updated",
                );
                let mut error = error.note(
                    old.location(cx),
                    format_args!("[{}] replaced op", step.tracking_failures),
                );
                for (index, value) in values.iter().enumerate() {
                    error = error.note(
                        value.location(cx),
                        format_args!("[{}] replacement value {index}", step.tracking_failures),
                    );
                }
                let failure = Failure::silenceable(
                    error.help(user.location(cx), "the handle is live because it is used here"),
                );
                step.tracking_failure =
                    Some(step.tracking_failure.take().unwrap_or_else(Failure::muted).and(failure));
                step.tracking_failures += 1;
            }
        }
    }
}

/// A handle, and a use of it that has yet to run. `last` stands in for the running op of its block.
pub(super) fn later_use(
    cx: &Context,
    state: &State,
    handle: usize,
    last: Option<Op>,
) -> Option<(Value, Op)> {
    let value = Some(state.handles.stack[handle].value).filter(|value| value.is_live(cx))?;
    let frame = state.frames.iter().rfind(|frame| frame.first_handle <= handle)?;
    let last = last.filter(|last| last.parent_block(cx) == Some(frame.block));
    let current = last.or(frame.current).filter(|op| op.is_live(cx))?;
    value
        .users(cx)
        .find(|&user| user != current && !happens_before(cx, user, current))
        .map(|user| (value, user))
}

fn happens_before(cx: &Context, first: Op, second: Op) -> bool {
    successors(Some(first), |op| op.parent_op(cx))
        .find_map(|op| Some(op.is_before(cx, op.parent_block(cx)?.ancestor_of(cx, second)?)))
        .unwrap_or(false)
}

/// The op behind `values` that has the name of `old`, or is a constant, looking through casts.
fn find_replacement(
    cx: &Context,
    old: Op,
    values: &[Value],
    transform: Location,
) -> Result<Op, Diagnostic> {
    let message =
        "tracking listener failed to find replacement op during application of this transform op";
    let (mut values, mut passed) = (values.to_vec(), Vec::new());
    let reason = loop {
        let mut definers = values.iter().map(|value| value.defining_op(cx));
        let first = definers.next().flatten();
        let Some(op) = first.filter(|&op| {
            definers.all(|other| other == first) && !passed.iter().any(|&(seen, _)| seen == op)
        }) else {
            break "replacement values belong to different ops";
        };
        if op.is::<CastOpInterface>(cx) {
            values = op.operands(cx).to_vec();
            passed.push((op, "using output of 'CastOpInterface' op"));
        } else if op.name_ident(cx) == old.name_ident(cx) || op.has_trait(cx, Trait::ConstantLike) {
            return Ok(op);
        } else if let Some(through) = op.cast::<FindPayloadReplacement>(cx) {
            values = through.next_operands(cx);
            passed.push((op, "using operands provided by 'FindPayloadReplacementOpInterface'"));
        } else {
            values.clear();
        }
        if values.is_empty() {
            break "ran out of suitable replacement values";
        }
    };
    let error = Diagnostic::error(transform, message);
    Err(passed
        .into_iter()
        .fold(error, |error, (op, how)| error.note(op.location(cx), how))
        .note_here(reason))
}
