//! What the ops compute.

use odsgen_runtime::evaluate::{Datum, Evaluated, Fault, Planner, Step};

use super::{PoisonOp, UnreachableOp};
use crate::dialects::evaluation::{evaluations, fixed};

evaluations! {
    PoisonOp => poison;
    UnreachableOp => |_, _| Ok(Step::new(|_| Err(Fault::undefined("is reached"))));
}

/// A tensor or a vector has a shape, and only its elements are poison.
fn poison(op: PoisonOp, plan: &mut Planner) -> Evaluated<Step> {
    let cx = plan.context();
    let (ty, poison) = (op.result(cx).ty(cx), Datum::undefined(*op));
    if !ty.has_static_shape(cx) || !ty.is_shaped(cx) || ty.is_memref(cx) {
        return fixed(plan, poison);
    }
    Ok(plan.value(move |run| Ok(run.new_array(&run.shape_with(ty, &[])?, poison.clone())?.into())))
}
