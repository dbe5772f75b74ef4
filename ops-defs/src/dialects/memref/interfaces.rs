//! The interfaces of the memref ops.

use odsgen_runtime::Index;
use odsgen_runtime::prelude::*;

use super::{
    AllocaScopeOp, AssumeAlignmentOp, CastOp, CollapseShapeOp, DimOp, ExpandShapeOp,
    ExtractStridedMetadataOp, MemorySpaceCastOp, ReinterpretCastOp, ReshapeOp, SubViewOp, ViewOp,
};
use crate::dialects::shaped::slice::slices;
use crate::interfaces::{
    MemorySpaceCastOpImpl, RegionBranchOpImpl, RegionSuccessor, ShapedDimOpImpl, ViewLikeOpImpl,
};

slices!(SubViewOp: source, ReinterpretCastOp: result with 1 offset);

macro_rules! views {
    ($($op:ty: $source:ident),*) => {$(
        impl ViewLikeOpImpl for $op {
            fn view_source(self, cx: &Context) -> Value {
                self.$source(cx)
            }
        }
    )*};
}

views!(
    AssumeAlignmentOp: memref,
    CastOp: source,
    CollapseShapeOp: src,
    ExpandShapeOp: src,
    ExtractStridedMetadataOp: source,
    MemorySpaceCastOp: source,
    ReinterpretCastOp: source,
    ReshapeOp: source,
    SubViewOp: source,
    ViewOp: source
);

impl ShapedDimOpImpl for DimOp {
    fn shaped_value(self, cx: &Context) -> Value {
        self.source(cx)
    }

    fn dimension(self, cx: &Context) -> Index {
        self.index(cx).into()
    }
}

impl MemorySpaceCastOpImpl for MemorySpaceCastOp {
    fn source_ptr(self, cx: &Context) -> Value {
        self.source(cx)
    }

    fn target_ptr(self, cx: &Context) -> Value {
        self.dest(cx)
    }
}

impl RegionBranchOpImpl for AllocaScopeOp {
    fn region_successors(self, cx: &Context, from: Option<Region>) -> Vec<RegionSuccessor<'_>> {
        RegionSuccessor::of_choice(cx, self, from)
    }
}
