//! From attributes and types to the values and shapes that they stand for.

use num_bigint::BigInt;

use super::{Array, Datum, Evaluated, Evaluator, Fault, NumberType};
use crate::ir::{Attr, AttrKind, Context, DYNAMIC, Type, TypeKind};

/// What each scalable dimension of a vector is multiplied by.
pub const VSCALE: i64 = 2;

/// The shape of a value of type `ty`, whose dynamic dimensions have the sizes `dynamic`.
pub fn concrete_shape(cx: &Context, ty: Type, dynamic: &[i64]) -> Evaluated<Vec<i64>> {
    let unknown = || Fault::unsupported(format_args!("has no shape for '{}'", ty.display(cx)));
    let mut shape = ty.shape(cx).ok_or_else(unknown)?.to_vec();
    let mut given = dynamic.iter();
    for size in shape.iter_mut().filter(|size| **size == DYNAMIC) {
        *size = *given.next().ok_or_else(unknown)?;
    }
    if let TypeKind::Vector { scalable, .. } = ty.kind(cx) {
        for (size, _) in shape.iter_mut().zip(scalable).filter(|&(_, &scales)| scales) {
            *size = size.saturating_mul(VSCALE);
        }
    }
    Ok(shape)
}

fn unreadable(cx: &Context, attr: Attr) -> Fault {
    let ty = attr.ty(cx).map(|ty| format!(" of type '{}'", ty.display(cx))).unwrap_or_default();
    Fault::unsupported(format_args!("has a constant{ty} that cannot be evaluated"))
}

impl Datum {
    /// The number that an integer or float attribute holds.
    pub fn of_number(cx: &Context, attr: Attr) -> Option<Self> {
        if let Some(float) = attr.as_float(cx) {
            return Some(float.into());
        }
        let width = attr.ty(cx)?.bit_width(cx).unwrap_or(64);
        match attr.as_i128(cx).filter(|_| width <= 64) {
            Some(value) => Some(Self::int(width, value as i64)),
            None => Some(Self::wide_int(width, &attr.as_big_int(cx)?)),
        }
    }
}

impl Evaluator<'_> {
    /// What a number, or a `dense`, `dense_resource` or `sparse` attribute of numbers, stands for.
    /// Each is read once.
    pub fn constant(&mut self, attr: Attr) -> Evaluated<Datum> {
        if let Some(known) = self.constants.get(&attr) {
            return Ok(known.clone());
        }
        let datum = match Datum::of_number(self.cx, attr) {
            Some(number) => number,
            None => self.read_elements(attr)?.into(),
        };
        self.constants.insert(attr, datum.clone());
        Ok(datum)
    }

    fn read_elements(&mut self, attr: Attr) -> Evaluated<Array> {
        let cx = self.cx;
        let ty =
            attr.ty(cx).filter(|_| attr.is_elements(cx)).ok_or_else(|| unreadable(cx, attr))?;
        let element = NumberType::of(cx, ty)?;
        if ty.element_type_or_self(cx).is_shaped(cx) {
            return Err(unreadable(cx, attr));
        }
        let mut array = self.new_array(&concrete_shape(cx, ty, &[])?, element.whole(0))?;
        let is_read = match attr.kind(cx) {
            AttrKind::DenseElements { data, .. } => decode(data, element, &mut array),
            AttrKind::DenseResource { key, .. } => {
                cx.resource(*key).is_some_and(|blob| decode(&blob.data, element, &mut array))
            }
            AttrKind::SparseElements { indices, values, .. } => {
                let (indices, values) = (self.constant(*indices)?, self.constant(*values)?);
                scatter(indices.array()?, values.array()?, &mut array)?;
                true
            }
            _ => false,
        };
        if is_read { Ok(array) } else { Err(unreadable(cx, attr)) }
    }
}

/// Fills `array` from little-endian numbers: one for each element, or one for all.
fn decode(data: &[u8], element: NumberType, array: &mut Array) -> bool {
    let size = element.width().div_ceil(8).max(1) as usize;
    let number = |bytes| element.with_bits(&BigInt::from_signed_bytes_le(bytes));
    let elements = array.elements_mut();
    if data.len() == size {
        elements.fill(number(data));
        return true;
    }
    for (place, bytes) in elements.iter_mut().zip(data.chunks(size)) {
        *place = number(bytes);
    }
    data.len() == size * elements.len()
}

fn scatter(indices: &Array, values: &Array, array: &mut Array) -> Evaluated {
    let indices = indices.elements().iter().map(|index| index.decide("an address"));
    let indices = indices.collect::<Evaluated<Vec<_>>>()?;
    let rank = array.shape().len();
    // Of two entries for one place, the first counts.
    for (place, value) in indices.chunks(rank.max(1)).zip(values.elements()).rev() {
        array.set(place, value.clone())?;
    }
    Ok(())
}
