//! Runs a folder of `.mlir` files under `cargo test`, one test a file.
//!
//! ```toml
//! [[test]]
//! name = "cases"
//! harness = false
//! ```
//!
//! ```no_run
//! # fn registry() -> odsgen_runtime::Registry { Default::default() }
//! // tests/cases.rs
//! odsgen_runtime::test_folder!("tests/cases", registry());
//! ```
//!
//! A file is split at each `// -----`, and its diagnostics must match its `expected-*` comments.
//! What it prints must equal the `.out` file beside it, which `BLESS=1 cargo test` writes.
//!
//! | In the file | Meaning |
//! |---|---|
//! | No `RUN` line | Run it with `--transform-interpreter` |
//! | `// RUN: FLAGS` | Run it with these. A tool's name, `%s`, and a pipe with what follows it are ignored; `%S` is the file's folder |
//! | `// RUN: not FLAGS` | It must fail, and the diagnostics are compared as text too |
//!
//! A file whose flags [need an outside tool](NeedsTool) counts as ignored. Folders named `include`
//! are skipped.

mod case;

use std::path::Path;
use std::process::ExitCode;

use self::case::Case;
use crate::Registry;

/// Defines the `main` of a test target with `harness = false`: see [`testing`](crate::testing). The
/// folder is relative to the package.
#[macro_export]
macro_rules! test_folder {
    ($folder:literal, $registry:expr) => {
        fn main() -> ::std::process::ExitCode {
            $crate::testing::main(concat!(env!("CARGO_MANIFEST_DIR"), "/", $folder), &$registry)
        }
    };
}

/// A registry item which says that a flag starts another program. A file that is run with that flag
/// is a test that only `--ignored` runs.
#[derive(Clone, Copy, Debug)]
pub struct NeedsTool {
    flag: &'static str,
    tool: &'static str,
}

impl NeedsTool {
    /// `flag` has no dashes before it.
    pub const fn new(flag: &'static str, tool: &'static str) -> Self {
        Self { flag, tool }
    }
}

/// The part of libtest's command line that selects tests.
///
/// `libtest-mimic` would read it too, but brings 20 crates and 15 s of processor time to the clean
/// build of every author.
#[derive(Default)]
struct Selection {
    filters: Vec<String>,
    skipped: Vec<String>,
    switches: Vec<String>,
}

impl Selection {
    fn parse(mut words: impl Iterator<Item = String>) -> Self {
        let mut selection = Self::default();
        while let Some(word) = words.next() {
            match word.as_str() {
                "--skip" => selection.skipped.extend(words.next()),
                "--format" | "--test-threads" | "--color" | "--logfile" | "-Z" => {
                    drop(words.next())
                }
                _ if word.starts_with('-') => selection.switches.push(word),
                _ => selection.filters.push(word),
            }
        }
        selection
    }

    fn has(&self, switch: &str) -> bool {
        self.switches.iter().any(|given| given == switch)
    }

    fn takes(&self, case: &Case, registry: &Registry) -> bool {
        let names = |filter: &String| {
            if self.has("--exact") { case.name == *filter } else { case.name.contains(filter) }
        };
        (self.filters.is_empty() || self.filters.iter().any(names))
            && !self.skipped.iter().any(names)
            && (case.tool(registry).is_some() || !self.has("--ignored"))
    }
}

/// Runs the files in `folder` and below it, as the arguments of the process say. A folder with none
/// is a failure.
pub fn main(folder: impl AsRef<Path>, registry: &Registry) -> ExitCode {
    let folder = folder.as_ref();
    let all = match Case::find(folder) {
        Ok(all) if !all.is_empty() => all,
        other => {
            let cause =
                other.err().map_or("it has no .mlir file".to_owned(), |error| error.to_string());
            eprintln!("error: cannot test '{}': {cause}", folder.display());
            return ExitCode::FAILURE;
        }
    };
    let selection = Selection::parse(std::env::args().skip(1));
    let cases: Vec<_> = all.iter().filter(|case| selection.takes(case, registry)).collect();
    if selection.has("--list") {
        cases.iter().for_each(|case| println!("{}: test", case.name));
        return ExitCode::SUCCESS;
    }

    println!("\nrunning {} tests", cases.len());
    let blesses = std::env::var_os("BLESS").is_some_and(|value| !value.is_empty() && value != "0");
    let runs_ignored = selection.has("--ignored") || selection.has("--include-ignored");
    let (mut passed, mut failures) = (0, Vec::new());
    for case in &cases {
        if let Some(tool) = case.tool(registry).filter(|_| !runs_ignored) {
            println!("test {} ... ignored, needs {tool}", case.name);
            continue;
        }
        let verdict = match case.run(registry, blesses) {
            Ok(()) => {
                passed += 1;
                "ok"
            }
            Err(problem) => {
                failures.push((&case.name, problem));
                "FAILED"
            }
        };
        println!("test {} ... {verdict}", case.name);
    }
    failures.iter().for_each(|(name, problem)| println!("\n---- {name} ----\n{problem}"));
    let (failed, left_out) = (failures.len(), all.len() - cases.len());
    let (verdict, ignored) =
        (if failed == 0 { "ok" } else { "FAILED" }, cases.len() - passed - failed);
    println!(
        "\ntest result: {verdict}. {passed} passed; {failed} failed; {ignored} ignored; 0 \
         measured; {left_out} filtered out\n"
    );
    if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
