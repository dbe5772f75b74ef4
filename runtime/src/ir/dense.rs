//! Reading and making elements attributes.

use num_bigint::{BigInt, Sign};

use super::{Attr, AttrKind, Context, Float, FloatKind, Signedness, Type, TypeKind};

/// How the elements of an [`AttrKind::DenseElements`] are stored.
#[derive(Clone, Copy)]
pub(crate) struct Storage {
    /// The element type, or the type of each part of a complex one.
    pub scalar: Type,
    pub float: Option<FloatKind>,
    pub width: u32,
    pub is_signed: bool,
    pub is_complex: bool,
}

impl Storage {
    /// `None` for the element types whose values are strings.
    pub fn of(cx: &Context, element: Type) -> Option<Self> {
        let plain =
            Self { scalar: element, float: None, width: 64, is_signed: true, is_complex: false };
        Some(match *element.kind(cx) {
            TypeKind::Index => plain,
            TypeKind::Integer { width, signedness } => {
                Self { width, is_signed: signedness != Signedness::Unsigned, ..plain }
            }
            TypeKind::Float(kind) => Self { float: Some(kind), width: kind.width(), ..plain },
            TypeKind::Complex(part) => Self { is_complex: true, ..Self::of(cx, part)? },
            _ => return None,
        })
    }

    pub fn scalar_size(self) -> usize {
        self.width.div_ceil(8).max(1) as usize
    }

    pub fn element_size(self) -> usize {
        self.scalar_size() << u8::from(self.is_complex)
    }

    /// Appends an integer, or the bits of a float.
    pub fn push(self, data: &mut Vec<u8>, value: i128) {
        self.push_bytes(data, &value.to_le_bytes(), value < 0);
    }

    pub fn push_wide(self, data: &mut Vec<u8>, value: &BigInt) {
        self.push_bytes(data, &value.to_signed_bytes_le(), value.sign() == Sign::Minus);
    }

    fn push_bytes(self, data: &mut Vec<u8>, bytes: &[u8], negative: bool) {
        let end = data.len() + self.scalar_size();
        data.extend_from_slice(bytes);
        data.resize(end, if negative { 0xff } else { 0 });
    }

    /// The bits of a scalar of at most 128 bits.
    pub fn bits(bytes: &[u8]) -> u128 {
        bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u128::from(byte))
    }

    /// The value of an integer of fewer than 128 bits.
    pub fn integer(self, bytes: &[u8]) -> i128 {
        super::attributes::wrap(Self::bits(bytes) as i128, self.width, self.is_signed)
    }

    pub fn scalar_attr(self, cx: &Context, bytes: &[u8]) -> Attr {
        match self.float {
            Some(kind) => cx.exact_float_attr(Float::from_bits(kind, Self::bits(bytes))),
            None if self.width < 128 => cx.int_attr(self.scalar, self.integer(bytes)),
            None => cx.wide_int_attr(self.scalar, &BigInt::from_bytes_le(Sign::Plus, bytes)),
        }
    }

    fn push_attr(self, cx: &Context, data: &mut Vec<u8>, value: Attr) -> Option<()> {
        match value.kind(cx) {
            AttrKind::Integer { ty, value } if *ty == self.scalar => self.push(data, *value),
            AttrKind::WideInteger { ty, value } if *ty == self.scalar => {
                self.push_wide(data, value)
            }
            AttrKind::Float { ty, bits } if *ty == self.scalar => self.push(data, *bits as i128),
            _ => return None,
        }
        Some(())
    }
}

impl Attr {
    /// Whether this is a `dense`, `dense_resource` or `sparse` attribute.
    pub fn is_elements(self, cx: &Context) -> bool {
        use AttrKind::{DenseElements, DenseResource, DenseStrings, SparseElements};
        matches!(
            self.kind(cx),
            DenseElements { .. }
                | DenseStrings { .. }
                | DenseResource { .. }
                | SparseElements { .. }
        )
    }

    /// Whether this is a `dense` attribute whose elements are all the same.
    pub fn is_splat(self, cx: &Context) -> bool {
        match self.kind(cx) {
            AttrKind::DenseElements { splat, .. } => *splat,
            AttrKind::DenseStrings { values, .. } => values.len() == 1,
            _ => false,
        }
    }

    /// The one value of a splat.
    pub fn splat_value(self, cx: &Context) -> Option<Attr> {
        self.is_splat(cx).then(|| self.element(cx, 0))?
    }

