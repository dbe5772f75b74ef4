//! Ops that run other transform ops.

mod alternatives;
mod calls;
mod foreach;
mod matchers;
mod sequence;
mod syntax;
mod walk;

use odsgen_runtime::interfaces::{EffectKind, Resource};
use odsgen_runtime::prelude::*;
use odsgen_runtime::transform::HandleKind;

pub(crate) use calls::{CONSUMED, READONLY, consumed_arguments};

use super::FailurePropagationMode;

odsgen_runtime::include_ops!("control");

impl From<FailurePropagationMode> for FailureMode {
    fn from(mode: FailurePropagationMode) -> Self {
        match mode {
            FailurePropagationMode::Propagate => Self::Propagate,
            FailurePropagationMode::Suppress => Self::Suppress,
        }
    }
}

/// The only block of a region that has been verified to have one.
pub(crate) fn only_block(cx: &Context, region: Region) -> Block {
    region.blocks(cx)[0]
}

/// Whether two types are of one kind of handle. An unknown type might be of any.
pub(crate) fn are_same_kind(cx: &Context, first: Type, second: Type) -> bool {
    first.is_opaque(cx)
        || second.is_opaque(cx)
        || HandleKind::of(cx, first) == HandleKind::of(cx, second)
}

/// The position of the first pair of types that are of different kinds.
fn kind_mismatch(cx: &Context, first: &[Type], second: &[Type]) -> Option<usize> {
    first.iter().zip(second).position(|(&first, &second)| !are_same_kind(cx, first, second))
}

fn payloads(cx: &Reader, handles: &[Value]) -> Vec<Payload> {
    handles.iter().map(|&handle| cx.payload(handle)).collect()
}

/// What the arguments of `block` stand for: the operands of `op`, or without any, what the script
/// was started on.
pub(crate) fn entry_payloads(cx: &Reader, op: Op, block: Block) -> Outcome<Vec<Payload>> {
    if !op.operands(cx).is_empty() {
        return Ok(payloads(cx, op.operands(cx)));
    }
    let given = cx.top_level_arguments();
    let Some(wanted) = block.arguments(cx).len().checked_sub(1) else {
        return Err(cx.definite("expects an argument for the payload root"));
    };
    if wanted + 1 != given.len() {
        let given = given.len().saturating_sub(1);
        return Err(cx.definite(format_args!(
            "operation expects {wanted} extra value bindings, but {given} were provided to the \
             interpreter"
        )));
    }
    Ok(given)
}

/// The effects of an op that passes its operands to the arguments of `block`, and runs it.
pub(crate) fn block_effects(cx: &Context, op: Op, block: Block, effects: &mut EffectList) {
    effects.reads_handles(op.operands(cx)).produces_handles(op.results(cx));
    for nested in block.ops(cx).filter_map(|nested| nested.own_effects(cx)) {
        for (&argument, &operand) in block.arguments(cx).iter().zip(op.operands(cx)) {
            if nested.consumes(argument) {
                effects.consumes_handles(&[operand]);
            }
        }
        for kind in [EffectKind::Read, EffectKind::Write] {
            if nested.has(kind, Resource::Payload) && !effects.has(kind, Resource::Payload) {
                effects.add(kind, Resource::Payload, None);
            }
        }
    }
}

/// The first op of `block`, its terminator aside, that is known not to be a transform op.
fn foreign_op(cx: &Context, block: Block) -> Option<Op> {
    block.ops_without_terminator(cx).find(|op| !op.might_have_trait(cx, Trait::TransformOp))
}

/// Checks that `block` yields the result types of `op`.
pub(crate) fn verify_yield(cx: &Context, op: Op, block: Block, message: &str) -> Verified {
    match block.last_op(cx) {
        Some(last) if cx.types_of(last.operands(cx)) != cx.types_of(op.results(cx)) => {
            Err(op.error(cx, message).note(last.location(cx), "terminator"))
        }
        _ => Ok(()),
    }
}
