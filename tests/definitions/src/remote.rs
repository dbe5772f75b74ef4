//! The hooks of `remote.td` that are written.

use odsgen_runtime::prelude::*;
use odsgen_runtime::text::{Operand, Piece};

odsgen_runtime::include_ops!("remote");

impl KeyDirective for Helpers {
    fn parse(parser: &mut Parser) -> Parsed<Option<Attr>> {
        parser.eat("with").then(|| parser.attr()).transpose()
    }

    fn print(printer: &mut Printer, _: Op, key: Option<Attr>) {
        if let Some(key) = key {
            printer.text("with ").attr(key);
        }
    }
}

impl SameDirective for Helpers {
    fn parse(parser: &mut Parser, arguments: &mut [Piece<Operand>]) -> Parsed<()> {
        arguments.fill(parser.ty()?.into());
        Ok(())
    }

    fn print(printer: &mut Printer, _: Option<Op>, arguments: &[Piece<Value>]) {
        printer.ty(arguments[0].get());
    }
}

impl odsgen_runtime::hooks::ParameterSyntax<Type> for PortType {
    fn parse(parser: &mut Parser) -> Parsed<Self> {
        parser.expect("<")?;
        let number = parser.integer()?;
        parser.expect(">")?;
        Ok(Self::get(parser, number))
    }

    fn print(self, printer: &mut Printer) {
        let number = self.number(printer);
        printer.text(&format!("<{number}>"));
    }
}
