//! The code in the manual does what the manual says.

use std::path::Path;

use odsgen_runtime::driver;

use crate::markdown::blocks;

mod lab {
    include!(concat!(env!("OUT_DIR"), "/tutorial_lib.rs"));
}

#[test]
fn the_tutorial_gives_the_output_that_it_shows() {
    let page = include_str!("../../../docs/tutorial.md");
    let output = driver::run(
        lab::registry(),
        ["--transform-interpreter", "--verify-diagnostics"],
        blocks(page, "mlir")[0],
    );
    assert!(output.success, "{}", output.stderr);
    assert!(output.stdout.contains(blocks(page, "text")[0]), "{}", output.stdout);
}

/// Each block of code in `page` is in one of the `files` of an example.
fn assert_quotes(page: &str, example: &str, files: &[&str]) {
    let words = |text: &str| Vec::from_iter(text.split_whitespace()).join(" ");
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../ops-defs/examples").join(example);
    let read = |file: &&str| std::fs::read_to_string(folder.join(file)).unwrap();
    let sources = words(&files.iter().map(read).collect::<String>());
    for quoted in ["tablegen", "rust", "mlir"].iter().flat_map(|language| blocks(page, language)) {
        assert!(sources.contains(&words(quoted)), "the example no longer has:\n{quoted}");
    }
}

#[test]
fn the_dialect_example_is_quoted_as_it_is() {
    let files = [
        "src/frac.td",
        "src/lib.rs",
        "src/lower.rs",
        "tests/cases/lower.mlir",
        "tests/cases/lower.out",
    ];
    assert_quotes(include_str!("../../../docs/dialect-example.md"), "frac", &files);
}

#[test]
fn the_tiling_example_is_quoted_as_it_is() {
    let files = [
        "src/kernels.td",
        "src/lib.rs",
        "src/scan.rs",
        "src/hoist.rs",
        "src/ahead.rs",
        "sample.mlir",
        "tests/cases/scan.mlir",
        "tests/cases/schedule.mlir",
    ];
    assert_quotes(include_str!("../../../docs/tiling.md"), "kernels", &files);
    assert_quotes(include_str!("../../../README.md"), "kernels", &files);
}
