//! Records to a checked model. Every error about a definition is found here.

mod attributes;
mod classes;
mod constructors;
mod defaults;
mod effects;
mod enums;
mod format;
mod functions;
mod helpers;
mod hooks;
mod inference;
mod interfaces;
mod items;
mod mapped_types;
pub(crate) mod model;
pub(crate) mod names;
mod op;
mod ownership;
mod parameters;
mod parametric;
mod passes;
mod predicate_text;
mod properties;
mod python_names;
mod rules;
mod rust_code;
mod scope;
mod shipped;
mod traits;
mod transform;

use rustc_hash::{FxHashMap, FxHashSet};

use self::classes::{ClassKind, Classes};
use self::model::{
    Dialect, Edition, Gap, GapKind, Header, HookUse, Model, Need, SkipKind, Skipped,
};
use self::ownership::{Home, Ownership};
pub(crate) use self::ownership::{Modules, default_module};
pub(crate) use self::shipped::Availability;
#[cfg(feature = "cli")]
pub(crate) use self::shipped::is_dialect as is_shipped_dialect;
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::tablegen::{Record, Records};

/// What the build script or the command line says about the code to generate.
#[derive(Clone, Debug, Default)]
pub(crate) struct Settings {
    pub modules: Modules,
    pub import: bool,
    pub edition: Edition,
    /// Pairs of a C++ type and its Rust type.
    pub types: Vec<(String, String)>,
    /// The shipped interfaces that a definition may declare and not implement.
    pub optional_interfaces: Vec<String>,
    pub ops: Availability,
    /// Whether a mistake in a rule or a pass is an error in the first edition too.
    pub refuses_all_mistakes: bool,
}

/// Reads the root files of one crate, each with its stem, into one model each.
pub(crate) fn read(roots: &[(String, Records)], settings: &Settings) -> Result<Vec<Model>> {
    let Settings { import, edition, .. } = *settings;
    let ownership = Ownership::new(settings, roots);
    let mut shared = Shared::default();
    let mut models = Vec::new();
    for (root, (stem, records)) in roots.iter().enumerate() {
        let mut reader = Reader {
            records,
            root,
            roots,
            settings,
            mapped_types: Vec::new(),
            python_names: Vec::new(),
            sees_inference: records
                .derived_from("OpInterface")
                .any(|it| it.name() == "InferTypeOpInterface"),
            ownership: &ownership,
            classes: Classes::new(records),
            items: Default::default(),
            memo: Default::default(),
            model: Model { stem: stem.clone(), import, edition, ..Model::default() },
            current: Header::default(),
            namespace: "",
            shared,
        };
        reader.read_all();
        models.push(reader.model);
        shared = reader.shared;
    }
    shared.helpers.settle(&mut models);
    match roots.last() {
        Some((_, records)) if !shared.errors.is_empty() => {
            Err(Error::new(records.sources(), &shared.errors))
        }
        _ => Ok(models),
    }
}

/// Whether the members of a class are at most the declarations of what a hook stands for, as in
/// nearly every transform op.
fn is_only_read_elsewhere(code: &str) -> bool {
    const HOOKS: [&str; 5] =
        ["applyToOne(", "matchOperation(", "matchValue(", " apply(", "getDefaultDialect("];
    let lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
    let code = lines.collect::<Vec<_>>().join(" ");
    let mut members = code.split(';').map(|member| member.trim_matches([' ', '}']));
    members.all(|member| member.is_empty() || HOOKS.iter().any(|hook| member.contains(hook)))
}

/// What the roots of a crate have in common.
#[derive(Default)]
struct Shared {
    errors: Vec<Diagnostic>,
    helpers: helpers::Declared,
    /// The names of interfaces, each with the name of a part of a definition that has it.
    parts: Option<FxHashSet<(String, String)>>,
    /// Where each name of the IR was first defined, by the kind of thing that it names.
    ir_names: FxHashMap<(&'static str, String), crate::source::Span>,
}

/// Reads the records of one root.
struct Reader<'r> {
    records: &'r Records,
    root: usize,
    roots: &'r [(String, Records)],
    settings: &'r Settings,
    /// Pairs of a C++ type and its Rust type.
    mapped_types: Vec<(String, String)>,
    python_names: Vec<(Record<'r>, &'r str)>,
    sees_inference: bool,
    ownership: &'r Ownership<'r>,
    classes: Classes<'r>,
    items: items::Items<'r>,
    memo: functions::Memo<'r>,
    model: Model,
    /// The item being read, which collects hooks and gaps.
    current: Header,
    /// Its C++ namespace.
    namespace: &'r str,
    shared: Shared,
}

impl<'r> Reader<'r> {
    fn read_all(&mut self) {
        let own = self.name_items();
        self.read_mapped_types();
        self.read_python_names();
        for dialect in self.records.derived_from("Dialect") {
            if self.home(dialect) == Home::Here {
                self.read_dialect(dialect);
            }
        }
        for class in own {
            self.namespace = class.namespace;
            match class.kind {
                ClassKind::Op => self.read_op(class.record),
                ClassKind::Type | ClassKind::Attr => self.read_parametric(class),
                ClassKind::Enum => self.read_enum(class),
                ClassKind::Interface => self.read_interface(class),
                ClassKind::IntEnumAttr => {}
            }
        }
        self.read_passes();
        self.read_rules();
    }

