//! Reads and writes the value of one attribute, property or parameter.

use crate::ir::schema::{EnumDef, ValueSyntax};
use crate::ir::{Attr, AttrKind, DenseArray, FloatKind, Type, TypeKind};
use crate::text::lexer::is_word;
use crate::text::{Parsed, Parser, Printer};

impl Parser<'_> {
    /// Calls `read`, and gives `None` if it read nothing, whether or not it complained about that.
    pub(super) fn if_present<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<Option<T>> {
        let start = self.location();
        let parsed = read(self);
        if self.location() == start { Ok(None) } else { parsed.map(Some) }
    }
}

impl ValueSyntax {
    /// The syntax inside `qualified(..)`.
    pub(super) fn qualified(&self) -> &Self {
        match self {
            Self::StrippedAttr(_) | Self::DenseArray(_) => &Self::Attr,
            Self::StrippedType(_) => &Self::Type,
            _ => self,
        }
    }

    pub(super) fn parse_optional(&self, p: &mut Parser, name: &str) -> Parsed<Option<Attr>> {
        match self {
            Self::Attr | Self::AttrOfType(_) if !p.peek_attr() => Ok(None),
            Self::SymbolName => p.optional_symbol_name(),
            _ => p.if_present(|p| self.parse(p, name)),
        }
    }

    /// A value that does not start here is an error, and nothing is read.
    pub(super) fn parse(&self, p: &mut Parser, name: &str) -> Parsed<Attr> {
        match *self {
            Self::Attr => p.attr(),
            Self::AttrOfType(ty) => p.attr_of_type(ty(p)),
            Self::StrippedAttr(def) => match p.registry().attr_def(def) {
                Some(def) => p.stripped_attr(def),
                None => p.attr(),
            },
            Self::Type => p.ty().map(|ty| p.type_attr(ty)),
            Self::StrippedType(def) => parse_stripped_type(p, def).map(|ty| p.type_attr(ty)),
            Self::DenseArray(element) => match element(p).filter(|_| p.peek("[")) {
                Some(element) => parse_dense_array(p, element),
                None if p.peek_attr() && !p.peek("array") => p.attr(),
                None => Err(p.error("expected '['")),
            },
            Self::SymbolName => p.symbol_name(),
            Self::Enum(def) => parse_enum(p, def, name).map(|value| def.attr(p, value)),
            Self::EnumParameter(def) => parse_flags(p, def).map(|value| def.attr(p, value)),
            Self::Integer { width, .. } => {
                let (location, value) = (p.location(), p.integer::<i128>()?);
                if width < 127 && !(-(1 << width.saturating_sub(1))..1 << width).contains(&value) {
                    return Err(p.error_at(location, "integer value too large"));
                }
                Ok(p.int_attr(p.int_type(width), value))
            }
            Self::Bool => p.integer::<u8>().map(|value| p.bool_attr(value != 0)),
            Self::Float => p.float().map(|value| p.float_attr(p.float_type(FloatKind::F64), value)),
            Self::String => p.string().map(|text| p.string_attr(&text)),
            Self::List(element) => {
                let mut elements = Vec::from_iter(element.parse_optional(p, name)?);
                while !elements.is_empty() && p.eat(",") {
                    elements.push(element.parse(p, name)?);
                }
                Ok(p.array_attr(elements))
            }
            Self::BracketedList(element) => {
                p.list("[", "]", |p| element.parse(p, name)).map(|all| p.array_attr(all))
            }
            Self::Maybe(..) if p.eat("none") => Ok(p.array_attr([])),
            Self::Maybe(inner, true) => inner.parse(p, name).map(|value| p.array_attr([value])),
            Self::Maybe(inner, false) => {
                Self::Named("some", inner).parse(p, name).map(|value| p.array_attr([value]))
            }
            Self::Named(keyword, inner) => {
                p.expect(keyword)?;
                p.expect("<")?;
                let value = inner.parse(p, name)?;
                p.expect(">").map(|()| value)
            }
            Self::Unit if p.eat("unit_absent") => Ok(p.bool_attr(false)),
            Self::Unit => p.expect("unit").map(|()| p.unit_attr()),
            Self::Custom { parse, .. } => parse(p),
        }
    }

    pub(super) fn print(&self, p: &mut Printer, value: Attr) {
        let cx = p.context();
        let elements = || value.as_array(cx).unwrap_or_default().iter().copied();
        match (self, value.kind(cx)) {
            (Self::AttrOfType(_), _) => p.attr_without_type(value),
            (Self::StrippedAttr(_), _) => p.stripped_attr(value),
            (Self::StrippedType(_), AttrKind::Type(ty)) => p.stripped_type(*ty),
            (Self::DenseArray(_), AttrKind::DenseArray(array)) => {
                print_dense_array(p.text("["), array).text("]")
            }
            (Self::SymbolName, AttrKind::String { value, .. }) => p.symbol_name(value.as_str(cx)),
            (Self::Enum(def), AttrKind::Integer { .. }) => {
                p.keyword_or_string(&def.spell(value.as_u64(cx).unwrap_or(0)))
            }
            (Self::EnumParameter(def), AttrKind::Integer { .. }) => {
                match def.spell(value.as_u64(cx).unwrap_or(0)) {
                    flags if def.separator.is_some() => p.text(&flags),
                    case => p.keyword_or_string(&case),
                }
            }
            (Self::Integer { signed: false, .. }, AttrKind::Integer { .. }) => {
                p.integer(value.as_u64(cx).unwrap_or(0))
            }
            (Self::Integer { .. }, AttrKind::Integer { value, .. }) => p.integer(*value),
            (Self::Float, AttrKind::Float { .. }) => p.attr_without_type(value),
            (Self::List(element), AttrKind::Array(_)) => {
                p.separated(elements(), |p, value| element.print_to(p, value))
            }
            (Self::BracketedList(element), AttrKind::Array(_)) => {
                Self::List(element).print_to(p.text("["), value).text("]")
            }
            (Self::Maybe(inner, is_bare), AttrKind::Array(_)) => match elements().next() {
                None => p.text("none"),
                Some(value) if *is_bare => inner.print_to(p, value),
                Some(value) => Self::Named("some", inner).print_to(p, value),
            },
            (Self::Named(keyword, inner), _) => {
                inner.print_to(p.text(keyword).text("<"), value).text(">")
            }
            (Self::Unit, _) => p.text(if value.is_unit(cx) { "unit" } else { "unit_absent" }),
            (Self::EnumParameter(_), AttrKind::Defined { .. }) if value.unwrapped(cx) != value => {
                self.print_to(p, value.unwrapped(cx))
            }
            (Self::Custom { print, .. }, _) => {
                print(p, value);
                p
            }
            _ => p.attr(value),
        };
    }

