// Constraints on builtin types.

#ifndef COMMON_TYPE_CONSTRAINTS_TD
#define COMMON_TYPE_CONSTRAINTS_TD

include "mlir/IR/Constraints.td"
include "mlir/IR/DialectBase.td"

class Type<Pred condition, string descr = "", string cppType = "::mlir::Type">
    : TypeConstraint<condition, descr, cppType> {
  string description = "";
  string builderCall = "";
}
class DialectType<Dialect d, Pred condition, string descr = "", string cppType = "::mlir::Type">
    : Type<condition, descr, cppType> { Dialect dialect = d; }
class TypeAlias<Type t, string summary = t.summary> : Type<t.predicate, summary, t.cppType> {
  let description = t.description; let builderCall = t.builderCall;
}
class BuildableType<code builder> { code builderCall = builder; }
class SameBuildabilityAs<Type type, code builder> {
  code builderCall = !if(!empty(type.builderCall), "", builder);
}

// How many values.

class Optional<Type type>
    : TypeConstraint<type.predicate, type.summary, type.cppType> { Type baseType = type; }
class Variadic<Type type>
    : TypeConstraint<type.predicate, "variadic of " # type.summary, type.cppType> {
  Type baseType = type; int minSize = 0;
}
class VariadicOfVariadic<Type type, string variadicSegmentAttrName>
    : Variadic<type> { string segmentAttrName = variadicSegmentAttrName; }

// Combinations.

class AnyTypeOf<list<Type> allowedTypeList, string summary = "", string cppType = "::mlir::Type">
    : Type<Or<!foreach(t, allowedTypeList, t.predicate)>,
           !if(!empty(summary), !interleave(!foreach(t, allowedTypeList, t.summary), " or "),
               summary),
           cppType> { list<Type> allowedTypes = allowedTypeList; }
class AllOfType<list<Type> allowedTypeList, string summary = "", string cppType = "::mlir::Type">
    : Type<And<!foreach(t, allowedTypeList, t.predicate)>,
           !if(!empty(summary), !interleave(!foreach(t, allowedTypeList, t.summary), " and "),
               summary),
           cppType> { list<Type> allowedTypes = allowedTypeList; }
class ConfinedType<Type type, list<Pred> predicates, string summary = "",
                   string cppType = type.cppType>
    : Type<And<!listconcat([type.predicate], predicates)>, summary, cppType> {
  Type baseType = type; list<Pred> predicateList = predicates;
}

// Scalars, and other types with no shape.

class Ods_Builtin<string kind, string summary> : Type<Ods_Isa<kind>, summary, "::mlir::" # kind>;

def AnyType : Type<CPred<"true">, "any type">;
def AnyInteger : Ods_Builtin<"IntegerType", "integer">;
def AnyFloat : Ods_Builtin<"FloatType", "floating-point">;
def AnyComplex : Ods_Builtin<"ComplexType", "complex-type">;
def AnyTuple : Ods_Builtin<"TupleType", "tuple">;
def FunctionType : Ods_Builtin<"FunctionType", "function type">;
def GraphType : Ods_Builtin<"GraphType", "graph type">;
def Index : Ods_Builtin<"IndexType", "index">, BuildableType<"$_builder.getIndexType()">;
def NoneType : Ods_Builtin<"NoneType", "none type">,
               BuildableType<"$_builder.getType<::mlir::NoneType>()">;

def AnySignlessInteger
    : Type<CPred<"$_self.isSignlessInteger()">, "signless integer", "::mlir::IntegerType">;
def AnySignedInteger : Type<CPred<"$_self.isSignedInteger()">, "signed integer">;
def AnyUnsignedInteger : Type<CPred<"$_self.isUnsignedInteger()">, "unsigned integer">;
def AnySignlessIntegerOrIndex
    : Type<CPred<"$_self.isSignlessIntOrIndex()">, "signless integer or index">;

