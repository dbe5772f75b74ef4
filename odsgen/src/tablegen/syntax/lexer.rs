//! Splits text into tokens, up to the next preprocessor directive or `include`.

use super::directives::Directive;
use super::token::{self, Payload, Token};
use crate::diagnostic::Diagnostic;
use crate::source::{SourceFile, Span};
use crate::tablegen::literals::Literal;
use crate::tablegen::operator::Operator;
use crate::tablegen::symbols::{Symbol, SymbolMap, Symbols};

/// A stretch of a file whose tokens do not depend on which macros are defined.
pub(super) struct Segment {
    pub tokens: Vec<Token>,
    pub literals: std::sync::Arc<[Literal]>,
    /// Opening brackets less closing ones.
    pub balance: isize,
    pub directive: Directive,
    /// The offset after the directive.
    pub next: usize,
}

/// The reserved words by symbol, so that a word is looked up once.
pub(super) struct Words {
    reserved: SymbolMap<(u8, Payload)>,
    include: Symbol,
}

impl Words {
    pub fn new(symbols: &mut Symbols) -> Words {
        let mut reserved = SymbolMap::default();
        for (word, letter, payload) in token::reserved_words() {
            reserved.insert(symbols.intern(word), (letter, payload));
        }
        Words { reserved, include: symbols.intern("include") }
    }
}

pub(super) struct Lexer<'a> {
    file: &'a SourceFile,
    pub text: &'a str,
    pub at: usize,
}

pub(super) type Lexed<T> = Result<T, Diagnostic>;