    fn print_to<'p, 'a>(&self, p: &'p mut Printer<'a>, value: Attr) -> &'p mut Printer<'a> {
        self.print(p, value);
        p
    }
}

pub(super) fn parse_stripped_type(p: &mut Parser, name: &str) -> Parsed<Type> {
    match p.registry().type_def(name) {
        Some(def) => p.stripped_type(def),
        None => p.ty(),
    }
}

/// Reads a keyword or a string that spells a value, and nothing otherwise.
fn eat_case(p: &mut Parser, def: &EnumDef) -> Parsed<Option<u64>> {
    let start = p.checkpoint();
    let value = p.optional_keyword_or_string()?.and_then(|text| def.parse(&text));
    if value.is_none() {
        p.rewind(start);
    }
    Ok(value)
}

fn spellings(def: &EnumDef, keep: fn(&str) -> bool) -> String {
    def.cases.iter().map(|case| case.0).filter(|case| keep(case)).collect::<Vec<_>>().join(", ")
}

fn parse_enum(p: &mut Parser, def: &EnumDef, name: &str) -> Parsed<u64> {
    if let Some(value) = eat_case(p, def)? {
        return Ok(value);
    }
    let start = p.checkpoint();
    let text = p.optional_string()?;
    p.rewind(start);
    Err(match text {
        Some(text) => p.error(format_args!("invalid {name} attribute specification: \"{text}\"")),
        None => p.error(format_args!(
            "expected string or keyword containing one of the following enum values for \
             attribute '{name}' [{}]",
            spellings(def, is_word)
        )),
    })
}

fn parse_flags(p: &mut Parser, def: &EnumDef) -> Parsed<u64> {
    let mut value = 0;
    loop {
        let case = eat_case(p, def)?;
        value |= case.ok_or_else(|| {
            p.error(format_args!(
                "expected {} to be one of: {}",
                def.name,
                spellings(def, |_| true)
            ))
        })?;
        if !def.separator.is_some_and(|separator| p.eat(separator.trim())) {
            return Ok(value);
        }
    }
}

fn parse_dense_array(p: &mut Parser, element: Type) -> Parsed<Attr> {
    fn list<T>(p: &mut Parser, read: impl FnMut(&mut Parser) -> Parsed<T>) -> Parsed<Box<[T]>> {
        p.list("[", "]", read).map(Into::into)
    }
    let array = match (element.kind(p).clone(), element.bit_width(p)) {
        (TypeKind::Float(_), Some(32)) => {
            DenseArray::F32(list(p, |p| Ok((p.float()? as f32).to_bits()))?)
        }
        (TypeKind::Float(_), _) => DenseArray::F64(list(p, |p| Ok(p.float()?.to_bits()))?),
        (_, Some(1)) => DenseArray::Bool(list(p, |p| Ok(p.integer::<u8>()? != 0))?),
        (_, Some(8)) => DenseArray::I8(list(p, |p| p.integer())?),
        (_, Some(16)) => DenseArray::I16(list(p, |p| p.integer())?),
        (_, Some(32)) => DenseArray::I32(list(p, |p| p.integer())?),
        _ => DenseArray::I64(list(p, |p| p.integer())?),
    };
    Ok(p.context().attr(AttrKind::DenseArray(array)))
}

fn print_dense_array<'p, 'a>(p: &'p mut Printer<'a>, array: &DenseArray) -> &'p mut Printer<'a> {
    let cx = p.context();
    let float =
        |kind, bits: u64| cx.attr(AttrKind::Float { ty: cx.float_type(kind), bits: bits.into() });
    match array {
        DenseArray::Bool(all) => {
            p.separated(all, |p, &value| p.text(if value { "true" } else { "false" }))
        }
        DenseArray::I8(all) => p.separated(all, |p, &value| p.integer(value)),
        DenseArray::I16(all) => p.separated(all, |p, &value| p.integer(value)),
        DenseArray::I32(all) => p.separated(all, |p, &value| p.integer(value)),
        DenseArray::I64(all) => p.separated(all, |p, &value| p.integer(value)),
        DenseArray::F32(all) => {
            p.separated(all, |p, &bits| p.attr_without_type(float(FloatKind::F32, bits.into())))
        }
        DenseArray::F64(all) => {
            p.separated(all, |p, &bits| p.attr_without_type(float(FloatKind::F64, bits)))
        }
        DenseArray::Other { values, .. } => {
            p.separated(values, |p, &value| p.attr_without_type(value))
        }
    }
}
