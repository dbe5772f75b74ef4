//! The passes of `mlir-opt`.

use odsgen_runtime::driver::Pass;
use odsgen_runtime::prelude::*;

use super::parcel::Parcel;
use super::tool::{self, ANY_DIALECT, GENERIC, Request, Trouble, UNVERIFIED};
use super::{diagnostics, portable};
use crate::builtin::ModuleOp;
use crate::passes::runs_in_rust;

/// `--help` lists passes and pipelines six spaces in, and their options deeper.
fn is_listed(help: &str, name: &str) -> bool {
    let mut listed = help.lines().filter_map(|line| line.strip_prefix("      --")?.split_whitespace().next());
    listed.any(|listed| listed == name)
}

pub fn find(registry: &Registry, name: &str) -> Option<Pass> {
    if runs_in_rust(registry, name) {
        return None;
    }
    // If the tool cannot be asked, running the pass says why.
    let is_known = name == "canonicalize" || tool::help(registry).map_or(true, |help| is_listed(help, name));
    let own_name = name.to_owned();
    let body = move |cx: &mut Rewriter, op, options: &odsgen_runtime::driver::PassOptions| {
        run_pass(cx, op, &own_name, options.written())
    };
    is_known.then(|| Pass::new(name, "A pass of mlir-opt", body).any_options())
}

/// Runs a pass on `op`, which is isolated from above.
pub fn run_pass(cx: &mut Rewriter, op: Op, name: &str, options: &str) -> Verified {
    let location = op.location(cx);
    // As a flag, a pass for functions finds those of the module by itself.
    let flags = if op.is::<ModuleOp>(cx) {
        vec![format!("--{name}={options}")]
    } else {
        let pipeline = format!("builtin.module(builtin.module({}({name}{{{options}}})))", op.name(cx));
        vec![format!("--pass-pipeline={pipeline}"), "--verify-each=false".into()]
    };
    let troubled =
        |trouble: Trouble| Diagnostic::error(location, format_args!("cannot run the pass '{name}': {trouble}"));
    let parcel = Parcel::of(cx, op);
    let text = portable::generic_text(cx, parcel.top);
    let request = Request::new(&text).flags([ANY_DIALECT, UNVERIFIED]).flags(GENERIC).flags(flags);
    let reply = tool::call(cx.registry(), &request).map_err(troubled);
    let ir = reply.and_then(|reply| diagnostics::accept(cx, reply, location));
    match ir.and_then(|ir| parcel.open(cx, &ir).map_err(troubled)) {
        Ok(returned) => Ok(parcel.deliver(cx, returned, |_, _| ())),
        Err(error) => {
            parcel.discard(cx);
            Err(error)
        }
    }
}
