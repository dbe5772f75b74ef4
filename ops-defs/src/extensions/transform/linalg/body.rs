//! Matching what a structured op computes.

use std::collections::HashSet;

use odsgen_runtime::prelude::*;

use super::MatchStructuredBodyOp;
use crate::dialects::linalg::{IteratorType, LinalgOp};

/// The arguments of the body for the inputs, and those for the inits.
fn arguments(cx: &Context, op: LinalgOp) -> (&[Value], &[Value]) {
    let all = op.body(cx).arguments(cx);
    all.split_at(op.inputs(cx).len().min(all.len()))
}

/// Whether the body of `op` computes `value` from any of `sources`.
fn depends_on(cx: &Context, op: LinalgOp, value: Value, sources: &[Value]) -> bool {
    let (mut pending, mut seen) = (vec![value], HashSet::new());
    while let Some(value) = pending.pop() {
        if sources.contains(&value) {
            return true;
        }
        if let Some(producer) = value
            .defining_op(cx)
            .filter(|&producer| op.contains(cx, producer) && seen.insert(producer))
        {
            pending.extend(producer.operands(cx));
        }
    }
    false
}

/// The op that alone takes the init at `position`, combines it with what depends on no init, and
/// yields it there.
fn combiner(cx: &Context, op: LinalgOp, position: i64) -> Option<Op> {
    let (position, (_, carried)) = (usize::try_from(position).ok()?, arguments(cx, op));
    let init = *carried.get(position).filter(|init| init.has_one_use(cx))?;
    let combiner = init.users(cx).next()?;
    let (&[lhs, rhs], &[result]) = (combiner.operands(cx), combiner.results(cx)) else {
        return None;
    };
    let reduces = combiner.is_effect_free(cx)
        && result.has_one_use(cx)
        && op.yielded(cx).get(position) == Some(&result)
        && !depends_on(cx, op, if lhs == init { rhs } else { lhs }, carried);
    reduces.then_some(combiner)
}

/// Ops that are not elementwise themselves, but that a body may hold and still be so.
const SCALAR_SOURCES: &[&str] = &[
    "affine.apply",
    "arith.constant",
    "func.constant",
    "linalg.index",
    "linalg.yield",
    "tensor.extract",
];

fn is_elementwise(cx: &Context, op: LinalgOp) -> bool {
    let is_scalar = |ty: Type| ty.is_integer(cx) || ty.is_index(cx) || ty.is_float(cx);
    let works_on_scalars = |nested: Op| {
        (SCALAR_SOURCES.contains(&nested.name(cx))
            || nested.might_have_trait(cx, Trait::Elementwise))
            && nested.results(cx).iter().all(|result| is_scalar(result.ty(cx)))
    };
    let maps = op.indexing_maps(cx);
    !op.iterator_types(cx).contains(&IteratorType::Reduction)
        && maps.iter().all(|map| map.is_projected_permutation(true))
        && maps.iter().skip(op.inputs(cx).len()).all(|map| map.is_permutation())
        && op.body(cx).ops(cx).all(works_on_scalars)
}

impl MatchOp for MatchStructuredBodyOp {
    type Target = LinalgOp;

    fn match_op(self, cx: &mut Reader, target: LinalgOp) -> Outcome {
        let (matches, mismatch) = if let Some(position) = self.reduction_position(cx) {
            (combiner(cx, target, position).is_some(), "could not match reduction")
        } else if self.passthrough(cx) {
            (target.yielded(cx) == arguments(cx, target).0, "not a passthrough")
        } else if self.elementwise(cx) {
            (is_elementwise(cx, target), "not elementwise")
        } else if let Some(names) = self.contraction(cx) {
            let checked = target.check_contraction_body(cx, |combine, reduce| {
                names == [combine.name(cx), reduce.name(cx)]
            });
            return checked.map_err(|reason| cx.silenceable(format_args!("contraction: {reason}")));
        } else {
            return Err(cx.definite("unknown body condition"));
        };
        if matches { Ok(()) } else { Err(cx.silenceable(mismatch)) }
    }
}
