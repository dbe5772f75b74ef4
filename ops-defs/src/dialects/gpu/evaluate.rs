//! What the ops of the host compute. Work is done as soon as it is handed over, so a token is
//! always ready. Kernels are not evaluated.

use odsgen_runtime::evaluate::{Datum, Evaluated, Evaluator, Lifetime, Planner, Step};

use super::{AllocOp, DeallocOp, MemcpyOp, MemsetOp, WaitOp};
use crate::dialects::evaluation::evaluations;
use crate::dialects::memref::evaluate::layout_for;

evaluations! {
    AllocOp => allocate;
    DeallocOp => free;
    MemcpyOp => copy;
    MemsetOp => fill;
    WaitOp => |_, plan| Ok(with_token(plan, 0, |_| Ok(())));
}

/// Does `work`, and sets the result at `position` if the op has one there.
fn with_token(
    plan: &mut Planner,
    position: usize,
    work: impl Fn(&mut Evaluator) -> Evaluated + 'static,
) -> Step {
    let token = plan.results().split_off(position);
    Step::new(move |run| {
        run.set_all(&token, token.iter().map(|_| Datum::custom(())));
        work(run)
    })
}

fn allocate(op: AllocOp, plan: &mut Planner) -> Evaluated<Step> {
    let cx = plan.context();
    let (sizes, symbols) = (plan.slots(op.dynamic_sizes(cx)), plan.slots(op.symbol_operands(cx)));
    let (result, ty) = (plan.result(0), op.memref(cx).ty(cx));
    Ok(with_token(plan, 1, move |run| {
        let (sizes, symbols) = (run.shape_with(ty, &sizes)?, run.decide_all(&symbols, "a layout")?);
        let layout = layout_for(run.context(), ty, &sizes, &symbols)?;
        let buffer = run.allocate(layout, Lifetime::Heap, *op)?;
        run.set(result, buffer.into());
        Ok(())
    }))
}

fn free(op: DeallocOp, plan: &mut Planner) -> Evaluated<Step> {
    let buffer = plan.slot(op.memref(plan.context()));
    Ok(with_token(plan, 0, move |run| run.get(buffer).buffer()?.free(*op)))
}

fn copy(op: MemcpyOp, plan: &mut Planner) -> Evaluated<Step> {
    let cx = plan.context();
    let (from, to) = (plan.slot(op.src(cx)), plan.slot(op.dst(cx)));
    Ok(with_token(plan, 0, move |run| {
        let contents = run.load_all(run.get(from).clone().buffer()?)?;
        run.get(to).buffer()?.store_all(&contents)
    }))
}

fn fill(op: MemsetOp, plan: &mut Planner) -> Evaluated<Step> {
    let cx = plan.context();
    let (value, to) = (plan.slot(op.value(cx)), plan.slot(op.dst(cx)));
    Ok(with_token(plan, 0, move |run| {
        let (shape, value) = (run.get(to).shape()?.to_vec(), run.get(value).clone());
        let contents = run.new_array(&shape, value)?;
        run.get(to).buffer()?.store_all(&contents)
    }))
}
