// How a dialect takes part in inlining. Its methods are those of the runtime's trait `Inliner`,
// which a dialect implements without naming this record.

#ifndef MLIR_INTERFACES_DIALECTINLINERINTERFACE
#define MLIR_INTERFACES_DIALECTINLINERINTERFACE

include "mlir/IR/Interfaces.td"

def DialectInlinerInterface : DialectInterface<"DialectInlinerInterface"> {
  let cppNamespace = "::mlir";
}

#endif
