//! `--compare-upstream`: runs an op in `mlir-opt` on a copy before its Rust body runs, and shows
//! where the two differ.
//!
//! Each side is written down as a text: how the op ended, what it said, what its results hold, and
//! the payload. The report is the difference of the two texts.

use std::cell::Cell;
use std::collections::HashMap;
use std::fmt::Write;

use odsgen_runtime::prelude::*;
use odsgen_runtime::text::{self, PrintOptions};
use odsgen_runtime::transform::Review;
use odsgen_runtime::{Severity, ValueOwner};

use super::script::Mode;
use super::{Crossing, Purpose, cross, erase_helpers};
use crate::extensions::transform::ApplyPatternsOp;
use crate::upstream::merge::SentIr;
use crate::upstream::{portable, routing};

const SUCCESS: &str = "succeeds\n";
const SILENCEABLE: &str = "fails silenceably\n";
const DEFINITE: &str = "fails definitely\n";

/// How many runs of ops have differed.
#[derive(Default)]
struct Differences(Cell<usize>);

/// Fails if any comparison did, so that the exit status tells.
pub fn verdict(cx: &Context) -> Verified {
    match cx.shared::<Differences>().0.get() {
        0 => Ok(()),
        count => Err(Diagnostic::error(
            Location::UNKNOWN,
            format_args!("Rust and mlir-opt differ in {count} of the steps"),
        )),
    }
}

/// The core ops, which only steer a script, are left out.
fn has_both_bodies(cx: &Context, op: Op) -> bool {
    let is_port = op.has_trait(cx, Trait::HasRustBody)
        || op.is::<ApplyPatternsOp>(cx)
        || portable::is_added(cx.registry(), op.name(cx));
    is_port
        && op.parent_op(cx).is_some_and(|parent| parent.name(cx) != "transform.match.structured")
        && !portable::must_stay(cx, &[routing::callees(cx, &[op]), vec![op]].concat())
}

pub fn rehearse(cx: &mut Rewriter, op: Op) -> Option<Review> {
    if !has_both_bodies(cx, op) {
        return None;
    }
    let earlier = cx.take_diagnostics();
    let mut roots = Vec::new();
    let theirs = cross(cx, &[op], Purpose::Rehearse, |cx, crossing| {
        roots = crossing.sent.roots.clone();
        Ok((None, their_account(cx, crossing)?))
    });
    cx.take_diagnostics();
    let said_before = earlier.len();
    earlier.into_iter().for_each(|diagnostic| cx.emit(diagnostic));
    let (name, location) = (op.name(cx).to_owned(), op.location(cx));
    Some(Box::new(move |cx, outcome| {
        let ours = our_account(cx, op, outcome, &roots, said_before);
        let their_text = theirs.as_deref().unwrap_or(DEFINITE);
        if ours == their_text {
            return;
        }
        let is_alike = ours.lines().next() == their_text.lines().next();
        let brief = |text: &str| text.split_inclusive('\n').next().unwrap_or_default().to_owned();
        let changes = match is_alike {
            true => text::unified_diff(their_text, &ours),
            false => text::unified_diff(&brief(their_text), &brief(&ours)),
        };
        let message = format!("'{name}' differs between mlir-opt (-) and Rust (+):\n{changes}");
        let mut error = Diagnostic::error(location, message.trim_end());
        if let Err(failure) = &theirs {
            error = error.note_here(format_args!("mlir-opt said: {failure}"));
        }
        cx.emit(error);
        let count = &cx.shared::<Differences>().0;
        count.set(count.get() + 1);
    }))
}

fn their_account(cx: &mut Rewriter, crossing: &mut Crossing) -> Outcome<String> {
    let answer = crossing.ask(cx, Mode::StopAtFailure)?;
    erase_helpers(cx, answer.returned.top);
    let op = crossing.ops[0];
    let is_result = |(number, _): &&(usize, Payload)| {
        op.results(cx).contains(&crossing.exports[*number].handle)
    };
    let results: Vec<_> =
        answer.payloads.iter().filter(is_result).map(|(_, payload)| payload.clone()).collect();
    let roots: Vec<_> =
        crossing.sent.roots.iter().map(|root| answer.returned.survivors[root]).collect();
    let ending = if answer.transcript.step == Some(0) { SILENCEABLE } else { SUCCESS };
    let account = account(cx, ending, &answer.transcript.diagnostics, &results, &roots);
    cx.erase_op(answer.returned.top);
    Ok(account)
}

fn our_account(
    cx: &mut Rewriter,
    op: Op,
    outcome: &Outcome,
    roots: &[Op],
    said_before: usize,
) -> String {
    let (ending, results) = match outcome {
        Ok(()) => (SUCCESS, op.results(cx).iter().map(|&result| cx.payload(result)).collect()),
        Err(failure) if failure.is_silenceable() => (SILENCEABLE, Vec::new()),
        Err(_) => return DEFINITE.into(),
    };
    // A copy has the same stand-ins for sequences as what came back.
    let live = roots.iter().copied().filter(|root| root.is_live(cx)).collect();
    let sent = SentIr::for_script(cx, live, true);
    let copied = |payload: &Payload| -> Payload {
        payload.iter().filter_map(|entity| sent.copy_of(cx, entity)).collect()
    };
    let results: Vec<_> = results.iter().map(copied).collect();
    let copies: Vec<_> = sent.roots.iter().map(|&root| sent.copy(root)).collect();
    let said = cx.take_diagnostics();
    let account = account(cx, ending, &said[said_before.min(said.len())..], &results, &copies);
    said.into_iter().for_each(|diagnostic| cx.emit(diagnostic));
    sent.discard(cx);
    account
}

fn account(
    cx: &Context,
    ending: &str,
    said: &[Diagnostic],
    results: &[Payload],
    roots: &[Op],
) -> String {
    let mut text = ending.to_owned();
    for diagnostic in said.iter().filter(|said| said.severity() != Severity::Help) {
        _ = writeln!(text, "{}: {}", diagnostic.severity(), diagnostic.message());
    }
    let (mut counts, mut names) = (HashMap::<&str, usize>::new(), HashMap::new());
    for op in roots.iter().flat_map(|root| root.walk(cx)) {
        let count = counts.entry(op.name(cx)).or_default();
        names.insert(op, format!("'{}' #{count}", op.name(cx)));
        *count += 1;
    }
    let name = |op: Option<Op>| op.and_then(|op| names.get(&op)).map_or("?", String::as_str);
    let describe = |entity| match entity {
        Entity::Op(op) => name(Some(op)).to_owned(),
        Entity::Param(param) => param.display(cx).to_string(),
        Entity::Value(value) => match value.owner(cx) {
            ValueOwner::Op(op) => format!("result {} of {}", value.index(cx), name(Some(op))),
            _ => {
                let owner = value.parent_block(cx).and_then(|block| block.parent_op(cx));
                format!("argument {} of {}", value.index(cx), name(owner))
            }
        },
    };
    for (index, payload) in results.iter().enumerate() {
        let entities = Vec::from_iter(payload.iter().map(describe));
        _ = writeln!(text, "result {index}: [{}]", entities.join(", "));
    }
    let mut options = PrintOptions::default();
    options.local_scope = true;
    for &root in roots {
        _ = writeln!(text, "{}", text::print(cx, root, options));
    }
    text
}
