//! The three stages of a Winograd convolution.
//!
//! Each stage multiplies small tiles by a fixed matrix `M` from both sides, as `M * tile * Mᵀ`. A
//! side of length one is left as it is. The matrices are part of the ops' meaning, since a stage
//! may be decomposed by LLVM while the others are not. Sums are taken in `f64`, and rounded once.

use odsgen_runtime::evaluate::{Array, Datum, Evaluated, Fault, Planner, Step, for_each_index};

use crate::dialects::arith::evaluate::floats::FloatOp;
use crate::dialects::linalg::WinogradConv2DFmr;
use crate::dialects::math::evaluate::widened;

/// Rows of whole numbers, and what each is to be divided by.
#[derive(Clone, Copy)]
struct Matrix(&'static [&'static [i8]], f64);

const IDENTITY: Matrix = Matrix(&[&[1]], 1.0);

/// The matrices for the filter, the input and the output.
#[rustfmt::skip]
fn matrices(fmr: WinogradConv2DFmr) -> [Matrix; 3] {
    match fmr {
        WinogradConv2DFmr::F23 => [
            Matrix(&[&[-2, 0, 0], &[1, -1, 1], &[1, 1, 1], &[0, 0, 2]], 2.0),
            Matrix(&[&[-1, 0, 1, 0], &[0, -1, 1, 0], &[0, 1, 1, 0], &[0, -1, 0, 1]], 1.0),
            Matrix(&[&[1, 1, 1, 0], &[0, -1, 1, 1]], 1.0),
        ],
        WinogradConv2DFmr::F43 => [
            Matrix(&[&[12, 0, 0], &[-4, 4, -4], &[-4, -4, -4],
                     &[1, -2, 4], &[1, 2, 4], &[0, 0, 12]], 12.0),
            Matrix(&[&[4, 0, -5, 0, 1, 0], &[0, 4, -4, -1, 1, 0], &[0, -4, -4, 1, 1, 0],
                     &[0, 4, -2, -4, 2, 0], &[0, -4, -2, 4, 2, 0], &[0, 4, 0, -5, 0, 1]], 16.0),
            Matrix(&[&[4, 8, 8, 4, 4, 0], &[0, -8, 8, -8, 8, 0],
                     &[0, 8, 8, 16, 16, 0], &[0, -8, 8, -32, 32, 16]], 1.0),
        ],
        WinogradConv2DFmr::F25 => [
            Matrix(&[&[60, 0, 0, 0, 0], &[10, -10, 10, -10, 10], &[-10, -10, -10, -10, -10],
                     &[-16, 8, -4, 2, -1], &[1, 2, 4, 8, 16], &[0, 0, 0, 0, 60]], 60.0),
            Matrix(&[&[2, 3, -4, -3, 2, 0], &[0, 2, 1, -5, 2, 0], &[0, -2, -5, -1, 2, 0],
                     &[0, 4, -2, -4, 2, 0], &[0, -2, -4, 2, 4, 0], &[0, 2, 3, -4, -3, 2]], 16.0),
            Matrix(&[&[8, 16, 16, 32, 16, 0], &[0, -16, 16, -16, 32, 8]], 1.0),
        ],
    }
}

impl Matrix {
    /// The matrix for a side that has this length once it is transformed, or before that.
    fn for_side(self, length: i64) -> Self {
        if length == 1 { IDENTITY } else { self }
    }

    fn row_count(self) -> i64 {
        self.0.len() as i64
    }
}

/// The element at `[row, column]` of `left * tile * rightᵀ`.
fn product<'a>(
    [left, right]: [Matrix; 2],
    [row, column]: [i64; 2],
    tile: impl Fn(i64, i64) -> Evaluated<&'a Datum>,
) -> Evaluated<Datum> {
    let (Some(down), Some(across)) = (left.0.get(row as usize), right.0.get(column as usize))
    else {
        return Err(Fault::undefined("has an output that is larger than its tiles"));
    };
    let mut sum = 0.0;
    for (i, &a) in (0..).zip(*down) {
        for (j, &b) in (0..).zip(*across) {
            let element = tile(i, j)?;
            if element.is_undefined() {
                return Ok(element.clone());
            }
            sum += f64::from(a) * widened(element)?.1 * f64::from(b);
        }
    }
    Ok(Datum::float(widened(tile(0, 0)?)?.0, sum / (left.1 * right.1)))
}

/// The step of a stage that changes the element of its init at some indices.
fn stage(
    plan: &mut Planner,
    element: impl Fn(&Array, &Array, &[i64]) -> Evaluated<Datum> + 'static,
) -> Evaluated<Step> {
    let operands = plan.operands();
    Ok(plan.value(move |run| {
        let source = run.take(operands[0]);
        let mut output = run.take_array(operands[1])?;
        run.spend(output.elements().len() as u64 * 36)?;
        let shape = output.shape().to_vec();
        for_each_index(&shape, |at| output.set(at, element(source.array()?, &output, at)?))?;
        Ok(output.into())
    }))
}

/// From `[filter, height, width, channel]` to `[row, column, channel, filter]`.
pub(super) fn filter(plan: &mut Planner, fmr: WinogradConv2DFmr) -> Evaluated<Step> {
    let [matrix, ..] = matrices(fmr);
    stage(plan, move |source, output, at| {
        let sides = [0, 1].map(|side| matrix.for_side(output.shape()[side]));
        product(sides, [at[0], at[1]], |i, j| source.get(&[at[3], i, j, at[2]]))
    })
}

/// From `[batch, height, width, channel]` to `[row, column, tile down, tile across, batch,
/// channel]`.
pub(super) fn input(plan: &mut Planner, fmr: WinogradConv2DFmr) -> Evaluated<Step> {
    let [_, matrix, last] = matrices(fmr);
    stage(plan, move |source, output, at| {
        let lengths = [output.shape()[0], output.shape()[1]];
        let [top, left] =
            [0, 1].map(|side| at[2 + side] * last.for_side(lengths[side]).row_count());
        let sides = lengths.map(|length| matrix.for_side(length));
        product(sides, [at[0], at[1]], |i, j| source.get(&[at[4], top + i, left + j, at[5]]))
    })
}

/// From `[row, column, tile down, tile across, batch, filter]` to `[batch, height, width, filter]`,
/// where it is added to the init.
pub(super) fn output(plan: &mut Planner, fmr: WinogradConv2DFmr) -> Evaluated<Step> {
    let [.., matrix] = matrices(fmr);
    stage(plan, move |source, output, at| {
        let sides = [0, 1].map(|side| matrix.for_side(source.shape()[side]));
        let [height, width] = sides.map(Matrix::row_count);
        let (down, across) = (at[1] / height, at[2] / width);
        let tile = |i, j| source.get(&[i, j, down, across, at[0], at[3]]);
        let part = product(sides, [at[1] % height, at[2] % width], tile)?;
        FloatOp::Add.apply(&part, output.get(at)?)
    })
}
