//! What the shipped ops know about indices and sizes.

use odsgen_runtime::interfaces::{LoopLikeOpImpl, LoopLikeOpInterface};
use odsgen_runtime::prelude::*;
use odsgen_runtime::{AffineExpr, Index};

use super::attach;
use crate::dialects::affine::{self, AffineForOp};
use crate::dialects::linalg::{self, LinalgOp};
use crate::dialects::scf::{self, ForOp, ForallOp, ParallelOp};
use crate::dialects::shaped::shape_of;
use crate::dialects::shaped::slice::dropped_dimensions;
use crate::dialects::{arith, memref, tensor};
use crate::interfaces::{
    Bounds, OffsetSizeAndStrideOpInterface, Side, ValueBoundsOpImpl, ValueBoundsOpInterface,
};

pub(super) fn register(registry: &mut Registry) {
    attach!(registry, ValueBoundsOpInterface:
        affine::AffineApplyOp, affine::AffineMinOp, affine::AffineMaxOp, AffineForOp,
        affine::AffineDelinearizeIndexOp,
        arith::AddIOp, arith::SubIOp, arith::MulIOp, arith::FloorDivSIOp, arith::CeilDivSIOp,
        arith::MinSIOp, arith::MaxSIOp, arith::SelectOp,
        linalg::IndexOp,
        memref::AllocOp, memref::AllocaOp, memref::CastOp, memref::SubViewOp,
        ForOp, ForallOp, ParallelOp, scf::IfOp,
        tensor::CastOp, tensor::EmptyOp, tensor::GenerateOp, tensor::ExtractSliceOp, tensor::PadOp,
        tensor::ExpandShapeOp, tensor::CollapseShapeOp
    );
    #[cfg(feature = "bufferization")]
    attach!(registry, ValueBoundsOpInterface: crate::dialects::bufferization::AllocTensorOp);
}

/// The counters of an scf loop, each with its lower bound, upper bound and step.
pub(crate) fn counters(cx: &Context, op: Op) -> Vec<(Value, [Index; 3])> {
    let indices = |values: &[Value]| values.iter().map(Index::from).collect::<Vec<_>>();
    let [lower, upper, step] = if let Some(op) = op.cast::<ForallOp>(cx) {
        op.mixed_bounds(cx)
    } else if let Some(op) = op.cast::<ParallelOp>(cx) {
        [op.lower_bound(cx), op.upper_bound(cx), op.step(cx)].map(indices)
    } else if let Some(op) = op.cast::<ForOp>(cx).filter(|op| !op.unsigned_cmp(cx)) {
        [op.lower_bound(cx), op.upper_bound(cx), op.step(cx)].map(|bound| vec![bound.into()])
    } else {
        return Vec::new();
    };
    let values =
        op.cast::<LoopLikeOpInterface>(cx).map_or(&[][..], |op| op.induction_variables(cx));
    values
        .iter()
        .enumerate()
        .map(|(at, &value)| (value, [lower[at], upper[at], step[at]]))
        .collect()
}

/// `|cx, op, bounds| -> AffineExpr` gives the op's result.
macro_rules! equal_to {
    ($($op:ty = |$cx:ident, $this:ident, $bounds:ident| $expr:expr;)*) => {$(
        impl ValueBoundsOpImpl for $op {
            fn bound_index(self, $cx: &Context, value: Value, $bounds: &mut Bounds) {
                let $this = self;
                let (own, same) = ($bounds.index($cx, value), $expr);
                $bounds.equal(own, same);
            }
        }
    )*};
}

