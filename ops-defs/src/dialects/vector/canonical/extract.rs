//! `vector.extract` reads a part where it was made.
//!
//! ```text
//! %a = vector.insert %x, %v [1]
//! %b = vector.insert %y, %a [0]       =>     %e = vector.extract %x [3]
//! %e = vector.extract %b [1, 3]
//! ```

use odsgen_runtime::{DYNAMIC, Index};

use super::*;

/// The position with its constants made static, if there are any that fit `whole`.
pub(super) fn with_constants(cx: &Context, whole: Value, position: &[Index]) -> Option<Vec<Index>> {
    let known = |(&index, &size): (&Index, &i64)| {
        index
            .constant(cx)
            .filter(|at| (POISON_INDEX..size).contains(at))
            .map_or(index, Index::Static)
    };
    let new = Vec::from_iter(position.iter().zip(shape_of(cx, whole)).map(known));
    (new != position).then_some(new)
}

pub(super) fn poison(cx: &Context) -> Option<Folded> {
    Some(Folded::Attr(*crate::dialects::ub::PoisonAttr::get(cx)))
}

/// Ends a folder by reading `position` of `source`.
fn read(cx: &mut Rewriter, op: ExtractOp, source: Value, position: &[Index]) -> Option<Folded> {
    if position.is_empty() && source.ty(cx) == op.result(cx).ty(cx) {
        return Some(Folded::Value(source));
    }
    when(source.ty(cx).is_vector(cx) && (source != op.source(cx) || position != op.position(cx)))?;
    let (fixed, dynamic) = Index::split(position);
    cx.set_operands(op, &[&[source], &dynamic[..]].concat());
    op.set_static_position(cx, &fixed);
    Some(Folded::InPlace)
}

fn read_fixed(cx: &mut Rewriter, op: ExtractOp, source: Value, position: &[i64]) -> Option<Folded> {
    read(cx, op, source, &Index::join(position, &[]))
}

pub(super) fn fold(cx: &mut Rewriter, op: ExtractOp) -> Option<Folded> {
    let (source, result, position) = (op.source(cx), op.result(cx), op.position(cx));
    if position.is_empty() && source.ty(cx) == result.ty(cx) {
        return Some(Folded::Value(source));
    }
    if op.static_position(cx).contains(&POISON_INDEX) {
        return poison(cx);
    }
    // The rest would mistake a vector of one element that stands for a scalar.
    when(position.len() + shape_of(cx, result).len() == shape_of(cx, source).len())?;
    if let Some(constant) = uniform(cx, source, result) {
        return Some(constant);
    }
    // The folders that follow see the new position, as they would on the next visit.
    let made_static =
        with_constants(cx, source, &position).and_then(|new| read(cx, op, source, &new));
    let fixed = op.static_position(cx).to_vec();
    if fixed.contains(&POISON_INDEX) {
        return poison(cx);
    }
    let folded = match fixed.contains(&DYNAMIC) {
        true => through_broadcast(cx, op),
        false => fold_static(cx, op, &fixed),
    };
    folded.or(made_static)
}

fn fold_static(cx: &mut Rewriter, op: ExtractOp, position: &[i64]) -> Option<Folded> {
    let (source, result) = (op.source(cx), op.result(cx));
    if dense(cx, source).is_some() {
        return tabulated(cx, result, &|at| element_at(cx, source, &[position, at].concat()));
    }
    let before = source.defining_op(cx).filter(|&before| before != *op)?;
    if let Some(outer) = before.cast::<ExtractOp>(cx) {
        let lead = outer.static_position(cx).to_vec();
        when(!lead.contains(&DYNAMIC) && lead.len() < shape_of(cx, outer.source(cx)).len())?;
        read_fixed(cx, op, outer.source(cx), &[&lead, position].concat())
    } else if before.is::<InsertOp>(cx) || before.is::<TransposeOp>(cx) {
        through_insertions(cx, op, position)
    } else if let Some(shuffle) = before.cast::<ShuffleOp>(cx) {
        let (&[row], &[split]) = (position, shape_of(cx, shuffle.v1(cx))) else { return None };
        match shuffle.mask(cx)[row as usize] {
            row if row < split => read_fixed(cx, op, shuffle.v1(cx), &[row]),
            row => read_fixed(cx, op, shuffle.v2(cx), &[row - split]),
        }
    } else if let Some(slice) = before.cast::<ExtractStridedSliceOp>(cx) {
        let (whole, rank) = (slice.source(cx), position.len());
        when(shape_of(cx, whole)[rank..] == shape_of(cx, source)[rank..])?;
        let mut place = position.to_vec();
        place.iter_mut().zip(slice.offsets(cx)).for_each(|(index, offset)| *index += offset);
        read_fixed(cx, op, whole, &place)
    } else if before.is::<InsertStridedSliceOp>(cx) {
        through_slices(cx, op, position)
    } else if let Some(list) = before.cast::<FromElementsOp>(cx) {
        when(!result.ty(cx).is_vector(cx))?;
        Some(Folded::Value(list.elements(cx)[flat(shape_of(cx, source), position)?]))
    } else {
        through_broadcast(cx, op).or_else(|| through_shape_cast(cx, op, position))
    }
}

