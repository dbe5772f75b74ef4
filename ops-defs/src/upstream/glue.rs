//! Writes the script that `mlir-opt` runs: it makes the handles, runs the user's ops, and says what
//! the handles hold.
//!
//! Payload ops are named by their position among the ops of their name. Remarks at made-up
//! locations, the *markers*, tell how far the script got.

use std::collections::{BTreeMap, HashMap};
use std::fmt::{self, Display, Write};

use odsgen_runtime::ValueOwner;
use odsgen_runtime::prelude::*;
use odsgen_runtime::transform::HandleKind;

pub const ENTRY_POINT: &str = "__odsgen_main";
pub const GLUE_FILE: &str = "<odsgen glue>";
pub const MARKER_FILE: &str = "<odsgen marker>";

pub const OPS: &str = "!transform.any_op";
pub const NUMBERS: &str = "!transform.param<i64>";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marker {
    /// The op of this number is about to run.
    Step(usize),
    /// The remark gives the size of the handle of this number, or its attributes.
    Export(usize),
}

impl Marker {
    pub fn location(self, cx: &Context) -> Location {
        let (line, column) = match self {
            Self::Step(number) => (1, number),
            Self::Export(number) => (2, number),
        };
        Location::point(cx.ident(MARKER_FILE), line, column as u32)
    }

    pub fn at(cx: &Context, location: Location) -> Option<Self> {
        match location.file_line_column(cx)? {
            (MARKER_FILE, 1, number) => Some(Self::Step(number as usize)),
            (MARKER_FILE, 2, number) => Some(Self::Export(number as usize)),
            _ => None,
        }
    }
}

/// The name of a handle in the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Name(usize);

impl Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "%h{}", self.0)
    }
}

pub fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

pub struct Glue<'a> {
    pub cx: &'a Context,
    pub text: String,
    names: usize,
    /// The place of each sent op among those of its name, in the order of `structured.match`.
    positions: HashMap<Op, usize>,
    counts: HashMap<&'a str, usize>,
}

impl<'a> Glue<'a> {
    pub fn new(cx: &'a Context, sent: Op) -> Self {
        let (mut positions, mut counts) = (HashMap::new(), HashMap::new());
        for op in sent.walk_post_order(cx) {
            let count = counts.entry(op.name(cx)).or_default();
            positions.insert(op, *count);
            *count += 1;
        }
        let text = "module attributes {transform.with_named_sequence} {\n".into();
        Self { cx, text, names: 0, positions, counts }
    }

    pub fn finish(self) -> String {
        self.text + "}\n"
    }

    pub fn name(&mut self) -> Name {
        self.names += 1;
        Name(self.names)
    }

    pub fn line(&mut self, text: impl Display) {
        _ = writeln!(self.text, "{text}");
    }

    /// Writes an op of the Transform dialect with one result.
    pub fn define(&mut self, op: impl Display) -> Name {
        let name = self.name();
        self.line(format_args!("{name} = transform.{op}"));
        name
    }

    /// Writes a named sequence, whose body gets the handle to all that was sent.
    pub fn named_sequence(&mut self, name: &str, body: impl FnOnce(&mut Self, Name)) {
        let root = self.name();
        self.line(format_args!(
            "transform.named_sequence @{name}({root}: {OPS} {{transform.readonly}}) {{"
        ));
        body(self, root);
        self.line("transform.yield\n}");
    }

    pub fn sequence(&mut self, root: Name, failures: &str, body: impl FnOnce(&mut Self, Name)) {
        let inner = self.name();
        self.line(format_args!(
            "transform.sequence {root} : {OPS} failures({failures}) {{\n^bb0({inner}: {OPS}):"
        ));
        body(self, inner);
        self.line("}");
    }

    /// Splits `handle` into `count` handles.
    pub fn split(&mut self, handle: Name, ty: &str, count: usize, options: &str) -> Vec<Name> {
        let parts: Vec<_> = (0..count).map(|_| self.name()).collect();
        let (names, types) = (list(&parts), list(std::iter::repeat_n(ty, count)));
        self.line(format_args!(
            "{names} = transform.split_handle {handle} {{{options}}} : ({ty}) -> ({types})"
        ));
        parts
    }

    /// Makes op and value handles to things that were sent.
    pub fn import(&mut self, root: Name, handles: &[Import]) -> Vec<Name> {
        if handles.is_empty() {
            return Vec::new();
        }
        // The parts are made in a block of their own, so that upstream need not keep them up to
        // date. A `foreach` over the one root is used, since a `sequence` yields only op handles.
        let (wholes, inner): (Vec<_>, _) =
            (handles.iter().map(|_| self.name()).collect(), self.name());
        let types = list(handles.iter().map(Import::gathered_type));
        let names = list(&wholes);
        self.line(format_args!("{names} = transform.foreach {root} : {OPS} -> {types} {{"));
        self.line(format_args!("^bb0({inner}: {OPS}):"));
        let anchors = self.find_anchors(inner, handles);
        let yielded: Vec<_> =
            handles.iter().map(|import| self.gather(inner, import, &anchors)).collect();
        self.line(format_args!("transform.yield {} : {types}\n}}", list(yielded)));
        handles.iter().zip(wholes).map(|(import, whole)| self.typed(import, whole)).collect()
    }