equal_to! {
    affine::AffineApplyOp = |cx, op, bounds| {
        bounds.results(cx, op.map(cx), op.operands(cx)).remove(0)
    };
    arith::AddIOp = |cx, op, bounds| bounds.index(cx, op.lhs(cx)) + bounds.index(cx, op.rhs(cx));
    arith::SubIOp = |cx, op, bounds| bounds.index(cx, op.lhs(cx)) - bounds.index(cx, op.rhs(cx));
    arith::MulIOp = |cx, op, bounds| bounds.index(cx, op.lhs(cx)) * bounds.index(cx, op.rhs(cx));
    arith::FloorDivSIOp = |cx, op, bounds| {
        bounds.index(cx, op.lhs(cx)).floor_div(bounds.index(cx, op.rhs(cx)))
    };
    arith::CeilDivSIOp = |cx, op, bounds| {
        bounds.index(cx, op.lhs(cx)).ceil_div(bounds.index(cx, op.rhs(cx)))
    };
}

/// Adds that `own` is one of `choices`: the greatest or the least, if `side` says so. Beyond that
/// it lies within the numbers that bound all of them.
fn one_of(
    cx: &Context,
    bounds: &mut Bounds,
    own: Value,
    choices: &[AffineExpr],
    side: Option<Side>,
) {
    let own = bounds.index(cx, own);
    for choice in choices {
        match side {
            Some(Side::Lower) => bounds.at_most(own.clone(), choice.clone()),
            Some(Side::Upper) => bounds.at_most(choice.clone(), own.clone()),
            None => {}
        }
    }
    let mut all = |side| -> Option<Vec<_>> {
        choices.iter().map(|choice| bounds.constant(cx, side, choice)).collect()
    };
    let least = (side != Some(Side::Upper)).then(|| all(Side::Lower)?.into_iter().min());
    let greatest = (side != Some(Side::Lower)).then(|| all(Side::Upper)?.into_iter().max());
    if let Some(least) = least.flatten() {
        bounds.at_most(least, own.clone());
    }
    if let Some(greatest) = greatest.flatten() {
        bounds.at_most(own, greatest);
    }
}

fn each(cx: &Context, bounds: &mut Bounds, values: &[Value]) -> Vec<AffineExpr> {
    values.iter().map(|&value| bounds.index(cx, value)).collect()
}

macro_rules! choices {
    ($($op:ty, $side:expr, |$cx:ident, $this:ident, $bounds:ident| $choices:expr;)*) => {$(
        impl ValueBoundsOpImpl for $op {
            fn bound_index(self, $cx: &Context, value: Value, $bounds: &mut Bounds) {
                let $this = *self;
                let choices = $choices;
                one_of($cx, $bounds, value, &choices, $side);
            }
        }
    )*};
}

fn map_results(cx: &Context, bounds: &mut Bounds, op: Op) -> Vec<AffineExpr> {
    let map = op.attr(cx, "map").and_then(|map| map.as_affine_map(cx));
    map.map(|map| bounds.results(cx, map, op.operands(cx))).unwrap_or_default()
}

choices! {
    affine::AffineMinOp, Some(Side::Lower), |cx, op, bounds| map_results(cx, bounds, op);
    affine::AffineMaxOp, Some(Side::Upper), |cx, op, bounds| map_results(cx, bounds, op);
    arith::MinSIOp, Some(Side::Lower), |cx, op, bounds| each(cx, bounds, op.operands(cx));
    arith::MaxSIOp, Some(Side::Upper), |cx, op, bounds| each(cx, bounds, op.operands(cx));
    arith::SelectOp, None, |cx, op, bounds| each(cx, bounds, &op.operands(cx)[1..]);
}

impl ValueBoundsOpImpl for scf::IfOp {
    // What holds inside a branch may be false when the other is taken, so only numbers come out.
    fn bound_index(self, cx: &Context, value: Value, bounds: &mut Bounds) {
        let ends = self.regions(cx).iter().filter_map(|region| region.entry(cx)?.last_op(cx));
        let yielded: Vec<_> = ends.map(|end| end.operands(cx)[value.index(cx)]).collect();
        let is_known =
            |one: &Value| one.constant(cx).is_some() || !one.is_defined_inside(cx, *self);
        if yielded.iter().all(is_known) {
            let choices = each(cx, bounds, &yielded);
            one_of(cx, bounds, value, &choices, None);
        }
    }
}

