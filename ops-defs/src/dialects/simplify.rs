//! What the folders and patterns of all dialects share.
//!
//! A pattern here is a function that returns `Some(())` if it fired. It checks first, with `?`, and
//! edits after.

// Each dialect uses a part of this, and any of them may be turned off.
#![cfg_attr(not(feature = "dialects"), allow(dead_code, unused_macros, unused_imports))]

use odsgen_runtime::prelude::*;

/// Adds such functions to a set, each under its name.
macro_rules! add_patterns {
    ($set:expr, { $($(#[$condition:meta])* $name:literal => $rewrite:expr),* $(,)? }) => {$(
        $(#[$condition])*
        $set.add_named($name, |cx, op| $rewrite(cx, op).is_some());
    )*};
}

/// Gives each op its canonicalization patterns.
macro_rules! canonicalize {
    ($($op:ty: $list:tt)*) => {$(
        impl odsgen_runtime::hooks::Canonicalize for $op {
            const HAS_OWN_REWRITE: bool = false;

            fn canonicalize(self, cx: &mut odsgen_runtime::Rewriter) -> bool {
                crate::dialects::simplify::try_patterns_of(cx, self)
            }

            fn populate(_patterns: &mut odsgen_runtime::rewrite::Patterns) {
                crate::dialects::simplify::add_patterns!(_patterns, $list);
            }
        }
    )*};
}

pub(crate) use {add_patterns, canonicalize};

/// Tries the canonicalization patterns of an op on it, until one fires.
pub(crate) fn try_patterns_of<T: Canonicalize + Cast<Op> + Into<Op>>(
    cx: &mut Rewriter,
    op: T,
) -> bool {
    let op = op.into();
    let mut patterns = Patterns::new();
    patterns.add_canonicalization_of::<T>();
    let mut all = patterns.iter(cx.registry());
    cx.at(InsertPoint::Before(op), |cx| all.any(|pattern| pattern.apply(cx, op)))
}

/// The op that defines `value`, if it is a `T`.
pub(crate) fn producer<T: Cast<Op>>(cx: &Context, value: Value) -> Option<T> {
    value.defining_op(cx)?.cast(cx)
}

/// With `?`, leaves a pattern unless `condition` holds.
pub(crate) fn when(condition: bool) -> Option<()> {
    condition.then_some(())
}

/// Ends a pattern by replacing an op that has one result.
pub(crate) fn replace(cx: &mut Rewriter, op: impl Into<Op>, value: Value) -> Option<()> {
    let op = op.into();
    // In a graph region, an op may be its own producer.
    when(op.results(cx) != [value])?;
    cx.replace_op_with(op, &[value]);
    Some(())
}

/// The value of a constant of type `i1`.
pub(crate) fn truth_of(cx: &Context, value: Value) -> Option<bool> {
    value.constant(cx)?.as_bool(cx)
}

/// The op of a block that has no other.
pub(crate) fn only_op(cx: &Context, block: Block) -> Option<Op> {
    block.first_op(cx).filter(|first| first.next(cx).is_none())
}

/// The uses of `value` by those of `ops` that `is_among` accepts, which it must do for just those.
/// It takes as long as the shorter of the two lists: all uses, or all of `ops`.
pub(crate) fn uses_among(
    cx: &Context,
    value: Value,
    ops: impl Iterator<Item = Op>,
    is_among: impl Fn(Op) -> bool,
) -> Vec<(Op, usize)> {
    let (mut uses, mut found) = (value.uses(cx), Vec::new());
    for op in ops {
        if uses.next().is_none() {
            let inside = value.uses(cx).filter(|at| is_among(at.op()));
            return inside.map(|at| (at.op(), at.index())).collect();
        }
        let operands = op.operands(cx).iter().enumerate();
        found.extend(operands.filter(|(_, used)| **used == value).map(|(index, _)| (op, index)));
    }
    found
}
