//! Ops cross with their own locations, by which they are recognised afterwards. One that shares its
//! location is *marked*: a name is wrapped around it, which changes nothing in a diagnostic.

use std::collections::HashMap;

use odsgen_runtime::LocationKind;
use odsgen_runtime::prelude::*;

const MARK: &str = "odsgen#";

pub fn marked(cx: &Context, location: Location, number: usize) -> Location {
    cx.location(LocationKind::Name { name: cx.ident(&format!("{MARK}{number}")), child: location })
}

/// A location with no file in it is shown before the message.
pub fn without_leading_mark(message: &str) -> &str {
    let is_marked = message.strip_prefix("loc(\"").is_some_and(|rest| rest.starts_with(MARK));
    message.split_once("): ").filter(|_| is_marked).map_or(message, |(_, rest)| rest)
}

/// Takes the marks off all locations in `root`, and renames one file.
pub fn restore(cx: &mut Rewriter, root: Op, renamed: Option<(&str, &str)>) {
    let mut restorer = Restorer { renamed, done: HashMap::new() };
    for op in root.walk(cx).collect::<Vec<_>>() {
        let location = restorer.restore(cx, op.location(cx));
        cx.set_op_location(op, location);
        for block in
            op.regions(cx).iter().flat_map(|region| region.blocks(cx)).copied().collect::<Vec<_>>()
        {
            for index in 0..block.arguments(cx).len() {
                let location = restorer.restore(cx, block.arguments(cx)[index].location(cx));
                cx.set_argument_location(block, index, location);
            }
        }
    }
}

struct Restorer<'a> {
    renamed: Option<(&'a str, &'a str)>,
    done: HashMap<Location, Location>,
}

impl Restorer<'_> {
    /// The parser has limited how deep this goes.
    fn restore(&mut self, cx: &Context, location: Location) -> Location {
        let restored = match location.kind(cx) {
            LocationKind::Point { file, line, column } => {
                let renamed = self.renamed.filter(|(old, _)| file.as_str(cx) == *old);
                return renamed
                    .map_or(location, |(_, new)| Location::point(cx.ident(new), line, column));
            }
            _ if self.done.contains_key(&location) => return self.done[&location],
            LocationKind::Name { name, child } if name.as_str(cx).starts_with(MARK) => {
                self.restore(cx, child)
            }
            LocationKind::Name { name, child } => {
                cx.location(LocationKind::Name { name, child: self.restore(cx, child) })
            }
            LocationKind::CallSite { callee, caller } => {
                let [callee, caller] = [callee, caller].map(|part| self.restore(cx, part));
                cx.location(LocationKind::CallSite { callee, caller })
            }
            LocationKind::Fused { locations, metadata } => {
                cx.fused_location(locations.iter().map(|&part| self.restore(cx, part)), metadata)
            }
            _ => return location,
        };
        self.done.insert(location, restored);
        restored
    }
}
