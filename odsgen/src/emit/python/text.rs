//! Names and strings as Python writes them.

use std::collections::HashSet;
use std::fmt::Write;

/// Python's keywords, and the names that MLIR's own classes keep clear of.
const RESERVED: &str = "False None True and as assert async await break class continue def del \
    elif else except finally for from global if import in is lambda nonlocal not or pass raise \
    return try while with yield callable issubclass type attributes create context ip operands \
    print get_asm loc verify regions results self operation DIALECT_NAMESPACE OPERATION_NAME";

/// An identifier for `name`: `in` becomes `in_`, and `2d.map` becomes `_2d_map`.
pub(crate) fn identifier(name: &str) -> String {
    let plain = |letter: char| if letter.is_ascii_alphanumeric() { letter } else { '_' };
    let mut text: String = name.chars().map(plain).collect();
    if text.is_empty() || text.starts_with(|first: char| first.is_ascii_digit()) {
        text.insert(0, '_');
    }
    // Python gives its own meaning to two leading underscores.
    if text.starts_with("__") {
        text.insert_str(0, "ods");
    }
    let is_ours = text.starts_with("_ods") || text.starts_with("_ODS") || text.ends_with("_ods");
    if is_ours || RESERVED.split_whitespace().any(|word| word == text) {
        text.push('_');
    }
    text
}

/// The names of one scope.
#[derive(Default)]
pub(super) struct Scope(HashSet<String>);

impl Scope {
    /// An identifier for `name` that nothing else in the scope has.
    pub fn claim(&mut self, name: &str) -> String {
        let mut text = identifier(name);
        while !self.0.insert(text.clone()) {
            text.push('_');
        }
        text
    }
}

/// `optionalF32Attr` as `optional_f32_attr`. Unlike `heck`, it keeps every underscore.
pub(super) fn snake_case(name: &str) -> String {
    let letters: Vec<char> = name.chars().collect();
    let is = |index: usize, test: fn(&char) -> bool| letters.get(index).is_some_and(test);
    let mut text = String::new();
    for (index, letter) in letters.iter().enumerate() {
        text.push(letter.to_ascii_lowercase());
        let ends_acronym = letter.is_ascii_uppercase() && is(index + 2, char::is_ascii_lowercase);
        let ends_word = letter.is_ascii_lowercase() || letter.is_ascii_digit();
        if (ends_acronym || ends_word) && is(index + 1, char::is_ascii_uppercase) {
            text.push('_');
        }
    }
    text
}

fn escaped(text: &str) -> String {
    let mut out = String::new();
    for letter in text.chars() {
        _ = match letter {
            '"' | '\\' => write!(out, "\\{letter}"),
            _ if letter.is_control() => write!(out, "\\x{:02x}", u32::from(letter)),
            _ => out.write_char(letter),
        };
    }
    out
}

/// A string literal.
pub(crate) fn quoted(text: &str) -> String {
    format!("\"{}\"", escaped(text))
}

/// A tuple of expressions.
pub(super) fn tuple(items: impl IntoIterator<Item = String>) -> String {
    match &Vec::from_iter(items)[..] {
        [only] => format!("({only},)"),
        items => format!("({})", items.join(", ")),
    }
}

/// A docstring for the first level of indentation, with a line break after it.
pub(super) fn docstring(lines: &[&str]) -> String {
    let indented = |line: &&str| match *line {
        "" => "\n".to_owned(),
        line => format!("    {}\n", escaped(line)),
    };
    match lines {
        [only] => format!("    \"\"\"{}\"\"\"\n", escaped(only)),
        _ => {
            let text: String = lines.iter().map(indented).collect();
            format!("    \"\"\"{}    \"\"\"\n", text.trim_start())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_become_identifiers() {
        let names = ["in", "type", "2d.map", "__init__", "_ods", "größe", "plain"];
        let wanted = ["in_", "type_", "_2d_map", "ods__init__", "_ods_", "gr__e", "plain"];
        assert_eq!(names.map(identifier), wanted);
        let mut scope = Scope::default();
        assert_eq!(["in", "in_", "in"].map(|name| scope.claim(name)), ["in_", "in__", "in___"]);
    }

    #[test]
    fn words_are_split_at_capitals() {
        let names = ["optionalF32Attr", "OPName", "is_", "x"];
        assert_eq!(names.map(snake_case), ["optional_f32_attr", "op_name", "is_", "x"]);
    }

    #[test]
    fn text_cannot_end_its_string() {
        assert_eq!(quoted("a\"\\\n"), r#""a\"\\\x0a""#);
        assert_eq!(docstring(&[r#"""" \"#]), "    \"\"\"\\\"\\\"\\\" \\\\\"\"\"\n");
    }
}
