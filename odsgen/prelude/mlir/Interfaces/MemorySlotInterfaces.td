// Memory that can be split up or turned into values.

#ifndef MLIR_INTERFACES_MEMORYSLOTINTERFACES
#define MLIR_INTERFACES_MEMORYSLOTINTERFACES

include "mlir/IR/OpBase.td"

def PromotableOpInterface : OpInterface<"PromotableOpInterface">, Ods_Core;
def PromotableAllocationOpInterface : OpInterface<"PromotableAllocationOpInterface">, Ods_Core;
def PromotableMemOpInterface : OpInterface<"PromotableMemOpInterface">, Ods_Core;
def DestructurableAllocationOpInterface
    : OpInterface<"DestructurableAllocationOpInterface">, Ods_Core;
def DestructurableAccessorOpInterface : OpInterface<"DestructurableAccessorOpInterface">, Ods_Core;
def SafeMemorySlotAccessOpInterface : OpInterface<"SafeMemorySlotAccessOpInterface">, Ods_Core;
def DestructurableTypeInterface : TypeInterface<"DestructurableTypeInterface">, Ods_Core;

#endif