impl<'a> Lexer<'a> {
    pub fn new(file: &'a SourceFile, at: usize) -> Lexer<'a> {
        Lexer { file, text: file.text(), at }
    }

    /// The byte `ahead` of the position, or 0 past the end.
    #[inline(always)]
    pub fn peek(&self, ahead: usize) -> u8 {
        let bytes = self.text.as_bytes();
        if self.at + ahead < bytes.len() { bytes[self.at + ahead] } else { 0 }
    }

    pub fn span_from(&self, start: usize) -> Span {
        self.file.span(start..self.at)
    }

    pub fn error(&self, start: usize, length: usize, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(self.file.span(start..start + length), message)
    }

    pub fn segment(mut self, symbols: &mut Symbols, words: &Words) -> Lexed<Segment> {
        let mut tokens = Vec::new();
        let mut literals = Vec::new();
        let mut balance = 0;
        let mut at_line_start = self.at == 0;
        let directive = loop {
            at_line_start |= self.skip_blanks()?;
            let start = self.at;
            let first = self.peek(0);
            let (letter, payload) = match first {
                b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'0'..=b'9'
                    if first > b'9' || !self.at_number() =>
                {
                    let word = symbols.intern(self.word());
                    if word == words.include {
                        break self.include()?;
                    }
                    words.reserved.get(word).unwrap_or((token::IDENTIFIER, Payload::Text(word)))
                }
                b'0'..=b'9' => self.number()?,
                b'-' | b'+' if self.peek(1).is_ascii_digit() => self.number()?,
                b'"' => (token::STRING, Payload::Text(symbols.intern(&self.string()?))),
                b'[' if self.peek(1) == b'{' => {
                    (token::CODE, Payload::Text(symbols.intern(self.code()?)))
                }
                b'$' => {
                    (token::ARGUMENT_NAME, Payload::Text(symbols.intern(self.argument_name()?)))
                }
                b'!' => self.operator()?,
                b'.' if self.peek(1) == b'.' => {
                    if self.peek(2) != b'.' {
                        return Err(self
                            .error(start, 2, "invalid '..' punctuation")
                            .help("a range is written `...`"));
                    }
                    self.at += 3;
                    (token::ELLIPSIS, Payload::None)
                }
                b'#' if at_line_start && self.at_directive() => break self.directive()?,
                b'(' | b'[' | b'{' | b'<' => {
                    (self.at, balance) = (start + 1, balance + 1);
                    (first, Payload::None)
                }
                b')' | b']' | b'}' | b'>' => {
                    (self.at, balance) = (start + 1, balance - 1);
                    (first, Payload::None)
                }
                b':' | b';' | b',' | b'.' | b'=' | b'?' | b'#' | b'-' | b'+' => {
                    self.at += 1;
                    (first, Payload::None)
                }
                _ if start == self.text.len() => break Directive::End,
                _ => return Err(self.stray_character()),
            };
            let span = self.span_from(start);
            if let (token::STRING | token::CODE | token::ARGUMENT_NAME, Payload::Text(text)) =
                (letter, payload)
            {
                literals.push(Literal {
                    text,
                    span,
                    is_argument_name: letter == token::ARGUMENT_NAME,
                });
            }
            tokens.push(Token { letter, span, payload });
            at_line_start = false;
        };
        Ok(Segment { tokens, literals: literals.into(), balance, directive, next: self.at })
    }

    /// Skips white space and comments, and tells whether a line ended among them.
    fn skip_blanks(&mut self) -> Lexed<bool> {
        let (bytes, mut saw_newline) = (self.text.as_bytes(), false);
        while self.at < bytes.len() {
            match bytes[self.at] {
                b' ' | b'\t' => self.at += 1,
                b'\n' => (self.at, saw_newline) = (self.at + 1, true),
                b'/' if self.peek(1) == b'/' => self.skip_to_line_end(),
                b'/' if self.peek(1) == b'*' => self.skip_block_comment()?,
                _ => break,
            }
        }
        Ok(saw_newline)
    }

    pub fn skip_to_line_end(&mut self) {
        self.at =
            self.text[self.at..].find('\n').map_or(self.text.len(), |length| self.at + length);
    }

    pub fn skip_block_comment(&mut self) -> Lexed<()> {
        let (start, mut depth) = (self.at, 0);
        while self.at < self.text.len() {
            match (self.peek(0), self.peek(1)) {
                (b'/', b'*') => (self.at, depth) = (self.at + 2, depth + 1),
                (b'*', b'/') => (self.at, depth) = (self.at + 2, depth - 1),
                _ => self.at += 1,
            }
            if depth == 0 {
                return Ok(());
            }
        }
        Err(self
            .error(start, 2, "unterminated comment")
            .note("comments nest: each `/*` needs its own `*/`"))
    }

    pub fn word(&mut self) -> &'a str {
        let (bytes, start) = (self.text.as_bytes(), self.at);
        let mut end = start;
        while end < bytes.len()
            && matches!(bytes[end], b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_')
        {
            end += 1;
        }
        self.at = end;
        &self.text[start..end]
    }

    /// Whether the digits here are a number, since a name may also start with digits.
    fn at_number(&self) -> bool {
        let digits = (0..).take_while(|&ahead| self.peek(ahead).is_ascii_digit()).count();
        match (self.peek(digits), self.peek(digits + 1)) {
            (b'x', digit) => digit.is_ascii_hexdigit(),
            (b'b', digit) => matches!(digit, b'0' | b'1'),
            (next, _) => !next.is_ascii_alphabetic() && next != b'_',
        }
    }

    fn number(&mut self) -> Lexed<(u8, Payload)> {
        let start = self.at;
        let (prefix, radix) = match (self.peek(0), self.peek(1)) {
            (b'0', b'x') => (2, 16),
            (b'0', b'b') => (2, 2),
            (b'-' | b'+', _) => (1, 10),
            _ => (0, 10),
        };
        self.at += prefix;
        while (self.peek(0) as char).is_digit(radix) {
            self.at += 1;
        }
        let written = &self.text[start..self.at];
        let digits = &self.text[start + prefix..self.at];
        let value = match written.starts_with('-') {
            true => written.parse::<i64>().map(|value| value as u64),
            false => u64::from_str_radix(digits, radix),
        };
        let value = value.map_err(|_| {
            self.error(start, written.len(), "number out of range").note("an `int` has 64 bits")
        })?;
        Ok(match radix {
            2 => (token::BINARY, Payload::Binary { value, width: digits.len() as u32 }),
            _ => (token::INTEGER, Payload::Int(value as i64)),
        })
    }

    fn string(&mut self) -> Lexed<std::borrow::Cow<'a, str>> {
        let (bytes, start) = (self.text.as_bytes(), self.at);
        let mut unescaped = String::new();
        let mut piece = start + 1;
        let mut at = start + 1;
        while at < bytes.len() && bytes[at] != b'\n' {
            if bytes[at] == b'"' {
                self.at = at + 1;
                let last = &self.text[piece..at];
                return Ok(if piece == start + 1 {
                    last.into()
                } else {
                    (unescaped + last).into()
                });
            }
            if bytes[at] == b'\\' {
                unescaped.push_str(&self.text[piece..at]);
                unescaped.push(match bytes.get(at + 1) {
                    Some(&quoted @ (b'\\' | b'\'' | b'"')) => quoted as char,
                    Some(b't') => '\t',
                    Some(b'n') => '\n',
                    _ => {
                        let error = self.error(at, 2, "invalid escape in string literal");
                        return Err(
                            error.help(r#"the escapes are `\\`, `\'`, `\"`, `\t` and `\n`"#)
                        );
                    }
                });
                at += 1;
                piece = at + 1;
            }
            at += 1;
        }
        let error = self.error(start, at - start, "end of line in string literal");
        Err(match self.text[start..at].contains(['\u{201C}', '\u{201D}']) {
            true => error.help("a curly quote does not end a string: use `\"`"),
            false => {
                error.help("close it with `\"`; text of several lines goes between `[{` and `}]`")
            }
        })
    }

    fn code(&mut self) -> Lexed<&'a str> {
        let start = self.at;
        self.at += 2;
        while let Some(length) = self.text[self.at..].find('}') {
            self.at += length + 1;
            if self.peek(0) == b']' {
                self.at += 1;
                return Ok(&self.text[start + 2..self.at - 2]);
            }
        }
        Err(self.error(start, 2, "unterminated code block").help("end it with `}]`"))
    }

