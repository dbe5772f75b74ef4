//! How other crates add flags to a tool, and take over its reading and printing.

use super::Pass;
use crate::text::{Parsed, PrintOptions, Source};
use crate::{Context, Op, Registry, Rewriter, Verified};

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
    bridges.iter().find_map(|bridge| bridge.verify(cx, op)).unwrap_or_else(|| op.verify(cx))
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

    /// Provides a pass. It comes before a registered one of its name.
    fn pass(&self, registry: &Registry, name: &str) -> Option<Pass> {
        None
    }
}
