//! The shapes of vectors, whose dimensions may be scalable.

use std::fmt::{self, Display};

use odsgen_runtime::TypeKind;
use odsgen_runtime::prelude::*;

/// One dimension of a vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dim {
    /// How many elements it has; if it is scalable, for each unit of `vscale`.
    pub size: i64,
    /// Whether it is written `[size]`.
    pub scalable: bool,
}

impl Dim {
    /// A dimension that always has one element.
    pub const UNIT: Self = Self::fixed(1);

    /// A dimension that is not scalable.
    pub const fn fixed(size: i64) -> Self {
        Self { size, scalable: false }
    }
}

impl Display for Dim {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.scalable { write!(f, "[{}]", self.size) } else { write!(f, "{}", self.size) }
    }
}

/// The dimensions of a vector type. Any other type has none.
pub fn dims_of(cx: &Context, ty: Type) -> Vec<Dim> {
    let TypeKind::Vector { shape, scalable, .. } = ty.kind(cx) else { return Vec::new() };
    let dim = |(at, &size)| Dim { size, scalable: scalable.get(at) == Some(&true) };
    shape.iter().enumerate().map(dim).collect()
}

/// The vector type with these dimensions.
pub fn vector_type(cx: &Context, dims: &[Dim], element: Type) -> Type {
    let shape = dims.iter().map(|dim| dim.size).collect();
    let scalable = dims.iter().map(|dim| dim.scalable).collect();
    cx.ty(TypeKind::Vector { shape, scalable, element })
}

pub(crate) fn dims(cx: &Context, value: Value) -> Vec<Dim> {
    dims_of(cx, value.ty(cx))
}

pub(crate) fn is_scalable(cx: &Context, value: Value) -> bool {
    matches!(value.ty(cx).kind(cx), TypeKind::Vector { scalable, .. } if scalable.contains(&true))
}

/// The type of a vector that has these dimensions, and the elements of `value`.
pub(crate) fn like(cx: &Context, value: Value, dims: &[Dim]) -> Type {
    vector_type(cx, dims, value.ty(cx).element_type_or_self(cx))
}

/// As [`like`], but a scalar type if there is no dimension.
pub(super) fn like_or_scalar(cx: &Context, value: Value, dims: &[Dim]) -> Type {
    if dims.is_empty() { value.ty(cx).element_type_or_self(cx) } else { like(cx, value, dims) }
}

/// The entries of `list` at these positions.
pub(crate) fn permuted<T: Clone>(list: &[T], positions: &[i64]) -> Vec<T> {
    positions.iter().map(|&at| list[at as usize].clone()).collect()
}

/// How many elements there are for each unit of `vscale`, unless that overflows.
pub(crate) fn count(dims: &[Dim]) -> Option<i64> {
    dims.iter().try_fold(1i64, |all, dim| all.checked_mul(dim.size))
}

/// The first pair of dimensions that keeps `from` from being broadcast to `to`, which must have at
/// least as many.
pub(super) fn broadcast_mismatch(from: &[Dim], to: &[Dim]) -> Option<(Dim, Dim)> {
    let mut pairs = from.iter().copied().zip(to[to.len() - from.len()..].iter().copied());
    pairs.find(|&(from, to)| {
        from != to && from != Dim::UNIT && !(from.size == 1 && from.scalable && to.scalable)
    })
}

/// The permutation that undoes `order`.
pub(crate) fn inverse(order: &[i64]) -> Vec<i64> {
    let mut undone = vec![0; order.len()];
    order.iter().enumerate().for_each(|(place, &at)| undone[at as usize] = place as i64);
    undone
}

/// Where an element stands in row-major order, if it is within `shape`.
pub(crate) fn flat(shape: &[i64], place: &[i64]) -> Option<usize> {
    crate::dialects::shaped::simplify::flat_position(shape, place)
}

/// The place of the element that is number `flat` in row-major order.
pub(crate) fn unflat(shape: &[i64], mut flat: i64) -> Vec<i64> {
    let mut place = vec![0; shape.len()];
    for (index, &size) in place.iter_mut().zip(shape).rev() {
        (flat, *index) = (flat / size, flat % size);
    }
    place
}

/// Each place of `shape`, in row-major order.
pub(crate) fn places(shape: &[i64]) -> impl Iterator<Item = Vec<i64>> + use<> {
    let (length, shape) =
        (shape.iter().fold(1i64, |all, &own| all.saturating_mul(own)), shape.to_vec());
    (0..length).map(move |number| unflat(&shape, number))
}
