//! A `tensor.extract` in the body of a structured op.
//!
//! It is a gather, unless its indices are proved to name one element, or neighbouring ones. The
//! proof is the slope of each index: how much it grows from one lane to the next.
//!
//! ```text
//! t[%row, %start + j]   slopes 0, 1   ==>   transfer_read t[%row, %start]
//! t[%row, j + j]        slopes 0, 2   ==>   gather t[0, 0] [%row * width + j + j]
//! ```

use std::collections::HashMap;

use odsgen_runtime::prelude::*;
use odsgen_runtime::{AffineExpr, AffineMap};

use super::nest::Nest;
use super::space::spread;
use super::whole;
use crate::dialects::arith::{AddIOp, ConstantOp, MulIOp};
use crate::dialects::linalg::IndexOp;
use crate::dialects::shaped::{element_of, shape_of};
use crate::dialects::tensor::{DimOp, ExtractOp};
use crate::dialects::vector::{Dim, Transfer, build, dims, vector_type};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Access {
    OneElement,
    Neighbours,
    Scattered,
}

/// The slope of each value of the body that has one. At most one loop has several lanes.
fn slopes(cx: &Context, nest: &Nest) -> impl Fn(Value) -> Option<u64> {
    let body = nest.op.body(cx);
    let mut known: HashMap<_, _> = body.arguments(cx).iter().map(|&own| (own, None)).collect();
    // What is defined outside is the same in all lanes.
    let slope =
        |known: &HashMap<Value, Option<u64>>, value| known.get(&value).copied().unwrap_or(Some(0));
    for step in body.ops(cx) {
        let mut operands = step.operands(cx).iter().map(|&operand| slope(&known, operand));
        let own = if let Some(counter) = step.cast::<IndexOp>(cx) {
            let position = counter.dim(cx) as usize;
            let stays = nest.space.ranges[position] == 1 || nest.space.lanes[position] == Dim::UNIT;
            Some(u64::from(!stays))
        } else if step.is::<AddIOp>(cx) {
            operands.try_fold(0u64, |sum, term| sum.checked_add(term?))
        } else {
            operands.all(|operand| operand == Some(0)).then_some(0)
        };
        known.extend(step.results(cx).iter().map(|&result| (result, own)));
    }
    move |value| slope(&known, value)
}

fn access(cx: &Context, nest: &Nest, op: ExtractOp) -> Access {
    let lanes = &nest.space.lanes;
    let Some((&last, leading)) = op.indices(cx).split_last().filter(|_| !lanes.is_empty()) else {
        return Access::OneElement;
    };
    if lanes.iter().filter(|&&dim| dim != Dim::UNIT).count() != 1 {
        return Access::Scattered;
    }
    let slope = slopes(cx, nest);
    let stays = |(&index, &size): (&Value, &i64)| size == 1 || slope(index) == Some(0);
    if !leading.iter().zip(shape_of(cx, op.tensor(cx))).all(stays) {
        return Access::Scattered;
    }
    match slope(last) {
        Some(0) => Access::OneElement,
        Some(1) if lanes.last() != Some(&Dim::UNIT) => Access::Neighbours,
        _ => Access::Scattered,
    }
}

pub(super) fn vectorize(cx: &mut Rewriter, nest: &mut Nest, op: ExtractOp) -> Value {
    let (source, access) = (op.tensor(cx), access(cx, nest, op));
    let indices: Vec<_> = op.indices(cx).iter().map(|&index| nest.values.get(index)).collect();
    if access == Access::Scattered {
        return gather(cx, nest, source, &indices);
    }
    let starts: Vec<_> = indices.into_iter().map(|index| first_lane(cx, index)).collect();
    let (rank, loops) = (starts.len(), nest.space.all_loops());
    // The last loops run along the last dimensions, and all but one of them have a single lane.
    let moving = if access == Access::Neighbours { rank.min(loops.len()) } else { 0 };
    let repeated = std::iter::repeat_n(AffineExpr::from(0), loops.len() - moving);
    let along = (rank - moving..rank).map(|at| AffineExpr::Dim(at as u32));
    let map = AffineMap::new(rank as u32, 0, repeated.chain(along));
    let padding = whole::poison_for(cx, source);
    let mask = match access {
        Access::Neighbours => nest.space.mask(cx, &loops[loops.len() - moving..]),
        _ => Some(build::constant_mask(cx, &[Dim::UNIT], &[1])),
    };
    let ty = vector_type(cx, &nest.space.lanes, element_of(cx, source));
    let read = Transfer::with_map(source, &starts, map).all_in_bounds().read(cx, ty, padding);
    build::masked(cx, read, mask).results(cx)[0]
}

fn first_lane(cx: &mut Rewriter, index: Value) -> Value {
    if !index.ty(cx).is_vector(cx) {
        return index;
    }
    let lanes = dims(cx, index);
    let row = lanes.iter().copied().find(|&dim| dim != Dim::UNIT).unwrap_or(Dim::UNIT);
    let row = build::shape_cast(cx, index, &[row]);
    build::extract(cx, row, &[0][..])
}

fn gather(cx: &mut Rewriter, nest: &mut Nest, source: Value, indices: &[Value]) -> Value {
    let lanes = nest.space.lanes.clone();
    let all_on = build::splat(cx, vector_type(cx, &lanes, cx.int_type(1)), 1);
    let zeros = build::splat(cx, vector_type(cx, &lanes, element_of(cx, source)), 0);
    let origin = whole::origin(cx, source);
    let mut distances = spread(cx, indices[0], &lanes);
    for (dimension, &index) in (1..).zip(&indices[1..]) {
        let dimension = ConstantOp::create_index(cx, dimension);
        let size = DimOp::builder(source, dimension).build(cx).result(cx);
        let size = spread(cx, size, &lanes);
        let rows = MulIOp::builder(distances, size).build(cx).result(cx);
        let index = spread(cx, index, &lanes);
        distances = AddIOp::builder(index, rows).build(cx).result(cx);
    }
    nest.space.masked(cx, |cx| *build::gather(cx, source, &origin, distances, all_on, zeros))
}
