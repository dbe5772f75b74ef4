//! `--upstream`. The files of `cases/upstream` cover scripts that only we can run.

#[cfg(unix)]
mod broken_tools;
mod crossing;
mod native;
#[cfg(unix)]
mod prefer_rust;

use odsgen_runtime::driver::{self, Output};

fn run(flags: &[&str], input: impl AsRef<[u8]>) -> Output {
    driver::run(odsgen_tests::registry(), flags, input)
}

const TILING: &str = r#"func.func @f(%a: memref<8xf32>, %b: memref<8xf32>) {
  linalg.copy ins(%a : memref<8xf32>) outs(%b : memref<8xf32>)
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %copy = transform.structured.match ops{["linalg.copy"]} in %root : (!transform.any_op) -> !transform.any_op
    %tile, %loop = transform.structured.tile_using_for %copy tile_sizes [4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.debug.emit_remark_at %loop, "tiled" : !transform.any_op
    transform.structured.vectorize %tile : !transform.any_op
    transform.yield
  }
}"#;

#[test]
fn without_the_flag_one_error_lists_what_is_missing() {
    let with_pass = TILING.replace("vectorize %tile", "eliminate_empty_tensors %root").replace(
        "transform.yield",
        r#"transform.apply_registered_pass "sccp" to %root : (!transform.any_op) -> !transform.any_op
           transform.yield"#,
    );
    let output = run(&["--transform-interpreter"], with_pass.replace(" {transform.readonly}", ""));
    let messages: Vec<_> =
        output.stderr.lines().filter(|line| line.starts_with("<stdin>")).collect();
    let expected = "<stdin>:10:5: error: the script uses ops that have no Rust body: \
        transform.structured.eliminate_empty_tensors; \
        unknown pass or pass pipeline: sccp; pass --upstream to use mlir-opt 22";
    assert_eq!((output.success, messages), (false, vec![expected]));
}

#[test]
fn the_flag_starts_nothing_until_it_is_needed() {
    let output = run(&["--upstream=/nowhere/mlir-opt", "--cse"], "func.func private @f()");
    assert_eq!(
        (output.stderr.as_str(), output.stdout.trim()),
        ("", "module {\n  func.func private @f()\n}")
    );
}
