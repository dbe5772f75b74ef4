//! A convolution as a matrix product: each window of the image is first copied into one row.
//!
//! ```text
//! conv(image[n, h, w, c], filter[fh, fw, c, f])
//!   ==>  rows[n, oh * ow, fh * fw * c] = gather(image);   matmul(rows, filter[fh * fw * c, f])
//! ```

use odsgen_runtime::prelude::*;
use odsgen_runtime::{AffineExpr, AffineMap};

use super::ensure_on_tensors;
use crate::dialects::linalg::{
    BatchMatvecOp, Conv2DNchwFchwOp, Conv2DNhwcFhwcOp, Conv2DNhwcHwcfOp, DepthwiseConv2DNhwcHwcOp,
    GenericOp, IteratorType, LinalgOp,
};
use crate::dialects::shaped::{element_of, shape_of};
use crate::dialects::tensor::{CollapseShapeOp, EmptyOp, ExpandShapeOp};
use crate::interfaces::Refused;

/// What [`conv_to_img2col`] made.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Img2Col {
    /// The op that copies the windows.
    pub windows: GenericOp,
    /// The op that took the place of the convolution.
    pub last: Op,
}

/// Replaces a `conv_2d_nhwc_hwcf`, `conv_2d_nhwc_fhwc`, `conv_2d_nchw_fchw` or
/// `depthwise_conv_2d_nhwc_hwc` on tensors of static shapes, whose dilations are 1.
pub fn conv_to_img2col(cx: &mut Rewriter, op: LinalgOp) -> Result<Img2Col, Refused> {
    let layout = match op.name(cx) {
        Conv2DNhwcHwcfOp::NAME => Some(&NHWC_HWCF),
        Conv2DNhwcFhwcOp::NAME => Some(&NHWC_FHWC),
        Conv2DNchwFchwOp::NAME => Some(&NCHW_FCHW),
        DepthwiseConv2DNhwcHwcOp::NAME => None,
        _ => return Err(Refused::op(cx, op, "is no convolution that img2col knows")),
    };
    ensure_on_tensors(cx, op)?;
    if !op.operands(cx).iter().all(|operand| operand.ty(cx).has_static_shape(cx)) {
        return Err(Refused::op(cx, op, "expected static shapes"));
    }
    if op.static_loop_ranges(cx).contains(&0) {
        return Err(Refused::op(cx, op, "has a dimension of size 0"));
    }
    let pair = |name| {
        let given = op.attr(cx, name).and_then(|own| Some(own.i64_elements(cx)?.collect()));
        given.unwrap_or_else(|| vec![1, 1])
    };
    if pair("dilations") != [1, 1] {
        return Err(Refused::op(cx, op, "expected all ones for dilations"));
    }
    let strides = pair("strides");
    let build = |cx: &mut Rewriter| match layout {
        Some(layout) => Ok(dense(cx, op, layout, &strides)),
        None => depthwise(cx, op, &strides),
    };
    let done = cx.at(InsertPoint::Before(*op), |cx| cx.tentatively(build))?;
    cx.replace_op(op, done.last);
    Ok(done)
}

/// Where a convolution keeps its dimensions.
struct Layout {
    channels_first: bool,
    /// The first of the filter's three dimensions that make up a window.
    window: usize,
}

const NHWC_HWCF: Layout = Layout { channels_first: false, window: 0 };
const NHWC_FHWC: Layout = Layout { channels_first: false, window: 1 };
const NCHW_FCHW: Layout = Layout { channels_first: true, window: 1 };

/// A tensor of this shape, whose element at each place is the one of `source` that `map` gives.
fn gather(cx: &mut Rewriter, source: Value, shape: &[i64], map: AffineMap) -> GenericOp {
    let empty = EmptyOp::create(cx, shape, element_of(cx, source)).result(cx);
    let kinds = vec![IteratorType::Parallel; shape.len()];
    let maps = [map, AffineMap::identity(shape.len() as u32)];
    GenericOp::create(cx, &[source], &[empty], &maps, &kinds, |_, elements| vec![elements[0]])
}

fn collapse(cx: &mut Rewriter, source: Value, groups: &[Vec<i64>]) -> Value {
    CollapseShapeOp::create(cx, source, groups).result(cx)
}

