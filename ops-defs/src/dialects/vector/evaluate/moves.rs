//! The ops that pick and rearrange elements.

use odsgen_runtime::evaluate::{NumberType, for_each_index};
use odsgen_runtime::{BigInt, DYNAMIC};

use super::*;

/// The result, whose each element comes from the place in `source` that `place` gives.
fn picked(call: &mut Call, source: Value, place: &dyn Fn(&[i64]) -> Vec<i64>) -> Outputs {
    let source = call.get(source);
    call.build(&mut |at| lane(&source, &place(at)).cloned())
}

pub(super) fn broadcast(call: &mut Call, op: BroadcastOp) -> Outputs {
    let shape = call.shape(op.source(call.cx))?;
    picked(call, op.source(call.cx), &|at| {
        at[at.len() - shape.len()..].iter().zip(&shape).map(|(index, size)| index % size).collect()
    })
}

pub(super) fn transpose(call: &mut Call, op: TransposeOp) -> Outputs {
    let order = inverse(op.permutation(call.cx));
    picked(call, op.vector(call.cx), &|at| permuted(at, &order))
}

pub(super) fn shape_cast(call: &mut Call, op: ShapeCastOp) -> Outputs {
    let shape = call.shape(op.result(call.cx))?;
    Ok(vec![call.take(op.source(call.cx))?.reshaped(&shape)?.into()])
}

/// The first element of a row has its lowest bits.
pub(super) fn bit_cast(call: &mut Call, op: BitCastOp) -> Outputs {
    let cx = call.cx;
    let from = NumberType::of(cx, op.source(cx).ty(cx))?.width() as usize;
    let to = NumberType::of(cx, op.result(cx).ty(cx))?;
    let (source, width, mut start) = (call.take(op.source(cx))?, to.width() as usize, 0);
    if from == 0 || width == 0 {
        return unsupported("has elements of no bits");
    }
    call.build(&mut |_| {
        let parts = source.elements().get(start / from..(start + width).div_ceil(from));
        let Some(parts) = parts else { return unsupported("changes which dimension is scalable") };
        let skipped = start % from;
        start += width;
        let mut bits = BigInt::from(0);
        for part in parts.iter().rev() {
            let Some(own) = part.bits() else { return Ok(part.clone()) };
            bits = (bits << from) | own;
        }
        Ok(to.with_bits(&(bits >> skipped)))
    })
}

pub(super) fn shuffle(call: &mut Call, op: ShuffleOp) -> Outputs {
    let cx = call.cx;
    let (first, second) = (call.get(op.v1(cx)), call.get(op.v2(cx)));
    let shape = call.shape(op.v1(cx))?;
    let split = shape.first().copied().unwrap_or(1);
    call.build(&mut |at| {
        let (source, row) = match op.mask(cx)[at[0] as usize] {
            POISON_INDEX => return Ok(Datum::undefined(*op)),
            row if row < split => (&first, row),
            row => (&second, row - split),
        };
        lane(source, &[&[row], &at[1..]].concat()[..shape.len()]).cloned()
    })
}

pub(super) fn interleave(call: &mut Call, op: InterleaveOp) -> Outputs {
    let sources = [op.lhs(call.cx), op.rhs(call.cx)].map(|source| call.get(source));
    let mut position = 0;
    call.build(&mut |_| {
        let (source, at) = (&sources[position % 2], position / 2);
        position += 1;
        Ok(source.as_array().map_or(source, |array| &array.elements()[at]).clone())
    })
}

pub(super) fn deinterleave(call: &mut Call, op: DeinterleaveOp) -> Outputs {
    let source = op.source(call.cx);
    let mut half = |first: i64| {
        picked(call, source, &|at| {
            let mut place = at.to_vec();
            place[at.len() - 1] += at[at.len() - 1] + first;
            place
        })
    };
    Ok([half(0)?, half(1)?].concat())
}

