//! An extension moves to Rust one op at a time, with `mlir-opt` in the part of its C++ tool.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use crate::language::{folder_with, odsgen};

/// Ops and a pass that `mlir-opt` has and that we do not ship.
const DEFINITIONS: &[u8] = br#"include "mlir/Dialect/Transform/IR/TransformDialect.td"
include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Pass/PassBase.td"
def ReverseOp : TransformDialectOp<"test_reverse_payload_ops",
    [TransformOpInterface, FunctionalStyleTransformOpTrait, MemoryEffectsOpInterface]> {
  let arguments = (ins TransformHandleTypeInterface:$target);
  let results = (outs TransformHandleTypeInterface:$result);
  let assemblyFormat = "$target attr-dict `:` functional-type(operands, results)";
}
def DropOp : TransformDialectOp<"test_emit_remark_and_erase_operand",
    [TransformOpInterface, DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let arguments = (ins TransformHandleTypeInterface:$target, StrAttr:$remark);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}
def RenameOp : TransformDialectOp<"apply_patterns.transform.test_patterns",
    [DeclareOpInterfaceMethods<PatternDescriptorOpInterface>]> {
  let assemblyFormat = "attr-dict";
}
def HidePass : Pass<"symbol-privatize">;
"#;

const SCRIPT: &str = r#"func.func @f() {
  "lab.item"() {first} : () -> ()
  "lab.item"() {second} : () -> ()
  "lab.old"() {replace_with_new_op = "lab.new"} : () -> ()
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %all = transform.structured.match ops{["lab.item"]} in %f
      : (!transform.any_op) -> !transform.any_op
    %back = transform.test_reverse_payload_ops %all : (!transform.any_op) -> !transform.any_op
    %a, %b = transform.split_handle %back
      : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.test_emit_remark_and_erase_operand %a, "gone" : !transform.any_op
    transform.annotate %b "kept" : !transform.any_op
    transform.apply_patterns to %f { transform.apply_patterns.transform.test_patterns }
      : !transform.any_op
    transform.yield
  }
}
"#;

/// Builds the crate's tool and runs the script in it.
fn run(kit: &Path, flags: &[&str]) -> (Output, String) {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("migration-target");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(kit).env("CARGO_TARGET_DIR", target);
    cargo.args(["run", "--quiet", "--", "../script.mlir", "--allow-unregistered-dialect"]);
    let output = cargo.args(["--transform-interpreter", "--symbol-privatize"]).args(flags).output();
    let output = output.unwrap();
    let said = String::from_utf8_lossy(&output.stderr).into_owned();
    (output, said)
}

#[test]
#[ignore = "needs mlir-opt"]
fn a_port_gives_the_same_ir_at_each_stage() {
    let files = [("kit.td", DEFINITIONS), ("script.mlir", SCRIPT.as_bytes())];
    let folder = folder_with("migration", &files);
    assert_eq!(odsgen(&folder, &["new", "kit", "--from", "kit.td"]).0, Some(0));
    let (kit, module) = (folder.join("kit"), folder.join("kit/src/kit.rs"));

    let (unported, said) = run(&kit, &["--upstream"]);
    assert!(unported.status.success() && said.contains("remark: gone"), "{said}");
    let ir = String::from_utf8_lossy(&unported.stdout);
    for wanted in ["func.func private @f", "{first, kept}", "\"lab.new\"()"] {
        assert!(ir.contains(wanted) && !ir.contains("second"), "no `{wanted}` in:\n{ir}");
    }
    let (alone, said) = run(&kit, &[]);
    assert!(!alone.status.success() && said.contains("not written yet"), "{said}");

    let stubs = fs::read_to_string(&module).unwrap();
    let (before, rest) = stubs.split_at(stubs.find("impl Apply for ReverseOp").unwrap());
    let port = |order: &str| {
        let body = format!(
            "Ok(ReverseResults {{ result: cx.ops(self.target(cx)).into_iter(){order}.collect() }})"
        );
        let ported = rest.replacen("Err(cx.not_written_yet())", &body, 1);
        fs::write(&module, format!("{before}{ported}")).unwrap();
    };
    port(".rev()");
    for flags in [&["--upstream"][..], &["--upstream", "--compare-upstream"]] {
        let (ported, said) = run(&kit, flags);
        assert_eq!(String::from_utf8_lossy(&ported.stdout), ir, "{said}");
    }

    port("");
    let (wrong, said) = run(&kit, &["--upstream", "--compare-upstream"]);
    assert!(!wrong.status.success(), "{said}");
    for wanted in [
        "script.mlir:13:13: error: 'transform.test_reverse_payload_ops' differs",
        "result 0: ['lab.item' #1, 'lab.item' #0]",
        "result 0: ['lab.item' #0, 'lab.item' #1]",
    ] {
        assert!(said.contains(wanted), "no `{wanted}` in:\n{said}");
    }
}
