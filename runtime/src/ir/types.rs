//! Types.

use super::intern::Id;
use super::{Attr, Context, Ident};
use crate::ir::schema::ParametricDef;

/// An interned type. Equal types have equal ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Type(Id);

/// The size of a dimension, a stride or an offset that is written `?`.
pub const DYNAMIC: i64 = i64::MIN;

/// How many of `entries` are [`DYNAMIC`].
pub fn dynamic_count(entries: &[i64]) -> usize {
    entries.iter().filter(|&&entry| entry == DYNAMIC).count()
}

/// What a [`Type`] is made of.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are named after MLIR's")]
pub enum TypeKind {
    /// `i32`, `si8`, `ui64`
    Integer { width: u32, signedness: Signedness },
    /// `index`
    Index,
    /// `f32` and the other float formats.
    Float(FloatKind),
    /// `none`
    None,
    /// `complex<f32>`
    Complex(Type),
    /// `tuple<i32, f32>`
    Tuple(Box<[Type]>),
    /// `(i32) -> f32`
    Function { inputs: Box<[Type]>, results: Box<[Type]> },
    /// `vector<4x[8]xf32>`, with one `scalable` flag for each dimension.
    Vector { shape: Box<[i64]>, scalable: Box<[bool]>, element: Type },
    /// `tensor<?x4xf32, encoding>`
    RankedTensor { shape: Box<[i64]>, element: Type, encoding: Option<Attr> },
    /// `tensor<*xf32>`
    UnrankedTensor { element: Type },
    /// `memref<?x4xf32, layout, space>`. The identity layout and the default space are `None`.
    MemRef { shape: Box<[i64]>, element: Type, layout: Option<Attr>, memory_space: Option<Attr> },
    /// `memref<*xf32, space>`
    UnrankedMemRef { element: Type, memory_space: Option<Attr> },
    /// A type of an unknown dialect, kept as its text.
    Opaque { dialect: Ident, text: Box<str> },
    /// A type that a `TypeDef` defines.
    Defined { def: &'static ParametricDef, parameters: Box<[Option<Attr>]> },
}

/// How an integer type reads its top bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Signedness {
    /// `i32`
    Signless,
    /// `si32`
    Signed,
    /// `ui32`
    Unsigned,
}

/// A floating-point format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the variants are the types' own names")]
pub enum FloatKind {
    F4E2M1FN,
    F6E2M3FN,
    F6E3M2FN,
    F8E5M2,
    F8E4M3,
    F8E4M3FN,
    F8E5M2FNUZ,
    F8E4M3FNUZ,
    F8E4M3B11FNUZ,
    F8E3M4,
    F8E8M0FNU,
    BF16,
    F16,
    TF32,
    F32,
    F64,
    F80,
    F128,
}

const FLOAT_NAMES: [(FloatKind, &str); 18] = [
    (FloatKind::F32, "f32"),
    (FloatKind::F64, "f64"),
    (FloatKind::F4E2M1FN, "f4E2M1FN"),
    (FloatKind::F6E2M3FN, "f6E2M3FN"),
    (FloatKind::F6E3M2FN, "f6E3M2FN"),
    (FloatKind::F8E5M2, "f8E5M2"),
    (FloatKind::F8E4M3, "f8E4M3"),
    (FloatKind::F8E4M3FN, "f8E4M3FN"),
    (FloatKind::F8E5M2FNUZ, "f8E5M2FNUZ"),
    (FloatKind::F8E4M3FNUZ, "f8E4M3FNUZ"),
    (FloatKind::F8E4M3B11FNUZ, "f8E4M3B11FNUZ"),
    (FloatKind::F8E3M4, "f8E3M4"),
    (FloatKind::F8E8M0FNU, "f8E8M0FNU"),
    (FloatKind::BF16, "bf16"),
    (FloatKind::F16, "f16"),
    (FloatKind::TF32, "tf32"),
    (FloatKind::F80, "f80"),
    (FloatKind::F128, "f128"),
];

impl FloatKind {
    /// Every format.
    pub fn all() -> impl Iterator<Item = Self> {
        FLOAT_NAMES.iter().map(|entry| entry.0)
    }

    /// The format that is written `name`, such as `bf16`.
    pub fn named(name: &str) -> Option<Self> {
        FLOAT_NAMES.iter().find(|entry| entry.1 == name).map(|entry| entry.0)
    }

