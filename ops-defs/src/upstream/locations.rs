//! Ops and block arguments cross with numbers for locations, by which they are recognised
//! afterwards. So nothing depends on what the user's locations, or the lines at them, look like.
//!
//! A *place* is a line of a made-up file, and takes the place of a location. Where passes may read
//! locations, those stay, and one that is shared gets a *mark*: a name that is wrapped around it.

use std::cell::RefCell;
use std::collections::HashMap;

use odsgen_runtime::LocationKind;
use odsgen_runtime::prelude::*;

use super::cut::Tokens;

const MARK: &str = "odsgen#";
const PLACE_FILE: &str = "<odsgen place>";

/// The location that each number of the latest call stands for.
#[derive(Default)]
struct Originals(RefCell<Vec<Location>>);

/// Starts the numbers anew.
pub fn forget(cx: &Context) {
    cx.shared::<Originals>().0.take();
}

/// The numbers start at 1, as lines do.
fn number_for(cx: &Context, location: Location) -> usize {
    let mut originals = cx.shared::<Originals>().0.borrow_mut();
    originals.push(location);
    originals.len()
}

fn original(cx: &Context, number: usize) -> Option<Location> {
    cx.shared::<Originals>().0.borrow().get(number.checked_sub(1)?).copied()
}

pub fn place_for(cx: &Context, location: Location) -> Location {
    Location::point(cx.ident(PLACE_FILE), number_for(cx, location) as u32, 1)
}

pub fn marked(cx: &Context, location: Location) -> Location {
    let name = cx.ident(&format!("{MARK}{}", number_for(cx, location)));
    cx.location(LocationKind::Name { name, child: location })
}

/// `location`, or what it stands for if it is a place.
pub fn restored(cx: &Context, location: Location) -> Location {
    match location.file_line_column(cx) {
        Some((PLACE_FILE, line, _)) => original(cx, line as usize).unwrap_or_default(),
        _ => location,
    }
}

/// The location and the rest of a message that has no place in a file, and may start with a mark.
pub fn split_leading_mark<'a>(cx: &Context, message: &'a str) -> (Location, &'a str) {
    let marked = || {
        let number = message.strip_prefix("loc(\"")?.strip_prefix(MARK)?.split('"').next()?;
        let rest = message[location_length(message)?..].strip_prefix(": ")?;
        Some((original(cx, number.parse().ok()?)?, rest))
    };
    marked().unwrap_or((Location::UNKNOWN, message))
}

/// The length of the `loc(...)` that `text` starts with.
fn location_length(text: &str) -> Option<usize> {
    let mut depth = 0;
    let last = Tokens::of(text).find(|token| {
        let token = &text[token.clone()];
        depth += i32::from(token == "(") - i32::from(token == ")");
        token == ")" && depth == 0
    });
    last.map(|token| token.end)
}

/// `text` without the locations that are ours. A message has them when it quotes an op.
pub fn scrubbed(mut text: &str) -> String {
    let mut clean = String::new();
    while let Some(start) = text.find("loc(") {
        let end = start + location_length(&text[start..]).unwrap_or("loc(".len());
        let is_ours = [MARK, "<odsgen "].iter().any(|own| text[start..end].contains(own));
        clean += if is_ours { text[..start].trim_end_matches(' ') } else { &text[..end] };
        text = &text[end..];
    }
    clean + text
}

/// Takes the places and marks off all locations in `root`, and renames one file.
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
            LocationKind::Point { file, .. } if file.as_str(cx) == PLACE_FILE => {
                return restored(cx, location);
            }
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
