//! What the ops compute.

mod structured;
mod winograd;

use odsgen_runtime::evaluate::{
    Array, Datum, Evaluated, Evaluator, Fault, Planner, Slot, Step, for_each_index,
};

use super::relayout::Tiling;
use super::{
    IndexOp, LinalgOp, PackOp, SoftmaxOp, UnPackOp, WinogradFilterTransformOp,
    WinogradInputTransformOp, WinogradOutputTransformOp,
};
use crate::dialects::arith::evaluate::floats::FloatOp;
use crate::dialects::evaluation::{MixedSlots, evaluations};
use crate::dialects::math::evaluate::widened;

evaluations! {
    LinalgOp => structured::nest;
    IndexOp => structured::counter;
    PackOp => pack;
    UnPackOp => unpack;
    SoftmaxOp => softmax;
    WinogradFilterTransformOp => |op, plan| winograd::filter(plan, op.fmr(plan.context()));
    WinogradInputTransformOp => |op, plan| winograd::input(plan, op.fmr(plan.context()));
    WinogradOutputTransformOp => |op, plan| winograd::output(plan, op.fmr(plan.context()));
}

/// How a tensor is cut into tiles.
struct Tiles {
    /// For each dimension that counts tiles, the plain one that it goes along.
    order: Vec<usize>,
    /// The plain dimensions that are cut.
    cut: Vec<usize>,
    sizes: MixedSlots,
    packed: odsgen_runtime::Value,
}

impl Tiles {
    fn new(plan: &mut Planner, tiling: Tiling) -> Self {
        let cx = plan.context();
        let positions = |list: &[i64]| list.iter().map(|&position| position as usize).collect();
        let rank = tiling.plain.ty(cx).rank(cx).unwrap_or(0);
        Self {
            order: if tiling.order.is_empty() {
                (0..rank).collect()
            } else {
                positions(tiling.order)
            },
            cut: positions(tiling.positions),
            packed: tiling.packed,
            sizes: MixedSlots::new(plan, tiling.tiles.integers, tiling.tiles.operands),
        }
    }

    /// The sizes of a tile, if tiles of those sizes make `packed` from `plain`.
    fn checked_sizes(&self, run: &Evaluator, plain: &[i64], packed: &[i64]) -> Evaluated<Vec<i64>> {
        let sizes = self.sizes.get(run, "a size")?;
        if sizes.iter().any(|&size| size <= 0) {
            return Err(Fault::undefined(format_args!("has tiles of {sizes:?}")));
        }
        let mut counts = plain.to_vec();
        for (&dimension, &size) in self.cut.iter().zip(&sizes) {
            counts[dimension] = (counts[dimension] as u64).div_ceil(size as u64) as i64;
        }
        let counts = self.order.iter().map(|&dimension| counts[dimension]);
        let wanted: Vec<_> = counts.chain(sizes.iter().copied()).collect();
        let Some(wrong) = wanted.iter().zip(packed).position(|(wanted, size)| wanted != size)
        else {
            return Ok(sizes);
        };
        let message =
            format_args!("needs the packed shape {wanted:?} for {plain:?}, not {packed:?}");
        Err(Fault::undefined(message).wanting_size(self.packed, wrong, wanted[wrong]))
    }

    /// The plain indices of the packed element at `indices`.
    fn plain_indices(&self, sizes: &[i64], indices: &[i64]) -> Vec<i64> {
        let (tile, within) = indices.split_at(self.order.len());
        let mut plain = vec![0; tile.len()];
        for (&dimension, &index) in self.order.iter().zip(tile) {
            plain[dimension] = index;
        }
        for ((&dimension, size), index) in self.cut.iter().zip(sizes).zip(within) {
            plain[dimension] = plain[dimension] * size + index;
        }
        plain
    }
}

