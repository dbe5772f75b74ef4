//! Gives each record its Rust item: a name that is unique in its module, and a path.

use heck::ToUpperCamelCase;
use rustc_hash::{FxHashMap, FxHashSet};

use super::classes::{Class, ClassKind};
use super::ownership::Home;
use super::{Reader, names};
use crate::source::SourceFile;
use crate::tablegen::Record;

#[derive(Default)]
pub(super) struct Items<'r> {
    names: FxHashMap<Record<'r>, String>,
    /// The names in use in the file being generated.
    taken: FxHashSet<String>,
    /// The offsets of each file's line breaks.
    lines: FxHashMap<*const SourceFile, Vec<usize>>,
}

impl<'r> Items<'r> {
    pub fn name(&self, record: Record<'r>) -> &str {
        self.names.get(&record).map_or("", String::as_str)
    }
}

impl<'r> Reader<'r> {
    /// Names every class, and returns those to generate, in the order of definition.
    pub(super) fn name_items(&mut self) -> Vec<Class<'r>> {
        self.items.taken.extend(["Helpers", "register", "tables"].map(String::from));
        let mut classes: Vec<_> = self
            .classes
            .all
            .iter()
            .copied()
            .filter(|class| class.kind != ClassKind::IntEnumAttr)
            .enumerate()
            .collect();
        // Where two namespaces have a class of one name, the root file's keeps it.
        classes.sort_by_key(|(_, class)| !class.record.is_in_root());
        let mut firsts: FxHashMap<(&str, &str), Class> = FxHashMap::default();
        let mut own = Vec::new();
        for (position, class) in classes {
            let mut name = names::item(class.name);
            if self.home(class.record) == Home::Here {
                let first = *firsts.entry((class.namespace, class.name)).or_insert(class);
                if first.record != class.record
                    && first.kind == class.kind
                    && is_restatement(first, class)
                {
                    self.items.names.insert(class.record, self.items.name(first.record).to_owned());
                    continue;
                }
                if first.record != class.record
                    && first.kind != ClassKind::Interface
                    && class.kind != ClassKind::Interface
                {
                    let error = class
                        .record
                        .error(format!("two definitions would both be the Rust item `{name}`"));
                    let error = error.secondary(first.record.span(), "the other one");
                    self.error(if class.kind == ClassKind::Op {
                        error.note(
                            "an op's struct is named after what follows the first `_` in the name \
                             of its def",
                        )
                    } else {
                        error
                    });
                }
                if self.items.taken.contains(&name) {
                    name = names::item(&format!(
                        "{}{}",
                        names::unqualified(class.namespace).to_upper_camel_case(),
                        class.name
                    ));
                }
                name = self.fresh_name(&name, "");
                own.push((position, class));
            }
            self.items.names.insert(class.record, name);
        }
        own.sort_by_key(|(position, _)| *position);
        own.into_iter().map(|(_, class)| class).collect()
    }

    /// Takes `wanted` as the name of an item, or else that with `suffix`, and a number if need be.
    pub(super) fn fresh_name(&mut self, wanted: &str, suffix: &str) -> String {
        let stem = wanted;
        let mut name = wanted.to_owned();
        for attempt in 1.. {
            if self.items.taken.insert(name.clone()) {
                break;
            }
            name = if attempt == 1 {
                format!("{stem}{suffix}")
            } else {
                format!("{stem}{suffix}{attempt}")
            };
        }
        name
    }

    /// The path of a record's item. It is a bare name for an item of the file being generated.
    pub(super) fn path(&self, record: Record<'r>) -> Option<String> {
        let name = self.items.names.get(&record)?;
        match self.home(record) {
            Home::Here => Some(name.clone()),
            Home::Module(module) => Some(format!("{module}::{name}")),
            Home::Nowhere => None,
        }
    }

    /// Such as `ops.td:12`. A path that leaves the crate is cut to its file name, so that the
    /// output is the same on any machine.
    pub(super) fn place(&mut self, record: Record) -> String {
        let file = record.file();
        let start = file.range(record.trail().last().copied().unwrap_or(record.span())).start;
        let breaks = self
            .items
            .lines
            .entry(file)
            .or_insert_with(|| file.text().match_indices('\n').map(|(at, _)| at).collect());
        let line = breaks.partition_point(|&at| at < start) + 1;
        let path = file.path();
        let is_outside = path.is_absolute() || path.starts_with("..");
        let shown = path.file_name().filter(|_| is_outside).unwrap_or(path.as_os_str());
        format!("{}:{line}", shown.to_string_lossy())
    }
}

/// Whether `second` describes the same C++ class as `first` again, as an enum made inside a class
/// does for each use.
fn is_restatement(first: Class, second: Class) -> bool {
    let cases = |class: Class| -> Vec<_> {
        class
            .record
            .defs("enumerants")
            .map(|case| (case.string("str").map(str::to_owned), case.int("value")))
            .collect()
    };
    match second.kind {
        ClassKind::Enum => cases(first) == cases(second),
        ClassKind::Interface => true,
        _ => false,
    }
}
