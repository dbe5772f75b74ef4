//! Vectorizing a structured op by running its body once, on vectors with a lane for each iteration.
//!
//! Each input is read into that shape, repeated along the loops that do not index it. An init has
//! only the dimensions of its own loops, so the op that combines with it becomes a reduction.
//!
//! ```text
//! y[i] += a[i, k] * x[k]     ==>     %a = read a : 4x8;   %x = read x, repeated : 4x8
//!                                    write (multi_reduction <add> (%a * %x), (read y) [1])
//! ```

use odsgen_runtime::prelude::*;
use odsgen_runtime::{AffineExpr, AffineMap};

use super::space::{Space, loops_of, spread};
use super::{VectorizeOptions, counters, lookups, require, whole};
use crate::dialects::affine::AffineApplyOp;
use crate::dialects::linalg::{IndexOp, LinalgOp};
use crate::dialects::shaped::element_of;
use crate::dialects::vector::{CombiningKind, Transfer, build, dims, vector_type};
use crate::dialects::{arith, tensor};
use crate::interfaces::Refused;

/// The ops whose second operand must not be 0.
const DIVISIONS: [&str; 7] = [
    arith::DivSIOp::NAME,
    arith::DivUIOp::NAME,
    arith::CeilDivSIOp::NAME,
    arith::CeilDivUIOp::NAME,
    arith::FloorDivSIOp::NAME,
    arith::RemSIOp::NAME,
    arith::RemUIOp::NAME,
];

/// An op of the body that combines an init with the values of several iterations.
struct Reduction {
    combiner: Op,
    kind: CombiningKind,
    held: Value,
    /// The loops that the init lacks.
    loops: Vec<i64>,
}

pub(super) struct Nest {
    pub op: LinalgOp,
    pub space: Space,
    /// What stands for each value of the body. One that is the same in all lanes may stay a scalar,
    /// and one that changes only with the last loop may have only that dimension.
    pub values: Mapping,
    zero: Value,
}

pub(super) fn vectorize(
    cx: &mut Rewriter,
    op: LinalgOp,
    options: &VectorizeOptions,
) -> Result<Vec<Value>, Refused> {
    if op.body(cx).ops(cx).any(|step| step.is::<AffineApplyOp>(cx)) {
        let copy = cx.clone_op(op, &mut Mapping::new());
        counters::lower_applies(cx, copy.body(cx));
        let results = vectorize(cx, copy, options)?;
        cx.erase_op(copy);
        return Ok(results);
    }
    let maps = op.indexing_maps(cx);
    let reductions = reductions(cx, op, &maps)?;
    let (space, zero) = (Space::of(cx, op, options)?, arith::ConstantOp::create_index(cx, 0));
    let mut nest = Nest { op, space, values: Mapping::new(), zero };
    let (operands, inputs) = (op.operands(cx).to_vec(), op.inputs(cx).len());
    for (position, argument) in op.body(cx).arguments(cx).to_vec().into_iter().enumerate() {
        let elements = nest.read(cx, operands[position], &maps[position], position >= inputs);
        nest.values.insert(argument, elements);
    }
    for step in op.body(cx).ops_without_terminator(cx).collect::<Vec<_>>() {
        let results = match reductions.iter().find(|own| own.combiner == step) {
            Some(reduction) => vec![nest.reduce(cx, reduction)],
            None => nest.step(cx, step)?,
        };
        nest.values.insert_all(step.results(cx), &results);
    }
    let mut results = Vec::new();
    for (position, yielded) in (inputs..).zip(op.yielded(cx).to_vec()) {
        results.extend(nest.write(cx, yielded, operands[position], &maps[position]));
    }
    Ok(results)
}

fn reductions(cx: &Context, op: LinalgOp, maps: &[AffineMap]) -> Result<Vec<Reduction>, Refused> {
    let (inputs, mut found) = (op.inputs(cx).len(), Vec::new());
    for (result, map) in maps[inputs..].iter().enumerate() {
        let own = loops_of(map);
        let lacking = (0..map.dims as usize).filter(|at| !own.contains(at));
        let loops: Vec<i64> = lacking.map(|at| at as i64).collect();
        if loops.is_empty() {
            continue;
        }
        let combiner = op.combiner(cx, result);
        let known =
            combiner.and_then(|combiner| Some((combiner, CombiningKind::of(cx, combiner)?)));
        let Some((combiner, kind)) = known else {
            let why = format_args!("does not reduce into init #{result} by one op of a known kind");
            return Err(Refused::op(cx, op, why));
        };
        let held = op.body(cx).arguments(cx)[inputs + result];
        found.push(Reduction { combiner, kind, held, loops });
    }
    Ok(found)
}

