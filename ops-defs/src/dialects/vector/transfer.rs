//! Which elements a `transfer_read` or a `transfer_write` accesses.

use odsgen_runtime::prelude::*;
use odsgen_runtime::{AffineExpr, AffineMap, DYNAMIC};

use super::{Dim, TransferReadOp, TransferWriteOp, dims_of, vector_type};
use crate::dialects::shaped::shape_of;

/// What a read and a write have in common. Change its fields, and then create either op from it.
///
/// ```rust,ignore
/// let tile = Transfer::new(cx, matrix, &[row, column], 2).all_in_bounds();
/// let read = tile.read(cx, cx.vector_type(&[4, 8], element), zero);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Transfer {
    /// The tensor or the buffer.
    pub base: Value,
    /// Where the box starts in each of its dimensions.
    pub indices: Vec<Value>,
    /// For each dimension of the vector, the one of `base` that it runs along. A read may also have
    /// the constant 0, which repeats an element.
    pub map: AffineMap,
    /// For each result of the map, whether the box is promised to end within `base`.
    pub in_bounds: Vec<bool>,
    /// Which elements are accessed. See [`mask_type`](Self::mask_type).
    pub mask: Option<Value>,
}

impl Transfer {
    /// A transfer along the last `rank` dimensions of `base`, which promises nothing.
    pub fn new(cx: &Context, base: Value, indices: &[Value], rank: usize) -> Self {
        let count = shape_of(cx, base).len() as u32;
        let map = AffineMap::of_dims(count, count.saturating_sub(rank as u32)..count);
        Self::with_map(base, indices, map)
    }

    /// A transfer through `map`, which promises nothing.
    pub fn with_map(base: Value, indices: &[Value], map: AffineMap) -> Self {
        let in_bounds = vec![false; map.results.len()];
        Self { base, indices: indices.to_vec(), map, in_bounds, mask: None }
    }

    /// Promises that the whole box is within `base`.
    pub fn all_in_bounds(mut self) -> Self {
        self.in_bounds.fill(true);
        self
    }

    /// Creates the op that reads a vector of type `ty`.
    pub fn read(&self, cx: &mut Rewriter, ty: Type, padding: Value) -> TransferReadOp {
        let builder = TransferReadOp::builder(ty, self.base, &self.map, padding, &self.in_bounds);
        let builder = builder.indices(&self.indices);
        if let Some(mask) = self.mask { builder.mask(mask) } else { builder }.build(cx)
    }

    /// Creates the op that writes `vector`. It has a result if `base` is a tensor.
    pub fn write(&self, cx: &mut Rewriter, vector: Value) -> TransferWriteOp {
        let mut builder = TransferWriteOp::builder(vector, self.base, &self.map, &self.in_bounds);
        if let Some(mask) = self.mask {
            builder = builder.mask(mask);
        }
        if self.base.ty(cx).is_tensor(cx) {
            builder = builder.result_type(self.base.ty(cx));
        }
        builder.indices(&self.indices).build(cx)
    }

    /// The type of a mask for a vector of type `ty`. It has the dimensions that do not repeat an
    /// element, in the order of those of `base`.
    pub fn mask_type(&self, cx: &Context, ty: Type) -> Type {
        mask_type(cx, &self.map, ty)
    }

    /// Whether some dimension may reach past the end of `base`.
    pub fn may_be_out_of_bounds(&self) -> bool {
        self.in_bounds.contains(&false)
    }

    /// The dimension of `base` that a dimension of the vector runs along.
    pub(crate) fn along(&self, dim: usize) -> Option<usize> {
        Some(self.map.results.get(dim)?.as_dim()? as usize)
    }

    /// How far the box of a vector of type `ty` reaches in each dimension of `base`.
    pub(crate) fn chunk(&self, cx: &Context, ty: Type) -> Vec<Dim> {
        let mut chunk = vec![Dim::UNIT; self.indices.len()];
        for (at, dim) in dims_of(cx, ty).into_iter().enumerate() {
            if let Some(along) = self.along(at) {
                chunk[along] = dim;
            }
        }
        chunk
    }

    /// Whether constants show that the dimension `at` of the vector, which is `dim`, is in bounds.
    pub(crate) fn fits(&self, cx: &Context, at: usize, dim: Dim) -> bool {
        let Some(along) = self.along(at) else { return true };
        let size = shape_of(cx, self.base)[along];
        let end = self.indices[along].constant_int(cx).and_then(|at| at.checked_add(dim.size));
        size != DYNAMIC && !dim.scalable && end.is_some_and(|end| end <= size)
    }
}

/// The dimensions of the vector that a mask has, in its order.
pub(crate) fn masked_dims(map: &AffineMap) -> Vec<usize> {
    let mut real = Vec::from_iter((0..map.results.len()).filter(|&at| is_dim(&map.results[at])));
    real.sort_by_key(|&at| map.results[at].as_dim());
    real
}

fn is_dim(expr: &AffineExpr) -> bool {
    expr.as_dim().is_some()
}

pub(super) fn mask_type(cx: &Context, map: &AffineMap, ty: Type) -> Type {
    let all = dims_of(cx, ty);
    let mut dims = Vec::from_iter(masked_dims(map).iter().filter_map(|&at| all.get(at).copied()));
    if dims.is_empty() {
        dims.push(Dim::UNIT);
    }
    vector_type(cx, &dims, cx.int_type(1))
}
