//! What watches the passes of a tool: `--mlir-print-ir-*` and `--mlir-timing`.

use std::cell::RefCell;
use std::fmt::Write;
use std::time::{Duration, Instant};

use super::Pass;
use crate::text::{self, PrintOptions};
use crate::{Op, Registry, Rewriter, Verified};

/// What LLVM's headings call these passes, which `CHECK` lines match.
const TITLES: [(&str, &str); 6] = [
    ("canonicalize", "Canonicalizer"),
    ("cse", "CSE"),
    ("inline", "Inliner"),
    ("symbol-dce", "SymbolDCE"),
    ("transform-interpreter", "InterpreterPass"),
    ("transform-preload-library", "PreloadLibraryPass"),
];

fn title(pass: &str) -> String {
    if let Some((_, title)) = TITLES.iter().find(|(name, _)| *name == pass) {
        return (*title).into();
    }
    let capitalized = |word: &str| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    pass.split('-').map(capitalized).collect()
}

/// The heading of a report.
pub(super) fn banner(name: &str) -> String {
    let rule = format!("==={}===", "-".repeat(73));
    let heading = format!("{:^80}", format!("... {name} ..."));
    format!("{rule}\n{}\n{rule}\n", heading.trim_end())
}

/// The passes that one pair of flags names.
#[derive(Default)]
struct Selection {
    all: bool,
    names: Vec<String>,
}

impl Selection {
    fn from_flags(registry: &Registry, flag: &str) -> Result<Self, String> {
        let names = registry.flag(flag).into_iter().flat_map(|list| list.split(','));
        let names: Vec<_> = names.map(String::from).collect();
        if let Some(name) = names.iter().find(|name| Pass::find(registry, name).is_none()) {
            return Err(format!("--{flag} takes the names of passes, and '{name}' is none"));
        }
        Ok(Self { all: registry.flag(&format!("{flag}-all")).is_some(), names })
    }

    fn is_empty(&self) -> bool {
        !self.all && self.names.is_empty()
    }

    fn has(&self, pass: &str) -> bool {
        self.all || self.names.iter().any(|name| name == pass)
    }
}

/// The default watches nothing.
#[derive(Default)]
pub(super) struct Instruments {
    before: Selection,
    after: Selection,
    only_changes: bool,
    only_failures: bool,
    print: PrintOptions,
    /// The time of each stage so far, if that is asked for.
    times: Option<RefCell<Vec<(String, Duration)>>>,
}

impl Instruments {
    pub fn from_flags(registry: &Registry, print: PrintOptions) -> Result<Self, String> {
        let only_failures = registry.flag("mlir-print-ir-after-failure").is_some();
        let mut after = Selection::from_flags(registry, "mlir-print-ir-after")?;
        after.all |= only_failures;
        Ok(Self {
            before: Selection::from_flags(registry, "mlir-print-ir-before")?,
            after,
            only_changes: registry.flag("mlir-print-ir-after-change").is_some(),
            only_failures,
            print,
            times: registry.flag("mlir-timing").map(|_| RefCell::default()),
        })
    }

    /// Whether the IR between two passes may be wanted, so that they cannot share a call.
    pub fn shows_ir(&self) -> bool {
        !self.before.is_empty() || !self.after.is_empty()
    }

    /// Watches `run`, which runs `passes` on `op`. They are several only if no IR is shown.
    pub fn around(
        &self,
        cx: &mut Rewriter,
        op: Op,
        passes: &[&str],
        run: impl FnOnce(&mut Rewriter) -> Verified,
    ) -> Verified {
        let titles = || Vec::from_iter(passes.iter().copied().map(title)).join(", ");
        let (&[pass], true) = (passes, self.shows_ir()) else {
            return self.timed(titles, || run(cx));
        };
        if self.before.has(pass) {
            dump(cx, op, &format!("Before {} ({pass})", title(pass)), self.print);
        }
        let whole = PrintOptions { generic: true, debug_info: true, ..PrintOptions::default() };
        let compares = self.only_changes && self.after.has(pass);
        let earlier = compares.then(|| text::print(cx, op, whole));
        let outcome = self.timed(titles, || run(cx));
        if !self.after.has(pass) || !op.is_live(cx) {
            return outcome;
        }
        if outcome.is_err() {
            let options = PrintOptions { assume_verified: false, ..self.print };
            dump(cx, op, &format!("After {} Failed ({pass})", title(pass)), options);
        } else if !self.only_failures && earlier.is_none_or(|old| old != text::print(cx, op, whole))
        {
            dump(cx, op, &format!("After {} ({pass})", title(pass)), self.print);
        }
        outcome
    }

    /// Adds the time of `work` to the stage `name`.
    pub fn timed<T>(&self, name: impl FnOnce() -> String, work: impl FnOnce() -> T) -> T {
        let Some(times) = &self.times else { return work() };
        let start = Instant::now();
        let answer = work();
        let (time, name) = (start.elapsed(), name());
        let mut times = times.borrow_mut();
        match times.iter_mut().find(|(stage, _)| *stage == name) {
            Some((_, sum)) => *sum += time,
            None => times.push((name, time)),
        }
        answer
    }

    /// What `--mlir-timing` shows after a run that took `total`.
    pub fn timing_report(&self, total: Duration) -> Option<String> {
        let mut rows = self.times.as_ref()?.take();
        let rest = total.saturating_sub(rows.iter().map(|(_, time)| *time).sum());
        rows.extend([("Rest".into(), rest), ("Total".into(), total)]);
        let mut text = banner("Execution time report");
        _ = writeln!(text, "  Total Execution Time: {:.4} seconds\n", total.as_secs_f64());
        text += "  ----Wall Time----  ----Name----\n";
        for (name, time) in rows {
            let share = 100.0 * time.div_duration_f64(total);
            _ = writeln!(text, "  {:8.4} ({share:5.1}%)  {name}", time.as_secs_f64());
        }
        Some(text)
    }
}

fn dump(cx: &mut Rewriter, op: Op, heading: &str, mut options: PrintOptions) {
    options.local_scope |= op.parent_op(cx).is_some();
    let bridges: Vec<_> = cx.registry().bridges().collect();
    // IR that a bridge cannot print is still worth seeing.
    let bridged = bridges.iter().find_map(|bridge| bridge.show(cx, op, options)?.ok());
    let shown = bridged.unwrap_or_else(|| text::print(cx, op, options));
    cx.write_log(&format!("// -----// IR Dump {heading} //----- //\n{shown}\n\n"));
}
