//! Source files, and positions in them.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A range of text. All files of a [`SourceMap`] share one space of offsets, so a span also names
/// its file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end.max(self.end) }
    }

    pub fn contains(self, other: Span) -> bool {
        self.start <= other.start && other.end <= self.end
    }
}

/// The text of one file, decoded, with `\n` for every line ending.
#[derive(Debug)]
pub(crate) struct SourceFile {
    path: PathBuf,
    text: std::borrow::Cow<'static, str>,
    embedded: bool,
    base: u32,
}

impl SourceFile {
    /// The path as it was found. For a file of the embedded prelude, its include path, such as
    /// `mlir/IR/OpBase.td`.
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether the file is part of the embedded prelude, and so not on disk.
    pub fn is_embedded(&self) -> bool {
        self.embedded
    }

    /// Whether the file is a library that users include and do not edit: our prelude, or LLVM's
    /// installed headers.
    pub fn is_library(&self) -> bool {
        let path = self.path.to_string_lossy().replace('\\', "/");
        self.embedded
            || path.contains("include/mlir/")
            || crate::prelude::paths().any(|known| path.ends_with(known))
    }

    pub fn span(&self, range: Range<usize>) -> Span {
        Span { start: self.base + range.start as u32, end: self.base + range.end as u32 }
    }

    /// The part of `span` that lies in this file, as offsets into its text.
    pub fn range(&self, span: Span) -> Range<usize> {
        let offset =
            |position: u32| (position.saturating_sub(self.base) as usize).min(self.text.len());
        offset(span.start)..offset(span.end).max(offset(span.start))
    }

    /// The line on which `span` starts, counted from 1.
    pub fn line(&self, span: Span) -> usize {
        self.text.as_bytes()[..self.range(span).start].iter().filter(|&&byte| byte == b'\n').count()
            + 1
    }

    /// The name that messages use.
    pub fn display_name(&self) -> String {
        format!("{}{}", if self.embedded { "<prelude>/" } else { "" }, self.path.display())
    }
}

/// Every file that has been read. Cheap to clone.
#[derive(Clone, Debug, Default)]
pub(crate) struct SourceMap {
    files: Vec<Arc<SourceFile>>,
}

impl SourceMap {
    /// Adds a file, unless the total text would no longer fit the offsets of a span.
    pub fn add(
        &mut self,
        path: PathBuf,
        text: std::borrow::Cow<'static, str>,
        embedded: bool,
    ) -> Option<Arc<SourceFile>> {
        // Offset 0 is left to the default span, and a gap keeps the end of one file apart from the
        // start of the next.
        let base = self.files.last().map_or(1, |last| last.base + last.text.len() as u32 + 1);
        u32::try_from(base as usize + text.len() + 1).ok()?;
        let file = Arc::new(SourceFile { path, text, embedded, base });
        self.files.push(file.clone());
        Some(file)
    }

    /// The file in which `span` starts. The default span is in none.
    pub fn file(&self, span: Span) -> Option<&SourceFile> {
        let after = self.files.partition_point(|file| file.base <= span.start);
        Some(&self.files[after.checked_sub(1)?])
    }

    pub fn text(&self, span: Span) -> &str {
        self.file(span).and_then(|file| file.text.get(file.range(span))).unwrap_or("")
    }

    /// Whether `span` is in a file that the user wrote, rather than in a
    /// [library](SourceFile::is_library).
    pub fn is_users(&self, span: Span) -> bool {
        self.file(span).is_some_and(|file| !file.is_library())
    }
}

/// Turns the bytes of a file as an editor saved it into text. Bytes that encode nothing become
/// U+FFFD.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.into_owned()
    }
}
