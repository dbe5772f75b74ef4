//! Pads take in constants and casts, and merge with each other.

use odsgen_runtime::Index;
use odsgen_runtime::prelude::*;

use super::casts::{refined_source, replace_cast, uncast};
use crate::dialects::shaped::simplify::{Lists, joined, producer, replace, when, with_constants};
use crate::dialects::shaped::{padded, shape_of, shapes_may_be_equal};
use crate::dialects::tensor::{CastOp, ExtractSliceOp, PadOp, with_shape};

/// What a pad is made of, but for its body.
struct Padding {
    source: Value,
    low: Vec<Index>,
    high: Vec<Index>,
}

impl Padding {
    fn of(cx: &Context, op: PadOp) -> Self {
        Self { source: op.source(cx), low: op.mixed_low(cx), high: op.mixed_high(cx) }
    }

    /// The shape of the result, with what `claimed` adds to it, unless the two disagree.
    fn shape(&self, cx: &Context, claimed: Value) -> Option<Vec<i64>> {
        let (low, high) = (Index::split(&self.low).0, Index::split(&self.high).0);
        let sizes = shape_of(cx, self.source).iter().enumerate();
        let shape = sizes.map(|(at, &size)| padded(size, low[at], high[at]));
        let shape = shape.collect::<Option<Vec<_>>>()?;
        let claimed = shape_of(cx, claimed);
        shapes_may_be_equal(&shape, claimed).then(|| joined(&shape, claimed))
    }

    /// Creates the op, with the body and the other attributes of `like`.
    fn build(&self, cx: &mut Rewriter, like: PadOp, shape: &[i64]) -> Value {
        let new = PadOp::create_without_body(cx, self.source, &self.low, &self.high);
        cx.set_type(new.result(cx), with_shape(cx, like.result(cx).ty(cx), shape));
        new.set_nofold(cx, like.nofold(cx));
        cx.copy_discardable_attrs(like, new);
        cx.clone_region(like.region(cx), new.region(cx), &mut Mapping::new());
        new.result(cx)
    }

    fn replace(&self, cx: &mut Rewriter, op: PadOp) -> Option<()> {
        let new = self.build(cx, op, &self.shape(cx, op.result(cx))?);
        replace_cast(cx, op, &[new])
    }
}

fn are_zero(cx: &Context, list: &[Index]) -> bool {
    list.iter().all(|amount| amount.is(cx, 0))
}

pub(super) fn fold(cx: &mut Rewriter, op: PadOp) -> Option<Folded> {
    let (source, ty) = (op.source(cx), op.result(cx).ty(cx));
    let adds_nothing = ty.has_static_shape(cx) && source.ty(cx) == ty;
    (adds_nothing && !op.nofold(cx) && !op.cuts(cx)).then_some(Folded::Value(source))
}

pub(super) fn of_nothing(cx: &mut Rewriter, op: PadOp) -> Option<()> {
    let Padding { source, low, high } = Padding::of(cx, op);
    when(!op.nofold(cx) && are_zero(cx, &low) && are_zero(cx, &high))?;
    when(shapes_may_be_equal(shape_of(cx, source), shape_of(cx, op.result(cx))))?;
    replace_cast(cx, op, &[source])
}

pub(super) fn of_cast(cx: &mut Rewriter, op: PadOp) -> Option<()> {
    Padding { source: uncast(cx, op.source(cx))?, ..Padding::of(cx, op) }.replace(cx, op)
}

pub(super) fn into_cast(cx: &mut Rewriter, op: PadOp) -> Option<()> {
    when(op.result(cx).has_one_use(cx))?;
    let cast = op.users(cx).next()?.cast::<CastOp>(cx)?;
    refined_source(cx, cast)?;
    let padding = Padding::of(cx, op);
    let new = padding.build(cx, op, &padding.shape(cx, cast.dest(cx))?);
    cx.replace_op_with(cast, &[new]);
    replace(cx, op, new)
}

