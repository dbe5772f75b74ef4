//! Where the branches go.

use odsgen_runtime::evaluate::{Datum, Evaluated, Fault, Planner, Step};

use super::{AssertOp, BranchOp, CondBranchOp, SwitchOp};
use crate::dialects::evaluation::evaluations;

evaluations! {
    AssertOp => assert;
    BranchOp => |_, plan| Ok(plan.branch(|_| Ok(0)));
    CondBranchOp => branch_on_condition;
    SwitchOp => switch;
}

fn assert(op: AssertOp, plan: &mut Planner) -> Evaluated<Step> {
    let condition = plan.slot(op.arg(plan.context()));
    Ok(Step::new(move |run| match run.get(condition).decide("an assertion")? {
        0 => Err(Fault::undefined(format_args!("fails: {}", op.msg(run.context())))),
        _ => Ok(()),
    }))
}

fn branch_on_condition(op: CondBranchOp, plan: &mut Planner) -> Evaluated<Step> {
    let condition = plan.slot(op.condition(plan.context()));
    Ok(plan.branch(move |run| Ok(usize::from(run.get(condition).decide("a branch")? == 0))))
}

fn switch(op: SwitchOp, plan: &mut Planner) -> Evaluated<Step> {
    let cx = plan.context();
    let flag = plan.slot(op.flag(cx));
    let cases = op.case_values(cx).and_then(|cases| cases.elements(cx)).into_iter().flatten();
    let cases: Vec<_> = cases.map(|case| Datum::of_number(cx, case)?.as_big_int()).collect();
    Ok(plan.branch(move |run| {
        let flag = run.get(flag);
        let value = Some(flag.as_big_int().ok_or_else(|| flag.unfit_for("a branch"))?);
        // The default comes first among the successors.
        Ok(cases.iter().position(|case| *case == value).map_or(0, |case| case + 1))
    }))
}
