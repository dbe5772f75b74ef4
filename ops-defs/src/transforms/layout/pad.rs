//! Padding: an op works on larger operands, and its results are cut back.
//!
//! ```text
//! %y = exp %x : tensor<?xf32>     ==>     %p = exp (pad %x : tensor<8xf32>)
//!                                         %y = %p[0][dim %x]
//! ```
//!
//! No result depends on what is padded with: see `surplus`.

use odsgen_runtime::AffineExpr::{Dim, Symbol};
use odsgen_runtime::interfaces::DestinationStyleOpInterface;
use odsgen_runtime::prelude::*;
use odsgen_runtime::{AffineExpr, DYNAMIC, Index};

use super::pack::extent;
use super::surplus::Surplus;
use super::{constant, ensure_on_tensors, zero_of};
use crate::dialects::bufferization::MaterializeInDestinationOp;
use crate::dialects::linalg::{CopyOp, LinalgOp};
use crate::dialects::shaped::{element_of, shape_of};
use crate::dialects::tensor::{ExtractSliceOp, PadOp};
use crate::dialects::ub::{PoisonAttr, PoisonOp};
use crate::dialects::{affine, shapes};
use crate::interfaces::{Bounds, Refused, ReifyRankedShapedTypeOpInterface, Side, Tile};
use crate::transforms::extents::first_extent;

const OVERFLOWS: &str = "would be padded to a size that overflows";
const TOO_LARGE: &str = "is already larger than it is to be padded to";

/// How a result gets back into the init of the op that was padded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum CopyBack {
    /// It does not.
    #[default]
    None,
    /// By `bufferization.materialize_in_destination`.
    Materialize,
    /// By `linalg.copy`.
    Copy,
}

/// How [`pad`] pads.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PadOptions {
    /// The positions of the loops to pad, each with a number that its sizes become multiples of.
    pub loops: Vec<(usize, i64)>,
    /// What each operand is padded with: a constant, or `#ub.poison`. If the list is empty, with
    /// zero.
    pub values: Vec<Attr>,
    /// For each of the first operands, whether it gets a pad that stays even if it adds nothing.
    pub nofold: Vec<bool>,
    /// Whether a dynamic size is rounded up at run time, and does not become its upper bound.
    pub keeps_dynamic_sizes: bool,
    /// See [`CopyBack`].
    pub copy_back: CopyBack,
}

impl PadOptions {
    /// Pads each of these loops to its upper bound, and then to a multiple of its number.
    pub fn to_multiples(loops: impl IntoIterator<Item = (usize, i64)>) -> Self {
        Self { loops: loops.into_iter().collect(), ..Self::default() }
    }
}

/// What padding made.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Padded {
    /// The op that works on the padded operands.
    pub op: LinalgOp,
    /// The pads of those.
    pub pads: Vec<PadOp>,
    /// The ops that [copy the results back](CopyBack).
    pub copies: Vec<Op>,
}

/// Creates the op that pads each dimension of `source` at its end, to its entry of `sizes`.
pub fn pad_high(
    cx: &mut Rewriter,
    source: Value,
    sizes: &[Option<Index>],
    element: Value,
) -> PadOp {
    let mut shape = shape_of(cx, source).to_vec();
    let mut high = vec![Index::Static(0); shape.len()];
    for (at, size) in sizes.iter().enumerate().filter_map(|(at, size)| Some((at, (*size)?))) {
        let own = shapes::size(cx, source, at);
        high[at] = affine::sub(cx, size, own);
        shape[at] = size.constant(cx).unwrap_or(DYNAMIC);
    }
    let op = PadOp::create(cx, source, vec![0; shape.len()], high, element);
    let inferred = shape_of(cx, op.result(cx));
    let known = |(wanted, &inferred)| if wanted == DYNAMIC { inferred } else { wanted };
    let shape: Vec<_> = shape.into_iter().zip(inferred).map(known).collect();
    cx.set_type(op.result(cx), cx.tensor_type(&shape, element.ty(cx)));
    op
}

