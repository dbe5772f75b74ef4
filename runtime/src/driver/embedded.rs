//! What the tool does around its passes, for a program that runs passes and scripts itself.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::time::Instant;

use super::Pipeline;
use super::defined::Statistics;
use super::evaluation::Evaluation;
use super::instruments::Instruments;
use super::pipeline::Manner;
use crate::evaluate::{Edits, Watch};
use crate::text::PrintOptions;
use crate::transform::traced;
use crate::{Diagnostic, Location, Op, Registry, Rewriter, Verified};

/// The flags without a value that [`Instruments`] reads.
const SWITCHES: [&str; 5] = [
    "mlir-print-ir-after-all",
    "mlir-print-ir-after-change",
    "mlir-print-ir-after-failure",
    "mlir-print-ir-before-all",
    "mlir-timing",
];

fn bad_flag(message: String) -> Diagnostic {
    Diagnostic::error(Location::UNKNOWN, message)
}

/// Runs `work`. If the flag `check-behaviour` is set, each step of a script in it is checked
/// against what `root` computes now, and the log names what could not be checked.
pub fn check_as_flagged<T>(
    cx: &mut Rewriter,
    root: Op,
    work: impl FnOnce(&mut Rewriter) -> T,
) -> Verified<T> {
    if cx.registry().flag("check-behaviour").is_none() || Watch::is_on(cx) {
        return Ok(work(cx));
    }
    let options = Evaluation::from_flags(cx.registry()).map_err(bad_flag)?.check;
    Watch::start(cx, root, options.unwrap_or_default());
    // The context outlives a panic, and its next run must not answer to this record.
    let answer = catch_unwind(AssertUnwindSafe(|| cx.with_listener(&mut Edits, work)));
    if let Some(behaviour) = Watch::take(cx)
        && behaviour.unchecked().next().is_some()
    {
        cx.write_log(&behaviour.summary());
    }
    Ok(answer.unwrap_or_else(|panic| resume_unwind(panic)))
}

impl Pipeline {
    /// As [`run`](Self::run), but traces and checks as the flags of the registry say.
    ///
    /// `switches` are the flags for this run alone: `verify-each`, `mlir-timing`,
    /// `mlir-pass-statistics`, and those that show the IR, with the options `print`.
    pub fn run_as_flagged(
        &self,
        cx: &mut Rewriter,
        op: Op,
        switches: &[&str],
        print: PrintOptions,
    ) -> Verified {
        let start = Instant::now();
        let mut given = Registry::new();
        for switch in SWITCHES.into_iter().filter(|switch| switches.contains(switch)) {
            given.set_flag(switch, Some(""));
        }
        let instruments = &Instruments::from_flags(&given, print).map_err(bad_flag)?;
        let verify_each = switches.contains(&"verify-each");
        let manner = Manner { verify_each, instruments };
        let run = |cx: &mut Rewriter| match Watch::is_on(cx) {
            true => self.run_watched(cx, op, manner),
            false => self.run_with(cx, op, manner),
        };
        check_as_flagged(cx, op, |cx| traced(cx, run))??;
        if switches.contains(&"mlir-pass-statistics") {
            cx.write_log(&cx.shared::<Statistics>().report());
        }
        if let Some(report) = instruments.timing_report(start.elapsed()) {
            cx.write_log(&report);
        }
        Ok(())
    }

    /// Runs the passes one by one, so that the right one is blamed for a change of behaviour.
    pub(super) fn run_watched(&self, cx: &mut Rewriter, op: Op, manner: Manner) -> Verified {
        for (name, pass) in self.one_by_one() {
            pass.run_with(cx, op, manner)?;
            Watch::check(cx, op.location(cx), format_args!("the pass '{name}'"))?;
        }
        Ok(())
    }
}
