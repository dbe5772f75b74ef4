//! Ops that only move elements: those that change nothing go, and chains of them become shorter.

use odsgen_runtime::prelude::*;

use crate::dialects::linalg::{BroadcastOp, CopyOp, LinalgOp, TransposeOp};
use crate::dialects::shaped::regroup::select;
use crate::dialects::shaped::simplify::{producer, when};
use crate::dialects::shaped::{element_of, may_have_one_shape};
use crate::dialects::shapes;
use crate::dialects::tensor::EmptyOp;
use crate::dialects::tensor::canonical::casts::replace_cast;

/// An op whose body only yields arguments, all at the same position, gives those operands.
pub(super) fn erase_identity<T: Into<Op>>(cx: &mut Rewriter, op: T) -> Option<()> {
    let op = op.into().cast::<LinalgOp>(cx)?;
    let (body, operands) = (op.body(cx), op.operands(cx));
    when(body.first_op(cx) == body.last_op(cx))?;
    let maps = op.indexing_maps(cx);
    when(maps.iter().all(|map| *map == maps[0] && map.is_permutation()))?;
    let operand_of = |yielded: &Value| {
        let position = body.arguments(cx).iter().position(|argument| argument == yielded)?;
        Some(operands[position])
    };
    let given = op.yielded(cx).iter().map(operand_of).collect::<Option<Vec<_>>>()?;
    if op.has_pure_buffer_semantics(cx) {
        let copies_itself = matches!(operands, [from, to] if from == to) && op.inits(cx).len() == 1;
        return copies_itself.then(|| cx.erase_op(op));
    }
    let can_stand_for = |(value, result): (&Value, &Value)| {
        let (from, to) = (value.ty(cx), result.ty(cx));
        from.is_tensor(cx)
            && from.encoding(cx) == to.encoding(cx)
            && may_have_one_shape(cx, from, to)
    };
    when(op.has_pure_tensor_semantics(cx) && given.iter().zip(op.results(cx)).all(can_stand_for))?;
    replace_cast(cx, op, &given)
}

pub(super) fn erase_self_copy(cx: &mut Rewriter, op: CopyOp) -> Option<()> {
    when(op.inputs(cx) == op.outputs(cx))?;
    let tensors = op.inputs(cx)[..op.results(cx).len()].to_vec();
    cx.replace_op_with(op, &tensors);
    Some(())
}

pub(super) fn merge_transposes(cx: &mut Rewriter, op: TransposeOp) -> Option<()> {
    let inner = producer::<TransposeOp>(cx, op.input(cx))?;
    let order = select(inner.permutation(cx), op.permutation(cx));
    let both = TransposeOp::create(cx, inner.input(cx), op.init(cx), &order);
    cx.replace_op(op, both);
    Some(())
}

/// The dimensions of the result of `op` that are those of its input.
fn carried(cx: &Context, op: BroadcastOp) -> Vec<i64> {
    let rank = op.init(cx).ty(cx).rank(cx).unwrap_or(0) as i64;
    (0..rank).filter(|at| !op.dimensions(cx).contains(at)).collect()
}

pub(super) fn merge_broadcasts(cx: &mut Rewriter, op: BroadcastOp) -> Option<()> {
    let inner = producer::<BroadcastOp>(cx, op.input(cx))?;
    let mut added = select(&carried(cx, op), inner.dimensions(cx));
    added.extend(op.dimensions(cx));
    added.sort_unstable();
    let both = BroadcastOp::create(cx, inner.input(cx), op.init(cx), &added);
    cx.replace_op(op, both);
    Some(())
}

/// Transposes the smaller tensor.
pub(super) fn transpose_before_broadcast(cx: &mut Rewriter, op: TransposeOp) -> Option<()> {
    let broadcast = producer::<BroadcastOp>(cx, op.input(cx))?;
    when(op.input(cx).has_one_use(cx))?;
    let place = |list: &[i64], at: &i64| Some(list.iter().position(|own| own == at)? as i64);
    let (order, carried) = (op.permutation(cx), carried(cx, broadcast));
    let inner_order: Vec<_> = order.iter().filter_map(|at| place(&carried, at)).collect();
    let added: Vec<_> = broadcast.dimensions(cx).iter().filter_map(|at| place(order, at)).collect();

    let input = broadcast.input(cx);
    let sizes = select(&shapes::sizes(cx, input), &inner_order);
    let empty = EmptyOp::create(cx, sizes, element_of(cx, input)).result(cx);
    let transposed = TransposeOp::create(cx, input, empty, &inner_order).results(cx)[0];
    let new = BroadcastOp::create(cx, transposed, op.init(cx), &added);
    cx.replace_op(op, new);
    Some(())
}
