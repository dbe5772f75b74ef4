//! `linalg.softmax`, spelled as its steps.

use odsgen_runtime::prelude::*;
use odsgen_runtime::{AffineMap, Float};

use super::constant;
use crate::dialects::arith::{AddFOp, DivFOp, MaxNumFOp, SubFOp};
use crate::dialects::linalg::{FillOp, GenericOp, IteratorType, SoftmaxOp};
use crate::dialects::math::ExpOp;
use crate::dialects::shaped::element_of;
use crate::dialects::shapes;
use crate::dialects::tensor::EmptyOp;
use crate::interfaces::Refused;

/// Replaces a softmax on tensors of floats by four structured ops, and gives the last.
///
/// ```text
/// m = max x;     e = exp(x - m);     s = sum e;     y = e / s
/// ```
pub fn decompose_softmax(cx: &mut Rewriter, op: SoftmaxOp) -> Result<GenericOp, Refused> {
    let (input, output, summed) = (op.input(cx), op.output(cx), op.dimension(cx) as usize);
    let element = element_of(cx, input);
    let is_plain = [input, output].iter().all(|own| own.ty(cx).is_tensor(cx))
        && element == element_of(cx, output);
    let kind = element.float_kind(cx).filter(|_| is_plain);
    let kind =
        kind.ok_or_else(|| Refused::op(cx, op, "is not on tensors of one type of floats"))?;

    let last = cx.at(InsertPoint::Before(*op), |cx| {
        let mut sizes = shapes::sizes(cx, input);
        let rank = sizes.len() as u32;
        sizes.remove(summed);
        let empty = EmptyOp::create(cx, sizes, element).result(cx);
        let all = AffineMap::identity(rank);
        let row = AffineMap::of_dims(rank, (0..rank).filter(|&at| at as usize != summed));
        let parallel = vec![IteratorType::Parallel; rank as usize];
        let mut reducing = parallel.clone();
        reducing[summed] = IteratorType::Reduction;

        type Step = fn(&mut Rewriter, Value, Value) -> Value;
        let reduce = |cx: &mut Rewriter, source: Value, start: Float, step: Step| {
            let start = constant(cx, cx.exact_float_attr(start));
            let init =
                FillOp::builder().inputs(&[start]).outputs(&[empty]).complete(cx)?.results(cx)[0];
            let maps = [all.clone(), row.clone()];
            let body = |cx: &mut Rewriter, own: &[Value]| vec![step(cx, own[0], own[1])];
            Ok::<_, Refused>(
                GenericOp::create(cx, &[source], &[init], &maps, &reducing, body).results(cx)[0],
            )
        };
        let scale = |cx: &mut Rewriter, source: Value, by: Value, step: Step| {
            let maps = [all.clone(), row.clone(), all.clone()];
            let body = |cx: &mut Rewriter, own: &[Value]| vec![step(cx, own[0], own[1])];
            GenericOp::create(cx, &[source, by], &[output], &maps, &parallel, body)
        };
        let largest = reduce(cx, input, -Float::nan(kind), |cx, next, held| {
            MaxNumFOp::builder(next, held).build(cx).result(cx)
        })?;
        let powers = scale(cx, input, largest, |cx, own, largest| {
            let shifted = SubFOp::builder(own, largest).build(cx).result(cx);
            ExpOp::builder(shifted).build(cx).result(cx)
        });
        let powers = powers.results(cx)[0];
        let sums = reduce(cx, powers, Float::from_f64(kind, 0.0), |cx, next, held| {
            AddFOp::builder(next, held).build(cx).result(cx)
        })?;
        Ok::<_, Refused>(scale(cx, powers, sums, |cx, own, sum| {
            DivFOp::builder(own, sum).build(cx).result(cx)
        }))
    })?;
    cx.replace_op(op, last);
    Ok(last)
}
