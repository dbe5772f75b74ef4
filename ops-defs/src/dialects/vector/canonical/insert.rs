//! `vector.insert`.

use odsgen_runtime::Index;

use super::*;

/// A longer constant is only folded into where that cannot leave many copies of it.
pub(super) const SMALL_CONSTANT: usize = 256;

pub(super) fn fold(cx: &mut Rewriter, op: InsertOp) -> Option<Folded> {
    let (part, dest) = (op.value_to_store(cx), op.dest(cx));
    if op.static_position(cx).is_empty() && part.ty(cx) == dest.ty(cx) {
        return Some(Folded::Value(part));
    }
    let made_static = extract::with_constants(cx, dest, &op.position(cx)).map(|position| {
        let (fixed, dynamic) = Index::split(&position);
        cx.set_operands(op, &[&[part, dest], &dynamic[..]].concat());
        op.set_static_position(cx, &fixed);
        Folded::InPlace
    });
    let earlier = producer::<InsertOp>(cx, dest).filter(|earlier| earlier.dest(cx) != dest);
    if let Some(earlier) = earlier.filter(|earlier| earlier.position(cx) == op.position(cx)) {
        op.set_dest(cx, earlier.dest(cx));
        return Some(Folded::InPlace);
    }
    if op.static_position(cx).contains(&POISON_INDEX) {
        return extract::poison(cx);
    }
    into_constant(cx, op).or(made_static)
}

fn into_constant(cx: &Context, op: InsertOp) -> Option<Folded> {
    let (part, dest) = (op.value_to_store(cx), op.dest(cx));
    when(op.dynamic_position(cx).is_empty() && part.constant(cx).is_some())?;
    when(listable(cx, dest)? <= SMALL_CONSTANT || op.result(cx).has_one_use(cx))?;
    let mut offsets = op.static_position(cx).to_vec();
    offsets.resize(shape_of(cx, dest).len(), 0);
    overlaid(cx, part, dest, &offsets)
}

pub(super) fn everything(cx: &mut Rewriter, op: InsertOp) -> Option<()> {
    let part = op.value_to_store(cx);
    let mut lead = dims(cx, op.dest(cx)).into_iter().take(op.static_position(cx).len());
    when(part.ty(cx).is_vector(cx) && lead.all(|dim| dim == Dim::UNIT))?;
    by_broadcast(cx, *op, part)
}

pub(super) fn splat_into_splat(cx: &mut Rewriter, op: InsertOp) -> Option<()> {
    let scalar = repeated_scalar(cx, op.value_to_store(cx))?;
    when(repeated_scalar(cx, op.dest(cx))? == scalar)?;
    by_broadcast(cx, *op, scalar)
}

/// The last of a chain of insertions that leaves nothing of the first vector is a list of elements.
pub(super) fn complete_chain(cx: &mut Rewriter, op: InsertOp) -> Option<()> {
    let result = op.result(cx);
    let goes_on = |user: Op| user.cast::<InsertOp>(cx).is_some_and(|next| next.dest(cx) == result);
    when(!result.users(cx).any(goes_on) && !op.parent_region(cx)?.is_graph(cx))?;
    let length = listable(cx, result)?;
    let (mut is_set, mut missing, mut parts) = (vec![false; length], length, Vec::new());
    for link in std::iter::successors(Some(op), |link| producer(cx, link.dest(cx))) {
        when(
            link.dynamic_position(cx).is_empty() && (link == op || link.result(cx).has_one_use(cx)),
        )?;
        if missing > 0 {
            let part = link.value_to_store(cx);
            let size = listable(cx, part)?;
            let first = flat(shape_of(cx, result), link.static_position(cx))? * size;
            missing -= is_set[first..first + size].iter().filter(|&&is_set| !is_set).count();
            is_set[first..first + size].fill(true);
            parts.push((first, part));
        }
    }
    when(missing == 0)?;
    let mut all = vec![result; length];
    for (first, part) in parts.into_iter().rev() {
        let own = if part.ty(cx).is_vector(cx) { elements::list(cx, part)? } else { vec![part] };
        all[first..first + own.len()].copy_from_slice(&own);
    }
    let new = FromElementsOp::builder(result.ty(cx)).elements(&all).build(cx).dest(cx);
    replace(cx, op, new)
}
