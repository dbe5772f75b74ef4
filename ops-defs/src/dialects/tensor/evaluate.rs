//! What the ops compute.

use odsgen_runtime::Value;
use odsgen_runtime::evaluate::{
    Array, Datum, Evaluated, Evaluator, Fault, Planner, Slot, Step, for_each_index,
};

use super::*;
use crate::dialects::arith::evaluate::reinterpret;
use crate::dialects::evaluation::{MixedSlots, compute, evaluations};
use crate::dialects::shaped::evaluate::{
    SliceSlots, check_expansion, check_shape, collapsed_shape, dimension, kept_dimensions, rank,
    sizes_in,
};
use crate::dialects::shaped::slice::Slice;

evaluations! {
    EmptyOp => empty;
    SplatOp => splat;
    FromElementsOp => from_elements;
    GenerateOp => generate;
    PadOp => pad;
    ConcatOp => concatenate;
    BitcastOp => |_, plan| reinterpret(plan);
    CastOp => cast;
    DimOp => |_, plan| dimension(plan);
    RankOp => |_, plan| rank(plan);
    ReshapeOp => reshape;
    ExpandShapeOp => expand;
    CollapseShapeOp => collapse;
    ExtractOp => extract;
    InsertOp => insert;
    ExtractSliceOp => extract_slice;
    InsertSliceOp => insert_slice;
    ParallelInsertSliceOp => insert_slice_in_place;
    GatherOp => gather;
    ScatterOp => scatter;
}

/// The step of an op that makes a tensor, whose shape is checked against the result's type.
fn tensor(
    plan: &mut Planner,
    make: impl Fn(&mut Evaluator) -> Evaluated<Array> + 'static,
) -> Evaluated<Step> {
    let (cx, op) = (plan.context(), plan.op());
    let ty = op.results(cx)[0].ty(cx);
    Ok(plan.value(move |run| {
        let array = make(run)?;
        check_shape(run.context(), op, array.shape(), ty)?;
        Ok(array.into())
    }))
}

fn empty(op: EmptyOp, plan: &mut Planner) -> Evaluated<Step> {
    let cx = plan.context();
    let (sizes, ty) = (plan.operands(), op.result(cx).ty(cx));
    tensor(plan, move |run| run.new_array(&run.shape_with(ty, &sizes)?, Datum::undefined(*op)))
}

fn splat(op: SplatOp, plan: &mut Planner) -> Evaluated<Step> {
    let cx = plan.context();
    let (operands, ty) = (plan.operands(), op.aggregate(cx).ty(cx));
    tensor(plan, move |run| {
        run.new_array(&run.shape_with(ty, &operands[1..])?, run.get(operands[0]).clone())
    })
}

fn from_elements(op: FromElementsOp, plan: &mut Planner) -> Evaluated<Step> {
    let cx = plan.context();
    let (elements, ty) = (plan.operands(), op.result(cx).ty(cx));
    tensor(plan, move |run| {
        let mut array = run.new_array(&run.shape_with(ty, &[])?, Datum::default())?;
        for (place, &element) in array.elements_mut().iter_mut().zip(&elements) {
            *place = run.take(element);
        }
        Ok(array)
    })
}

fn as_data(indices: &[i64]) -> impl Iterator<Item = Datum> {
    indices.iter().map(|&index| Datum::index(index))
}

fn generate(op: GenerateOp, plan: &mut Planner) -> Evaluated<Step> {
    let cx = plan.context();
    let (sizes, ty, body) = (plan.operands(), op.result(cx).ty(cx), plan.region(op.body(cx)));
    tensor(plan, move |run| {
        let shape = run.shape_with(ty, &sizes)?;
        run.build_array(&shape, |run, indices| compute(run, &body, as_data(indices)))
    })
}

fn pad(op: PadOp, plan: &mut Planner) -> Evaluated<Step> {
    let cx = plan.context();
    let low = MixedSlots::new(plan, op.static_low(cx), op.low(cx));
    let high = MixedSlots::new(plan, op.static_high(cx), op.high(cx));
    let (source, body) = (plan.slot(op.source(cx)), plan.region(op.region(cx)));
    tensor(plan, move |run| {
        let (low, high) = (low.get(run, "a size")?, high.get(run, "a size")?);
        let source = run.get(source).clone();
        let source = source.array()?;
        let mut shape = source.shape().to_vec();
        for ((size, &low), &high) in shape.iter_mut().zip(&low).zip(&high) {
            *size = size.saturating_add(low).saturating_add(high);
        }
        let mut inner = vec![0; shape.len()];
        run.build_array(&shape, |run, indices| {
            for ((inner, index), &low) in inner.iter_mut().zip(indices).zip(&low) {
                *inner = index.saturating_sub(low);
            }
            match source.find(&inner) {
                Some(position) => Ok(source.elements()[position].clone()),
                None => compute(run, &body, as_data(indices)),
            }
        })
    })
}

