//! The printer: its state, and the steps that custom syntaxes are made of.

mod affine;
mod aliases;
mod attributes;
mod elements;
mod file;
mod names;
mod op;
mod threads;
mod types;

use std::fmt::{self, Write};
use std::ops::{Deref, Range};

use rustc_hash::FxHashMap;

pub use self::aliases::{Alias, AliasHook};
pub use self::file::{PrintOptions, print};
pub(crate) use self::file::{print_alone, print_in_pieces};
pub use self::op::RegionStyle;
use super::Entity;
use super::lexer::is_word;
use crate::ir::{Attr, Context, Float, FloatKind, Ident};

/// Writes IR. A custom syntax gets one, placed just after the op's name or the mnemonic.
///
/// It dereferences to the [`Context`], and `write!` works on it. No method writes a space before or
/// after what it prints, unless it says so.
///
/// ```
/// # use odsgen_runtime::{Op, text::Printer};
/// // %a, %b {attributes} : i32
/// fn print(op: Op, printer: &mut Printer) {
///     let cx = printer.context();
///     printer.text(" ").values(op.operands(cx)).op_attr_dict(op, &[]);
///     printer.text(" : ").ty(op.results(cx)[0].ty(cx));
/// }
/// ```
pub struct Printer<'a> {
    cx: &'a Context,
    options: PrintOptions,
    /// What comes before `out`. Only threads leave anything here.
    pieces: Vec<String>,
    out: String,
    indent: usize,
    default_dialect: &'static str,
    names: names::Names<'a>,
    aliases: aliases::Aliases,
    /// Where the text of each type and attribute was first written to `out`.
    written: FxHashMap<Entity, Range<usize>>,
    /// How ops are written, by their name and the address and length of the default dialect's.
    heads: FxHashMap<(Ident, usize, usize), op::Head>,
    distinct: FxHashMap<Attr, usize>,
    resources: Vec<Ident>,
}

impl Deref for Printer<'_> {
    type Target = Context;

    fn deref(&self) -> &Context {
        self.cx
    }
}

impl<'a> Printer<'a> {
    pub(super) fn new(cx: &'a Context, options: PrintOptions) -> Self {
        Self {
            cx,
            options,
            pieces: Vec::new(),
            out: String::new(),
            indent: 0,
            default_dialect: "builtin",
            names: names::Names::default(),
            aliases: aliases::Aliases::default(),
            written: FxHashMap::default(),
            heads: FxHashMap::default(),
            distinct: FxHashMap::default(),
            resources: Vec::new(),
        }
    }

    pub(super) fn finish(self) -> String {
        if self.pieces.is_empty() { self.out } else { self.into_pieces().concat() }
    }

    fn into_pieces(mut self) -> Vec<String> {
        self.pieces.push(self.out);
        self.pieces
    }

    /// The context, borrowed apart from the printer.
    #[inline]
    pub fn context(&self) -> &'a Context {
        self.cx
    }

    /// Writes text as it is.
    #[inline]
    pub fn text(&mut self, text: &str) -> &mut Self {
        match text.as_bytes() {
            // Most calls write one byte, for which a call to `memcpy` is too dear.
            &[byte] => self.out.push(char::from(byte & 0x7f)),
            _ => self.out.push_str(text),
        }
        self
    }

    /// What `write!` calls.
    pub fn write_fmt(&mut self, arguments: fmt::Arguments) -> &mut Self {
        _ = self.out.write_fmt(arguments);
        self
    }

    /// Writes an integer in decimal.
    #[inline]
    pub fn integer(&mut self, value: impl Into<i128>) -> &mut Self {
        let (value, mut buffer) = (value.into(), itoa::Buffer::new());
        self.text(match i64::try_from(value) {
            Ok(small) => buffer.format(small),
            Err(_) => buffer.format(value),
        })
    }

    /// Writes a float so that it reads back exactly.
    pub fn float(&mut self, value: f64) -> &mut Self {
        write!(self, "{}", Float::from_f64(FloatKind::F64, value))
    }

    /// Writes a string in quotes, with escapes.
    pub fn string(&mut self, text: impl AsRef<[u8]>) -> &mut Self {
        let (mut bytes, is_plain) = (text.as_ref(), |byte: &u8| {
            matches!(byte, b' '..=b'~') && !matches!(byte, b'"' | b'\\')
        });
        self.out.push('"');
        if let (true, Ok(plain)) = (bytes.iter().all(is_plain), str::from_utf8(bytes)) {
            self.out.push_str(plain);
            bytes = &[];
        }
        for &byte in bytes {
            match byte {
                b'\\' => self.out.push_str("\\\\"),
                _ if is_plain(&byte) => self.out.push(byte.into()),
                _ => _ = self.text("\\").hex(&[byte]),
            }
        }
        self.text("\"")
    }

    /// Writes text bare if it is a keyword, and else in quotes.
    pub fn keyword_or_string(&mut self, text: &str) -> &mut Self {
        if is_word(text) { self.text(text) } else { self.string(text) }
    }

    /// Writes `@name`.
    pub fn symbol_name(&mut self, name: &str) -> &mut Self {
        self.text("@").keyword_or_string(name)
    }

    /// Writes items with `, ` between them.
    #[inline]
    pub fn separated<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut print: impl FnMut(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.out.push_str(", ");
            }
            print(self, item);
        }
        self
    }

    /// Starts a new line at the present indentation.
    pub fn newline(&mut self) -> &mut Self {
        self.text("\n").indentation()
    }

    /// Indents the lines that are started from now on by one more level.
    pub fn indent(&mut self) -> &mut Self {
        self.indent += 2;
        self
    }

    /// Undoes one [`indent`](Self::indent).
    pub fn dedent(&mut self) -> &mut Self {
        self.indent = self.indent.saturating_sub(2);
        self
    }

    fn indentation(&mut self) -> &mut Self {
        // Spaces are written eight at a time, which needs no loop over bytes, and the surplus is
        // taken back.
        let end = self.out.len() + self.indent;
        while self.out.len() < end {
            self.out.push_str("        ");
        }
        self.out.truncate(end);
        self
    }

    fn hex(&mut self, bytes: &[u8]) -> &mut Self {
        let digit = |nibble: u8| char::from(b"0123456789ABCDEF"[usize::from(nibble)]);
        self.out.extend(bytes.iter().flat_map(|byte| [digit(byte >> 4), digit(byte & 15)]));
        self
    }

    /// Writes a type or an attribute: as its alias, as a copy of what it came to before, or part by
    /// part.
    #[inline]
    fn entity(&mut self, entity: Entity) -> &mut Self {
        match self.written.get(&entity) {
            Some(range) => self.out.extend_from_within(range.clone()),
            None => self.first_mention(entity),
        }
        self
    }

    fn first_mention(&mut self, entity: Entity) {
        let start = self.out.len();
        if !self.alias(entity) {
            self.definition(entity);
        }
        // Text of several lines depends on the indentation.
        if !self.aliases.is_collecting() && !self.out[start..].contains('\n') {
            self.written.insert(entity, start..self.out.len());
        }
    }

    fn definition(&mut self, entity: Entity) {
        super::with_stack(|| match entity {
            Entity::Type(ty) => _ = self.type_body(ty),
            Entity::Attr(attr) => _ = self.attr_body(attr, attributes::TypeSuffix::Always),
        });
    }
}
