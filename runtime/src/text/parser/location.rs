//! Locations.

use super::Parser;
use crate::interfaces;
use crate::ir::{Attr, AttrKind, Location, LocationKind, Op};
use crate::text::Parsed;
use crate::text::lexer::Kind;

/// The line of a stand-in for an alias that is defined later. Its column is a position in
/// `Parser::deferred`.
const DEFERRED: u32 = u32::MAX;

impl Parser<'_> {
    /// Reads the `loc(...)` of an op or an argument, if it is next.
    #[inline]
    pub fn optional_location(&mut self) -> Parsed<Option<Location>> {
        if self.eat("loc") { self.trailing_location().map(Some) } else { Ok(None) }
    }

    fn trailing_location(&mut self) -> Parsed<Location> {
        self.expect_in("(", " in location")?;
        let spelling = self.spelling(self.token);
        let is_alias = self.at(Kind::Hash)
            && !spelling.contains('.')
            && !self.text[self.token.end as usize..].starts_with('<');
        let location = if is_alias && self.aliases.attr(spelling).is_none() {
            let name = self.bump();
            self.deferred.push(name);
            Location::point(self.file, DEFERRED, self.deferred.len() as u32 - 1)
        } else {
            self.location_instance()?
        };
        self.expect_in(")", " in location").map(|()| location)
    }

    pub(super) fn location_body(&mut self) -> Parsed<Attr> {
        self.bump();
        self.expect_in("(", " in inline location")?;
        let location = self.location_instance()?;
        self.expect_in(")", " in inline location")?;
        Ok(self.cx.attr(AttrKind::Location(location)))
    }

    fn location_instance(&mut self) -> Parsed<Location> {
        self.nested(|parser| {
            match (parser.token.kind, parser.optional_keyword_of(&["unknown", "callsite", "fused"]))
            {
                (Kind::Hash, _) => {
                    let (start, attr) = (parser.location(), parser.attr()?);
                    parser.location_in(attr, start)
                }
                (Kind::String, _) => parser.named_location(),
                (_, Some("unknown")) => Ok(Location::UNKNOWN),
                (_, Some("callsite")) => parser.call_site(),
                (_, Some(_)) => parser.fused(),
                _ => Err(parser.missing("expected location instance")),
            }
        })
    }

    fn location_in(&self, attr: Attr, at: Location) -> Parsed<Location> {
        match attr.as_location(self) {
            Some(location) => Ok(location),
            None if attr.is::<interfaces::LocationAttr>(self) => {
                Ok(self.cx.location(LocationKind::Dialect(attr)))
            }
            None => Err(self.fail_at(
                at,
                format_args!("expected location, but found '{}'", attr.display(self)),
            )),
        }
    }

    fn call_site(&mut self) -> Parsed<Location> {
        self.expect_in("(", " in callsite location")?;
        let callee = self.location_instance()?;
        if !self.eat("at") {
            return Err(self.missing("expected 'at' in callsite location"));
        }
        let caller = self.location_instance()?;
        self.expect_in(")", " in callsite location")?;
        Ok(self.cx.location(LocationKind::CallSite { callee, caller }))
    }

    fn fused(&mut self) -> Parsed<Location> {
        let mut metadata = None;
        if self.eat("<") {
            metadata = Some(self.attr()?);
            self.expect_in(">", " after fused location metadata")?;
        }
        let parts = self.list_in("[", "]", " in fused location", Self::location_instance)?;
        Ok(self.fused_location(parts, metadata))
    }

    fn named_location(&mut self) -> Parsed<Location> {
        let name = self.string().map(|name| self.ident(&name))?;
        if self.eat(":") {
            return self.file_location(name);
        }
        let mut child = Location::UNKNOWN;
        if self.eat("(") {
            child = self.location_instance()?;
            self.expect_in(")", " after child location of NameLoc")?;
        }
        Ok(self.cx.location(LocationKind::Name { name, child }))
    }

    fn file_location(&mut self, file: crate::Ident) -> Parsed<Location> {
        let line = self.coordinate("line")?;
        if !self.eat(":") {
            return Ok(Location::point(file, line, 0));
        }
        let column = self.coordinate("column")?;
        if !self.eat("to") {
            return Ok(Location::point(file, line, column));
        }
        let end_line = if self.at(Kind::Integer) { self.coordinate("line")? } else { line };
        if !self.eat(":") {
            return Err(
                self.missing("expected either integer or `:` post `to` in FileLineColRange")
            );
        }
        let end_column = self.coordinate("column")?;
        Ok(self.cx.location(LocationKind::Range { file, line, column, end_line, end_column }))
    }

    fn coordinate(&mut self, what: &str) -> Parsed<u32> {
        let number = self.unsigned(self.token).filter(|_| self.at(Kind::Integer));
        let number = number.ok_or_else(|| {
            self.missing(format_args!("expected integer {what} number in FileLineColRange"))
        })?;
        self.bump();
        Ok(number)
    }

    /// Puts the aliases that were defined after their use in the place of their stand-ins.
    pub(super) fn finish_locations(&mut self, root: Op) -> Parsed<()> {
        if self.deferred.is_empty() {
            return Ok(());
        }
        let defined =
            self.deferred.iter().map(|&name| match self.aliases.attr(self.spelling(name)) {
                Some(attr) => self.location_in(attr, self.location_of(name)),
                None => Err(self
                    .fail_at(self.location_of(name), "operation location alias was never defined")),
            });
        let defined = defined.collect::<Parsed<Vec<_>>>()?;
        let resolve = |parser: &Self, location: Location| match location.kind(parser) {
            LocationKind::Point { file, line: DEFERRED, column } if file == parser.file => {
                defined.get(column as usize).copied().unwrap_or(location)
            }
            _ => location,
        };
        for op in root.walk(self).collect::<Vec<_>>() {
            self.cx.raw_set_op_location(op, resolve(self, op.location(self)));
            for block in op
                .regions(self)
                .iter()
                .flat_map(|region| region.blocks(self))
                .copied()
                .collect::<Vec<_>>()
            {
                for index in 0..block.arguments(self).len() {
                    let location = resolve(self, block.arguments(self)[index].location(self));
                    self.cx.set_argument_location(block, index, location);
                }
            }
        }
        Ok(())
    }
}
