//! The syntax that no format can say, and the names of constants.

use odsgen_runtime::hooks::ParameterSyntax;

use super::*;

/// A literal is read into an integer of this many bits.
const LITERAL_BITS: u32 = 4096;

/// Reads an integer into an attribute that is just wide enough for it and a sign.
fn parse_literal(parser: &mut Parser) -> Parsed<Attr> {
    let location = parser.location();
    let number = parser.attr_of_type(parser.int_type(LITERAL_BITS))?.as_big_int(parser);
    let number = number.ok_or_else(|| parser.error_at(location, "expected integer value"))?;
    Ok(parser.wide_int_attr(parser.int_type(number.bits() as u32 + 1), &number))
}

/// The low `width` bits of an integer attribute, as a signed number.
fn signed(cx: &Context, value: Attr, width: i64) -> String {
    let own = value.ty(cx).and_then(|ty| ty.bit_width(cx)).unwrap_or(64);
    let ty = cx.int_type(width.clamp(1, own.max(1).into()) as u32);
    let wrapped = value.as_big_int(cx).map(|number| cx.wide_int_attr(ty, &number));
    wrapped.and_then(|attr| attr.as_big_int(cx)).unwrap_or_default().to_string()
}

impl BitVectorAttr {
    fn number(self, cx: &Context) -> String {
        signed(cx, self.value(cx), width_of(cx, self.r#type(cx)))
    }
}

impl ParameterSyntax<Attr> for BitVectorAttr {
    fn parse(parser: &mut Parser) -> Parsed<Self> {
        parser.expect("<")?;
        let value = parse_literal(parser)?;
        parser.expect(">")?;
        Ok(Self::get(parser, value, parser.none_type()))
    }

    fn print(self, printer: &mut Printer) {
        let number = self.number(printer);
        write!(printer, "<{number}>");
    }
}

impl IntConstantOp {
    fn number(self, cx: &Context) -> String {
        signed(cx, self.value_attr(cx), i64::MAX)
    }
}

impl CustomSyntax for IntConstantOp {
    fn parse(parser: &mut Parser, state: &mut OpState) -> Parsed<()> {
        let value = parse_literal(parser)?;
        state.attr(parser, "value", value).results(&[IntType::get(parser).into()]);
        parser.attr_dict_into(state)
    }

    fn print(self, printer: &mut Printer) {
        let number = self.number(printer);
        printer.text(" ").text(&number).op_attr_dict(self, &["value"]);
    }
}

macro_rules! equalities {
    ($($op:ident),*) => {$(
        impl CustomSyntax for $op {
            fn parse(parser: &mut Parser, state: &mut OpState) -> Parsed<()> {
                let operands = parser.operands()?;
                parser.attr_dict_into(state)?;
                let sort = parser.colon_type()?;
                state.operands(&parser.resolve_each(&operands, sort)?);
                state.results(&[BoolType::get(parser).into()]);
                Ok(())
            }

            fn print(self, printer: &mut Printer) {
                let cx = printer.context();
                printer.text(" ").values(self.inputs(cx)).op_attr_dict(self, &[]);
                printer.text(" : ").ty(self.inputs(cx)[0].ty(cx));
            }
        }
    )*};
}

equalities!(EqOp, DistinctOp);

impl CustomSyntax for RepeatOp {
    fn parse(parser: &mut Parser, state: &mut OpState) -> Parsed<()> {
        let (location, count) = (parser.location(), parser.integer::<i64>()?);
        parser.expect("times")?;
        let input = parser.operand()?;
        parser.attr_dict_into(state)?;
        let sort = parser.colon_type()?;
        let width = width_of(parser, sort).checked_mul(count).filter(|&width| width > 0);
        let width = width.ok_or_else(|| {
            parser.error_at(location, "expects a count and a bit vector that give 1 to 2^63 bits")
        })?;
        state.operands(&[parser.resolve(input, sort)?]);
        state.results(&[BitVectorType::get(parser, width).into()]);
        Ok(())
    }

    fn print(self, printer: &mut Printer) {
        let cx = printer.context();
        let (input, result) = (self.input(cx), self.result(cx));
        let count = width_of(cx, result.ty(cx)) / width_of(cx, input.ty(cx)).max(1);
        write!(printer, " {count} times ").value(input).op_attr_dict(self, &[]);
        printer.text(" : ").ty(input.ty(cx));
    }
}

impl NameResults for BoolConstantOp {
    fn name_results(self, cx: &Context, name: &mut dyn FnMut(Value, &str)) {
        name(self.result(cx), &self.value(cx).to_string());
    }
}

impl NameResults for IntConstantOp {
    fn name_results(self, cx: &Context, name: &mut dyn FnMut(Value, &str)) {
        name(self.result(cx), &format!("c{}", self.number(cx)));
    }
}

impl NameResults for BVConstantOp {
    fn name_results(self, cx: &Context, name: &mut dyn FnMut(Value, &str)) {
        let (result, number) = (self.result(cx), self.value(cx).number(cx));
        name(result, &format!("c{number}_bv{}", width_of(cx, result.ty(cx))));
    }
}

impl NameResults for DeclareFunOp {
    fn name_results(self, cx: &Context, name: &mut dyn FnMut(Value, &str)) {
        name(self.result(cx), self.name_prefix(cx).unwrap_or_default());
    }
}
