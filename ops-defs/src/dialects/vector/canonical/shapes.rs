//! Broadcasts, transposes and casts.

use super::*;

pub(super) fn fold_broadcast(cx: &mut Rewriter, op: BroadcastOp) -> Option<Folded> {
    let (source, result) = (op.source(cx), op.vector(cx));
    if source.ty(cx) == result.ty(cx) {
        return Some(Folded::Value(source));
    }
    let Some(cast) = producer::<ShapeCastOp>(cx, source) else {
        return uniform(cx, source, result);
    };
    // The cast only adds or removes leading dimensions of size one.
    let (before, after) = (dims(cx, cast.source(cx)), dims(cx, source));
    when(before.ends_with(&after) || after.ends_with(&before))?;
    when(can_broadcast(&before, &dims(cx, result)))?;
    rebased(cx, *op, cast.source(cx))
}

pub(super) fn chained_broadcasts(cx: &mut Rewriter, op: BroadcastOp) -> Option<()> {
    let source = producer::<BroadcastOp>(cx, op.source(cx))?.source(cx);
    when(source != op.source(cx))?;
    by_broadcast(cx, *op, source)
}

/// Whether it only moves dimensions of size one, so that the elements stay in their order.
pub(crate) fn keeps_order(cx: &Context, op: TransposeOp) -> bool {
    let shape = dims(cx, op.vector(cx));
    op.permutation(cx).iter().filter(|&&dim| shape[dim as usize] != Dim::UNIT).is_sorted()
}

pub(super) fn fold_transpose(cx: &mut Rewriter, op: TransposeOp) -> Option<Folded> {
    let (source, result) = (op.vector(cx), op.result(cx));
    let is_idle = source.ty(cx) == result.ty(cx) && keeps_order(cx, op);
    uniform(cx, source, result).or(is_idle.then_some(Folded::Value(source)))
}

pub(super) fn chained_transposes(cx: &mut Rewriter, op: TransposeOp) -> Option<()> {
    let first = producer::<TransposeOp>(cx, op.vector(cx)).filter(|&first| first != op)?;
    let order = permuted(first.permutation(cx), op.permutation(cx));
    let both = build::transpose(cx, first.vector(cx), &order);
    replace(cx, op, both)
}

pub(super) fn transpose_of_cast(cx: &mut Rewriter, op: TransposeOp) -> Option<()> {
    let source = producer::<ShapeCastOp>(cx, op.vector(cx))?.source(cx);
    when(keeps_order(cx, op))?;
    by_shape_cast(cx, *op, source)
}

/// The transpose does nothing if it keeps each dimension that holds different elements in its
/// place, and moves no other across one.
pub(super) fn transpose_of_broadcast(cx: &mut Rewriter, op: TransposeOp) -> Option<()> {
    let source = producer::<BroadcastOp>(cx, op.vector(cx))?.source(cx);
    let (shape, order) = (dims(cx, source), op.permutation(cx));
    let lead = order.len() - shape.len();
    let mut real = (lead..order.len()).filter(|dim| shape[dim - lead] != Dim::UNIT);
    when(
        real.all(|dim| order[dim] == dim as i64 && order[..dim].iter().all(|&at| at < dim as i64)),
    )?;
    by_broadcast(cx, *op, source)
}

pub(super) fn fold_shape_cast(cx: &mut Rewriter, op: ShapeCastOp) -> Option<Folded> {
    let (source, result) = (op.source(cx), op.result(cx));
    if source.ty(cx) == result.ty(cx) {
        return Some(Folded::Value(source));
    }
    let small = producer::<BroadcastOp>(cx, source).map(|wide| wide.source(cx));
    let first = producer::<ShapeCastOp>(cx, source).map(|first| first.source(cx));
    if let Some(undone) = first.or(small).filter(|own| own.ty(cx) == result.ty(cx)) {
        return Some(Folded::Value(undone));
    }
    if let Some(first) = first {
        return rebased(cx, *op, first);
    }
    if let Some(first) = producer(cx, source).filter(|&first| keeps_order(cx, first)) {
        return rebased(cx, *op, first.vector(cx));
    }
    uniform(cx, source, result).or_else(|| {
        let AttrKind::DenseElements { data, .. } = source.constant(cx)?.kind(cx) else {
            return None;
        };
        cx.dense_bytes_attr(result.ty(cx), data.to_vec()).map(Folded::Attr)
    })
}

pub(super) fn cast_of_broadcast(cx: &mut Rewriter, op: ShapeCastOp) -> Option<()> {
    let source = producer::<BroadcastOp>(cx, op.source(cx))?.source(cx);
    let [small, before, after] = [source, op.source(cx), op.result(cx)].map(|own| dims(cx, own));
    let measure = |dims: &[Dim]| (count(dims), dims.iter().filter(|dim| dim.scalable).count());
    if source.ty(cx).is_vector(cx) && measure(&small) == measure(&after) {
        return by_shape_cast(cx, *op, source);
    }
    when(can_broadcast(&small, &after))?;
    // An element has to be repeated as often in a row as it was.
    let tail = |dims: &[Dim], length: usize| measure(&dims[dims.len() - length..]);
    let mut real = (0..small.len()).filter(|length| small[small.len() - 1 - length] != Dim::UNIT);
    when(real.all(|length| tail(&before, length) == tail(&after, length)))?;
    by_broadcast(cx, *op, source)
}

pub(super) fn fold_bit_cast(cx: &mut Rewriter, op: BitCastOp) -> Option<Folded> {
    let (source, ty) = (op.source(cx), op.result(cx).ty(cx));
    if source.ty(cx) == ty {
        return Some(Folded::Value(source));
    }
    if let Some(first) = producer::<BitCastOp>(cx, source).map(|first| first.source(cx)) {
        return if first.ty(cx) == ty {
            Some(Folded::Value(first))
        } else {
            rebased(cx, *op, first)
        };
    }
    // A wider element of the same kind holds several copies of a splat.
    let number = dense(cx, source)?.splat_value(cx)?;
    let (from, to) = (number.ty(cx)?, ty.element_type(cx)?);
    let (narrow, wide) = (from.bit_width(cx)?, to.bit_width(cx)?);
    when(from.is_float(cx) == to.is_float(cx) && narrow < wide && wide <= 128)?;
    when(wide.checked_rem(narrow)? == 0)?;
    let own =
        number.as_float(cx).map(|own| own.bits()).or(number.as_i128(cx).map(|own| own as u128))?;
    let bits = (0..wide / narrow).fold(0, |all, _| all << narrow | own & ((1 << narrow) - 1));
    let bytes = bits.to_le_bytes()[..wide.div_ceil(8) as usize].to_vec();
    cx.dense_bytes_attr(ty, bytes).map(Folded::Attr)
}
