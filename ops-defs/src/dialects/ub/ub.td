// Values and places that a program promises not to depend on.

include "mlir/IR/AttrTypeBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def UB_Dialect : Dialect {
  let name = "ub";
  let summary = "Undefined values and behaviour";
  let cppNamespace = "::mlir::ub";
  let useDefaultAttributePrinterParser = 1;
}

def UB_PoisonAttr : AttrDef<UB_Dialect, "Poison"> {
  let mnemonic = "poison";
  let summary = "The value of a constant that is poison as a whole";
}

// Another dialect may have an attribute that says more, such as which elements are poison.
def UB_AnyPoison : Attr<CPred<"!::llvm::isa<::mlir::TypedAttr>($_self)">, "a poison attribute"> {
  let constBuilderCall = "::mlir::ub::PoisonAttr::get($_builder.getContext())";
  let returnType = "::mlir::Attribute";
  let convertFromStorage = "$_self";
}

def UB_PoisonOp : Op<UB_Dialect, "poison", [ConstantLike, Pure]> {
  let summary = "A value that poisons what is computed from it, and must not decide anything";
  let arguments = (ins DefaultValuedAttr<UB_AnyPoison, "{}">:$value);
  let results = (outs AnyType:$result);
  let assemblyFormat = "attr-dict (`<` $value^ `>`)? `:` type($result)";
}

def UB_UnreachableOp : Op<UB_Dialect, "unreachable", [Terminator]> {
  let summary = "Ends a block that must never run to its end";
  let assemblyFormat = "attr-dict";
}
