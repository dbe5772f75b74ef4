//! Folding of the ops that give a result of twice the width, in two parts.

use odsgen_runtime::BigInt;
use odsgen_runtime::prelude::*;

use super::elementwise::map_each;
use super::numbers::Int;
use super::{AddUIExtendedOp, MulSIExtendedOp, MulUIExtendedOp};

/// `exact` gives the whole result. With the right operand `neutral`, that is the left one.
fn fold(
    cx: &Context,
    op: Op,
    constants: &[Option<Attr>],
    neutral: Option<u128>,
    exact: fn(Int, Int) -> BigInt,
) -> Option<Folded> {
    let (&[lhs, rhs], &[low, high]) = (op.operands(cx), op.results(cx)) else { return None };
    let known = Int::of(cx, constants[1]?).map(Int::unsigned);
    if known.is_some() && (known == neutral || known == Some(0)) {
        let zero = map_each(cx, high.ty(cx), &constants[1..], &|[_], _| Some(0_i128.into()));
        let first = if known == neutral { lhs } else { rhs };
        return Some(Folded::Results(vec![FoldResult::Value(first), FoldResult::Attr(zero?)]));
    }
    let part = |result: Value, position: u32| {
        let attr = map_each(cx, result.ty(cx), constants, &|[a, b], _| {
            let (a, b) = (a.int()?, b.int()?);
            let part = (exact(a, b) >> (position * a.width)) & BigInt::from(u128::MAX);
            Some((u128::try_from(part).ok()? as i128).into())
        });
        attr.map(FoldResult::Attr)
    };
    Some(Folded::Results(vec![part(low, 0)?, part(high, 1)?]))
}

impl Fold for AddUIExtendedOp {
    fn fold(self, cx: &mut Rewriter, constants: &[Option<Attr>]) -> Option<Folded> {
        fold(cx, *self, constants, Some(0), |a, b| BigInt::from(a.unsigned()) + b.unsigned())
    }
}

impl Fold for MulSIExtendedOp {
    fn fold(self, cx: &mut Rewriter, constants: &[Option<Attr>]) -> Option<Folded> {
        fold(cx, *self, constants, None, |a, b| BigInt::from(a.signed) * b.signed)
    }
}

impl Fold for MulUIExtendedOp {
    fn fold(self, cx: &mut Rewriter, constants: &[Option<Attr>]) -> Option<Folded> {
        fold(cx, *self, constants, Some(1), |a, b| BigInt::from(a.unsigned()) * b.unsigned())
    }
}
