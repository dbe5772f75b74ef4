//! The body that the two `make_loop_independent` ops share.

use odsgen_runtime::prelude::*;

use crate::dialects::scf::ForOp;
use crate::transforms::buffers;

/// Makes `target` independent of the `count` innermost `scf.for` loops around it.
pub(super) fn make_independent(cx: &mut Rewriter, target: Op, count: usize) -> Outcome<Op> {
    let (at, mut around) = (target.location(cx), target);
    for level in 0..count {
        let next = around
            .parent_op(cx)
            .and_then(|parent| parent.cast(cx).or_else(|| parent.enclosing::<ForOp>(cx)));
        around = *next.ok_or_else(|| {
            cx.silenceable(format_args!("could not find {level}-th enclosing loop"))
                .note(at, "target op")
        })?;
    }
    let part = buffers::make_independent(cx, target, around);
    part.map_err(|why| {
        why.at_step(cx.here(), "could not make target op loop-independent").note(at, "target op")
    })
}
