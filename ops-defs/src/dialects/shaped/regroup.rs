//! Chains of `expand_shape` and `collapse_shape`, on buffers and tensors alike.
//!
//! Neither op moves an element, so two in a row are one, if the groups at one end nest in those at
//! the other.
//!
//! ```text
//! %a = expand_shape %x [[0, 1, 2]] : 24 into 2x3x4
//! %b = collapse_shape %a [[0, 1], [2]] : 2x3x4 into 6x4
//!   ==>   %b = expand_shape %x [[0, 1]] : 24 into 6x4
//! ```

use odsgen_runtime::prelude::*;
use odsgen_runtime::{DYNAMIC, Index, dynamic_count};

use super::simplify::{producer, replace, when};
use super::{has_identity_layout, multiply, reshape, shape_of};
use crate::dialects::arith::{ConstantOp, MulIOp};

/// For each collapsed dimension, the expanded ones that it stands for.
pub(crate) type Groups = Vec<Vec<i64>>;

/// The reshaping ops of a dialect.
pub(crate) trait Reshapes {
    type Expand: Cast<Op> + Into<Op>;
    type Collapse: Cast<Op> + Into<Op>;

    fn sizes(cx: &Context, op: Self::Expand) -> Vec<Index>;
    fn expand(cx: &mut Rewriter, ty: Type, source: Value, by: &Groups, sizes: &[Index]) -> Value;
    fn collapse(cx: &mut Rewriter, ty: Type, source: Value, by: &Groups) -> Value;
    fn cast(cx: &mut Rewriter, source: Value, ty: Type) -> Value;
}

/// Implements [`Reshapes`] by the ops that are in scope.
macro_rules! reshapes {
    ($dialect:ty) => {
        impl crate::dialects::shaped::regroup::Reshapes for $dialect {
            type Expand = ExpandShapeOp;
            type Collapse = CollapseShapeOp;

            fn sizes(cx: &Context, op: ExpandShapeOp) -> Vec<Index> {
                Index::join(op.static_output_shape(cx), op.output_shape(cx))
            }

            fn expand(
                cx: &mut Rewriter,
                ty: Type,
                source: Value,
                groups: &Groups,
                sizes: &[Index],
            ) -> Value {
                let groups: Vec<_> = groups.iter().map(Vec::as_slice).collect();
                let (shape, dynamic) = Index::split(sizes);
                let builder = ExpandShapeOp::builder(ty, source, &groups, &shape);
                builder.output_shape(&dynamic).build(cx).result(cx)
            }

            fn collapse(cx: &mut Rewriter, ty: Type, source: Value, groups: &Groups) -> Value {
                let groups: Vec<_> = groups.iter().map(Vec::as_slice).collect();
                CollapseShapeOp::builder(ty, source, &groups).build(cx).result(cx)
            }

            fn cast(cx: &mut Rewriter, source: Value, ty: Type) -> Value {
                CastOp::create_if_needed(cx, source, ty)
            }
        }
    };
}

pub(crate) use reshapes;

/// Either of the two ops.
struct Reshape {
    source: Value,
    result: Value,
    groups: Groups,
}

impl Reshape {
    fn of(cx: &Context, op: impl Into<Op>) -> Self {
        let op = op.into();
        let groups = op.attr(cx, "reassociation").map(|groups| reshape::groups(cx, groups));
        let (source, result) = (op.operands(cx)[0], op.results(cx)[0]);
        Self { source, result, groups: groups.unwrap_or_default() }
    }

    /// The `T` that feeds `op`, and `op`, if neither has a layout.
    fn chain<T: Cast<Op> + Into<Op>>(cx: &Context, op: impl Into<Op>) -> Option<(Self, Self)> {
        let second = Self::of(cx, op);
        let first = Self::of(cx, producer::<T>(cx, second.source)?);
        let values = [first.source, second.source, second.result];
        when(values.iter().all(|value| has_identity_layout(cx, value.ty(cx))))?;
        Some((first, second))
    }
}

/// The entries of `list` at the positions of a group.
pub(crate) fn select<T: Copy>(list: &[T], group: &[i64]) -> Vec<T> {
    group.iter().map(|&at| list[at as usize]).collect()
}

/// The shape that `shape` collapses to.
pub(crate) fn collapsed_shape(shape: &[i64], groups: &[Vec<i64>]) -> Vec<i64> {
    groups.iter().map(|group| reshape::group_size(shape, group)).collect()
}

/// Folds a reshape that changes nothing, or that undoes an `Inverse`.
pub(crate) fn fold<Inverse: Cast<Op> + Into<Op>>(cx: &Context, op: Op) -> Option<Folded> {
    let second = Reshape::of(cx, op);
    let ty = second.result.ty(cx);
    if second.source.ty(cx) == ty {
        return Some(Folded::Value(second.source));
    }
    let first = Reshape::of(cx, producer::<Inverse>(cx, second.source)?);
    when(first.source.ty(cx) == ty)?;

    // One dynamic size follows from the number of elements. Two may be split in another way.
    let shape = shape_of(cx, second.result);
    let is_determined = |group: &Vec<i64>| dynamic_count(&select(shape, group)) < 2;
    let expands_first = shape.len() < shape_of(cx, second.source).len();
    let restores_groups = || {
        first.groups == second.groups && (expands_first || first.groups.iter().all(is_determined))
    };
    (dynamic_count(shape) < 2 || restores_groups()).then_some(Folded::Value(first.source))
}

