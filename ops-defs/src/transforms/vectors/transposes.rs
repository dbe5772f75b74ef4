//! Spells transposes as moves of elements, or as shuffles.

use super::*;
use crate::dialects::vector::canonical::{by_shape_cast, keeps_order};

/// How [`populate_transpose_lowering`] moves the elements of a matrix, which may have further
/// dimensions of size one. Any other vector is moved part by part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum TransposeStrategy {
    /// One by one.
    #[default]
    Elementwise,
    /// With one shuffle of all.
    Shuffle1D,
    /// The same, but a 16 by 16 matrix gets the 64 shuffles that AVX-512 has instructions for.
    Shuffle16x16,
}

/// Adds the pattern that lowers `vector.transpose`.
pub fn populate_transpose_lowering(patterns: &mut Patterns, strategy: TransposeStrategy) {
    patterns.add_named("TransposeOpLowering", move |cx, op| lower(cx, op, strategy).is_some());
}

fn lower(cx: &mut Rewriter, op: TransposeOp, strategy: TransposeStrategy) -> Option<()> {
    let (source, order) = (op.vector(cx), op.permutation(cx).to_vec());
    let shape = dims(cx, source);
    if order == [1, 0] && shape.contains(&Dim::UNIT) {
        return by_shape_cast(cx, *op, source);
    }
    when(!is_scalable(cx, source))?;
    let long = Vec::from_iter(shape.iter().copied().filter(|dim| dim.size > 1));
    if let [rows, columns] = long[..]
        && strategy != TransposeStrategy::Elementwise
        && !keeps_order(cx, op)
    {
        let length = unrolled(&long)?;
        let turned = if strategy == TransposeStrategy::Shuffle16x16 && long == [Dim::fixed(16); 2] {
            let matrix = build::shape_cast(cx, source, &long);
            sixteen_by_sixteen(cx, matrix)
        } else {
            let flat = build::shape_cast(cx, source, &[Dim::fixed(length)]);
            let picks = (0..length).map(|at| at % rows.size * columns.size + at / rows.size);
            build::shuffle(cx, flat, flat, &Vec::from_iter(picks))
        };
        return by_shape_cast(cx, *op, turned);
    }
    // Trailing dimensions that stay in place are moved whole.
    let moved = (0..order.len()).rfind(|&at| order[at] != at as i64)? + 1;
    unrolled(&shape[..moved])?;
    let start = build::poison(cx, op.result(cx).ty(cx));
    let result = places(&shape_of(cx, source)[..moved]).fold(start, |result, place| {
        let part = build::extract(cx, source, &place[..]);
        build::insert(cx, part, result, permuted(&place, &order[..moved]))
    });
    replace(cx, op, result)
}

/// Four rounds, each of which pairs the rows and swaps ever larger blocks within each pair.
fn sixteen_by_sixteen(cx: &mut Rewriter, matrix: Value) -> Value {
    // Each is applied to the four quarters of two rows, or picks two quarters of each.
    let within =
        |picks: [i64; 4]| Vec::from_iter((0..16).map(|at| picks[at % 4] + at as i64 / 4 * 4));
    let across = |first: i64| Vec::from_iter((0..16).map(|at| at / 4 * 8 + first * 4 + at % 4));
    let rounds = [
        (1, [within([0, 16, 1, 17]), within([2, 18, 3, 19])]),
        (2, [within([0, 1, 16, 17]), within([2, 3, 18, 19])]),
        (4, [across(0), across(1)]),
        (8, [across(0), across(1)]),
    ];
    let mut rows = Vec::from_iter((0..16).map(|at| build::extract(cx, matrix, [at])));
    for (distance, picks) in rounds {
        let shuffle = |at: usize| {
            let (block, own) = (at - at % (2 * distance), at % (2 * distance));
            let (first, half) = match distance {
                1 | 2 => (block + own / 2, own % 2),
                _ => (block + own % distance, own / distance),
            };
            build::shuffle(cx, rows[first], rows[first + distance], &picks[half])
        };
        rows = (0..16).map(shuffle).collect();
    }
    let start = build::poison(cx, matrix.ty(cx));
    fill_rows(cx, start, 16, &mut |_, at| rows[at as usize])
}
