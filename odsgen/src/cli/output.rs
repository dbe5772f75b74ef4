//! Writes results, so that a failure loses nothing.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use crate::diagnostic::{Error, Result};
pub(super) use crate::output::write;

/// A reader that has seen enough, such as `head`, is no error.
pub(super) fn print(text: &str) -> Result<()> {
    let mut out = io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::message(format_args!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}

/// As [`write()`], and makes the folders above the file.
pub(super) fn create(path: &Path, text: &str) -> Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).map_err(|error| {
        Error::message(format_args!("cannot create `{}`: {error}", folder.display()))
    })?;
    write(path, text, true)
}
