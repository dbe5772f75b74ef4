//! The result of evaluating a file, as the later stages read it.

use std::fmt;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::literals::Literals;
use super::store::{Kind, RecordData, RecordId, Store, ValueId};
use crate::diagnostic::Diagnostic;
use crate::source::{SourceFile, SourceMap, Span};

/// All the records of one root file and of what it includes.
pub(crate) struct Records {
    pub(super) store: Store,
    pub(super) sources: SourceMap,
    /// The files read, the root first.
    pub(super) files: Vec<Arc<SourceFile>>,
    pub(super) literals: Literals,
    pub(super) messages: Vec<Diagnostic>,
}

impl Records {
    /// Every def, named or not, in the order of definition. A def comes after the anonymous ones
    /// that it uses.
    pub fn defs(&self) -> impl Iterator<Item = Record<'_>> {
        self.store.defs.iter().map(|&id| self.record(id))
    }

    pub fn class(&self, name: &str) -> Option<Record<'_>> {
        Some(self.record(self.store.classes_by_name.get(self.store.symbols.find(name)?)?))
    }

    /// The defs that derive from the class, in the order of definition. None do if there is no such
    /// class.
    pub fn derived_from<'r>(&'r self, class: &str) -> impl Iterator<Item = Record<'r>> + use<'r> {
        let class = self.class(class);
        self.defs().filter(move |def| class.is_some_and(|class| def.derives_from(class)))
    }

    /// The files of this root and of those loaded before it. Spans stay valid from one root to the
    /// next.
    pub fn sources(&self) -> &SourceMap {
        &self.sources
    }

    pub fn root(&self) -> &SourceFile {
        &self.files[0]
    }

    /// The files that were read from disk, the root first.
    pub fn files_read(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().filter(|file| !file.is_embedded()).map(|file| file.path())
    }

    /// Warnings, and the notes that `dump` statements printed.
    pub fn messages(&self) -> &[Diagnostic] {
        &self.messages
    }

    /// Where the bytes `range` of the string value `text` were written, even if it was pasted
    /// together from pieces. Literals in or close to `near` are preferred. This searches every
    /// literal, so call it only for an error.
    pub fn locate(&self, text: &str, range: Range<usize>, near: Span) -> Option<Span> {
        self.literals.locate(&self.store.symbols, &self.sources, text, range, near)
    }

    pub(super) fn record(&self, id: RecordId) -> Record<'_> {
        Record { records: self, id }
    }
}

/// A def or a class. Equality and hashing are by identity within one [`Records`].
///
/// The typed getters give `None`, or nothing, if the field is missing, is `?`, or has another type.
#[derive(Clone, Copy)]
pub(crate) struct Record<'r> {
    records: &'r Records,
    pub(super) id: RecordId,
}

