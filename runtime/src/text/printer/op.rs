//! Ops, regions and blocks.

use smallvec::SmallVec;

use super::Printer;
use crate::ir::{Attr, Block, Location, NamedAttr, Op, Region, Value};
use crate::text::{Syntax, format, with_stack};

/// Which parts of a region are written. Start from [`FULL`](Self::FULL) or [`BODY`](Self::BODY).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RegionStyle {
    entry_arguments: bool,
    terminator: bool,
    empty_block: bool,
}

impl RegionStyle {
    /// With the entry block's arguments and its terminator.
    pub const FULL: Self = Self { entry_arguments: true, terminator: true, empty_block: false };

    /// Without the entry block's arguments, which the op has written already.
    pub const BODY: Self = Self { entry_arguments: false, ..Self::FULL };

    /// Whether to write the terminator of the entry block.
    pub const fn terminator(self, terminator: bool) -> Self {
        Self { terminator, ..self }
    }

    /// Whether to write the label of an entry block with no ops, which sets it apart from no block
    /// at all.
    pub const fn empty_block(self, empty_block: bool) -> Self {
        Self { empty_block, ..self }
    }
}

/// The name that starts an op's custom form, and what writes the rest.
#[derive(Clone, Copy)]
pub(super) struct Head {
    name: &'static str,
    syntax: Syntax,
}

type Entries<'a> = SmallVec<[(&'a str, Attr); 8]>;

impl<'a> Printer<'a> {
    /// Writes values with `, ` between them.
    pub fn values(&mut self, values: &[Value]) -> &mut Self {
        self.separated(values, |printer, &value| printer.value(value))
    }

    /// Writes `^name`.
    pub fn successor(&mut self, block: Block) -> &mut Self {
        if block.is_live(self) && block.parent_region(self).is_some() {
            let index = block.index(self);
            self.text("^bb").integer(index as u64)
        } else {
            self.text("^INVALIDBLOCK")
        }
    }

    /// Writes `%name: type {attrs}`, and the location if locations are shown.
    pub fn argument(&mut self, argument: Value, attrs: &[NamedAttr]) -> &mut Self {
        let cx = self.cx;
        self.value(argument).text(": ").ty(argument.ty(cx));
        // MLIR makes no alias for the sake of these.
        if !self.aliases.is_collecting() {
            self.attr_dict(attrs, &[]);
        }
        self.argument_location(argument.location(cx))
    }

    /// Writes `%name`, and the location if locations are shown.
    pub fn untyped_argument(&mut self, argument: Value) -> &mut Self {
        let location = argument.location(self);
        self.value(argument).argument_location(location)
    }

    /// Writes `(%argument = %operand, ...)`.
    pub fn assignments(&mut self, arguments: &[Value], operands: &[Value]) -> &mut Self {
        let pairs = arguments.iter().zip(operands);
        self.text("(")
            .separated(pairs, |printer, (&name, &value)| {
                printer.value(name).text(" = ").value(value)
            })
            .text(")")
    }

    /// Writes ` {name = value}` for the entries that are not `elided`, or nothing if there are
    /// none.
    pub fn attr_dict(&mut self, attrs: &[NamedAttr], elided: &[&str]) -> &mut Self {
        self.optional_entries(" {", attrs, elided)
    }

    /// Writes ` attributes {name = value}` for the entries that are not `elided`, or nothing if
    /// there are none.
    pub fn attr_dict_with_keyword(&mut self, attrs: &[NamedAttr], elided: &[&str]) -> &mut Self {
        self.optional_entries(" attributes {", attrs, elided)
    }

    /// Writes the [`attr_dict`](Self::attr_dict) of an op's inherent and discardable attributes.
    pub fn op_attr_dict(&mut self, op: impl Into<Op>, elided: &[&str]) -> &mut Self {
        let entries = self.op_entries(op.into(), elided);
        self.entries(" {", entries, "}")
    }

    /// Writes the [`attr_dict_with_keyword`](Self::attr_dict_with_keyword) of an op's attributes.
    pub fn op_attr_dict_with_keyword(&mut self, op: impl Into<Op>, elided: &[&str]) -> &mut Self {
        let entries = self.op_entries(op.into(), elided);
        self.entries(" attributes {", entries, "}")
    }

