// The linalg dialect, its enums, and the interface of its structured ops.

#ifndef ODSGEN_LINALG_BASE
#define ODSGEN_LINALG_BASE

include "mlir/IR/EnumAttr.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/IndexingMapOpInterface.td"

def Linalg_Dialect : Dialect {
  let name = "linalg";
  let summary = "Loop nests over tensors and buffers, as single ops";
  let cppNamespace = "::mlir::linalg";
  let hasConstantMaterializer = 1;
  let hasOperationAttrVerify = 1;
  let useDefaultAttributePrinterParser = 1;
}

class Linalg_Enum<string name, list<string> words, bit isPlainInteger = false>
    : I32EnumAttr<name, "", !foreach(i, !range(words), I32EnumAttrCase<words[i], i>)> {
  let cppNamespace = "::mlir::linalg";
  let genSpecializedAttr = isPlainInteger;
}

defvar Linalg_Unary = ["exp", "log", "abs", "ceil", "floor", "negf", "reciprocal", "round", "sqrt",
    "rsqrt", "square", "tanh", "erf"];
defvar Linalg_Binary = ["add", "sub", "mul", "div", "div_unsigned", "max_signed", "min_signed",
    "max_unsigned", "min_unsigned", "powf"];

def UnaryFn : Linalg_Enum<"UnaryFn", Linalg_Unary>;
def BinaryFn : Linalg_Enum<"BinaryFn", Linalg_Binary>;
def TernaryFn : Linalg_Enum<"TernaryFn", ["select"]>;
def ElementwiseKind
    : Linalg_Enum<"ElementwiseKind", !listconcat(Linalg_Unary, Linalg_Binary, ["select"])>;
def TypeFn : Linalg_Enum<"TypeFn", ["cast_signed", "cast_unsigned"]>;
def IteratorType : Linalg_Enum<"IteratorType", ["parallel", "reduction"]>;
def WinogradConv2DFmr : Linalg_Enum<"WinogradConv2DFmr", ["F_2_3", "F_4_3", "F_2_5"], true>;

let assemblyFormat = "`<` $value `>`" in {
  def UnaryFnAttr : EnumAttr<Linalg_Dialect, UnaryFn, "unary_fn">;
  def BinaryFnAttr : EnumAttr<Linalg_Dialect, BinaryFn, "binary_fn">;
  def TernaryFnAttr : EnumAttr<Linalg_Dialect, TernaryFn, "ternary_fn">;
  def ElementwiseKindAttr : EnumAttr<Linalg_Dialect, ElementwiseKind, "elementwise_kind">;
  def TypeFnAttr : EnumAttr<Linalg_Dialect, TypeFn, "type_fn">;
  def IteratorTypeEnum : EnumAttr<Linalg_Dialect, IteratorType, "iterator_type">;
}

def LinalgStructuredInterface
    : OpInterface<"LinalgOp", [DestinationStyleOpInterface, IndexingMapOpInterface]> {
  let cppNamespace = "::mlir::linalg";
  let description = [{
    A structured op: a perfect loop nest whose body gets one element of each operand, and gives one
    of each init.
  }];
  let methods =
      [ InterfaceMethod<
       "For each operand, the map from the loop counters to the indices of its element.",
       "::llvm::SmallVector<::mlir::AffineMap>", "getIndexingMaps">,
       InterfaceMethod<"The kind of each loop, outermost first.",
       "::llvm::SmallVector<::mlir::linalg::IteratorType>", "getIteratorTypes"> ];
}

class Linalg_Family<string name, string what> : OpInterface<name # "OpInterface"> {
  let cppNamespace = "::mlir::linalg";
  let description = what;
}

def LinalgContractionOpInterface
    : Linalg_Family<"Contraction", "A named op that sums products of its two inputs.">;
def LinalgConvolutionOpInterface
    : Linalg_Family<"Convolution", "A named op that slides a window over an image.">;
def LinalgFillOpInterface : Linalg_Family<"Fill", "A named op that writes one value everywhere.">;

#endif
