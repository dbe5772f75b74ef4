//! The parser: its state, its errors, and the steps over single tokens.

mod affine;
mod attributes;
mod dialect;
mod elements;
mod file;
mod literals;
mod location;
mod op;
mod regions;
mod scopes;
mod types;
mod values;

use std::fmt::Display;
use std::ops::Deref;

use rustc_hash::FxHashMap;

pub use self::file::{parse, parse_attr, parse_file, parse_source, parse_type, parse_unverified};
pub use self::regions::Argument;
pub use self::values::Operand;
use super::lexer::{Kind, Token};
use super::{MAX_NESTING, Parsed, with_stack};
use crate::Diagnostic;
use crate::ir::{Attr, Context, Ident, Location, Type};

/// Reads IR. A custom syntax gets one, placed just after the op's name or the mnemonic.
///
/// It dereferences to the [`Context`]. A method named `optional_…` reads nothing unless the next
/// token starts what it looks for.
///
/// ```
/// # use odsgen_runtime::{OpState, text::{Parsed, Parser}};
/// // %a, %b {attributes} : i32
/// fn parse(parser: &mut Parser, state: &mut OpState) -> Parsed<()> {
///     let operands = parser.operands()?;
///     parser.attr_dict_into(state)?;
///     let ty = parser.colon_type()?;
///     state.operands(&parser.resolve_each(&operands, ty)?).results(&[ty]);
///     Ok(())
/// }
/// ```
pub struct Parser<'a> {
    cx: &'a mut Context,
    text: &'a str,
    file: Ident,
    token: Token,
    previous: Token,
    depth: u32,
    current: op::Current,
    op_names: FxHashMap<&'a [u8], op::Name>,
    values: values::Names<'a>,
    blocks: regions::Labels<'a>,
    aliases: file::Aliases<'a>,
    /// The types of spellings that mean the same wherever they stand.
    known_types: FxHashMap<&'a str, Type>,
    distinct: FxHashMap<u64, Attr>,
    /// The uses of location aliases that were not defined yet.
    deferred: Vec<Token>,
}

/// A position to [`rewind`](Parser::rewind) to.
#[derive(Clone, Copy, Debug)]
pub struct Checkpoint {
    token: Token,
    previous: Token,
}

impl Deref for Parser<'_> {
    type Target = Context;

    fn deref(&self) -> &Context {
        self.cx
    }
}

impl<'a> Parser<'a> {
    fn new(cx: &'a mut Context, text: &'a str, file: Ident, start: Token) -> Self {
        Self {
            cx,
            text,
            file,
            token: start.next(text.as_bytes()),
            previous: start,
            depth: 0,
            current: op::Current::TOP_LEVEL,
            op_names: FxHashMap::default(),
            values: values::Names::default(),
            blocks: regions::Labels::default(),
            aliases: file::Aliases::default(),
            known_types: FxHashMap::default(),
            distinct: FxHashMap::default(),
            deferred: Vec::new(),
        }
    }

    /// The context, for its methods that the parser's own hide.
    pub fn context(&self) -> &Context {
        self.cx
    }

    /// The context, and the location of the op being read.
    pub(crate) fn building_site(&mut self) -> (&mut Context, Location) {
        (self.cx, self.current.location)
    }

    /// Where the next token starts.
    #[inline]
    pub fn location(&self) -> Location {
        self.location_of(self.token)
    }

    /// Where the name of the op, type or attribute being read starts.
    pub fn name_location(&self) -> Location {
        self.current.location
    }

    /// How many results were named before the `=` of the op being read.
    pub fn named_result_count(&self) -> usize {
        self.current.named_results
    }

    /// An error at the next token. In an op it reads `custom op 'name' message`.
    pub fn error(&self, message: impl Display) -> Diagnostic {
        self.error_at(self.location(), message)
    }

    /// An error at an earlier place. In an op it reads `custom op 'name' message`.
    pub fn error_at(&self, location: Location, message: impl Display) -> Diagnostic {
        match self.current.custom_op {
            Some(name) => self.fail_at(location, format_args!("custom op '{name}' {message}")),
            None => self.fail_at(location, message),
        }
    }

