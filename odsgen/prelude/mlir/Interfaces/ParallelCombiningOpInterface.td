// Combining the results of parallel iterations.

#ifndef MLIR_INTERFACES_PARALLELCOMBININGOPINTERFACE
#define MLIR_INTERFACES_PARALLELCOMBININGOPINTERFACE

include "mlir/IR/OpBase.td"

def InParallelOpInterface : OpInterface<"InParallelOpInterface">, Ods_Verified;
def ParallelCombiningOpInterface : OpInterface<"ParallelCombiningOpInterface">, Ods_Core;

#endif
