//! `--print-records` and `--dump-json`, in `llvm-tblgen`'s formats.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::Records;
use super::show::natural_order;
use super::store::{Kind, RecordId, Store, ValueId};
use super::symbols::SymbolMap;
use crate::source::Span;

impl Records {
    fn by_name(&self, records: &SymbolMap<RecordId>) -> BTreeMap<&str, RecordId> {
        records
            .keys()
            .filter_map(|name| Some((self.store.symbols.text(name), records.get(name)?)))
            .collect()
    }

    /// Every class and def as TableGen text.
    pub fn to_text(&self) -> String {
        let mut out = String::new();
        for (title, keyword, records) in [
            ("Classes", "class ", &self.store.classes_by_name),
            ("Defs", "def ", &self.store.defs_by_name),
        ] {
            out.extend(["------------- ", title, " -----------------\n"]);
            for id in self.by_name(records).into_values() {
                out.extend([keyword, &self.store.show_record(id)]);
            }
        }
        out
    }

    pub fn to_json(&self) -> String {
        let store = &self.store;
        let defs = self.by_name(&self.store.defs_by_name);
        let mut instances: BTreeMap<&str, Vec<&str>> =
            self.by_name(&store.classes_by_name).into_keys().map(|name| (name, vec![])).collect();
        let mut lines = Lines { records: self, starts: BTreeMap::new() };
        let mut members: BTreeMap<&str, String> = BTreeMap::new();
        for (&name, &id) in &defs {
            for class in self.record(id).superclasses() {
                instances.entry(class.name()).or_default().push(name);
            }
            members.insert(name, self.def_to_json(id, &mut lines));
        }
        instances.values_mut().for_each(|names| names.sort_by(|a, b| natural_order(a, b)));
        members.insert(
            "!instanceof",
            object(instances.into_iter().map(|(class, names)| (class, strings(names)))),
        );
        members.insert("!tablegen_json_version", "1".into());
        object(members) + "\n"
    }

    fn def_to_json(&self, id: RecordId, lines: &mut Lines) -> String {
        let store = &self.store;
        let record = self.record(id);
        let fields = &record.data().fields;
        let loose = fields
            .iter()
            .filter(|field| field.is_loose)
            .map(|field| store.symbols.text(field.name));
        let places: Vec<String> =
            [record.span()].iter().chain(record.trail()).map(|&span| lines.place(span)).collect();
        let mut members = vec![
            ("!anonymous", record.is_anonymous().to_string()),
            ("!fields", strings(loose)),
            ("!locs", strings(places.iter().map(String::as_str))),
            ("!name", string(record.name())),
            ("!superclasses", strings(record.superclasses().map(|class| class.name()))),
        ];
        members.extend(
            fields.iter().map(|field| (store.symbols.text(field.name), value(store, field.value))),
        );
        members.sort_by_key(|(key, _)| *key);
        object(members)
    }
}

/// Finds line numbers, from a table for each file.
struct Lines<'r> {
    records: &'r Records,
    starts: BTreeMap<u32, Vec<usize>>,
}

impl Lines<'_> {
    fn place(&mut self, span: Span) -> String {
        let file = self.records.sources.file(span).unwrap_or(self.records.root());
        let starts = (self.starts.entry(file.span(0..0).start))
            .or_insert_with(|| file.text().match_indices('\n').map(|(at, _)| at + 1).collect());
        let line = starts.partition_point(|&start| start <= file.range(span).start) + 1;
        format!("{}:{line}", file.path().file_name().unwrap_or_default().display())
    }
}

fn value(store: &Store, id: ValueId) -> String {
    let operands = store.operands(id);
    let (kind, mut members) = match store.kind(id) {
        Kind::Unset => return "null".into(),
        Kind::Bit(_) | Kind::Int(_) => return store.show(id),
        Kind::String(text) | Kind::Code(text) => return string(store.symbols.text(text)),
        Kind::Bits | Kind::List => return array(operands.iter().map(|&part| value(store, part))),
        Kind::Def(def) => ("def", vec![("def", string(&store.record_name(def)))]),
        Kind::Variable(name) => ("var", vec![("var", string(store.symbols.text(name)))]),
        Kind::BitOf(index) if matches!(store.kind(operands[0]), Kind::Variable(_)) => (
            "varbit",
            vec![("index", index.to_string()), ("var", string(&store.show(operands[0])))],
        ),
        Kind::Dag => {
            let arguments = operands[2..]
                .chunks_exact(2)
                .map(|pair| array(pair.iter().map(|&part| value(store, part))));
            let mut members =
                vec![("args", array(arguments)), ("operator", value(store, operands[0]))];
            members.extend(store.as_str(operands[1]).map(|name| ("name", string(name))));
            ("dag", members)
        }
        _ => ("complex", Vec::new()),
    };
    members.extend([("kind", string(kind)), ("printable", string(&store.show(id)))]);
    members.sort_by_key(|(key, _)| *key);
    object(members)
}

fn string(text: &str) -> String {
    let mut out = String::with_capacity(text.len() + 2);
    out.push('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => out.extend(['\\', character]),
            '\n' => out.push_str("\\n"),
            '\t' => out.push_str("\\t"),
            '\0'..='\x1F' => _ = write!(out, "\\u{:04x}", character as u32),
            _ => out.push(character),
        }
    }
    out + "\""
}

fn strings<'a>(items: impl IntoIterator<Item = &'a str>) -> String {
    array(items.into_iter().map(string))
}

fn array(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(","))
}

fn object<'a>(members: impl IntoIterator<Item = (&'a str, String)>) -> String {
    let mut out = String::from("{");
    for (key, value) in members {
        out.extend([if out.len() > 1 { "," } else { "" }, &string(key), ":", &value]);
    }
    out + "}"
}