/// Follows a chain of insertions and transposes. Each dimension of the vector at hand is either
/// read at a position, or is a dimension of the result.
fn through_insertions(cx: &mut Rewriter, op: ExtractOp, position: &[i64]) -> Option<Folded> {
    let rank = shape_of(cx, op.result(cx)).len();
    let kept = Vec::from_iter((0..rank).map(Err));
    let mut place = Vec::from_iter(position.iter().copied().map(Ok).chain(kept.clone()));
    let mut source = op.source(cx);
    let mut links = 0..MOST_LINKS;
    while let Some(before) = source.defining_op(cx) {
        links.next()?;
        source = if let Some(transpose) = before.cast::<TransposeOp>(cx) {
            place = permuted(&place, &inverse(transpose.permutation(cx)));
            transpose.vector(cx)
        } else if let Some(insert) = before.cast::<InsertOp>(cx) {
            let written = insert.static_position(cx);
            let pairs = || written.iter().zip(&place);
            if pairs().all(|(&index, own)| *own == Ok(index)) {
                (source, place) = (insert.value_to_store(cx), place.split_off(written.len()));
                break;
            }
            when(pairs().any(|(&index, own)| index >= 0 && own.is_ok_and(|own| own != index)))?;
            insert.dest(cx)
        } else {
            break;
        };
    }
    when(place.ends_with(&kept))?;
    read_fixed(cx, op, source, &Vec::from_iter(place.into_iter().flatten()))
}

/// The source of a broadcast, or of a shape cast that only adds leading dimensions.
fn broadcast_source(cx: &Context, value: Value) -> Option<Value> {
    if let Some(broadcast) = producer::<BroadcastOp>(cx, value) {
        return Some(broadcast.source(cx));
    }
    let source = producer::<ShapeCastOp>(cx, value)?.source(cx);
    dims(cx, value).ends_with(&dims(cx, source)).then_some(source)
}

fn through_broadcast(cx: &mut Rewriter, op: ExtractOp) -> Option<Folded> {
    let source = broadcast_source(cx, op.source(cx))?;
    if source.ty(cx) == op.result(cx).ty(cx) {
        return Some(Folded::Value(source));
    }
    let (shape, position) = (dims(cx, source), op.position(cx));
    let lead = shape.strip_suffix(&dims(cx, op.result(cx))[..])?;
    let own = lead.iter().zip(&position[position.len() - lead.len()..]);
    let place = own.map(|(&dim, &index)| if dim == Dim::UNIT { Index::Static(0) } else { index });
    read(cx, op, source, &Vec::from_iter(place))
}

fn through_shape_cast(cx: &mut Rewriter, op: ExtractOp, position: &[i64]) -> Option<Folded> {
    let source = producer::<ShapeCastOp>(cx, op.source(cx))?.source(cx);
    let shape = dims(cx, source);
    let lead = shape.strip_suffix(&dims(cx, op.result(cx))[..])?;
    when(lead.iter().all(|dim| !dim.scalable))?;
    let number = flat(shape_of(cx, op.source(cx)), position)?;
    let place = unflat(&shape_of(cx, source)[..lead.len()], number as i64);
    read_fixed(cx, op, source, &place)
}

fn through_slices(cx: &mut Rewriter, op: ExtractOp, position: &[i64]) -> Option<Folded> {
    let (mut source, inner) = (op.source(cx), dims(cx, op.result(cx)));
    for _ in 0..MOST_LINKS {
        let slice = producer::<InsertStridedSliceOp>(cx, source)?;
        let (part, offsets) = (slice.value_to_store(cx), slice.offsets(cx));
        let lead = offsets.len() - shape_of(cx, part).len();
        when(lead <= position.len())?;
        let sizes = [&vec![1; lead], shape_of(cx, part)].concat();
        let within = Vec::from_iter(position.iter().zip(offsets).map(|(at, offset)| at - offset));
        if flat(&sizes, &within).is_some() {
            when(dims(cx, part).ends_with(&inner))?;
            return read_fixed(cx, op, part, &within[lead..]);
        }
        source = slice.dest(cx);
    }
    None
}

pub(super) fn of_broadcast(cx: &mut Rewriter, op: ExtractOp) -> Option<()> {
    let (source, result) = (broadcast_source(cx, op.source(cx))?, op.result(cx));
    when(result.ty(cx).is_vector(cx) && can_broadcast(&dims(cx, source), &dims(cx, result)))?;
    by_broadcast(cx, *op, source)
}

pub(super) fn all_of_shape_cast(cx: &mut Rewriter, op: ExtractOp) -> Option<()> {
    let source = producer::<ShapeCastOp>(cx, op.source(cx))?.source(cx);
    let mut lead = dims(cx, op.source(cx)).into_iter().take(op.static_position(cx).len());
    when(op.result(cx).ty(cx).is_vector(cx) && lead.all(|dim| dim == Dim::UNIT))?;
    by_shape_cast(cx, *op, source)
}

pub(super) fn of_elements(cx: &mut Rewriter, op: ExtractOp) -> Option<()> {
    let (list, ty) = (producer::<FromElementsOp>(cx, op.source(cx))?, op.result(cx).ty(cx));
    when(ty.is_vector(cx))?;
    let number = flat(shape_of(cx, op.source(cx)), op.static_position(cx))?;
    let part = list.elements(cx).chunks(ty.element_count(cx)? as usize).nth(number)?.to_vec();
    let new = FromElementsOp::builder(ty).elements(&part).build(cx).dest(cx);
    replace(cx, op, new)
}
