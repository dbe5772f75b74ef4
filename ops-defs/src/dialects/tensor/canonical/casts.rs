//! Casts move towards the end of a program if they hide sizes, and towards its start if they claim
//! some. Either way, the op that they pass learns the sizes.
//!
//! ```text
//! %c = cast %x : 4 to ?                 %f = fill outs(%x) : 4
//! %f = fill outs(%c) : ?        ==>     %c = cast %f : 4 to ?
//! ```

use odsgen_runtime::DYNAMIC;
use odsgen_runtime::interfaces::{DestinationStyleOpInterface, LoopLikeOpInterface};
use odsgen_runtime::prelude::*;

use crate::dialects::shaped::simplify::{joined, producer, refines, replace, when};
use crate::dialects::shaped::{may_be_equal, may_have_one_shape, shape_of};
use crate::dialects::tensor::{BitcastOp, CastOp, InsertSliceOp};
use crate::interfaces::IndexingMapOpInterface;

/// Whether two ranked tensor types differ only in sizes that `vague` leaves open.
pub(crate) fn type_refines(cx: &Context, precise: Type, vague: Type) -> bool {
    let shapes = precise.shape(cx).zip(vague.shape(cx));
    precise.encoding(cx) == vague.encoding(cx) && shapes.is_some_and(|(a, b)| refines(a, b))
}

/// The source of the cast that defines `value`, if the cast only hides sizes.
pub(crate) fn uncast(cx: &Context, value: Value) -> Option<Value> {
    let source = producer::<CastOp>(cx, value)?.source(cx);
    type_refines(cx, source.ty(cx), value.ty(cx)).then_some(source)
}

/// The source of `op`, if the cast only claims sizes.
pub(crate) fn refined_source(cx: &Context, op: CastOp) -> Option<Value> {
    Some(op.source(cx)).filter(|source| type_refines(cx, op.dest(cx).ty(cx), source.ty(cx)))
}

/// Replaces the results of `op` by `values`, each cast to the type that it replaces.
pub(crate) fn replace_cast(cx: &mut Rewriter, op: impl Into<Op>, values: &[Value]) -> Option<()> {
    let op = op.into();
    let pairs = values.iter().zip(cx.types_of(op.results(cx)));
    let cast: Vec<_> = pairs.map(|(&new, ty)| CastOp::create_if_needed(cx, new, ty)).collect();
    cx.replace_op_with(op, &cast);
    Some(())
}

/// Replaces a destination-style op by a copy with these operands, and the result types that follow.
pub(crate) fn replace_operands(cx: &mut Rewriter, op: Op, operands: &[Value]) -> Option<()> {
    let copy = copy_with(cx, op, operands)?;
    let results = copy.results(cx).to_vec();
    replace_cast(cx, op, &results)
}

/// That copy, unless the op has results that are not those of its inits.
pub(crate) fn copy_with(cx: &mut Rewriter, op: Op, operands: &[Value]) -> Option<Op> {
    let inits = &operands[op.cast::<DestinationStyleOpInterface>(cx)?.init_range(cx)];
    let mut types = cx.types_of(inits);
    types.retain(|ty| ty.is_tensor(cx));
    when(types.len() == op.results(cx).len())?;
    Some(cx.clone_with(op, operands, &types))
}

/// For each loop of `op`, the size that some of `operands` gives it, unless two disagree. An op
/// with such operands would not verify, though it may stand where it never runs.
pub(crate) fn loop_sizes(cx: &Context, op: Op, shapes: &[&[i64]]) -> Option<Vec<i64>> {
    let maps = op.cast::<IndexingMapOpInterface>(cx)?.indexing_maps(cx);
    let mut sizes = vec![DYNAMIC; maps.first()?.dims as usize];
    for (map, shape) in maps.iter().zip(shapes) {
        for (result, &size) in map.results.iter().zip(*shape) {
            if let Some(counter) = result.as_dim().filter(|_| size != DYNAMIC) {
                when(may_be_equal(std::mem::replace(&mut sizes[counter as usize], size), size))?;
            }
        }
    }
    Some(sizes)
}

pub(super) fn into_destination_style(
    cx: &mut Rewriter,
    op: DestinationStyleOpInterface,
) -> Option<()> {
    let op = *op;
    when(op.operands(cx).iter().any(|&operand| uncast(cx, operand).is_some()))?;
    // These have types in their regions or attributes too, and patterns of their own.
    let has_tiles = op.attr(cx, "static_inner_tiles").is_some();
    when(!has_tiles && !op.is::<InsertSliceOp>(cx) && !op.is::<LoopLikeOpInterface>(cx))?;
    // A mask holds one op, and has no room for a cast.
    when(op.parent_op(cx).is_none_or(|parent| parent.name(cx) != "vector.mask"))?;

    let operands: Vec<_> = op.operands(cx).iter().map(|&at| uncast(cx, at).unwrap_or(at)).collect();
    if op.is::<IndexingMapOpInterface>(cx) {
        let shapes: Vec<_> = operands.iter().map(|&operand| shape_of(cx, operand)).collect();
        loop_sizes(cx, op, &shapes)?;
    } else {
        let probe = cx.detached(|cx| copy_with(cx, op, &operands))?;
        let verdict = probe.verify_own(cx);
        cx.erase_op(probe);
        verdict.ok()?;
    }
    replace_operands(cx, op, &operands)
}

pub(super) fn chained(cx: &mut Rewriter, op: CastOp) -> Option<()> {
    let origin = producer::<CastOp>(cx, op.source(cx))?.source(cx);
    let (first, last) = (origin.ty(cx), op.dest(cx).ty(cx));
    when(may_have_one_shape(cx, first, last))?;
    if let Some(claimed) = op.source(cx).ty(cx).shape(cx) {
        let known = [first, last].into_iter().filter_map(|end| end.shape(cx));
        let known = known.map(<[i64]>::to_vec).reduce(|first, last| joined(&first, &last))?;
        when(refines(&known, claimed))?;
    }
    let direct = CastOp::builder(last, origin).build(cx);
    replace(cx, op, direct.dest(cx))
}

pub(super) fn chained_bitcast(cx: &mut Rewriter, op: BitcastOp) -> Option<()> {
    let origin = producer::<BitcastOp>(cx, op.source(cx))?.source(cx);
    let ty = op.dest(cx).ty(cx);
    when(may_have_one_shape(cx, origin.ty(cx), ty))?;
    let direct = BitcastOp::builder(ty, origin).build(cx);
    replace(cx, op, direct.dest(cx))
}
