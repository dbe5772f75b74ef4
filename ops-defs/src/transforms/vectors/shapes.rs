//! Spells broadcasts and shape casts as extractions and insertions.

use super::*;

/// Adds the pattern that lowers `vector.broadcast` until only scalars are broadcast.
pub fn populate_broadcast_lowering(patterns: &mut Patterns) {
    add_patterns!(patterns, { "BroadcastOpLowering" => broadcast });
}

/// Adds the patterns that lower `vector.shape_cast`. Only the last dimension may be scalable.
pub fn populate_shape_cast_lowering(patterns: &mut Patterns) {
    add_patterns!(patterns, {
        "ShapeCastOpRewritePattern" => fixed_cast,
        "ScalableShapeCastOpRewritePattern" => scalable_cast,
    });
}

fn broadcast(cx: &mut Rewriter, op: BroadcastOp) -> Option<()> {
    let (source, result) = (op.source(cx), op.vector(cx));
    let (from, to) = (dims(cx, source), dims(cx, result));
    when(source.ty(cx).is_vector(cx) && from != to)?;
    if to.len() == 1 {
        when(from.iter().all(|&dim| dim == Dim::UNIT))?;
        let element = build::extract(cx, source, vec![0; from.len()]);
        let wide = build::broadcast(cx, element, &to);
        return replace(cx, op, wide);
    }
    let rows = unrolled_rows(&to)?;
    let row = |cx: &mut Rewriter, at: i64| {
        let part = if from.len() < to.len() { source } else { build::extract(cx, source, [at]) };
        build::broadcast(cx, part, &to[1..])
    };
    let same = (from.len() < to.len() || from[0] != to[0]).then(|| row(cx, 0));
    let start = build::poison(cx, result.ty(cx));
    let whole = fill_rows(cx, start, rows, &mut |cx, at| same.unwrap_or_else(|| row(cx, at)));
    replace(cx, op, whole)
}

/// How a cast is cut into pieces. The first dimension of a row is `from` long in the source and
/// `to` in the result, and that of a piece divides both.
struct Pieces<'a> {
    /// The dimensions before the rows, in the source and in the result.
    outer: [&'a [i64]; 2],
    from: i64,
    to: i64,
    length: i64,
}

impl Pieces<'_> {
    /// Moves each piece. `take` cuts one from a row, and `put` places it in one of the type `row`.
    fn move_all(
        &self,
        cx: &mut Rewriter,
        (op, row): (ShapeCastOp, Type),
        take: &dyn Fn(&mut Rewriter, Value, i64) -> Value,
        put: &dyn Fn(&mut Rewriter, Value, Value, i64) -> Value,
    ) -> Option<()> {
        let rows = self.outer[0].iter().try_fold(1i64, |all, &size| all.checked_mul(size))?;
        let total = rows.checked_mul(self.from)?;
        when(total / self.length <= MOST_COPIES)?;
        let source = op.source(cx);
        let mut result = build::poison(cx, op.result(cx).ty(cx));
        let blank = build::poison(cx, row);
        let (mut read, mut written) = (source, blank);
        for start in (0..total).step_by(self.length as usize) {
            if start % self.from == 0 && !self.outer[0].is_empty() {
                read = build::extract(cx, source, unflat(self.outer[0], start / self.from));
            }
            let piece =
                if self.length < self.from { take(cx, read, start % self.from) } else { read };
            written = if self.length < self.to {
                put(cx, piece, written, start % self.to)
            } else {
                piece
            };
            if (start + self.length) % self.to == 0 {
                result = build::insert(cx, written, result, unflat(self.outer[1], start / self.to));
                written = blank;
            }
        }
        replace(cx, op, result)
    }
}

/// The dimensions that both shapes end in are moved whole, and as much of the one before as fits.
fn fixed_cast(cx: &mut Rewriter, op: ShapeCastOp) -> Option<()> {
    let (source, result) = (op.source(cx), op.result(cx));
    when(!is_scalable(cx, source))?;
    let (from, to) = (shape_of(cx, source).to_vec(), shape_of(cx, result).to_vec());
    let common = from.iter().rev().zip(to.iter().rev()).take_while(|(a, b)| a == b).count();
    let outer = [&from[..from.len() - common], &to[..to.len() - common]];
    let mut pieces = Pieces { outer, from: 1, to: 1, length: 1 };
    if let [[before @ .., from], [after @ .., to]] = outer {
        let length = greatest_common_divisor(*from, *to);
        if length > 1 {
            pieces = Pieces { outer: [before, after], from: *from, to: *to, length };
        }
    }
    let row = like(cx, result, &dims(cx, result)[pieces.outer[1].len()..]);
    let sizes = [&[pieces.length], &from[from.len() - common..]].concat();
    let offsets = |start: i64| [vec![start], vec![0; common]].concat();
    if from.is_empty() {
        // A vector of no dimensions is no part of another, but its element is.
        let (element, blank) = (build::extract(cx, source, ()), build::poison(cx, result.ty(cx)));
        let whole = build::insert(cx, element, blank, vec![0; to.len()]);
        return replace(cx, op, whole);
    }
    pieces.move_all(
        cx,
        (op, row),
        &|cx, row, start| build::extract_slice(cx, row, &offsets(start), &sizes),
        &|cx, piece, row, start| build::insert_slice(cx, piece, row, &offsets(start)),
    )
}

fn greatest_common_divisor(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

fn scalable_cast(cx: &mut Rewriter, op: ShapeCastOp) -> Option<()> {
    let ends = [op.source(cx), op.result(cx)];
    let scales_rows = |end| dims(cx, end).iter().position(|dim| dim.scalable).map(|at| at + 1);
    when(ends.iter().all(|&end| scales_rows(end) == Some(dims(cx, end).len())))?;
    let shapes = ends.map(|end| shape_of(cx, end).to_vec());
    let ((&from, before), (&to, after)) = (shapes[0].split_last()?, shapes[1].split_last()?);
    let length = greatest_common_divisor(from, to);
    let [piece, row] = [length, to].map(|size| like(cx, ends[0], &[Dim { size, scalable: true }]));
    Pieces { outer: [before, after], from, to, length }.move_all(
        cx,
        (op, row),
        &|cx, row, start| ScalableExtractOp::builder(piece, row, start).build(cx).result(cx),
        &|cx, piece, row, start| ScalableInsertOp::builder(piece, row, start).build(cx).result(cx),
    )
}
