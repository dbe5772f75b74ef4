include "mlir/Dialect/Transform/IR/TransformDialect.td"

def OtherAnnotateOp : TransformDialectOp<"annotate">;
