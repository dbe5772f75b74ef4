// Mathematical functions of integers and floats, and of vectors and tensors of them.

include "dialects/arith/base.td"

def Math_Dialect : Dialect {
  let name = "math";
  let summary = "Mathematical functions";
  let cppNamespace = "::mlir::math";
  let hasConstantMaterializer = 1;
}

class Math_Op<string mnemonic, string what, list<Trait> traits>
    : Op<Math_Dialect, mnemonic, traits # [Pure] # ElementwiseMappable.traits> {
  let summary = what;
  let hasFolder = 1;
}

// Its operands, which have `names`, and its result all have one type.
class Math_UniformOp<string mnemonic, string what, TypeConstraint type, list<string> names,
    Arith_Flags flags> : Math_Op<mnemonic, what, [SameOperandsAndResultType]> {
  let arguments = !con(!dag(ins, !listsplat(type, !size(names)), names), flags.attrs);
  let results = (outs type:$result);
  let assemblyFormat = "$" # !interleave(names, " `,` $") # flags.format
      # " attr-dict `:` type($result)";
}

class Math_FloatOp<string mnemonic, string what, list<string> names = ["operand"]>
    : Math_UniformOp<mnemonic, what, FloatLike, names, Arith_FastMath>;
class Math_IntOp<string mnemonic, string what, list<string> names = ["operand"]>
    : Math_UniformOp<mnemonic, what, SignlessIntegerOrIndexLike, names, Arith_NoFlags>;

def Math_AbsFOp : Math_FloatOp<"absf", "The absolute value">;
def Math_AcosOp : Math_FloatOp<"acos", "The inverse cosine">;
def Math_AcoshOp : Math_FloatOp<"acosh", "The inverse hyperbolic cosine">;
def Math_AsinOp : Math_FloatOp<"asin", "The inverse sine">;
def Math_AsinhOp : Math_FloatOp<"asinh", "The inverse hyperbolic sine">;
def Math_AtanOp : Math_FloatOp<"atan", "The inverse tangent">;
def Math_AtanhOp : Math_FloatOp<"atanh", "The inverse hyperbolic tangent">;
let hasFolder = 0 in
def Math_CbrtOp : Math_FloatOp<"cbrt", "The cube root">;
def Math_CeilOp : Math_FloatOp<"ceil", "Rounds up to a whole number">;
def Math_CosOp : Math_FloatOp<"cos", "The cosine">;
def Math_CoshOp : Math_FloatOp<"cosh", "The hyperbolic cosine">;
def Math_ErfOp : Math_FloatOp<"erf", "The error function">;
def Math_ErfcOp : Math_FloatOp<"erfc", "One minus the error function">;
def Math_ExpOp : Math_FloatOp<"exp", "e to a power">;
def Math_Exp2Op : Math_FloatOp<"exp2", "2 to a power">;
def Math_ExpM1Op : Math_FloatOp<"expm1", "e to a power, minus one">;
def Math_FloorOp : Math_FloatOp<"floor", "Rounds down to a whole number">;
def Math_LogOp : Math_FloatOp<"log", "The natural logarithm">;
def Math_Log10Op : Math_FloatOp<"log10", "The logarithm to base 10">;
def Math_Log1pOp : Math_FloatOp<"log1p", "The natural logarithm of one more than its operand">;
def Math_Log2Op : Math_FloatOp<"log2", "The logarithm to base 2">;
def Math_RoundOp : Math_FloatOp<"round", "Rounds to a whole number, halves away from zero">;
def Math_RoundEvenOp
    : Math_FloatOp<"roundeven", "Rounds to a whole number, halves to the even one">;
let hasFolder = 0 in
def Math_RsqrtOp : Math_FloatOp<"rsqrt", "One over the square root">;
def Math_SinOp : Math_FloatOp<"sin", "The sine">;
def Math_SinhOp : Math_FloatOp<"sinh", "The hyperbolic sine">;
def Math_SqrtOp : Math_FloatOp<"sqrt", "The square root">;
def Math_TanOp : Math_FloatOp<"tan", "The tangent">;
def Math_TanhOp : Math_FloatOp<"tanh", "The hyperbolic tangent">;
def Math_TruncOp : Math_FloatOp<"trunc", "Rounds towards zero to a whole number">;

def Math_Atan2Op : Math_FloatOp<"atan2", "The angle of the point (rhs, lhs)", ["lhs", "rhs"]>;
def Math_CopySignOp
    : Math_FloatOp<"copysign", "The size of one float with the sign of another", ["lhs", "rhs"]>;
def Math_PowFOp : Math_FloatOp<"powf", "A float to a float power", ["lhs", "rhs"]>;
let hasFolder = 0 in
def Math_FmaOp : Math_FloatOp<"fma", "`a * b + c`, rounded once", ["a", "b", "c"]>;
let hasFolder = 0 in
def Math_ClampFOp
    : Math_FloatOp<"clampf", "The nearest float within two bounds", ["value", "min", "max"]> {
  let assemblyFormat = !strconcat("$value `to` ` ` `[` $min `,` $max `]`", Arith_FastMath.format,
      " attr-dict `:` type($result)");
}

def Math_AbsIOp : Math_IntOp<"absi", "The absolute value of a signed integer">;
def Math_CountLeadingZerosOp : Math_IntOp<"ctlz", "Counts the zeros above the highest one">;
def Math_CountTrailingZerosOp : Math_IntOp<"cttz", "Counts the zeros below the lowest one">;
def Math_CtPopOp : Math_IntOp<"ctpop", "Counts the ones">;
def Math_IPowIOp
    : Math_IntOp<"ipowi", "A signed integer to a signed integer power", ["lhs", "rhs"]>;

class Math_ClassifyOp<string mnemonic, string kind>
    : Math_Op<mnemonic, "Whether a float is " # kind, [Arith_BoolsLike<"operand">]> {
  let arguments = !con((ins FloatLike:$operand), Arith_FastMath.attrs);
  let results = (outs BoolLike:$result);
  let assemblyFormat = "$operand attr-dict `:` type($operand)";
}
def Math_IsFiniteOp : Math_ClassifyOp<"isfinite", "finite">;
def Math_IsInfOp : Math_ClassifyOp<"isinf", "an infinity">;
def Math_IsNaNOp : Math_ClassifyOp<"isnan", "a NaN">;
def Math_IsNormalOp : Math_ClassifyOp<"isnormal", "finite, and neither zero nor subnormal">;

let hasFolder = 0 in
def Math_SincosOp
    : Math_Op<"sincos", "The sine and the cosine", [AllTypesMatch<["operand", "sin", "cos"]>]> {
  let arguments = !con((ins FloatLike:$operand), Arith_FastMath.attrs);
  let results = (outs FloatLike:$sin, FloatLike:$cos);
  let assemblyFormat = !strconcat("$operand", Arith_FastMath.format,
      " attr-dict `:` type($operand)");
}

let hasFolder = 0 in
def Math_FPowIOp : Math_Op<"fpowi", "A float to a signed integer power",
    [SameOperandsAndResultShape, AllTypesMatch<["lhs", "result"]>]> {
  let arguments = !con((ins FloatLike:$lhs, SignlessIntegerOrIndexLike:$rhs), Arith_FastMath.attrs);
  let results = (outs FloatLike:$result);
  let assemblyFormat = !strconcat("$lhs `,` $rhs", Arith_FastMath.format,
      " attr-dict `:` type($lhs) `,` type($rhs)");
}
