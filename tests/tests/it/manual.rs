//! The code in the manual does what the manual says.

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

#[test]
fn the_dialect_example_is_quoted_as_it_is() {
    let words = |text: &str| Vec::from_iter(text.split_whitespace()).join(" ");
    let sources = [
        include_str!("../../../ops-defs/examples/frac/src/frac.td"),
        include_str!("../../../ops-defs/examples/frac/src/lib.rs"),
        include_str!("../../../ops-defs/examples/frac/src/lower.rs"),
        include_str!("../../../ops-defs/examples/frac/tests/cases/lower.mlir"),
        include_str!("../../../ops-defs/examples/frac/tests/cases/lower.out"),
    ];
    let (sources, page) =
        (words(&sources.concat()), include_str!("../../../docs/dialect-example.md"));
    for quoted in ["tablegen", "rust", "mlir"].iter().flat_map(|language| blocks(page, language)) {
        assert!(sources.contains(&words(quoted)), "the example no longer has:\n{quoted}");
    }
}

#[test]
fn the_readme_quotes_the_example() {
    let words = |text: &str| Vec::from_iter(text.split_whitespace()).join(" ");
    for (language, source) in [
        ("tablegen", include_str!("../../../ops-defs/examples/my-extension/src/ops.td")),
        ("rust", include_str!("../../../ops-defs/examples/my-extension/src/lib.rs")),
        ("mlir", include_str!("../../../ops-defs/examples/my-extension/sample.mlir")),
    ] {
        let quoted = blocks(include_str!("../../../README.md"), language)[0];
        assert!(words(source).contains(&words(quoted)), "the example no longer has:\n{quoted}");
    }
}
