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
    let (mut first, mut passed) = (init_of(cx, op.source(cx))?, FxHashSet::default());
    while let Some(earlier) = init_of(cx, first) {
        // In a graph region, the line may be a ring.
        passed.insert(first).then_some(())?;
        first = earlier;
    }
    let queries = if passed.len() > NEAR { queries_after(cx, first) } else { vec![op] };
    for query in queries {
        query.set_source(cx, first);
    }
    Some(())
}

/// The `dim` ops on the tensors that have their shape from `first`.
fn queries_after(cx: &Context, first: Value) -> Vec<DimOp> {
    let (mut pending, mut seen, mut queries) = (vec![first], FxHashSet::default(), Vec::new());
    while let Some(tensor) = pending.pop() {
        for user in tensor.users(cx) {
            queries.extend(user.cast::<DimOp>(cx).filter(|_| tensor != first));
            let tied = ties(cx, user).into_iter().flatten().filter(|&(init, _)| init == tensor);
            pending.extend(tied.map(|(_, result)| result).filter(|&result| seen.insert(result)));
        }
    }
    queries
}