    /// Saves the position. Rewinding undoes only the reading of tokens, not what was resolved or
    /// defined.
    #[inline]
    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint { token: self.token, previous: self.previous }
    }

    /// Goes back to a saved position.
    #[inline]
    pub fn rewind(&mut self, to: Checkpoint) {
        (self.token, self.previous) = (to.token, to.previous);
    }

    /// Whether the next token is this punctuation or keyword.
    #[inline]
    pub fn peek(&self, literal: &str) -> bool {
        match literal.as_bytes() {
            &[byte] => self.token.byte == byte,
            literal => self.token.byte == 0 && self.bytes(self.token) == literal,
        }
    }

    /// Reads this punctuation or keyword if it is next.
    #[inline]
    pub fn eat(&mut self, literal: &str) -> bool {
        let found = self.peek(literal);
        if found {
            self.bump();
        }
        found
    }

    /// Reads this punctuation or keyword.
    #[inline]
    pub fn expect(&mut self, literal: &str) -> Parsed<()> {
        self.expect_in(literal, "")
    }

    /// Reads one or more items, separated by commas.
    pub fn separated<T>(&mut self, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Reads any number of items, separated by commas, between two brackets such as `"("` and
    /// `")"`.
    pub fn list<T>(
        &mut self,
        open: &str,
        close: &str,
        item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        self.list_in(open, close, "", item)
    }

    /// Reads a [`list`](Self::list) if `open` is next, and else gives no items.
    pub fn optional_list<T>(
        &mut self,
        open: &str,
        close: &str,
        item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        if self.peek(open) { self.list(open, close, item) } else { Ok(Vec::new()) }
    }

    /// A list whose errors end with `place`.
    fn list_in<T>(
        &mut self,
        open: &str,
        close: &str,
        place: &str,
        item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        self.expect_in(open, place)?;
        let items = if self.peek(close) { Vec::new() } else { self.separated(item)? };
        self.expect_in(close, place)?;
        Ok(items)
    }

    /// The rest of a list whose opening bracket was read.
    fn list_until<T>(
        &mut self,
        close: &str,
        item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let items = if self.peek(close) { Vec::new() } else { self.separated(item)? };
        if self.eat(close) {
            Ok(items)
        } else {
            Err(self.missing(format_args!("expected ',' or '{close}'")))
        }
    }

    #[inline]
    fn expect_in(&mut self, literal: &str, place: &str) -> Parsed<()> {
        if self.eat(literal) { Ok(()) } else { Err(self.missing_literal(literal, place)) }
    }

    #[cold]
    fn missing_literal(&self, literal: &str, place: &str) -> Diagnostic {
        let message = format!("expected '{literal}'{place}");
        if super::lexer::is_word(literal) { self.error(message) } else { self.missing(message) }
    }

    #[inline]
    fn bump(&mut self) -> Token {
        let token = self.token;
        self.previous = token;
        self.token.advance(self.text.as_bytes());
        token
    }

    #[inline]
    fn at(&self, kind: Kind) -> bool {
        self.token.kind == kind
    }

    /// Goes on reading at `offset`, which is not before the start of `from`.
    fn resume(&mut self, from: Token, offset: usize) {
        self.token =
            Token { kind: Kind::Punctuation, ..from.advanced_to(self.text.as_bytes(), offset) };
        self.bump();
    }

    #[inline]
    fn spelling(&self, token: Token) -> &'a str {
        &self.text[token.start as usize..token.end as usize]
    }

    #[inline]
    fn bytes(&self, token: Token) -> &'a [u8] {
        &self.text.as_bytes()[token.start as usize..token.end as usize]
    }

    #[inline]
    fn location_of(&self, token: Token) -> Location {
        Location::point(self.file, token.line, token.column)
    }

    /// An error with no prefix. Whatever was expected, text that is no token is the better
    /// explanation.
    #[cold]
    fn fail_at(&self, location: Location, message: impl Display) -> Diagnostic {
        match self.token.kind {
            Kind::Error(fault) => Diagnostic::error(
                self.location(),
                fault.message(&self.text[self.token.start as usize..]),
            ),
            _ => Diagnostic::error(location, message),
        }
    }

    #[cold]
    fn fail(&self, message: impl Display) -> Diagnostic {
        if !self.at(Kind::End) || self.token.start == self.previous.start {
            return self.fail_at(self.location(), message);
        }
        let last_byte = self.previous.advanced_to(self.text.as_bytes(), self.text.len() - 1);
        self.fail_at(self.location_of(last_byte), message)
    }

    /// An error about something that should have followed the last token, and so is placed just
    /// after that.
    #[cold]
    fn missing(&self, message: impl Display) -> Diagnostic {
        if self.previous.kind == Kind::End {
            return self.fail(message);
        }
        let error = self.fail_at(
            Location::point(self.file, self.previous.line, self.previous.end_column()),
            message,
        );
        if self.spelling(self.previous) == ","
            && [")", "]", "}", ">"].iter().any(|close| self.peek(close))
        {
            return error.help(Location::UNKNOWN, "remove the trailing comma");
        }
        error
    }

    /// Reports all errors but the last, and returns that one.
    fn fail_each(&self, mut tokens: Vec<Token>, message: &str) -> Parsed<()> {
        tokens.sort_by_key(|token| token.start);
        let Some(last) = tokens.pop() else { return Ok(()) };
        tokens
            .iter()
            .for_each(|&token| self.emit(Diagnostic::error(self.location_of(token), message)));
        Err(Diagnostic::error(self.location_of(last), message))
    }

    /// Reads something that may hold more of its kind.
    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.reach(1)?;
        self.depth += 1;
        let parsed = with_stack(|| read(self));
        self.depth -= 1;
        parsed
    }

    /// Notes that what is being read goes `levels` deeper than the present nesting.
    fn reach(&mut self, levels: u32) -> Parsed<()> {
        let depth = self.depth + levels;
        self.aliases.deepest = self.aliases.deepest.max(depth);
        if depth > MAX_NESTING {
            return Err(
                self.fail(format_args!("nesting is deeper than the limit of {MAX_NESTING} levels"))
            );
        }
        Ok(())
    }
}
