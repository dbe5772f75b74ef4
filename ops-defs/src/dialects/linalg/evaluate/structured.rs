//! Runs any structured op, by its maps and its body.
//!
//! Nearly all maps are linear, and then so is the position of an operand's element: it starts
//! somewhere, and moves by a fixed distance when a loop advances. Bounds are checked once, at the
//! lowest and the highest indices, and the loop nest only adds up distances. For a row-major `B` of
//! 3 by 5, read at `(k, j)` by the loops `(i, j, k)`:
//!
//! ```text
//! start 0, distances [0, 1, 5]; indices from [0, 0] to [2, 4] must be in bounds
//! ```
//!
//! Any other map is evaluated and checked at each point.

use odsgen_runtime::evaluate::{
    Array, Body, Buffer, Datum, Evaluated, Evaluator, Fault, Layout, Planner, Slot, Step,
    for_each_index,
};
use odsgen_runtime::{AffineExpr, AffineMap, AffineOperator, Value};

use crate::dialects::linalg::{IndexOp, LinalgOp};

/// What is fixed about an operand.
struct Operand {
    value: Value,
    slot: Slot,
    map: AffineMap,
    /// For each result of a linear map, its constant and the factor of each loop.
    linear: Option<Vec<(i64, Vec<i64>)>>,
    /// Whether it is a tensor or a memref. Anything else is one element.
    is_indexed: bool,
    /// The argument of the body that gets its element, if the body uses that.
    argument: Option<Slot>,
    is_init: bool,
}

/// Where the elements of an operand are during one run.
enum Storage {
    Scalar(Datum),
    /// A tensor that is only read.
    Input(Datum),
    Init(Array),
    Buffer(Buffer),
}

/// An operand during one run.
struct Cursor<'a> {
    operand: &'a Operand,
    storage: Storage,
    position: i64,
    /// How far the position moves when a loop advances and those inside it start again.
    jumps: Vec<i64>,
}

struct Nest {
    operands: Vec<Operand>,
    body: Body,
    loop_count: usize,
    /// Where `linalg.index` finds the counters; empty if there is none.
    counters: Vec<Slot>,
    results: Vec<Slot>,
}

pub(super) fn nest(op: LinalgOp, plan: &mut Planner) -> Evaluated<Step> {
    let cx = plan.context();
    let (arguments, input_count) = (op.body(cx).arguments(cx), op.inputs(cx).len());
    let mut operands = Vec::new();
    for (position, (&value, map)) in op.operands(cx).iter().zip(op.indexing_maps(cx)).enumerate() {
        let argument = arguments.get(position).filter(|argument| argument.is_used(cx));
        operands.push(Operand {
            value,
            slot: plan.operand(value),
            linear: map.results.iter().map(|result| linear_form(result, map.dims)).collect(),
            map,
            is_indexed: value.ty(cx).is_tensor(cx) || value.ty(cx).is_memref(cx),
            argument: argument.map(|&argument| plan.slot(argument)),
            is_init: position >= input_count,
        });
    }
    let loop_count = op.loop_count(cx);
    let counted = if op.walk(cx).any(|inner| inner.is::<IndexOp>(cx)) { loop_count } else { 0 };
    let counters = (0..counted).map(|number| plan.hidden_slot(*op, number)).collect();
    let (body, results) = (plan.region(op.regions(cx)[0]), plan.results());
    let nest = Nest { operands, body, loop_count, counters, results };
    Ok(Step::new(move |run| nest.run(run)))
}

pub(super) fn counter(op: IndexOp, plan: &mut Planner) -> Evaluated<Step> {
    let cx = plan.context();
    let nest =
        op.enclosing::<LinalgOp>(cx).ok_or_else(|| Fault::unsupported("is in no loop nest"))?;
    let counter = plan.hidden_slot(*nest, op.dim(cx) as usize);
    Ok(plan.value(move |run| Ok(run.take(counter))))
}

