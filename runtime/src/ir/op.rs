//! Ops: their parts and their place in the tree.

use std::fmt::Display;
use std::iter::successors;

use smallvec::SmallVec;

use super::arena::Key;
use super::uses::UseLinks;
use super::{Attr, Block, Cast, Context, Ident, Location, NamedAttr, Region, Value};
use crate::Diagnostic;
use crate::ir::schema::{OpDef, Trait};

/// An operation of any kind. [`cast`](Self::cast) gives its generated struct.
///
/// # Panics
/// Every method but [`is_live`](Self::is_live) panics if the op was erased.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Op(pub(super) Key);

/// How far the order number of an op that is appended lies beyond the last.
pub(super) const ORDER_GAP: u64 = 1 << 24;

/// The fields are in the order of how often they are read, so that a walk touches few cache lines.
/// Ops take most of the memory of a run, so its size counts too.
#[repr(C)]
pub(super) struct OpData {
    pub next: Option<Op>,
    pub control: Option<Box<Control>>,
    pub def: Option<&'static OpDef>,
    pub name: Ident,
    pub location: Location,
    pub results: SmallVec<[Value; 1]>,
    pub parent: Option<Block>,
    /// It rises along its block.
    pub order: u64,
    pub operands: SmallVec<[Value; 2]>,
    /// One for each attribute of the definition. An unregistered op keeps its properties in the
    /// first.
    pub slots: SmallVec<[Option<Attr>; 4]>,
    /// Sorted by name. Most ops have none.
    pub discardable: Option<Box<SmallVec<[NamedAttr; 2]>>>,
    pub previous: Option<Op>,
    pub use_links: SmallVec<[UseLinks; 2]>,
}

/// The parts that few ops have.
#[derive(Default)]
pub(super) struct Control {
    pub regions: SmallVec<[Region; 2]>,
    pub successors: SmallVec<[Block; 2]>,
    /// For each successor, where the op stands among that block's `branches`.
    pub places: SmallVec<[u32; 2]>,
}

impl Op {
    #[track_caller]
    #[inline]
    pub(super) fn data(self, cx: &Context) -> &OpData {
        cx.ops.get(self.0).expect("the op was erased")
    }

    /// Whether it has not been erased.
    #[inline]
    pub fn is_live(self, cx: &Context) -> bool {
        cx.ops.get(self.0).is_some()
    }

    /// Its full name, such as `func.call`.
    pub fn name(self, cx: &Context) -> &str {
        let data = self.data(cx);
        data.def.map_or_else(|| data.name.as_str(cx), |def| def.name)
    }

    /// Its name, interned: quick to compare and to hash.
    #[inline]
    pub fn name_ident(self, cx: &Context) -> Ident {
        self.data(cx).name
    }

    /// The part of its name before the first dot.
    pub fn dialect_name(self, cx: &Context) -> &str {
        let name = self.name(cx);
        name.split_once('.').map_or(name, |(dialect, _)| dialect)
    }

    /// Its definition, if it is registered.
    #[inline]
    pub fn def(self, cx: &Context) -> Option<&'static OpDef> {
        self.data(cx).def
    }

    /// Whether it is registered and has the trait.
    #[inline]
    pub fn has_trait(self, cx: &Context, wanted: Trait) -> bool {
        self.def(cx).is_some_and(|def| def.traits.contains(wanted))
    }

    /// Whether it has the trait, or is unregistered so that nobody can tell.
    #[inline]
    pub fn might_have_trait(self, cx: &Context, wanted: Trait) -> bool {
        self.def(cx).is_none_or(|def| def.traits.contains(wanted))
    }

    /// Whether it ends a block whose implicit terminator is `implicit`, which may be of an
    /// unregistered dialect.
    pub(crate) fn ends_block(self, cx: &Context, implicit: Option<&str>) -> bool {
        self.has_trait(cx, Trait::IsTerminator) || implicit == Some(self.name(cx))
    }

    /// Where it came from.
    #[inline]
    pub fn location(self, cx: &Context) -> Location {
        self.data(cx).location
    }

    /// An error at this op that reads `'name' op message`.
    pub fn error(self, cx: &Context, message: impl Display) -> Diagnostic {
        Diagnostic::error(self.location(cx), format_args!("'{}' op {message}", self.name(cx)))
    }

    /// Its operands.
    #[inline]
    pub fn operands(self, cx: &Context) -> &[Value] {
        &self.data(cx).operands
    }

    /// Its results.
    #[inline]
    pub fn results(self, cx: &Context) -> &[Value] {
        &self.data(cx).results
    }

    /// Its regions.
    #[inline]
    pub fn regions(self, cx: &Context) -> &[Region] {
        self.data(cx).control.as_ref().map_or(&[], |control| &control.regions)
    }

    /// The blocks that it may branch to.
    #[inline]
    pub fn successors(self, cx: &Context) -> &[Block] {
        self.data(cx).control.as_ref().map_or(&[], |control| &control.successors)
    }

    /// The block that holds it.
    #[inline]
    pub fn parent_block(self, cx: &Context) -> Option<Block> {
        self.data(cx).parent
    }

    /// The region that holds it.
    #[inline]
    pub fn parent_region(self, cx: &Context) -> Option<Region> {
        self.parent_block(cx)?.parent_region(cx)
    }

    /// The op that holds it.
    #[inline]
    pub fn parent_op(self, cx: &Context) -> Option<Op> {
        self.parent_block(cx)?.parent_op(cx)
    }

    /// The ops that hold it, innermost first.
    pub fn ancestors(self, cx: &Context) -> impl Iterator<Item = Op> {
        successors(self.parent_op(cx), |op| op.parent_op(cx))
    }

    /// The innermost op of a kind that holds it.
    pub fn enclosing<T: Cast<Op>>(self, cx: &Context) -> Option<T> {
        self.ancestors(cx).find_map(|op| op.cast(cx))
    }

    /// Whether `other` is this op or is nested in it.
    pub fn contains(self, cx: &Context, other: Op) -> bool {
        self == other || other.ancestors(cx).any(|op| op == self)
    }

    /// The op after it in its block.
    #[inline]
    pub fn next(self, cx: &Context) -> Option<Op> {
        self.data(cx).next
    }

    /// The op before it in its block.
    #[inline]
    pub fn previous(self, cx: &Context) -> Option<Op> {
        self.data(cx).previous
    }

    /// Whether both ops are in one block, and this one comes first.
    #[inline]
    pub fn is_before(self, cx: &Context, other: Op) -> bool {
        let (this, that) = (self.data(cx), other.data(cx));
        this.parent.is_some() && this.parent == that.parent && this.order < that.order
    }
}

impl Context {
    #[track_caller]
    #[inline]
    pub(super) fn op_mut(&mut self, op: Op) -> &mut OpData {
        self.ops.get_mut(op.0).expect("the op was erased")
    }
}

#[cfg(all(test, target_pointer_width = "64"))]
mod tests {
    #[test]
    fn an_op_and_its_generation_fill_three_cache_lines() {
        assert_eq!(size_of::<Option<super::OpData>>() + 8, 192);
    }
}
