//! The shapes of the tensors that loops carry.

use odsgen_runtime::interfaces::{DestinationStyleOpInterface, LoopLikeOpImpl};
use odsgen_runtime::prelude::*;

use super::end_of;
use crate::dialects::scf::{ForOp, ForallOp};
use crate::dialects::simplify::{producer, when};
use crate::dialects::tensor::canonical::casts::{type_refines, uncast};
use crate::dialects::tensor::canonical::same_shape::dim_of_destination_style;
use crate::dialects::tensor::{CastOp, DimOp};

/// `dim(forall shared_outs(%o = %t), %i)` → `dim(%t, %i)`
pub(super) fn dim_of_forall(cx: &mut Rewriter, op: DimOp) -> Option<()> {
    producer::<ForallOp>(cx, op.source(cx))?;
    dim_of_destination_style(cx, op)
}

/// The source of `value`, if that is a cast which only hides sizes.
fn before_hiding(cx: &Context, value: Value) -> Option<Value> {
    uncast(cx, value).filter(|source| source.ty(cx) != value.ty(cx))
}

fn cast(cx: &mut Rewriter, value: Value, ty: Type) -> Value {
    CastOp::builder(ty, value).build(cx).dest(cx)
}

/// Gives an argument of a block a more precise type. Its users get a cast to the old one.
fn refine_argument(cx: &mut Rewriter, body: Block, argument: Value, ty: Type) -> Value {
    let vague = argument.ty(cx);
    cx.set_type(argument, ty);
    let hidden = cx.at(InsertPoint::Start(body), |cx| cast(cx, argument, vague));
    cx.replace_uses_if(argument, hidden, |cx, at| at.op().results(cx) != [hidden]);
    hidden
}

/// Replaces a loop by one whose results have `types`, and casts those back.
fn refine_results(cx: &mut Rewriter, op: Op, types: &[Type]) {
    let new = cx.retype_op(op, types);
    let mut values = new.results(cx).to_vec();
    for (value, vague) in values.iter_mut().zip(cx.types_of(op.results(cx))) {
        if value.ty(cx) != vague {
            *value = cast(cx, *value, vague);
        }
    }
    cx.replace_op_by(op, new, &values);
}

/// Whether what a loop yields at `position` has the sizes of `ty`, if what it started with has.
fn keeps_sizes(cx: &Context, op: ForOp, position: usize, ty: Type) -> Option<()> {
    let mut value = op.yielded(cx)[position];
    while value != op.iteration_arguments(cx)[position] && !type_refines(cx, value.ty(cx), ty) {
        let maker = value.defining_op(cx).filter(|&maker| op.contains(cx, maker))?;
        let result = value.index(cx);
        value = if let Some(cast) = maker.cast::<CastOp>(cx) {
            cast.source(cx)
        } else if let Some(inner) = maker.cast::<ForOp>(cx) {
            keeps_sizes(cx, inner, result, ty)?;
            inner.init_args(cx)[result]
        } else {
            *maker.cast::<DestinationStyleOpInterface>(cx)?.inits(cx).get(result)?
        };
    }
    Some(())
}

/// `for iter_args(%a = cast(%t))` → `cast(for iter_args(%a = %t))`, if each iteration keeps the
/// sizes.
pub(super) fn into_for(cx: &mut Rewriter, op: ForOp) -> Option<()> {
    let (position, source) =
        op.init_args(cx).iter().enumerate().find_map(|(position, &init)| {
            let source = before_hiding(cx, init)?;
            when(op.results(cx)[position].has_one_use(cx))?;
            keeps_sizes(cx, op, position, source.ty(cx))?;
            Some((position, source))
        })?;
    let (body, end, ty) = (op.body(cx), end_of(cx, op.region(cx))?, source.ty(cx));
    let argument = op.iteration_arguments(cx)[position];
    refine_argument(cx, body, argument, ty);
    let yielded = end.operands(cx)[position];
    let yielded = cx.at(InsertPoint::Before(end), |cx| cast(cx, yielded, ty));
    cx.set_operand(end, position, yielded);

    let mut inits = op.init_args(cx).to_vec();
    inits[position] = source;
    op.set_init_args(cx, &inits);
    let types = cx.types_of(&inits);
    refine_results(cx, *op, &types);
    Some(())
}

/// `forall shared_outs(%o = cast(%t))` → `cast(forall shared_outs(%o = %t))`
pub(super) fn into_forall(cx: &mut Rewriter, op: ForallOp) -> Option<()> {
    let mut outputs = op.outputs(cx).to_vec();
    when(outputs.iter().any(|&output| before_hiding(cx, output).is_some()))?;
    let (body, writers) = (op.body(cx), op.combining_block(cx));
    for (position, output) in outputs.iter_mut().enumerate().rev() {
        let Some(source) = before_hiding(cx, *output) else { continue };
        let (shared, ty) = (op.iteration_arguments(cx)[position], source.ty(cx));
        let hidden = refine_argument(cx, body, shared, ty);
        // The first operand of a writer is what it writes, and keeps its type.
        let is_destination = |cx: &Context, at: odsgen_runtime::Use| {
            at.op().parent_block(cx) == Some(writers) && at.index() > 0
        };
        cx.replace_uses_if(hidden, shared, is_destination);
        *output = source;
    }
    op.set_outputs(cx, &outputs);
    let types = cx.types_of(&outputs);
    refine_results(cx, *op, &types);
    Some(())
}
