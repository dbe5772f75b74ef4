// Data layouts and target descriptions.

#ifndef MLIR_DATALAYOUTINTERFACES
#define MLIR_DATALAYOUTINTERFACES

include "mlir/IR/OpBase.td"

def DLTIQueryInterface : AttrInterface<"DLTIQueryInterface">, Ods_Core;
def DataLayoutEntryInterface : AttrInterface<"DataLayoutEntryInterface">, Ods_Core;
def DataLayoutSpecInterface
    : AttrInterface<"DataLayoutSpecInterface", [DLTIQueryInterface]>, Ods_Core;
def TargetDeviceSpecInterface
    : AttrInterface<"TargetDeviceSpecInterface", [DLTIQueryInterface]>, Ods_Core;
def TargetSystemSpecInterface
    : AttrInterface<"TargetSystemSpecInterface", [DLTIQueryInterface]>, Ods_Core;
def DataLayoutTypeInterface : TypeInterface<"DataLayoutTypeInterface">, Ods_Core;
let dependentTraits = [IsolatedFromAbove] in
def DataLayoutOpInterface : OpInterface<"DataLayoutOpInterface">, Ods_Verified;

#endif
