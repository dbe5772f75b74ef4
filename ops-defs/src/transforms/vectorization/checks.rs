//! What an op must be like to be vectorized.

use odsgen_runtime::prelude::*;
use odsgen_runtime::{AffineExpr, AffineOperator, DYNAMIC};

use super::{VectorizeOptions, require};
use crate::dialects::affine::AffineApplyOp;
use crate::dialects::linalg::{self, IteratorType, LinalgOp};
use crate::dialects::shaped::shape_of;
use crate::dialects::tensor;
use crate::dialects::vector::Dim;
use crate::interfaces::Refused;
use crate::transforms::extents::first_extent;

/// Whether a vector can hold values of this type.
pub(super) fn is_element(cx: &Context, ty: Type) -> bool {
    ty.is_integer(cx) || ty.is_index(cx) || ty.is_float(cx)
}

/// Checks the sizes that were asked for, and that each operand has elements for a vector.
pub(super) fn sizes(cx: &Context, op: Op, sizes: &[Dim]) -> Result<(), Refused> {
    require!(cx, op, sizes.iter().all(|dim| dim.size > 0), "needs vector sizes above 0");
    let count = sizes.iter().try_fold(1i64, |all, dim| all.checked_mul(dim.size));
    require!(cx, op, count.is_some(), "would have vectors whose size overflows");
    let may_scale = op.is::<LinalgOp>(cx) || op.is::<linalg::UnPackOp>(cx);
    let scales = sizes.iter().any(|dim| dim.scalable);
    require!(cx, op, may_scale || !scales, "cannot have scalable vector sizes");
    for &value in op.operands(cx).iter().chain(op.results(cx)) {
        let ty = value.ty(cx);
        let fits = !ty.is_vector(cx) && is_element(cx, ty.element_type_or_self(cx));
        require!(cx, op, fits, "works on '{}', which no vector can hold", ty.display(cx));
        let is_empty = shape_of(cx, value).contains(&0);
        require!(cx, op, !is_empty, "has a dimension of size 0, and no vector has");
    }
    Ok(())
}

/// The dimensions of vectors for `shape`: `sizes` if they hold it, and `shape` if there are none.
pub(super) fn lanes(
    cx: &Context,
    op: Op,
    shape: &[i64],
    sizes: &[Dim],
) -> Result<Vec<Dim>, Refused> {
    if sizes.is_empty() {
        require!(cx, op, !shape.contains(&DYNAMIC), "has a dynamic size, and needs vector sizes");
        return Ok(shape.iter().copied().map(Dim::fixed).collect());
    }
    let (wanted, found) = (shape.len(), sizes.len());
    require!(cx, op, wanted == found, "needs {wanted} vector sizes, not {found}");
    for (position, (&size, &dim)) in shape.iter().zip(sizes).enumerate() {
        holds(cx, op, position, dim, size)?;
    }
    Ok(sizes.to_vec())
}

fn holds(cx: &Context, op: Op, position: usize, dim: Dim, size: i64) -> Result<(), Refused> {
    let fits = size == DYNAMIC || size <= dim.size;
    require!(cx, op, fits, "has {size} elements for vector size #{position}, which is {dim}");
    Ok(())
}

/// What holds for every structured op.
pub(super) fn structured(
    cx: &Context,
    op: LinalgOp,
    options: &VectorizeOptions,
) -> Result<(), Refused> {
    let ranges = op.static_loop_ranges(cx);
    lanes(cx, *op, &ranges, &options.sizes)?;
    for (position, dim) in options.sizes.iter().enumerate() {
        if ranges[position] == DYNAMIC && !dim.scalable {
            holds(cx, *op, position, *dim, first_extent(cx, op, position).unwrap_or(0))?;
        }
    }
    for step in op.body(cx).ops(cx) {
        if let Some(apply) = step.cast::<AffineApplyOp>(cx) {
            let is_plain = !divides_by_non_positive(&apply.map(cx).results[0]);
            require!(cx, step, is_plain, "divides by a number that is not positive");
        }
        let Some(lookup) = step.cast::<tensor::ExtractOp>(cx) else {
            let mut values = step.operands(cx).iter().chain(step.results(cx));
            let is_scalar = values.all(|value| is_element(cx, value.ty(cx)));
            require!(cx, step, is_scalar, "works on values that no vector can hold");
            continue;
        };
        let is_allowed = options.nd_extract || lookup.indices(cx).len() == 1;
        require!(
            cx,
            step,
            is_allowed,
            "has other than one index, and needs `vectorize_nd_extract`"
        );
        let fits = is_element(cx, lookup.result(cx).ty(cx));
        require!(cx, step, fits, "gives a value that no vector can hold");
    }
    scalable(cx, op, &options.sizes)
}

/// The arithmetic that stands for an affine division is right for positive divisors only.
fn divides_by_non_positive(expr: &AffineExpr) -> bool {
    let AffineExpr::Binary(operator, lhs, rhs) = expr else { return false };
    let divides = !matches!(operator, AffineOperator::Add | AffineOperator::Mul);
    (divides && matches!(**rhs, AffineExpr::Constant(..=0)))
        || divides_by_non_positive(lhs)
        || divides_by_non_positive(rhs)
}

/// Only such scalable dimensions are taken as can be lowered: the last that is a reduction, or up
/// to two parallel ones in a row, after which all parallel ones have one lane.
fn scalable(cx: &Context, op: LinalgOp, sizes: &[Dim]) -> Result<(), Refused> {
    let chosen: Vec<usize> = (0..sizes.len()).filter(|&at| sizes[at].scalable).collect();
    let Some(&last) = chosen.last() else { return Ok(()) };
    let kinds = op.iterator_types(cx);
    let is_parallel = |at: usize| kinds[at] == IteratorType::Parallel;
    let is_innermost = match is_parallel(last) {
        true => (last + 1..sizes.len()).all(|at| !is_parallel(at) || sizes[at].size == 1),
        false => last + 1 == sizes.len() && !op.is::<linalg::MatmulOp>(cx),
    };
    let is_pair = |first: usize| first + 1 == last && is_parallel(first) && is_parallel(last);
    let are_few = match chosen[..] {
        [_] => true,
        [first, _] => is_pair(first),
        _ => false,
    };
    require!(cx, op, is_innermost && are_few, "cannot have scalable vectors along these loops");
    Ok(())
}

/// What holds for an op whose loops become the dimensions of its vectors.
pub(super) fn nest(cx: &Context, op: LinalgOp) -> Result<(), Refused> {
    let maps = op.indexing_maps(cx);
    let are_plain = maps.iter().all(|map| map.is_projected_permutation(true));
    require!(cx, op, are_plain, "has an indexing map that is no projected permutation");
    let reduces = op.iterator_types(cx).contains(&IteratorType::Reduction);
    let writes_once = maps[op.inputs(cx).len()..].iter().all(|map| map.is_permutation());
    require!(cx, op, reduces || writes_once, "has no reduction, but an init that lacks a loop");
    Ok(())
}