    /// How its type is written.
    pub fn name(self) -> &'static str {
        FLOAT_NAMES.iter().find(|entry| entry.0 == self).map_or("", |entry| entry.1)
    }

    /// The number of bits in a value.
    pub fn width(self) -> u32 {
        match self {
            Self::F4E2M1FN => 4,
            Self::F6E2M3FN | Self::F6E3M2FN => 6,
            Self::BF16 | Self::F16 => 16,
            Self::TF32 => 19,
            Self::F32 => 32,
            Self::F64 => 64,
            Self::F80 => 80,
            Self::F128 => 128,
            _ => 8,
        }
    }
}

impl Type {
    /// What it is made of.
    #[inline]
    pub fn kind(self, cx: &Context) -> &TypeKind {
        cx.types.get(self.0)
    }

    /// The format of a float type.
    pub fn float_kind(self, cx: &Context) -> Option<FloatKind> {
        if let TypeKind::Float(kind) = self.kind(cx) { Some(*kind) } else { None }
    }

    /// Whether this is `index`.
    #[inline]
    pub fn is_index(self, cx: &Context) -> bool {
        matches!(self.kind(cx), TypeKind::Index)
    }

    /// Whether this is an integer type of any width and signedness.
    pub fn is_integer(self, cx: &Context) -> bool {
        matches!(self.kind(cx), TypeKind::Integer { .. })
    }

    /// Whether this is `iN`.
    #[inline]
    pub fn is_signless_integer(self, cx: &Context) -> bool {
        matches!(self.kind(cx), TypeKind::Integer { signedness: Signedness::Signless, .. })
    }

    /// Whether this is `i1`.
    pub fn is_bool(self, cx: &Context) -> bool {
        matches!(self.kind(cx), TypeKind::Integer { width: 1, signedness: Signedness::Signless })
    }

    /// Whether this is a float type.
    #[inline]
    pub fn is_float(self, cx: &Context) -> bool {
        matches!(self.kind(cx), TypeKind::Float(_))
    }

    /// Whether this is a vector.
    pub fn is_vector(self, cx: &Context) -> bool {
        matches!(self.kind(cx), TypeKind::Vector { .. })
    }

    /// Whether this is a tensor, ranked or not.
    pub fn is_tensor(self, cx: &Context) -> bool {
        matches!(self.kind(cx), TypeKind::RankedTensor { .. } | TypeKind::UnrankedTensor { .. })
    }

    /// Whether this is a memref, ranked or not.
    pub fn is_memref(self, cx: &Context) -> bool {
        matches!(self.kind(cx), TypeKind::MemRef { .. } | TypeKind::UnrankedMemRef { .. })
    }

    /// Whether this is a vector, a tensor or a memref.
    pub fn is_shaped(self, cx: &Context) -> bool {
        self.element_type(cx).is_some()
    }

    /// Whether this belongs to an unknown dialect.
    pub fn is_opaque(self, cx: &Context) -> bool {
        matches!(self.kind(cx), TypeKind::Opaque { .. })
    }

    /// The width of an integer or float type.
    pub fn bit_width(self, cx: &Context) -> Option<u32> {
        match self.kind(cx) {
            TypeKind::Integer { width, .. } => Some(*width),
            TypeKind::Float(kind) => Some(kind.width()),
            _ => None,
        }
    }

    /// The element type of a vector, tensor or memref.
    pub fn element_type(self, cx: &Context) -> Option<Type> {
        match self.kind(cx) {
            TypeKind::Vector { element, .. }
            | TypeKind::RankedTensor { element, .. }
            | TypeKind::UnrankedTensor { element }
            | TypeKind::MemRef { element, .. }
            | TypeKind::UnrankedMemRef { element, .. } => Some(*element),
            _ => None,
        }
    }

    /// The element type of a shaped type, and any other type itself.
    pub fn element_type_or_self(self, cx: &Context) -> Type {
        self.element_type(cx).unwrap_or(self)
    }

    /// The dimensions of a ranked type, with [`DYNAMIC`] for `?`.
    pub fn shape(self, cx: &Context) -> Option<&[i64]> {
        match self.kind(cx) {
            TypeKind::Vector { shape, .. }
            | TypeKind::RankedTensor { shape, .. }
            | TypeKind::MemRef { shape, .. } => Some(shape),
            _ => None,
        }
    }