/// The constant of `expr` and the factor of each dimension, unless it divides.
fn linear_form(expr: &AffineExpr, dims: u32) -> Option<(i64, Vec<i64>)> {
    use AffineOperator::{CeilDiv, FloorDiv, Mod};
    if expr.any(&mut |part| matches!(part, AffineExpr::Binary(Mod | FloorDiv | CeilDiv, ..))) {
        return None;
    }
    let at = |moved: Option<u32>| {
        let point: Vec<_> =
            (0..dims).map(|dimension| i64::from(Some(dimension) == moved)).collect();
        expr.evaluate(&point, &[])
    };
    let constant = at(None)?;
    let factors = (0..dims).map(|dimension| at(Some(dimension))?.checked_sub(constant));
    Some((constant, factors.collect::<Option<_>>()?))
}

impl Nest {
    fn run(&self, run: &mut Evaluator) -> Evaluated {
        let ranges = self.loop_ranges(run)?;
        let mut cursors = Vec::new();
        for operand in &self.operands {
            cursors.push(Cursor::new(run, operand, &ranges)?);
        }
        let first_init = self.operands.iter().filter(|operand| !operand.is_init).count();
        for_each_index(&ranges, |point| {
            let advanced = point.iter().rposition(|&count| count != 0);
            for cursor in &mut cursors {
                cursor.move_to(point, advanced)?;
                if let Some(argument) = cursor.operand.argument {
                    run.set(argument, cursor.read()?);
                }
            }
            run.set_all(&self.counters, point.iter().map(|&count| Datum::index(count)));
            let yielded = self.body.run(run)?;
            for (cursor, &element) in cursors[first_init..].iter_mut().zip(yielded) {
                cursor.write(run.take(element))?;
            }
            Ok(())
        })?;
        let tensors = cursors.into_iter().filter_map(|cursor| match cursor.storage {
            Storage::Init(array) => Some(array.into()),
            _ => None,
        });
        run.set_all(&self.results, tensors);
        Ok(())
    }

    /// How often each loop runs. All dimensions that a loop alone indexes must agree on that.
    fn loop_ranges(&self, run: &Evaluator) -> Evaluated<Vec<i64>> {
        let mut ranges: Vec<Option<(i64, Value, usize)>> = vec![None; self.loop_count];
        for operand in self.operands.iter().filter(|operand| operand.is_indexed) {
            let shape = run.get(operand.slot).shape()?;
            for (dimension, (result, &size)) in operand.map.results.iter().zip(shape).enumerate() {
                let Some(counter) = result.as_dim() else { continue };
                let first =
                    ranges[counter as usize].get_or_insert((size, operand.value, dimension));
                let (range, first_value, first_dimension) = *first;
                if size != range {
                    let message =
                        format_args!("has the sizes {range} and {size} for loop {counter}");
                    let fault =
                        Fault::undefined(message).wanting_size(operand.value, dimension, range);
                    return Err(fault.wanting_size(first_value, first_dimension, size));
                }
            }
        }
        let ranges = ranges.into_iter().map(|range| range.map(|(size, ..)| size));
        let ranges: Option<_> = ranges.collect();
        ranges.ok_or_else(|| Fault::unsupported("has a loop that no operand gives the range of"))
    }
}

impl<'a> Cursor<'a> {
    fn new(run: &mut Evaluator, operand: &'a Operand, ranges: &[i64]) -> Evaluated<Self> {
        let storage = match run.get(operand.slot).as_buffer() {
            Some(buffer) => Storage::Buffer(buffer.clone()),
            None if !operand.is_indexed => Storage::Scalar(run.take(operand.slot)),
            None if operand.is_init => Storage::Init(run.take_array(operand.slot)?),
            None => Storage::Input(run.take(operand.slot)),
        };
        let mut cursor = Self { operand, storage, position: 0, jumps: vec![0; ranges.len()] };
        if let Some(linear) = &operand.linear
            && cursor.is_accessed()
            && !ranges.contains(&0)
        {
            cursor.check_extremes(linear, ranges)?;
            cursor.set_jumps(linear, ranges)?;
        }
        Ok(cursor)
    }

    fn is_accessed(&self) -> bool {
        self.operand.is_indexed && (self.operand.is_init || self.operand.argument.is_some())
    }

