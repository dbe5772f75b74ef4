//! What the evaluation of tensors and that of memrefs share.

use odsgen_runtime::evaluate::{Datum, Evaluated, Evaluator, Fault, Planner, Slot, Step};
use odsgen_runtime::{Context, DYNAMIC, Type};

use super::slice::Slice;
use crate::dialects::evaluation::MixedSlots;

/// The offsets, sizes and strides of a slice.
pub(crate) struct SliceSlots([MixedSlots; 3]);

impl SliceSlots {
    pub fn new(plan: &mut Planner, slice: Slice) -> Self {
        let lists = [slice.offsets, slice.sizes, slice.strides];
        Self(lists.map(|list| MixedSlots::new(plan, list.integers, list.operands)))
    }

    pub fn lists(&self, run: &Evaluator) -> Evaluated<[Vec<i64>; 3]> {
        let [offsets, sizes, strides] = &self.0;
        let address = "an address";
        Ok([offsets.get(run, address)?, sizes.get(run, "a size")?, strides.get(run, address)?])
    }
}

/// The dimensions of a slice that its type `part` does not leave out.
pub(crate) fn kept_dimensions(cx: &Context, slice: Slice, part: Type) -> Evaluated<Vec<usize>> {
    let shape = part.shape(cx).unwrap_or_default();
    let dropped = super::slice::dropped_dimensions(slice.sizes.integers, shape);
    let dropped = dropped.ok_or_else(|| Fault::unsupported("has a type that its sizes lack"))?;
    Ok((0..dropped.len()).filter(|&dimension| !dropped[dimension]).collect())
}

/// The step of an op that gives the size of a dimension.
pub(crate) fn dimension(plan: &mut Planner) -> Evaluated<Step> {
    let operands = plan.operands();
    Ok(plan.value(move |run| {
        let (shape, index) =
            (run.get(operands[0]).shape()?, run.get(operands[1]).decide("a size")?);
        match usize::try_from(index).ok().and_then(|index| shape.get(index)) {
            Some(&size) => Ok(Datum::index(size)),
            None => Err(Fault::undefined(format_args!("asks for dimension {index} of {shape:?}"))),
        }
    }))
}

/// The step of an op that gives the number of dimensions.
pub(crate) fn rank(plan: &mut Planner) -> Evaluated<Step> {
    let source = plan.operands()[0];
    Ok(plan.value(move |run| Ok(Datum::index(run.get(source).shape()?.len() as i64))))
}

/// Checks that the op's first operand, which has `shape`, can be given the type `ty`.
pub(crate) fn check_shape(
    cx: &Context,
    op: odsgen_runtime::Op,
    shape: &[i64],
    ty: Type,
) -> Evaluated {
    let Some(declared) = ty.shape(cx) else { return Ok(()) };
    let differs = |&dimension: &usize| ![DYNAMIC, shape[dimension]].contains(&declared[dimension]);
    let fault = || {
        let ty = ty.display(cx);
        Fault::undefined(format_args!("gives the type '{ty}' to a value of shape {shape:?}"))
    };
    if declared.len() != shape.len() {
        return Err(fault());
    }
    match (0..shape.len()).find(differs) {
        Some(wrong) => Err(fault().wanting_size(op.operands(cx)[0], wrong, declared[wrong])),
        None => Ok(()),
    }
}

/// The shape in which each group of dimensions is one.
pub(crate) fn collapsed_shape(shape: &[i64], groups: &[Vec<i64>]) -> Vec<i64> {
    let size_of = |group: &Vec<i64>| {
        group.iter().map(|&dimension| shape[dimension as usize]).fold(1, i64::saturating_mul)
    };
    groups.iter().map(size_of).collect()
}

/// Checks that each group of `expanded` has as many elements as its dimension of `shape`.
pub(crate) fn check_expansion(shape: &[i64], expanded: &[i64], groups: &[Vec<i64>]) -> Evaluated {
    if collapsed_shape(expanded, groups) == shape {
        return Ok(());
    }
    Err(Fault::undefined(format_args!("cannot expand the shape {shape:?} to {expanded:?}")))
}

/// The sizes that a one-dimensional array holds.
pub(crate) fn sizes_in(list: &odsgen_runtime::evaluate::Array) -> Evaluated<Vec<i64>> {
    list.elements().iter().map(|size| size.decide("a size")).collect()
}

/// Does a DMA transfer at once. Each end is a memref and indices into it, and `counts` has the
/// number of elements.
pub(crate) fn transfer(
    run: &mut Evaluator,
    source: (Slot, &[i64]),
    target: (Slot, &[i64]),
    counts: &[Slot],
) -> Evaluated {
    let [count] = run.decide_all(counts, "a size")?[..] else {
        return Err(Fault::unsupported("cannot be evaluated with a stride"));
    };
    run.spend(count.max(0) as u64)?;
    let (from, to) = (run.get(source.0).buffer()?, run.get(target.0).buffer()?);
    let (first_read, first_written) = (from.position(source.1)?, to.position(target.1)?);
    for distance in 0..count {
        let element = from.load_at(first_read.wrapping_add(distance))?;
        to.store_at(first_written.wrapping_add(distance), element)?;
    }
    Ok(())
}
