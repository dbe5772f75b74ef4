//! The builtin attributes, and dictionaries of attributes.

use std::borrow::Cow;

use num_bigint::{BigInt, Sign};
use rustc_hash::FxHashSet;

use super::Parser;
use super::literals::Number;
use crate::ir::{
    Attr, AttrKind, DYNAMIC, FloatKind, Ident, NamedAttr, OpState, Signedness, Type, TypeKind,
};
use crate::text::Parsed;
use crate::text::lexer::Kind;

type Reader = fn(&mut Parser, Option<Type>) -> Parsed<Attr>;

impl Parser<'_> {
    /// Whether an attribute is next. A type counts as one.
    pub fn peek_attr(&self) -> bool {
        self.attr_reader().is_some()
    }

    /// Reads an attribute.
    pub fn attr(&mut self) -> Parsed<Attr> {
        self.attr_of_type(None)
    }

    /// Reads an attribute. If its type is given here, it is not written: `4`, and not `4 : i32`.
    pub fn attr_of_type(&mut self, ty: impl Into<Option<Type>>) -> Parsed<Attr> {
        let read = self.attr_reader().ok_or_else(|| self.missing("expected attribute value"))?;
        read(self, ty.into())
    }

    /// Reads an [attribute](Self::attr_of_type), if one is next.
    pub fn optional_attr(&mut self, ty: Option<Type>) -> Parsed<Option<Attr>> {
        self.attr_reader().map(|read| read(self, ty)).transpose()
    }

    /// Reads `{name = value, flag}` if `{` is next, and else gives no entries. They are in the
    /// written order.
    #[inline]
    pub fn attr_dict(&mut self) -> Parsed<Vec<NamedAttr>> {
        if self.peek("{") { self.dictionary() } else { Ok(Vec::new()) }
    }

    /// Reads `attributes {...}` if that keyword is next, and else gives no entries.
    pub fn attr_dict_with_keyword(&mut self) -> Parsed<Vec<NamedAttr>> {
        if self.eat("attributes") { self.dictionary() } else { Ok(Vec::new()) }
    }

    /// Reads an [`attr_dict`](Self::attr_dict), and sets its entries on an op.
    #[inline]
    pub fn attr_dict_into(&mut self, state: &mut OpState) -> Parsed<()> {
        self.attr_dict().map(|entries| _ = state.attrs(self, &entries))
    }

    /// Reads an [`attr_dict_with_keyword`](Self::attr_dict_with_keyword), and sets its entries on
    /// an op.
    pub fn attr_dict_with_keyword_into(&mut self, state: &mut OpState) -> Parsed<()> {
        self.attr_dict_with_keyword().map(|entries| _ = state.attrs(self, &entries))
    }

    fn attr_reader(&self) -> Option<Reader> {
        Some(match (self.token.kind, self.spelling(self.token)) {
            (Kind::Integer | Kind::Float, _) | (_, "-") => |parser, ty| parser.number_attr(ty),
            (Kind::String, _) => |parser, ty| parser.string_body(ty),
            (Kind::Symbol, _) => |parser, _| parser.symbol_reference(),
            (Kind::Hash, _) => |parser, ty| parser.nested(|parser| parser.dialect_attr(ty)),
            (_, "[") => |parser, _| parser.nested(Parser::array_body),
            (_, "{") => |parser, _| {
                parser.nested(Parser::dictionary).map(|entries| parser.dictionary_attr(entries))
            },
            (_, "true" | "false") => {
                |parser, _| parser.keyword().map(|word| parser.bool_attr(word == "true"))
            }
            (_, "unit") => |parser, _| parser.keyword().map(|_| parser.unit_attr()),
            (_, "affine_map") => |parser, _| parser.affine_map_body(),
            (_, "affine_set") => |parser, _| parser.affine_set_body(),
            (_, "array") => |parser, _| parser.nested(Parser::dense_array_body),
            (_, "dense") => |parser, ty| parser.nested(|parser| parser.dense_body(ty)),
            (_, "dense_resource") => {
                |parser, ty| parser.nested(|parser| parser.dense_resource_body(ty))
            }
            (_, "sparse") => |parser, ty| parser.nested(|parser| parser.sparse_body(ty)),
            (_, "strided") => |parser, _| parser.strided_body(),
            (_, "distinct") => |parser, ty| parser.nested(|parser| parser.distinct_body(ty)),
            (_, "loc") => |parser, _| parser.location_body(),
            _ if self.peek_type() => |parser, _| parser.ty().map(|ty| parser.type_attr(ty)),
            _ => return None,
        })
    }

    fn dictionary(&mut self) -> Parsed<Vec<NamedAttr>> {
        // Short dictionaries are searched, and need no set.
        const SHORT: usize = 16;
        let (mut entries, mut later_names) = (Vec::<NamedAttr>::new(), FxHashSet::default());
        self.list_in("{", "}", " in attribute dictionary", |parser| {
            let text = match parser.token.kind {
                Kind::Word => Cow::Borrowed(parser.spelling(parser.token)),
                Kind::String => parser.text_of(parser.token)?,
                _ => return Err(parser.missing("expected attribute name")),
            };
            if text.is_empty() {
                return Err(parser.fail("expected valid attribute name"));
            }
            let name = parser.ident(&text);
            if entries.iter().take(SHORT).any(|entry| entry.name == name)
                || (entries.len() >= SHORT && !later_names.insert(name))
            {
                return Err(
                    parser.fail(format_args!("duplicate key '{text}' in dictionary attribute"))
                );
            }
            parser.bump();
            let value = if parser.eat("=") { parser.attr()? } else { parser.unit_attr() };
            entries.push(NamedAttr { name, value });
            Ok(())
        })?;
        Ok(entries)
    }

    fn array_body(&mut self) -> Parsed<Attr> {
        self.bump();
        self.list_until("]", Self::attr).map(|elements| self.array_attr(elements))
    }

    /// The type that is known, or else the one after a colon.
    pub(super) fn trailing_type(&mut self, known: Option<Type>) -> Parsed<Option<Type>> {
        if known.is_none() && self.eat(":") { self.ty().map(Some) } else { Ok(known) }
    }

    fn string_body(&mut self, ty: Option<Type>) -> Parsed<Attr> {
        let token = self.bump();
        let (bytes, ty) =
            (self.bytes_of(token), self.trailing_type(ty)?.filter(|&ty| ty != self.none_type()));
        Ok(self.bytes_attr(&bytes, ty))
    }

    fn symbol_reference(&mut self) -> Parsed<Attr> {
        let (root, mut nested) = (self.symbol()?, Vec::new());
        while self.peek(":") && self.token.next(self.text.as_bytes()).kind == Kind::Punctuation {
            let before = self.checkpoint();
            if !(self.eat(":") && self.eat(":")) {
                self.rewind(before);
                break;
            }
            if !self.at(Kind::Symbol) {
                return Err(self.fail("expected nested symbol reference identifier"));
            }
            nested.push(self.symbol()?);
        }
        Ok(self.cx.attr(AttrKind::SymbolRef { root, nested: nested.into() }))
    }

    fn number_attr(&mut self, ty: Option<Type>) -> Parsed<Attr> {
        let negative = self.eat("-");
        if !self.at(Kind::Integer) && !self.at(Kind::Float) {
            return Err(self.missing("expected constant integer or floating point value"));
        }
        let number = Number { negative, token: self.bump() };
        let is_float = number.token.kind == Kind::Float;
        let written = self.trailing_type(ty)?;
        let ty = written.unwrap_or_else(|| {
            if is_float { self.float_type(FloatKind::F64) } else { self.int_type(64) }
        });
        let fail = |message| Err(self.fail_at(self.location_of(number.token), message));
        match *ty.kind(self) {
            TypeKind::Float(kind) => Ok(self.exact_float_attr(self.float_of(number, kind)?)),
            _ if is_float => Err(self.fail("floating point value not valid for specified type")),
            TypeKind::Integer { signedness: Signedness::Unsigned, .. } if negative => {
                fail("negative integer literal not valid for unsigned integer type")
            }
            TypeKind::Integer { .. } | TypeKind::Index => match self.integer_of(number, ty)? {
                Some(Integer::Small(value)) => Ok(self.int_attr(ty, value)),
                Some(Integer::Wide(value)) => Ok(self.wide_int_attr(ty, &value)),
                None => fail("integer constant out of range for attribute"),
            },
            _ => fail("integer literal not valid for specified type"),
        }
    }

    /// The value of a literal, if it is in the range of `ty`. A signless type takes both readings
    /// of its bits.
    pub(super) fn integer_of(&self, number: Number, ty: Type) -> Parsed<Option<Integer>> {
        let (width, is_signed) = match *ty.kind(self) {
            TypeKind::Integer { width, signedness } => {
                (u64::from(width), signedness == Signedness::Signed)
            }
            _ => (64, true),
        };
        // Ranges are compared by the bits of `value`, or of `-value - 1` for a negative one.
        let (value, bits, is_zero) = match self.small_integer(number) {
            Some(value) => (
                Integer::Small(value),
                (128 - value.max(!value).leading_zeros()).into(),
                value == 0,
            ),
            None => {
                let value = self.wide_integer(number)?;
                let bits =
                    if value.sign() == Sign::Minus { (!&value).bits() } else { value.bits() };
                (Integer::Wide(value), bits, false)
            }
        };
        let fits = if is_zero {
            !number.negative
        } else {
            bits + u64::from(is_signed || number.negative) <= width
        };
        Ok(fits.then_some(value))
    }

    fn strided_body(&mut self) -> Parsed<Attr> {
        self.bump();
        self.expect_in("<", " after 'strided'")?;
        let strides = self.list("[", "]", Self::stride)?.into();
        let mut offset = 0;
        if !self.eat(">") {
            self.expect(",")?;
            if !self.eat("offset") {
                return Err(self.missing("expected 'offset' after comma"));
            }
            self.expect_in(":", " after 'offset'")?;
            offset = self.stride()?;
            self.expect(">")?;
        }
        Ok(self.cx.attr(AttrKind::Strided { strides, offset }))
    }

    fn stride(&mut self) -> Parsed<i64> {
        if self.eat("?") {
            return Ok(DYNAMIC);
        }
        let (location, negative) = (self.location(), self.eat("-"));
        let value = self.unsigned::<i64>(self.token).filter(|_| self.at(Kind::Integer));
        let value = value
            .ok_or_else(|| self.fail_at(location, "expected a 64-bit signed integer or '?'"))?;
        self.bump();
        Ok(if negative { -value } else { value })
    }

    fn distinct_body(&mut self, ty: Option<Type>) -> Parsed<Attr> {
        let start = self.location();
        self.bump();
        self.expect_in("[", " after 'distinct'")?;
        if !self.at(Kind::Integer) {
            return Err(self.missing("expected distinct ID"));
        }
        let token = self.bump();
        let id =
            self.unsigned(token).ok_or_else(|| self.fail("expected an unsigned 64-bit integer"))?;
        self.expect_in("]", " to close distinct ID")?;
        self.expect_in("<", " after distinct ID")?;
        let referenced = if self.peek(">") { self.unit_attr() } else { self.attr_of_type(ty)? };
        self.expect_in(">", " to close distinct attribute")?;
        let attr = *self.distinct.entry(id).or_insert_with(|| self.cx.distinct_attr(referenced));
        match *attr.kind(self) {
            AttrKind::Distinct { referenced: earlier, .. } if earlier != referenced => {
                let earlier = earlier.display(self);
                Err(self.fail_at(
                    start,
                    format!("referenced attribute does not match previous definition: {earlier}"),
                ))
            }
            _ => Ok(attr),
        }
    }
}

pub(super) enum Integer {
    Small(i128),
    Wide(BigInt),
}

#[inline]
pub(super) fn repeated_name(entries: &[NamedAttr]) -> Option<Ident> {
    if entries.len() < 2 {
        return None;
    }
    let mut seen = FxHashSet::default();
    entries.iter().map(|entry| entry.name).find(|&name| !seen.insert(name))
}
