//! `affine.linearize_index` and `affine.delinearize_index`, which undo each other as far as their
//! bases agree.
//!
//! ```text
//! %d:3 = delinearize_index %x into (2, 3, 4)          %e:2 = delinearize_index %x into (2, 12)
//! linearize_index [%y, %d#1, %d#2] by (5, 3, 4)  ==>  linearize_index [%y, %e#1] by (5, 12)
//! ```

use odsgen_runtime::AffineExpr::Symbol;
use odsgen_runtime::Index;
use odsgen_runtime::prelude::*;

use crate::dialects::affine::{
    self, AffineDelinearizeIndexOp as Delinearize, AffineLinearizeIndexOp as Linearize,
};
use crate::dialects::arith::ConstantOp;
use crate::dialects::shaped::simplify::{kept, producer, replace, when, with_constants};

/// The size of each digit. The first may have none.
type Basis = Vec<Option<Index>>;

const UNIT: Option<Index> = Some(Index::Static(1));

fn padded(sizes: &[i64], dynamic: &[Value], digits: usize) -> Basis {
    let mut basis = vec![None; digits.saturating_sub(sizes.len())];
    basis.extend(Index::join(sizes, dynamic).into_iter().map(Some));
    basis
}

fn result_basis(cx: &Context, op: Delinearize) -> Basis {
    padded(op.static_basis(cx), op.dynamic_basis(cx), op.multi_index(cx).len())
}

fn operand_basis(cx: &Context, op: Linearize) -> Basis {
    padded(op.static_basis(cx), op.dynamic_basis(cx), op.multi_index(cx).len())
}

fn stored(basis: &[Option<Index>]) -> (Vec<i64>, Vec<Value>) {
    Index::split(&basis.iter().flatten().copied().collect::<Vec<_>>())
}

fn delinearize(cx: &mut Rewriter, index: Value, basis: &[Option<Index>]) -> Vec<Value> {
    if basis.is_empty() {
        return Vec::new();
    }
    let ((sizes, dynamic), types) = (stored(basis), vec![cx.index_type(); basis.len()]);
    let builder = Delinearize::builder(index, &sizes).dynamic_basis(&dynamic);
    builder.multi_index_types(&types).build(cx).multi_index(cx).to_vec()
}

fn linearize(
    cx: &mut Rewriter,
    digits: &[Value],
    basis: &[Option<Index>],
    disjoint: bool,
) -> Value {
    if digits.is_empty() {
        return ConstantOp::create_index(cx, 0);
    }
    let (sizes, dynamic) = stored(basis);
    let builder = Linearize::builder(&sizes).dynamic_basis(&dynamic).disjoint(disjoint);
    builder.multi_index(digits).build(cx).linear_index(cx)
}

/// Makes the constants in the basis of either op static.
fn fold_basis(cx: &mut Rewriter, op: Op, basis: &Basis) -> Option<Folded> {
    let old: Vec<_> = basis.iter().flatten().copied().collect();
    let new = with_constants(cx, &old, 1);
    when(new != old)?;
    let (sizes, dynamic) = Index::split(&new);
    cx.set_operand_group(op, 1, &dynamic);
    cx.set_attr(op, "static_basis", cx.i64_array_attr(&sizes));
    Some(Folded::InPlace)
}

pub(super) fn fold_delinearize(cx: &mut Rewriter, op: Delinearize) -> Option<Folded> {
    let basis = result_basis(cx, op);
    if basis.len() == 1 {
        return Some(Folded::Value(op.linear_index(cx)));
    }
    if !op.dynamic_basis(cx).is_empty() {
        return fold_basis(cx, *op, &basis);
    }
    let mut rest = op.linear_index(cx).constant_int(cx)?;
    let mut digits = Vec::new();
    for size in basis.get(1..)?.iter().rev() {
        let size = (*size)?.constant(cx)?;
        digits.push(rest.checked_rem_euclid(size)?);
        rest = rest.div_euclid(size);
    }
    digits.push(rest);
    let digits = digits.into_iter().rev().map(|digit| FoldResult::Attr(cx.index_attr(digit)));
    Some(Folded::Results(digits.collect()))
}

