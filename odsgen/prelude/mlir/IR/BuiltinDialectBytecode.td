// The builtin names that other dialects' bytecode descriptions refer to.

#ifndef BUILTIN_BYTECODE
#define BUILTIN_BYTECODE

include "mlir/IR/BytecodeBase.td"

def LocationAttr : AttributeKind;
def String : Ods_Encoded<"StringRef">;
def ShapedType : WithType<"ShapedType", Type>;
def MemRefLayout : WithType<"MemRefLayoutAttrInterface", Attribute>;
defvar FloatType = Type;
foreach id = ["DenseElementsAttr", "DenseIntElementsAttr"] in
  def "" # id : WithType<id, Attribute>;
foreach id = ["Location", "NamedAttribute"] in
  def "" # id : CompositeBytecode;

foreach id = ["ArrayAttr", "CallSiteLoc", "DenseArrayAttr", "DenseIntOrFPElementsAttr",
              "DenseResourceElementsAttr", "DenseStringElementsAttr", "DictionaryAttr",
                  "DistinctAttr",
              "FileLineColLoc", "FileLineColRange", "FlatSymbolRefAttr", "FloatAttr", "FusedLoc",
              "FusedLocWithMetadata", "IntegerAttr", "NameLoc", "SparseElementsAttr", "StringAttr",
              "StringAttrWithType", "SymbolRefAttr", "TypeAttr", "UnitAttr", "UnknownLoc"] in
  def "" # id : DialectAttribute<(attr)>;
foreach id = ["BFloat16", "Complex", "Float16", "Float32", "Float64", "Float80", "Float128",
    "Function",
              "Index", "Integer", "MemRef", "None", "RankedTensor", "Tuple", "UnrankedMemRef",
              "UnrankedTensor", "Vector"] in
  def id # "Type" : DialectType<(type)>;

#endif
