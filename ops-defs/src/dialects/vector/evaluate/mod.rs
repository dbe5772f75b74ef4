//! What the ops compute.

mod arithmetic;
mod memory;
mod moves;

use odsgen_runtime::evaluate::{
    Array, Datum, Evaluated, Evaluator, Fault, Planner, Slot, Step, VSCALE, concrete_shape,
};
use odsgen_runtime::prelude::*;
use odsgen_runtime::{Signedness, TypeKind};

use super::*;
use crate::dialects::evaluation::{evaluations, fixed};

/// The step of an op, from a function of a [`Call`] and the op that gives its results.
macro_rules! call {
    ($compute:expr) => {
        |op, plan| step(plan, Box::new(move |call| $compute(call, op)))
    };
}

evaluations! {
    ContractionOp => call!(arithmetic::contract);
    ReductionOp => call!(arithmetic::reduction);
    MultiDimReductionOp => call!(arithmetic::multi_reduction);
    OuterProductOp => call!(arithmetic::outer_product);
    ScanOp => call!(arithmetic::scan);
    FMAOp => |_, plan| plan.elementwise(crate::dialects::math::evaluate::multiply_add);

    BroadcastOp => call!(moves::broadcast);
    TransposeOp => call!(moves::transpose);
    ShapeCastOp => call!(moves::shape_cast);
    BitCastOp => call!(moves::bit_cast);
    ShuffleOp => call!(moves::shuffle);
    InterleaveOp => call!(moves::interleave);
    DeinterleaveOp => call!(moves::deinterleave);
    ExtractOp => call!(moves::extract);
    InsertOp => call!(moves::insert);
    ExtractStridedSliceOp => call!(moves::extract_slice);
    InsertStridedSliceOp => call!(moves::insert_slice);
    ScalableExtractOp => call!(moves::scalable_extract);
    ScalableInsertOp => call!(moves::scalable_insert);
    ToElementsOp => call!(moves::to_elements);
    FromElementsOp => call!(moves::from_elements);

    TransferReadOp => call!(memory::read);
    TransferWriteOp => call!(memory::write);
    LoadOp => call!(memory::load);
    StoreOp => call!(memory::store);
    MaskedLoadOp => |_, plan| step(plan, Box::new(memory::selected));
    MaskedStoreOp => |_, plan| step(plan, Box::new(memory::selected));
    ExpandLoadOp => |_, plan| step(plan, Box::new(memory::selected));
    CompressStoreOp => |_, plan| step(plan, Box::new(memory::selected));
    GatherOp => |_, plan| step(plan, Box::new(memory::selected));
    ScatterOp => |_, plan| step(plan, Box::new(memory::selected));
    TypeCastOp => call!(memory::type_cast);

    ConstantMaskOp => call!(constant_mask);
    CreateMaskOp => call!(create_mask);
    MaskOp => mask;
    StepOp => |_, plan| step(plan, Box::new(|call| call.build(&mut |at| Ok(Datum::index(at[0])))));
    VectorScaleOp => |_, plan| fixed(plan, Datum::index(VSCALE));
    PrintOp => call!(print);
}

type Outputs = Evaluated<Vec<Datum>>;

/// One run of an op.
struct Call<'a, 'cx> {
    run: &'a mut Evaluator<'cx>,
    cx: &'cx Context,
    op: Op,
    operands: &'a [Slot],
    /// The mask of the `vector.mask` around it.
    mask: Option<Datum>,
}

fn step(plan: &mut Planner, compute: Box<dyn Fn(&mut Call) -> Outputs>) -> Evaluated<Step> {
    let (cx, op) = (plan.context(), plan.op());
    let mask = mask_around(cx, op).map(|around| plan.slot(around.mask_value(cx)));
    let (operands, results) = (plan.operands(), plan.results());
    Ok(Step::new(move |run| {
        let (cx, mask) = (run.context(), mask.map(|mask| run.get(mask).clone()));
        let outputs = compute(&mut Call { run, cx, op, operands: &operands, mask })?;
        run.set_all(&results, outputs);
        Ok(())
    }))
}

/// The element at `indices` of a vector. A scalar, or a vector that is undefined as a whole, is its
/// own element.
fn lane<'a>(vector: &'a Datum, indices: &[i64]) -> Evaluated<&'a Datum> {
    vector.as_array().map_or(Ok(vector), |array| array.get(indices))
}

/// Whether the element at `indices` is selected.
fn is_on(mask: Option<&Datum>, indices: &[i64]) -> Evaluated<bool> {
    mask.map_or(Ok(true), |mask| Ok(lane(mask, indices)?.decide("a mask")? != 0))
}

impl Call<'_, '_> {
    fn slot(&self, operand: Value) -> Slot {
        let position = self.op.operands(self.cx).iter().position(|&own| own == operand);
        self.operands[position.unwrap_or(0)]
    }

    fn get(&self, operand: Value) -> Datum {
        self.run.get(self.slot(operand)).clone()
    }

    fn indices(&self, operands: &[Value]) -> Evaluated<Vec<i64>> {
        operands.iter().map(|&index| self.run.get(self.slot(index)).decide("an index")).collect()
    }

    /// The shape of a vector. A scalar has no dimensions.
    fn shape(&self, value: Value) -> Evaluated<Vec<i64>> {
        let ty = value.ty(self.cx);
        if ty.is_vector(self.cx) { concrete_shape(self.cx, ty, &[]) } else { Ok(Vec::new()) }
    }

