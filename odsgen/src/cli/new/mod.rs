//! `odsgen new`: makes a crate.

mod origin;

use std::collections::HashSet;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use heck::ToSnakeCase;

pub(super) use self::origin::Origin;
use super::options::Options;
use crate::diagnostic::{Error, Result};
use crate::emit;

/// The dialects that `odsgen-ops` defines under its default features.
const SHIPPED: [&str; 11] =
    ["affine", "arith", "cf", "func", "index", "linalg", "math", "memref", "pdl", "scf", "tensor"];

/// Names that the crate or one of its modules cannot have, besides Rust's keywords.
const TAKEN: [&str; 12] = [
    "alloc",
    "build",
    "cases",
    "core",
    "lib",
    "main",
    "odsgen",
    "odsgen_ops",
    "odsgen_runtime",
    "proc_macro",
    "std",
    "test",
];

macro_rules! template {
    ($name:literal) => {
        include_str!(concat!("../../../templates/", $name, ".in"))
    };
}

/// The files of a crate, by their path in it.
type Files = Vec<(String, String)>;

/// Returns what to tell the user.
pub(super) fn create(options: &Options) -> Result<String> {
    let folder = &options.input;
    let name = package_name(folder)?;
    if fs::read_dir(folder).map_or(folder.exists(), |mut entries| entries.next().is_some()) {
        return Err(Error::message(format_args!(
            "`{}` already exists, and is not an empty folder",
            folder.display()
        )));
    }
    let crate_name = name.replace('-', "_");
    let (mut files, redefines_shipped) = match options.definitions[..] {
        [] => (starter(&name.to_snake_case()), false),
        _ => from_definitions(options)?,
    };
    let [runtime, ops, generator, patches] = options.origin.dependencies(!redefines_shipped)?;
    let values = [
        ("name", &name),
        ("crate", &crate_name),
        ("runtime", &runtime),
        ("ops", &ops),
        ("generator", &generator),
        ("patches", &patches),
    ];
    let common = [
        ("Cargo.toml", template!("common/Cargo.toml")),
        ("src/main.rs", template!("common/main.rs")),
        ("tests/cases.rs", template!("common/cases.rs")),
        (".gitignore", "/target\n"),
    ];
    files.extend(
        common.map(|(path, text)| {
            (path.to_owned(), fill(text, &values).trim_end().to_owned() + "\n")
        }),
    );
    for (path, text) in &files {
        super::output::create(&folder.join(path), text)?;
    }
    Ok(format!(
        "Created `{name}` in {}. There, try:\n    cargo test\n    cargo run -- tests/cases/sample.mlir --transform-interpreter\n",
        folder.display()
    ))
}

fn is_free(name: &str) -> bool {
    syn::parse_str::<syn::Ident>(name).is_ok()
        && name.is_ascii()
        && name != "gen"
        && !TAKEN.contains(&name)
}

fn package_name(folder: &Path) -> Result<String> {
    let absolute = std::path::absolute(folder).unwrap_or_default();
    let name = absolute.file_name().unwrap_or_default().to_string_lossy();
    if name.starts_with(|first: char| first.is_ascii_alphabetic())
        && !name.contains('#')
        && is_free(&name.replace('-', "_"))
    {
        return Ok(name.into_owned());
    }
    Err(Error::message(format_args!(
        "`{name}` cannot be the name of a crate\n  = help: use letters, digits, `-` and `_`, start with a letter, and avoid keywords and the names of Rust's and odsgen's own crates"
    )))
}

/// Replaces each `{{key}}`, in one pass so that a value is never taken for a key.
fn fill(template: &str, values: &[(&str, &String)]) -> String {
    let mut parts = template.split("{{");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |text, part| {
        let known = part
            .split_once("}}")
            .and_then(|(key, rest)| Some((values.iter().find(|value| value.0 == key)?.1, rest)));
        match known {
            Some((value, rest)) => text + value + rest,
            None => text + "{{" + part,
        }
    })
}

