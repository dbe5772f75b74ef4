//! Unrolling a loop, with the copies of its inner loops joined.
//!
//! Each run of ops between the inner loops, at any depth, is followed by its copies for the next
//! iterations. An inner loop is not copied, but carries a set of values for each copy.
//!
//! ```text
//! for %i step 1 {                    for %i step 2 {
//!   a(%i)                              a(%i)  a(%i + 1)
//!   for %j { b(%i, %j) }      ==>      for %j { b(%i, %j)  b(%i + 1, %j) }
//! }                                  }
//! ```

use odsgen_runtime::interfaces::LoopLikeOpInterface;
use odsgen_runtime::prelude::*;

use super::add_carried_values;
use super::affine::{promote_single_iteration_affine, shifted, widen_step};
use super::conflicts::{accesses, conflict};
use super::unroll::ensure_small;
use crate::dialects::affine::AffineForOp;
use crate::dialects::arith::{AddIOp, ConstantOp};
use crate::dialects::scf::ForOp;
use crate::transforms::{Refused, neutral_element};

/// Unrolls an `scf.for` or an `affine.for` by `factor`, and joins the copies of the loops in it.
///
/// The bounds of those must not depend on the outer loop, and its iterations must not meet in
/// memory. An `scf.for` must carry nothing, and have a known number of iterations that `factor`
/// divides or exceeds. An `affine.for` may carry reductions, which this regroups.
pub fn unroll_and_jam(cx: &mut Rewriter, target: Op, factor: u64) -> Result<(), Refused> {
    let is_known = target.is::<ForOp>(cx) || target.is::<AffineForOp>(cx);
    let Some(outer) = target.cast::<LoopLikeOpInterface>(cx).filter(|_| is_known) else {
        return Err(Refused::op(cx, target, "is neither an scf.for nor an affine.for"));
    };
    ensure_small(cx, target, factor)?;
    if factor == 1 {
        target.cast(cx).map(|op| promote_single_iteration_affine(cx, op));
        return Ok(());
    }
    ensure_reorderable(cx, outer)?;
    match target.cast::<ForOp>(cx) {
        Some(op) => jam_scf(cx, op, factor),
        None => jam_affine(cx, target.cast(cx).expect("it was tested"), factor as i64),
    }
}

fn body(cx: &Context, looping: Op) -> Block {
    looping.regions(cx)[0].blocks(cx)[0]
}

fn yielded(cx: &Context, looping: Op) -> Op {
    body(cx, looping).last_op(cx).expect("a valid loop has a terminator")
}

/// The loops of its own kind that stand directly in `outer`, and so on, inner ones first.
fn inner_loops(cx: &Context, outer: Op) -> Vec<LoopLikeOpInterface> {
    let direct = body(cx, outer).ops(cx).filter(|op| op.name_ident(cx) == outer.name_ident(cx));
    direct.flat_map(|op| inner_loops(cx, op).into_iter().chain(op.cast(cx))).collect()
}

fn ensure_reorderable(cx: &Context, outer: LoopLikeOpInterface) -> Result<(), Refused> {
    let inner = inner_loops(cx, *outer);
    for looping in &inner {
        let bounds = &looping.operands(cx)[..looping.operands(cx).len() - looping.inits(cx).len()];
        if bounds.iter().any(|bound| bound.is_defined_inside(cx, *outer)) {
            return Err(Refused::op(cx, *looping, "has bounds that depend on the outer loop"));
        }
    }
    let (all, counter) = (accesses(cx, *outer), outer.induction_variables(cx)[0]);
    match conflict(cx, &all, &all, &[(counter, counter)]).filter(|_| !inner.is_empty()) {
        None => Ok(()),
        Some((first, second)) => {
            let refused = Refused::op(cx, first, "may meet an access of another iteration");
            Err(refused.note(second.location(cx), "the other access"))
        }
    }
}

fn jam_scf(cx: &mut Rewriter, outer: ForOp, factor: u64) -> Result<(), Refused> {
    let refused = |cx: &Context, why| Err(Refused::op(cx, outer, why));
    if !outer.results(cx).is_empty() {
        return refused(cx, "carries values");
    }
    let Some((trips @ 1.., [.., step])) = outer.trip_count(cx).zip(outer.constant_bounds(cx))
    else {
        return refused(cx, "has no known, positive number of iterations");
    };
    let factor = factor.min(trips);
    let (ty, stride) = (outer.step(cx).ty(cx), step * i128::from(factor));
    if trips % factor != 0 || stride >> (ty.bit_width(cx).unwrap_or(64) - 1) != 0 {
        return refused(cx, "has a number of iterations that the factor does not divide");
    }
    if body(cx, *outer).ops_without_terminator(cx).next().is_none() {
        return Ok(());
    }
    let stride =
        cx.at(InsertPoint::Before(*outer), |cx| ConstantOp::create_int(cx, ty, stride as i64));
    outer.set_step(cx, stride);
    let mut mappings = vec![Mapping::new(); factor as usize - 1];
    jam(cx, *outer, &mut mappings, |cx, counter, copy| {
        let offset = ConstantOp::create_int(cx, ty, step as i64 * copy);
        AddIOp::builder(counter, offset).build(cx).result(cx)
    });
    outer.promote_if_single_iteration(cx);
    Ok(())
}

