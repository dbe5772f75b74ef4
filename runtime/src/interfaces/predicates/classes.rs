//! `isa` for MLIR's builtin C++ classes.
#![allow(missing_docs, reason = "the variants are named after the classes")]

use crate::interfaces;
use crate::ir::{Attr, AttrKind, Context, DenseArray, Type, TypeKind};

/// A builtin class or interface of types, other than the single float formats.
#[derive(Clone, Copy, Debug)]
pub enum TypeClass {
    BaseMemRefType,
    ComplexType,
    FixedVectorType,
    FloatType,
    FunctionType,
    IndexType,
    IntegerType,
    MemRefElementTypeInterface,
    MemRefType,
    NoneType,
    OpaqueType,
    PtrLikeTypeInterface,
    RankedTensorType,
    ScalableVectorType,
    ShapedType,
    TensorType,
    TupleType,
    UnrankedMemRefType,
    UnrankedTensorType,
    VectorElementTypeInterface,
    VectorType,
}

impl TypeClass {
    /// `dyn_cast`
    pub fn cast(self, cx: &Context, ty: Type) -> Option<Type> {
        self.has(cx, ty).then_some(ty)
    }

    /// Whether `ty` is of this class.
    pub fn has(self, cx: &Context, ty: Type) -> bool {
        let kind = ty.kind(cx);
        let is_scalar = || ty.is_integer(cx) || ty.is_index(cx) || ty.is_float(cx);
        match self {
            Self::BaseMemRefType => ty.is_memref(cx),
            Self::ComplexType => matches!(kind, TypeKind::Complex(_)),
            Self::FixedVectorType => {
                matches!(kind, TypeKind::Vector { scalable, .. } if !scalable.contains(&true))
            }
            Self::FloatType => ty.is_float(cx),
            Self::FunctionType => matches!(kind, TypeKind::Function { .. }),
            Self::IndexType => ty.is_index(cx),
            Self::IntegerType => ty.is_integer(cx),
            Self::MemRefElementTypeInterface => ty.is::<interfaces::MemRefElementTypeInterface>(cx),
            Self::MemRefType => matches!(kind, TypeKind::MemRef { .. }),
            Self::NoneType => matches!(kind, TypeKind::None),
            Self::OpaqueType => ty.is_opaque(cx),
            Self::PtrLikeTypeInterface => {
                ty.is_memref(cx) || ty.is::<interfaces::PtrLikeTypeInterface>(cx)
            }
            Self::RankedTensorType => matches!(kind, TypeKind::RankedTensor { .. }),
            Self::ScalableVectorType => {
                matches!(kind, TypeKind::Vector { scalable, .. } if scalable.contains(&true))
            }
            Self::ShapedType => {
                ty.is_shaped(cx) || (ty.def(cx).is_some() && ty.is::<interfaces::ShapedType>(cx))
            }
            Self::TensorType => ty.is_tensor(cx),
            Self::TupleType => matches!(kind, TypeKind::Tuple(_)),
            Self::UnrankedMemRefType => matches!(kind, TypeKind::UnrankedMemRef { .. }),
            Self::UnrankedTensorType => matches!(kind, TypeKind::UnrankedTensor { .. }),
            Self::VectorElementTypeInterface => {
                is_scalar() || ty.is::<interfaces::VectorElementTypeInterface>(cx)
            }
            Self::VectorType => ty.is_vector(cx),
        }
    }
}

/// A builtin class or interface of attributes.
#[derive(Clone, Copy, Debug)]
pub enum AttrClass {
    AffineMapAttr,
    ArrayAttr,
    BoolAttr,
    DenseArrayAttr,
    DenseBoolArrayAttr,
    DenseElementsAttr,
    DenseF32ArrayAttr,
    DenseF64ArrayAttr,
    DenseFPElementsAttr,
    DenseI16ArrayAttr,
    DenseI32ArrayAttr,
    DenseI64ArrayAttr,
    DenseI8ArrayAttr,
    DenseIntElementsAttr,
    DenseIntOrFPElementsAttr,
    DenseResourceElementsAttr,
    DenseStringElementsAttr,
    DictionaryAttr,
    DistinctAttr,
    ElementsAttr,
    FlatSymbolRefAttr,
    FloatAttr,
    IntegerAttr,
    IntegerSetAttr,
    LocationAttr,
    MemRefLayoutAttrInterface,
    OpaqueAttr,
    SparseElementsAttr,
    SplatElementsAttr,
    StridedLayoutAttr,
    StringAttr,
    SymbolRefAttr,
    TypeAttr,
    TypedAttr,
    UnitAttr,
}

