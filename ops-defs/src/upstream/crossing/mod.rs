//! Runs some consecutive transform ops in `mlir-opt`.
//!
//! That takes one call, unless something must be learnt first: the message of a silenceable
//! failure, that a handle which is used later was invalidated, or that a result is very large or
//! holds an op twice.

pub mod compare;
mod script;

use std::collections::HashSet;

use odsgen_runtime::prelude::*;
use odsgen_runtime::transform::{AfterFailure, HandleKind, LiveHandle};

use self::script::Mode;
use super::diagnostics;
use super::exports::{self, Export, Origin, Payloads, Shortfall, Transcript};
use super::glue::Import;
use super::merge::{ReturnedIr, SentIr};
use super::tool::{self, ANY_DIALECT, GENERIC, Reply, Request, ToolError, UNVERIFIED};
use super::{portable, routing};

/// Ops that erase payload without telling upstream's interpreter. A caller's handle would dangle,
/// so it is not sent.
const UNTRACKED: [&str; 2] =
    ["transform.apply_registered_pass", "transform.bufferization.one_shot_bufferize"];

/// Ops whose result may depend on the locations of the payload.
const READ_LOCATIONS: [&str; 2] =
    ["transform.apply_registered_pass", "transform.apply_conversion_patterns"];

/// Marks an op that was added so that a block argument can be named.
const HELPER_USE: &str = "odsgen.use";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Run,
    /// To run one op on one of its targets.
    RunOn(Op),
    /// To see what one op would do. All its results are fetched, and all its patterns sent.
    Rehearse,
}

/// Runs `ops`, and gives the last one that ran.
pub fn run(cx: &mut Rewriter, ops: &[Op], after: AfterFailure) -> (Op, Outcome) {
    let mode = if after == AfterFailure::Ignore { Mode::RunAll } else { Mode::StopAtFailure };
    let outcome = cross(cx, ops, Purpose::Run, |cx, crossing| {
        let answer = crossing.ask(cx, mode)?;
        let Some(failed) = answer.transcript.step.filter(|&step| step < ops.len()) else {
            return Ok((Some(answer), None));
        };
        let failure = crossing.explain(cx, &answer.transcript);
        if failure.is_silenceable() && after == AfterFailure::Stop {
            return Ok((Some(answer), Some((failed, failure))));
        }
        cx.erase_op(answer.returned.top);
        Ok((None, Some((failed, failure))))
    });
    match outcome {
        Ok(None) => (ops[ops.len() - 1], Ok(())),
        // The results so far were lost with the block that stopped, so they are fetched by running
        // past the failure.
        Ok(Some((failed, failure))) if failure.is_silenceable() && after != AfterFailure::Stop => {
            (ops[failed], run(cx, &ops[..=failed], AfterFailure::Ignore).1.and(Err(failure)))
        }
        Ok(Some((failed, failure))) => (ops[failed], Err(failure)),
        Err(failure) => (ops[0], Err(failure)),
    }
}

/// Runs upstream's part of the list of the running `apply_patterns`, on one of its targets.
pub fn apply_patterns(cx: &mut Rewriter, op: Op, target: Op) -> Outcome {
    let failure = cross(cx, &[op], Purpose::RunOn(target), |cx, crossing| {
        let answer = crossing.ask(cx, Mode::StopAtFailure)?;
        let failure =
            (answer.transcript.step == Some(0)).then(|| crossing.explain(cx, &answer.transcript));
        Ok((Some(answer), failure))
    })?;
    failure.map_or(Ok(()), Err)
}

