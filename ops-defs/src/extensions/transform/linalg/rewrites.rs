//! The ops that rewrite one structured op into another.

use odsgen_runtime::prelude::*;

use super::{GeneralizeOp, GeneralizeResults};
use crate::dialects::linalg::LinalgOp;
use crate::transforms;

impl ApplyToOne for GeneralizeOp {
    type Target = LinalgOp;

    fn apply_to_one(self, cx: &mut Rewriter, target: LinalgOp) -> Outcome<GeneralizeResults> {
        Ok(GeneralizeResults { transformed: *transforms::generalize(cx, target) })
    }
}
