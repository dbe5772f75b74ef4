//! The ops that rearrange elements.

use super::*;

verifiers! {
    BroadcastOp => broadcast;
    TransposeOp => transpose;
    ShapeCastOp => shape_cast;
    BitCastOp => bit_cast;
    ShuffleOp => shuffle;
    InterleaveOp => interleave;
    DeinterleaveOp => deinterleave;
}

fn broadcast(cx: &Context, op: BroadcastOp) -> Verified {
    let (source, result) = (op.source(cx), op.vector(cx));
    let (from, to) = (dims(cx, source), dims(cx, result));
    let is_known = source.ty(cx).is_vector(cx) || source.ty(cx) == element_of(cx, result);
    ensure!(cx, op, is_known, "source type is not a vector");
    ensure!(cx, op, from.len() <= to.len(), "source rank higher than destination rank");
    match broadcast_mismatch(&from, &to) {
        Some((from, to)) => Err(op.error(cx, format_args!("dimension mismatch ({from} vs. {to})"))),
        None => Ok(()),
    }
}

fn transpose(cx: &Context, op: TransposeOp) -> Verified {
    let (from, to) = (dims(cx, op.vector(cx)), dims(cx, op.result(cx)));
    let (order, rank) = (op.permutation(cx), to.len());
    ensure!(cx, op, from.len() == rank, "vector result rank mismatch: {rank}");
    ensure!(cx, op, order.len() == rank, "transposition length mismatch: {}", order.len());
    for (place, &at) in order.iter().enumerate() {
        ensure!(cx, op, (0..rank as i64).contains(&at), "transposition index out of range: {at}");
        ensure!(cx, op, !order[..place].contains(&at), "duplicate position index: {at}");
        ensure!(cx, op, to[place] == from[at as usize], "dimension size mismatch at: {at}");
    }
    Ok(())
}

fn shape_cast(cx: &Context, op: ShapeCastOp) -> Verified {
    let ends = [op.source(cx), op.result(cx)];
    let is_same = element_of(cx, ends[0]) == element_of(cx, ends[1]);
    ensure!(cx, op, is_same, "has different source and result element types");
    let shapes = ends.map(|value| dims(cx, value));
    let elements = shapes.each_ref().map(|dims| count(dims).unwrap_or(i64::MAX));
    let scalable = shapes.map(|dims| dims.iter().filter(|dim| dim.scalable).count() as i64);
    for (what, [from, to]) in [("elements", elements), ("scalable dims", scalable)] {
        let message = format_args!("has different number of {what} at source ({from})");
        ensure!(cx, op, from == to, "{message} and result ({to})");
    }
    Ok(())
}

fn bit_cast(cx: &Context, op: BitCastOp) -> Verified {
    let (from, to) = (dims(cx, op.source(cx)), dims(cx, op.result(cx)));
    for at in 0..from.len().saturating_sub(1) {
        ensure!(cx, op, from[at].size == to[at].size, "dimension size mismatch at: {at}");
    }
    let fits = row_width(cx, op.source(cx).ty(cx)) == row_width(cx, op.result(cx).ty(cx));
    let what = if from.is_empty() { "0-D vector element types" } else { "minor 1-D vectors" };
    ensure!(cx, op, fits, "source/result bitwidth of the {what} must be equal");
    Ok(())
}

impl InferResultTypes for ShuffleOp {
    fn infer_result_types(self, cx: &Context) -> Verified<Vec<Type>> {
        ensure!(cx, self, !self.mask(cx).is_empty(), "invalid mask length");
        let mut shape = vec![Dim::fixed(self.mask(cx).len() as i64)];
        shape.extend(dims(cx, self.v1(cx)).into_iter().skip(1));
        Ok(vec![like(cx, self.v1(cx), &shape)])
    }
}

fn shuffle(cx: &Context, op: ShuffleOp) -> Verified {
    let [first, second, result] = [op.v1(cx), op.v2(cx), op.vector(cx)].map(|own| dims(cx, own));
    let has_one_rank = first.len() == second.len() && result.len() == first.len().max(1);
    ensure!(cx, op, has_one_rank, "rank mismatch");
    let is_alike = (1..first.len()).all(|at| first[at] == second[at] && first[at] == result[at]);
    ensure!(cx, op, is_alike, "dimension mismatch");
    ensure!(cx, op, op.mask(cx).len() as i64 == result[0].size, "mask length mismatch");
    let rows = |dims: &[Dim]| dims.first().map_or(1, |dim| dim.size);
    let range = POISON_INDEX..rows(&first).saturating_add(rows(&second));
    for (at, row) in op.mask(cx).iter().enumerate() {
        ensure!(cx, op, range.contains(row), "mask index #{} out of range", at + 1);
    }
    Ok(())
}

/// Whether the rows of `whole` are twice as long as those of `half`, and nothing else differs.
fn is_double(cx: &Context, half: Value, whole: Value) -> bool {
    let mut shape = dims(cx, half);
    let last = shape.pop().unwrap_or(Dim::UNIT);
    shape.push(Dim { size: last.size.saturating_mul(2), ..last });
    whole.ty(cx) == like(cx, half, &shape)
}

fn interleave(cx: &Context, op: InterleaveOp) -> Verified {
    let fits = is_double(cx, op.lhs(cx), op.result(cx));
    holds(cx, *op, fits, "type of 'result' is double the width of the inputs")
}

fn deinterleave(cx: &Context, op: DeinterleaveOp) -> Verified {
    let is_even = dims(cx, op.source(cx)).last().is_some_and(|dim| dim.size % 2 == 0);
    let what = "the trailing dimension of the source vector has an even number of elements";
    holds(cx, *op, is_even, what)?;
    let what =
        "the trailing dimension of the results is half the width of source trailing dimension";
    holds(cx, *op, is_double(cx, op.res1(cx), op.source(cx)), what)
}