impl ValueBoundsOpImpl for affine::AffineDelinearizeIndexOp {
    fn bound_index(self, cx: &Context, value: Value, bounds: &mut Bounds) {
        let basis = Index::join(self.static_basis(cx), self.dynamic_basis(cx));
        let inner = &basis[basis.len() + 1 - self.results(cx).len()..];
        let (position, own) = (value.index(cx), bounds.index(cx, value));
        let mut digit = bounds.index(cx, self.linear_index(cx));
        for &size in &inner[position..] {
            digit = digit.floor_div(bounds.index(cx, size));
        }
        if position > 0 {
            digit = digit % bounds.index(cx, inner[position - 1]);
        }
        bounds.equal(own, digit);
    }
}

impl ValueBoundsOpImpl for linalg::IndexOp {
    fn bound_index(self, cx: &Context, value: Value, bounds: &mut Bounds) {
        let own = bounds.index(cx, value);
        bounds.at_most(0, own.clone());
        let nest = self.enclosing::<LinalgOp>(cx);
        let source = nest.and_then(|nest| nest.loop_source(cx, self.dim(cx) as usize));
        if let Some((operand, dimension)) = source {
            let size = bounds.dimension(cx, operand, dimension);
            bounds.at_most(own + 1, size);
        }
    }
}

fn bound_counter(cx: &Context, op: Op, value: Value, bounds: &mut Bounds) {
    let Some((_, [lower, upper, step])) = counters(cx, op).into_iter().find(|own| own.0 == value)
    else {
        return;
    };
    let [own, lower, upper] = [value.into(), lower, upper].map(|index| bounds.index(cx, index));
    bounds.at_most(lower.clone(), own.clone());
    bounds.at_most(own.clone() + 1, upper);
    if let Some(step @ 2..) = step.constant(cx) {
        let trips = bounds.unknown();
        bounds.equal(own, lower + trips * step);
    }
}

/// The position of a result or of a block argument among what a loop carries.
fn carried_position(cx: &Context, arguments: &[Value], value: Value) -> Option<usize> {
    match value.defining_op(cx) {
        Some(_) => Some(value.index(cx)),
        None => arguments.iter().position(|&argument| argument == value),
    }
}

impl ValueBoundsOpImpl for ForOp {
    fn bound_index(self, cx: &Context, value: Value, bounds: &mut Bounds) {
        bound_counter(cx, *self, value, bounds);
    }

    fn bound_dimension(self, cx: &Context, value: Value, dimension: usize, bounds: &mut Bounds) {
        let position = carried_position(cx, self.iteration_arguments(cx), value);
        if let Some(position) = position.filter(|&position| self.keeps_shape(cx, position)) {
            same_size(cx, bounds, value, self.init_args(cx)[position], dimension);
        }
    }
}

impl ValueBoundsOpImpl for ForallOp {
    fn bound_index(self, cx: &Context, value: Value, bounds: &mut Bounds) {
        bound_counter(cx, *self, value, bounds);
    }

    fn bound_dimension(self, cx: &Context, value: Value, dimension: usize, bounds: &mut Bounds) {
        if let Some(position) = carried_position(cx, self.iteration_arguments(cx), value) {
            same_size(cx, bounds, value, self.outputs(cx)[position], dimension);
        }
    }
}

impl ValueBoundsOpImpl for ParallelOp {
    fn bound_index(self, cx: &Context, value: Value, bounds: &mut Bounds) {
        bound_counter(cx, *self, value, bounds);
    }
}

impl ValueBoundsOpImpl for AffineForOp {
    fn bound_index(self, cx: &Context, value: Value, bounds: &mut Bounds) {
        if self.induction_variables(cx) != [value] {
            return;
        }
        let own = bounds.index(cx, value);
        for lower in bounds.results(cx, self.lower_bound_map(cx), self.lower_bound_operands(cx)) {
            bounds.at_most(lower, own.clone());
        }
        for upper in bounds.results(cx, self.upper_bound_map(cx), self.upper_bound_operands(cx)) {
            bounds.at_most(own.clone() + 1, upper);
        }
    }
}