fn pack(op: PackOp, plan: &mut Planner) -> Evaluated<Step> {
    let cx = plan.context();
    let tiles = Tiles::new(plan, op.tiling(cx));
    let (source, dest) = (plan.slot(op.source(cx)), plan.slot(op.dest(cx)));
    let padding = op.padding_value(cx).map(|padding| plan.slot(padding));
    Ok(plan.value(move |run| {
        let shape = run.get(dest).shape()?.to_vec();
        let sizes = tiles.checked_sizes(run, run.get(source).shape()?, &shape)?;
        let packed = run.build_array(&shape, |run, indices| {
            let (plain, indices) = (run.get(source).array()?, tiles.plain_indices(&sizes, indices));
            match padding {
                Some(padding) if plain.find(&indices).is_none() => Ok(run.get(padding).clone()),
                _ => plain.get(&indices).cloned(),
            }
        });
        packed.map(Datum::from)
    }))
}

fn unpack(op: UnPackOp, plan: &mut Planner) -> Evaluated<Step> {
    let cx = plan.context();
    let tiles = Tiles::new(plan, op.tiling(cx));
    let (source, dest) = (plan.slot(op.source(cx)), plan.operand(op.dest(cx)));
    Ok(plan.value(move |run| {
        let mut plain = run.take_array(dest)?;
        run.spend(run.get(source).array()?.elements().len() as u64)?;
        let packed = run.get(source).array()?;
        let sizes = tiles.checked_sizes(run, plain.shape(), packed.shape())?;
        for_each_index(packed.shape(), |indices| {
            let place = tiles.plain_indices(&sizes, indices);
            match plain.find(&place) {
                Some(_) => plain.set(&place, packed.get(indices)?.clone()),
                None => Ok(()),
            }
        })?;
        Ok(plain.into())
    }))
}

/// The elements of a tensor or a memref, to be changed.
fn contents(run: &mut Evaluator, slot: Slot) -> Evaluated<Array> {
    match run.get(slot).as_buffer().cloned() {
        Some(buffer) => run.load_all(&buffer),
        None => run.take_array(slot),
    }
}

fn softmax(op: SoftmaxOp, plan: &mut Planner) -> Evaluated<Step> {
    let cx = plan.context();
    let (input, output) = (plan.operand(op.input(cx)), plan.slot(op.output(cx)));
    let (axis, results) = (op.dimension(cx) as usize, plan.results());
    Ok(Step::new(move |run| {
        let mut array = contents(run, input)?;
        let (shape, wanted) = (array.shape().to_vec(), run.get(output).shape()?);
        if shape != wanted {
            return Err(Fault::undefined(format_args!("has the shapes {shape:?} and {wanted:?}")));
        }
        run.spend(array.elements().len() as u64)?;
        let mut row_starts = shape.clone();
        row_starts[axis] = shape[axis].min(1);
        for_each_index(&row_starts, |start| {
            let (first, stride) =
                (array.position(start)?, shape[axis + 1..].iter().product::<i64>());
            let row = array.elements_mut()[first..].iter_mut().step_by(stride as usize);
            normalize(row.take(shape[axis] as usize).collect())
        })?;
        match run.get(output).as_buffer() {
            Some(buffer) => buffer.store_all(&array)?,
            None => run.set_all(&results, [array.into()]),
        }
        Ok(())
    }))
}

/// Replaces each `x` by `exp(x - max) / sum`, rounding each step to the element type.
fn normalize(mut row: Vec<&mut Datum>) -> Evaluated {
    let reduce = |row: &[&mut Datum], by: FloatOp| {
        let first = row[0].accessed()?.clone();
        row[1..].iter().try_fold(first, |total, next| by.apply(&total, next.accessed()?))
    };
    let largest = reduce(&row, FloatOp::MaxNum)?;
    for element in &mut row {
        **element = FloatOp::Sub.apply(element, &largest)?;
        if !element.is_undefined() {
            let (kind, value) = widened(element)?;
            **element = Datum::float(kind, libm::exp(value));
        }
    }
    let sum = reduce(&row, FloatOp::Add)?;
    for element in &mut row {
        **element = FloatOp::Div.apply(element, &sum)?;
    }
    Ok(())
}
