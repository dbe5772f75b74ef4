//! The custom directives.

use odsgen_runtime::prelude::*;
use odsgen_runtime::text::Operand;

use super::types::element_of;
use super::*;

/// `{"name" = %attribute, ...}`, or nothing.
impl NamedOperandsDirective for Helpers {
    fn parse(parser: &mut Parser) -> Parsed<(Vec<Operand>, Attr)> {
        let entries = parser.optional_list("{", "}", |parser| {
            let name = parser.string()?;
            parser.expect("=")?;
            Ok((parser.operand()?, parser.string_attr(&name)))
        })?;
        Ok((
            entries.iter().map(|entry| entry.0).collect(),
            parser.array_attr(entries.iter().map(|entry| entry.1)),
        ))
    }

    fn print(printer: &mut Printer, _: Op, values: &[Value], names: Attr) {
        let entries = names.as_array(printer.context()).unwrap_or_default().iter().zip(values);
        if !values.is_empty() {
            printer
                .text(" {")
                .separated(entries, |printer, (&name, &value)| {
                    printer.attr(name).text(" = ").value(value)
                })
                .text("}");
        }
    }
}

/// `-> type` after the number of a group. All results together are a range of values.
impl GroupTypeDirective for Helpers {
    fn parse(parser: &mut Parser, index: Option<Attr>) -> Parsed<Type> {
        match index {
            Some(_) => parser.expect("->").and_then(|()| parser.ty()),
            None => Ok(*RangeType::get(parser, *ValueType::get(parser))),
        }
    }

    fn print(printer: &mut Printer, _: Op, index: Option<Attr>, ty: Type) {
        if index.is_some() {
            printer.text(" -> ").ty(ty);
        }
    }
}

/// `: type` for an empty list. Otherwise the first element tells.
impl JoinedTypeDirective for Helpers {
    fn parse(parser: &mut Parser, parts: &[Type]) -> Parsed<Type> {
        match parts.first() {
            Some(&first) => Ok(*RangeType::get(parser, element_of(parser, first))),
            None => parser.colon_type(),
        }
    }

    fn print(printer: &mut Printer, _: Op, parts: &[Type], ty: Type) {
        if parts.is_empty() {
            printer.text(": ").ty(ty);
        }
    }
}
