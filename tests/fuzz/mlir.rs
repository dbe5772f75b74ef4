//! What is done with MLIR text, and what counts as a fault besides a panic.

use odsgen_runtime::driver::{self, Pipeline};
use odsgen_runtime::evaluate::{Behaviour, CheckOptions};
use odsgen_runtime::text::{self, PrintOptions, Source};
use odsgen_runtime::{Context, Diagnostic, Location, Op, Rewriter};

use crate::corpus::Sample;
use crate::targets::Verdict;

/// The passes that a sample of the target `transforms` may name in its `RUN` line.
const PASSES: [&str; 5] = [
    "transform-interpreter",
    "canonicalize",
    "inline",
    "apply-rules",
    "loop-invariant-code-motion",
];

/// Ops that are meant to misbehave, or that write whatever IR they are told to.
const LEFT_OUT: [&str; 3] =
    [" transform.test_", "transform.annotate", "transform.structured.replace"];

/// Ops that must keep the IR valid, but change what it computes if the script vouches for that.
const TRUSTING: [&str; 5] = [
    "simplify_bounded_affine_ops",
    "hoist_redundant_vector_transfers",
    "take_assumed_branch",
    "transform.func.",
    "transform.memref.multibuffer",
];

fn context() -> Context {
    static REGISTRY: std::sync::LazyLock<odsgen_runtime::Registry> =
        std::sync::LazyLock::new(odsgen_tests::registry);
    let mut cx = Context::new(REGISTRY.clone());
    cx.allow_unregistered_dialects(true);
    cx
}

fn print(cx: &Context, module: Op, generic: bool) -> String {
    let mut options = PrintOptions::default();
    (options.generic, options.assume_verified) = (generic, true);
    text::print(cx, module, options)
}

/// The parts of a file, without comments.
fn parts(file: &Sample) -> impl Iterator<Item = String> {
    let is_code = |line: &&str| !line.trim_start().starts_with("//");
    file.text
        .split("// -----")
        .map(move |part| part.split_inclusive('\n').filter(is_code).collect())
}

/// The valid parts of a file that have a function, each after a `RUN` line of the file's passes.
pub fn programs(file: &Sample, needs_pass: bool) -> Vec<Sample> {
    let run = file.text.lines().find(|line| line.starts_with("// RUN:")).unwrap_or_default();
    let passes = PASSES.iter().filter(|pass| run.contains(&format!(" --{pass}")));
    let flags: String = passes.map(|pass| format!(" --{pass}")).collect();
    let is_wanted = |part: &String| {
        let has_pass = !flags.is_empty() && !LEFT_OUT.iter().any(|op| part.contains(op));
        (has_pass || !needs_pass)
            && part.contains("func.func")
            && text::parse(&mut context(), "sample", part).is_ok()
    };
    let sample =
        |part| Sample { text: format!("// RUN:{flags}\n{part}"), folder: file.folder.clone() };
    parts(file).filter(is_wanted).map(sample).collect()
}

/// Each part of a file, and its generic form too: damage to that reaches the verifiers with no
/// parser in the way.
pub fn in_both_forms(file: &Sample) -> Vec<Sample> {
    let mut texts = Vec::new();
    for part in parts(file) {
        let mut cx = context();
        texts.extend(text::parse(&mut cx, "sample", &part).map(|module| print(&cx, module, true)));
        texts.push(part);
    }
    texts.into_iter().map(|text| Sample { text, folder: file.folder.clone() }).collect()
}

