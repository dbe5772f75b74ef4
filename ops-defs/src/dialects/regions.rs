//! What the ops that run a region share.

// Each dialect uses a part of this, and any of them may be turned off.
#![cfg_attr(not(feature = "dialects"), allow(dead_code))]

use odsgen_runtime::prelude::*;
use odsgen_runtime::text::Argument;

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
