//! The names of values, as MLIR numbers them.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Printer;
use crate::hooks::{NameBlockArgumentsHook, NameResultsHook};
use crate::ir::schema::Subject;
use crate::ir::{Context, Ident, Op, Region, Value};
use crate::text::MODULE;

#[derive(Clone, Copy, Default)]
enum Name {
    #[default]
    None,
    Number(u32),
    Text(Ident),
}

#[derive(Clone, Copy, Default)]
struct Entry {
    name: Name,
    /// For one of several results that share a name, its position among them plus one; else 0.
    member: u32,
}

const PAGE: usize = 256;

/// A table by the slots of values, in pages so that printing one op of a large module stays cheap.
#[derive(Default)]
pub(super) struct Names<'a> {
    pages: Vec<Option<Box<[Entry; PAGE]>>>,
    /// The names of the printer for which this one writes a part.
    outer: Option<&'a Names<'a>>,
    /// Bodies of modules whose ops get the names in them only when their turn comes, each with
    /// the numbers to start from. A function is then read from memory once, and by any thread.
    postponed: FxHashMap<Region, Counters>,
}

impl<'a> Names<'a> {
    #[inline]
    fn get(&self, value: Value) -> Entry {
        let page = self.pages.get(value.slot() / PAGE).and_then(Option::as_ref);
        let own = page.map_or_else(Entry::default, |page| page[value.slot() % PAGE]);
        match (own.name, self.outer) {
            (Name::None, Some(outer)) => outer.get(value),
            _ => own,
        }
    }

    #[inline]
    fn set(&mut self, value: Value, name: Name, member: u32) {
        let page = value.slot() / PAGE;
        if page >= self.pages.len() {
            self.pages.resize(page + 1, None);
        }
        let page = self.pages[page].get_or_insert_with(|| Box::new([Entry::default(); PAGE]));
        page[value.slot() % PAGE] = Entry { name, member };
    }

    fn has(&self, value: Value) -> bool {
        !matches!(self.get(value).name, Name::None)
    }

    /// A table that adds to this one.
    pub fn extended(&'a self) -> Self {
        Self { outer: Some(self), ..Self::default() }
    }

    /// Names the values in `root`. Sibling regions reuse numbers, except in the generic form.
    pub fn of(cx: &Context, root: Op, generic: bool) -> Self {
        Self::named(cx, root, Manner { generic, postpones: false })
    }

    /// As [`of`](Self::of), for a printer that writes all of `root`, and calls
    /// [`catch_up`](Self::catch_up) on its way.
    pub fn in_turn(cx: &Context, root: Op, generic: bool) -> Self {
        Self::named(cx, root, Manner { generic, postpones: !generic })
    }

    fn named(cx: &Context, root: Op, manner: Manner) -> Self {
        let mut names = Self::default();
        let mut namer = Namer::new(cx, manner, &mut names);
        namer.results(root);
        namer.regions(root, Counters::default());
        names
    }

    /// Names the values in the regions of `op`, if that was postponed.
    pub fn catch_up(&mut self, cx: &Context, op: Op) {
        let Some(body) = op.parent_region(cx) else { return };
        let start = self.postponed.get(&body).or_else(|| self.outer?.postponed.get(&body));
        if let Some(&start) = start {
            Namer::new(cx, Manner { generic: false, postpones: true }, self).regions(op, start);
        }
    }
}

#[derive(Clone, Copy)]
struct Manner {
    generic: bool,
    postpones: bool,
}

#[derive(Clone, Copy, Default)]
struct Counters {
    value: u32,
    argument: u32,
    conflict: u32,
}

/// The names in the region at hand and those around it.
#[derive(Default)]
struct Scope {
    used: FxHashSet<Ident>,
    order: Vec<Ident>,
    buffer: String,
}

struct Namer<'a, 'outer> {
    cx: &'a Context,
    manner: Manner,
    names: &'a mut Names<'outer>,
    next: Counters,
    scope: Scope,
}

impl<'a, 'outer> Namer<'a, 'outer> {
    fn new(cx: &'a Context, manner: Manner, names: &'a mut Names<'outer>) -> Self {
        Self { cx, manner, names, next: Counters::default(), scope: Scope::default() }
    }

    /// Names the values in the regions of `op`, at any depth.
    fn regions(&mut self, op: Op, start: Counters) {
        let (cx, visible) = (self.cx, self.scope.order.len());
        let mut pending: Vec<_> = op.regions(cx).iter().map(|&it| (it, start, visible)).collect();
        let mut nested = Vec::new();
        while let Some((region, counters, visible)) = pending.pop() {
            if !self.manner.generic {
                self.next = counters;
            }
            self.scope.order.drain(visible..).for_each(|name| _ = self.scope.used.remove(&name));
            self.region(region, &mut nested);
            let visible = self.scope.order.len();
            // With no name to avoid, the numbers are all that nested regions need to know.
            let is_module = || region.parent_op(cx).is_some_and(|op| op.name(cx) == MODULE);
            if self.manner.postpones && visible == 0 && is_module() {
                self.names.postponed.insert(region, self.next);
                nested.clear();
            }
            pending.extend(nested.drain(..).map(|region| (region, self.next, visible)));
        }
    }

