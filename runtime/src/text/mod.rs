//! MLIR's text forms.
//!
//! [`parse`] and [`print()`] work on whole files. [`Parser`] and [`Printer`] are what a custom
//! syntax is written with.
//!
//! ```
//! use odsgen_runtime::{Context, Registry, text};
//!
//! let mut cx = Context::new(Registry::new());
//! cx.allow_unregistered_dialects(true);
//! let module = text::parse(&mut cx, "example.mlir", r#"%x = "my.one"() : () -> i32"#)?;
//! let printed = text::print(&cx, module, Default::default());
//! assert!(printed.contains(r#"%0 = "my.one"() : () -> i32"#));
//! # Ok::<(), odsgen_runtime::Diagnostic>(())
//! ```

pub(crate) mod diff;
mod directive;
mod display;
mod format;
mod function;
pub(crate) mod hooks;
mod lexer;
mod log;
mod parser;
mod printer;
#[doc(hidden)]
pub mod provided;
mod render;
mod source;

pub use diff::unified as unified_diff;
pub use directive::*;
pub use lexer::is_word;
pub(crate) use log::Log;
pub use parser::{
    Argument, Checkpoint, Operand, Parser, parse, parse_attr, parse_file, parse_source, parse_type,
    parse_unverified,
};
pub use printer::{Alias, AliasHook, PrintOptions, Printer, RegionStyle, print};
pub(crate) use printer::{print_alone, print_in_pieces};
pub use source::{Source, SourceError, Sources};

use crate::Diagnostic;
use crate::hooks::CustomSyntaxHook;
use crate::ir::schema::{Format, Hook, OpDef};
use crate::ir::{Attr, Type};

/// The answer of a parser.
pub type Parsed<T> = Result<T, Diagnostic>;

/// A registry item that tells users another way to read what this parser cannot: bytecode, and the
/// custom syntax of unknown ops.
#[derive(Clone, Copy, Debug)]
pub struct ForeignInputAdvice(pub &'static str);

impl ForeignInputAdvice {
    pub(crate) fn added_to(message: &str, registry: &crate::Registry) -> String {
        let all = registry.items::<Self>();
        all.fold(message.to_owned(), |text, advice| format!("{text}; or {}", advice.0))
    }
}

/// A registry item that tells users another way to run an op of an extension that this tool lacks.
#[derive(Clone, Copy, Debug)]
pub struct UnknownExtensionAdvice(pub &'static str);

impl UnknownExtensionAdvice {
    /// The help for something unknown in `dialect`, if extensions add to that.
    pub(crate) fn about(dialect: &str, registry: &crate::Registry) -> Option<String> {
        registry.items::<crate::verify::ExtensibleDialect>().find(|open| open.0 == dialect)?;
        let own = "no extension of this tool defines it: build a tool that does with \
            `odsgen new --from OPS.td`";
        let all = registry.items::<Self>();
        Some(all.fold(own.to_owned(), |text, advice| format!("{text}; or {}", advice.0)))
    }
}

/// A registry item that may know why the tool lacks an op or a dialect. It is given the full name
/// of one, and answers with a line of help.
#[derive(Clone, Copy, Debug)]
pub struct AbsenceAdvice(pub fn(&str) -> Option<String>);

impl AbsenceAdvice {
    /// `error`, with whatever is known about `name`.
    pub(crate) fn added_to(
        error: Diagnostic,
        name: &str,
        registry: &crate::Registry,
    ) -> Diagnostic {
        let lines = registry.items::<Self>().filter_map(|advice| (advice.0)(name));
        lines.fold(error, |error, line| error.help(crate::Location::UNKNOWN, line))
    }
}

/// The op that holds the top-level ops of a file.
pub(crate) const MODULE: &str = "builtin.module";

/// How deep regions, types, attributes, locations and affine expressions may nest, all counted
/// together.
const MAX_NESTING: u32 = 2000;

/// Runs one level of a recursion, on a new stack segment if this one is nearly used up.
#[inline]
fn with_stack<T>(run: impl FnOnce() -> T) -> T {
    // What is left must serve the deepest affine expression, which is hashed, cloned and dropped by
    // plain recursion.
    stacker::maybe_grow(1 << 20, 8 << 20, run)
}

/// A type or an attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Entity {
    Type(Type),
    Attr(Attr),
}

impl Entity {
    fn ty(self) -> Option<Type> {
        if let Self::Type(ty) = self { Some(ty) } else { None }
    }

    fn attr(self) -> Option<Attr> {
        if let Self::Attr(attr) = self { Some(attr) } else { None }
    }
}

/// What reads and writes the custom form of an op.
#[derive(Clone, Copy)]
enum Syntax {
    Hook(&'static CustomSyntaxHook),
    Format(&'static Format),
    Generic,
}

impl Syntax {
    fn of(def: &'static OpDef) -> Self {
        let format =
            || def.format.filter(|format| format.is_complete()).map_or(Self::Generic, Self::Format);
        def.hooks.iter().find_map(Hook::table).map_or_else(format, Self::Hook)
    }
}

/// The candidate that `written` is most likely a misspelling of.
pub(crate) fn closest<'a>(
    written: &str,
    candidates: impl Iterator<Item = &'a str>,
) -> Option<&'a str> {
    let near = candidates.filter(|candidate| candidate.len().abs_diff(written.len()) <= 2);
    let best = near.map(|candidate| (strsim::osa_distance(written, candidate), candidate)).min();
    best.filter(|&(distance, _)| distance <= 2.min(written.len() / 3))
        .map(|(_, candidate)| candidate)
}