fn concatenate(op: ConcatOp, plan: &mut Planner) -> Evaluated<Step> {
    let (parts, axis) = (plan.operands(), op.dim(plan.context()) as usize);
    tensor(plan, move |run| {
        let mut shape = run.get(parts[0]).shape()?.to_vec();
        let mut length: i64 = 0;
        for &part in &parts {
            let own = run.get(part).shape()?;
            if (0..shape.len()).any(|other| other != axis && own[other] != shape[other]) {
                return Err(Fault::undefined(format_args!(
                    "joins the shapes {shape:?} and {own:?}"
                )));
            }
            length = length.saturating_add(own[axis]);
        }
        shape[axis] = length;
        let mut whole = run.new_array(&shape, Datum::default())?;
        let (mut offsets, strides) = (vec![0; shape.len()], vec![1; shape.len()]);
        for &part in &parts {
            let part = run.get(part).array()?;
            write_slice(&mut whole, [&offsets, part.shape(), &strides], part)?;
            offsets[axis] += part.shape()[axis];
        }
        Ok(whole)
    })
}

fn cast(op: CastOp, plan: &mut Planner) -> Evaluated<Step> {
    let cx = plan.context();
    let (source, ty) = (plan.operand(op.source(cx)), op.dest(cx).ty(cx));
    Ok(plan.value(move |run| {
        check_shape(run.context(), *op, run.get(source).shape()?, ty)?;
        Ok(run.take(source))
    }))
}

fn reshape(_: ReshapeOp, plan: &mut Planner) -> Evaluated<Step> {
    let operands = plan.operands();
    tensor(plan, move |run| {
        let shape = sizes_in(run.get(operands[1]).array()?)?;
        run.take_array(operands[0])?.reshaped(&shape)
    })
}

fn expand(op: ExpandShapeOp, plan: &mut Planner) -> Evaluated<Step> {
    let cx = plan.context();
    let shape = MixedSlots::new(plan, op.static_output_shape(cx), op.output_shape(cx));
    let (source, groups) = (plan.operand(op.src(cx)), op.reassociation(cx));
    tensor(plan, move |run| {
        let (shape, source) = (shape.get(run, "a size")?, run.take_array(source)?);
        check_expansion(source.shape(), &shape, &groups)?;
        source.reshaped(&shape)
    })
}

fn collapse(op: CollapseShapeOp, plan: &mut Planner) -> Evaluated<Step> {
    let cx = plan.context();
    let (source, groups) = (plan.operand(op.src(cx)), op.reassociation(cx));
    tensor(plan, move |run| {
        let source = run.take_array(source)?;
        let shape = collapsed_shape(source.shape(), &groups);
        source.reshaped(&shape)
    })
}

fn extract(_: ExtractOp, plan: &mut Planner) -> Evaluated<Step> {
    let operands = plan.operands();
    Ok(plan.value(move |run| {
        run.get(operands[0]).array()?.get(&run.indices(&operands[1..])?).cloned()
    }))
}

fn insert(_: InsertOp, plan: &mut Planner) -> Evaluated<Step> {
    let operands = plan.operands();
    tensor(plan, move |run| {
        let (element, indices) = (run.take(operands[0]), run.indices(&operands[2..])?);
        let mut array = run.take_array(operands[1])?;
        array.set(&indices, element)?;
        Ok(array)
    })
}

/// Calls `visit` for each element of a slice, with its position in the slice and its indices in the
/// whole.
fn for_each_in_slice(
    [offsets, sizes, strides]: [&[i64]; 3],
    mut visit: impl FnMut(usize, &[i64]) -> Evaluated,
) -> Evaluated {
    let (mut outer, mut position) = (vec![0; sizes.len()], 0);
    for_each_index(sizes, |inner| {
        for (dimension, index) in outer.iter_mut().enumerate() {
            let distance = inner[dimension].saturating_mul(strides[dimension]);
            *index = offsets[dimension].saturating_add(distance);
        }
        position += 1;
        visit(position - 1, &outer)
    })
}

fn extract_slice(op: ExtractSliceOp, plan: &mut Planner) -> Evaluated<Step> {
    let cx = plan.context();
    let kept = kept_dimensions(cx, op.slice(cx), op.result(cx).ty(cx))?;
    let (source, slice) = (plan.slot(op.source(cx)), SliceSlots::new(plan, op.slice(cx)));
    tensor(plan, move |run| {
        let [offsets, sizes, strides] = slice.lists(run)?;
        let shape: Vec<_> = kept.iter().map(|&dimension| sizes[dimension]).collect();
        let mut part = run.new_array(&shape, Datum::outside(*op))?;
        let whole = run.get(source).array()?;
        for_each_in_slice([&offsets, &sizes, &strides], |position, indices| {
            if let Some(found) = whole.find(indices) {
                part.elements_mut()[position] = whole.elements()[found].clone();
            }
            Ok(())
        })?;
        Ok(part)
    })
}

