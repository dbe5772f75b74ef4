//! Uses an installed `mlir-opt`, or an author's build of it, for what has no Rust body: transform
//! ops, passes, and other dialects' syntax.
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
mod own_syntax;
mod passes;
mod patterns;
mod portable;
mod probe;
mod process;
mod read;
mod routing;
mod tool;
mod write;

use std::path::Path;

use odsgen_runtime::driver::{self, Bridge, Flag, FlagValue, Pass};
use odsgen_runtime::prelude::*;
use odsgen_runtime::testing::NeedsTool;
use odsgen_runtime::text::{ForeignInputAdvice, PrintOptions, Source, UnknownExtensionAdvice};
use odsgen_runtime::transform::{AfterFailure, Delegate, Review};

use self::tool::Tool;
use crate::extensions::fallback::Fallback;
use crate::extensions::transform::ApplyPatternsOp;

const FLAG: &str = "upstream";
const PREFER_RUST: &str = "prefer-rust";
const COMPARE: &str = "compare-upstream";
const BYTECODE: &str = "emit-bytecode";

/// Adds `--upstream`, and what acts on it. [`crate::registry`] calls this.
pub fn register(registry: &mut Registry) {
    let summary =
        "Hand what has no Rust body to mlir-opt; by default mlir-opt-22 or mlir-opt on PATH";
    registry.add_item(Flag::new(FLAG, FlagValue::Optional("MLIR_OPT"), summary));
    for (name, summary) in [
        (PREFER_RUST, "With --upstream: hand over only what has no Rust body"),
        (COMPARE, "With --upstream: run each ported op both ways, and show the differences"),
        (BYTECODE, "With --upstream: write bytecode"),
    ] {
        registry.add_item(Flag::new(name, FlagValue::None, summary));
    }
    registry.add_item(UnknownExtensionAdvice(
        "pass --upstream=TOOL to run it in a build of mlir-opt that has it, with no \
         definition here",
    ));
    registry.add_item(ForeignInputAdvice("pass --upstream to have mlir-opt read the file"));
    registry.add_item(NeedsTool::new(FLAG, "mlir-opt"));
    registry.add_item(Tool::default());
    registry.add_item::<&'static dyn Bridge>(&Upstream);
    registry.add_item::<&'static dyn Delegate>(&Upstream);
    registry.add_item::<&'static dyn Fallback>(&Upstream);
}

/// Does what `--upstream[=MLIR_OPT]` does, for a [`registry`](crate::registry). Nothing is started
/// until it is needed. Unlike the flag, it leaves the process's signals alone.
pub fn enable(registry: &mut Registry, mlir_opt: Option<&str>) {
    registry.set_flag(FLAG, Some(mlir_opt.unwrap_or_default()));
    registry.add_item(Tool::for_library());
}

/// Does what `--prefer-rust` does: only what has no Rust body goes to `mlir-opt`.
pub fn prefer_rust(registry: &mut Registry) {
    registry.set_flag(PREFER_RUST, Some(""));
}

fn prefers_rust(registry: &Registry) -> bool {
    registry.flag(PREFER_RUST).is_some() || registry.flag(COMPARE).is_some()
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
        if is_enabled(cx.registry()) {
            tool::warn_of_version(cx);
            return Some(read::parse(cx, source));
        }
        let flag =
            [COMPARE, BYTECODE].into_iter().find(|flag| cx.registry().flag(flag).is_some())?;
        let message = format_args!("--{flag} needs mlir-opt: pass --upstream too");
        Some(Err(Diagnostic::error(Location::UNKNOWN, message)))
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
        if let Err(error) = crossing::compare::verdict(cx) {
            return Some(Err(error));
        }
        (is_enabled(cx.registry()) && portable::prints_upstream(cx, module))
            .then(|| write::print(&mut Rewriter::new(cx), module, options))
    }

    fn show(&self, cx: &mut Rewriter, op: Op, options: PrintOptions) -> Option<Verified<String>> {
        if !is_enabled(cx.registry()) || !portable::prints_upstream(cx, op) {
            return None;
        }
        Some(match op.parent_op(cx) {
            None => write::print(cx, op, options),
            Some(_) => write::print_part(cx, op, options),
        })
    }

    fn encode(&self, cx: &mut Context, module: Op) -> Option<Verified<Vec<u8>>> {
        cx.registry().flag(BYTECODE)?;
        let agreed = crossing::compare::verdict(cx);
        Some(agreed.and_then(|()| write::bytecode(&mut Rewriter::new(cx), module)))
    }

    fn run_pass(&self, cx: &mut Rewriter, op: Op, step: &str) -> Option<Verified> {
        is_enabled(cx.registry()).then(|| passes::run_upstream(cx, op, &[step.into()]))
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
        routing::takes(cx, op)
    }

    fn run(&self, cx: &mut Rewriter, ops: &[Op], after: AfterFailure) -> (Op, Outcome) {
        match ops[0].cast(cx) {
            Some(print) => (ops[0], write::run_print(cx, print)),
            None => crossing::run(cx, ops, after),
        }
    }

    fn rehearse(&self, cx: &mut Rewriter, op: Op) -> Option<Review> {
        cx.registry().flag(COMPARE)?;
        crossing::compare::rehearse(cx, op)
    }
}

impl Fallback for Upstream {
    fn parse_library(&self, cx: &mut Rewriter, path: &Path) -> Option<Parsed<Op>> {
        is_enabled(cx.registry()).then(|| read::parse_library(cx, path))
    }

    fn run_pass(&self, cx: &mut Rewriter, root: Op, name: &str) -> Option<Verified> {
        cx.registry().flag(FLAG)?;
        let outcome = passes::run_upstream(cx, root, &[format!("{name}{{}}")]);
        // Our pass still has to deal with the ops that only Rust knows.
        (outcome.is_err() || !portable::holds_own_ops(cx, root)).then_some(outcome)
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
