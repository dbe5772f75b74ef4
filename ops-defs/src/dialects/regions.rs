//! What the ops that run a region share.

// Each dialect uses a part of this, and any of them may be turned off.
#![cfg_attr(not(feature = "dialects"), allow(dead_code))]

use odsgen_runtime::prelude::*;
use odsgen_runtime::text::Argument;

/// Checks that what `from` passes on has the types that its receiver has. `from` is `op`, or ends
/// one of its regions.
pub(crate) fn verify_edge(
    cx: &Context,
    op: Op,
    from: Op,
    passed: &[Value],
    to: &str,
    received: &[Value],
) -> Verified {
    let (given, wanted) = (passed.len(), received.len());
    let problem = match passed
        .iter()
        .zip(received)
        .position(|(passed, received)| passed.ty(cx) != received.ty(cx))
    {
        _ if given != wanted => {
            format!(
                "region branch point has {given} operands, but region successor needs {wanted} inputs"
            )
        }
        Some(index) => {
            let [given, wanted] = [passed, received].map(|values| values[index].ty(cx).display(cx));
            format!(
                "successor operand type #{index} '{given}' should match successor input type #{index} '{wanted}'"
            )
        }
        None => return Ok(()),
    };
    let source =
        if from == op { "parent".to_owned() } else { format!("Operation {}", from.name(cx)) };
    let error =
        op.error(cx, format_args!("along control flow edge from {source} to {to}: {problem}"));
    Err(error.note(from.location(cx), "region branch point"))
}

/// `(%i, %j)`: induction variables of type `index`.
pub(crate) fn parse_induction_variables(parser: &mut Parser) -> Parsed<Vec<Argument>> {
    parser.list("(", ")", |parser| Ok(parser.untyped_argument()?.with_type(parser.index_type())))
}

pub(crate) fn with_types(
    arguments: Vec<Argument>,
    types: &[Type],
) -> impl Iterator<Item = Argument> {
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
