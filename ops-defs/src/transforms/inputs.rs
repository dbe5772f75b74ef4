//! Drops the inputs that a `linalg.generic` can do without.
//!
//! ```text
//! generic ins(%a, %a, %b) outs(%c) { ^(%x, %y, %unused, %z): yield %x + %y }
//!   ==>   generic ins(%a) outs(%c) { ^(%y, %z): yield %y + %y }
//! ```

use odsgen_runtime::AffineMap;
use odsgen_runtime::prelude::*;

use crate::dialects::linalg::{GenericOp, LinalgOp};
use crate::dialects::shaped::simplify::{add_patterns, when};

/// Adds the patterns that drop an input of a `linalg.generic` if the body does not use it, or gets
/// the same element from another operand. An input stays if it alone gives the size of a loop.
pub fn populate_erase_unnecessary_inputs(patterns: &mut Patterns) {
    add_patterns!(patterns, {
        "DeduplicateAndRemoveDeadOperandsAndResults" => drop_input,
        "FoldDuplicateInputBbArgs" => read_from_init,
    });
}

/// Whether each loop is a whole result of some map, so that an operand gives its size.
pub(super) fn give_all_sizes(maps: &[AffineMap]) -> bool {
    let results = || maps.iter().flat_map(|map| &map.results);
    let is_given = |counter| results().any(|result| result.as_dim() == Some(counter));
    maps.first().is_some_and(|map| (0..map.dims).all(is_given))
}

fn drop_input(cx: &mut Rewriter, generic: GenericOp) -> Option<()> {
    let op = generic.cast::<LinalgOp>(cx)?;
    let (mut maps, inputs, body) = (op.indexing_maps(cx), op.inputs(cx), op.body(cx));
    let twin = |at: usize| (0..at).find(|&own| inputs[own] == inputs[at] && maps[own] == maps[at]);
    let is_needless = |at: usize| {
        let others = [&maps[..at], &maps[at + 1..]].concat();
        !op.payload_uses_operand(cx, at) && give_all_sizes(&others)
    };
    let position = (0..inputs.len()).find(|&at| is_needless(at) || twin(at).is_some())?;
    if let Some(twin) = twin(position) {
        cx.replace_uses(body.arguments(cx)[position], body.arguments(cx)[twin]);
    }
    maps.remove(position);
    cx.erase_argument(body, position);
    cx.erase_operand(op, position);
    generic.set_indexing_maps(cx, &maps.iter().collect::<Vec<_>>());
    Some(())
}

fn read_from_init(cx: &mut Rewriter, generic: GenericOp) -> Option<()> {
    let op = generic.cast::<LinalgOp>(cx)?;
    let (maps, operands, count) = (op.indexing_maps(cx), op.operands(cx), op.inputs(cx).len());
    let (input, init) = (0..count).find_map(|input| {
        // An element of a tensor that is written twice is no longer the input's the second time.
        let stays_equal = maps[input].is_permutation() || operands[input].ty(cx).is_memref(cx);
        when(stays_equal && op.payload_uses_operand(cx, input))?;
        let is_same =
            |&init: &usize| operands[init] == operands[input] && maps[init] == maps[input];
        Some((input, (count..operands.len()).rfind(is_same)?))
    })?;
    let arguments = op.body(cx).arguments(cx);
    cx.replace_uses(arguments[input], arguments[init]);
    // The op has to be visited again, to lose the input.
    cx.set_operand(op, input, op.operands(cx)[input]);
    Some(())
}