/// The new sizes of one operand, with `None` for those that stay.
type Sizes = Vec<Option<Index>>;

/// Replaces `op` by one whose operands have static sizes along some loops. It refuses a size with
/// no constant upper bound.
pub fn pad(cx: &mut Rewriter, op: LinalgOp, options: &PadOptions) -> Result<Padded, Refused> {
    ensure_on_tensors(cx, op)?;
    super::ensure_has_elements(cx, op)?;
    if options.loops.iter().any(|&(_, multiple)| multiple < 1) {
        return Err(Refused::op(cx, op, "cannot be padded to a multiple of less than 1"));
    }
    let mut all = Vec::new();
    // The operand, the dimension and the multiple of each size that is rounded up at run time.
    let mut rounded = Vec::new();
    for (position, (map, &operand)) in op.indexing_maps(cx).iter().zip(op.operands(cx)).enumerate()
    {
        let mut sizes = Sizes::new();
        let mut is_needed = options.nofold.get(position) == Some(&true);
        for (at, (result, &size)) in map.results.iter().zip(shape_of(cx, operand)).enumerate() {
            let multiples = options.loops.iter().filter(|(own, _)| result.uses_dim(*own as u32));
            let multiple = multiples.map(|&(_, multiple)| multiple).reduce(least_common_multiple);
            is_needed |= multiple.is_some_and(|multiple| size == DYNAMIC || size % multiple != 0);
            let Some(multiple) = multiple else {
                sizes.push(None);
                continue;
            };
            if size == DYNAMIC && options.keeps_dynamic_sizes {
                if result.as_dim().is_none() && multiple > 1 {
                    return Err(Refused::op(cx, op, "has a window of unknown reach"));
                }
                rounded.push((position, at, multiple));
                sizes.push(None);
                continue;
            }
            let bound = Bounds::nearest_upper(cx, operand, at);
            let bound = bound.and_then(|bound| round_up(bound, multiple));
            let why = format_args!("has no upper bound for dimension {at} of operand #{position}");
            sizes.push(Some(Index::Static(bound.ok_or_else(|| Refused::op(cx, op, why))?)));
        }
        all.push((is_needed && operand.ty(cx).is_tensor(cx)).then_some(sizes));
    }
    widen_windows(cx, op, &mut all)?;
    replace(cx, op, options, |cx| {
        for (position, at, multiple) in rounded {
            let own = shapes::size(cx, op.operands(cx)[position], at);
            let size = affine::apply(cx, Symbol(0).ceil_div(multiple) * multiple, (), [own]);
            if let Some(sizes) = &mut all[position] {
                sizes[at] = Some(size);
            }
        }
        Ok(all)
    })
}

fn round_up(size: i64, multiple: i64) -> Option<i64> {
    let rounded = u64::try_from(size).ok()?.checked_next_multiple_of(multiple as u64)?;
    rounded.try_into().ok()
}

