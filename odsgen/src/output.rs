//! Writes a file, so that a failure loses nothing.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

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
    let folder = target.parent().unwrap_or(Path::new(""));
    // Opened like any new file, so that it gets the usual permissions instead of private ones.
    let mut draft = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    draft.write_all(text.as_bytes())?;
    if let Some(old) = existing {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.persist(target)?;
    Ok(())
}
