//! Showing that a dynamic size exceeds a limit that a script has set for it.
//!
//! The size of a tile is often known only at run time, since the last may be partial. But the first
//! is whole, so it is enough to ask for the size in the first iteration.
//!
//! ```text
//! scf.for %i = 0 to 6 step 4 { op on min(4, 6 - %i) elements }      ==>      4
//! ```

use odsgen_runtime::prelude::*;

use crate::dialects::linalg::LinalgOp;
use crate::dialects::models::counters;
use crate::interfaces::{Bounds, Side};

/// How often the loop at `position` of `op` runs at least, in the first iteration of the scf loops
/// right around `op`.
pub(super) fn first_extent(cx: &Context, op: LinalgOp, position: usize) -> Option<i64> {
    let (shaped, dimension) = op.loop_source(cx, position)?;
    let mut bounds = Bounds::new();
    let extent = bounds.dimension(cx, shaped, dimension);
    let around = std::iter::successors(op.parent_op(cx), |inner| inner.parent_op(cx));
    let loops = around.map(|outer| counters(cx, outer));
    for (counter, [lower, ..]) in loops.take_while(|own| !own.is_empty()).flatten() {
        let [counter, lower] = [counter.into(), lower].map(|index| bounds.index(cx, index));
        bounds.equal(counter, lower);
    }
    bounds.constant(cx, Side::Lower, &extent)
}