fn dense(cx: &mut Rewriter, op: LinalgOp, layout: &Layout, strides: &[i64]) -> Img2Col {
    let [image, filter, init] = [0, 1, 2].map(|position| op.operands(cx)[position]);
    let (window, shape) =
        (shape_of(cx, filter)[layout.window..][..3].to_vec(), shape_of(cx, init).to_vec());
    let (filter_groups, init_groups, places) = match (layout.channels_first, layout.window) {
        (true, _) => ([vec![0], vec![1, 2, 3]], [vec![0], vec![1], vec![2, 3]], &shape[2..]),
        (_, 0) => ([vec![0, 1, 2], vec![3]], [vec![0], vec![1, 2], vec![3]], &shape[1..3]),
        _ => ([vec![0], vec![1, 2, 3]], [vec![0], vec![1, 2], vec![3]], &shape[1..3]),
    };
    let (filter, init) = (collapse(cx, filter, &filter_groups), collapse(cx, init, &init_groups));

    let dim = AffineExpr::Dim;
    let (place, entry) = if layout.channels_first { (dim(2), dim(1)) } else { (dim(1), dim(2)) };
    let (row, column) = (place.clone().floor_div(places[1]), place % places[1]);
    let plane = window[1] * window[2];
    let (outer, middle) =
        (entry.clone().floor_div(plane), (entry.clone() % plane).floor_div(window[2]));
    let (inner, row, column) = (entry % window[2], row * strides[0], column * strides[1]);
    let (place_count, entry_count) = (places[0] * places[1], window[0] * plane);
    let (read, sizes) = match layout.channels_first {
        true => {
            ([dim(0), outer, row + middle, column + inner], [shape[0], entry_count, place_count])
        }
        false => {
            ([dim(0), row + outer, column + middle, inner], [shape[0], place_count, entry_count])
        }
    };
    let windows = gather(cx, image, &sizes, AffineMap::new(3, 0, read));

    let rows = windows.results(cx)[0];
    let (inputs, maps): (_, [&[u32]; 3]) = match (layout.channels_first, layout.window) {
        (true, _) => ([filter, rows], [&[1, 3], &[0, 3, 2], &[0, 1, 2]]),
        (_, 0) => ([rows, filter], [&[0, 1, 3], &[3, 2], &[0, 1, 2]]),
        _ => ([rows, filter], [&[0, 1, 3], &[2, 3], &[0, 1, 2]]),
    };
    let maps = maps.map(|loops| AffineMap::of_dims(4, loops.iter().copied()));
    let mut kinds = [IteratorType::Parallel; 4];
    kinds[3] = IteratorType::Reduction;
    let product = GenericOp::create(cx, &inputs, &[init], &maps, &kinds, |cx, elements| {
        vec![multiply_add(cx, op, elements, layout.channels_first)]
    });
    let last = *ExpandShapeOp::create(cx, product.results(cx)[0], &init_groups, &shape[..]);
    Img2Col { windows, last }
}

/// Copies the body of `op`, with its casts. `is_swapped` says that the filter's element is first.
fn multiply_add(cx: &mut Rewriter, op: LinalgOp, elements: &[Value], is_swapped: bool) -> Value {
    let mut elements = elements.to_vec();
    if is_swapped {
        elements.swap(0, 1);
    }
    let mut mapping = Mapping::new();
    mapping.insert_all(op.body(cx).arguments(cx), &elements);
    let steps: Vec<Op> = op.body(cx).ops_without_terminator(cx).collect();
    let steps: Vec<Op> = steps.into_iter().map(|step| cx.clone_op(step, &mut mapping)).collect();
    // The sum and the product commute, and get their operands in the order that LLVM gives them.
    for &step in steps.iter().rev().take(if is_swapped { 2 } else { 1 }) {
        let reversed: Vec<_> = step.operands(cx).iter().rev().copied().collect();
        cx.set_operands(step, &reversed);
    }
    mapping.get(op.yielded(cx)[0])
}

/// Each channel of each image is a product of its own, so the channels move to the front.
fn depthwise(cx: &mut Rewriter, op: LinalgOp, strides: &[i64]) -> Result<Img2Col, Refused> {
    let [image, filter, init] = [0, 1, 2].map(|position| op.operands(cx)[position]);
    let [image_shape, window, shape] = [image, filter, init].map(|own| shape_of(cx, own).to_vec());
    let copy = |cx: &mut Rewriter, source, shape: &[i64], loops: &[u32]| {
        let map = AffineMap::of_dims(shape.len() as u32, loops.iter().copied());
        gather(cx, source, shape, map).results(cx)[0]
    };
    let channels_first = |shape: &[i64]| [shape[0], shape[3], shape[1], shape[2]];
    let image = copy(cx, image, &channels_first(&image_shape), &[0, 2, 3, 1]);
    let (filter, filter_groups) = match shape[0] {
        1 => (
            copy(cx, filter, &[window[2], window[0], window[1]], &[1, 2, 0]),
            [vec![0], vec![1, 2]],
        ),
        batch => {
            let repeated = copy(cx, filter, &[batch, window[2], window[0], window[1]], &[2, 3, 1]);
            (repeated, [vec![0, 1], vec![2, 3]])
        }
    };
    let moved = channels_first(&shape);
    let init = copy(cx, init, &moved, &[0, 2, 3, 1]);

    let dim = AffineExpr::Dim;
    let read = [dim(0), dim(1), dim(2) * strides[0] + dim(4), dim(3) * strides[1] + dim(5)];
    let windows = gather(cx, image, &[&moved, &window[..2]].concat(), AffineMap::new(6, 0, read));
    let pairs = [vec![0, 1], vec![2, 3], vec![4, 5]];
    let rows = collapse(cx, windows.results(cx)[0], &pairs);
    let (filter, init) = (collapse(cx, filter, &filter_groups), collapse(cx, init, &pairs[..2]));
    let product = BatchMatvecOp::builder().inputs(&[rows, filter]).outputs(&[init]).complete(cx)?;
    let result = ExpandShapeOp::create(cx, product.results(cx)[0], &pairs[..2], &moved[..]);
    let last = gather(cx, result.result(cx), &shape, AffineMap::of_dims(4, [0, 3, 1, 2]));
    Ok(Img2Col { windows, last: *last })
}
