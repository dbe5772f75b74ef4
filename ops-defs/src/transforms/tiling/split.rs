//! Cutting an op in two along one of its loops.
//!
//! ```text
//! %r = op %a into %init       ==>      %p = op %a[0..4]  into %init[0..4],  put back into %init
//!                                      %r = op %a[4..10] into %p[4..10],    put back into %p
//! ```

use odsgen_runtime::AffineExpr::Dim;
use odsgen_runtime::IntoIndex;
use odsgen_runtime::prelude::*;

use super::nest::ensure_defined_before;
use super::tile::with_inits;
use crate::dialects::tensor::InsertSliceOp;
use crate::dialects::{affine, shapes};
use crate::interfaces::{Refused, Tile, TilingInterface};

/// Replaces `op` by one op for the first `count` iterations of the loop at `position`, and one for
/// the rest. If it is known that there is no rest, or no such loop, `op` stays and is the first.
pub fn split(
    cx: &mut Rewriter,
    op: TilingInterface,
    position: usize,
    count: impl IntoIndex,
) -> Result<(Op, Option<Op>), Refused> {
    let count = count.into_index(cx);
    if let Some(number) = count.constant(cx).filter(|&number| number < 0) {
        return Err(Refused::op(cx, op, format_args!("cannot be split after {number} iterations")));
    }
    ensure_defined_before(cx, count, *op)?;
    let build = |cx: &mut Rewriter| {
        let mut tile = Tile::whole(op.iteration_domain(cx));
        let Some(&extent) = tile.sizes.get(position) else { return Ok(None) };
        let head = affine::min(cx, &[Dim(0), Dim(1)], [count, extent], ());
        let rest = affine::sub(cx, extent, head);
        if rest.is(cx, 0) {
            return Ok(None);
        }
        let mut results = shapes::destinations(cx, op)?;
        tile.sizes[position] = head;
        let first = build_part(cx, op, &tile, &mut results)?;
        (tile.offsets[position], tile.sizes[position]) = (head, rest);
        let second = build_part(cx, op, &tile, &mut results)?;
        Ok::<_, Refused>(Some((first, second, results)))
    };
    match cx.at(InsertPoint::Before(*op), |cx| cx.tentatively(build))? {
        None => Ok((*op, None)),
        Some((first, second, results)) => {
            cx.replace_op_with(op, &results);
            Ok((first, Some(second)))
        }
    }
}

/// Builds the op for `tile`, and updates `results` with what it writes.
fn build_part(
    cx: &mut Rewriter,
    op: TilingInterface,
    tile: &Tile,
    results: &mut [Value],
) -> Result<Op, Refused> {
    let tiled = with_inits(cx, op, results, |cx, op| op.build_tile(cx, tile))?;
    for (position, (result, &value)) in results.iter_mut().zip(&tiled.values).enumerate() {
        let part = op.result_part(cx, position, tile)?;
        *result = InsertSliceOp::create(cx, value, *result, &part).result(cx);
    }
    Ok(*tiled.ops.last().expect("a tile has an op"))
}
