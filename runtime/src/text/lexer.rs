//! Cuts text into tokens. A token knows its own line, so that lexing can go on from any saved
//! token.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    End,
    Word,
    Punctuation,
    Integer,
    Float,
    String,
    /// `@name` or `@"name"`
    Symbol,
    /// `%name`
    Value,
    /// `^name`
    Block,
    /// `#name`
    Hash,
    /// `!name`
    Bang,
    Error(Fault),
}

/// Why some text is no token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    Character,
    Dots,
    Escape,
    OpenString,
    Name,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    /// Its text if that is one byte, and else 0.
    pub byte: u8,
    pub start: u32,
    pub end: u32,
    pub line: u32,
    pub column: u32,
}

const DIGIT: u8 = 1;
const WORD_START: u8 = 2;
const WORD: u8 = 4;
const NAME: u8 = 8;
const HEX: u8 = 16;
/// Punctuation that starts no longer token.
const SINGLE: u8 = 32;

static CLASSES: [u8; 256] = {
    let (mut classes, mut byte) = ([0; 256], 0u8);
    while byte < 128 {
        classes[byte as usize] = match byte {
            b'0'..=b'9' => DIGIT | WORD | NAME,
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => WORD_START | WORD | NAME,
            b'$' | b'.' => WORD | NAME,
            b'-' => NAME,
            b':' | b',' | b'(' | b')' | b'}' | b'[' | b']' | b'<' | b'>' | b'=' | b'+' | b'*'
            | b'?' | b'|' => SINGLE,
            _ => 0,
        } | if byte.is_ascii_hexdigit() { HEX } else { 0 };
        byte += 1;
    }
    classes
};

#[inline]
fn is(text: &[u8], at: usize, class: u8) -> bool {
    at < text.len() && CLASSES[text[at] as usize] & class != 0
}

#[inline]
fn skip(text: &[u8], mut at: usize, class: u8) -> usize {
    while is(text, at, class) {
        at += 1;
    }
    at
}

/// Whether `text` is one keyword, and so can be written without quotes.
pub fn is_word(text: &str) -> bool {
    is(text.as_bytes(), 0, WORD_START) && skip(text.as_bytes(), 0, WORD) == text.len()
}

impl Token {
    /// An empty token, after which lexing starts.
    pub fn before(start: u32, line: u32, column: u32) -> Self {
        Self { kind: Kind::End, byte: 0, start, end: start, line, column }
    }

    /// Keeps only its first byte.
    pub fn shorten(&mut self, text: &[u8]) {
        (self.byte, self.end) = (text[self.start as usize], self.start + 1);
    }

    /// The column just after it.
    pub fn end_column(self) -> u32 {
        self.column.wrapping_add(self.end - self.start)
    }

    /// An empty token at `offset`, which is not before this one.
    pub fn advanced_to(self, text: &[u8], offset: usize) -> Self {
        let passed = &text[self.start as usize..offset];
        match memchr::memrchr(b'\n', passed) {
            None => Self::before(offset as u32, self.line, self.column + passed.len() as u32),
            Some(last) => {
                let lines = memchr::memchr_iter(b'\n', passed).count() as u32;
                Self::before(offset as u32, self.line + lines, (passed.len() - last) as u32)
            }
        }
    }

    /// The token that follows this one.
    pub fn next(mut self, text: &[u8]) -> Self {
        self.advance(text);
        self
    }

    /// Becomes the token that follows. Copying a token just after its fields were written stalls
    /// the processor.
    pub fn advance(&mut self, text: &[u8]) {
        let (mut at, mut line) = (self.end as usize, self.line);
        // The offset that column 0 would have.
        let mut origin = self.start.wrapping_sub(self.column);
        let (kind, end) = loop {
            while text.get(at) == Some(&b' ') {
                at += 1;
            }
            let Some(&byte) = text.get(at) else { break (Kind::End, at) };
            match byte {
                _ if CLASSES[byte as usize] & SINGLE != 0 => {
                    let (start, end) = (at as u32, at as u32 + 1);
                    let column = start.wrapping_sub(origin);
                    *self = Self { kind: Kind::Punctuation, byte, start, end, line, column };
                    return;
                }
                b'\t' | b'\r' | 0 => at += 1,
                b'\n' => (origin, line, at) = (at as u32, line + 1, at + 1),
                b'/' if text.get(at + 1) == Some(&b'/') => {
                    at = line_end(text, at);
                }
                _ => break scan(text, at, byte),
            }
        };
        // A fault is an empty token at the offending byte.
        let start = if matches!(kind, Kind::Error(_)) { end } else { at } as u32;
        let byte = if end == start as usize + 1 { text[at] } else { 0 };
        *self =
            Self { kind, byte, start, end: end as u32, line, column: start.wrapping_sub(origin) };
    }
}

#[inline(never)]
fn line_end(text: &[u8], at: usize) -> usize {
    memchr::memchr2(b'\n', b'\r', &text[at..]).map_or(text.len(), |length| at + length)
}