/// Packs what `ops` need, lets `talk` call `mlir-opt`, and applies the answer that it settles on.
fn cross<T>(
    cx: &mut Rewriter,
    ops: &[Op],
    purpose: Purpose,
    talk: impl FnOnce(&mut Rewriter, &mut Crossing) -> Outcome<(Option<Answer>, T)>,
) -> Outcome<T> {
    let mut operands: Vec<_> =
        outer_operands(cx, ops).into_iter().map(|value| (value, cx.payload(value))).collect();
    if let Purpose::RunOn(target) = purpose {
        operands[0].1 = target.into();
    }
    let mut live = cx.live_handles(ops[ops.len() - 1]);
    let callees = routing::callees(cx, ops);
    let all_ops: Vec<_> = ops.iter().chain(&callees).flat_map(|op| op.walk(cx)).collect();
    let is_untracked = all_ops.iter().any(|op| UNTRACKED.contains(&op.name(cx)));
    let mut roots = top_levels(cx, operands.iter().map(|(_, payload)| payload));
    live.retain(|handle| {
        !(handle.is_callers && is_untracked)
            && top_levels(cx, [&handle.payload]).iter().any(|op| roots.contains(op))
    });
    roots = top_levels(
        cx,
        operands.iter().map(|(_, payload)| payload).chain(live.iter().map(|live| &live.payload)),
    );
    // A pass may read locations, but a value is only found again by its place.
    let may_be_values = |value: &Value| {
        HandleKind::of(cx, value.ty(cx)).is_none_or(|kind| kind == HandleKind::Values)
    };
    let handles = ops.iter().flat_map(|op| op.results(cx));
    let keeps_locations = all_ops.iter().any(|op| READ_LOCATIONS.contains(&op.name(cx)))
        && !handles.chain(live.iter().map(|live| &live.value)).any(may_be_values);
    let sent = SentIr::for_script(cx, roots, keeps_locations);
    let mut crossing = Crossing {
        ops,
        callees,
        purpose,
        sent,
        text: String::new(),
        operands: Vec::new(),
        exports: Vec::new(),
        places: 64,
    };
    let talked = crossing.prepare(cx, operands, live).and_then(|()| talk(cx, &mut crossing));
    match talked {
        Ok((Some(answer), rest)) => crossing.apply(cx, answer).map(|()| rest),
        other => {
            crossing.sent.discard(cx);
            other.map(|(_, rest)| rest)
        }
    }
}

/// The handles that `ops` use and do not define, each once.
fn outer_operands(cx: &Context, ops: &[Op]) -> Vec<Value> {
    let inside: HashSet<_> = ops.iter().flat_map(|op| op.walk(cx)).collect();
    let mut seen = HashSet::new();
    let is_outer = |value: &Value| {
        let definer = value.defining_op(cx).or_else(|| value.parent_block(cx)?.parent_op(cx));
        definer.is_none_or(|op| !inside.contains(&op)) && seen.insert(*value)
    };
    ops.iter()
        .flat_map(|op| op.walk(cx))
        .flat_map(|op| op.operands(cx))
        .copied()
        .filter(is_outer)
        .collect()
}

/// The payload's top-level op, and the detached copies that `alternatives` works on, as far as
/// `payloads` reach them.
fn top_levels<'a>(cx: &Context, payloads: impl IntoIterator<Item = &'a Payload>) -> Vec<Op> {
    let holder = |entity| match entity {
        Entity::Value(value) => {
            value.defining_op(cx).or_else(|| value.parent_block(cx)?.parent_op(cx))
        }
        other => exports::owner(cx, other),
    };
    let ops = payloads.into_iter().flat_map(Payload::iter).filter_map(holder);
    let mut seen = HashSet::new();
    ops.map(|op| portable::top_level(cx, op)).filter(|&top| seen.insert(top)).collect()
}

struct Crossing<'a> {
    ops: &'a [Op],
    /// The named sequences that they may call.
    callees: Vec<Op>,
    purpose: Purpose,
    sent: SentIr,
    /// The text of the IR that is sent.
    text: String,
    operands: Vec<(Value, Import)>,
    exports: Vec<Export>,
    /// How many places of a handle the script can number.
    places: usize,
}

struct Answer {
    transcript: Transcript,
    stdout: String,
    returned: ReturnedIr,
    payloads: Payloads,
}

