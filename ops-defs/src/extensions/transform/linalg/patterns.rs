//! Sets of patterns for `transform.apply_patterns`.

use odsgen_runtime::prelude::*;

use super::{
    EraseUnnecessaryInputsPatternsOp, FoldUnitExtentDimsViaReshapesPatternsOp,
    FoldUnitExtentDimsViaSlicesPatternsOp, TilingCanonicalizationPatternsOp,
};
use crate::transforms::{self, RankReduction};

impl PatternDescriptorImpl for EraseUnnecessaryInputsPatternsOp {
    fn populate_patterns(self, _: &Context, patterns: &mut Patterns) {
        transforms::populate_erase_unnecessary_inputs(patterns);
    }
}

impl PatternDescriptorImpl for FoldUnitExtentDimsViaReshapesPatternsOp {
    fn populate_patterns(self, _: &Context, patterns: &mut Patterns) {
        transforms::populate_fold_unit_dims(patterns, RankReduction::Reshapes);
    }
}

impl PatternDescriptorImpl for FoldUnitExtentDimsViaSlicesPatternsOp {
    fn populate_patterns(self, _: &Context, patterns: &mut Patterns) {
        transforms::populate_fold_unit_dims(patterns, RankReduction::Slices);
    }
}

impl PatternDescriptorImpl for TilingCanonicalizationPatternsOp {
    fn populate_patterns(self, _: &Context, patterns: &mut Patterns) {
        transforms::populate_tiling_canonicalization(patterns);
    }
}

impl PatternDescriptorImpl for super::DecomposePadPatternsOp {
    fn populate_patterns(self, _: &Context, patterns: &mut Patterns) {
        transforms::layout::populate_decompose_pad(patterns);
    }
}
