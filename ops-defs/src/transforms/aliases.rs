//! Makes accesses through a view go to the buffer that it views.
//!
//! ```text
//! %v = memref.subview %b[%o] [4] [2]
//! memref.load %v[%i]                    ==>   memref.load %b[%o + %i * 2]
//! ```

use odsgen_runtime::AffineExpr::Symbol;
use odsgen_runtime::prelude::*;
use odsgen_runtime::{DYNAMIC, Index};

use crate::dialects::affine::{self, AffineDelinearizeIndexOp, AffineLinearizeIndexOp};
use crate::dialects::arith::ConstantOp;
use crate::dialects::memref::{
    CastOp, CollapseShapeOp, ExpandShapeOp, ExtractStridedMetadataOp, LoadOp, StoreOp, SubViewOp,
};
use crate::dialects::shaped::regroup::select;
use crate::dialects::shaped::shape_of;
use crate::dialects::shaped::simplify::{Lists, add_patterns, producer, replace, when};

/// Adds the patterns that make `memref.load` and `memref.store` skip a `subview`, an `expand_shape`
/// or a `collapse_shape`, and that make one subview of two that have no strides. With the
/// feature `vectorize`, so do the loads, stores and transfers of vectors where they can.
pub fn populate_fold_memref_aliases(patterns: &mut Patterns) {
    add_patterns!(patterns, {
        "LoadOpOfSubViewOpFolder" => skip::<LoadOp, SubViewOp>,
        "LoadOpOfExpandShapeOpFolder" => skip::<LoadOp, ExpandShapeOp>,
        "LoadOpOfCollapseShapeOpFolder" => skip::<LoadOp, CollapseShapeOp>,
        "StoreOpOfSubViewOpFolder" => skip::<StoreOp, SubViewOp>,
        "StoreOpOfExpandShapeOpFolder" => skip::<StoreOp, ExpandShapeOp>,
        "StoreOpOfCollapseShapeOpFolder" => skip::<StoreOp, CollapseShapeOp>,
        "SubViewOfSubViewFolder" => merge_subviews,
    });
    #[cfg(feature = "vectorize")]
    super::vectors::populate_fold_views_into_accesses(patterns);
}

/// The buffer that `view` is a `subview`, an `expand_shape` or a `collapse_shape` of, and the
/// indices in it of the element at `indices`, which must be within the view. For any other value
/// it builds nothing.
pub fn resolve_view_indices(
    cx: &mut Rewriter,
    view: Value,
    indices: &[Value],
) -> Option<(Value, Vec<Value>)> {
    resolve(cx, view, indices, true)
}

/// The same, where the indices are within the view only if `are_inside`.
pub(super) fn resolve(
    cx: &mut Rewriter,
    view: Value,
    indices: &[Value],
    are_inside: bool,
) -> Option<(Value, Vec<Value>)> {
    let op = view.defining_op(cx)?;
    let resolved = if let Some(subview) = op.cast::<SubViewOp>(cx) {
        let indices: Vec<_> = indices.iter().map(Index::from).collect();
        let moved = through_subview(cx, subview, &indices)?;
        ConstantOp::materialize_all(cx, moved)
    } else if let Some(expand) = op.cast(cx) {
        through_expand(cx, expand, indices, are_inside)
    } else {
        through_collapse(cx, op.cast(cx)?, indices)
    };
    Some((op.operands(cx)[0], resolved))
}

fn through_subview(cx: &mut Rewriter, view: SubViewOp, indices: &[Index]) -> Option<Vec<Index>> {
    let dropped = view.dropped_dimensions(cx)?;
    let Lists { mut offsets, strides, .. } = Lists::of(view.slice(cx));
    for (at, &index) in (0..dropped.len()).filter(|&at| !dropped[at]).zip(indices) {
        let moved = Symbol(0) + Symbol(1) * Symbol(2);
        offsets[at] = affine::apply(cx, moved, (), [offsets[at], index, strides[at]]);
    }
    Some(offsets)
}

