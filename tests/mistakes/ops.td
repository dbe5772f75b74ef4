// The ops that the Rust files beside this one get wrong.

include "mlir/Dialect/Transform/IR/TransformOps.td"
include "odsgen/Rust.td"

def LookOp : TransformDialectOp<"look", [TransformOpInterface, TransformEachOpTrait, ReadsPayload]> {
  let arguments = (ins Reads<TransformHandleTypeInterface>:$target);
  let results = (outs TransformHandleTypeInterface:$first, TransformHandleTypeInterface:$second);
}

def TouchOp : TransformDialectOp<"touch", [TransformOpInterface, ModifiesPayload]>;
