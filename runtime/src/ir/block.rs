//! Blocks and regions.

use std::cell::Cell;
use std::iter::successors;

use smallvec::SmallVec;

use super::arena::Key;
use super::{Context, Location, Op, Value};
use crate::ir::schema::Trait;

/// A list of ops, with arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Block(pub(super) Key);

/// A list of blocks, owned by an op.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Region(pub(super) Key);

#[derive(Default)]
pub(super) struct BlockData {
    pub parent: Option<Region>,
    pub index: u32,
    pub arguments: Vec<Value>,
    pub argument_locations: Vec<Location>,
    pub first: Option<Op>,
    pub last: Option<Op>,
    /// The ops that have it as a successor, once for each time.
    pub branches: Vec<Op>,
    /// Set when an insertion found no gap between two order numbers.
    pub order_is_stale: Cell<bool>,
}

#[derive(Default)]
pub(super) struct RegionData {
    pub parent: Option<Op>,
    pub index: u32,
    pub blocks: SmallVec<[Block; 2]>,
}

impl Block {
    #[track_caller]
    #[inline]
    pub(super) fn data(self, cx: &Context) -> &BlockData {
        cx.blocks.get(self.0).expect("the block was erased")
    }

    /// Whether it has not been erased.
    pub fn is_live(self, cx: &Context) -> bool {
        cx.blocks.get(self.0).is_some()
    }

    /// Its arguments.
    #[inline]
    pub fn arguments(self, cx: &Context) -> &[Value] {
        &self.data(cx).arguments
    }

    /// Its ops, first to last.
    pub fn ops(self, cx: &Context) -> impl Iterator<Item = Op> {
        successors(self.first_op(cx), |op| op.next(cx))
    }

    /// Its ops, without the last one.
    pub fn ops_without_terminator(self, cx: &Context) -> impl Iterator<Item = Op> {
        self.ops(cx).filter(|op| op.next(cx).is_some())
    }

    /// Its first op.
    #[inline]
    pub fn first_op(self, cx: &Context) -> Option<Op> {
        self.data(cx).first
    }

    /// Its last op.
    #[inline]
    pub fn last_op(self, cx: &Context) -> Option<Op> {
        self.data(cx).last
    }

    /// Its last op, unless that is known not to be a terminator.
    pub fn terminator(self, cx: &Context) -> Option<Op> {
        self.last_op(cx).filter(|op| op.might_have_trait(cx, Trait::IsTerminator))
    }

    /// The blocks that its last op may branch to.
    pub fn successors(self, cx: &Context) -> &[Block] {
        self.last_op(cx).map_or(&[], |op| op.successors(cx))
    }

    /// The source of each branch to this block. This scans the region.
    pub fn predecessors(self, cx: &Context) -> impl Iterator<Item = Block> {
        let blocks = self.parent_region(cx).map_or(&[][..], |region| region.blocks(cx));
        blocks.iter().flat_map(move |&from| {
            from.successors(cx).iter().filter(move |&&to| to == self).map(move |_| from)
        })
    }

    /// The ops of its region that branch to it, once for each edge and in no set order. Unlike
    /// [`predecessors`](Self::predecessors), it does not search the region.
    pub fn incoming_branches(self, cx: &Context) -> impl Iterator<Item = Op> {
        let branches = self.data(cx).branches.iter().copied();
        branches.filter(move |op| op.parent_region(cx) == self.parent_region(cx))
    }

    /// The region that holds it.
    #[inline]
    pub fn parent_region(self, cx: &Context) -> Option<Region> {
        self.data(cx).parent
    }

    /// The op whose region holds it.
    #[inline]
    pub fn parent_op(self, cx: &Context) -> Option<Op> {
        self.parent_region(cx)?.parent_op(cx)
    }

    /// Its position in its region; 0 for the entry block.
    pub fn index(self, cx: &Context) -> usize {
        self.data(cx).index as usize
    }

    /// The op of this block that is `op` or holds it.
    pub fn ancestor_of(self, cx: &Context, op: Op) -> Option<Op> {
        successors(Some(op), |op| op.parent_op(cx)).find(|op| op.parent_block(cx) == Some(self))
    }
}

impl Region {
    #[track_caller]
    #[inline]
    pub(super) fn data(self, cx: &Context) -> &RegionData {
        cx.regions.get(self.0).expect("the region was erased")
    }

    /// Its blocks.
    #[inline]
    pub fn blocks(self, cx: &Context) -> &[Block] {
        &self.data(cx).blocks
    }

    /// Its first block.
    pub fn entry(self, cx: &Context) -> Option<Block> {
        self.blocks(cx).first().copied()
    }

    /// Whether it has no block.
    pub fn is_empty(self, cx: &Context) -> bool {
        self.blocks(cx).is_empty()
    }

    /// The arguments of its first block.
    #[inline]
    pub fn arguments(self, cx: &Context) -> &[Value] {
        self.entry(cx).map_or(&[], |block| block.arguments(cx))
    }

    /// The ops of its blocks, without those nested deeper.
    pub fn ops(self, cx: &Context) -> impl Iterator<Item = Op> {
        self.blocks(cx).iter().flat_map(|block| block.ops(cx))
    }

    /// The op that owns it.
    #[inline]
    pub fn parent_op(self, cx: &Context) -> Option<Op> {
        self.data(cx).parent
    }

    /// Its position among its op's regions.
    pub fn index(self, cx: &Context) -> usize {
        self.data(cx).index as usize
    }

    /// Whether `other` is this region or is nested in it.
    pub fn contains(self, cx: &Context, other: Region) -> bool {
        successors(Some(other), |region| region.parent_op(cx)?.parent_region(cx))
            .any(|region| region == self)
    }
}
