#ifndef ODSGEN_ARITH
#define ODSGEN_ARITH

include "mlir/Interfaces/ControlFlowInterfaces.td"
include "dialects/arith/base.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/CastInterfaces.td"

def Arith_Overflow : Arith_Flags<
    (ins DefaultValuedAttr<Arith_IntegerOverflowAttr,
                           "::mlir::arith::IntegerOverflowFlags::none">:$overflowFlags),
    " (`overflow` `` $overflowFlags^)?">;
def Arith_Exact : Arith_Flags<(ins UnitAttr:$isExact), " (`exact` $isExact^)?">;
def Arith_MaybeFastMath
    : Arith_Flags<(ins OptionalAttr<Arith_FastMathAttr>:$fastmath), Arith_FastMath.format>;
def Arith_Rounding : Arith_Flags<
    !con((ins OptionalAttr<Arith_RoundingModeAttr>:$roundingmode), Arith_MaybeFastMath.attrs),
    !strconcat(" ($roundingmode^)?", Arith_FastMath.format)>;

defvar Arith_NamesResults = DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>;

class Arith_Op<string mnemonic, string what, list<Trait> traits>
    : Op<Arith_Dialect, mnemonic, traits # [NoMemoryEffect] # ElementwiseMappable.traits> {
  let summary = what;
  let hasFolder = 1;
}

def Arith_ConstantOp : Op<Arith_Dialect, "constant",
    [ConstantLike, Pure, Arith_NamesResults, AllTypesMatch<["value", "result"]>]> {
  let summary = "A number, or a vector or tensor of numbers";
  let arguments = (ins TypedAttrInterface:$value);
  let results = (outs AnyType:$result);
  let assemblyFormat = "attr-dict $value";
  let hasVerifier = 1;
}

class Arith_BinaryOp<string mnemonic, string what, TypeConstraint type, Arith_Flags flags,
    list<Trait> traits> : Arith_Op<mnemonic, what, traits # [SameOperandsAndResultType]> {
  let arguments = !con((ins type:$lhs, type:$rhs), flags.attrs);
  let results = (outs type:$result);
  let assemblyFormat = "$lhs `,` $rhs" # flags.format # " attr-dict `:` type($result)";
}

class Arith_IntOp<string mnemonic, string what, list<Trait> traits = [],
    Arith_Flags flags = Arith_NoFlags>
    : Arith_BinaryOp<mnemonic, what, SignlessIntegerOrIndexLike, flags,
    traits # [AlwaysSpeculatable]>;

// It may trap, so it is speculated only if its divisor is a harmless constant.
class Arith_DivisionOp<string mnemonic, string what, Arith_Flags flags = Arith_NoFlags>
    : Arith_BinaryOp<mnemonic, what, SignlessIntegerOrIndexLike, flags,
    [ConditionallySpeculatable]>;

let hasCanonicalizer = 1 in {
  def Arith_AddIOp : Arith_IntOp<"addi", "Adds integers", [Commutative], Arith_Overflow>;
  def Arith_MulIOp : Arith_IntOp<"muli", "Multiplies integers", [Commutative, Arith_NamesResults],
      Arith_Overflow>;
}
def Arith_SubIOp : Arith_IntOp<"subi", "Subtracts integers", [], Arith_Overflow>;
def Arith_DivUIOp
    : Arith_DivisionOp<"divui", "Divides unsigned integers, rounding down", Arith_Exact>;
def Arith_DivSIOp
    : Arith_DivisionOp<"divsi", "Divides signed integers, rounding towards zero", Arith_Exact>;
def Arith_CeilDivUIOp : Arith_DivisionOp<"ceildivui", "Divides unsigned integers, rounding up">;
def Arith_CeilDivSIOp : Arith_DivisionOp<"ceildivsi", "Divides signed integers, rounding up">;
def Arith_FloorDivSIOp : Arith_DivisionOp<"floordivsi", "Divides signed integers, rounding down">;
def Arith_RemUIOp : Arith_DivisionOp<"remui", "The remainder of unsigned integers">;
def Arith_RemSIOp
    : Arith_DivisionOp<"remsi", "The remainder of signed integers, with the sign of the dividend">;
def Arith_AndIOp : Arith_IntOp<"andi", "Bitwise and", [Commutative, Idempotent]>;
def Arith_OrIOp : Arith_IntOp<"ori", "Bitwise or", [Commutative, Idempotent]>;
def Arith_XOrIOp : Arith_IntOp<"xori", "Bitwise exclusive or", [Commutative]>;
def Arith_ShLIOp : Arith_IntOp<"shli", "Shifts left", [], Arith_Overflow>;
def Arith_ShRUIOp : Arith_IntOp<"shrui", "Shifts right, filling with zeros", [], Arith_Exact>;
def Arith_ShRSIOp : Arith_IntOp<"shrsi", "Shifts right, filling with the sign", [], Arith_Exact>;
def Arith_MaxSIOp : Arith_IntOp<"maxsi", "The larger of two signed integers", [Commutative]>;
def Arith_MaxUIOp : Arith_IntOp<"maxui", "The larger of two unsigned integers", [Commutative]>;
def Arith_MinSIOp : Arith_IntOp<"minsi", "The smaller of two signed integers", [Commutative]>;
def Arith_MinUIOp : Arith_IntOp<"minui", "The smaller of two unsigned integers", [Commutative]>;