class Ods_Integer<int width, string sign, string signArgument>
    : Type<CPred<"$_self.is" # sign # "Integer(" # width # ")">,
           width # "-bit " # !tolower(sign) # " integer", "::mlir::IntegerType">,
      BuildableType<"$_builder.getIntegerType(" # width # signArgument # ")"> {
  int bitwidth = width;
}
class I<int width> : Ods_Integer<width, "Signless", "">;
class SI<int width> : Ods_Integer<width, "Signed", ", /*isSigned=*/true">;
class UI<int width> : Ods_Integer<width, "Unsigned", ", /*isSigned=*/false">;
class AnyI<int width> : Type<CPred<"$_self.isInteger(" # width # ")">, width # "-bit integer"> {
  int bitwidth = width;
}
class F<int width>
    : Type<CPred<"$_self.isF" # width # "()">, width # "-bit float", "::mlir::FloatType">,
      BuildableType<"$_builder.getF" # width # "Type()"> { int bitwidth = width; }

foreach n = [1, 8, 16, 32, 64] in {
  def "I" # n : I<n>;
  def "SI" # n : SI<n>;
  def "UI" # n : UI<n>;
  def "AnyI" # n : AnyI<n>;
}
def I128 : I<128>;
foreach n = [16, 32, 64, 80, 128] in
  def "F" # n : F<n>;

class Ods_Float<string kind, string spelling>
    : Type<Ods_Isa<kind # "Type">, spelling # " type">,
      BuildableType<"$_builder.getType<" # kind # "Type>()">;
def BF16 : Ods_Float<"BFloat16", "bfloat16">;
def TF32 : Ods_Float<"FloatTF32", "tf32">;
foreach id = ["4E2M1FN", "6E2M3FN", "6E3M2FN", "8E3M4", "8E4M3", "8E4M3B11FNUZ", "8E4M3FN",
              "8E4M3FNUZ", "8E5M2", "8E5M2FNUZ", "8E8M0FNU"] in
  def "F" # id : Ods_Float<"Float" # id, "f" # id>;

class AnyIntOfWidths<list<int> widths> : AnyTypeOf<!foreach(n, widths, AnyI<n>),
    !interleave(widths, "/") # "-bit integer", "::mlir::IntegerType">;
class SignlessIntOfWidths<list<int> widths>
    : AnyTypeOf<!foreach(n, widths, I<n>), !interleave(widths, "/") # "-bit signless integer">;
class SignedIntOfWidths<list<int> widths>
    : AnyTypeOf<!foreach(n, widths, SI<n>), !interleave(widths, "/") # "-bit signed integer">;
class UnsignedIntOfWidths<list<int> widths>
    : AnyTypeOf<!foreach(n, widths, UI<n>), !interleave(widths, "/") # "-bit unsigned integer">;
class FloatOfWidths<list<int> widths>
    : AnyTypeOf<!foreach(n, widths, F<n>), !interleave(widths, "/") # "-bit float">;

class Complex<Type elType>
    : ConfinedType<AnyComplex,
        [Ods_On<"::llvm::cast<::mlir::ComplexType>($_self).getElementType()", elType.predicate>],
        "complex type with " # elType.summary # " elements">,
      SameBuildabilityAs<elType, "::mlir::ComplexType::get($_builder.get" # elType # "Type())"> {
  Type elementType = elType;
}
class OpaqueType<string dialect, string name, string summary>
    : Type<CPred<"isOpaqueTypeWithName($_self, \"" # dialect # "\", \"" # name # "\")">, summary,
           "::mlir::OpaqueType">,
      BuildableType<"::mlir::OpaqueType::get($_builder.getStringAttr(\"" # dialect # "\"), \""
                    # name # "\")">;

// Containers.

foreach id = ["BaseMemRef", "MemRef", "RankedTensor", "Shaped", "Tensor", "Tuple",
              "UnrankedMemRef", "UnrankedTensor"] in
  def "Is" # id # "TypePred" : Ods_Isa<id # "Type">;
