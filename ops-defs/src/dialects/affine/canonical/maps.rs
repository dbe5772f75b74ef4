//! Ops that apply one map to their last operands.

use odsgen_runtime::AffineExpr::{Binary, Dim, Symbol};
use odsgen_runtime::prelude::*;
use odsgen_runtime::{AffineExpr, AffineOperator};

use super::ranges::Ranges;
use crate::dialects::affine::{AffineApplyOp, AffineDelinearizeIndexOp, AffineLoadOp, AppliedMap};
use crate::dialects::shaped::simplify::{fold_buffer_casts, producer, replace, when};

fn read(cx: &Context, op: Op) -> Option<AppliedMap> {
    let map = op.attr(cx, "map")?.as_affine_map(cx)?;
    let first = op.operands(cx).len().checked_sub(map.input_count())?;
    Some(AppliedMap::new(map, &op.operands(cx)[first..]))
}

/// Gives `op` another map, unless it has that one.
fn write(cx: &mut Rewriter, op: Op, new: &AppliedMap) -> Option<()> {
    when(read(cx, op)? != *new && new.is_semi_affine())?;
    let last = op.def(cx)?.operands.len() - 1;
    cx.set_operand_group(op, last, &new.operands());
    cx.set_attr(op, "map", cx.affine_map_attr(new.map()));
    Some(())
}

/// [`AppliedMap::composed`], which also puts the digits of an index together again.
pub(super) fn composed(cx: &Context, mut applied: AppliedMap) -> AppliedMap {
    for operand in applied.operands() {
        if let Some(split) = producer(cx, operand) {
            rejoin_digits(cx, &mut applied, split);
        }
    }
    applied.composed(cx)
}

/// Replaces the sum of all results of `split`, each times its stride, by the index that was split.
fn rejoin_digits(
    cx: &Context,
    applied: &mut AppliedMap,
    split: AffineDelinearizeIndexOp,
) -> Option<()> {
    when(split.dynamic_basis(cx).is_empty())?;
    let find = |list: &[Value], digit| Some(list.iter().position(|&own| own == digit)? as u32);
    let mut sizes = split.static_basis(cx).iter().rev();
    let (mut terms, mut stride) = (Vec::new(), 1i64);
    for &digit in split.multi_index(cx).iter().rev() {
        let leaf = find(&applied.dims, digit).map(Dim);
        terms.push(leaf.or_else(|| find(&applied.symbols, digit).map(Symbol))? * stride);
        stride = stride.checked_mul(*sizes.next().unwrap_or(&1))?;
    }
    let (list, leaf): (_, fn(u32) -> AffineExpr) = match terms.iter().any(AffineExpr::is_symbolic) {
        true => (&mut applied.symbols, Symbol),
        false => (&mut applied.dims, Dim),
    };
    let whole = leaf(list.len() as u32);
    list.push(split.linear_index(cx));
    applied.results =
        applied.results.iter().map(|sum| replace_terms(sum, &terms, &whole)).collect();
    Some(())
}

/// `expr`, with `whole` in each sum that has all of `terms`.
fn replace_terms(expr: &AffineExpr, terms: &[AffineExpr], whole: &AffineExpr) -> AffineExpr {
    let Binary(operator, lhs, rhs) = expr else { return expr.clone() };
    let (mut summands, mut rest) = (Vec::new(), expr);
    while let Some((others, last)) = rest.operands_of(AffineOperator::Add) {
        summands.push(last);
        rest = others;
    }
    summands.push(rest);
    summands.reverse();

    let count = summands.len();
    for term in terms {
        if let Some(at) = summands.iter().position(|&summand| summand == term) {
            summands.remove(at);
        }
    }
    let inside = |part: &AffineExpr| replace_terms(part, terms, whole);
    if summands.len() + terms.len() == count {
        return summands.into_iter().fold(whole.clone(), |sum, other| sum + inside(other));
    }
    AffineExpr::binary(*operator, inside(lhs), inside(rhs))
}

