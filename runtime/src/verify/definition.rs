//! Checks an op against the tables of its definition.

use super::quoted_types;
use crate::ir::schema::{Arity, OpDef, PartDef, Presence, ValueDef};
use crate::ir::{Context, Op, Value};
use crate::{Verified, ensure};

/// The least number of parts, and whether there may be more.
type Count = (usize, bool);

fn value_count(groups: &[ValueDef]) -> Count {
    let fixed = groups.iter().filter(|group| group.arity == Arity::One).count();
    (fixed, fixed < groups.len())
}

fn part_count<T>(groups: &[PartDef<T>]) -> Count {
    let open = groups.last().is_some_and(|group| group.variadic);
    (groups.len() - usize::from(open), open)
}

pub(super) fn counts(cx: &Context, op: Op, def: &OpDef) -> Verified {
    let fits = |(least, open): Count, found: usize| found == least || (open && found > least);
    let plain = |noun: &str, count| match count {
        (0, _) => format!("requires zero {noun}s"),
        (1, false) => format!("requires one {noun}"),
        (least, false) => format!("expected {least} {noun}s"),
        (least, true) => format!("expected {least} or more {noun}s"),
    };
    let count = part_count(def.regions);
    ensure!(cx, op, fits(count, op.regions(cx).len()), "{}", plain("region", count));
    let count = value_count(def.results);
    ensure!(cx, op, fits(count, op.results(cx).len()), "{}", plain("result", count));

    let (count @ (least, open), found) = (part_count(def.successors), op.successors(cx).len());
    let (bound, plural) =
        (if open { "at least " } else { "" }, if count == (1, false) { "" } else { "s" });
    ensure!(
        cx,
        op,
        fits(count, found),
        "requires {bound}{least} successor{plural} but found {found}"
    );

    let (count, found) = (value_count(def.operands), op.operands(cx).len());
    if !fits(count, found) {
        return Err(match count {
            (0, _) => op.error(cx, "requires zero operands"),
            (1, false) => op.error(cx, "requires a single operand"),
            _ => op.error(cx, format_args!("{}, but found {found}", plain("operand", count))),
        });
    }
    segments(cx, op, def, "operand", def.operands, def.operand_sizes, found)?;
    segments(cx, op, def, "result", def.results, def.result_sizes, op.results(cx).len())
}

fn segments(
    cx: &Context,
    op: Op,
    def: &OpDef,
    noun: &str,
    groups: &[ValueDef],
    slot: Option<u16>,
    total: usize,
) -> Verified {
    let Some(slot) = slot else {
        let fixed = value_count(groups).0;
        let is_even =
            groups.len() - fixed < 2 || (total - fixed).is_multiple_of(groups.len() - fixed);
        let is_accepted = is_even || def.accepts_uneven_groups;
        ensure!(cx, op, is_accepted, "requires all variadic {noun}s to have the same size");
        return Ok(());
    };
    let sizes = sizes(cx, op, def, slot, noun, total)?;
    let (name, wanted, found) = (def.attributes[usize::from(slot)].name, groups.len(), sizes.len());
    ensure!(
        cx,
        op,
        wanted == found,
        "'{name}' attribute for specifying {noun} segments must have {wanted} elements, but got \
         {found}"
    );
    for (index, (group, &size)) in groups.iter().zip(sizes).enumerate() {
        ensure!(
            cx,
            op,
            group.arity != Arity::One || size == 1,
            "'{name}' gives {size} values to {noun} group #{index}, which takes exactly 1"
        );
    }
    Ok(())
}