/// Makes each dimension as large as the padded loops need: one that a window moves over, and one
/// whose own bound is less than that of another operand.
fn widen_windows(cx: &Context, op: LinalgOp, plan: &mut [Option<Sizes>]) -> Result<(), Refused> {
    let size_of = |plan: &[Option<Sizes>], position: usize, at: usize| {
        let planned = plan[position].as_ref().and_then(|sizes| sizes[at]?.constant(cx));
        planned.unwrap_or(shape_of(cx, op.operands(cx)[position])[at])
    };
    let (old, maps) = (op.static_loop_ranges(cx), op.indexing_maps(cx));
    let mut new = old.clone();
    for (position, map) in maps.iter().enumerate() {
        for (at, result) in map.results.iter().enumerate() {
            if let Some(counter) = result.as_dim() {
                new[counter as usize] = new[counter as usize].max(size_of(plan, position, at));
            }
        }
    }
    let last: Vec<_> = new.iter().map(|extent| extent.saturating_sub(1)).collect();
    for (position, map) in maps.iter().enumerate() {
        for (at, result) in map.results.iter().enumerate() {
            let counters = || (0..old.len()).filter(|&counter| result.uses_dim(counter as u32));
            let is_open = result.as_dim().is_some() && size_of(plan, position, at) == DYNAMIC;
            if is_open || counters().all(|counter| old[counter] == new[counter]) {
                continue;
            }
            let is_known = counters().all(|counter| new[counter] != DYNAMIC);
            let reach = result.evaluate(&last, &[]).filter(|_| is_known);
            let reach =
                reach.ok_or_else(|| Refused::op(cx, op, "has a window of unknown reach"))?;
            if reach >= size_of(plan, position, at) {
                let sizes = plan[position].get_or_insert_with(|| vec![None; map.results.len()]);
                sizes[at] = Some(Index::Static(reach + 1));
            }
        }
    }
    Ok(())
}

fn least_common_multiple(first: i64, second: i64) -> i64 {
    let (mut divisor, mut rest) = (first, second);
    while rest != 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    (first / divisor).saturating_mul(second)
}

/// Replaces `op` by one whose first loops run `sizes` times; or with `are_multiples`, for the next
/// multiple of each. A size of 0 leaves its loop alone. `values` are as in [`PadOptions`].
pub fn pad_loops(
    cx: &mut Rewriter,
    op: LinalgOp,
    sizes: &[Index],
    are_multiples: bool,
    values: &[Attr],
) -> Result<Padded, Refused> {
    ensure_on_tensors(cx, op)?;
    super::ensure_has_elements(cx, op)?;
    let options = PadOptions { values: values.to_vec(), ..PadOptions::default() };
    let is_above = |cx: &Context, position, size| first_extent(cx, op, position) > Some(size);
    replace(cx, op, &options, |cx| {
        let mut extents = Vec::new();
        for position in 0..op.loop_count(cx) {
            let own = extent(cx, op, position);
            extents.push(match sizes.get(position).filter(|size| !size.is(cx, 0)) {
                None => own,
                Some(size) if size.constant(cx).is_some_and(|size| size < 0) => {
                    return Err(Refused::op(cx, op, "cannot be padded to a negative size"));
                }
                Some(size) if size.constant(cx).is_some_and(|size| size >= 1 << 62) => {
                    return Err(Refused::op(cx, op, OVERFLOWS));
                }
                Some(&size) if are_multiples && !reaches(cx, own, size) => {
                    affine::apply(cx, Dim(0).ceil_div(Symbol(0)) * Symbol(0), [own], [size])
                }
                Some(size)
                    if size.constant(cx).is_some_and(|size| is_above(cx, position, size)) =>
                {
                    return Err(Refused::op(cx, op, TOO_LARGE));
                }
                Some(&size) => size,
            });
        }
        let is_padded = |cx: &Context, result: &AffineExpr| {
            (0..).zip(sizes).any(|(position, size)| !size.is(cx, 0) && result.uses_dim(position))
        };
        let least: Vec<_> = extents.iter().map(|extent| extent.constant(cx).unwrap_or(1)).collect();
        let last: Vec<_> = (0..extents.len() as u32).map(|at| Dim(at) - 1).collect();
        let mut all = Vec::new();
        for (map, operand) in op.indexing_maps(cx).into_iter().zip(op.operands(cx).to_vec()) {
            let mut sizes = Sizes::new();
            for (at, result) in map.results.iter().enumerate() {
                let reach = result.replace(&last, &[]) + 1;
                if reach.evaluate(&least, &[]).is_none() {
                    return Err(Refused::op(cx, op, OVERFLOWS));
                }
                let reach = affine::apply(cx, reach, extents.clone(), ());
                let own = shape_of(cx, operand).get(at).copied().unwrap_or(DYNAMIC);
                // A window need not reach the end of its image.
                let is_inside = result.as_dim().is_none()
                    && (!is_padded(cx, result)
                        || reach.constant(cx).is_some_and(|reach| reach < own));
                sizes.push((!is_inside).then_some(reach));
            }
            all.push(operand.ty(cx).is_tensor(cx).then_some(sizes));
        }
        Ok(all)
    })
}