def IsTensorOrMemRefTypePred : Or<[IsTensorTypePred, IsMemRefTypePred]>;
def HasRankPred : Ods_As<"ShapedType", "hasRank()">;
def HasStaticShapePred : Ods_As<"ShapedType", "hasStaticShape()">;
def HasStridesPred : Ods_As<"MemRefType", "isStrided()">;
def HasValueSemanticsPred : CPred<"$_self.hasTrait<::mlir::ValueSemantics>()">;

class Ods_OneOf<Pred guard, string kind, string query, list<int> values>
    : And<[guard, Or<!foreach(n, values, Ods_As<kind, query # "() == " # n>)>]>;
class HasAnyRankOfPred<list<int> ranks> : Ods_OneOf<HasRankPred, "ShapedType", "getRank", ranks>;
class HasRankGreaterOrEqualPred<int rank>
    : And<[HasRankPred, Ods_As<"ShapedType", "getRank() >= " # rank>]>;

// The smallest rank that has dimension `value`, which counts from the end if negative.
class NormalizeIndex<int value> { int ret = !if(!ge(value, 0), !add(value, 1), !mul(value, -1)); }
class IsNthDimSizeIsOneOfPred<int n, list<int> allowedSizes>
    : And<[Ods_As<"ShapedType", "getRank() >= " # NormalizeIndex<n>.ret>,
           CPred<"::llvm::is_contained(::llvm::ArrayRef<int64_t>({"
               # !interleave(allowedSizes, ", ")
                 # "}), ::llvm::cast<::mlir::ShapedType>($_self).getDimSize("
                 # !if(!ge(n, 0), "", "::llvm::cast<::mlir::ShapedType>($_self).getRank() + ")
                 # n # "))">]>;
class ShapedTypeWithNthDimOfSize<int n, list<int> allowedSizes>
    : Type<IsNthDimSizeIsOneOfPred<n, allowedSizes>,
           " with dim " # n # " having a size of {" # !interleave(allowedSizes, ", ") # "}",
           "::mlir::ShapedType">;

class ContainerType<Type etype, Pred containerPred, code elementTypeCall, string descr,
                    string cppType = "::mlir::Type">
    : Type<And<[containerPred, Ods_On<elementTypeCall, etype.predicate>]>,
           descr # " of " # etype.summary # " values", cppType>;
class ShapedContainerType<list<Type> allowedTypes, Pred containerPred, string descr,
                          string cppType = "::mlir::Type">
    : Type<And<[containerPred, Concat<"[](::mlir::Type elementType) { return ",
                  Ods_On<"elementType", AnyTypeOf<allowedTypes>.predicate>,
                  "; }(::llvm::cast<::mlir::ShapedType>($_self).getElementType())">]>,
           descr # " of " # AnyTypeOf<allowedTypes>.summary # " values", cppType>;
class MixedContainerType<Type etype, Pred containerPred, code elementTypesCall, string descr>
    : Type<And<[containerPred,
                Concat<"::llvm::all_of(" # elementTypesCall
                    # ", [](::mlir::Type t) { return t && (",
                       Ods_On<"t", etype.predicate>, "); })">]>,
           descr # " with any combination of " # etype.summary # " values"> {
  Type elementType = etype; code getElementTypesCall = elementTypesCall;
}

def AnyShaped : ShapedContainerType<[AnyType], IsShapedTypePred, "shaped", "::mlir::ShapedType">;
class TensorOrMemRef<list<Type> allowedTypes> : ShapedContainerType<allowedTypes,
    IsTensorOrMemRefTypePred, "Tensor or MemRef", "::mlir::ShapedType">;
class TupleOf<list<Type> allowedTypes> : MixedContainerType<AnyTypeOf<allowedTypes>,
    IsTupleTypePred, "::llvm::cast<::mlir::TupleType>($_self).getTypes()", "tuple">;
class NestedTupleOf<list<Type> allowedTypes> : MixedContainerType<AnyTypeOf<allowedTypes>,
    IsTupleTypePred, "getFlattenedTypes(::llvm::cast<::mlir::TupleType>($_self))", "nested tuple">;

// A scalar, or a vector or tensor of it.

class ValueSemanticsContainerOf<list<Type> allowedTypes>
    : ShapedContainerType<allowedTypes, HasValueSemanticsPred, "container with value semantics">;
class TypeOrValueSemanticsContainer<Type allowedType, string name>
    : Type<Or<[allowedType.predicate, ValueSemanticsContainerOf<[allowedType]>.predicate]>, name>;
def BoolLike : TypeOrValueSemanticsContainer<I1, "bool-like">;
def FloatLike : TypeOrValueSemanticsContainer<AnyFloat, "floating-point-like">;
def SignlessIntegerLike : TypeOrValueSemanticsContainer<AnySignlessInteger, "signless-integer">;
def SignlessIntegerOrIndexLike
    : TypeOrValueSemanticsContainer<AnySignlessIntegerOrIndex, "signless-integer-like">;
class Ods_OrFloatLike<Type other, string summary>
    : TypeConstraint<Or<[other.predicate, FloatLike.predicate]>,
        summary # " or floating-point-like">;
def SignlessIntegerOrFloatLike : Ods_OrFloatLike<SignlessIntegerLike, "signless-integer-like">;
def SignlessIntegerOrIndexOrFloatLike
    : Ods_OrFloatLike<SignlessIntegerOrIndexLike, "signless-integer-or-index-like">;

// Tensors.

class Ods_Container<string kind, list<Type> elements, list<Pred> preds, string summary>
    : ShapedContainerType<elements, And<!listconcat([Ods_Isa<kind>], preds)>, summary,
        "::mlir::" # kind>;
class TensorOf<list<Type> allowedTypes, list<Pred> preds = [], string summary = "tensor">
    : Ods_Container<"TensorType", allowedTypes, preds, summary>;
class RankedTensorOf<list<Type> allowedTypes, list<Pred> preds = [],
    string summary = "ranked tensor">
    : Ods_Container<"RankedTensorType", allowedTypes, preds, summary>;
class UnrankedTensorOf<list<Type> allowedTypes, list<Pred> preds = [],
                       string summary = "unranked tensor">
    : Ods_Container<"UnrankedTensorType", allowedTypes, preds, summary>;
class Non0RankedTensorOf<list<Type> allowedTypes>
    : TensorOf<allowedTypes, [HasRankGreaterOrEqualPred<1>], "non-0-ranked.tensor">;
class StaticShapeTensorOf<list<Type> allowedTypes>
    : RankedTensorOf<allowedTypes, [HasStaticShapePred], "statically shaped tensor">;
class TensorRankOf<list<Type> allowedTypes, list<int> ranks>
    : RankedTensorOf<allowedTypes, [HasAnyRankOfPred<ranks>],
        !interleave(ranks, "D/") # "D tensor">;
class 0DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [0]>;
class 1DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [1]>;
class 2DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [2]>;
class 3DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [3]>;
class 4DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [4]>;

def AnyTensor : TensorOf<[AnyType]>;
def AnyRankedTensor : RankedTensorOf<[AnyType]>;
def AnyUnrankedTensor : UnrankedTensorOf<[AnyType]>;
def AnyNon0RankedTensor : Non0RankedTensorOf<[AnyType]>;
def AnyStaticShapeTensor : StaticShapeTensorOf<[AnyType]>;
def AnyNon0RankedOrUnrankedTensor : AnyTypeOf<[AnyUnrankedTensor, AnyNon0RankedTensor],
    "non-0-ranked or unranked tensor", "::mlir::TensorType">;

// Memrefs.

class MemRefOf<list<Type> allowedTypes> : Ods_Container<"MemRefType", allowedTypes, [], "memref">;
class UnrankedMemRefOf<list<Type> allowedTypes>
    : Ods_Container<"UnrankedMemRefType", allowedTypes, [], "unranked.memref">;
class RankedOrUnrankedMemRefOf<list<Type> allowedTypes, list<Pred> preds = [],
                               string summary = "ranked or unranked memref">
    : Ods_Container<"BaseMemRefType", allowedTypes, preds, summary>;
class Ods_MemRefThat<list<Type> elements, Pred test, string prefix>
    : ConfinedType<MemRefOf<elements>, [test], prefix # MemRefOf<elements>.summary>;
class Non0RankedMemRefOf<list<Type> allowedTypes>
    : Ods_MemRefThat<allowedTypes, HasRankGreaterOrEqualPred<1>, "non-0-ranked.">;
class StaticShapeMemRefOf<list<Type> allowedTypes>
    : Ods_MemRefThat<allowedTypes, HasStaticShapePred, "statically shaped ">;
class StridedMemRefOf<list<Type> allowedTypes>
    : Ods_MemRefThat<allowedTypes, HasStridesPred, "strided ">;
class MemRefRankOf<list<Type> allowedTypes, list<int> ranks>
    : Ods_MemRefThat<allowedTypes, HasAnyRankOfPred<ranks>, !interleave(ranks, "D/") # "D ">;
// Despite its name, LLVM 22 does not check the strides here.
class StridedMemRefRankOf<list<Type> allowedTypes, list<int> ranks>
    : Ods_MemRefThat<allowedTypes, HasAnyRankOfPred<ranks>, !interleave(ranks, "D/") # "D ">;

def AnyMemRef : MemRefOf<[AnyType]>;
def AnyUnrankedMemRef : UnrankedMemRefOf<[AnyType]>;
def AnyRankedOrUnrankedMemRef : RankedOrUnrankedMemRefOf<[AnyType]>;
def AnyNon0RankedMemRef : Non0RankedMemRefOf<[AnyType]>;
def AnyStaticShapeMemRef : StaticShapeMemRefOf<[AnyType]>;
def AnyStridedMemRef : StridedMemRefOf<[AnyType]>;
def AnyNon0RankedOrUnrankedMemRef : AnyTypeOf<[AnyUnrankedMemRef, AnyNon0RankedMemRef]>;
class AnyStridedMemRefOfRank<int rank>
    : AllOfType<[AnyStridedMemRef, MemRefRankOf<[AnyType], [rank]>],
    AnyStridedMemRef.summary # " of rank " # rank>;

foreach id = ["I1", "I8", "I16", "I32", "I64", "BF16", "F16", "F32", "F64"] in {
  def id # "Tensor" : TensorOf<[!cast<Type>(id)]>;
  def id # "MemRef" : MemRefOf<[!cast<Type>(id)]>;
}
def IndexTensor : TensorOf<[Index]>;

// Vectors.

defvar Ods_HasDims = Ods_As<"VectorType", "getRank() > 0">;
def IsVectorOfAnyRankTypePred : Ods_Isa<"VectorType">;
def IsFixedVectorOfAnyRankTypePred : Ods_Isa<"FixedVectorType">;
def IsVectorTypeWithAnyDimScalablePred : Ods_Isa<"ScalableVectorType">;
def IsVectorOfNonZeroRankTypePred : And<[IsVectorOfAnyRankTypePred, Ods_HasDims]>;
def IsFixedVectorOfNonZeroRankTypePred : And<[IsFixedVectorOfAnyRankTypePred, Ods_HasDims]>;
def IsVectorTypeWithAllDimsScalablePred
    : And<[IsVectorOfNonZeroRankTypePred, Ods_As<"VectorType", "allDimsScalable()">]>;
def IsVectorTypeWithOnlyTrailingDimScalablePred
    : And<[IsVectorOfNonZeroRankTypePred, Ods_As<"VectorType", "getScalableDims().back()">,
           CPred<"!llvm::is_contained(::llvm::cast<::mlir::VectorType>($_self)"
                 ".getScalableDims().drop_back(), true)">]>;

class IsVectorOfRankPred<list<int> allowedRanks>
    : Ods_OneOf<IsVectorOfNonZeroRankTypePred, "VectorType", "getRank", allowedRanks>;
class IsFixedVectorOfRankPred<list<int> allowedRanks>
    : Ods_OneOf<IsFixedVectorOfAnyRankTypePred, "VectorType", "getRank", allowedRanks>;
class IsScalableVectorOfRankPred<list<int> allowedRanks>
    : Ods_OneOf<IsVectorTypeWithAnyDimScalablePred, "VectorType", "getRank", allowedRanks>;
class IsVectorOfLengthPred<list<int> allowedLengths>
    : Ods_OneOf<IsVectorOfNonZeroRankTypePred, "VectorType", "getNumElements", allowedLengths>;
class IsFixedVectorOfLengthPred<list<int> allowedLengths>
    : Ods_OneOf<IsFixedVectorOfAnyRankTypePred, "VectorType", "getNumElements", allowedLengths>;
class IsScalableVectorOfLengthPred<list<int> allowedLengths>
    : Ods_OneOf<IsVectorTypeWithAnyDimScalablePred, "VectorType", "getNumElements", allowedLengths>;
class IsVectorOfMinLengthPred<int minLength>
    : And<[IsVectorOfNonZeroRankTypePred,
        Ods_As<"VectorType", "getNumElements() >= " # minLength>]>;
class IsVectorOfMaxLengthPred<int maxLength>
    : And<[IsVectorOfNonZeroRankTypePred,
        Ods_As<"VectorType", "getNumElements() <= " # maxLength>]>;
class IsVectorOfShape<list<int> shape>
    : Ods_As<"VectorType",
        "getShape() == ::llvm::ArrayRef<int64_t>({" # !interleave(shape, ", ") # "})">;

class Ods_VectorOf<list<Type> elements, Pred test, string summary>
    : ShapedContainerType<elements, test, summary, "::mlir::VectorType">;
class VectorOfAnyRankOf<list<Type> allowedTypes>
    : Ods_VectorOf<allowedTypes, IsVectorOfAnyRankTypePred, "vector">;
class VectorOfNonZeroRankOf<list<Type> allowedTypes>
    : Ods_VectorOf<allowedTypes, IsVectorOfNonZeroRankTypePred, "vector">;
class FixedVectorOfAnyRank<list<Type> allowedTypes>
    : Ods_VectorOf<allowedTypes, IsFixedVectorOfAnyRankTypePred, "fixed-length vector">;
class FixedVectorOfNonZeroRankOf<list<Type> allowedTypes>
    : Ods_VectorOf<allowedTypes, IsFixedVectorOfNonZeroRankTypePred, "fixed-length vector">;
class ScalableVectorOfAnyRank<list<Type> allowedTypes>
    : Ods_VectorOf<allowedTypes, IsVectorTypeWithAnyDimScalablePred, "scalable vector">;
class VectorWithTrailingDimScalableOf<list<Type> allowedTypes>
    : Ods_VectorOf<allowedTypes, IsVectorTypeWithOnlyTrailingDimScalablePred,
        "trailing scalable vector">;
class FixedVectorOfShapeAndType<list<int> shape, Type elType>
    : Ods_VectorOf<[elType], And<[IsVectorOfShape<shape>, IsFixedVectorOfAnyRankTypePred]>,
                   "vector<" # !interleave(shape, "x") # "x" # elType # ">">,
      BuildableType<"::mlir::VectorType::get({" # !interleave(shape, " ,") # "} , "
                    # elType.builderCall # " );">;

def AnyVectorOfAnyRank : VectorOfAnyRankOf<[AnyType]>;
def AnyVectorOfNonZeroRank : VectorOfNonZeroRankOf<[AnyType]>;
def AnyFixedVectorOfAnyRank : FixedVectorOfAnyRank<[AnyType]>;
def AnyFixedVectorOfNonZeroRank : FixedVectorOfNonZeroRankOf<[AnyType]>;
def AnyScalableVectorOfAnyRank : ScalableVectorOfAnyRank<[AnyType]>;

// These summaries are suffixes, for `Ods_VectorAll` to join.
class Ods_VectorSized<Pred test, string what, list<int> sizes>
    : Type<test, " of " # what # " " # !interleave(sizes, "/"), "::mlir::VectorType">;
class VectorOfRank<list<int> allowedRanks>
    : Ods_VectorSized<IsVectorOfRankPred<allowedRanks>, "ranks", allowedRanks>;
class FixedVectorOfRank<list<int> allowedRanks>
    : Ods_VectorSized<IsFixedVectorOfRankPred<allowedRanks>, "ranks", allowedRanks>;
class ScalableVectorOfRank<list<int> allowedRanks>
    : Ods_VectorSized<IsScalableVectorOfRankPred<allowedRanks>, "ranks", allowedRanks>;
class VectorOfLength<list<int> allowedLengths>
    : Ods_VectorSized<IsVectorOfLengthPred<allowedLengths>, "length", allowedLengths>;
class FixedVectorOfLength<list<int> allowedLengths>
    : Ods_VectorSized<IsFixedVectorOfLengthPred<allowedLengths>, "length", allowedLengths>;
class ScalableVectorOfLength<list<int> allowedLengths>
    : Ods_VectorSized<IsScalableVectorOfLengthPred<allowedLengths>, "length", allowedLengths>;
class VectorOfMinLength<int minLength>
    : Ods_VectorSized<IsVectorOfMinLengthPred<minLength>, "at least length", [minLength]>;
class VectorOfMaxLength<int maxLength>
    : Ods_VectorSized<IsVectorOfMaxLengthPred<maxLength>, "at most length", [maxLength]>;

class Ods_VectorAll<list<Type> parts>
    : AllOfType<parts, !interleave(!foreach(t, parts, t.summary), ""), "::mlir::VectorType">;
class VectorOfRankAndType<list<int> allowedRanks, list<Type> allowedTypes>
    : Ods_VectorAll<[VectorOfNonZeroRankOf<allowedTypes>, VectorOfRank<allowedRanks>]>;
class FixedVectorOfRankAndType<list<int> allowedRanks, list<Type> allowedTypes>
    : Ods_VectorAll<[FixedVectorOfAnyRank<allowedTypes>, VectorOfRank<allowedRanks>]>;
class VectorOfLengthAndType<list<int> allowedLengths, list<Type> allowedTypes>
    : Ods_VectorAll<[VectorOfNonZeroRankOf<allowedTypes>, VectorOfLength<allowedLengths>]>;
class FixedVectorOfLengthAndType<list<int> allowedLengths, list<Type> allowedTypes>
    : Ods_VectorAll<[FixedVectorOfAnyRank<allowedTypes>, FixedVectorOfLength<allowedLengths>]>;
class ScalableVectorOfLengthAndType<list<int> allowedLengths, list<Type> allowedTypes>
    : Ods_VectorAll<[ScalableVectorOfAnyRank<allowedTypes>,
        ScalableVectorOfLength<allowedLengths>]>;
class VectorOfMinMaxLengthAndType<int minLength, int maxLength, list<Type> allowedTypes>
    : Ods_VectorAll<[VectorOfNonZeroRankOf<allowedTypes>, VectorOfMinLength<minLength>,
                     VectorOfMaxLength<maxLength>]>;
class ScalableVectorOfRankAndLengthAndType<list<int> allowedRanks, list<int> allowedLengths,
                                           list<Type> allowedTypes>
    : Ods_VectorAll<[ScalableVectorOfRank<allowedRanks>, ScalableVectorOfAnyRank<allowedTypes>,
                     ScalableVectorOfLength<allowedLengths>]>;
class VectorWithTrailingDimScalableOfSizeAndType<list<int> allowedTrailingSizes,
    list<Type> allowedTypes>
    : Ods_VectorAll<[VectorWithTrailingDimScalableOf<allowedTypes>,
                     ShapedTypeWithNthDimOfSize<-1, allowedTrailingSizes>]>;

#endif
