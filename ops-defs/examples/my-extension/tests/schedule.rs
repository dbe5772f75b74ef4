//! `schedule.mlir`: a Rust op between tiling and vectorization.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use odsgen_runtime::driver;

#[test]
#[ignore = "needs mlir-opt"]
fn takes_two_calls_for_transforms() {
    let spy = Path::new(env!("CARGO_TARGET_TMPDIR")).join("spy-opt");
    let log = spy.with_extension("log");
    let script = "#!/bin/sh\necho \"$@\" >> \"$0.log\"\nexec \"$(command -v mlir-opt-22 || echo \
         mlir-opt)\" \"$@\"\n";
    fs::write(&spy, script).unwrap();
    fs::set_permissions(&spy, fs::Permissions::from_mode(0o755)).unwrap();
    fs::write(&log, "").unwrap();

    let flags = ["--transform-interpreter".to_owned(), format!("--upstream={}", spy.display())];
    let output = driver::run(my_extension::registry(), flags, include_str!("../schedule.mlir"));
    assert!(output.success, "{}", output.stderr);
    for text in [
        "} {my.trip_count = 4 : i64}",
        "} {my.trip_count = 16 : i64}",
        "vector.multi_reduction <add>",
    ] {
        assert!(output.stdout.contains(text), "no {text} in {}", output.stdout);
    }
    assert!(!output.stdout.contains("= linalg.matmul"), "{}", output.stdout);
    assert_eq!(fs::read_to_string(log).unwrap().matches("--transform-interpreter").count(), 2);
}
