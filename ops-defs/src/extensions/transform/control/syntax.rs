//! The custom directives of the control ops.

use odsgen_runtime::prelude::*;
use odsgen_runtime::text::Operand;

use super::{ForeachMatchSymbolsDirective, Helpers, SequenceOpOperandsDirective};

/// `%root : type`, or `%root, %extra : (type, type)`, or nothing.
impl SequenceOpOperandsDirective for Helpers {
    fn parse(
        parser: &mut Parser,
    ) -> Parsed<(Option<Operand>, Option<Type>, Vec<Operand>, Vec<Type>)> {
        let (location, operands) = (parser.location(), parser.operands()?);
        let Some((&root, extra)) = operands.split_first() else { return Ok(Default::default()) };
        parser.expect(":")?;
        let has_parentheses = parser.eat("(");
        let mut types = if extra.is_empty() { vec![parser.ty()?] } else { parser.types()? };
        if types.len() != operands.len() {
            return Err(parser.error_at(location, "expected types to be provided for all operands"));
        }
        if has_parentheses {
            parser.expect(")")?;
        }
        Ok((Some(root), Some(types.remove(0)), extra.to_vec(), types))
    }

    fn print(
        printer: &mut Printer,
        op: Op,
        root: Option<Value>,
        _: Option<Type>,
        extra: &[Value],
        _: &[Type],
    ) {
        let operands = op.operands(printer.context());
        let (open, close) = if extra.is_empty() { ("", "") } else { ("(", ")") };
        if root.is_some() {
            printer.values(operands).text(" : ").text(open).types_of_values(operands).text(close);
        }
    }
}

/// `@matcher -> @action, ...`
impl ForeachMatchSymbolsDirective for Helpers {
    fn parse(parser: &mut Parser) -> Parsed<(Attr, Attr)> {
        let pairs = parser.separated(|parser| {
            let matcher = parser.symbol_name()?;
            parser.expect("->")?;
            Ok([matcher, parser.symbol_name()?]
                .map(|name| parser.symbol_attr(name.as_str(parser).unwrap_or_default())))
        })?;
        let column = |index: usize| parser.array_attr(pairs.iter().map(|pair| pair[index]));
        Ok((column(0), column(1)))
    }

    fn print(printer: &mut Printer, _: Op, matchers: Attr, actions: Attr) {
        let [matchers, actions] =
            [matchers, actions].map(|list| list.as_array(printer.context()).unwrap_or_default());
        printer.indent().indent();
        printer.separated(matchers.iter().zip(actions), |printer, (&matcher, &action)| {
            printer.newline().attr(matcher).text(" -> ").attr(action)
        });
        printer.dedent().dedent();
    }
}
