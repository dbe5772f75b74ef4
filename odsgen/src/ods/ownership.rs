//! Decides which generated file, in which crate, each record belongs to.

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::Settings;
use super::model::Edition;
use super::shipped::Folder;
use crate::source::SourceFile;
use crate::tablegen::{Record, Records};

/// The folders and files of the prelude whose records `odsgen-ops` generates.
const SHIPPED: [(&str, &str); 4] = [
    ("mlir/Dialect/Transform/IR", "::odsgen_ops::transform"),
    ("mlir/Dialect/Transform/Interfaces", "::odsgen_ops::transform"),
    ("mlir/Dialect/PDL/IR/PDLTypes.td", "::odsgen_ops::pdl"),
    ("mlir/Dialect/PDL/IR/PDLDialect.td", "::odsgen_ops::pdl"),
];

/// The folders and files of the prelude whose interfaces are the runtime's.
const CORE: [&str; 5] = [
    "mlir/IR",
    "mlir/Interfaces",
    "mlir/Dialect/Transform/IR",
    "mlir/Dialect/Transform/Interfaces",
    "mlir/Dialect/SCF/IR/DeviceMappingInterface.td",
];

/// Where the Rust item for a record is.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Home {
    /// In the file being generated.
    Here,
    /// In the module with this path.
    Module(String),
    /// Nowhere: the runtime implements it by hand, or it is known by name alone.
    Nowhere,
}

/// What the build script said about where records are.
#[derive(Clone, Debug, Default)]
pub(crate) struct Modules {
    pub files: Vec<(PathBuf, String)>,
    pub records: Vec<(String, String)>,
    /// The files of dependencies, by their full paths.
    pub inherited: Vec<(PathBuf, String)>,
}

impl Modules {
    pub fn of_file(&self, file: &Path) -> Option<&str> {
        let matching = self.files.iter().filter(|(pattern, _)| lies_in(file, pattern));
        // A file beats the folder that holds it.
        let best = matching
            .max_by_key(|(pattern, _)| (file.ends_with(pattern), pattern.components().count()));
        best.map(|(_, module)| module.as_str())
    }

    /// As [`of_file`](Self::of_file), or else what a dependency says. A name that is meant for the
    /// crate's own file does not catch a dependency's file of that name.
    fn of_included(&self, file: &Path, identity: &Path) -> Option<&str> {
        let inherited = self.inherited.iter().find(|(path, _)| path == identity);
        match (self.of_file(file), inherited) {
            (Some(module), Some(_)) if !module.starts_with("crate") => Some(module),
            (_, Some((_, module))) => Some(module),
            (configured, None) => configured,
        }
    }
}

/// Where the code of a root file is taken to be included, unless the build script says.
pub(crate) fn default_module(stem: &str) -> String {
    format!("crate::{}", super::names::method(stem))
}

fn lies_in(file: &Path, pattern: impl AsRef<Path>) -> bool {
    file.ancestors().any(|ancestor| ancestor.ends_with(&pattern))
}

/// The same file has the same identity however it was reached.
fn identity(path: &Path, is_embedded: bool) -> PathBuf {
    if is_embedded {
        path.to_owned()
    } else {
        path.canonicalize().unwrap_or_else(|_| path.to_owned())
    }
}

/// What a file's path says about where its records are.
struct FileOwner<'a> {
    /// The root that it belongs to, and whether it is that root.
    root: usize,
    is_root: bool,
    mapped: Option<&'a str>,
    shipped: Option<&'static str>,
    /// The part of `odsgen-ops` that has its definitions.
    folder: Option<&'static Folder>,
    is_core: bool,
    is_library: bool,
}

/// The owners of the files that a crate's roots read.
pub(crate) struct Ownership<'a> {
    modules: &'a Modules,
    /// The module of each root.
    roots: Vec<String>,
    files: FxHashMap<*const SourceFile, FileOwner<'a>>,
    /// The dialects that a root file adds to, or whose ops are generated.
    dialects: FxHashSet<&'a str>,
    import: bool,
    edition: Edition,
}

