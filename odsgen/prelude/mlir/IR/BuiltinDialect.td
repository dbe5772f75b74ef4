// The builtin dialect.

#ifndef BUILTIN_BASE
#define BUILTIN_BASE

include "mlir/IR/OpBase.td"

def Builtin_Dialect : Dialect {
  let name = "builtin"; let cppNamespace = "::mlir";
  let summary = "A dialect containing the builtin Attributes, Operations, and Types";
  let description = "What every other dialect may rely on.";
}

#endif
