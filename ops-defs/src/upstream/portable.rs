//! What `mlir-opt` knows, and what only it knows.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::sync::LazyLock;

use odsgen_runtime::prelude::*;
use odsgen_runtime::text::{self, PrintOptions};
use odsgen_runtime::transform::HandleKind;

use super::{prefers_rust, probe, routing};
use crate::extensions::fallback::has_unregistered_ops;

/// Stands in for a sequence that `mlir-opt` would refuse, since it uses ops that are defined in
/// Rust.
pub const STAND_IN: &str = "odsgen.script";

/// All that ships is upstream's too.
static SHIPPED: LazyLock<Registry> = LazyLock::new(crate::registry);

/// What has passed between a context and `mlir-opt`.
#[derive(Default)]
pub struct Contact {
    /// IR has come from it, which may have types and attributes that only it can check and print.
    pub has_returned: Cell<bool>,
    /// The input has been parsed, and `mlir-opt` has not seen it.
    pub is_unchecked: Cell<bool>,
}

/// Whether `name` is that of an author's op, type or attribute. Their tool may know it too.
pub fn is_added(registry: &Registry, name: &str) -> bool {
    let has_body = registry.op_has_trait(name, Trait::RunsUpstream) == Some(false);
    (has_body && SHIPPED.op(name).is_none())
        || (registry.type_def(name).is_some() && SHIPPED.type_def(name).is_none())
        || (registry.attr_def(name).is_some() && SHIPPED.attr_def(name).is_none())
}

/// Whether `text` names an op, type or attribute that only Rust defines.
pub fn mentions_rust_only(cx: &Context, text: &str) -> bool {
    let words =
        text.split(|letter: char| !(letter.is_ascii_alphanumeric() || "_.$".contains(letter)));
    let added: BTreeSet<_> =
        words.filter(|word| word.contains('.') && is_added(cx.registry(), word)).collect();
    !probe::knows_all(cx, &Vec::from_iter(added))
}

/// The payload ops in `root` that only Rust defines, in order.
pub fn own_ops(cx: &Context, root: Op) -> Vec<Op> {
    let is_payload =
        |op: &Op| op.dialect_name(cx) != "transform" && !op.has_trait(cx, Trait::TransformOp);
    let mut ops: Vec<_> = root.walk(cx).filter(is_payload).collect();
    let mut names = Vec::from_iter(BTreeSet::from_iter(ops.iter().map(|op| op.name(cx))));
    names.retain(|name| is_added(cx.registry(), name));
    let mut known = probe::knows_each(cx, &names).into_iter();
    names.retain(|_| known.next() == Some(false));
    ops.retain(|op| names.binary_search(&op.name(cx)).is_ok());
    ops
}

pub fn holds_own_ops(cx: &Context, root: Op) -> bool {
    !own_ops(cx, root).is_empty()
}

/// Whether `mlir-opt` may check or print something in `root` that we cannot.
pub fn is_upstreams_business(cx: &Context, root: Op) -> bool {
    cx.shared::<Contact>().has_returned.get()
        || (cx.allows_unregistered_dialects() && !prefers_rust(cx.registry()))
        || root.walk(cx).any(|op| routing::is_upstreams(cx, op))
}

/// Whether `root` is better printed by `mlir-opt`.
pub fn prints_upstream(cx: &Context, root: Op) -> bool {
    let is_wanted = match prefers_rust(cx.registry()) {
        true => cx.shared::<Contact>().has_returned.get(),
        false => is_upstreams_business(cx, root),
    };
    // If only we know all the ops, we print them all.
    is_wanted && (has_unregistered_ops(cx, root) || !holds_own_ops(cx, root))
}

/// The outermost transform ops in `root`, in order.
pub fn sequences(cx: &Context, root: Op) -> Vec<Op> {
    let (mut found, mut pending) = (Vec::new(), vec![root]);
    while let Some(op) = pending.pop() {
        let stands_alone = op != root && op.operands(cx).is_empty() && !op.is_used(cx);
        if stands_alone && !op.regions(cx).is_empty() && op.has_trait(cx, Trait::TransformOp) {
            found.push(op);
        } else {
            let first = pending.len();
            pending.extend(op.regions(cx).iter().flat_map(|region| region.ops(cx)));
            pending[first..].reverse();
        }
    }
    found
}

/// Whether the sequences must stay behind. It is all or none, since they may refer to each other.
pub fn must_stay(cx: &Context, sequences: &[Op]) -> bool {
    let mut options = PrintOptions::default();
    (options.generic, options.local_scope) = (true, true);
    let texts = sequences.iter().map(|&sequence| text::print(cx, sequence, options));
    mentions_rust_only(cx, &texts.collect::<Vec<_>>().join("\n"))
}

pub fn widest_type(kind: HandleKind) -> &'static str {
    match kind {
        HandleKind::Ops => "!transform.any_op",
        HandleKind::Values => "!transform.any_value",
        HandleKind::Params => "!transform.any_param",
    }
}

/// The kind of a handle, and a type for it that `mlir-opt` knows.
pub fn handle_type(cx: &Context, handle: Value) -> Verified<(HandleKind, String)> {
    let ty = handle.ty(cx);
    let text = ty.display(cx).to_string();
    let unknown = || {
        Diagnostic::error(handle.location(cx), format_args!("'{text}' is not a known handle type"))
    };
    let kind =
        HandleKind::of(cx, ty).or_else(|| probe::handle_kind(cx, &text)).ok_or_else(unknown)?;
    Ok((kind, if mentions_rust_only(cx, &text) { widest_type(kind).into() } else { text }))
}

/// The text in which IR crosses.
pub fn generic_text(cx: &Context, op: Op) -> String {
    let mut options = PrintOptions::default();
    (options.generic, options.debug_info) = (true, true);
    text::print(cx, op, options)
}

pub fn top_level(cx: &Context, op: Op) -> Op {
    op.ancestors(cx).last().unwrap_or(op)
}
