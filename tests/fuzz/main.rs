//! A seeded mutation fuzzer for the readers of user input.
//!
//! `cargo run --example fuzz -- TARGET SECONDS [SEED [FOLDER]]` damages the `.td` or `.mlir` files
//! under `FOLDER`, by default the repository, and saves the first input for each fault that it
//! finds.

mod corpus;
mod handles;
mod mlir;
mod mutate;
mod numbers;
mod targets;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::{Mutex, mpsc};
use std::time::{Duration, Instant};
use std::{env, fs, panic, thread};

use fastrand::Rng;
use targets::{Target, Verdict};

/// An input that takes longer counts as a hang.
const PATIENCE: Duration = Duration::from_secs(120);

/// Where the latest panic happened, by which faults are told apart.
static PANICKED_AT: Mutex<String> = Mutex::new(String::new());

#[derive(Debug, Default)]
struct Tally {
    inputs: usize,
    accepted: usize,
    faults: HashSet<String>,
}

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// Runs the target on a thread with the default stack. `None` means that it has not come back.
fn attempt(target: Target, file: PathBuf, corpus_folder: PathBuf) -> Option<Verdict> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let verdict = panic::catch_unwind(|| target.run(&file, &corpus_folder));
        sender.send(verdict.unwrap_or_else(|_| Verdict::panic()))
    });
    receiver.recv_timeout(PATIENCE).ok()
}

/// Each input is in a file while it runs, so that one which aborts the process is left behind too.
fn fuzz(
    target: Target,
    seed: u64,
    corpus: &Path,
    scratch: &Path,
    goes_on: impl Fn(&Tally) -> bool,
) -> Tally {
    let samples = target.samples(corpus);
    assert!(!samples.is_empty(), "{} holds nothing for this target", corpus.display());
    let mut inputs = target.inputs(&samples, Rng::with_seed(seed));
    let mut tally = Tally::default();
    let current = scratch.join(format!("current.{}", target.extension()));
    fs::create_dir_all(scratch).unwrap();
    while goes_on(&tally) {
        let Some((input, folder)) = inputs.next() else { break };
        fs::write(&current, input).unwrap();
        tally.inputs += 1;
        let verdict = attempt(target, current.clone(), folder.to_owned());
        let hangs = verdict.is_none();
        match verdict.unwrap_or_else(|| Verdict::fault("slow", "no answer in time")) {
            Verdict::Accepted => tally.accepted += 1,
            Verdict::Refused => {}
            Verdict::Fault(fault) if tally.faults.contains(&fault) => {}
            Verdict::Fault(fault) => {
                let saved = scratch.join(format!("fault-{}.{}", tally.inputs, target.extension()));
                fs::rename(&current, &saved).unwrap();
                eprintln!("{}: {fault}", saved.display());
                tally.faults.insert(fault);
            }
        }
        if hangs {
            break;
        }
    }
    if tally.faults.is_empty() {
        fs::remove_dir_all(scratch).unwrap();
    }
    tally
}

fn scratch_folder(target: Target, seed: u64) -> PathBuf {
    env::temp_dir()
        .join(format!("odsgen-fuzz-{target:?}-{seed}-{}", std::process::id()).to_lowercase())
}

fn settings(arguments: &[String]) -> Option<(Target, Duration, u64, &Path)> {
    let [target, seconds, rest @ ..] = arguments else { return None };
    let seed = rest.first().map_or(Some(1), |seed| seed.parse().ok())?;
    let corpus = rest.get(1).map_or(repository(), Path::new);
    Some((Target::named(target)?, Duration::from_secs(seconds.parse().ok()?), seed, corpus))
}

fn main() -> ExitCode {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let Some((target, duration, seed, corpus)) = settings(&arguments) else {
        let targets = "tablegen|format|rules|mlir|options|evaluator|transforms|edges";
        eprintln!("usage: fuzz {targets} SECONDS [SEED [FOLDER]]");
        return ExitCode::FAILURE;
    };
    panic::set_hook(Box::new(|panic| match (thread::current().name(), panic.location()) {
        (Some("main"), _) | (_, None) => eprintln!("{panic}"),
        (_, Some(location)) => *PANICKED_AT.lock().unwrap() = location.to_string(),
    }));
    let start = Instant::now();
    let Tally { inputs, accepted, faults } =
        fuzz(target, seed, corpus, &scratch_folder(target, seed), |_| start.elapsed() < duration);
    println!(
        "{inputs} inputs in {:.0?}, {accepted} accepted, {} faults",
        start.elapsed(),
        faults.len()
    );
    if faults.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each run keeps to one folder, so that a new fixture elsewhere does not change its inputs.
    fn survives(target: Target, folder: &str, inputs: usize) {
        let tally =
            fuzz(target, 1, &repository().join(folder), &scratch_folder(target, 1), |tally| {
                tally.inputs < inputs
            });
        assert!(tally.faults.is_empty() && (1..inputs).contains(&tally.accepted), "{tally:?}");
    }

    #[test]
    fn tablegen() {
        survives(Target::TableGen, "odsgen/tests/pass", 150);
    }

    #[test]
    fn format() {
        survives(Target::Format, "tests/definitions/td", 15);
    }

    #[test]
    fn mlir() {
        survives(Target::Mlir, "tests/fuzz/seeds", 400);
    }

    #[test]
    fn rules() {
        survives(Target::Rules, "tests/src/rules", 25);
    }

    #[test]
    fn options() {
        survives(Target::Options, "tests/fuzz/seeds", 300);
    }

    #[test]
    fn evaluator() {
        survives(Target::Evaluator, "tests/cases/evaluate", 100);
    }

    #[test]
    fn transforms() {
        survives(Target::Transforms, "tests/cases/tiling", 60);
    }

    #[test]
    fn edges() {
        survives(Target::Edges, "tests/cases/fuzz", 300);
    }

    /// A seed that is refused as it stands would lead the fuzzer no further than that error.
    #[test]
    fn the_seeds_are_valid() {
        for flag in Target::Options.samples(&repository().join("tests/fuzz/seeds")) {
            assert_eq!(mlir::run_with(&flag.text), Verdict::Accepted, "{}", flag.text);
        }
        let seeds = Target::Mlir.samples(&repository().join("tests/fuzz/seeds"));
        assert!(!seeds.is_empty());
        for seed in seeds {
            assert_eq!(
                mlir::exercise(seed.text.clone().into()),
                Verdict::Accepted,
                "{}",
                seed.text
            );
        }
    }
}
