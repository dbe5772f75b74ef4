// The builtin types, for use as constraints. The runtime has their parameters and syntax.

#ifndef BUILTIN_TYPES
#define BUILTIN_TYPES

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinDialect.td"
include "mlir/IR/BuiltinTypeInterfaces.td"
include "mlir/IR/CommonTypeConstraints.td"

let cppNamespace = "::mlir" in
def ValueSemantics : NativeTypeTrait<"ValueSemantics">;

class Builtin_Type<string name, string typeMnemonic, list<Trait> traits = [],
                   string baseCppClass = "::mlir::Type">
    : TypeDef<Builtin_Dialect, name, traits, baseCppClass> {
  let typeName = "builtin." # typeMnemonic;
}
class Ods_Summary<string text> { string summary = text; }
// A type with parameters has no one instance to build.
class Ods_Parametric<string text> : Ods_Summary<text> { string builderCall = ""; }

class Builtin_FloatType<string name, string mnemonic, list<string> declaredInterfaceMethods = []>
    : Builtin_Type<name, mnemonic, [DeclareTypeInterfaceMethods<FloatTypeInterface,
                                      ["getFloatSemantics"] # declaredInterfaceMethods>]>;
class Builtin_CachedFloatType<string name, string mnemonic,
    list<string> declaredInterfaceMethods = []>
    : Builtin_FloatType<name, mnemonic, declaredInterfaceMethods>;

foreach row = [["4E2M1FN", "2-bit exponent and 1-bit mantissa"],
               ["6E2M3FN", "2-bit exponent and 3-bit mantissa"],
               ["6E3M2FN", "3-bit exponent and 2-bit mantissa"],
               ["8E3M4", "3 bits exponent and 4 bit mantissa"],
               ["8E4M3", "3 bit mantissa"], ["8E4M3B11FNUZ", "3 bit mantissa"],
               ["8E4M3FN", "3 bit mantissa"], ["8E4M3FNUZ", "3 bit mantissa"],
               ["8E5M2", "2 bit mantissa"], ["8E5M2FNUZ", "2 bit mantissa"],
               ["8E8M0FNU", "8-bit exponent, no mantissa or sign"]] in
  def "Builtin_Float" # row[0] : Builtin_FloatType<"Float" # row[0], "f" # row[0]>,
      Ods_Summary<!substr(row[0], 0, 1) # "-bit floating point with " # row[1]>;
foreach row = [["BFloat16", "bf16", "bfloat16"], ["FloatTF32", "tf32", "TF32"],
               ["Float16", "f16", "16-bit"], ["Float32", "f32", "32-bit"],
                   ["Float64", "f64", "64-bit"],
               ["Float80", "f80", "80-bit"], ["Float128", "f128", "128-bit"]] in
  def "Builtin_" # row[0] : Builtin_CachedFloatType<row[0], row[1]>,
      Ods_Summary<row[2] # " floating-point type">;

def Builtin_None : Builtin_Type<"None", "none">, Ods_Summary<"A unit type">;
def Builtin_Index : Builtin_Type<"Index", "index", [VectorElementTypeInterface]>,
    Ods_Summary<"Integer-like type with unknown platform-dependent bit width">;
def Builtin_Integer : Builtin_Type<"Integer", "integer", [VectorElementTypeInterface]>,
    Ods_Parametric<"Integer type with arbitrary precision up to a fixed limit">;
def Builtin_Complex : Builtin_Type<"Complex", "complex">,
    Ods_Parametric<"Complex number with a parameterized element type">;
def Builtin_Opaque
    : Builtin_Type<"Opaque", "opaque">, Ods_Parametric<"Type of a non-registered dialect">;
def Builtin_Tuple
    : Builtin_Type<"Tuple", "tuple">, Ods_Parametric<"Fixed-sized collection of other types">;

class Builtin_FunctionLike<string Name, string typeMnemonic>
    : Builtin_Type<Name, typeMnemonic>,
        Ods_Parametric<"Map from a list of inputs to a list of results">;
def Builtin_Function : Builtin_FunctionLike<"Function", "function">;
def Builtin_Graph : Builtin_FunctionLike<"Graph", "graph">;

def Builtin_MemRef
    : Builtin_Type<"MemRef", "memref", [PtrLikeTypeInterface, ShapedTypeInterface],
        "BaseMemRefType">,
      Ods_Parametric<"Shaped reference to a region of memory">;
def Builtin_UnrankedMemRef
    : Builtin_Type<"UnrankedMemRef", "unranked_memref", Builtin_MemRef.traits, "BaseMemRefType">,
      Ods_Parametric<"Shaped reference, with unknown rank, to a region of memory">;
def Builtin_RankedTensor
    : Builtin_Type<"RankedTensor", "tensor", [ShapedTypeInterface, ValueSemantics], "TensorType">,
      Ods_Parametric<"Multi-dimensional array with a fixed number of dimensions">;
def Builtin_UnrankedTensor
    : Builtin_Type<"UnrankedTensor", "unranked_tensor", Builtin_RankedTensor.traits, "TensorType">,
      Ods_Parametric<"Multi-dimensional array with unknown dimensions">;
def Builtin_Vector : Builtin_Type<"Vector", "vector", Builtin_RankedTensor.traits, "Type">,
    Ods_Parametric<"Multi-dimensional SIMD vector type">;

let cppFunctionName = "isValidVectorTypeElementType" in
def Builtin_VectorTypeElementType : AnyTypeOf<[VectorElementTypeInterface]>;

#endif
