//! What `--trace-ir` shows: how the payload differs from when it was last looked at.
//!
//! Printing a whole module after each step would cost the square of its size. So a module is kept
//! as parts: its own first line, and each op in it. Only the parts that an edit touched are printed
//! and compared again.
//!
//! ```text
//! @@ -2,3 +2,3 @@ func.func @f
//!      %0 = arith.addi %arg0, %arg0 : i8
//! -    %1 = arith.muli %0, %arg0 : i8
//! +    %1 = arith.muli %0, %arg0 {seen} : i8
//! ```

use std::iter::once;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::Trait;
use crate::ir::{Block, Context, Op};
use crate::rewrite::Edit;
use crate::text::{self, PrintOptions, diff};

pub(super) struct Changes {
    root: Op,
    /// The modules that are kept as parts.
    divided: FxHashSet<Op>,
    parts: FxHashMap<Op, Part>,
    /// In the order of their edits, and perhaps with repeats.
    touched: Vec<Op>,
}

struct Part {
    /// The op's name, and that of its symbol.
    title: String,
    text: String,
}

/// Whether it prints the same without the ops around it.
fn stands_alone(cx: &Context, op: Op) -> bool {
    let is_closed = op.regions(cx).is_empty() || op.has_trait(cx, Trait::IsIsolatedFromAbove);
    is_closed && op.operands(cx).is_empty() && op.results(cx).is_empty()
}

fn children(cx: &Context, op: Op) -> impl Iterator<Item = Op> {
    op.regions(cx).iter().flat_map(|region| region.ops(cx))
}

impl Changes {
    /// Starts from the payload as it is now.
    pub fn new(cx: &Context, root: Op) -> Self {
        let (divided, parts, touched) = Default::default();
        let mut changes = Self { root, divided, parts, touched };
        let mut pending = vec![root];
        while let Some(op) = pending.pop() {
            let is_module = op.has_trait(cx, Trait::SymbolTable) && stands_alone(cx, op);
            if is_module && children(cx, op).all(|child| stands_alone(cx, child)) {
                changes.divided.insert(op);
                pending.extend(children(cx, op));
            }
            changes.parts.insert(op, changes.print(cx, op));
        }
        changes
    }

    /// Hears of an edit.
    pub fn notify(&mut self, cx: &Context, edit: Edit) {
        match edit {
            Edit::OpModified(op) | Edit::OpInserted(op) => self.touch(cx, op),
            Edit::OpErasing(op) => self.touch_with_contents(cx, op),
            Edit::OpMoved { op, from } => {
                self.touch_with_contents(cx, op);
                from.into_iter().for_each(|block| self.touch_block(cx, block));
            }
            Edit::BlockInserted(block) | Edit::BlockModified(block) | Edit::BlockErasing(block) => {
                self.touch_block(cx, block);
            }
            Edit::BlockMoved { block, from } => {
                self.touch_block(cx, block);
                block.ops(cx).for_each(|op| self.touch_with_contents(cx, op));
                let former = from.and_then(|region| region.parent_op(cx));
                former.into_iter().for_each(|op| self.touch(cx, op));
            }
            Edit::IdsExchanged(_) => self.touch_all(cx),
            _ => {}
        }
    }

    fn touch(&mut self, cx: &Context, op: Op) {
        let part = once(op).chain(op.ancestors(cx)).find(|&op| self.is_part(cx, op));
        if part != self.touched.last().copied() {
            self.touched.extend(part);
        }
    }

    /// The ops of a divided module are parts by themselves.
    fn touch_block(&mut self, cx: &Context, block: Block) {
        if let Some(op) = block.parent_op(cx).filter(|op| !self.divided.contains(op)) {
            self.touch(cx, op);
        }
    }

    /// Also touches the parts that leave the payload with `op`.
    fn touch_with_contents(&mut self, cx: &Context, op: Op) {
        self.touch(cx, op);
        if self.parts.contains_key(&op) {
            self.touched.extend(op.walk(cx).filter(|inner| self.parts.contains_key(inner)));
        }
    }

    fn touch_all(&mut self, cx: &Context) {
        let mut known: Vec<_> = self.parts.keys().copied().collect();
        known.sort_unstable();
        let root = Some(self.root).filter(|root| root.is_live(cx));
        self.touched.extend(root.into_iter().flat_map(|root| root.walk(cx)).chain(known));
    }

    fn is_part(&self, cx: &Context, op: Op) -> bool {
        let is_in_divided = |op: Op| op.parent_op(cx).is_some_and(|it| self.divided.contains(&it));
        let mut outwards = once(op).chain(op.ancestors(cx));
        outwards.find(|&op| op == self.root || !is_in_divided(op)) == Some(self.root)
    }

    fn print(&self, cx: &Context, op: Op) -> Part {
        let skip_regions = self.divided.contains(&op);
        let options = PrintOptions { local_scope: true, skip_regions, ..Default::default() };
        let printed = match stands_alone(cx, op) {
            true => text::print_alone(cx, op, options),
            false => text::print(cx, op, options),
        };
        let indentation =
            "  ".repeat(op.ancestors(cx).filter(|it| self.divided.contains(it)).count());
        let symbol = op.symbol_name(cx).map(|name| format!(" @{}", name.escape_debug()));
        Part {
            title: format!("{}{}", op.name(cx), symbol.unwrap_or_default()),
            text: printed.lines().flat_map(|line| [&indentation, line, "\n"]).collect(),
        }
    }

    /// The differences since this was last called. A part that was replaced by one of the same
    /// title is compared with that.
    pub fn take(&mut self, cx: &Context) -> String {
        let (mut seen, mut titles) = (FxHashSet::default(), Vec::new());
        let mut versions = FxHashMap::<String, [String; 2]>::default();
        for op in std::mem::take(&mut self.touched).into_iter().filter(|&op| seen.insert(op)) {
            let before = self.parts.remove(&op);
            let now = (op.is_live(cx) && self.is_part(cx, op)).then(|| self.print(cx, op));
            for (side, part) in [&before, &now].into_iter().enumerate() {
                let Some(Part { title, text }) = part else { continue };
                titles.push(title.clone());
                versions.entry(title.clone()).or_default()[side] += text;
            }
            self.parts.extend(now.map(|part| (op, part)));
        }
        let mut shown = String::new();
        for title in titles {
            let Some([before, now]) = versions.remove(&title) else { continue };
            for line in diff::unified(&before, &now).lines() {
                let place = if line.starts_with("@@") { [" ", &title] } else { [""; 2] };
                shown.extend([line, place[0], place[1], "\n"]);
            }
        }
        shown
    }
}
