//! The ops that list elements one by one: `to_elements`, `from_elements` and `shuffle`.

use super::*;

/// Creates a `vector.to_elements`, and gives its results.
pub(super) fn list(cx: &mut Rewriter, vector: Value) -> Option<Vec<Value>> {
    let types = vec![vector.ty(cx).element_type(cx)?; listable(cx, vector)?];
    Some(ToElementsOp::builder(vector).elements_types(&types).build(cx).elements(cx).to_vec())
}

pub(super) fn fold_to(cx: &mut Rewriter, op: ToElementsOp) -> Option<Folded> {
    let all = match producer::<FromElementsOp>(cx, op.source(cx)) {
        Some(list) => list.elements(cx).to_vec(),
        None => vec![repeated_scalar(cx, op.source(cx))?; op.elements(cx).len()],
    };
    when(all.iter().all(|element| element.defining_op(cx) != Some(*op)))?;
    Some(Folded::Results(all.into_iter().map(FoldResult::Value).collect()))
}

pub(super) fn of_broadcast(cx: &mut Rewriter, op: ToElementsOp) -> Option<()> {
    let (wide, small) = (op.source(cx), producer::<BroadcastOp>(cx, op.source(cx))?.source(cx));
    when(small != wide && !is_scalable(cx, wide))?;
    let (own, shape) = (list(cx, small)?, shape_of(cx, small));
    let element = |at: Vec<i64>| {
        let tail = at[at.len() - shape.len()..].iter().zip(shape);
        Some(own[flat(shape, &Vec::from_iter(tail.map(|(index, size)| index % size)))?])
    };
    let all: Option<Vec<_>> = places(shape_of(cx, wide)).map(element).collect();
    cx.replace_op_with(op, &all?);
    Some(())
}

pub(super) fn fold_from(cx: &mut Rewriter, op: FromElementsOp) -> Option<Folded> {
    let (all, ty) = (op.elements(cx), op.dest(cx).ty(cx));
    if let Some(list) = producer::<ToElementsOp>(cx, all[0]) {
        let is_undone = list.elements(cx) == all && list.source(cx).ty(cx) == ty;
        return is_undone.then_some(Folded::Value(list.source(cx)));
    }
    let numbers: Option<Vec<_>> = all.iter().map(|&element| element_at(cx, element, &[])).collect();
    cx.dense_attr(ty, &numbers?).map(Folded::Attr)
}

pub(super) fn all_the_same(cx: &mut Rewriter, op: FromElementsOp) -> Option<()> {
    let first = op.elements(cx)[0];
    when(op.elements(cx).iter().all(|&element| element == first))?;
    by_broadcast(cx, *op, first)
}

/// The elements of one part of another vector, in their order, are that part.
pub(super) fn all_of_one_part(cx: &mut Rewriter, op: FromElementsOp) -> Option<()> {
    let all = op.elements(cx);
    let first = producer::<ExtractOp>(cx, all[0])?;
    let (source, start) = (first.source(cx), first.static_position(cx).to_vec());
    let shape = shape_of(cx, source);
    when(all.len() > 1 && !is_scalable(cx, source))?;
    let holds_all = |&lead: &usize| count(&dims(cx, source)[lead..]) == Some(all.len() as i64);
    let (lead, number) = ((0..shape.len()).rfind(holds_all)?, flat(shape, &start)?);
    when(number % all.len() == 0)?;
    for (distance, &element) in all.iter().enumerate() {
        let own = producer::<ExtractOp>(cx, element).filter(|own| own.source(cx) == source)?;
        when(flat(shape, own.static_position(cx))? == number + distance)?;
    }
    let part = if lead == 0 { source } else { build::extract(cx, source, &start[..lead]) };
    by_shape_cast(cx, *op, part)
}

pub(super) fn transpose(cx: &mut Rewriter, op: TransposeOp) -> Option<()> {
    let (source, result, order) = (op.vector(cx), op.result(cx), inverse(op.permutation(cx)));
    let old = producer::<FromElementsOp>(cx, source)?.elements(cx);
    let element = |at: Vec<i64>| Some(old[flat(shape_of(cx, source), &permuted(&at, &order))?]);
    let all: Option<Vec<_>> = places(shape_of(cx, result)).map(element).collect();
    let new = FromElementsOp::builder(result.ty(cx)).elements(&all?).build(cx).dest(cx);
    replace(cx, op, new)
}

pub(super) fn fold_shuffle(cx: &mut Rewriter, op: ShuffleOp) -> Option<Folded> {
    let (first, second, rows) = (op.v1(cx), op.v2(cx), op.mask(cx));
    let (split, rest) = (*shape_of(cx, first).first()?, shape_of(cx, second)[0]);
    for (whole, range) in [(first, 0..split), (second, split..split.saturating_add(rest))] {
        if rows.iter().copied().eq(range) {
            return Some(Folded::Value(whole));
        }
    }
    first.constant(cx).and(second.constant(cx))?;
    let Some(known) = [first, second].into_iter().find(|&own| poison_of(cx, own).is_none()) else {
        return extract::poison(cx);
    };
    when(shape_of(cx, first).len() == 1)?;
    // Any number may stand for poison.
    tabulated(cx, op.vector(cx), &|at| {
        let row = rows[at[0] as usize];
        let (source, row) = if row < split { (first, row) } else { (second, row - split) };
        match row == POISON_INDEX || poison_of(cx, source).is_some() {
            true => element_at(cx, known, &[0]),
            false => element_at(cx, source, &[row]),
        }
    })
}

pub(super) fn shuffle_of_splats(cx: &mut Rewriter, op: ShuffleOp) -> Option<()> {
    let scalar = repeated_scalar(cx, op.v1(cx))?;
    when(repeated_scalar(cx, op.v2(cx))? == scalar)?;
    by_broadcast(cx, *op, scalar)
}

pub(super) fn shuffle_in_turn(cx: &mut Rewriter, op: ShuffleOp) -> Option<()> {
    let (first, second, ty) = (op.v1(cx), op.v2(cx), op.vector(cx).ty(cx));
    when(first.ty(cx) == second.ty(cx) && ty.rank(cx) == Some(1))?;
    let length = first.ty(cx).element_count(cx)?;
    when(op.mask(cx).iter().copied().eq((0..length).flat_map(|row| [row, row + length])))?;
    let new = InterleaveOp::builder(ty, first, second).build(cx).result(cx);
    replace(cx, op, new)
}

pub(super) fn shuffle_of_0d(cx: &mut Rewriter, op: ShuffleOp) -> Option<()> {
    let (&[row], []) = (op.mask(cx), shape_of(cx, op.v1(cx))) else { return None };
    by_broadcast(cx, *op, if row == 0 { op.v1(cx) } else { op.v2(cx) })
}
