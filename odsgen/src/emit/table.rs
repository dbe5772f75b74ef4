//! Writes static tables. They are plain data and most of the output, so they go straight to text.

use std::fmt::{Display, Write};

/// A `static` of one of the runtime's table types, which takes the fields that are not set from its
/// `EMPTY`.
pub(super) struct Table {
    text: String,
    ty: &'static str,
}

impl Table {
    pub fn new(name: impl Display, ty: &'static str) -> Table {
        Table { text: format!("\n        pub static {name}: {ty} = {ty} {{\n"), ty }
    }

    pub fn field(&mut self, name: &str, value: impl Display) -> &mut Table {
        let _ = writeln!(self.text, "            {name}: {value},");
        self
    }

    pub fn optional(&mut self, name: &str, value: Option<impl Display>) -> &mut Table {
        match value {
            Some(value) => self.field(name, format_args!("Some({value})")),
            None => self,
        }
    }

    /// A slice with a line for each row, unless it has none.
    pub fn rows(&mut self, name: &str, rows: impl IntoIterator<Item: Display>) -> &mut Table {
        let mut rows = rows.into_iter().peekable();
        if rows.peek().is_some() {
            let _ = writeln!(self.text, "            {name}: &[");
            rows.for_each(|row| _ = writeln!(self.text, "                {row},"));
            self.text += "            ],\n";
        }
        self
    }

    pub fn finish(&self, out: &mut String) {
        let _ = write!(out, "{}            ..{}::EMPTY\n        }};\n", self.text, self.ty);
    }
}

/// A string literal.
pub(super) fn quoted(text: impl AsRef<str>) -> String {
    format!("{:?}", text.as_ref())
}

/// A slice on one line.
pub(super) fn slice(items: impl IntoIterator<Item: Display>) -> String {
    let mut text = String::from("&[");
    for (index, item) in items.into_iter().enumerate() {
        let _ = write!(text, "{}{item}", if index == 0 { "" } else { ", " });
    }
    text + "]"
}

pub(super) fn option(value: Option<impl Display>) -> String {
    value.map_or_else(|| "None".to_owned(), |value| format!("Some({value})"))
}

/// A path to a generated item, as seen from the module of tables.
pub(super) fn item(path: &str) -> String {
    if path.contains("::") { path.to_owned() } else { format!("super::{path}") }
}
