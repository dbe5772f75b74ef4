//! Tiles of one iteration.

use odsgen_runtime::Index;
use odsgen_runtime::prelude::*;

use super::{Options, Tiling, tile};
use crate::dialects::arith::ConstantOp;
use crate::dialects::scf::ForOp;
use crate::interfaces::{Refused, TilingInterface};

/// Tiles each loop whose extent is not known by one, so that the op for a tile has static shapes.
pub fn scalarize(cx: &mut Rewriter, op: TilingInterface) -> Result<Tiling, Refused> {
    cx.tentatively(|cx| {
        let domain = op.iteration_domain(cx);
        let sizes = domain.iter().map(|extent| i64::from(extent.constant(cx).is_none()));
        let options = Options::with_sizes(sizes);
        tile(cx, op, &options)
    })
}

/// Replaces an op on buffers by `scf.for` loops around the scalar ops of one iteration. Returns the
/// loops, outermost first.
pub fn lower_to_loops(cx: &mut Rewriter, op: TilingInterface) -> Result<Vec<ForOp>, Refused> {
    if !op.results(cx).is_empty() {
        return Err(Refused::op(cx, op, "has results, and only ops on buffers become loops"));
    }
    let build = |cx: &mut Rewriter| {
        let mut loops = Vec::new();
        for extent in op.iteration_domain(cx) {
            let bounds = [Index::Static(0), extent, Index::Static(1)];
            let bounds = bounds.map(|bound| ConstantOp::materialize(cx, bound));
            let inner = ForOp::create(cx, bounds, &[], |_, _, _| Vec::new());
            cx.set_insertion_point(InsertPoint::Start(inner.body(cx)));
            loops.push(inner);
        }
        let counters: Vec<_> = loops.iter().map(|own| own.induction_variable(cx)).collect();
        op.build_iteration(cx, &counters).map(|()| loops)
    };
    let loops = cx.at(InsertPoint::Before(*op), |cx| cx.tentatively(build))?;
    cx.erase_op(op);
    Ok(loops)
}
