//! Writes a file, so that a failure loses nothing.

use std::fs::{self, File};
use std::io::{self, Write};
use std::iter::successors;
use std::path::{Path, PathBuf};

use crate::diagnostic::{Error, Result};

/// The most symbolic links that are followed, as on Linux.
const MAX_LINKS: usize = 40;

/// Replaces a regular file whole or not at all, and keeps its permissions. A symbolic link is
/// followed. A device, a pipe or an open descriptor such as `/dev/stdout` is written to.
pub(crate) fn write(path: &Path, text: &str, only_if_changed: bool) -> Result<()> {
    let next = |link: &PathBuf| Some(link.with_file_name(fs::read_link(link).ok()?));
    let links: Vec<_> = successors(Some(path.to_owned()), next).take(MAX_LINKS).collect();
    let is_device = || fs::metadata(path).is_ok_and(|metadata| !metadata.is_file());
    let append = || File::options().append(true).open(path)?.write_all(text.as_bytes());
    let written = match links.iter().find_map(|link| descriptor(link)) {
        // Opening these again would give another position, and the next writer would overwrite ours.
        Some("1") => io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush()),
        Some("2") => io::stderr().write_all(text.as_bytes()),
        Some(_) => append(),
        None if is_device() => append(),
        None if only_if_changed && fs::read(path).is_ok_and(|old| old == text.as_bytes()) => Ok(()),
        None => replace(&links[links.len() - 1], text),
    };
    written
        .map_err(|error| Error::message(format_args!("cannot write `{}`: {error}", path.display())))
}

/// The number of the open descriptor that `path` names, as `/dev/fd/3` does.
fn descriptor(path: &Path) -> Option<&str> {
    let folder = path.parent()?.canonicalize().ok()?;
    let is_system = folder.starts_with("/proc") || folder.starts_with("/dev");
    path.file_name()?.to_str().filter(|_| is_system && folder.ends_with("fd"))
}

fn replace(path: &Path, text: &str) -> io::Result<()> {
    // Renaming alone would get round a file's being read-only.
    let permissions = match File::options().write(true).open(path) {
        Ok(old) => Some(old.metadata()?.permissions()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let folder = path.parent().unwrap_or(Path::new(""));
    // Opened like any new file, so that it gets the usual permissions instead of private ones.
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if let Some(permissions) = permissions {
        draft.as_file().set_permissions(permissions)?;
    }
    draft.write_all(text.as_bytes())?;
    draft.persist(path)?;
    Ok(())
}
