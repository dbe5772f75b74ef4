//! Lowers `vector.multi_reduction`: it is transposed until the reduced dimensions stand together,
//! flattened to a matrix, and then unrolled by rows.
//!
//! ```text
//! multi_reduction <add> %v, %acc [0, 2]     =>    %m = shape_cast (transpose %v, [1, 0, 2]) : 4x15
//!   : 3x4x5 to 4                                  reduction <add> %m[0], %acc[0]     and so on
//! ```

use super::*;

/// What [`populate_multi_reduction_lowering`] keeps in the rows of the matrix.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReductionStrategy {
    /// The dimensions that stay. The rows are combined element by element.
    #[default]
    InnerParallel,
    /// Those that are reduced. Each row gets a `vector.reduction`.
    InnerReduction,
}

/// Adds the pattern that lowers `vector.multi_reduction`.
pub fn populate_multi_reduction_lowering(patterns: &mut Patterns, strategy: ReductionStrategy) {
    let is_inner = strategy == ReductionStrategy::InnerReduction;
    patterns
        .add_named("MultiDimReductionLowering", move |cx, op| lower(cx, op, is_inner).is_some());
}

/// Takes the next step. `is_inner` says that the reduced dimensions are to come last.
fn lower(cx: &mut Rewriter, op: MultiDimReductionOp, is_inner: bool) -> Option<()> {
    let (source, acc, kind) = (op.source(cx), op.acc(cx), op.kind(cx));
    let shape = dims(cx, source);
    let (reduced, kept): (Vec<_>, Vec<_>) =
        (0..shape.len() as i64).partition(|at| op.reduction_dims(cx).contains(at));
    when(is_computable(cx, kind, source))?;
    let (root, mask) = unmask(cx, *op)?;
    let again =
        |cx: &mut Rewriter, change: &dyn Fn(&mut Rewriter, Value) -> Value, acc, along: &[i64]| {
            let (mask, source) = (mask.map(|mask| change(cx, mask)), change(cx, source));
            let new = build::multi_reduction(cx, kind, source, acc, along);
            under(cx, *new, mask)
        };
    let (first, last) = if is_inner { (&kept, &reduced) } else { (&reduced, &kept) };
    let order = [&first[..], last].concat();
    let result = if reduced.is_empty() {
        let total = build::combine(cx, kind, source, acc);
        build::select(cx, mask, total, acc)
    } else if !order.is_sorted() {
        let along =
            Vec::from_iter(reduced.iter().filter_map(|&at| Some(position_of(&order, at)? as i64)));
        again(cx, &|cx, vector| build::transpose(cx, vector, &order), acc, &along)
    } else if shape.len() == 1 {
        let matrix = [Dim::UNIT, shape[0]];
        let acc = build::broadcast(cx, acc, &[Dim::UNIT]);
        let widen = |cx: &mut Rewriter, vector| match vector == source {
            true => build::shape_cast(cx, vector, &matrix),
            false => build::broadcast(cx, vector, &matrix),
        };
        let totals = again(cx, &widen, acc, &[1]);
        build::extract(cx, totals, [0])
    } else if shape.len() > 2 || kept.is_empty() {
        when(shape.iter().filter(|dim| dim.scalable).count() <= 1)?;
        let flattened = |group: &Vec<i64>| {
            let group = permuted(&shape, group);
            Some(Dim { size: count(&group)?, scalable: group.iter().any(|dim| dim.scalable) })
        };
        let groups = [first, last].into_iter().filter(|group| !group.is_empty());
        let matrix: Vec<_> = groups.map(flattened).collect::<Option<_>>()?;
        let flatten = |cx: &mut Rewriter, vector| build::shape_cast(cx, vector, &matrix);
        if kept.is_empty() {
            again(cx, &flatten, acc, &[0])
        } else {
            let flat = build::shape_cast(cx, acc, &[flattened(&kept)?]);
            let totals = again(cx, &flatten, flat, &[is_inner.into()]);
            build::shape_cast(cx, totals, &dims(cx, acc))
        }
    } else if is_inner {
        let rows = unrolled(&shape[..1])?;
        let zeros = build::splat(cx, acc.ty(cx), 0);
        fill_rows(cx, zeros, rows, &mut |cx, at| {
            let [row, start] = [source, acc].map(|vector| build::extract(cx, vector, [at]));
            let mask = row_of(cx, mask, at);
            let total = build::reduction(cx, kind, row, Some(start));
            under(cx, *total, mask)
        })
    } else {
        (0..unrolled(&shape[..1])?).fold(acc, |acc, at| {
            let (row, mask) = (build::extract(cx, source, [at]), row_of(cx, mask, at));
            let total = build::combine(cx, kind, row, acc);
            build::select(cx, mask, total, acc)
        })
    };
    replace(cx, root, result)
}
