//! Whole files: the top-level ops, aliases, and the metadata section.

use std::borrow::Cow;
use std::path::Path;

use rustc_hash::FxHashMap;

use super::Parser;
use crate::Diagnostic;
use crate::ir::{Attr, Blob, Context, Location, Op, OpState, ResourceGroup, Type};
use crate::text::lexer::{Kind, Token};
use crate::text::{Entity, MODULE, Parsed, PrintOptions, Printer, Source, with_stack};

/// With every alias written out, the text may come to this many bytes, and this many times its own
/// size besides.
const EXPANSION: (u64, u64) = (256 << 20, 256);

/// Parses and verifies a text, and gives its top-level `builtin.module`. Locations use `name` as
/// the file's.
pub fn parse(cx: &mut Context, name: &str, text: &str) -> Parsed<Op> {
    parse_source(cx, &Source::new(name, text))
}

/// Reads, parses and verifies a file. Diagnostics can then show its lines.
pub fn parse_file(cx: &mut Context, path: impl AsRef<Path>) -> Parsed<Op> {
    let source = Source::read(path).map_err(|error| Diagnostic::error(Location::UNKNOWN, error))?;
    parse_source(cx, &source)
}

/// Parses and verifies a source. Unless it is one `builtin.module`, a new one is put around its
/// ops.
pub fn parse_source(cx: &mut Context, source: &Source) -> Parsed<Op> {
    let module = parse_unverified(cx, source)?;
    module.verify(cx).map(|()| module)
}

/// Parses a source without verifying it.
pub fn parse_unverified(cx: &mut Context, source: &Source) -> Parsed<Op> {
    cx.sources().add(source);
    let (file, (text, start)) = (cx.ident(source.name()), source.lexed());
    // Most lines hold one op. Room that is not used costs only addresses, so some is left for what
    // transforms add.
    let lines = memchr::memchr_iter(b'\n', &text.as_bytes()[start.start as usize..]).count();
    cx.reserve_ops((lines + lines / 2).min(text.len() / 16));
    with_stack(|| Parser::new(cx, text, file, start).file()).inspect(|_| cx.count_as_read())
}

/// Parses a text that is one type.
pub fn parse_type(cx: &mut Context, text: &str) -> Parsed<Type> {
    parse_fragment(cx, text, |parser| parser.ty())
}

/// Parses a text that is one attribute.
pub fn parse_attr(cx: &mut Context, text: &str) -> Parsed<Attr> {
    parse_fragment(cx, text, |parser| parser.attr())
}

fn parse_fragment<T>(
    cx: &mut Context,
    text: &str,
    read: fn(&mut Parser) -> Parsed<T>,
) -> Parsed<T> {
    let file = cx.ident("<text>");
    let mut parser = Parser::new(cx, text, file, Token::before(0, 1, 1));
    let parsed = read(&mut parser)?;
    match &text[parser.token.start as usize..] {
        "" => Ok(parsed),
        rest => Err(parser.fail(format_args!("found trailing characters: '{rest}'"))),
    }
}

#[derive(Clone, Copy)]
struct Alias {
    value: Entity,
    /// Its length and its nesting, with the aliases in it written out.
    size: u64,
    depth: u32,
}

#[derive(Default)]
pub(super) struct Aliases<'a> {
    /// By name, with the `#` or `!`.
    defined: FxHashMap<&'a str, Alias>,
    /// The sizes of the aliases that were used so far: in the ops, or else in the alias being
    /// defined.
    expansion: u64,
    pub deepest: u32,
}

impl Aliases<'_> {
    pub fn has(&self, name: &str) -> bool {
        self.defined.contains_key(name)
    }

    pub fn attr(&self, name: &str) -> Option<Attr> {
        self.defined.get(name).and_then(|alias| alias.value.attr())
    }
}

impl<'a> Parser<'a> {
    fn file(&mut self) -> Parsed<Op> {
        let is_whole = self.previous.start == 0;
        let location = if is_whole {
            Location::point(self.file, 0, 0)
        } else {
            self.location_of(self.previous)
        };
        let region = self.empty_region();
        let body = self.ensure_block(region);
        loop {
            let kind = self.token.kind;
            match kind {
                Kind::End => break,
                Kind::Hash | Kind::Bang => self.alias_definition()?,
                _ if self.eat("{-#") => _ = self.list_until("#-}", Self::metadata_section)?,
                _ => self.operation(body)?,
            }
        }
        self.finish_values()?;
        let mut state = OpState::new(self, MODULE);
        let mut root = self.cx.create_op(state.location(location).region(region));
        self.finish_locations(root)?;
        self.finish_blocks()?;
        if let Some(only) =
            body.first_op(self).filter(|op| op.next(self).is_none() && op.name(self) == MODULE)
        {
            self.cx.detach_op(only);
            self.cx.raw_erase_op(std::mem::replace(&mut root, only));
        }
        Ok(root)
    }

