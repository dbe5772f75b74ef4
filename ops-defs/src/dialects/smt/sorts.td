// The dialect, its types, which a solver calls sorts, and its attributes.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/EnumAttr.td"

def SMTDialect : Dialect {
  let name = "smt";
  let summary = "Formulas for a solver";
  let cppNamespace = "::mlir::smt";
  let useDefaultAttributePrinterParser = 1;
  let useDefaultTypePrinterParser = 1;
}

class SMT_Sort<string name, string keyword, string what> : TypeDef<SMTDialect, name> {
  let mnemonic = keyword;
  let summary = what;
}

def SMT_BoolType : SMT_Sort<"Bool", "bool", "a truth value">;
def SMT_IntType : SMT_Sort<"Int", "int", "an integer of any size">;

let genVerifyDecl = 1 in {
  def SMT_BitVectorType : SMT_Sort<"BitVector", "bv", "a fixed number of bits"> {
    let parameters = (ins "int64_t":$width);
    let assemblyFormat = "`<` $width `>`";
  }

  def SMT_ArrayType : SMT_Sort<"Array", "array", "a value for each key"> {
    let parameters = (ins "::mlir::Type":$domainType, "::mlir::Type":$rangeType);
    let assemblyFormat = "`<` `[` $domainType `->` $rangeType `]` `>`";
  }

  def SMT_SMTFuncType : SMT_Sort<"SMTFunc", "func", "an unknown function"> {
    let parameters = (ins ArrayRefParameter<"::mlir::Type">:$domainTypes,
                          "::mlir::Type":$rangeType);
    let assemblyFormat = "`<` `(` $domainTypes `)` ` ` $rangeType `>`";
  }

  def SMT_SortType : SMT_Sort<"Sort", "sort", "a sort of which only the name is known"> {
    let parameters = (ins "::mlir::StringAttr":$identifier,
                          OptionalArrayRefParameter<"::mlir::Type">:$sortParams);
    let assemblyFormat = "`<` $identifier (`[` $sortParams^ `]`)? `>`";
  }
}

def SMT_PlainSort : AnyTypeOf<
    [SMT_BoolType, SMT_IntType, SMT_BitVectorType, SMT_ArrayType, SMT_SortType],
    "any non-function SMT value type">;
def SMT_AnySort : AnyTypeOf<[SMT_PlainSort, SMT_SMTFuncType], "any SMT value type">;
def SMT_NoSort : Type<Neg<SMT_AnySort.predicate>, "any non-smt type">;

def SMT_BitVectorAttr : AttrDef<SMTDialect, "BitVector", [TypedAttrInterface]> {
  let mnemonic = "bv";
  let summary = "Some bits, as a signed or an unsigned number";
  let parameters = (ins "::mlir::IntegerAttr":$value, AttributeSelfTypeParameter<"">:$type);
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}

class SMT_Relation<string name, string what, list<string> cases> : I64EnumAttr<name, what,
    !foreach(i, !range(cases), I64EnumAttrCase<cases[i], i>)> {
  let cppNamespace = "::mlir::smt";
}
def IntPredicate : SMT_Relation<"IntPredicate", "a comparison of integers",
                                ["lt", "le", "gt", "ge"]>;
def BVCmpPredicate : SMT_Relation<"BVCmpPredicate", "a comparison of bit vectors",
                                  ["slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]>;
