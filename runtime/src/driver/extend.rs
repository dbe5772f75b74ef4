//! How other crates add flags to a tool, and take over its reading and printing.

use std::cell::RefCell;

use super::Pass;
use crate::text::{Parsed, PrintOptions, Source};
use crate::{Context, Diagnostic, Location, Op, Registry, Rewriter, Verified};

/// A command-line flag. Add it with [`Registry::add_item`], and read it with [`Registry::flag`].
#[derive(Clone, Copy, Debug)]
pub struct Flag {
    pub(super) name: &'static str,
    pub(super) value: FlagValue,
    pub(super) summary: &'static str,
}

/// Whether a [`Flag`] takes a value, and what `--help` calls that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FlagValue {
    /// `--name`, which `--name=false` takes back.
    None,
    /// `--name` or `--name=VALUE`.
    Optional(&'static str),
    /// `--name=VALUE` or `--name VALUE`.
    Required(&'static str),
}

impl Flag {
    /// A flag. Its name has no dashes before it.
    pub const fn new(name: &'static str, value: FlagValue, summary: &'static str) -> Self {
        Self { name, value, summary }
    }
}

impl Registry {
    pub(super) fn bridges(&self) -> impl Iterator<Item = &'static dyn Bridge> {
        self.items::<&'static dyn Bridge>().copied()
    }
}

/// Verifies `op` as the tool does: through the first [`Bridge`] that wants to, or else by itself.
pub fn verify(cx: &mut Rewriter, op: Op) -> Verified {
    let bridges: Vec<_> = cx.registry().bridges().collect();
    let bridged = bridges.iter().find_map(|bridge| bridge.verify(cx, op));
    bridged.unwrap_or_else(|| cx.reader.cx.read_with_threads(op, |cx| op.verify(cx)))
}

/// The pass whose body is running, as `name{options}`, and its op.
#[derive(Default)]
pub(super) struct RunningPass(pub RefCell<Option<(String, Op)>>);

/// The body of a pass that is not written yet. A [`Bridge`] runs the pass if one can, and otherwise
/// this is the error "not written yet".
pub fn not_written_yet(cx: &mut Rewriter) -> Verified {
    let Some((step, op)) = cx.shared::<RunningPass>().0.borrow().clone() else {
        return Err(Diagnostic::error(Location::UNKNOWN, "not written yet"));
    };
    let bridges: Vec<_> = cx.registry().bridges().collect();
    let bridged = bridges.iter().find_map(|bridge| bridge.run_pass(cx, op, &step));
    bridged.unwrap_or_else(|| Err(op.error(cx, "not written yet")))
}

/// Takes over steps of the tool. Add one as `registry.add_item::<&'static dyn Bridge>(&MyBridge)`.
///
/// A method that gives `None` leaves its step to the next bridge, and in the end to the tool.
#[allow(unused_variables)]
pub trait Bridge: Sync {
    /// Turns the input into text, if it is something else such as bytecode. An error is shown as it
    /// is.
    fn decode(&self, registry: &Registry, bytes: &[u8]) -> Option<Result<String, String>> {
        None
    }

    /// Parses the input, or one part of a split input. The tool verifies the result.
    fn parse(&self, cx: &mut Context, source: &Source) -> Option<Parsed<Op>> {
        None
    }

    /// Verifies the input, or what a pass made of it, as [`Op::verify`] would.
    fn verify(&self, cx: &mut Rewriter, op: Op) -> Option<Verified> {
        None
    }

    /// Prints the result, as [`text::print`](crate::text::print) would.
    fn print(
        &self,
        cx: &mut Context,
        module: Op,
        options: PrintOptions,
    ) -> Option<Verified<String>> {
        None
    }

    /// Prints any op for `--mlir-print-ir-after` and its like.
    fn show(&self, cx: &mut Rewriter, op: Op, options: PrintOptions) -> Option<Verified<String>> {
        None
    }

    /// Gives the result as something other than text, such as bytecode. It is asked before
    /// [`print`](Self::print).
    fn encode(&self, cx: &mut Context, module: Op) -> Option<Verified<Vec<u8>>> {
        None
    }

    /// Runs a pass, given as `name{options}`, whose Rust body is [`not_written_yet`].
    fn run_pass(&self, cx: &mut Rewriter, op: Op, step: &str) -> Option<Verified> {
        None
    }

    /// Provides a pass. It comes before a registered one of its name.
    fn pass(&self, registry: &Registry, name: &str) -> Option<Pass> {
        None
    }
}