    fn alias_definition(&mut self) -> Parsed<()> {
        let (name, is_type) = (self.spelling(self.token), self.at(Kind::Bang));
        let noun = if is_type { "type" } else { "attribute" };
        if self.aliases.defined.contains_key(name) {
            return Err(self.fail(format_args!("redefinition of {noun} alias id '{}'", &name[1..])));
        }
        if name.contains('.') {
            return Err(self.fail(format_args!(
                "{noun} names with a '.' are reserved for dialect-defined names"
            )));
        }
        self.bump();
        self.expect_in(
            "=",
            if is_type { " in type alias definition" } else { " in attribute alias definition" },
        )?;
        let (start, in_ops) = (self.token.start, std::mem::take(&mut self.aliases.expansion));
        self.aliases.deepest = 0;
        let value = if is_type { Entity::Type(self.ty()?) } else { Entity::Attr(self.attr()?) };
        let size = u64::from(self.previous.end - start)
            + std::mem::replace(&mut self.aliases.expansion, in_ops);
        self.aliases.defined.insert(name, Alias { value, size, depth: self.aliases.deepest });
        Ok(())
    }

    /// What an alias that was just read stands for.
    pub(super) fn alias<T>(&mut self, name: Token, pick: fn(Entity) -> Option<T>) -> Parsed<T> {
        let spelling = self.spelling(name);
        let found =
            self.aliases.defined.get(spelling).and_then(|&alias| Some((alias, pick(alias.value)?)));
        let undefined =
            || self.missing(format_args!("undefined symbol alias id '{}'", &spelling[1..]));
        let (alias, value) = found.ok_or_else(undefined)?;
        // The `#` or `!` itself took one level.
        self.reach(alias.depth.saturating_sub(1))?;
        self.aliases.expansion += alias.size;
        let limit = EXPANSION.0 + EXPANSION.1 * self.text.len() as u64;
        if self.aliases.expansion > limit {
            let message = format!("aliases expand to more than the limit of {} MiB", limit >> 20);
            return Err(self.fail_at(self.location_of(name), message));
        }
        Ok(value)
    }

    pub(super) fn resource_key(&mut self) -> Parsed<Cow<'a, str>> {
        self.optional_keyword_or_string()?
            .ok_or_else(|| self.fail("expected identifier key for 'resource' entry"))
    }

    fn metadata_section(&mut self) -> Parsed<()> {
        let location = self.location();
        let key = self
            .optional_keyword()
            .ok_or_else(|| self.fail("expected identifier key in file metadata dictionary"))?;
        self.expect(":")?;
        if key != "dialect_resources" && key != "external_resources" {
            return Err(self.fail_at(
                location,
                format_args!("unknown key '{key}' in file metadata dictionary"),
            ));
        }
        self.expect("{")?;
        self.list_until("}", |parser| parser.resource_group(key == "external_resources")).map(drop)
    }

    fn resource_group(&mut self, is_external: bool) -> Parsed<()> {
        let location = self.location();
        let name = self
            .optional_keyword()
            .ok_or_else(|| self.fail("expected identifier key for 'resource' entry"))?;
        self.expect(":")?;
        self.expect("{")?;
        if !is_external && name == "builtin" {
            return self.list_until("}", Self::blob).map(drop);
        }
        if !is_external && self.registry().dialect(name).is_some() {
            return Err(self
                .fail_at(location, format!("unexpected 'resource' section for dialect '{name}'")));
        }
        if !is_external && !self.allows_unregistered_dialects() {
            return Err(self.fail_at(location, format!("dialect '{name}' is unknown")));
        }
        let entries = self.list_until("}", |parser| {
            let key = parser.resource_key()?.into_owned();
            parser.expect(":")?;
            if !parser.at(Kind::String) && !parser.peek("true") && !parser.peek("false") {
                return Err(parser
                    .fail(format_args!("expected a string, 'true' or 'false' for key '{key}'")));
            }
            let (value, mut text) = (parser.bump(), Printer::new(parser, PrintOptions::default()));
            match value.kind {
                Kind::String => text.string(parser.bytes_of(value)),
                _ => text.text(parser.spelling(value)),
            };
            Ok((key, text.finish()))
        })?;
        let groups = &mut self.resources.borrow_mut().foreign;
        match groups.iter_mut().find(|group| group.name == name && group.is_external == is_external)
        {
            Some(group) => group.entries = entries,
            None => groups.push(ResourceGroup { is_external, name: name.into(), entries }),
        }
        Ok(())
    }

    fn blob(&mut self) -> Parsed<()> {
        let key = self.resource_key()?;
        self.expect(":")?;
        let fail = |detail: &str| {
            self.fail(format_args!("expected hex string blob for key '{key}'{detail}"))
        };
        let bytes = if self.at(Kind::String) { self.hex_bytes_of(self.token) } else { None };
        let bytes = bytes.ok_or_else(|| fail(""))?;
        let place = " to encode alignment in first 4 bytes";
        let (alignment, data) = bytes.split_first_chunk().ok_or_else(|| fail(place))?;
        let blob = Blob { alignment: u32::from_le_bytes(*alignment), data: data.into() };
        if blob.alignment.count_ones() > 1 {
            return Err(fail(&format!(
                "{place}, but got non-power-of-2 value: {}",
                blob.alignment
            )));
        }
        if self.resource(self.ident(&key)).is_some_and(|earlier| earlier != blob) {
            return Err(
                self.fail(format_args!("the resource '{key}' is already defined, with other data"))
            );
        }
        self.set_resource(self.ident(&key), blob);
        self.bump();
        Ok(())
    }
}
