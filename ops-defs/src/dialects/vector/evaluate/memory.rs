//! The ops that access tensors and buffers. What is masked off is not accessed, and so never traps.

use odsgen_runtime::evaluate::{Buffer, Layout, for_each_index};

use super::*;
use crate::dialects::shaped::element_of;

/// What an op accesses.
enum Memory {
    Buffer(Buffer),
    Read(Datum),
    Written(Array),
}

impl Memory {
    /// To write, every other operand must have been read.
    fn of(call: &mut Call, base: Value, writes: bool) -> Evaluated<Self> {
        Ok(match base.ty(call.cx).is_memref(call.cx) {
            true => Self::Buffer(call.get(base).buffer()?.clone()),
            false if writes => Self::Written(call.take(base)?),
            false => Self::Read(call.get(base)),
        })
    }

    fn layout(&self) -> Evaluated<Layout> {
        Ok(match self {
            Self::Buffer(buffer) => buffer.layout().clone(),
            Self::Read(tensor) => Layout::contiguous(tensor.shape()?),
            Self::Written(tensor) => Layout::contiguous(tensor.shape()),
        })
    }

    fn load(&self, at: &[i64]) -> Evaluated<Datum> {
        match self {
            Self::Buffer(buffer) => buffer.load(at),
            Self::Read(tensor) => tensor.array()?.get(at).cloned(),
            Self::Written(tensor) => tensor.get(at).cloned(),
        }
    }

    fn store(&mut self, at: &[i64], element: Datum) -> Evaluated {
        match self {
            Self::Buffer(buffer) => buffer.store(at, element),
            Self::Written(tensor) => tensor.set(at, element),
            Self::Read(_) => unsupported("writes to what it only reads"),
        }
    }

    fn results(self) -> Outputs {
        Ok(if let Self::Written(tensor) = self { vec![tensor.into()] } else { Vec::new() })
    }
}

/// The place that lies `distance` elements after `start`. Past the end of a row comes the next.
fn advanced(layout: &Layout, start: &[i64], distance: i64) -> Vec<i64> {
    let (mut place, mut carry) = (start.to_vec(), distance);
    for (dim, index) in place.iter_mut().enumerate().rev() {
        *index = index.saturating_add(carry);
        let size = layout.sizes[dim];
        let is_dense = dim > 0 && layout.strides[dim - 1] == layout.strides[dim].wrapping_mul(size);
        if !is_dense || size <= 0 {
            break;
        }
        (carry, *index) = (index.div_euclid(size), index.rem_euclid(size));
    }
    place
}

/// Where the elements of a transfer lie.
struct Places {
    access: Transfer,
    start: Vec<i64>,
    masks: [Option<Datum>; 2],
    mask_order: Vec<usize>,
    /// The shape of an element of the base, which may be a vector.
    element: Vec<i64>,
}

impl Places {
    fn of(call: &mut Call, access: Transfer, vector: Value) -> Evaluated<Self> {
        let (cx, element) = (call.cx, element_of(call.cx, access.base));
        let inner = dims(cx, vector).split_off(access.map.results.len());
        if element.element_type_or_self(cx) != element_of(cx, vector)
            || inner != dims_of(cx, element)
        {
            return unsupported("cannot be evaluated, since it reads elements as another type");
        }
        Ok(Self {
            start: call.indices(&access.indices)?,
            masks: [call.mask.take(), access.mask.map(|mask| call.get(mask))],
            mask_order: transfer::masked_dims(&access.map),
            element: call.shape(vector)?.split_off(access.map.results.len()),
            access,
        })
    }

    /// The place for the element `at` of the vector, unless it is masked off or may be skipped.
    fn find(&self, sizes: &[i64], at: &[i64]) -> Evaluated<Option<Vec<i64>>> {
        for mask in self.masks.iter().flatten() {
            if !is_on(Some(mask), &mask_place(&self.mask_order, at))? {
                return Ok(None);
            }
        }
        let mut place = self.start.clone();
        for (dim, &is_inside) in self.access.in_bounds.iter().enumerate() {
            let Some(along) = self.access.along(dim) else { continue };
            place[along] = place[along].saturating_add(at[dim]);
            if !is_inside && place[along] >= sizes[along] {
                return Ok(None);
            }
        }
        Ok(Some(place))
    }
}

pub(super) fn read(call: &mut Call, op: TransferReadOp) -> Outputs {
    let cx = call.cx;
    let (places, padding) = (Places::of(call, op.transfer(cx), op.vector(cx))?, op.padding(cx));
    let (memory, padding) = (Memory::of(call, op.base(cx), false)?, call.get(padding));
    let sizes = memory.layout()?.sizes;
    call.build(&mut |at| {
        let within = &at[places.access.in_bounds.len()..];
        match places.find(&sizes, at)? {
            Some(place) => lane(&memory.load(&place)?, within).cloned(),
            None => lane(&padding, within).cloned(),
        }
    })
}

