//! The flags that people bring from `mlir-opt`.

use odsgen_runtime::driver::{self, Output};

const FUNCTION: &str = "func.func @f() {
  %unused = arith.constant 0 : i32
  return
}";

fn run(flags: &str, input: &str) -> Output {
    driver::run(odsgen_tests::registry(), flags.split(' '), input)
}

#[track_caller]
fn check_dumps(flags: &str, expected: &[&str]) {
    let output = run(&format!("--canonicalize --cse --transform-interpreter {flags}"), FUNCTION);
    let headings = output.stderr.lines().filter_map(|line| {
        line.strip_prefix("// -----// IR Dump ")?.strip_suffix(") //----- //")?.split('(').next()
    });
    assert_eq!(Vec::from_iter(headings.map(str::trim)), expected);
}

#[test]
fn dumps_are_of_the_passes_asked_for() {
    let failed = "After InterpreterPass Failed";
    check_dumps("--mlir-print-ir-before=cse", &["Before CSE"]);
    check_dumps(
        "--mlir-print-ir-after cse --mlir-print-ir-after=canonicalize",
        &["After Canonicalizer", "After CSE"],
    );
    check_dumps(
        "--mlir-print-ir-before-all",
        &["Before Canonicalizer", "Before CSE", "Before InterpreterPass"],
    );
    check_dumps("--mlir-print-ir-after-all", &["After Canonicalizer", "After CSE", failed]);
    check_dumps(
        "--mlir-print-ir-after-all --mlir-print-ir-after-change",
        &["After Canonicalizer", failed],
    );
    check_dumps("--mlir-print-ir-after-failure", &[failed]);
}

#[test]
fn a_dump_shows_the_op_of_its_pass() {
    let output = run("-p builtin.module(func.func(cse)) --mlir-print-ir-after-all", FUNCTION);
    let expected =
        "// -----// IR Dump After CSE (cse) //----- //\nfunc.func @f() {\n  return\n}\n\n";
    assert_eq!(output.stderr, expected);
}

#[test]
fn timing_has_a_row_for_each_stage() {
    let report = run("--cse --mlir-timing", FUNCTION).stderr;
    let rows = report.lines().filter_map(|line| Some(line.split_once("%)  ")?.1));
    assert_eq!(Vec::from_iter(rows), ["Parser", "CSE", "Output", "Rest", "Total"]);
}

#[test]
fn no_implicit_module_takes_the_one_op() {
    let output = run("--no-implicit-module --verify-roundtrip -p func.func(cse)", FUNCTION);
    assert_eq!((&*output.stderr, &*output.stdout), ("", "func.func @f() {\n  return\n}\n\n"));
    assert_eq!(run("--no-implicit-module", "module {}").stdout, "module {\n}\n\n");
    let two = run("--no-implicit-module", "module {} module {}").stderr;
    assert!(two.contains("source must contain a single top-level operation, found: 2"), "{two}");
}

#[test]
fn what_only_mlir_opt_has_is_refused_with_advice() {
    for (flags, message) in [
        ("--mlir-print-value-users", "'--mlir-print-value-users' is a flag that only mlir-opt has"),
        ("--load-pass-plugin x.so --upstream", "name a tool or script that loads it"),
        ("--convert-scf-to-cf", "if it is a pass of mlir-opt, pass --upstream"),
        ("--mlir-print-ir-after=sce", "takes the names of passes, and 'sce' is none"),
    ] {
        let output = run(flags, FUNCTION);
        assert!(!output.success && output.stderr.contains(message), "{}", output.stderr);
    }
}
