//! The generator as a build script sees it.

use std::path::{Path, PathBuf};

use crate::diagnostic::{self, Error, Result};
use crate::exports::{self, Dependency, Export};
use crate::ods::model::{Edition, Model, SkipKind};
use crate::ods::{self, Settings};
use crate::tablegen::{Loader, Package, Records, with_big_stack};
use crate::{emit, output, prelude};

/// Generates `$OUT_DIR/NAME.rs` from `NAME.td`, for `odsgen_runtime::include_ops!("NAME")`. Call it
/// from `build.rs`.
///
/// ```no_run
/// fn main() -> odsgen::Result<()> {
///     odsgen::compile("ops.td")
/// }
/// ```
pub fn compile(file: impl AsRef<Path>) -> Result<()> {
    Config::new().compile(file)
}

/// The generator's settings, for what [`compile`] does not cover.
///
/// ```no_run
/// fn main() -> odsgen::Result<()> {
///     odsgen::Config::new()
///         .include_dir("../shapes/td")
///         .module("Shapes.td", "::shapes")
///         .compile_all(["types.td", "ops.td"])
/// }
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Config {
    include_dirs: Vec<PathBuf>,
    macros: Vec<String>,
    settings: Settings,
    /// The kinds of skipped things that give no warning.
    allowed: Vec<String>,
    out_dir: Option<PathBuf>,
    writes_python: bool,
    /// The one dialect that a reference shows.
    dialect: Option<String>,
    /// Where the files of dependencies are found.
    packages: Vec<Package>,
}

/// What [`Config::render`] makes of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Artifact {
    /// The Rust that [`Config::compile`] writes.
    Rust,
    /// A reference of its ops, types, attributes and enums, in Markdown.
    Reference,
    /// A list of the C++ that was not translated, and of the hooks that stand in for it.
    Report,
    /// A reference of its passes, in Markdown.
    PassReference,
    /// A module for the Python package, with a class for each of its ops and enums.
    Python,
}

/// The result of [`Config::render`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Rendered {
    /// The artifact.
    pub text: String,
    /// The files that were read from disk, the root first.
    pub files_read: Vec<PathBuf>,
    /// Warnings and notes, ready to print. Empty if there are none.
    pub messages: String,
    /// The build warnings: a line for each kind of thing that gives no code.
    pub skipped: Vec<String>,
}

impl Config {
    /// Settings with no include folders and no macros.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a folder in which includes are looked up, as `-I` does.
    pub fn include_dir(mut self, folder: impl Into<PathBuf>) -> Self {
        self.include_dirs.push(folder.into());
        self
    }

    /// Defines a preprocessor macro, as `-D` does.
    pub fn define(mut self, name: impl Into<String>) -> Self {
        self.macros.push(name.into());
        self
    }

    /// Makes every hook optional, for a dialect that was written for C++.
    ///
    /// An op whose syntax needs a missing hook keeps the generic form, and a check that needs one
    /// is skipped. [`Artifact::Report`] lists each such place.
    pub fn import(mut self, import: bool) -> Self {
        self.settings.import = import;
        self
    }

    /// Opts in to the rules of an edition. New crates should use the latest.
    pub fn edition(mut self, edition: Edition) -> Self {
        self.settings.edition = edition;
        self
    }

    /// Gives no build warning for one kind of thing that is skipped. A warning ends with its kind,
    /// such as `class-code`. [`Artifact::Report`] still lists them.
    pub fn allow(mut self, kind: impl Into<String>) -> Self {
        self.allowed.push(kind.into());
        self
    }

    /// Says in which Rust module the records of a file are, such as `::other_crate::ops` or
    /// `crate::types`.
    ///
    /// `file` matches the end of a path, or of its folder. The records of such a file are not
    /// generated again. For a root file, this says where the crate includes its code, which is
    /// otherwise taken to be `crate::NAME`.
    pub fn module(mut self, file: impl Into<PathBuf>, rust_path: impl Into<String>) -> Self {
        self.settings.modules.files.push((file.into(), rust_path.into()));
        self
    }

    /// As [`module`](Self::module), for the one def with this name.
    pub fn record(mut self, name: impl Into<String>, rust_path: impl Into<String>) -> Self {
        self.settings.modules.records.push((name.into(), rust_path.into()));
        self
    }

