//! The custom directives of the tiling ops.

use odsgen_runtime::DYNAMIC;
use odsgen_runtime::prelude::*;
use odsgen_runtime::text::Operand;

use super::*;

/// `(target) -> size`, where all results have the one type.
fn parse_size_types(parser: &mut Parser) -> Parsed<(Type, Type)> {
    let at = parser.location();
    let ty = parser.ty()?;
    match ty.as_function(parser) {
        Some((&[target], &[size])) => Ok((target, size)),
        _ => Err(parser
            .error_at(at, "expects a trailing functional type with one argument and one result")),
    }
}

impl TwoSizeTypesDirective for Helpers {
    fn parse(parser: &mut Parser) -> Parsed<(Type, Type, Type)> {
        parse_size_types(parser).map(|(target, size)| (target, size, size))
    }

    fn print(printer: &mut Printer, _: Op, target: Type, size: Type, _: Type) {
        printer.functional_type(&[target], &[size]);
    }
}

impl ThreeSizeTypesDirective for Helpers {
    fn parse(parser: &mut Parser) -> Parsed<(Type, Type, Type, Type)> {
        parse_size_types(parser).map(|(target, size)| (target, size, size, size))
    }

    fn print(printer: &mut Printer, _: Op, target: Type, size: Type, _: Type, _: Type) {
        printer.functional_type(&[target], &[size]);
    }
}

impl ChunkSizesDirective for Helpers {
    fn parse(parser: &mut Parser) -> Parsed<(Option<Operand>, Attr)> {
        let operand = parser.optional_operand()?;
        let size = if operand.is_some() { DYNAMIC } else { parser.integer()? };
        Ok((operand, parser.i64_attr(size)))
    }

    fn print(printer: &mut Printer, _: Op, operand: Option<Value>, size: Attr) {
        match operand {
            Some(operand) => printer.value(operand),
            None => printer.attr_without_type(size),
        }
        // Upstream leaves a second space here.
        .text(" ");
    }
}

/// The pieces have the type of the target.
impl SplitTypesDirective for Helpers {
    fn parse(parser: &mut Parser) -> Parsed<(Type, Type)> {
        parser.ty().map(|ty| (ty, ty))
    }

    fn print(printer: &mut Printer, _: Op, target: Type, _: Type) {
        printer.ty(target);
    }
}
