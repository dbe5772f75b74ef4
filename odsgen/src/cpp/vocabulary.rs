//! The functions and methods of MLIR that have a counterpart in the runtime.
//!
//! In an entry, `#a` is the receiver or the first argument, and `#b` and `#c` are those after it.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::CppType;
use super::value::LIB;

/// A type in a signature. Arguments that only pass the context or the builder are left out.
#[derive(Clone, Copy)]
pub(super) enum Shape {
    Bool,
    Int,
    Float,
    Str,
    Type,
    Attr,
    Op,
    Value,
    Region,
    Block,
    List(&'static Shape),
    Maybe(&'static Shape),
    /// As a result, a type or attribute of this class. As a receiver, one of any of these classes,
    /// parted by `|`; the empty name stands for an unknown class.
    Of(&'static Shape, &'static str),
}

use Shape::*;

impl Shape {
    pub fn ty(self) -> CppType {
        match self {
            Bool => CppType::Bool,
            Int => CppType::Int,
            Float => CppType::Float,
            Str => CppType::Str,
            Type => CppType::Type,
            Attr => CppType::Attr,
            Op => CppType::Op,
            Value => CppType::Value,
            Region => CppType::Region,
            Block => CppType::Block,
            List(element) => element.ty().list(),
            Maybe(inner) => inner.ty().optional(),
            Of(shape, _) => shape.ty(),
        }
    }

    pub fn classes(self) -> Option<&'static str> {
        if let Of(_, classes) = self { Some(classes) } else { None }
    }
}

/// One overload of a function or a method. Those of one name are tried in order.
pub(super) struct Entry {
    pub name: &'static str,
    pub parameters: &'static [Shape],
    pub result: Shape,
    write: fn([Option<&dyn ToTokens>; 3]) -> TokenStream,
}

impl Entry {
    /// The Rust for a call with these arguments.
    pub fn call(&self, arguments: &[impl ToTokens]) -> TokenStream {
        let argument = |index: usize| Some(arguments.get(index)? as &dyn ToTokens);
        (self.write)(std::array::from_fn(argument))
    }
}

macro_rules! entries {
    (
        |$a:ident, $b:ident, $c:ident|
        $($name:literal($($parameter:expr),*) -> $result:expr, $rust:tt)*
    ) => {
        &[$(Entry {
            name: $name,
            parameters: &[$($parameter),*],
            result: $result,
            #[allow(unused_variables)]
            write: |[$a, $b, $c]| quote! $rust,
        }),*]
    };
}

const INTS: Shape = List(&Int);
const TYPES: Shape = List(&Type);
const SHAPED: Shape = Of(
    &Type,
    "|ShapedType|TensorType|RankedTensorType|UnrankedTensorType|VectorType|FixedVectorType|\
     ScalableVectorType|BaseMemRefType|MemRefType|UnrankedMemRefType",
);
const VECTOR: Shape = Of(&Type, "|VectorType|FixedVectorType|ScalableVectorType");
const MEMREF: Shape = Of(&Type, "|BaseMemRefType|MemRefType|UnrankedMemRefType");
const INTEGER: Shape = Of(&Type, "|IntegerType");
const FUNCTION: Shape = Of(&Type, "|FunctionType");
const A_VECTOR: Shape = Of(&Type, "VectorType");
const AP_INT: Shape = Of(&Attr, "APInt");
const INTEGER_ATTR: Shape = Of(&Attr, "|IntegerAttr|BoolAttr");
const MAP: Shape = Of(&Attr, "AffineMap");
const ELEMENTS: Shape = Of(
    &Attr,
    "ElementsAttr|DenseElementsAttr|DenseIntElementsAttr|DenseFPElementsAttr|\
     DenseStringElementsAttr|SplatElementsAttr",
);
const SYMBOL: Shape = Of(&Attr, "|SymbolRefAttr|FlatSymbolRefAttr");

/// The first parameter is the receiver.
pub(super) const METHODS: &[Entry] = entries![|a, b, c|
    "getType"(Value) -> Type, { #a.ty(cx) }
    "getType"(List(&Value)) -> TYPES, { cx.types_of(&#a) }
    "getTypes"(List(&Value)) -> TYPES, { cx.types_of(&#a) }
    "getDefiningOp"(Value) -> Maybe(&Op), { #a.defining_op(cx) }
    "hasOneUse"(Value) -> Bool, { #a.has_one_use(cx) }
    "use_empty"(Value) -> Bool, { (!#a.is_used(cx)) }
    "use_empty"(Op) -> Bool, { (!#a.is_used(cx)) }

    "isSignlessInteger"(Type) -> Bool, { #a.is_signless_integer(cx) }
    "isSignlessInteger"(Type, Int) -> Bool, { #LIB::is_signless(cx, #a, #b) }
    "isSignedInteger"(Type) -> Bool, { #LIB::is_signed(cx, #a, None) }
    "isSignedInteger"(Type, Int) -> Bool, { #LIB::is_signed(cx, #a, #b) }
    "isUnsignedInteger"(Type) -> Bool, { #LIB::is_unsigned(cx, #a, None) }
    "isUnsignedInteger"(Type, Int) -> Bool, { #LIB::is_unsigned(cx, #a, #b) }
    "isInteger"(Type) -> Bool, { #a.is_integer(cx) }
    "isInteger"(Type, Int) -> Bool, { #LIB::is_integer(cx, #a, #b) }
    "isIndex"(Type) -> Bool, { #a.is_index(cx) }
    "isFloat"(Type) -> Bool, { #a.is_float(cx) }
    "isFloat"(Type, Int) -> Bool, { #LIB::is_float_of_width(cx, #a, #b) }
    "isBF16"(Type) -> Bool, { #LIB::is_float(cx, #a, rt::FloatKind::BF16) }
    "isF16"(Type) -> Bool, { #LIB::is_float(cx, #a, rt::FloatKind::F16) }
    "isTF32"(Type) -> Bool, { #LIB::is_float(cx, #a, rt::FloatKind::TF32) }
    "isF32"(Type) -> Bool, { #LIB::is_float(cx, #a, rt::FloatKind::F32) }
    "isF64"(Type) -> Bool, { #LIB::is_float(cx, #a, rt::FloatKind::F64) }
    "isF80"(Type) -> Bool, { #LIB::is_float(cx, #a, rt::FloatKind::F80) }
    "isF128"(Type) -> Bool, { #LIB::is_float(cx, #a, rt::FloatKind::F128) }
    "isSignlessIntOrIndex"(Type) -> Bool,
        { #LIB::is_one_of(cx, #a, &[rt::Type::is_signless_integer, rt::Type::is_index]) }
    "isSignlessIntOrFloat"(Type) -> Bool,
        { #LIB::is_one_of(cx, #a, &[rt::Type::is_signless_integer, rt::Type::is_float]) }
    "isSignlessIntOrIndexOrFloat"(Type) -> Bool,
        { #LIB::is_one_of(cx, #a, &[rt::Type::is_signless_integer, rt::Type::is_index,
            rt::Type::is_float]) }
    "isIntOrIndex"(Type) -> Bool,
        { #LIB::is_one_of(cx, #a, &[rt::Type::is_integer, rt::Type::is_index]) }
    "isIntOrFloat"(Type) -> Bool, { #a.bit_width(cx).is_some() }
    "isIntOrIndexOrFloat"(Type) -> Bool,
        { #LIB::is_one_of(cx, #a, &[rt::Type::is_integer, rt::Type::is_index, rt::Type::is_float]) }
    "getIntOrFloatBitWidth"(Type) -> Int, { i64::from(#a.bit_width(cx)?) }
    "getTypeID"(Type) -> Int, { #LIB::class_id(cx, #a) }
    "getWidth"(Of(&Type, "|IntegerType|FloatType")) -> Int, { i64::from(#a.bit_width(cx)?) }
    "isSignless"(INTEGER) -> Bool, { #a.is_signless_integer(cx) }
    "isSigned"(INTEGER) -> Bool, { #LIB::is_signed(cx, #a, None) }
    "isUnsigned"(INTEGER) -> Bool, { #LIB::is_unsigned(cx, #a, None) }

    "getElementType"(SHAPED) -> Type, { #LIB::element_type(cx, #a)? }
    "getElementType"(Of(&Type, "ComplexType")) -> Type, { #LIB::element_type(cx, #a)? }
    "getElementTypeBitWidth"(SHAPED) -> Int,
        { i64::from(#LIB::element_type(cx, #a)?.bit_width(cx)?) }
    "hasRank"(SHAPED) -> Bool, { #LIB::shape(cx, #a).is_some() }
    "getRank"(SHAPED) -> Int, { #LIB::count(#LIB::shape(cx, #a)?) }
    "getShape"(SHAPED) -> INTS, { #LIB::shape(cx, #a)? }
    "getDimSize"(SHAPED, Int) -> Int, { #LIB::at(#LIB::shape(cx, #a)?, #b)? }
    "isDynamicDim"(SHAPED, Int) -> Bool, { (#LIB::at(#LIB::shape(cx, #a)?, #b)? == rt::DYNAMIC) }
    "isStaticDim"(SHAPED, Int) -> Bool, { (#LIB::at(#LIB::shape(cx, #a)?, #b)? != rt::DYNAMIC) }
    "hasStaticShape"(SHAPED) -> Bool, { (#LIB::dynamic_dimensions(cx, #a) == Some(0)) }
    "getNumDynamicDims"(SHAPED) -> Int, { #LIB::dynamic_dimensions(cx, #a)? }
    "getNumElements"(SHAPED) -> Int, { #LIB::element_count(cx, #a)? }
    "clone"(SHAPED, Type) -> Of(&Type, "ShapedType"), { #a.with_element_type(cx, #b) }
    "clone"(SHAPED, INTS) -> Of(&Type, "ShapedType"), { #LIB::with_shape(cx, #a, &#b)? }
    "clone"(SHAPED, INTS, Type) -> Of(&Type, "ShapedType"),
        { #LIB::with_shape(cx, #a, &#b)?.with_element_type(cx, #c) }
    "cloneWith"(SHAPED, Maybe(&INTS), Type) -> Of(&Type, "ShapedType"),
        { #LIB::clone_with(cx, #a, #b, #c)? }
    "getEncoding"(Of(&Type, "|RankedTensorType")) -> Maybe(&Attr), { #LIB::encoding(cx, #a) }
    "isScalable"(VECTOR) -> Bool, { #LIB::scalable(cx, #a)?.contains(&true) }
    "allDimsScalable"(VECTOR) -> Bool, { #LIB::is_wholly_scalable(cx, #a)? }
    "getScalableDims"(VECTOR) -> List(&Bool), { #LIB::scalable(cx, #a)? }
    "scaleElementBitwidth"(VECTOR, Int) -> A_VECTOR, { #LIB::scale_element_width(cx, #a, #b)? }
    "setDim"(A_VECTOR, Int, Int) -> A_VECTOR, { #LIB::with_dimension(cx, #a, #b, #c)? }
    "dropDim"(A_VECTOR, Int) -> A_VECTOR, { #LIB::without_dimension(cx, #a, #b)? }
    "setShape"(A_VECTOR, INTS) -> A_VECTOR, { #LIB::vector(cx, &#b, #a.element_type(cx)?, &[])? }
    "setElementType"(A_VECTOR, Type) -> A_VECTOR, { #a.with_element_type(cx, #b) }
    "isStrided"(MEMREF) -> Bool, { #LIB::is_strided(cx, #a) }
    "getLayout"(MEMREF) -> Of(&Attr, "MemRefLayoutAttrInterface"), { #LIB::layout(cx, #a)? }
    "getMemorySpace"(MEMREF) -> Maybe(&Attr), { #LIB::memory_space(cx, #a) }
    "getMemorySpaceAsInt"(MEMREF) -> Int,
        { #LIB::memory_space(cx, #a).map_or(Some(0), |space| space.as_i64(cx))? }
    "getInputs"(FUNCTION) -> TYPES, { #a.as_function(cx)?.0 }
    "getResults"(FUNCTION) -> TYPES, { #a.as_function(cx)?.1 }
    "getNumInputs"(FUNCTION) -> Int, { #LIB::count(#a.as_function(cx)?.0) }
    "getNumResults"(FUNCTION) -> Int, { #LIB::count(#a.as_function(cx)?.1) }
    "getInput"(FUNCTION, Int) -> Type, { #LIB::at(#a.as_function(cx)?.0, #b)? }
    "getResult"(FUNCTION, Int) -> Type, { #LIB::at(#a.as_function(cx)?.1, #b)? }
    "getTypes"(Of(&Type, "|TupleType")) -> TYPES, { #LIB::tuple_types(cx, #a)? }
    "getType"(Of(&Type, "TupleType"), Int) -> Type, { #LIB::at(#LIB::tuple_types(cx, #a)?, #b)? }

    "getType"(Attr) -> Type, { #a.ty(cx)? }
    "getInt"(INTEGER_ATTR) -> Int, { #LIB::signed(cx, #a)? }
    "getSInt"(INTEGER_ATTR) -> Int, { #LIB::signed(cx, #a)? }
    "getUInt"(INTEGER_ATTR) -> Int, { #LIB::unsigned(cx, #a)? }
    "getValue"(Of(&Attr, "IntegerAttr")) -> AP_INT, { #a }
    "getValue"(Of(&Attr, "BoolAttr")) -> Bool, { #a.as_bool(cx)? }
    "getValue"(Of(&Attr, "FloatAttr")) -> Float, { #a.as_f64(cx)? }
    "getValue"(Of(&Attr, "StringAttr")) -> Str, { #a.as_str(cx)? }
    "getValue"(Of(&Attr, "FlatSymbolRefAttr")) -> Str, { #a.as_symbol(cx)? }
    "getValue"(Of(&Attr, "TypeAttr")) -> Type, { #a.as_type(cx)? }
    "getValue"(Of(&Attr, "ArrayAttr")) -> List(&Attr), { #a.as_array(cx)? }
    "getValue"(Of(&Attr, "AffineMapAttr")) -> MAP, { #a }
    "getValueAsDouble"(Of(&Attr, "|FloatAttr")) -> Float, { #a.as_f64(cx)? }
    "strref"(Of(&Attr, "|StringAttr")) -> Str, { #a.as_str(cx)? }
    "str"(Of(&Attr, "|StringAttr")) -> Str, { #a.as_str(cx)? }
    "size"(Of(&Attr, "|DenseArrayAttr|DictionaryAttr|StringAttr")) -> Int, { #LIB::size(cx, #a)? }
    "empty"(Of(&Attr, "|DenseArrayAttr|DictionaryAttr|StringAttr")) -> Bool,
        { (#LIB::size(cx, #a)? == 0) }
    "getSize"(Attr) -> Int, { #LIB::size(cx, #a)? }
    "get"(Of(&Attr, "|DictionaryAttr"), Str) -> Maybe(&Attr), { #a.entry(cx, #b) }
    "contains"(Of(&Attr, "|DictionaryAttr"), Str) -> Bool, { #a.entry(cx, #b).is_some() }
    "getRootReference"(SYMBOL) -> Of(&Attr, "StringAttr"), { #LIB::root_reference(cx, #a)? }
    "getElementType"(ELEMENTS) -> Type, { #a.ty(cx)?.element_type(cx)? }
    "getShapedType"(ELEMENTS) -> Type, { #a.ty(cx)? }
    "getNumElements"(ELEMENTS) -> Int, { #a.ty(cx)?.element_count(cx)? }
    "size"(ELEMENTS) -> Int, { #a.ty(cx)?.element_count(cx)? }
    "isSplat"(ELEMENTS) -> Bool, { #LIB::AttrClass::SplatElementsAttr.has(cx, #a) }
    "getSExtValue"(AP_INT) -> Int, { #LIB::signed(cx, #a)? }
    "getZExtValue"(AP_INT) -> Int, { #LIB::unsigned(cx, #a)? }
    "isNegative"(AP_INT) -> Bool, { #LIB::sign(cx, #a)?.is_lt() }
    "isNonNegative"(AP_INT) -> Bool, { #LIB::sign(cx, #a)?.is_ge() }
    "isStrictlyPositive"(AP_INT) -> Bool, { #LIB::sign(cx, #a)?.is_gt() }
    "isNonPositive"(AP_INT) -> Bool, { #LIB::sign(cx, #a)?.is_le() }
    "isZero"(AP_INT) -> Bool, { #LIB::sign(cx, #a)?.is_eq() }
    "isOne"(AP_INT) -> Bool, { (#a.as_u64(cx) == Some(1)) }
    "isPowerOf2"(AP_INT) -> Bool, { #LIB::is_power_of_two(cx, #a) }
    "convertToDouble"(Float) -> Float, { #a }
    "isNegative"(Float) -> Bool, { #a.is_sign_negative() }
    "isZero"(Float) -> Bool, { (#a == 0.0) }
    "isNaN"(Float) -> Bool, { #a.is_nan() }
    "isFinite"(Float) -> Bool, { #a.is_finite() }
    "isIdentity"(Of(&Attr, "AffineMap|AffineMapAttr|MemRefLayoutAttrInterface")) -> Bool,
        { #LIB::is_identity(cx, #a) }
    "isPermutation"(MAP) -> Bool, { #LIB::is_permutation(cx, #a) }
    "getNumDims"(MAP) -> Int, { i64::from(#a.as_affine_map(cx)?.dims) }
    "getNumSymbols"(MAP) -> Int, { i64::from(#a.as_affine_map(cx)?.symbols) }
    "getNumResults"(MAP) -> Int, { #LIB::count(&#a.as_affine_map(cx)?.results) }

    "empty"(Str) -> Bool, { #a.is_empty() }
    "size"(Str) -> Int, { #LIB::count(#a.as_bytes()) }
    "str"(Str) -> Str, { #a }
    "starts_with"(Str, Str) -> Bool, { #a.starts_with(#b) }
    "ends_with"(Str, Str) -> Bool, { #a.ends_with(#b) }
    "contains"(Str, Str) -> Bool, { #a.contains(#b) }

    "getOperation"(Op) -> Op, { #a }
    "getOperand"(Op, Int) -> Value, { #LIB::at(#a.operands(cx), #b)? }
    "getResult"(Op, Int) -> Value, { #LIB::at(#a.results(cx), #b)? }
    "getRegion"(Op, Int) -> Region, { #LIB::at(#a.regions(cx), #b)? }
    "getOperands"(Op) -> List(&Value), { #a.operands(cx) }
    "getResults"(Op) -> List(&Value), { #a.results(cx) }
    "getRegions"(Op) -> List(&Region), { #a.regions(cx) }
    "getOperandTypes"(Op) -> TYPES, { cx.types_of(#a.operands(cx)) }
    "getResultTypes"(Op) -> TYPES, { cx.types_of(#a.results(cx)) }
    "getNumOperands"(Op) -> Int, { #LIB::count(#a.operands(cx)) }
    "getNumResults"(Op) -> Int, { #LIB::count(#a.results(cx)) }
    "getNumRegions"(Op) -> Int, { #LIB::count(#a.regions(cx)) }
    "getNumSuccessors"(Op) -> Int, { #LIB::count(#a.successors(cx)) }
    "getParentOp"(Op) -> Maybe(&Op), { #a.parent_op(cx) }
    "getAttr"(Op, Str) -> Maybe(&Attr), { #a.attr(cx, #b) }
    "hasAttr"(Op, Str) -> Bool, { #a.attr(cx, #b).is_some() }
    "getName"(Op) -> Str, { #a.name(cx) }
    "getStringRef"(Str) -> Str, { #a }
    "getBlocks"(Region) -> List(&Block), { #a.blocks(cx) }
    "hasOneBlock"(Region) -> Bool, { (#a.blocks(cx).len() == 1) }
    "getArguments"(Region) -> List(&Value), { #a.arguments(cx) }
    "getArguments"(Block) -> List(&Value), { #a.arguments(cx) }
    "getNumArguments"(Region) -> Int, { #LIB::count(#a.arguments(cx)) }
    "getNumArguments"(Block) -> Int, { #LIB::count(#a.arguments(cx)) }
    "getArgument"(Region, Int) -> Value, { #LIB::at(#a.arguments(cx), #b)? }
    "getArgument"(Block, Int) -> Value, { #LIB::at(#a.arguments(cx), #b)? }
    "getArgumentTypes"(Region) -> TYPES, { cx.types_of(#a.arguments(cx)) }
    "getArgumentTypes"(Block) -> TYPES, { cx.types_of(#a.arguments(cx)) }
    "getTerminator"(Block) -> Op, { #a.terminator(cx)? }
];

/// Free functions, static methods, and the methods of `Builder` as `Builder::name`.
pub(super) const FUNCTIONS: &[Entry] = entries![|a, b, c|
    "getElementTypeOrSelf"(Type) -> Type, { #LIB::element_type_or_self(cx, #a) }
    "getElementTypeOrSelf"(Value) -> Type, { #LIB::element_type_or_self(cx, #a.ty(cx)) }
    "getElementTypeOrSelf"(Attr) -> Type, { #LIB::element_type_or_self(cx, #a.ty(cx)?) }
    "getFlattenedTypes"(Type) -> TYPES, { #LIB::flattened_types(cx, #a)? }
    "isOpaqueTypeWithName"(Type, Str, Str) -> Bool, { #LIB::is_opaque(cx, #a, #b, #c) }
    "verifyCompatibleShape"(Type, Type) -> Bool, { #LIB::have_compatible_shapes(cx, #a, #b) }
    "succeeded"(Bool) -> Bool, { #a }
    "failed"(Bool) -> Bool, { (!#a) }
    "OpTrait::util::getBroadcastedType"(Type, Type) -> Maybe(&Type), { #LIB::broadcast(cx, #a, #b) }
    "ShapedType::isDynamic"(Int) -> Bool, { (#a == rt::DYNAMIC) }
    "ShapedType::isStatic"(Int) -> Bool, { (#a != rt::DYNAMIC) }
    "ShapedType::isDynamicShape"(INTS) -> Bool, { #a.contains(&rt::DYNAMIC) }
    "isPowerOf2_32"(Int) -> Bool, { (#a as u32).is_power_of_two() }
    "isPowerOf2_64"(Int) -> Bool, { (#a as u64).is_power_of_two() }
    "min"(Int, Int) -> Int, { i64::min(#a, #b) }
    "max"(Int, Int) -> Int, { i64::max(#a, #b) }
    "abs"(Int) -> Int, { i64::wrapping_abs(#a) }

    "IntegerType::get"(Int) -> Type, { #LIB::integer(cx, #a, None)? }
    "IntegerType::get"(Int, Int) -> Type,
        { #LIB::integer(cx, #a, #LIB::at(&[None, Some(true), Some(false)], #b)?)? }
    "IndexType::get"() -> Type, { cx.index_type() }
    "NoneType::get"() -> Type, { cx.none_type() }
    "ComplexType::get"(Type) -> Type, { cx.ty(rt::TypeKind::Complex(#a)) }
    "TupleType::get"() -> Type, { cx.ty(rt::TypeKind::Tuple(Box::default())) }
    "TupleType::get"(TYPES) -> Type, { cx.ty(rt::TypeKind::Tuple(#a[..].into())) }
    "FunctionType::get"(TYPES, TYPES) -> Type, { cx.function_type(&#a, &#b) }
    "VectorType::get"(INTS, Type) -> A_VECTOR, { #LIB::vector(cx, &#a, #b, &[])? }
    "VectorType::get"(INTS, Type, List(&Bool)) -> A_VECTOR, { #LIB::vector(cx, &#a, #b, &#c)? }
    "VectorType::Builder"(Type) -> A_VECTOR, { #a }
    "RankedTensorType::get"(INTS, Type) -> Type, { cx.tensor_type(&#a, #b) }
    "UnrankedTensorType::get"(Type) -> Type, { cx.ty(rt::TypeKind::UnrankedTensor { element: #a }) }
    "MemRefType::get"(INTS, Type) -> Type, { cx.memref_type(&#a, #b) }
    "OpaqueType::get"(Str, Str) -> Type,
        { cx.ty(rt::TypeKind::Opaque { dialect: cx.ident(#a), text: #b.into() }) }
    "Builder::getIntegerType"(Int) -> Type, { #LIB::integer(cx, #a, None)? }
    "Builder::getIntegerType"(Int, Bool) -> Type, { #LIB::integer(cx, #a, Some(#b))? }
    "Builder::getI1Type"() -> Type, { cx.int_type(1) }
    "Builder::getI2Type"() -> Type, { cx.int_type(2) }
    "Builder::getI4Type"() -> Type, { cx.int_type(4) }
    "Builder::getI8Type"() -> Type, { cx.int_type(8) }
    "Builder::getI16Type"() -> Type, { cx.int_type(16) }
    "Builder::getI32Type"() -> Type, { cx.int_type(32) }
    "Builder::getI64Type"() -> Type, { cx.int_type(64) }
    "Builder::getIndexType"() -> Type, { cx.index_type() }
    "Builder::getNoneType"() -> Type, { cx.none_type() }
    "Builder::getFunctionType"(TYPES, TYPES) -> Type, { cx.function_type(&#a, &#b) }
    "Builder::getBF16Type"() -> Type, { cx.float_type(rt::FloatKind::BF16) }
    "Builder::getF16Type"() -> Type, { cx.float_type(rt::FloatKind::F16) }
    "Builder::getTF32Type"() -> Type, { cx.float_type(rt::FloatKind::TF32) }
    "Builder::getF32Type"() -> Type, { cx.float_type(rt::FloatKind::F32) }
    "Builder::getF64Type"() -> Type, { cx.float_type(rt::FloatKind::F64) }
    "Builder::getF80Type"() -> Type, { cx.float_type(rt::FloatKind::F80) }
    "Builder::getF128Type"() -> Type, { cx.float_type(rt::FloatKind::F128) }

    // `Builder::getFooAttr` is looked up as `FooAttr::get`.
    "UnitAttr::get"() -> Attr, { cx.unit_attr() }
    "BoolAttr::get"(Bool) -> Attr, { cx.bool_attr(#a) }
    "IntegerAttr::get"(Type, Int) -> Attr, { cx.int_attr(#a, #b) }
    "IndexAttr::get"(Int) -> Attr, { cx.index_attr(#a) }
    "I8IntegerAttr::get"(Int) -> Attr, { cx.int_attr(cx.int_type(8), #a) }
    "I16IntegerAttr::get"(Int) -> Attr, { cx.int_attr(cx.int_type(16), #a) }
    "I32IntegerAttr::get"(Int) -> Attr, { cx.int_attr(cx.int_type(32), #a) }
    "I64IntegerAttr::get"(Int) -> Attr, { cx.i64_attr(#a) }
    "FloatAttr::get"(Type, Float) -> Attr, { cx.float_attr(#a, #b) }
    "F32FloatAttr::get"(Float) -> Attr, { cx.float_attr(cx.float_type(rt::FloatKind::F32), #a) }
    "F64FloatAttr::get"(Float) -> Attr, { cx.float_attr(cx.float_type(rt::FloatKind::F64), #a) }
    "StringAttr::get"() -> Of(&Attr, "StringAttr"), { cx.string_attr("") }
    "StringAttr::get"(Str) -> Of(&Attr, "StringAttr"), { cx.string_attr(#a) }
    "SymbolRefAttr::get"(Str) -> Attr, { cx.symbol_attr(#a) }
    "FlatSymbolRefAttr::get"(Str) -> Attr, { cx.symbol_attr(#a) }
    "TypeAttr::get"(Type) -> Attr, { cx.type_attr(#a) }
    "AffineMapAttr::get"(MAP) -> Attr, { #a }
    "AffineMap::getMultiDimIdentityMap"(Int) -> MAP, { #LIB::identity_map(cx, #a)? }
    "DictionaryAttr::get"() -> Attr, { cx.dictionary_attr([]) }
    // No expression gives a named attribute, so the only list that fits is the empty one.
    "DictionaryAttr::get"(List(&Block)) -> Attr, { cx.dictionary_attr([]) }
    "ArrayAttr::get"(List(&Attr)) -> Attr, { cx.array_attr(#a.iter().copied()) }
    "AffineMapArrayAttr::get"(List(&Attr)) -> Attr, { cx.array_attr(#a.iter().copied()) }
    "BoolArrayAttr::get"(List(&Bool)) -> Attr, { #LIB::array(cx, &#a, |value| cx.bool_attr(value)) }
    "I32ArrayAttr::get"(INTS) -> Attr, { #LIB::array(cx, &#a, |value| cx.i32_attr(value as i32)) }
    "I64ArrayAttr::get"(INTS) -> Attr, { #LIB::array(cx, &#a, |value| cx.i64_attr(value)) }
    "IndexArrayAttr::get"(INTS) -> Attr, { #LIB::array(cx, &#a, |value| cx.index_attr(value)) }
    "F32ArrayAttr::get"(List(&Float)) -> Attr,
        { #LIB::array(cx, &#a, |value| cx.float_attr(cx.float_type(rt::FloatKind::F32), value)) }
    "F64ArrayAttr::get"(List(&Float)) -> Attr,
        { #LIB::array(cx, &#a, |value| cx.float_attr(cx.float_type(rt::FloatKind::F64), value)) }
    "StrArrayAttr::get"(List(&Str)) -> Attr, { #LIB::array(cx, &#a, |value| cx.string_attr(value)) }
    "TypeArrayAttr::get"(TYPES) -> Attr, { #LIB::array(cx, &#a, |value| cx.type_attr(value)) }
    "DenseBoolArrayAttr::get"(List(&Bool)) -> Attr, { cx.bool_array_attr(&#a) }
    "DenseI8ArrayAttr::get"(INTS) -> Attr, { #LIB::int_array(cx, 8, &#a)? }
    "DenseI16ArrayAttr::get"(INTS) -> Attr, { #LIB::int_array(cx, 16, &#a)? }
    "DenseI32ArrayAttr::get"(INTS) -> Attr, { #LIB::int_array(cx, 32, &#a)? }
    "DenseI64ArrayAttr::get"(INTS) -> Attr, { cx.i64_array_attr(&#a) }
    "DenseF32ArrayAttr::get"(List(&Float)) -> Attr, { #LIB::float_array(cx, 32, &#a)? }
    "DenseF64ArrayAttr::get"(List(&Float)) -> Attr, { #LIB::float_array(cx, 64, &#a)? }
    "DenseIntElementsAttr::get"(Type, INTS) -> Attr, { #LIB::int_elements(cx, #a, &#b)? }
    "DenseElementsAttr::get"(Type, INTS) -> Attr, { #LIB::int_elements(cx, #a, &#b)? }
    "DenseElementsAttr::get"(Type, List(&Float)) -> Attr, { #LIB::float_elements(cx, #a, &#b)? }
];

/// The variants of the runtime's `TypeClass`.
pub(super) const TYPE_CLASSES: &[&str] = &[
    "BaseMemRefType",
    "ComplexType",
    "FixedVectorType",
    "FloatType",
    "FunctionType",
    "IndexType",
    "IntegerType",
    "MemRefType",
    "NoneType",
    "OpaqueType",
    "RankedTensorType",
    "ScalableVectorType",
    "ShapedType",
    "TensorType",
    "TupleType",
    "UnrankedMemRefType",
    "UnrankedTensorType",
    "VectorType",
    "MemRefElementTypeInterface",
    "VectorElementTypeInterface",
    "PtrLikeTypeInterface",
];

/// The variants of the runtime's `AttrClass`.
pub(super) const ATTR_CLASSES: &[&str] = &[
    "AffineMapAttr",
    "ArrayAttr",
    "BoolAttr",
    "DenseArrayAttr",
    "DenseBoolArrayAttr",
    "DenseElementsAttr",
    "DenseF32ArrayAttr",
    "DenseF64ArrayAttr",
    "DenseFPElementsAttr",
    "DenseI16ArrayAttr",
    "DenseI32ArrayAttr",
    "DenseI64ArrayAttr",
    "DenseI8ArrayAttr",
    "DenseIntElementsAttr",
    "DenseIntOrFPElementsAttr",
    "DenseResourceElementsAttr",
    "DenseStringElementsAttr",
    "DictionaryAttr",
    "DistinctAttr",
    "ElementsAttr",
    "FlatSymbolRefAttr",
    "FloatAttr",
    "IntegerAttr",
    "IntegerSetAttr",
    "LocationAttr",
    "MemRefLayoutAttrInterface",
    "OpaqueAttr",
    "SparseElementsAttr",
    "SplatElementsAttr",
    "StridedLayoutAttr",
    "StringAttr",
    "SymbolRefAttr",
    "TypeAttr",
    "TypedAttr",
    "UnitAttr",
];

/// The variant of the runtime's `FloatKind` for a class such as `Float32Type`.
pub(super) fn float_kind(class: &str) -> Option<Ident> {
    const SIZES: &[&str] = &[
        "4E2M1FN",
        "6E2M3FN",
        "6E3M2FN",
        "8E5M2",
        "8E4M3",
        "8E4M3FN",
        "8E5M2FNUZ",
        "8E4M3FNUZ",
        "8E4M3B11FNUZ",
        "8E3M4",
        "8E8M0FNU",
        "16",
        "32",
        "64",
        "80",
        "128",
    ];
    let name = class.strip_suffix("Type")?;
    match (name, name.strip_prefix("Float")) {
        ("BFloat16", _) => Some(format_ident!("BF16")),
        (_, Some("TF32")) => Some(format_ident!("TF32")),
        (_, Some(size)) if SIZES.contains(&size) => Some(format_ident!("F{size}")),
        _ => None,
    }
}

/// Op traits whose variant of the runtime's `Trait` has the same name.
pub(super) const OP_TRAITS: &[&str] = &[
    "AffineScope",
    "ConstantLike",
    "Elementwise",
    "IsCommutative",
    "IsIsolatedFromAbove",
    "IsTerminator",
    "ReturnLike",
    "SymbolTable",
];
