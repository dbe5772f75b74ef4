//! Loops and branches as ops with regions.

mod branches;
mod build;
mod canonical;
pub(super) mod evaluate;
mod forall;
mod interfaces;
mod parallel;
mod sequential;

use odsgen_runtime::prelude::*;

use crate::dialects::regions::{parse_body, parse_induction_variables, with_types};

odsgen_runtime::include_ops!("scf");

/// Replaces `op` by the ops of `block`, run once with `arguments`. What the block yields stands for
/// the results.
pub(crate) fn replace_by_block(cx: &mut Rewriter, op: Op, block: Block, arguments: &[Value]) {
    let terminator = block.terminator(cx);
    cx.inline_block(block, InsertPoint::Before(op), arguments);
    let yielded = terminator.map(|terminator| terminator.operands(cx).to_vec()).unwrap_or_default();
    cx.replace_op_with(op, &yielded);
    if let Some(terminator) = terminator {
        cx.erase_op(terminator);
    }
}
