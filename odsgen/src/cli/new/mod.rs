//! `odsgen new`: makes a crate.

macro_rules! template {
    ($name:literal) => {
        include_str!(concat!("../../../templates/", $name, ".in"))
    };
}

mod from;
mod origin;
mod python;

use std::fs;
use std::path::{Component, Path, PathBuf};
use std::process::{Command, Stdio};

use heck::ToSnakeCase;

pub(super) use self::origin::Origin;
use super::options::Options;
use crate::diagnostic::{Error, Result};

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
    if options.python && crate_name == "odsgen_python" {
        return Err(Error::message("`odsgen-python` is a crate that the new one would depend on"));
    }
    let full_folder = full_path_of_new(folder);
    let (mut files, redefined) = match options.definitions[..] {
        [] => (starter(&name.to_snake_case()), Vec::new()),
        _ => from::files(options, &full_folder)?,
    };
    let [runtime, mut ops, generator, mut patches] =
        options.origin.dependencies(&full_folder, redefined.is_empty())?;
    let mut install = String::new();
    if options.python {
        let package = options.origin.python_package(&full_folder)?;
        ops = format!("{ops}\n{}", python::manifest_lines(&package.source, redefined.is_empty()));
        patches += &package.patch;
        install = format!("    pip install {} .\n    pytest\n", package.requirement);
    }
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
    for (path, text) in common {
        files.push((path.to_owned(), fill(text, &values).trim_end().to_owned() + "\n"));
    }
    if options.python {
        python::add_to(&mut files, &name, &options.definitions);
    }
    for (path, text) in &files {
        super::output::create(&folder.join(path), text)?;
    }
    let mut message = String::new();
    if !format(folder, &files) {
        message += "note: `rustfmt` could not be run, so run `cargo fmt` in the crate\n";
    }
    if !redefined.is_empty() {
        message += &format!(
            "note: the definitions take the place of the shipped `{}`, so the crate has \
             `odsgen-ops` without its\n      default features: list the dialects that you need in \
             Cargo.toml\n",
            redefined.join("`, `")
        );
    }
    Ok(format!(
        "{message}Created `{name}` in {}. There, try:\n    cargo test\n    \
         cargo run -- tests/cases/sample.mlir --transform-interpreter\n{install}",
        folder.display()
    ))
}

/// Formats the Rust among `files` as `cargo fmt` would, and says whether that worked.
fn format(folder: &Path, files: &Files) -> bool {
    let sources = files.iter().map(|(path, _)| path).filter(|path| path.ends_with(".rs"));
    let mut rustfmt = Command::new("rustfmt");
    rustfmt.current_dir(folder).args(["--edition", "2024"]).args(sources);
    rustfmt
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .status()
        .is_ok_and(|status| status.success())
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
        "`{name}` cannot be the name of a crate\n  = help: use letters, digits, `-` and `_`, \
         start with a letter, and avoid keywords and the names of Rust's and odsgen's own crates"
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

/// The text of a `build.rs` that makes these `calls` on a `Config`.
fn build_script(calls: &[String]) -> String {
    let settings = format!("        {}", calls.join("\n        "));
    fill(template!("common/build.rs"), &[("settings", &settings)])
}

fn starter(prefix: &String) -> Files {
    let calls = [".edition(odsgen::Edition::V2)", r#".compile("src/ops.td")"#];
    let script = build_script(&calls.map(String::from));
    let files = [
        ("build.rs", script.as_str()),
        ("src/ops.td", template!("starter/ops.td")),
        ("src/lib.rs", template!("starter/lib.rs")),
        ("tests/cases/sample.mlir", template!("starter/sample.mlir")),
        ("tests/cases/sample.out", template!("starter/sample.out")),
    ];
    files.map(|(path, text)| (path.to_owned(), fill(text, &[("prefix", prefix)]))).into()
}

/// The full path that a folder will have, with no links in it.
fn full_path_of_new(folder: &Path) -> PathBuf {
    let absolute = std::path::absolute(folder).unwrap_or_default();
    let resolve = |existing: &Path| {
        Some(existing.canonicalize().ok()?.join(absolute.strip_prefix(existing).ok()?))
    };
    absolute.ancestors().find_map(resolve).unwrap_or_default()
}

/// How the crate in `folder` names something that exists: by a relative path, so that the two can
/// move together, unless it is installed on the system.
fn path_from(folder: &Path, path: &Path) -> Result<String> {
    let full = fs::canonicalize(path).map_err(|error| {
        Error::message(format_args!("cannot read `{}`: {error}", path.display()))
    })?;
    let pairs = folder.components().zip(full.components());
    let shared = pairs.take_while(|(own, other)| own == other).count();
    let is_installed =
        shared <= 1 && ["/usr", "/opt", "/nix"].iter().any(|top| full.starts_with(top));
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    let relative: PathBuf = up.chain(full.components().skip(shared)).collect();
    let chosen = if shared == 0 || is_installed { full } else { relative };
    let not_text = |_| Error::message(format_args!("the path `{}` is not UTF-8", path.display()));
    chosen.into_os_string().into_string().map_err(not_text)
}
