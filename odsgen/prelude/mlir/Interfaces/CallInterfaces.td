// Calls and what they call.

#ifndef MLIR_INTERFACES_CALLINTERFACES
#define MLIR_INTERFACES_CALLINTERFACES

include "mlir/IR/OpBase.td"

def ArgAndResultAttrsOpInterface : OpInterface<"ArgAndResultAttrsOpInterface">, Ods_Core;
def CallOpInterface : OpInterface<"CallOpInterface", [ArgAndResultAttrsOpInterface]>, Ods_Core;
def CallableOpInterface
    : OpInterface<"CallableOpInterface", [ArgAndResultAttrsOpInterface]>, Ods_Core;

#endif
