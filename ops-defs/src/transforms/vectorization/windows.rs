//! Vectorizing a convolution or a pooling of one dimension, by unrolling its window.
//!
//! The operands are read whole. For each place in the window, a shifted slice of the image is
//! multiplied by that place's weights and added to the result. With a stride, each place of the
//! result is a slice of its own.
//!
//! ```text
//! out[w] += in[w + k] * f[k]   ==>   %out += %in[0..8] * %f[0];   %out += %in[1..9] * %f[1]
//! ```

use odsgen_runtime::prelude::*;
use odsgen_runtime::{AffineMap, DYNAMIC};

use super::contraction::Sum;
use super::whole::{self, Guard};
use super::{VectorizeOptions, require};
use crate::dialects::linalg::LinalgOp;
use crate::dialects::shaped::{element_of, shape_of};
use crate::dialects::vector::{CombiningKind, Dim, Transfer, build, dims, vector_type};
use crate::interfaces::Refused;

/// The most slices that one op is unrolled into.
const MAX_SLICES: i64 = 100_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// No batch and no channel.
    Plain,
    /// Each channel of the result sums over all of the image.
    Dense,
    /// Each channel has weights of its own.
    Depthwise,
    /// There are no weights.
    Pooling,
}

struct Window {
    kind: Kind,
    /// Whether the image and the result are `[batch, channel, width]`, and not `[batch, width,
    /// channel]`.
    channels_first: bool,
    /// The loop over the places of the result, and the one within the window.
    loops: [usize; 2],
    stride: i64,
    dilation: i64,
}

impl Window {
    fn of(cx: &Context, op: LinalgOp, has_weights: bool) -> Option<Self> {
        let [image, filter, init] = <[AffineMap; 3]>::try_from(op.indexing_maps(cx)).ok()?;
        let plain: Vec<_> = image.results.iter().map(|result| result.as_dim()).collect();
        let (kind, channels_first, w, k) =
            match (&plain[..], &filter.result_dims()?[..], &init.result_dims()?[..], has_weights) {
                ([None], &[k], &[w], true) => (Kind::Plain, false, w, k),
                (&[Some(n), None, Some(c)], weights, &[batch, w, f], _) if n == batch => {
                    match (weights, has_weights) {
                        (&[k, from, to], true) if (from, to) == (c, f) => {
                            (Kind::Dense, false, w, k)
                        }
                        (&[k, own], true) if own == c && c == f => (Kind::Depthwise, false, w, k),
                        (&[k], false) if c == f => (Kind::Pooling, false, w, k),
                        _ => return None,
                    }
                }
                (&[Some(n), Some(c), None], weights, &[batch, f, w], _) if n == batch => {
                    match (weights, has_weights) {
                        (&[to, from, k], true) if (from, to) == (c, f) => (Kind::Dense, true, w, k),
                        (&[k], false) if c == f => (Kind::Pooling, true, w, k),
                        _ => return None,
                    }
                }
                _ => return None,
            };
        let shifted = image.results.iter().find(|result| result.as_dim().is_none())?;
        let (factors, offset) = shifted.linear_form(image.dims)?;
        let (stride, dilation) = (factors[w as usize], factors[k as usize]);
        let has_two_terms = offset == 0 && factors.iter().filter(|&&own| own != 0).count() == 2;
        let loops = [w as usize, k as usize];
        (has_two_terms && stride > 0 && dilation > 0).then_some(Self {
            kind,
            channels_first,
            loops,
            stride,
            dilation,
        })
    }

    /// Where the width stands in the image and the result, once the channels are last.
    fn width_axis(&self) -> usize {
        usize::from(self.kind != Kind::Plain)
    }

    /// The offsets of a slice that starts at `place`.
    fn offsets(&self, place: i64) -> Vec<i64> {
        if self.kind == Kind::Plain { vec![place] } else { vec![0, place, 0] }
    }