/// Whether `size` is the constant upper bound of `extent`, as that of its tiles is.
fn reaches(cx: &Context, extent: Index, size: Index) -> bool {
    size.constant(cx).is_some_and(|size| Bounds::constant_of(cx, Side::Upper, extent) == Some(size))
}

/// Pads each operand for which `plan` builds sizes.
fn replace(
    cx: &mut Rewriter,
    op: LinalgOp,
    options: &PadOptions,
    plan: impl FnOnce(&mut Rewriter) -> Result<Vec<Option<Sizes>>, Refused>,
) -> Result<Padded, Refused> {
    let build = |cx: &mut Rewriter| {
        let plan = plan(cx)?;
        let (operands, pads, values) = pad_operands(cx, op, &plan, options)?;
        let grows = |cx: &Context, position: usize| {
            let Some((source, at)) = op.loop_source(cx, position) else { return false };
            let own = op.operands(cx).iter().position(|&own| own == source).unwrap_or_default();
            let mut bounds = Bounds::new();
            let [old, new] = [source, operands[own]].map(|value| bounds.dimension(cx, value, at));
            !bounds.proves_equal(cx, old, new)
        };
        let grown: Vec<_> = (0..op.loop_count(cx)).filter(|&at| grows(cx, at)).collect();
        let surplus = Surplus::of(cx, op, &grown, &values)?;
        let extents: Vec<_> = surplus.guarded.iter().map(|&at| extent(cx, op, at)).collect();
        let whole =
            op.cast::<ReifyRankedShapedTypeOpInterface>(cx).expect("structured ops have it");
        let shapes: Vec<_> =
            (0..op.results(cx).len()).map(|at| whole.result_shape(cx, at)).collect();

        let types = cx.types_of(&operands[op.inputs(cx).len()..]);
        let new = cx.clone_with(op, &operands, &types);
        new.verify(cx).map_err(|error| {
            Refused::op(cx, op, format_args!("cannot be padded so: {}", error.message()))
        })?;
        let new = surplus.guard(cx, new.cast(cx).expect("it is of the same kind"), &extents);
        let (mut results, mut copies) = (Vec::new(), Vec::new());
        for (at, sizes) in shapes.into_iter().enumerate() {
            let (init, part) = (op.inits(cx)[at], Tile::whole(sizes));
            let shape = shape_of(cx, init).to_vec();
            let part = with_shape(cx, part, &shape);
            let slice =
                ExtractSliceOp::create_as(cx, &shape, new.results(cx)[at], &part).result(cx);
            let copy = match options.copy_back {
                CopyBack::None => None,
                CopyBack::Materialize => Some(*MaterializeInDestinationOp::create(cx, slice, init)),
                CopyBack::Copy => {
                    Some(*CopyOp::builder().inputs(&[slice]).outputs(&[init]).complete(cx)?)
                }
            };
            results.push(copy.map_or(slice, |copy| copy.results(cx)[0]));
            copies.extend(copy);
        }
        Ok::<_, Refused>((Padded { op: new, pads, copies }, results))
    };
    let (padded, results) = cx.at(InsertPoint::Before(*op), |cx| cx.tentatively(build))?;
    cx.replace_op_with(op, &results);
    Ok(padded)
}

