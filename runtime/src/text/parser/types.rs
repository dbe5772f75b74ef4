//! The builtin types, and lists of types.

use super::Parser;
use crate::interfaces;
use crate::ir::schema::Types;
use crate::ir::{Attr, AttrKind, DYNAMIC, FloatKind, Location, Signedness, Type, TypeKind};
use crate::text::Parsed;
use crate::text::lexer::Kind;

const MAX_INTEGER_WIDTH: u32 = (1 << 24) - 1;

/// What the first token of a type says about it.
#[derive(Clone, Copy)]
enum Head<'a> {
    Integer(&'a str, Signedness),
    Float(FloatKind),
    Index,
    None,
    Compound(fn(&mut Parser) -> Parsed<Type>),
}

impl<'a> Parser<'a> {
    /// Whether a type is next.
    pub fn peek_type(&self) -> bool {
        self.type_head().is_some()
    }

    /// Reads a type.
    pub fn ty(&mut self) -> Parsed<Type> {
        // Two-digit integers are by far the commonest types.
        if let &[b'i', tens @ b'0'..=b'9', ones @ b'0'..=b'9'] = self.bytes(self.token) {
            self.bump();
            return Ok(self.int_type(u32::from((tens - b'0') * 10 + (ones - b'0'))));
        }
        self.any_type()
    }

    fn any_type(&mut self) -> Parsed<Type> {
        let ty = match self.type_head() {
            None => return Err(self.missing("expected non-function type")),
            Some(Head::Compound(read)) => return self.compound_type(read),
            Some(Head::Index) => self.index_type(),
            Some(Head::None) => self.none_type(),
            Some(Head::Float(kind)) => self.float_type(kind),
            Some(Head::Integer(digits, signedness)) => match digits.parse() {
                Ok(width @ ..=MAX_INTEGER_WIDTH) if signedness == Signedness::Signless => {
                    self.int_type(width)
                }
                Ok(width @ ..=MAX_INTEGER_WIDTH) => {
                    self.cx.ty(TypeKind::Integer { width, signedness })
                }
                Ok(_) => {
                    return Err(self.fail(format_args!(
                        "integer bitwidth is limited to {MAX_INTEGER_WIDTH} bits"
                    )));
                }
                Err(_) => return Err(self.fail("invalid integer width")),
            },
        };
        self.bump();
        Ok(ty)
    }

    /// Reads a type, if one is next.
    pub fn optional_type(&mut self) -> Parsed<Option<Type>> {
        self.peek_type().then(|| self.ty()).transpose()
    }

    /// Reads `: type`.
    pub fn colon_type(&mut self) -> Parsed<Type> {
        self.expect(":")?;
        self.ty()
    }

    /// Reads one or more types, separated by commas.
    pub fn types(&mut self) -> Parsed<Vec<Type>> {
        self.separated(Self::ty)
    }

    /// Reads `: type, ...`.
    pub fn colon_types(&mut self) -> Parsed<Vec<Type>> {
        self.expect(":")?;
        self.types()
    }

    /// Reads `-> type` or `-> (type, ...)`.
    pub fn arrow_types(&mut self) -> Parsed<Vec<Type>> {
        self.expect("->")?;
        let mut types = Types::new();
        self.result_types(&mut types)?;
        Ok(types.into_vec())
    }

    /// Reads [`arrow_types`](Self::arrow_types) if `->` is next, and else gives no types.
    pub fn optional_arrow_types(&mut self) -> Parsed<Vec<Type>> {
        if self.peek("->") { self.arrow_types() } else { Ok(Vec::new()) }
    }

    /// Reads a function type, as its inputs and its results.
    pub fn functional_type(&mut self) -> Parsed<(Vec<Type>, Vec<Type>)> {
        let (mut inputs, mut results) = (Types::new(), Types::new());
        self.functional_type_into(&mut inputs, &mut results)?;
        Ok((inputs.into_vec(), results.into_vec()))
    }

    pub(crate) fn functional_type_into(
        &mut self,
        inputs: &mut Types,
        results: &mut Types,
    ) -> Parsed<()> {
        if self.peek("(") {
            return self.signature(inputs, results);
        }
        let location = self.location();
        let function = self.ty()?.as_function(self);
        let function =
            function.ok_or_else(|| self.error_at(location, "invalid kind of type specified"))?;
        inputs.extend_from_slice(function.0);
        results.extend_from_slice(function.1);
        Ok(())
    }

