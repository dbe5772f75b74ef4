//! What happens when `mlir-opt` is not what it should be. Shell scripts play its part.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;

use odsgen_ops::transform::script;
use odsgen_ops::upstream;
use odsgen_runtime::driver::Output;
use odsgen_runtime::{Context, text};

use super::TILING;

/// A script cannot be started while a child of another thread still holds it open for writing.
static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());

/// `body` has the input in `$1` and the output file in `$3`.
fn fake(name: &str, version: &str, body: &str) -> PathBuf {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("fake {name}; opt"));
    let script = format!(
        "#!/bin/sh\n[ \"$1\" = --version ] && echo 'LLVM version {version}' && exit\n{body}\n"
    );
    fs::write(&path, script).unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
    path
}

/// The one error, after checking that it is at the tiling op, and that the payload is as it was.
fn error_with(tool: impl FnOnce() -> PathBuf) -> String {
    let _turn = ONE_AT_A_TIME.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
    let (mut registry, tool) = (odsgen_tests::registry(), tool().display().to_string());
    upstream::enable(&mut registry, Some(&tool));
    let mut cx = Context::new(registry);
    let module = text::parse(&mut cx, "input", TILING).unwrap();
    let before = text::print(&cx, module, Default::default());
    let report = script::apply(&mut cx, module, module);
    assert_eq!(text::print(&cx, module, Default::default()), before);
    let [error] = &report.diagnostics[..] else { panic!("{:?}", report.diagnostics) };
    assert_eq!(
        (report.succeeded, error.location().file_line_column(&cx)),
        (false, Some(("input", 8, 20)))
    );
    let message =
        error.message().strip_prefix("cannot run 'transform.structured.tile_using_for': ");
    message.unwrap_or_else(|| panic!("{error}")).replace(&tool, "TOOL")
}

#[test]
fn missing() {
    assert!(error_with(|| "/nowhere/mlir-opt".into()).starts_with("mlir-opt is missing: 'TOOL'"));
}

/// Runs a pass of the tool twice, in two calls.
fn run_pass(name: &str, version: &str, body: &str) -> Output {
    let _turn = ONE_AT_A_TIME.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
    let tool = format!("--upstream={}", fake(name, version, body).display());
    super::run(&[&tool, "--canonicalize", "--cse", "--canonicalize"], "module {}")
}

#[test]
fn another_version_is_tried_with_one_warning() {
    let old = r#"flag=--mlir-very-unsafe-disable-verifier-on-parsing
        case "$*" in *$flag*) echo "Unknown command line argument '$flag'." >&2; exit 1; esac
        cp "$1" "$3""#;
    let output = run_pass("old", "19.1.7", old);
    assert!(output.success && output.stderr.lines().count() == 1, "{}", output.stderr);
    assert!(output.stderr.contains("is built on LLVM 19.1.7"), "{}", output.stderr);

    let output = run_pass("new", "23.0.0", "echo 'a.mlir:1:2: error: no such op' >&2; exit 1");
    assert!(!output.success && output.stderr.ends_with("a.mlir:1:2: error: no such op\n"));
}

#[test]
fn what_a_pass_writes_comes_back_as_it_is() {
    let body =
        r#"case "$*" in *--canon*) printf '  a table\n\n×\n ^\nend' >&2; esac; cp "$1" "$3""#;
    assert_eq!(run_pass("chatty", "22.1.0", body).stderr, "  a table\n\n×\n ^\nend".repeat(2));
}

#[test]
fn a_signal_leaves_nothing_behind() {
    let _turn = ONE_AT_A_TIME.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
    let record = Path::new(env!("CARGO_TARGET_TMPDIR")).join("slow tool");
    let body = r#"[ "$1" = --help ] && exit
        printf '%s\n%s' $$ "$1" > "$RECORD"; kill -TERM $PPID; exec sleep 60"#;
    let status = Command::new(env!("CARGO_BIN_EXE_odsgen-test-opt"))
        .arg(format!("--upstream={}", fake("slow", "22.1.0", body).display()))
        .args(["--canonicalize", "/dev/null"])
        .env("RECORD", &record)
        .status();
    assert_eq!(status.unwrap().signal(), Some(15));
    let record = fs::read_to_string(record).unwrap();
    let (child, input) = record.split_once('\n').unwrap();
    let probe = Command::new("sh").args(["-c", "kill -0 $0", child]).output().unwrap();
    assert!(!probe.status.success() && !Path::new(input).parent().unwrap().exists());
}

#[test]
fn crash() {
    let error =
        error_with(|| fake("crash", "22.1.0", "echo 'LLVM ERROR: oops' >&2; kill -KILL $$"));
    assert_eq!(
        error,
        "mlir-opt crashed: 'TOOL' ended with signal: 9 (SIGKILL)\n  LLVM ERROR: oops"
    );
}

#[test]
fn unreadable_output() {
    for (name, body, detail) in [
        ("silent", "exit 0", "it wrote no IR"),
        ("empty", ": > \"$3\"", "it holds no module in generic form"),
        ("cut", "head -c 100 \"$1\" | sed 's/^/\"builtin.module\"/' > \"$3\"", "expected"),
        ("idle", "cp \"$1\" \"$3\"", "it does not say what became of the handles"),
        ("mumbling", "echo hm >&2; exit 1", "it failed without an error: hm"),
    ] {
        let error = error_with(|| fake(name, "22.1.0", body));
        assert!(
            error.starts_with(&format!("mlir-opt printed something unreadable: {detail}")),
            "{name}: {error}"
        );
    }
}

#[test]
fn its_files_are_private_and_removed() {
    let error = error_with(|| fake("nosy", "22.1.0", "ls -ld \"$(dirname \"$1\")\" >&2; exit 3"));
    let listing = error.lines().nth(1).unwrap().trim();
    assert!(listing.starts_with("drwx------"), "{listing}");
    assert!(!Path::new(&listing[listing.find('/').unwrap()..]).exists(), "{listing}");
}
