// Attributes that map loops to processing units.

#ifndef MLIR_DEVICEMAPPINGINTERFACE
#define MLIR_DEVICEMAPPINGINTERFACE

include "mlir/IR/OpBase.td"

def DeviceMappingAttrInterface : AttrInterface<"DeviceMappingAttrInterface">, Ods_Core;
def DeviceMaskingAttrInterface : AttrInterface<"DeviceMaskingAttrInterface">, Ods_Core;
def DeviceMappingArrayAttr : TypedArrayAttrBase<
    AnyAttrOf<[DeviceMappingAttrInterface, DeviceMaskingAttrInterface]>,
        "Device Mapping array attribute">;

#endif
