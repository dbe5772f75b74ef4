// Interfaces of the builtin types.

#ifndef MLIR_IR_BUILTINTYPEINTERFACES_TD_
#define MLIR_IR_BUILTINTYPEINTERFACES_TD_

include "mlir/IR/OpBase.td"

def VectorElementTypeInterface : TypeInterface<"VectorElementTypeInterface">, Ods_Core;
def MemRefElementTypeInterface : TypeInterface<"MemRefElementTypeInterface">, Ods_Core;
def PtrLikeTypeInterface : TypeInterface<"PtrLikeTypeInterface">, Ods_Core;
def FloatTypeInterface : TypeInterface<"FloatType", [VectorElementTypeInterface]>, Ods_Core;
def ShapedTypeInterface : TypeInterface<"ShapedType">, Ods_Core;

#endif
