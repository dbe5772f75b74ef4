//! `ins(..) outs(..)`, as all structured ops have it.

use odsgen_runtime::prelude::*;

use super::structured;

fn parse_group(parser: &mut Parser, keyword: &str) -> Parsed<Vec<Value>> {
    if !parser.eat(keyword) {
        return Ok(Vec::new());
    }
    parser.expect("(")?;
    let location = parser.location();
    let operands = parser.operands()?;
    let types = parser.colon_types()?;
    parser.expect(")")?;
    parser.resolve_all(&operands, &types, location)
}

/// Reads `<{properties}> {attributes} ins(..) outs(..)`, each part optional. Returns the inputs and
/// the inits.
pub(super) fn parse_operands(parser: &mut Parser, state: &mut OpState) -> Parsed<[Vec<Value>; 2]> {
    if parser.eat("<") {
        parser.attr_dict_into(state)?;
        parser.expect(">")?;
    }
    parser.attr_dict_into(state)?;
    let groups = [parse_group(parser, "ins")?, parse_group(parser, "outs")?];
    state.operands(&groups[0]).operands(&groups[1]);
    Ok(groups)
}

pub(super) fn print_operands(printer: &mut Printer, op: Op) {
    let cx = printer.context();
    let op = structured::of(cx, op);
    for (open, values) in [(" ins(", op.inputs(cx)), (" outs(", op.inits(cx))] {
        if !values.is_empty() {
            printer.text(open).values(values).text(" : ").types_of_values(values).text(")");
        }
    }
}

/// Names the arguments of a body: `in` for the inputs, and `init_name` for the others.
pub(super) fn name_arguments(
    cx: &Context,
    op: Op,
    init_name: &str,
    name: &mut dyn FnMut(Value, &str),
) {
    let input_count = structured::of(cx, op).inputs(cx).len();
    for (position, &argument) in op.regions(cx)[0].arguments(cx).iter().enumerate() {
        name(argument, if position < input_count { "in" } else { init_name });
    }
}