    /// Gives the Rust type for a C++ type in the signatures of methods and builders, such as
    /// `("::acme::Layout", "crate::Layout")`. A `RustType` record does the same from a `.td` file.
    pub fn cpp_type(mut self, cpp: impl Into<String>, rust: impl Into<String>) -> Self {
        self.settings.types.push((cpp.into(), rust.into()));
        self
    }

    /// Lets definitions declare the methods of an interface of `odsgen-ops`, such as
    /// `TilingInterface`, and not implement them yet. Until they do, they have it only by name.
    pub fn optional_interface(mut self, name: impl Into<String>) -> Self {
        self.settings.optional_interfaces.push(name.into());
        self
    }

    /// Shows each mistake in full, as the command does, whatever the edition.
    #[cfg(feature = "cli")]
    pub(crate) fn refusing_all_mistakes(mut self) -> Self {
        self.settings.refuses_all_mistakes = true;
        self
    }

    /// Limits [`Artifact::Reference`] to the ops, types and attributes of one dialect.
    pub fn dialect(mut self, name: impl Into<String>) -> Self {
        self.dialect = Some(name.into());
        self
    }

    /// Also writes [`Artifact::Python`] for each root, as `NAME.py`. A name that Python could not
    /// import is changed as the names of ops are.
    pub fn python(mut self, python: bool) -> Self {
        self.writes_python = python;
        self
    }

    /// Writes to this folder, instead of Cargo's `OUT_DIR`.
    pub fn out_dir(mut self, folder: impl Into<PathBuf>) -> Self {
        self.out_dir = Some(folder.into());
        self
    }

    /// Generates `NAME.rs` from `NAME.td`, and tells Cargo to run again when a file that was read
    /// changes.
    pub fn compile(&self, file: impl AsRef<Path>) -> Result<()> {
        self.compile_all([file])
    }

    /// Generates one Rust file for each root file of a crate.
    ///
    /// Each record is generated once: with the root that defines it, or else with the first root
    /// that includes it. A root may be an include path, such as one of the prelude's.
    ///
    /// If the package has a `links` key, the packages that depend on it can include its files and
    /// use their records with no settings. The code of an only root is then taken to be at the top
    /// of the crate, unless [`module`](Self::module) says otherwise.
    pub fn compile_all(&self, files: impl IntoIterator<Item: AsRef<Path>>) -> Result<()> {
        let files: Vec<PathBuf> = files.into_iter().map(|file| file.as_ref().to_owned()).collect();
        let folder =
            self.out_dir.clone().or_else(|| std::env::var_os("OUT_DIR").map(PathBuf::from));
        let folder = folder.ok_or_else(|| {
            Error::message("OUT_DIR is not set: call this from build.rs, or use `Config::out_dir`")
        })?;
        let dependencies = exports::dependencies();
        let config = self.with_dependencies(&dependencies);
        let run = config.run(&files, |model| self.files_of(model))?;
        exports::publish(&config.export(&files, &run, &dependencies));
        for file in &run.files_read {
            println!("cargo::rerun-if-changed={}", file.display());
        }
        // Without any such line, Cargo would run the script again whenever anything in the package
        // changes.
        if run.files_read.is_empty() {
            println!("cargo::rerun-if-changed=build.rs");
        }
        for line in run.messages.lines().chain(run.skipped.iter().map(String::as_str)) {
            println!("cargo::warning={line}");
        }
        std::fs::create_dir_all(&folder).map_err(|error| {
            Error::message(format_args!("cannot create `{}`: {error}", folder.display()))
        })?;
        // An unchanged file is left as it is, so that nothing that depends on it is rebuilt.
        let mut outputs = run.outputs.iter().flatten();
        outputs.try_for_each(|(name, text)| output::write(&folder.join(name), text, true))
    }

    /// The name and the text of each file that a root gives.
    fn files_of(&self, model: &Model) -> Vec<(String, String)> {
        let mut files = vec![(format!("{}.rs", model.stem), emit::rust(model))];
        if self.writes_python {
            let module = emit::python::identifier(&model.stem);
            files.push((format!("{module}.py"), emit::python::python(model)));
        }
        files
    }