impl<'r> Record<'r> {
    pub(super) fn data(self) -> &'r RecordData {
        self.records.store.record(self.id)
    }

    /// The name, which is `anonymous_N` for an anonymous record.
    pub fn name(self) -> &'r str {
        self.records.store.as_str(self.data().name).unwrap_or("")
    }

    pub fn is_anonymous(self) -> bool {
        self.data().is_anonymous
    }

    pub fn is_a(self, class: &str) -> bool {
        self.records.class(class).is_some_and(|class| self.derives_from(class))
    }

    /// As [`Record::is_a`], without looking the name up.
    pub fn derives_from(self, class: Record<'_>) -> bool {
        self.data().derives_from(class.id)
    }

    /// Every superclass, each after its own, so the most specific is last.
    pub fn superclasses(self) -> impl DoubleEndedIterator<Item = Record<'r>> {
        self.data().ancestors.iter().map(|&id| self.records.record(id))
    }

    /// The name in the `def`, or the `Class<...>` that first made an anonymous record.
    pub fn span(self) -> Span {
        self.data().span
    }

    /// The `defm`s through which the record was made, innermost first.
    pub fn trail(self) -> &'r [Span] {
        &self.data().trail
    }

    /// The file of the statement that made the record: its outermost `defm`, or else its `def`.
    pub fn file(self) -> &'r SourceFile {
        let span = self.trail().last().copied().unwrap_or(self.span());
        self.records.sources.file(span).unwrap_or(self.records.root())
    }

    pub fn is_in_root(self) -> bool {
        std::ptr::eq(self.file(), self.records.root())
    }

    /// An error at `span` that also shows this record, if `span` is not in the user's text, and its
    /// trail.
    pub fn error_at(self, span: Span, message: impl Into<String>) -> Diagnostic {
        let mut error = Diagnostic::error(span, message);
        if !self.records.sources.is_users(span) || !self.trail().is_empty() {
            let label = if self.is_anonymous() {
                "in this record".into()
            } else {
                format!("in `{}`", self.name())
            };
            error = error.secondary(self.span(), label);
        }
        self.trail()
            .iter()
            .fold(error, |error, &defm| error.secondary(defm, "instantiated from here"))
    }

    /// An error at the record's name.
    pub fn error(self, message: impl Into<String>) -> Diagnostic {
        self.error_at(self.span(), message)
    }

    pub fn fields(self) -> impl Iterator<Item = (&'r str, Value<'r>)> {
        let records = self.records;
        let fields = self.data().fields.iter();
        fields.map(move |field| {
            (records.store.symbols.text(field.name), Value { records, id: field.value })
        })
    }

    /// The field's value, which may be `?`.
    pub fn value(self, field: &str) -> Option<Value<'r>> {
        let field = self.data().field(self.records.store.symbols.find(field)?)?;
        Some(Value { records: self.records, id: field.value })
    }

    /// A `string` or `code` field.
    pub fn string(self, field: &str) -> Option<&'r str> {
        self.value(field)?.as_str()
    }

    pub fn int(self, field: &str) -> Option<i64> {
        self.value(field)?.as_int()
    }

    pub fn bit(self, field: &str) -> Option<bool> {
        self.value(field)?.as_bit()
    }

    pub fn def(self, field: &str) -> Option<Record<'r>> {
        self.value(field)?.as_def()
    }

    pub fn dag(self, field: &str) -> Option<Dag<'r>> {
        self.value(field)?.as_dag()
    }

    pub fn list(self, field: &str) -> impl Iterator<Item = Value<'r>> + use<'r> {
        self.value(field).and_then(Value::as_list).into_iter().flatten()
    }

    pub fn defs(self, field: &str) -> impl Iterator<Item = Record<'r>> + use<'r> {
        self.list(field).filter_map(Value::as_def)
    }

    pub fn strings(self, field: &str) -> impl Iterator<Item = &'r str> + use<'r> {
        self.list(field).filter_map(Value::as_str)
    }

    /// The expression that set the field, or the template argument that it merely passes on.
    /// If there is no such field, the record's own span.
    pub fn field_span(self, field: &str) -> Span {
        let field = self.records.store.symbols.find(field).and_then(|name| self.data().field(name));
        field.map_or(self.span(), |field| field.span)
    }

    /// Where the bytes `range` of a string field were written, or else [`Record::field_span`]. For
    /// errors only.
    pub fn span_in_string(self, field: &str, range: Range<usize>) -> Span {
        let near = self.field_span(field);
        self.string(field).and_then(|text| self.records.locate(text, range, near)).unwrap_or(near)
    }

    /// Where the `$name` of an argument of a dag field was written, or else [`Record::field_span`].
    /// For errors only.
    pub fn span_of_argument(self, field: &str, index: usize) -> Span {
        let records = self.records;
        let near = self.field_span(field);
        let names: Vec<_> =
            self.dag(field).iter().flat_map(|dag| dag.args()).map(|(_, name)| name).collect();
        let found = names.get(index).copied().flatten().and_then(|name| {
            let earlier = names[..index].iter().filter(|other| **other == Some(name)).count();
            records.literals.argument(records.store.symbols.find(name)?, earlier, near)
        });
        found.unwrap_or(near)
    }
}

impl PartialEq for Record<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id && std::ptr::eq(self.records, other.records)
    }
}

impl Eq for Record<'_> {}

impl std::hash::Hash for Record<'_> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}

impl fmt::Debug for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// The value of a field, list element or dag argument. `Display` writes it as TableGen.
#[derive(Clone, Copy)]
pub(crate) struct Value<'r> {
    records: &'r Records,
    id: ValueId,
}

impl<'r> Value<'r> {
    pub fn as_str(self) -> Option<&'r str> {
        self.records.store.as_str(self.id)
    }

    /// An `int`, a `bit` or `bits`.
    pub fn as_int(self) -> Option<i64> {
        self.records.store.as_int(self.id)
    }

    /// Whether it is `?`, as a dag argument that is only a name is.
    pub fn is_unset(self) -> bool {
        matches!(self.records.store.kind(self.id), Kind::Unset)
    }

    pub fn as_bit(self) -> Option<bool> {
        self.as_int().map(|int| int != 0)
    }

    pub fn as_def(self) -> Option<Record<'r>> {
        if let Kind::Def(id) = self.records.store.kind(self.id) {
            Some(self.records.record(id))
        } else {
            None
        }
    }

    pub fn as_list(self) -> Option<impl ExactSizeIterator<Item = Value<'r>>> {
        Some(self.records.store.as_list(self.id)?.iter().map(move |&id| Value { id, ..self }))
    }

    pub fn as_dag(self) -> Option<Dag<'r>> {
        matches!(self.records.store.kind(self.id), Kind::Dag).then_some(Dag(self))
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.records.store.show(self.id))
    }
}

/// `(operator argument:$name, ...)`
#[derive(Clone, Copy)]
pub(crate) struct Dag<'r>(Value<'r>);

impl<'r> Dag<'r> {
    pub fn operator(self) -> Value<'r> {
        Value { id: self.0.records.store.operand(self.0.id, 0), ..self.0 }
    }

    /// The name of the operator, as in `(op:$name ...)`.
    pub fn name(self) -> Option<&'r str> {
        let store = &self.0.records.store;
        store.as_str(store.operand(self.0.id, 1))
    }

    /// Each argument, with its name if it has one.
    pub fn args(self) -> impl ExactSizeIterator<Item = (Value<'r>, Option<&'r str>)> {
        let store = &self.0.records.store;
        let pairs = store.operands(self.0.id)[2..].chunks_exact(2);
        pairs.map(move |pair| (Value { id: pair[0], ..self.0 }, store.as_str(pair[1])))
    }
}
