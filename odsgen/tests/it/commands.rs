//! `odsgen new` and `odsgen prelude`. `.ci/package` builds and runs what `new` makes.

use std::fs;

use crate::language::{folder_with, odsgen};

const DEFINITION: &[u8] = br#"include "mlir/Dialect/Transform/IR/TransformDialect.td"
include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.td"
def PeelOp : TransformDialectOp<"kit.peel",
    [TransformOpInterface, TransformEachOpTrait, NavigationTransformOpTrait]> {
  let description = "Takes off one layer.";
  let arguments = (ins TransformHandleTypeInterface:$target);
  let hasVerifier = 1;
}
"#;

#[test]
fn new_writes_an_impl_for_each_hook() {
    let folder = folder_with("new-from", &[("peel.td", DEFINITION)]);
    assert_eq!(odsgen(&folder, &["new", "kit", "--from", "peel.td"]).0, Some(0));
    let module = fs::read_to_string(folder.join("kit/src/peel.rs")).unwrap();
    for wanted in
        ["ApplyToOne for PeelOp", "Verify for PeelOp", "Takes off one layer.", "not_written_yet()"]
    {
        assert!(module.contains(wanted), "no `{wanted}` in:\n{module}");
    }
}

#[test]
fn new_writes_relative_paths_cautious_stubs_and_the_target_of_the_cpp() {
    let definition = br#"include "mlir/Dialect/Linalg/IR/LinalgBase.td"
include "mlir/Dialect/Transform/IR/TransformOps.td"
def Deep : OpInterface<"Deep"> { let methods = [InterfaceMethod<"", "bool", "isDeep">]; }
def DigOp : TransformDialectOp<"dig", [TransformOpInterface, TransformEachOpTrait, Deep,
                                       DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let arguments = (ins TransformHandleTypeInterface:$target, UnaryFnAttr:$how);
  let extraClassDeclaration = "Result applyToOne(Rewriter &rewriter, ::mlir::scf::ForOp loop);";
}"#;
    let folder = folder_with("new-stubs", &[("dig.td", definition)]);
    let (status, output, _) = odsgen(&folder, &["new", "kit", "--from", "dig.td"]);
    assert!(status == Some(0) && !output.contains("take the place"), "{output}");
    let read = |path: &str| fs::read_to_string(folder.join("kit").join(path)).unwrap();
    assert!(read("build.rs").contains(r#"compile_all(["../dig.td"])"#));
    let module = read("src/dig.rs");
    for wanted in [
        "type Target = odsgen_ops::scf::ForOp;",
        "fn is_deep(self, cx: &Context) -> bool {",
        "effects.produces_handles(op.results(cx));",
    ] {
        assert!(module.contains(wanted), "no `{wanted}` in:\n{module}");
    }
    assert!(!module.contains("todo!") && !module.contains("LinalgDialect"), "{module}");
}

#[test]
fn a_refused_new_leaves_everything_as_it_was() {
    let folder = folder_with("new-refused", &[("taken/notes", b"mine")]);
    for (arguments, message) in [
        (&["new", "taken"][..], "`taken` already exists, and is not an empty folder"),
        (&["new", "9 lives"], "`9 lives` cannot be the name of a crate"),
        (&["new", "kit", "--from", "absent.td"], "cannot read `absent.td`"),
    ] {
        let (status, _, errors) = odsgen(&folder, arguments);
        assert!(status == Some(1) && errors.contains(message), "{errors}");
    }
    assert_eq!(
        [&folder, &folder.join("taken")].map(|folder| fs::read_dir(folder).unwrap().count()),
        [1, 1]
    );
}

#[test]
fn the_written_prelude_is_what_includes_then_find() {
    let folder = folder_with("prelude", &[("peel.td", DEFINITION)]);
    assert_eq!(odsgen(&folder, &["prelude", "base"]).0, Some(0));
    assert_eq!(odsgen(&folder, &["peel.td", "-I", "base", "-o", "out", "-d", "rule"]).0, Some(0));
    assert!(fs::read_to_string(folder.join("rule")).unwrap().contains("base/mlir/IR/OpBase.td"));
    assert_eq!(fs::read_to_string(folder.join("out")).unwrap(), odsgen(&folder, &["peel.td"]).1);
}

#[test]
fn a_path_that_a_depfile_cannot_hold_stops_the_run_before_anything_is_written() {
    let folder = folder_with("depfile", &[("a;b.td", b"def A;")]);
    let (status, _, errors) = odsgen(&folder, &["a;b.td", "-o", "out", "-d", "rule"]);
    assert!(status == Some(1) && errors.contains("cannot list `a;b.td`"), "{errors}");
    assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn only_a_regular_file_is_replaced() {
    let folder = folder_with("outputs", &[("a.td", b"def A;")]);
    let script = r#"set -e
        write() { "$0" a.td "$@"; }
        echo old > appended; write -o /dev/stdout >> appended
        { echo old; write -o /dev/stdout --write-if-changed; echo last; } > shared
        echo old > third; write -o /dev/fd/3 3>> third
        write -o /dev/stdout | cat > piped
        echo old > private; chmod 600 private; ln -s private near; ln -s near far; write -o far
        ln -s absent dangling; write -o dangling
        test -L far -a -L near -a -L dangling; ls -l private | grep -q '^-rw-------'"#;
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_odsgen")]).current_dir(&folder);
    assert!(shell.status().unwrap().success());
    let text = odsgen(&folder, &["a.td"]).1;
    let read = |name| fs::read_to_string(folder.join(name)).unwrap().replace(&text, "new\n");
    assert_eq!(
        ["appended", "shared", "third", "piped", "private", "absent"].map(read),
        ["old\nnew\n", "old\nnew\nlast\n", "old\nnew\n", "new\n", "new\n", "new\n"]
    );
}

#[test]
fn python_gets_a_class_and_a_function_for_each_op() {
    let definition = br#"include "mlir/IR/OpBase.td"
include "odsgen/Rust.td"
def Kit : Dialect { let name = "kit"; }
def Kit_TryOp : Op<Kit, "try"> {
  let summary = "Says \"no\"";
  let arguments = (ins Optional<I32>:$orElse, Variadic<I32>, I64ArrayAttr:$in);
  let traits = [AttrSizedOperandSegments];
}
def : PythonNames<(ins Kit_TryOp:$AttemptOp)>;"#;
    let folder = folder_with("gen-python", &[("kit.td", definition)]);
    let (status, module, errors) = odsgen(&folder, &["--gen-python", "kit.td"]);
    assert_eq!(status, Some(0), "{errors}");
    let wanted = [
        "class AttemptOp(_ods_ir.OpView):",
        r#""""Says \"no\"""""#,
        "_ODS_OPERAND_SEGMENTS = (0, -1)",
        r#"("in", "I64ArrayAttr", "array int i64"),"#,
        "_ods.build(self, (), (orElse, _gen_arg_1), (in_,), loc, ip)",
        "def try_(",
        "AttemptOp(_gen_arg_1=_gen_arg_1, in_=in_, orElse=or_else, loc=loc, ip=ip)",
    ];
    for wanted in wanted {
        assert!(module.contains(wanted), "no `{wanted}` in:\n{module}");
    }
}

#[test]
fn new_names_python_modules_so_that_they_can_be_imported() {
    let folder = folder_with("new-python", &[("2-peel.td", DEFINITION)]);
    assert_eq!(odsgen(&folder, &["new", "lambda", "--python", "--from", "2-peel.td"]).0, Some(0));
    let read = |path: &str| fs::read_to_string(folder.join("lambda").join(path)).unwrap();
    assert!(read("python/lambda_/__init__.py").contains("from ._generated._2_peel import *"));
    assert!(read("pyproject.toml").contains(r#"module-name = "lambda_._native""#));
    assert!(read("build.rs").contains(".python(true)"));
    assert!(read("Cargo.toml").contains(r#"python = ["dep:odsgen-python"]"#));
    let (status, _, errors) = odsgen(&folder, &["--python", "2-peel.td"]);
    assert!(status == Some(1) && errors.contains("is an option of `odsgen new`"), "{errors}");
}
