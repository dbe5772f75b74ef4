//! Sends a question for a size to the first of a line of tensors that have one shape.
//!
//! The result of a destination-style op has the shape of its init. If each `dim` went back along
//! such a line by itself, a model with a dynamic batch would cost the square of its length. So the
//! first that has far to go takes all others with it.
//!
//! ```text
//! %b = exp outs(%a);  %c = exp outs(%b)
//! dim %b;  dim %c                          ==>     dim %a;  dim %a
//! ```

use odsgen_runtime::Use;
use odsgen_runtime::interfaces::DestinationStyleOpInterface;
use odsgen_runtime::prelude::*;
use rustc_hash::FxHashSet;

use crate::dialects::tensor::DimOp;

/// A longer way than this is far.
const NEAR: usize = 16;

/// Each tensor that `op` writes to, with the result that comes of it.
fn ties(cx: &Context, op: Op) -> Option<impl Iterator<Item = (Value, Value)>> {
    let inits = op.cast::<DestinationStyleOpInterface>(cx)?.inits(cx);
    let tensors = inits.iter().copied().filter(|init| init.ty(cx).is_tensor(cx));
    Some(tensors.zip(op.results(cx).iter().copied()))
}

fn init_of(cx: &Context, result: Value) -> Option<Value> {
    Some(ties(cx, result.defining_op(cx)?)?.nth(result.index(cx))?.0)
}

pub(in crate::dialects) fn dim_of_destination_style(cx: &mut Rewriter, op: DimOp) -> Option<()> {
    send_back(cx, op.operand_use(cx, 0))
}

/// Makes `own`, an operand of which only the shape counts, the first tensor of its line.
pub(in crate::dialects) fn send_back(cx: &mut Rewriter, own: Use) -> Option<()> {
    let (mut first, mut passed) = (init_of(cx, own.value(cx))?, FxHashSet::default());
    while let Some(earlier) = init_of(cx, first) {
        // In a graph region, the line may be a ring.
        passed.insert(first).then_some(())?;
        first = earlier;
    }
    let uses = if passed.len() > NEAR { uses_like(cx, own, first) } else { vec![own] };
    for at in uses {
        cx.set_operand(at.op(), at.index(), first);
    }
    Some(())
}

/// The uses, as that operand of that kind of op, of the tensors that have their shape from `first`.
fn uses_like(cx: &Context, own: Use, first: Value) -> Vec<Use> {
    let kind = |at: Use| (at.op().name_ident(cx), at.index());
    let (mut pending, mut seen, mut found) = (vec![first], FxHashSet::default(), Vec::new());
    while let Some(tensor) = pending.pop() {
        for at in tensor.uses(cx) {
            if tensor != first && kind(at) == kind(own) {
                found.push(at);
            }
            let tied = ties(cx, at.op()).into_iter().flatten().filter(|&(init, _)| init == tensor);
            pending.extend(tied.map(|(_, result)| result).filter(|&result| seen.insert(result)));
        }
    }
    found
}
