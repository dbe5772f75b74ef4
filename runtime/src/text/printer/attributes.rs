//! Attributes and locations.

use super::{Entity, Printer};
use crate::ir::{Attr, AttrKind, Float, FloatKind, Location, LocationKind, Type};
use crate::text::with_stack;

/// When the ` : type` of an attribute is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TypeSuffix {
    Always,
    /// Unless the literal alone has that type, as `1` has `i64`.
    IfNeeded,
    Never,
}

impl Printer<'_> {
    /// Writes an attribute.
    #[inline]
    pub fn attr(&mut self, attr: Attr) -> &mut Self {
        self.entity(Entity::Attr(attr))
    }

    /// Writes an attribute without its ` : type`.
    pub fn attr_without_type(&mut self, attr: Attr) -> &mut Self {
        if !self.alias(Entity::Attr(attr)) {
            with_stack(|| _ = self.attr_body(attr, TypeSuffix::Never));
        }
        self
    }

    /// Writes a dialect's attribute without its prefix and mnemonic, unless it has an alias or
    /// nothing would be left.
    pub fn stripped_attr(&mut self, attr: Attr) -> &mut Self {
        let cx = self.cx;
        self.stripped(Entity::Attr(attr), attr, attr.def(cx), attr.parameters(cx))
    }

    /// Writes `loc(...)`.
    pub fn location(&mut self, location: Location) -> &mut Self {
        self.text("loc(").location_body(location).text(")")
    }

    /// Writes an attribute as an array does.
    pub(super) fn element_attr(&mut self, attr: Attr) -> &mut Self {
        match attr.kind(self) {
            AttrKind::Integer { .. } | AttrKind::Float { .. } => {
                self.attr_body(attr, TypeSuffix::IfNeeded)
            }
            _ => self.attr(attr),
        }
    }

    pub(super) fn attr_body(&mut self, attr: Attr, suffix: TypeSuffix) -> &mut Self {
        let cx = self.cx;
        let is_implied = |ty: Type, implied: Type| suffix == TypeSuffix::IfNeeded && ty == implied;
        match attr.kind(cx) {
            AttrKind::Unit => self.text("unit"),
            AttrKind::Integer { ty, value } if ty.is_bool(cx) => {
                return self.text(if *value == 0 { "false" } else { "true" });
            }
            AttrKind::Integer { ty, value } if is_implied(*ty, cx.int_type(64)) => {
                return self.integer(*value);
            }
            AttrKind::Integer { value, .. } => self.integer(*value),
            AttrKind::WideInteger { value, .. } => write!(self, "{value}"),
            AttrKind::Float { ty, bits } => {
                let kind = ty.float_kind(cx).unwrap_or(FloatKind::F64);
                let text = Float::from_bits(kind, *bits).to_string();
                if is_implied(*ty, cx.float_type(FloatKind::F64)) && !text.starts_with("0x") {
                    return self.text(&text);
                }
                self.text(&text)
            }
            AttrKind::String { value, .. } => self.string(value.as_str(cx)),
            AttrKind::Bytes { value, .. } => self.string(value),
            AttrKind::Type(ty) => self.ty(*ty),
            AttrKind::Array(items) => {
                self.text("[").separated(items, |to, &item| to.element_attr(item)).text("]")
            }
            AttrKind::Dictionary(entries) if entries.is_empty() => self.text("{}"),
            AttrKind::Dictionary(entries) => self.optional_entries("{", entries, &[]),
            AttrKind::SymbolRef { root, nested } => {
                let first = self.symbol_name(root.as_str(cx));
                nested
                    .iter()
                    .fold(first, |printer, name| printer.text("::").symbol_name(name.as_str(cx)))
            }
            AttrKind::AffineMap(map) => write!(self, "affine_map<{map}>"),
            AttrKind::IntegerSet(set) => write!(self, "affine_set<{set}>"),
            AttrKind::DenseArray(array) => self.dense_array(array),
            AttrKind::DenseElements { .. } | AttrKind::DenseStrings { .. } => self.dense(attr),
            AttrKind::DenseResource { key, .. } => {
                self.resources.push(*key);
                self.text("dense_resource<").keyword_or_string(key.as_str(cx)).text(">")
            }
            AttrKind::SparseElements { indices, values, .. } => self.sparse(*indices, *values),
            AttrKind::Strided { strides, offset } => {
                self.text("strided<[")
                    .separated(strides, |printer, &stride| printer.size(stride))
                    .text("]");
                if *offset == 0 {
                    self.text(">")
                } else {
                    self.text(", offset: ").size(*offset).text(">")
                }
            }
            AttrKind::Distinct { referenced, .. } => {
                // They are numbered in the order of the text.
                self.cx.require_owner();
                let next = self.distinct.len();
                let id = *self.distinct.entry(attr).or_insert(next);
                write!(self, "distinct[{id}]<");
                if referenced.is_unit(cx) {
                    self.text(">")
                } else {
                    self.attr(*referenced).text(">")
                }
            }
            AttrKind::Location(location) => self.location(*location),
            AttrKind::Opaque { dialect, text, .. } => {
                self.text("#").opaque(dialect.as_str(cx), text)
            }
            AttrKind::Defined { def, parameters } => self.text("#").defined(attr, def, parameters),
        };
        match attr.ty(cx).filter(|&ty| suffix != TypeSuffix::Never && ty != cx.none_type()) {
            Some(ty) => self.text(" : ").ty(ty),
            None => self,
        }
    }

    pub(super) fn location_or_alias(&mut self, location: Location) -> &mut Self {
        if self.aliases.is_in_use()
            && self.alias(Entity::Attr(self.cx.attr(AttrKind::Location(location))))
        {
            return self;
        }
        with_stack(|| _ = self.location_body(location));
        self
    }

    fn location_body(&mut self, location: Location) -> &mut Self {
        let cx = self.cx;
        match location.kind(cx) {
            LocationKind::Unknown => self.text("unknown"),
            LocationKind::Point { file, line, column } => {
                write!(self.string(file.as_str(cx)), ":{line}:{column}")
            }
            LocationKind::Range { file, line, column, end_line, end_column } => {
                write!(self.string(file.as_str(cx)), ":{line}:{column} to ");
                if end_line == line {
                    write!(self, ":{end_column}")
                } else {
                    write!(self, "{end_line}:{end_column}")
                }
            }
            LocationKind::Name { name, child: Location::UNKNOWN } => self.string(name.as_str(cx)),
            LocationKind::Name { name, child } => {
                self.string(name.as_str(cx)).text("(").location_or_alias(child).text(")")
            }
            LocationKind::CallSite { callee, caller } => self
                .text("callsite(")
                .location_or_alias(callee)
                .text(" at ")
                .location_or_alias(caller)
                .text(")"),
            LocationKind::Fused { locations, metadata } => {
                match metadata {
                    Some(metadata) => self.text("fused<").attr(metadata).text(">["),
                    None => self.text("fused["),
                };
                self.separated(locations, Self::location_or_alias).text("]")
            }
            LocationKind::Dialect(attr) => self.attr(attr),
        }
    }
}