pub(super) fn write(call: &mut Call, op: TransferWriteOp) -> Outputs {
    let (cx, vector) = (call.cx, op.value_to_store(call.cx));
    let places = Places::of(call, op.transfer(cx), vector)?;
    let (shape, vector) = (call.shape(vector)?, call.get(vector));
    let mut memory = Memory::of(call, op.base(cx), true)?;
    let (sizes, holds_vectors) =
        (memory.layout()?.sizes, element_of(cx, op.base(cx)).is_vector(cx));
    for_each_index(&shape[..places.access.in_bounds.len()], |at| {
        call.run.spend(1)?;
        let Some(place) = places.find(&sizes, at)? else { return Ok(()) };
        if !holds_vectors {
            return memory.store(&place, lane(&vector, at)?.clone());
        }
        let part =
            |_: &mut Evaluator, within: &[i64]| lane(&vector, &[at, within].concat()).cloned();
        memory.store(&place, call.run.build_array(&places.element, part)?.into())
    })?;
    memory.results()
}

/// The place of the element `at` of a vector that starts at `start`.
fn beside(layout: &Layout, start: &[i64], at: &[i64]) -> Vec<i64> {
    let Some((&column, rows)) = at.split_last() else { return start.to_vec() };
    let mut place = start.to_vec();
    for (index, row) in place.iter_mut().rev().skip(1).zip(rows.iter().rev()) {
        *index = index.saturating_add(*row);
    }
    advanced(layout, &place, column)
}

/// It may reach past the end of the buffer, where the elements are undefined.
pub(super) fn load(call: &mut Call, op: LoadOp) -> Outputs {
    let cx = call.cx;
    let (start, buffer) = (call.indices(op.indices(cx))?, call.get(op.base(cx)));
    let buffer = buffer.buffer()?;
    let first = buffer.load(&advanced(buffer.layout(), &start, 0))?;
    if element_of(cx, op.base(cx)).is_vector(cx) {
        return Ok(vec![first]);
    }
    call.build(&mut |at| {
        Ok(buffer.load(&beside(buffer.layout(), &start, at)).unwrap_or(Datum::undefined(*op)))
    })
}

pub(super) fn store(call: &mut Call, op: StoreOp) -> Outputs {
    let (cx, vector) = (call.cx, op.value_to_store(call.cx));
    let (start, buffer) = (call.indices(op.indices(cx))?, call.get(op.base(cx)));
    let (buffer, shape, vector) = (buffer.buffer()?, call.shape(vector)?, call.get(vector));
    if element_of(cx, op.base(cx)).is_vector(cx) {
        buffer.store(&start, vector)?;
        return Ok(Vec::new());
    }
    for_each_index(&shape, |at| {
        call.run.spend(1)?;
        buffer.store(&beside(buffer.layout(), &start, at), lane(&vector, at)?.clone())
    })?;
    Ok(Vec::new())
}

/// Runs an op whose operands are a base, its indices, perhaps distances, a mask and a vector.
pub(super) fn selected(call: &mut Call) -> Outputs {
    let (cx, op) = (call.cx, call.op);
    let base = op.operands(cx)[0];
    let (start, vectors) = op.operands(cx)[1..].split_at(base.ty(cx).rank(cx).unwrap_or(0));
    let (start, shape) = (call.indices(start)?, call.shape(vectors[vectors.len() - 1])?);
    let vectors = Vec::from_iter(vectors.iter().map(|&vector| call.get(vector)));
    let [distances @ .., mask, vector] = &vectors[..] else { return unsupported("has no mask") };
    let loads = op.results(cx).first().is_some_and(|result| result.ty(cx).is_vector(cx));
    let packs = op.is::<ExpandLoadOp>(cx) || op.is::<CompressStoreOp>(cx);
    let (outer, mut memory) = (call.mask.take(), Memory::of(call, base, !loads)?);
    let (layout, mut count) = (memory.layout()?, 0);
    let loaded = call.run.build_array(&shape, |_, at| {
        let own = lane(vector, at)?.clone();
        if !is_on(outer.as_ref(), at)? || !is_on(Some(mask), at)? {
            return Ok(own);
        }
        let place = match distances.first() {
            Some(distances) => advanced(&layout, &start, lane(distances, at)?.decide("an index")?),
            None if packs => advanced(&layout, &start, count),
            None => beside(&layout, &start, at),
        };
        count += 1;
        if loads { memory.load(&place) } else { memory.store(&place, own.clone()).map(|()| own) }
    })?;
    if loads { call.give(loaded) } else { memory.results() }
}

pub(super) fn type_cast(call: &mut Call, op: TypeCastOp) -> Outputs {
    let cx = call.cx;
    let [from, to] = [op.memref(cx), op.result(cx)].map(|buffer| {
        let element = element_of(cx, buffer);
        element.is_vector(cx).then(|| concrete_shape(cx, element, &[])).transpose()
    });
    let sizes = concrete_shape(cx, op.result(cx).ty(cx), &[])?;
    let (from, to) = (from?, to?);
    // Each access makes such an element, which has to fit the limits.
    for shape in [&from, &to].into_iter().flatten() {
        call.run.new_array(shape, Datum::default())?;
    }
    Ok(vec![call.get(op.memref(cx)).buffer()?.regrouped(from, to, &sizes)?.into()])
}
