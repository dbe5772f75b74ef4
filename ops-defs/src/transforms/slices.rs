//! Patterns that merge slices of tensors, and move them towards their producers.

use odsgen_runtime::AffineExpr::{Dim, Symbol};
use odsgen_runtime::prelude::*;
use odsgen_runtime::{DYNAMIC, Index};

use crate::dialects::affine::{self, AffineLinearizeIndexOp};
use crate::dialects::arith::ConstantOp;
use crate::dialects::shaped::shape_of;
use crate::dialects::shaped::slice::dropped_dimensions;
use crate::dialects::tensor::{
    CastOp, CollapseShapeOp, ConcatOp, EmptyOp, ExpandShapeOp, ExtractSliceOp, InsertSliceOp,
    ParallelInsertSliceOp,
};
use crate::interfaces::{Bounds, ReifyRankedShapedTypeOpInterface, Tile};

fn producer<T: Cast<Op>>(cx: &Context, value: Value) -> Option<T> {
    value.defining_op(cx)?.cast(cx)
}

/// Adds the patterns that make one slice of a slice of a slice, and one insertion of two where the
/// first only adds dimensions of size one.
pub fn populate_merge_consecutive_slices(patterns: &mut Patterns) {
    patterns.add_named("MergeConsecutiveExtractSlice", |cx, op| merge_extracts(cx, op).is_some());
    patterns.add_named("MergeConsecutiveInsertSlice", |cx, op: InsertSliceOp| {
        merge_inserts(cx, *op).is_some()
    });
    patterns.add_named("MergeConsecutiveParallelInsertSlice", |cx, op: ParallelInsertSliceOp| {
        merge_inserts(cx, *op).is_some()
    });
}

/// The offsets, sizes and strides in `whole` of a slice `inner` of its slice `outer`. `dropped`
/// says which dimensions `outer` leaves out.
pub fn compose_slices(
    cx: &mut Rewriter,
    mut outer: [Vec<Index>; 3],
    dropped: &[bool],
    inner: [Vec<Index>; 3],
) -> [Vec<Index>; 3] {
    let [offsets, sizes, strides] = &mut outer;
    let kept = (0..dropped.len()).filter(|&dimension| !dropped[dimension]);
    for (own, at) in kept.enumerate() {
        let moved = Symbol(0) * Symbol(1) + Symbol(2);
        offsets[at] = affine::apply(cx, moved, (), [inner[0][own], strides[at], offsets[at]]);
        sizes[at] = inner[1][own];
        strides[at] = affine::apply(cx, Symbol(0) * Symbol(1), (), [inner[2][own], strides[at]]);
    }
    outer
}

fn lists(cx: &Context, op: ExtractSliceOp) -> [Vec<Index>; 3] {
    let slice = op.slice(cx);
    [slice.offsets, slice.sizes, slice.strides].map(|list| list.to_vec())
}

fn merge_extracts(cx: &mut Rewriter, inner: ExtractSliceOp) -> Option<()> {
    let outer: ExtractSliceOp = producer(cx, inner.source(cx))?;
    let dropped = dropped_dimensions(outer.static_sizes(cx), shape_of(cx, outer.result(cx)))?;
    let shape = shape_of(cx, inner.result(cx)).to_vec();
    // The new offsets and strides are products with these.
    let is_huge = |own: &Index| own.constant(cx).is_some_and(|own| i32::try_from(own).is_err());
    if lists(cx, outer)[2].iter().any(is_huge) {
        return None;
    }
    // With a negative stride, a slice that verifies may still run off the start.
    let merge = |cx: &mut Rewriter| {
        let lists = compose_slices(cx, lists(cx, outer), &dropped, lists(cx, inner));
        let lists = lists.each_ref().map(Vec::as_slice);
        let merged = ExtractSliceOp::create_strided(cx, &shape, outer.source(cx), lists);
        merged.verify_own(cx).map(|()| merged)
    };
    let merged = cx.tentatively(merge).ok()?;
    cx.replace_op(inner, merged);
    Some(())
}

fn merge_inserts(cx: &mut Rewriter, outer: Op) -> Option<()> {
    let inner: InsertSliceOp = producer(cx, outer.operands(cx)[0])?;
    Tile::of_slice(cx, outer).and(Tile::of_slice(cx, inner))?;
    let (part, whole) = (inner.source(cx), inner.dest(cx));
    dropped_dimensions(shape_of(cx, whole), shape_of(cx, part))?;
    whole.ty(cx).has_static_shape(cx).then(|| cx.set_operand(outer, 0, part))
}

/// Adds the patterns that turn a slice of a reshape into a reshape of a slice, where the slice is
/// contiguous. The producer of the reshape can then be fused.
pub fn populate_bubble_up_slices(patterns: &mut Patterns) {
    patterns.add_named("BubbleUpExtractSliceThroughExpandShape", |cx, op| {
        slice_before_expanding(cx, op).is_some()
    });
    patterns.add_named("BubbleUpExtractSliceThroughCollapseShape", |cx, op| {
        slice_before_collapsing(cx, op).is_some()
    });
}

/// The part that a slice takes, if it has no strides and keeps all dimensions.
fn plain_part(cx: &Context, slice: ExtractSliceOp) -> Option<Tile> {
    Tile::of_slice(cx, slice).filter(|part| part.rank() == shape_of(cx, slice.result(cx)).len())
}

