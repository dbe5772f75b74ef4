//! Loops and branches as ops with regions.

mod branches;
mod forall;
mod parallel;
mod sequential;

use odsgen_runtime::prelude::*;
use odsgen_runtime::text::Argument;

odsgen_runtime::include_ops!("scf");

/// Replaces `op` by the ops of `block`, run once with `arguments`. What the block yields stands for the results.
pub(crate) fn replace_by_block(cx: &mut Rewriter, op: Op, block: Block, arguments: &[Value]) {
    let terminator = block.terminator(cx);
    cx.inline_block(block, InsertPoint::Before(op), arguments);
    let yielded = terminator.map(|terminator| terminator.operands(cx).to_vec()).unwrap_or_default();
    cx.replace_op_with(op, &yielded);
    terminator.into_iter().for_each(|terminator| cx.erase_op(terminator));
}

/// Checks that what one end of a region passes on has the types that its receiver has.
fn verify_edge(cx: &Context, op: Op, from: &str, passed: &[Value], to: &str, received: &[Value]) -> Verified {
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

/// Checks that each `scf.yield` of `op` gives its results.
fn verify_yields(cx: &Context, op: Op) -> Verified {
    let ends = op.regions(cx).iter().flat_map(|region| region.blocks(cx)).filter_map(|block| block.last_op(cx));
    let mut yields = ends.filter(|end| end.is::<YieldOp>(cx));
    yields.try_for_each(|end| verify_edge(cx, op, "Operation scf.yield", end.operands(cx), "parent", op.results(cx)))
}

/// `(%i, %j)`: induction variables of type `index`.
fn parse_induction_variables(parser: &mut Parser) -> Parsed<Vec<Argument>> {
    parser.list("(", ")", |parser| Ok(parser.untyped_argument()?.with_type(parser.index_type())))
}

fn with_types(arguments: Vec<Argument>, types: &[Type]) -> impl Iterator<Item = Argument> {
    arguments.into_iter().zip(types).map(|(argument, &ty)| argument.with_type(ty))
}

/// Reads a region, and ends it with `terminator` unless it has one.
fn parse_body(parser: &mut Parser, state: &mut OpState, arguments: &[Argument], terminator: &str) -> Parsed<()> {
    let body = parser.region(arguments)?;
    parser.ensure_terminator(body, terminator);
    state.region(body);
    Ok(())
}
