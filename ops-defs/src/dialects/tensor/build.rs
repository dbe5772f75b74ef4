//! Constructors that take mixed lists, and work out the result's type.

use odsgen_runtime::prelude::*;
use odsgen_runtime::rewrite::conversion::TypeConverter;
use odsgen_runtime::{DYNAMIC, Index, IntoIndices};

use super::canonical::casts::type_refines;
use super::{
    CastOp, CollapseShapeOp, EmptyOp, ExpandShapeOp, ExtractSliceOp, GenerateOp, InsertSliceOp,
    PadOp, ParallelInsertSliceOp, YieldOp, with_shape,
};
use crate::dialects::shaped::slice::{verifiable_offsets, with_lists};
use crate::dialects::shaped::{self, shape_of};
use crate::interfaces::Tile;

impl EmptyOp {
    /// Creates a tensor of these sizes.
    pub fn create(cx: &mut Rewriter, sizes: impl IntoIndices, element: Type) -> Self {
        let (shape, dynamic) = Index::split(&sizes.into_indices(cx));
        Self::builder(cx.tensor_type(&shape, element)).dynamic_sizes(&dynamic).build(cx)
    }

    /// The sizes, static and dynamic.
    pub fn mixed_sizes(self, cx: &Context) -> Vec<Index> {
        Index::join(shape_of(cx, self.result(cx)), self.dynamic_sizes(cx))
    }
}

impl ExtractSliceOp {
    /// Creates the slice of `source` that holds the elements of `part`.
    pub fn create(cx: &mut Rewriter, source: Value, part: &Tile) -> Self {
        let shape = Index::split(&part.sizes).0;
        Self::create_as(cx, &shape, source, part)
    }

    /// As [`create`](Self::create), with a shape that may leave out dimensions of size one.
    pub fn create_as(cx: &mut Rewriter, shape: &[i64], source: Value, part: &Tile) -> Self {
        let strides = vec![Index::Static(1); part.rank()];
        Self::create_strided(cx, shape, source, [&part.offsets, &part.sizes, &strides])
    }

    /// As [`create_as`](Self::create_as), from offsets, sizes and strides.
    pub fn create_strided(
        cx: &mut Rewriter,
        shape: &[i64],
        source: Value,
        lists: [&[Index]; 3],
    ) -> Self {
        let ty = with_shape(cx, source.ty(cx), shape);
        let offsets = verifiable_offsets(cx, source, lists);
        with_lists!(Self, (ty, source), [&offsets, lists[1], lists[2]]).build(cx)
    }
}

macro_rules! insertions {
    ($($op:ty),*) => {$(
        impl $op {
            /// Creates the op that puts `source` in the place of `part` of `dest`.
            pub fn create(cx: &mut Rewriter, source: Value, dest: Value, part: &Tile) -> Self {
                let strides = vec![Index::Static(1); part.rank()];
                Self::create_strided(cx, source, dest, [&part.offsets, &part.sizes, &strides])
            }

            /// As [`create`](Self::create), from offsets, sizes and strides.
            pub fn create_strided(
                cx: &mut Rewriter,
                source: Value,
                dest: Value,
                lists: [&[Index]; 3],
            ) -> Self {
                let offsets = verifiable_offsets(cx, dest, lists);
                with_lists!(Self, (source, dest), [&offsets, lists[1], lists[2]]).build(cx)
            }
        }
    )*};
}

insertions!(InsertSliceOp, ParallelInsertSliceOp);

impl CastOp {
    /// A converter that changes no type, and materializes by casts. Its source materialization
    /// claims sizes that the value's type lacks only if it `may_refine`.
    pub fn converter(may_refine: bool) -> TypeConverter {
        fn cast(cx: &mut Rewriter, value: Value, ty: Type) -> Option<Value> {
            let fits = [value.ty(cx), ty].iter().all(|own| own.is_tensor(cx))
                && value.ty(cx).element_type(cx) == ty.element_type(cx)
                && crate::dialects::shaped::may_have_one_shape(cx, value.ty(cx), ty);
            fits.then(|| CastOp::create_if_needed(cx, value, ty))
        }
        let mut converter = TypeConverter::new();
        converter.add_source_materialization(move |cx, values, ty| match *values {
            [only] if may_refine || type_refines(cx, only.ty(cx), ty) => cast(cx, only, ty),
            _ => None,
        });
        converter.add_target_materialization(|cx, value, types| match *types {
            [only] => Some(vec![cast(cx, value, only)?]),
            _ => None,
        });
        converter
    }

    /// `value` as a `ty`, through a new cast unless it has that type.
    pub fn create_if_needed(cx: &mut Rewriter, value: Value, ty: Type) -> Value {
        if value.ty(cx) == ty { value } else { Self::builder(ty, value).build(cx).dest(cx) }
    }
}

