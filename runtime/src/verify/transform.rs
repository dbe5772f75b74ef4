//! What the Transform dialect's interfaces and traits demand of an op.

use crate::interfaces::{EffectKind, Resource};
use crate::ir::{Context, Op, Value};
use crate::{Diagnostic, Trait, Verified, ensure};

const OP_HANDLE: &str = "TransformHandleTypeInterface";
const VALUE_HANDLE: &str = "TransformValueHandleTypeInterface";
const PARAM: &str = "TransformParamTypeInterface";

pub(super) fn traits(cx: &Context, op: Op) -> Verified {
    let has = |wanted| op.has_trait(cx, wanted);
    let first_is = |interface| {
        op.operands(cx).first().is_some_and(|handle| handle.ty(cx).implements(cx, interface))
    };
    let error = |message| Err(Diagnostic::error(op.location(cx), message));
    if has(Trait::ParamProducerTransformOpTrait) {
        let all_params = op.results(cx).iter().all(|result| result.ty(cx).implements(cx, PARAM));
        ensure!(
            cx,
            op,
            all_params,
            "ParamProducerTransformOpTrait attached to this op expects result types to implement \
             {PARAM}"
        );
    }
    if (has(Trait::SingleOpMatcherOpTrait) || has(Trait::AtMostOneOpMatcherOpTrait))
        && !first_is(OP_HANDLE)
    {
        return error(
            "AtMostOneOpMatcherOpTrait/SingleOpMatchOpTrait requires the op handle to be of \
             TransformHandleTypeInterface",
        );
    }
    if has(Trait::SingleValueMatcherOpTrait) && !first_is(VALUE_HANDLE) {
        return error(
            "SingleValueMatchOpTrait requires an operand of TransformValueHandleTypeInterface",
        );
    }
    if has(Trait::PossibleTopLevelTransformOpTrait) { top_level(cx, op) } else { Ok(()) }
}

fn top_level(cx: &Context, op: Op) -> Verified {
    ensure!(cx, op, !op.regions(cx).is_empty(), "expects at least one region");
    let body = op.regions(cx)[0];
    ensure!(cx, op, body.blocks(cx).len() == 1, "expects a single-block region");
    let (arguments, operands) = (body.arguments(cx), op.operands(cx));
    let is = |value: Value, interface| value.ty(cx).implements(cx, interface);
    ensure!(cx, op, !arguments.is_empty(), "expects the entry block to have at least one argument");
    ensure!(
        cx,
        op,
        is(arguments[0], OP_HANDLE),
        "expects the first entry block argument to be of type implementing {OP_HANDLE}"
    );
    let types_match = operands.first().is_none_or(|root| root.ty(cx) == arguments[0].ty(cx));
    ensure!(
        cx,
        op,
        types_match,
        "expects the type of the block argument to match the type of the operand"
    );
    if let Some(index) = arguments
        .iter()
        .position(|&value| ![OP_HANDLE, VALUE_HANDLE, PARAM].iter().any(|kind| is(value, kind)))
    {
        return Err(op
            .error(
                cx,
                format_args!(
                    "expects trailing entry block arguments to be of type \
                     implementing {OP_HANDLE}, {VALUE_HANDLE} or {PARAM}"
                ),
            )
            .note_here(format_args!("argument #{index} does not")));
    }
    match op
        .ancestors(cx)
        .find(|parent| parent.has_trait(cx, Trait::PossibleTopLevelTransformOpTrait))
    {
        Some(parent) if operands.len() != arguments.len() => Err(op
            .error(cx, "expects operands to be provided for a nested op")
            .note(parent.location(cx), "nested in another possible top-level op")),
        _ => Ok(()),
    }
}

/// Runs last, so that an effects hook may rely on a valid op.
pub(super) fn effects(cx: &Context, op: Op) -> Verified {
    let effects = op.own_effects(cx).unwrap_or_default();
    let error = |message: &str, note: std::fmt::Arguments| {
        Err(Diagnostic::error(op.location(cx), format_args!("TransformOpInterface {message}"))
            .note_here(note))
    };
    let on = |value: Value| effects.iter().filter(move |effect| effect.value == Some(value));
    let is_allocated = |value| {
        on(value).any(|effect| {
            effect.kind == EffectKind::Allocate && effect.resource == Resource::TransformMapping
        })
    };
    for (index, &operand) in op.operands(cx).iter().enumerate() {
        if on(operand).next().is_none() {
            return error(
                "requires memory effects on operands to be specified",
                format_args!("no effects specified for operand #{index}"),
            );
        }
        if is_allocated(operand) {
            return error(
                "did not expect 'allocate' memory effect on an operand",
                format_args!("specified for operand #{index}"),
            );
        }
    }
    if let Some(index) = op.operands(cx).iter().position(|&operand| effects.consumes(operand))
        && !effects.has(EffectKind::Write, Resource::Payload)
    {
        return error(
            "expects ops consuming operands to have a 'write' effect on the payload resource",
            format_args!("consumes operand #{index}"),
        );
    }
    match op.results(cx).iter().position(|&result| !is_allocated(result)) {
        Some(index) => error(
            "requires 'allocate' memory effect to be specified for results",
            format_args!("no 'allocate' effect specified for result #{index}"),
        ),
        None => Ok(()),
    }
}
