//! Keeps handles pointing at the right ops while a transform replaces them.

use std::iter::successors;

use smallvec::SmallVec;

use super::state::State;
use super::{Entity, Failure, FindPayloadReplacement, Reader};
use crate::interfaces::CastOpInterface;
use crate::ir::{Context, Location, Op, Value};
use crate::rewrite::conversion::UNREALIZED_CAST;
use crate::rewrite::{Edit, Listener};
use crate::{Diagnostic, Rewriter, Trait};

impl Rewriter<'_> {
    /// Makes the handles to `old` stand for `new`, whatever its name, and likewise for the results
    /// that both have. The IR does not change.
    pub fn redirect_handles(&mut self, old: impl Into<Op>, new: impl Into<Op>) {
        let (old, new) = (old.into(), new.into());
        let (cx, Some(state)) = self.split() else { return };
        state.handles.replace(old.into(), new.into());
        for (&old, &new) in old.results(cx).iter().zip(new.results(cx)) {
            state.handles.replace(old.into(), new.into());
        }
    }

    /// Makes changes in which handles follow an op to its replacement even if that has another
    /// name, as in a lowering.
    pub fn tracking_across_names<T>(&mut self, change: impl FnOnce(&mut Self) -> T) -> T {
        let set = |cx: &mut Self, new| {
            let state = cx.state_mut();
            state.is_some_and(|state| std::mem::replace(&mut state.tracks_across_names, new))
        };
        let before = set(self, true);
        let answer = change(self);
        set(self, before);
        answer
    }

    /// Makes changes that handles do not follow, as a pass does. A handle to anything that is
    /// erased becomes invalid.
    pub fn untracked<T>(&mut self, change: impl FnOnce(&mut Self) -> T) -> T {
        let before =
            self.state_mut().is_some_and(|state| std::mem::replace(&mut state.untracked, true));
        let answer = change(self);
        if let Some(state) = self.state_mut() {
            state.untracked = before;
        }
        answer
    }
}

impl Reader<'_> {
    /// The valid handles, of those that the running op can see, that hold an op or a value.
    pub fn handles_to(&mut self, entity: impl Into<Entity>) -> Vec<Value> {
        let Some(state) = self.state_mut() else { return Vec::new() };
        let mut holders: Vec<_> =
            state.handles.places(entity.into()).iter().map(|place| place.handle as usize).collect();
        holders.dedup();
        let visible = holders
            .into_iter()
            .filter(|&at| at >= state.first_visible())
            .map(|at| &state.handles.stack[at]);
        visible.filter(|handle| handle.invalid.is_none()).map(|handle| handle.value).collect()
    }
}

impl Listener for State {
    fn notify(&mut self, cx: &Context, edit: Edit) {
        match edit {
            // A tracked op that is erased needs nothing: reading a handle skips it.
            Edit::OpErasing(op) if self.untracked => self.invalidate_erased(cx, op),
            Edit::OpReplacing { op, values, by } if !self.untracked => {
                self.follow_replacement(cx, op, values, by)
            }
            _ => {}
        }
    }
}

impl State {
    fn follow_replacement(&mut self, cx: &Context, old: Op, values: &[Value], by: Option<Op>) {
        for (&result, &value) in old.results(cx).iter().zip(values) {
            self.handles.replace(result.into(), value.into());
        }
        let Some((handle, user)) = self.still_needed(cx, old) else { return };
        let Some(step) = self.steps.last_mut() else { return };
        let any_name = self.tracks_across_names;
        let has_same_name = |new: &Op| any_name || new.name_ident(cx) == old.name_ident(cx);
        let found = match by.filter(has_same_name) {
            Some(new) if values.is_empty() => Ok(new),
            _ => find_replacement(cx, old, values, any_name, step.plan.location),
        };
        let mut error = match found {
            Ok(new) => return self.handles.replace(old.into(), new.into()),
            Err(_) if !step.plan.reports_tracking_failures => return,
            Err(error) => error,
        };

        let number = step.tracking_failures;
        let why = "replacement is required because this handle must be updated";
        error = error.note(handle.location(cx), why);
        error = error.note(old.location(cx), format_args!("[{number}] replaced op"));
        for (index, value) in values.iter().enumerate() {
            let note = format_args!("[{number}] replacement value {index}");
            error = error.note(value.location(cx), note);
        }
        error = error.help(user.location(cx), "the handle is live because it is used here");
        let earlier = step.tracking_failure.take().unwrap_or_else(Failure::muted);
        step.tracking_failure = Some(earlier.and(Failure::silenceable(error)));
        step.tracking_failures += 1;
    }

    /// A handle to `op` with a use that has yet to run, unless the running step consumes `op`.
    fn still_needed(&mut self, cx: &Context, op: Op) -> Option<(Value, Op)> {
        let places = self.handles.places(op.into());
        let holders: SmallVec<[_; 4]> = places.iter().map(|place| place.handle as usize).collect();
        let step = self.steps.last().filter(|step| !holders.is_empty() && step.op.is_live(cx))?;
        let consumed = step.plan.consumed.iter().map(|&index| step.op.operands(cx)[index]);
        let mut consumed = consumed.filter_map(|handle| self.handles.position(handle));
        if consumed.any(|handle| holders.contains(&handle)) {
            return None;
        }
        holders.iter().find_map(|&handle| later_use(cx, self, handle, None))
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

/// The op behind `values` that has the name of `old` if that matters, or is a constant, looking
/// through casts.
fn find_replacement(
    cx: &Context,
    old: Op,
    values: &[Value],
    any_name: bool,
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
        // A lowering may well replace an op by a cast that is meant to stay.
        let is_cast =
            if any_name { op.name(cx) == UNREALIZED_CAST } else { op.is::<CastOpInterface>(cx) };
        if is_cast {
            values = op.operands(cx).to_vec();
            passed.push((op, "using output of 'CastOpInterface' op"));
        } else if any_name
            || op.name_ident(cx) == old.name_ident(cx)
            || op.has_trait(cx, Trait::ConstantLike)
        {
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
