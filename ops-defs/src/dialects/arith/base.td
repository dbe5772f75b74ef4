// The arith dialect's enums, which other dialects use too.

#ifndef ODSGEN_ARITH_BASE
#define ODSGEN_ARITH_BASE

include "mlir/IR/EnumAttr.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Arith_Dialect : Dialect {
  let name = "arith";
  let summary = "Arithmetic on integers and floats, and on vectors and tensors of them";
  let cppNamespace = "::mlir::arith";
  let hasConstantMaterializer = 1;
}

class Arith_Enum<string name, list<string> words>
    : I64EnumAttr<name, "", !foreach(i, !range(words), I64EnumAttrCase<words[i], i>)> {
  let cppNamespace = "::mlir::arith";
}

def Arith_CmpIPredicateAttr : Arith_Enum<"CmpIPredicate",
    ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]>;

def AtomicRMWKindAttr : Arith_Enum<"AtomicRMWKind",
    ["addf", "addi", "andi", "assign", "maximumf", "maxnumf", "maxs", "maxu", "minimumf", "minnumf",
     "mins", "minu", "mulf", "muli", "ori", "xori"]>;

defvar Arith_FloatRelations = ["oeq", "ogt", "oge", "olt", "ole", "one", "ord",
                               "ueq", "ugt", "uge", "ult", "ule", "une", "uno"];
defvar Arith_Roundings = ["to_nearest_even", "downward", "upward", "toward_zero",
    "to_nearest_away"];
defvar Arith_Relaxations = ["reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn"];
defvar Arith_FastMathBits = !foreach(i, !range(Arith_Relaxations),
    I32BitEnumAttrCaseBit<Arith_Relaxations[i], i>);

let cppNamespace = "::mlir::arith" in {
  def Arith_CmpFPredicateAttr : I64EnumAttr<"CmpFPredicate", "",
      !listconcat( [I64EnumAttrCase<"AlwaysFalse", 0, "false">],
        !foreach(i, !range(Arith_FloatRelations),
        I64EnumAttrCase<Arith_FloatRelations[i], !add(i, 1)>),
        [I64EnumAttrCase<"AlwaysTrue", 15, "true">])>;

  def Arith_RoundingModeAttr : I32EnumAttr<"RoundingMode", "Floating point rounding mode",
      !foreach(i, !range(Arith_Roundings), I32EnumAttrCase<Arith_Roundings[i], i>)>;

  let genSpecializedAttr = 0, printBitEnumPrimaryGroups = 1 in {
    def FastMathFlags : I32BitEnumAttr<"FastMathFlags", "Floating point fast math flags",
        !listconcat( [I32BitEnumAttrCaseNone<"none">], Arith_FastMathBits,
          [I32BitEnumAttrCaseGroup<"fast", Arith_FastMathBits>])> {
      let separator = ",";
    }
    def Arith_IntegerOverflowFlags : I32BitEnumAttr<"IntegerOverflowFlags",
        "Integer overflow arith flags",
        [I32BitEnumAttrCaseNone<"none">, I32BitEnumAttrCaseBit<"nsw", 0>,
         I32BitEnumAttrCaseBit<"nuw", 1>]> {
      let separator = ", ";
    }
  }
}

let assemblyFormat = "`<` $value `>`" in {
  def Arith_FastMathAttr : EnumAttr<Arith_Dialect, FastMathFlags, "fastmath">;
  def Arith_IntegerOverflowAttr : EnumAttr<Arith_Dialect, Arith_IntegerOverflowFlags, "overflow">;
}

// Attributes that an op has after its operands, with how its format shows them.
class Arith_Flags<dag attributes, string syntax> {
  dag attrs = attributes;
  string format = syntax;
}

def Arith_NoFlags : Arith_Flags<(ins), "">;
def Arith_FastMath : Arith_Flags<
    (ins DefaultValuedAttr<Arith_FastMathAttr, "::mlir::arith::FastMathFlags::none">:$fastmath),
    " (`fastmath` `` $fastmath^)?">;

// The trait of an op that gives one `i1` for each element of `source`.
class Arith_BoolsLike<string source>
    : TypesMatchWith<"result type has i1 element type and same shape as operands", source, "result",
    "::getI1SameShape($_self)">;

#endif