impl AttrClass {
    /// `dyn_cast`
    pub fn cast(self, cx: &Context, attr: Attr) -> Option<Attr> {
        self.has(cx, attr).then_some(attr)
    }

    /// Whether `attr` is of this class.
    pub fn has(self, cx: &Context, attr: Attr) -> bool {
        let kind = attr.kind(cx);
        let dense_element = || {
            if let AttrKind::DenseElements { ty, .. } = kind { ty.element_type(cx) } else { None }
        };
        match self {
            Self::AffineMapAttr => matches!(kind, AttrKind::AffineMap(_)),
            Self::ArrayAttr => matches!(kind, AttrKind::Array(_)),
            Self::BoolAttr => attr.as_bool(cx).is_some(),
            Self::DenseArrayAttr => matches!(kind, AttrKind::DenseArray(_)),
            Self::DenseBoolArrayAttr => matches!(kind, AttrKind::DenseArray(DenseArray::Bool(_))),
            Self::DenseElementsAttr => {
                matches!(kind, AttrKind::DenseElements { .. } | AttrKind::DenseStrings { .. })
            }
            Self::DenseF32ArrayAttr => matches!(kind, AttrKind::DenseArray(DenseArray::F32(_))),
            Self::DenseF64ArrayAttr => matches!(kind, AttrKind::DenseArray(DenseArray::F64(_))),
            Self::DenseFPElementsAttr => {
                dense_element().is_some_and(|element| element.is_float(cx))
            }
            Self::DenseI16ArrayAttr => matches!(kind, AttrKind::DenseArray(DenseArray::I16(_))),
            Self::DenseI32ArrayAttr => matches!(kind, AttrKind::DenseArray(DenseArray::I32(_))),
            Self::DenseI64ArrayAttr => matches!(kind, AttrKind::DenseArray(DenseArray::I64(_))),
            Self::DenseI8ArrayAttr => matches!(kind, AttrKind::DenseArray(DenseArray::I8(_))),
            Self::DenseIntElementsAttr => dense_element()
                .is_some_and(|element| element.is_integer(cx) || element.is_index(cx)),
            Self::DenseIntOrFPElementsAttr => matches!(kind, AttrKind::DenseElements { .. }),
            Self::DenseResourceElementsAttr => matches!(kind, AttrKind::DenseResource { .. }),
            Self::DenseStringElementsAttr => matches!(kind, AttrKind::DenseStrings { .. }),
            Self::DictionaryAttr => matches!(kind, AttrKind::Dictionary(_)),
            Self::DistinctAttr => matches!(kind, AttrKind::Distinct { .. }),
            Self::ElementsAttr => attr.is_elements(cx) || attr.is::<interfaces::ElementsAttr>(cx),
            Self::FlatSymbolRefAttr => attr.as_symbol(cx).is_some(),
            Self::FloatAttr => matches!(kind, AttrKind::Float { .. }),
            Self::IntegerAttr => {
                matches!(kind, AttrKind::Integer { .. } | AttrKind::WideInteger { .. })
            }
            Self::IntegerSetAttr => matches!(kind, AttrKind::IntegerSet(_)),
            Self::LocationAttr => matches!(kind, AttrKind::Location(_)),
            Self::MemRefLayoutAttrInterface => {
                matches!(kind, AttrKind::AffineMap(_) | AttrKind::Strided { .. })
                    || attr.is::<interfaces::MemRefLayoutAttrInterface>(cx)
            }
            Self::OpaqueAttr => attr.is_opaque(cx),
            Self::SparseElementsAttr => matches!(kind, AttrKind::SparseElements { .. }),
            Self::SplatElementsAttr => attr.is_splat(cx),
            Self::StridedLayoutAttr => matches!(kind, AttrKind::Strided { .. }),
            Self::StringAttr => matches!(kind, AttrKind::String { .. } | AttrKind::Bytes { .. }),
            Self::SymbolRefAttr => matches!(kind, AttrKind::SymbolRef { .. }),
            Self::TypeAttr => matches!(kind, AttrKind::Type(_)),
            Self::TypedAttr => attr.ty(cx).is_some() || attr.is::<interfaces::TypedAttr>(cx),
            Self::UnitAttr => attr.is_unit(cx),
        }
    }
}
