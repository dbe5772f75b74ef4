//! Dense arrays, and dense and sparse elements.

use super::Printer;
use crate::ir::{Attr, AttrKind, DenseArray, Float, FloatKind, Storage};

impl Printer<'_> {
    /// Writes the elements of an `array<...>` with `, ` between them, and without brackets.
    pub fn dense_array_elements(&mut self, array: &DenseArray) -> &mut Self {
        match array {
            DenseArray::Bool(values) => {
                self.separated(values, |printer, value| write!(printer, "{value}"))
            }
            DenseArray::I8(values) => self.separated(values.iter().copied(), Self::integer),
            DenseArray::I16(values) => self.separated(values.iter().copied(), Self::integer),
            DenseArray::I32(values) => self.separated(values.iter().copied(), Self::integer),
            DenseArray::I64(values) => self.separated(values.iter().copied(), Self::integer),
            DenseArray::F32(values) => {
                self.separated(values, |to, &bits| to.float_bits(FloatKind::F32, bits.into()))
            }
            DenseArray::F64(values) => {
                self.separated(values, |to, &bits| to.float_bits(FloatKind::F64, bits.into()))
            }
            DenseArray::Other { values, .. } => {
                self.separated(values.iter().copied(), Self::attr_without_type)
            }
        }
    }

    pub(super) fn dense_array(&mut self, array: &DenseArray) -> &mut Self {
        let element = array.element_type(self);
        self.text("array<").ty(element).text(if array.is_empty() { "" } else { ": " });
        self.dense_array_elements(array).text(">")
    }

    pub(super) fn dense(&mut self, attr: Attr) -> &mut Self {
        if self.is_elided(attr) {
            return self.text("dense_resource<__elided__>");
        }
        self.text("dense<").literal(attr, true).text(">")
    }

    pub(super) fn sparse(&mut self, indices: Attr, values: Attr) -> &mut Self {
        if self.is_elided(indices) || self.is_elided(values) {
            self.text("dense_resource<__elided__>")
        } else if self.count(indices) == 0 {
            self.text("sparse<>")
        } else {
            self.text("sparse<").literal(indices, false).text(", ").literal(values, true).text(">")
        }
    }

    fn count(&self, attr: Attr) -> usize {
        attr.ty(self).and_then(|ty| ty.element_count(self)).unwrap_or(0) as usize
    }

    fn is_elided(&self, attr: Attr) -> bool {
        // Elements have no aliases in them, so the pass that collects those can skip them all.
        self.aliases.is_collecting()
            || (!attr.is_splat(self)
                && self.options.elide_larger_than.is_some_and(|limit| self.count(attr) > limit))
    }

    fn float_bits(&mut self, kind: FloatKind, bits: u128) -> &mut Self {
        write!(self, "{}", Float::from_bits(kind, bits))
    }

    fn literal(&mut self, attr: Attr, allow_hex: bool) -> &mut Self {
        let cx = self.cx;
        let shape = attr.ty(cx).and_then(|ty| ty.shape(cx));
        let shape = shape.filter(|_| !attr.is_splat(cx)).unwrap_or_default();
        let (data, storage) = match attr.kind(cx) {
            AttrKind::DenseStrings { values, .. } => {
                return self.rows(shape, values.iter(), Self::string);
            }
            AttrKind::DenseElements { ty, data, .. } => {
                (data, Storage::of(cx, ty.element_type_or_self(cx)))
            }
            _ => return self,
        };
        let Some(storage) = storage else { return self };
        if allow_hex
            && !shape.is_empty()
            && self.options.hex_larger_than.is_some_and(|limit| self.count(attr) > limit)
        {
            self.text("\"0x");
            if storage.width == 1 && !storage.is_complex {
                let pack = |bits: &[u8]| bits.iter().rev().fold(0, |byte, bit| byte << 1 | bit);
                return self.hex(&data.chunks(8).map(pack).collect::<Vec<_>>()).text("\"");
            }
            return self.hex(data).text("\"");
        }
        self.rows(shape, data.chunks(storage.element_size()), |printer, bytes| {
            if !storage.is_complex {
                return printer.scalar(storage, bytes);
            }
            let (real, imaginary) = bytes.split_at(storage.scalar_size());
            printer.text("(").scalar(storage, real).text(",").scalar(storage, imaginary).text(")")
        })
    }

    fn scalar(&mut self, storage: Storage, bytes: &[u8]) -> &mut Self {
        match (storage.float, storage.width) {
            (Some(kind), _) => self.float_bits(kind, Storage::bits(bytes)),
            (None, 1) => write!(self, "{}", bytes[0] != 0),
            (None, ..128) => self.integer(storage.integer(bytes)),
            (None, _) => self.attr_without_type(storage.scalar_attr(self.cx, bytes)),
        }
    }

    /// Writes elements in the nested brackets of a shape.
    fn rows<T>(
        &mut self,
        shape: &[i64],
        elements: impl Iterator<Item = T>,
        mut print: impl FnMut(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        let (mut index, mut to_open) = (vec![0; shape.len()], shape.len());
        self.separated(elements, |printer, element| {
            printer.out.extend(std::iter::repeat_n('[', to_open));
            print(printer, element);
            to_open = 0;
            for (position, &size) in index.iter_mut().zip(shape).rev() {
                *position += 1;
                if *position < size {
                    break;
                }
                (*position, to_open) = (0, to_open + 1);
                printer.out.push(']');
            }
            printer
        })
    }
}