class Arith_ExtendedOp<string mnemonic, string what, list<Trait> traits>
    : Arith_Op<mnemonic, what, traits # [AlwaysSpeculatable, Commutative]> {
  let arguments = (ins SignlessIntegerOrIndexLike:$lhs, SignlessIntegerOrIndexLike:$rhs);
}

def Arith_AddUIExtendedOp : Arith_ExtendedOp<"addui_extended",
    "Adds unsigned integers, and gives the carry too", [AllTypesMatch<["lhs", "rhs", "sum"]>]> {
  let results = (outs SignlessIntegerOrIndexLike:$sum, BoolLike:$overflow);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($sum) `,` type($overflow)";
}

class Arith_WideProductOp<string mnemonic, string kind>
    : Arith_ExtendedOp<mnemonic,
    "Multiplies " # kind # " integers, and gives both halves of the product",
    [AllTypesMatch<["lhs", "rhs", "low", "high"]>]> {
  let results = (outs SignlessIntegerOrIndexLike:$low, SignlessIntegerOrIndexLike:$high);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($lhs)";
}
def Arith_MulSIExtendedOp : Arith_WideProductOp<"mulsi_extended", "signed">;
def Arith_MulUIExtendedOp : Arith_WideProductOp<"mului_extended", "unsigned">;

class Arith_FloatOp<string mnemonic, string what, list<Trait> traits = [Commutative]>
    : Arith_BinaryOp<mnemonic, what, FloatLike, Arith_FastMath, traits # [AlwaysSpeculatable]>;

def Arith_AddFOp : Arith_FloatOp<"addf", "Adds floats">;
def Arith_SubFOp : Arith_FloatOp<"subf", "Subtracts floats", []>;
def Arith_MulFOp : Arith_FloatOp<"mulf", "Multiplies floats">;
def Arith_DivFOp : Arith_FloatOp<"divf", "Divides floats", []>;
def Arith_RemFOp
    : Arith_FloatOp<"remf", "The remainder of floats, with the sign of the dividend", []>;
def Arith_MaximumFOp : Arith_FloatOp<"maximumf", "The larger of two floats; NaN if either is">;
def Arith_MinimumFOp : Arith_FloatOp<"minimumf", "The smaller of two floats; NaN if either is">;
def Arith_MaxNumFOp : Arith_FloatOp<"maxnumf", "The larger of two floats; NaN only if both are">;
def Arith_MinNumFOp : Arith_FloatOp<"minnumf", "The smaller of two floats; NaN only if both are">;

def Arith_NegFOp : Arith_Op<"negf", "Flips the sign of a float",
    [AlwaysSpeculatable, SameOperandsAndResultType]> {
  let arguments = !con((ins FloatLike:$operand), Arith_FastMath.attrs);
  let results = (outs FloatLike:$result);
  let assemblyFormat = !strconcat("$operand", Arith_FastMath.format,
      " attr-dict `:` type($result)");
}

def Arith_KeepsTensorShape : PredOpTrait<"input and output have the same tensor dimensions",
    AllMatchSameOperatorPred<["in", "out"],
      "(isa<TensorType>($_self.getType()) ? cast<TensorType>($_self.getType()).getShape()"
      " : ArrayRef<int64_t>{})">>;

def Arith_Casts
    : TraitList<[AlwaysSpeculatable, Arith_KeepsTensorShape,
      DeclareOpInterfaceMethods<CastOpInterface>]>;

class Arith_CastOp<string mnemonic, string what, TypeConstraint from, TypeConstraint to,
    Arith_Flags flags = Arith_NoFlags>
    : Arith_Op<mnemonic, what, [SameOperandsAndResultShape, Arith_Casts]> {
  let arguments = !con((ins from:$in), flags.attrs);
  let results = (outs to:$out);
  let assemblyFormat = "$in" # flags.format # " attr-dict `:` type($in) `to` type($out)";
}

def Arith_FixedInts
    : TypeOrValueSemanticsContainer<AnySignlessInteger, "signless-fixed-width-integer-like">;
def Arith_IntsOrBuffer : TypeConstraint<
    Or<[SignlessIntegerOrIndexLike.predicate, MemRefOf<[AnySignlessInteger, Index]>.predicate]>,
    "signless-integer-like or memref of signless-integer">;