/// The transfer between all of `operand` and a vector with a dimension for each of `loops`.
fn transfer(operand: Value, zero: Value, map: &AffineMap, loops: &[usize]) -> Transfer {
    let along = |&position: &usize| {
        let indexes = |result: &AffineExpr| result.as_dim() == Some(position as u32);
        map.results.iter().position(indexes).map_or(0.into(), |at| AffineExpr::Dim(at as u32))
    };
    let rank = map.results.len();
    Transfer::with_map(
        operand,
        &vec![zero; rank],
        AffineMap::new(rank as u32, 0, loops.iter().map(along)),
    )
}

/// The loops that index an init, in their own order.
fn sorted_loops(map: &AffineMap) -> Vec<usize> {
    let mut loops = loops_of(map);
    loops.sort_unstable();
    loops
}

impl Nest {
    fn read(&mut self, cx: &mut Rewriter, operand: Value, map: &AffineMap, is_init: bool) -> Value {
        if !operand.ty(cx).is_shaped(cx) {
            return operand;
        }
        let loops = if is_init { sorted_loops(map) } else { self.space.all_loops() };
        let mut transfer = transfer(operand, self.zero, map, &loops);
        let padding = whole::poison_for(cx, operand);
        let mask = self.space.guard(cx, &mut transfer, &loops_of(map));
        let ty = vector_type(cx, &self.space.lanes_of(&loops), element_of(cx, operand));
        let read = transfer.read(cx, ty, padding);
        let elements = build::masked(cx, read, mask).results(cx)[0];
        if loops.is_empty() { build::extract(cx, elements, &[0; 0][..]) } else { elements }
    }

    fn write(
        &mut self,
        cx: &mut Rewriter,
        value: Value,
        init: Value,
        map: &AffineMap,
    ) -> Vec<Value> {
        let loops = sorted_loops(map);
        let elements = spread(cx, self.values.get(value), &self.space.lanes_of(&loops));
        let mut transfer = transfer(init, arith::ConstantOp::create_index(cx, 0), map, &loops);
        let mask = self.space.guard(cx, &mut transfer, &loops_of(map));
        let write = transfer.write(cx, elements);
        build::masked(cx, write, mask).results(cx).to_vec()
    }

    fn reduce(&mut self, cx: &mut Rewriter, reduction: &Reduction) -> Value {
        let Reduction { combiner, kind, held, ref loops } = *reduction;
        let term = combiner.operands(cx)[usize::from(combiner.operands(cx)[0] == held)];
        let terms = spread(cx, self.values.get(term), &self.space.lanes);
        let held = self.values.get(held);
        self.space.masked(cx, |cx| *build::multi_reduction(cx, kind, terms, held, loops))
    }

    /// Gives what stands for the results of one op of the body.
    fn step(&mut self, cx: &mut Rewriter, step: Op) -> Result<Vec<Value>, Refused> {
        if let Some(counter) = step.cast::<IndexOp>(cx) {
            return Ok(vec![counters::counter(cx, &self.space.lanes, counter.dim(cx) as usize)]);
        }
        if let Some(lookup) = step.cast::<tensor::ExtractOp>(cx) {
            return Ok(vec![lookups::vectorize(cx, self, lookup)]);
        }
        if step.has_trait(cx, Trait::ConstantLike) {
            return Ok(cx.clone_op(step, &mut Mapping::new()).results(cx).to_vec());
        }
        let is_lanewise = step.has_trait(cx, Trait::Vectorizable) && step.is_effect_free(cx);
        require!(cx, step, is_lanewise, "has no form that works on vectors");

        let mut operands: Vec<_> =
            step.operands(cx).iter().map(|&own| self.values.get(own)).collect();
        let may_trap = !step.is_speculatable(cx);
        let mask = if may_trap { self.space.mask(cx, &self.space.all_loops()) } else { None };
        let widest = operands.iter().chain(&mask).filter(|own| own.ty(cx).is_vector(cx));
        let lanes = widest.map(|&own| dims(cx, own)).max_by_key(Vec::len);
        let mut types = cx.types_of(step.results(cx));
        if let Some(lanes) = lanes {
            operands.iter_mut().for_each(|operand| *operand = spread(cx, *operand, &lanes));
            types.iter_mut().for_each(|ty| *ty = vector_type(cx, &lanes, *ty));
        }
        if mask.is_some() {
            require!(cx, step, DIVISIONS.contains(&step.name(cx)), "may trap in a spare lane");
            let one = build::splat(cx, operands[1].ty(cx), 1);
            operands[1] = build::select(cx, mask, operands[1], one);
        }
        Ok(cx.clone_with(step, &operands, &types).results(cx).to_vec())
    }
}
