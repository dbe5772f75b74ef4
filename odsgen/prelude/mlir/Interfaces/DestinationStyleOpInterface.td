// Ops whose results are tied to init operands.

#ifndef MLIR_DESTINATIONSTYLEOPINTERFACE
#define MLIR_DESTINATIONSTYLEOPINTERFACE

include "mlir/IR/OpBase.td"

def DestinationStyleOpInterface
    : OpInterface<"DestinationStyleOpInterface">, Ods_Verified</*afterRegions=*/1>;

#endif
