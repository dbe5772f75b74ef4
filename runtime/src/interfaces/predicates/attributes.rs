//! The methods of the builtin attributes, and of the `APInt` in an integer attribute.

use std::cmp::Ordering;

use num_bigint::BigInt;

use crate::ir::schema::Storage;
use crate::ir::{AffineMap, Attr, AttrKind, Context, DenseArray, Type};

/// The bits of an integer, read as unsigned, and how many there are.
fn bits(cx: &Context, attr: Attr) -> Option<(BigInt, u32)> {
    let (ty, value) = match attr.kind(cx) {
        AttrKind::Integer { ty, value } => (ty, BigInt::from(*value)),
        AttrKind::WideInteger { ty, value } => (ty, value.clone()),
        _ => return None,
    };
    let width = ty.bit_width(cx).unwrap_or(64);
    Some((value & ((BigInt::from(1) << width) - 1), width))
}

/// `getSExtValue`: an `APInt` is signed whatever its attribute's type says.
pub fn signed(cx: &Context, attr: Attr) -> Option<i64> {
    let AttrKind::Integer { ty, value } = *attr.kind(cx) else { return None };
    let unused = 128 - ty.bit_width(cx).unwrap_or(64).clamp(1, 128);
    (value << unused >> unused).try_into().ok()
}

/// `getZExtValue`, as the same 64 bits.
pub fn unsigned(cx: &Context, attr: Attr) -> Option<i64> {
    attr.as_u64(cx).map(|value| value as i64)
}

/// How an integer compares with 0.
pub fn sign(cx: &Context, attr: Attr) -> Option<Ordering> {
    signed(cx, attr).map(|value| value.cmp(&0)).or_else(|| {
        let (bits, width) = bits(cx, attr)?;
        Some(if bits.bits() == u64::from(width) { Ordering::Less } else { Ordering::Greater })
    })
}

/// `isPowerOf2`
pub fn is_power_of_two(cx: &Context, attr: Attr) -> bool {
    bits(cx, attr).is_some_and(|(bits, _)| bits.magnitude().count_ones() == 1)
}

fn enum_value(cx: &Context, attr: Attr, width: u32) -> Option<i64> {
    unsigned(cx, attr)
        .filter(|_| attr.ty(cx).is_some_and(|ty| super::is_signless(cx, ty, width.into())))
}

/// Whether it is a signless integer of this width that is one of `cases`.
pub fn is_enum(cx: &Context, attr: Attr, width: u32, cases: &[i64]) -> bool {
    enum_value(cx, attr, width).is_some_and(|value| {
        cases.contains(&value) || signed(cx, attr).is_some_and(|value| cases.contains(&value))
    })
}

/// Whether it is a signless integer of this width that has only the bits of `valid`.
pub fn is_bit_enum(cx: &Context, attr: Attr, width: u32, valid: i64) -> bool {
    enum_value(cx, attr, width).is_some_and(|value| value & !valid == 0)
}

/// The elements of a dense array of integers.
pub fn ints(cx: &Context, attr: Attr) -> Option<std::borrow::Cow<'_, [i64]>> {
    let AttrKind::DenseArray(array) = attr.kind(cx) else { return None };
    Some(match array {
        DenseArray::I8(values) => values.iter().map(|&value| i64::from(value)).collect(),
        DenseArray::I16(values) => values.iter().map(|&value| i64::from(value)).collect(),
        DenseArray::I32(values) => values.iter().map(|&value| i64::from(value)).collect(),
        DenseArray::I64(values) => values[..].into(),
        _ => return None,
    })
}

/// The elements of a dense array of floats.
pub fn floats(cx: &Context, attr: Attr) -> Option<Vec<f64>> {
    attr.read(cx)
}

/// `size()` of an array, a dense array, a dictionary or a string.
pub fn size(cx: &Context, attr: Attr) -> Option<i64> {
    let size = match attr.kind(cx) {
        AttrKind::Array(values) | AttrKind::DenseArray(DenseArray::Other { values, .. }) => {
            values.len()
        }
        AttrKind::Dictionary(entries) => entries.len(),
        AttrKind::String { value, .. } => value.as_str(cx).len(),
        AttrKind::Bytes { value, .. } => value.len(),
        AttrKind::DenseArray(DenseArray::Bool(values)) => values.len(),
        AttrKind::DenseArray(DenseArray::F32(values)) => values.len(),
        AttrKind::DenseArray(DenseArray::F64(values)) => values.len(),
        _ => ints(cx, attr)?.len(),
    };
    Some(size as i64)
}

/// `getRootReference`
pub fn root_reference(cx: &Context, attr: Attr) -> Option<Attr> {
    if let AttrKind::SymbolRef { root, .. } = attr.kind(cx) {
        Some(cx.string_attr(root.as_str(cx)))
    } else {
        None
    }
}

/// `isIdentity` of a map or a layout.
pub fn is_identity(cx: &Context, attr: Attr) -> bool {
    match attr.kind(cx) {
        AttrKind::Strided { strides, offset } => *offset == 0 && matches!(strides[..], [] | [1]),
        _ => attr.as_affine_map(cx).is_some_and(AffineMap::is_identity),
    }
}

/// `isPermutation`
pub fn is_permutation(cx: &Context, attr: Attr) -> bool {
    attr.as_affine_map(cx).is_some_and(AffineMap::is_permutation)
}

/// `AffineMap::getMultiDimIdentityMap`
pub fn identity_map(cx: &Context, dims: i64) -> Option<Attr> {
    Some(cx.affine_map_attr(AffineMap::identity(u16::try_from(dims).ok()?.into())))
}

/// An array with an attribute for each value.
pub fn array<T: Copy>(cx: &Context, values: &[T], make: impl Fn(T) -> Attr) -> Attr {
    cx.array_attr(values.iter().copied().map(make))
}

/// A dense array of integers of 8, 16 or 32 bits.
pub fn int_array(cx: &Context, width: u32, values: &[i64]) -> Option<Attr> {
    let element = match width {
        8 => &Storage::Signless(8),
        16 => &Storage::Signless(16),
        _ => &Storage::Signless(32),
    };
    Storage::Dense(element).store(cx, &values)
}

/// A dense array of floats of 32 or 64 bits.
pub fn float_array(cx: &Context, width: u32, values: &[f64]) -> Option<Attr> {
    Storage::Dense(if width == 32 { &Storage::F32 } else { &Storage::Plain }).store(cx, &values)
}

/// `DenseElementsAttr::get` for floats.
pub fn float_elements(cx: &Context, ty: Type, values: &[f64]) -> Option<Attr> {
    let element = ty.element_type(cx).filter(|element| element.is_float(cx))?;
    cx.dense_attr(ty, &Vec::from_iter(values.iter().map(|&value| cx.float_attr(element, value))))
}

/// `DenseElementsAttr::get` for integers, which may also fill a tensor of floats.
pub fn int_elements(cx: &Context, ty: Type, values: &[i64]) -> Option<Attr> {
    match ty.element_type(cx)?.is_float(cx) {
        true => float_elements(cx, ty, &Vec::from_iter(values.iter().map(|&value| value as f64))),
        false => cx.dense_i64_attr(ty, values),
    }
}