/// As in LLVM, constant amounts become static only if the result gains a static size by that.
pub(super) fn make_static(cx: &mut Rewriter, op: PadOp) -> Option<()> {
    let Padding { source, low, high } = Padding::of(cx, op);
    let [low, high] = [low, high].map(|amounts| with_constants(cx, &amounts, 0));
    let padding = Padding { source, low, high };
    when(padding.shape(cx, op.result(cx))? != shape_of(cx, op.result(cx)))?;
    padding.replace(cx, op)
}

#[cfg(feature = "affine")]
pub(super) fn merge_consecutive(cx: &mut Rewriter, op: PadOp) -> Option<()> {
    let inner = producer::<PadOp>(cx, op.source(cx))?;
    when(!op.nofold(cx) && !inner.nofold(cx) && !inner.cuts(cx))?;
    when(op.constant_padding(cx)? == inner.constant_padding(cx)?)?;
    let (first, second) = (Padding::of(cx, inner), Padding::of(cx, op));
    let merge = |cx: &mut Rewriter| {
        let mut sums = |outer: &[Index], inner: &[Index]| -> Vec<_> {
            outer.iter().zip(inner).map(|(&a, &b)| crate::dialects::affine::add(cx, a, b)).collect()
        };
        let (high, low) = (sums(&second.high, &first.high), sums(&second.low, &first.low));
        Padding { source: first.source, low, high }.replace(cx, op).ok_or(())
    };
    cx.tentatively(merge).ok()
}

/// A slice with no strides that keeps all dimensions, padded only at its end, with a constant.
struct PaddedSlice {
    source: Value,
    lists: Lists,
    high: Vec<Index>,
    element: Attr,
}

impl PaddedSlice {
    fn of(cx: &Context, op: PadOp) -> Option<Self> {
        let slice = producer::<ExtractSliceOp>(cx, op.source(cx))?;
        let (lists, high) = (Lists::of(slice.slice(cx)), op.mixed_high(cx));
        when(lists.sizes.len() == high.len() && slice.slice(cx).strides.is_all(cx, 1))?;
        when(are_zero(cx, &op.mixed_low(cx)) && !op.cuts(cx))?;
        let element = op.constant_padding(cx)?.constant(cx)?;
        Some(Self { source: slice.source(cx), lists, high, element })
    }
}

/// Two steps of slicing and padding, in different dimensions, are one.
///
/// ```text
/// pad (slice (pad (slice %x [16, 0] [%m, 64]) high [%p, 0]) [0, 4] [8, %n]) high [0, %q]
///   ==>   pad (slice %x [16, 4] [%m, %n]) high [%p, %q]
/// ```
pub(super) fn merge_orthogonal(cx: &mut Rewriter, op: PadOp) -> Option<()> {
    let second = PaddedSlice::of(cx, op)?;
    let earlier = producer::<PadOp>(cx, second.source).filter(|earlier| !earlier.nofold(cx))?;
    let first = PaddedSlice::of(cx, earlier).filter(|first| first.element == second.element)?;
    let PaddedSlice { mut lists, mut high, .. } = second;
    for (at, &whole) in shape_of(cx, earlier.result(cx)).iter().enumerate() {
        let (is_padded, starts_at_zero) = (!high[at].is(cx, 0), lists.offsets[at].is(cx, 0));
        if !first.high[at].is(cx, 0) {
            when(!is_padded && starts_at_zero && lists.sizes[at].is(cx, whole))?;
            (lists.sizes[at], high[at]) = (first.lists.sizes[at], first.high[at]);
        }
        if !is_padded && starts_at_zero {
            lists.offsets[at] = first.lists.offsets[at];
        } else {
            when(first.lists.offsets[at].is(cx, 0))?;
        }
    }
    when(lists.fits(shape_of(cx, first.source)))?;
    let slice = ExtractSliceOp::create_strided(cx, &lists.shape(), first.source, lists.all());
    let padding = Padding { source: slice.result(cx), low: op.mixed_low(cx), high };
    padding.replace(cx, op).or_else(|| {
        cx.erase_op(slice);
        None
    })
}