    fn argument_name(&mut self) -> Lexed<&'a str> {
        self.at += 1;
        match self.peek(0) {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => Ok(self.word()),
            _ => Err(self
                .error(self.at - 1, 1, "invalid variable name")
                .help("a letter or `_` must follow `$`")),
        }
    }

    fn operator(&mut self) -> Lexed<(u8, Payload)> {
        let start = self.at;
        self.at += 1;
        let name = self.word();
        match Operator::named(name) {
            Some(Operator::Cond) => Ok((token::COND, Payload::Operator(Operator::Cond))),
            Some(operator) => Ok((token::OPERATOR, Payload::Operator(operator))),
            None => Err(self
                .error(start, name.len() + 1, format!("unknown operator `!{name}`"))
                .suggest(
                    &format!("!{name}"),
                    Operator::ALL.iter().map(|known| format!("!{}", known.name())),
                )),
        }
    }

    /// The path is taken as written, so that a backslash can part folders.
    fn include(&mut self) -> Lexed<Directive> {
        self.skip_blanks()?;
        let start = self.at;
        if self.peek(0) != b'"' {
            return Err(match self.peek(0).is_ascii() {
                true => {
                    self.error(start, 1, "expected a file name in double quotes after `include`")
                }
                false => self.stray_character(),
            });
        }
        let rest = &self.text[start + 1..];
        let Some(length) = rest.find(['"', '\n']).filter(|&length| rest[length..].starts_with('"'))
        else {
            return Err(self.error(start, 1, "end of line in string literal"));
        };
        self.at += length + 2;
        Ok(Directive::Include(
            rest[..length].replace("\\\\", "/").replace('\\', "/"),
            self.span_from(start),
        ))
    }

    pub fn stray_character(&self) -> Diagnostic {
        let character = self.text[self.at..].chars().next().unwrap_or_default();
        let (what, help) = match character {
            '\0' => (
                "NUL character",
                "if the file is UTF-16, save it as UTF-8 or with a byte-order mark",
            ),
            '\u{A0}' | '\u{2007}' | '\u{202F}' => {
                ("non-breaking space", "replace it with a plain space")
            }
            '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}' => {
                ("invisible character", "delete it")
            }
            '\u{2018}'..='\u{201F}' => ("curly quote", "replace it with `\"`"),
            '\u{2010}'..='\u{2015}' | '\u{2212}' => ("typographic dash", "replace it with `-`"),
            '\u{FFFD}' => ("byte that is not UTF-8", "save the file as UTF-8"),
            '\'' => ("single quote", "strings are written in double quotes"),
            space if space.is_whitespace() => ("kind of space", "replace it with a plain space"),
            _ => ("character", "outside strings and comments, TableGen has no use for it"),
        };
        let shown = match character {
            '\u{FFFD}' => String::new(),
            _ if character.is_ascii_graphic() || character.is_alphanumeric() => {
                format!(" `{character}`")
            }
            _ => format!(" (U+{:04X})", character as u32),
        };
        self.error(self.at, character.len_utf8(), format!("unexpected {what}{shown}")).help(help)
    }
}
