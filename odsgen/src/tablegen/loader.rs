//! Runs the stages for a root file.

use std::cell::Cell;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::files::{Files, Package};
use super::syntax::{Reader, TranslationUnit};
use super::{Records, eval};
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::source::{SourceFile, SourceMap};

/// Evaluates root files. Files that several roots include are read and parsed once.
pub(crate) struct Loader {
    files: Files,
    reader: Reader,
    macros: Vec<String>,
}

impl Loader {
    /// A loader with these `-I` folders and `-D` macros.
    pub fn new(include_dirs: &[PathBuf], macros: &[String]) -> Loader {
        Loader {
            files: Files::new(include_dirs),
            reader: Reader::default(),
            macros: macros.to_vec(),
        }
    }

    /// Also finds the files of these packages, where the crate has none of its own.
    pub fn add_packages(&mut self, packages: &[Package]) {
        self.files.packages.extend_from_slice(packages);
    }

    /// Does not look for an include beside the file that includes it.
    #[cfg(feature = "cli")]
    pub fn skip_own_folders(&mut self) {
        self.files.skips_own_folder = true;
    }

    /// Evaluates the file at `path`, or standard input if that is `-`.
    pub fn load(&mut self, path: &Path) -> Result<Records> {
        let root = match path == Path::new("-") {
            true => self.files.read_from(Path::new("<stdin>"), io::stdin().lock(), 0),
            false => self.files.read(path),
        };
        self.evaluate(path, root)
    }

    /// Evaluates `text` as if it were the file at `path`.
    pub fn load_text(&mut self, path: &Path, text: &str) -> Result<Records> {
        let root = self.files.read_from(path, text.as_bytes(), text.len() as u64);
        self.evaluate(path, root)
    }

    /// Every file read so far, by any root.
    pub fn sources(&self) -> &SourceMap {
        &self.files.sources
    }

    fn evaluate(&mut self, path: &Path, root: io::Result<Arc<SourceFile>>) -> Result<Records> {
        let root = root.map_err(|error| {
            Error::message(format_args!("cannot read `{}`: {error}", path.display()))
        })?;
        if let Some(name) = self.macros.iter().find(|name| !is_macro_name(name)) {
            return Err(Error::message(format_args!(
                "invalid macro name `{name}`: a macro has a name and no value"
            )));
        }
        with_big_stack(|| {
            let TranslationUnit { runs, files, literals, mut messages } =
                self.reader.read(&mut self.files, root, &self.macros);
            let sources = self.files.sources.clone();
            if !messages.iter().any(Diagnostic::is_error) {
                messages.extend(literals.undecodable(&files, &self.reader.symbols));
                let statements = runs.iter().flat_map(|run| run.iter());
                let store = eval::evaluate(statements, self.reader.symbols.clone(), &mut messages);
                if !messages.iter().any(Diagnostic::is_error) {
                    return Ok(Records { store, sources, files, literals, messages });
                }
            }
            Err(Error::new(&sources, &messages))
        })
    }
}

fn is_macro_name(name: &str) -> bool {
    name.starts_with(|first: char| !first.is_ascii_digit())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

/// Runs `work` on a stack that is deep enough for anything within the nesting limits, even in a
/// debug build.
pub(crate) fn with_big_stack<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    thread_local!(static HAS_BIG_STACK: Cell<bool> = const { Cell::new(false) });
    if HAS_BIG_STACK.get() {
        return work();
    }
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(256 << 20).spawn_scoped(scope, || {
            HAS_BIG_STACK.set(true);
            work()
        });
        let thread = thread
            .map_err(|error| Error::message(format_args!("cannot start a thread: {error}")))?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
