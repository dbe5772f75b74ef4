// The dialect that extensions add their ops to.

#ifndef MLIR_DIALECT_TRANSFORM_IR_TRANSFORMDIALECT
#define MLIR_DIALECT_TRANSFORM_IR_TRANSFORMDIALECT

include "mlir/IR/OpBase.td"

def Transform_Dialect : Dialect {
  let name = "transform"; let cppNamespace = "::mlir::transform";
  let summary = "Fine-grain transformation control dialect";
  let description = "Ops that find and rewrite other IR, the payload, through handles.";
  let hasOperationAttrVerify = 1; let useDefaultAttributePrinterParser = 1;
}

class TransformDialectOp<string mnemonic, list<Trait> traits = []>
    : Op<Transform_Dialect, mnemonic, traits>;

// The op may be the root of a script: its block's first argument is then the payload root.
let cppNamespace = "::mlir::transform" in
def PossibleTopLevelTransformOpTrait : NativeOpTrait<"PossibleTopLevelTransformOpTrait">;

#endif
