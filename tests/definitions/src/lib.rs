//! Definitions of every shape, with the hooks that they ask for. That this crate compiles,
//! documents and passes its doctests without a warning is part of the test.

use odsgen_runtime::Parameter;
use odsgen_runtime::prelude::*;

pub mod builders;
pub mod methods;
pub mod remote;
#[cfg(test)]
mod tests;

/// A parameter with a syntax of its own: `1 : 3`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ratio(pub i64, pub i64);

impl Parameter for Ratio {
    fn to_attr(&self, cx: &Context) -> Attr {
        cx.i64_array_attr(&[self.0, self.1])
    }

    fn from_attr(cx: &Context, attr: Attr) -> Option<Self> {
        let &[left, right] = attr.as_i64_array(cx)? else { return None };
        Some(Ratio(left, right))
    }

    fn parse(parser: &mut Parser) -> Parsed<Self> {
        let left = parser.integer()?;
        parser.expect(":")?;
        Ok(Ratio(left, parser.integer()?))
    }

    fn print(&self, printer: &mut Printer) {
        printer.integer(self.0).text(" : ").integer(self.1);
    }
}

/// Enums, types, attributes and interfaces.
pub mod values {
    use odsgen_runtime::prelude::*;

    odsgen_runtime::include_ops!("values");

    impl WeighedImpl for FlaskType {
        fn weight(self, cx: &Context, count: i64) -> i64 {
            i64::from(self.size(cx)) * count
        }
    }
}

/// Accessors, builders and constraints.
pub mod shapes {
    use odsgen_runtime::prelude::*;

    use crate::values::LabelledImpl;

    odsgen_runtime::include_ops!("shapes");

    impl InferResultTypes for CountOp {
        fn infer_result_types(self, cx: &Context) -> Verified<Vec<Type>> {
            Ok(vec![cx.int_type(self.bits(cx).unsigned_abs())])
        }
    }

    impl LabelledImpl for CountOp {
        fn label(self, _: &Context) -> &str {
            "counter"
        }
    }

    // The definition does not list the interface: a test attaches it.
    impl LabelledImpl for SourceOp {
        fn label(self, cx: &Context) -> &str {
            self.name(cx)
        }
    }

    impl IsNarrow for Helpers {
        fn is_narrow(cx: &Context, ty: Type) -> bool {
            ty.bit_width(cx) < Some(16)
        }
    }

    impl CheckOdd for Helpers {
        fn check_odd(cx: &Context, ty: Type) -> bool {
            ty.bit_width(cx).is_some_and(|width| width % 2 == 1)
        }
    }
}

/// Assembly formats.
pub mod syntax {
    use odsgen_runtime::prelude::*;
    use odsgen_runtime::text::Operand;

    odsgen_runtime::include_ops!("syntax");

    impl LengthDirective for Helpers {
        fn parse(parser: &mut Parser, low: Attr) -> Parsed<(Attr, Vec<Operand>)> {
            parser.expect("+")?;
            let high = low.as_i64(parser.context()).unwrap_or(0) + parser.integer::<i64>()?;
            Ok((parser.context().i64_attr(high), parser.operands_in("[", "]")?))
        }

        fn print(printer: &mut Printer, _: Op, low: Attr, high: Attr, marks: &[Value]) {
            let [low, high] = [low, high].map(|bound| bound.as_i64(printer.context()).unwrap_or(0));
            printer.text("+ ").integer(high - low).text(" [").values(marks).text("]");
        }
    }
}

/// Awkward names and text.
pub mod names {
    odsgen_runtime::include_ops!("names");
}

/// Transform ops.
pub mod script {
    use odsgen_runtime::prelude::*;

    odsgen_runtime::include_ops!("script");

    impl CheckOps for OpsType {
        fn check_payload(self, _: &Context, _: Location, _: &[Op]) -> Outcome {
            Ok(())
        }
    }

    impl CheckParams for NumberType {
        fn check_payload(self, _: &Context, _: Location, _: &[Attr]) -> Outcome {
            Ok(())
        }
    }
}

/// An imported dialect.
pub mod foreign {
    use odsgen_runtime::prelude::*;

    odsgen_runtime::include_ops!("foreign");

    impl Verify for CheckedOp {
        fn verify(self, cx: &Context) -> Verified {
            Err(self.error(cx, "is never right"))
        }
    }
}
