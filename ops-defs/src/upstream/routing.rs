//! Which transform ops go to `mlir-opt`.

use odsgen_runtime::AttrKind;
use odsgen_runtime::prelude::*;

use super::{passes, patterns, portable, prefers_rust};
use crate::extensions::transform::{
    ApplyConversionPatternsOp, ApplyPatternsOp, ApplyRegisteredPassOp, ForeachOp,
};

/// How the names of the ops start that only find, pass on and label payload. Both tools do the same
/// for them, so they may cross with the ops around them.
const NEUTRAL: [&str; 15] = [
    "transform.annotate",
    "transform.cast",
    "transform.debug.emit_",
    "transform.foreach",
    "transform.get_",
    "transform.include",
    "transform.match.",
    "transform.merge_handles",
    "transform.num_associations",
    "transform.param.constant",
    "transform.replicate",
    "transform.select",
    "transform.sequence",
    "transform.split_handle",
    "transform.structured.match",
];

pub fn takes(cx: &Reader, op: Op) -> bool {
    crosses_alone(cx, op) || crosses_whole(cx, op)
}

/// Whether `op` has no Rust body, or one that is not to be used.
pub fn is_upstreams(cx: &Context, op: Op) -> bool {
    op.might_have_trait(cx, Trait::RunsUpstream)
        && !op.has_replaced_body(cx)
        && !(op.has_trait(cx, Trait::HasRustBody) && prefers_rust(cx.registry()))
}

/// The payload ops of the operands, as far as those are bound yet.
fn targets(cx: &Reader, op: Op) -> Vec<Op> {
    let payloads = op.operands(cx).iter().map(|&handle| cx.payload(handle));
    let ops = |payload| if let Payload::Ops(ops) = payload { ops } else { Vec::new() };
    payloads.flat_map(ops).collect()
}

/// A Rust body refuses a target that holds the script, which upstream would not notice.
fn targets_itself(cx: &Reader, op: Op) -> bool {
    targets(cx, op).iter().any(|target| target.contains(cx, op))
}

fn crosses_alone(cx: &Reader, op: Op) -> bool {
    if is_upstreams(cx, op) {
        return true;
    }
    if let Some(list) = op.cast::<ApplyPatternsOp>(cx) {
        return patterns::are_all_upstreams(cx, list, &targets(cx, op)) && !targets_itself(cx, op);
    }
    if let Some(pass) = op.cast::<ApplyRegisteredPassOp>(cx) {
        return passes::is_all_upstreams(cx, pass.pass_name(cx), &targets(cx, op))
            && !targets_itself(cx, op);
    }
    if let Some(conversion) = op.cast::<ApplyConversionPatternsOp>(cx) {
        return !conversion.needs_rust(cx) && !prefers_rust(cx.registry());
    }
    let has_unknown_target = || targets(cx, op).iter().any(|target| target.def(cx).is_none());
    (op.has_trait(cx, Trait::HasRustBody) && has_unknown_target()) || makes_foreign_handle(cx, op)
}

/// Only the tool can check what a handle of one of its own types is given.
fn makes_foreign_handle(cx: &Context, op: Op) -> bool {
    op.results(cx).iter().any(|result| result.ty(cx).is_opaque(cx))
        && op.regions(cx).is_empty()
        && symbols(cx, op).next().is_none()
        && !portable::is_added(cx.registry(), op.name(cx))
}

/// The symbols that `op` names.
fn symbols(cx: &Context, op: Op) -> impl Iterator<Item = Attr> {
    let attrs = op.inherent_attrs(cx).map(|(_, value)| value);
    let items = attrs.flat_map(|value| value.as_array(cx).map_or(vec![value], <[_]>::to_vec));
    items.filter(|item| matches!(item.kind(cx), AttrKind::SymbolRef { .. }))
}

/// The named sequences that `ops` may call, directly or not.
pub fn callees(cx: &Context, ops: &[Op]) -> Vec<Op> {
    let (mut found, mut pending) = (Vec::new(), ops.to_vec());
    while let Some(root) = pending.pop() {
        for op in root.walk(cx) {
            for callee in symbols(cx, op).filter_map(|name| op.lookup_symbol(cx, name)) {
                if callee.name(cx) == "transform.named_sequence" && !found.contains(&callee) {
                    found.push(callee);
                    pending.push(callee);
                }
            }
        }
    }
    found
}

/// Whether `op` is a loop that would start the tool for each element, and that the tool can run by
/// itself.
fn crosses_whole(cx: &Reader, op: Op) -> bool {
    let repeats = match op.cast::<ForeachOp>(cx) {
        Some(_) => op.operands(cx).first().is_some_and(|&list| cx.payload(list).len() > 1),
        None => op.name(cx) == "transform.foreach_match" && !targets(cx, op).is_empty(),
    };
    // That check has to see each step.
    if !repeats || cx.registry().flag("check-behaviour").is_some() {
        return false;
    }
    let callees = callees(cx, &[op]);
    let inside = |op: Op| op.regions(cx).iter().flat_map(|region| region.ops(cx));
    let mut pending: Vec<_> = callees.iter().chain([&op]).flat_map(|&op| inside(op)).collect();
    let mut needs_tool = false;
    while let Some(inner) = pending.pop() {
        if crosses_alone(cx, inner) {
            needs_tool = true;
        } else if inner.has_trait(cx, Trait::IsTerminator) || is_neutral(cx, inner) {
            pending.extend(inside(inner));
        } else {
            return false;
        }
    }
    let is_declaration = |&callee: &Op| inside(callee).next().is_none();
    let all = [&callees[..], &[op]].concat();
    let is_on_script = op.is::<ForeachOp>(cx) && targets_itself(cx, op);
    let can_cross = !is_on_script && !callees.iter().any(is_declaration);
    needs_tool && can_cross && !portable::must_stay(cx, &all)
}

fn is_neutral(cx: &Context, op: Op) -> bool {
    NEUTRAL.iter().any(|start| op.name(cx).starts_with(start))
        && !portable::is_added(cx.registry(), op.name(cx))
}
