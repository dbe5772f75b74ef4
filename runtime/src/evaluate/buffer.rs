//! Memrefs: allocations, and views of them.

use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::rc::{Rc, Weak};

use num_bigint::BigInt;

use super::array::{element_count, out_of_bounds};
use super::lanes::Lanes;
use super::limits::Charge;
use super::{Array, Datum, Evaluated, Evaluator, Fault, NumberType, for_each_index};
use crate::ir::{Context, DYNAMIC, Op, Type};

/// Where the elements of a memref lie: that at `indices` is at `offset + indices · strides`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    /// The position of the first element.
    pub offset: i64,
    /// The size of each dimension.
    pub sizes: Vec<i64>,
    /// How far apart the elements are along each dimension.
    pub strides: Vec<i64>,
}

impl Layout {
    /// Row-major, with no gaps.
    pub fn contiguous(sizes: &[i64]) -> Self {
        let mut strides = vec![1_i64; sizes.len()];
        for dimension in (1..sizes.len()).rev() {
            strides[dimension - 1] = strides[dimension].saturating_mul(sizes[dimension]);
        }
        Self { offset: 0, sizes: sizes.to_vec(), strides }
    }

    /// A layout that a memref of type `ty` with these sizes can have. A dynamic stride is the least
    /// that keeps the elements apart, and a dynamic offset is zero.
    pub fn of_type(cx: &Context, ty: Type, sizes: &[i64]) -> Self {
        let Some((mut strides, offset)) = ty.layout(cx).and(ty.strides_and_offset(cx)) else {
            return Self::contiguous(sizes);
        };
        let reach = |size: i64, stride: i64| size.saturating_mul(stride.saturating_abs());
        let fixed = sizes.iter().zip(&strides).filter(|&(_, &stride)| stride != DYNAMIC);
        let mut least = fixed.map(|(&size, &stride)| reach(size, stride)).fold(1, i64::max);
        for (stride, &size) in strides.iter_mut().zip(sizes).rev() {
            if *stride == DYNAMIC {
                *stride = least;
                least = reach(size, least);
            }
        }
        Self { offset: if offset == DYNAMIC { 0 } else { offset }, sizes: sizes.to_vec(), strides }
    }

    /// How many elements an allocation needs to hold it.
    fn extent(&self) -> Evaluated<u64> {
        if element_count(&self.sizes)? == 0 {
            return Ok(0);
        }
        let reach = |(&size, &stride): (&i64, &i64)| (size - 1).saturating_mul(stride.max(0));
        let reaches = self.sizes.iter().zip(&self.strides).map(reach);
        Ok(reaches.fold(self.offset.max(0), i64::saturating_add) as u64 + 1)
    }
}

/// How long an allocation lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lifetime {
    /// Until it is [freed](Buffer::free).
    Heap,
    /// Until its function or its [scope](Evaluator::allocation_scope) ends.
    Stack,
    /// As long as the program.
    Static,
}

pub(super) struct Allocation {
    elements: RefCell<Vec<Datum>>,
    lifetime: Lifetime,
    origin: Op,
    address: u64,
    is_constant: Cell<bool>,
    freed_by: Cell<Option<Op>>,
    charge: Cell<Charge>,
}

impl Allocation {
    fn release(&self, by: Op) {
        self.freed_by.set(Some(by));
        self.elements.take();
        self.charge.take();
    }

    fn check_alive(&self, action: &str) -> Evaluated {
        let Some(freer) = self.freed_by.get() else { return Ok(()) };
        let note = match self.lifetime {
            Lifetime::Stack => "it was freed when this ended",
            _ => "it was freed here",
        };
        let fault = Fault::undefined(format_args!("{action} memory that has been freed"));
        Err(fault.because_of(self.origin, "it was allocated here").because_of(freer, note))
    }

    #[cold]
    fn miss(&self, position: i64) -> Fault {
        if let Err(freed) = self.check_alive("accesses") {
            return freed;
        }
        let count = self.elements.borrow().len();
        let message = format_args!("accesses position {position} of an allocation of {count}");
        Fault::undefined(message).because_of(self.origin, "it was allocated here")
    }

