//! Ops that make a tensor, spelled as ops that write to an empty one.

use odsgen_runtime::prelude::*;
use odsgen_runtime::{AffineMap, Index};

use crate::dialects::arith::{AddIOp, ConstantOp};
use crate::dialects::bufferization::AllocTensorOp;
use crate::dialects::linalg::{CopyOp, FillOp, GenericOp, IndexOp, IteratorType};
use crate::dialects::shaped::{element_of, shape_of};
use crate::dialects::shapes;
use crate::dialects::tensor::{
    EmptyOp, FromElementsOp, GenerateOp, InsertOp, InsertSliceOp, PadOp,
};
use crate::interfaces::{Refused, ReifyRankedShapedTypeOpInterface, Tile};

/// Replaces a `tensor.from_elements`, `generate` or `pad`, and gives the last op that writes.
///
/// ```text
/// pad %a low[1] high[2] { %x }     ==>     insert_slice %a into (fill %x into empty)[1][dim %a]
/// ```
pub fn to_destination_style(cx: &mut Rewriter, op: Op) -> Result<Op, Refused> {
    let build = |cx: &mut Rewriter| {
        if let Some(listed) = op.cast(cx) {
            Ok(insert_each(cx, listed))
        } else if let Some(generate) = op.cast::<GenerateOp>(cx) {
            let empty = EmptyOp::builder(generate.result(cx).ty(cx));
            let empty = empty.dynamic_sizes(generate.dynamic_extents(cx)).build(cx).result(cx);
            Ok(compute_each(cx, generate.body(cx), empty))
        } else if let Some(pad) = op.cast(cx) {
            fill_and_insert(cx, pad)
        } else {
            Err(Refused::op(cx, op, "is no from_elements, generate or pad"))
        }
    };
    let last = cx.at(InsertPoint::Before(op), |cx| cx.tentatively(build))?;
    cx.replace_op(op, last);
    Ok(last)
}

fn insert_each(cx: &mut Rewriter, op: FromElementsOp) -> Op {
    let result = op.result(cx);
    let shape = shape_of(cx, result).to_vec();
    let mut last = *EmptyOp::builder(result.ty(cx)).build(cx);
    let longest = shape.iter().copied().max().unwrap_or(0);
    let numbers: Vec<_> = (0..longest).map(|number| ConstantOp::create_index(cx, number)).collect();
    for (mut position, element) in (0..).zip(op.elements(cx).to_vec()) {
        let mut indices = Vec::new();
        for size in shape.iter().rev() {
            indices.insert(0, numbers[(position % size) as usize]);
            position /= size;
        }
        last = *InsertOp::builder(element, last.results(cx)[0]).indices(&indices).build(cx);
    }
    last
}

/// A `linalg.generic` that writes what `body` yields for each position of `init`.
fn compute_each(cx: &mut Rewriter, body: Region, init: Value) -> Op {
    let rank = shape_of(cx, init).len();
    let (maps, kinds) = ([AffineMap::identity(rank as u32)], vec![IteratorType::Parallel; rank]);
    let block = body.blocks(cx)[0];
    *GenericOp::create(cx, &[], &[init], &maps, &kinds, |cx, _| {
        let mut mapping = Mapping::new();
        for (position, argument) in (0..).zip(block.arguments(cx).to_vec()) {
            mapping.insert(argument, IndexOp::builder(position).build(cx).result(cx));
        }
        for op in block.ops_without_terminator(cx).collect::<Vec<_>>() {
            cx.clone_op(op, &mut mapping);
        }
        let yielded = block.last_op(cx).into_iter().flat_map(|end| end.operands(cx));
        yielded.map(|&value| mapping.get(value)).collect()
    })
}

/// Refuses negative padding, with which the source does not fit into the result.
pub(crate) fn ensure_only_adds(cx: &Context, op: PadOp) -> Result<(), Refused> {
    // A static result that is too small for the rest implies it too.
    let (shape, low) = (shape_of(cx, op.source(cx)), op.mixed_low(cx));
    let is_too_small = |(at, &extent): (usize, &i64)| {
        let least = low[at].constant(cx).unwrap_or(0).saturating_add(shape[at].max(0));
        extent != odsgen_runtime::DYNAMIC && least > extent
    };
    match op.cuts(cx) || shape_of(cx, op.result(cx)).iter().enumerate().any(is_too_small) {
        true => Err(Refused::op(cx, op, "has negative padding")),
        false => Ok(()),
    }
}

