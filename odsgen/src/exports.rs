//! Lets one crate build on the definitions of another.
//!
//! A package with a `links` key tells Cargo where its files are, which modules hold their records,
//! and with which settings it read them. Cargo passes that to the build scripts of the packages
//! that depend on it. What it got from its own dependencies it passes on, under a hidden re-export
//! of their crates, since its dependants cannot name those.
//!
//! ```text
//! in `shapes`    src/shapes.td = crate
//! in `solids`    src/shapes.td = ::shapes      and it exports   crate::odsgen_dependency_shapes
//! in `scene`     src/shapes.td = ::solids::odsgen_dependency_shapes
//! ```

use std::env;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::manifest;
use crate::ods::Availability;

/// Between the entries of an export. No path or module that can be exported has one.
const SEPARATOR: char = '\t';

/// The `links` key of `odsgen-ops`.
const OPS: &str = "odsgen_ops";

/// What a package says about its definitions.
#[derive(Clone, Debug, Default)]
pub(crate) struct Export {
    /// Each file whose records it generates or passes on, and the Rust module that holds them.
    pub files: Vec<(PathBuf, String)>,
    pub include_dirs: Vec<PathBuf>,
    pub macros: Vec<String>,
}

/// A direct dependency that exports definitions.
pub(crate) struct Dependency {
    /// What this package's code calls it.
    pub crate_name: String,
    /// With module paths as this package's code writes them.
    pub export: Export,
}

/// The name under which generated code re-exports a dependency.
pub(crate) fn alias(crate_name: &str) -> String {
    format!("odsgen_dependency_{crate_name}")
}

/// Which parts of `odsgen-ops` the running build script's crate has.
pub(crate) fn availability() -> Availability {
    match env::var("DEP_ODSGEN_OPS_FEATURES") {
        // Generated code knows the crate by its own name only.
        Ok(_)
            if manifest::renamed("odsgen-ops")
                .is_some_and(|name| name.replace('-', "_") != OPS) =>
        {
            Availability::Absent
        }
        Ok(features) => Availability::Features(features.split(',').map(String::from).collect()),
        _ if env::var_os("CARGO_CFG_TARGET_ARCH").is_none() => Availability::Assumed,
        _ if env::var("CARGO_MANIFEST_LINKS").is_ok_and(|links| links == OPS) => {
            Availability::Itself
        }
        _ => Availability::Absent,
    }
}

pub(crate) fn dependencies() -> Vec<Dependency> {
    let is_export = |name: &str| name.starts_with("DEP_") && name.contains("_ODSGEN_EXPORT_");
    let mut variables: Vec<_> = env::vars_os().collect();
    variables.retain(|(name, _)| name.to_str().is_some_and(is_export));
    variables.sort();
    variables.iter().filter_map(|(_, text)| dependency(text.to_str()?)).collect()
}

fn dependency(text: &str) -> Option<Dependency> {
    let mut entries = text.split(SEPARATOR).filter_map(|entry| entry.split_once('='));
    let (package, library) = entries.next()?;
    let crate_name = manifest::renamed(package).unwrap_or_else(|| library.to_owned());
    let crate_name = crate_name.replace('-', "_");
    let mut export = Export::default();
    for (key, value) in entries {
        match key {
            "-I" => export.include_dirs.push(value.into()),
            "-D" => export.macros.push(value.into()),
            module => {
                let module = format!("::{crate_name}{}", module.strip_prefix("crate")?);
                export.files.push((value.into(), module));
            }
        }
    }
    Some(Dependency { crate_name, export })
}

/// The full path, as text that an entry can hold.
fn absolute(path: &Path) -> Option<String> {
    let text = path.canonicalize().ok()?.into_os_string().into_string().ok()?;
    (!text.contains(char::is_control)).then_some(text)
}

/// Whether the package can have dependants that read its exports.
pub(crate) fn is_exporting() -> bool {
    env::var("CARGO_MANIFEST_LINKS").is_ok_and(|links| links != OPS)
        && env::var_os("CARGO_CFG_TARGET_ARCH").is_some()
}

/// Tells Cargo about `export`, whose modules start with `crate`.
pub(crate) fn publish(export: &Export) {
    if matches!(availability(), Availability::Itself) {
        // Its files are its own affair: the prelude has those that others include.
        let features = env::var("CARGO_CFG_FEATURE").unwrap_or_default();
        return println!("cargo::metadata=features={features}");
    }
    let (true, Ok(package)) = (is_exporting(), env::var("CARGO_PKG_NAME")) else { return };
    let library = manifest::library_name().unwrap_or_else(|| package.clone());
    let mut entries = vec![format!("{package}={library}")];
    for (file, module) in export.files.iter().filter(|(_, module)| module.starts_with("crate")) {
        entries.extend(absolute(file).map(|file| format!("{module}={file}")));
    }
    let folders = export.include_dirs.iter().filter_map(|folder| absolute(folder));
    entries.extend(folders.map(|folder| format!("-I={folder}")));
    entries.extend(export.macros.iter().map(|name| format!("-D={name}")));
    // A build script may compile more than once, and a key keeps only its last value.
    static CALLS: AtomicUsize = AtomicUsize::new(0);
    let call = CALLS.fetch_add(1, Ordering::Relaxed);
    println!("cargo::metadata=odsgen_export_{call}={}", entries.join(&SEPARATOR.to_string()));
}
