//! Finds files, and reads each once.

use std::borrow::Cow;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::limits;
use crate::diagnostic::Diagnostic;
use crate::prelude;
use crate::source::{self, SourceFile, SourceMap, Span};

/// A dependency whose files can be included, as `NAME.td` or as `CRATE/NAME.td`.
#[derive(Clone, Debug)]
pub(crate) struct Package {
    pub name: String,
    pub folders: Vec<PathBuf>,
}

impl Package {
    fn find(&self, path: &str) -> Option<PathBuf> {
        self.folders.iter().map(|folder| folder.join(path)).find(|file| file.is_file())
    }
}

#[derive(Default)]
pub(super) struct Files {
    pub sources: SourceMap,
    include_dirs: Vec<PathBuf>,
    pub packages: Vec<Package>,
    /// Whether to leave out the including file's folder, as `llvm-tblgen` does.
    pub skips_own_folder: bool,
    /// By canonical path, so that two spellings of a path give one file.
    on_disk: FxHashMap<PathBuf, Arc<SourceFile>>,
    embedded: FxHashMap<String, Arc<SourceFile>>,
    /// What the working directory and the `-I` folders have for an include path.
    searched: FxHashMap<String, Option<Arc<SourceFile>>>,
}

impl Files {
    pub fn new(include_dirs: &[PathBuf]) -> Files {
        Files { include_dirs: include_dirs.to_vec(), ..Files::default() }
    }

    pub fn add(
        &mut self,
        path: &Path,
        text: Cow<'static, str>,
        embedded: bool,
    ) -> io::Result<Arc<SourceFile>> {
        self.sources
            .add(path.to_owned(), text, embedded)
            .ok_or_else(|| io::Error::other("there is over 4 GiB of text"))
    }

    pub fn read_from(
        &mut self,
        path: &Path,
        input: impl Read,
        size: u64,
    ) -> io::Result<Arc<SourceFile>> {
        let mut bytes = Vec::with_capacity(size.min(limits::FILE_SIZE) as usize + 1);
        if input.take(limits::FILE_SIZE + 1).read_to_end(&mut bytes)? as u64 > limits::FILE_SIZE {
            return Err(io::Error::other(format!(
                "it is larger than {} MiB",
                limits::FILE_SIZE >> 20
            )));
        }
        self.add(path, source::decode(&bytes).into(), false)
    }

    pub fn read(&mut self, path: &Path) -> io::Result<Arc<SourceFile>> {
        let metadata = path.metadata()?;
        if metadata.is_dir() {
            return Err(io::Error::new(io::ErrorKind::IsADirectory, "it is a folder, not a file"));
        }
        let canonical = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if let Some(file) = self.on_disk.get(&canonical) {
            return Ok(file.clone());
        }
        let file = self.read_from(path, std::fs::File::open(path)?, metadata.len())?;
        self.on_disk.insert(canonical, file.clone());
        Ok(file)
    }

    /// Looks in the working directory, the `-I` folders, the folder of `includer`, the packages and
    /// the prelude, in that order. A file of a package looks in its own package first.
    pub fn include(
        &mut self,
        path: &str,
        includer: &SourceFile,
        span: Span,
    ) -> Result<Arc<SourceFile>, Diagnostic> {
        let unreadable =
            |error: io::Error| Diagnostic::error(span, format!("cannot read `{path}`: {error}"));
        let beside = includer.path().with_file_name(path);
        let holds_includer =
            |package: &&Package| package.folders.iter().any(|own| includer.path().starts_with(own));
        if let Some(package) = self.packages.iter().find(holds_includer) {
            let is_other = beside.is_file() && beside != includer.path();
            let own = is_other.then(|| beside.clone()).or_else(|| package.find(path));
            if let Some(found) = own.filter(|found| found != includer.path()) {
                return self.read(&found).map_err(unreadable);
            }
        }
        if !self.searched.contains_key(path) {
            let found = self
                .folders(None)
                .map(|folder| folder.join(path))
                .find(|candidate| candidate.is_file());
            let file = found.map(|found| self.read(&found)).transpose().map_err(unreadable)?;
            self.searched.insert(path.to_owned(), file);
        }
        if let Some(file) = &self.searched[path] {
            return Ok(file.clone());
        }
        let is_beside = !includer.is_embedded() && !self.skips_own_folder && beside.is_file();
        // A file that includes its own name means that of a package.
        let in_package = self.in_packages(path).filter(|_| !is_beside || beside == includer.path());
        if let Some(found) = in_package.or(is_beside.then(|| beside.clone())) {
            return self.read(&found).map_err(unreadable);
        }
        let beside = includer.is_embedded().then(|| beside.to_string_lossy().replace('\\', "/"));
        for name in beside.as_deref().into_iter().chain([path]) {
            if let Some(file) = self.embedded.get(name) {
                return Ok(file.clone());
            }
            if let Some(text) = prelude::get(name) {
                // A checkout of this crate may have given the prelude other line endings.
                let text = if text.contains('\r') {
                    source::decode(text.as_bytes()).into()
                } else {
                    text.into()
                };
                let file = self.add(Path::new(name), text, true).map_err(unreadable)?;
                self.embedded.insert(name.to_owned(), file.clone());
                return Ok(file);
            }
        }
        Err(self.not_found(path, includer, span))
    }

    fn in_packages(&self, path: &str) -> Option<PathBuf> {
        let (first, rest) = path.split_once('/').unwrap_or(("", path));
        let named = self.packages.iter().filter(|package| package.name == first.replace('-', "_"));
        let mut by_name = named.filter_map(|package| package.find(rest));
        by_name.next().or_else(|| self.packages.iter().find_map(|package| package.find(path)))
    }

    fn folders<'a>(&'a self, includer: Option<&'a SourceFile>) -> impl Iterator<Item = &'a Path> {
        let beside = includer.and_then(|file| file.path().parent());
        [Path::new("")]
            .into_iter()
            .chain(self.include_dirs.iter().map(PathBuf::as_path))
            .chain(beside)
    }

    fn not_found(&self, path: &str, includer: &SourceFile, span: Span) -> Diagnostic {
        let candidates = || self.folders(Some(includer)).map(|folder| folder.join(path));
        if candidates().any(|candidate| candidate.is_dir()) {
            return Diagnostic::error(
                span,
                format!("cannot include `{path}`: it is a folder, not a file"),
            );
        }
        if candidates().any(|candidate| candidate.is_file()) {
            return Diagnostic::error(span, format!("could not find include file `{path}`")).help(
                "it is beside this file, where `llvm-tblgen` does not look: \
                       add that folder with `-I`",
            );
        }
        let folder = &path[..path.rfind('/').map_or(0, |slash| slash + 1)];
        let siblings = candidates()
            .filter_map(|candidate| Path::new(".").join(candidate.parent()?).read_dir().ok());
        let siblings = siblings
            .flatten()
            .flatten()
            .map(|entry| format!("{folder}{}", entry.file_name().display()));
        let known: Vec<String> = siblings.chain(prelude::paths().map(str::to_owned)).collect();
        let error = Diagnostic::error(span, format!("could not find include file `{path}`")).note(
            "searched the working directory, the include folders, this file's folder and \
                   the built-in prelude",
        );
        match crate::diagnostic::nearest(path, &known)
            .filter(|near| strsim::osa_distance(near, path) <= 3)
        {
            Some(near) => error.help(format!("did you mean `{near}`?")),
            None => error
                .help("add its folder with `-I`, or with `Config::include_dir` in a build script"),
        }
    }
}
