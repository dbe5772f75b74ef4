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

/// A reduction, taken apart. Each method is one step, and gives the new result.
struct Reduction {
    kind: CombiningKind,
    source: Value,
    acc: Value,
    mask: Option<Value>,
    shape: Vec<Dim>,
    reduced: Vec<i64>,
    kept: Vec<i64>,
    /// Whether the reduced dimensions are to come last.
    is_inner: bool,
}

fn lower(cx: &mut Rewriter, op: MultiDimReductionOp, is_inner: bool) -> Option<()> {
    let (kind, source, acc) = (op.kind(cx), op.source(cx), op.acc(cx));
    when(is_computable(cx, kind, source))?;
    let shape = dims(cx, source);
    let (reduced, kept) =
        (0..shape.len() as i64).partition(|at| op.reduction_dims(cx).contains(at));
    let (root, mask) = unmask(cx, *op)?;
    let own = Reduction { kind, source, acc, mask, shape, reduced, kept, is_inner };
    let order = own.groups().concat();
    let result = match own.shape.len() {
        _ if own.reduced.is_empty() => own.combined(cx, source, acc, mask),
        _ if !order.is_sorted() => own.transposed(cx, &order),
        1 => own.as_one_row(cx),
        2 if !own.kept.is_empty() => own.by_rows(cx)?,
        _ => own.flattened(cx)?,
    };
    replace(cx, root, result)
}

impl Reduction {
    /// The dimensions that are to come first, and the others.
    fn groups(&self) -> [&[i64]; 2] {
        if self.is_inner { [&self.kept, &self.reduced] } else { [&self.reduced, &self.kept] }
    }

    /// Another reduction, of what `change` makes of the source and of the mask.
    fn again(
        &self,
        cx: &mut Rewriter,
        acc: Value,
        along: &[i64],
        change: &dyn Fn(&mut Rewriter, Value) -> Value,
    ) -> Value {
        let mask = self.mask.map(|mask| change(cx, mask));
        let source = change(cx, self.source);
        let new = build::multi_reduction(cx, self.kind, source, acc, along);
        under(cx, *new, mask)
    }

    fn combined(&self, cx: &mut Rewriter, row: Value, acc: Value, mask: Option<Value>) -> Value {
        let total = build::combine(cx, self.kind, row, acc);
        build::select(cx, mask, total, acc)
    }

    fn transposed(&self, cx: &mut Rewriter, order: &[i64]) -> Value {
        let along = permuted(&inverse(order), &self.reduced);
        self.again(cx, self.acc, &along, &|cx, vector| build::transpose(cx, vector, order))
    }

    fn as_one_row(&self, cx: &mut Rewriter) -> Value {
        let matrix = [Dim::UNIT, self.shape[0]];
        let source = build::shape_cast(cx, self.source, &matrix);
        let acc = build::broadcast(cx, self.acc, &[Dim::UNIT]);
        let mask = self.mask.map(|mask| build::broadcast(cx, mask, &matrix));
        let new = build::multi_reduction(cx, self.kind, source, acc, &[1]);
        let totals = under(cx, *new, mask);
        build::extract(cx, totals, [0])
    }

    fn flattened(&self, cx: &mut Rewriter) -> Option<Value> {
        when(self.shape.iter().filter(|dim| dim.scalable).count() <= 1)?;
        let joined = |group: &[i64]| {
            let group = permuted(&self.shape, group);
            Some(Dim { size: count(&group)?, scalable: group.iter().any(|dim| dim.scalable) })
        };
        let groups = self.groups().into_iter().filter(|group| !group.is_empty());
        let matrix: Vec<_> = groups.map(joined).collect::<Option<_>>()?;
        let flatten = |cx: &mut Rewriter, vector| build::shape_cast(cx, vector, &matrix);
        if self.kept.is_empty() {
            return Some(self.again(cx, self.acc, &[0], &flatten));
        }
        let kept = joined(&self.kept)?;
        let mask = self.mask.map(|mask| flatten(cx, mask));
        let source = flatten(cx, self.source);
        let acc = build::shape_cast(cx, self.acc, &[kept]);
        let new = build::multi_reduction(cx, self.kind, source, acc, &[self.is_inner.into()]);
        let totals = under(cx, *new, mask);
        Some(build::shape_cast(cx, totals, &dims(cx, self.acc)))
    }

    fn by_rows(&self, cx: &mut Rewriter) -> Option<Value> {
        let rows = unrolled(&self.shape[..1])?;
        if !self.is_inner {
            return Some((0..rows).fold(self.acc, |acc, at| {
                let row = build::extract(cx, self.source, [at]);
                let mask = row_of(cx, self.mask, at);
                self.combined(cx, row, acc, mask)
            }));
        }
        let zeros = build::splat(cx, self.acc.ty(cx), 0);
        Some(fill_rows(cx, zeros, rows, &mut |cx, at| {
            let [row, start] = [self.source, self.acc].map(|own| build::extract(cx, own, [at]));
            let mask = row_of(cx, self.mask, at);
            let total = build::reduction(cx, self.kind, row, Some(start));
            under(cx, *total, mask)
        }))
    }
}
