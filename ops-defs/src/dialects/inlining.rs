//! How the shipped dialects take part in inlining.

use odsgen_runtime::prelude::*;
use odsgen_runtime::rewrite::Inliner;

use super::builtin::UnrealizedConversionCastOp;

impl Inliner for super::builtin::dialect::BuiltinDialect {
    fn can_inline_op(self, cx: &Context, op: Op, _: Region) -> bool {
        op.is::<UnrealizedConversionCastOp>(cx)
    }

    fn can_inline_into(self, _: &Context, _: Region, _: Region) -> bool {
        false
    }
}

#[cfg(feature = "func")]
impl Inliner for super::func::FuncDialect {
    fn can_inline_call(self, cx: &Context, call: Op, callee: Op) -> bool {
        call.attr(cx, "no_inline").is_none() && callee.attr(cx, "no_inline").is_none()
    }
}

#[cfg(feature = "affine")]
impl Inliner for super::affine::AffineDialect {
    /// The callee's arguments are valid symbols. What takes their place is sure to be one only at
    /// the top of another scope.
    fn can_inline_op(self, cx: &Context, _: Op, into: Region) -> bool {
        into.parent_op(cx).is_some_and(|around| around.has_trait(cx, Trait::AffineScope))
    }
}

#[cfg(feature = "scf")]
impl Inliner for super::scf::SCFDialect {
    fn allows_branches(self, cx: &Context, region: Region) -> bool {
        region.parent_op(cx).is_some_and(|op| op.is::<super::scf::ExecuteRegionOp>(cx))
    }
}

#[cfg(feature = "arith")]
impl Inliner for super::arith::ArithDialect {}
#[cfg(feature = "cf")]
impl Inliner for super::cf::ControlFlowDialect {}
#[cfg(feature = "gpu")]
impl Inliner for super::gpu::GPUDialect {}
#[cfg(feature = "index")]
impl Inliner for super::index::IndexDialect {}
#[cfg(feature = "linalg")]
impl Inliner for super::linalg::LinalgDialect {}
#[cfg(feature = "math")]
impl Inliner for super::math::MathDialect {}
#[cfg(feature = "memref")]
impl Inliner for super::memref::MemRefDialect {}
#[cfg(feature = "tensor")]
impl Inliner for super::tensor::TensorDialect {}
#[cfg(feature = "ub")]
impl Inliner for super::ub::UBDialect {}
#[cfg(feature = "bufferization")]
impl Inliner for super::bufferization::BufferizationDialect {}
#[cfg(feature = "vector")]
impl Inliner for super::vector::VectorDialect {}
