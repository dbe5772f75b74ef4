//! Where a new crate gets odsgen's own crates from.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use super::path_from;
use crate::diagnostic::{Error, Result};

/// Each package, and its folder in a checkout.
const PACKAGES: [(&str, &str); 3] =
    [("odsgen-runtime", "runtime"), ("odsgen-ops", "ops-defs"), ("odsgen", "odsgen")];

pub(in crate::cli) enum Origin {
    /// A checkout, or a folder of unpacked packages.
    Folder(PathBuf),
    Git(String),
}

impl Default for Origin {
    /// Where this program was built from.
    fn default() -> Self {
        Self::Folder(Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(""))
    }
}

/// Where `odsgen-python` is.
pub(super) struct PythonPackage {
    /// As a manifest names it.
    pub source: String,
    /// What it adds to the `[patch]` section.
    pub patch: String,
    /// As a word of `pip install` in a shell.
    pub requirement: String,
}

impl Origin {
    pub(super) fn python_package(&self, new: &Path) -> Result<PythonPackage> {
        let folder = match self {
            Self::Folder(folder) => folder,
            Self::Git(url) => {
                return Ok(PythonPackage {
                    source: format!("git = {}", quoted(url)),
                    patch: String::new(),
                    requirement: shell_word(&format!("git+{url}#subdirectory=ops-defs/python")),
                });
            }
        };
        let ([_, ops, _], is_packaged) = paths(new, folder)?;
        let (package, patch) = match is_packaged {
            true => (
                concat!("odsgen-python-", env!("CARGO_PKG_VERSION")),
                format!("\nodsgen-ops = {{ {ops} }}"),
            ),
            false => ("ops-defs/python", String::new()),
        };
        let path = path_from(new, &folder.join(package))?;
        let source = format!("path = {}", quoted(&path));
        Ok(PythonPackage { source, patch, requirement: shell_word(&path) })
    }

    /// The lines of the manifest in the folder `new` for the runtime, the ops and the generator,
    /// and its `[patch]` section.
    pub(super) fn dependencies(&self, new: &Path, with_all_ops: bool) -> Result<[String; 4]> {
        let (sources, is_packaged) = match self {
            Self::Git(url) => (PACKAGES.map(|_| format!("git = {}", quoted(url))), false),
            Self::Folder(folder) => paths(new, folder)?,
        };
        let line = |index: usize, defaults: bool| {
            let features = if defaults { "" } else { ", default-features = false" };
            format!("{} = {{ {}{features} }}", PACKAGES[index].0, sources[index])
        };
        // Packaging turns the paths between our crates into versions, which no registry has.
        let patches = if is_packaged {
            format!("\n[patch.crates-io]\n{}\n{}", line(0, true), line(2, true))
        } else {
            String::new()
        };
        Ok([line(0, true), line(1, with_all_ops), line(2, false), patches])
    }
}

fn paths(new: &Path, folder: &Path) -> Result<([String; 3], bool)> {
    let checkout = PACKAGES.map(|(_, member)| folder.join(member));
    let packaged = PACKAGES
        .map(|(package, _)| folder.join(format!("{package}-{}", env!("CARGO_PKG_VERSION"))));
    let is_complete = |(folders, _): &([PathBuf; 3], _)| {
        folders.iter().all(|folder| folder.join("Cargo.toml").is_file())
    };
    let Some((folders, is_packaged)) =
        [(checkout, false), (packaged, true)].into_iter().find(is_complete)
    else {
        return Err(Error::message(format_args!(
            "odsgen's crates are not in `{}`\n  = help: give a checkout, or a folder with the \
             three unpacked packages, with `--path`; or a repository with `--git`",
            folder.display()
        )));
    };
    let [runtime, ops, generator] = folders
        .map(|folder| path_from(new, &folder).map(|path| format!("path = {}", quoted(&path))));
    Ok(([runtime?, ops?, generator?], is_packaged))
}

/// A TOML string.
fn quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        _ = match character {
            '"' | '\\' => write!(quoted, "\\{character}"),
            _ if character.is_control() => write!(quoted, "\\u{:04X}", u32::from(character)),
            _ => quoted.write_char(character),
        };
    }
    quoted + "\""
}

fn shell_word(text: &str) -> String {
    match text.chars().all(|letter| letter.is_alphanumeric() || "+-./:=_".contains(letter)) {
        true => text.to_owned(),
        false => format!("'{}'", text.replace('\'', r"'\''")),
    }
}
