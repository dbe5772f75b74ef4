//! The names of crates, which Cargo does not tell a build script.

use std::path::{Path, PathBuf};
use std::{env, fs};

use toml_span::Value;

fn own_folder() -> Option<PathBuf> {
    env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from)
}

fn with_manifest<T>(folder: &Path, read: impl FnOnce(&Value) -> Option<T>) -> Option<T> {
    let text = fs::read_to_string(folder.join("Cargo.toml")).ok()?;
    read(&toml_span::parse(&text).ok()?)
}

/// The name that the running build script's package gives its library, if it gives one.
pub(crate) fn library_name() -> Option<String> {
    with_manifest(&own_folder()?, |manifest| Some(manifest.pointer("/lib/name")?.as_str()?.into()))
}

/// The package that the workspace means by a dependency's name, if that is another name.
fn package_in_workspace(name: &str) -> Option<String> {
    let pointer = format!("/workspace/dependencies/{name}/package");
    let package = |manifest: &Value| Some(manifest.pointer(&pointer)?.as_str()?.to_owned());
    own_folder()?.ancestors().find_map(|folder| with_manifest(folder, package))
}

/// What the running build script's package calls its dependency `package`, if it renames it.
pub(crate) fn renamed(package: &str) -> Option<String> {
    let is_package = |name: &str, entry: &Value| match entry.pointer("/workspace") {
        Some(_) => package_in_workspace(name).as_deref() == Some(package),
        None => entry.pointer("/package").and_then(Value::as_str) == Some(package),
    };
    with_manifest(&own_folder()?, |manifest| {
        let targets = manifest.pointer("/target").and_then(Value::as_table);
        let sections =
            std::iter::once(manifest).chain(targets.into_iter().flat_map(|t| t.values()));
        let tables = sections.filter_map(|section| section.pointer("/dependencies")?.as_table());
        let (key, _) = tables.flatten().find(|(key, entry)| is_package(&key.name, entry))?;
        Some(key.name.to_string())
    })
}
