include "mlir/IR/OpBse.td"
