//! Rust names for the names in definitions.

use heck::{ToShoutySnakeCase, ToSnakeCase, ToUpperCamelCase};
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};

/// Sorted.
const KEYWORDS: [&str; 48] = [
    "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "do", "dyn",
    "else", "enum", "extern", "false", "final", "fn", "for", "gen", "if", "impl", "in", "let",
    "loop", "macro", "match", "mod", "move", "mut", "override", "priv", "pub", "ref", "return",
    "static", "struct", "trait", "true", "try", "type", "typeof", "unsafe", "unsized", "use",
    "virtual", "where", "while", "yield",
];

/// Words that cannot be raw identifiers.
const PATH_WORDS: [&str; 4] = ["self", "Self", "crate", "super"];

/// Names that generated code and the runtime's macros use without a path.
const PRELUDE_NAMES: [&str; 15] = [
    "Option",
    "Some",
    "None",
    "Result",
    "Ok",
    "Err",
    "Vec",
    "String",
    "Into",
    "From",
    "Default",
    "Iterator",
    "IntoIterator",
    "T",
    "Table",
];

/// Makes an identifier of a word in the right case. It may come back raw, as `r#type`.
pub(crate) fn escape(word: &str) -> String {
    let word: String =
        word.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).collect();
    if word.is_empty() || word == "_" {
        "unnamed".to_owned()
    } else if word.starts_with(|c: char| c.is_ascii_digit()) {
        format!("_{word}")
    } else if PATH_WORDS.contains(&word.as_str()) {
        word + "_"
    } else if KEYWORDS.binary_search(&word.as_str()).is_ok() {
        format!("r#{word}")
    } else {
        word
    }
}

/// The identifier for what [`escape`] returned.
pub(crate) fn ident(name: &str) -> Ident {
    match name.strip_prefix("r#") {
        Some(keyword) => Ident::new_raw(keyword, Span::call_site()),
        None => Ident::new(name, Span::call_site()),
    }
}

/// The tokens of a path that the model holds as text.
pub(crate) fn path(text: &str) -> TokenStream {
    // Nearly every path is plain, and the lexer keeps a copy of each text that it is given.
    let is_plain = text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b":_".contains(&byte));
    if is_plain && !text.contains(':') && !text.is_empty() {
        return ident(text).into_token_stream();
    }
    if !is_plain {
        return text.parse().expect("paths are checked before they enter the model");
    }
    let segments = text.split("::").map(|segment| (!segment.is_empty()).then(|| ident(segment)));
    quote!(#(#segments)::*)
}

/// `name` in snake case, not yet escaped, so that prefixes and suffixes can be added.
pub(crate) fn stem(name: &str) -> String {
    name.to_snake_case()
}

/// The name of a method or a field.
pub(crate) fn method(name: &str) -> String {
    escape(&stem(name))
}

pub(crate) fn constant(name: &str) -> String {
    escape(&name.to_shouty_snake_case())
}

/// The name of an enum's variant: kept if it is camel case already.
pub(crate) fn variant(name: &str) -> String {
    let is_camel = name.starts_with(|c: char| c.is_ascii_uppercase()) && !name.contains('_');
    escape(&if is_camel { name.to_owned() } else { name.to_upper_camel_case() })
}

/// The name of a struct, an enum or a trait, which is its C++ name. One in lowercase would clash
/// with variables.
pub(crate) fn item(name: &str) -> String {
    let name = if name.starts_with(char::is_uppercase) {
        name.to_owned()
    } else {
        name.to_upper_camel_case()
    };
    match escape(&name) {
        name if PRELUDE_NAMES.contains(&name.as_str()) => name + "_",
        name if name == "unnamed" => "Unnamed".to_owned(),
        name => name,
    }
}

/// The class of an op: what follows the first underscore in the name of its def.
pub(crate) fn op_class(def_name: &str) -> &str {
    match def_name.split_once('_') {
        Some((prefix, rest)) if !prefix.is_empty() && !rest.is_empty() => rest,
        _ => def_name,
    }
}

/// A C++ name without its namespaces.
pub(crate) fn unqualified(name: &str) -> &str {
    let start = name.bytes().rposition(|byte| byte == b':').map_or(0, |colon| colon + 1);
    name[start..].trim()
}
