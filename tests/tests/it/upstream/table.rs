//! The table in `docs/upstream.md` says what the registry does.

use std::fs;

use odsgen_runtime::Trait;

const HEADING: &str = "| Op | Runs in |\n|---|---|\n";

#[test]
fn is_current() {
    let registry = odsgen_ops::registry();
    let ops = registry.ops().filter(|def| def.name.starts_with("transform."));
    let mut rows: Vec<_> = ops
        .map(|def| {
            (def.name, if def.traits.contains(Trait::RunsUpstream) { "`mlir-opt`" } else { "Rust" })
        })
        .collect();
    rows.sort_unstable();
    let rows: String =
        rows.into_iter().map(|(name, place)| format!("| `{name}` | {place} |\n")).collect();

    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/upstream.md");
    let page = fs::read_to_string(path).unwrap();
    let (prose, written) = page.split_once(HEADING).expect("the page ends with the table");
    if std::env::var_os("BLESS").is_some_and(|value| !value.is_empty() && value != "0") {
        return fs::write(path, [prose, HEADING, &rows].concat()).unwrap();
    }
    assert!(
        written == rows,
        "the table is out of date: run `BLESS=1 cargo test -p odsgen-tests table`"
    );
}
