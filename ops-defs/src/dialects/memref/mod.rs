//! Buffers: their allocation, their elements, and views of them.

mod access;
mod allocation;
mod build;
mod canonical;
mod dma;
pub(super) mod evaluate;
mod interfaces;
mod regrouping;
mod views;

#[cfg(feature = "gpu")]
pub(crate) use allocation::symbol_count;
#[cfg(feature = "affine")]
pub(crate) use canonical::constant_element;
#[cfg(feature = "bufferization")]
pub(crate) use views::can_cast;

use odsgen_runtime::interfaces::{Speculatability, Speculate};
use odsgen_runtime::prelude::*;

use crate::dialects::shaped::{self, arith_constants, name_results};

odsgen_runtime::include_ops!("memref");

arith_constants!(MemRefDialect);

name_results! {
    AllocOp => "alloc",
    AllocaOp => "alloca",
    AssumeAlignmentOp => "assume_align",
    CastOp => "cast",
    CollapseShapeOp => "collapse_shape",
    DimOp => "dim",
    ExpandShapeOp => "expand_shape",
    ExtractAlignedPointerAsIndexOp => "intptr",
    MemorySpaceCastOp => "memspacecast",
    ReinterpretCastOp => "reinterpret_cast",
    ReshapeOp => "reshape",
    SubViewOp => "subview",
    TransposeOp => "transpose",
    ViewOp => "view",
}

impl Speculate for DimOp {
    fn speculatability(self, cx: &Context) -> Speculatability {
        shaped::dim_speculatability(cx, self.source(cx), self.index(cx))
    }
}

/// The operands that give the dynamic sizes of a buffer, if the op that defines it has them.
pub(crate) fn dynamic_sizes(cx: &Context, buffer: Value) -> Option<&[Value]> {
    let op = buffer.defining_op(cx)?;
    (op.cast::<AllocOp>(cx).map(|op| op.dynamic_sizes(cx)))
        .or_else(|| op.cast::<AllocaOp>(cx).map(|op| op.dynamic_sizes(cx)))
        .or_else(|| op.cast::<ViewOp>(cx).map(|op| op.sizes(cx)))
        .or_else(|| op.cast::<SubViewOp>(cx).map(|op| op.sizes(cx)))
}

impl Fold for RankOp {
    fn fold(self, cx: &mut Rewriter, _: &[Option<Attr>]) -> Option<Folded> {
        shaped::fold_rank(cx, self.memref(cx))
    }
}

impl InferResultTypes for ExtractStridedMetadataOp {
    fn infer_result_types(self, cx: &Context) -> Verified<Vec<Type>> {
        let source = self.operands(cx).first().map(|source| source.ty(cx));
        let source = source.filter(|&ty| shaped::is_ranked_memref(cx, ty));
        let source = source.ok_or_else(|| self.error(cx, "expects a ranked memref"))?;
        let base = cx.memref_type_with(
            &[],
            source.element_type_or_self(cx),
            None,
            source.memory_space(cx),
        );
        let mut types = vec![cx.index_type(); 2 + 2 * source.rank(cx).unwrap_or(0)];
        types[0] = base;
        Ok(types)
    }
}

impl NameResults for ExtractStridedMetadataOp {
    fn name_results(self, cx: &Context, name: &mut dyn FnMut(Value, &str)) {
        name(self.base_buffer(cx), "base_buffer");
        name(self.offset(cx), "offset");
        if let ([size, ..], [stride, ..]) = (self.sizes(cx), self.strides(cx)) {
            name(*size, "sizes");
            name(*stride, "strides");
        }
    }
}

impl InferResultTypes for DistinctObjectsOp {
    fn infer_result_types(self, cx: &Context) -> Verified<Vec<Type>> {
        Ok(cx.types_of(self.operands(cx)))
    }
}

impl Verify for DistinctObjectsOp {
    fn verify(self, cx: &Context) -> Verified {
        let keeps_types = cx.types_of(self.operands(cx)) == cx.types_of(self.results(cx));
        ensure!(cx, self, keeps_types, "operand types and result types must match");
        ensure!(cx, self, !self.operands(cx).is_empty(), "expected at least one operand");
        Ok(())
    }
}
