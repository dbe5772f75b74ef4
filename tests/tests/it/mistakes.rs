//! The mistakes in an op's body that do not compile, and what the compiler says about each.

use std::fs;
use std::path::Path;
use std::process::Command;

const LOOK: &str = "impl ApplyToOne for LookOp {
    type Target = Op;
    fn apply_to_one(self, cx: &mut Reader, op: Op) -> Outcome<LookResults> {
        let _ = &cx;
        Ok(LookResults { first: op, second: op })
    }
}";

const TOUCH: &str = "impl Apply for TouchOp {
    fn apply(self, cx: &mut Rewriter) -> Outcome {
        let _ = &cx;
        Ok(())
    }
}";

/// What `cargo check` says about a crate with these bodies for the ops of `mistakes/ops.td`.
fn check(name: &str, bodies: &[&str]) -> String {
    let (tests, folder) = (
        Path::new(env!("CARGO_MANIFEST_DIR")),
        Path::new(env!("CARGO_TARGET_TMPDIR")).join("mistakes"),
    );
    let (package, runtime) = (folder.join(name), tests.with_file_name("runtime"));
    fs::create_dir_all(package.join("src")).unwrap();
    let generated =
        odsgen::Config::new().render(odsgen::Artifact::Rust, "mistakes/ops.td").unwrap().text;
    let manifest = format!(
        "[package]\nname = '{name}'\nedition = '2024'\n[workspace]\n[dependencies]\nodsgen-runtime.path = {runtime:?}"
    );
    let source = format!(
        "#![deny(unused_must_use)]\nuse odsgen_runtime::prelude::*;\ninclude!(\"ops.rs\");\n{}",
        bodies.join("\n")
    );
    for (path, text) in
        [("Cargo.toml", manifest), ("src/ops.rs", generated), ("src/lib.rs", source)]
    {
        fs::write(package.join(path), text).unwrap();
    }
    fs::copy(tests.with_file_name("Cargo.lock"), package.join("Cargo.lock")).unwrap();
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .args(["check", "--quiet", "--offline", "--color=never"])
        .env("CARGO_TARGET_DIR", folder.join("target"));
    String::from_utf8(cargo.current_dir(package).output().unwrap().stderr).unwrap()
}

#[track_caller]
fn assert_one_error(said: &str, phrases: &[&str]) {
    let errors = said
        .lines()
        .filter(|line| line.starts_with("error") && !line.contains("could not compile"));
    assert_eq!(errors.count(), 1, "{said}");
    phrases.iter().for_each(|phrase| assert!(said.contains(phrase), "no {phrase:?} in:\n{said}"));
}

#[test]
fn the_right_bodies_compile_without_a_word() {
    assert_eq!(check("right", &[LOOK, TOUCH]), "");
}

#[test]
fn a_missing_body_is_one_error_that_says_what_to_write() {
    let phrases = [
        "the transform op `LookOp` has no body: write `impl ApplyToOne for LookOp`",
        "mistakes/ops.td:6",
        "it needs `type Target = Op; fn apply_to_one(",
    ];
    assert_one_error(&check("no-body", &[TOUCH]), &phrases);
}

#[test]
fn a_result_cannot_be_left_unset() {
    assert_one_error(
        &check("unset", &[&LOOK.replace(", second: op", ""), TOUCH]),
        &["missing field `second`"],
    );
}

#[test]
fn an_op_that_only_reads_cannot_write() {
    let said = check("writes", &[&LOOK.replace("let _ = &cx", "cx.erase_op(op)"), TOUCH]);
    assert_one_error(&said, &["no method named `erase_op` found", "Reader"]);
    let said = check("asks-to-write", &[&LOOK.replace("Reader", "Rewriter"), TOUCH]);
    assert_one_error(
        &said,
        &["method `apply_to_one` has an incompatible type for trait", "expected `Reader"],
    );
}

#[test]
fn there_is_no_way_round_the_rewriter() {
    let said =
        check("behind", &[LOOK, &TOUCH.replace("let _ = &cx", "Rewriter::new(cx).erase_op(self)")]);
    assert_one_error(&said, &["cannot borrow data in dereference of", "as mutable"]);
}

#[test]
fn a_failure_cannot_be_dropped() {
    let said = check("dropped", &[LOOK, &TOUCH.replace("let _ = &cx", "cx.silenceable(\"no\")")]);
    assert_one_error(&said, &["unused", "a failure must be returned, or silenced on purpose"]);
}