def Arith_NumbersOrBuffer : TypeConstraint<
    Or<[SignlessIntegerOrFloatLike.predicate, MemRefOf<[AnySignlessInteger, AnyFloat]>.predicate]>,
    "signless-integer-or-float-like or memref of signless-integer or float">;

def Arith_ExtUIOp
    : Arith_CastOp<"extui", "Widens an integer with zeros", Arith_FixedInts, Arith_FixedInts>;
def Arith_ExtSIOp
    : Arith_CastOp<"extsi", "Widens an integer with its sign", Arith_FixedInts, Arith_FixedInts>;
def Arith_TruncIOp : Arith_CastOp<"trunci", "Keeps the low bits", Arith_FixedInts, Arith_FixedInts,
    Arith_Overflow>;
def Arith_ExtFOp
    : Arith_CastOp<"extf", "Widens a float", FloatLike, FloatLike, Arith_MaybeFastMath>;
def Arith_TruncFOp
    : Arith_CastOp<"truncf", "Rounds to a narrower float", FloatLike, FloatLike, Arith_Rounding>;
def Arith_UIToFPOp
    : Arith_CastOp<"uitofp", "Rounds an unsigned integer to a float", Arith_FixedInts, FloatLike>;
def Arith_SIToFPOp
    : Arith_CastOp<"sitofp", "Rounds a signed integer to a float", Arith_FixedInts, FloatLike>;
def Arith_FPToUIOp
    : Arith_CastOp<"fptoui", "Cuts a float to an unsigned integer", FloatLike, Arith_FixedInts>;
def Arith_FPToSIOp
    : Arith_CastOp<"fptosi", "Cuts a float to a signed integer", FloatLike, Arith_FixedInts>;
def Arith_IndexCastOp : Arith_CastOp<"index_cast", "Converts between index and a signed integer",
    Arith_IntsOrBuffer, Arith_IntsOrBuffer>;
def Arith_IndexCastUIOp : Arith_CastOp<"index_castui",
    "Converts between index and an unsigned integer", Arith_IntsOrBuffer, Arith_IntsOrBuffer>;
def Arith_BitcastOp : Arith_CastOp<"bitcast", "Reads the same bits as another type",
    Arith_NumbersOrBuffer, Arith_NumbersOrBuffer>;

class Arith_ScalingOp<string mnemonic, string what, Arith_Flags flags>
    : Arith_Op<mnemonic, what, [Arith_Casts]> {
  let arguments = !con((ins FloatLike:$in, FloatLike:$scale), flags.attrs);
  let results = (outs FloatLike:$out);
  let assemblyFormat = "$in `,` $scale" # flags.format
      # " attr-dict `:` type($in) `,` type($scale) `to` type($out)";
  let hasFolder = 0;
}
def Arith_ScalingExtFOp : Arith_ScalingOp<"scaling_extf",
    "Widens a float, and multiplies by a scale", Arith_MaybeFastMath>;
def Arith_ScalingTruncFOp : Arith_ScalingOp<"scaling_truncf",
    "Divides by a scale, and narrows the float", Arith_Rounding>;

class Arith_CompareOp<string mnemonic, string what, Attr relation, TypeConstraint type,
    Arith_Flags flags>
    : Arith_Op<mnemonic, what, [AlwaysSpeculatable, SameTypeOperands, Arith_BoolsLike<"lhs">]> {
  let arguments = !con((ins relation:$predicate, type:$lhs, type:$rhs), flags.attrs);
  let results = (outs BoolLike:$result);
  let assemblyFormat = "$predicate `,` $lhs `,` $rhs" # flags.format # " attr-dict `:` type($lhs)";
}
def Arith_CmpIOp : Arith_CompareOp<"cmpi", "Compares integers", Arith_CmpIPredicateAttr,
    SignlessIntegerOrIndexLike, Arith_NoFlags>;
let hasCanonicalizer = 1 in
def Arith_CmpFOp : Arith_CompareOp<"cmpf", "Compares floats", Arith_CmpFPredicateAttr, FloatLike,
    Arith_FastMath>;

def Arith_SelectOp : Arith_Op<"select",
    "Chooses one of two values, as a whole or element by element",
    [AlwaysSpeculatable, SelectLikeOpInterface,
     AllTypesMatch<["true_value", "false_value", "result"]>]> {
  let arguments = (ins BoolLike:$condition, AnyType:$true_value, AnyType:$false_value);
  let results = (outs AnyType:$result);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

include "dialects/arith/canonical.td"

// What MLIR's bindings call the cases.
def : PythonCases<Arith_CmpFPredicateAttr, [
    "AlwaysFalse", "OEQ", "OGT", "OGE", "OLT", "OLE", "ONE", "ORD",
    "UEQ", "UGT", "UGE", "ULT", "ULE", "UNE", "UNO", "AlwaysTrue"]>;

#endif