    /// Whether `payload` is just what `structured.match` finds for one name.
    fn is_one_match(&self, payload: &Payload) -> bool {
        let Payload::Ops(ops) = payload else { return false };
        let Some(name) = ops.first().map(|op| op.name(self.cx)) else { return false };
        let in_place = |(position, op): (usize, &Op)| {
            op.name(self.cx) == name && self.positions[op] == position
        };
        ops.len() == self.counts[name] && ops.iter().enumerate().all(in_place)
    }

    fn match_name(&mut self, root: Name, name: &str) -> Name {
        let name = self.cx.string_attr(name).display(self.cx);
        self.define(format_args!("structured.match ops{{[{name}]}} in {root} : ({OPS}) -> {OPS}"))
    }

    /// For each name, the handles to its first ops, as far as they are needed.
    fn find_anchors(&mut self, root: Name, handles: &[Import]) -> HashMap<&'a str, Vec<Name>> {
        let (cx, mut needed) = (self.cx, BTreeMap::<&str, usize>::new());
        let scattered = handles.iter().filter(|import| !self.is_one_match(&import.payload));
        for (op, _) in scattered
            .flat_map(|import| import.payload.iter())
            .filter_map(|entity| anchor(cx, entity))
        {
            let count = needed.entry(op.name(cx)).or_default();
            *count = (*count).max(self.positions[&op] + 1);
        }
        let find = |(name, count): (&'a str, usize)| {
            let (all, has_more) = (self.match_name(root, name), count < self.counts[name]);
            let overflow =
                if has_more { format!("overflow_result = {count}") } else { String::new() };
            (name, self.split(all, OPS, count + usize::from(has_more), &overflow))
        };
        needed.into_iter().map(find).collect()
    }

    fn gather(&mut self, root: Name, import: &Import, anchors: &HashMap<&str, Vec<Name>>) -> Name {
        let (cx, ty) = (self.cx, import.gathered_type());
        if let (true, Some(Entity::Op(first))) =
            (self.is_one_match(&import.payload), import.payload.get(0))
        {
            return self.match_name(root, first.name(cx));
        }
        let mut parts = Vec::new();
        for (op, step) in import.payload.iter().filter_map(|entity| anchor(cx, entity)) {
            let op = anchors[op.name(cx)][self.positions[&op]];
            parts.push(step.map_or(op, |(how, at)| {
                self.define(format_args!("{how} {op}[{at}] : ({OPS}) -> {ty}"))
            }));
        }
        if !parts.is_empty() {
            return self.define(format_args!("merge_handles {} : {ty}", list(parts)));
        }
        let none = self.match_name(root, "odsgen.nothing");
        match import.kind {
            HandleKind::Values => {
                self.define(format_args!("get_result {none}[0] : ({OPS}) -> {ty}"))
            }
            _ => none,
        }
    }

    /// `whole` with the type and the location of the handle that it stands in for.
    pub fn typed(&mut self, import: &Import, whole: Name) -> Name {
        let (ty, location) = (&import.ty, import.location.display(self.cx));
        match import.kind {
            HandleKind::Ops => self.define(format_args!("cast {whole} : {OPS} to {ty} {location}")),
            _ => self.define(format_args!("merge_handles {whole} : {ty} {location}")),
        }
    }

    pub fn params(&mut self, params: impl IntoIterator<Item = impl Display>, ty: &str) -> Name {
        let parts: Vec<_> = params
            .into_iter()
            .map(|param| self.define(format_args!("param.constant {param} -> {ty}")))
            .collect();
        if parts.is_empty() {
            let none = self.name();
            let any = self.define(format_args!("param.constant 0 -> {NUMBERS}"));
            let (first, options) = (self.name(), "{fail_on_payload_too_small = false}");
            let types = format!("({NUMBERS}) -> ({NUMBERS}, {ty})");
            self.line(format_args!(
                "{first}, {none} = transform.split_handle {any} {options} : {types}"
            ));
            return none;
        }
        self.define(format_args!("merge_handles {} : {ty}", list(parts)))
    }
}

/// A handle to be made upstream.
#[derive(Clone)]
pub struct Import {
    pub kind: HandleKind,
    pub ty: String,
    pub location: Location,
    /// The copies that were sent. A block argument among them has a use.
    pub payload: Payload,
}

impl Import {
    /// Only a handle to ops can be cast, so one to values has its own type from the start.
    fn gathered_type(&self) -> &str {
        if self.kind == HandleKind::Ops { OPS } else { &self.ty }
    }
}

/// The op through which an entity is reached, and for a value, the step from there.
fn anchor(cx: &Context, entity: Entity) -> Option<(Op, Option<(&'static str, usize)>)> {
    match entity {
        Entity::Op(op) => Some((op, None)),
        Entity::Value(value) => match value.owner(cx) {
            ValueOwner::Op(op) => Some((op, Some(("get_result", value.index(cx))))),
            _ => value.uses(cx).next().map(|at| (at.op(), Some(("get_operand", at.index())))),
        },
        Entity::Param(_) => None,
    }
}
