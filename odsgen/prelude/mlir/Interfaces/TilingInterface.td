// Ops that can be tiled.

#ifndef MLIR_TILINGINTERFACE
#define MLIR_TILINGINTERFACE

include "mlir/IR/OpBase.td"

def TilingInterface : OpInterface<"TilingInterface">, Ods_Core;
def PartialReductionOpInterface
    : OpInterface<"PartialReductionOpInterface", [TilingInterface]>, Ods_Core;

#endif
