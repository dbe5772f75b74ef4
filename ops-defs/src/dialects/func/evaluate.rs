//! What calls do.

use odsgen_runtime::evaluate::{Datum, Evaluated, Planner, Step};

use super::{CallIndirectOp, CallOp, ConstantOp};
use crate::dialects::evaluation::{evaluations, fixed};

evaluations! {
    CallOp => call;
    CallIndirectOp => call_indirectly;
    ConstantOp => |op, plan| {
        let function = plan.symbol(op.value_attr(plan.context()))?;
        fixed(plan, Datum::function(function))
    };
}

fn call(op: CallOp, plan: &mut Planner) -> Evaluated<Step> {
    let callee = plan.symbol(op.callee_attr(plan.context()))?;
    let (operands, results) = (plan.operands(), plan.results());
    Ok(Step::new(move |run| {
        let arguments = run.take_all(&operands);
        let returned = run.call_from(*op, callee, arguments)?;
        run.set_all(&results, returned);
        Ok(())
    }))
}

fn call_indirectly(op: CallIndirectOp, plan: &mut Planner) -> Evaluated<Step> {
    let (operands, results) = (plan.operands(), plan.results());
    Ok(Step::new(move |run| {
        let callee = run.get(operands[0]);
        let callee = callee.as_function().ok_or_else(|| callee.unfit_for("what is called"))?;
        let arguments = run.take_all(&operands[1..]);
        let returned = run.call_from(*op, callee, arguments)?;
        run.set_all(&results, returned);
        Ok(())
    }))
}
