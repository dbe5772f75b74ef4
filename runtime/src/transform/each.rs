//! Runs a body once for each payload op, and gathers what it gives.

use rustc_hash::FxHashSet;

use super::{Failure, HandleKind, Outcome, Payload, Reader, Results};
use crate::ir::{Context, InsertPoint, Location, Op};
use crate::{Diagnostic, Rewriter};

impl Rewriter<'_> {
    /// What `TransformEachOpTrait` does, for an [untyped](super::ApplyUntyped) body: calls `body`
    /// on each op of the first operand of `transform`. Each call sets all results, and `results`
    /// gets them joined.
    pub fn for_each_target(
        &mut self,
        transform: impl Into<Op>,
        results: &mut Results,
        mut body: impl FnMut(&mut Rewriter, Op, &mut Results) -> Outcome,
    ) -> Outcome {
        for_each_target(self, transform.into(), results, &mut body)
    }
}

pub(super) fn for_each_target(
    cx: &mut Rewriter,
    transform: Op,
    out: &mut Results,
    body: &mut dyn FnMut(&mut Rewriter, Op, &mut Results) -> Outcome,
) -> Outcome {
    let handle = transform.operands(cx)[0];
    let targets = cx.ops(handle);
    if targets.len() > 1
        && transform.own_effects(cx).is_some_and(|effects| effects.consumes(handle))
    {
        check_nested_consumption(cx, &targets)?;
    }
    let kinds: Vec<_> =
        transform.results(cx).iter().map(|result| HandleKind::of(cx, result.ty(cx))).collect();
    out.0.resize(kinds.len(), Payload::default());
    let (mut row, mut failure) = (Results::default(), None::<Failure>);
    for target in targets {
        if !target.is_live(cx) {
            continue;
        }
        let location = target.location(cx);
        cx.set_insertion_point(InsertPoint::Before(target));
        row.0.clear();
        match body(cx, target, &mut row) {
            Ok(()) => {
                check_row(cx, transform, location, &kinds, &row)?;
                out.0.iter_mut().zip(&row.0).for_each(|(all, one)| all.extend(one.iter()));
            }
            Err(new) if new.is_silenceable() => {
                failure = Some(failure.unwrap_or_else(Failure::muted).and(new))
            }
            Err(definite) => return Err(definite),
        }
    }
    failure.map_or(Ok(()), Err)
}

pub(super) fn ensure_covered(
    cx: &Reader,
    transform: Op,
    covers: &dyn Fn(&Context, Op) -> bool,
) -> Outcome {
    cx.live_ops(transform.operands(cx)[0]).find(|&target| !covers(cx, target)).map_or(
        Ok(()),
        |target| {
            Err(cx
                .hand_over(format_args!("'{}'", target.name(cx)))
                .note(target.location(cx), "payload op"))
        },
    )
}

pub(super) fn wrong_kind(cx: &Reader, target: Op, wanted: &str) -> Failure {
    cx.silenceable("transform applied to the wrong op kind")
        .note(target.location(cx), "when applied to this op")
        .help(Location::UNKNOWN, format_args!("expected '{wanted}', found '{}'", target.name(cx)))
}

fn check_nested_consumption(cx: &Reader, targets: &[Op]) -> Outcome {
    let mut earlier = FxHashSet::default();
    for &target in targets {
        if let Some(ancestor) = target.ancestors(cx).find(|ancestor| earlier.contains(ancestor)) {
            return Err(cx
                .definite(
                    "transform operation consumes a handle pointing to an ancestor payload \
                     operation before its descendant",
                )
                .note(
                    cx.here(),
                    "the ancestor is likely erased or rewritten before the \
                     descendant is accessed, leading to undefined behavior",
                )
                .note(ancestor.location(cx), "ancestor payload op")
                .note(target.location(cx), "descendant payload op"));
        }
        if !target.regions(cx).is_empty() {
            earlier.insert(target);
        }
    }
    Ok(())
}

fn check_row(
    cx: &Reader,
    transform: Op,
    target: Location,
    kinds: &[Option<HandleKind>],
    row: &Results,
) -> Outcome {
    let error = |what: std::fmt::Arguments| {
        Diagnostic::error(
            cx.here(),
            format_args!("application of {} expected to produce {what}", transform.name(cx)),
        )
        .note(target, "when applied to this op")
    };
    if row.0.len() != kinds.len() {
        let error =
            error(format_args!("{} results (actually produced {}).", kinds.len(), row.0.len()));
        let advice = "if you need variadic results, consider a generic `apply` instead of the \
            specialized `applyToOne`.";
        return Err(error.note_here(advice).into());
    }
    for (index, (payload, &kind)) in row.0.iter().zip(kinds).enumerate() {
        if let Some(kind) = kind.filter(|&kind| !payload.is_empty() && kind != payload.kind()) {
            let what = match kind {
                HandleKind::Ops => "an Operation *",
                HandleKind::Values => "a Value",
                HandleKind::Params => "an Attribute",
            };
            return Err(error(format_args!("{what} for result #{index}")).into());
        }
    }
    Ok(())
}