    /// The elements of an operand, to be changed. Every other operand must have been read.
    fn take(&mut self, operand: Value) -> Evaluated<Array> {
        let datum = self.run.get(self.slot(operand));
        if datum.as_array().is_some() || operand.ty(self.cx).is_tensor(self.cx) {
            return self.run.take_array(self.slot(operand));
        }
        let fill = datum.clone();
        self.run.new_array(&self.shape(operand)?, fill)
    }

    /// The only result, from its elements.
    fn give(&self, array: Array) -> Outputs {
        let is_scalar = !self.op.results(self.cx)[0].ty(self.cx).is_shaped(self.cx);
        Ok(vec![if is_scalar { array.elements()[0].clone() } else { array.into() }])
    }

    /// The first result, element by element.
    fn build(&mut self, element: &mut dyn FnMut(&[i64]) -> Evaluated<Datum>) -> Outputs {
        let shape = self.shape(self.op.results(self.cx)[0])?;
        let array = self.run.build_array(&shape, |_, indices| element(indices))?;
        self.give(array)
    }

    fn poison(&mut self) -> Outputs {
        let op = self.op;
        self.build(&mut |_| Ok(Datum::undefined(op)))
    }
}

fn below(call: &mut Call, bounds: &[i64]) -> Outputs {
    let is_below = |at: &[i64], dim: usize| at.get(dim).copied().unwrap_or(0) < bounds[dim];
    call.build(&mut |at| Ok((0..bounds.len()).all(|dim| is_below(at, dim)).into()))
}

fn constant_mask(call: &mut Call, op: ConstantMaskOp) -> Outputs {
    let mut bounds = op.mask_dim_sizes(call.cx).to_vec();
    for (bound, dim) in bounds.iter_mut().zip(dims(call.cx, op.result(call.cx))) {
        *bound = bound.saturating_mul(if dim.scalable { VSCALE } else { 1 });
    }
    below(call, &bounds)
}

fn create_mask(call: &mut Call, op: CreateMaskOp) -> Outputs {
    let bounds = call.indices(op.operands(call.cx))?;
    below(call, &bounds)
}

/// The op inside reads the mask itself, so only the passthru is left to do.
fn mask(op: MaskOp, plan: &mut Planner) -> Evaluated<Step> {
    let cx = plan.context();
    let kept = op.passthru(cx).map(|kept| (plan.slot(op.mask(cx)), plan.slot(kept)));
    let (regions, results) = (plan.choices(), plan.results());
    Ok(Step::new(move |run| {
        let kept = kept.map(|(mask, kept)| (run.get(mask).clone(), run.get(kept).clone()));
        let yielded = regions[0].run(run)?;
        run.pass(yielded, &results);
        let Some((mask, kept)) = kept else { return Ok(()) };
        let (cx, computed) = (run.context(), run.get(results[0]).clone());
        let read = op.maskable_op(cx).and_then(|inner| inner.cast::<TransferReadOp>(cx));
        let order = read.map(|read| transfer::masked_dims(read.permutation_map(cx)));
        let merged = run.build_array(computed.shape()?, |_, at| {
            let place = order.as_ref().map_or_else(|| at.to_vec(), |order| mask_place(order, at));
            lane(if is_on(Some(&mask), &place)? { &computed } else { &kept }, at).cloned()
        })?;
        run.set(results[0], merged.into());
        Ok(())
    }))
}

/// Where the mask of a transfer has the element `at` of the vector.
fn mask_place(order: &[usize], at: &[i64]) -> Vec<i64> {
    if order.is_empty() { vec![0] } else { order.iter().map(|&dim| at[dim]).collect() }
}

fn print(call: &mut Call, op: PrintOp) -> Outputs {
    let cx = call.cx;
    if let Some(text) = op.string_literal_attr(cx).and_then(|text| text.as_bytes(cx)) {
        call.run.print(&String::from_utf8_lossy(text))?;
        return Ok(Vec::new());
    }
    if let Some(source) = op.source(cx) {
        let is_unsigned = matches!(
            source.ty(cx).element_type_or_self(cx).kind(cx),
            TypeKind::Index
                | TypeKind::Integer { width: 1, .. }
                | TypeKind::Integer { signedness: Signedness::Unsigned, .. }
        );
        let datum = call.get(source);
        match datum.as_array() {
            Some(array) if array.shape().is_empty() => {
                print_rows(call.run, &[1], array.elements(), is_unsigned)
            }
            Some(array) => print_rows(call.run, array.shape(), array.elements(), is_unsigned),
            None => print_rows(call.run, &[], std::slice::from_ref(&datum), is_unsigned),
        }?;
    }
    call.run.print(match op.punctuation(cx) {
        PrintPunctuation::NoPunctuation => "",
        PrintPunctuation::NewLine => "\n",
        PrintPunctuation::Comma => ", ",
        PrintPunctuation::Open => "( ",
        PrintPunctuation::Close => " )",
    })?;
    Ok(Vec::new())
}

fn print_rows(run: &mut Evaluator, shape: &[i64], all: &[Datum], is_unsigned: bool) -> Evaluated {
    // How many rows start at an element, which is also how many end just before it.
    let boundaries = |number: usize| {
        let place = unflat(shape, number as i64);
        place.iter().rev().take_while(|&&index| index == 0).count()
    };
    for (number, element) in all.iter().enumerate() {
        run.print(if number == 0 { "" } else { ", " })?;
        run.print(&"( ".repeat(boundaries(number)))?;
        match element.bits().filter(|_| is_unsigned) {
            Some(bits) => run.print(&bits.to_string())?,
            None => run.print_number(element)?,
        }
        run.print(&" )".repeat(boundaries(number + 1)))?;
    }
    Ok(())
}

fn unsupported<T>(why: &str) -> Evaluated<T> {
    Err(Fault::unsupported(why))
}
