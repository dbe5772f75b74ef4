//! `--prefer-rust` starts `mlir-opt` only for what has no Rust body.

use super::{TILING, run};

const FLAGS: [&str; 3] = ["--upstream=/bin/false", "--prefer-rust", "--transform-interpreter"];

#[test]
fn tiling_and_canonicalizing_need_no_tool() {
    let script = TILING.replace(" {transform.readonly}", "").replace(
        "transform.structured.vectorize %tile : !transform.any_op",
        r#"%f = transform.structured.match ops{["func.func"]} in %root
             : (!transform.any_op) -> !transform.any_op
           transform.apply_patterns to %f { transform.apply_patterns.canonicalization }
             : !transform.any_op
           transform.apply_registered_pass "canonicalize" to %f
             : (!transform.any_op) -> !transform.any_op"#,
    );
    let more = ["--canonicalize", "--inline", "--allow-unregistered-dialect"];
    let output = run(&[&FLAGS[..], &more].concat(), &script);
    assert!(output.success && output.stdout.contains("scf.for"), "{}", output.stderr);
    assert_eq!(output, run(&[&FLAGS[2..], &more].concat(), &script));

    let released = run(&[FLAGS[0], FLAGS[2]], &script);
    assert!(released.stderr.contains("cannot run 'transform.structured.tile_using_for'"));
}

#[test]
fn an_op_without_a_definition_takes_canonicalization_across() {
    let flags = [FLAGS[0], FLAGS[1], "--allow-unregistered-dialect"];
    let input = r#""other.op"() : () -> ()"#;
    assert!(run(&flags, input).success);
    let output = run(&[&flags[..], &["--canonicalize"]].concat(), input);
    assert!(output.stderr.contains("cannot run 'canonicalize'"), "{}", output.stderr);
}
