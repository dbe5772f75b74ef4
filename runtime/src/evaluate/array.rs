//! Tensors and vectors.

use std::fmt::{self, Display};

use smallvec::{SmallVec, smallvec};

use super::limits::Charge;
use super::{Datum, Evaluated, Evaluator, Fault, Slot};

/// A tensor or a vector: a shape, and its elements in row-major order.
///
/// A hook makes one with [`Evaluator::new_array`], which counts it against the limits.
#[derive(Debug)]
pub struct Array {
    shape: Vec<i64>,
    elements: Vec<Datum>,
    _charge: Charge,
}

/// The number of elements of a shape, or `u64::MAX` if that is more.
pub(super) fn element_count(shape: &[i64]) -> Evaluated<u64> {
    if shape.iter().any(|&size| size < 0) {
        return Err(Fault::undefined(format_args!("has a negative size in the shape {shape:?}")));
    }
    Ok(shape.iter().fold(1, |count: u64, &size| count.saturating_mul(size as u64)))
}

/// Calls `visit` with each list of indices into `shape`, in row-major order.
pub fn for_each_index(shape: &[i64], mut visit: impl FnMut(&[i64]) -> Evaluated) -> Evaluated {
    if shape.iter().any(|&size| size <= 0) {
        return Ok(());
    }
    let mut indices: SmallVec<[i64; 8]> = smallvec![0; shape.len()];
    let indices = &mut indices[..];
    loop {
        visit(indices)?;
        let can_advance = |&dimension: &usize| indices[dimension] + 1 < shape[dimension];
        let Some(advancing) = (0..shape.len()).rev().find(can_advance) else { return Ok(()) };
        indices[advancing] += 1;
        indices[advancing + 1..].fill(0);
    }
}

impl Array {
    /// An array to pass to a function. `None` unless there is one element for each place.
    pub fn new<T: Into<Datum>>(
        shape: &[i64],
        elements: impl IntoIterator<Item = T>,
    ) -> Option<Self> {
        let elements: Vec<_> = elements.into_iter().map(Into::into).collect();
        let fits = element_count(shape).ok()? == elements.len() as u64;
        fits.then(|| Self { shape: shape.to_vec(), elements, _charge: Charge::default() })
    }

    /// The size of each dimension.
    #[inline]
    pub fn shape(&self) -> &[i64] {
        &self.shape
    }

    /// The elements, in row-major order.
    #[inline]
    pub fn elements(&self) -> &[Datum] {
        &self.elements
    }

    /// The elements, to be changed.
    #[inline]
    pub fn elements_mut(&mut self) -> &mut [Datum] {
        &mut self.elements
    }

    /// Where the element at `indices` is among the elements, if they are in bounds.
    #[inline]
    pub fn find(&self, indices: &[i64]) -> Option<usize> {
        if indices.len() != self.shape.len() || self.elements.is_empty() {
            return None;
        }
        let mut position = 0;
        for (&index, &size) in indices.iter().zip(&self.shape) {
            if !(0..size).contains(&index) {
                return None;
            }
            position = position * size + index;
        }
        Some(position as usize)
    }

    /// As [`find`](Self::find), where indices out of bounds are a fault.
    #[inline]
    pub fn position(&self, indices: &[i64]) -> Evaluated<usize> {
        self.find(indices).ok_or_else(|| out_of_bounds(indices, &self.shape))
    }

    /// The element at `indices`, as an op that reads it gets it.
    #[inline]
    pub fn get(&self, indices: &[i64]) -> Evaluated<&Datum> {
        self.elements[self.position(indices)?].accessed()
    }

    /// Writes the element at `indices`.
    #[inline]
    pub fn set(&mut self, indices: &[i64], element: Datum) -> Evaluated {
        let position = self.position(indices)?;
        self.elements[position].accessed()?;
        self.elements[position] = element;
        Ok(())
    }

    /// The same elements in another shape, which must have as many.
    pub fn reshaped(mut self, shape: &[i64]) -> Evaluated<Self> {
        if element_count(shape)? != self.elements.len() as u64 {
            let message = format_args!("cannot give the shape {shape:?} to {:?}", self.shape);
            return Err(Fault::undefined(message));
        }
        self.shape = shape.to_vec();
        Ok(self)
    }
}

#[cold]
pub(super) fn out_of_bounds(indices: &[i64], shape: &[i64]) -> Fault {
    Fault::undefined(format_args!("accesses {indices:?}, out of bounds of the shape {shape:?}"))
}

impl Evaluator<'_> {
    /// An array whose elements are all `fill`.
    pub fn new_array(&mut self, shape: &[i64], fill: Datum) -> Evaluated<Array> {
        let (elements, charge) = self.allocate_elements(element_count(shape)?, fill)?;
        Ok(Array { shape: shape.to_vec(), elements, _charge: charge })
    }

    /// An array whose elements `element` computes from their indices, in row-major order.
    pub fn build_array(
        &mut self,
        shape: &[i64],
        mut element: impl FnMut(&mut Self, &[i64]) -> Evaluated<Datum>,
    ) -> Evaluated<Array> {
        let mut array = self.new_array(shape, Datum::default())?;
        let mut position = 0;
        for_each_index(shape, |indices| {
            array.elements[position] = element(self, indices)?;
            position += 1;
            Ok(())
        })?;
        Ok(array)
    }

    /// The array in `slot`, to be changed. It is copied only if something else still needs it.
    pub fn take_array(&mut self, slot: Slot) -> Evaluated<Array> {
        let shared = match self.take(slot).into_array() {
            Ok(array) => return Ok(array),
            Err(shared) => shared,
        };
        let original = shared.array()?;
        let mut copy = self.new_array(original.shape(), Datum::default())?;
        copy.elements.clone_from_slice(original.elements());
        Ok(copy)
    }
}

/// Nested lists; or for a shape with no elements, `[]`.
impl Display for Array {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.elements.is_empty() {
            return f.write_str("[]");
        }
        // How many lists start at a position, which is also how many end just before it.
        let boundaries = |position: usize| {
            let lengths = self.shape.iter().rev().scan(1, |length, &size| {
                *length *= size as usize;
                Some(*length)
            });
            lengths.take_while(|&length| position.is_multiple_of(length)).count()
        };
        for (position, element) in self.elements.iter().enumerate() {
            let separator = if position == 0 { "" } else { ", " };
            let (open, close) = (boundaries(position), boundaries(position + 1));
            write!(f, "{separator}{}{element}{}", "[".repeat(open), "]".repeat(close))?;
        }
        Ok(())
    }
}