    /// An element of a `dense` attribute, counted in row-major order. A complex one is an array of
    /// its two parts.
    pub fn element(self, cx: &Context, index: usize) -> Option<Attr> {
        let (index, element) =
            (if self.is_splat(cx) { 0 } else { index }, self.ty(cx)?.element_type(cx)?);
        match self.kind(cx) {
            AttrKind::DenseStrings { values, .. } => {
                Some(cx.bytes_attr(values.get(index)?, Some(element)))
            }
            AttrKind::DenseElements { data, .. } => {
                let storage = Storage::of(cx, element)?;
                let bytes = data.chunks(storage.element_size()).nth(index)?;
                let mut parts =
                    bytes.chunks(storage.scalar_size()).map(|part| storage.scalar_attr(cx, part));
                if storage.is_complex { Some(cx.array_attr(parts)) } else { parts.next() }
            }
            _ => None,
        }
    }

    /// Each [`element`](Self::element) of a `dense` attribute. A splat repeats its value, perhaps
    /// very many times.
    pub fn elements(self, cx: &Context) -> Option<impl Iterator<Item = Attr>> {
        let is_dense =
            matches!(self.kind(cx), AttrKind::DenseElements { .. } | AttrKind::DenseStrings { .. });
        let count = self.ty(cx).filter(|_| is_dense)?.element_count(cx)?;
        Some((0..count as usize).map_while(move |index| self.element(cx, index)))
    }

    /// The elements of a `dense` attribute of integers of at most 64 bits.
    pub fn i64_elements(self, cx: &Context) -> Option<impl Iterator<Item = i64>> {
        let AttrKind::DenseElements { ty, data, .. } = self.kind(cx) else { return None };
        let storage = Storage::of(cx, ty.element_type(cx)?)?;
        let values =
            data.chunks(storage.scalar_size()).cycle().take(ty.element_count(cx)? as usize);
        (storage.float.is_none() && !storage.is_complex && storage.width <= 64)
            .then(|| values.map(move |bytes| storage.integer(bytes) as i64))
    }
}

impl Context {
    /// `dense<values> : ty`, from one value for each element or one for all. `None` if they do not
    /// fit the type.
    pub fn dense_attr(&self, ty: Type, values: &[Attr]) -> Option<Attr> {
        let Some(storage) = Storage::of(self, ty.element_type(self)?) else {
            let strings = values.iter().map(|value| value.as_bytes(self).map(Box::from));
            return self.dense_strings_attr(ty, strings.collect::<Option<_>>()?);
        };
        let mut data = Vec::new();
        for value in values {
            let parts = if storage.is_complex {
                value.as_array(self).filter(|parts| parts.len() == 2)?
            } else {
                &[*value]
            };
            parts.iter().try_for_each(|&part| storage.push_attr(self, &mut data, part))?;
        }
        self.dense_bytes_attr(ty, data)
    }

    /// A [`dense_attr`](Self::dense_attr) of integers, each cut to the width of the element type.
    pub fn dense_i64_attr(&self, ty: Type, values: &[i64]) -> Option<Attr> {
        let storage =
            Storage::of(self, ty.element_type(self)?).filter(|storage| storage.float.is_none())?;
        let mut data = Vec::new();
        values.iter().for_each(|&value| storage.push(&mut data, value.into()));
        self.dense_bytes_attr(ty, data)
    }

    /// A [`dense_attr`](Self::dense_attr) from little-endian numbers, each in a whole number of
    /// bytes.
    pub fn dense_bytes_attr(&self, ty: Type, mut data: Vec<u8>) -> Option<Attr> {
        let storage = Storage::of(self, ty.element_type(self)?)?;
        let (size, count) = (storage.element_size(), ty.element_count(self)? as usize);
        if data.len() != size && Some(data.len()) != size.checked_mul(count) {
            return None;
        }
        let unused = storage.scalar_size() as u32 * 8 - storage.width;
        if unused > 0 {
            let top_bytes = data.iter_mut().rev().step_by(storage.scalar_size());
            top_bytes.for_each(|byte| *byte &= (0xffu16 >> unused) as u8);
        }
        let splat = !data.is_empty() && data[size..] == data[..data.len() - size];
        if splat {
            data.truncate(size);
        }
        Some(self.attr(AttrKind::DenseElements { ty, data: data.into(), splat }))
    }

    pub(crate) fn dense_strings_attr(&self, ty: Type, mut values: Vec<Box<[u8]>>) -> Option<Attr> {
        if values.len() != 1 && values.len() as i64 != ty.element_count(self)? {
            return None;
        }
        if values.iter().all(|value| *value == values[0]) {
            values.truncate(1);
        }
        Some(self.attr(AttrKind::DenseStrings { ty, values: values.into() }))
    }
}