    /// Reads `4x?x8`, with [`DYNAMIC`] for `?`. If `before_type`, each size ends with an `x`, as in
    /// `4x8xf32`.
    pub fn dimensions(&mut self, before_type: bool) -> Parsed<Vec<i64>> {
        let mut sizes = Vec::new();
        while self.at(Kind::Integer) || self.peek("?") {
            sizes.push(if self.eat("?") { DYNAMIC } else { self.dimension()? });
            if !before_type && !self.peek_keyword().is_some_and(|word| word.starts_with('x')) {
                return Ok(sizes);
            }
            self.dimension_separator()?;
        }
        if before_type || sizes.is_empty() {
            Ok(sizes)
        } else {
            Err(self.fail("invalid dimension"))
        }
    }

    pub(super) fn signature(&mut self, inputs: &mut Types, results: &mut Types) -> Parsed<()> {
        self.parenthesized_types(inputs)?;
        self.expect_in("->", " in function type")?;
        self.result_types(results)
    }

    fn result_types(&mut self, types: &mut Types) -> Parsed<()> {
        if self.peek("(") {
            self.parenthesized_types(types)
        } else {
            self.ty().map(|ty| types.push(ty))
        }
    }

    fn parenthesized_types(&mut self, types: &mut Types) -> Parsed<()> {
        self.list("(", ")", |parser| parser.ty().map(|ty| types.push(ty))).map(drop)
    }

