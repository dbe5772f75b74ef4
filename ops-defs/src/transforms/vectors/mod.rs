//! Patterns that simplify vector ops, and lower them to simpler ones.
//!
//! Each `populate` function adds one set. A pattern that would have to write out more than some
//! thousand copies of an op leaves it alone.

mod contractions;
mod leading_ones;
mod loads;
mod loops;
mod masks;
mod permutations;
mod print;
mod products;
mod reductions;
mod shapes;
mod sink;
mod slices;
mod transposes;

pub use contractions::{populate_fold_arith_extension, populate_reduction_to_contract};
pub use leading_ones::populate_cast_away_leading_ones;
pub use loads::{populate_masked_transfer_lowering, populate_transfer_lowering};
pub use loops::{LoopOptions, populate_transfer_to_scf};
pub use masks::{populate_mask_lowering, populate_step_lowering};
use odsgen_runtime::AffineMap;
use odsgen_runtime::prelude::*;
pub use permutations::populate_transfer_permutation_lowering;
pub use products::{
    ContractionStrategy, populate_contraction_lowering, populate_outer_product_lowering,
};
pub use reductions::{ReductionStrategy, populate_multi_reduction_lowering};
pub use shapes::{populate_broadcast_lowering, populate_shape_cast_lowering};
pub use sink::populate_sink_ops;
pub use slices::populate_fold_slices_into_transfers;
pub(super) use slices::populate_fold_views_into_accesses;
pub use transposes::{TransposeStrategy, populate_transpose_lowering};

use crate::dialects::shaped::simplify::{add_patterns, producer, replace, when};
use crate::dialects::shaped::{element_of, shape_of};
use crate::dialects::vector::canonical::{is_computable, unmask};
use crate::dialects::vector::*;

/// No op is unrolled into more copies than this.
const MOST_COPIES: i64 = 1 << 14;

/// No vector of a higher rank is taken apart one dimension at a time.
const MOST_DIMS: usize = 64;

/// How many places these dimensions have, if an op can be written out for each.
fn unrolled(dims: &[Dim]) -> Option<i64> {
    when(dims.len() <= MOST_DIMS && dims.iter().all(|dim| !dim.scalable))?;
    count(dims).filter(|&copies| copies <= MOST_COPIES)
}

/// The size of the first dimension, if all but the last can be unrolled.
fn unrolled_rows(dims: &[Dim]) -> Option<i64> {
    let outer = &dims[..dims.len().checked_sub(1)?.max(1)];
    when(outer.len() <= MOST_DIMS && count(outer)? <= MOST_COPIES)?;
    unrolled(&outer[..1])
}

/// Inserts `row(i)` at each position `i` below `count`, starting from `whole`.
fn fill_rows(
    cx: &mut Rewriter,
    whole: Value,
    count: i64,
    row: &mut dyn FnMut(&mut Rewriter, i64) -> Value,
) -> Value {
    (0..count).fold(whole, |whole, at| {
        let part = row(cx, at);
        build::insert(cx, part, whole, [at])
    })
}

/// The row `at` of a vector that may be missing, such as a mask.
fn row_of(cx: &mut Rewriter, vector: Option<Value>, at: i64) -> Option<Value> {
    vector.map(|vector| build::extract(cx, vector, [at]))
}

/// The result of `op`, once it is under `mask`.
fn under(cx: &mut Rewriter, op: Op, mask: Option<Value>) -> Value {
    build::masked(cx, op, mask).results(cx)[0]
}

/// The map of `count` loops that picks these.
fn picking(count: usize, loops: &[i64]) -> AffineMap {
    AffineMap::of_dims(count as u32, loops.iter().map(|&at| at as u32))
}

/// Creates a contraction of `count` loops, from the loops that run along each operand.
fn contract(
    cx: &mut Rewriter,
    kind: CombiningKind,
    operands: [Value; 3],
    (count, loops): (usize, &[Vec<i64>; 3]),
) -> Op {
    *build::contract(cx, kind, operands, &loops.each_ref().map(|own| picking(count, own)))
}

/// The same loops once `dropped` is gone, and those after it have moved up.
fn without_loop(loops: &[Vec<i64>; 3], dropped: i64) -> [Vec<i64>; 3] {
    loops.each_ref().map(|own| {
        own.iter().filter(|&&at| at != dropped).map(|&at| at - i64::from(at > dropped)).collect()
    })
}

fn position_of(list: &[i64], wanted: i64) -> Option<usize> {
    list.iter().position(|&own| own == wanted)
}

/// A transfer that no `vector.mask` is around, and whose vector has the elements of its base.
fn plain_transfer(cx: &Context, op: Op) -> Option<(Transfer, Value)> {
    let op = op.cast::<VectorTransferOpInterface>(cx)?;
    let (access, vector) = (op.transfer(cx), op.transferred(cx));
    when(mask_around(cx, *op).is_none() && element_of(cx, access.base) == element_of(cx, vector))?;
    Some((access, vector))
}

/// Ends a pattern by replacing `op` with a write of `vector`.
fn by_write(cx: &mut Rewriter, op: Op, access: &Transfer, vector: Value) -> Option<()> {
    let write = access.write(cx, vector);
    cx.replace_op(op, write);
    Some(())
}

/// Whether `op` works on each element alone, and can do so on a scalar or another shape too.
fn is_mappable(cx: &Context, op: Op) -> bool {
    let traits = [Trait::Elementwise, Trait::Scalarizable, Trait::Vectorizable];
    traits.into_iter().all(|wanted| op.has_trait(cx, wanted))
        && matches!(op.results(cx), [result] if result.ty(cx).is_vector(cx))
        && op.regions(cx).is_empty()
}

/// A copy of an elementwise op for operands that have the shape of `sample`.
fn remapped(cx: &mut Rewriter, op: Op, operands: &[Value], sample: Value) -> Value {
    let ty = sample.ty(cx).with_element_type(cx, element_of(cx, op.results(cx)[0]));
    cx.clone_with(op, operands, &[ty]).results(cx)[0]
}
