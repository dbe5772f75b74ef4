// The builtin attributes, for use as constraints. The runtime has their parameters and syntax.

#ifndef BUILTIN_ATTRIBUTES
#define BUILTIN_ATTRIBUTES

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinDialect.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/OpAsmInterface.td"

class Builtin_Attr<string name, string attrMnemonic, list<Trait> traits = [],
                   string baseCppClass = "::mlir::Attribute">
    : AttrDef<Builtin_Dialect, name, traits, baseCppClass> {
  let attrName = "builtin." # attrMnemonic;
}
class Ods_BuiltinAttr<string name, string keyword, list<Trait> traits, string text,
                      string base = "::mlir::Attribute">
    : Builtin_Attr<name, keyword, traits, base> { let summary = text; }
class Ods_Holds<string name, string keyword, list<Trait> traits, string what,
                string base = "::mlir::Attribute">
    : Ods_BuiltinAttr<name, keyword, traits, "An Attribute containing " # what, base>;

def Builtin_AffineMapAttr : Ods_Holds<"AffineMap", "affine_map",
    [MemRefLayoutAttrInterface, OpAsmAttrInterface], "an AffineMap object">;
def Builtin_FloatAttr : Ods_Holds<"Float", "float", [TypedAttrInterface], "a floating-point value">;
def Builtin_IntegerAttr : Ods_Holds<"Integer", "integer", [TypedAttrInterface], "a integer value">;
def Builtin_IntegerSetAttr
    : Ods_Holds<"IntegerSet", "integer_set", [OpAsmAttrInterface], "an IntegerSet object">;
def Builtin_StringAttr : Ods_Holds<"String", "string", [TypedAttrInterface], "a string">;
def Builtin_SymbolRefAttr
    : Ods_Holds<"SymbolRef", "symbol_ref", [], "a symbolic reference to an Operation">;
def Builtin_TypeAttr : Ods_Holds<"Type", "type", [], "a Type">;

def Builtin_DenseIntOrFPElementsAttr
    : Ods_Holds<"DenseIntOrFPElements", "dense_int_or_fp_elements", [ElementsAttrInterface],
                "a dense multi-dimensional array of integer or floating-point values",
                    "DenseElementsAttr">;
def Builtin_DenseStringElementsAttr
    : Ods_Holds<"DenseStringElements", "dense_string_elements", [ElementsAttrInterface],
                "a dense multi-dimensional array of strings", "DenseElementsAttr">;
def Builtin_DenseResourceElementsAttr
    : Ods_Holds<"DenseResourceElements", "dense_resource_elements",
        [ElementsAttrInterface, BlobAttrInterface],
                "a dense multi-dimensional array backed by a resource">;
def Builtin_SparseElementsAttr : Ods_BuiltinAttr<"SparseElements", "sparse_elements",
    [ElementsAttrInterface], "An opaque representation of a multi-dimensional array">;
def Builtin_DenseArray : Ods_BuiltinAttr<"DenseArray", "dense_array", [BlobAttrInterface],
    "A dense array of integer or floating point elements.">;
def Builtin_DenseArrayRawDataParameter
    : ArrayRefParameter<"char", "64-bit aligned storage for dense array elements">;

def Builtin_ArrayAttr
    : Ods_BuiltinAttr<"Array", "array", [], "A collection of other Attribute values">;
def Builtin_DictionaryAttr
    : Ods_BuiltinAttr<"Dictionary", "dictionary", [], "An dictionary of named Attribute values">;
def Builtin_OpaqueAttr
    : Ods_BuiltinAttr<"Opaque", "opaque", [TypedAttrInterface],
        "An opaque representation of another Attribute">;
def Builtin_UnitAttr : Ods_BuiltinAttr<"Unit", "unit", [], "An Attribute value of `unit` type">;
def StridedLayoutAttr
    : Ods_BuiltinAttr<"StridedLayout", "strided_layout", [MemRefLayoutAttrInterface],
    "An Attribute representing a strided layout of a shaped type">;

#endif