    fn slice(&self, cx: &mut Rewriter, vector: Value, place: i64, width: i64) -> Value {
        let mut sizes = shape_of(cx, vector).to_vec();
        sizes[self.width_axis()] = width;
        build::extract_slice(cx, vector, &self.offsets(place), &sizes)
    }
}

pub(super) fn vectorize(
    cx: &mut Rewriter,
    op: LinalgOp,
    options: &VectorizeOptions,
) -> Result<Vec<Value>, Refused> {
    let Some(sum) = Sum::of(cx, op) else {
        return Err(Refused::op(cx, op, "has a body that is no sum of products, and no pooling"));
    };
    let Some(window) = Window::of(cx, op, sum.second.is_some()) else {
        return Err(Refused::op(cx, op, "is no convolution of one dimension in a known layout"));
    };
    let ranges = op.static_loop_ranges(cx);
    let [width, taps] = window.loops.map(|position| ranges[position]);
    let [image, filter, init] = [0, 1, 2].map(|position| op.operands(cx)[position]);
    let [mut image_lanes, filter_lanes, init_lanes] = lanes(cx, op, &window, options)?;
    let step = if window.stride == 1 { width } else { 1 };
    let is_small = taps.checked_mul(width / step).is_some_and(|count| count <= MAX_SLICES);
    require!(cx, op, is_small, "would be unrolled into more than {MAX_SLICES} slices");
    // The verifier has checked that the image is at least this wide, unless that overflows.
    let span = |count: i64, apart: i64| i128::from(count - 1) * i128::from(apart);
    let reach = span(width, window.stride) + span(taps, window.dilation) + 1;
    let Ok(reach) = i64::try_from(reach) else {
        return Err(Refused::op(cx, op, "has a window whose reach overflows"));
    };
    image_lanes[window.width_axis() + usize::from(window.channels_first)] = Dim::fixed(reach);

    let is_masked = op.operands(cx).iter().any(|operand| !operand.ty(cx).has_static_shape(cx));
    let read = |cx: &mut Rewriter, operand, lanes: &[Dim], order: [i64; 3]| {
        let zero = whole::zero_for(cx, operand);
        let elements = match is_masked {
            true => whole::read(cx, operand, lanes, zero, Guard::Mask),
            false => {
                let ty = vector_type(cx, lanes, element_of(cx, operand));
                unmasked(cx, operand).read(cx, ty, zero).vector(cx)
            }
        };
        if window.channels_first { build::transpose(cx, elements, &order) } else { elements }
    };
    let pixels = read(cx, image, &image_lanes, [0, 2, 1]);
    let weights = sum.second.is_some().then(|| read(cx, filter, &filter_lanes, [2, 1, 0]));
    let mut result = read(cx, init, &init_lanes, [0, 2, 1]);

    let places: Vec<i64> = (0..width).step_by(step as usize).collect();
    let starts = (0..taps).flat_map(|tap| places.iter().map(move |place| (tap, place)));
    let starts = starts.map(|(tap, place)| place * window.stride + tap * window.dilation);
    let shifted: Vec<_> = starts.map(|start| window.slice(cx, pixels, start, step)).collect();
    let weights: Vec<_> =
        (0..taps).map(|tap| Some(build::extract(cx, weights?, &[tap][..]))).collect();
    let mut parts: Vec<_> = places.iter().map(|&at| window.slice(cx, result, at, step)).collect();
    for (shifted, &weights) in shifted.chunks(places.len()).zip(&weights) {
        for (part, &pixels) in parts.iter_mut().zip(shifted) {
            let factors = Factors { sum: &sum, pixels, weights };
            *part = factors.add_to(cx, *part, window.kind, options.flattens_depthwise);
        }
    }
    for (&part, &place) in parts.iter().zip(&places) {
        result = build::insert_slice(cx, part, result, &window.offsets(place));
    }
    if window.channels_first {
        result = build::transpose(cx, result, &[0, 2, 1]);
    }
    Ok(match is_masked {
        true => whole::write(cx, result, init, Guard::Mask),
        false => unmasked(cx, init).write(cx, result).results(cx).to_vec(),
    })
}

