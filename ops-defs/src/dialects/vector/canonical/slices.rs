//! The strided slices.

use super::*;

/// The offsets of a slice, with one for each dimension.
fn offsets_of(cx: &Context, op: ExtractStridedSliceOp) -> Vec<i64> {
    let mut offsets = op.offsets(cx);
    offsets.resize(shape_of(cx, op.source(cx)).len(), 0);
    offsets
}

pub(super) fn fold_extract(cx: &mut Rewriter, op: ExtractStridedSliceOp) -> Option<Folded> {
    let (source, result, offsets) = (op.source(cx), op.result(cx), offsets_of(cx, op));
    if source.ty(cx) == result.ty(cx) {
        return Some(Folded::Value(source));
    }
    if dense(cx, source).is_none() {
        return through_insertions(cx, op, &offsets);
    }
    let shifted = |at: &[i64]| Vec::from_iter(at.iter().zip(&offsets).map(|(at, by)| at + by));
    uniform(cx, source, result)
        .or_else(|| tabulated(cx, result, &|at| element_at(cx, source, &shifted(at))))
}

/// Reads from the last inserted slice that the box touches, if it lies within that.
fn through_insertions(cx: &mut Rewriter, op: ExtractStridedSliceOp, at: &[i64]) -> Option<Folded> {
    let (mut source, sizes) = (op.source(cx), shape_of(cx, op.result(cx)).to_vec());
    for _ in 0..MOST_LINKS {
        let slice = producer::<InsertStridedSliceOp>(cx, source)?;
        let part = slice.value_to_store(cx);
        let room = shape_of(cx, part);
        when(room.len() == sizes.len())?;
        let within = Vec::from_iter(at.iter().zip(slice.offsets(cx)).map(|(at, start)| at - start));
        let mut all = 0..sizes.len();
        if all.clone().all(|dim| within[dim] < room[dim] && within[dim] + sizes[dim] > 0) {
            let listed = op.offsets(cx).len();
            when(all.all(|dim| within[dim] >= 0 && within[dim] + sizes[dim] <= room[dim]))?;
            op.set_offsets(cx, &within[..listed]);
            return rebased(cx, *op, part);
        }
        source = slice.dest(cx);
    }
    None
}

pub(super) fn fold_insert(cx: &mut Rewriter, op: InsertStridedSliceOp) -> Option<Folded> {
    let part = op.value_to_store(cx);
    (part.ty(cx) == op.dest(cx).ty(cx)).then_some(Folded::Value(part))
}

/// Slices before broadcasting, where that is needed at all.
pub(super) fn of_broadcast(cx: &mut Rewriter, op: ExtractStridedSliceOp) -> Option<()> {
    let mut source = producer::<BroadcastOp>(cx, op.source(cx))?.source(cx);
    let (shape, sizes) = (shape_of(cx, source).to_vec(), shape_of(cx, op.result(cx)));
    let lead = sizes.len() - shape.len();
    let (mut offsets, mut sizes) = (offsets_of(cx, op).split_off(lead), sizes[lead..].to_vec());
    for dim in (0..shape.len()).filter(|&dim| shape[dim] == 1) {
        (offsets[dim], sizes[dim]) = (0, 1);
    }
    if sizes != shape {
        source = build::extract_slice(cx, source, &offsets, &sizes);
    }
    by_broadcast(cx, *op, source)
}

/// A slice of one whole part is that part, reshaped.
pub(super) fn contiguous(cx: &mut Rewriter, op: ExtractStridedSliceOp) -> Option<()> {
    let (source, sizes) = (op.source(cx), op.sizes(cx));
    let shape = shape_of(cx, source);
    let mut lead = (0..sizes.len()).rfind(|&dim| sizes[dim] != shape[dim])? + 1;
    when(!is_scalable(cx, source) && lead < shape.len())?;
    when(sizes[..lead].iter().all(|&size| size == 1))?;
    while lead + 1 < sizes.len() && sizes[lead] == 1 {
        lead += 1;
    }
    let part = build::extract(cx, source, &op.offsets(cx)[..lead]);
    by_shape_cast(cx, *op, part)
}

pub(super) fn splat_into_splat(cx: &mut Rewriter, op: InsertStridedSliceOp) -> Option<()> {
    when(repeated_scalar(cx, op.value_to_store(cx))? == repeated_scalar(cx, op.dest(cx))?)?;
    replace(cx, op, op.dest(cx))
}

pub(super) fn put_back(cx: &mut Rewriter, op: InsertStridedSliceOp) -> Option<()> {
    let slice = producer::<ExtractStridedSliceOp>(cx, op.value_to_store(cx))?;
    when(slice.source(cx) == op.dest(cx) && slice.offsets(cx) == op.offsets(cx))?;
    replace(cx, op, op.dest(cx))
}

pub(super) fn constant_into_constant(cx: &mut Rewriter, op: InsertStridedSliceOp) -> Option<()> {
    let dest = op.dest(cx);
    when(listable(cx, dest)? <= insert::SMALL_CONSTANT || dest.has_one_use(cx))?;
    let Folded::Attr(whole) = overlaid(cx, op.value_to_store(cx), dest, &op.offsets(cx))? else {
        return None;
    };
    let constant = crate::dialects::arith::ConstantOp::builder(whole).build(cx).result(cx);
    replace(cx, op, constant)
}
