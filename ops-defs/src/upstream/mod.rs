//! Uses an installed `mlir-opt` 22 for what has no Rust body: transform ops, passes, and other
//! dialects' syntax.
//!
//! It is off until `--upstream` is passed or [`enable`] is called.
//!
//! ```no_run
//! use odsgen_ops::{transform::script, upstream};
//! use odsgen_runtime::{Context, text::Source};
//!
//! let mut registry = odsgen_ops::registry();
//! upstream::enable(&mut registry, None);
//! let mut cx = Context::new(registry);
//! let module = upstream::parse(&mut cx, &Source::read("schedule.mlir")?)?;
//! assert!(script::apply(&mut cx, module, module).succeeded);
//! print!("{}", upstream::print(&mut cx, module, Default::default())?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod crossing;
mod cut;
mod diagnostics;
mod exports;
mod glue;
mod locations;
mod merge;
mod passes;
mod patterns;
mod portable;
mod read;
mod tool;
mod write;

use std::path::Path;

use odsgen_runtime::driver::{self, Bridge, Flag, FlagValue, Pass};
use odsgen_runtime::prelude::*;
use odsgen_runtime::testing::NeedsTool;
use odsgen_runtime::text::{ForeignInputAdvice, PrintOptions, Source};
use odsgen_runtime::transform::{AfterFailure, Delegate};

use self::tool::Tool;
use crate::extensions::fallback::Fallback;
use crate::extensions::transform::ApplyPatternsOp;

const FLAG: &str = "upstream";

/// Adds `--upstream`, and what acts on it. [`crate::registry`] calls this.
pub fn register(registry: &mut Registry) {
    let summary =
        "Hand what has no Rust body to mlir-opt 22; by default mlir-opt-22 or mlir-opt on PATH";
    registry.add_item(Flag::new(FLAG, FlagValue::Optional("MLIR_OPT"), summary));
    registry.add_item(ForeignInputAdvice("pass --upstream to have mlir-opt read the file"));
    registry.add_item(NeedsTool::new(FLAG, "mlir-opt"));
    registry.add_item(Tool::default());
    registry.add_item::<&'static dyn Bridge>(&Upstream);
    registry.add_item::<&'static dyn Delegate>(&Upstream);
    registry.add_item::<&'static dyn Fallback>(&Upstream);
}

/// Does what `--upstream[=MLIR_OPT]` does, for a [`registry`](crate::registry). Nothing is started
/// until it is needed.
pub fn enable(registry: &mut Registry, mlir_opt: Option<&str>) {
    registry.set_flag(FLAG, Some(mlir_opt.unwrap_or_default()));
    registry.add_item(Tool::default());
}

/// Whether `mlir-opt` may be used.
pub fn is_enabled(registry: &Registry) -> bool {
    registry.flag(FLAG).is_some()
}

/// Parses and verifies a source, through `mlir-opt` if that is [enabled](enable) and needed.
pub fn parse(cx: &mut Context, source: &Source) -> Parsed<Op> {
    let module = Upstream
        .parse(cx, source)
        .unwrap_or_else(|| odsgen_runtime::text::parse_unverified(cx, source))?;
    driver::verify(&mut Rewriter::new(cx), module).map(|()| module)
}

/// Prints a top-level module, through `mlir-opt` if that is [enabled](enable) and needed.
pub fn print(cx: &mut Context, module: Op, options: PrintOptions) -> Verified<String> {
    Upstream
        .print(cx, module, options)
        .unwrap_or_else(|| Ok(odsgen_runtime::text::print(cx, module, options)))
}

struct Upstream;

impl Bridge for Upstream {
    fn decode(&self, registry: &Registry, bytes: &[u8]) -> Option<Result<String, String>> {
        (is_enabled(registry) && read::is_bytecode(bytes)).then(|| read::decode(registry, bytes))
    }

    fn parse(&self, cx: &mut Context, source: &Source) -> Option<Parsed<Op>> {
        is_enabled(cx.registry()).then(|| read::parse(cx, source))
    }

    fn verify(&self, cx: &mut Rewriter, op: Op) -> Option<Verified> {
        is_enabled(cx.registry()).then(|| write::verify(cx, op))
    }

    fn print(
        &self,
        cx: &mut Context,
        module: Op,
        options: PrintOptions,
    ) -> Option<Verified<String>> {
        (is_enabled(cx.registry()) && portable::is_upstreams_business(cx, module))
            .then(|| write::print(&mut Rewriter::new(cx), module, options))
    }

    fn pass(&self, registry: &Registry, name: &str) -> Option<Pass> {
        is_enabled(registry).then(|| passes::find(registry, name)).flatten()
    }
}

impl Delegate for Upstream {
    fn name(&self) -> &'static str {
        "mlir-opt"
    }

    fn how_to_enable(&self) -> Option<&'static str> {
        Some("pass --upstream to have mlir-opt run it")
    }

    fn is_available(&self, registry: &Registry) -> bool {
        is_enabled(registry)
    }

    fn takes(&self, cx: &Reader, op: Op) -> bool {
        op.might_have_trait(cx, Trait::RunsUpstream) || patterns::prefers_upstream(cx, op)
    }

    fn run(&self, cx: &mut Rewriter, ops: &[Op], after: AfterFailure) -> (Op, Outcome) {
        match ops[0].cast(cx) {
            Some(print) => (ops[0], write::run_print(cx, print)),
            None => crossing::run(cx, ops, after),
        }
    }
}

impl Fallback for Upstream {
    fn parse_library(&self, cx: &mut Rewriter, path: &Path) -> Option<Parsed<Op>> {
        is_enabled(cx.registry()).then(|| read::parse_library(cx, path))
    }

    fn run_pass(&self, cx: &mut Rewriter, root: Op, name: &str) -> Option<Verified> {
        is_enabled(cx.registry()).then(|| passes::run_passes(cx, root, &[format!("{name}{{}}")]))
    }

    fn apply_patterns(
        &self,
        cx: &mut Rewriter,
        list: ApplyPatternsOp,
        target: Op,
    ) -> Option<Outcome> {
        let takes_part = is_enabled(cx.registry()) && patterns::is_mixed(cx, list, target);
        takes_part.then(|| patterns::apply_mixed(cx, list, target))
    }

    fn advice(&self) -> Option<&'static str> {
        Some("pass --upstream to use mlir-opt 22")
    }
}
