//! Printing an op as a whole, with its aliases and the metadata section.

use std::iter::once;

use rustc_hash::FxHashSet;

use super::Printer;
use super::names::Names;
use crate::ir::schema::Trait;
use crate::ir::{Context, Op};
use crate::text::with_stack;

/// How [`print()`] writes. The default is what `mlir-opt` does with no flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PrintOptions {
    /// Write every op in generic form.
    pub generic: bool,
    /// Write locations.
    pub debug_info: bool,
    /// Use no aliases, and number values from the nearest op that is isolated from above.
    pub local_scope: bool,
    /// Write `{...}` for each region.
    pub skip_regions: bool,
    /// Skip the check that falls back on the generic form for invalid IR. A custom syntax may panic
    /// on such IR.
    pub assume_verified: bool,
    /// Leave out the data of elements attributes with more elements than this.
    pub elide_larger_than: Option<usize>,
    /// Write the data of elements attributes with more elements than this in hexadecimal.
    pub hex_larger_than: Option<usize>,
}

impl Default for PrintOptions {
    fn default() -> Self {
        Self {
            generic: false,
            debug_info: false,
            local_scope: false,
            skip_regions: false,
            assume_verified: false,
            elide_larger_than: None,
            hex_larger_than: Some(100),
        }
    }
}

/// The text of an op. One that nothing holds is a whole file, with aliases and a final line break,
/// unless the scope is local.
pub fn print(cx: &Context, op: impl Into<Op>, options: PrintOptions) -> String {
    print_in_place(cx, op.into(), options).finish()
}

/// The same text in consecutive pieces, which spares a copy of what threads wrote.
pub(crate) fn print_in_pieces(cx: &Context, op: Op, options: PrintOptions) -> Vec<String> {
    print_in_place(cx, op, options).into_pieces()
}

fn print_in_place(cx: &Context, op: Op, options: PrintOptions) -> Printer<'_> {
    let is_boundary = |op: &Op| options.local_scope && op.has_trait(cx, Trait::IsIsolatedFromAbove);
    let scope = once(op)
        .chain(op.ancestors(cx))
        .find(|op| is_boundary(op) || op.parent_op(cx).is_none())
        .unwrap_or(op);
    print_in(cx, op, scope, options)
}

/// The text of an op that uses nothing around it, at a cost that is only its own.
pub(crate) fn print_alone(cx: &Context, op: Op, options: PrintOptions) -> String {
    print_in(cx, op, op, options).finish()
}

/// `scope` is the op that is verified, and from which values are numbered.
fn print_in(cx: &Context, op: Op, scope: Op, mut options: PrintOptions) -> Printer<'_> {
    options.generic = options.generic || !(options.assume_verified || is_valid(cx, scope));
    let mut printer = Printer::new(cx, options);
    let is_file = !options.local_scope && op.parent_op(cx).is_none();
    if is_file {
        printer.collect_aliases(op);
    }
    let name_values = if op == scope { Names::in_turn } else { Names::of };
    printer.names = name_values(cx, scope, options.generic);
    printer.alias_definitions(false);
    with_stack(|| _ = printer.operation(op));
    if is_file {
        printer.text("\n").alias_definitions(true);
        printer.metadata();
    }
    printer
}

/// A verifier may itself print an op in its message, which must not start the verifier again.
pub(super) fn is_valid(cx: &Context, op: Op) -> bool {
    if cx.is_checking_for_print.replace(true) {
        return false;
    }
    let verdict = cx.silently(|| op.verify(cx));
    cx.is_checking_for_print.set(false);
    verdict.is_ok()
}

impl Printer<'_> {
    fn metadata(&mut self) {
        let (cx, mut seen) = (self.cx, FxHashSet::default());
        let blobs = self.resources.iter().filter(|&&key| seen.insert(key)).filter_map(|&key| {
            let (blob, mut text) = (cx.resource(key)?, Printer::new(cx, self.options));
            text.text("\"0x").hex(&blob.alignment.to_le_bytes()).hex(&blob.data).text("\"");
            Some((key.as_str(cx).to_owned(), text.finish()))
        });
        let blobs: Vec<_> = blobs.collect();
        let resources = cx.resources.borrow();
        let foreign = resources
            .foreign
            .iter()
            .map(|group| (group.is_external, group.name.as_str(), &group.entries));
        let mut groups: Vec<_> = once((false, "builtin", &blobs))
            .chain(foreign)
            .filter(|group| !group.2.is_empty())
            .collect();
        if groups.is_empty() {
            return;
        }
        groups.sort_by_key(|group| group.0);
        self.text("\n{-#").lines(
            groups.chunk_by(|a, b| a.0 == b.0),
            "#-}\n",
            |printer, section| {
                printer.text(if section[0].0 {
                    "external_resources: {"
                } else {
                    "dialect_resources: {"
                });
                printer.lines(section, "}", |printer, (_, name, entries)| {
                    printer.text(name).text(": {").lines(*entries, "}", |printer, (key, value)| {
                        printer.keyword_or_string(key).text(": ").text(value);
                    });
                });
            },
        );
    }

    /// Writes items on indented lines with commas between them, and `close` on a line of its own.
    fn lines<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        close: &str,
        print: impl Fn(&mut Self, T),
    ) {
        self.indent();
        for (index, item) in items.into_iter().enumerate() {
            print(self.text(if index > 0 { "," } else { "" }).newline(), item);
        }
        self.dedent().newline().text(close);
    }
}
