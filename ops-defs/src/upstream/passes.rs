//! The passes of `mlir-opt`.

use odsgen_runtime::driver::Pass;
use odsgen_runtime::prelude::*;

use super::merge::SentIr;
use super::tool::{self, ANY_DIALECT, GENERIC, Request, ToolError, UNVERIFIED};
use super::{diagnostics, portable};
use crate::dialects::builtin::ModuleOp;

/// Whether a pass stays in Rust when `mlir-opt` is at hand. Its canonicalization and its inliner
/// are preferred, for equal results.
pub fn runs_in_rust(registry: &Registry, name: &str) -> bool {
    let registered = registry.items::<Pass>().filter(|pass| pass.name() == name).count();
    match name {
        "canonicalize" => false,
        // A second one is the author's own.
        "inline" => registered > 1,
        _ => registered > 0,
    }
}

/// `--help` lists passes and pipelines six spaces in, and their options deeper.
fn is_listed(help: &str, name: &str) -> bool {
    let mut listed =
        help.lines().filter_map(|line| line.strip_prefix("      --")?.split_whitespace().next());
    listed.any(|listed| listed == name)
}

pub fn find(registry: &Registry, name: &str) -> Option<Pass> {
    if runs_in_rust(registry, name) {
        return None;
    }
    // If the tool cannot be asked, running the pass says why.
    let is_known =
        name == "canonicalize" || tool::help(registry).map_or(true, |help| is_listed(help, name));
    is_known.then(|| Pass::batched(name, "A pass of mlir-opt", run_passes))
}

/// `name{options}` as a flag, unless it is a nested pipeline.
fn as_flag(step: &str) -> Option<String> {
    let (name, options) = step.strip_suffix('}')?.split_once('{')?;
    Some(format!("--{name}={options}"))
}

/// Runs passes and nested pipelines on `op`, which is isolated from above.
pub fn run_passes(cx: &mut Rewriter, op: Op, steps: &[String]) -> Verified {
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
    let tool_failure = |cause: ToolError| {
        Diagnostic::error(
            location,
            format_args!("cannot run '{}': {cause}", list.replace("{}", "")),
        )
    };
    let sent = SentIr::of(cx, op);
    let text = portable::generic_text(cx, sent.top);
    let request = Request::new(&text).flags([ANY_DIALECT, UNVERIFIED]).flags(GENERIC).flags(flags);
    let reply = tool::call(cx.registry(), &request).map_err(tool_failure);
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
