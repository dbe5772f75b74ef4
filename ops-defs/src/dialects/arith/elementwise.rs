//! Folds constants element by element.
//!
//! The elements of a `dense` constant are read from its bytes, and those of the result are written
//! as bytes, so no attribute is made for any of them. If all operands are splats, one element is
//! computed.
//!
//! ```text
//! addi dense<[1, 2]>, dense<5>    ==>    dense<[6, 7]>
//! addi dense<1>, dense<5>         ==>    dense<6>, however large the type
//! ```

use odsgen_runtime::prelude::*;
use odsgen_runtime::{AttrKind, Float, FloatKind};

use super::numbers::{Int, is_poison};

/// One element of a constant.
#[derive(Clone, Copy)]
pub(crate) enum Element {
    /// As a result, it is cut or sign-extended to the width of its type.
    Int(Int),
    Float(Float),
    /// What has no fixed size here, such as a very wide integer or a complex number.
    Other(Attr),
}

impl Element {
    pub fn int(self) -> Option<Int> {
        if let Self::Int(value) = self { Some(value) } else { None }
    }

    pub fn float(self) -> Option<Float> {
        if let Self::Float(value) = self { Some(value) } else { None }
    }

    fn of(cx: &Context, scalar: Attr) -> Self {
        match scalar.kind(cx) {
            AttrKind::Integer { .. } => Int::of(cx, scalar).map(Self::Int),
            _ => scalar.as_float(cx).map(Self::Float),
        }
        .unwrap_or(Self::Other(scalar))
    }

    fn to_attr(self, cx: &Context, ty: Type) -> Attr {
        match self {
            Self::Int(value) => cx.int_attr(ty, value.signed),
            Self::Float(value) => cx.exact_float_attr(value),
            Self::Other(attr) => attr,
        }
    }

    fn bits(self, cx: &Context) -> Option<u128> {
        match self {
            Self::Int(value) => Some(value.signed as u128),
            Self::Float(value) => Some(value.bits()),
            Self::Other(attr) => match Self::of(cx, attr) {
                Self::Other(_) => None,
                plain => plain.bits(cx),
            },
        }
    }
}

impl From<i128> for Element {
    fn from(signed: i128) -> Self {
        Self::Int(Int { signed, width: 128 })
    }
}

impl From<bool> for Element {
    fn from(holds: bool) -> Self {
        i128::from(holds).into()
    }
}

impl From<Float> for Element {
    fn from(value: Float) -> Self {
        Self::Float(value)
    }
}

/// The type of an element, with what decides how it is stored.
#[derive(Clone, Copy)]
pub(crate) struct Format {
    pub ty: Type,
    pub float: Option<FloatKind>,
    /// `None` unless it is a number of at most 128 bits.
    pub width: Option<u32>,
}

impl Format {
    fn of(cx: &Context, ty: Type) -> Self {
        let width = if ty.is_index(cx) { Some(64) } else { ty.bit_width(cx) };
        Self { ty, float: ty.float_kind(cx), width: width.filter(|&width| width <= 128) }
    }

    /// The number of bytes of each element.
    fn size(self) -> Option<usize> {
        Some(self.width?.div_ceil(8).max(1) as usize)
    }

    /// The element with these bits.
    pub fn element(self, bits: u128) -> Element {
        match self.float {
            Some(kind) => Float::from_bits(kind, bits).into(),
            None => Element::Int(Int::new(bits as i128, self.width.unwrap_or(128))),
        }
    }
}

/// Where the elements of an operand come from.
enum Source<'a> {
    Same(Element),
    Bytes { data: &'a [u8], size: usize, format: Format },
    Attrs(Attr),
}

impl<'a> Source<'a> {
    fn of(cx: &'a Context, constant: Attr) -> Self {
        if let Some(value) = constant.splat_value(cx) {
            return Self::Same(Element::of(cx, value));
        }
        if let AttrKind::DenseElements { ty, data, .. } = constant.kind(cx)
            && let format = Format::of(cx, ty.element_type_or_self(cx))
            && let Some(size) = format.size()
        {
            return Self::Bytes { data, size, format };
        }
        Self::Attrs(constant)
    }

    #[inline]
    fn get(&self, cx: &Context, index: usize) -> Option<Element> {
        Some(match *self {
            Self::Same(element) => element,
            Self::Bytes { data, size, format } => {
                let bytes = data.get(index * size..(index + 1) * size)?.iter().rev();
                format.element(bytes.fold(0, |bits, &byte| bits << 8 | u128::from(byte)))
            }
            Self::Attrs(constant) => Element::of(cx, constant.element(cx, index)?),
        })
    }
}

/// Folds an op with one result whose first `N` operands are constants. `compute` also gets the
/// format of the result's elements. If any operand is poison, so is the result.
pub(crate) fn fold_each<const N: usize>(
    cx: &Context,
    op: Op,
    constants: &[Option<Attr>],
    compute: impl Fn([Element; N], Format) -> Option<Element>,
) -> Option<Folded> {
    map_each(cx, op.results(cx)[0].ty(cx), constants, &compute).map(Folded::Attr)
}

/// As [`fold_each`], for a result of type `ty`. It is compiled once for each `N`, not for each op.
pub(crate) fn map_each<const N: usize>(
    cx: &Context,
    ty: Type,
    constants: &[Option<Attr>],
    compute: &dyn Fn([Element; N], Format) -> Option<Element>,
) -> Option<Attr> {
    let constants: [Option<Attr>; N] = *constants.first_chunk()?;
    if let Some(poison) = constants.into_iter().flatten().find(|&input| is_poison(cx, input)) {
        return Some(poison);
    }
    let mut inputs = [constants[0]?; N];
    for (input, constant) in inputs.iter_mut().zip(constants) {
        *input = constant?;
    }
    let format = Format::of(cx, ty.element_type_or_self(cx));
    if format.ty == ty {
        return Some(compute(inputs.map(|input| Element::of(cx, input)), format)?.to_attr(cx, ty));
    }

    let sources = inputs.map(|input| Source::of(cx, input));
    let is_splat = sources.iter().all(|source| matches!(source, Source::Same(_)));
    let count = if is_splat { 1 } else { ty.element_count(cx)? as usize };
    let result_at = |index| {
        let mut elements = [Element::from(false); N];
        for (element, source) in elements.iter_mut().zip(&sources) {
            *element = source.get(cx, index)?;
        }
        compute(elements, format)
    };
    let Some(size) = format.size() else {
        let values = (0..count).map(|index| Some(result_at(index)?.to_attr(cx, format.ty)));
        return cx.dense_attr(ty, &values.collect::<Option<Vec<_>>>()?);
    };
    let mut data = Vec::new();
    for index in 0..count {
        // Copying all sixteen bytes and dropping the surplus needs no call.
        data.extend_from_slice(&result_at(index)?.bits(cx)?.to_le_bytes());
        data.truncate((index + 1) * size);
    }
    cx.dense_bytes_attr(ty, data)
}