/// Gives `region` the block that yields `element` at every position of a tensor.
fn yield_everywhere(cx: &mut Rewriter, region: Region, rank: usize, element: Value) {
    let indices = vec![cx.index_type(); rank];
    cx.build_block(region, &indices, |cx, _| YieldOp::builder(element).build(cx));
}

impl GenerateOp {
    /// Creates a tensor of these sizes that holds `element` everywhere.
    pub fn create_uniform(cx: &mut Rewriter, sizes: impl IntoIndices, element: Value) -> Self {
        let (shape, dynamic) = Index::split(&sizes.into_indices(cx));
        let ty = cx.tensor_type(&shape, element.ty(cx));
        let op = Self::builder(ty).dynamic_extents(&dynamic).build(cx);
        yield_everywhere(cx, op.body(cx), shape.len(), element);
        op
    }
}

impl PadOp {
    /// Creates the op that puts `low` copies of `element` before `source`, and `high` after it.
    pub fn create(
        cx: &mut Rewriter,
        source: Value,
        low: impl IntoIndices,
        high: impl IntoIndices,
        element: Value,
    ) -> Self {
        let (low, high) = (low.into_indices(cx), high.into_indices(cx));
        let op = Self::create_without_body(cx, source, &low, &high);
        yield_everywhere(cx, op.region(cx), low.len(), element);
        op
    }

    pub(crate) fn create_without_body(
        cx: &mut Rewriter,
        source: Value,
        low: &[Index],
        high: &[Index],
    ) -> Self {
        let ((static_low, low), (static_high, high)) = (Index::split(low), Index::split(high));
        let mut shape = shape_of(cx, source).to_vec();
        for (size, (&before, &after)) in shape.iter_mut().zip(static_low.iter().zip(&static_high)) {
            *size = shaped::padded(*size, before, after).unwrap_or(DYNAMIC);
        }
        let ty = with_shape(cx, source.ty(cx), &shape);
        Self::builder(ty, source, &static_low, &static_high).low(&low).high(&high).build(cx)
    }

    /// How many elements come before the source in each dimension.
    pub fn mixed_low(self, cx: &Context) -> Vec<Index> {
        Index::join(self.static_low(cx), self.low(cx))
    }

    /// How many come after it.
    pub fn mixed_high(self, cx: &Context) -> Vec<Index> {
        Index::join(self.static_high(cx), self.high(cx))
    }

    /// Whether a constant amount is negative, so that it takes elements away.
    pub(crate) fn cuts(self, cx: &Context) -> bool {
        let mut amounts = self.mixed_low(cx).into_iter().chain(self.mixed_high(cx));
        amounts.any(|amount| amount.constant(cx).is_some_and(i64::is_negative))
    }

    /// What it pads with, if that is the same everywhere: a constant, which may stand in its body,
    /// or a value from outside.
    pub fn constant_padding(self, cx: &Context) -> Option<Value> {
        let element = *self.region(cx).entry(cx)?.last_op(cx)?.operands(cx).first()?;
        let is_fixed = element.constant(cx).is_some() || !element.is_defined_inside(cx, *self);
        is_fixed.then_some(element)
    }
}

fn as_slices(groups: &[Vec<i64>]) -> Vec<&[i64]> {
    groups.iter().map(Vec::as_slice).collect()
}

impl ExpandShapeOp {
    /// Creates the op that splits each dimension of `source` into its group of `sizes`.
    pub fn create(
        cx: &mut Rewriter,
        source: Value,
        groups: &[Vec<i64>],
        sizes: impl IntoIndices,
    ) -> Self {
        let (shape, dynamic) = Index::split(&sizes.into_indices(cx));
        let ty = with_shape(cx, source.ty(cx), &shape);
        Self::builder(ty, source, &as_slices(groups), &shape).output_shape(&dynamic).build(cx)
    }

    /// The sizes of the result, static and dynamic.
    pub fn mixed_output_shape(self, cx: &Context) -> Vec<Index> {
        Index::join(self.static_output_shape(cx), self.output_shape(cx))
    }
}

impl CollapseShapeOp {
    /// Creates the op that merges each group of dimensions of `source`.
    pub fn create(cx: &mut Rewriter, source: Value, groups: &[Vec<i64>]) -> Self {
        let sizes = shape_of(cx, source);
        let merged = |group: &Vec<i64>| {
            let mut sizes = group.iter().map(|&dimension| sizes[dimension as usize]);
            sizes.try_fold(1i64, |all, size| all.checked_mul(size).filter(|_| size != DYNAMIC))
        };
        let shape: Vec<_> = groups.iter().map(|group| merged(group).unwrap_or(DYNAMIC)).collect();
        Self::builder(with_shape(cx, source.ty(cx), &shape), source, &as_slices(groups)).build(cx)
    }
}