    #[inline]
    fn read(&self, position: i64) -> Evaluated<Datum> {
        let element = self.elements.borrow().get(position as usize).cloned();
        element.ok_or_else(|| self.miss(position))
    }

    #[inline]
    fn write(&self, position: i64, element: Datum) -> Evaluated {
        if self.is_constant.get() {
            let fault = Fault::undefined("writes to a constant");
            return Err(fault.because_of(self.origin, "it is defined here"));
        }
        if let Some(place) = self.elements.borrow_mut().get_mut(position as usize) {
            *place = element;
            return Ok(());
        }
        Err(self.miss(position))
    }
}

impl std::fmt::Debug for Allocation {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "allocation at {:#x}", self.address)
    }
}

/// How the elements of a view lie in an allocation of bytes: little-endian, from `start` on.
#[derive(Clone, Copy, Debug)]
struct Packing {
    start: i64,
    element: NumberType,
}

impl Packing {
    fn size(self) -> i64 {
        self.element.width().div_ceil(8).next_power_of_two().into()
    }

    fn bytes(self, position: i64) -> Range<i64> {
        let first = position.saturating_mul(self.size()).saturating_add(self.start);
        first.min(i64::MAX - self.size())..first.saturating_add(self.size())
    }

    fn read(self, allocation: &Allocation, position: i64) -> Evaluated<Datum> {
        let mut bytes = Vec::new();
        for place in self.bytes(position) {
            let byte = allocation.read(place)?;
            let Some(value) = byte.as_u64() else { return Ok(byte) };
            bytes.push(value as u8);
        }
        Ok(self.element.with_bits(&BigInt::from_signed_bytes_le(&bytes)))
    }

    fn write(self, allocation: &Allocation, position: i64, element: &Datum) -> Evaluated {
        let bytes = element.bits().map(|bits| bits.to_bytes_le().1);
        for (index, place) in self.bytes(position).enumerate() {
            let byte = match &bytes {
                Some(bytes) => Datum::int(8, bytes.get(index).copied().unwrap_or(0).into()),
                None => element.clone(),
            };
            allocation.write(place, byte)?;
        }
        Ok(())
    }
}

/// A memref: a view of an allocation. Its clones and views share the elements.
#[derive(Clone, Debug)]
pub struct Buffer {
    allocation: Rc<Allocation>,
    layout: Layout,
    /// The indices of each dimension that may be accessed. They are fewer than its size where a
    /// slice reaches past its source.
    inside: Vec<Range<i64>>,
    /// Whether a dimension that a slice left out lies outside the source, and with it each element.
    is_all_outside: bool,
    packing: Option<Packing>,
    lanes: Option<Rc<Lanes>>,
}

impl Buffer {
    /// Its offset, sizes and strides.
    #[inline]
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// A made-up address of its allocation, which is the same in each run.
    pub fn address(&self) -> u64 {
        let start = self.packing.map_or(0, |packing| packing.start);
        self.allocation.address.wrapping_add_signed(start)
    }

    /// Where the element at `indices` lies, for [`load_at`](Self::load_at) and
    /// [`store_at`](Self::store_at).
    #[inline]
    pub fn position(&self, indices: &[i64]) -> Evaluated<i64> {
        if indices.len() != self.inside.len() || self.is_all_outside {
            return Err(self.miss(indices));
        }
        let mut position = self.layout.offset;
        for ((index, inside), stride) in indices.iter().zip(&self.inside).zip(&self.layout.strides)
        {
            if !inside.contains(index) {
                return Err(self.miss(indices));
            }
            position = position.wrapping_add(index.wrapping_mul(*stride));
        }
        Ok(position)
    }

    #[cold]
    fn miss(&self, indices: &[i64]) -> Fault {
        let sizes = &self.layout.sizes;
        let is_in_view = indices.len() == sizes.len()
            && indices.iter().zip(sizes).all(|(index, &size)| (0..size).contains(index));
        if !is_in_view {
            return out_of_bounds(indices, sizes);
        }
        Fault::undefined(format_args!("accesses {indices:?}, outside the source of a slice"))
    }