/// Elements that came from outside a slice's source are not written, so a slice that reaches too
/// far can be put back.
fn write_slice(whole: &mut Array, slice: [&[i64]; 3], part: &Array) -> Evaluated {
    let (sizes, shape) = (slice[1], part.shape());
    let is_long = |size: &&i64| **size != 1;
    if !sizes.iter().filter(is_long).eq(shape.iter().filter(is_long)) {
        return Err(Fault::undefined(format_args!(
            "puts the shape {shape:?} in a slice of {sizes:?}"
        )));
    }
    for_each_in_slice(slice, |position, indices| {
        let element = &part.elements()[position];
        if element.is_outside() && whole.get(indices).is_err() {
            return Ok(());
        }
        whole.set(indices, element.clone())
    })
}

/// What gives `dest` with `source` in the place of a slice.
fn slice_inserter(
    plan: &mut Planner,
    source: Value,
    dest: Slot,
    slice: Slice,
) -> impl Fn(&mut Evaluator) -> Evaluated<Array> + use<> {
    let (source, slice) = (plan.operand(source), SliceSlots::new(plan, slice));
    move |run| {
        let [offsets, sizes, strides] = slice.lists(run)?;
        let part = run.take(source);
        let part = part.array()?;
        run.spend(part.elements().len() as u64)?;
        let mut whole = run.take_array(dest)?;
        write_slice(&mut whole, [&offsets, &sizes, &strides], part)?;
        Ok(whole)
    }
}

fn insert_slice(op: InsertSliceOp, plan: &mut Planner) -> Evaluated<Step> {
    let cx = plan.context();
    let dest = plan.operand(op.dest(cx));
    let inserted = slice_inserter(plan, op.source(cx), dest, op.slice(cx));
    tensor(plan, inserted)
}

fn insert_slice_in_place(op: ParallelInsertSliceOp, plan: &mut Planner) -> Evaluated<Step> {
    let cx = plan.context();
    let shared = plan.slot(op.dest(cx)).emptied();
    let inserted = slice_inserter(plan, op.source(cx), shared, op.slice(cx));
    Ok(Step::new(move |run| {
        let whole = inserted(run)?;
        run.set(shared, whole.into());
        Ok(())
    }))
}

/// The slices of a tensor that a tensor of coordinates picks. Each has one element along `axes`,
/// and all along the other dimensions.
struct Picks {
    /// The shape of the coordinates without its last dimension, and then that of a slice.
    shape: Vec<i64>,
    batch_rank: usize,
    coordinates: Datum,
}

impl Picks {
    fn new(whole: &[i64], coordinates: Datum, axes: &[i64]) -> Evaluated<Self> {
        let batch = coordinates.shape()?.split_last().map_or(&[][..], |(_, batch)| batch);
        let size_in_slice = |(axis, &size)| if axes.contains(&axis) { 1 } else { size };
        let shape = batch.iter().copied().chain((0..).zip(whole).map(size_in_slice)).collect();
        Ok(Self { shape, batch_rank: batch.len(), coordinates })
    }

    /// The shape without the `axes`, as a type of that `rank` may have it.
    fn shape_of_rank(&self, rank: usize, axes: &[i64]) -> Vec<i64> {
        let is_kept = |&position: &usize| {
            rank == self.shape.len() || !axes.contains(&(position as i64 - self.batch_rank as i64))
        };
        (0..self.shape.len()).filter(is_kept).map(|position| self.shape[position]).collect()
    }

    /// The indices in the whole of the picked element at `indices`.
    fn place(&self, indices: &[i64], axes: &[i64]) -> Evaluated<Vec<i64>> {
        let (batch, within) = indices.split_at(self.batch_rank);
        let mut place = within.to_vec();
        for (number, &axis) in (0..).zip(axes) {
            let coordinate = self.coordinates.array()?.get(&[batch, &[number]].concat())?;
            place[axis as usize] = coordinate.decide("an address")?;
        }
        Ok(place)
    }
}

fn gather(op: GatherOp, plan: &mut Planner) -> Evaluated<Step> {
    let cx = plan.context();
    let (operands, axes) = (plan.operands(), op.gather_dims(cx).to_vec());
    let rank = op.result(cx).ty(cx).rank(cx).unwrap_or(0);
    tensor(plan, move |run| {
        let source = run.get(operands[0]).clone();
        let picks = Picks::new(source.shape()?, run.get(operands[1]).clone(), &axes)?;
        let picked = run.build_array(&picks.shape, |_, indices| {
            source.array()?.get(&picks.place(indices, &axes)?).cloned()
        })?;
        picked.reshaped(&picks.shape_of_rank(rank, &axes))
    })
}

fn scatter(op: ScatterOp, plan: &mut Planner) -> Evaluated<Step> {
    let (operands, axes) = (plan.operands(), op.scatter_dims(plan.context()).to_vec());
    tensor(plan, move |run| {
        let coordinates = run.get(operands[2]).clone();
        let mut whole = run.take_array(operands[1])?;
        let picks = Picks::new(whole.shape(), coordinates, &axes)?;
        let parts = run.take_array(operands[0])?.reshaped(&picks.shape)?;
        run.spend(parts.elements().len() as u64)?;
        for_each_index(&picks.shape, |indices| {
            whole.set(&picks.place(indices, &axes)?, parts.get(indices)?.clone())
        })?;
        Ok(whole)
    })
}
