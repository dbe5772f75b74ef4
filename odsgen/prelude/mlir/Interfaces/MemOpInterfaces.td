// Casts between memory spaces.

#ifndef MLIR_INTERFACES_MEMOPINTERFACES_TD
#define MLIR_INTERFACES_MEMOPINTERFACES_TD

include "mlir/IR/OpBase.td"

def MemorySpaceCastConsumerOpInterface
    : OpInterface<"MemorySpaceCastConsumerOpInterface">, Ods_Core;
def MemorySpaceCastOpInterface : OpInterface<"MemorySpaceCastOpInterface">, Ods_Verified;

#endif
