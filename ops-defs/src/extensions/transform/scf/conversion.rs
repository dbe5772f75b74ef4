//! The conversion of the types that scf ops carry.

use odsgen_runtime::prelude::*;
use odsgen_runtime::rewrite::conversion::{ConversionPatterns, ConversionTarget, TypeConverter};
use odsgen_runtime::transform::ConversionPatternDescriptorImpl;

use super::ApplySCFStructuralConversionPatternsOp;
use crate::dialects::scf::{ConditionOp, ForOp, IfOp, IndexSwitchOp, WhileOp, YieldOp};

const CARRIERS: [&str; 4] = [ForOp::NAME, IfOp::NAME, IndexSwitchOp::NAME, WhileOp::NAME];
const TERMINATORS: [&str; 2] = [YieldOp::NAME, ConditionOp::NAME];

impl ConversionPatternDescriptorImpl for ApplySCFStructuralConversionPatternsOp {
    fn populate_patterns(self, _: &Context, types: &TypeConverter, set: &mut ConversionPatterns) {
        for name in CARRIERS.into_iter().chain(TERMINATORS) {
            set.add_type_conversion_of(name, types);
        }
    }

    fn populate_target(self, _: &Context, types: &TypeConverter, target: &mut ConversionTarget) {
        for name in CARRIERS {
            let types = types.clone();
            target.legal_op_if(name, move |cx, op| types.is_legal_op(cx, op));
        }
        for name in TERMINATORS {
            let types = types.clone();
            target.legal_op_if(name, move |cx, op| {
                let is_converted =
                    op.parent_op(cx).is_some_and(|it| CARRIERS.contains(&it.name(cx)));
                !is_converted || types.is_legal_op(cx, op)
            });
        }
    }
}
