//! Finds contractions, and lets them take in the ops that prepare their operands.
//!
//! ```text
//! %a3 = broadcast %a
//! %b3 = transpose (broadcast %b)          =>      contract %a, %b, %c
//! multi_reduction <add> (%a3 * %b3), %c
//! ```

use super::*;
use crate::dialects::arith::{ExtFOp, ExtSIOp};

/// Adds the patterns that turn a sum of products into a `vector.contract`, and fold broadcasts and
/// transposes into its maps.
pub fn populate_reduction_to_contract(patterns: &mut Patterns) {
    add_patterns!(patterns, {
        "MultiReduceToContract" => sum_of_products,
        "CombineContractBroadcastMask" => take_broadcasts,
        "CombineContractABTranspose" => take_transposes,
        "CombineContractResultTranspose" => take_result_transpose,
    });
}

/// Adds the pattern that lets a contraction widen its own operands, where both come from an
/// `arith.extf` or an `arith.extsi`.
pub fn populate_fold_arith_extension(patterns: &mut Patterns) {
    add_patterns!(patterns, { "FoldArithExtIntoContractionOp" => take_extensions });
}

fn sum_of_products(cx: &mut Rewriter, op: MultiDimReductionOp) -> Option<()> {
    let (product, reduced) = (op.source(cx).defining_op(cx)?, op.reduction_dims(cx));
    when(op.kind(cx) == CombiningKind::Add && !reduced.is_empty())?;
    when(CombiningKind::of(cx, product)? == CombiningKind::Mul)?;
    let all = Vec::from_iter(0..shape_of(cx, op.source(cx)).len() as i64);
    let kept = all.iter().copied().filter(|at| !reduced.contains(at)).collect();
    let operands = [product.operands(cx)[0], product.operands(cx)[1], op.acc(cx)];
    let new = contract(cx, CombiningKind::Add, operands, (all.len(), &[all.clone(), all, kept]));
    cx.replace_op(op, new);
    Some(())
}

pub(super) fn operands_of(cx: &Context, op: ContractionOp) -> [Value; 3] {
    [op.lhs(cx), op.rhs(cx), op.acc(cx)]
}

fn take_broadcasts(cx: &mut Rewriter, op: ContractionOp) -> Option<()> {
    let (mut operands, mut loops) = (operands_of(cx, op), op.loops_of_operands(cx));
    let (mut sizes, kept) = (op.loop_dims(cx), loops[2].clone());
    for (operand, own) in operands.iter_mut().zip(&mut loops).take(2) {
        let Some(source) = producer::<BroadcastOp>(cx, *operand).map(|wide| wide.source(cx)) else {
            continue;
        };
        let (small, wide) = (dims(cx, source), dims(cx, *operand));
        let lead = wide.len() - small.len();
        // Along a reduced loop, each copy would have added to the result.
        let is_free = |at: &i64| kept.contains(at) || sizes[*at as usize] == Dim::UNIT;
        if lead > 0
            && !small.is_empty()
            && wide.ends_with(&small)
            && own[..lead].iter().all(is_free)
        {
            *operand = source;
            own.drain(..lead);
        }
    }
    when(operands != operands_of(cx, op))?;
    for at in (0..sizes.len() as i64).rev() {
        if !loops[0].contains(&at) && !loops[1].contains(&at) {
            when(!kept.contains(&at))?;
            sizes.remove(at as usize);
            loops = without_loop(&loops, at);
        }
    }
    when(is_well_formed(&loops))?;
    let (root, mask) = unmask(cx, *op)?;
    let mask = mask.map(|mask| match dims(cx, mask) == sizes {
        true => mask,
        false => build::shape_cast(cx, mask, &sizes),
    });
    let new = contract(cx, op.kind(cx), operands, (sizes.len(), &loops));
    let result = under(cx, new, mask);
    replace(cx, root, result)
}

/// Whether operands with these loops make a contraction that verifies.
pub(super) fn is_well_formed([lhs, rhs, acc]: &[Vec<i64>; 3]) -> bool {
    let shared = lhs.iter().filter(|at| rhs.contains(at) && !acc.contains(at)).count();
    shared > 0 && acc.is_empty() == (lhs.len() == shared && rhs.len() == shared)
}

fn take_transposes(cx: &mut Rewriter, op: ContractionOp) -> Option<()> {
    let (mut operands, mut loops) = (operands_of(cx, op), op.loops_of_operands(cx));
    for (operand, own) in operands.iter_mut().zip(&mut loops).take(2) {
        if let Some(transpose) = producer::<TransposeOp>(cx, *operand) {
            *own = permuted(own, &inverse(transpose.permutation(cx)));
            *operand = transpose.vector(cx);
        }
    }
    when(operands != operands_of(cx, op))?;
    let new = contract(cx, op.kind(cx), operands, (op.loop_dims(cx).len(), &loops));
    cx.replace_op(op, new);
    Some(())
}

/// A transpose of the result undoes one of the accumulator.
fn take_result_transpose(cx: &mut Rewriter, after: TransposeOp) -> Option<()> {
    let op = producer::<ContractionOp>(cx, after.vector(cx))?;
    let before = producer::<TransposeOp>(cx, op.acc(cx))?;
    when(
        op.result(cx).has_one_use(cx) && inverse(before.permutation(cx)) == after.permutation(cx),
    )?;
    let mut loops = op.loops_of_operands(cx);
    loops[2] = permuted(&loops[2], after.permutation(cx));
    let operands = [op.lhs(cx), op.rhs(cx), before.vector(cx)];
    let new = contract(cx, op.kind(cx), operands, (op.loop_dims(cx).len(), &loops));
    cx.replace_op(after, new);
    Some(())
}

fn take_extensions(cx: &mut Rewriter, op: ContractionOp) -> Option<()> {
    let narrow = |wide: Value| {
        let cast = wide.defining_op(cx)?;
        (cast.is::<ExtFOp>(cx) || cast.is::<ExtSIOp>(cx)).then(|| cast.operands(cx)[0])
    };
    let (lhs, rhs) = (narrow(op.lhs(cx))?, narrow(op.rhs(cx))?);
    when(element_of(cx, lhs) == element_of(cx, rhs))?;
    cx.set_operands(op, &[lhs, rhs, op.acc(cx)]);
    Some(())
}
