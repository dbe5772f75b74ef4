//! What follows the address in a prefetch: `, read, locality<3>, data {..} : memref<..>`.

use odsgen_runtime::prelude::*;
use odsgen_runtime::text::Operand;

/// Reads one of two keywords, and says whether it is the first.
fn parse_choice(parser: &mut Parser, choices: [&str; 2], message: &str) -> Parsed<Attr> {
    parser.expect(",")?;
    let keyword = parser.keyword()?;
    if choices.contains(&keyword) {
        Ok(parser.bool_attr(keyword == choices[0]))
    } else {
        Err(parser.error_at(parser.name_location(), message))
    }
}

/// Reads the rest of the op, and adds its operands.
pub(crate) fn parse_hints(
    parser: &mut Parser,
    state: &mut OpState,
    buffer: Operand,
    indices: &[Value],
) -> Parsed<()> {
    let is_write =
        parse_choice(parser, ["write", "read"], "rw specifier has to be 'read' or 'write'")?;
    [",", "locality", "<"].into_iter().try_for_each(|literal| parser.expect(literal))?;
    let locality = parser.attr_of_type(parser.int_type(32))?;
    parser.expect(">")?;
    let is_data =
        parse_choice(parser, ["data", "instr"], "cache type has to be 'data' or 'instr'")?;
    state.attr(parser, "isWrite", is_write).attr(parser, "localityHint", locality).attr(
        parser,
        "isDataCache",
        is_data,
    );
    parser.attr_dict_into(state)?;
    parser.expect(":")?;
    let ty = super::parse_memref_type(parser)?;
    state.operands(&[parser.resolve(buffer, ty)?]).operands(indices);
    Ok(())
}

pub(crate) fn print_hints(printer: &mut Printer, op: Op) {
    let cx = printer.context();
    let is_set = |name| op.attr(cx, name).and_then(|flag| flag.as_bool(cx)) == Some(true);
    let locality = op.attr(cx, "localityHint").and_then(|hint| hint.as_i64(cx)).unwrap_or(0);
    printer
        .text(if is_set("isWrite") { ", write" } else { ", read" })
        .text(", locality<")
        .integer(locality);
    printer.text(if is_set("isDataCache") { ">, data" } else { ">, instr" });
    printer.op_attr_dict(op, &["map", "isWrite", "localityHint", "isDataCache"]);
    printer.text(" : ").ty(op.operands(cx)[0].ty(cx));
}
