// The Transform dialect's enums and attributes.

#ifndef MLIR_DIALECT_TRANSFORM_IR_TRANSFORMATTRS
#define MLIR_DIALECT_TRANSFORM_IR_TRANSFORMATTRS

include "mlir/IR/EnumAttr.td"
include "mlir/Dialect/Transform/IR/TransformDialect.td"

def PropagateFailuresCase : I32EnumAttrCase<"Propagate", 1, "propagate">;
def SuppressFailuresCase : I32EnumAttrCase<"Suppress", 2, "suppress">;

let cppNamespace = "::mlir::transform" in {
  def FailurePropagationMode : I32EnumAttr<"FailurePropagationMode",
      "Silenceable error propagation policy", [PropagateFailuresCase, SuppressFailuresCase]>;

  defvar relations = ["eq", "ne", "lt", "le", "gt", "ge"];
  def MatchCmpIPredicateAttr : I32EnumAttr<"MatchCmpIPredicate", "",
      !foreach(i, !range(relations), I32EnumAttrCase<relations[i], i>)>;
}

class Transform_Attr<string name, string attrMnemonic, list<Trait> traits = [],
                     string baseCppClass = "::mlir::Attribute">
    : AttrDef<Transform_Dialect, name, traits, baseCppClass> { let mnemonic = attrMnemonic; }

def ParamOperandAttr : Transform_Attr<"ParamOperand", "param_operand"> {
  let description = "Stands, inside an attribute, for one of the op's param operands.";
  let parameters = (ins "IntegerAttr":$index);
  let assemblyFormat = "`<` `index` `=` $index `>`";
}

#endif
