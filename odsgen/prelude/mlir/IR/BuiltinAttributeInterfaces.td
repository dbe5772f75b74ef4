// Interfaces of the builtin attributes.

#ifndef MLIR_IR_BUILTINATTRIBUTEINTERFACES_TD_
#define MLIR_IR_BUILTINATTRIBUTEINTERFACES_TD_

include "mlir/IR/OpBase.td"

def TypedAttrInterface : AttrInterface<"TypedAttr">, Ods_Core;
def BlobAttrInterface : AttrInterface<"BlobAttr">, Ods_Core;
def ElementsAttrInterface : AttrInterface<"ElementsAttr", [TypedAttrInterface]>, Ods_Core;
def MemRefLayoutAttrInterface : AttrInterface<"MemRefLayoutAttrInterface">, Ods_Core;

#endif
