//! A filled tensor is the same everywhere, so an op that rearranges it can be a fill itself.
//!
//! ```text
//! %f = fill ins(%v) outs(%a)
//! %t = transpose ins(%f) outs(%b)   ==>   %t = fill ins(%v) outs(%b)
//! ```

use odsgen_runtime::AffineExpr::Symbol;
use odsgen_runtime::Index;
use odsgen_runtime::prelude::*;

use crate::dialects::linalg::{CopyOp, FillOp, PackOp, TransposeOp};
use crate::dialects::shaped::simplify::{Lists, producer, replace, when};
use crate::dialects::shaped::{element_of, shape_of};
use crate::dialects::tensor::canonical::casts::replace_cast;
use crate::dialects::tensor::{ConcatOp, EmptyOp, ExtractOp, InsertSliceOp, PadOp};
use crate::dialects::{affine, shapes};
use crate::interfaces::ReifyRankedShapedTypeOpInterface;

/// A tensor that `linalg.fill` defines, without converting the element.
struct Filled {
    element: Value,
    init: Value,
}

impl Filled {
    fn of(cx: &Context, tensor: Value) -> Option<Self> {
        let &[element, init] = producer::<FillOp>(cx, tensor)?.operands(cx) else { return None };
        (element.ty(cx) == element_of(cx, init)).then_some(Self { element, init })
    }

    fn holds(&self, cx: &Context, element: Value) -> bool {
        let constant = element.constant(cx);
        element == self.element || (constant.is_some() && constant == self.element.constant(cx))
    }

    /// Replaces `op` by the same fill of `init`.
    fn replace(&self, cx: &mut Rewriter, op: impl Into<Op>, init: Value) -> Option<()> {
        when(self.element.ty(cx) == element_of(cx, init))?;
        let fill = FillOp::builder().inputs(&[self.element]).outputs(&[init]).complete(cx).ok()?;
        let results = fill.results(cx).to_vec();
        replace_cast(cx, op, &results)
    }
}

pub(super) fn extracted(cx: &mut Rewriter, op: ExtractOp) -> Option<()> {
    replace(cx, op, Filled::of(cx, op.tensor(cx))?.element)
}

pub(super) fn transposed(cx: &mut Rewriter, op: TransposeOp) -> Option<()> {
    Filled::of(cx, op.input(cx))?.replace(cx, op, op.init(cx))
}

pub(super) fn copied(cx: &mut Rewriter, op: CopyOp) -> Option<()> {
    let &[input, init] = op.operands(cx) else { return None };
    if let Some(filled) = Filled::of(cx, input) {
        return filled.replace(cx, op, init);
    }
    cx.set_operand(op, 1, Filled::of(cx, init)?.init);
    Some(())
}

pub(super) fn packed(cx: &mut Rewriter, op: PackOp) -> Option<()> {
    let filled = Filled::of(cx, op.source(cx))?;
    when(op.padding_value(cx).is_none_or(|padding| filled.holds(cx, padding)))?;
    when(op.dest(cx).has_one_use(cx))?;
    filled.replace(cx, op, op.dest(cx))
}

pub(super) fn padded(cx: &mut Rewriter, op: PadOp) -> Option<()> {
    let filled = Filled::of(cx, op.source(cx))?;
    when(op.constant_padding(cx) == Some(filled.element))?;
    let sizes = op.cast::<ReifyRankedShapedTypeOpInterface>(cx)?.result_shape(cx, 0);
    let empty = EmptyOp::create(cx, sizes, filled.element.ty(cx));
    filled.replace(cx, op, empty.result(cx))
}

/// Replaces `op` by a fill of what it makes of the inits of the fills among its first operands.
fn rearrange_inits(cx: &mut Rewriter, op: Op, fills: &[Filled]) -> Option<()> {
    let (mut operands, types) = (op.operands(cx).to_vec(), cx.types_of(op.results(cx)));
    operands.iter_mut().zip(fills).for_each(|(operand, filled)| *operand = filled.init);
    let rearranged = cx.clone_with(op, &operands, &types);
    fills[0].replace(cx, op, rearranged.results(cx)[0])
}

pub(super) fn reshaped<T: Into<Op>>(cx: &mut Rewriter, op: T) -> Option<()> {
    let op = op.into();
    rearrange_inits(cx, op, &[Filled::of(cx, op.operands(cx)[0])?])
}

pub(super) fn concatenated(cx: &mut Rewriter, op: ConcatOp) -> Option<()> {
    let fills: Option<Vec<_>> = op.inputs(cx).iter().map(|&input| Filled::of(cx, input)).collect();
    let fills = fills.filter(|all| all.iter().all(|other| all[0].holds(cx, other.element)))?;
    rearrange_inits(cx, *op, &fills)
}

/// The first and the last position of a slice in one dimension, if they are static.
fn extent(lists: &Lists, at: usize) -> Option<(i64, i64)> {
    let [Index::Static(start), Index::Static(size), Index::Static(stride @ 1..)] =
        lists.all().map(|list| list[at])
    else {
        return None;
    };
    Some((start, start.checked_add((size - 1).checked_mul(stride)?)?))
}

fn are_disjoint(first: &Lists, second: &Lists) -> bool {
    let extents = (0..first.sizes.len()).filter_map(|at| extent(first, at).zip(extent(second, at)));
    extents.into_iter().any(|(first, second)| first.1 < second.0 || second.1 < first.0)
}

/// Padding need not be inserted where a fill has already put the same value.
pub(super) fn insert_without_padding(cx: &mut Rewriter, op: InsertSliceOp) -> Option<()> {
    let pad = producer::<PadOp>(cx, op.source(cx))?;
    let mut lists = Lists::of(op.slice(cx));
    when(shape_of(cx, op.source(cx)).len() == lists.sizes.len())?;
    let mut background = op.dest(cx);
    while let Some(earlier) = producer::<InsertSliceOp>(cx, background) {
        when(earlier != op && are_disjoint(&lists, &Lists::of(earlier.slice(cx))))?;
        background = earlier.dest(cx);
    }
    when(pad.constant_padding(cx)? == Filled::of(cx, background)?.element && !pad.cuts(cx))?;

    let insert = |cx: &mut Rewriter| {
        for (at, low) in pad.mixed_low(cx).into_iter().enumerate() {
            let moved = Symbol(0) * Symbol(2) + Symbol(1);
            lists.offsets[at] =
                affine::apply(cx, moved, (), [low, lists.offsets[at], lists.strides[at]]);
        }
        let source = pad.source(cx);
        lists.sizes = shapes::sizes(cx, source);
        let new = InsertSliceOp::create_strided(cx, source, op.dest(cx), lists.all());
        new.verify_own(cx).map(|()| new)
    };
    let new = cx.tentatively(insert).ok()?;
    cx.replace_op(op, new);
    Some(())
}
