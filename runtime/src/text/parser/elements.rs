//! Dense arrays, and dense, sparse and resource elements.

use super::Parser;
use super::attributes::Integer;
use super::literals::Number;
use crate::ir::{Attr, AttrKind, DenseArray, FloatKind, Location, Storage, Type, TypeKind};
use crate::text::Parsed;
use crate::text::lexer::Kind;

/// Elements that were read before their type.
#[derive(Default)]
struct Literal {
    location: Location,
    /// Empty for a single element.
    shape: Vec<i64>,
    /// Numbers, booleans and strings. A complex number takes two.
    scalars: Vec<Number>,
}

impl Parser<'_> {
    pub(super) fn dense_array_body(&mut self) -> Parsed<Attr> {
        self.bump();
        self.expect_in("<", " after 'array'")?;
        let (location, element) = (self.location(), self.ty()?);
        let Some(storage) =
            Storage::of(self, element).filter(|_| element.bit_width(self).is_some())
        else {
            return Err(self.fail_at(
                location,
                format!("expected integer or float type, got: '{}'", element.display(self)),
            ));
        };
        if storage.width != 1 && storage.width % 8 != 0 {
            return Err(self.fail_at(location, "element type bitwidth must be a multiple of 8"));
        }
        let mut data = Vec::new();
        if !self.eat(">") {
            self.expect_in(":", " after dense array type")?;
            self.separated(|parser| {
                let scalar = parser
                    .scalar()
                    .ok_or_else(|| parser.fail("expected integer or floating point literal"))?;
                if storage.width == 1 && scalar.token.kind != Kind::Word {
                    let location = parser.location_of(scalar.token);
                    return Err(
                        parser.fail_at(location, "expected 'true' or 'false' values for i1 type")
                    );
                }
                parser.store(scalar, storage, &mut data)
            })?;
            self.expect_in(">", " to close an array attribute")?;
        }
        let scalars = data.chunks(storage.scalar_size());
        let bits = scalars.clone().map(Storage::bits);
        Ok(self.cx.attr(AttrKind::DenseArray(
            match (element.is_signless_integer(self), storage.width, storage.float) {
                (true, 1, _) => DenseArray::Bool(bits.map(|bits| bits != 0).collect()),
                (true, 8, _) => DenseArray::I8(bits.map(|bits| bits as i8).collect()),
                (true, 16, _) => DenseArray::I16(bits.map(|bits| bits as i16).collect()),
                (true, 32, _) => DenseArray::I32(bits.map(|bits| bits as i32).collect()),
                (true, 64, _) => DenseArray::I64(bits.map(|bits| bits as i64).collect()),
                (.., Some(FloatKind::F32)) => {
                    DenseArray::F32(bits.map(|bits| bits as u32).collect())
                }
                (.., Some(FloatKind::F64)) => {
                    DenseArray::F64(bits.map(|bits| bits as u64).collect())
                }
                _ => DenseArray::Other {
                    element,
                    values: scalars.map(|bytes| storage.scalar_attr(self, bytes)).collect(),
                },
            },
        )))
    }

    pub(super) fn dense_body(&mut self, ty: Option<Type>) -> Parsed<Attr> {
        let location = self.location();
        self.bump();
        self.expect_in("<", " after 'dense'")?;
        let literal = if self.peek(">") { Literal::default() } else { self.literal()? };
        self.expect(">")?;
        let ty = self.elements_type(ty, location)?;
        self.elements(&Literal { location, ..literal }, ty)
    }

    pub(super) fn dense_resource_body(&mut self, ty: Option<Type>) -> Parsed<Attr> {
        self.bump();
        self.expect_in("<", " after 'dense_resource'")?;
        let key = self.resource_key().map(|key| self.ident(&key))?;
        self.expect(">")?;
        let (location, ty) = (self.location(), ty.map_or_else(|| self.colon_type(), Ok)?);
        if !ty.is_shaped(self) {
            return Err(self.fail_at(location, "`dense_resource` expected a shaped type"));
        }
        Ok(self.cx.attr(AttrKind::DenseResource { ty, key }))
    }

    pub(super) fn sparse_body(&mut self, ty: Option<Type>) -> Parsed<Attr> {
        let location = self.location();
        self.bump();
        self.expect_in("<", " after 'sparse'")?;
        let (mut indices, mut values) = (Literal::default(), Literal::default());
        if !self.peek(">") {
            indices = self.literal()?;
            self.expect(",")?;
            values = self.literal()?;
        }
        self.expect(">")?;
        let ty = self.elements_type(ty, location)?;
        let shape = ty.shape(self).unwrap_or_default();
        let or_else = |literal: &Literal, implied| {
            if literal.shape.is_empty() { implied } else { literal.shape.clone() }
        };
        let index_shape =
            or_else(&indices, vec![i64::from(!indices.scalars.is_empty()), shape.len() as i64]);
        let value_shape = or_else(&values, vec![index_shape[0]]);
        let indices = self.elements(&indices, self.tensor_type(&index_shape, self.int_type(64)))?;
        let values =
            self.elements(&values, self.tensor_type(&value_shape, ty.element_type_or_self(self)))?;
        if value_shape.len() != 1 {
            return Err(self.fail_at(location, "expected 1-d tensor for sparse element values"));
        }
        if index_shape != [value_shape[0], shape.len() as i64]
            && (index_shape != value_shape || shape.len() != 1)
        {
            let message = format!(
                "expected shape ({shape:?}); inferred shape of indices literal \
                 ({index_shape:?}); inferred shape of values literal ({value_shape:?})"
            );
            return Err(self.fail_at(location, message));
        }
        let flat: Vec<_> = indices.i64_elements(self).into_iter().flatten().collect();
        let is_outside =
            |index: &[i64]| index.iter().zip(shape).any(|(at, &size)| !(0..size).contains(at));
        if let Some((number, index)) =
            flat.chunks(shape.len().max(1)).enumerate().find(|(_, index)| is_outside(index))
        {
            let message = format!(
                "sparse index #{number} is not contained within the value shape, with \
                 index={index:?}, and type='{}'",
                ty.display(self)
            );
            return Err(self.fail_at(location, message));
        }
        Ok(self.cx.attr(AttrKind::SparseElements { ty, indices, values }))
    }

    fn elements_type(&mut self, known: Option<Type>, location: Location) -> Parsed<Type> {
        match known.map_or_else(|| self.colon_type(), Ok)? {
            ty if !ty.is_shaped(self) => {
                Err(self.fail_at(location, "elements literal must be a shaped type"))
            }
            ty if !ty.has_static_shape(self) => {
                Err(self.fail_at(location, "elements literal type must have static shape"))
            }
            ty => Ok(ty),
        }
    }

    fn literal(&mut self) -> Parsed<Literal> {
        let (location, mut scalars) = (self.location(), Vec::new());
        Ok(Literal { location, shape: self.literal_part(&mut scalars)?, scalars })
    }

    /// Reads an element or a list, and gives its shape.
    fn literal_part(&mut self, scalars: &mut Vec<Number>) -> Parsed<Vec<i64>> {
        if !self.peek("[") {
            let is_complex = self.eat("(");
            self.literal_scalar(scalars)?;
            if is_complex {
                self.expect_in(",", " between complex elements")?;
                self.literal_scalar(scalars)?;
                self.expect_in(")", " after complex elements")?;
            }
            return Ok(Vec::new());
        }
        let mut first = None;
        let mut row =
            |parser: &mut Self| match (parser.literal_part(scalars)?, &first) {
                (shape, None) => {
                    first = Some(shape);
                    Ok(())
                }
                (shape, Some(first)) if shape == *first => Ok(()),
                _ => Err(parser
                    .fail("tensor literal is invalid; ranks are not consistent between elements")),
            };
        let rows = self.nested(|parser| parser.list("[", "]", &mut row))?.len();
        Ok([vec![rows as i64], first.unwrap_or_default()].concat())
    }

    fn literal_scalar(&mut self, scalars: &mut Vec<Number>) -> Parsed<()> {
        let message = if self.peek("-") {
            "expected integer or floating point literal"
        } else {
            "expected element literal of primitive type"
        };
        self.scalar().map(|scalar| scalars.push(scalar)).ok_or_else(|| self.fail(message))
    }

    fn scalar(&mut self) -> Option<Number> {
        let negative = self.eat("-");
        let is_other =
            !negative && (self.at(Kind::String) || self.peek("true") || self.peek("false"));
        (self.at(Kind::Integer) || self.at(Kind::Float) || is_other)
            .then(|| Number { negative, token: self.bump() })
    }

    fn store(&self, scalar: Number, storage: Storage, data: &mut Vec<u8>) -> Parsed<()> {
        let fail = |message: &str| Err(self.fail_at(self.location_of(scalar.token), message));
        if let Some(kind) = storage.float {
            return self
                .float_of(scalar, kind)
                .map(|value| storage.push(data, value.bits() as i128));
        }
        match scalar.token.kind {
            _ if scalar.negative && !storage.is_signed => {
                return fail("expected unsigned integer elements, but parsed negative value");
            }
            Kind::Float => return fail("expected integer elements, but parsed floating-point"),
            Kind::String => return fail("expected integer elements, but parsed a string"),
            Kind::Word if storage.width != 1 => {
                return fail("expected i1 type for 'true' or 'false' values");
            }
            Kind::Word => storage.push(data, (self.spelling(scalar.token) == "true").into()),
            _ => match self.integer_of(scalar, storage.scalar)? {
                Some(Integer::Small(value)) => storage.push(data, value),
                Some(Integer::Wide(value)) => storage.push_wide(data, &value),
                None => return fail("integer constant out of range for type"),
            },
        }
        Ok(())
    }

    fn elements(&self, literal: &Literal, ty: Type) -> Parsed<Attr> {
        let Literal { location, shape, scalars } = literal;
        let (wanted, count) =
            (ty.shape(self).unwrap_or_default(), ty.element_count(self).unwrap_or_default());
        let (fail, shown) = (|message| self.fail_at(*location, message), ty.display(self));
        if !shape.is_empty() && shape != wanted {
            return Err(fail(format!(
                "inferred shape of elements literal ({shape:?}) does not match type ({wanted:?})"
            )));
        }
        if scalars.is_empty() && count != 0 {
            return Err(fail(format!(
                "parsed zero elements, but type ('{shown}') expected at least 1"
            )));
        }
        let storage = Storage::of(self, ty.element_type_or_self(self));
        let per_element = 1 + i64::from(storage.is_some_and(|storage| storage.is_complex));
        let expected =
            per_element * if shape.is_empty() && !scalars.is_empty() { 1 } else { count };
        let attr = match (storage, scalars.as_slice()) {
            (Some(_), [hex]) if hex.token.kind == Kind::String && shape.is_empty() => {
                let not_hex = || {
                    self.fail_at(
                        self.location_of(hex.token),
                        "expected string containing hex digits starting with `0x`",
                    )
                };
                let data = self.hex_bytes_of(hex.token).ok_or_else(not_hex)?;
                let is_packed = matches!(
                    ty.element_type_or_self(self).kind(self),
                    TypeKind::Integer { width: 1, .. }
                );
                let data = if is_packed { unpack_bits(&data, count as usize) } else { Some(data) };
                let attr = data.and_then(|data| self.dense_bytes_attr(ty, data));
                return attr.ok_or_else(|| {
                    fail(format!("elements hex data size is invalid for provided type: '{shown}'"))
                });
            }
            _ if scalars.len() as i64 != expected => None,
            (Some(storage), _) => {
                let mut data = Vec::new();
                scalars.iter().try_for_each(|&scalar| self.store(scalar, storage, &mut data))?;
                self.dense_bytes_attr(ty, data)
            }
            (None, _) => {
                if let Some(other) = scalars.iter().find(|scalar| scalar.token.kind != Kind::String)
                {
                    let message =
                        format!("expected string token, got {}", self.spelling(other.token));
                    return Err(self.fail_at(self.location_of(other.token), message));
                }
                self.dense_strings_attr(
                    ty,
                    scalars.iter().map(|scalar| self.bytes_of(scalar.token).into()).collect(),
                )
            }
        };
        attr.ok_or_else(|| {
            fail(format!(
                "parsed {} elements, but type ('{shown}') expected {expected} elements",
                scalars.len()
            ))
        })
    }
}

/// Booleans in hexadecimal are packed eight to a byte.
fn unpack_bits(data: &[u8], count: usize) -> Option<Vec<u8>> {
    match data {
        [byte @ (0 | 0xff)] => Some(vec![byte & 1]),
        _ => (data.len() == count.div_ceil(8))
            .then(|| (0..count).map(|at| data[at / 8] >> (at % 8) & 1).collect()),
    }
}
