//! Each transform op that runs in Rust has a description, with an example that parses and verifies.
//!
//! An example is a fenced block of ops as they stand in a sequence. It may use handles that it does
//! not define, and may start with named sequences.

use std::collections::HashMap;
use std::path::Path;

use odsgen::{Artifact, Config};
use odsgen_runtime::{Context, text};

use crate::coverage::rust_ops;
use crate::markdown::blocks;

/// The description of each op, from the reference of each file of extensions that the crate builds.
fn descriptions() -> HashMap<String, String> {
    let package = Path::new(env!("CARGO_MANIFEST_DIR")).join("../ops-defs");
    let quoted = include_str!("../../../ops-defs/build.rs").split('"');
    let roots = quoted.filter(|text| text.starts_with("src/extensions/") && text.ends_with(".td"));
    let mut found = HashMap::new();
    for root in roots {
        let config = Config::new().include_dir(package.join("src"));
        let reference = config.render(Artifact::Reference, package.join(root)).unwrap().text;
        for section in reference.split("\n## `").skip(1) {
            let (name, rest) = section.split_once('`').unwrap();
            let introduction = rest.split("\n### ").next().unwrap_or_default().trim();
            let (_summary, description) = introduction.split_once("\n\n").unwrap_or_default();
            found.insert(name.to_owned(), description.to_owned());
        }
    }
    found
}

/// A module whose last sequence holds the example, and has these `%name: type` as arguments.
fn module_around(example: &str, arguments: &[(String, String)]) -> String {
    let (mut sequences, mut rest) = ("", example);
    while rest.starts_with("transform.named_sequence") {
        rest = rest.split_once("\n}\n").map_or("", |(_, after)| after);
        sequences = &example[..example.len() - rest.len()];
    }
    let arguments: Vec<_> = arguments.iter().map(|(name, ty)| format!("{name}: {ty}")).collect();
    let (results, end) = match rest.strip_prefix("transform.yield") {
        Some(operands) => (operands.split_once(':').map_or("", |(_, types)| types), ""),
        None => ("", "transform.yield"),
    };
    format!(
        "module attributes {{transform.with_named_sequence}} {{\n{sequences}\
         transform.named_sequence @example({}) -> ({results}) {{\n{rest}{end}\n}}\n}}",
        arguments.join(", ")
    )
}

/// The handles that an example uses without defining them become arguments, with the types that the
/// parser's errors ask for.
fn check_example(example: &str) -> Result<(), String> {
    let mut arguments: Vec<(String, String)> = Vec::new();
    for _ in 0..50 {
        let input = module_around(example, &arguments);
        let mut cx = Context::new(odsgen_ops::registry());
        let Err(error) = text::parse(&mut cx, "example", &input) else { return Ok(()) };
        let quoted: Vec<_> = error.message().split('\'').collect();
        if error.message().starts_with("use of undeclared SSA value") {
            let (_, line, column) = error.location().file_line_column(&cx).unwrap();
            let rest = &input.lines().nth(line as usize - 1).unwrap()[column as usize..];
            let name = rest.split(|next: char| !next.is_alphanumeric() && next != '_').next();
            arguments.push((format!("%{}", name.unwrap()), "!transform.any_op".into()));
        } else if let [_, name, _, wanted, ..] = quoted[..]
            && let Some(argument) = arguments.iter_mut().find(|(own, _)| own == name)
        {
            argument.1 = wanted.into();
        } else {
            return Err(error.render(&cx, false));
        }
    }
    Err("it uses a handle with two types".into())
}

fn check(name: &str, description: &str) -> Result<(), String> {
    if description.split("```").next().is_none_or(|prose| prose.trim().is_empty()) {
        return Err("it has no description".into());
    }
    let examples = [blocks(description, "text"), blocks(description, "mlir")].concat();
    let example = examples.into_iter().find(|example| example.contains(name));
    check_example(example.ok_or("its description has no example of it")?)
}

#[test]
fn each_rust_op_has_a_description_and_an_example() {
    let descriptions = descriptions();
    let problem = |name: &String| {
        let checked = check(name, descriptions.get(name).map_or("", String::as_str));
        checked.err().map(|problem| format!("{name}: {problem}\n"))
    };
    let problems: String = rust_ops().iter().filter_map(problem).collect();
    assert!(problems.is_empty(), "{problems}");
}

#[test]
fn a_missing_or_wrong_description_is_found() {
    let verdict = |description| check("transform.verify", description).unwrap_err();
    assert_eq!(verdict(""), "it has no description");
    assert_eq!(verdict("Checks."), "its description has no example of it");
    assert!(verdict("Checks.\n```mlir\ntransform.verify %op : i32\n```").contains("error"));
}