#[inline]
fn scan(text: &[u8], at: usize, first: u8) -> (Kind, usize) {
    let follows = |rest: &[u8]| text[at + 1..].starts_with(rest);
    match first {
        b'a'..=b'z' | b'A'..=b'Z' | b'_' => (Kind::Word, skip(text, at + 1, WORD)),
        b'%' => name(text, at, Kind::Value),
        b'^' => name(text, at, Kind::Block),
        b'!' => name(text, at, Kind::Bang),
        b'#' if follows(b"-}") => (Kind::Punctuation, at + 3),
        b'#' => name(text, at, Kind::Hash),
        b'0'..=b'9' => number(text, at),
        b'"' => string(text, at + 1, Kind::String),
        b'@' if follows(b"\"") => string(text, at + 2, Kind::Symbol),
        b'@' if is(text, at + 1, WORD_START) => (Kind::Symbol, skip(text, at + 1, WORD)),
        b'@' => (Kind::Error(Fault::Name), at),
        b'-' if follows(b">") => (Kind::Punctuation, at + 2),
        b'{' if follows(b"-#") => (Kind::Punctuation, at + 3),
        b'.' if follows(b"..") => (Kind::Punctuation, at + 3),
        b'.' => (Kind::Error(Fault::Dots), at + 1),
        b'{' | b'-' | b'/' => (Kind::Punctuation, at + 1),
        _ => (Kind::Error(Fault::Character), at),
    }
}

#[inline(always)]
fn name(text: &[u8], at: usize, kind: Kind) -> (Kind, usize) {
    let end = skip(text, at + 1, if is(text, at + 1, DIGIT) { DIGIT } else { NAME });
    if end == at + 1 { (Kind::Error(Fault::Name), at) } else { (kind, end) }
}

#[inline(never)]
fn number(text: &[u8], at: usize) -> (Kind, usize) {
    if text[at..].starts_with(b"0x") && is(text, at + 2, HEX) {
        return (Kind::Integer, skip(text, at + 2, HEX));
    }
    let end = skip(text, at, DIGIT);
    if text.get(end) != Some(&b'.') {
        return (Kind::Integer, end);
    }
    let end = skip(text, end + 1, DIGIT);
    let exponent = end + 1 + usize::from(matches!(text.get(end + 1), Some(b'+' | b'-')));
    let has_exponent = matches!(text.get(end), Some(b'e' | b'E')) && is(text, exponent, DIGIT);
    (Kind::Float, if has_exponent { skip(text, exponent, DIGIT) } else { end })
}

/// Scans from just after an opening quote.
#[inline(never)]
pub(super) fn string(text: &[u8], mut at: usize, kind: Kind) -> (Kind, usize) {
    loop {
        match text.get(at) {
            Some(b'"') => return (kind, at + 1),
            None | Some(b'\n' | 0x0b | 0x0c) => return (Kind::Error(Fault::OpenString), at),
            Some(b'\\') if matches!(text.get(at + 1), Some(b'"' | b'\\' | b'n' | b't')) => at += 2,
            Some(b'\\') if is(text, at + 1, HEX) && is(text, at + 2, HEX) => at += 3,
            Some(b'\\') => return (Kind::Error(Fault::Escape), at),
            Some(_) => at += 1,
        }
    }
}

impl Fault {
    /// The message, given the text from the offending byte on.
    pub fn message(self, rest: &str) -> String {
        let first = rest.chars().next().unwrap_or_default();
        match (self, first) {
            (Self::Dots, _) => "expected three consecutive dots for an ellipsis".into(),
            (Self::Escape, _) => "unknown escape in string literal".into(),
            (Self::OpenString, _) => "expected '\"' in string literal".into(),
            (Self::Name, '@') => "@ identifier expected to start with letter or '_'".into(),
            (Self::Name, '%') => "invalid SSA name".into(),
            (Self::Name, '^') => "invalid block name".into(),
            (Self::Name, '!') => "invalid type identifier".into(),
            (Self::Name, _) => "invalid attribute name".into(),
            // Decoding turns each byte that is not UTF-8 into an escape.
            (_, '\\') if starts_with_escaped_byte(rest) => {
                format!(
                    "unexpected character: the byte 0x{} is not UTF-8; save the file as UTF-8",
                    &rest[1..3]
                )
            }
            _ if first.is_ascii_graphic() => "unexpected character".into(),
            _ => format!("unexpected character U+{:04X}{}", u32::from(first), look_alike(first)),
        }
    }
}

fn look_alike(character: char) -> &'static str {
    match character {
        '\u{a0}' | '\u{2007}' | '\u{202f}' => ", a non-breaking space; write a plain space",
        '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}' => {
            ", an invisible zero-width character; delete it"
        }
        '\u{2018}'..='\u{201f}' => ", a curly quote; write a straight '\"'",
        '\u{2010}'..='\u{2015}' | '\u{2212}' => ", a typographic dash; write '-'",
        '\u{2192}' => ", an arrow; write '->'",
        '\u{d7}' => ", a multiplication sign; write 'x'",
        _ if character.is_whitespace() => ", an unusual space; write a plain space",
        _ if character.is_control() => ", a control character",
        _ => "; only strings and comments may hold text that is not ASCII",
    }
}

/// Whether `text` starts with a backslash and the two digits of a byte that is not ASCII.
fn starts_with_escaped_byte(text: &str) -> bool {
    matches!(text.as_bytes(), [_, b'8' | b'9' | b'A'..=b'F', low, ..] if low.is_ascii_hexdigit())
}