/// Composes the map, and uses what the loops around the op say of its operands.
pub(super) fn simplify<T: Into<Op>>(cx: &mut Rewriter, op: T) -> Option<()> {
    let op = op.into();
    let mut new = composed(cx, read(cx, op)?).tidied(cx);
    let ranges = Ranges::of(cx, &new);
    new.results = new.results.iter().map(|result| ranges.simplified(result)).collect();
    write(cx, op, &new)
}

pub(super) fn single_result<T: Into<Op>>(cx: &mut Rewriter, op: T) -> Option<()> {
    let op = op.into();
    let applied = read(cx, op).filter(|applied| applied.results.len() == 1)?;
    // Unlike the two others, `affine.apply` checks what is a symbol.
    let applied = applied.tidied(cx);
    let new = AffineApplyOp::builder(&applied.map()).map_operands(&applied.operands()).build(cx);
    replace(cx, op, new.result(cx))
}

pub(super) fn without_repeats(mut applied: AppliedMap) -> AppliedMap {
    for result in std::mem::take(&mut applied.results) {
        if !applied.results.contains(&result) {
            applied.results.push(result);
        }
    }
    applied
}

pub(super) fn deduplicate<T: Into<Op>>(cx: &mut Rewriter, op: T) -> Option<()> {
    let op = op.into();
    write(cx, op, &without_repeats(read(cx, op)?))
}

/// `min(min(a, b), c)` is `min(c, a, b)`.
pub(super) fn merge<T: Into<Op> + Cast<Op>>(cx: &mut Rewriter, op: T) -> Option<()> {
    let op = op.into();
    let mut merged = read(cx, op)?;
    let mut inner = Vec::new();
    for result in std::mem::take(&mut merged.results) {
        let operand = merged.leaf(&result).and_then(|leaf| leaf.value());
        match operand.and_then(|operand| producer::<T>(cx, operand)) {
            Some(other) => inner.push(read(cx, other.into())?),
            None => merged.results.push(result),
        }
    }
    for other in inner {
        let results = merged.adopt(other);
        merged.results.extend(results);
    }
    write(cx, op, &merged)
}

/// Orders linear results by their coefficients, so that equal ops look the same.
pub(super) fn sort<T: Into<Op>>(cx: &mut Rewriter, op: T) -> Option<()> {
    let op = op.into();
    let mut applied = read(cx, op)?;
    let forms = applied.results.iter().map(|result| linear_form(&applied, result));
    let forms = forms.collect::<Option<Vec<_>>>()?;
    when(!forms.is_sorted())?;
    let mut sorted: Vec<_> = forms.into_iter().zip(&applied.results).collect();
    sorted.sort_by(|a, b| a.0.cmp(&b.0));
    applied.results = sorted.into_iter().map(|(_, result)| result.simplified()).collect();
    write(cx, op, &applied)
}

/// The coefficient of each operand, and the constant.
fn linear_form(applied: &AppliedMap, expr: &AffineExpr) -> Option<(Vec<i64>, i64)> {
    let dims = applied.dims.len() as u32;
    let mut as_dim = |leaf: &AffineExpr| match *leaf {
        Symbol(position) => Dim(dims + position),
        _ => leaf.clone(),
    };
    expr.map_leaves(&mut as_dim).linear_form(dims + applied.symbols.len() as u32)
}

pub(super) fn fold_load(cx: &mut Rewriter, op: AffineLoadOp) -> Option<Folded> {
    #[cfg(feature = "memref")]
    {
        let indices: Option<Vec<_>> =
            op.map(cx).results.iter().map(|at| at.as_constant()).collect();
        let element = crate::dialects::memref::constant_element(cx, op.memref(cx), indices);
        if let Some(element) = element {
            return Some(Folded::Attr(element));
        }
    }
    fold_buffer_casts(cx, op)
}
