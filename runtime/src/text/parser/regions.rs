//! Regions, blocks and their arguments.

use std::mem;

use rustc_hash::FxHashMap;

use super::{Operand, Parser};
use crate::ir::{Block, Location, NamedAttr, Region, Type};
use crate::text::Parsed;
use crate::text::lexer::{Kind, Token};

/// An argument of a region's entry block that is written before the region, as those of a function
/// are.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Argument {
    /// Its name.
    pub name: Operand,
    /// Its type: `none` until it is read or set.
    pub ty: Type,
    /// The dictionary after its type.
    pub attrs: Vec<NamedAttr>,
    /// Its `loc(...)`, or else where its name is.
    pub location: Location,
}

impl Argument {
    /// The same argument with this type.
    pub fn with_type(self, ty: Type) -> Self {
        Self { ty, ..self }
    }
}

/// The blocks that are named in one region, each with its first mention.
pub(super) type Labels<'a> = FxHashMap<&'a str, (Block, Token)>;

impl Parser<'_> {
    /// Reads `%name: type {attributes} loc(...)`, where the last two are optional.
    pub fn argument(&mut self) -> Parsed<Argument> {
        let name = self.argument_name()?;
        let (ty, attrs) = (self.colon_type()?, self.attr_dict()?);
        Ok(Argument { name, ty, attrs, location: self.location_or(name.token)? })
    }

    /// Reads `%name` and an optional location, for an argument whose type is written elsewhere or
    /// implied.
    pub fn untyped_argument(&mut self) -> Parsed<Argument> {
        let name = self.argument_name()?;
        Ok(Argument {
            name,
            ty: self.none_type(),
            attrs: Vec::new(),
            location: self.location_or(name.token)?,
        })
    }

    /// Reads `(%argument = %operand, ...)`.
    pub fn assignments(&mut self) -> Parsed<(Vec<Argument>, Vec<Operand>)> {
        if !self.peek("(") {
            return Err(self.error("expected '('"));
        }
        let pairs = self.list("(", ")", |parser| {
            let argument = parser.untyped_argument()?;
            parser.expect("=")?;
            Ok((argument, parser.operand()?))
        })?;
        Ok(pairs.into_iter().unzip())
    }

    /// Reads `{ ... }` as a region that no op owns yet. With no `arguments`, the entry block may
    /// declare its own.
    pub fn region(&mut self, arguments: &[Argument]) -> Parsed<Region> {
        self.expect_in("{", " to begin a region")?;
        let region = self.empty_region();
        if !arguments.is_empty() || !self.peek("}") {
            let (current, labels, scope) =
                (self.current, mem::take(&mut self.blocks), self.values.open_scope());
            self.current.custom_op = None;
            let parsed = self.nested(|parser| parser.region_body(region, arguments));
            (self.current, self.blocks) = (current, labels);
            self.values.close_scope(scope);
            parsed?;
        }
        self.bump();
        Ok(region)
    }

    /// Reads a region, if one is next.
    pub fn optional_region(&mut self, arguments: &[Argument]) -> Parsed<Option<Region>> {
        self.peek("{").then(|| self.region(arguments)).transpose()
    }

    /// Makes a region with no block.
    pub fn empty_region(&mut self) -> Region {
        self.cx.new_region()
    }

    /// Gives a region an empty block, unless it has a block.
    pub fn ensure_block(&mut self, region: Region) -> Block {
        region.entry(self).unwrap_or_else(|| {
            let block = self.cx.new_block();
            self.cx.append_block(block, region);
            block
        })
    }

    /// Ends a region with the op `terminator`, unless it ends with a terminator. A region with no
    /// block gets one.
    pub fn ensure_terminator(&mut self, region: Region, terminator: &str) {
        self.cx.ensure_terminator(region, terminator, self.current.location);
    }

    /// Whether the name of a block is next.
    pub fn peek_successor(&self) -> bool {
        self.at(Kind::Block)
    }

    /// Reads `^name`. The block may be defined later.
    pub fn successor(&mut self) -> Parsed<Block> {
        if !self.peek_successor() {
            return Err(self.missing("expected block name"));
        }
        let token = self.bump();
        Ok(self
            .blocks
            .entry(self.spelling(token))
            .or_insert_with(|| (self.cx.new_block(), token))
            .0)
    }

    fn argument_name(&mut self) -> Parsed<Operand> {
        if !self.peek_operand() {
            return Err(self.missing("expected SSA operand"));
        }
        let token = self.bump();
        if self.at(Kind::Hash) {
            return Err(self.fail("result number not allowed in argument list"));
        }
        Ok(Operand { token, number: 0 })
    }

    fn location_or(&mut self, name: Token) -> Parsed<Location> {
        Ok(self.optional_location()?.unwrap_or(self.location_of(name)))
    }

    fn region_body(&mut self, region: Region, arguments: &[Argument]) -> Parsed<()> {
        if !self.peek_successor() {
            let entry = self.ensure_block(region);
            arguments.iter().try_for_each(|argument| self.entry_argument(entry, argument))?;
            self.block_body(entry)?;
        } else if !arguments.is_empty() {
            return Err(self.fail("invalid block name in region with named arguments"));
        }
        while self.peek_successor() {
            let block = self.block_header(region)?;
            self.block_body(block)?;
        }
        self.finish_blocks()
    }

    fn entry_argument(&mut self, block: Block, argument: &Argument) -> Parsed<()> {
        let name = argument.name.token;
        if let Some(earlier) = self.mention_of(name) {
            let message =
                format!("region entry argument '{}' is already in use", self.spelling(name));
            return Err(self
                .fail_at(self.location_of(name), message)
                .note(earlier, "previously referenced here"));
        }
        let value = self.cx.raw_add_argument(block, argument.ty, argument.location);
        self.define(name, value, 1)
    }

    fn block_header(&mut self, region: Region) -> Parsed<Block> {
        let (label, block) = (self.token, self.successor()?);
        if block.parent_region(self).is_some() {
            let message = format!("redefinition of block '{}'", self.spelling(label));
            return Err(self.fail_at(self.location_of(label), message));
        }
        self.cx.append_block(block, region);
        self.optional_list("(", ")", |parser| {
            let name = parser.argument_name()?.token;
            parser.expect_in(":", " and type for SSA operand")?;
            let (ty, location) = (parser.ty()?, parser.location_or(name)?);
            let value = parser.cx.raw_add_argument(block, ty, location);
            parser.define(name, value, 1)
        })?;
        self.expect_in(":", " after block name")?;
        Ok(block)
    }

    fn block_body(&mut self, block: Block) -> Parsed<()> {
        while !self.peek_successor() && !self.peek("}") {
            self.operation(block)?;
        }
        Ok(())
    }

    pub(super) fn finish_blocks(&self) -> Parsed<()> {
        let undefined =
            self.blocks.values().filter(|(block, _)| block.parent_region(self).is_none());
        self.fail_each(
            undefined.map(|&(_, token)| token).collect(),
            "reference to an undefined block",
        )
    }
}
