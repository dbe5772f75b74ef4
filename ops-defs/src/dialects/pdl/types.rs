//! The types of PDL's handles.

use odsgen_runtime::hooks::{ParameterSyntax, VerifyParameters};
use odsgen_runtime::prelude::*;

odsgen_runtime::include_ops!("PDLTypes");

/// The element type of a range, and any other type itself.
pub(super) fn element_of(cx: &Context, ty: Type) -> Type {
    ty.cast::<RangeType>(cx).map_or(ty, |range| range.element_type(cx))
}

fn elements(cx: &Context) -> [(&'static str, Type); 4] {
    [
        ("attribute", *AttributeType::get(cx)),
        ("operation", *OperationType::get(cx)),
        ("type", *TypeType::get(cx)),
        ("value", *ValueType::get(cx)),
    ]
}

impl ParameterSyntax<Type> for RangeType {
    fn parse(parser: &mut Parser) -> Parsed<Self> {
        parser.expect("<")?;
        let element = elements(parser).into_iter().find(|(name, _)| parser.eat(name));
        let (_, element) = element.ok_or_else(|| {
            parser.error("element of pdl.range must be attribute, operation, type or value")
        })?;
        parser.expect(">").map(|()| Self::get(parser, element))
    }

    fn print(self, printer: &mut Printer) {
        let name = self.element_type(printer).def(printer).map_or("", |def| def.name);
        printer.text("<").text(name.trim_start_matches("pdl.")).text(">");
    }
}

impl VerifyParameters<Type> for RangeType {
    fn verify(self, cx: &Context, location: Location) -> Verified {
        if elements(cx).iter().any(|&(_, ty)| ty == self.element_type(cx)) {
            return Ok(());
        }
        Err(Diagnostic::error(
            location,
            "expected element of pdl.range to be one of [!pdl.attribute, !pdl.operation, \
             !pdl.type, !pdl.value]",
        ))
    }
}
