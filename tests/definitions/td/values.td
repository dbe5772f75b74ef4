// Enums, types and attributes, which the other roots use.
#ifndef LAB_VALUES
#define LAB_VALUES

include "dialect.td"
include "mlir/IR/EnumAttr.td"

let cppNamespace = "::lab" in {
  def Phase : I32EnumAttr<"Phase", "phase of matter", [
      I32EnumAttrCase<"solid", 0>, I32EnumAttrCase<"liquid", 1>,
          I32EnumAttrCase<"Gas", 5, "thin air">,
      I32EnumAttrCase<"Frozen", 0, "frozen">]>;
  def Hazard : I32BitEnum<"Hazard", "hazards", [
      I32BitEnumCaseNone<"none">, I32BitEnumCaseBit<"hot", 0>, I32BitEnumCaseBit<"toxic", 2>]>;

  def Weighed : TypeInterface<"WeighedInterface"> {
    let methods = [
      InterfaceMethod<"Grams when filled with `count` units.", "int64_t", "getWeight",
          (ins "int64_t":$count)>,
      InterfaceMethod<"", "bool", "isFragile", (ins), "", "return false;">,
      InterfaceMethod<"", "void", "dump", (ins "::llvm::raw_ostream &":$os)>];
  }
  def Labelled : OpInterface<"LabelledInterface"> {
    let methods = [InterfaceMethod<"", "::llvm::StringRef", "getLabel">];
  }
}

def HazardAttr : EnumAttr<Lab_Dialect, Hazard, "hazard"> { let assemblyFormat = "`<` $value `>`"; }

def Flask : TypeDef<Lab_Dialect, "Flask", [DeclareTypeInterfaceMethods<Weighed>],
    "::lab::Glassware"> {
  let mnemonic = "flask";
  let parameters = (ins "unsigned":$size, AnyTypeOf<[F32, I8]>:$content,
      OptionalParameter<"std::optional<int>">:$age,
                        DefaultValuedParameter<"Phase", "Phase::liquid">:$phase);
  let assemblyFormat = "`<` $size `of` $content (`,` struct($age, $phase)^)? `>`";
}

def Recipe : AttrDef<Lab_Dialect, "Recipe"> {
  let mnemonic = "recipe";
  let parameters = (ins StringRefParameter<>:$title, ArrayRefParameter<"int64_t">:$steps,
      RustParameter<"crate::Ratio">:$ratio);
  let assemblyFormat = "`<` $title `[` $steps `]` $ratio `>`";
}

def Dose : AttrDef<Lab_Dialect, "Dose", [PredAttrTrait<"the amount is small",
    CPred<"::llvm::cast<::mlir::IntegerAttr>($amount).getInt() < 10">>]> {
  let mnemonic = "dose";
  let parameters = (ins "::mlir::IntegerAttr":$amount,
      AttributeSelfTypeParameter<"", "::mlir::Type", "$amount.getType()">:$type);
  let assemblyFormat = "`<` $amount `>`";
}

def Stamp : AttrDef<Lab_Dialect, "Stamp"> { let mnemonic = "stamp"; let genMnemonicAlias = 1; }

#endif
