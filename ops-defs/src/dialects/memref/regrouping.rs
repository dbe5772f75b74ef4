//! Views that merge or split groups of dimensions.

use odsgen_runtime::DYNAMIC;
use odsgen_runtime::prelude::*;

use super::views::strided_view;
use super::{CollapseShapeOp, ExpandShapeOp};
use crate::dialects::shaped::regroup::collapsed_shape;
use crate::dialects::shaped::slice::MixedList;
use crate::dialects::shaped::{
    has_identity_layout, may_be_equal, multiply, quoted, reshape, shape_of,
};

fn verify_groups(
    cx: &Context,
    op: Op,
    collapsed: &[i64],
    expanded: &[i64],
    groups: &[Vec<i64>],
) -> Verified {
    let found = groups.len();
    let wanted = collapsed.len();
    let rank = expanded.len() as i64;
    ensure!(
        cx,
        op,
        found == wanted,
        "invalid number of reassociation groups: found {found}, expected {wanted}"
    );
    let mut next = 0;
    for (dimension, (group, &size)) in groups.iter().zip(collapsed).enumerate() {
        for &index in group {
            ensure!(cx, op, index == next, "reassociation indices must be contiguous");
            ensure!(cx, op, index < rank, "reassociation index {index} is out of bounds");
            next += 1;
        }
        let product = reshape::group_size(expanded, group);
        ensure!(
            cx,
            op,
            (size == DYNAMIC) == (product == DYNAMIC),
            "collapsed dim ({dimension}) must be dynamic if and only if reassociation group is \
             dynamic"
        );
        ensure!(
            cx,
            op,
            size == product,
            "collapsed dim size ({size}) must equal reassociation group size ({product})"
        );
    }
    if collapsed.is_empty() {
        let has_one_element = expanded.iter().all(|&size| size == 1);
        ensure!(
            cx,
            op,
            has_one_element,
            "rank 0 memrefs can only be extended/collapsed with/from ones"
        );
    } else {
        ensure!(
            cx,
            op,
            next == rank,
            "expanded rank ({rank}) inconsistent with number of reassociation indices ({next})"
        );
    }
    Ok(())
}

/// A view of `source` with the identity layout if that has, and otherwise with what `strides` makes
/// of its strides.
fn regrouped_type(
    cx: &Context,
    source: Type,
    shape: &[i64],
    strides: impl FnOnce(&[i64]) -> Option<Vec<i64>>,
) -> Option<Type> {
    if has_identity_layout(cx, source) {
        let element = source.element_type_or_self(cx);
        return Some(cx.memref_type_with(shape, element, None, source.memory_space(cx)));
    }
    let (own, offset) = source.strides_and_offset(cx)?;
    Some(strided_view(cx, source, shape, &strides(&own)?, offset))
}

/// The type that valid groups expand `source` to, if it is strided.
pub(crate) fn expanded_type(
    cx: &Context,
    source: Type,
    shape: &[i64],
    groups: &[Vec<i64>],
) -> Option<Type> {
    regrouped_type(cx, source, shape, |outer| {
        let mut strides = vec![1; shape.len()];
        for (group, mut stride) in groups.iter().zip(outer.iter().copied()) {
            for &index in group.iter().rev() {
                strides[index as usize] = stride;
                stride = multiply(stride, shape[index as usize]);
            }
        }
        Some(strides)
    })
}

/// The type that valid groups collapse `source` to, if it is strided and none has known gaps.
pub(crate) fn collapsed_type(cx: &Context, source: Type, groups: &[Vec<i64>]) -> Option<Type> {
    let expanded = source.shape(cx)?;
    regrouped_type(cx, source, &collapsed_shape(expanded, groups), |inner| {
        let stride = |group: &Vec<i64>| {
            let range = *group.first()? as usize..=*group.last()? as usize;
            collapsed_stride(&expanded[range.clone()], inner.get(range)?)
        };
        groups.iter().map(stride).collect()
    })
}

fn verify_layout(cx: &Context, op: Op, noun: &str, wanted: Option<Type>) -> Verified {
    if op.operands(cx)[0].ty(cx).strides_and_offset(cx).is_none() {
        return Ok(());
    }
    let message = "invalid source layout map or collapsing non-contiguous dims";
    let (wanted, found) = (wanted.ok_or_else(|| op.error(cx, message))?, op.results(cx)[0].ty(cx));
    ensure!(
        cx,
        op,
        wanted == found,
        "expected {noun} type to be {} but found {}",
        quoted(cx, wanted),
        quoted(cx, found)
    );
    Ok(())
}

impl Verify for ExpandShapeOp {
    fn verify(self, cx: &Context) -> Verified {
        let (collapsed, expanded) = (shape_of(cx, self.src(cx)), shape_of(cx, self.result(cx)));
        let from = collapsed.len();
        let to = expanded.len();
        let groups = reshape::groups(cx, self.reassociation_attr(cx));
        ensure!(
            cx,
            self,
            from <= to,
            "has source rank {from} and result rank {to}. This is not an expansion ({from} > {to})."
        );
        verify_groups(cx, *self, collapsed, expanded, &groups)?;
        let wanted = expanded_type(cx, self.src(cx).ty(cx), expanded, &groups);
        verify_layout(cx, *self, "expanded", wanted)?;
        let shape =
            MixedList { integers: self.static_output_shape(cx), operands: self.output_shape(cx) };
        reshape::verify_output_shape(cx, *self, shape, "bounds")?;
        for (position, (&size, &given)) in expanded.iter().zip(shape.integers).enumerate() {
            ensure!(
                cx,
                self,
                size == DYNAMIC || size == given,
                "invalid output shape provided at pos {position}"
            );
        }
        Ok(())
    }
}

/// The stride of the dimension that a group collapses to, unless the group is known to have gaps.
fn collapsed_stride(sizes: &[i64], strides: &[i64]) -> Option<i64> {
    let last = sizes.iter().rposition(|&size| size != 1).unwrap_or(0);
    // A dynamic size may turn out to be one, which makes its stride meaningless.
    let collapsed = if *sizes.get(last)? == DYNAMIC && last > 0 { DYNAMIC } else { strides[last] };
    let mut running = collapsed;
    let is_contiguous = (1..sizes.len()).rev().all(|index| {
        running = multiply(running, sizes[index]);
        sizes[index - 1] == 1 || may_be_equal(running, strides[index - 1])
    });
    is_contiguous.then_some(collapsed)
}

impl Verify for CollapseShapeOp {
    fn verify(self, cx: &Context) -> Verified {
        let (expanded, collapsed) = (shape_of(cx, self.src(cx)), shape_of(cx, self.result(cx)));
        let from = expanded.len();
        let to = collapsed.len();
        let groups = reshape::groups(cx, self.reassociation_attr(cx));
        ensure!(
            cx,
            self,
            from >= to,
            "has source rank {from} and result rank {to}. This is not a collapse ({from} < {to})."
        );
        verify_groups(cx, *self, collapsed, expanded, &groups)?;
        verify_layout(cx, *self, "collapsed", collapsed_type(cx, self.src(cx).ty(cx), &groups))
    }
}
