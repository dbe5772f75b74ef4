//! Removes the loops of a `linalg.generic` that run once, and the dimensions of size one that they
//! index. The operands lose those by a reshape or by a slice, and the results get them back.
//!
//! ```text
//! generic ins(%a : 1x8) outs(%b : 1x8)
//!   ==>   expand (generic ins(collapse %a : 8) outs(collapse %b : 8)) : 1x8
//! ```

use odsgen_runtime::AffineExpr::Dim;
use odsgen_runtime::prelude::*;
use odsgen_runtime::{AffineExpr, AffineMap, Index};

use super::inputs::give_all_sizes;
use crate::dialects::arith::ConstantOp;
use crate::dialects::linalg::{GenericOp, IndexOp, LinalgOp};
use crate::dialects::shaped::regroup::{Groups, Reshapes};
use crate::dialects::shaped::simplify::{kept, replace, when};
use crate::dialects::shaped::{element_of, has_identity_layout, shape_of};
use crate::dialects::tensor::{
    CastOp, CollapseShapeOp, EmptyOp, ExpandShapeOp, ExtractSliceOp, InsertSliceOp, PadOp,
};
use crate::dialects::{memref, shapes};
use crate::interfaces::Tile;

/// How a value loses its dimensions of size one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RankReduction {
    /// By `collapse_shape`, which `expand_shape` undoes.
    Reshapes,
    /// By `tensor.extract_slice` or `memref.subview`. `tensor.insert_slice` undoes the first.
    Slices,
}

/// Adds the patterns that remove dimensions of size one from `linalg.generic` and `tensor.pad`.
pub fn populate_fold_unit_dims(patterns: &mut Patterns, by: RankReduction) {
    patterns.add_named("DropUnitDims", move |cx, op| drop_unit_dims(cx, op, by).is_some());
    patterns.add_named("DropPadUnitDims", move |cx, op| reduce_pad(cx, op, by).is_some());
}

/// Groups each dropped dimension with the kept one before it, or else with the first.
fn groups_of(dropped: &[bool]) -> Groups {
    let mut starts: Vec<_> =
        (0..dropped.len() as i64).filter(|&at| !dropped[at as usize]).collect();
    starts.iter_mut().take(1).for_each(|first| *first = 0);
    starts.push(dropped.len() as i64);
    starts.windows(2).map(|ends| (ends[0]..ends[1]).collect()).collect()
}

/// `sizes`, with a one for each dropped dimension.
fn with_units(sizes: Vec<Index>, dropped: &[bool]) -> Vec<Index> {
    let mut sizes = sizes.into_iter();
    let size = |&is_dropped: &bool| if is_dropped { Some(1.into()) } else { sizes.next() };
    dropped.iter().filter_map(size).collect()
}

/// As [`shapes::sizes`], but static only where the type is.
fn typed_sizes(cx: &mut Rewriter, value: Value) -> Vec<Index> {
    let (shape, sizes) = (shape_of(cx, value).to_vec(), shapes::sizes(cx, value));
    let typed = |(size, typed)| match size {
        Index::Static(number) if number != typed => ConstantOp::create_index(cx, number).into(),
        _ => size,
    };
    sizes.into_iter().zip(shape).map(typed).collect()
}

fn reduce(cx: &mut Rewriter, value: Value, dropped: &[bool], by: RankReduction) -> Value {
    if !dropped.contains(&true) {
        return value;
    }
    let (ty, shape) = (value.ty(cx), kept(shape_of(cx, value), dropped));
    if by == RankReduction::Reshapes && ty.is_tensor(cx) {
        return CollapseShapeOp::create(cx, value, &groups_of(dropped)).result(cx);
    }
    if by == RankReduction::Reshapes {
        let ty = cx.memref_type_with(&shape, element_of(cx, value), None, ty.memory_space(cx));
        return memref::MemRefDialect::collapse(cx, ty, value, &groups_of(dropped));
    }
    let all = Tile::whole(typed_sizes(cx, value));
    if ty.is_tensor(cx) {
        return ExtractSliceOp::create_as(cx, &shape, value, &all).result(cx);
    }
    let strides = vec![Index::Static(1); all.rank()];
    let lists = [&all.offsets[..], &all.sizes, &strides];
    memref::SubViewOp::create_reduced(cx, value, lists, dropped).result(cx)
}

fn expand(cx: &mut Rewriter, tensor: Value, dropped: &[bool]) -> Value {
    let sizes = with_units(typed_sizes(cx, tensor), dropped);
    ExpandShapeOp::create(cx, tensor, &groups_of(dropped), sizes).result(cx)
}

fn insert_all(cx: &mut Rewriter, tensor: Value, dest: Value) -> Value {
    let all = Tile::whole(typed_sizes(cx, dest));
    InsertSliceOp::create(cx, tensor, dest, &all).result(cx)
}

