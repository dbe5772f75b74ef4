//! What the ops compute.

use odsgen_runtime::evaluate::{
    Array, Buffer, Datum, Evaluated, Evaluator, Fault, Layout, Lifetime, Planner, Step,
};
use odsgen_runtime::prelude::*;

use super::{
    AllocTensorOp, CloneOp, DeallocOp, DeallocTensorOp, MaterializeInDestinationOp, ToBufferOp,
    ToTensorOp,
};
use crate::dialects::evaluation::evaluations;

evaluations! {
    AllocTensorOp => allocate;
    DeallocTensorOp => |_, _| Ok(Step::nothing());
    MaterializeInDestinationOp => materialize;
    ToTensorOp => to_tensor;
    ToBufferOp => to_buffer;
    CloneOp => clone;
    DeallocOp => free;
}

fn allocate(op: AllocTensorOp, plan: &mut Planner) -> Evaluated<Step> {
    let cx = plan.context();
    let (sizes, ty) = (plan.slots(op.dynamic_sizes(cx)), op.result(cx).ty(cx));
    let copied = op.copy(cx).map(|copied| plan.slot(copied));
    Ok(plan.value(move |run| match copied {
        Some(copied) => Ok(run.get(copied).clone()),
        None => run.new_array(&run.shape_with(ty, &sizes)?, Datum::undefined(*op)).map(Datum::from),
    }))
}

fn materialize(op: MaterializeInDestinationOp, plan: &mut Planner) -> Evaluated<Step> {
    let cx = plan.context();
    let (source, dest) = (plan.slot(op.source(cx)), plan.slot(op.dest(cx)));
    if op.results(cx).is_empty() {
        return Ok(Step::new(move |run| {
            run.get(dest).buffer()?.store_all(run.get(source).array()?)
        }));
    }
    Ok(plan.value(move |run| {
        let (found, wanted) = (run.get(source).shape()?, run.get(dest).shape()?);
        match found == wanted {
            true => Ok(run.get(source).clone()),
            false => Err(Fault::undefined(format_args!("puts {found:?} elements into {wanted:?}"))),
        }
    }))
}

fn to_tensor(op: ToTensorOp, plan: &mut Planner) -> Evaluated<Step> {
    let buffer = plan.slot(op.buffer(plan.context()));
    Ok(plan.value(move |run| run.load_all(run.get(buffer).clone().buffer()?).map(Datum::from)))
}

/// A new buffer for the result of `op`.
fn stored(run: &mut Evaluator, op: Op, contents: &Array) -> Evaluated<Datum> {
    let cx = run.context();
    let layout = Layout::of_type(cx, op.results(cx)[0].ty(cx), contents.shape());
    let buffer = run.allocate(layout, Lifetime::Heap, op)?;
    buffer.store_all(contents)?;
    Ok(buffer.into())
}

fn to_buffer(op: ToBufferOp, plan: &mut Planner) -> Evaluated<Step> {
    let tensor = plan.slot(op.tensor(plan.context()));
    Ok(plan.value(move |run| stored(run, *op, run.get(tensor).clone().array()?)))
}

fn clone(op: CloneOp, plan: &mut Planner) -> Evaluated<Step> {
    let input = plan.slot(op.input(plan.context()));
    Ok(plan.value(move |run| {
        let contents = run.load_all(run.get(input).clone().buffer()?)?;
        stored(run, *op, &contents)
    }))
}

/// Each result says whether a retained buffer is one of those that would have been freed.
fn free(op: DeallocOp, plan: &mut Planner) -> Evaluated<Step> {
    let cx = plan.context();
    let (buffers, conditions) = (plan.slots(op.memrefs(cx)), plan.slots(op.conditions(cx)));
    let (retained, results) = (plan.slots(op.retained(cx)), plan.results());
    Ok(Step::new(move |run| {
        let address = |&slot| run.get(slot).buffer().map(Buffer::address);
        let kept = retained.iter().map(address).collect::<Evaluated<Vec<_>>>()?;
        let mut owned = Vec::new();
        for (slot, condition) in buffers.iter().zip(run.decide_all(&conditions, "a condition")?) {
            if condition != 0 && !owned.contains(&address(slot)?) {
                owned.push(address(slot)?);
                if !kept.contains(&address(slot)?) {
                    run.get(*slot).buffer()?.free(*op)?;
                }
            }
        }
        run.set_all(&results, kept.iter().map(|own| owned.contains(own).into()));
        Ok(())
    }))
}
