//! Blocks and regions.

use std::iter::successors;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering};

use smallvec::SmallVec;

use super::arena::Key;
use super::symbol_index::SymbolIndex;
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
    pub previous: Option<Block>,
    pub next: Option<Block>,
    /// Right only while its region has its [`listed`](RegionData::listed).
    pub index: AtomicU32,
    pub arguments: Vec<Value>,
    pub argument_locations: Vec<Location>,
    pub first: Option<Op>,
    pub last: Option<Op>,
    /// The ops that have it as a successor, each with the number of that successor.
    pub branches: Vec<(Op, u32)>,
    /// Made when a symbol is first looked for.
    pub symbols: OnceLock<Box<SymbolIndex>>,
}

/// Its blocks are linked, so that one comes or goes in constant time.
#[derive(Default)]
pub(super) struct RegionData {
    pub parent: Option<Op>,
    pub index: u32,
    pub first: Option<Block>,
    pub last: Option<Block>,
    /// The blocks as a slice. An edit in the middle drops it, until it is next asked for.
    pub listed: OnceLock<SmallVec<[Block; 2]>>,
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

    /// The source of each branch to this block, in the order of their region.
    pub fn predecessors(self, cx: &Context) -> impl Iterator<Item = Block> {
        let last_ops = self.incoming_edges(cx).filter(|(op, _)| op.next(cx).is_none());
        let sources = last_ops.filter_map(|(op, _)| op.parent_block(cx));
        let mut sources: Vec<_> = sources.filter(|from| from.parent_region(cx).is_some()).collect();
        sources.sort_unstable_by_key(|from| from.index(cx));
        sources.into_iter()
    }

    /// Each op of its region that branches to it, with the number of that successor, in no set
    /// order.
    pub fn incoming_edges(self, cx: &Context) -> impl Iterator<Item = (Op, usize)> {
        let edges = self.data(cx).branches.iter().map(|&(op, successor)| (op, successor as usize));
        edges.filter(move |(op, _)| op.parent_region(cx) == self.parent_region(cx))
    }

    /// This block and those after it in its region.
    pub(super) fn onwards(self, cx: &Context) -> impl Iterator<Item = Block> {
        successors(Some(self), |block| block.data(cx).next)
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
        // Listing the blocks numbers them.
        _ = self.parent_region(cx).map(|region| region.blocks(cx));
        self.data(cx).index.load(Ordering::Relaxed) as usize
    }

    /// The op of this block that is `op` or holds it.
    pub fn ancestor_of(self, cx: &Context, op: Op) -> Option<Op> {
        successors(Some(op), |op| op.parent_op(cx)).find(|op| op.parent_block(cx) == Some(self))
    }
}

impl Region {
    /// Whether it has not been erased.
    pub fn is_live(self, cx: &Context) -> bool {
        cx.regions.get(self.0).is_some()
    }

    #[track_caller]
    #[inline]
    pub(super) fn data(self, cx: &Context) -> &RegionData {
        cx.regions.get(self.0).expect("the region was erased")
    }

    /// Its blocks.
    #[inline]
    pub fn blocks(self, cx: &Context) -> &[Block] {
        self.data(cx).listed.get_or_init(|| self.list_blocks(cx))
    }

    fn list_blocks(self, cx: &Context) -> SmallVec<[Block; 2]> {
        let blocks: SmallVec<[Block; 2]> = self.linked_blocks(cx).collect();
        for (index, block) in (0..).zip(&blocks) {
            block.data(cx).index.store(index, Ordering::Relaxed);
        }
        blocks
    }

    /// Its blocks, without the cost of listing them after an edit.
    pub(super) fn linked_blocks(self, cx: &Context) -> impl Iterator<Item = Block> {
        successors(self.entry(cx), |block| block.data(cx).next)
    }

    /// Its first block.
    #[inline]
    pub fn entry(self, cx: &Context) -> Option<Block> {
        self.data(cx).first
    }

    /// Whether it has no block.
    pub fn is_empty(self, cx: &Context) -> bool {
        self.entry(cx).is_none()
    }

    /// The arguments of its first block.
    #[inline]
    pub fn arguments(self, cx: &Context) -> &[Value] {
        self.entry(cx).map_or(&[], |block| block.arguments(cx))
    }

    /// The ops of its blocks, without those nested deeper.
    pub fn ops(self, cx: &Context) -> impl Iterator<Item = Op> {
        self.linked_blocks(cx).flat_map(|block| block.ops(cx))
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