pub fn exercise(bytes: Vec<u8>) -> Verdict {
    let Ok(source) = Source::decode("input", bytes) else { return Verdict::Refused };
    let mut cx = context();
    let module = match text::parse_source(&mut cx, &source) {
        Ok(module) => module,
        Err(error) if error.render(&cx, false).contains("error: ") => return Verdict::Refused,
        Err(error) => return Verdict::fault("not an error message", &error.render(&cx, false)),
    };
    for generic in [true, false] {
        let (printed, mut other) = (print(&cx, module, generic), context());
        if let Err(error) = text::parse(&mut other, "printed", &printed) {
            return Verdict::fault("what was printed is refused", &message(&other, &error));
        }
    }
    let clean_up = Pipeline::parse(cx.registry(), "canonicalize,cse").unwrap();
    match clean_up.run(&mut Rewriter::new(&mut cx), module) {
        Ok(()) => Verdict::Accepted,
        Err(error) => Verdict::fault("a clean-up breaks the IR", &message(&cx, &error)),
    }
}

/// Evaluates each function of `module` on seeded inputs, within small limits.
fn record(cx: &Context, module: Op) -> Behaviour {
    let mut options = CheckOptions::default();
    (options.inputs, options.limits.steps, options.limits.memory) = (2, 20_000, 16 << 20);
    Behaviour::record(cx, module, options)
}

pub fn evaluate(input: &str) -> Verdict {
    let mut cx = context();
    match text::parse(&mut cx, "input", input) {
        Ok(module) if record(&cx, module).checked_count() > 0 => Verdict::Accepted,
        _ => Verdict::Refused,
    }
}

/// Runs the passes of the first line. Whether or not they fail, the IR must be valid afterwards and
/// compute the same.
pub fn transform(input: &str) -> Verdict {
    let mut cx = context();
    let Ok(module) = text::parse(&mut cx, "input", input) else { return Verdict::Refused };
    let mut behaviour = record(&cx, module);
    let run = input.lines().next().unwrap_or_default();
    let passes: Vec<_> = PASSES.into_iter().filter(|pass| run.contains(pass)).collect();
    let pipeline = Pipeline::parse(cx.registry(), &passes.join(",")).unwrap();
    let outcome = pipeline.run(&mut Rewriter::new(&mut cx), module);

    let said = cx.take_diagnostics().into_iter().chain(outcome.clone().err());
    let said: String = said.map(|diagnostic| diagnostic.render(&cx, false)).collect();
    let culprit = last_transform(input).unwrap_or(run);
    if said.contains("panicked") {
        return Verdict::fault(&format!("{culprit} panics"), &crate::PANICKED_AT.lock().unwrap());
    }
    if let Err(error) = module.verify(&cx) {
        return Verdict::fault(&format!("{culprit} breaks the IR"), &message(&cx, &error));
    }
    // A transform that may race says so, and goes ahead.
    let may_change = said.contains("warning: ") || TRUSTING.iter().any(|op| input.contains(op));
    match (behaviour.compare(&cx, module), outcome) {
        (Err(change), _) if !may_change => {
            let error = change.blame(Location::UNKNOWN, culprit);
            Verdict::fault("wrong", &message(&cx, &error))
        }
        (_, Ok(())) => Verdict::Accepted,
        (_, Err(_)) => Verdict::Refused,
    }
}

/// The name by which faults are told apart.
fn last_transform(input: &str) -> Option<&str> {
    let is_step = |word: &&str| {
        word.starts_with("transform.") && !word.contains("yield") && !word.ends_with("match")
    };
    input.split_whitespace().rfind(is_step)
}

/// Runs a small payload through the tool, with one flag.
pub fn run_with(flag: &str) -> Verdict {
    let output = driver::run(odsgen_tests::registry(), [flag], include_str!("seeds/passes.mlir"));
    match output.success {
        true => Verdict::Accepted,
        false if output.stderr.contains("panicked") => Verdict::panic(),
        false if output.stderr.contains("error: ") => Verdict::Refused,
        false => Verdict::fault("not an error message", &output.stderr),
    }
}

/// The first line of an error, without its location.
fn message(cx: &Context, error: &Diagnostic) -> String {
    let text = error.render(cx, false);
    text.lines().next().and_then(|line| line.split_once("error: ")).unwrap_or_default().1.to_owned()
}