pub(super) fn fold_linearize(cx: &mut Rewriter, op: Linearize) -> Option<Folded> {
    let basis = operand_basis(cx, op);
    if let [only] = *op.multi_index(cx) {
        return Some(Folded::Value(only));
    }
    if !op.dynamic_basis(cx).is_empty() {
        return fold_basis(cx, *op, &basis);
    }
    let mut total = 0i64;
    for (digit, size) in op.multi_index(cx).iter().zip(basis) {
        let size = size.map_or(Some(1), |size| size.constant(cx))?;
        total = total.checked_mul(size)?.checked_add(digit.constant_int(cx)?)?;
    }
    Some(Folded::Attr(cx.index_attr(total)))
}

pub(super) fn drop_unit_results(cx: &mut Rewriter, op: Delinearize) -> Option<()> {
    let basis = result_basis(cx, op);
    let dropped: Vec<_> = basis.iter().map(|&size| size == UNIT).collect();
    when(dropped.contains(&true))?;
    let zero = ConstantOp::create_index(cx, 0);
    let mut others = delinearize(cx, op.linear_index(cx), &kept(&basis, &dropped)).into_iter();
    let digit = |&is_unit: &bool| if is_unit { Some(zero) } else { others.next() };
    let digits: Vec<_> = dropped.iter().filter_map(digit).collect();
    cx.replace_op_with(op, &digits);
    Some(())
}

/// The digits and the basis of the index that `op` splits, if each digit is within its size.
fn disjoint_source(cx: &Context, op: Delinearize) -> Option<(Vec<Value>, Basis)> {
    let source = producer::<Linearize>(cx, op.linear_index(cx))?;
    source.disjoint(cx).then(|| (source.multi_index(cx).to_vec(), operand_basis(cx, source)))
}

pub(super) fn cancel_common_tail(cx: &mut Rewriter, op: Delinearize) -> Option<()> {
    let ((digits, from), to) = (disjoint_source(cx, op)?, result_basis(cx, op));
    let pairs = from.iter().rev().zip(to.iter().rev());
    let common = pairs.take_while(|(from, to)| from.is_some() && from == to).count();
    when(common > 0)?;
    let left = from.len() - common;
    let head = linearize(cx, &digits[..left], &from[..left], true);
    let mut results = delinearize(cx, head, &to[..to.len() - common]);
    results.extend(&digits[left..]);
    cx.replace_op_with(op, &results);
    Some(())
}

/// Where the last digit of the source is as large as several results, only it is split into those.
pub(super) fn split_last_digit(cx: &mut Rewriter, op: Delinearize) -> Option<()> {
    let ((digits, from), to) = (disjoint_source(cx, op)?, result_basis(cx, op));
    let wanted = (*from.last()?)?.constant(cx)?;
    let (mut first, mut covered) = (to.len(), 1i64);
    while covered < wanted {
        first = first.checked_sub(1)?;
        covered = covered.checked_mul(to[first]?.constant(cx)?)?;
    }
    when(covered == wanted && to.len() - first > 1)?;
    let last = digits.len() - 1;
    let head = linearize(cx, &digits[..last], &from[..last], true);
    let mut results = delinearize(cx, head, &to[..first]);
    results.extend(delinearize(cx, digits[last], &to[first..]));
    cx.replace_op_with(op, &results);
    Some(())
}

pub(super) fn drop_leading_zero(cx: &mut Rewriter, op: Linearize) -> Option<()> {
    let (digits, basis) = (op.multi_index(cx).to_vec(), operand_basis(cx, op));
    when(digits.first()?.constant_int(cx) == Some(0))?;
    let shorter = linearize(cx, &digits[1..], &basis[1..], op.disjoint(cx));
    replace(cx, op, shorter)
}

