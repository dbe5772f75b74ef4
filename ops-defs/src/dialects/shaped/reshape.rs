//! Changes of shape.

use odsgen_runtime::prelude::*;
use odsgen_runtime::{DYNAMIC, dynamic_count};

use super::slice::MixedList;
use super::{element_of, shape_of};

/// The groups of a reassociation: for each collapsed dimension, the expanded ones that it stands
/// for.
pub(crate) fn groups(cx: &Context, reassociation: Attr) -> Vec<Vec<i64>> {
    let entries = |list: Attr| list.as_array(cx).unwrap_or_default().iter();
    entries(reassociation)
        .map(|&group| entries(group).filter_map(|index| index.as_i64(cx)).collect())
        .collect()
}

/// The size of the dimension that a valid group of `expanded` collapses to.
pub(crate) fn group_size(expanded: &[i64], group: &[i64]) -> i64 {
    let sizes = || group.iter().map(|&index| expanded[index as usize]);
    if sizes().any(|size| size == DYNAMIC) { DYNAMIC } else { sizes().fold(1, i64::wrapping_mul) }
}

/// Checks the lengths in the `output_shape` of an expansion. `noun` is what the dialect calls its
/// entries.
pub(crate) fn verify_output_shape(cx: &Context, op: Op, shape: MixedList, noun: &str) -> Verified {
    let (found, rank) = (shape.integers.len(), shape_of(cx, op.results(cx)[0]).len());
    ensure!(
        cx,
        op,
        found == rank,
        "expected number of static shape {noun} to be equal to the output rank ({rank}) but found \
         {found} inputs instead"
    );
    let (dynamic, operands) = (dynamic_count(shape.integers), shape.operands.len());
    ensure!(
        cx,
        op,
        dynamic == operands,
        "mismatch in dynamic dims in output_shape and static_output_shape: static_output_shape has \
         {dynamic} dynamic \
         dims while output_shape has {operands} values"
    );
    Ok(())
}

/// Checks an op that gives its first operand the shape that its second holds. `kind` is `tensor` or
/// `memref`.
pub(crate) fn verify_reshape(cx: &Context, op: Op, kind: &str) -> Verified {
    let source = op.operands(cx)[0];
    let shape = op.operands(cx)[1];
    let result = op.results(cx)[0];
    let keeps_element = element_of(cx, source) == element_of(cx, result);
    ensure!(
        cx,
        op,
        keeps_element,
        "element types of source and destination {kind} types should be the same"
    );
    let (source, result) = (source.ty(cx), result.ty(cx));
    for (noun, ty) in [("source", source), ("result", result)] {
        ensure!(
            cx,
            op,
            super::has_identity_layout(cx, ty),
            "{noun} memref type should have identity affine map"
        );
    }
    let Some(rank) = result.rank(cx) else { return Ok(()) };
    if let (true, Some(before), Some(after)) =
        (source.is_tensor(cx), source.element_count(cx), result.element_count(cx))
    {
        ensure!(
            cx,
            op,
            before == after,
            "source and destination tensor should have the same number of elements"
        );
    }
    let length = shape_of(cx, shape)[0];
    ensure!(
        cx,
        op,
        length != DYNAMIC,
        "cannot use shape operand with dynamic length to reshape to statically-ranked {kind} type"
    );
    ensure!(
        cx,
        op,
        length == rank as i64,
        "length of shape operand differs from the result's {kind} rank"
    );
    Ok(())
}
