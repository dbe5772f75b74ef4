//! From a named op to a `linalg.generic`.

use odsgen_runtime::prelude::*;

use super::{GeneralizeOp, GeneralizeResults};
use crate::dialects::linalg::{GenericOp, LinalgOp};

impl ApplyToOne for GeneralizeOp {
    type Target = LinalgOp;

    fn apply_to_one(self, cx: &mut Rewriter, target: LinalgOp) -> Outcome<GeneralizeResults> {
        if target.is::<GenericOp>(cx) {
            return Ok(GeneralizeResults { transformed: *target });
        }
        let maps = target.indexing_maps(cx);
        let generic =
            GenericOp::builder(&maps.iter().collect::<Vec<_>>(), &target.iterator_types(cx))
                .inputs(target.inputs(cx))
                .outputs(target.inits(cx))
                .result_tensors_types(&cx.types_of(target.results(cx)))
                .at(target.location(cx))
                .build(cx);
        cx.move_blocks(target.regions(cx)[0], generic.region(cx));
        cx.replace_op(target, generic);
        Ok(GeneralizeResults { transformed: *generic })
    }
}