    /// The number of dimensions of a ranked type.
    pub fn rank(self, cx: &Context) -> Option<usize> {
        self.shape(cx).map(<[i64]>::len)
    }

    /// Whether this is ranked and has no `?`.
    pub fn has_static_shape(self, cx: &Context) -> bool {
        self.shape(cx).is_some_and(|shape| !shape.contains(&DYNAMIC))
    }

    /// The number of elements of a static shape, unless it overflows.
    pub fn element_count(self, cx: &Context) -> Option<i64> {
        let shape = self.shape(cx).filter(|shape| !shape.contains(&DYNAMIC))?;
        if shape.contains(&0) {
            Some(0)
        } else {
            shape.iter().try_fold(1i64, |count, &size| count.checked_mul(size))
        }
    }

    /// The same shape with other elements. A type with no shape gives `new` itself.
    pub fn with_element_type(self, cx: &Context, new: Type) -> Type {
        let mut kind = self.kind(cx).clone();
        match &mut kind {
            TypeKind::Vector { element, .. }
            | TypeKind::RankedTensor { element, .. }
            | TypeKind::UnrankedTensor { element }
            | TypeKind::MemRef { element, .. }
            | TypeKind::UnrankedMemRef { element, .. } => *element = new,
            _ => return new,
        }
        cx.ty(kind)
    }

    /// The inputs and results of a function type.
    pub fn as_function(self, cx: &Context) -> Option<(&[Type], &[Type])> {
        match self.kind(cx) {
            TypeKind::Function { inputs, results } => Some((inputs, results)),
            _ => None,
        }
    }

    /// The definition of a dialect's type.
    #[inline]
    pub fn def(self, cx: &Context) -> Option<&'static ParametricDef> {
        match self.kind(cx) {
            TypeKind::Defined { def, .. } => Some(def),
            _ => None,
        }
    }

    /// The parameters of a dialect's type, in the order of its definition.
    pub fn parameters(self, cx: &Context) -> &[Option<Attr>] {
        match self.kind(cx) {
            TypeKind::Defined { parameters, .. } => parameters,
            _ => &[],
        }
    }
}

impl Context {
    /// Makes a type of any kind.
    pub fn ty(&self, kind: TypeKind) -> Type {
        Type(self.types.intern(kind))
    }

    pub(crate) fn all_types(&self) -> impl Iterator<Item = Type> {
        self.types.ids().map(Type)
    }

    /// The signless integer type `i{width}`.
    pub fn int_type(&self, width: u32) -> Type {
        let make = || self.ty(TypeKind::Integer { width, signedness: Signedness::Signless });
        if width <= 64 { *self.common_types[width as usize].get_or_init(make) } else { make() }
    }

    /// `index`
    pub fn index_type(&self) -> Type {
        *self.common_types[65].get_or_init(|| self.ty(TypeKind::Index))
    }

    /// `none`
    pub fn none_type(&self) -> Type {
        *self.common_types[66].get_or_init(|| self.ty(TypeKind::None))
    }

    /// A float type.
    pub fn float_type(&self, kind: FloatKind) -> Type {
        self.ty(TypeKind::Float(kind))
    }

    /// `(inputs) -> (results)`
    pub fn function_type(&self, inputs: &[Type], results: &[Type]) -> Type {
        self.ty(TypeKind::Function { inputs: inputs.into(), results: results.into() })
    }

    /// A ranked tensor with no encoding.
    pub fn tensor_type(&self, shape: &[i64], element: Type) -> Type {
        self.ty(TypeKind::RankedTensor { shape: shape.into(), element, encoding: None })
    }

    /// A vector with no scalable dimension.
    pub fn vector_type(&self, shape: &[i64], element: Type) -> Type {
        self.ty(TypeKind::Vector {
            shape: shape.into(),
            scalable: vec![false; shape.len()].into(),
            element,
        })
    }

    /// A ranked memref with the identity layout, in the default memory space.
    pub fn memref_type(&self, shape: &[i64], element: Type) -> Type {
        self.ty(TypeKind::MemRef { shape: shape.into(), element, layout: None, memory_space: None })
    }
}
