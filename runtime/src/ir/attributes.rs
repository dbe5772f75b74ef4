//! Attributes.

use num_bigint::{BigInt, Sign};

use super::intern::Id;
use super::{
    AffineMap, Context, Float, FloatKind, Ident, IntegerSet, Location, Signedness, Type, TypeKind,
};
use crate::ir::schema::ParametricDef;

/// An interned attribute. Equal attributes have equal ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Attr(Id);

/// An entry of a dictionary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NamedAttr {
    /// The key.
    pub name: Ident,
    /// The value.
    pub value: Attr,
}

/// What an [`Attr`] is made of.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are named after MLIR's")]
pub enum AttrKind {
    /// `unit`
    Unit,
    /// `42 : i32`, and `true`. Zero-extended if the type is unsigned, else sign-extended.
    Integer { ty: Type, value: i128 },
    /// An integer that does not fit `i128`.
    WideInteger { ty: Type, value: BigInt },
    /// `1.5 : f32`, as its bits in the format of `ty`.
    Float { ty: Type, bits: u128 },
    /// `"text"`
    String { value: Ident, ty: Option<Type> },
    /// A string that is not UTF-8.
    Bytes { value: Box<[u8]>, ty: Option<Type> },
    /// A type.
    Type(Type),
    /// `[a, b]`
    Array(Box<[Attr]>),
    /// `{a = b}`, sorted by name.
    Dictionary(Box<[NamedAttr]>),
    /// `@root::@nested`
    SymbolRef { root: Ident, nested: Box<[Ident]> },
    /// `affine_map<...>`
    AffineMap(AffineMap),
    /// `affine_set<...>`
    IntegerSet(IntegerSet),
    /// `array<i64: 1, 2>`
    DenseArray(DenseArray),
    /// `dense<[1, 2]> : tensor<2xi32>`: little-endian elements in whole bytes, and only one for a
    /// splat.
    DenseElements { ty: Type, data: Box<[u8]>, splat: bool },
    /// `dense<["a", "b"]> : tensor<2x!string>`, with only one for a splat.
    DenseStrings { ty: Type, values: Box<[Box<[u8]>]> },
    /// `dense_resource<key> : tensor<2xi32>`
    DenseResource { ty: Type, key: Ident },
    /// `sparse<indices, values> : tensor<2xi32>`
    SparseElements { ty: Type, indices: Attr, values: Attr },
    /// `strided<[4, 1], offset: ?>`
    Strided { strides: Box<[i64]>, offset: i64 },
    /// `distinct[0]<referenced>`
    Distinct { id: u32, referenced: Attr },
    /// `loc(...)`
    Location(Location),
    /// An attribute of an unknown dialect, kept as its text.
    Opaque { dialect: Ident, text: Box<str>, ty: Option<Type> },
    /// An attribute that an `AttrDef` defines.
    Defined { def: &'static ParametricDef, parameters: Box<[Option<Attr>]> },
}

/// The elements of an [`AttrKind::DenseArray`]. Floats are kept as their bits.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the variants are the element types")]
pub enum DenseArray {
    Bool(Box<[bool]>),
    I8(Box<[i8]>),
    I16(Box<[i16]>),
    I32(Box<[i32]>),
    I64(Box<[i64]>),
    F32(Box<[u32]>),
    F64(Box<[u64]>),
    /// Any other element type, with each element as an attribute.
    Other {
        element: Type,
        values: Box<[Attr]>,
    },
}

impl DenseArray {
    /// The type of its elements.
    pub fn element_type(&self, cx: &Context) -> Type {
        match self {
            Self::Bool(_) => cx.int_type(1),
            Self::I8(_) => cx.int_type(8),
            Self::I16(_) => cx.int_type(16),
            Self::I32(_) => cx.int_type(32),
            Self::I64(_) => cx.int_type(64),
            Self::F32(_) => cx.float_type(FloatKind::F32),
            Self::F64(_) => cx.float_type(FloatKind::F64),
            Self::Other { element, .. } => *element,
        }
    }

    /// The number of elements.
    pub fn len(&self) -> usize {
        match self {
            Self::Bool(values) => values.len(),
            Self::I8(values) => values.len(),
            Self::I16(values) => values.len(),
            Self::I32(values) => values.len(),
            Self::I64(values) => values.len(),
            Self::F32(values) => values.len(),
            Self::F64(values) => values.len(),
            Self::Other { values, .. } => values.len(),
        }
    }

