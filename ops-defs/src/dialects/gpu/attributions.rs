//! The buffers that a function or a launch has for itself, which are the last arguments of its
//! body: first those of the workgroup, and then the private ones.

use odsgen_runtime::prelude::*;
use odsgen_runtime::text::Argument;

use super::{AddressSpace, address_space};

/// The attribute that says how many belong to the workgroup.
pub(super) const COUNT: &str = "workgroup_attributions";

/// Each kind's keyword, its memory, and the attribute that holds its arguments' attributes.
const KINDS: [(&str, AddressSpace, &str); 2] = [
    ("workgroup", AddressSpace::Workgroup, "workgroup_attrib_attrs"),
    ("private", AddressSpace::Private, "private_attrib_attrs"),
];

fn workgroup_count(cx: &Context, op: Op) -> usize {
    op.attr(cx, COUNT).and_then(|count| count.as_u64(cx)).unwrap_or(0) as usize
}

/// Those of each kind. `first` is the number of arguments before them.
pub(super) fn of(cx: &Context, op: Op, first: usize) -> Option<[&[Value]; 2]> {
    let own = op.regions(cx)[0].arguments(cx).get(first..)?;
    own.split_at_checked(workgroup_count(cx, op)).map(Into::into)
}

/// Reads `workgroup(%a : type) private(%b : type)`, where either part may be missing.
pub(super) fn parse(parser: &mut Parser, state: &mut OpState) -> Parsed<Vec<Argument>> {
    let mut all = Vec::new();
    for (keyword, space, attrs_name) in KINDS {
        let own = match parser.eat(keyword) {
            true => parser.list("(", ")", Parser::argument)?,
            false => Vec::new(),
        };
        if space == AddressSpace::Workgroup {
            state.attr(parser, COUNT, parser.i64_attr(own.len() as i64));
        }
        if own.iter().any(|argument| !argument.attrs.is_empty()) {
            let each = own.iter().map(|argument| parser.dictionary_attr(argument.attrs.clone()));
            state.attr(parser, attrs_name, parser.array_attr(each));
        }
        all.extend(own);
    }
    Ok(all)
}

pub(super) fn print(printer: &mut Printer, op: Op, first: usize) {
    let cx = printer.context();
    for ((keyword, _, attrs_name), own) in
        KINDS.into_iter().zip(of(cx, op, first).unwrap_or_default())
    {
        if own.is_empty() {
            continue;
        }
        let attrs = op.attr(cx, attrs_name).and_then(|all| all.as_array(cx)).unwrap_or_default();
        printer.text(" ").text(keyword).text("(");
        printer.separated(own.iter().enumerate(), |printer, (position, &buffer)| {
            let entries = attrs.get(position).and_then(|entries| entries.as_dictionary(cx));
            printer.value(buffer).text(" : ").ty(buffer.ty(cx));
            printer.attr_dict(entries.unwrap_or_default(), &[])
        });
        printer.text(")");
    }
}

pub(super) fn verify(cx: &Context, op: Op, buffers: [&[Value]; 2]) -> Verified {
    for ((_, wanted, _), own) in KINDS.into_iter().zip(buffers) {
        for ty in own.iter().map(|buffer| buffer.ty(cx)) {
            let is_ranked_buffer = ty.is_memref(cx) && ty.rank(cx).is_some();
            ensure!(cx, op, is_ranked_buffer, "expected memref type in attribution");
            // A plain number is the target's own name for a memory.
            let fits = address_space(cx, ty).is_none_or(|space| space == wanted);
            ensure!(cx, op, fits, "expected memory space {wanted} in attribution");
        }
    }
    Ok(())
}
