// Unrolling and transfer of vectors.

#ifndef MLIR_INTERFACES_VECTORINTERFACES
#define MLIR_INTERFACES_VECTORINTERFACES

include "mlir/IR/OpBase.td"

def VectorUnrollOpInterface : OpInterface<"VectorUnrollOpInterface">, Ods_Core;
def VectorTransferOpInterface : OpInterface<"VectorTransferOpInterface">, Ods_Core;

#endif