    /// Names the values directly in `region`, and adds the regions directly in it to `nested`.
    fn region(&mut self, region: Region, nested: &mut Vec<Region>) {
        let cx = self.cx;
        if let Some(op) = region.parent_op(cx).filter(|_| !self.manner.generic)
            && let Some(hook) = op.table::<NameBlockArgumentsHook>(cx)
        {
            (hook.name_block_arguments)(op, cx, &mut |value, name| {
                if value.parent_block(cx).and_then(|block| block.parent_region(cx)) == Some(region)
                {
                    self.suggest(value, name);
                }
            });
        }
        for (index, block) in region.blocks(cx).iter().enumerate() {
            for &argument in block.arguments(cx) {
                if !self.names.has(argument) {
                    let name = if index == 0 { self.argument() } else { self.number() };
                    self.names.set(argument, name, 0);
                }
            }
            for op in block.ops(cx) {
                self.results(op);
                nested.extend_from_slice(op.regions(cx));
            }
        }
    }

    fn results(&mut self, op: Op) {
        let (cx, results) = (self.cx, op.results(self.cx));
        let Some(&first) = results.first() else { return };
        if !self.manner.generic
            && let Some(hook) = op.table::<NameResultsHook>(cx)
        {
            (hook.name_results)(op, cx, &mut |value, name| self.suggest(value, name));
        }
        if !self.names.has(first) {
            let name = self.number();
            self.names.set(first, name, 0);
        }
        // A result with no name of its own joins the one before it.
        for pair in results.windows(2) {
            if !self.names.has(pair[1]) {
                let Entry { name, member } = self.names.get(pair[0]);
                self.names.set(pair[0], name, member.max(1));
                self.names.set(pair[1], name, member.max(1) + 1);
            }
        }
    }

    fn number(&mut self) -> Name {
        self.next.value += 1;
        Name::Number(self.next.value - 1)
    }

    fn argument(&mut self) -> Name {
        self.next.argument += 1;
        self.unique("arg", itoa::Buffer::new().format(self.next.argument - 1))
    }

    fn suggest(&mut self, value: Value, name: &str) {
        let name = if name.is_empty() {
            self.number()
        } else {
            self.unique(&sanitized(name, b"$._-"), "")
        };
        self.names.set(value, name, 0);
    }

    fn unique(&mut self, stem: &str, suffix: &str) -> Name {
        let Scope { used, order, buffer } = &mut self.scope;
        buffer.clear();
        buffer.extend([stem, suffix]);
        loop {
            let name = self.cx.ident(buffer);
            if used.insert(name) {
                order.push(name);
                return Name::Text(name);
            }
            buffer.truncate(stem.len() + suffix.len());
            buffer.extend(["_", itoa::Buffer::new().format(self.next.conflict)]);
            self.next.conflict += 1;
        }
    }
}

/// A name of letters, digits and `punctuation`, which does not start with a digit.
pub(super) fn sanitized<'a>(name: &'a str, punctuation: &[u8]) -> Cow<'a, str> {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || punctuation.contains(&byte);
    let needs_prefix = name.starts_with(|first: char| first.is_ascii_digit());
    if !needs_prefix && name.bytes().all(is_plain) {
        return name.into();
    }
    let parts = name.bytes().map(|byte| match byte {
        b' ' => "_".into(),
        _ if is_plain(byte) => char::from(byte).to_string(),
        _ => format!("{byte:X}"),
    });
    needs_prefix.then(|| "_".to_owned()).into_iter().chain(parts).collect()
}

impl Printer<'_> {
    /// Writes `%name`.
    #[inline]
    pub fn value(&mut self, value: Value) -> &mut Self {
        let Entry { name, member } = self.names.get(value);
        self.name(name);
        if member > 0 { self.text("#").integer(member - 1) } else { self }
    }

    fn name(&mut self, name: Name) -> &mut Self {
        let cx = self.cx;
        match name {
            Name::None => self.text("<<UNKNOWN SSA VALUE>>"),
            Name::Number(number) => {
                self.out.push('%');
                itoa::Buffer::new()
                    .format(number)
                    .bytes()
                    .for_each(|digit| self.out.push(char::from(digit & 0x7f)));
                self
            }
            Name::Text(text) => self.text("%").text(text.as_str(cx)),
        }
    }

    /// Writes `%a, %b:2 = `, or nothing for an op with no results.
    pub(super) fn result_names(&mut self, op: Op) {
        let mut results = op.results(self.cx);
        while let [first, rest @ ..] = results {
            let others =
                rest.iter().take_while(|&&result| self.names.get(result).member > 1).count();
            self.name(self.names.get(*first).name);
            if others > 0 {
                self.text(":").integer(others as u64 + 1);
            }
            results = &rest[others..];
            if results.is_empty() {
                self.text(" = ")
            } else {
                self.text(", ")
            };
        }
    }
}

impl Value {
    /// The `%name` that it has when the op `scope`, which holds it, is printed.
    pub fn name_in(self, cx: &Context, scope: Op) -> String {
        let mut printer = Printer::new(cx, super::PrintOptions::default());
        printer.names = Names::of(cx, scope, !super::file::is_valid(cx, scope));
        printer.value(self);
        printer.finish()
    }
}
