//! Each op with a body, each pass and the folders of each dialect are run by some test.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use odsgen_runtime::driver::{self, Pass};

/// The files with this extension in a folder and below it.
pub fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            found.extend(files(&path, extension));
        } else if path.extension().is_some_and(|own| own == extension) {
            found.push(path);
        }
    }
    found
}

/// The shipped transform ops that run in Rust, as the tool lists them.
pub fn rust_ops() -> Vec<String> {
    let listing = driver::run(odsgen_ops::registry(), ["--list-transform-ops"], "").stdout;
    let rows = listing.lines().filter_map(|line| line.split_once(' '));
    let in_rust = rows.filter(|(_, place)| place.trim() != "upstream");
    let names: Vec<_> = in_rust.map(|(name, _)| name.to_owned()).collect();
    assert!(names.contains(&"transform.sequence".to_owned()), "{listing}");
    names
}

/// A file of `cases`.
struct Case {
    /// Its `RUN` lines, or what stands for them.
    flags: String,
    /// The rest, without comments.
    code: String,
}

fn cases() -> Vec<Case> {
    let read = |path: PathBuf| {
        let text = fs::read_to_string(path).unwrap();
        let runs: Vec<_> = text.lines().filter(|line| line.starts_with("// RUN:")).collect();
        let code = text.lines().map(|line| line.split("//").next().unwrap_or_default());
        Case {
            flags: if runs.is_empty() { "--transform-interpreter".into() } else { runs.join(" ") },
            code: Vec::from_iter(code).join("\n"),
        }
    };
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("cases");
    let all = files(&folder, "mlir").into_iter().map(read);
    // What needs LLVM is left out of a plain `cargo test`.
    all.filter(|case| !case.flags.contains("--upstream")).collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphanumeric() && !"._-".contains(character))
}

/// The words in the cases that are run with `flag`.
fn words_under(flag: &str) -> BTreeSet<String> {
    let chosen = cases().into_iter().filter(|case| case.flags.contains(flag));
    chosen.flat_map(|case| Vec::from_iter(words(&case.code).map(str::to_owned))).collect()
}

#[test]
fn each_op_with_a_body_is_in_a_script_that_runs() {
    let used = words_under("transform-interpreter");
    let missing: Vec<_> = rust_ops().into_iter().filter(|name| !used.contains(name)).collect();
    assert!(missing.is_empty(), "no script in tests/cases has these ops: {missing:?}");
}

#[test]
fn each_pass_is_in_a_run_line() {
    let flags: String = cases().into_iter().map(|case| case.flags + " ").collect();
    let used: BTreeSet<_> = words(&flags).map(|word| word.trim_start_matches('-')).collect();
    let registry = odsgen_ops::registry();
    let names = registry.items::<Pass>().map(Pass::name);
    let missing: Vec<_> = names.filter(|name| !used.contains(name)).collect();
    assert!(missing.is_empty(), "no RUN line in tests/cases has these passes: {missing:?}");
}

#[test]
fn each_dialect_with_folders_has_one_that_is_canonicalized() {
    let used = words_under("canonicalize");
    let registry = odsgen_ops::registry();
    let folds = |def: &&odsgen_runtime::schema::OpDef| {
        def.hooks.iter().any(|hook| hook.name == "Fold" && hook.table.is_some())
    };
    let names: Vec<_> = registry.ops().filter(folds).map(|def| def.name).collect();
    let dialect = |name: &&'static str| name.split('.').next().unwrap_or_default();
    let all: BTreeSet<_> = names.iter().map(dialect).collect();
    let tested = names.iter().filter(|&&name| used.contains(name)).map(dialect).collect();
    assert!(all.contains("arith"));
    assert_eq!(all, tested, "a dialect's folders are in no case that runs --canonicalize");
}
