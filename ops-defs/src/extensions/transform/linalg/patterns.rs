//! Sets of patterns for `transform.apply_patterns`.

use odsgen_runtime::prelude::*;

use super::TilingCanonicalizationPatternsOp;
use crate::transforms;

impl PatternDescriptorImpl for TilingCanonicalizationPatternsOp {
    fn populate_patterns(self, _: &Context, patterns: &mut Patterns) {
        transforms::populate_tiling_canonicalization(patterns);
    }
}
