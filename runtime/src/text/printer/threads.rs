//! Writes the functions of a large module on several threads.

use super::Printer;
use crate::ir::schema::Trait;
use crate::ir::{Block, Context, Op};

/// What one printer made of some consecutive ops.
struct Part {
    text: String,
    /// The keys of the resources that it names.
    resources: Vec<String>,
}

impl Printer<'_> {
    /// Writes `ops`, of `block`, as [`line`](Self::line) would, or else nothing. Says which.
    pub(super) fn lines_on_threads(&mut self, block: Block, ops: impl Iterator<Item = Op>) -> bool {
        let cx = self.cx;
        let is_table = |op: Op| op.has_trait(cx, Trait::SymbolTable);
        if !cx.has_threads()
            || self.aliases.is_collecting()
            || !block.parent_op(cx).is_some_and(is_table)
        {
            return false;
        }
        let Self { options, indent, default_dialect, ref names, ref aliases, .. } = *self;
        let write = |cx: &Context, part: &[Op]| {
            let mut printer = Printer {
                indent,
                default_dialect,
                names: names.extended(),
                aliases: aliases.only_names(),
                ..Printer::new(cx, options)
            };
            part.iter().for_each(|&op| printer.line(op));
            let resources = printer.resources.iter().map(|key| key.as_str(cx).into()).collect();
            Some(Part { text: printer.out, resources })
        };
        let Some(parts) = cx.share_out(&Vec::from_iter(ops), write) else { return false };
        self.pieces.push(std::mem::take(&mut self.out));
        self.written.clear();
        for Part { text, resources } in parts {
            self.pieces.push(text);
            self.resources.extend(resources.iter().map(|key| cx.ident(key)));
        }
        true
    }
}
