//! Lets one crate build on the definitions of another.
//!
//! A package with a `links` key tells Cargo where its files are and which modules hold their
//! records. Cargo passes that to the build scripts of the packages that depend on it.

use std::env;
use std::path::{Path, PathBuf};

/// Between the items of a list. No path or module that can be exported has one.
const SEPARATOR: char = '\t';

/// Pairs of a file and the Rust module that holds its records.
pub(crate) type Exports = Vec<(PathBuf, String)>;

/// The export of `odsgen-ops`. Its files are its own affair, but this shows that it is there.
const OF_OPS: &str = "DEP_ODSGEN_OPS_ODSGEN_MODULES";

/// Whether generated code can refer to `odsgen-ops`. Outside a build script it is taken to.
pub(crate) fn has_ops() -> bool {
    let is_build_script = env::var_os("CARGO_CFG_TARGET_ARCH").is_some();
    let is_ops = env::var_os("CARGO_MANIFEST_LINKS").is_some_and(|links| links == "odsgen_ops");
    !is_build_script || is_ops || env::var_os(OF_OPS).is_some()
}

/// What the direct dependencies have exported.
pub(crate) fn of_dependencies() -> Exports {
    let is_export = |name: &str| {
        name.starts_with("DEP_") && name.ends_with("_ODSGEN_MODULES") && name != OF_OPS
    };
    let mut lists: Vec<_> =
        env::vars_os().filter(|(name, _)| name.to_str().is_some_and(is_export)).collect();
    lists.sort();
    let lists = lists.iter().filter_map(|(_, list)| list.to_str());
    let entries =
        lists.flat_map(|list| list.split(SEPARATOR)).filter_map(|entry| entry.split_once('='));
    entries.map(|(module, file)| (file.into(), module.to_owned())).collect()
}

/// Exports the files of this package among `files`, if it has a `links` key.
pub(crate) fn publish(files: Exports) {
    let (Ok(_), Ok(package)) = (env::var("CARGO_MANIFEST_LINKS"), env::var("CARGO_PKG_NAME"))
    else {
        return;
    };
    let Ok(folder) = Path::new(".").canonicalize() else { return };
    let entry = |(file, module): (PathBuf, String)| {
        let file = file.canonicalize().ok().filter(|file| file.starts_with(&folder))?;
        let file = file.to_str().filter(|file| !file.contains(char::is_control))?;
        Some(format!("::{}{}={file}", package.replace('-', "_"), module.strip_prefix("crate")?))
    };
    let entries: Vec<_> = files.into_iter().filter_map(entry).collect();
    println!("cargo::metadata=odsgen_modules={}", entries.join(&SEPARATOR.to_string()));
}
