//! Constructors that take mixed lists, and work out the result's type.

use odsgen_runtime::prelude::*;
use odsgen_runtime::{Index, IntoIndices};

use super::views::strided_view;
use super::{AllocOp, CastOp, SubViewOp};
use crate::dialects::shaped::shape_of;
use crate::dialects::shaped::simplify::kept;
use crate::dialects::shaped::slice::{verifiable_offsets, with_lists};
use crate::interfaces::Tile;

impl AllocOp {
    /// Allocates a buffer of these sizes.
    pub fn create(cx: &mut Rewriter, sizes: impl IntoIndices, element: Type) -> Self {
        let (shape, dynamic) = Index::split(&sizes.into_indices(cx));
        Self::builder(cx.memref_type(&shape, element)).dynamic_sizes(&dynamic).build(cx)
    }

    /// The static and the dynamic sizes, as one list.
    pub fn mixed_sizes(self, cx: &Context) -> Vec<Index> {
        Index::join(shape_of(cx, self.memref(cx)), self.dynamic_sizes(cx))
    }
}

impl SubViewOp {
    /// Creates the view of `source` that holds the elements of `part`.
    ///
    /// # Panics
    /// If the layout of `source` has no strides.
    pub fn create(cx: &mut Rewriter, source: Value, part: &Tile) -> Self {
        let strides = vec![Index::Static(1); part.rank()];
        Self::create_strided(cx, source, [&part.offsets, &part.sizes, &strides])
    }

    /// As [`create`](Self::create), from offsets, sizes and strides.
    pub fn create_strided(cx: &mut Rewriter, source: Value, lists: [&[Index]; 3]) -> Self {
        let offsets = verifiable_offsets(cx, source, lists);
        let lists = [&offsets, lists[1], lists[2]];
        let op = with_lists!(Self, (source.ty(cx), source), lists).build(cx);
        let ty = op.full_type(cx).expect("the source of a subview is strided");
        cx.set_type(op.result(cx), ty);
        op
    }

    /// As [`create_strided`](Self::create_strided), leaving out some dimensions of size one.
    pub fn create_reduced(
        cx: &mut Rewriter,
        source: Value,
        lists: [&[Index]; 3],
        dropped: &[bool],
    ) -> Self {
        let op = Self::create_strided(cx, source, lists);
        let full = op.result(cx).ty(cx);
        let (strides, offset) = full.strides_and_offset(cx).expect("a subview is strided");
        let (shape, strides) = (kept(op.static_sizes(cx), dropped), kept(&strides, dropped));
        cx.set_type(op.result(cx), strided_view(cx, full, &shape, &strides, offset));
        op
    }
}

impl CastOp {
    /// `value` as a `ty`, through a new cast unless it has that type.
    pub fn create_if_needed(cx: &mut Rewriter, value: Value, ty: Type) -> Value {
        if value.ty(cx) == ty { value } else { Self::builder(ty, value).build(cx).dest(cx) }
    }
}
