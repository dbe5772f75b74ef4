//! Finds the record behind a C++ class name.

use rustc_hash::{FxHashMap, FxHashSet};

use super::names::{op_class, unqualified};
use crate::tablegen::{Record, Records};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum ClassKind {
    Op,
    Type,
    Attr,
    Enum,
    /// The attribute class that goes with an enum stored as an integer.
    IntEnumAttr,
    Interface,
}

#[derive(Clone, Copy)]
pub(super) struct Class<'r> {
    pub kind: ClassKind,
    pub record: Record<'r>,
    pub namespace: &'r str,
    pub name: &'r str,
}

/// Every class that the records define, in the order of definition.
pub(super) struct Classes<'r> {
    pub all: Vec<Class<'r>>,
    /// The classes that no record defines, but that types or attributes derive from.
    pub bases: FxHashSet<&'r str>,
    by_name: FxHashMap<&'r str, Vec<usize>>,
}

impl<'r> Classes<'r> {
    pub fn new(records: &'r Records) -> Self {
        let mut classes =
            Classes { all: Vec::new(), bases: FxHashSet::default(), by_name: FxHashMap::default() };
        let [op, type_def, attr_def, enum_info, interface, declaration] =
            ["Op", "TypeDef", "AttrDef", "EnumInfo", "Interface", "DeclareInterfaceMethods"]
                .map(|name| records.class(name));
        for record in records.defs() {
            let is = |class: Option<Record>| class.is_some_and(|class| record.derives_from(class));
            let text = |field| record.string(field).unwrap_or("");
            let mut add = |kind, namespace: &'r str, name: &'r str| {
                classes.by_name.entry(name).or_default().push(classes.all.len());
                classes.all.push(Class {
                    kind,
                    record,
                    namespace: namespace.trim().trim_start_matches("::"),
                    name,
                });
            };
            if is(op) {
                add(ClassKind::Op, text("cppNamespace"), op_class(record.name()));
            } else if is(type_def) || is(attr_def) {
                let namespace = record
                    .def("dialect")
                    .and_then(|dialect| dialect.string("cppNamespace"))
                    .unwrap_or("");
                add(
                    if is(type_def) { ClassKind::Type } else { ClassKind::Attr },
                    namespace,
                    text("cppClassName"),
                );
                classes.bases.extend(super::parametric::base_class(record));
            } else if is(enum_info) {
                add(ClassKind::Enum, text("cppNamespace"), text("className"));
                if record.bit("genSpecializedAttr") == Some(true) {
                    add(
                        ClassKind::IntEnumAttr,
                        text("cppNamespace"),
                        text("specializedAttrClassName"),
                    );
                }
            } else if is(interface) && !is(declaration) {
                add(ClassKind::Interface, text("cppNamespace"), text("cppInterfaceName"));
            }
        }
        classes
    }

    /// The class that `name` means in C++ code of the namespace `within`.
    pub fn find(&self, name: &str, within: &str) -> Option<Class<'r>> {
        let name = name.trim();
        let last = unqualified(name);
        let written = name[..name.len() - last.len()].trim_matches([':', ' ']);
        let within = within.trim_start_matches("::");
        let candidates = self.by_name.get(last)?.iter().map(|&index| self.all[index]);
        let fits = |class: &Class| {
            // `mlir::IntegerType` is not `mlir::spirv::IntegerType`, and a dialect's namespace may
            // leave out `mlir`.
            ends_with_path(class.namespace, written)
                || written.strip_prefix("mlir::") == Some(class.namespace)
        };
        let closeness = |class: &Class| {
            (
                class.namespace == within,
                within.starts_with(class.namespace),
                !class.record.is_anonymous(),
            )
        };
        // Of equals, the first is taken.
        candidates.filter(fits).rev().max_by_key(closeness)
    }
}

fn ends_with_path(path: &str, tail: &str) -> bool {
    path.strip_suffix(tail)
        .is_some_and(|head| tail.is_empty() || head.is_empty() || head.ends_with("::"))
}
