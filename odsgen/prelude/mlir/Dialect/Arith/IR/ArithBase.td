// The arith dialect, and its enums.

#ifndef ARITH_BASE
#define ARITH_BASE

include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Arith_Dialect : Dialect {
  let name = "arith";
  let summary = "Arithmetic on integers and floats, and on vectors and tensors of them";
  let cppNamespace = "::mlir::arith";
  let hasConstantMaterializer = 1;
}

class Ods_ArithEnum<string name, list<string> words>
    : I64EnumAttr<name, "", !foreach(i, !range(words), I64EnumAttrCase<words[i], i>)> {
  let cppNamespace = "::mlir::arith";
}

def Arith_CmpIPredicateAttr : Ods_ArithEnum<"CmpIPredicate",
    ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]>;

def AtomicRMWKindAttr : Ods_ArithEnum<"AtomicRMWKind",
    ["addf", "addi", "andi", "assign", "maximumf", "maxnumf", "maxs", "maxu", "minimumf", "minnumf",
     "mins", "minu", "mulf", "muli", "ori", "xori"]>;

defvar Ods_Relations = ["oeq", "ogt", "oge", "olt", "ole", "one", "ord",
                        "ueq", "ugt", "uge", "ult", "ule", "une", "uno"];
defvar Ods_Roundings = ["to_nearest_even", "downward", "upward", "toward_zero", "to_nearest_away"];
defvar Ods_Relaxations = ["reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn"];
defvar Ods_FastMathBits =
    !foreach(i, !range(Ods_Relaxations), I32BitEnumAttrCaseBit<Ods_Relaxations[i], i>);

let cppNamespace = "::mlir::arith" in {
  def Arith_CmpFPredicateAttr : I64EnumAttr<"CmpFPredicate", "", !listconcat(
      [I64EnumAttrCase<"AlwaysFalse", 0, "false">],
      !foreach(i, !range(Ods_Relations), I64EnumAttrCase<Ods_Relations[i], !add(i, 1)>),
      [I64EnumAttrCase<"AlwaysTrue", 15, "true">])>;

  def Arith_RoundingModeAttr : I32EnumAttr<"RoundingMode", "Floating point rounding mode",
      !foreach(i, !range(Ods_Roundings), I32EnumAttrCase<Ods_Roundings[i], i>)>;

  let genSpecializedAttr = 0, printBitEnumPrimaryGroups = 1 in {
    def FastMathFlags : I32BitEnumAttr<"FastMathFlags", "Floating point fast math flags",
        !listconcat([I32BitEnumAttrCaseNone<"none">], Ods_FastMathBits,
                    [I32BitEnumAttrCaseGroup<"fast", Ods_FastMathBits>])> {
      let separator = ",";
    }
    def Arith_IntegerOverflowFlags
        : I32BitEnumAttr<"IntegerOverflowFlags", "Integer overflow arith flags", [
            I32BitEnumAttrCaseNone<"none">, I32BitEnumAttrCaseBit<"nsw", 0>,
            I32BitEnumAttrCaseBit<"nuw", 1>]> {
      let separator = ", ";
    }
  }
}

let assemblyFormat = "`<` $value `>`" in {
  def Arith_FastMathAttr : EnumAttr<Arith_Dialect, FastMathFlags, "fastmath">;
  def Arith_IntegerOverflowAttr : EnumAttr<Arith_Dialect, Arith_IntegerOverflowFlags, "overflow">;
}

#endif
