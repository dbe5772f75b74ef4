// The enums of the linalg dialect.

#ifndef LINALG_ENUMS
#define LINALG_ENUMS

include "mlir/IR/EnumAttr.td"

class Ods_LinalgEnum<string name, list<string> words, bit isPlainInteger = false>
    : I32EnumAttr<name, "", !foreach(i, !range(words), I32EnumAttrCase<words[i], i>)> {
  let cppNamespace = "::mlir::linalg";
  let genSpecializedAttr = isPlainInteger;
}

defvar Ods_Unary = ["exp", "log", "abs", "ceil", "floor", "negf", "reciprocal", "round", "sqrt",
                    "rsqrt", "square", "tanh", "erf"];
defvar Ods_Binary = ["add", "sub", "mul", "div", "div_unsigned", "max_signed", "min_signed",
                     "max_unsigned", "min_unsigned", "powf"];

def UnaryFn : Ods_LinalgEnum<"UnaryFn", Ods_Unary>;
def BinaryFn : Ods_LinalgEnum<"BinaryFn", Ods_Binary>;
def TernaryFn : Ods_LinalgEnum<"TernaryFn", ["select"]>;
def ElementwiseKind : Ods_LinalgEnum<"ElementwiseKind", Ods_Unary # Ods_Binary # ["select"]>;
def TypeFn : Ods_LinalgEnum<"TypeFn", ["cast_signed", "cast_unsigned"]>;
def WinogradConv2DFmr : Ods_LinalgEnum<"WinogradConv2DFmr", ["F_2_3", "F_4_3", "F_2_5"], true>;

#endif
