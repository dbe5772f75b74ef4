//! Whole scripts: building them from Rust, linking them with libraries, and applying them.

mod build;
mod link;

use std::collections::{BTreeSet, HashSet};

use odsgen_runtime::AttrKind;
use odsgen_runtime::driver::{self, Pipeline};
use odsgen_runtime::prelude::*;
use odsgen_runtime::transform::{
    ConversionPatternDescriptor, Interpreter, PatternDescriptor, TypeConverterBuilder,
};

pub use build::Argument;
pub use link::link;

use super::{ApplyRegisteredPassOp, NamedSequenceOp};
use crate::extensions::fallback::fallbacks;

/// The named sequence that runs unless another is asked for.
pub const DEFAULT_ENTRY_POINT: &str = "__transform_main";

/// What came of [applying](apply) a script.
#[derive(Clone, Debug)]
#[must_use]
#[non_exhaustive]
pub struct Report {
    /// Whether the script ran to its end.
    pub succeeded: bool,
    /// The remarks, warnings and errors, in order.
    pub diagnostics: Vec<Diagnostic>,
}

/// Verifies `script`, applies it to `payload`, and verifies that.
///
/// The script is a sequence, a named sequence, or an op that holds `@__transform_main`. [`run`]
/// offers more control.
pub fn apply(cx: &mut Context, script: impl Into<Op>, payload: impl Into<Op>) -> Report {
    let (script, payload) = (script.into(), payload.into());
    let steps = |cx: &mut Rewriter| -> Outcome {
        let top = script.ancestors(cx).last().unwrap_or(script);
        driver::verify(cx, top)?;
        let is_entry = script.has_trait(cx, Trait::TransformOp);
        let entry = if is_entry {
            script
        } else {
            find_entry_point(cx, &[script], DEFAULT_ENTRY_POINT)?.into()
        };
        run(cx, &mut Interpreter::new(), entry, payload)?;
        Ok(payload.is_live(cx).then(|| driver::verify(cx, payload)).transpose().map(drop)?)
    };
    let succeeded = steps(&mut Rewriter::new(cx)).map_err(|failure| failure.report(cx)).is_ok();
    Report { succeeded, diagnostics: cx.take_diagnostics() }
}

/// Runs `entry`, which is verified, on `payload`. If it could reach an op or a pass that nothing
/// can run, nothing runs.
pub fn run(cx: &mut Rewriter, interpreter: &mut Interpreter, entry: Op, payload: Op) -> Outcome {
    if cx.registry().delegate().is_none() {
        refuse_missing(cx, &reachable_ops(cx, entry))?;
    }
    interpreter.run(cx, entry, payload)
}

fn refuse_missing(cx: &Context, ops: &[Op]) -> Verified {
    let missing_pass = |op: Op| {
        let name = op.cast::<ApplyRegisteredPassOp>(cx)?.pass_name(cx);
        (!Pipeline::knows_pass(cx.registry(), name)).then_some(name)
    };
    let Some(first) = ops.iter().find(|&&op| lacks_body(cx, op) || missing_pass(op).is_some())
    else {
        return Ok(());
    };
    let names: BTreeSet<_> =
        ops.iter().filter(|&&op| lacks_body(cx, op)).map(|op| op.name(cx)).collect();
    let passes: BTreeSet<_> = ops.iter().filter_map(|&op| missing_pass(op)).collect();
    let lists = [
        ("the script uses ops that have no Rust body", names),
        ("unknown pass or pass pipeline", passes),
    ];
    let lists = lists.into_iter().filter(|(_, names)| !names.is_empty());
    let lists: String = lists
        .map(|(what, names)| format!("{what}: {}; ", Vec::from_iter(names).join(", ")))
        .collect();
    let advice = fallbacks(cx.registry()).find_map(|other| other.advice());
    let advice = advice.unwrap_or(
        "build odsgen-ops with its `upstream` feature and pass --upstream to use mlir-opt 22",
    );
    Err(Diagnostic::error(first.location(cx), format_args!("{lists}{advice}")))
}

fn lacks_body(cx: &Context, op: Op) -> bool {
    if op.has_replaced_body(cx) {
        return false;
    }
    // These may have a body even if `mlir-opt` can run them too.
    if op.has_interface::<ConversionPatternDescriptor>(cx)
        || op.has_interface::<TypeConverterBuilder>(cx)
    {
        return !op.is::<ConversionPatternDescriptor>(cx) && !op.is::<TypeConverterBuilder>(cx);
    }
    (op.def(cx).is_none() && op.dialect_name(cx) == "transform")
        || (op.has_trait(cx, Trait::RunsUpstream) && !op.has_trait(cx, Trait::HasRustBody))
        || (op.has_interface::<PatternDescriptor>(cx) && !op.is::<PatternDescriptor>(cx))
}

/// The ops of `entry`, and of the symbols that they name, and so on.
fn reachable_ops(cx: &Context, entry: Op) -> Vec<Op> {
    let mut ops = Vec::new();
    let mut pending = vec![entry];
    let mut seen = HashSet::from([entry]);
    let mut symbols = SymbolTables::new();
    while let Some(root) = pending.pop() {
        for op in root.walk(cx) {
            ops.push(op);
            for (_, value) in op.inherent_attrs(cx) {
                let references = value.as_array(cx).unwrap_or(std::slice::from_ref(&value)).iter();
                let references = references
                    .filter(|reference| matches!(reference.kind(cx), AttrKind::SymbolRef { .. }));
                pending.extend(
                    references
                        .filter_map(|&name| symbols.lookup(cx, op, name))
                        .filter(|&op| seen.insert(op)),
                );
            }
        }
    }
    ops
}

/// The named sequence `name` in the first of `roots` that has one: directly in it, or else at any
/// depth.
pub fn find_entry_point(cx: &Context, roots: &[Op], name: &str) -> Verified<NamedSequenceOp> {
    let named =
        |op: Op| op.cast::<NamedSequenceOp>(cx).filter(|op| op.symbol_name(cx) == Some(name));
    let children = |root: Op| root.regions(cx).iter().flat_map(|region| region.ops(cx));
    let found = roots.iter().find_map(|&root| children(root).chain(root.walk(cx)).find_map(named));
    found.ok_or_else(|| {
        let location = roots.first().map(|root| root.location(cx)).unwrap_or_default();
        let message = format_args!("could not find a nested named sequence with name: {name}");
        Diagnostic::error(location, message)
    })
}
