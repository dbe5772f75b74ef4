//! The passes that `src/rules/rules.td` defines.

use odsgen_runtime::driver::{self, Output, Pass};

const INPUT: &str = "func.func private @a()\nfunc.func private @b()\nmodule {}";

fn run(arguments: &[&str]) -> Output {
    driver::run(odsgen_tests::registry(), arguments, INPUT)
}

#[track_caller]
fn check_stamp(flag: &str, expected: &str) {
    let output = run(&[flag]);
    let stamp = format!("stamp = \"{expected}\"");
    assert_eq!(output.stdout.matches(&stamp).count(), 2, "{output:?}");
}

#[track_caller]
fn check_refusal(flag: &str, expected: &str) {
    let output = run(&[flag]);
    assert!(!output.success && output.stderr.contains(expected), "{output:?}");
}

#[test]
fn options_have_the_defaults_of_the_definition() {
    check_stamp("--drr-stamp", r"true 4294967295 0.5 a \22b\22 [] Safe");
}

#[test]
fn options_are_read_by_type() {
    check_stamp(
        "--drr-stamp=on=false width=0x10 ratio=2 label='x y' sizes=1,-2 sizes=3 mode=very-fast",
        "false 16 2 x y [1, -2, 3] VeryFast",
    );
}

#[test]
fn bad_values_name_the_option_and_what_it_takes() {
    check_refusal("--drr-stamp=width=-1", "must be an integer from 0 to 4294967295, not '-1'");
    check_refusal("--drr-stamp=sizes=1,x", "'sizes' of 'drr-stamp' must be an integer, not 'x'");
    check_refusal("--drr-stamp=mode=rash", "must be one of safe, very-fast, not 'rash'");
    check_refusal("--apply-rules=sets=nope", "no rules are called 'nope'");
}

#[test]
fn statistics_are_summed_over_runs() {
    let output = run(&["--drr-stamp", "--drr-stamp", "--mlir-pass-statistics"]);
    let expected = "drr-stamp\n  (S) 4 stamped - Functions that got a stamp\n";
    assert!(output.stderr.ends_with(expected), "{output:?}");
}

#[test]
fn an_interface_pass_runs_on_the_ops_that_have_it() {
    for flag in ["--drr-name", "--pass-pipeline=builtin.module(any(drr-name))"] {
        let output = run(&[flag]);
        assert!(output.success);
        assert_eq!(output.stderr.matches("remark: func.func").count(), 2, "{output:?}");
    }
    check_refusal("--pass-pipeline=builtin.module(drr-name)", "on an unsupported operation");
}

#[test]
fn help_shows_what_is_implemented() {
    let help = run(&["--help"]).stdout;
    assert!(help.contains("A choice (one of safe, very-fast; safe by default)"), "{help}");
    assert!(!help.contains("drr-unwritten"));
}

#[test]
fn a_pass_made_in_rust_wins_over_a_defined_one() {
    let mut registry = odsgen_tests::registry();
    registry.add_item(Pass::new("apply-rules", "", |cx, op, _| Err(op.error(cx, "is mine"))));
    assert!(driver::run(registry, ["--apply-rules"], INPUT).stderr.contains("is mine"));
}
