//! Index arithmetic that composes and folds.

use odsgen_runtime::AffineExpr::Dim;
use odsgen_runtime::prelude::*;
use odsgen_runtime::{AffineExpr, AffineMap, AffineOperator, Index, IntoIndex, IntoIndices};

use super::compose::producer;
use super::{AffineApplyOp, AffineMaxOp, AffineMinOp, AppliedMap};
use crate::dialects::arith::{self, ConstantOp};

/// `expr` at the given dimensions and symbols.
///
/// Constants and other `affine.apply` ops among them become part of the expression. An op is
/// created only if what remains is neither a number nor one of the values. What no affine map can
/// say, such as the product of two counters of affine loops, is computed by arith ops.
///
/// ```
/// # use odsgen_ops::affine;
/// # use odsgen_runtime::{Index, prelude::*};
/// use odsgen_runtime::AffineExpr::{Dim, Symbol};
///
/// fn end_of_tile(cx: &mut Rewriter, counter: Value, size: Index) -> Index {
///     affine::apply(cx, Dim(0) * Symbol(0) + Symbol(0), [counter], [size])
/// }
/// ```
pub fn apply(
    cx: &mut Rewriter,
    expr: AffineExpr,
    dims: impl IntoIndices,
    symbols: impl IntoIndices,
) -> Index {
    let applied = AppliedMap::at(&[expr], &dims.into_indices(cx), &symbols.into_indices(cx));
    // Most calls come to a number or to one of the values at once.
    let is_final = |leaf: &Index| leaf.value().is_none_or(|value| producer(cx, value).is_none());
    if let Some(leaf) = applied.leaf(&applied.results[0]).filter(is_final) {
        return leaf.folded(cx);
    }
    let applied = applied.composed(cx);
    fold_or_create(cx, applied)
}

fn fold_or_create(cx: &mut Rewriter, applied: AppliedMap) -> Index {
    applied.leaf(&applied.results[0]).unwrap_or_else(|| create_apply(cx, applied).into())
}

/// As [`apply`], but it always creates an op, also for a constant.
pub fn apply_unfolded(
    cx: &mut Rewriter,
    expr: AffineExpr,
    dims: impl IntoIndices,
    symbols: impl IntoIndices,
) -> Value {
    let applied = AppliedMap::at(&[expr], &dims.into_indices(cx), &symbols.into_indices(cx));
    create_apply(cx, applied.composed(cx))
}

/// The least of `results` at the given dimensions and symbols, composed and folded as by [`apply`].
///
/// # Panics
/// If there is no result.
pub fn min(
    cx: &mut Rewriter,
    results: &[AffineExpr],
    dims: impl IntoIndices,
    symbols: impl IntoIndices,
) -> Index {
    let applied = AppliedMap::at(results, &dims.into_indices(cx), &symbols.into_indices(cx));
    extreme(cx, applied, i64::min, |cx, map, operands| {
        AffineMinOp::builder(map).operands(operands).build(cx).result(cx)
    })
}

/// The greatest of `results`: see [`min`].
pub fn max(
    cx: &mut Rewriter,
    results: &[AffineExpr],
    dims: impl IntoIndices,
    symbols: impl IntoIndices,
) -> Index {
    let applied = AppliedMap::at(results, &dims.into_indices(cx), &symbols.into_indices(cx));
    extreme(cx, applied, i64::max, |cx, map, operands| {
        AffineMaxOp::builder(map).operands(operands).build(cx).result(cx)
    })
}

/// `lhs + rhs`
pub fn add(cx: &mut Rewriter, lhs: impl IntoIndex, rhs: impl IntoIndex) -> Index {
    apply(cx, Dim(0) + Dim(1), (lhs, rhs), ())
}

/// `lhs - rhs`
pub fn sub(cx: &mut Rewriter, lhs: impl IntoIndex, rhs: impl IntoIndex) -> Index {
    apply(cx, Dim(0) - Dim(1), (lhs, rhs), ())
}

/// `lhs * rhs`
pub fn mul(cx: &mut Rewriter, lhs: impl IntoIndex, rhs: impl IntoIndex) -> Index {
    apply(cx, Dim(0) * AffineExpr::Symbol(0), [lhs], [rhs])
}

/// `lhs floordiv rhs`
pub fn floor_div(cx: &mut Rewriter, lhs: impl IntoIndex, rhs: impl IntoIndex) -> Index {
    apply(cx, Dim(0).floor_div(AffineExpr::Symbol(0)), [lhs], [rhs])
}

