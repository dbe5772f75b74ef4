//! Transforms of tensors.

use odsgen_runtime::prelude::*;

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