fn through_expand(
    cx: &mut Rewriter,
    view: ExpandShapeOp,
    indices: &[Value],
    are_inside: bool,
) -> Vec<Value> {
    let sizes = Index::join(view.static_output_shape(cx), view.output_shape(cx));
    let groups = view.reassociation(cx);
    let mut join = |group: &Vec<i64>| {
        if let [only] = group[..] {
            return indices[only as usize];
        }
        let (basis, dynamic) = Index::split(&select(&sizes, group));
        let builder = AffineLinearizeIndexOp::builder(&basis).dynamic_basis(&dynamic);
        builder.multi_index(&select(indices, group)).disjoint(are_inside).build(cx).linear_index(cx)
    };
    groups.iter().map(&mut join).collect()
}

fn through_collapse(cx: &mut Rewriter, view: CollapseShapeOp, indices: &[Value]) -> Vec<Value> {
    let shape = shape_of(cx, view.src(cx)).to_vec();
    if indices.is_empty() || shape.contains(&0) {
        return vec![ConstantOp::create_index(cx, 0); shape.len()];
    }
    let sizes = ExtractStridedMetadataOp::builder(view.src(cx)).build(cx).sizes(cx).to_vec();
    let mut resolved = Vec::new();
    for (group, &index) in view.reassociation(cx).iter().zip(indices) {
        if group.len() == 1 {
            resolved.push(index);
            continue;
        }
        let is_dynamic = |&at: &i64| shape[at as usize] == DYNAMIC;
        let dynamic: Vec<_> = group.iter().copied().filter(is_dynamic).collect();
        let split = AffineDelinearizeIndexOp::builder(index, &select(&shape, group))
            .dynamic_basis(&select(&sizes, &dynamic))
            .multi_index_types(&vec![cx.index_type(); group.len()]);
        resolved.extend(split.build(cx).multi_index(cx));
    }
    resolved
}

fn skip<Access: Into<Op>, View: Cast<Op>>(cx: &mut Rewriter, op: Access) -> Option<()> {
    let op = op.into();
    let position = usize::from(op.is::<StoreOp>(cx));
    let (view, indices) = (op.operands(cx)[position], op.operands(cx)[position + 1..].to_vec());
    producer::<View>(cx, view)?;
    let (buffer, indices) = resolve_view_indices(cx, view, &indices)?;
    cx.set_operand(op, position, buffer);
    cx.set_operand_group(op, position + 1, &indices);
    Some(())
}

fn merge_subviews(cx: &mut Rewriter, op: SubViewOp) -> Option<()> {
    let outer = producer::<SubViewOp>(cx, op.source(cx))?;
    when([op, outer].iter().all(|view| view.slice(cx).strides.is_all(cx, 1)))?;
    let (mut dropped, own_dropped) = (outer.dropped_dimensions(cx)?, op.dropped_dimensions(cx)?);
    let (mut lists, own) = (Lists::of(outer.slice(cx)), Lists::of(op.slice(cx)));
    let kept: Vec<_> = (0..dropped.len()).filter(|&at| !dropped[at]).collect();
    for (own_at, at) in kept.into_iter().enumerate() {
        (lists.sizes[at], dropped[at]) = (own.sizes[own_at], own_dropped[own_at]);
    }
    let merge = |cx: &mut Rewriter| {
        lists.offsets = through_subview(cx, outer, &own.offsets).ok_or(())?;
        if !lists.fits(shape_of(cx, outer.source(cx))) {
            return Err(());
        }
        Ok(SubViewOp::create_reduced(cx, outer.source(cx), lists.all(), &dropped))
    };
    let merged = cx.tentatively(merge).ok()?;
    let merged = CastOp::create_if_needed(cx, merged.result(cx), op.result(cx).ty(cx));
    replace(cx, op, merged)
}
