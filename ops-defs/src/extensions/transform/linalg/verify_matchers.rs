//! What the matchers demand of their place and their attributes.

use odsgen_runtime::prelude::*;
use odsgen_runtime::transform::HandleKind;

use super::*;
use crate::extensions::transform::Positions;
use crate::extensions::transform::control::only_block;

fn might_hold_ops(cx: &Context, handle: Value) -> bool {
    HandleKind::of(cx, handle.ty(cx)) == Some(HandleKind::Ops) || handle.ty(cx).is_opaque(cx)
}

impl Verify for MatchStructuredOp {
    fn verify(self, cx: &Context) -> Verified {
        let body = only_block(cx, self.body_region(cx));
        let &[argument] = body.arguments(cx) else {
            return Err(self.error(cx, "expected one body argument"));
        };
        ensure!(
            cx,
            self,
            might_hold_ops(cx, argument),
            "expected body argument to implement TransformHandleTypeInterface"
        );
        let is_foreign = |op: &Op| {
            op.def(cx).is_some() && !op.is::<odsgen_runtime::interfaces::MatchOpInterface>(cx)
        };
        body.ops_without_terminator(cx).find(is_foreign).map_or(Ok(()), |op| {
            let error = self.error(cx, "expects nested operations to implement MatchOpInterface");
            Err(error.note(op.location(cx), "offending operation"))
        })
    }
}

/// Checks that `op` tests the argument of the `match.structured` around it.
fn verify_predicate(cx: &Context, op: Op) -> Verified {
    let Some(parent) = op.parent_op(cx).and_then(|parent| parent.cast::<MatchStructuredOp>(cx))
    else {
        return Err(op.error(cx, "expects parent op to be 'transform.match.structured'"));
    };
    let tests_argument = parent.body_region(cx).arguments(cx).first() == op.operands(cx).first();
    ensure!(cx, op, tests_argument, "expected predicate to apply to the surrounding structured op");
    Ok(())
}

macro_rules! plain_predicates {
    ($($op:ty),*) => {$(
        impl Verify for $op {
            fn verify(self, cx: &Context) -> Verified {
                verify_predicate(cx, *self)
            }
        }
    )*};
}

plain_predicates!(
    MatchStructuredRankOp,
    MatchStructuredNumInputsOp,
    MatchStructuredNumInitsOp,
    MatchStructuredClassifyContractionDimsOp,
    MatchStructuredClassifyConvolutionDimsOp
);

impl Verify for MatchStructuredBodyOp {
    fn verify(self, cx: &Context) -> Verified {
        verify_predicate(cx, *self)?;
        let contraction = self.contraction(cx);
        let asked = [
            self.reduction_position(cx).is_some(),
            self.passthrough(cx),
            self.elementwise(cx),
            contraction.is_some(),
        ];
        ensure!(
            cx,
            self,
            asked.into_iter().filter(|&is_asked| is_asked).count() <= 1,
            "only one of {{\"reduction_position\", \"passthrough\", \"elementwise\", \
             \"contraction\"}} is allowed"
        );
        let is_pair = contraction.is_none_or(|names| names.len() == 2);
        ensure!(cx, self, is_pair, "expects \"contraction\" to contain two elements");
        Ok(())
    }
}

impl MatchStructuredDimOp {
    pub(super) fn positions(self, cx: &Context) -> Positions<'_> {
        Positions {
            listed: self.raw_dim_list(cx),
            is_inverted: self.is_inverted(cx),
            is_all: self.is_all(cx),
        }
    }
}

impl Verify for MatchStructuredDimOp {
    fn verify(self, cx: &Context) -> Verified {
        verify_predicate(cx, *self)?;
        let asks_both = self.parallel(cx) && self.reduction(cx);
        ensure!(
            cx,
            self,
            !asks_both,
            "cannot request the same dimension to be both parallel and reduction"
        );
        self.positions(cx).verify(cx, *self)
    }
}

macro_rules! operand_predicates {
    ($($op:ty),*) => {$(
        impl $op {
            pub(super) fn positions(self, cx: &Context) -> Positions<'_> {
                let listed = self.raw_position_list(cx);
                Positions { listed, is_inverted: self.is_inverted(cx), is_all: self.is_all(cx) }
            }
        }

        impl Verify for $op {
            fn verify(self, cx: &Context) -> Verified {
                verify_predicate(cx, *self)?;
                let asks_both = self.permutation(cx) && self.projected_permutation(cx);
                let problem = r#""permutation" and "projected_permutation" are mutually exclusive"#;
                ensure!(cx, self, !asks_both, "{problem}");
                let lists_several = self.raw_position_list(cx).len() > 1;
                let binds_several = lists_several && self.result(cx).is_some();
                let problem = "cannot bind multiple inputs/inits to the same value";
                ensure!(cx, self, !binds_several, "{problem}");
                self.positions(cx).verify(cx, *self)
            }
        }
    )*};
}

operand_predicates!(MatchStructuredInputOp, MatchStructuredInitOp);

impl Verify for MatchStructuredResultOp {
    fn verify(self, cx: &Context) -> Verified {
        verify_predicate(cx, *self)?;
        let (any, single) = (self.any(cx), self.single(cx));
        let type_agrees = (any || single) == might_hold_ops(cx, self.result(cx));
        ensure!(
            cx,
            self,
            type_agrees,
            "expects either the any/single keyword or the type value handle result type"
        );
        ensure!(cx, self, !(any && single), "'any' and 'single' are mutually exclusive");
        Ok(())
    }
}
