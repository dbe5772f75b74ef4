// Loops.

#ifndef MLIR_INTERFACES_LOOPLIKEINTERFACE
#define MLIR_INTERFACES_LOOPLIKEINTERFACE

include "mlir/IR/OpBase.td"

def LoopLikeOpInterface : OpInterface<"LoopLikeOpInterface">, Ods_Verified</*afterRegions=*/1>;
def HasParallelRegion : NativeOpTrait<"HasParallelRegion">;

#endif