fn slice_before_expanding(cx: &mut Rewriter, slice: ExtractSliceOp) -> Option<()> {
    let expand: ExpandShapeOp = producer(cx, slice.source(cx))?;
    let (part, groups) = (plain_part(cx, slice)?, expand.reassociation(cx));
    let shape = expand.mixed_output_shape(cx);
    let is_whole = |&at: &i64| {
        let at = at as usize;
        part.offsets[at].is(cx, 0) && Bounds::are_equal(cx, part.sizes[at], shape[at])
    };
    // Contiguous is: single rows, then one range, then whole dimensions.
    let is_contiguous = |group: &Vec<i64>| {
        let after_rows = group.iter().skip_while(|&&at| part.sizes[at as usize].is(cx, 1));
        after_rows.skip(1).all(is_whole)
    };
    if !groups.iter().all(is_contiguous) {
        return None;
    }
    let mut flat = Tile::default();
    for group in &groups {
        let own = part.select(group.iter().map(|&at| at as usize));
        let times = |size, &factor| affine::apply(cx, Dim(0) * Symbol(0), [size], [factor]);
        let size = own.sizes.iter().fold(Index::Static(1), times);
        let digits = ConstantOp::materialize_all(cx, own.offsets);
        let basis: Vec<_> = group.iter().map(|&at| shape[at as usize]).collect();
        let (fixed, dynamic) = Index::split(&basis);
        let offset = AffineLinearizeIndexOp::builder(&fixed).dynamic_basis(&dynamic).disjoint(true);
        flat.push(offset.multi_index(&digits).build(cx).linear_index(cx), size);
    }
    let sliced = ExtractSliceOp::create(cx, expand.src(cx), &flat).result(cx);
    let expanded = ExpandShapeOp::create(cx, sliced, &groups, part.sizes);
    cx.replace_op(slice, expanded);
    Some(())
}

fn slice_before_collapsing(cx: &mut Rewriter, slice: ExtractSliceOp) -> Option<()> {
    let collapse: CollapseShapeOp = producer(cx, slice.source(cx))?;
    let (part, groups) = (plain_part(cx, slice)?, collapse.reassociation(cx));
    let shape = shape_of(cx, collapse.src(cx));
    let mut wide = Tile::default();
    for (at, group) in groups.iter().enumerate() {
        let extents: Vec<_> = group.iter().map(|&own| shape[own as usize]).collect();
        let spread = spread(cx, part.offsets[at], part.sizes[at], &extents)?;
        spread.into_iter().for_each(|(offset, size)| wide.push(offset, size));
    }
    if wide.rank() != shape.len() {
        return None;
    }
    let sliced = ExtractSliceOp::create(cx, collapse.src(cx), &wide).result(cx);
    let collapsed = CollapseShapeOp::create(cx, sliced, &groups).result(cx);
    let collapsed = CastOp::create_if_needed(cx, collapsed, slice.result(cx).ty(cx));
    cx.replace_op_with(slice, &[collapsed]);
    Some(())
}

/// The box, in dimensions of these extents, that is a range of their flat form.
fn spread(
    cx: &Context,
    offset: Index,
    size: Index,
    extents: &[i64],
) -> Option<Vec<(Index, Index)>> {
    let (Some(mut offset), Some(mut size)) = (offset.constant(cx), size.constant(cx)) else {
        let wide = extents.iter().filter(|&&extent| extent != 1).count();
        let range = |&extent: &i64| if extent == 1 { (0.into(), 1.into()) } else { (offset, size) };
        return (wide == 1).then(|| extents.iter().map(range).collect());
    };
    let mut ranges = Vec::new();
    for &extent in extents.iter().rev() {
        if extent == DYNAMIC || extent == 0 {
            return None;
        }
        let start = offset % extent;
        let length = if size >= extent { extent } else { size };
        if start + length > extent || (size >= extent && size % extent != 0) {
            return None;
        }
        ranges.push((start.into(), length.into()));
        (offset, size) = (offset / extent, (size / extent).max(1));
    }
    ranges.reverse();
    Some(ranges)
}

/// Adds the patterns that turn a slice, a reshape or a concatenation of `tensor.empty` into
/// another. With `single_use_only`, the old one must then be unused.
pub fn populate_fold_tensor_empty(patterns: &mut Patterns, single_use_only: bool) {
    let fold = move |cx: &mut Rewriter, op: Op, sources: usize| {
        let is_empty = |&source: &Value| {
            producer::<EmptyOp>(cx, source).is_some()
                && (!single_use_only || source.has_one_use(cx))
        };
        let shaped = op.cast::<ReifyRankedShapedTypeOpInterface>(cx);
        let Some(shaped) = shaped.filter(|_| op.operands(cx)[..sources].iter().all(is_empty))
        else {
            return false;
        };
        let (sizes, ty) = (shaped.result_shape(cx, 0), op.results(cx)[0].ty(cx));
        let (shape, dynamic) = Index::split(&sizes);
        let own = crate::dialects::tensor::with_shape(cx, ty, &shape);
        let empty = EmptyOp::builder(own).dynamic_sizes(&dynamic).build(cx).result(cx);
        let empty = CastOp::create_if_needed(cx, empty, ty);
        cx.replace_op_with(op, &[empty]);
        true
    };
    patterns.add_named("FoldEmptyWithExtractSlice", move |cx, op: ExtractSliceOp| fold(cx, *op, 1));
    patterns.add_named("FoldEmptyWithExpandShape", move |cx, op: ExpandShapeOp| fold(cx, *op, 1));
    patterns
        .add_named("FoldEmptyWithCollapseShape", move |cx, op: CollapseShapeOp| fold(cx, *op, 1));
    patterns.add_named("FoldConcatsOfEmpty", move |cx, op: ConcatOp| {
        fold(cx, *op, op.operands(cx).len())
    });
}
