//! Loop nests: how they index their operands, and how parallel ones combine their results.

use odsgen_runtime::prelude::*;
use odsgen_runtime::{AffineMap, Use};

odsgen_runtime::include_ops!("loop_nests");

impl Verify for InParallelOpInterface {
    fn verify(self, cx: &Context) -> Verified {
        let message = match self.regions(cx) {
            [region] if region.blocks(cx).len() == 1 => return Ok(()),
            [_] => "expected single block op region",
            _ => "expected single region op",
        };
        Err(Diagnostic::error(self.location(cx), message))
    }
}
