//! The glue and the effects of transform ops.

use odsgen_runtime::interfaces::{EffectKind, Resource};
use odsgen_runtime::transform::TransformOp;

use super::*;
use crate::script::{EraseOp, MeasureOp, NumberType, OpsType};
use crate::shapes::SourceOp;

/// Compiles only if each op has the context that its effects call for.
fn _contexts<'a>(
    reader: <MeasureOp as TransformOp>::Context<'a>,
    rewriter: <EraseOp as TransformOp>::Context<'a>,
) -> (Reader<'a>, Rewriter<'a>) {
    (reader, rewriter)
}

#[test]
fn operands_declare_the_effects() {
    with_rewriter(|cx, _| {
        let (ops, number) = (OpsType::get(cx).into(), NumberType::get(cx).into());
        let root = SourceOp::builder().values_types(&[ops]).build(cx).values(cx)[0];
        let measure = MeasureOp::builder(ops, number, root).build(cx);
        let erase = EraseOp::builder(measure.same(cx), measure.size(cx)).build(cx);

        let effects = measure.own_effects(cx).unwrap();
        assert!(!effects.consumes(root) && !effects.has(EffectKind::Write, Resource::Payload));
        let effects = erase.own_effects(cx).unwrap();
        assert!(effects.consumes(erase.target(cx)) && !effects.consumes(erase.why(cx)));
        assert!(effects.has(EffectKind::Write, Resource::Payload));
    });
}