fn jam_affine(cx: &mut Rewriter, op: AffineForOp, factor: i64) -> Result<(), Refused> {
    if body(cx, *op).ops_without_terminator(cx).next().is_none() {
        return Ok(());
    }
    let combiners: Option<Vec<_>> =
        (0..op.inits(cx).len()).map(|at| combiner(cx, op, at)).collect();
    let combiners = combiners.ok_or_else(|| Refused::op(cx, op, "carries what is no reduction"))?;
    let step = widen_step(cx, op, factor)?;

    // The first copy goes on from the init, and the others start from the neutral element.
    let mut mappings = vec![Mapping::new(); factor as usize - 1];
    let mut outer = op.cast::<LoopLikeOpInterface>(cx).expect("it is a loop");
    let neutral = |cx: &mut Rewriter, &combiner: &Op| {
        let value = neutral_element(cx, combiner).expect("it was tested");
        ConstantOp::builder(value).build(cx).result(cx)
    };
    let starts: Vec<_> = cx
        .at(InsertPoint::Before(*op), |cx| combiners.iter().map(|own| neutral(cx, own)).collect());
    outer = carry_copies(cx, outer, &starts, &mut mappings);
    jam(cx, *outer, &mut mappings, |cx, counter, copy| shifted(cx, counter, copy * step));
    pass_copies_on(cx, *outer, &mappings, false);

    let count = combiners.len();
    cx.at(InsertPoint::After(*outer), |cx| {
        for (position, &combiner) in combiners.iter().enumerate() {
            let first = outer.results(cx)[position];
            let (old_uses, mut total): (Vec<_>, _) = (first.uses(cx).collect(), first);
            for copy in (1..factor as usize).rev() {
                let partial = outer.results(cx)[copy * count + position];
                total = cx.clone_with(combiner, &[total, partial], &[first.ty(cx)]).results(cx)[0];
            }
            old_uses.iter().for_each(|at| cx.set_operand(at.op(), at.index(), total));
        }
    });
    promote_single_iteration_affine(cx, outer.cast(cx).expect("it is of the same kind"));
    Ok(())
}

/// The op that alone combines a carried value with something else, if it has a neutral element.
fn combiner(cx: &Context, op: AffineForOp, position: usize) -> Option<Op> {
    let held = body(cx, *op).arguments(cx)[position + 1];
    let next = yielded(cx, *op).operands(cx)[position];
    let combiner = next.defining_op(cx).filter(|own| own.operands(cx).contains(&held))?;
    let is_private = held.has_one_use(cx) && next.has_one_use(cx);
    neutral_element(cx, combiner).filter(|_| is_private).map(|_| combiner)
}

/// Makes a loop carry a further set of values for each mapping, which start as `starts`.
fn carry_copies(
    cx: &mut Rewriter,
    old: LoopLikeOpInterface,
    starts: &[Value],
    mappings: &mut [Mapping],
) -> LoopLikeOpInterface {
    let count = starts.len();
    if count == 0 {
        return old;
    }
    let next = yielded(cx, *old).operands(cx).repeat(mappings.len());
    let new = add_carried_values(cx, old, &starts.repeat(mappings.len()), |_, _| next);
    let new = new.expect("these loops can carry more");
    for (copy, mapping) in (1..).zip(mappings) {
        for list in [new.iteration_arguments(cx), new.results(cx)] {
            mapping.insert_all(&list[..count], &list[copy * count..]);
        }
    }
    new
}

/// Makes each further set of values that a loop yields, and perhaps starts from, that of its copy.
fn pass_copies_on(cx: &mut Rewriter, looping: Op, mappings: &[Mapping], with_inits: bool) {
    let total = looping.results(cx).len();
    let count = total / (mappings.len() + 1);
    for op in [yielded(cx, looping)].into_iter().chain(with_inits.then_some(looping)) {
        let first = op.operands(cx).len() - total;
        for at in count..total {
            let value = mappings[at / count - 1].get(op.operands(cx)[first + at % count]);
            cx.set_operand(op, first + at, value);
        }
    }
}

/// The runs of ops between the inner loops, in the order of the program.
fn runs(cx: &Context, looping: Op) -> Vec<Vec<Op>> {
    let (mut all, mut run) = (Vec::new(), Vec::new());
    for op in body(cx, looping).ops_without_terminator(cx) {
        if op.name_ident(cx) == looping.name_ident(cx) {
            all.push(std::mem::take(&mut run));
            all.extend(runs(cx, op));
        } else {
            run.push(op);
        }
    }
    all.push(run);
    all
}

fn jam(
    cx: &mut Rewriter,
    outer: Op,
    mappings: &mut [Mapping],
    counter_of: impl Fn(&mut Rewriter, Value, i64) -> Value,
) {
    let mut inner = inner_loops(cx, outer);
    for looping in &mut inner {
        let starts = looping.inits(cx).to_vec();
        *looping = carry_copies(cx, *looping, &starts, mappings);
    }
    let counter = body(cx, outer).arguments(cx)[0];
    let is_used = counter.is_used(cx);
    for run in runs(cx, outer) {
        let Some(&last) = run.last() else { continue };
        cx.at(InsertPoint::After(last), |cx| {
            for (copy, mapping) in (1..).zip(&mut *mappings) {
                if is_used {
                    mapping.insert(counter, counter_of(cx, counter, copy));
                }
                run.iter().for_each(|&op| _ = cx.clone_op(op, mapping));
            }
        });
    }
    for looping in inner {
        pass_copies_on(cx, *looping, mappings, true);
    }
}