    /// Reads the element at `indices`.
    #[inline]
    pub fn load(&self, indices: &[i64]) -> Evaluated<Datum> {
        self.load_at(self.position(indices)?)
    }

    /// Writes the element at `indices`.
    #[inline]
    pub fn store(&self, indices: &[i64], element: Datum) -> Evaluated {
        self.store_at(self.position(indices)?, element)
    }

    /// Reads the element at a [`position`](Self::position).
    #[inline]
    pub fn load_at(&self, position: i64) -> Evaluated<Datum> {
        if let Some(lanes) = &self.lanes {
            return lanes.read(position);
        }
        match self.packing {
            None => self.allocation.read(position),
            Some(packing) => packing.read(&self.allocation, position),
        }
    }

    /// Writes the element at a [`position`](Self::position).
    #[inline]
    pub fn store_at(&self, position: i64, element: Datum) -> Evaluated {
        if let Some(lanes) = &self.lanes {
            return lanes.write(position, &element);
        }
        match self.packing {
            None => self.allocation.write(position, element),
            Some(packing) => packing.write(&self.allocation, position, &element),
        }
    }

    /// Writes each element from an array of the same shape.
    pub fn store_all(&self, source: &Array) -> Evaluated {
        let (from, to) = (source.shape(), &self.layout.sizes);
        if from != to {
            return Err(Fault::undefined(format_args!("copies the shape {from:?} to {to:?}")));
        }
        for_each_index(from, |indices| self.store(indices, source.get(indices)?.clone()))
    }

    /// The same allocation under another layout, which has a stride for each size.
    pub fn with_layout(&self, layout: Layout) -> Evaluated<Self> {
        element_count(&layout.sizes)?;
        if layout.sizes.len() != layout.strides.len() {
            return Err(Fault::unsupported("makes a layout without one stride for each size"));
        }
        let inside = layout.sizes.iter().map(|&size| 0..size).collect();
        Ok(Self { layout, inside, is_all_outside: false, ..self.clone() })
    }

    /// A slice, whose `part` counts in this view's indices: an offset, a size and a stride for each
    /// dimension. It may reach past this view, but those elements cannot be accessed.
    pub fn slice(&self, part: &[[i64; 3]]) -> Evaluated<Self> {
        let mut view = self.clone();
        for (dimension, &[offset, size, stride]) in part.iter().enumerate().take(view.inside.len())
        {
            let step = self.layout.strides[dimension];
            view.layout.offset = view.layout.offset.wrapping_add(offset.wrapping_mul(step));
            view.layout.sizes[dimension] = size;
            view.layout.strides[dimension] = step.wrapping_mul(stride);
            view.inside[dimension] = indices_within(&self.inside[dimension], offset, size, stride);
        }
        element_count(&view.layout.sizes)?;
        Ok(view)
    }

    /// A view that has these dimensions, in this order. Those that are left out stay at index zero.
    pub fn with_dimensions(&self, kept: &[usize]) -> Self {
        let pick = |list: &[i64]| kept.iter().map(|&dimension| list[dimension]).collect();
        let Layout { offset, sizes, strides } = &self.layout;
        let mut left_out = (0..sizes.len()).filter(|dimension| !kept.contains(dimension));
        let drops_outside = left_out.any(|dimension| !self.inside[dimension].contains(&0));
        Self {
            layout: Layout { offset: *offset, sizes: pick(sizes), strides: pick(strides) },
            inside: kept.iter().map(|&dimension| self.inside[dimension].clone()).collect(),
            is_all_outside: self.is_all_outside || drops_outside,
            ..self.clone()
        }
    }

    /// Views a contiguous buffer of bytes, from `shift` on, as one of other numbers.
    pub fn retyped(&self, shift: i64, element: NumberType, sizes: &[i64]) -> Evaluated<Self> {
        let base = self.packing.map_or(0, |packing| packing.start);
        let start = base.saturating_add(self.layout.offset).saturating_add(shift);
        let view = self.with_layout(Layout::contiguous(sizes))?;
        Ok(Self { packing: Some(Packing { start, element }), ..view })
    }