    /// These settings, with the files and the settings that dependencies export.
    fn with_dependencies(&self, dependencies: &[Dependency]) -> Self {
        let mut config = self.clone();
        for Dependency { crate_name, export } in dependencies {
            let beside = export.files.iter().filter_map(|(file, _)| file.parent());
            let mut folders = export.include_dirs.clone();
            folders.extend(beside.map(Path::to_owned));
            folders.dedup();
            config.packages.push(Package { name: crate_name.clone(), folders });
            config.macros.extend(export.macros.iter().cloned());
            config.settings.modules.inherited.extend(export.files.iter().cloned());
        }
        // A crate that is also a direct dependency has the shorter path.
        config.settings.modules.inherited.sort_by_key(|(_, module)| module.len());
        config
    }

    /// Where a root's code is included, as the packages that depend on this one see it.
    fn module_of_root(&self, root: usize, roots: &[PathBuf]) -> String {
        match (self.settings.modules.of_file(&roots[root]), roots) {
            (Some(module), _) => module.to_owned(),
            (None, [_]) => "crate".to_owned(),
            (None, _) => ods::default_module(&stem(&roots[root])),
        }
    }

    /// What the packages that depend on this one need to read its files.
    fn export<T>(&self, roots: &[PathBuf], run: &Run<T>, dependencies: &[Dependency]) -> Export {
        let (include_dirs, macros) = (self.include_dirs.clone(), self.macros.clone());
        let mut export = Export { files: Vec::new(), include_dirs, macros };
        if roots.is_empty() || !exports::is_exporting() {
            return export;
        }
        let package = Path::new(".").canonicalize().unwrap_or_default();
        let full_roots: Vec<_> = roots.iter().map(|root| root.canonicalize().ok()).collect();
        let inherited = &self.settings.modules.inherited;
        for (file, &reader) in run.files_read.iter().zip(&run.first_readers) {
            let Ok(full) = file.canonicalize() else { continue };
            let is_own = full.starts_with(&package) || run.defining_files.contains(file);
            if !is_own || inherited.iter().any(|(path, _)| *path == full) {
                continue;
            }
            let root = full_roots.iter().position(|root| root.as_ref() == Some(&full));
            let module = match self.settings.modules.of_file(file) {
                Some(module) => module.to_owned(),
                None => self.module_of_root(root.unwrap_or(reader), roots),
            };
            export.files.push((full, module));
        }
        for Dependency { crate_name, export: theirs } in dependencies {
            let alias =
                format!("{}::{}", self.module_of_root(0, roots), exports::alias(crate_name));
            for (file, module) in &theirs.files {
                let passed_on = module.replacen(&format!("::{crate_name}"), &alias, 1);
                export.files.push((file.clone(), passed_on));
            }
            export.include_dirs.extend(theirs.include_dirs.iter().cloned());
        }
        export
    }

    /// Makes one artifact of a file, or of standard input if `file` is `-`, and writes nothing.
    pub fn render(&self, artifact: Artifact, file: impl AsRef<Path>) -> Result<Rendered> {
        let dialect = self.dialect.as_deref();
        let emit = |model: &Model| {
            let has = |dialect| model.headers().any(|(header, _)| header.is_of_dialect(dialect));
            if let Some(name) = dialect.filter(|name| !has(name)) {
                let message = format_args!("the file defines nothing of a dialect `{name}`");
                return Err(Error::message(message));
            }
            Ok(match artifact {
                Artifact::Rust => emit::rust(model),
                Artifact::Reference => emit::reference(model, dialect),
                Artifact::Python => emit::python::python(model),
                Artifact::Report => emit::report(model),
                Artifact::PassReference => emit::pass_reference(model),
            })
        };
        let Run { outputs, files_read, messages, skipped, .. } =
            self.run(&[file.as_ref().to_owned()], emit)?;
        let text = outputs.into_iter().collect::<Result<_>>()?;
        Ok(Rendered { text, files_read, messages, skipped })
    }