fn same_size(cx: &Context, bounds: &mut Bounds, first: Value, second: Value, dimension: usize) {
    let [first, second] = [first, second].map(|value| bounds.dimension(cx, value, dimension));
    bounds.equal(first, second);
}

/// `|cx, op, dimension, bounds| -> Option<AffineExpr>` gives a size of the op's result.
macro_rules! sized {
    ($($($op:ty),* = |$cx:ident, $this:ident, $at:ident, $bounds:ident| $size:expr;)*) => {$(
        sized!(@each [$($op),*] $cx $this $at $bounds $size);
    )*};
    (@each [$($op:ty),*] $cx:ident $this:ident $at:ident $bounds:ident $size:expr) => {$(
        impl ValueBoundsOpImpl for $op {
            fn bound_dimension(
                self,
                $cx: &Context,
                value: Value,
                $at: usize,
                $bounds: &mut Bounds,
            ) {
                let $this = self;
                if let Some(size) = $size {
                    let own = $bounds.dimension($cx, value, $at);
                    $bounds.equal(own, size);
                }
            }
        }
    )*};
}

/// For an op whose first operands are the dynamic sizes of its result.
pub(super) fn listed_size(cx: &Context, op: Op, dimension: usize) -> Option<Index> {
    Index::join(shape_of(cx, op.results(cx)[0]), op.operands(cx)).get(dimension).copied()
}

/// For a slice, whose result may leave out dimensions of size one.
pub(super) fn slice_size(cx: &Context, op: Op, dimension: usize) -> Option<Index> {
    let slice = op.cast::<OffsetSizeAndStrideOpInterface>(cx)?;
    let dropped =
        dropped_dimensions(slice.slice(cx).sizes.integers, shape_of(cx, op.results(cx)[0]))?;
    let mut kept = slice.mixed_sizes(cx).into_iter().zip(dropped).filter(|(_, dropped)| !dropped);
    kept.nth(dimension).map(|(size, _)| size)
}

#[cfg(feature = "bufferization")]
sized! {
    crate::dialects::bufferization::AllocTensorOp = |cx, op, at, bounds| match op.copy(cx) {
        Some(copied) => Some(bounds.dimension(cx, copied, at)),
        None => listed_size(cx, *op, at).map(|size| bounds.index(cx, size)),
    };
}

sized! {
    tensor::EmptyOp, tensor::GenerateOp, memref::AllocOp, memref::AllocaOp = |cx, op, at, bounds| {
        listed_size(cx, *op, at).map(|size| bounds.index(cx, size))
    };
    tensor::ExtractSliceOp, memref::SubViewOp = |cx, op, at, bounds| {
        slice_size(cx, *op, at).map(|size| bounds.index(cx, size))
    };
    tensor::CastOp, memref::CastOp = |cx, op, at, bounds| {
        Some(bounds.dimension(cx, op.source(cx), at))
    };
    tensor::PadOp = |cx, op, at, bounds| {
        let inner = bounds.dimension(cx, op.source(cx), at);
        let padding = op.mixed_low(cx).into_iter().zip(op.mixed_high(cx)).nth(at);
        padding.map(|(low, high)| inner + bounds.index(cx, low) + bounds.index(cx, high))
    };
    tensor::ExpandShapeOp = |cx, op, at, bounds| {
        op.mixed_output_shape(cx).get(at).map(|&size| bounds.index(cx, size))
    };
    tensor::CollapseShapeOp = |cx, op, at, bounds| {
        let group = op.reassociation(cx).into_iter().nth(at).unwrap_or_default();
        let sizes = group.into_iter().map(|part| bounds.dimension(cx, op.src(cx), part as usize));
        sizes.reduce(|product, size| product * size)
    };
}
