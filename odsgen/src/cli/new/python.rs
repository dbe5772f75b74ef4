//! `odsgen new --python`: what a crate needs to build a wheel too.

use std::path::PathBuf;

use super::{Files, fill};
use crate::emit::python::identifier;

/// The end of `lib.rs`.
const ENGINE: &str = "
// The native module of the wheel. Only `pip install` turns the feature on.
#[cfg(feature = \"python\")]
odsgen_python::engine!(registry());
";

/// The lines of the manifest that follow those of the other dependencies.
pub(super) fn manifest_lines(source: &str, with_all_ops: bool) -> String {
    let feature = if with_all_ops { "all-ops" } else { "engine" };
    format!(
        "odsgen-python = {{ {source}, features = [\"{feature}\"], optional = true }}\n\n\
         [features]\npython = [\"dep:odsgen-python\"]"
    )
}

/// Adds to the `files` of the crate `name`, whose roots are `definitions` unless it is the starter.
pub(super) fn add_to(files: &mut Files, name: &String, definitions: &[PathBuf]) {
    for (path, text) in files.iter_mut() {
        match path.as_str() {
            "src/lib.rs" => *text += ENGINE,
            ".gitignore" => *text += "__pycache__\n",
            "build.rs" => {
                *text = text.replacen("Config::new()", "Config::new()\n        .python(true)", 1);
            }
            _ => {}
        }
    }
    let (stems, test) = match definitions {
        [] => (vec!["ops".into()], template!("python/test_starter.py")),
        _ => {
            let stems = definitions.iter().map(|file| file.file_stem().unwrap_or_default());
            (stems.map(|stem| stem.to_string_lossy()).collect(), template!("python/test_from.py"))
        }
    };
    let import =
        |stem: &str| format!("from ._generated.{} import *  # noqa: F403", identifier(stem));
    let mut imports: Vec<_> = stems.iter().map(|stem| import(stem)).collect();
    imports.sort();
    let package = identifier(name);
    let values = [
        ("name", name),
        ("package", &package),
        ("version", &env!("CARGO_PKG_VERSION").to_owned()),
        ("imports", &imports.join("\n")),
    ];
    let added = [
        ("pyproject.toml", template!("python/pyproject.toml")),
        ("python/{{package}}/__init__.py", template!("python/__init__.py")),
        ("python/{{package}}/_native.pyi", "VERSION: str\n"),
        (
            "python/{{package}}/_generated/__init__.py",
            "\"\"\"A module for each `.td` file.\"\"\"\n",
        ),
        ("python/{{package}}/py.typed", ""),
        ("tests/test_ops.py", test),
    ];
    files.extend(added.map(|(path, text)| (fill(path, &values), fill(text, &values))));
}
