//! Making tensors, and taking them apart.

mod build;
pub(crate) mod canonical;
mod creation;
pub(super) mod evaluate;
mod interfaces;
mod parts;
mod shapes;

pub use canonical::populate_dialect_canonicalization;
use odsgen_runtime::TypeKind;
use odsgen_runtime::prelude::*;

use crate::dialects::shaped::{arith_constants, name_results};

odsgen_runtime::include_ops!("tensor");

arith_constants!(TensorDialect);

name_results! {
    CastOp => "cast",
    CollapseShapeOp => "collapsed",
    ConcatOp => "concat",
    DimOp => "dim",
    ExpandShapeOp => "expanded",
    ExtractOp => "extracted",
    ExtractSliceOp => "extracted_slice",
    FromElementsOp => "from_elements",
    GatherOp => "gather",
    GenerateOp => "generated",
    InsertOp => "inserted",
    InsertSliceOp => "inserted_slice",
    PadOp => "padded",
    RankOp => "rank",
    ReshapeOp => "reshape",
    ScatterOp => "scatter",
    SplatOp => "splat",
}

/// A tensor with the element type and the encoding of `like`.
pub(crate) fn with_shape(cx: &Context, like: Type, shape: &[i64]) -> Type {
    let (element, encoding) = (like.element_type_or_self(cx), like.encoding(cx));
    cx.ty(TypeKind::RankedTensor { shape: shape.into(), element, encoding })
}