/// Replaces `op` by a loop nest without the loops that run once, and returns that. `None`, with
/// nothing changed, if there is nothing to remove, or if no operand would give the size of a loop.
pub fn drop_unit_dims(cx: &mut Rewriter, op: GenericOp, by: RankReduction) -> Option<GenericOp> {
    let nest = op.cast::<LinalgOp>(cx)?;
    let runs_once: Vec<_> = nest.static_loop_ranges(cx).iter().map(|&range| range == 1).collect();
    let count = runs_once.iter().filter(|&&once| !once).count() as u32;
    let mut left = (0..count).map(Dim);
    let renamed = |&once: &bool| if once { Some(0.into()) } else { left.next() };
    let counters: Vec<AffineExpr> = runs_once.iter().filter_map(renamed).collect();

    let (operands, old_maps) = (op.operands(cx).to_vec(), nest.indexing_maps(cx));
    let (mut maps, mut dropped) = (Vec::new(), Vec::new());
    for (map, &operand) in old_maps.iter().zip(&operands) {
        let results: Vec<_> = map.results.iter().map(|at| at.replace(&counters, &[])).collect();
        let is_plain =
            has_identity_layout(cx, operand.ty(cx)) && operand.ty(cx).encoding(cx).is_none();
        let is_unit = |(at, &size): (&AffineExpr, &i64)| is_plain && size == 1 && *at == 0.into();
        let own: Vec<_> = results.iter().zip(shape_of(cx, operand)).map(is_unit).collect();
        maps.push(AffineMap::new(count, 0, kept(&results, &own)));
        dropped.push(own);
    }
    when(maps != old_maps && give_all_sizes(&maps))?;

    cx.at(InsertPoint::Before(*op), |cx| {
        let pairs = operands.iter().zip(&dropped);
        let reduced: Vec<_> = pairs.map(|(&operand, own)| reduce(cx, operand, own, by)).collect();
        let (inputs, inits) = reduced.split_at(nest.inputs(cx).len());
        let iterators = kept(&nest.iterator_types(cx), &runs_once);
        let new = GenericOp::create_without_body(cx, inputs, inits, &maps, &iterators);
        cx.move_blocks(op.region(cx), new.region(cx));
        renumber_counters(cx, new, &counters);

        let mut results = new.results(cx).to_vec();
        for (result, at) in results.iter_mut().zip(inputs.len()..) {
            if dropped[at].contains(&true) {
                *result = match by {
                    RankReduction::Slices => insert_all(cx, *result, operands[at]),
                    _ => expand(cx, *result, &dropped[at]),
                };
            }
        }
        cx.replace_op_with(op, &results);
        Some(new)
    })
}

fn renumber_counters(cx: &mut Rewriter, op: GenericOp, counters: &[AffineExpr]) {
    let queries: Vec<IndexOp> = op.region(cx).ops(cx).filter_map(|inner| inner.cast(cx)).collect();
    for query in queries {
        match counters[query.dim(cx) as usize] {
            Dim(position) => query.set_dim(cx, position.into()),
            _ => {
                let zero = cx.at(InsertPoint::Before(*query), |cx| ConstantOp::create_index(cx, 0));
                cx.replace_op_with(query, &[zero]);
            }
        }
    }
}

fn reduce_pad(cx: &mut Rewriter, op: PadOp, by: RankReduction) -> Option<()> {
    let (source, element) = (op.source(cx), op.constant_padding(cx)?);
    let (low, high, shape) = (op.mixed_low(cx), op.mixed_high(cx), shape_of(cx, source));
    let is_unit = |at: usize| shape[at] == 1 && low[at].is(cx, 0) && high[at].is(cx, 0);
    let dropped: Vec<_> = (0..shape.len()).map(is_unit).collect();
    when(dropped.contains(&true) && source.ty(cx).encoding(cx).is_none())?;

    if let Some(constant) = element.defining_op(cx).filter(|&inner| op.contains(cx, inner)) {
        cx.move_op(constant, InsertPoint::Before(*op));
    }
    let source = reduce(cx, source, &dropped, by);
    let new = PadOp::create(cx, source, kept(&low, &dropped), kept(&high, &dropped), element);
    new.set_nofold(cx, op.nofold(cx));
    let (padded, ty) = (new.result(cx), op.result(cx).ty(cx));
    let shape = kept(shape_of(cx, op.result(cx)), &dropped);
    cx.set_type(padded, cx.tensor_type(&shape, element.ty(cx)));
    let whole = if by == RankReduction::Slices {
        let sizes = with_units(typed_sizes(cx, padded), &dropped);
        let empty = EmptyOp::create(cx, sizes, element.ty(cx)).result(cx);
        insert_all(cx, padded, empty)
    } else {
        expand(cx, padded, &dropped)
    };
    let whole = CastOp::create_if_needed(cx, whole, ty);
    replace(cx, op, whole)
}
