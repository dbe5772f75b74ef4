//! Writing a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// The most symbolic links that are followed, as on Linux.
const MAX_LINKS: usize = 40;

/// Writes beside the file and then renames, so that a failure leaves what was there.
pub(super) fn replace_file(path: &Path, parts: &[String]) -> io::Result<()> {
    let write = |file: &mut File| parts.iter().try_for_each(|part| file.write_all(part.as_bytes()));
    let permissions = match File::options().write(true).open(path) {
        Ok(mut existing) => match existing.metadata()? {
            metadata if metadata.is_file() => Some(metadata.permissions()),
            // A device or a pipe must not be replaced.
            _ => return write(&mut existing),
        },
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let linked = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    let target = std::iter::successors(Some(path.to_owned()), linked)
        .take(MAX_LINKS)
        .last()
        .unwrap_or_default();
    let (draft, mut file) = create_beside(&target)?;
    let written = permissions
        .map_or(Ok(()), |permissions| file.set_permissions(permissions))
        .and_then(|()| write(&mut file));
    drop(file);
    written.and_then(|()| fs::rename(&draft, &target)).inspect_err(|_| _ = fs::remove_file(&draft))
}

fn create_beside(target: &Path) -> io::Result<(PathBuf, File)> {
    let mut attempt = 0;
    loop {
        let draft = target.with_file_name(format!(".odsgen-{}-{attempt}.tmp", std::process::id()));
        match File::create_new(&draft) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => attempt += 1,
            created => return created.map(|file| (draft, file)),
        }
    }
}