/// The groups of `fine`, merged as `coarse` says.
fn nested(coarse: &Groups, fine: &Groups) -> Groups {
    let merged =
        |group: &Vec<i64>| group.iter().flat_map(|&at| fine[at as usize].clone()).collect();
    coarse.iter().map(merged).collect()
}

pub(crate) fn expand_of_expand<D: Reshapes>(cx: &mut Rewriter, op: D::Expand) -> Option<()> {
    let (first, second) = Reshape::chain::<D::Expand>(cx, op)?;
    let (groups, sizes) = (nested(&first.groups, &second.groups), D::sizes(cx, op));
    let direct = D::expand(cx, second.result.ty(cx), first.source, &groups, &sizes);
    replace(cx, op, direct)
}

pub(crate) fn collapse_of_collapse<D: Reshapes>(cx: &mut Rewriter, op: D::Collapse) -> Option<()> {
    let (first, second) = Reshape::chain::<D::Collapse>(cx, op)?;
    let groups = nested(&second.groups, &first.groups);
    let direct = D::collapse(cx, second.result.ty(cx), first.source, &groups);
    replace(cx, op, direct)
}

/// Which groups of `fine` make up each of `coarse`, unless one straddles two.
fn grouped(coarse: &Groups, fine: &Groups) -> Option<Groups> {
    let mut parts = (0..).zip(fine);
    let mut gather = |group: &Vec<i64>| {
        let mut positions = Vec::new();
        loop {
            let (position, part) = parts.next()?;
            when(part.last() <= group.last())?;
            positions.push(position);
            if part.last() == group.last() {
                return Some(positions);
            }
        }
    };
    coarse.iter().map(&mut gather).collect()
}

fn build_product(cx: &mut Rewriter, sizes: &[Index]) -> Index {
    let known = sizes.iter().filter_map(|size| size.constant(cx)).fold(1, multiply);
    let unknown = sizes.iter().filter_map(|size| size.folded(cx).value());
    let mut factors: Vec<_> = unknown.collect();
    if !factors.is_empty() && known != 1 {
        factors.push(ConstantOp::create_index(cx, known));
    }
    let times = |product, factor| MulIOp::builder(product, factor).build(cx).result(cx);
    factors.into_iter().reduce(times).map_or(known.into(), Index::from)
}

pub(crate) fn collapse_of_expand<D: Reshapes>(cx: &mut Rewriter, op: D::Collapse) -> Option<()> {
    let (first, second) = Reshape::chain::<D::Expand>(cx, op)?;
    let (source, ty) = (first.source, second.result.ty(cx));
    when(source.ty(cx) != ty)?;
    let direct = if first.groups.len() > second.groups.len() {
        D::collapse(cx, ty, source, &grouped(&second.groups, &first.groups)?)
    } else if first.groups.len() < second.groups.len() {
        let groups = grouped(&first.groups, &second.groups)?;
        let parts = D::sizes(cx, producer(cx, second.source)?);
        let size = |group: &Vec<i64>| build_product(cx, &select(&parts, group));
        let sizes: Vec<_> = second.groups.iter().map(size).collect();
        D::expand(cx, ty, source, &groups, &sizes)
    } else {
        when(first.groups == second.groups)?;
        D::cast(cx, source, ty)
    };
    replace(cx, op, direct)
}

/// Groups the dimensions of `many`, numbered from `start`, so that they collapse to `few`, which
/// has at most one dynamic size.
fn groups_between(many: &[i64], few: &[i64], start: i64) -> Option<Groups> {
    let Some((&size, rest)) = few.split_first() else {
        return many.iter().all(|&size| size == 1).then(Vec::new);
    };
    let shortest = if rest.is_empty() { many.len().max(1) } else { 1 };
    let all: Vec<_> = (0..many.len() as i64).collect();
    let lengths = (shortest..=many.len()).filter(|&n| reshape::group_size(many, &all[..n]) == size);
    // Only a dynamic size leaves a choice that matters.
    lengths.take(if size == DYNAMIC { many.len() } else { 1 }).find_map(|length| {
        let end = start + length as i64;
        let mut groups = groups_between(&many[length..], rest, end)?;
        groups.insert(0, (start..end).collect());
        Some(groups)
    })
}

/// How the first shape collapses to the second, given how each collapses to a third.
fn groups_through(many: (&[i64], &Groups), few: (&[i64], &Groups)) -> Option<Groups> {
    if many.1.is_empty() {
        return groups_between(many.0, few.0, 0);
    }
    let mut groups = Vec::new();
    for (wide, narrow) in many.1.iter().zip(few.1) {
        let (from, to) = (select(many.0, wide), select(few.0, narrow));
        when(dynamic_count(&to) < 2)?;
        groups.extend(groups_between(&from, &to, *wide.first()?)?);
    }
    Some(groups)
}

pub(crate) fn expand_of_collapse<D: Reshapes>(cx: &mut Rewriter, op: D::Expand) -> Option<()> {
    let (first, second) = Reshape::chain::<D::Collapse>(cx, op)?;
    let (source, ty) = (first.source, second.result.ty(cx));
    let from = (shape_of(cx, source), &first.groups);
    let to = (shape_of(cx, second.result), &second.groups);
    let direct = if from.0.len() > to.0.len() {
        let groups = groups_through(from, to)?;
        D::collapse(cx, ty, source, &groups)
    } else {
        when(from.0.len() < to.0.len())?;
        let groups = groups_through(to, from)?;

        let sizes = D::sizes(cx, op);
        D::expand(cx, ty, source, &groups, &sizes)
    };
    replace(cx, op, direct)
}
