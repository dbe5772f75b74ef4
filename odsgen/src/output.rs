//! Writes a file, so that a failure loses nothing.

use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::diagnostic::{Error, Result};

/// Writes the file whole or not at all.
pub(crate) fn write(path: &Path, text: &str, only_if_changed: bool) -> Result<()> {
    if only_if_changed && path.is_file() && fs::read(path).is_ok_and(|old| old == text.as_bytes()) {
        return Ok(());
    }
    replace(path, text)
        .map_err(|error| Error::message(format_args!("cannot write `{}`: {error}", path.display())))
}

fn replace(path: &Path, text: &str) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    match &existing {
        // A device or a pipe cannot be replaced.
        Some(metadata) if !metadata.is_file() => return fs::write(path, text),
        // Renaming would get round a file's being read-only.
        Some(_) => drop(fs::OpenOptions::new().write(true).open(path)?),
        None => {}
    }
    // A link stays, and the file that it leads to is replaced.
    let link_target = || fs::read_link(path).map(|target| path.with_file_name(target));
    let target =
        fs::canonicalize(path).or_else(|_| link_target()).unwrap_or_else(|_| path.to_owned());
    static DRAFTS: AtomicUsize = AtomicUsize::new(0);
    let number = DRAFTS.fetch_add(1, Ordering::Relaxed);
    let draft = target.with_file_name(format!(".odsgen-{}-{number}.tmp", std::process::id()));
    let mut file = fs::File::create_new(&draft)?;
    let written = file.write_all(text.as_bytes());
    let written = written
        .and_then(|()| existing.map_or(Ok(()), |old| file.set_permissions(old.permissions())));
    drop(file);
    written
        .and_then(|()| fs::rename(&draft, &target))
        .inspect_err(|_| drop(fs::remove_file(&draft)))
}
