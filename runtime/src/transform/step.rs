//! Runs one transform op: checks its operands, calls its body, and binds its results.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::glue::Body;
use super::state::Step;
use super::{
    AfterFailure, Delegate, Entity, Failure, HandleKind, Outcome, Payload, Reader,
    RepeatedHandlesHook, Results,
};
use crate::ir::schema::Subject;
use crate::ir::{Context, Location, Op};
use crate::{Rewriter, Trait};

/// What is worked out once for an op, however often it runs.
pub(super) struct Plan {
    pub location: Location,
    body: Option<Body>,
    /// The positions of the operands that it consumes.
    pub consumed: Vec<usize>,
    pub allows_repeats: bool,
    pub reports_tracking_failures: bool,
}

impl Plan {
    pub fn of(cx: &Context, op: Op) -> Self {
        let (effects, operands) = (op.own_effects(cx).unwrap_or_default(), op.operands(cx));
        Self {
            location: op.location(cx),
            body: op.replaced_body(cx).or_else(|| op.table(cx).copied()),
            consumed: (0..operands.len())
                .filter(|&index| effects.consumes(operands[index]))
                .collect(),
            allows_repeats: op
                .table::<RepeatedHandlesHook>(cx)
                .is_some_and(|hook| (hook.allows_repeated_handles)(op, cx)),
            reports_tracking_failures: op
                .has_trait(cx, Trait::ReportTrackingListenerFailuresOpTrait)
                && op.discardable_attr(cx, "transform.silence_tracking_failures").is_none(),
        }
    }
}

impl Reader<'_> {
    /// Runs one op of the block that was [entered](Self::in_block) last.
    pub fn run_op(&mut self, op: Op) -> Outcome {
        self.run_from(op, AfterFailure::Continue, |_, _| false).1
    }

    /// Calls `run` with `op` as the running op.
    #[inline]
    pub(super) fn in_step(
        &mut self,
        op: Op,
        run: impl FnOnce(&mut Self, &Plan) -> Outcome,
    ) -> Outcome {
        self.beat();
        self.running()?;
        let (cx, Some(state)) = self.split() else { return Ok(()) };
        let plan = Rc::clone(state.plans.entry(op).or_insert_with(|| Rc::new(Plan::of(cx, op))));
        if let Some(frame) = state.frames.last_mut() {
            frame.current = Some(op);
        }
        let depth = state.steps.len();
        state.steps.push(Step {
            op,
            plan: Rc::clone(&plan),
            tracking_failure: None,
            tracking_failures: 0,
        });
        let outcome = run(self, &plan);
        self.running()?.steps.truncate(depth);
        outcome
    }

    pub(super) fn step(&mut self, op: Op, plan: &Plan, after: AfterFailure) -> Outcome {
        self.check_and_invalidate(op, plan)?;
        let review = self
            .delegate()
            .and_then(|delegate| delegate.rehearse(&mut Rewriter::over(self.reborrow()), op));
        let (mut results, revision) = (Results::default(), self.revision);
        let outcome =
            self.check_consumed(op, plan).and_then(|()| self.call_body(op, plan, &mut results));
        if outcome.as_ref().is_err_and(Failure::is_hand_over) {
            if let Some(delegate) = self.delegate().filter(|_| revision == self.revision) {
                return self.run_delegated(delegate, &[op], after, &mut { op });
            }
            return outcome.map_err(|failure| self.not_handed_over(failure));
        }
        let outcome = self.finish(op, plan, outcome, results);
        if let Some(review) = review {
            review(&mut Rewriter::over(self.reborrow()), &outcome);
        }
        outcome
    }

    /// Adds what tracking has to say to the `outcome` of a body, and binds its `results`.
    #[inline]
    fn finish(
        &mut self,
        op: Op,
        plan: &Plan,
        mut outcome: Outcome,
        mut results: Results,
    ) -> Outcome {
        if let Some(tracking) =
            self.running()?.steps.last_mut().and_then(|step| step.tracking_failure.take())
        {
            outcome = Err(match outcome {
                Ok(()) => tracking,
                Err(failure) => failure
                    .note(plan.location, format_args!("tracking listener also failed: {tracking}")),
            });
        }
        if outcome.as_ref().is_err_and(|failure| !failure.is_silenceable()) {
            return outcome;
        }
        if !op.is_live(self) {
            return Err(self.definite("the transform op was erased while it ran"));
        }
        let count = op.results(self).len();
        if results.0.len() > count || (outcome.is_ok() && results.0.len() < count) {
            let (name, set) = (op.name(self), results.0.len());
            return Err(
                self.definite(format_args!("'{name}' has {count} results, but its body set {set}"))
            );
        }
        results.0.resize(count, Payload::default());
        for (index, payload) in results.0.into_iter().enumerate() {
            self.bind(op.results(self)[index], payload)?;
        }
        outcome
    }

    fn not_handed_over(&self, failure: Failure) -> Failure {
        let advice = match self.delegate() {
            Some(delegate) => Some(format!(
                "it cannot be handed to {}, since the body has changed the payload already",
                delegate.name()
            )),
            None => {
                let mut delegates = self.registry().items::<&'static dyn Delegate>();
                delegates.find_map(|delegate| delegate.how_to_enable()).map(str::to_owned)
            }
        };
        match advice {
            Some(advice) => failure.into_definite().help(Location::UNKNOWN, advice),
            None => failure.into_definite(),
        }
    }

    fn call_body(&mut self, op: Op, plan: &Plan, results: &mut Results) -> Outcome {
        let Some(Body(body)) = plan.body else {
            let reason = if op.has_trait(self, Trait::TransformOp) {
                "has no Rust body"
            } else {
                "is not a transform op"
            };
            return Err(op.error(self, reason).into());
        };
        let state = self.running()?;
        let before = (state.frames.len(), state.steps.len(), state.muted, state.untracked);
        let mut rewriter = Rewriter::over(self.reborrow());
        rewriter.set_location(plan.location);
        catch_unwind(AssertUnwindSafe(|| body(op, &mut rewriter, results))).unwrap_or_else(
            |panic| {
                let state = self.running()?;
                state.leave_frames(before.0);
                state.steps.truncate(before.1);
                (state.muted, state.untracked) = (before.2, before.3);
                state.tracks_across_names = false;

                Err(self.definite(format_args!(
                    "the body of this op panicked: {}",
                    crate::ir::diagnostic::panic_message(&*panic)
                )))
            },
        )
    }

    fn check_consumed(&self, op: Op, plan: &Plan) -> Outcome {
        for &index in &plan.consumed {
            let handle = op.operands(self)[index];
            let payload = self.payload(handle);
            if payload.kind() == HandleKind::Params {
                let ty = handle.ty(self).display(self);
                return Err(self
                    .definite(format_args!(
                        "unexpectedly consumed a value that is not a handle as operand #{index}"
                    ))
                    .note(
                        handle.location(self),
                        format_args!("value defined here with type '{ty}'"),
                    ));
            }
            if plan.allows_repeats {
                continue;
            }
            let mut seen = FxHashSet::default();
            let (location, what) =
                match payload.iter().find(|&entity| payload.len() > 1 && !seen.insert(entity)) {
                    Some(Entity::Op(op)) => (op.location(self), "op"),
                    Some(Entity::Value(value)) => (value.location(self), "value"),
                    _ => continue,
                };
            return Err(self
                .silenceable(format_args!(
                    "a handle passed as operand #{index} and consumed by this operation points \
                     to a payload entity more than once"
                ))
                .note(location, format_args!("repeated target {what}")));
        }
        Ok(())
    }
}
