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
    let write = |file: &mut File| parts.iter().try_for_each(|part| file.write_all(part));
    let target = follow_links(path);
    let permissions = match File::options().append(true).open(path) {
        Ok(mut existing) => {
            let metadata = existing.metadata()?;
            if !metadata.is_file() || is_descriptor(&target) {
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
            Ok(next) if !is_descriptor(&path) => path = path.with_file_name("").join(next),
            _ => break,
        }
    }
    path
}

fn is_descriptor(path: &Path) -> bool {
    let folder = path.parent().and_then(|folder| folder.canonicalize().ok());
    let is_system = |folder: &Path| folder.starts_with("/proc") || folder.starts_with("/dev");
    folder.is_some_and(|folder| folder.ends_with("fd") && is_system(&folder))
}
