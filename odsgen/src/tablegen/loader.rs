//! Finds and reads files.

use std::path::{Path, PathBuf};

use super::Records;
use crate::diagnostic::{Error, Result};
use crate::source::SourceMap;

/// Evaluates root files. Files that several roots include are read and parsed once.
pub(crate) struct Loader {
    sources: SourceMap,
}

impl Loader {
    /// A loader with these `-I` folders and `-D` macros.
    pub fn new(_include_dirs: &[PathBuf], _macros: &[String]) -> Loader {
        Loader { sources: SourceMap::default() }
    }

    /// Evaluates the file at `path`, or standard input if that is `-`.
    pub fn load(&mut self, _path: &Path) -> Result<Records> {
        Err(Error::message("the TableGen evaluator is not written yet"))
    }

    /// Evaluates `text` as if it were the file at `path`.
    pub fn load_text(&mut self, path: &Path, _text: &str) -> Result<Records> {
        self.load(path)
    }

    /// Every file read so far, by any root.
    pub fn sources(&self) -> &SourceMap {
        &self.sources
    }
}

/// Runs `work` on a stack that is deep enough for anything within the nesting limits, even in a debug build.
pub(crate) fn with_big_stack<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(256 << 20).spawn_scoped(scope, work);
        let thread = thread.map_err(|error| Error::message(format_args!("cannot start a thread: {error}")))?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
