//! Transforms that change how the operands of structured ops are laid out, or how an op is spelled.

mod columns;
mod destinations;
mod flatten;
mod lower;
mod one_tile;
mod pack;
mod pad;
mod reductions;
mod softmax;
mod specialize;
pub(super) mod surplus;
mod windows;

pub use columns::{Img2Col, conv_to_img2col};
#[cfg(feature = "vectorize")]
pub(crate) use destinations::padding_of;
pub(crate) use destinations::{ensure_only_adds, fill_with_padding};
pub use destinations::{populate_decompose_pad, to_destination_style};
pub use flatten::{flatten, is_elementwise};
pub use lower::{LoweredPack, LoweredUnpack, lower_pack, lower_unpack};
pub use one_tile::populate_decompose_pack_unpack;
pub use pack::{Packed, TransposedPack, pack, transpose_pack};
pub(crate) use pad::can_pad;
pub use pad::{CopyBack, PadOptions, Padded, pad, pad_high, pad_loops};
pub use reductions::{ReductionSplit, SplitOptions, split_reduction};
pub use softmax::decompose_softmax;
pub use specialize::specialize;
pub use windows::drop_unit_window;

use odsgen_runtime::prelude::*;
use odsgen_runtime::{AffineExpr, AffineMap, Index};

use crate::dialects::affine;
use crate::dialects::arith::ConstantOp;
use crate::dialects::linalg::{GenericOp, IndexOp, IteratorType, LinalgOp};
use crate::interfaces::Refused;

/// The zero of a type of numbers.
pub(super) fn zero_of(cx: &Context, ty: Type) -> Option<Attr> {
    if ty.is_float(cx) {
        return Some(cx.float_attr(ty, 0.0));
    }
    (ty.is_integer(cx) || ty.is_index(cx)).then(|| cx.int_attr(ty, 0))
}

pub(super) fn constant(cx: &mut Rewriter, value: Attr) -> Value {
    ConstantOp::builder(value).build(cx).result(cx)
}

fn ensure_on_tensors(cx: &Context, op: LinalgOp) -> Result<(), Refused> {
    match op.has_pure_tensor_semantics(cx) {
        true => Ok(()),
        false => Err(Refused::op(cx, op, "expected operation to have tensor semantics")),
    }
}

fn ensure_has_elements(cx: &Context, op: LinalgOp) -> Result<(), Refused> {
    let is_empty = |own: &Value| own.ty(cx).shape(cx).is_some_and(|shape| shape.contains(&0));
    match op.operands(cx).iter().any(is_empty) {
        true => Err(Refused::op(cx, op, "has an operand without elements")),
        false => Ok(()),
    }
}

/// The entry at `order[i]` comes to `i`.
fn permuted<T: Clone>(list: &[T], order: &[usize]) -> Vec<T> {
    order.iter().map(|&from| list[from].clone()).collect()
}

fn inverse(order: &[usize]) -> Vec<usize> {
    let mut places = vec![0; order.len()];
    (0..).zip(order).for_each(|(place, &from)| places[from] = place);
    places
}

fn signed(list: &[usize]) -> Vec<i64> {
    list.iter().map(|&entry| entry as i64).collect()
}

/// Creates a `linalg.generic` with a copy of the body of `op`, on as many operands.
fn generic_like(
    cx: &mut Rewriter,
    op: LinalgOp,
    operands: &[Value],
    maps: &[AffineMap],
    kinds: &[IteratorType],
) -> GenericOp {
    let (inputs, inits) = operands.split_at(operands.len() - op.inits(cx).len());
    let new = GenericOp::create_without_body(cx, inputs, inits, maps, kinds);
    cx.clone_region(op.regions(cx)[0], new.region(cx), &mut Mapping::new());
    new
}

/// Makes the body of `op`, which was written for other loops, see their counters again. `counters`
/// spells each in the new loops, and in `symbols`.
fn rename_counters(cx: &mut Rewriter, op: Op, counters: &[AffineExpr], symbols: &[Index]) {
    let loops = op.cast::<LinalgOp>(cx).map_or(0, |nest| nest.loop_count(cx)) as u32;
    let queries: Vec<IndexOp> = op.regions(cx)[0].ops(cx).filter_map(|op| op.cast(cx)).collect();
    for query in queries {
        let counter = &counters[query.dim(cx) as usize];
        let value = cx.at(InsertPoint::Before(*query), |cx| {
            let ask = |position: u32| match counter.uses_dim(position) {
                true => IndexOp::builder(position.into()).build(cx).result(cx).into(),
                false => Index::Static(0),
            };
            let dims: Vec<Index> = (0..loops).map(ask).collect();
            let counter = affine::apply(cx, counter.clone(), dims, symbols.to_vec());
            ConstantOp::materialize(cx, counter)
        });
        cx.replace_op_with(query, &[value]);
    }
}
