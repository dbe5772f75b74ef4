//! Transforms of buffers.

use odsgen_runtime::prelude::*;

use crate::transforms;

odsgen_runtime::include_ops!("memref_transforms");

impl PatternDescriptorImpl for FoldMemRefAliasOpsPatternsOp {
    fn populate_patterns(self, _: &Context, patterns: &mut Patterns) {
        transforms::populate_fold_memref_aliases(patterns);
    }
}

impl PatternDescriptorImpl for ResolveRankedShapedTypeResultDimsPatternsOp {
    fn populate_patterns(self, _: &Context, patterns: &mut Patterns) {
        transforms::populate_resolve_result_dims(patterns);
    }
}