fn fill_and_insert(cx: &mut Rewriter, op: PadOp) -> Result<Op, Refused> {
    ensure_only_adds(cx, op)?;
    let (source, result, low) = (op.source(cx), op.result(cx), op.mixed_low(cx));
    let whole = op.cast::<ReifyRankedShapedTypeOpInterface>(cx).expect("a pad has it");
    let mut sizes = whole.result_shape(cx, 0);
    for (size, own) in sizes.iter_mut().zip(shape_of(cx, result).to_vec()) {
        if own == odsgen_runtime::DYNAMIC {
            *size = ConstantOp::materialize(cx, *size).into();
        }
    }
    let adds_nothing = low.iter().chain(&op.mixed_high(cx)).all(|amount| amount.is(cx, 0));
    // The point of such a pad is a tensor of its own, and an insertion of all would fold away.
    if op.nofold(cx) && adds_nothing {
        let fresh = AllocTensorOp::builder(result.ty(cx)).dynamic_sizes(&Index::split(&sizes).1);
        let fresh = fresh.build(cx).result(cx);
        return Ok(*CopyOp::builder().inputs(&[source]).outputs(&[fresh]).complete(cx)?);
    }
    let empty = EmptyOp::create(cx, sizes, element_of(cx, result)).result(cx);
    let filled = fill_with_padding(cx, op, empty)?;
    let part = Tile { offsets: low, sizes: shapes::sizes(cx, source) };
    Ok(*InsertSliceOp::create(cx, source, filled.results(cx)[0], &part))
}

/// The value that `op` pads with, usable at the insertion point, if it is the same everywhere.
pub(crate) fn padding_of(cx: &mut Rewriter, op: PadOp) -> Option<Value> {
    let padding = op.constant_padding(cx)?;
    Some(match padding.defining_op(cx).filter(|&inner| op.contains(cx, inner)) {
        Some(inner) => cx.clone_op(inner, &mut Mapping::new()).results(cx)[0],
        None => padding,
    })
}

/// Writes what `op` pads with to each element of a tensor or a buffer.
pub(crate) fn fill_with_padding(cx: &mut Rewriter, op: PadOp, init: Value) -> Result<Op, Refused> {
    Ok(match padding_of(cx, op) {
        Some(element) => *FillOp::builder().inputs(&[element]).outputs(&[init]).complete(cx)?,
        None => compute_each(cx, op.region(cx), init),
    })
}

/// Adds the pattern that spells a `tensor.pad` as a fill or a `tensor.generate`, and an insertion.
pub fn populate_decompose_pad(patterns: &mut Patterns) {
    patterns.add_named("DecomposePadOpPattern", |cx, op: PadOp| {
        let Ok(inserted) = cx.tentatively(|cx| decompose_pad(cx, op)) else { return false };
        cx.replace_op(op, inserted);
        true
    });
}

fn decompose_pad(cx: &mut Rewriter, op: PadOp) -> Result<InsertSliceOp, Refused> {
    ensure_only_adds(cx, op)?;
    let (source, result) = (op.source(cx), op.result(cx));
    let (low, high) = (op.mixed_low(cx), op.mixed_high(cx));
    let mut sizes = Vec::new();
    for axis in 0..low.len() {
        if shape_of(cx, result)[axis] == odsgen_runtime::DYNAMIC {
            let size = shapes::size(cx, source, axis);
            let terms = ConstantOp::materialize_all(cx, [size, low[axis], high[axis]]);
            sizes.extend(terms.into_iter().reduce(|sum, term| {
                let sum = AddIOp::builder(sum, term).build(cx);
                cx.folded(sum)[0]
            }));
        }
    }
    let filled = if op.constant_padding(cx).is_some() {
        let empty = EmptyOp::builder(result.ty(cx)).dynamic_sizes(&sizes).build(cx).result(cx);
        fill_with_padding(cx, op, empty)?
    } else {
        let generate = GenerateOp::builder(result.ty(cx)).dynamic_extents(&sizes).build(cx);
        cx.clone_region(op.region(cx), generate.body(cx), &mut Mapping::new());
        *generate
    };
    let part = Tile { offsets: low, sizes: shapes::sizes(cx, source) };
    let filled = filled.results(cx)[0];
    Ok(InsertSliceOp::create(cx, source, filled, &part))
}
