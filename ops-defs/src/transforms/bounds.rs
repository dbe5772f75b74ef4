//! Building the bounds that [`Bounds`] finds.

use odsgen_runtime::prelude::*;
use odsgen_runtime::{Index, IntoIndex};

use crate::dialects::{affine, shapes};
use crate::interfaces::{Bounds, Quantity, Side};

/// Builds a bound of `index` from the values that `keep` accepts, if one is found. A constant is
/// preferred.
pub fn build_bound(
    cx: &mut Rewriter,
    side: Side,
    index: impl IntoIndex,
    keep: impl Fn(&Context, Value) -> bool,
) -> Option<Index> {
    let mut bounds = Bounds::new();
    let expr = bounds.index(cx, index);
    let (map, quantities) = bounds.bound(cx, side, &expr, |own| keep(cx, own.value()))?;
    let build = |quantity| match quantity {
        Quantity::Index(value) => value.into(),
        Quantity::Dimension(shaped, dimension) => shapes::size(cx, shaped, dimension),
    };
    let symbols: Vec<_> = quantities.into_iter().map(build).collect();
    Some(affine::apply(cx, map.results[0].clone(), (), symbols))
}

/// Builds, just before `op`, a bound of an index in it that holds in all its iterations.
pub fn build_bound_outside(
    cx: &mut Rewriter,
    side: Side,
    index: impl IntoIndex,
    op: impl Into<Op>,
) -> Option<Index> {
    let op = op.into();
    let is_outside = |cx: &Context, value: Value| !value.is_defined_inside(cx, op);
    cx.at(InsertPoint::Before(op), |cx| build_bound(cx, side, index, is_outside))
}