pub(super) fn drop_unit_digits(cx: &mut Rewriter, op: Linearize) -> Option<()> {
    let (digits, basis) = (op.multi_index(cx), operand_basis(cx, op));
    let is_zero = |digit: &Value| op.disjoint(cx) || digit.constant_int(cx) == Some(0);
    let pairs = digits.iter().zip(&basis);
    let dropped: Vec<_> = pairs.map(|(digit, &size)| size == UNIT && is_zero(digit)).collect();
    when(dropped.contains(&true))?;
    let digits = kept(digits, &dropped);
    let shorter = linearize(cx, &digits, &kept(&basis, &dropped), op.disjoint(cx));
    replace(cx, op, shorter)
}

/// Successive digits of a linearization that are successive results of `split`, of the same sizes.
struct Run {
    split: Delinearize,
    first_digit: usize,
    first_result: usize,
    length: usize,
}

fn run_at(cx: &Context, op: Linearize, first_digit: usize) -> Option<Run> {
    let digits = &op.multi_index(cx)[first_digit..];
    let split = producer::<Delinearize>(cx, digits[0])?;
    let first_result = digits[0].index(cx);
    let results = &split.multi_index(cx)[first_result..];
    let (own, other) = (operand_basis(cx, op), result_basis(cx, split));
    let (own, other) = (&own[first_digit..], &other[first_result..]);

    // The size of an outermost digit does not count, and `disjoint` vouches for a missing one.
    let are_outermost = first_digit == 0 && first_result == 0;
    when(own[0] == other[0] || are_outermost || (op.disjoint(cx) && other[0].is_none()))?;
    let goes_on = |&at: &usize| digits[at] == results[at] && own[at] == other[at];
    let length = 1 + (1..digits.len().min(results.len())).take_while(goes_on).count();
    (length > 1).then_some(Run { split, first_digit, first_result, length })
}

fn product(cx: &mut Rewriter, sizes: &[Option<Index>]) -> Option<Index> {
    let sizes = sizes.iter().copied().collect::<Option<Vec<_>>>()?;
    let expr = (0..sizes.len() as u32).map(Symbol).reduce(|all, size| all * size)?;
    Some(affine::apply(cx, expr, (), sizes))
}

/// Whether the constant sizes are positive, and have a product that does not overflow.
fn can_multiply(cx: &Context, sizes: &[Option<Index>]) -> bool {
    let mut numbers = sizes.iter().flatten().filter_map(|size| size.constant(cx));
    numbers.try_fold(1i64, |all, size| all.checked_mul(size).filter(|&all| all > 0)).is_some()
}

/// Merges a [`Run`] into one digit.
pub(super) fn cancel_run(cx: &mut Rewriter, op: Linearize) -> Option<()> {
    let (mut digits, mut basis) = (op.multi_index(cx).to_vec(), operand_basis(cx, op));
    let Run { split, first_digit, first_result, length } =
        (0..digits.len()).find_map(|first| run_at(cx, op, first))?;
    let (run, results) = (first_digit..first_digit + length, first_result..first_result + length);
    when(can_multiply(cx, &basis) && can_multiply(cx, &result_basis(cx, split)))?;
    let size = product(cx, &basis[run.clone()]);

    let mut coarse = result_basis(cx, split);
    let (digit, replacements) = if length == coarse.len() {
        (split.linear_index(cx), None)
    } else {
        let mut fine = coarse[results.clone()].to_vec();
        // A dynamic size of `op` may not be defined yet where `split` stands.
        if basis[first_digit].and_then(Index::value).is_none() {
            fine[0] = basis[first_digit];
        }
        cx.at(InsertPoint::Before(*split), |cx| {
            coarse.splice(results, [product(cx, &fine)]);
            let mut all = delinearize(cx, split.linear_index(cx), &coarse);
            let merged = all[first_result];
            all.splice(first_result..=first_result, delinearize(cx, merged, &fine));
            (merged, Some(all))
        })
    };
    digits.splice(run.clone(), [digit]);
    basis.splice(run, [size]);
    let shorter = linearize(cx, &digits, &basis, op.disjoint(cx));
    cx.replace_op_with(op, &[shorter]);
    if let Some(replacements) = replacements {
        cx.replace_op_with(split, &replacements);
    }
    Some(())
}
