//! Writing a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// The most symbolic links that are followed, as on Linux.
const MAX_LINKS: usize = 40;

/// Writes beside the file and then renames, so that a failure leaves what was there.
///
/// Only a regular file is replaced, and it keeps its permissions. A symbolic link is followed. A
/// device, a pipe or an open descriptor such as `/dev/stdout` is written to.
pub(super) fn replace_file(path: &Path, parts: &[Vec<u8>]) -> io::Result<()> {
    let write = |file: &mut dyn Write| {
        parts.iter().try_for_each(|part| file.write_all(part))?;
        file.flush()
    };
    let target = follow_links(path);
    // Opening these again would give another position, and the next writer would overwrite ours.
    match descriptor(&target) {
        Some("1") => return write(&mut io::stdout()),
        Some("2") => return write(&mut io::stderr()),
        _ => {}
    }
    let permissions = match File::options().append(true).open(path) {
        Ok(mut existing) => {
            let metadata = existing.metadata()?;
            if !metadata.is_file() || descriptor(&target).is_some() {
                return write(&mut existing);
            }
            Some(metadata.permissions())
        }
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };

    // `File::create_new` gives a new file the usual permissions, and not those of a secret.
    let folder = target.parent().unwrap_or(Path::new(""));
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if let Some(permissions) = permissions {
        draft.as_file().set_permissions(permissions)?;
    }
    write(draft.as_file_mut())?;
    draft.persist(&target)?;
    Ok(())
}

/// Where the links from `path` end, which need not exist. It stops at a descriptor.
fn follow_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        match fs::read_link(&path) {
            Ok(next) if descriptor(&path).is_none() => path = path.with_file_name("").join(next),
            _ => break,
        }
    }
    path
}

/// The number of the open descriptor that `path` names, as `/dev/fd/3` does.
fn descriptor(path: &Path) -> Option<&str> {
    let folder = path.parent()?.canonicalize().ok()?;
    let is_system = folder.starts_with("/proc") || folder.starts_with("/dev");
    path.file_name()?.to_str().filter(|_| is_system && folder.ends_with("fd"))
}
