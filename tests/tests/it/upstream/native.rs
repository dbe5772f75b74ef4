//! The same input gives the same output and diagnostics as in one run of `mlir-opt`.

use std::io::Write;
use std::process::{Command, Stdio};

use super::{TILING, run};

/// The standard output, and the first line of each diagnostic.
type Answer = (Vec<u8>, Vec<String>);

fn headings(stderr: &str) -> Vec<String> {
    stderr
        .lines()
        .filter(|line| line.starts_with("<stdin>:") && !line.contains(": help: "))
        .map(Into::into)
        .collect()
}

fn native(flags: &[&str], input: &[u8]) -> Answer {
    let start = |name| {
        let mut command = Command::new(name);
        command
            .args(flags)
            .args(["--mlir-disable-threading", "--mlir-print-op-on-diagnostic=false"]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()
    };
    let mut child = start("mlir-opt-22").or_else(|_| start("mlir-opt")).unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    (output.stdout, headings(&String::from_utf8_lossy(&output.stderr)))
}

#[track_caller]
fn compare(flags: &[&str], input: impl AsRef<[u8]>) {
    let (ours, (stdout, said)) =
        (run(&[flags, &["--upstream"]].concat(), &input), native(flags, input.as_ref()));
    let text = String::from_utf8_lossy(input.as_ref());
    let context = text.rsplit("with_named_sequence").next().unwrap();
    assert_eq!(headings(&ours.stderr), said, "{context}");
    assert_eq!(ours.stdout, String::from_utf8_lossy(&stdout), "{context}");
}

const SCRIPTS: &str = include_str!("scripts.mlir");

/// Each part of `scripts.mlir` after the first is the inside of a module of sequences. The first is
/// their payload.
#[test]
#[ignore = "needs mlir-opt"]
fn scripts() {
    let mut parts = SCRIPTS.split("// -----");
    let payload = parts.next().unwrap();
    for script in parts {
        let input =
            format!("{payload}module attributes {{transform.with_named_sequence}} {{{script}}}");
        let input = input.replace("@main(", "@__transform_main(");
        assert!(!native(&[], input.as_bytes()).0.is_empty(), "invalid: {script}");
        compare(&["--transform-interpreter"], input);
    }
}

#[test]
#[ignore = "needs mlir-opt"]
fn passes() {
    let payload = SCRIPTS.split("// -----").next().unwrap();
    compare(
        &["--convert-linalg-to-affine-loops", "--affine-loop-tile=tile-size=2", "--cse"],
        payload,
    );
    compare(
        &[
            "--pass-pipeline=builtin.module(func.func(linalg-generalize-named-ops,cse,canonicalize),inline)",
        ],
        payload,
    );
}

#[test]
#[ignore = "needs mlir-opt"]
fn locations_and_ways_of_printing() {
    compare(&["--transform-interpreter", "--mlir-print-debuginfo"], TILING);
    compare(
        &["--transform-interpreter", "--mlir-print-op-generic", "--mlir-print-local-scope"],
        TILING,
    );
}

#[test]
#[ignore = "needs mlir-opt"]
fn expectations_are_checked_once() {
    let input = "%v = vector.step : vector<4xi8> // expected-error {{must be vector of index}}";
    let output = run(&["--upstream", "--verify-diagnostics"], input);
    assert!(output.success, "{}", output.stderr);
}

#[test]
#[ignore = "needs mlir-opt"]
fn bytecode_and_faulty_input() {
    compare(&["--transform-interpreter"], native(&["--emit-bytecode"], TILING.as_bytes()).0);
    compare(
        &[],
        "func.func @f(%x: f32) {\n  %v = vector.broadcast %x : f32 to vector<4xi8>\n  return\n}",
    );
}
