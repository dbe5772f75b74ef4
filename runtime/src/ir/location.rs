//! Source locations.

use rustc_hash::FxHashSet;

use super::intern::Id;
use super::{Attr, Context, Ident};

/// Where something came from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Location(Repr);

// Nearly every op has a point of its own, so points are stored in place and not interned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Repr {
    Point(Ident, u32, u32),
    /// `None` is the unknown location. With only two variants, no room goes to a tag.
    Interned(Option<Id>),
}

impl Default for Repr {
    fn default() -> Self {
        Self::Interned(None)
    }
}

/// What a [`Location`] is made of.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are named after MLIR's")]
pub enum LocationKind {
    /// `loc(unknown)`
    Unknown,
    /// `loc("file":1:2)`
    Point { file: Ident, line: u32, column: u32 },
    /// `loc("file":1:2 to 3:4)`
    Range { file: Ident, line: u32, column: u32, end_line: u32, end_column: u32 },
    /// `loc("name"(child))`
    Name { name: Ident, child: Location },
    /// `loc(callsite(callee at caller))`
    CallSite { callee: Location, caller: Location },
    /// `loc(fused<metadata>[a, b])`
    Fused { locations: Box<[Location]>, metadata: Option<Attr> },
    /// `loc(#dialect.attribute<...>)`
    Dialect(Attr),
}

impl Location {
    /// No particular place.
    pub const UNKNOWN: Self = Self(Repr::Interned(None));

    /// A place in a file. Lines and columns count from 1.
    pub fn point(file: Ident, line: u32, column: u32) -> Self {
        Self(Repr::Point(file, line, column))
    }

    /// What it is made of.
    pub fn kind(self, cx: &Context) -> LocationKind {
        match self.0 {
            Repr::Interned(None) => LocationKind::Unknown,
            Repr::Point(file, line, column) => LocationKind::Point { file, line, column },
            Repr::Interned(Some(id)) => cx.locations.get(id).clone(),
        }
    }

    /// The first place in a file that it holds, looking through names, fusions and callees.
    pub fn file_line_column(self, cx: &Context) -> Option<(&str, u32, u32)> {
        self.find(cx, |kind| match *kind {
            LocationKind::Point { file, line, column }
            | LocationKind::Range { file, line, column, .. } => {
                Some((file.as_str(cx), line, column))
            }
            _ => None,
        })
    }

    /// The first answer of `pick` for this location or one in it, outermost first.
    pub(crate) fn find<T>(
        self,
        cx: &Context,
        pick: impl Fn(&LocationKind) -> Option<T>,
    ) -> Option<T> {
        let (mut pending, mut seen) = (vec![self], FxHashSet::default());
        while let Some(kind) = pending.pop().map(|location| location.kind(cx)) {
            let parts = match (pick(&kind), kind) {
                (Some(found), _) => return Some(found),
                (_, LocationKind::Name { child, .. }) => vec![child],
                (_, LocationKind::CallSite { callee, caller }) => vec![callee, caller],
                (_, LocationKind::Fused { locations, .. }) => locations.into_vec(),
                _ => continue,
            };
            pending.extend(parts.into_iter().rev().filter(|&part| seen.insert(part)));
        }
        None
    }
}

impl Context {
    /// Makes a location of any kind.
    pub fn location(&self, kind: LocationKind) -> Location {
        match kind {
            LocationKind::Unknown => Location::UNKNOWN,
            LocationKind::Point { file, line, column } => Location::point(file, line, column),
            LocationKind::Range { file, line, column, end_line, end_column }
                if (line, column) == (end_line, end_column) =>
            {
                Location::point(file, line, column)
            }
            kind => Location(Repr::Interned(Some(self.locations.intern(kind)))),
        }
    }

    /// One location for several. Unknown and repeated ones are dropped, and fusions with the same
    /// metadata merge.
    pub fn fused_location(
        &self,
        parts: impl IntoIterator<Item = Location>,
        metadata: Option<Attr>,
    ) -> Location {
        let (mut locations, mut seen) = (Vec::new(), FxHashSet::default());
        for part in parts {
            match part.kind(self) {
                LocationKind::Unknown => {}
                LocationKind::Fused { locations: inner, metadata: other } if other == metadata => {
                    locations.extend(inner)
                }
                _ => locations.push(part),
            }
        }
        locations.retain(|&location| seen.insert(location));
        if locations.is_empty() {
            locations.push(Location::UNKNOWN);
        }
        match (locations.as_slice(), metadata) {
            (&[only], None) => only,
            _ => self.location(LocationKind::Fused { locations: locations.into(), metadata }),
        }
    }
}
