//! What Python calls ops, enums and their cases.

use super::Reader;
use crate::tablegen::Record;

impl<'r> Reader<'r> {
    /// The name that a `PythonNames` record gives to `record`, or else its name in C++.
    pub(super) fn python_class(&self, record: Record<'r>, cpp: &str) -> String {
        let mut entries = self.python_names.iter();
        let given = entries.find(|(named, _)| *named == record);
        given.map_or(cpp, |&(_, name)| name).to_owned()
    }

    pub(super) fn read_python_names(&mut self) {
        let lists = self.records.derived_from("PythonNames").filter_map(|list| list.dag("names"));
        let entries = lists.flat_map(|list| list.args());
        let entries = entries.filter_map(|(value, name)| Some((value.as_def()?, name?)));
        self.python_names = entries.collect();
    }

    /// The names that a `PythonCases` record gives to the cases of an enum, in their order.
    pub(super) fn python_cases(&self, info: Record<'r>) -> Vec<&'r str> {
        let mut lists = self.records.derived_from("PythonCases");
        let list = lists.find(|list| list.def("enum") == Some(info));
        list.into_iter().flat_map(|list| list.strings("names")).collect()
    }
}