/// A position in `whole`, unless it is undefined or out of bounds, which gives poison.
fn position(call: &Call, whole: Value, fixed: &[i64], dynamic: &[Value]) -> Option<Vec<i64>> {
    let mut dynamic = dynamic.iter().map(|&index| call.get(index).as_i64());
    let index = |(&fixed, size): (&i64, i64)| {
        let index = if fixed == DYNAMIC { dynamic.next()?? } else { fixed };
        (0..size).contains(&index).then_some(index)
    };
    fixed.iter().zip(call.shape(whole).ok()?).map(index).collect()
}

pub(super) fn extract(call: &mut Call, op: ExtractOp) -> Outputs {
    let (cx, source) = (call.cx, op.source(call.cx));
    let rank = source.ty(cx).rank(cx).unwrap_or(0);
    match position(call, source, op.static_position(cx), op.dynamic_position(cx)) {
        Some(lead) => picked(call, source, &|at| [&lead, &at[..rank - lead.len()]].concat()),
        None => call.poison(),
    }
}

/// `dest`, with `part` at `offsets`. Those that are missing at the end are zeros.
fn placed(call: &mut Call, part: Value, dest: Value, offsets: &[i64]) -> Outputs {
    let (shape, part) = (call.shape(part)?, call.get(part));
    let mut whole = call.take(dest)?;
    let mut place = vec![0; whole.shape().len()];
    let lead = place.len() - shape.len();
    for_each_index(&shape, |at| {
        for (dim, index) in place.iter_mut().enumerate() {
            let within = dim.checked_sub(lead).map_or(0, |own| at[own]);
            *index = within.saturating_add(offsets.get(dim).copied().unwrap_or(0));
        }
        whole.set(&place, lane(&part, at)?.clone())
    })?;
    call.give(whole)
}

pub(super) fn insert(call: &mut Call, op: InsertOp) -> Outputs {
    let cx = call.cx;
    match position(call, op.dest(cx), op.static_position(cx), op.dynamic_position(cx)) {
        Some(lead) => placed(call, op.value_to_store(cx), op.dest(cx), &lead),
        None => call.poison(),
    }
}

fn shifted(at: &[i64], offsets: &[i64]) -> Vec<i64> {
    let offsets = offsets.iter().chain(std::iter::repeat(&0));
    at.iter().zip(offsets).map(|(index, offset)| index.saturating_add(*offset)).collect()
}

pub(super) fn extract_slice(call: &mut Call, op: ExtractStridedSliceOp) -> Outputs {
    let offsets = op.offsets(call.cx);
    picked(call, op.source(call.cx), &|at| shifted(at, &offsets))
}

pub(super) fn insert_slice(call: &mut Call, op: InsertStridedSliceOp) -> Outputs {
    let cx = call.cx;
    placed(call, op.value_to_store(cx), op.dest(cx), &op.offsets(cx))
}

/// The position of a scalable part counts in units of `vscale`.
fn scaled(cx: &Context, part: Value, position: i64) -> [i64; 1] {
    [position.saturating_mul(if is_scalable(cx, part) { VSCALE } else { 1 })]
}

pub(super) fn scalable_extract(call: &mut Call, op: ScalableExtractOp) -> Outputs {
    let offsets = scaled(call.cx, op.result(call.cx), op.pos(call.cx));
    picked(call, op.source(call.cx), &|at| shifted(at, &offsets))
}

pub(super) fn scalable_insert(call: &mut Call, op: ScalableInsertOp) -> Outputs {
    let (cx, part) = (call.cx, op.value_to_store(call.cx));
    placed(call, part, op.dest(cx), &scaled(cx, part, op.pos(cx)))
}

pub(super) fn to_elements(call: &mut Call, op: ToElementsOp) -> Outputs {
    Ok(call.take(op.source(call.cx))?.elements()[..op.elements(call.cx).len()].to_vec())
}

pub(super) fn from_elements(call: &mut Call, _: FromElementsOp) -> Outputs {
    let mut elements = call.run.take_all(call.operands).into_iter();
    call.build(&mut |_| Ok(elements.next().unwrap_or_default()))
}