    /// Writes `{ ... }`.
    pub fn region(&mut self, region: Region, style: RegionStyle) -> &mut Self {
        if self.options.skip_regions {
            return self.text("{...}");
        }
        let (cx, outer) = (self.cx, self.default_dialect);
        self.default_dialect =
            region.parent_op(cx).and_then(|op| op.def(cx)?.default_dialect).unwrap_or("");
        self.text("{\n");
        let blocks = region.blocks(cx);
        let mut edges = Vec::new();
        for from in blocks {
            let targets = from
                .successors(cx)
                .iter()
                .filter(|to| to.is_live(cx) && to.parent_region(cx) == Some(region));
            edges.extend(targets.map(|to| (to.index(cx), from.index(cx))));
        }
        edges.sort_unstable();
        let mut edges = edges.as_slice();
        for (index, &block) in blocks.iter().enumerate() {
            let incoming = edges
                .split_off(..edges.partition_point(|edge| edge.0 == index))
                .unwrap_or_default();
            if index > 0
                || (style.entry_arguments && !block.arguments(cx).is_empty())
                || (style.empty_block && block.first_op(cx).is_none())
            {
                self.block_header(block, incoming);
            }
            with_stack(|| self.block_body(block, index > 0 || style.terminator));
        }
        self.default_dialect = outer;
        self.indentation().text("}")
    }

    /// Writes what follows the name in the generic form, for a custom syntax that falls back on it.
    pub fn generic_form(&mut self, op: Op) -> &mut Self {
        let cx = self.cx;
        let style = RegionStyle::FULL.empty_block(true);
        let regions = |printer: &mut Self| {
            _ = printer.separated(op.regions(cx), |to, &region| to.region(region, style))
        };
        if self.aliases.is_collecting() {
            // Aliases are numbered in this order, which is not the order of the text.
            regions(self);
            self.types_of_values(op.operands(cx)).types_of_values(op.results(cx));
            return self.op_attr_dict(op, &[]);
        }
        self.text("(").values(op.operands(cx)).text(")");
        if !op.successors(cx).is_empty() {
            self.text("[")
                .separated(op.successors(cx), |printer, &block| printer.successor(block))
                .text("]");
        }
        if let Some(properties) = op.unregistered_properties(cx) {
            self.text(" <").attr(properties).text(">");
        }
        let mut properties: Entries =
            op.inherent_attrs(cx).map(|(name, value)| (name as &str, value)).collect();
        properties.sort_unstable_by_key(|entry| entry.0);
        self.entries(" <{", properties, "}>");
        if !op.regions(cx).is_empty() {
            regions(self.text(" ("));
            self.text(")");
        }
        self.attr_dict(op.discardable_attrs(cx), &[]).text(" : ").functional_type_of(op)
    }

    /// Writes an op with the names of its results and its location.
    pub(super) fn operation(&mut self, op: Op) -> &mut Self {
        let cx = self.cx;
        if self.options.debug_info && self.aliases.is_collecting() {
            self.collect_deferrable(op.location(cx));
        }
        self.result_names(op);
        self.op_without_results(op);
        if self.options.debug_info && !self.aliases.is_collecting() {
            self.text(" loc(").location_or_alias(op.location(cx)).text(")");
        }
        self
    }

    /// Writes an op from its name on, for a syntax that shows it on the line of its parent.
    #[inline]
    pub fn op_without_results(&mut self, op: Op) -> &mut Self {
        let cx = self.cx;
        match self.head(op) {
            Head { name, syntax: Syntax::Hook(hook) } => (hook.print)(op, self.text(name)),
            Head { name, syntax: Syntax::Format(format) } => {
                format::print_op(self.text(name), format, op)
            }
            Head { syntax: Syntax::Generic, .. } => _ = self.string(op.name(cx)).generic_form(op),
        }
        self
    }

