//! Transforms of tensors.

use odsgen_runtime::prelude::*;
use odsgen_runtime::rewrite::conversion::TypeConverter;
use odsgen_runtime::transform::TypeConverterBuilderImpl;

use super::independent::make_independent;
use crate::dialects::tensor;
use crate::transforms;

odsgen_runtime::include_ops!("tensor_transforms");

impl PatternDescriptorImpl for FoldTensorEmptyPatternsOp {
    fn populate_patterns(self, cx: &Context, patterns: &mut Patterns) {
        transforms::populate_fold_tensor_empty(patterns, self.fold_single_use_only(cx));
    }
}

impl PatternDescriptorImpl for MergeConsecutiveInsertExtractSlicePatternsOp {
    fn populate_patterns(self, _: &Context, patterns: &mut Patterns) {
        transforms::populate_merge_consecutive_slices(patterns);
    }
}

impl PatternDescriptorImpl for FoldTensorSubsetOpsIntoVectorTransfersPatternsOp {
    fn populate_patterns(self, _: &Context, patterns: &mut Patterns) {
        transforms::vectors::populate_fold_slices_into_transfers(patterns);
    }
}

impl ApplyToOne for MakeLoopIndependentOp {
    type Target = Op;

    fn apply_to_one(self, cx: &mut Rewriter, target: Op) -> Outcome<MakeLoopIndependentResults> {
        let transformed = make_independent(cx, target, self.num_loops(cx) as usize)?;
        Ok(MakeLoopIndependentResults { transformed })
    }
}

impl TypeConverterBuilderImpl for CastShapeDynamicDimsOp {
    fn type_converter(self, cx: &Context) -> TypeConverter {
        tensor::CastOp::converter(self.ignore_dynamic_info(cx))
    }
}
