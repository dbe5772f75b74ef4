//! Joining two loops with the same bounds.
//!
//! ```text
//! %a = for %i { f(%i) }
//! %b = for %i { g(%i) }       ==>       %a, %b = for %i { f(%i)  g(%i) }
//! ```

use odsgen_runtime::analysis::Dominance;
use odsgen_runtime::interfaces::LoopLikeOpInterface;
use odsgen_runtime::prelude::*;

use super::conflicts::{accesses, conflict};
use crate::dialects::models::counters;
use crate::dialects::scf::{ForOp, ForallOp};
use crate::transforms::Refused;

/// Moves the work of `target` into `source`, and returns the loop that replaces both. In each
/// iteration, the work of `target` comes first, and so do its results.
///
/// Both are `scf.for` or both `scf.forall`, in one block and with the same bounds. Neither may use
/// the other's results, or touch memory in a way that makes their order matter.
pub fn fuse_siblings(cx: &mut Rewriter, target: Op, source: Op) -> Result<Op, Refused> {
    ensure_siblings(cx, target, source)?;
    let loops = [target, source].map(|op| op.cast::<LoopLikeOpInterface>(cx));
    let ([Some(first), Some(second)], true) = (loops, have_same_bounds(cx, target, source)) else {
        return Err(Refused::new(target.location(cx), "operations cannot be fused"));
    };
    ensure_independent(cx, first, second)?;

    let inits = [first.inits(cx), second.inits(cx)].concat();
    let fused = cx.at(InsertPoint::After(source), |cx| match source.cast::<ForallOp>(cx) {
        Some(source) => {
            let [lower, upper, step] = source.mixed_bounds(cx);
            let new = ForallOp::create(
                cx,
                [&lower, &upper, &step],
                &inits,
                |cx, new, counters, shared| {
                    for end in move_bodies(cx, [first, second], counters, shared) {
                        let block = end.regions(cx)[0].blocks(cx)[0];
                        cx.inline_block(block, InsertPoint::End(new.combining_block(cx)), &[]);
                        cx.erase_op(end);
                    }
                },
            );
            source.mapping_attr(cx).into_iter().for_each(|own| cx.set_attr(new, "mapping", own));
            *new
        }
        None => {
            let bounds = [0, 1, 2].map(|position| source.operands(cx)[position]);
            let new = ForOp::create(cx, bounds, &inits, |cx, counter, carried| {
                let ends = move_bodies(cx, [first, second], &[counter], carried);
                let yielded = [ends[0].operands(cx), ends[1].operands(cx)].concat();
                ends.into_iter().for_each(|end| cx.erase_op(end));
                yielded
            });
            new.set_unsigned_cmp(cx, source.attr(cx, "unsignedCmp").is_some());
            *new
        }
    });
    let results = fused.results(cx).to_vec();
    let (of_target, of_source) = results.split_at(target.results(cx).len());
    cx.replace_op_with(target, of_target);
    cx.replace_op_with(source, of_source);
    Ok(fused)
}

/// Moves the bodies of both loops to the insertion point, and returns their terminators.
fn move_bodies(
    cx: &mut Rewriter,
    loops: [LoopLikeOpInterface; 2],
    counters: &[Value],
    mut carried: &[Value],
) -> [Op; 2] {
    let place = cx.insertion_point().expect("the new loop is being built");
    loops.map(|looping| {
        let own;
        (own, carried) = carried.split_at(looping.inits(cx).len());
        let body = looping.regions(cx)[0].blocks(cx)[0];
        let end = body.last_op(cx).expect("a valid loop has a terminator");
        cx.inline_block(body, place, &[counters, own].concat());
        end
    })
}

fn ensure_siblings(cx: &Context, target: Op, source: Op) -> Result<(), Refused> {
    let refused = |op: Op, why| Err(Refused::new(op.location(cx), why));
    if target == source {
        return refused(source, "target and source need to be different loops");
    }
    if target.parent_block(cx) != source.parent_block(cx) {
        return refused(source, "target and source are not in the same block");
    }
    let mut dominance = Dominance::new();
    if target.is_before(cx, source) {
        let is_early =
            |user: &Op| source.contains(cx, *user) || !dominance.op_dominates(cx, source, *user);
        return match target.users(cx).find(is_early) {
            Some(_) => {
                refused(target, "user of results of target should be properly dominated by source")
            }
            None => Ok(()),
        };
    }
    let mut is_late = |value: &&Value| {
        value
            .defining_op(cx)
            .is_some_and(|op| op == source || !dominance.op_dominates(cx, op, source))
    };
    if target.operands(cx).iter().any(|value| is_late(&value)) {
        return refused(target, "operands of target should be properly dominated by source");
    }
    let captured = target.captured_values(cx);
    let Some(late) = captured.iter().find(is_late) else { return Ok(()) };
    let user = late.users(cx).find(|&user| target.contains(cx, user)).unwrap_or(target);
    refused(user, "values used inside regions of target should be properly dominated by source")
}

fn have_same_bounds(cx: &Context, target: Op, source: Op) -> bool {
    let same_attr = |name| target.attr(cx, name) == source.attr(cx, name);
    if target.is::<ForOp>(cx) && source.is::<ForOp>(cx) {
        return target.operands(cx)[..3] == source.operands(cx)[..3] && same_attr("unsignedCmp");
    }
    let bounds = |op: Op| counters(cx, op).into_iter().flat_map(|(_, bounds)| bounds);
    let folded = |op: Op| bounds(op).map(|bound| bound.folded(cx));
    target.is::<ForallOp>(cx)
        && source.is::<ForallOp>(cx)
        && folded(target).eq(folded(source))
        && same_attr("mapping")
}

fn ensure_independent(
    cx: &Context,
    target: LoopLikeOpInterface,
    source: LoopLikeOpInterface,
) -> Result<(), Refused> {
    let is_first = target.is_before(cx, *source);
    let (earlier, later) = if is_first { (*target, *source) } else { (*source, *target) };
    let between = std::iter::successors(earlier.next(cx), |op| op.next(cx));
    let passed: Vec<_> =
        between.take_while(|&op| op != later).flat_map(|op| accesses(cx, op)).collect();
    let moved = accesses(cx, *target);

    // Accesses to the same element keep their order only if the work that came first stays first.
    let in_step = target.induction_variables(cx).iter().zip(source.induction_variables(cx));
    let in_step: Vec<_> = in_step.map(|(&ours, &theirs)| (ours, theirs)).collect();
    let of_source = accesses(cx, *source);
    let any = |others: &[super::conflicts::Access]| {
        let conflicting = |ours: &super::conflicts::Access| {
            Some((ours.op, others.iter().find(|other| ours.conflicts(**other))?.op))
        };
        moved.iter().find_map(conflicting)
    };
    let with_source =
        if is_first { conflict(cx, &moved, &of_source, &in_step) } else { any(&of_source) };
    match with_source.or_else(|| any(&passed)) {
        None => Ok(()),
        Some((ours, theirs)) => {
            Err(Refused::op(cx, ours, "would change its order with another access")
                .note(theirs.location(cx), "the other access"))
        }
    }
}
