//! Hoisting a part of a tensor that a loop takes out and puts back in each iteration.
//!
//! The loop then carries the part itself. No other op may touch it, and the tensor must go from the
//! loop's argument to its yield through insertions and inner loops alone.
//!
//! ```text
//! for iter_args(%t = %a) {                 %s0 = %a[2][4]
//!   %s = %t[2][4]                   ==>    %t1, %s1 = for iter_args(%t = %a, %s = %s0) {
//!   yield insert f(%s) into %t[2][4]         yield %t, f(%s)
//! }                                        }
//!                                          insert %s1 into %t1[2][4]
//! ```

use odsgen_runtime::interfaces::LoopLikeOpInterface;
use odsgen_runtime::prelude::*;

use super::add_carried_values;
use crate::interfaces::{
    SubsetExtractionOpInterface, SubsetInsertionOpInterface, SubsetOpInterface,
};

/// Hoists each such part, and gives the loop that then stands for `looping`.
pub fn hoist_subsets(cx: &mut Rewriter, mut looping: LoopLikeOpInterface) -> LoopLikeOpInterface {
    let mut position = 0;
    while position < looping.iteration_arguments(cx).len() {
        let pair = accesses(cx, looping, position).and_then(|all| hoistable(cx, looping, &all));
        match pair.and_then(|(read, write)| hoist(cx, looping, position, read, write)) {
            Some(new) => looping = new,
            None => position += 1,
        }
    }
    looping
}

/// The ops that work on a part of the carried tensor at `position`, in the order of its versions.
fn accesses(cx: &Context, looping: LoopLikeOpInterface, position: usize) -> Option<Vec<Op>> {
    let last = *looping.yielded_values(cx)?.get(position)?;
    let mut version = *looping.iteration_arguments(cx).get(position)?;
    let mut all = Vec::new();
    loop {
        let (mut next, mut writers) = (Vec::new(), Vec::new());
        for at in version.uses(cx) {
            let user = at.op();
            let inner = user.cast::<LoopLikeOpInterface>(cx);
            if user
                .cast::<SubsetExtractionOpInterface>(cx)
                .is_some_and(|own| own.source_operand(cx) == at)
            {
                all.push(user);
            } else if let Some(write) = user.cast::<SubsetInsertionOpInterface>(cx) {
                next.push(
                    write
                        .updated_destination(cx)
                        .filter(|_| write.destination_operand(cx) == at)?,
                );
                writers.push(user);
            } else if let Some(inner) = inner {
                let carried = inner.inits(cx).iter().position(|&init| init == version)?;
                next.push(*inner.loop_results(cx)?.get(carried)?);
                writers.extend(accesses(cx, inner, carried)?);
            } else if version == last
                && user.parent_op(cx) == Some(*looping)
                && user.has_trait(cx, Trait::IsTerminator)
            {
                next.push(version);
            } else {
                return None;
            }
        }
        all.extend(writers);
        match next[..] {
            [only] if only == version => return Some(all),
            [only] => version = only,
            _ => return None,
        }
    }
}

/// A read and a later write of one part, which is the same in each iteration.
fn hoistable(
    cx: &Context,
    looping: LoopLikeOpInterface,
    all: &[Op],
) -> Option<(SubsetExtractionOpInterface, SubsetInsertionOpInterface)> {
    let subset = |op: Op| op.cast::<SubsetOpInterface>(cx).expect("it is a base of both");
    let is_fixed = |op: Op, varying: &[Value]| {
        let mut others = op.operands(cx).iter().filter(|operand| !varying.contains(operand));
        op.parent_op(cx) == Some(*looping)
            && others.all(|other| !other.is_defined_inside(cx, *looping))
    };
    all.iter().find_map(|&first| {
        let read = first.cast::<SubsetExtractionOpInterface>(cx)?;
        let mut touching = all
            .iter()
            .filter(|&&op| op == first || !subset(first).has_disjoint_subset(cx, subset(op)));
        let (Some(&same), Some(&second), None) =
            (touching.next(), touching.next(), touching.next())
        else {
            return None;
        };
        let write = second.cast::<SubsetInsertionOpInterface>(cx)?;
        let [part, whole] =
            [write.source_operand(cx), write.destination_operand(cx)].map(|at| at.value(cx));
        let fits = same == first
            && subset(first).has_same_subset(cx, subset(second))
            && part.ty(cx) == first.results(cx)[0].ty(cx)
            && is_fixed(first, &[read.source_operand(cx).value(cx)])
            && is_fixed(second, &[part, whole]);
        #[cfg(feature = "vectorize")]
        let fits = fits && !crate::transforms::vectorization::uses_padding(cx, first);
        fits.then_some((read, write))
    })
}

fn hoist(
    cx: &mut Rewriter,
    old: LoopLikeOpInterface,
    position: usize,
    read: SubsetExtractionOpInterface,
    write: SubsetInsertionOpInterface,
) -> Option<LoopLikeOpInterface> {
    let (part, source) = (read.results(cx)[0], read.source_operand(cx).index());
    let [written, into] = [write.source_operand(cx), write.destination_operand(cx)];
    let updated = write.updated_destination(cx)?;
    let new = add_carried_values(cx, old, &[part], |cx, carried| {
        let around = carried[0].parent_block(cx).and_then(|body| body.parent_op(cx));
        cx.replace_uses_if(part, carried[0], |_, at| Some(at.op()) != around);
        vec![written.value(cx)]
    });
    let new = new.ok()?;
    cx.move_op(read, InsertPoint::Before(*new));
    cx.set_operand(read, source, new.inits(cx)[position]);
    cx.replace_uses(updated, into.value(cx));
    cx.move_op(write, InsertPoint::After(*new));
    let results = new.results(cx).to_vec();
    cx.replace_uses(results[position], updated);
    cx.set_operand(write, written.index(), results[results.len() - 1]);
    cx.set_operand(write, into.index(), results[position]);
    Some(new)
}
