//! Input files, decoded from however they were saved.

use std::cell::RefCell;
use std::fmt::{self, Write};
use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::{fs, io};

use memchr::{memchr, memchr_iter, memmem};
use rustc_hash::FxHashMap;

use super::lexer::Token;
use crate::ir::Context;

/// The text of a file, or a part of it that keeps its line numbers. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct Source {
    file: Arc<File>,
    start: Token,
    end: usize,
}

#[derive(Debug)]
struct File {
    name: String,
    text: String,
    line_starts: OnceLock<Vec<usize>>,
}

/// Why a file cannot be read as MLIR text.
#[derive(Debug)]
pub struct SourceError {
    name: String,
    cause: Cause,
}

#[derive(Debug)]
enum Cause {
    Io(io::Error),
    Folder,
    Bytecode,
    UnmarkedUtf16,
    TooLarge,
}

impl fmt::Display for SourceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = &self.name;
        match &self.cause {
            Cause::Io(error) => write!(f, "cannot open input file '{name}': {error}"),
            Cause::Folder => {
                write!(f, "cannot open input file '{name}': it is a directory, not a file")
            }
            Cause::Bytecode => {
                write!(f, "'{name}' is MLIR bytecode, not text: turn it into text with mlir-opt")
            }
            Cause::UnmarkedUtf16 => {
                write!(f, "'{name}' looks like UTF-16 with no byte-order mark: save it as UTF-8")
            }
            Cause::TooLarge => write!(f, "'{name}' is larger than the limit of 4 GiB"),
        }
    }
}

impl std::error::Error for SourceError {}

impl SourceError {
    pub(crate) fn is_bytecode(&self) -> bool {
        matches!(self.cause, Cause::Bytecode)
    }
}

impl Source {
    /// A source with this text. A byte-order mark is dropped, and each line is made to end in `\n`.
    ///
    /// # Panics
    /// If the text is 4 GiB or longer.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        let mut text = text.into();
        assert!(text.len() < u32::MAX as usize, "a source must be shorter than 4 GiB");
        if text.starts_with('\u{feff}') {
            text.remove(0);
        }
        if memchr(b'\r', text.as_bytes()).is_some() {
            text = text.replace("\r\n", "\n");
            // Lone carriage returns end lines only in a file that has no other line ends.
            if !text.trim_end().contains('\n') {
                text = text.replace('\r', "\n");
            }
        }
        let (start, end) = (Token::before(0, 1, 1), text.len());
        Self {
            file: Arc::new(File { name: name.into(), text, line_starts: OnceLock::new() }),
            start,
            end,
        }
    }

    /// Reads and [decodes](Self::decode) a file.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, SourceError> {
        let path = path.as_ref();
        Self::decode(&path.display().to_string(), Self::read_bytes(path)?)
    }

    pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>, SourceError> {
        let cause = |error| if path.is_dir() { Cause::Folder } else { Cause::Io(error) };
        fs::read(path)
            .map_err(|error| SourceError { name: path.display().to_string(), cause: cause(error) })
    }

    /// Decodes UTF-8, or UTF-16 with a byte-order mark. Any other byte becomes an escape such as
    /// `\E9`, which is harmless in a comment and keeps its value in a string.
    pub fn decode(name: &str, bytes: Vec<u8>) -> Result<Self, SourceError> {
        let fail = |cause| Err(SourceError { name: name.into(), cause });
        let text = match bytes.as_slice() {
            [b'M', b'L', 0xef, b'R', ..] => return fail(Cause::Bytecode),
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => encoding_rs::UTF_8.decode(&bytes).0.into_owned(),
            [1..=127, 0, 1..=127, 0, ..] | [0, 1..=127, 0, 1..=127, ..] => {
                return fail(Cause::UnmarkedUtf16);
            }
            _ => String::from_utf8(bytes)
                .unwrap_or_else(|error| escape_stray_bytes(error.as_bytes())),
        };
        if text.len() >= u32::MAX as usize {
            fail(Cause::TooLarge)
        } else {
            Ok(Self::new(name, text))
        }
    }

    /// The name that locations use.
    pub fn name(&self) -> &str {
        &self.file.name
    }

    /// The text.
    pub fn text(&self) -> &str {
        &self.file.text[self.start.start as usize..self.end]
    }

    /// The line of the file on which the text starts.
    pub fn first_line(&self) -> u32 {
        self.start.line
    }

    /// The parts between the occurrences of `marker`. A marker that is a comment takes the rest of
    /// its line along.
    pub fn split(&self, marker: &str) -> Vec<Self> {
        let (text, offset) = (&self.file.text.as_bytes()[..self.end], self.start.start as usize);
        let mut parts = vec![self.clone()];
        for at in memmem::find_iter(&text[offset..], marker)
            .filter(|_| !marker.is_empty())
            .map(|at| at + offset)
        {
            let (last, after) = (parts.len() - 1, at + marker.len());
            // A longer rule of dashes is just a comment.
            if at < parts[last].start.start as usize
                || (marker.ends_with('-') && text.get(after) == Some(&b'-'))
            {
                continue;
            }
            let line_end =
                || memchr(b'\n', &text[after..]).map_or(text.len(), |length| after + length);
            let start = parts[last]
                .start
                .advanced_to(text, if marker.starts_with("//") { line_end() } else { after });
            parts[last].end = at;
            parts.push(Self { start, ..self.clone() });
        }
        parts
    }

    /// The file up to the end of this part, and where the part starts.
    pub(super) fn lexed(&self) -> (&str, Token) {
        (&self.file.text[..self.end], self.start)
    }

    /// A line of the whole file, counted from 1.
    pub(super) fn line(&self, number: u32) -> Option<&str> {
        let File { text, line_starts, .. } = &*self.file;
        let starts = line_starts.get_or_init(|| {
            std::iter::once(0).chain(memchr_iter(b'\n', text.as_bytes()).map(|at| at + 1)).collect()
        });
        let start = *starts.get((number as usize).checked_sub(1)?)?;
        text.get(Range {
            start,
            end: starts.get(number as usize).map_or(text.len(), |next| next - 1),
        })
    }
}

fn escape_stray_bytes(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        chunk.invalid().iter().for_each(|byte| _ = write!(text, "\\{byte:02X}"));
    }
    text
}

/// The files that a context has read, kept so that diagnostics can show their lines.
#[derive(Debug, Default)]
pub struct Sources(RefCell<FxHashMap<String, Source>>);

impl Sources {
    /// Adds a source, in the place of any other of its name.
    pub fn add(&self, source: &Source) {
        self.0.borrow_mut().insert(source.name().into(), source.clone());
    }

    /// The source of this name.
    pub fn get(&self, name: &str) -> Option<Source> {
        self.0.borrow().get(name).cloned()
    }
}

impl Context {
    /// The files that were parsed.
    pub fn sources(&self) -> &Sources {
        self.shared()
    }
}