/// `lhs ceildiv rhs`
pub fn ceil_div(cx: &mut Rewriter, lhs: impl IntoIndex, rhs: impl IntoIndex) -> Index {
    apply(cx, Dim(0).ceil_div(AffineExpr::Symbol(0)), [lhs], [rhs])
}

/// The lesser of two indices.
pub fn lesser(cx: &mut Rewriter, lhs: impl IntoIndex, rhs: impl IntoIndex) -> Index {
    min(cx, &[Dim(0), Dim(1)], (lhs, rhs), ())
}

/// The greater of two indices.
pub fn greater(cx: &mut Rewriter, lhs: impl IntoIndex, rhs: impl IntoIndex) -> Index {
    max(cx, &[Dim(0), Dim(1)], (lhs, rhs), ())
}

fn create_apply(cx: &mut Rewriter, mut applied: AppliedMap) -> Value {
    if !applied.is_semi_affine() {
        applied = applied.with_symbolic_factors(cx);
    }
    if !applied.is_semi_affine() {
        return applied.expand(cx, &applied.results[0]);
    }
    AffineApplyOp::builder(&applied.map()).map_operands(&applied.operands()).build(cx).result(cx)
}

fn extreme(
    cx: &mut Rewriter,
    applied: AppliedMap,
    choose: fn(i64, i64) -> i64,
    create: fn(&mut Rewriter, &AffineMap, &[Value]) -> Value,
) -> Index {
    let mut applied = applied.composed_one_by_one(cx);
    let numbers: Option<Vec<_>> = applied.results.iter().map(AffineExpr::as_constant).collect();
    if let Some(numbers) = numbers {
        return numbers.into_iter().reduce(choose).expect("there is a result").into();
    }
    if let [only @ AffineExpr::Symbol(_)] = &applied.results[..] {
        return applied.leaf(only).expect("it is a symbol");
    }
    if !applied.is_semi_affine() {
        let alone =
            |result: &AffineExpr| AppliedMap { results: vec![result.clone()], ..applied.clone() };
        let dims: Vec<_> = applied.results.iter().map(|one| create_apply(cx, alone(one))).collect();
        applied = AppliedMap::new(&AffineMap::identity(dims.len() as u32), &dims);
    }
    create(cx, &applied.map(), &applied.operands()).into()
}

impl AppliedMap {
    /// Builds arith ops that compute `expr` from its operands.
    pub fn expand(&self, cx: &mut Rewriter, expr: &AffineExpr) -> Value {
        let AffineExpr::Binary(operator, lhs, rhs) = expr else {
            return ConstantOp::materialize(cx, self.leaf(expr).expect("it has its operand"));
        };
        let (lhs, rhs) = (self.expand(cx, lhs), self.expand(cx, rhs));
        match operator {
            AffineOperator::Add => arith::AddIOp::builder(lhs, rhs).build(cx).result(cx),
            AffineOperator::Mul => arith::MulIOp::builder(lhs, rhs).build(cx).result(cx),
            AffineOperator::CeilDiv => arith::CeilDivSIOp::builder(lhs, rhs).build(cx).result(cx),
            AffineOperator::FloorDiv => arith::FloorDivSIOp::builder(lhs, rhs).build(cx).result(cx),
            AffineOperator::Mod => {
                let quotient = arith::FloorDivSIOp::builder(lhs, rhs).build(cx).result(cx);
                let whole = arith::MulIOp::builder(quotient, rhs).build(cx).result(cx);
                arith::SubIOp::builder(lhs, whole).build(cx).result(cx)
            }
        }
    }
}

impl AffineApplyOp {
    /// The first result of `map` at `operands`, which are its dimensions and then its symbols.
    ///
    /// It composes and folds as [`apply`] does, but a dimension stays one unless it is a factor or
    /// a divisor.
    ///
    /// # Panics
    ///
    /// If `map` has no result, or there is not one operand for each of its inputs.
    pub fn create_folded(
        cx: &mut Rewriter,
        map: &AffineMap,
        operands: &[FoldResult],
    ) -> FoldResult {
        assert_eq!(operands.len(), map.input_count(), "each input of the map needs an operand");
        let (dims, symbols) = operands.split_at(map.dims as usize);
        let (dims, symbols) = (dims.into_indices(cx), symbols.into_indices(cx));
        let applied = AppliedMap::at(&map.results[..1], &dims, &symbols).composed_as_written(cx);
        fold_or_create(cx, applied).to_fold_result(cx)
    }
}
