//! Folders and canonicalization patterns.

pub(crate) mod casts;
mod elements;
mod pads;
mod reshapes;
pub(in crate::dialects) mod same_shape;
pub(super) mod sizes;
mod slices;

use odsgen_runtime::interfaces::DestinationStyleOpInterface;
use odsgen_runtime::prelude::*;

use super::{
    BitcastOp, CastOp, CollapseShapeOp, ConcatOp, DimOp, EmptyOp, ExpandShapeOp, ExtractOp,
    ExtractSliceOp, FromElementsOp, GatherOp, GenerateOp, InsertOp, InsertSliceOp, PadOp,
    ParallelInsertSliceOp, ReshapeOp, SplatOp, TensorDialect,
};
use crate::dialects::shaped::regroup;
use crate::dialects::shaped::simplify::{add_patterns, canonicalize, folders};

/// Adds the canonicalization patterns that belong to no one op: a destination-style op of any
/// dialect takes in the casts of its operands that only hide sizes.
pub fn populate_dialect_canonicalization(patterns: &mut Patterns) {
    patterns.add_named("FoldTensorCastProducerOp", |cx, op: DestinationStyleOpInterface| {
        casts::into_destination_style(cx, op).is_some()
    });
}

folders! {
    CollapseShapeOp => reshapes::fold::<ExpandShapeOp>,
    ConcatOp => sizes::fold_concat,
    DimOp => sizes::fold_dim,
    ExpandShapeOp => reshapes::fold::<CollapseShapeOp>,
    ExtractOp => elements::fold_extract,
    ExtractSliceOp => slices::fold_extract,
    FromElementsOp => elements::fold_from_elements,
    GatherOp => elements::fold_of_splat,
    InsertOp => elements::fold_insert,
    InsertSliceOp => slices::fold_insert,
    PadOp => pads::fold,
    ReshapeOp => reshapes::fold_reshape,
    SplatOp => elements::fold_splat,
}

impl Canonicalize for CastOp {
    /// Skips a cast of the operand, unless it claims a size that neither end of the chain has.
    fn canonicalize(self, cx: &mut Rewriter) -> bool {
        casts::chained(cx, self).is_some()
    }

    fn populate(patterns: &mut Patterns) {
        add_patterns!(patterns, { "TensorCastExtractSlice" => slices::into_extract });
    }
}

canonicalize! {
    BitcastOp: { "ChainedTensorBitcast" => casts::chained_bitcast }
    CollapseShapeOp: {
        "ComposeReassociativeReshapeOps" => regroup::collapse_of_collapse::<TensorDialect>,
        "ComposeCollapseOfExpandOp" => regroup::collapse_of_expand::<TensorDialect>,
        "FoldReshapeWithSplat" => reshapes::of_splat::<CollapseShapeOp>,
        "FoldReshapeWithFromElements" => reshapes::of_elements::<CollapseShapeOp>,
        "FoldCollapseOfCastOp" => reshapes::collapse_of_cast,
    }
    ConcatOp: {
        "SingleInputConcatOp" => sizes::concat_of_one,
        "InferConcatOperandTypes" => sizes::refine_concat_inputs,
        "InferConcatResultType" => sizes::refine_concat_result,
    }
    DimOp: {
        "DimOfCastOp" => sizes::dim_of_cast,
        "DimOfDestStyleOp" => same_shape::dim_of_destination_style,
        "DimOfReshapeOp" => sizes::dim_of_reshape,
    }
    EmptyOp: {
        "FoldEmptyTensorWithCastOp" => sizes::cast_of_empty,
        "FoldEmptyTensorWithDimOp" => sizes::dim_of_empty,
        "ReplaceEmptyTensorStaticShapeDims" => sizes::make_static::<EmptyOp>,
    }
    ExpandShapeOp: {
        "ComposeReassociativeReshapeOps" => regroup::expand_of_expand::<TensorDialect>,
        "ComposeExpandOfCollapseOp" => regroup::expand_of_collapse::<TensorDialect>,
        "ConvertToStaticExpandShape" => reshapes::expand_of_cast,
        "FoldReshapeWithSplat" => reshapes::of_splat::<ExpandShapeOp>,
        "FoldReshapeWithFromElements" => reshapes::of_elements::<ExpandShapeOp>,
    }
    ExtractOp: { "ExtractFromTensorCast" => elements::extract_of_cast }
    ExtractSliceOp: {
        "OpWithOffsetSizesAndStridesConstantArgumentFolder" => slices::extract_constants,
        "ExtractSliceOpCastFolder" => slices::extract_of_cast,
    }
    FromElementsOp: { "ExtractElementFromIndexCast" => elements::extract_of_index_cast }
    GenerateOp: {
        "ExtractFromTensorGenerate" => elements::extract_of_generate,
        "StaticTensorGenerate" => sizes::make_static::<GenerateOp>,
    }
    InsertSliceOp: {
        "InsertSliceOpConstantArgumentFolder" => slices::insert_constants::<InsertSliceOp>,
        "InsertSliceOpCastFolder" => slices::insert_of_casts::<InsertSliceOp>,
    }
    PadOp: {
        "FoldStaticZeroPadding" => pads::of_nothing,
        "FoldSourceTensorCast" => pads::of_cast,
        "FoldTargetTensorCast" => pads::into_cast,
        "FoldOrthogonalPaddings" => pads::merge_orthogonal,
        "FoldStaticPadding" => pads::make_static,
        #[cfg(feature = "affine")]
        "FoldConsecutiveConstantPadding" => pads::merge_consecutive,
    }
    ParallelInsertSliceOp: {
        "InsertSliceOpConstantArgumentFolder" => slices::insert_constants::<ParallelInsertSliceOp>,
        "InsertSliceOpCastFolder" => slices::insert_of_casts::<ParallelInsertSliceOp>,
    }
}
