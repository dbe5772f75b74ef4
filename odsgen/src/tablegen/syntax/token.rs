//! Tokens. Each kind has a letter, which is what `grammar.pest` sees of it.

use crate::source::Span;
use crate::tablegen::operator::Operator;
use crate::tablegen::symbols::Symbol;
use crate::tablegen::types::TypeId;

#[derive(Clone, Copy)]
pub(super) struct Token {
    /// One of the constants below, the letter of a keyword, or the punctuation character itself.
    pub letter: u8,
    pub span: Span,
    pub payload: Payload,
}

#[derive(Clone, Copy)]
pub(super) enum Payload {
    None,
    Text(Symbol),
    Int(i64),
    Binary { value: u64, width: u32 },
    Operator(Operator),
    Type(TypeId),
}

pub(super) const IDENTIFIER: u8 = b'i';
pub(super) const INTEGER: u8 = b'n';
pub(super) const BINARY: u8 = b'b';
pub(super) const STRING: u8 = b's';
pub(super) const CODE: u8 = b'c';
pub(super) const ARGUMENT_NAME: u8 = b'$';
pub(super) const OPERATOR: u8 = b'!';
pub(super) const COND: u8 = b'o';
pub(super) const ELLIPSIS: u8 = b'~';
pub(super) const SIMPLE_TYPE: u8 = b't';
pub(super) const BITS: u8 = b'B';
pub(super) const FIELD: u8 = b'Q';
pub(super) const IN: u8 = b'N';
pub(super) const THEN: u8 = b'H';
pub(super) const ELSE: u8 = b'E';

/// The letters of the keywords that start a statement.
pub(super) const STATEMENT_STARTS: &[u8] = b"ACDMSYVUFILP";

macro_rules! keywords {
    ($($word:literal $letter:expr,)*) => {
        pub(super) const KEYWORDS: &[(&str, u8)] = &[$(($word, $letter),)*];
    };
}

keywords! {
    "assert" b'A', "bits" BITS, "class" b'C', "def" b'D', "defm" b'M', "defset" b'S',
    "deftype" b'Y', "defvar" b'V', "dump" b'U', "else" ELSE, "field" FIELD, "foreach" b'F',
    "if" b'I', "in" IN, "let" b'L', "list" b'Z',
    "multiclass" b'P', "then" THEN,
}

/// Every word that is not an identifier, but for `include`.
pub(super) fn reserved_words() -> impl Iterator<Item = (&'static str, u8, Payload)> {
    let types = [("bit", TypeId::BIT), ("int", TypeId::INT), ("dag", TypeId::DAG)];
    let types = types.into_iter().chain([("string", TypeId::STRING)]);
    (KEYWORDS.iter().map(|&(word, letter)| (word, letter, Payload::None)))
        .chain(types.map(|(word, ty)| (word, SIMPLE_TYPE, Payload::Type(ty))))
        .chain([("code", SIMPLE_TYPE, Payload::None)])
        .chain([("false", INTEGER, Payload::Int(0)), ("true", INTEGER, Payload::Int(1))])
}

/// How a message names a kind of token.
pub(super) fn describe(letter: u8) -> String {
    match (letter, KEYWORDS.iter().find(|keyword| keyword.1 == letter)) {
        (_, Some((word, _))) => format!("`{word}`"),
        (IDENTIFIER, _) => "a name".into(),
        (INTEGER | BINARY, _) => "an integer".into(),
        (STRING | CODE, _) => "a string".into(),
        (ARGUMENT_NAME, _) => "a `$name`".into(),
        (OPERATOR | COND, _) => "an operator".into(),
        (SIMPLE_TYPE, _) => "a type".into(),
        (ELLIPSIS, _) => "`...`".into(),
        _ => format!("`{}`", letter as char),
    }
}