    fn position_of(&self, indices: &[i64]) -> Evaluated<i64> {
        match &self.storage {
            Storage::Scalar(_) => Ok(0),
            Storage::Input(tensor) => Ok(tensor.array()?.position(indices)? as i64),
            Storage::Init(array) => Ok(array.position(indices)? as i64),
            Storage::Buffer(buffer) => buffer.position(indices),
        }
    }

    fn layout(&self) -> Evaluated<Layout> {
        Ok(match &self.storage {
            Storage::Scalar(_) => Layout::contiguous(&[]),
            Storage::Input(tensor) => Layout::contiguous(tensor.shape()?),
            Storage::Init(array) => Layout::contiguous(array.shape()),
            Storage::Buffer(buffer) => buffer.layout().clone(),
        })
    }

    fn check_extremes(&self, linear: &[(i64, Vec<i64>)], ranges: &[i64]) -> Evaluated {
        let extremes = |keep: fn(i64, i64) -> i64| -> Vec<i64> {
            let reach = |(factor, range): (&i64, &i64)| keep(factor.saturating_mul(range - 1), 0);
            let extreme = |(constant, factors): &(i64, Vec<i64>)| {
                factors.iter().zip(ranges).map(reach).fold(*constant, i64::saturating_add)
            };
            linear.iter().map(extreme).collect()
        };
        self.position_of(&extremes(i64::min))?;
        let highest = extremes(i64::max);
        let Err(fault) = self.position_of(&highest) else { return Ok(()) };
        let sizes = self.layout()?.sizes;
        Err(match highest.iter().zip(sizes).position(|(&index, size)| index >= size) {
            Some(short) => {
                fault.wanting_size(self.operand.value, short, highest[short].saturating_add(1))
            }
            None => fault,
        })
    }

    fn set_jumps(&mut self, linear: &[(i64, Vec<i64>)], ranges: &[i64]) -> Evaluated {
        let first: Vec<_> = linear.iter().map(|&(constant, _)| constant).collect();
        self.position = self.position_of(&first)?;
        let strides = self.layout()?.strides;
        // How far the loops inside one have moved the position when they end.
        let mut travelled: i64 = 0;
        for (counter, jump) in self.jumps.iter_mut().enumerate().rev() {
            let moves = linear.iter().zip(&strides);
            let moves = moves.map(|((_, factors), &stride)| factors[counter].wrapping_mul(stride));
            let distance = moves.fold(0, i64::wrapping_add);
            *jump = distance.wrapping_sub(travelled);
            travelled = travelled.wrapping_add(distance.wrapping_mul(ranges[counter] - 1));
        }
        Ok(())
    }

    /// Goes to `point` from the one before it. `advanced` is the loop that has just counted up.
    #[inline]
    fn move_to(&mut self, point: &[i64], advanced: Option<usize>) -> Evaluated {
        if self.operand.linear.is_some() {
            let jump = advanced.map_or(0, |counter| self.jumps[counter]);
            self.position = self.position.wrapping_add(jump);
        } else if self.is_accessed() {
            let Some(indices) = self.operand.map.evaluate(point) else {
                return Err(Fault::undefined(format_args!("has a map with no value at {point:?}")));
            };
            self.position = self.position_of(&indices)?;
        }
        Ok(())
    }

    #[inline]
    fn read(&self) -> Evaluated<Datum> {
        let array = match &self.storage {
            Storage::Scalar(scalar) => return Ok(scalar.clone()),
            Storage::Buffer(buffer) => return buffer.load_at(self.position),
            Storage::Input(tensor) => tensor.array()?,
            Storage::Init(array) => array,
        };
        array.elements()[self.position as usize].accessed().cloned()
    }

    #[inline]
    fn write(&mut self, element: Datum) -> Evaluated {
        match &mut self.storage {
            Storage::Buffer(buffer) => buffer.store_at(self.position, element),
            Storage::Init(array) => {
                let place = &mut array.elements_mut()[self.position as usize];
                place.accessed()?;
                *place = element;
                Ok(())
            }
            _ => Err(Fault::unsupported("has an init that is neither a tensor nor a memref")),
        }
    }
}