    /// Reads the root files of a crate, and makes an output of each one's model.
    pub(crate) fn run<T: Send>(
        &self,
        files: &[PathBuf],
        output: impl Fn(&Model) -> T + Send,
    ) -> Result<Run<T>> {
        self.check(files)?;
        with_big_stack(move || {
            let mut loader = Loader::new(&self.include_dirs, &self.macros);
            loader.add_packages(&self.packages);
            let load = |file: &PathBuf| Ok((stem(file), self.load(&mut loader, file)?));
            let roots = files.iter().map(load).collect::<Result<Vec<_>>>()?;
            let settings = Settings { ops: exports::availability(), ..self.settings.clone() };
            let mut models = ods::read(&roots, &settings)?;
            if let Some(first) = models.first_mut().filter(|_| exports::is_exporting()) {
                first.passed_on = self.packages.iter().map(|own| own.name.clone()).collect();
                first.passed_on.dedup();
            }
            let outputs = models.iter().map(output).collect();
            let mut files_read = Vec::new();
            let mut first_readers = Vec::new();
            let mut messages = Vec::new();
            for (root, (_, records)) in roots.iter().enumerate() {
                let new: Vec<_> = records
                    .files_read()
                    .filter(|file| file.is_file() && !files_read.iter().any(|known| known == file))
                    .collect();
                files_read.extend(new.into_iter().map(Path::to_owned));
                first_readers.resize(files_read.len(), root);
                messages.extend_from_slice(records.messages());
            }
            Ok(Run {
                outputs,
                files_read,
                first_readers,
                skipped: emit::warnings(&models, &self.allowed),
                defining_files: models.into_iter().flat_map(|model| model.files).collect(),
                messages: diagnostic::render(loader.sources(), &messages),
            })
        })
    }

    fn load(&self, loader: &mut Loader, file: &Path) -> Result<Records> {
        if file.exists() || file == Path::new("-") {
            return loader.load(file);
        }
        let of_packages = self.packages.iter().flat_map(|package| &package.folders);
        let folders = self.include_dirs.iter().chain(of_packages);
        let included = folders.map(|folder| folder.join(file)).find(|path| path.is_file());
        match (included, file.to_str().and_then(prelude::get)) {
            (Some(path), _) => loader.load(&path),
            (None, Some(text)) => loader.load_text(file, text),
            (None, None) => loader.load(file),
        }
    }

    fn check(&self, files: &[PathBuf]) -> Result<()> {
        for (index, file) in files.iter().enumerate() {
            if let Some(other) =
                files[..index].iter().find(|other| stem(other).eq_ignore_ascii_case(&stem(file)))
            {
                let first = other.display();
                let second = file.display();
                let stem = stem(file);
                return Err(Error::message(format_args!(
                    "`{first}` and `{second}` would both be written to `{stem}.rs`"
                )));
            }
            let module = |file| emit::python::identifier(&stem(file));
            let mut earlier = files[..index].iter().filter(|_| self.writes_python);
            if let Some(other) = earlier.find(|other| module(other) == module(file)) {
                return Err(Error::message(format_args!(
                    "`{}` and `{}` would both be written to `{}.py`",
                    other.display(),
                    file.display(),
                    module(file)
                )));
            }
        }
        let mut types = self.settings.types.iter().map(|(_, rust)| rust);
        if let Some(rust) = types.find(|rust| syn::parse_str::<syn::TypePath>(rust).is_err()) {
            return Err(Error::message(format_args!("`{rust}` is not the path of a Rust type")));
        }
        let kinds = || SkipKind::ALL.iter().map(|kind| kind.id);
        if let Some(unknown) = self.allowed.iter().find(|id| !kinds().any(|known| known == *id)) {
            let known = kinds().collect::<Vec<_>>().join(", ");
            return Err(Error::message(format_args!(
                "`{unknown}` is no kind of warning\n  = help: the kinds are {known}"
            )));
        }
        let files = self.settings.modules.files.iter().map(|(_, path)| path);
        let mut paths = files.chain(self.settings.modules.records.iter().map(|(_, path)| path));
        match paths
            .find(|path| syn::parse::Parser::parse_str(syn::Path::parse_mod_style, path).is_err())
        {
            Some(path) => {
                Err(Error::message(format_args!("`{path}` is not the path of a Rust module")))
            }
            None => Ok(()),
        }
    }
}

/// One output for each root, and what is common to them.
pub(crate) struct Run<T> {
    pub outputs: Vec<T>,
    pub files_read: Vec<PathBuf>,
    /// For each of those, the first root that reads it.
    pub first_readers: Vec<usize>,
    /// The files that define something that was generated.
    pub defining_files: Vec<PathBuf>,
    pub messages: String,
    /// A line for each kind of thing that gives no code.
    pub skipped: Vec<String>,
}

fn stem(file: &Path) -> String {
    match file.file_stem() {
        Some(stem) if stem != "-" => stem.to_string_lossy().into_owned(),
        _ => "stdin".to_owned(),
    }
}