    /// Whether it has no element.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

/// Defines accessors that give the content of one kind of attribute.
macro_rules! views {
    ($($(#[$doc:meta])* $name:ident -> $out:ty { $pattern:pat => $value:expr })*) => {$(
        $(#[$doc])*
        pub fn $name(self, cx: &Context) -> Option<$out> {
            match self.kind(cx) {
                $pattern => Some($value),
                _ => None,
            }
        }
    )*};
}

impl Attr {
    /// What it is made of.
    #[inline]
    pub fn kind(self, cx: &Context) -> &AttrKind {
        cx.attrs.get(self.0)
    }

    views! {
        /// The value of an integer of up to 128 bits.
        as_i128 -> i128 { AttrKind::Integer { value, .. } => *value }
        /// The text of a string, interned.
        as_ident -> Ident { AttrKind::String { value, .. } => *value }
        /// The type that a type attribute holds.
        as_type -> Type { AttrKind::Type(ty) => *ty }
        /// The elements of an array.
        as_array -> &[Attr] { AttrKind::Array(elements) => elements }
        /// The entries of a dictionary, sorted by name.
        as_dictionary -> &[NamedAttr] { AttrKind::Dictionary(entries) => entries }
        /// The map of an `affine_map`.
        as_affine_map -> &AffineMap { AttrKind::AffineMap(map) => map }
        /// The set of an `affine_set`.
        as_integer_set -> &IntegerSet { AttrKind::IntegerSet(set) => set }
        /// The elements of an `array<...>` of any type.
        as_dense_array -> &DenseArray { AttrKind::DenseArray(array) => array }
        /// The elements of an `array<i1>`.
        as_bool_array -> &[bool] { AttrKind::DenseArray(DenseArray::Bool(values)) => values }
        /// The elements of an `array<i8>`.
        as_i8_array -> &[i8] { AttrKind::DenseArray(DenseArray::I8(values)) => values }
        /// The elements of an `array<i16>`.
        as_i16_array -> &[i16] { AttrKind::DenseArray(DenseArray::I16(values)) => values }
        /// The elements of an `array<i32>`.
        as_i32_array -> &[i32] { AttrKind::DenseArray(DenseArray::I32(values)) => values }
        /// The elements of an `array<i64>`.
        as_i64_array -> &[i64] { AttrKind::DenseArray(DenseArray::I64(values)) => values }
        /// The location that a `loc(...)` holds.
        as_location -> Location { AttrKind::Location(location) => *location }
        /// The definition of a dialect's attribute.
        def -> &'static ParametricDef { AttrKind::Defined { def, .. } => def }
    }

    /// The parameters of a dialect's attribute, in the order of its definition.
    pub fn parameters(self, cx: &Context) -> &[Option<Attr>] {
        match self.kind(cx) {
            AttrKind::Defined { parameters, .. } => parameters,
            _ => &[],
        }
    }

    /// The value of an integer, if it fits.
    pub fn as_i64(self, cx: &Context) -> Option<i64> {
        self.as_i128(cx)?.try_into().ok()
    }

    /// The bits of an integer read as unsigned, if they fit.
    pub fn as_u64(self, cx: &Context) -> Option<u64> {
        let AttrKind::Integer { ty, value } = *self.kind(cx) else { return None };
        wrap(value, ty.bit_width(cx).unwrap_or(64), false).try_into().ok()
    }

    /// The value of `true` or `false`.
    pub fn as_bool(self, cx: &Context) -> Option<bool> {
        match self.kind(cx) {
            AttrKind::Integer { ty, value } if ty.is_bool(cx) => Some(*value != 0),
            _ => None,
        }
    }

    /// The value of an integer of any width.
    pub fn as_big_int(self, cx: &Context) -> Option<BigInt> {
        match self.kind(cx) {
            AttrKind::WideInteger { value, .. } => Some(value.clone()),
            _ => self.as_i128(cx).map(BigInt::from),
        }
    }

    /// The exact value of a float.
    pub fn as_float(self, cx: &Context) -> Option<Float> {
        let AttrKind::Float { ty, bits } = *self.kind(cx) else { return None };
        Some(Float::from_bits(ty.float_kind(cx)?, bits))
    }

    /// The value of a float, rounded to the nearest `f64`.
    pub fn as_f64(self, cx: &Context) -> Option<f64> {
        self.as_float(cx).map(Float::to_f64)
    }

    /// The bytes of a string, whether or not they are UTF-8.
    pub fn as_bytes(self, cx: &Context) -> Option<&[u8]> {
        match self.kind(cx) {
            AttrKind::Bytes { value, .. } => Some(value),
            _ => self.as_str(cx).map(str::as_bytes),
        }
    }

    /// The text of a string.
    pub fn as_str(self, cx: &Context) -> Option<&str> {
        Some(self.as_ident(cx)?.as_str(cx))
    }

    /// The name in a symbol reference with no nested part.
    pub fn as_symbol(self, cx: &Context) -> Option<&str> {
        match self.kind(cx) {
            AttrKind::SymbolRef { root, nested } if nested.is_empty() => Some(root.as_str(cx)),
            _ => None,
        }
    }

    /// Whether this is `unit`.
    pub fn is_unit(self, cx: &Context) -> bool {
        matches!(self.kind(cx), AttrKind::Unit)
    }

    /// Whether this belongs to an unknown dialect.
    pub fn is_opaque(self, cx: &Context) -> bool {
        matches!(self.kind(cx), AttrKind::Opaque { .. })
    }

    /// The entry `name` of a dictionary.
    pub fn entry(self, cx: &Context, name: &str) -> Option<Attr> {
        self.as_dictionary(cx)?
            .iter()
            .find(|entry| entry.name.as_str(cx) == name)
            .map(|entry| entry.value)
    }

    /// The type of the value, for the kinds that have one. It is `none` for a plain string.
    pub fn ty(self, cx: &Context) -> Option<Type> {
        match self.kind(cx) {
            AttrKind::Integer { ty, .. }
            | AttrKind::WideInteger { ty, .. }
            | AttrKind::Float { ty, .. }
            | AttrKind::DenseElements { ty, .. }
            | AttrKind::DenseStrings { ty, .. }
            | AttrKind::DenseResource { ty, .. }
            | AttrKind::SparseElements { ty, .. } => Some(*ty),
            AttrKind::String { ty, .. }
            | AttrKind::Bytes { ty, .. }
            | AttrKind::Opaque { ty, .. } => Some(ty.unwrap_or_else(|| cx.none_type())),
            AttrKind::Defined { def, parameters } => {
                parameters[usize::from(def.self_type?)]?.as_type(cx)
            }
            _ => None,
        }
    }
}

/// Cuts `value` to `width` bits and extends it again.
pub(super) fn wrap(value: i128, width: u32, signed: bool) -> i128 {
    match width {
        0 => 0,
        128.. => value,
        _ if signed => (value << (128 - width)) >> (128 - width),
        _ => value & (i128::MAX >> (127 - width)),
    }
}

/// The width of an integer or index type, and whether its values are kept sign-extended.
fn integer_format(cx: &Context, ty: Type) -> (u32, bool) {
    match *ty.kind(cx) {
        TypeKind::Integer { width, signedness } => (width, signedness != Signedness::Unsigned),
        _ => (64, true),
    }
}

impl Context {
    pub(crate) fn all_attrs(&self) -> impl Iterator<Item = Attr> {
        self.attrs.ids().map(Attr)
    }

    /// Makes an attribute of any kind. The constructors beside this one also bring it to its
    /// canonical form.
    pub fn attr(&self, kind: AttrKind) -> Attr {
        Attr(self.attrs.intern(kind))
    }

    /// `unit`
    pub fn unit_attr(&self) -> Attr {
        self.attr(AttrKind::Unit)
    }

    /// An integer of an integer or index type, cut to the type's width.
    pub fn int_attr(&self, ty: Type, value: impl Into<i128>) -> Attr {
        match (integer_format(self, ty), value.into()) {
            ((128.., false), value @ ..0) => self.wide_int_attr(ty, &value.into()),
            ((width, signed), value) => {
                self.attr(AttrKind::Integer { ty, value: wrap(value, width, signed) })
            }
        }
    }

    /// `true` or `false`
    pub fn bool_attr(&self, value: bool) -> Attr {
        self.int_attr(self.int_type(1), value)
    }

    /// `value : i32`
    pub fn i32_attr(&self, value: i32) -> Attr {
        self.int_attr(self.int_type(32), value)
    }

    /// `value : i64`
    pub fn i64_attr(&self, value: i64) -> Attr {
        self.int_attr(self.int_type(64), value)
    }

    /// `value : index`
    pub fn index_attr(&self, value: i64) -> Attr {
        self.int_attr(self.index_type(), value)
    }

    /// An integer of any size, cut to the width of its type.
    pub fn wide_int_attr(&self, ty: Type, value: &BigInt) -> Attr {
        let (width, signed) = integer_format(self, ty);
        let mut value = value.clone();
        if value.bits() >= width.into() || (!signed && value.sign() == Sign::Minus) {
            let modulus = BigInt::from(1) << width;
            value &= &modulus - 1;
            if signed && width > 0 && value.bits() == u64::from(width) {
                value -= modulus;
            }
        }
        self.attr(
            i128::try_from(&value).map_or(AttrKind::WideInteger { ty, value }, |value| {
                AttrKind::Integer { ty, value }
            }),
        )
    }

    /// A float, rounded to the format of `ty`. A type that is no float stands for `f64`.
    pub fn float_attr(&self, ty: Type, value: f64) -> Attr {
        self.exact_float_attr(Float::from_f64(ty.float_kind(self).unwrap_or(FloatKind::F64), value))
    }

    /// A float of the value's own format.
    pub fn exact_float_attr(&self, value: Float) -> Attr {
        self.attr(AttrKind::Float { ty: self.float_type(value.kind()), bits: value.bits() })
    }

    /// A string of any bytes, with an optional type.
    pub fn bytes_attr(&self, bytes: &[u8], ty: Option<Type>) -> Attr {
        self.attr(match str::from_utf8(bytes) {
            Ok(text) => AttrKind::String { value: self.ident(text), ty },
            Err(_) => AttrKind::Bytes { value: bytes.into(), ty },
        })
    }

    /// `distinct[N]<referenced>`, which is unequal to every other attribute.
    pub fn distinct_attr(&self, referenced: Attr) -> Attr {
        self.require_owner();
        self.attr(AttrKind::Distinct {
            id: self.distinct_count.replace(self.distinct_count.get() + 1),
            referenced,
        })
    }

    /// A string.
    pub fn string_attr(&self, value: &str) -> Attr {
        self.attr(AttrKind::String { value: self.ident(value), ty: None })
    }

    /// A type as an attribute.
    pub fn type_attr(&self, ty: Type) -> Attr {
        self.attr(AttrKind::Type(ty))
    }

    /// `@name`
    pub fn symbol_attr(&self, name: &str) -> Attr {
        self.attr(AttrKind::SymbolRef { root: self.ident(name), nested: Box::default() })
    }

    /// `[elements]`
    pub fn array_attr(&self, elements: impl IntoIterator<Item = Attr>) -> Attr {
        self.attr(AttrKind::Array(elements.into_iter().collect()))
    }

    /// `{entries}`. Of two entries with one name, the later stays.
    pub fn dictionary_attr(&self, entries: impl IntoIterator<Item = NamedAttr>) -> Attr {
        let mut entries: Vec<_> = entries.into_iter().collect();
        entries.reverse();
        entries.sort_by_key(|entry| entry.name.as_str(self));
        entries.dedup_by_key(|entry| entry.name);
        self.attr(AttrKind::Dictionary(entries.into()))
    }

    /// An entry for a dictionary.
    pub fn named_attr(&self, name: &str, value: Attr) -> NamedAttr {
        NamedAttr { name: self.ident(name), value }
    }

    /// `affine_map<map>`
    pub fn affine_map_attr(&self, map: AffineMap) -> Attr {
        self.attr(AttrKind::AffineMap(map))
    }

    /// `array<i1: values>`
    pub fn bool_array_attr(&self, values: &[bool]) -> Attr {
        self.attr(AttrKind::DenseArray(DenseArray::Bool(values.into())))
    }

    /// `array<i32: values>`
    pub fn i32_array_attr(&self, values: &[i32]) -> Attr {
        self.attr(AttrKind::DenseArray(DenseArray::I32(values.into())))
    }

    /// `array<i64: values>`
    pub fn i64_array_attr(&self, values: &[i64]) -> Attr {
        self.attr(AttrKind::DenseArray(DenseArray::I64(values.into())))
    }
}