    fn read_dialect(&mut self, record: Record<'r>) {
        let Some(name) = record.string("name").filter(|name| !name.is_empty()) else {
            return self
                .error(record.error("a dialect needs a name").help("add `let name = \"...\";`"));
        };
        // Upstream only minds two records for one dialect when it is asked for the dialect's own
        // class.
        if self.model.dialects.iter().any(|dialect| dialect.header.name == name) {
            return;
        }
        self.start(record, name.to_owned());
        if self.ownership.is_shipped(record) {
            self.skip(
                SkipKind::SHIPPED,
                "the dialect of `odsgen-ops`, which this one clashes with",
            );
        }
        self.current.rust =
            self.fresh_name(&names::item(&record.name().replace('_', "")), "Dialect");
        for (field, hook) in [
            ("hasConstantMaterializer", &hooks::MATERIALIZE),
            ("hasOperationAttrVerify", &hooks::OP_ATTRIBUTE),
        ] {
            if record.bit(field) == Some(true) {
                self.require(hook);
            }
        }
        self.offer_dialect_interfaces();
        for field in [
            "hasRegionArgAttrVerify",
            "hasRegionResultAttrVerify",
            "hasCanonicalizer",
            "hasOperationInterfaceFallback",
        ] {
            if record.bit(field) == Some(true) {
                self.skip(SkipKind::DIALECT_HOOK, format!("`{field}`"));
            }
        }
        let header = self.finish();
        self.model.dialects.push(Dialect { header });
    }

    fn home(&self, record: Record) -> Home {
        self.ownership.home(record, self.root)
    }

    /// The defs of a class that are generated with this root.
    fn own_records(&self, class: &str) -> Vec<Record<'r>> {
        self.records.derived_from(class).filter(|&record| self.home(record) == Home::Here).collect()
    }

    fn error(&mut self, error: Diagnostic) {
        self.shared.errors.push(error);
    }

    /// Begins the item for `record`.
    fn start(&mut self, record: Record<'r>, name: String) {
        let text = |field| record.string(field).unwrap_or("").to_owned();
        let file = record.file().path();
        if !self.model.files.iter().rev().any(|known| known == file) {
            self.model.files.push(file.to_owned());
        }
        self.current = Header {
            name,
            rust: self.items.name(record).to_owned(),
            place: self.place(record),
            summary: text("summary"),
            // LLVM's headers describe every enum by a list of its cases, which are documented one
            // by one here.
            description: Some(text("description"))
                .filter(|text| !text.starts_with("Enum cases:"))
                .unwrap_or_default(),
            ..Header::default()
        };
        for field in ["extraClassDeclaration", "extraClassDefinition"] {
            if record.string(field).is_some_and(|code| !is_only_read_elsewhere(code)) {
                self.skip(SkipKind::CLASS_CODE, format!("`{field}`"));
            }
        }
    }

    fn finish(&mut self) -> Header {
        let is_required =
            |hook: &HookUse| matches!(hook, HookUse::Trait(used) if used.need == Need::Required);
        let Header { hooks, gaps, place, .. } = &self.current;
        let needs_helper = gaps.iter().any(|gap| gap.kind != GapKind::Skipped);
        if self.model.import && (needs_helper || hooks.iter().any(is_required)) {
            let place = place.clone();
            self.model.skipped.push(Skipped { kind: SkipKind::IMPORTED, place, text: None });
        }
        std::mem::take(&mut self.current)
    }

    fn gap(&mut self, kind: GapKind, text: impl Into<String>) {
        let gap = Gap { kind, text: text.into() };
        if !self.current.gaps.contains(&gap) {
            self.current.gaps.push(gap);
        }
    }

    /// Notes that a part of the current item gives no code.
    fn skip(&mut self, kind: SkipKind, text: impl Into<String>) {
        let known = self.current.gaps.len();
        self.gap(GapKind::Skipped, text);
        if self.current.gaps.len() > known {
            let place = self.current.place.clone();
            self.model.skipped.push(Skipped { kind, place, text: None });
        }
    }

    /// Notes that `record`, which has no [`Header`] in the report, gives no code or only some.
    fn skip_record(&mut self, record: Record, kind: SkipKind, text: impl Into<String>) {
        let place = self.place(record);
        self.model.skipped.push(Skipped { kind, place, text: Some(text.into()) });
    }

    /// Turns the errors from position `first` on into one warning about `record`, and says whether
    /// it did. The first edition ignored rules and passes, so their mistakes cannot fail its
    /// builds.
    fn tolerate(&mut self, record: Record, first: usize) -> bool {
        let is_strict = self.model.edition >= Edition::V2 || self.settings.refuses_all_mistakes;
        let Some(error) = self.shared.errors.get(first).filter(|_| !is_strict) else {
            return false;
        };
        self.skip_record(record, SkipKind::INVALID, error.text().to_owned());
        self.shared.errors.truncate(first);
        true
    }

    /// Refuses a second op, type or attribute with the current item's name.
    fn claim_ir_name(&mut self, noun: &'static str, record: Record) {
        let name = &self.current.name;
        if let Some(first) = self.shared.ir_names.insert((noun, name.clone()), record.span()) {
            let error = record.error(format!("the {noun} `{name}` is defined twice"));
            self.error(error.secondary(first, "first defined here"));
        }
    }
}
