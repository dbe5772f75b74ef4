//! Takes the permutation out of a transfer, so that it runs along the last dimensions in order.
//!
//! ```text
//! transfer_read %m {(d0, d1) -> (d1, 0, d0)}    =>    %r = transfer_read %m {(d0, d1) -> (d0, d1)}
//!                                                     %b = broadcast %r
//!                                                     transpose %b, [2, 0, 1]
//! ```

use odsgen_runtime::AffineExpr;

use super::*;

/// Adds the patterns that spell the map of a transfer as a transpose and a broadcast of its vector.
/// They leave what is in a `vector.mask`.
pub fn populate_transfer_permutation_lowering(patterns: &mut Patterns) {
    add_patterns!(patterns, {
        "TransferReadPermutationLowering" => transpose_read,
        "TransferWritePermutationLowering" => transpose_write,
        "TransferOpReduceRank" => broadcast_read,
        "TransferWriteNonPermutationLowering" => fill_gaps,
    });
}

/// For each dimension of the vector, its place in a transfer along the last dimensions of the base,
/// in their order. Those that repeat an element take the places that are left.
fn sorted_places(access: &Transfer) -> Option<Vec<i64>> {
    let rank = access.in_bounds.len();
    let shift = rank as i64 - access.indices.len() as i64;
    let own = Vec::from_iter((0..rank).map(|at| Some(access.along(at)? as i64 + shift)));
    when(own.iter().flatten().all(|&place| place >= 0))?;
    let mut free = (0..).filter(|&place| !own.contains(&Some(place)));
    own.iter().map(|place| place.or_else(|| free.next())).collect()
}

/// Whether each dimension of the vector repeats an element, or is the one of the base in its place.
pub(super) fn is_in_order(access: &Transfer) -> bool {
    let rank = access.in_bounds.len();
    let Some(first) = access.indices.len().checked_sub(rank) else { return false };
    (0..rank).all(|at| access.along(at).is_none_or(|along| along == first + at))
}

/// The same transfer for a vector that has only these dimensions, in this order.
pub(super) fn with_dims(access: &Transfer, picked: &[i64]) -> Transfer {
    let mut new = access.clone();
    new.map.results = permuted(&access.map.results, picked);
    new.in_bounds = permuted(&access.in_bounds, picked);
    new
}

fn transpose_read(cx: &mut Rewriter, op: TransferReadOp) -> Option<()> {
    let (access, vector) = plain_transfer(cx, *op)?;
    let places = sorted_places(&access).filter(|places| !places.is_sorted())?;
    let order = inverse(&places);
    let ty = like(cx, vector, &permuted(&dims(cx, vector), &order));
    let read = with_dims(&access, &order).read(cx, ty, op.padding(cx)).vector(cx);
    let turned = build::transpose(cx, read, &places);
    replace(cx, op, turned)
}

fn transpose_write(cx: &mut Rewriter, op: TransferWriteOp) -> Option<()> {
    let (access, vector) = plain_transfer(cx, *op)?;
    let order = inverse(&sorted_places(&access).filter(|places| !places.is_sorted())?);
    let turned = build::transpose(cx, vector, &order);
    by_write(cx, *op, &with_dims(&access, &order), turned)
}

fn broadcast_read(cx: &mut Rewriter, op: TransferReadOp) -> Option<()> {
    let (access, vector) = plain_transfer(cx, *op)?;
    let shape = dims(cx, vector);
    let lead = (0..shape.len()).take_while(|&at| access.along(at).is_none()).count();
    let rest = with_dims(&access, &Vec::from_iter(lead as i64..shape.len() as i64));
    when(lead > 0 && is_in_order(&rest))?;
    let read = rest.read(cx, like(cx, vector, &shape[lead..]), op.padding(cx)).vector(cx);
    let wide = build::broadcast(cx, read, &shape);
    replace(cx, op, wide)
}

/// Gives the vector a dimension of size one for each inner one of the base that it skips.
fn fill_gaps(cx: &mut Rewriter, op: TransferWriteOp) -> Option<()> {
    let (mut access, vector) = plain_transfer(cx, *op)?;
    let mut used = access.map.result_dims()?;
    let inner = *used.iter().min()?..access.map.dims;
    let skipped = Vec::from_iter(inner.filter(|dim| !used.contains(dim)));
    when(!skipped.is_empty())?;
    let widen = |cx: &mut Rewriter, vector| {
        build::broadcast(cx, vector, &[vec![Dim::UNIT; skipped.len()], dims(cx, vector)].concat())
    };
    let vector = widen(cx, vector);
    if let Some(mask) = access.mask {
        used.sort_unstable();
        let along = [&skipped[..], &used].concat();
        let mut order = Vec::from_iter(0..along.len() as i64);
        order.sort_by_key(|&at| along[at as usize]);
        let wide = widen(cx, mask);
        access.mask = Some(build::transpose(cx, wide, &order));
    }
    access.map.results.splice(..0, skipped.iter().map(|&dim| AffineExpr::Dim(dim)));
    access.in_bounds.splice(..0, skipped.iter().map(|_| true));
    by_write(cx, *op, &access, vector)
}
