//! The layout of a pack or an unpack as one value, and constructors that take it.

use odsgen_runtime::prelude::*;
use odsgen_runtime::{AffineExpr, Index};

use super::{PackOp, UnPackOp};
use crate::dialects::shaped::element_of;
use crate::dialects::tensor::EmptyOp;
use crate::dialects::{affine, shapes};

/// How a tensor is cut into tiles.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Packing {
    /// The order of the dimensions that count tiles; empty if it is that of the plain tensor.
    pub order: Vec<usize>,
    /// The dimensions that are cut, in the order that they have within a tile.
    pub positions: Vec<usize>,
    /// The size of a tile in each of those.
    pub tiles: Vec<Index>,
}

impl Packing {
    /// The [`order`](Self::order), spelled out for a plain tensor of this rank.
    pub fn full_order(&self, rank: usize) -> Vec<usize> {
        if self.order.is_empty() { (0..rank).collect() } else { self.order.clone() }
    }

    /// Where a dimension of the plain tensor stands within a tile, if it is cut.
    pub fn tile_of(&self, dimension: usize) -> Option<usize> {
        self.positions.iter().position(|&own| own == dimension)
    }
}

/// Gives each op `packing`, and `create_into` for its two tensors.
macro_rules! packings {
    ($($op:ty),*) => {$(
        impl $op {
            /// How the plain tensor is cut.
            pub fn packing(self, cx: &Context) -> Packing {
                let unsigned = |list: &[i64]| list.iter().map(|&at| at as usize).collect();
                Packing {
                    order: unsigned(self.outer_dims_perm(cx)),
                    positions: unsigned(self.inner_dims_pos(cx)),
                    tiles: self.mixed_tiles(cx),
                }
            }

            fn create_into(cx: &mut Rewriter, source: Value, dest: Value, packing: &Packing) -> Self {
                let signed = |list: &[usize]| Vec::from_iter(list.iter().map(|&at| at as i64));
                let (fixed, dynamic) = Index::split(&packing.tiles);
                let builder = Self::builder(source, dest, &signed(&packing.positions), &fixed);
                let op = builder.inner_tiles(&dynamic).build(cx);
                if !packing.order.is_empty() {
                    cx.set_attr(op, "outer_dims_perm", cx.i64_array_attr(&signed(&packing.order)));
                }
                op
            }
        }
    )*};
}

packings!(PackOp, UnPackOp);

impl PackOp {
    /// Creates the op that packs `source` into a new empty tensor. Without `padding`, all tiles
    /// must be full.
    pub fn create(
        cx: &mut Rewriter,
        source: Value,
        packing: &Packing,
        padding: Option<Value>,
    ) -> Self {
        let mut counts = shapes::sizes(cx, source);
        for (&position, &tile) in packing.positions.iter().zip(&packing.tiles) {
            let count = AffineExpr::Symbol(0).ceil_div(AffineExpr::Symbol(1));
            counts[position] = affine::apply(cx, count, [0i64; 0], [counts[position], tile]);
        }
        let outer = packing.full_order(counts.len()).into_iter().map(|at| counts[at]);
        let sizes: Vec<_> = outer.chain(packing.tiles.iter().copied()).collect();
        let dest = EmptyOp::create(cx, sizes, element_of(cx, source)).result(cx);
        let op = Self::create_into(cx, source, dest, packing);
        op.set_padding_value(cx, padding);
        op
    }
}

impl UnPackOp {
    /// Creates the op that unpacks `source` into `dest`.
    pub fn create(cx: &mut Rewriter, source: Value, dest: Value, packing: &Packing) -> Self {
        Self::create_into(cx, source, dest, packing)
    }
}
