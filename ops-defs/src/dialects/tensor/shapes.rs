//! Ops that ask for a tensor's shape, or give its elements another type.

use odsgen_runtime::DYNAMIC;
use odsgen_runtime::interfaces::{CastOpImpl, Speculatability, Speculate};
use odsgen_runtime::prelude::*;
use odsgen_runtime::transform::FindPayloadReplacementImpl;

use super::{
    BitcastOp, CastOp, CollapseShapeOp, DimOp, EmptyOp, ExpandShapeOp, ExtractSliceOp, GenerateOp,
    RankOp, ReshapeOp,
};
use crate::dialects::shaped::slice::MixedList;
use crate::dialects::shaped::{self, element_of, quoted, reshape, shape_of};

impl CastOpImpl for BitcastOp {
    fn can_cast(self, cx: &Context, inputs: &[Type], outputs: &[Type]) -> bool {
        let width = |ty: Type| ty.element_type_or_self(cx).bit_width(cx);
        let (&[from], &[to]) = (inputs, outputs) else { return false };
        width(from) == width(to) && shaped::may_have_one_shape(cx, from, to)
    }
}

impl CastOpImpl for CastOp {
    fn can_cast(self, cx: &Context, inputs: &[Type], outputs: &[Type]) -> bool {
        let (&[from], &[to]) = (inputs, outputs) else { return false };
        from.element_type(cx) == to.element_type(cx) && shaped::may_have_one_shape(cx, from, to)
    }
}

macro_rules! fold_identity {
    ($($op:ty),*) => {$(
        impl Fold for $op {
            fn fold(self, cx: &mut Rewriter, _: &[Option<Attr>]) -> Option<Folded> {
                let source = self.source(cx);
                (source.ty(cx) == self.dest(cx).ty(cx)).then_some(Folded::Value(source))
            }
        }
    )*};
}

fold_identity!(BitcastOp, CastOp);

impl Speculate for DimOp {
    fn speculatability(self, cx: &Context) -> Speculatability {
        shaped::dim_speculatability(cx, self.source(cx), self.index(cx))
    }
}

/// The size of a dimension, if the type or the defining op gives it.
pub(super) fn known_size(cx: &Context, tensor: Value, dimension: usize) -> Option<FoldResult> {
    let dynamic = tensor.defining_op(cx).and_then(|op| {
        let lists_sizes = op.is::<EmptyOp>(cx) || op.is::<GenerateOp>(cx);
        op.cast::<ExtractSliceOp>(cx)
            .map(|op| op.sizes(cx))
            .or(lists_sizes.then(|| op.operands(cx)))
    });
    shaped::size_among(cx, tensor, dimension, dynamic.unwrap_or_default())
}

impl Fold for RankOp {
    fn fold(self, cx: &mut Rewriter, _: &[Option<Attr>]) -> Option<Folded> {
        shaped::fold_rank(cx, self.tensor(cx))
    }
}

impl Verify for ReshapeOp {
    fn verify(self, cx: &Context) -> Verified {
        reshape::verify_reshape(cx, *self, "tensor")
    }
}

fn verify_groups(
    cx: &Context,
    op: Op,
    expanded: Value,
    collapsed: Value,
    groups: &[Vec<i64>],
) -> Verified {
    let (Some(many), Some(few)) = (expanded.ty(cx).shape(cx), collapsed.ty(cx).shape(cx)) else {
        return Err(op.error(cx, "expects ranked tensors"));
    };
    ensure!(
        cx,
        op,
        many.len() >= few.len(),
        "expected the expanded type, {} to have a higher (or same) rank than the collapsed type, \
         {}.",
        quoted(cx, expanded.ty(cx)),
        quoted(cx, collapsed.ty(cx))
    );
    let (rank, count) = (few.len(), groups.len());
    ensure!(
        cx,
        op,
        rank == count,
        "expected collapsed rank ({rank}) to equal the number of reassociation maps ({count})."
    );
    let rank = many.len() as i64;
    let covered = groups.iter().flatten().max().map_or(rank, |last| last.saturating_add(1));
    ensure!(
        cx,
        op,
        covered == rank,
        "expected reassociation map #0 to have size equal to the expanded rank ({rank}), but it is \
          {covered}."
    );
    let mut positions = 0..;
    for (index, group) in groups.iter().enumerate() {
        let is_next = group.iter().all(|&position| positions.next() == Some(position));
        ensure!(cx, op, is_next, "expected reassociation map #{index} to be valid and contiguous.");
    }
    for (index, (group, &size)) in groups.iter().zip(few).enumerate() {
        let product = reshape::group_size(many, group);
        ensure!(
            cx,
            op,
            size == product || product != DYNAMIC,
            "expected dimension {index} of collapsed type to be dynamic since one or more of the \
             corresponding \
             dimensions in the expanded type is dynamic"
        );
        ensure!(
            cx,
            op,
            size == product,
            "expected dimension {index} of collapsed type to be static value of {product}"
        );
    }
    let element = element_of(cx, expanded);
    ensure!(
        cx,
        op,
        element == element_of(cx, collapsed),
        "expected collapsed type to be {}, but got {}",
        quoted(cx, cx.tensor_type(few, element)),
        quoted(cx, collapsed.ty(cx))
    );
    Ok(())
}

impl Verify for ExpandShapeOp {
    fn verify(self, cx: &Context) -> Verified {
        let shape =
            MixedList { integers: self.static_output_shape(cx), operands: self.output_shape(cx) };
        reshape::verify_output_shape(cx, *self, shape, "dims")?;
        verify_groups(
            cx,
            *self,
            self.result(cx),
            self.src(cx),
            &reshape::groups(cx, self.reassociation_attr(cx)),
        )
    }
}

impl Verify for CollapseShapeOp {
    fn verify(self, cx: &Context) -> Verified {
        let groups = reshape::groups(cx, self.reassociation_attr(cx));
        ensure!(
            cx,
            self,
            groups.iter().all(|group| !group.is_empty()),
            "reassociation indices must not be empty"
        );
        verify_groups(cx, *self, self.src(cx), self.result(cx), &groups)
    }
}

macro_rules! replaced_by_source {
    ($($op:ty),*) => {$(
        impl FindPayloadReplacementImpl for $op {
            fn next_operands(self, cx: &Context) -> Vec<Value> {
                self.operands(cx).iter().take(1).copied().collect()
            }
        }
    )*};
}

replaced_by_source!(CollapseShapeOp, ExpandShapeOp, ReshapeOp);

/// Whether `size` is known to be that of a dimension of `tensor`.
pub(super) fn is_size_of(cx: &Context, size: FoldResult, tensor: Value, dimension: usize) -> bool {
    let known = known_size(cx, tensor, dimension);
    if let Some(constant) = size.constant_int(cx) {
        return known.and_then(|known| known.constant_int(cx)) == Some(constant);
    }
    let FoldResult::Value(size) = size else { return false };
    let asks = |op: DimOp| {
        op.source(cx) == tensor && op.index(cx).constant_int(cx) == Some(dimension as i64)
    };
    matches!(known, Some(FoldResult::Value(known)) if known == size)
        || (dimension < shape_of(cx, tensor).len()
            && size.defining_op(cx).and_then(|op| op.cast(cx)).is_some_and(asks))
}