    fn head(&mut self, op: Op) -> Head {
        let (cx, dialect) = (self.cx, self.default_dialect);
        let Some(def) = op.def(cx).filter(|_| !self.options.generic) else {
            return Head { name: "", syntax: Syntax::Generic };
        };
        let key = (op.name_ident(cx), dialect.as_ptr().addr(), dialect.len());
        *self.heads.entry(key).or_insert_with(|| {
            let name = match def.name.split_once('.') {
                Some((prefix, rest)) if prefix == dialect && !rest.contains('.') => rest,
                _ => def.name,
            };
            Head { name, syntax: Syntax::of(def) }
        })
    }

    fn argument_location(&mut self, location: Location) -> &mut Self {
        match self.options.debug_info {
            true if self.aliases.is_collecting() => self.location_or_alias(location),
            true => self.text(" ").location(location),
            false => self,
        }
    }

    /// `incoming` has the index of this block and of a predecessor, for each branch to it.
    fn block_header(&mut self, block: Block, incoming: &[(usize, usize)]) {
        let arguments = block.arguments(self.cx);
        self.indentation().successor(block);
        if !arguments.is_empty() {
            self.text("(")
                .separated(arguments, |printer, &argument| printer.argument(argument, &[]))
                .text(")");
        }
        match incoming.len() {
            0 if block.index(self) == 0 => self.text(":"),
            0 => self.text(":  // no predecessors"),
            1 => self.text(":  // pred: "),
            count => write!(self, ":  // {count} preds: "),
        };
        self.separated(incoming, |printer, edge| printer.text("^bb").integer(edge.1 as u64))
            .text("\n");
    }

    fn block_body(&mut self, block: Block, with_terminator: bool) {
        let cx = self.cx;
        let implicit = || block.parent_op(cx)?.def(cx)?.implicit_terminator;
        let is_terminator = |op: Op| op.ends_block(cx, implicit());
        // The parser would not put it back after an op that looks like one too.
        let is_implied = |op: Op| is_terminator(op) && !op.previous(cx).is_some_and(is_terminator);
        let skipped = block.last_op(cx).filter(|&op| !with_terminator && is_implied(op));
        let ops = || block.ops(cx).filter(|&op| Some(op) != skipped);
        self.indent();
        if !self.lines_on_threads(block, ops()) {
            ops().for_each(|op| self.line(op));
        }
        self.dedent();
    }

    /// Writes an op of a block, on lines of its own.
    #[inline]
    pub(super) fn line(&mut self, op: Op) {
        if !op.regions(self.cx).is_empty() {
            self.names.catch_up(self.cx, op);
        }
        let start = self.out.len();
        self.indentation().operation(op).text("\n");
        if self.aliases.is_collecting() {
            self.out.truncate(start);
        }
    }

    fn op_entries(&self, op: Op, elided: &[&str]) -> Entries<'a> {
        let cx = self.cx;
        let inherent = op.inherent_attrs(cx).map(|(name, value)| (name as &str, value));
        let discardable =
            op.discardable_attrs(cx).iter().map(|entry| (entry.name.as_str(cx), entry.value));
        let mut entries: Entries =
            inherent.chain(discardable).filter(|entry| !elided.contains(&entry.0)).collect();
        entries.sort_unstable_by_key(|entry| entry.0);
        entries
    }

    #[inline]
    pub(super) fn optional_entries(
        &mut self,
        open: &str,
        attrs: &[NamedAttr],
        elided: &[&str],
    ) -> &mut Self {
        let cx = self.cx;
        let named = attrs.iter().map(|entry| (entry.name.as_str(cx), entry.value));
        self.entries(open, named.filter(|entry| !elided.contains(&entry.0)), "}")
    }

    /// Writes `name = value` pairs between `open` and `close`, or nothing if there are none.
    #[inline]
    pub(crate) fn entries<'n>(
        &mut self,
        open: &str,
        entries: impl IntoIterator<Item = (&'n str, Attr)>,
        close: &str,
    ) -> &mut Self {
        let mut is_empty = true;
        for (name, value) in entries {
            self.text(if is_empty { open } else { ", " }).keyword_or_string(name);
            if !value.is_unit(self) {
                self.text(" = ").attr(value);
            }
            is_empty = false;
        }
        if is_empty { self } else { self.text(close) }
    }
}
