//! Keywords, strings, numbers and symbol names.

use std::borrow::Cow;

use num_bigint::BigInt;

use super::Parser;
use crate::ir::{Attr, AttrKind, Float, FloatKind, Ident};
use crate::text::Parsed;
use crate::text::lexer::{Kind, Token};

/// Reading and printing decimal digits takes quadratic time.
const MAX_DIGITS: usize = 100_000;

/// An integer or float token, and whether a minus sign came before it.
#[derive(Clone, Copy)]
pub(super) struct Number {
    pub negative: bool,
    pub token: Token,
}

impl<'a> Parser<'a> {
    /// The next token, if it is a keyword.
    #[inline]
    pub fn peek_keyword(&self) -> Option<&'a str> {
        self.at(Kind::Word).then(|| self.spelling(self.token))
    }

    /// Reads any keyword, if one is next.
    pub fn optional_keyword(&mut self) -> Option<&'a str> {
        self.peek_keyword().inspect(|_| _ = self.bump())
    }

    /// Reads one of these keywords, if one is next.
    pub fn optional_keyword_of(&mut self, allowed: &[&str]) -> Option<&'a str> {
        self.peek_keyword().filter(|word| allowed.contains(word)).inspect(|_| _ = self.bump())
    }

    /// Reads any keyword.
    pub fn keyword(&mut self) -> Parsed<&'a str> {
        self.optional_keyword().ok_or_else(|| self.error("expected valid keyword"))
    }

    /// Reads a quoted string, if one is next.
    pub fn optional_string(&mut self) -> Parsed<Option<Cow<'a, str>>> {
        if !self.at(Kind::String) {
            return Ok(None);
        }
        let token = self.bump();
        self.text_of(token).map(Some)
    }

    /// Reads a quoted string.
    pub fn string(&mut self) -> Parsed<Cow<'a, str>> {
        self.optional_string()?.ok_or_else(|| self.error("expected string"))
    }

    /// Reads a keyword or a quoted string, if one is next.
    pub fn optional_keyword_or_string(&mut self) -> Parsed<Option<Cow<'a, str>>> {
        self.optional_keyword().map_or_else(|| self.optional_string(), |word| Ok(Some(word.into())))
    }

    /// Reads a keyword or a quoted string.
    pub fn keyword_or_string(&mut self) -> Parsed<Cow<'a, str>> {
        self.optional_keyword_or_string()?
            .ok_or_else(|| self.error("expected valid keyword or string"))
    }

    /// Reads `@name` as a string attribute, if it is next.
    pub fn optional_symbol_name(&mut self) -> Parsed<Option<Attr>> {
        if !self.at(Kind::Symbol) {
            return Ok(None);
        }
        let value = self.symbol()?;
        Ok(Some(self.cx.attr(AttrKind::String { value, ty: None })))
    }

    /// Reads `@name` as a string attribute.
    pub fn symbol_name(&mut self) -> Parsed<Attr> {
        self.optional_symbol_name()?
            .ok_or_else(|| self.error("expected valid '@'-identifier for symbol name"))
    }

    /// Reads an integer that fits `T`, if one is next. `true` and `false` count as 1 and 0.
    pub fn optional_integer<T: TryFrom<i128>>(&mut self) -> Parsed<Option<T>> {
        let location = self.location();
        let value = if self.peek("true") || self.peek("false") {
            Some(i128::from(self.keyword()? == "true"))
        } else if self.at(Kind::Integer) || self.peek("-") {
            let negative = self.eat("-");
            if !self.at(Kind::Integer) {
                return Err(self.missing("expected integer value"));
            }
            let token = self.bump();
            self.small_integer(Number { negative, token })
        } else {
            return Ok(None);
        };
        let value = value.and_then(|value| T::try_from(value).ok());
        value.map(Some).ok_or_else(|| self.error_at(location, "integer value too large"))
    }

    /// Reads an integer that fits `T`.
    pub fn integer<T: TryFrom<i128>>(&mut self) -> Parsed<T> {
        self.optional_integer()?.ok_or_else(|| self.error("expected integer value"))
    }

    /// Reads a float, in decimal or as its bits in hexadecimal.
    pub fn float(&mut self) -> Parsed<f64> {
        let number = Number { negative: self.eat("-"), token: self.token };
        let value = self.float_of(number, FloatKind::F64)?;
        self.bump();
        Ok(value.to_f64())
    }

    /// Reads the symbol token that is next.
    pub(super) fn symbol(&mut self) -> Parsed<Ident> {
        let token = self.bump();
        Ok(self.ident(&self.text_of(token)?))
    }

    /// The content of a string or symbol token.
    pub(super) fn bytes_of(&self, token: Token) -> Cow<'a, [u8]> {
        let content = self.content_of(token).as_bytes();
        if !content.contains(&b'\\') {
            return content.into();
        }
        let (mut bytes, mut rest) = (Vec::with_capacity(content.len()), content);
        loop {
            let (byte, tail) = match rest {
                [] => return bytes.into(),
                [b'\\', b'n', tail @ ..] => (b'\n', tail),
                [b'\\', b't', tail @ ..] => (b'\t', tail),
                [b'\\', byte @ (b'"' | b'\\'), tail @ ..] => (*byte, tail),
                [b'\\', high, low, tail @ ..] => (hex_byte(*high, *low).unwrap_or_default(), tail),
                [byte, tail @ ..] => (*byte, tail),
            };
            bytes.push(byte);
            rest = tail;
        }
    }

    /// A string or symbol token without its `@` and quotes.
    fn content_of(&self, token: Token) -> &'a str {
        let spelling = &self.spelling(token)[usize::from(token.kind == Kind::Symbol)..];
        spelling.strip_prefix('"').map_or(spelling, |rest| &rest[..rest.len() - 1])
    }

    pub(super) fn text_of(&self, token: Token) -> Parsed<Cow<'a, str>> {
        match self.bytes_of(token) {
            Cow::Borrowed(_) => Ok(self.content_of(token).into()),
            Cow::Owned(bytes) => String::from_utf8(bytes).map(Cow::Owned).map_err(|_| {
                self.fail_at(self.location_of(token), "this name must be valid UTF-8")
            }),
        }
    }

    /// The bytes of a string token such as `"0x0A1B"`.
    pub(super) fn hex_bytes_of(&self, token: Token) -> Option<Vec<u8>> {
        let digits =
            self.content_of(token).strip_prefix("0x").filter(|digits| digits.len() % 2 == 0)?;
        digits.as_bytes().chunks_exact(2).map(|pair| hex_byte(pair[0], pair[1])).collect()
    }

    fn digits_of(&self, token: Token) -> (&'a str, u32) {
        let spelling = self.spelling(token);
        spelling.strip_prefix("0x").map_or((spelling, 10), |digits| (digits, 16))
    }

    pub(super) fn unsigned<T: TryFrom<u128>>(&self, token: Token) -> Option<T> {
        let (digits, radix) = self.digits_of(token);
        u128::from_str_radix(digits, radix).ok()?.try_into().ok()
    }

    pub(super) fn small_integer(&self, number: Number) -> Option<i128> {
        self.unsigned::<i128>(number.token)
            .map(|value| if number.negative { -value } else { value })
    }

    pub(super) fn wide_integer(&self, number: Number) -> Parsed<BigInt> {
        let (digits, radix) = self.digits_of(number.token);
        let value = (digits.len() <= MAX_DIGITS)
            .then(|| BigInt::parse_bytes(digits.as_bytes(), radix))
            .flatten();
        value.map(|value| if number.negative { -value } else { value }).ok_or_else(|| {
            let message =
                format_args!("integer constant has more than the limit of {MAX_DIGITS} digits");
            self.fail_at(self.location_of(number.token), message)
        })
    }

    /// A decimal literal is rounded to `f64` first, as in MLIR.
    pub(super) fn float_of(
        &self,
        Number { negative, token }: Number,
        kind: FloatKind,
    ) -> Parsed<Float> {
        let fail = |message| self.fail_at(self.location_of(token), message);
        match (token.kind, self.digits_of(token)) {
            (Kind::Float, (digits, _)) => {
                let value: f64 =
                    digits.parse().map_err(|_| fail("expected floating point literal"))?;
                Ok(Float::from_f64(kind, if negative { -value } else { value }))
            }
            (Kind::Integer, (_, 10)) => {
                Err(fail("unexpected decimal integer literal for a floating point value")
                    .note_here("add a trailing dot to make the literal a float"))
            }
            (Kind::Integer, _) if negative => {
                Err(fail("hexadecimal float literal should not have a leading minus"))
            }
            (Kind::Integer, _) => match self.unsigned::<u128>(token) {
                Some(bits) if 128 - bits.leading_zeros() <= kind.width() => {
                    Ok(Float::from_bits(kind, bits))
                }
                _ => Err(fail("hexadecimal float constant out of range for type")),
            },
            _ => Err(fail("expected floating point literal")),
        }
    }
}

fn hex_byte(high: u8, low: u8) -> Option<u8> {
    Some((char::from(high).to_digit(16)? << 4 | char::from(low).to_digit(16)?) as u8)
}
