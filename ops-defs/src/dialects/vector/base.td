// The vector dialect, with its attributes and interfaces.

#ifndef ODSGEN_VECTOR_BASE
#define ODSGEN_VECTOR_BASE

include "mlir/IR/EnumAttr.td"
include "odsgen/Rust.td"

def Vector_Dialect : Dialect {
  let name = "vector";
  let summary = "Vectors of any rank, as the registers of a machine that has no limits";
  let cppNamespace = "::mlir::vector";
  let useDefaultAttributePrinterParser = 1;
  let hasConstantMaterializer = 1;
}

// Each case is a name and a spelling. They are numbered from 0.
class Vector_Enum<string name, string what, list<list<string>> cases> : I32EnumAttr<name, what,
    !foreach(index, !range(cases), I32EnumAttrCase<cases[index][0], index, cases[index][1]>)> {
  let cppNamespace = "::mlir::vector";
  let genSpecializedAttr = 0;
}

def Vector_CombiningKind : Vector_Enum<"CombiningKind", "a way to combine two elements",
    [["Add", "add"], ["Mul", "mul"], ["Minui", "minui"], ["Minsi", "minsi"],
     ["Minnumf", "minnumf"], ["Maxui", "maxui"], ["Maxsi", "maxsi"], ["Maxnumf", "maxnumf"],
     ["And", "and"], ["Or", "or"], ["Xor", "xor"], ["Minimumf", "minimumf"],
     ["Maximumf", "maximumf"]]>;
def Vector_IteratorType : Vector_Enum<"IteratorType", "the kind of a loop of a contraction",
    [["Parallel", "parallel"], ["Reduction", "reduction"]]>;
def Vector_PrintPunctuation : Vector_Enum<"PrintPunctuation", "what is printed after a value",
    [["NoPunctuation", "no_punctuation"], ["NewLine", "newline"], ["Comma", "comma"],
     ["Open", "open"], ["Close", "close"]]>;

let assemblyFormat = "`<` $value `>`" in {
  def Vector_CombiningKindAttr : EnumAttr<Vector_Dialect, Vector_CombiningKind, "kind">;
  def Vector_IteratorTypeAttr : EnumAttr<Vector_Dialect, Vector_IteratorType, "iterator_type">;
  def Vector_PunctuationAttr : EnumAttr<Vector_Dialect, Vector_PrintPunctuation, "punctuation">;
}

class Vector_Interface<string name, string what> : OpInterface<name> {
  let cppNamespace = "::mlir::vector";
  let description = what;
}

def Vector_Transfers : Vector_Interface<"VectorTransferOpInterface",
    "An op that moves a vector to or from a tensor or a buffer."> {
  let methods = [
    RustMethod<"Which elements it accesses.", "fn transfer(self, cx: &Context) -> Transfer">,
    RustMethod<"The vector that is read or written.", "fn transferred(self, cx: &Context) -> Value">
  ];
}

def Vector_Maskable
    : Vector_Interface<"MaskableOpInterface", "An op that may stand in a `vector.mask`."> {
  let methods = [
    RustMethod<"The type of its mask.", "fn expected_mask_type(self, cx: &Context) -> Type">,
    RustMethod<"Whether the mask may come with a value for the elements that are masked off.",
               "fn supports_passthru(self, cx: &Context) -> bool", [{ false }]>
  ];
}

def Vector_Masking : Vector_Interface<"MaskingOpInterface",
    "An op that turns off some elements of the op in its region."> {
  let methods = [
    RustMethod<"The mask.", "fn mask_value(self, cx: &Context) -> Value">,
    RustMethod<"The op that is masked, if there is one.",
               "fn maskable_op(self, cx: &Context) -> Option<Op>">,
    RustMethod<"What the result has where the mask is off.",
               "fn passthru_value(self, cx: &Context) -> Option<Value>">
  ];
}

// What MLIR's bindings call the cases.
def : PythonCases<Vector_CombiningKind,
    !foreach(case, Vector_CombiningKind.enumerants, !toupper(case.symbol))>;
def : PythonCases<Vector_IteratorType, ["parallel", "reduction"]>;

#endif
