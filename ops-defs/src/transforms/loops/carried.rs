//! Making a loop carry more values.

use odsgen_runtime::interfaces::LoopLikeOpInterface;
use odsgen_runtime::prelude::*;

use crate::transforms::Refused;

/// Replaces a loop by one that carries `inits` too, and has a further result for each. Handles to
/// the loop follow.
///
/// `next` gets their block arguments, builds before the terminator, and returns their values for
/// the next iteration. An `scf.forall` yields nothing, so there what it returns is ignored.
///
/// ```text
/// %a = scf.for ... iter_args(%x = %p) {       %a, %b = scf.for ... iter_args(%x = %p, %y = %q) {
///   yield f(%x)                          ==>    yield f(%x), next(%y)
/// }                                           }
/// ```
///
/// It works for any loop with one block whose inits are its last operands, and that has a result
/// and a last block argument for each.
pub fn add_carried_values(
    cx: &mut Rewriter,
    looping: impl Into<Op>,
    inits: &[Value],
    next: impl FnOnce(&mut Rewriter, &[Value]) -> Vec<Value>,
) -> Result<LoopLikeOpInterface, Refused> {
    let old = looping.into();
    let Some((body, end)) = old.cast(cx).and_then(|old| extensible_body(cx, old)) else {
        return Err(Refused::op(cx, old, "cannot be made to carry more values"));
    };
    let (types, count) = (cx.types_of(inits), old.results(cx).len());
    let new = cx.at(InsertPoint::Before(old), |cx| cx.extend_op(old, inits, &types));
    let add = |init: &Value| cx.add_argument(body, init.ty(cx), init.location(cx));
    let arguments: Vec<_> = inits.iter().map(add).collect();
    let passed = cx.at(InsertPoint::Before(end), |cx| next(cx, &arguments));
    if end.regions(cx).is_empty() {
        assert_eq!(passed.len(), inits.len(), "each carried value needs a next one");
        cx.set_operands(end, &[end.operands(cx), &passed].concat());
    }
    let kept = new.results(cx)[..count].to_vec();
    cx.redirect_handles(old, new);
    cx.replace_op_with(old, &kept);
    Ok(new.cast(cx).expect("it is of the same kind"))
}

/// The body and its terminator.
fn extensible_body(cx: &Context, looping: LoopLikeOpInterface) -> Option<(Block, Op)> {
    let (&[region], inits) = (looping.regions(cx), looping.inits(cx)) else { return None };
    let &[body] = region.blocks(cx) else { return None };
    let (end, arguments) = (body.last_op(cx)?, looping.iteration_arguments(cx));
    let writes_shared = end.has_interface::<crate::interfaces::InParallelOpInterface>(cx);
    let yields = end.regions(cx).is_empty() && end.operands(cx).len() == inits.len();
    let counters = looping.induction_variables(cx).len();
    let fits = looping.operands(cx).ends_with(inits)
        && body.arguments(cx).len() == counters + arguments.len()
        && [looping.results(cx).len(), arguments.len()] == [inits.len(); 2];
    // The results of an `affine.parallel` are reductions, which its attributes list.
    let reduces = looping.attr(cx, "reductions").is_some();
    (fits && !reduces && (writes_shared || yields)).then_some((body, end))
}