fn starter(prefix: &String) -> Files {
    let files = [
        ("build.rs", template!("starter/build.rs")),
        ("src/ops.td", template!("starter/ops.td")),
        ("src/lib.rs", template!("starter/lib.rs")),
        ("tests/cases/sample.mlir", template!("starter/sample.mlir")),
        ("tests/cases/sample.out", template!("starter/sample.out")),
    ];
    files.map(|(path, text)| (path.to_owned(), fill(text, &[("prefix", prefix)]))).into()
}

/// The files of a crate for existing definitions, which stay where they are; and whether they
/// define a dialect that ships with odsgen.
fn from_definitions(options: &Options) -> Result<(Files, bool)> {
    let roots =
        options.definitions.iter().map(|file| absolute(file)).collect::<Result<Vec<_>>>()?;
    let (mut settings, mut config) = (String::new(), crate::Config::new().import(options.import));
    if options.import {
        settings += "        .import(true)\n";
    }
    for folder in &options.include_dirs {
        let folder = absolute(folder)?;
        _ = writeln!(settings, "        .include_dir({folder:?})");
        config = config.include_dir(folder);
    }
    for name in &options.macros {
        _ = writeln!(settings, "        .define({name:?})");
        config = config.define(name);
    }
    let (mut modules, mut taken) = (Vec::new(), HashSet::new());
    for root in &roots {
        let stem =
            Path::new(root).file_stem().unwrap_or_default().to_string_lossy().to_snake_case();
        let stem: String = stem.chars().filter(char::is_ascii).collect();
        let mut candidates =
            std::iter::once(stem.clone()).chain((1..).map(|number| format!("ops_{stem}{number}")));
        let module =
            candidates.find(|name| is_free(name) && taken.insert(name.clone())).unwrap_or_default();
        _ = writeln!(settings, "        .module({root:?}, \"crate::{module}\")");
        config = config.module(root, format!("crate::{module}"));
        modules.push(module);
    }
    _ = write!(settings, "        .compile_all({roots:?})");

    let paths: Vec<_> = roots.iter().map(PathBuf::from).collect();
    let is_shipped = |dialect: &str| SHIPPED.contains(&dialect);
    let run = config.run(&paths, |model| {
        (
            emit::skeleton(model),
            model.dialects.iter().any(|dialect| is_shipped(&dialect.header.name)),
        )
    })?;
    let redefines_shipped = run.outputs.iter().any(|output| output.1);
    let lines =
        |line: fn(&String) -> String| modules.iter().map(line).collect::<Vec<_>>().join("\n");
    let (declarations, registrations) = (
        lines(|module| format!("pub mod {module};")),
        lines(|module| format!("    {module}::register(&mut registry);")),
    );
    let mut files = vec![
        ("build.rs".to_owned(), fill(template!("from/build.rs"), &[("settings", &settings)])),
        (
            "src/lib.rs".to_owned(),
            fill(
                template!("from/lib.rs"),
                &[("modules", &declarations), ("registrations", &registrations)],
            ),
        ),
        ("tests/cases/sample.mlir".to_owned(), template!("from/sample.mlir").to_owned()),
        ("tests/cases/sample.out".to_owned(), template!("from/sample.out").to_owned()),
    ];
    files.extend(
        modules
            .iter()
            .zip(run.outputs)
            .map(|(module, (text, _))| (format!("src/{module}.rs"), text)),
    );
    Ok((files, redefines_shipped))
}

/// The full path of something that exists, as text that a manifest or a build script can hold.
fn absolute(path: &Path) -> Result<String> {
    let full = fs::canonicalize(path).map_err(|error| {
        Error::message(format_args!("cannot read `{}`: {error}", path.display()))
    })?;
    full.into_os_string()
        .into_string()
        .map_err(|_| Error::message(format_args!("the path `{}` is not UTF-8", path.display())))
}
