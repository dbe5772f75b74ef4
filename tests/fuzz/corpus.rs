//! The files that inputs are made from.

use std::fs;
use std::path::{Path, PathBuf};

/// A text to damage, and the folder in which its includes are.
pub struct Sample {
    pub text: String,
    pub folder: PathBuf,
}

/// The files under `folder` with this extension, in a fixed order. Build output and hidden folders
/// are left out.
pub fn read(folder: &Path, extension: &str) -> Vec<Sample> {
    let mut paths: Vec<_> =
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    let mut samples = Vec::new();
    for path in paths {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if path.is_dir() && name != "target" && !name.starts_with('.') {
            samples.extend(read(&path, extension));
        } else if path.extension().is_some_and(|found| found == extension) {
            samples.extend(
                fs::read_to_string(&path).map(|text| Sample { text, folder: folder.to_owned() }),
            );
        }
    }
    samples
}
