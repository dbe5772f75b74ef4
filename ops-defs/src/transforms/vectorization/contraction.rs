//! A named contraction as one `vector.contract`, and the sums of products that bodies compute.

use odsgen_runtime::prelude::*;

use super::space::{Space, loops_of};
use super::whole::{self, Guard};
use super::{VectorizeOptions, require};
use crate::dialects::arith::{AndIOp, ExtFOp, ExtSIOp, MulFOp, MulIOp};
use crate::dialects::linalg::LinalgOp;
use crate::dialects::vector::{CombiningKind, build};
use crate::interfaces::Refused;

/// The ops of one operand that the element of an input goes through, in order.
#[derive(Default)]
pub(super) struct Casts(Vec<Op>);

impl Casts {
    /// Those that lead from `argument` to `value`, if nothing else does.
    fn between(cx: &Context, argument: Value, mut value: Value) -> Option<Self> {
        let mut casts = Vec::new();
        while value != argument {
            let is_in_body = |op: &Op| op.parent_block(cx) == argument.parent_block(cx);
            let cast = value.defining_op(cx).filter(is_in_body)?;
            let is_plain = cast.has_trait(cx, Trait::Vectorizable)
                && cast.is_effect_free(cx)
                && cast.is_speculatable(cx);
            let (&[operand], &[_], true) = (cast.operands(cx), cast.results(cx), is_plain) else {
                return None;
            };
            casts.insert(0, cast);
            value = operand;
        }
        Some(Self(casts))
    }

    /// Does the same to a scalar or a vector.
    pub fn apply(&self, cx: &mut Rewriter, value: Value) -> Value {
        self.0.iter().fold(value, |value, &cast| {
            let ty = value.ty(cx).with_element_type(cx, cast.results(cx)[0].ty(cx));
            cx.clone_with(cast, &[value], &[ty]).results(cx)[0]
        })
    }

    /// Whether a `vector.contract` does this by itself to an operand that is too narrow.
    fn is_implied(&self, cx: &Context) -> bool {
        self.0.iter().all(|cast| cast.is::<ExtSIOp>(cx) || cast.is::<ExtFOp>(cx))
    }
}

/// A body of two inputs that computes `out = out kind casts(first) * casts(second)`, or the same
/// without the second factor.
pub(super) struct Sum {
    pub kind: CombiningKind,
    pub first: Casts,
    pub second: Option<Casts>,
}

impl Sum {
    pub fn of(cx: &Context, op: LinalgOp) -> Option<Self> {
        let &[first, second, held] = op.body(cx).arguments(cx) else { return None };
        let combiner = op.combiner(cx, 0).filter(|_| op.inits(cx).len() == 1)?;
        let kind = CombiningKind::of(cx, combiner)?;
        let term = *combiner.operands(cx).iter().find(|&&operand| operand != held)?;
        op.body(cx).ops(cx).all(|step| step.is_effect_free(cx)).then_some(())?;
        if let Some(first) = Casts::between(cx, first, term) {
            return Some(Self { kind, first, second: None });
        }
        let product = term.defining_op(cx)?;
        let is_product = match kind {
            CombiningKind::Add => product.is::<MulFOp>(cx) || product.is::<MulIOp>(cx),
            CombiningKind::Or => product.is::<AndIOp>(cx) && term.ty(cx).is_bool(cx),
            _ => false,
        };
        let (&[lhs, rhs], true) = (product.operands(cx), is_product) else { return None };
        [(lhs, rhs), (rhs, lhs)].into_iter().find_map(|(lhs, rhs)| {
            let (first, second) =
                (Casts::between(cx, first, lhs)?, Casts::between(cx, second, rhs)?);
            Some(Self { kind, first, second: Some(second) })
        })
    }
}

pub(super) fn vectorize(
    cx: &mut Rewriter,
    op: LinalgOp,
    options: &VectorizeOptions,
) -> Result<Vec<Value>, Refused> {
    let Some(Sum { kind, first, second: Some(second) }) = Sum::of(cx, op) else {
        return Err(Refused::op(cx, op, "has a body that is no sum of products"));
    };
    let maps = op.indexing_maps(cx);
    let is_read = |position| maps[..2].iter().any(|map| loops_of(map).contains(&position));
    let is_plain =
        maps.iter().all(|map| map.is_projected_permutation(false) && !map.results.is_empty())
            || (maps[2].results.is_empty() && maps[..2].iter().all(|map| map.is_permutation()));
    let repeats = !is_plain || !(0..op.loop_count(cx)).all(is_read);
    require!(cx, op, !repeats, "repeats its inputs along a loop, which no `vector.contract` does");

    let mut space = Space::of(cx, op, options)?;
    let [mut lhs, mut rhs, mut held] = [0, 1, 2].map(|position| {
        let (operand, lanes) =
            (op.operands(cx)[position], space.lanes_of(&loops_of(&maps[position])));
        let zero = whole::zero_for(cx, operand);
        whole::read(cx, operand, &lanes, zero, Guard::Mask)
    });
    let are_alike = lhs.ty(cx).element_type(cx) == rhs.ty(cx).element_type(cx);
    if !(are_alike && first.is_implied(cx) && second.is_implied(cx)) {
        (lhs, rhs) = (first.apply(cx, lhs), second.apply(cx, rhs));
    }
    let is_scalar = maps[2].results.is_empty();
    if is_scalar {
        held = build::extract(cx, held, &[0; 0][..]);
    }
    let mut sums = space.masked(cx, |cx| *build::contract(cx, kind, [lhs, rhs, held], &maps));
    if is_scalar {
        sums = build::broadcast(cx, sums, &[]);
    }
    Ok(whole::write(cx, sums, op.inits(cx)[0], Guard::Mask))
}