fn sizes<'a>(
    cx: &'a Context,
    op: Op,
    def: &OpDef,
    slot: u16,
    noun: &str,
    total: usize,
) -> Verified<&'a [i32]> {
    let name = def.attributes[usize::from(slot)].name;
    let sizes = op.slot(cx, slot.into()).and_then(|sizes| sizes.as_i32_array(cx));
    let sizes = sizes
        .ok_or_else(|| op.error(cx, format_args!("requires dense i32 array attribute '{name}'")))?;
    ensure!(
        cx,
        op,
        sizes.iter().all(|&size| size >= 0),
        "'{name}' attribute cannot have negative elements"
    );
    let sum: usize = sizes.iter().map(|&size| size as usize).sum();
    ensure!(
        cx,
        op,
        sum == total,
        "{noun} count ({total}) does not match with the total size ({sum}) specified in \
         attribute '{name}'"
    );
    Ok(sizes)
}

pub(super) fn constraints(cx: &Context, op: Op, def: &OpDef) -> Verified {
    attributes(cx, op, def)?;
    for (index, group) in def.operands.iter().enumerate() {
        let range = op.operand_range(cx, index);
        if let Arity::Nested(slot) = group.arity {
            sizes(cx, op, def, slot, group.name, range.len())?;
        }
        values(cx, op, "operand", group, range.start, &op.operands(cx)[range])?;
    }
    for (index, group) in def.results.iter().enumerate() {
        let range = op.result_range(cx, index);
        values(cx, op, "result", group, range.start, &op.results(cx)[range])?;
    }
    predicates(cx, op, def)?;
    parts(cx, op, "region", def.regions, op.regions(cx))?;
    parts(cx, op, "successor", def.successors, op.successors(cx))
}

#[inline]
pub(super) fn predicates(cx: &Context, op: Op, def: &OpDef) -> Verified {
    for check in def.checks {
        ensure!(cx, op, (check.test)(cx, op), "failed to verify that {}", check.summary);
    }
    Ok(())
}

fn attributes(cx: &Context, op: Op, def: &OpDef) -> Verified {
    let slots = || def.attributes.iter().zip(op.slots(cx));
    let noun = |is_property| if is_property { "property" } else { "attribute" };
    let missing =
        slots().filter(|(slot, value)| value.is_none() && slot.presence == Presence::Required);
    if let Some((slot, _)) = missing.min_by_key(|(slot, _)| slot.name) {
        return Err(
            op.error(cx, format_args!("requires {} '{}'", noun(slot.is_property), slot.name))
        );
    }
    for (slot, value) in slots() {
        if let (Some(constraint), Some(value)) = (slot.constraint, *value) {
            let (noun, name, summary) = (noun(slot.is_property), slot.name, constraint.summary);
            ensure!(
                cx,
                op,
                (constraint.test)(cx, value),
                "{noun} '{name}' failed to satisfy constraint: {summary}"
            );
        }
    }
    Ok(())
}

fn values(
    cx: &Context,
    op: Op,
    noun: &str,
    group: &ValueDef,
    start: usize,
    values: &[Value],
) -> Verified {
    let found = values.len();
    ensure!(
        cx,
        op,
        group.arity != Arity::Optional || found <= 1,
        "{noun} group starting at #{start} requires 0 or 1 element, but found {found}"
    );
    let Some(constraint) = group.constraint else { return Ok(()) };
    for (index, value) in (start..).zip(values) {
        let ty = value.ty(cx);
        ensure!(
            cx,
            op,
            (constraint.test)(cx, ty),
            "{noun} #{index} must be {}, but got {}",
            constraint.summary,
            quoted_types(cx, &[ty])
        );
    }
    Ok(())
}

fn parts<T: Copy>(cx: &Context, op: Op, noun: &str, groups: &[PartDef<T>], all: &[T]) -> Verified {
    for (index, &part) in all.iter().enumerate() {
        let group = &groups[index.min(groups.len() - 1)];
        if let Some(constraint) = group.constraint.filter(|constraint| !(constraint.test)(cx, part))
        {
            let name =
                if group.name.is_empty() { String::new() } else { format!("('{}') ", group.name) };
            return Err(op.error(
                cx,
                format_args!(
                    "{noun} #{index} {name}failed to verify constraint: {}",
                    constraint.summary
                ),
            ));
        }
    }
    Ok(())
}
