//! Puts the ops that only Rust defines into their own syntax, in text that `mlir-opt` printed.
//!
//! It prints them in generic form, one a line. We print each again, and give it the names from that
//! line. Ops with regions or successors stay as they are.
//!
//! ```text
//! theirs    %7 = "toy.add"(%3, %cst) : (f32, f32) -> f32
//! ours      %0 = toy.add %arg0, %arg1 : f32
//! together  %7 = toy.add %3, %cst : f32
//! ```

use std::collections::{HashMap, VecDeque};

use odsgen_runtime::prelude::*;
use odsgen_runtime::text::{self, PrintOptions};

use super::cut::Tokens;
use super::portable;

/// One line that is an op in generic form.
struct GenericLine<'a> {
    /// The indentation, and the results with their `=`.
    start: &'a str,
    name: &'a str,
    operands: Vec<&'a str>,
    /// What follows the type.
    location: &'a str,
}

fn without_results(op: &str) -> &str {
    let op = op.trim_start();
    op.split_once(" = ").filter(|_| op.starts_with('%')).map_or(op, |(_, rest)| rest)
}

impl<'a> GenericLine<'a> {
    fn read(line: &'a str) -> Option<Self> {
        let op = without_results(line);
        let (name, rest) = op.strip_prefix('"')?.split_once("\"(")?;
        let operands = rest.split_once(')')?.0.split(", ").collect();
        let tokens = Tokens::of(rest).filter(|token| &rest[token.clone()] == "loc");
        let location = tokens.last().map_or("", |token| &rest[token.start - 1..]);
        Some(Self { start: &line[..line.len() - op.len()], name, operands, location })
    }
}

/// `text` is what `mlir-opt` printed for `root`.
pub fn restore(cx: &mut Rewriter, root: Op, text: String, options: PrintOptions) -> String {
    let mut ops = HashMap::<String, VecDeque<Op>>::new();
    for op in portable::own_ops(cx, root) {
        ops.entry(op.name(cx).into()).or_default().push_back(op);
    }
    if ops.is_empty() || options.generic {
        return text;
    }
    // The syntax of another op may hide some, and then the order tells nothing.
    let mut counts = HashMap::<&str, usize>::new();
    for line in text.lines().filter_map(GenericLine::read) {
        *counts.entry(line.name).or_default() += 1;
    }
    ops.retain(|name, ops| counts.get(name.as_str()) == Some(&ops.len()));
    let mut restored = |line: &str| {
        let theirs = GenericLine::read(line)?;
        let op = ops.get_mut(theirs.name)?.pop_front()?;
        let ours = renamed(&print_alone(cx, op, options)?, &theirs.operands);
        let location = if options.debug_info { theirs.location } else { "" };
        Some(format!("{}{ours}{location}", theirs.start))
    };
    let lines = text.split('\n').map(|line| restored(line).unwrap_or_else(|| line.into()));
    lines.collect::<Vec<_>>().join("\n")
}

/// The text of `op` after its results, with `%argN` for operand N.
fn print_alone(cx: &mut Rewriter, op: Op, mut options: PrintOptions) -> Option<String> {
    if !op.regions(cx).is_empty() || !op.successors(cx).is_empty() || op.verify_own(cx).is_err() {
        return None;
    }
    let (operands, body) = (op.operands(cx).to_vec(), cx.create_region());
    let types = cx.types_of(&operands);
    let block = cx.create_block(body, &types);
    let mut mapping = Mapping::new();
    mapping.insert_all(&operands, block.arguments(cx));
    cx.at(InsertPoint::End(block), |cx| cx.clone_op(op, &mut mapping));
    let holder = cx.detached(|cx| cx.create(OpState::new(cx, "odsgen.holder").region(body)));
    (options.local_scope, options.assume_verified, options.debug_info) = (true, true, false);
    options.skip_regions = false;
    let whole = text::print(cx, holder, options);
    cx.erase_op(holder);
    let lines: Vec<_> = whole.lines().filter(|line| line.starts_with("  ")).collect();
    Some(without_results(&lines.join("\n")).into())
}

fn renamed(text: &str, operands: &[&str]) -> String {
    let (mut whole, mut at) = (String::new(), 0);
    for token in Tokens::of(text) {
        let number = text[token.clone()].strip_prefix("%arg").and_then(|rest| rest.parse().ok());
        if let Some(name) = number.and_then(|number: usize| operands.get(number)) {
            whole.extend([&text[at..token.start], name]);
            at = token.end;
        }
    }
    whole + &text[at..]
}
