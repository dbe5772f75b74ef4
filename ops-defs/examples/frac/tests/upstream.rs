//! With `--upstream`, a dialect that only Rust has keeps its patterns and its syntax.

use odsgen_runtime::driver;

/// Only we can remove the `frac.inv`s, and only `mlir-opt` the `complex.neg`s.
const PAYLOAD: &str = r#"func.func @f(%x: !frac.ratio, %z: complex<f32>)
    -> (!frac.ratio, complex<f32>) {
  %a = frac.inv %x
  %b = frac.inv %a
  %c = frac.mul %b, %x
  %m = "complex.neg"(%z) : (complex<f32>) -> complex<f32>
  %n = "complex.neg"(%m) : (complex<f32>) -> complex<f32>
  %o = "complex.exp"(%n) : (complex<f32>) -> complex<f32>
  return %c, %o : !frac.ratio, complex<f32>
}
"#;

#[track_caller]
fn check(pass: &str, step: &str) {
    let input = format!(
        r#"{PAYLOAD}module attributes {{transform.with_named_sequence}} {{
  transform.named_sequence @__transform_main(%root: !transform.any_op) {{
    %f = transform.structured.match ops{{["func.func"]}} in %root
      : (!transform.any_op) -> !transform.any_op
    {step}
    transform.yield
  }}
}}"#
    );
    for mode in ["--prefer-rust=false", "--prefer-rust"] {
        let output = driver::run(
            frac::registry(),
            ["--upstream", "--allow-unregistered-dialect", mode, pass],
            &input,
        );
        let body: Vec<_> = output.stdout.lines().skip(2).take(2).map(str::trim).collect();
        let expected = ["%0 = frac.mul %arg0, %arg0", "%1 = complex.exp %arg1 : complex<f32>"];
        assert_eq!(body, expected, "{mode}: {}", output.stderr);
    }
}

#[test]
#[ignore = "needs mlir-opt"]
fn canonicalization_takes_both_sides() {
    check("--canonicalize", "");
    check("-p=builtin.module(func.func(canonicalize))", "");
    check(
        "--transform-interpreter",
        "transform.apply_patterns to %f { transform.apply_patterns.canonicalization }
           : !transform.any_op",
    );
    check(
        "--transform-interpreter",
        r#"transform.apply_registered_pass "canonicalize" to %f
             : (!transform.any_op) -> !transform.any_op"#,
    );
}