    /// Views a contiguous buffer as one of `sizes`, whose elements hold the same numbers in the
    /// same order. `stored` and `viewed` are the shapes of the old and the new element, if it is a
    /// vector.
    pub fn regrouped(
        &self,
        stored: Option<Vec<i64>>,
        viewed: Option<Vec<i64>>,
        sizes: &[i64],
    ) -> Evaluated<Self> {
        let lanes = Some(Rc::new(Lanes { source: self.clone(), stored, viewed }));
        Ok(Self { lanes, ..self.with_layout(Layout::contiguous(sizes))? })
    }

    /// Makes each later write to its allocation a fault.
    pub fn make_constant(&self) {
        self.allocation.is_constant.set(true);
    }

    /// Ends its allocation, on behalf of the op `by`.
    pub fn free(&self, by: Op) -> Evaluated {
        self.allocation.check_alive("frees")?;
        if self.allocation.lifetime != Lifetime::Heap {
            let fault = Fault::undefined("frees memory that is not on the heap");
            return Err(fault.because_of(self.allocation.origin, "it was allocated here"));
        }
        self.allocation.release(by);
        Ok(())
    }
}

/// The `i` in `0..size` for which `offset + i * stride` is in `source`.
fn indices_within(source: &Range<i64>, offset: i64, size: i64, stride: i64) -> Range<i64> {
    let [first, last] =
        [source.start, source.end - 1].map(|at| i128::from(at) - i128::from(offset));
    let (low, high) = match stride {
        0 => return if source.contains(&offset) { 0..size } else { 0..0 },
        1.. => (first, last),
        _ => (-last, -first),
    };
    let step = i128::from(stride).abs();
    let clamp = |index: i128| index.clamp(0, size.max(0).into()) as i64;
    clamp((low + step - 1).div_euclid(step))..clamp(high.div_euclid(step) + 1)
}

/// The allocations on the stack, oldest first.
pub(super) type StackAllocations = Vec<Weak<Allocation>>;

impl Evaluator<'_> {
    /// Allocates a buffer whose elements are undefined, on behalf of the op `origin`.
    pub fn allocate(
        &mut self,
        layout: Layout,
        lifetime: Lifetime,
        origin: Op,
    ) -> Evaluated<Buffer> {
        let count = layout.extent()?;
        let (elements, charge) = self.allocate_elements(count, Datum::undefined(origin))?;
        let allocation = Rc::new(Allocation {
            elements: RefCell::new(elements),
            lifetime,
            origin,
            address: self.next_address,
            is_constant: Cell::new(false),
            freed_by: Cell::new(None),
            charge: Cell::new(charge),
        });
        self.next_address += (count * 16 + 1).next_multiple_of(4096);
        if lifetime == Lifetime::Stack {
            // A loop would otherwise leave one entry behind for each iteration.
            if self.on_stack.len().is_power_of_two() {
                self.on_stack.retain(|earlier| earlier.strong_count() > 0);
            }
            self.on_stack.push(Rc::downgrade(&allocation));
        }
        let (inside, scalar) = (Vec::new(), Layout::contiguous(&[]));
        Buffer {
            allocation,
            layout: scalar,
            inside,
            is_all_outside: false,
            packing: None,
            lanes: None,
        }
        .with_layout(layout)
    }

    /// Runs `body`, and then frees what it allocated on the stack, on behalf of the op `scope`.
    pub fn allocation_scope<T>(&mut self, scope: Op, body: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::take(&mut self.on_stack);
        let answer = body(self);
        let ended = std::mem::replace(&mut self.on_stack, outer);
        for allocation in ended.iter().filter_map(Weak::upgrade) {
            allocation.release(scope);
        }
        answer
    }

    /// A copy of the elements of a buffer.
    pub fn load_all(&mut self, buffer: &Buffer) -> Evaluated<Array> {
        self.build_array(&buffer.layout.sizes, |_, indices| buffer.load(indices))
    }
}
