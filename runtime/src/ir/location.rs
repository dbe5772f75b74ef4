//! Source locations.

use super::intern::Id;
use super::{Attr, Context, Ident};

/// Where something came from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Location(Repr);

// Nearly every op has a point of its own, so points are stored in place and not interned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Repr {
    #[default]
    Unknown,
    Point(Ident, u32, u32),
    Interned(Id),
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
}

impl Location {
    /// No particular place.
    pub const UNKNOWN: Self = Self(Repr::Unknown);

    /// A place in a file. Lines and columns count from 1.
    pub fn point(file: Ident, line: u32, column: u32) -> Self {
        Self(Repr::Point(file, line, column))
    }

    /// What it is made of.
    pub fn kind(self, cx: &Context) -> LocationKind {
        match self.0 {
            Repr::Unknown => LocationKind::Unknown,
            Repr::Point(file, line, column) => LocationKind::Point { file, line, column },
            Repr::Interned(id) => cx.locations.get(id).clone(),
        }
    }
}

impl Context {
    /// Makes a location of any kind.
    pub fn location(&self, kind: LocationKind) -> Location {
        match kind {
            LocationKind::Unknown => Location::UNKNOWN,
            LocationKind::Point { file, line, column } => Location::point(file, line, column),
            kind => Location(Repr::Interned(self.locations.intern(kind))),
        }
    }
}
