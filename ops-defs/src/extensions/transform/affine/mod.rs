//! Simplification of affine ops.

use odsgen_runtime::prelude::*;

use crate::transforms::{Assumptions, Extreme, drop_losing_results};

odsgen_runtime::include_ops!("affine_transforms");

impl Verify for SimplifyBoundedAffineOpsOp {
    fn verify(self, cx: &Context) -> Verified {
        let values = self.bounded_values(cx).len();
        for (side, found) in
            [("lower", self.lower_bounds(cx).len()), ("upper", self.upper_bounds(cx).len())]
        {
            ensure!(
                cx,
                self,
                found == values,
                "incorrect number of {side} bounds, expected {values} but found {found}"
            );
        }
        Ok(())
    }
}

fn extremes(cx: &Reader, handle: Value) -> Outcome<Vec<Extreme>> {
    let cast = |op: Op| {
        op.cast(cx).ok_or_else(|| {
            let failure = cx.definite("target must be affine.min or affine.max");
            failure.note(op.location(cx), "target op")
        })
    };
    cx.ops(handle).into_iter().map(cast).collect()
}

/// Applies `simplify` and canonicalization to the targets, and to what becomes of them.
fn settle(
    cx: &mut Rewriter,
    targets: Vec<Extreme>,
    simplify: impl Fn(&mut Rewriter, Extreme) -> bool + 'static,
) -> Outcome {
    let mut patterns = Patterns::new();
    patterns.add_named("SimplifyAffineMinMax", simplify).add_canonicalization();
    let targets: Vec<_> = targets.into_iter().map(Op::from).collect();
    cx.converge_ops(&targets, &patterns).map(drop).map_err(|cause| {
        cx.definite("affine.min/max simplification did not converge").help(cx.here(), cause)
    })
}

impl Apply for SimplifyBoundedAffineOpsOp {
    fn apply(self, cx: &mut Rewriter) -> Outcome {
        let (mut known, mut bounded) = (Assumptions::new(), Vec::new());
        for (at, &handle) in self.bounded_values(cx).iter().enumerate() {
            for op in cx.ops(handle) {
                if !matches!(op.results(cx), [only] if only.ty(cx).is_index(cx)) {
                    let failure = cx.definite(
                        "expected bounded value handle to point to one or multiple single-result \
                         index-typed ops",
                    );
                    return Err(failure.note(op.location(cx), "multiple/non-index result"));
                }
                let value = known.index(cx, op);
                known.at_most(self.lower_bounds(cx)[at], value.clone());
                known.at_most(value + 1, self.upper_bounds(cx)[at]);
                bounded.push(op);
            }
        }
        let targets = extremes(cx, self.target(cx))?;
        if let Some(op) = bounded.iter().find(|&&op| targets.iter().any(|&own| op == own.into())) {
            let failure = cx.definite("target op result must not be constrained");
            return Err(failure.note(op.location(cx), "target/constrained op"));
        }
        settle(cx, targets, move |cx, op| known.simplify(cx, op))
    }
}

impl Apply for SimplifyMinMaxAffineOpsOp {
    fn apply(self, cx: &mut Rewriter) -> Outcome {
        settle(cx, extremes(cx, self.target(cx))?, drop_losing_results)
    }
}