fn unmasked(cx: &mut Rewriter, operand: Value) -> Transfer {
    let origin = whole::origin(cx, operand);
    Transfer::new(cx, operand, &origin, origin.len())
}

/// The dimensions of each operand. Only the channels of a depthwise convolution may be dynamic.
fn lanes(
    cx: &Context,
    op: LinalgOp,
    window: &Window,
    options: &VectorizeOptions,
) -> Result<[Vec<Dim>; 3], Refused> {
    let mut all = [0, 1, 2].map(|position| {
        Vec::from_iter(shape_of(cx, op.operands(cx)[position]).iter().copied().map(Dim::fixed))
    });
    let has_open_channels = all.iter().any(|own| own.last() == Some(&Dim::fixed(DYNAMIC)));
    if window.kind == Kind::Depthwise && has_open_channels && !options.flattens_depthwise {
        let channel = op.indexing_maps(cx)[2].results[2].as_dim();
        if let Some(&chosen) = channel.and_then(|channel| options.sizes.get(channel as usize)) {
            all.iter_mut().filter_map(|own| own.last_mut()).for_each(|last| *last = chosen);
        }
    }
    let is_static = all.iter().flatten().all(|dim| dim.size != DYNAMIC);
    require!(cx, op, is_static, "has a dynamic size that is not that of depthwise channels");
    Ok(all)
}

/// What one place of the window adds to one slice of the result.
struct Factors<'a> {
    sum: &'a Sum,
    pixels: Value,
    weights: Option<Value>,
}

impl Factors<'_> {
    fn add_to(self, cx: &mut Rewriter, held: Value, kind: Kind, flattens: bool) -> Value {
        let Self { sum, pixels, weights } = self;
        let Some((weights, casts)) = weights.zip(sum.second.as_ref()) else {
            let pixels = sum.first.apply(cx, pixels);
            return build::combine(cx, sum.kind, pixels, held);
        };
        if kind == Kind::Depthwise {
            return depthwise(cx, sum, [pixels, weights, held], flattens);
        }
        let (pixels, weights) = (sum.first.apply(cx, pixels), casts.apply(cx, weights));
        if kind == Kind::Plain {
            return build::outer_product(cx, sum.kind, pixels, weights, Some(held)).results(cx)[0];
        }
        let loops: [&[u32]; 3] = [&[0, 1, 3], &[3, 2], &[0, 1, 2]];
        let maps = loops.map(|own| AffineMap::of_dims(4, own.iter().copied()));
        build::contract(cx, sum.kind, [pixels, weights, held], &maps).result(cx)
    }
}

fn depthwise(cx: &mut Rewriter, sum: &Sum, operands: [Value; 3], flattens: bool) -> Value {
    let [mut pixels, mut weights, mut held] = operands;
    let lanes = dims(cx, held);
    if flattens {
        let (length, channels) = (lanes[1].size * lanes[2].size, lanes[2].size);
        let flat = [lanes[0], Dim::fixed(length)];
        (pixels, held) = (build::shape_cast(cx, pixels, &flat), build::shape_cast(cx, held, &flat));
        let repeated: Vec<_> = (0..length).map(|at| at % channels).collect();
        weights = build::shuffle(cx, weights, weights, &repeated);
    }
    let pixels = sum.first.apply(cx, pixels);
    let weights = build::broadcast(cx, weights, &dims(cx, held));
    let weights = sum.second.iter().fold(weights, |weights, casts| casts.apply(cx, weights));
    let next = if element_of(cx, held).is_float(cx) {
        build::fma(cx, pixels, weights, held)
    } else {
        let times =
            if sum.kind == CombiningKind::Or { CombiningKind::And } else { CombiningKind::Mul };
        let product = build::combine(cx, times, pixels, weights);
        build::combine(cx, sum.kind, product, held)
    };
    if flattens { build::shape_cast(cx, next, &lanes) } else { next }
}
