//! Recognising sums of products.

use odsgen_runtime::AffineMap;
use odsgen_runtime::prelude::*;

use super::structured::plain_loops;
use super::{IteratorType, LinalgOp};
use crate::dialects::shaped::require;

/// The loops of a contraction by their role, each list in increasing order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ContractionDimensions {
    /// Parallel loops of all three operands.
    pub batch: Vec<u32>,
    /// Parallel loops of the first input and the init only.
    pub m: Vec<u32>,
    /// Parallel loops of the second input and the init only.
    pub n: Vec<u32>,
    /// Reductions over both inputs.
    pub k: Vec<u32>,
}

/// The value that `value` comes from through ops of one operand and no effects, such as casts.
fn before_casts(cx: &Context, mut value: Value) -> Value {
    // An op of a graph region may use its own result, so the chain is followed backwards only.
    let mut user: Option<Op> = None;
    while let Some(op) = value.defining_op(cx)
        && let &[operand] = op.operands(cx)
        && op.own_effects(cx).is_some_and(|effects| effects.is_empty())
        && user.is_none_or(|user| {
            op.parent_block(cx) == user.parent_block(cx) && op.is_before(cx, user)
        })
    {
        (value, user) = (operand, Some(op));
    }
    value
}

/// The op of two operands and one result that defines `value`, and those operands without their
/// casts.
fn binary_op(cx: &Context, value: Value) -> Option<(Op, [Value; 2])> {
    let op = value.defining_op(cx).filter(|op| op.results(cx).len() == 1)?;
    Some((
        op,
        <[Value; 2]>::try_from(op.operands(cx)).ok()?.map(|operand| before_casts(cx, operand)),
    ))
}

impl LinalgOp {
    /// Sorts the loops by the operands that they index, if the op has two inputs and one init.
    pub fn contraction_dimensions(self, cx: &Context) -> Option<ContractionDimensions> {
        let (maps, iterators) = (self.indexing_maps(cx), self.iterator_types(cx));
        let maps =
            <&[AffineMap; 3]>::try_from(&maps[..]).ok().filter(|_| self.inits(cx).len() == 1)?;
        let mut found = ContractionDimensions::default();
        for (position, &kind) in (0..).zip(&iterators) {
            let role = match (
                kind,
                maps.each_ref().map(|map| plain_loops(map, &iterators, kind).contains(&position)),
            ) {
                (IteratorType::Parallel, [true, true, true]) => &mut found.batch,
                (IteratorType::Parallel, [true, false, true]) => &mut found.m,
                (IteratorType::Parallel, [false, true, true]) => &mut found.n,
                (IteratorType::Reduction, [true, true, _]) => &mut found.k,
                _ => continue,
            };
            role.push(position);
        }
        Some(found)
    }

    /// Checks that, casts aside, the body yields
    /// `reduce(init, combine(first input, second input))`, where `accepts(combine, reduce)` holds
    /// for the two ops. The error says what differs.
    pub fn check_contraction_body(
        self,
        cx: &Context,
        accepts: impl Fn(Op, Op) -> bool,
    ) -> Result<(), &'static str> {
        let &[lhs, rhs, init] = self.body(cx).arguments(cx) else {
            return Err("expected block with 3 arguments");
        };
        let &[yielded] = self.yielded(cx) else { return Err("expected terminator with 1 operand") };
        let (reduce, terms) =
            binary_op(cx, before_casts(cx, yielded)).ok_or("expected reduction op to be binary")?;
        if !terms.contains(&init) {
            return Err(
                "expected reduction to take block argument #2 as one of the operands (modulo unary \
                 casts)",
            );
        }
        let contributed = terms[usize::from(terms[0].defining_op(cx).is_none())];
        let (combine, factors) =
            binary_op(cx, contributed).ok_or("expected elementwise op to be binary")?;
        if !accepts(combine, reduce) {
            return Err("expected reduction/elementwise op kind not satisfied");
        }
        let takes_inputs = factors == [lhs, rhs] || factors == [rhs, lhs];
        takes_inputs
            .then_some(())
            .ok_or("expected elementwise op to apply to block arguments (modulo unary casts)")
    }
}

const PRODUCTS_AND_SUMS: [(&str, &str); 4] = [
    ("arith.mulf", "arith.addf"),
    ("arith.muli", "arith.addi"),
    ("arith.andi", "arith.ori"),
    ("complex.mul", "complex.add"),
];

pub(super) fn verify(cx: &Context, op: LinalgOp, maps: &[AffineMap]) -> Verified {
    require!(
        cx,
        op,
        op.inputs(cx).len() == 2 && op.inits(cx).len() == 1,
        "expected op with 2 inputs and 1 output"
    );
    require!(
        cx,
        op,
        op.iterator_types(cx).contains(&IteratorType::Reduction),
        "expected at least 1 reduction"
    );
    let are_plain = maps.iter().all(|map| map.is_projected_permutation(false));
    require!(cx, op, are_plain, "expected indexing maps to be projected permutations");
    let is_pair =
        |product: Op, sum: Op| PRODUCTS_AND_SUMS.contains(&(product.name(cx), sum.name(cx)));
    require!(
        cx,
        op,
        op.check_contraction_body(cx, is_pair).is_ok(),
        "expected add/mul op in the body"
    );
    Ok(())
}