    #[inline]
    fn type_head(&self) -> Option<Head<'a>> {
        let word = match self.token.kind {
            Kind::Word => self.spelling(self.token),
            Kind::Bang => return Some(Head::Compound(|parser| parser.dialect_type())),
            _ => return self.peek("(").then_some(Head::Compound(|parser| parser.function_body())),
        };
        let integer = |digits: &'a str, signedness| {
            digits
                .bytes()
                .all(|byte| byte.is_ascii_digit())
                .then_some(Head::Integer(digits, signedness))
        };
        match word.as_bytes() {
            [b'i', b'0'..=b'9', ..] => integer(&word[1..], Signedness::Signless),
            [b's', b'i', _, ..] => integer(&word[2..], Signedness::Signed),
            [b'u', b'i', _, ..] => integer(&word[2..], Signedness::Unsigned),
            b"index" => Some(Head::Index),
            b"none" => Some(Head::None),
            b"tensor" => Some(Head::Compound(|parser| parser.tensor_body())),
            b"memref" => Some(Head::Compound(|parser| parser.memref_body())),
            b"vector" => Some(Head::Compound(|parser| parser.vector_body())),
            b"complex" => Some(Head::Compound(|parser| parser.complex_body())),
            b"tuple" => Some(Head::Compound(|parser| parser.tuple_body())),
            _ => FloatKind::named(word).map(Head::Float),
        }
    }

    /// Most types are written many times over, so the flat ones are looked up by their text.
    fn compound_type(&mut self, read: fn(&mut Parser) -> Parsed<Type>) -> Parsed<Type> {
        let first = self.token;
        let Some(end) = self.end_of_flat_type() else { return self.nested(read) };
        let spelling = &self.text[first.start as usize..end];
        if let Some(&ty) = self.known_types.get(spelling) {
            self.token.end = end as u32;
            self.bump();
            return Ok(ty);
        }
        let ty = self.nested(read)?;
        if self.previous.end as usize == end {
            self.known_types.insert(spelling, ty);
        }
        Ok(ty)
    }

    /// Where the next type ends, if it is `name<...>` on one line, with no alias or nested `<`
    /// inside.
    fn end_of_flat_type(&self) -> Option<usize> {
        let (text, after_name) = (self.text.as_bytes(), self.token.end as usize);
        if self.token.kind == Kind::Punctuation {
            return None;
        }
        if text.get(after_name) != Some(&b'<') {
            return (self.at(Kind::Bang) && self.spelling(self.token).contains('.'))
                .then_some(after_name);
        }
        let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"?*[], ._\"".contains(byte);
        let close =
            after_name + 1 + text[after_name + 1..].iter().position(|byte| !is_plain(byte))?;
        (text[close] == b'>').then_some(close + 1)
    }

    fn function_body(&mut self) -> Parsed<Type> {
        let (mut inputs, mut results) = (Types::new(), Types::new());
        self.signature(&mut inputs, &mut results)?;
        Ok(self.function_type(&inputs, &results))
    }

    fn complex_body(&mut self) -> Parsed<Type> {
        self.bump();
        self.expect_in("<", " in complex type")?;
        let (location, element) = (self.location(), self.ty()?);
        self.expect_in(">", " in complex type")?;
        if !element.is_integer(self) && !element.is_float(self) {
            return Err(self.fail_at(location, "invalid element type for complex"));
        }
        Ok(self.cx.ty(TypeKind::Complex(element)))
    }

    fn tuple_body(&mut self) -> Parsed<Type> {
        self.bump();
        let types = self.list_in("<", ">", " in tuple type", Self::ty)?;
        Ok(self.cx.ty(TypeKind::Tuple(types.into())))
    }

    fn vector_body(&mut self) -> Parsed<Type> {
        let start = self.location();
        self.bump();
        self.expect_in("<", " in vector type")?;
        let (mut shape, mut scalable) = (Vec::new(), Vec::new());
        while self.at(Kind::Integer) || self.peek("[") {
            let is_scalable = self.eat("[");
            shape.push(self.dimension()?);
            scalable.push(is_scalable);
            if is_scalable && !self.eat("]") {
                return Err(self.missing("missing ']' closing scalable dimension"));
            }
            self.dimension_separator()?;
        }
        let element = self.ty()?;
        self.expect_in(">", " in vector type")?;
        if !is_scalar(element.kind(self))
            && !element.is::<interfaces::VectorElementTypeInterface>(self)
        {
            let message = "failed to verify 'elementType': VectorElementTypeInterface instance";
            return Err(self.fail_at(start, message));
        }
        if shape.contains(&0) {
            let sizes = shape.iter().map(i64::to_string).collect::<Vec<_>>().join(", ");
            return Err(self.fail_at(
                start,
                format!("vector types must have positive constant sizes but got {sizes}"),
            ));
        }
        self.check_element_count(&shape, start)?;
        Ok(self.cx.ty(TypeKind::Vector { shape: shape.into(), scalable: scalable.into(), element }))
    }

    fn tensor_body(&mut self) -> Parsed<Type> {
        let shape = self.shape(" in tensor type")?;
        let (location, element) = (self.location(), self.ty()?);
        let encoding = if self.eat(",") { self.optional_attr(None)? } else { None };
        self.expect_in(">", " in tensor type")?;
        let kind = element.kind(self);
        if !is_element(kind) && !matches!(kind, TypeKind::Defined { .. }) {
            return Err(self.fail_at(location, "invalid tensor element type"));
        }
        match shape {
            Some(shape) => Ok(self.cx.ty(TypeKind::RankedTensor { shape, element, encoding })),
            None if encoding.is_some() => {
                Err(self.fail("cannot apply encoding to unranked tensor"))
            }
            None => Ok(self.cx.ty(TypeKind::UnrankedTensor { element })),
        }
    }

    fn memref_body(&mut self) -> Parsed<Type> {
        let start = self.location();
        let shape = self.shape(" in memref type")?;
        let (location, element) = (self.location(), self.ty()?);
        let is_allowed = is_element(element.kind(self)) || element.is_memref(self);
        if !is_allowed && !element.is::<interfaces::MemRefElementTypeInterface>(self) {
            return Err(self.fail_at(location, "invalid memref element type"));
        }
        let mut attrs = Vec::new();
        if !self.eat(">") {
            self.expect_in(",", " or '>' in memref type")?;
            if self.peek(">") {
                return Err(self.missing("expected list element"));
            }
            attrs = self.list_until(">", Self::attr)?;
        }
        let (layout, memory_space) = self.layout_and_space(&attrs, shape.is_some())?;
        if memory_space.is_some_and(|space| !self.is_memory_space(space)) {
            return Err(self.fail_at(start, "unsupported memory space Attribute"));
        }
        let Some(shape) = shape else {
            return Ok(self.cx.ty(TypeKind::UnrankedMemRef { element, memory_space }));
        };
        let mismatch = match layout.map(|layout| layout.kind(self)) {
            Some(AttrKind::AffineMap(map)) if map.dims as usize != shape.len() => {
                format!(
                    "memref layout mismatch between rank and affine map: {} != {}",
                    shape.len(),
                    map.dims
                )
            }
            Some(AttrKind::Strided { strides, .. }) if strides.len() != shape.len() => {
                "expected the number of strides to match the rank".into()
            }
            _ => return Ok(self.memref_type_with(&shape, element, layout, memory_space)),
        };
        Err(self.fail_at(start, mismatch))
    }

    fn layout_and_space(
        &self,
        attrs: &[Attr],
        is_ranked: bool,
    ) -> Parsed<(Option<Attr>, Option<Attr>)> {
        let (mut layout, mut space) = (None, None);
        for (index, &attr) in attrs.iter().enumerate() {
            let is_layout = match attr.kind(self) {
                AttrKind::AffineMap(_) | AttrKind::Strided { .. } => true,
                // Nobody can ask an unknown attribute, but only a layout has something after it.
                AttrKind::Opaque { .. } => {
                    index == 0 && attrs.len() == 2 && attrs[1].as_affine_map(self).is_none()
                }
                _ => attr.is::<interfaces::MemRefLayoutAttrInterface>(self),
            };
            match (is_layout, space) {
                (false, None) => space = Some(attr),
                (false, Some(_)) => {
                    return Err(self.fail("multiple memory spaces specified in memref type"));
                }
                _ if !is_ranked => {
                    return Err(self.fail("cannot have affine map for unranked memref type"));
                }
                (true, Some(_)) => {
                    return Err(self.fail("expected memory space to be last in memref type"));
                }
                (true, None) => layout = Some(attr),
            }
        }
        Ok((layout, space.filter(|space| space.as_i64(self) != Some(0))))
    }

    fn is_memory_space(&self, attr: Attr) -> bool {
        use AttrKind::{Defined, Dictionary, Integer, Opaque, String};
        matches!(
            attr.kind(self),
            Integer { .. } | String { .. } | Dictionary(_) | Opaque { .. } | Defined { .. }
        )
    }

    /// Reads from the keyword of a tensor or memref to its element type. `None` is unranked.
    fn shape(&mut self, place: &str) -> Parsed<Option<Box<[i64]>>> {
        let start = self.location();
        self.bump();
        self.expect_in("<", place)?;
        if self.eat("*") {
            return self.dimension_separator().map(|()| None);
        }
        let shape = self.dimensions(true)?;
        self.check_element_count(&shape, start)?;
        Ok(Some(shape.into()))
    }

    fn check_element_count(&self, shape: &[i64], location: Location) -> Parsed<()> {
        let count = shape.iter().try_fold(1i64, |count, &size| count.checked_mul(size));
        if count.is_none() && shape.iter().all(|&size| size > 0) {
            return Err(
                self.fail_at(location, "the number of elements of this shape overflows 64 bits")
            );
        }
        Ok(())
    }

    fn dimension(&mut self) -> Parsed<i64> {
        // `0xf32` is a zero, a separator and a type.
        if self.at(Kind::Integer) && self.spelling(self.token).starts_with("0x") {
            self.token.shorten(self.text.as_bytes());
        }
        let size = self.unsigned(self.token).filter(|_| self.at(Kind::Integer));
        let size = size.ok_or_else(|| self.fail("invalid dimension"))?;
        self.bump_before_separator();
        Ok(size)
    }

    /// Steps over a size without lexing all of `x8x8x8...` as one word, which would take quadratic
    /// time.
    fn bump_before_separator(&mut self) {
        if self.text.as_bytes().get(self.token.end as usize) != Some(&b'x') {
            self.bump();
            return;
        }
        self.previous = self.token;
        self.token.column = self.previous.end_column();
        (self.token.kind, self.token.start) = (Kind::Word, self.previous.end);
        self.token.shorten(self.text.as_bytes());
    }

    fn dimension_separator(&mut self) -> Parsed<()> {
        if !self.peek_keyword().is_some_and(|word| word.starts_with('x')) {
            return Err(self.missing("expected 'x' in dimension list"));
        }
        self.token.shorten(self.text.as_bytes());
        self.bump();
        Ok(())
    }
}

fn is_scalar(kind: &TypeKind) -> bool {
    matches!(kind, TypeKind::Integer { .. } | TypeKind::Index | TypeKind::Float(_))
}

fn is_element(kind: &TypeKind) -> bool {
    is_scalar(kind)
        || matches!(kind, TypeKind::Complex(_) | TypeKind::Vector { .. } | TypeKind::Opaque { .. })
}