impl<'a> Ownership<'a> {
    /// A root owns itself, and the other files that no earlier root includes.
    pub fn new(settings: &'a Settings, roots: &'a [(String, Records)]) -> Self {
        let Settings { modules, import, .. } = settings;
        let mut by_identity = FxHashMap::default();
        let mut own_folders = Vec::new();
        for (index, (_, records)) in roots.iter().enumerate() {
            let root = records.root();
            let identity = identity(root.path(), root.is_embedded());
            own_folders.extend(Folder::of(&identity, &settings.ops));
            by_identity.insert(identity, (index, true));
        }
        let mut owner = |file: &SourceFile, reader: usize| {
            let path = file.path();
            let identity = identity(path, file.is_embedded());
            let is_foreign =
                |folder: &&Folder| !own_folders.iter().any(|own| own.goes_with(folder));
            let mapped = modules.of_included(path, &identity);
            let (root, is_root) = *by_identity.entry(identity).or_insert((reader, false));
            let shipped = SHIPPED.iter().find(|(shipped, _)| lies_in(path, shipped));
            FileOwner {
                root,
                is_root,
                mapped,
                shipped: shipped.map(|(_, module)| *module),
                folder: Folder::of(path, &settings.ops).filter(is_foreign),
                is_core: CORE.iter().any(|core| lies_in(path, core)),
                is_library: file.is_library(),
            }
        };
        let mut files = FxHashMap::default();
        for (index, (_, records)) in roots.iter().enumerate() {
            for file in records.defs().map(Record::file) {
                files.entry(std::ptr::from_ref(file)).or_insert_with(|| owner(file, index));
            }
        }
        let module =
            |(stem, records): &(String, Records)| match modules.of_file(records.root().path()) {
                Some(module) => module.to_owned(),
                None => default_module(stem),
            };
        let names = roots.iter().map(module).collect();
        let dialects = FxHashSet::default();
        let mut ownership = Ownership {
            modules,
            roots: names,
            files,
            dialects,
            import: *import,
            edition: settings.edition,
        };
        for (index, (_, records)) in roots.iter().enumerate() {
            let ops =
                records.derived_from("Op").filter(|op| ownership.home(*op, index) == Home::Here);
            let others = ["AttrOrTypeDef", "Dialect"].map(|class| records.derived_from(class));
            let own = ops.chain(others.into_iter().flatten().filter(|def| def.is_in_root()));
            let dialects: Vec<_> = own.filter_map(dialect_name).collect();
            ownership.dialects.extend(dialects);
        }
        ownership
    }

    /// The path of the module that includes a root's code.
    pub fn module(&self, root: usize) -> &str {
        &self.roots[root]
    }

    /// Whether `record` comes from a file whose definitions `odsgen-ops` has.
    pub fn is_shipped(&self, record: Record) -> bool {
        self.files.get(&std::ptr::from_ref(record.file())).is_some_and(|file| file.folder.is_some())
    }

    /// Where `record` is, as seen from the root with index `current`.
    pub fn home(&self, record: Record, current: usize) -> Home {
        let Some(file) = self.files.get(&std::ptr::from_ref(record.file())) else {
            return Home::Here;
        };
        let owner = file.root;
        let in_root = |root: usize| {
            if root == current { Home::Here } else { Home::Module(self.roots[root].clone()) }
        };
        if let Some((_, module)) =
            self.modules.records.iter().find(|(name, _)| name == record.name())
        {
            return Home::Module(module.clone());
        }
        if file.is_core && record.is_a("Interface") {
            return Home::Nowhere;
        }
        if file.is_root {
            return in_root(owner);
        }
        // The runtime has this one.
        if record.name() == "DialectInlinerInterface" {
            return Home::Nowhere;
        }
        // The first edition generates LLVM's files again, as its authors may have written hooks for
        // them. The prelude's had no earlier meaning.
        let may_refer = self.edition >= Edition::V2 || record.file().is_embedded();
        let is_configured = || self.modules.of_file(record.file().path()).is_some();
        if let Some(folder) = file.folder.filter(|_| may_refer && !is_configured()) {
            let class = ["cppClassName", "className", "cppInterfaceName"];
            let class = class.into_iter().find_map(|field| record.string(field));
            match class.and_then(|class| folder.module_of(class)) {
                Some(module) => return Home::Module(module),
                // An enum belongs to no dialect, so a copy of one that is not shipped does no harm.
                None if record.is_a("EnumInfo") => {}
                None => return Home::Nowhere,
            }
        }
        if let Some(module) = file.mapped {
            // A file that is mapped to the module of the root that includes it is generated with
            // that root.
            return if self.roots[owner] == module {
                in_root(owner)
            } else {
                Home::Module(module.to_owned())
            };
        }
        if let Some(module) = file.shipped {
            return Home::Module(module.to_owned());
        }
        let is_merely_included = match dialect_name(record) {
            Some("builtin") => true,
            Some(dialect) => self.import && !record.is_a("Op") && !self.dialects.contains(dialect),
            None => self.import && record.is_a("Interface") && file.is_library,
        };
        if is_merely_included { Home::Nowhere } else { in_root(owner) }
    }
}

/// The dialect of an op, a type or an attribute, or the name of a dialect.
pub(super) fn dialect_name(record: Record<'_>) -> Option<&str> {
    let dialect = record
        .def("opDialect")
        .or(record.def("dialect"))
        .or(record.is_a("Dialect").then_some(record));
    dialect?.string("name")
}
