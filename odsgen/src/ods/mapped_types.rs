//! The Rust types that an author gives for C++ ones, with `Config::cpp_type` or `RustType`.

use super::Reader;

/// A C++ type as it is compared: with no spaces and no leading `::`.
fn normalized(cpp: &str) -> String {
    let text: String = cpp.split_whitespace().collect();
    text.trim_start_matches("::").replace("<::", "<").replace(",::", ",")
}

impl Reader<'_> {
    pub(super) fn read_mapped_types(&mut self) {
        let configured = self.settings.types.iter();
        self.mapped_types.extend(configured.map(|(cpp, rust)| (normalized(cpp), rust.clone())));
        for record in self.records.derived_from("RustType") {
            let cpp = normalized(record.string("cppName").unwrap_or(""));
            if let Some(rust) = self.rust_type(record, "rustName") {
                self.mapped_types.push((cpp, rust.to_string()));
            }
        }
    }

    /// The Rust type for `cpp`. Either side may leave out the outer namespaces.
    pub(super) fn mapped_type(&self, cpp: &str) -> Option<&str> {
        if self.mapped_types.is_empty() {
            return None;
        }
        let cpp = normalized(cpp);
        let extends = |long: &str, short: &str| {
            long.strip_suffix(short).is_some_and(|head| head.ends_with("::") && !head.contains('<'))
        };
        let mut all = self.mapped_types.iter();
        let exact = all.clone().find(|(own, _)| *own == cpp);
        let found = exact.or_else(|| all.find(|(own, _)| extends(own, &cpp) || extends(&cpp, own)));
        found.map(|(_, rust)| rust.as_str())
    }
}
