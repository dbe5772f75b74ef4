//! Ops that can be computed a tile at a time.

use odsgen_runtime::Index;
use odsgen_runtime::prelude::*;

use super::{Bounds, OffsetSizeAndStrideOpInterface, Refused};

odsgen_runtime::include_ops!("tiling");

/// How the iterations of a loop depend on each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LoopKind {
    /// Each writes elements of its own.
    Parallel,
    /// They update the same elements, one after the other.
    Reduction,
}

/// A box of iterations or of elements.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tile {
    /// Where it starts in each loop or dimension.
    pub offsets: Vec<Index>,
    /// How far it reaches in each.
    pub sizes: Vec<Index>,
}

impl Tile {
    /// The box of these sizes that starts at zero.
    pub fn whole(sizes: Vec<Index>) -> Self {
        Self { offsets: vec![Index::Static(0); sizes.len()], sizes }
    }

    /// The box that a slicing op addresses, unless it has a stride other than one.
    pub fn of_slice(cx: &Context, op: impl Into<Op>) -> Option<Self> {
        let op = op.into().cast::<OffsetSizeAndStrideOpInterface>(cx)?;
        let is_dense = op.mixed_strides(cx).iter().all(|stride| stride.is(cx, 1));
        is_dense.then(|| Self { offsets: op.mixed_offsets(cx), sizes: op.mixed_sizes(cx) })
    }

    /// The number of loops or dimensions.
    pub fn rank(&self) -> usize {
        self.sizes.len()
    }

    /// Whether it can be proved to take in all of that dimension of `shaped`.
    pub fn spans(&self, cx: &Context, shaped: Value, dimension: usize) -> bool {
        let mut bounds = Bounds::new();
        let size = bounds.index(cx, self.sizes[dimension]);
        let whole = bounds.dimension(cx, shaped, dimension);
        bounds.proves_at_most(cx, whole, size)
    }

    /// Adds a last dimension.
    pub fn push(&mut self, offset: impl Into<Index>, size: impl Into<Index>) {
        self.offsets.push(offset.into());
        self.sizes.push(size.into());
    }

    /// The box with the dimensions at these positions, in this order.
    pub fn select(&self, positions: impl IntoIterator<Item = usize>) -> Self {
        let mut selected = Self::default();
        for position in positions {
            selected.push(self.offsets[position], self.sizes[position]);
        }
        selected
    }
}

/// What was built for one tile.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Tiled {
    /// The ops that do the work. The last stands for the op that was tiled.
    pub ops: Vec<Op>,
    /// The computed part of each result.
    pub values: Vec<Value>,
    /// The slices of the operands. Their producers can be fused.
    pub slices: Vec<Op>,
}

impl Tiled {
    /// One op, whose results are the parts.
    pub fn new(cx: &Context, op: impl Into<Op>, slices: Vec<Op>) -> Self {
        let op = op.into();
        Self { ops: vec![op], values: op.results(cx).to_vec(), slices }
    }
}

/// How the reduction loops of an op are split into partial results.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Split {
    /// The positions of the loops that are split.
    pub loops: Vec<usize>,
    /// With `None`, the tiles run one after the other, and each iteration within a tile has a
    /// partial result. Otherwise each tile has one, and this is its position along each of `loops`.
    pub tile_position: Option<Vec<Index>>,
}

impl ReifyRankedShapedTypeOpInterface {
    /// Builds the sizes of a result. Those that its type gives are static.
    pub fn result_shape(self, cx: &mut Rewriter, result: usize) -> Vec<Index> {
        let shape = self.results(cx)[result].ty(cx).shape(cx).unwrap_or_default().to_vec();
        let size = |(dimension, size)| match size {
            odsgen_runtime::DYNAMIC => self.result_size(cx, result, dimension),
            _ => Index::Static(size),
        };
        shape.into_iter().enumerate().map(size).collect()
    }
}