/// Makes a size a value where `shape` is dynamic, so that a slice has that type.
fn with_shape(cx: &mut Rewriter, mut part: Tile, shape: &[i64]) -> Tile {
    for (size, _) in part.sizes.iter_mut().zip(shape).filter(|(_, own)| **own == DYNAMIC) {
        *size = crate::dialects::arith::ConstantOp::materialize(cx, *size).into();
    }
    part
}

/// Whether `value` is a constant of that type, or poison.
pub fn can_pad(cx: &Context, value: Attr, element: Type) -> bool {
    value.ty(cx) == Some(element) || value.is::<PoisonAttr>(cx)
}

/// The new operands, the pads among them, and what each is padded with.
type Operands = (Vec<Value>, Vec<PadOp>, Vec<Option<Attr>>);

fn pad_operands(
    cx: &mut Rewriter,
    op: LinalgOp,
    plan: &[Option<Sizes>],
    options: &PadOptions,
) -> Result<Operands, Refused> {
    let (mut operands, mut pads) = (op.operands(cx).to_vec(), Vec::new());
    let mut values = vec![None; operands.len()];
    for (position, operand) in operands.iter_mut().enumerate() {
        let Some(sizes) = &plan[position] else { continue };
        let element = element_of(cx, *operand);
        let value = match &options.values[..] {
            [] => zero_of(cx, element),
            given => given.get(position).copied().filter(|&value| can_pad(cx, value, element)),
        };
        let why = format_args!("has no value to pad operand #{position} with");
        let value = value.ok_or_else(|| Refused::op(cx, op, why))?;
        let shrinks = |(size, &own): (&Option<Index>, &i64)| {
            size.and_then(|size| size.constant(cx)).is_some_and(|size| size < own)
        };
        if sizes.iter().zip(shape_of(cx, *operand)).any(shrinks) {
            return Err(Refused::op(cx, op, TOO_LARGE));
        }
        if let Some(whole) = padded_before(cx, *operand, sizes, value) {
            *operand = whole;
            continue;
        }
        let padding = match value.is::<PoisonAttr>(cx) {
            true => PoisonOp::builder(element).build(cx).result(cx),
            false => constant(cx, value),
        };
        let pad = pad_high(cx, *operand, sizes, padding);
        if options.nofold.get(position) == Some(&true) {
            pad.set_nofold(cx, true);
        }
        (*operand, values[position]) = (pad.result(cx), Some(value));
        pads.push(pad);
    }
    Ok((operands, pads, values))
}

/// If `operand` was cut back from what an op wrote into a tensor with the same padding, that
/// tensor. The op may have written to the padding too, so what it holds now is not known.
fn padded_before(cx: &Context, operand: Value, sizes: &Sizes, value: Attr) -> Option<Value> {
    let slice = operand.defining_op(cx)?.cast::<ExtractSliceOp>(cx)?;
    let (whole, part) = (slice.source(cx), Tile::of_slice(cx, slice)?);
    let mut first = whole;
    while let Some(writer) = first.defining_op(cx)?.cast::<DestinationStyleOpInterface>(cx) {
        let position = writer.results(cx).iter().position(|&result| result == first)?;
        first = *writer.inits(cx).get(position)?;
    }
    let pad = first.defining_op(cx)?.cast::<PadOp>(cx)?;
    let inner = Tile::of_slice(cx, pad.source(cx).defining_op(cx)?)?;
    let wanted = sizes.iter().zip(shape_of(cx, operand));
    let wanted = wanted.map(|(size, &own)| size.map_or(Some(own), |size| size.constant(cx)));
    let is_same = whole.ty(cx).has_static_shape(cx)
        && wanted.eq(shape_of(cx, whole).iter().copied().map(Some))
        && part.offsets.iter().all(|offset| offset.is(cx, 0))
        && part.rank() == inner.rank()
        && part.sizes.iter().zip(&inner.sizes).all(|(own, &other)| own.is_same(cx, other))
        && pad.constant_padding(cx)?.constant(cx) == Some(value);
    is_same.then_some(whole)
}
