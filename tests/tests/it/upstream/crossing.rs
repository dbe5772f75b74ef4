//! What crosses with a script, and what must not come back.

use std::process::Command;

use odsgen_runtime::driver::{self, Output};

use super::{TILING, run};

const FLAGS: [&str; 2] = ["--upstream", "--transform-interpreter"];

/// `TILING`, with `before` and `after` around its tiling, and no vectorization.
fn around_tiling(before: &str, after: &str) -> String {
    TILING
        .replace("%tile, %loop =", &format!("{before}\n%tile, %loop ="))
        .replace("transform.structured.vectorize %tile : !transform.any_op", after)
}

#[track_caller]
fn expect(output: &Output, wanted: &str) {
    let all = format!("{}{}", output.stdout, output.stderr);
    assert!(all.contains(wanted) && !all.contains("odsgen#"), "no `{wanted}` in:\n{all}");
    assert!(!all.contains("<odsgen "), "{all}");
}

#[test]
#[ignore = "needs mlir-opt"]
fn values_are_tracked_whatever_their_locations() {
    let script = around_tiling(
        r#"%new = transform.structured.match ops{["memref.alloc"]} in %root
             : (!transform.any_op) -> !transform.any_op
           %result = transform.get_result %new[0] : (!transform.any_op) -> !transform.any_value
           %input = transform.get_operand %copy[0] : (!transform.any_op) -> !transform.any_value"#,
        r#"%again = transform.get_defining_op %result : (!transform.any_value) -> !transform.any_op
           transform.annotate %again "seen" : !transform.any_op
           transform.debug.emit_remark_at %input, "input" : !transform.any_value"#,
    );
    let file = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("tracked values.mlir");
    for location in [
        r#"loc("aten::empty")"#,
        r#"loc(fused["a", "b"])"#,
        r#"loc(callsite("f" at "g.py":1:2))"#,
        r#"loc("x: error: y\0A":1:1)"#,
        "loc(unknown)",
        "// 8×8\n",
    ] {
        let input = script
            .replace("%a: memref<8xf32>", &format!("%a: memref<8xf32> {location}"))
            .replace("  return", &format!("%m = memref.alloc() : memref<f32> {location}\nreturn"));
        std::fs::write(&file, input).unwrap();
        let output = run(&[&FLAGS[..], &[file.to_str().unwrap()]].concat(), "");
        expect(&output, "memref.alloc() {seen}");
        expect(&output, "a block argument #0 in block #0");
    }
}

#[test]
#[ignore = "needs mlir-opt"]
fn our_locations_stay_out_of_sight() {
    let with_rust_op = around_tiling("", "transform.test_panic");
    expect(&run(&["--upstream", "--mlir-print-debuginfo"], with_rust_op), "test_panic");
    let quoting = around_tiling("", "").replace("%tile, %loop", "%loop, %other").replace(
        "-> (!transform.any_op, !transform.any_op)",
        r#"-> (!transform.any_op, !transform.op<"scf.if">)"#,
    );
    expect(&run(&FLAGS, quoting), "incompatible payload operation name");
}

#[test]
#[ignore = "needs mlir-opt"]
fn handle_types_that_only_the_tool_knows() {
    let run = |value: &str| {
        let script = around_tiling(
            &format!(
                r#"%p = transform.test_produce_param ({value}) : !transform.test_dialect_param
                   transform.annotate %copy "x" = %p
                     : !transform.any_op, !transform.test_dialect_param"#
            ),
            "",
        );
        driver::run(odsgen_ops::registry(), FLAGS, script)
    };
    expect(&run("7 : i32"), "{x = 7 : i32}");
    expect(&run("7 : i64"), "expected the parameter to be a i32 integer attribute");
    let cast = "transform.cast %copy : !transform.any_op to !transform.test_dialect_op";
    let output = driver::run(odsgen_ops::registry(), FLAGS, around_tiling(cast, ""));
    expect(&output, "expected the payload operation to belong to the 'test' dialect");
}

#[test]
fn the_help_for_an_unknown_transform_op_names_the_bridge() {
    for op in ["transform.theirs", r#""transform.theirs"() : () -> ()"#] {
        expect(&run(&[], around_tiling(op, "")), "pass --upstream=TOOL to run it");
    }
}

#[test]
#[ignore = "needs mlir-opt"]
fn a_loop_of_upstream_ops_is_one_call() {
    let copy = "linalg.copy ins(%a : memref<8xf32>) outs(%b : memref<8xf32>)\n";
    let tile = "transform.structured.tile_using_for %one tile_sizes [4]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)";
    let include = "transform.include @tile failures(propagate) (%one) : (!transform.any_op) -> ()";
    for step in [tile, include] {
        let input = format!(
            r#"func.func @f(%a: memref<8xf32>, %b: memref<8xf32>) {{ {} return }}
            module attributes {{transform.with_named_sequence}} {{
              transform.named_sequence @tile(%one: !transform.any_op {{transform.consumed}}) {{
                {tile}
                transform.yield
              }}
              transform.named_sequence @__transform_main(%root: !transform.any_op) {{
                %all = transform.structured.match ops{{["linalg.copy"]}} in %root
                  : (!transform.any_op) -> !transform.any_op
                transform.foreach %all : !transform.any_op {{
                ^bb0(%one: !transform.any_op):
                  transform.match.operation_name %one ["linalg.copy"] : !transform.any_op
                  {step}
                }}
                transform.yield
              }}
            }}"#,
            copy.repeat(3)
        );
        let output = run(&[&FLAGS[..], &["--trace=all"]].concat(), input);
        assert_eq!(output.stdout.matches("scf.for").count(), 3, "{}", output.stderr);
        assert!(!output.stderr.contains("tile_using_for"), "{}", output.stderr);
    }
}

#[test]
#[ignore = "needs mlir-opt"]
fn any_temporary_folder_will_do() {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("a, \"b\" {c");
    std::fs::create_dir_all(&folder).unwrap();
    let input = folder.join("tiling.mlir");
    std::fs::write(&input, TILING).unwrap();
    let mut tool = Command::new(env!("CARGO_BIN_EXE_odsgen-test-opt"));
    let output = tool.args(FLAGS).arg(input).env("TMPDIR", folder).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout), run(&FLAGS, TILING).stdout);
    assert!(output.status.success());
}

#[test]
#[ignore = "needs mlir-opt"]
fn bytecode_is_written_through_the_tool() {
    let file = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("tiling.mlirbc");
    assert!(run(&["--upstream", "--emit-bytecode", "-o", file.to_str().unwrap()], TILING).success);
    let bytes = std::fs::read(file).unwrap();
    assert!(bytes.starts_with(b"ML\xefR"));
    assert_eq!(run(&["--upstream"], bytes), run(&["--upstream"], TILING));
    expect(&run(&["--emit-bytecode"], TILING), "--emit-bytecode needs mlir-opt");
}

#[test]
#[ignore = "needs mlir-opt"]
fn a_shipped_port_agrees_with_the_tool() {
    let output = run(&[&FLAGS[..], &["--compare-upstream"]].concat(), around_tiling("", ""));
    assert!(output.success && output.stdout.contains("scf.for"), "{}", output.stderr);
}