impl Crossing<'_> {
    fn prepare(
        &mut self,
        cx: &mut Rewriter,
        operands: Vec<(Value, Payload)>,
        live: Vec<LiveHandle>,
    ) -> Outcome {
        for (handle, payload) in operands {
            let unreachable =
                "a handle into a script with Rust-defined ops cannot be handed to mlir-opt";
            let import =
                self.import(cx, handle, &payload)?.ok_or_else(|| cx.definite(unreachable))?;
            for argument in unused_arguments(cx, &import.payload) {
                cx.at(InsertPoint::after_value(cx, argument), |cx| {
                    let mut state = OpState::new(cx, "builtin.unrealized_conversion_cast");
                    state
                        .operands(&[argument])
                        .results(&[argument.ty(cx)])
                        .location(Location::UNKNOWN);
                    cx.create(state.attr(cx, HELPER_USE, cx.unit_attr()))
                });
            }
            self.places += 4 * payload.len();
            self.operands.push((handle, import));
        }
        for handle in live {
            // One that cannot be named keeps its ops and values as long as they survive.
            let import = self.import(cx, handle.value, &handle.payload)?;
            let can_be_named = |import: &Import| {
                import.kind != HandleKind::Params
                    && unused_arguments(cx, &import.payload).is_empty()
            };
            let Some(mut import) = import.filter(can_be_named) else { continue };
            let (kind, size) = (import.kind, handle.payload.len());
            import.ty = portable::widest_type(kind).into();
            let ty = import.ty.clone();
            let split = exports::repeats_an_op(cx, &handle.payload).then_some(size);
            let origin =
                if handle.is_callers { Origin::Callers(import) } else { Origin::Own(import) };
            self.places = self.places.max(size);
            self.exports.push(Export {
                handle: handle.value,
                kind,
                ty,
                origin,
                split,
                invalid: None,
            });
        }
        let inside: HashSet<_> = self.ops.iter().flat_map(|op| op.walk(cx)).collect();
        for &handle in self.ops.iter().flat_map(|op| op.results(cx)) {
            // Only we can check what a handle of a Rust-defined type holds.
            let (kind, ty) = portable::handle_type(cx, handle)?;
            let needs_check = ty != handle.ty(cx).display(cx).to_string() && !handle.is_used(cx);
            let is_wanted = needs_check || self.purpose == Purpose::Rehearse;
            if is_wanted || handle.users(cx).any(|user| !inside.contains(&user)) {
                self.exports.push(Export {
                    handle,
                    kind,
                    ty,
                    origin: Origin::Result,
                    split: None,
                    invalid: None,
                });
            }
        }
        if inside.iter().any(|op| op.name(cx) == "transform.structured.match") {
            self.places += self.sent.top.walk(cx).count();
        }
        self.text = portable::generic_text(cx, self.sent.top);
        Ok(())
    }

    fn import(&self, cx: &Context, handle: Value, payload: &Payload) -> Verified<Option<Import>> {
        let (kind, ty) = portable::handle_type(cx, handle)?;
        let payload: Option<Payload> =
            payload.iter().map(|entity| self.sent.copy_of(cx, entity)).collect();
        Ok(payload.map(|payload| Import { kind, ty, location: handle.location(cx), payload }))
    }

    fn call(&self, cx: &mut Rewriter, mode: Mode) -> Outcome<(Reply, Transcript)> {
        let script = self.script(cx, mode)?;
        let mut request =
            Request::new(&self.text).flags([ANY_DIALECT, UNVERIFIED, "--verify-each=false"]);
        request.script = Some(&script);
        match tool::call(cx, &request.flags(GENERIC)) {
            Ok(reply) => {
                let transcript = Transcript::sort(cx, diagnostics::of_reply(cx, &reply, cx.here()));
                Ok((reply, transcript))
            }
            Err(cause) => Err(self.tool_failure(cx, &cause)),
        }
    }

    /// Names the op that was running, or else the first.
    fn tool_failure(&self, cx: &Context, cause: &ToolError) -> Failure {
        let step = Transcript::sort(cx, diagnostics::parse(cx, &cause.stderr)).step.unwrap_or(0);
        let op = self.ops[step.min(self.ops.len() - 1)];
        Diagnostic::error(op.location(cx), format_args!("cannot run '{}': {cause}", op.name(cx)))
            .into()
    }

    /// Calls until all handles are accounted for. Each further round settles at least one of them.
    fn ask(&mut self, cx: &mut Rewriter, mode: Mode) -> Outcome<Answer> {
        loop {
            let (reply, mut transcript) = self.call(cx, mode)?;
            let Some(ir) = reply.ir else {
                if let Some((number, why)) = transcript.refused.take()
                    && let Some(export) =
                        self.exports.get_mut(number).filter(|export| export.invalid.is_none())
                {
                    export.invalid = Some(why);
                    continue;
                }
                cx.write_output(&reply.stdout);
                if transcript
                    .diagnostics
                    .iter()
                    .all(|one| one.severity() != odsgen_runtime::Severity::Error)
                {
                    let mut cause = ToolError::unreadable(format_args!(
                        "it failed without an error: {}",
                        reply.stderr.trim()
                    ));
                    cause.stderr = reply.stderr;
                    return Err(self.tool_failure(cx, &cause));
                }
                return Err(diagnostics::last_error(cx, transcript.diagnostics, cx.here()).into());
            };
            let returned =
                self.sent.open(cx, &ir).map_err(|cause| self.tool_failure(cx, &cause))?;
            let cause = match transcript.payloads(cx, &self.exports, &returned) {
                Ok(payloads) if self.is_complete(&transcript, &payloads) => {
                    return Ok(Answer { transcript, stdout: reply.stdout, returned, payloads });
                }
                Ok(_) => Some(ToolError::unreadable("it does not say what became of the handles")),
                Err(Shortfall::ToolError(cause)) => Some(cause),
                Err(Shortfall::Untagged(handles)) => self.tag_better(&handles).err(),
            };
            cx.erase_op(returned.top);
            if let Some(cause) = cause {
                return Err(self.tool_failure(cx, &cause));
            }
        }
    }

    fn is_complete(&self, transcript: &Transcript, payloads: &Payloads) -> bool {
        let has_ended = transcript.step == Some(self.ops.len());
        let is_due = |export: &&Export| {
            export.invalid.is_none() && (has_ended || !matches!(export.origin, Origin::Result))
        };
        transcript.step.is_some() && payloads.len() == self.exports.iter().filter(is_due).count()
    }

    fn tag_better(&mut self, handles: &[(usize, usize)]) -> Result<(), ToolError> {
        let places = self.places;
        for &(number, size) in handles {
            let export = &mut self.exports[number];
            match export.split {
                Some(_) => return Err(ToolError::unreadable("some ops of a handle have no tag")),
                None if size > places => self.places = self.places.max(size),
                None => export.split = Some(size),
            }
        }
        Ok(())
    }

    /// The failure at which an earlier call stopped. Upstream shows its message only if it ends the
    /// script.
    fn explain(&self, cx: &mut Rewriter, earlier: &Transcript) -> Failure {
        let unexplained = cx.silenceable("the op failed in mlir-opt");
        if !cx.needs_messages() {
            return unexplained;
        }
        match self.call(cx, Mode::ShowFailure) {
            Ok((_, transcript)) => {
                let new = transcript.diagnostics.into_iter().skip(earlier.diagnostics.len());
                let new = new.filter(|said| said.severity() != odsgen_runtime::Severity::Help);
                new.map(Failure::silenceable).reduce(Failure::and).unwrap_or(unexplained)
            }
            Err(failure) => failure,
        }
    }

    fn apply(self, cx: &mut Rewriter, answer: Answer) -> Outcome {
        let Answer { transcript, stdout, returned, payloads } = answer;
        diagnostics::pass_on(cx, transcript.diagnostics);
        cx.write_output(&super::locations::scrubbed(&stdout));
        erase_helpers(cx, returned.top);
        self.sent.deliver(cx, returned, |cx, current| {
            for export in &self.exports {
                if let Some(why) = &export.invalid {
                    cx.invalidate_handle(export.handle, why.clone());
                }
            }
            payloads.into_iter().try_for_each(|(number, payload)| {
                cx.set_handle(self.exports[number].handle, payload.iter().map(current).collect())
            })
        })
    }
}

fn erase_helpers(cx: &mut Rewriter, top: Op) {
    let helpers = top.walk(cx).filter(|op| op.discardable_attr(cx, HELPER_USE).is_some());
    for op in helpers.collect::<Vec<_>>() {
        cx.erase_op(op);
    }
}

fn unused_arguments(cx: &Context, payload: &Payload) -> Vec<Value> {
    let Payload::Values(values) = payload else { return Vec::new() };
    values
        .iter()
        .copied()
        .filter(|value| value.defining_op(cx).is_none() && !value.is_used(cx))
        .collect()
}
