//! The passes of `mlir-opt`.

use std::cell::OnceCell;

use odsgen_runtime::driver::{Pass, Pipeline};
use odsgen_runtime::prelude::*;

use super::merge::SentIr;
use super::patterns::take_turns;
use super::tool::{self, ANY_DIALECT, GENERIC, Request, ToolError, UNVERIFIED};
use super::{diagnostics, portable, prefers_rust};
use crate::dialects::builtin::ModuleOp;
use crate::extensions::fallback::has_unregistered_ops;

/// Whether `name` is a shipped pass whose result depends on each op's patterns. Upstream's is the
/// default, for equal results.
fn is_shared(registry: &Registry, name: &str) -> bool {
    // A second `inline` is the author's own.
    name == "canonicalize" || (name == "inline" && count_registered(registry, name) < 2)
}

fn count_registered(registry: &Registry, name: &str) -> usize {
    registry.items::<Pass>().filter(|pass| pass.name() == name).count()
}

/// Whether Rust has no part in running the pass `name` on `targets`.
pub fn is_all_upstreams(cx: &Reader, name: &str, targets: &[Op]) -> bool {
    if !is_shared(cx.registry(), name) {
        return count_registered(cx.registry(), name) == 0;
    }
    !is_preferred(cx, targets)
        && !cx.payload_root().is_some_and(|root| portable::holds_own_ops(cx, root))
}

/// Whether `--prefer-rust` keeps a shared pass here.
fn is_preferred(cx: &Context, targets: &[Op]) -> bool {
    prefers_rust(cx.registry()) && !targets.iter().any(|&op| has_unregistered_ops(cx, op))
}

/// `--help` lists passes and pipelines six spaces in, and their options deeper.
fn is_listed(help: &str, name: &str) -> bool {
    let mut listed =
        help.lines().filter_map(|line| line.strip_prefix("      --")?.split_whitespace().next());
    listed.any(|listed| listed == name)
}

pub fn find(registry: &Registry, name: &str) -> Option<Pass> {
    // If the tool cannot be asked, running the pass says why.
    let is_offered = || tool::help(registry).map_or(true, |help| is_listed(help, name));
    let may_cross =
        is_shared(registry, name) || (count_registered(registry, name) == 0 && is_offered());
    may_cross.then(|| Pass::batched(name, "A pass of mlir-opt", run_passes))
}

/// The registry with the bridge switched off, in which a shared pass is ours.
#[derive(Default)]
struct Unbridged(OnceCell<Registry>);

/// Runs `steps`, of which each has one pass, in as few calls as can be.
fn run_passes(cx: &mut Rewriter, op: Op, steps: &[String]) -> Verified {
    let mut waiting = 0;
    for (index, step) in steps.iter().enumerate() {
        let name = step.split('{').next().and_then(|path| path.rsplit('(').next());
        let may_be_ours = name.is_some_and(|name| is_shared(cx.registry(), name))
            && (prefers_rust(cx.registry()) || portable::holds_own_ops(cx, op));
        if may_be_ours {
            run_upstream(cx, op, &steps[waiting..index])?;
            run_shared(cx, op, step)?;
            waiting = index + 1;
        }
    }
    run_upstream(cx, op, &steps[waiting..])
}

/// Runs a shared pass on the side that knows all ops, or else on both in turn.
fn run_shared(cx: &mut Rewriter, op: Op, step: &str) -> Verified {
    let theirs = |cx: &mut Rewriter| run_upstream(cx, op, &[step.into()]);
    let stays = is_preferred(cx, &[op]);
    if !stays && !portable::holds_own_ops(cx, op) {
        return theirs(cx);
    }
    let unbridged = cx.shared::<Unbridged>().0.get_or_init(|| {
        let mut registry = cx.registry().clone();
        registry.set_flag(super::FLAG, None);
        registry
    });
    let ours = Pipeline::parse(unbridged, step);
    let ours = ours.map_err(|error| Diagnostic::error(op.location(cx), error))?;
    match stays {
        true => ours.run(cx, op),
        false => take_turns(cx, op, |cx| ours.run(cx, op), theirs).map(drop),
    }
}

/// `name{options}` as a flag, unless it is a nested pipeline.
fn as_flag(step: &str) -> Option<String> {
    let (name, options) = step.strip_suffix('}')?.split_once('{')?;
    Some(format!("--{name}={options}"))
}

/// Runs passes and nested pipelines on `op`, which is isolated from above.
pub fn run_upstream(cx: &mut Rewriter, op: Op, steps: &[String]) -> Verified {
    if steps.is_empty() {
        return Ok(());
    }
    let (location, list) = (op.location(cx), steps.join(","));
    // Given as a flag, a pass for functions finds those of the module by itself.
    let mut flags = if op.is::<ModuleOp>(cx) {
        let flags: Option<_> = steps.iter().map(|step| as_flag(step)).collect();
        flags.unwrap_or_else(|| vec![format!("--pass-pipeline=builtin.module({list})")])
    } else {
        vec![format!("--pass-pipeline=builtin.module(builtin.module({}({list})))", op.name(cx))]
    };
    // A nested op may refer to symbols that are not sent.
    flags.extend(op.parent_op(cx).map(|_| "--verify-each=false".into()));
    flags.extend(
        cx.registry().flag("mlir-pass-statistics").map(|_| "--mlir-pass-statistics".into()),
    );
    let tool_failure = |cause: ToolError| {
        Diagnostic::error(
            location,
            format_args!("cannot run '{}': {cause}", list.replace("{}", "")),
        )
    };
    let sent = SentIr::of(cx, op);
    let text = portable::generic_text(cx, sent.top);
    let request = Request::new(&text).flags([ANY_DIALECT, UNVERIFIED]).flags(GENERIC).flags(flags);
    let reply = tool::call(cx, &request).map_err(tool_failure);
    let ir = reply.and_then(|reply| diagnostics::accept(cx, reply, location));
    match ir.and_then(|ir| sent.open(cx, &ir).map_err(tool_failure)) {
        Ok(returned) => {
            sent.deliver(cx, returned, |_, _| ());
            Ok(())
        }
        Err(error) => {
            sent.discard(cx);
            Err(error)
        }
    }
}
