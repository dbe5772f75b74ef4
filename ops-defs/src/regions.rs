//! What the ops that run a region share.

// Each dialect uses a part of this, and any of them may be turned off.
#![cfg_attr(not(feature = "dialects"), allow(dead_code))]

use odsgen_runtime::prelude::*;
use odsgen_runtime::text::Argument;

/// Checks that what one end of a region passes on has the types that its receiver has.
pub(crate) fn verify_edge(
    cx: &Context,
    op: Op,
    from: &str,
    passed: &[Value],
    to: &str,
    received: &[Value],
) -> Verified {
    let edge = format_args!("along control flow edge from {from} to {to}");
    let (given, wanted) = (passed.len(), received.len());
    ensure!(
        cx,
        op,
        given == wanted,
        "{edge}: region branch point has {given} operands, but region successor needs {wanted} inputs"
    );
    for (index, (passed, received)) in passed.iter().zip(received).enumerate() {
        let (given, wanted) = (passed.ty(cx), received.ty(cx));
        ensure!(
            cx,
            op,
            given == wanted,
            "{edge}: successor operand type #{index} '{}' should match successor input type #{index} '{}'",
            given.display(cx),
            wanted.display(cx)
        );
    }
    Ok(())
}

/// `(%i, %j)`: induction variables of type `index`.
pub(crate) fn parse_induction_variables(parser: &mut Parser) -> Parsed<Vec<Argument>> {
    parser.list("(", ")", |parser| Ok(parser.untyped_argument()?.with_type(parser.index_type())))
}

pub(crate) fn with_types(arguments: Vec<Argument>, types: &[Type]) -> impl Iterator<Item = Argument> {
    arguments.into_iter().zip(types).map(|(argument, &ty)| argument.with_type(ty))
}

/// Reads a region, and ends it with `terminator` unless it has one.
pub(crate) fn parse_body(
    parser: &mut Parser,
    state: &mut OpState,
    arguments: &[Argument],
    terminator: &str,
) -> Parsed<()> {
    let body = parser.region(arguments)?;
    parser.ensure_terminator(body, terminator);
    state.region(body);
    Ok(())
}
